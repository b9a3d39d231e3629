"""Run the kernels on grids that are already codes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.work import Meter, in_bulk, in_threads
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._solve.kernels import MARGIN, Found, Scan, WordValues, scan_cells, snake_from, tally_boards
from wordlab.grids._solve.trie import LAST_BIT, TrieIndex

if TYPE_CHECKING:
    from distributed import Client

STEPS_A_CELL = 50_000_000
_CELLS_A_TASK = 60_000


class Hits(NamedTuple):
    """Straight words, sorted. A cell is its position in reading order."""

    word: np.ndarray
    cell: np.ndarray
    direction: np.ndarray
    size: np.ndarray  # in cells

    def uses(self, cols: int) -> np.ndarray:
        """The different (word, cell)."""
        strides = np.array([down * cols + across for down, across in DIRECTIONS.values()])
        word, cell, direction, before = np.repeat([*self[:3], np.cumsum(self.size) - self.size], self.size, axis=1)
        keys = np.unique(word << 32 | cell + (np.arange(len(word)) - before) * strides[direction])
        return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def straight_hits(
    index: TrieIndex,
    codes: np.ndarray,
    min_length: int,
    directions: Sequence[int] = range(8),
    no_palindromes: Sequence[bool] = (False,) * 8,
    threads: int | None = 1,
) -> Hits:
    """`no_palindromes` goes by direction."""
    padded, ways = _pad(codes, MARGIN), np.array([(way in directions) << no_palindromes[way] for way in range(8)])
    scan = Scan(index.trie, index.openings(min_length), index.lengths >= min_length, ways, directions[0])

    def scan_from(begin: int) -> np.ndarray:
        return scan_cells(scan, padded, begin, min(begin + _CELLS_A_TASK, padded.size))

    keys = np.concatenate(list(in_threads(scan_from, range(0, padded.size, _CELLS_A_TASK), "Hunting", threads)))
    keys.sort()
    return Hits(keys >> 38, keys >> 10 & (1 << 28) - 1, keys >> 7 & 7, keys & 127)


class Snakes(NamedTuple):
    words: np.ndarray  # sorted
    uses: np.ndarray  # the different (word, cell) of the traced words


class SnakeSearch:
    """A snaking search of any board, which keeps its arrays from one board to the next."""

    def __init__(self, index: TrieIndex, traced: np.ndarray | None = None) -> None:
        self.index, size = index, len(index.words)
        traced = np.zeros(size, bool) if traced is None else traced
        offsets = np.cumsum(index.sizes) - index.sizes
        paths = np.empty(index.sizes.sum(), np.int32)
        self._found = Found(np.zeros(size, bool), offsets, np.zeros(size, np.uint8), paths, traced)

    def solve(self, codes: np.ndarray) -> Snakes:
        padded, start, found, touched = _pad(codes, 1), 0, [], []
        self._width = padded.shape[1]
        with Meter("Solving the board", padded.size) as meter:
            while start < padded.size:
                start, words, keys = snake_from(self.index.trie, padded, start, self._found, STEPS_A_CELL)
                if start < 0:
                    raise GaveUpError(
                        f"The search stopped at its budget of {STEPS_A_CELL:,} steps from one cell: the board has too "
                        "many ways to spell parts of long words. Use more different letters, or shorter words."
                    )
                found.append(words)
                touched.append(keys)
                meter.advance(start - meter.done)
        words, keys = np.sort(np.concatenate(found)), np.unique(np.concatenate(touched))
        self._found.seen[words] = False
        row, col = np.divmod(keys % padded.size, self._width)
        return Snakes(words, np.column_stack([keys // padded.size, (row - 1) * codes.shape[1] + col - 1]))

    def path(self, word: int) -> tuple[tuple[int, int], ...]:
        """The word's first path on the last board."""
        cells = self._found.paths[self._found.offsets[word] :][: self._found.sizes[word]].tolist()
        return tuple((cell // self._width - 1, cell % self._width - 1) for cell in cells)


def tally(
    index: TrieIndex,
    boards: np.ndarray,
    sums: WordValues,
    snake: bool,
    threads: int | None,
    boards_a_task: int | None = None,
    client: Client | None = None,
) -> np.ndarray:
    """For boards by rows by columns: each column of `sums` over a board's words, then its used cells."""
    count, rows, cols = boards.shape
    if snake and rows * cols <= 64 and boards.max(initial=0) < LAST_BIT:
        job = partial(_all_at_once, index, sums, _touching(rows, cols))
    else:
        shortest = 1 if snake else int(index.lengths[sums.values.any(axis=1)].min(initial=100))
        job = partial(_one_by_one, index, sums, snake, shortest)
    size = boards_a_task or 1 + _CELLS_A_TASK // (rows * cols)
    parts = in_bulk(job, [boards[at : at + size] for at in range(0, count, size)], "Solving boards", threads, client)
    return np.concatenate([np.empty((0, sums.values.shape[1] + 1), np.int64), *parts])


def _all_at_once(index: TrieIndex, sums: WordValues, touching: np.ndarray, boards: np.ndarray) -> np.ndarray:
    totals = tally_boards(index.trie.nodes, boards.reshape(len(boards), -1), touching, sums)
    if (crowded := totals[:, -1] < 0).any():
        totals[crowded] = _one_by_one(index, sums, True, 1, boards[crowded])
    return totals


def _one_by_one(index: TrieIndex, sums: WordValues, snake: bool, shortest: int, boards: np.ndarray) -> np.ndarray:
    search, totals = SnakeSearch(index, sums.covers), np.zeros((len(boards), sums.values.shape[1] + 1), np.int64)
    for total, board in zip(totals, boards, strict=True):
        if snake:
            words, uses = search.solve(board)
        else:
            hits = straight_hits(index, board, shortest)
            words, uses = np.unique(hits.word), hits.uses(board.shape[1])
            uses = uses[sums.covers[uses[:, 0]]]
        total[:-1], total[-1] = sums.values[words].sum(axis=0), len(np.unique(uses[:, 1]))
    return totals


def _pad(codes: np.ndarray, margin: int) -> np.ndarray:
    padded = np.zeros((codes.shape[0] + 2 * margin, codes.shape[1] + 2 * margin), np.uint16)
    padded[margin:-margin, margin:-margin] = codes
    return padded


def _touching(rows: int, cols: int) -> np.ndarray:
    """By cell: its neighbours, as a bit mask."""
    bits = np.pad(np.uint64(1) << np.arange(rows * cols, dtype=np.uint64).reshape(rows, cols), 1)
    return np.sum([bits[1 + down :, 1 + across :][:rows, :cols].ravel() for down, across in DIRECTIONS.values()], 0)
