"""The routes themselves: all of them, a random one, or the most familiar. Words are indices."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter
from wordlab.ladders._network.compact import Links

Route = tuple[int, ...]
_DRAWS, _MOST_TO_LIST = 3000, 2_000_000


class Corridor(NamedTuple):
    """The part of the graph that a pair's routes can use."""

    links: Links
    start: int
    target: int
    cap: int
    inside: np.ndarray  # by word: whether a route may use it
    to_target: np.ndarray  # by word: no route from it is shorter

    def onward(self, word: int) -> np.ndarray:
        others = self.links.of(word)
        return others[self.inside[others] & (others != self.start)]


def all_routes(corridor: Corridor) -> Iterator[Route]:
    """Every route within the cap that repeats no word, shortest first and then in the order of the words."""
    to_target = corridor.to_target.tolist()

    @cache
    def choices(word: int, left: int) -> list[int]:
        others = corridor.onward(word)
        return others[corridor.to_target[others] <= left].tolist()

    if corridor.start == corridor.target:
        yield (corridor.start,)
        return
    longest = min(corridor.cap, int(corridor.inside.sum()) - 1)
    with Meter("Listing routes", quiet=True) as meter:
        tried = 0
        for steps in range(to_target[corridor.start], longest + 1):
            route, stack = [corridor.start], [iter(choices(corridor.start, steps - 1))]
            while stack:
                word = next(stack[-1], None)
                if word is None:
                    stack.pop()
                    route.pop()
                elif word == corridor.target:
                    if len(route) == steps:
                        yield (*route, word)
                elif word not in route:
                    route.append(word)
                    stack.append(iter(choices(word, steps - len(route))))
                    tried += 1
                    if tried % 20_000 == 0:
                        meter.advance()


def draw_route(corridor: Corridor, rng: np.random.Generator) -> Route:
    """A uniform route: draw uniform walks until one repeats no word. If such walks are too rare, list the routes."""
    size, matrix = len(corridor.inside), corridor.links.matrix(float)
    passable = corridor.inside.copy()
    passable[corridor.start] = False
    # walks[k][v] is in proportion to the walks from v that end at the target within k moves.
    walks = [np.where(np.arange(size) == corridor.target, 1.0, 0.0)]
    for _ in range(min(corridor.cap, int(corridor.inside.sum()) - 1) - 1):
        longer = (matrix @ walks[-1]) * passable
        longer[corridor.target] = walks[-1][corridor.target]
        walks.append(longer / longer.max())

    for _ in range(_DRAWS):
        route = [corridor.start]
        while route[-1] != corridor.target:
            choices = corridor.links.of(route[-1])
            odds = np.cumsum(walks[-len(route)][choices])
            if not odds[-1] > 0:
                break
            word = int(choices[np.searchsorted(odds, rng.random() * odds[-1], side="right")])
            if word in route:
                break
            route.append(word)
        else:
            return tuple(route)
    total = sum(1 for _ in islice(all_routes(corridor), _MOST_TO_LIST))
    if total == _MOST_TO_LIST:
        raise GaveUpError("There are too many routes to draw from. Lower `max_steps`.")
    return next(islice(all_routes(corridor), int(rng.integers(total)), None))


def best_route(corridor: Corridor, scores: np.ndarray) -> Route | None:
    """The route whose weakest middle word scores highest; then the shortest; then the highest in sum."""

    def best_above(floor: float) -> Route | None:
        inside = corridor.inside & (scores >= floor)
        inside[[corridor.start, corridor.target]] = True
        following, route = _best_next(corridor._replace(inside=inside), scores), [corridor.start]
        while following[route[-1]] >= 0 and len(route) <= corridor.cap:
            route.append(int(following[route[-1]]))
        return tuple(route) if route[-1] == corridor.target else None

    floors = [-np.inf, *np.unique(scores[corridor.inside])]
    too_high = bisect_left(floors, True, lo=1, key=lambda floor: best_above(floor) is None)
    return best_above(floors[too_high - 1])


@kernel
def _best_next(corridor: Corridor, scores: np.ndarray) -> np.ndarray:
    """For each word, the next on its shortest route with the highest sum; of equals, the first."""
    links = corridor.links
    steps, following = np.full(len(scores), -1), np.full(len(scores), -1)
    worth = np.zeros(len(scores))
    queue = np.empty(len(scores), np.int64)
    steps[corridor.target], queue[0] = 0, corridor.target
    head, tail = 0, 1
    while head < tail and queue[head] != corridor.start:
        word = queue[head]
        head += 1
        offer = 0.0 if word == corridor.target else worth[word] + scores[word]
        for other in links.others[links.start[word] : links.start[word + 1]]:
            if not corridor.inside[other]:
                continue
            if steps[other] < 0:
                steps[other], worth[other], following[other] = steps[word] + 1, offer, word
                queue[tail] = other
                tail += 1
            elif steps[other] > steps[word] and (offer, -word) > (worth[other], -following[other]):
                worth[other], following[other] = offer, word
    return following
