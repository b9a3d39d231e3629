"""What both packers take and give, and its form in numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from wordlab.grids._board.grid import Cell, Path
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._wordsearch.packing import kernels
from wordlab.grids._wordsearch.packing.filler import Filler
from wordlab.grids._wordsearch.packing.kernels import EMPTY, LANES, WALL

Word = tuple[str, ...]  # a letter for each cell, which may be several characters, as a conjunct or the Dutch IJ is
_FIRST_UNFIT = 1 << 20  # the number in the trie, beyond those of a puzzle's own words


class Packing(NamedTuple):
    """What to pack. Directions are positions in `DIRECTIONS`."""

    words: Sequence[Word]
    pool: Sequence[Word]
    weights: Sequence[float]  # by direction
    two_way: frozenset[Word]  # the words that must be readable backwards too
    overlap: float
    mask: np.ndarray
    reserved: Mapping[Cell, str]  # letters that no word may cross
    message: Word  # for the leftover cells
    unfit: frozenset[Word]  # not to be spelled by chance
    unplaced: Sequence[Word]  # nor are these listed words
    filler: Filler


class Packed(NamedTuple):
    rows: list[list[str]]
    paths: dict[Word, Path]
    leftover: list[Cell]
    attempts: int


class Coded:
    """A packing in numbers. The grid is flat, with a wall around it, and the words are the first in the trie."""

    def __init__(self, packing: Packing, words: Sequence[Word]) -> None:
        given = chain(*words, packing.message, packing.reserved.values())
        watched, filler = [*words, *packing.unplaced], packing.filler
        usual = dict.fromkeys([*filler.spares, *sorted({*filler.odds, *given})])
        unfit_letters, longest_unfit = _outline(packing.unfit)
        self.alphabet = (*usual, filler.last_resort(unfit_letters.union(usual, *watched)))
        self.trie = _grown(_unfit_trie(packing.unfit, self.alphabet), watched, self.alphabet, 1)
        self.sizes = np.fromiter(map(len, words), np.int64, len(words))
        self.letters = np.zeros((len(words), self.sizes.max(initial=1)), np.int16)
        self.letters[np.arange(self.letters.shape[1]) < self.sizes[:, None]] = _encoded(chain(*words), self.alphabet)
        self.message, self.longest = _encoded(packing.message, self.alphabet), max([longest_unfit, *map(len, watched)])
        self.odds = np.array([0.0, *(packing.filler.odds.get(letter, 0.0) for letter in self.alphabet)])

        grid = np.where(open_cells_of(packing.mask, ()), EMPTY, WALL).astype(np.int16)
        for (row, col), letter in packing.reserved.items():
            grid[row + 1, col + 1] = 1 + self.alphabet.index(letter)
        self.shape, self.width = grid.shape, grid.shape[1]
        self.grid = np.concatenate([grid.ravel(), np.full(LANES, WALL, np.int16)])
        self.strides = np.array([down * self.width + across for down, across in DIRECTIONS.values()])

    def packed(self, grid: np.ndarray, paths: Mapping[Word, Iterable[int]], leftover: np.ndarray, used: int) -> Packed:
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


def nestings(inners: Iterable[Word], outers: Iterable[Word]) -> list[tuple[Word, Word]]:
    """Each (inner, outer) of different words where the one lies in the other, forwards or backwards."""
    sought = frozenset(inners)
    return [(inner, outer) for outer in outers for inner in sorted(sought & _parts(outer)) if inner != outer]


@lru_cache(maxsize=128)  # each try of a puzzle asks twice about each word
def _parts(word: Word) -> frozenset[Word]:
    spans = [slice(first, end) for end in range(2, len(word) + 1) for first in range(end - 1)]
    return frozenset([*map(word.__getitem__, spans), *map(word[::-1].__getitem__, spans)])


def _encoded(letters: Iterable[str], alphabet: Word) -> np.ndarray:
    codes = {letter: code for code, letter in enumerate(alphabet, 1)}
    return np.fromiter(map(codes.get, letters, repeat(0)), np.int16)


@lru_cache(maxsize=8)
def _outline(words: frozenset[Word]) -> tuple[frozenset[str], int]:
    """Their letters, and the size of the longest."""
    return frozenset(chain(*words)), max(map(len, words), default=1)


@lru_cache(maxsize=8)
def _unfit_trie(words: frozenset[Word], alphabet: Word) -> np.ndarray:
    """Thousands of words take longer than most puzzles do, so their trie is kept."""
    return _grown(np.zeros((1, len(alphabet) + 1), np.int32), sorted(words), alphabet, _FIRST_UNFIT)


def _grown(trie: np.ndarray, words: Sequence[Word], alphabet: Word, first: int) -> np.ndarray:
    codes = _encoded(chain(*words), alphabet)
    larger = np.concatenate([trie, np.zeros((len(codes), trie.shape[1]), np.int32)])
    sizes = np.fromiter(map(len, words), np.int64, len(words))
    return larger[: kernels.add_to_trie(larger, len(trie), codes, sizes, first)]
