"""The measures of a pair's shortest routes, for all the starts that share a target."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import UNREACHED, Links

COLUMNS = ("par", "vocabulary", "rearranging", "narrowest", "narrowest_step", "trap_rate")
NO_CAP = -1


class _ToTarget(NamedTuple):
    """By word, on the way to one target."""

    steps: np.ndarray
    vocabulary: np.ndarray  # the rank of the rarest middle word, on the best route
    rearranging: np.ndarray
    tempting: np.ndarray  # [word, change in steps + 1]: its moves that look closer
    down_start: np.ndarray  # its moves that are closer: down[down_start : down_end]
    down_end: np.ndarray
    down: np.ndarray


@kernel
def _to_target(links: Links, rank: np.ndarray, moved: np.ndarray, target: int, shared: np.ndarray) -> _ToTarget:
    size = len(shared)
    steps, queue = np.full(size, UNREACHED, np.int32), np.empty(size, np.uint32)
    vocabulary, rearranging = np.zeros(size, np.int64), np.zeros(size, np.int64)
    tempting, down = np.zeros((size, 3), np.int64), np.empty(len(links.others) + 1, np.uint32)
    down_start, down_end = np.zeros(size, np.int64), np.zeros(size, np.int64)
    steps[target], queue[0] = 0, target
    head, tail, filled = 0, 1, 0
    while head < tail:
        word = queue[head]
        head, down_start[word] = head + 1, filled
        least_rank = least_moved = 1 << 40
        for link in range(links.start[word], links.start[word + 1]):
            other = links.others[link]
            if steps[other] == UNREACHED:
                steps[other], queue[tail] = steps[word] + 1, other
                tail += 1
            tempting[word, steps[other] - steps[word] + 1] += shared[other] > shared[word]
            if steps[other] < steps[word]:
                down[filled] = other
                filled += 1
                least_rank = min(least_rank, max(vocabulary[other], rank[other]) * (other != target))
                least_moved = min(least_moved, rearranging[other] + moved[link])
        down_end[word] = filled
        if word != target:
            vocabulary[word], rearranging[word] = least_rank, least_moved
    return _ToTarget(steps, vocabulary, rearranging, tempting, down_start, down_end, down)


@kernel
def measure_shortest(
    links: Links, rank: np.ndarray, moved: np.ndarray, target: int, shared: np.ndarray, starts: np.ndarray, cap: int
) -> np.ndarray:
    """`COLUMNS` for each start. All but par are NaN where it cannot be solved."""
    near, found = _to_target(links, rank, moved, target, shared), np.full((len(starts), len(COLUMNS)), np.nan)
    seen, queue = np.full(len(shared), -1, np.int64), np.empty(len(shared) + 1, np.uint32)
    for row, start in enumerate(starts):
        par = near.steps[start]
        spare = 0 if cap == NO_CAP else cap - par
        found[row, 0] = np.nan if par == UNREACHED else par
        if par <= 0 or spare < 0:
            continue
        found[row, 1], found[row, 2] = near.vocabulary[start], near.rearranging[start]
        queue[0], head, tail, tempting, traps = start, 0, 1, 0, 0
        for step in range(par):
            layer_end = tail
            if step and not layer_end - head >= found[row, 3]:
                found[row, 3], found[row, 4] = layer_end - head, step
            for word in queue[head:layer_end]:
                for change in range(3):
                    tempting += near.tempting[word, change]
                    traps += near.tempting[word, change] * (change > spare)
                for at in range(near.down_start[word], near.down_end[word]):
                    other = queue[tail] = near.down[at]
                    tail += seen[other] != row
                    seen[other] = row
            head = layer_end
        found[row, 5] = traps / max(tempting, 1)
    return found
