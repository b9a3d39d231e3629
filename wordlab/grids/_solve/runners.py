"""Run the kernels on grids that are already codes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.work import Meter, in_bulk, in_threads
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._solve.kernels import MARGIN, Found, Scan, WordValues, scan_rows, snake_from, tally_boards
from wordlab.grids._solve.trie import LAST_BIT, TrieIndex

if TYPE_CHECKING:
    from distributed import Client

STEPS_A_CELL = 50_000_000
_CELLS_A_TASK = 60_000


def straight_hits(
    index: TrieIndex, codes: np.ndarray, min_length: int, directions: Iterable[int], threads: int | None
) -> np.ndarray:
    """Rows of (word, row, col, direction). A palindrome is there for each direction that spells it."""
    padded, (rows, cols) = _pad(codes, MARGIN), codes.shape
    strides = np.zeros(8, np.int64)
    for direction, (down, across) in enumerate(DIRECTIONS.values()):
        strides[direction] = down * padded.shape[1] + across if direction in directions else 0
    scan, height = Scan(index.trie, index.openings(min_length), min_length, strides), 1 + _CELLS_A_TASK // cols

    def scan_from(top: int) -> np.ndarray:
        return scan_rows(scan, padded, top, min(top + height, rows))

    return np.concatenate(list(in_threads(scan_from, range(0, rows, height), "Hunting", threads)))


def without_repeats(index: TrieIndex, hits: np.ndarray, directions: list[int]) -> np.ndarray:
    """Keep one reading of each palindrome, which for a single letter is one of all eight."""
    words, direction = hits[:, 0], hits[:, 3]
    second_reading = np.array([way >= 4 and way - 4 in directions for way in range(8)])
    repeated = np.where(
        index.sizes[words] == 1, direction != directions[0], index.palindromes[words] & second_reading[direction]
    )
    return hits[~repeated]


def straight_uses(index: TrieIndex, hits: np.ndarray, cols: int) -> np.ndarray:
    """The different (word, cell) of some hits."""
    sizes = index.sizes[hits[:, 0]]
    each = np.repeat(hits, sizes, axis=0).astype(np.int64)
    strides = np.array([down * cols + across for down, across in DIRECTIONS.values()])
    along = np.arange(len(each)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    keys = np.unique(each[:, 0] << 32 | each[:, 1] * cols + each[:, 2] + along * strides[each[:, 3]])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


class Snakes(NamedTuple):
    words: np.ndarray  # sorted
    uses: np.ndarray  # the different (word, cell) of the traced words


class SnakeSearch:
    """A snaking search of any board, which keeps its arrays from one board to the next."""

    def __init__(self, index: TrieIndex, traced: np.ndarray | None = None) -> None:
        self.index, size = index, len(index.words)
        traced = np.zeros(size, bool) if traced is None else traced
        offsets = np.cumsum(index.sizes) - index.sizes
        self._found = Found(np.zeros(size, bool), offsets, np.empty(index.sizes.sum(), np.int32), traced)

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
        cells = self._found.paths[self._found.offsets[word] :][: self.index.sizes[word]].tolist()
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
    if snake and rows * cols < 64 and len(index.alphabet) < LAST_BIT:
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
            hits = straight_hits(index, board, shortest, range(8), 1)
            words, uses = np.unique(hits[:, 0]), straight_uses(index, hits[sums.covers[hits[:, 0]]], board.shape[1])
        total[:-1], total[-1] = sums.values[words].sum(axis=0), len(np.unique(uses[:, 1]))
    return totals


def _pad(codes: np.ndarray, margin: int) -> np.ndarray:
    padded = np.zeros((codes.shape[0] + 2 * margin, codes.shape[1] + 2 * margin), np.uint16)
    padded[margin:-margin, margin:-margin] = codes
    return padded


def _touching(rows: int, cols: int) -> np.ndarray:
    cells = np.pad(np.arange(rows * cols, dtype=np.uint8).reshape(rows, cols), 1, constant_values=63)
    sides = [cells[1 + down :, 1 + across :][:rows, :cols].ravel() for down, across in DIRECTIONS.values()]
    return np.column_stack(sides)
