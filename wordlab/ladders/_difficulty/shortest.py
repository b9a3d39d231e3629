"""The measures of a pair's shortest routes, for the pairs of a few targets."""

from __future__ import annotations

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links

COLUMNS = ("routes", "familiar_routes", "vocabulary", "rearranging", "narrowest", "narrowest_step", "trap_rate")


@kernel
def measure_shortest(
    links: Links,
    moved: np.ndarray,
    rank: np.ndarray,
    familiar: np.ndarray,
    all_steps: np.ndarray,
    all_shared: np.ndarray,
    pairs: np.ndarray,
) -> np.ndarray:
    """`COLUMNS` for each (start, lane, steps to spare), of pairs that can be solved. Routes are those at par.

    Steps and shared letters are [lane, word], and the unreached are many steps away. A pair visits only the words on
    its shortest routes. What is learned of a word is kept while the lane stays the same, so sort the pairs by lane.
    """
    size, found = len(rank), np.full((len(pairs), len(COLUMNS)), np.nan)
    opened, summed, seen = np.full(size, -1), np.full(size, -1), np.full(size, -1)
    queue, down = np.empty(size + 1, np.uint32), np.empty(len(moved) + 1, np.uint32)
    down_start, down_end = np.empty(size, np.uint64), np.empty(size, np.uint64)  # a word's links that lead closer
    tempting = np.empty((size, 3), np.int64)  # its moves that look closer: all, those that are not, and those that lose
    onward = np.empty((size, 4))  # the first four columns, for a route that has this word in its middle
    filled = np.uint64(0)
    for row in range(len(pairs)):
        start, lane, spare = pairs[row]
        steps, shared = all_steps[lane], all_shared[lane]
        if row and lane != pairs[row - 1, 1]:
            filled = np.uint64(0)
        queue[0], head, tail, tempted, trapped = start, 0, 1, 0, 0
        for step in range(steps[start]):
            layer_end = tail
            if step and not layer_end - head >= found[row, 4]:
                found[row, 4], found[row, 5] = layer_end - head, step
            for at in range(head, layer_end):
                word = queue[at]
                if opened[word] != lane:
                    opened[word], down_start[word], left, near = lane, filled, steps[word], shared[word]
                    closer = level = further = 0
                    for link in range(links.start[word], links.start[word + 1]):
                        away, tempts = steps[links.others[link]], shared[links.others[link]] > near
                        down[filled] = link
                        filled += np.uint64(away < left)
                        closer += tempts
                        level += tempts & (away >= left)
                        further += tempts & (away > left)
                    down_end[word] = filled
                    tempting[word, 0], tempting[word, 1], tempting[word, 2] = closer, level, further
                tempted += tempting[word, 0]
                trapped += tempting[word, 1 + spare] if spare < 2 else 0
                for place in range(down_start[word], down_end[word]):
                    other = queue[tail] = links.others[down[place]]
                    tail += seen[other] != row
                    seen[other] = row
            head = layer_end
        found[row, 6] = trapped / max(tempted, 1)

        target = queue[head]
        onward[target, 0], onward[target, 1], onward[target, 2], onward[target, 3] = 1, 1, 0, 0
        for at in range(head - 1, -1, -1):
            word = queue[at]
            if summed[word] == lane and at:
                continue
            routes, known, rarest, fewest = 0.0, 0.0, np.inf, np.inf
            for place in range(down_start[word], down_end[word]):
                other = links.others[down[place]]
                routes, known = routes + onward[other, 0], known + onward[other, 1]
                rarest, fewest = min(rarest, onward[other, 2]), min(fewest, onward[other, 3] + moved[down[place]])
            summed[word], onward[word, 0], onward[word, 1] = lane, routes, known if familiar[word] else 0
            onward[word, 2], onward[word, 3] = max(rarest, rank[word]), fewest
            if not at:
                found[row, 0], found[row, 1], found[row, 2], found[row, 3] = routes, known, rarest, fewest
    return found
