"""A word list as a trie in arrays, for the kernels.

Letters are codes from 1; 0 is a cell that no word can use. A node's children lie side by side, in the order of their
codes, and a bit mask says which it has. Codes from 63 up share the last bit, and are told apart by their labels.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab.grids._solve.find import in_cells
from wordlab.words import Lexicon
from wordlab.words._text import letters

if TYPE_CHECKING:
    from pandas.api.extensions import ExtensionArray

LAST_BIT = 63
_NODE = np.dtype([("mask", np.uint64), ("first", np.uint32), ("word", np.uint32)])
_indexes: WeakKeyDictionary[Lexicon, dict[bool, TrieIndex]] = WeakKeyDictionary()


class Trie(NamedTuple):
    nodes: np.ndarray  # the root is 0, and one more than the last marks where its children would end
    labels: np.ndarray  # by node: the code that leads to it


class TrieIndex:
    """A trie with its words and its alphabet. Words are numbered from 1, in sorted order; 0 is no word."""

    def __init__(self, words: Iterable[str], qu: bool = False) -> None:
        self.words = ["", *sorted(word for word in words if not qu or in_cells(word))]
        text = "".join(self.words)
        simple = isinstance(letters(text), str)
        self.lengths = np.array([len(word if simple else letters(word)) for word in self.words])
        spelled = [word.replace("qu", "q") for word in self.words] if qu else self.words
        cells = letters("".join(spelled))
        self.alphabet = sorted(set(cells))
        self._codes = {letter: code for code, letter in enumerate(self.alphabet, 1)}
        self.sizes = self.lengths - [word.count("qu") for word in self.words] if qu else self.lengths  # in cells
        self._spelling, self._starts = self.encode(cells), np.cumsum(self.sizes) - self.sizes
        self.trie = self._build()
        self._openings: dict[int, np.ndarray] = {}

    @cached_property
    def palindromes(self) -> np.ndarray:
        """By word: whether its cells read the same backwards."""
        word = np.repeat(np.arange(len(self.words)), self.sizes)
        mirrored = (2 * self._starts + self.sizes - 1)[word] - np.arange(len(word))
        return np.bincount(word, self._spelling != self._spelling[mirrored], len(self.words)) == 0

    @cached_property
    def spelled(self) -> ExtensionArray:
        """The words, ready to be taken into a table."""
        import pandas as pd

        return pd.Series(self.words, dtype=str).array

    def encode(self, cells: Sequence[str]) -> np.ndarray:
        return encode(cells, self._codes)

    def _build(self) -> Trie:
        """One depth at a time: the different (parent, code) pairs, in order, are the next nodes."""
        words, at_node = np.arange(1, len(self.words)), np.zeros(len(self.words), np.int64)
        parents, labels, count = [np.empty(0, np.int64)], [np.zeros(1, np.int64)], 1
        for depth in range(self.sizes.max()):
            words = words[self.sizes[words] > depth]
            keys = at_node[words] << 16 | self._spelling[self._starts[words] + depth]
            order = np.argsort(keys, kind="stable")  # nearly sorted already
            words, keys = words[order], keys[order]
            new = np.diff(keys, prepend=-1) > 0
            at_node[words] = count + np.cumsum(new) - 1
            parents.append(keys[new] >> 16)
            labels.append(keys[new] & 0xFFFF)
            count += int(new.sum())
        parent, label = np.concatenate(parents), np.concatenate(labels)
        nodes = np.zeros(count + 1, _NODE)
        nodes["first"] = 1 + np.searchsorted(parent, np.arange(count + 1))
        nodes["word"][at_node[1:]] = np.arange(1, len(self.words))
        np.bitwise_or.at(nodes["mask"], parent, np.uint64(1) << np.minimum(label[1:], LAST_BIT).astype(np.uint64))
        return Trie(nodes, label.astype(np.uint16))

    def openings(self, min_length: int) -> np.ndarray:
        """For the low five bits of each of four codes, whether a word of at least this length may start so."""
        least = min(min_length, 8)  # beyond that, hardly any more can be ruled out
        if least not in self._openings:
            table = np.zeros((32,) * 4, np.uint8)
            for size in range(1, 5):
                starts = self._starts[(np.minimum(self.sizes, 4) == size) & (self.lengths >= least)]
                table[tuple(self._spelling[starts + at] & 31 for at in range(size))] = 1
            self._openings[least] = table.ravel()
        return self._openings[least]


def encode(cells: Sequence[str], codes: Mapping[str, int]) -> np.ndarray:
    """The code of each cell, or 0 if it has none."""
    if not isinstance(cells, str):
        return np.array([codes.get(cell, 0) for cell in cells], np.uint16)
    if cells.isascii() and len(codes) < 256:  # the same, without a table of indices as large as the grid
        table = bytes(codes.get(chr(point), 0) for point in range(128)).ljust(256)
        return np.frombuffer(cells.encode().translate(table), np.uint8).astype(np.uint16)
    points, by_point = np.frombuffer(cells.encode("utf-32-le"), np.uint32), np.zeros(0x110000, np.uint16)
    single = [letter for letter in codes if len(letter) == 1]
    by_point[list(map(ord, single))] = [codes[letter] for letter in single]
    return by_point[points]


def index_of(lexicon: Lexicon, qu: bool) -> TrieIndex:
    """The lexicon's index, which lives as long as the lexicon does."""
    built = _indexes.setdefault(lexicon, {})
    if qu not in built:
        built[qu] = TrieIndex(lexicon, qu)
    return built[qu]
