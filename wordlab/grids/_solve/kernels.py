"""The kernels that walk the trie over a grid.

The two quick ones advance many walks a step at a time, and have no branch to mispredict. One loop takes the steps and
notes which walks go on, and another gathers those. In a single loop each step would wait to learn where the last wrote.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, popcount
from wordlab.grids._solve.trie import LAST_BIT, MAX_DEPTH, Trie

MARGIN = 3  # empty cells around a hunted grid, so that any four in a line can be read
_ONE = np.uint64(1)
_STRETCH = 4096  # cells that a hunt sifts at a time
_WALK = np.dtype([("start", np.uint32), ("stride", np.int32), ("node", np.uint32)])
_MOST_STEPS = 1 << 16  # on one board of `tally_boards`
_STEP = np.dtype([("used", "u8"), ("ahead", "u8"), ("mask", "u8"), ("first", "u4"), ("word", "u4")])


@inner
def _gather(flags: np.ndarray, eights: np.ndarray, count: int, bit: int, places: np.ndarray) -> Any:
    """Put the places of the first `count` flags that have this bit into `places`, and count them.

    `eights` is the same memory as `flags`, eight to an item.
    """
    flags[count : count + 8] = 0
    kept = np.uint64(0)
    for group in range((count + 7) >> 3):
        eight = eights[group] >> np.uint64(bit)
        for at in range(8):
            places[kept] = 8 * group + at
            kept += eight >> np.uint64(8 * at) & _ONE
    return np.int64(kept)


@inner
def _child(trie: Trie, node: int, code: int) -> int:
    """The node that a code leads to, or 0."""
    mask, bit = trie.nodes[node].mask, _ONE << np.uint64(min(code, LAST_BIT))
    child: Any = np.int64(trie.nodes[node].first + popcount(mask & (bit - _ONE)))
    if code >= LAST_BIT and mask & bit:
        last = np.int64(trie.nodes[node].first) + trie.children[node] - 1
        while child < last:
            middle = (child + last) // 2
            child, last = (middle + 1, last) if trie.labels[middle] < code else (child, middle)
        return child * (trie.labels[child] == code)
    return child * (mask & bit != 0)


class Scan(NamedTuple):
    trie: Trie
    openings: np.ndarray
    counted: np.ndarray  # by word: whether it is long enough
    ways: np.ndarray  # by direction: 0 to leave it out, 1 for its words, 2 for those that are no palindromes
    first_way: int  # the direction that a word of one cell is given


@kernel
def scan_cells(scan: Scan, padded: np.ndarray, begin: int, end: int) -> np.ndarray:
    """Straight words near one stretch of a padded grid's cells, as ``word << 38 | cell << 10 | way << 7 | size``."""
    width, codes, trie = padded.shape[1], padded.ravel(), scan.trie
    keys, places = np.empty(_STRETCH, np.uint32), np.empty(2 * _STRETCH + 8, np.uint32)
    walks, flags = np.empty(2 * _STRETCH, _WALK), np.empty(2 * _STRETCH + 8, np.uint8)
    eights, found = flags.view(np.uint64), [np.int64(0) for _ in range(0)]
    for first in range(begin, end, _STRETCH):
        for axis, stride in enumerate((1, width + 1, width, width - 1)):
            # Few runs of four cells open a word, either way. Only those are walked.
            a, b, c, d = (
                codes[first:],
                codes[first + stride :],
                codes[first + 2 * stride :],
                codes[first + 3 * stride :],
            )
            runs, count, size = min(_STRETCH, end - first, len(d)), 0, 0
            for at in range(runs):
                keys[at] = (a[at] & 31) << 15 | (b[at] & 31) << 10 | (c[at] & 31) << 5 | d[at] & 31
            for at in range(runs):
                flags[at] = scan.openings[keys[at]]
            for back in range(2):
                for at in places[: _gather(flags, eights, runs, back, places) if scan.ways[axis + 4 * back] else 0]:
                    walk = walks[np.uint64(count)]
                    walk.start, walk.stride, walk.node = first + at + 3 * stride * back, stride - 2 * stride * back, 0
                    count += 1

            while count:
                for at in range(count):
                    walk = walks[at]
                    walk.node = _child(trie, walk.node, codes[np.uint64(walk.start + size * walk.stride)])
                    flags[at] = (walk.node != 0) | scan.counted[trie.nodes[walk.node].word] << 1
                size += 1
                for at in places[: _gather(flags, eights, count, 1, places)]:
                    start, step, way = walks[at].start, walks[at].stride, axis + 4 * (walks[at].stride < 0)
                    if size == 1 and way != scan.first_way:
                        continue
                    if size == 1 or scan.ways[way] == 1 or not _is_palindrome(codes, start, step, size):
                        cell = (start // width - MARGIN) * (width - 2 * MARGIN) + start % width - MARGIN
                        found.append(np.int64(trie.nodes[walks[at].node].word) << 38 | cell << 10 | way << 7 | size)
                count = _gather(flags, eights, count, 0, places)
                for at in range(count):
                    walks[at] = walks[places[at]]
    return np.array(found)


@inner
def _is_palindrome(codes: np.ndarray, start: int, stride: int, size: int) -> bool:
    at = 0
    while at < size // 2 and codes[start + at * stride] == codes[start + (size - 1 - at) * stride]:
        at += 1
    return at == size // 2


class Found(NamedTuple):
    """What a snaking search has found. All but `touched` go by word."""

    seen: np.ndarray
    offsets: np.ndarray
    sizes: np.ndarray  # the cells of its first path
    paths: np.ndarray  # a word's first path lies at its offset
    traced: np.ndarray  # whether to note the cells of every path of the word


@kernel
def snake_from(
    trie: Trie, padded: np.ndarray, start: int, found: Found, budget: int
) -> tuple[int, np.ndarray, np.ndarray]:
    """Search a grid of any size, with a margin of one, from the cell `start` on, for about 50 ms.

    Returns the cell to go on from, or -1 if one cell used up the budget; the new words; and each
    ``word * padded.size + cell`` of the traced words.
    """
    width, codes = padded.shape[1], padded.copy().ravel()
    around = np.array([-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1])
    cells, nodes, tried = np.empty((3, MAX_DEPTH), np.int64)
    held = np.empty(MAX_DEPTH, codes.dtype)
    fresh, touched = [np.int64(0) for _ in range(0)], {np.int64(0)}
    touched.clear()
    steps = 0
    while start < len(codes) and steps < 5_000_000:
        cell, node, depth, deadline = start, _child(trie, 0, codes[start]), 0, steps + budget
        while node or depth:
            if node:
                # A cell on the path reads as empty until it is given back.
                cells[depth], nodes[depth], tried[depth], held[depth] = cell, node, 0, codes[cell]
                codes[cell] = 0
                depth += 1
                word = np.int64(trie.nodes[node].word)
                if word and not found.seen[word]:
                    found.seen[word], found.sizes[word] = True, depth
                    found.paths[found.offsets[word] : found.offsets[word] + depth] = cells[:depth]
                    fresh.append(word)
                if found.traced[word]:
                    for at in range(depth):
                        touched.add(word * len(codes) + cells[at])
                node = 0
            top = depth - 1
            if tried[top] == 8 or not trie.nodes[nodes[top]].mask:
                codes[cells[top]] = held[top]
                depth -= 1
            else:
                cell = cells[top] + around[tried[top]]
                node = _child(trie, nodes[top], codes[cell])
                tried[top] += 1
                steps += 1
                if steps > deadline:
                    return -1, np.empty(0, np.int64), np.empty(0, np.int64)
        start += 1
    return start, np.array(fresh), np.array(list(touched))


class WordValues(NamedTuple):
    """What to add up for each board."""

    values: np.ndarray  # by word and column
    covers: np.ndarray  # by word: whether its cells count as used


@inner
def _cells_with(holders: np.ndarray, mask: np.uint64) -> np.uint64:
    """The cells that hold any code of a mask."""
    cells = np.uint64(0)
    for byte in range(4):
        cells |= holders[byte, np.uint8(mask >> np.uint64(8 * byte))]
    if mask >> np.uint64(32):
        for byte in range(4, 8):
            cells |= holders[byte, np.uint8(mask >> np.uint64(8 * byte))]
    return cells


@inner
def _fill_holders(holders: np.ndarray, halves: np.ndarray, board: np.ndarray) -> None:
    """For each byte of a mask and each of its values, the cells with those codes; built from its two halves."""
    halves[:] = 0
    for cell, code in enumerate(board):
        for value in range(16):
            halves[code >> 2, value] |= np.uint64(value >> (code & 3) & 1) << np.uint64(cell)
    for byte in range(len(halves) // 2):
        for high in range(16):
            cells = halves[2 * byte + 1, high]
            for low in range(16):
                holders[byte, 16 * high + low] = cells | halves[2 * byte, low]


@kernel
def tally_boards(nodes: np.ndarray, boards: np.ndarray, touching: np.ndarray, sums: WordValues) -> np.ndarray:
    """For boards of up to 64 cells and codes under 63: the sums over each one's words, then its used cells.

    Sets of cells are bit masks, as `touching` is for each cell's neighbours. A step is a path that begins some word,
    with the cells `ahead` that would continue it. In each round every unfinished step takes one of those, so that
    none is tried in vain. A board with too many steps gets -1.
    """
    columns, covering = sums.values.shape[1], sums.covers.any()
    totals = np.zeros((len(boards), columns + 1), np.int64)
    steps, flags, found = (
        np.empty(_MOST_STEPS, _STEP),
        np.empty(_MOST_STEPS, np.uint8),
        np.empty(_MOST_STEPS, np.uint32),
    )
    unfinished, following = np.empty(2 * _MOST_STEPS, np.uint32), np.empty(2 * _MOST_STEPS, np.uint32)
    holders, halves = np.zeros((8, 256), np.uint64), np.zeros((2 + 2 * (boards.max() >> 3), 16), np.uint64)
    seen, below = np.zeros(len(sums.covers), np.bool_), np.zeros(64, np.uint64)
    for number, board in enumerate(boards):
        _fill_holders(holders, halves, board)
        count = words = different = covered = np.uint64(0)
        taken = np.uint64(len(board))
        for cell, code in enumerate(board):
            below[cell], step, unfinished[count] = (_ONE << np.uint64(code)) - _ONE, steps[cell], cell
            step.used, step.ahead, step.mask, step.first = 0, _ONE << np.uint64(cell), nodes[0].mask, nodes[0].first
            count += nodes[0].mask >> np.uint64(code) & _ONE
        while count and taken + count < _MOST_STEPS:
            for at in range(count):
                step, new = steps[unfinished[at]], steps[taken + at]
                others = step.ahead & (step.ahead - _ONE)
                cell, used = popcount((step.ahead ^ others) - _ONE), step.used | step.ahead ^ others
                node = nodes[step.first + popcount(step.mask & below[cell])]
                mask, first, word = node.mask, node.first, node.word
                ahead = _cells_with(holders, mask) & touching[cell] & ~used
                step.ahead, new.used, new.ahead, new.mask, new.first, new.word = others, used, ahead, mask, first, word
                flags[at] = (others != 0) | (ahead != 0) << 1 | (word != 0) << 2
            kept = np.uint64(0)
            for at in range(count):
                flag, old = np.uint64(flags[at]), unfinished[at]
                following[kept], following[kept + (flag & _ONE)], found[words] = old, taken + at, taken + at
                kept += popcount(flag & np.uint64(3))
                words += flag >> np.uint64(2)
            unfinished, following, taken, count = following, unfinished, taken + count, kept
        for at in found[: words * np.uint64(covering)]:
            covered |= steps[at].used * np.uint64(sums.covers[steps[at].word])
        for at in found[:words]:
            word = found[different] = steps[at].word
            different += np.uint64(not seen[word])
            seen[word] = True
        for word in found[:different]:
            seen[word] = False
            for column in range(columns):
                totals[number, column] += sums.values[word, column]
        totals[number, columns] = -1 if count else np.int64(popcount(covered))
    return totals
