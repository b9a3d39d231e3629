"""A few good routes for each of many pairs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.routes import Corridor, Route, best_route

EXAMPLES = 3
_BATCH = 32  # pairs, whose words are searched from together


def examples_of(
    index: WordIndex, ends: np.ndarray, preferred: Sequence[np.ndarray]
) -> Iterator[tuple[tuple[str, ...], ...]]:
    """For each start and target, routes through the first of the masks of words that allows any."""
    for first in range(0, len(ends), _BATCH):
        words, lanes = np.unique(ends[first : first + _BATCH], return_inverse=True)
        steps = index.steps_to(words, index.rules.max_steps).T.copy()
        for start, target in lanes.reshape(-1, 2):
            from_start, to_target = steps[start], steps[target]
            cap = min(index.rules.max_steps or int(from_start[words[target]]), len(index))
            near = (from_start + to_target <= cap) & ((from_start | to_target) >= 0)
            found = (_examples(index, words[[start, target]], cap, near & usable, to_target) for usable in preferred)
            yield next(filter(None, found), ())


def _examples(
    index: WordIndex, ends: np.ndarray, cap: int, inside: np.ndarray, to_target: np.ndarray
) -> tuple[tuple[str, ...], ...]:
    """The most familiar route, then the most familiar that share no middle word with those, or failing that few."""
    inside[ends] = True
    words = np.flatnonzero(inside)
    links, (start, target) = Links(*_links_among(index.word_links, words)), np.searchsorted(words, ends).tolist()
    scores, to_target = index.scores[words], to_target[words]
    found: list[Route] = []
    while len(found) < EXAMPLES:
        middles = [route[1:-1] for route in found]
        # Leaving out one word of each earlier route is enough to get a new one.
        for unused in ([word for middle in middles for word in middle], *zip(*middles, strict=False)):
            usable = np.ones(len(words), bool)
            usable[list(unused)] = False
            route = best_route(Corridor(links, start, target, cap, usable, to_target), scores)
            if route and route not in found:
                found.append(route)
                break
        else:
            break
    return tuple(index.spell(words[list(route)].tolist()) for route in found)


@kernel
def _links_among(links: Links, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The links between some words, by their places among them. A pair's few words are far quicker to search."""
    place = np.full(len(links.start), -1, np.int32)
    place[words] = np.arange(len(words))
    start = np.zeros(len(words) + 1, links.start.dtype)
    room = sum([int(links.start[word + 1] - links.start[word]) for word in words])
    others, size = np.empty(room, links.others.dtype), 0
    for at, word in enumerate(words):
        for other in links.others[links.start[word] : links.start[word + 1]]:
            others[size] = place[other]
            size += place[other] >= 0
        start[at + 1] = size
    return start, others[:size]
