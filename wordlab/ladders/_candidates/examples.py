"""A few good routes for each of many pairs, chosen together so that no word comes too often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.filters import mask_of, suitable, well_known, well_spelled
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import Block
from wordlab.words._labels.audience import clash
from wordlab.words._labels.bundled import sections

Route = tuple[str, ...]
EXAMPLES = 3
_BATCH = 64  # pairs, whose targets are searched from together
# What a middle word costs beyond its step, which is 1
_RARE, _INFLECTED, _ODD, _CLASH = 3.0, 1.0, 8.0, 40.0
_EACH_USE, _NEXT_DAY, _SAME_DAY = 0.09, 7.0, 6.0
_LAST_RESORT = 1000.0


def word_costs(index: WordIndex, settings: Settings, vetoed: Iterable[str]) -> np.ndarray:
    """By word: what it costs an example. Infinite where it must not be printed."""
    scores, familiar = index.scores, index.familiar
    rarity = 1 - np.searchsorted(np.sort(scores), scores, "right") / len(scores)  # the share that is better known
    faults = (
        ~well_spelled(index, settings) + 3 * ~well_known(index) + (6 + 10 * rarity) * ~familiar + 99 * index.blocked
    )
    labels = sections("english/bonus").values() if index.lexicon.language == "en" else ()
    odd = mask_of(index, [word for words in labels for word in words])  # such as ULTRA and GONNA
    costs = 1 + _RARE * rarity / max(familiar.mean(), 0.1) + _INFLECTED * index.inflected + _ODD * odd
    costs += _LAST_RESORT * faults
    return np.where(suitable(index, settings) & ~mask_of(index, list(vetoed)), costs, np.inf)


def examples_of(
    index: WordIndex,
    pairs: Block,
    dates: Sequence[int],
    costs: np.ndarray,
    answers: dict[int, Route],
    avoid_clashes: bool,
) -> list[tuple[Route, ...]]:
    """For each pair, up to three routes, as unlike as it allows. The first is the day's printed answer.

    `answers` has those of the other days, by their ordinals. The pairs with the fewest routes choose first.
    """
    found: list[tuple[Route, ...]] = [()] * len(dates)
    known = index.positions
    middles = {date: [known[word] for word in route[1:-1] if word in known] for date, route in answers.items()}
    uses = np.bincount([word for words in middles.values() for word in words], minlength=len(index))
    order, worn = np.argsort(pairs.routes, kind="stable"), costs + _wear(uses)
    with Meter("Choosing examples", len(order)) as meter:
        for first in range(0, len(order), _BATCH):
            rows = order[first : first + _BATCH]
            steps = index.steps_to(pairs.targets[rows], index.rules.max_steps).T.copy()
            for row, to_target in zip(rows.tolist(), steps, strict=True):
                today = worn.copy()
                today[[*middles.get(dates[row] - 1, ()), *middles.get(dates[row] + 1, ())]] += _NEXT_DAY
                today[pairs.targets[row]] = 0
                cap = min(index.rules.max_steps or int(pairs.pars[row]), len(index))
                routes = _routes(index, int(pairs.starts[row]), cap, to_target, today, avoid_clashes)
                found[row] = tuple(map(index.spell, routes))
                words = middles[dates[row]] = routes[0][1:-1] if routes else []
                uses[words] += 1
                worn[words] = costs[words] + _wear(uses[words])
            meter.advance(len(rows))
    return found


def _wear(uses: np.ndarray) -> np.ndarray:
    return np.minimum(_EACH_USE * uses * (uses + 1), _CLASH)


def _routes(
    index: WordIndex, start: int, cap: int, to_target: np.ndarray, costs: np.ndarray, avoid_clashes: bool
) -> list[list[int]]:
    routes: list[list[int]] = []
    clashing, ceiling, language = None, _LAST_RESORT, index.lexicon.language
    for _ in range(EXAMPLES + 3):
        route = cheapest_route(index.word_links, start, cap, to_target, costs, ceiling).tolist()
        if not route and ceiling == _LAST_RESORT:
            route = cheapest_route(index.word_links, start, cap, to_target, costs, np.inf).tolist()
            ceiling = costs[route[1:]].max(initial=0) + _LAST_RESORT / 2  # the others may be as bad, and no worse
        if not route or route in routes:
            break
        steps = pairwise(route) if avoid_clashes else ()
        met = [word for a, b in steps if clash(index.words[a], index.words[b], language) for word in (a, b)]
        if met:  # as OWNER would WOMEN
            costs[met], clashing = costs[met] + _CLASH, clashing or route
            continue
        routes.append(route)
        costs[route[1:-1]] += _SAME_DAY
        if len(routes) == EXAMPLES:
            break
    return routes or ([clashing] if clashing else [])


@kernel
def cheapest_route(
    links: Links, start: int, cap: int, to_target: np.ndarray, costs: np.ndarray, ceiling: float
) -> np.ndarray:
    """Bellman-Ford within the cap, through words that cost less than the ceiling. Empty if there is no route."""
    best, latest = np.full(len(costs), np.inf), np.full(len(costs), -1)
    words, before, totals = [start], [-1], [0.0]  # a visit to a word, the visit that led to it, and the cost so far
    best[start], first, end = 0, 0, 0 if to_target[start] == 0 else -1
    for left in range(cap - 1, -1, -1):
        stop = len(words)
        for visit in range(first, stop):
            word, so_far = words[visit], totals[visit]
            for other in links.others[links.start[word] : links.start[word + (to_target[word] != 0)]]:
                if 0 <= to_target[other] <= left and costs[other] < ceiling and so_far + costs[other] < best[other]:
                    best[other] = so_far + costs[other]
                    if latest[other] < stop:
                        latest[other] = len(words)
                        words.append(int(other))
                        before.append(0)
                        totals.append(0.0)
                    before[latest[other]], totals[latest[other]] = visit, best[other]
                    end = latest[other] if to_target[other] == 0 else end
        if (first := stop) == len(words):
            break
    route = [0][:0]
    while end >= 0:
        route.append(words[end])
        end = before[end]
    return np.array(route[::-1])
