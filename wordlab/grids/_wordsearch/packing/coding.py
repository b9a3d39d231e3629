"""What both packers take and give, and its form in numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from wordlab.grids._board.grid import Cell, Path
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._wordsearch.packing import kernels
from wordlab.grids._wordsearch.packing.filler import Filler
from wordlab.grids._wordsearch.packing.kernels import EMPTY, LANES, WALL

_FIRST_UNFIT = 1 << 20  # the number in the trie, beyond those of a puzzle's own words


class Packing(NamedTuple):
    """What to pack. Words have one character for each cell, and directions are positions in `DIRECTIONS`."""

    words: Sequence[str]
    pool: Sequence[str]
    weights: Sequence[float]  # by direction
    two_way: frozenset[str]  # the words that must be readable backwards too
    overlap: float
    mask: np.ndarray
    reserved: Mapping[Cell, str]  # letters that no word may cross
    message: str  # for the leftover cells
    unfit: frozenset[str]  # not to be spelled by chance
    unplaced: Sequence[str]  # nor are these listed words
    filler: Filler


class Packed(NamedTuple):
    rows: list[list[str]]
    paths: dict[str, Path]
    leftover: list[Cell]
    attempts: int


class Coded:
    """A packing in numbers. The grid is flat, with a wall around it, and the words are the first in the trie."""

    def __init__(self, packing: Packing, words: Sequence[str]) -> None:
        given = "".join([*words, packing.message, *packing.reserved.values()])
        watched, filler = [*words, *packing.unplaced], packing.filler
        self.alphabet = "".join(dict.fromkeys([*filler.spares, *sorted({*filler.odds, *given})]))
        self.alphabet += filler.last_resort("".join([*watched, self.alphabet, _letters_of(packing.unfit)]))
        self._codes = {letter: code for code, letter in enumerate(self.alphabet, 1)}
        self.trie = _grown(_unfit_trie(packing.unfit, self.alphabet), watched, self.alphabet, 1)
        self.sizes = np.fromiter(map(len, words), np.int64, len(words))
        self.letters = np.zeros((len(words), self.sizes.max(initial=1)), np.int16)
        self.letters[np.arange(self.letters.shape[1]) < self.sizes[:, None]] = self.encode("".join(words))
        self.longest = max([_longest(packing.unfit), *map(len, watched)])
        self.odds = np.array([0.0, *(packing.filler.odds.get(letter, 0.0) for letter in self.alphabet)])

        grid = np.where(open_cells_of(packing.mask, ()), EMPTY, WALL).astype(np.int16)
        for (row, col), letter in packing.reserved.items():
            grid[row + 1, col + 1] = self._codes[letter]
        self.shape, self.width = grid.shape, grid.shape[1]
        self.grid = np.concatenate([grid.ravel(), np.full(LANES, WALL, np.int16)])
        self.strides = np.array([down * self.width + across for down, across in DIRECTIONS.values()])

    def encode(self, text: str) -> np.ndarray:
        return _encoded(text, self._codes)

    def packed(self, grid: np.ndarray, paths: Mapping[str, Iterable[int]], leftover: np.ndarray, used: int) -> Packed:
        def cells(flat: Iterable[int]) -> list[Cell]:
            return [(cell // self.width - 1, cell % self.width - 1) for cell in flat]

        rows = np.array(["", *self.alphabet, HOLE], object)[grid[:-LANES].reshape(self.shape)[1:-1, 1:-1]].tolist()
        return Packed(rows, {word: tuple(cells(path)) for word, path in paths.items()}, cells(leftover.tolist()), used)


def open_cells_of(mask: np.ndarray, reserved: Iterable[Cell]) -> np.ndarray:
    cells = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), bool)
    cells[1:-1, 1:-1] = mask
    for row, col in reserved:
        cells[row + 1, col + 1] = False
    return cells


def _encoded(text: str, codes: Mapping[str, int]) -> np.ndarray:
    return np.fromiter(map(codes.get, text, repeat(0)), np.int16, len(text))


@lru_cache(maxsize=8)
def _letters_of(words: frozenset[str]) -> str:
    return "".join(set("".join(words)))


@lru_cache(maxsize=8)
def _longest(words: frozenset[str]) -> int:
    return max(map(len, words), default=1)


@lru_cache(maxsize=8)
def _unfit_trie(words: frozenset[str], alphabet: str) -> np.ndarray:
    """Thousands of words take longer than most puzzles do, so their trie is kept."""
    return _grown(np.zeros((1, len(alphabet) + 1), np.int32), sorted(words), alphabet, _FIRST_UNFIT)


def _grown(trie: np.ndarray, words: Sequence[str], alphabet: str, first: int) -> np.ndarray:
    codes = _encoded("".join(words), {letter: code for code, letter in enumerate(alphabet, 1)})
    larger = np.concatenate([trie, np.zeros((len(codes), trie.shape[1]), np.int32)])
    sizes = np.fromiter(map(len, words), np.int64, len(words))
    return larger[: kernels.add_to_trie(larger, len(trie), codes, sizes, first)]
