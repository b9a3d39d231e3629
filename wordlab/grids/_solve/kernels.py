"""The kernels that walk the trie over a grid."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, popcount
from wordlab.grids._solve.trie import LAST_BIT, Trie

MARGIN = 3  # empty cells around a hunted grid, so that any four in a line can be read
_ONE = np.uint64(1)
_QUEUE = 1 << 17
_ITEM = np.dtype([("used", np.uint64), ("node", np.uint32), ("cell", np.uint32)])


@inner
def _child(trie: Trie, node: int, code: int) -> int:
    """The node that a code leads to, or 0."""
    mask, bit = trie.nodes[node].mask, _ONE << np.uint64(min(code, LAST_BIT))
    if not mask & bit:
        return 0
    child: Any = np.int64(trie.nodes[node].first + popcount(mask & (bit - _ONE)))
    if code >= LAST_BIT:
        last = np.int64(trie.nodes[node + 1].first) - 1
        while child < last:
            middle = (child + last) // 2
            child, last = (middle + 1, last) if trie.labels[middle] < code else (child, middle)
        if trie.labels[child] != code:
            return 0
    return child


class Scan(NamedTuple):
    trie: Trie
    openings: np.ndarray
    min_length: int
    strides: np.ndarray  # by direction: the step between cells, or 0 to leave it out


@kernel
def scan_rows(scan: Scan, padded: np.ndarray, top: int, bottom: int) -> np.ndarray:
    """(word, row, col, direction) for each straight word that starts in these rows of a padded grid."""
    width, codes = padded.shape[1], padded.ravel()
    cols = width - 2 * MARGIN
    keys, starts = np.empty(cols, np.uint32), np.empty(cols + 1, np.uint32)
    found: list[Any] = [(0, 0, 0, 0) for _ in range(0)]
    for row in range(top, bottom):
        first = (row + MARGIN) * width + MARGIN
        for direction in range(8):
            stride = scan.strides[direction]
            if stride == 0:
                continue
            # Few runs of four letters open a word. Sift them without a branch, and walk the trie for those alone.
            a, b, c, d = (
                codes[first:],
                codes[first + stride :],
                codes[first + 2 * stride :],
                codes[first + 3 * stride :],
            )
            for col in range(cols):
                keys[col] = (a[col] & 31) << 15 | (b[col] & 31) << 10 | (c[col] & 31) << 5 | d[col] & 31
            count = np.uint64(0)
            for col in range(cols):
                starts[count] = col
                count += scan.openings[keys[col]]
            for start in starts[:count]:
                at, length = first + start, 1
                node = _child(scan.trie, 0, codes[at])
                while node:
                    if scan.trie.nodes[node].word and length >= scan.min_length:
                        found.append((np.int64(scan.trie.nodes[node].word), row, np.int64(start), direction))
                    at, length = at + stride, length + 1
                    node = _child(scan.trie, node, codes[at])
    table = np.empty((len(found), 4), np.int32)
    for index, (word, row, col, direction) in enumerate(found):
        table[index, 0], table[index, 1], table[index, 2], table[index, 3] = word, row, col, direction
    return table


class Found(NamedTuple):
    """What a snaking search has found. All but `touched` go by word."""

    seen: np.ndarray
    offsets: np.ndarray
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
    cells, nodes, tried = np.empty((3, 102), np.int64)
    held = np.empty(102, codes.dtype)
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
                    found.seen[word] = True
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


@kernel
def tally_boards(nodes: np.ndarray, boards: np.ndarray, touching: np.ndarray, sums: WordValues) -> np.ndarray:
    """For boards of under 64 cells and codes under 63: the sums over each one's words, then its used cells.

    `touching` has eight neighbours for each cell, filled up with the empty cell 63. The search is breadth-first and
    has no branch to mispredict: it writes every step, and keeps it only if it is legal. A board with too many partial
    words for the queue gets -1.
    """
    columns = sums.values.shape[1]
    totals = np.zeros((len(boards), columns + 1), np.int64)
    queue, found = np.empty(_QUEUE + 8, _ITEM), np.empty(_QUEUE + 8, np.uint32)
    seen, bits = np.zeros(len(sums.covers), np.uint32), np.zeros(64, np.uint64)
    for board in range(len(boards)):
        head, tail, words, covered, stamp = np.uint64(0), np.uint64(0), np.uint64(0), np.uint64(0), board + 1
        seen[0] = stamp
        for cell in range(boards.shape[1]):
            bit = bits[cell] = _ONE << np.uint64(boards[board, cell])
            item = queue[tail]
            item.used, item.cell = _ONE << np.uint64(cell), cell
            item.node = nodes[0].first + popcount(nodes[0].mask & (bit - _ONE))
            tail += np.uint64(nodes[0].mask & bit != 0)
        while head < tail < _QUEUE:
            used, here, node = queue[head].used, queue[head].cell, nodes[queue[head].node]
            mask, first, word = node.mask, node.first, node.word
            head += _ONE
            found[words] = word
            words += np.uint64(seen[word] != stamp)
            seen[word] = stamp
            covered |= used * np.uint64(sums.covers[word])
            for side in range(8):
                other = touching[here, side]
                bit, spot, item = bits[other], _ONE << np.uint64(other), queue[tail]
                item.used, item.node, item.cell = used | spot, first + popcount(mask & (bit - _ONE)), other
                tail += np.uint64((mask & bit != 0) & (used & spot == 0))
        for word in found[:words]:
            for column in range(columns):
                totals[board, column] += sums.values[word, column]
        totals[board, columns] = np.int64(popcount(covered)) if head == tail else -1
    return totals
