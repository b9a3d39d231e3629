"""A word list as a trie in arrays, for the kernels.

Characters are codes from 1; 0 is a cell that no word can use. A node's children lie side by side, in the order of
their codes, and a bit mask says which it has. Codes from 63 up share the last bit, and are told apart by their labels.

A cell of several characters, such as Th or Qu, gets a code of its own. Its child is a copy of the node that those
characters lead to, so the kernels take one step for every cell.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.grids._board.grid import Grid
from wordlab.grids._board.spelling import bare_words, reading
from wordlab.words import Lexicon
from wordlab.words._text import letters, without_accents

if TYPE_CHECKING:
    from pandas.api.extensions import ExtensionArray

LAST_BIT = 63
MAX_DEPTH = 127  # above the longest word
_KEPT = 4  # tries for different sets of long cells
_NODE = np.dtype([("mask", np.uint64), ("first", np.uint32), ("word", np.uint32)])
_indexes: WeakKeyDictionary[Lexicon, dict[bool, TrieIndex]] = WeakKeyDictionary()


class Trie(NamedTuple):
    nodes: np.ndarray  # the root is 0
    labels: np.ndarray  # by node: the code that leads to it
    children: np.ndarray  # by node: how many it has


class TrieIndex:
    """A trie with its words and its alphabet. Words are numbered from 1, in sorted order; 0 is no word.

    With `plain_in`, a language, words and cells are read without its accents. Of words that are then alike, the last
    is found.
    """

    def __init__(self, words: Iterable[str], plain_in: str | None = None) -> None:
        self.words = ["", *(words if isinstance(words, Lexicon) else sorted(words))]
        self._plain_in = plain_in
        keys = list(map(self.plain, bare_words(self.words))) if plain_in else bare_words(self.words)
        text = "\n".join(keys) + "\n"
        alphabet = [c for c in map(chr, range(48, 123)) if c in text] if text.isascii() else sorted(set(text) - {"\n"})
        self.codes = {character: code for code, character in enumerate(alphabet, 1)}
        spelling = self.encode(text)
        ends = np.flatnonzero(spelling == 0)
        self.sizes = np.diff(ends, prepend=-1) - 1  # in characters, so never fewer than the cells
        simple = keys is self.words and isinstance(letters("".join(alphabet)), str)
        self.lengths = self.sizes if simple else np.array([len(letters(word)) for word in self.words])
        order = np.arange(len(keys)) if keys is self.words else np.argsort(np.array(keys, object), kind="stable")
        self.trie = Trie(*_grow(spelling, ends - self.sizes, self.sizes, order))
        self._openings: dict[int, np.ndarray] = {}
        self._variants: dict[tuple[tuple[str, str], ...], TrieIndex] = {}

    @cached_property
    def spelled(self) -> ExtensionArray:
        """The words, ready to be taken into a table."""
        import pandas as pd

        return pd.Series(self.words, dtype=str).array

    def plain(self, text: str) -> str:
        return without_accents(text, self._plain_in) if self._plain_in else text

    def encode(self, cells: Sequence[str]) -> np.ndarray:
        """The code of each cell, or 0 if it has none."""
        codes = self.codes
        if not isinstance(cells, str):
            return np.array([codes.get(cell, 0) for cell in cells], np.uint16)
        if cells.isascii() and max(codes.values(), default=0) < 256:  # with no array of indices
            table = bytes(codes.get(chr(point), 0) for point in range(128)).ljust(256)
            return np.frombuffer(cells.encode().translate(table), np.uint8).astype(np.uint16)
        points, by_point = np.frombuffer(cells.encode("utf-32-le"), np.uint32), np.zeros(0x110000, np.uint16)
        single = [letter for letter in codes if len(letter) == 1]
        by_point[list(map(ord, single))] = [codes[letter] for letter in single]
        return by_point[points]

    def for_grid(self, grid: Grid, qu: bool = False) -> tuple[TrieIndex, np.ndarray]:
        """The index `for_cells` of a grid, and the grid in its codes."""
        index = self.for_cells(cells := grid._flat(), qu)
        return index, index.encode(cells).reshape(grid.shape)

    def for_cells(self, cells: Iterable[str], qu: bool = False) -> TrieIndex:
        """The index of the same words that has a code for each of these cells."""
        kinds = {"q"} if isinstance(cells, str) and cells.isascii() else {*cells, "q"}
        readings = ((cell, self.plain(reading(cell, qu))) for cell in sorted(kinds))
        long = tuple((cell, read) for cell, read in readings if read and (read != cell or len(cell) > 1))
        if not long:
            return self
        if (index := self._variants.get(long)) is None:
            index = copy(self)
            index.codes = self.codes | {cell: code for code, (cell, _) in enumerate(long, len(self.codes) + 1)}
            index.trie = _with_shortcuts(self.trie, {index.codes[cell]: self.encode(read) for cell, read in long})
            index._openings, index._variants = {}, {}
            self._variants = dict([*self._variants.items(), (long, index)][-_KEPT:])
        return index

    def openings(self, min_length: int) -> np.ndarray:
        """For the low five bits of each of four codes in a line: 1 if a word may start so, plus 2 if backwards."""
        least = min(min_length, 8)  # beyond that, hardly any more can be ruled out
        if least not in self._openings:
            table, (nodes, labels, children) = np.zeros((32,) * 4, np.uint8), self.trie
            reached, keys = np.zeros(1, np.int64), np.zeros(1, np.int64)
            for depth in range(1, 5):
                counts = children[reached].astype(np.int64)
                reached = np.repeat(nodes["first"][reached] - np.cumsum(counts) + counts, counts)
                reached += np.arange(len(reached))
                keys = np.repeat(keys, counts) << 5 | labels[reached] & 31
                opens = self.lengths[nodes["word"][reached]] >= least
                table.reshape(32**depth, -1)[keys[opens | (children[reached] > 0) & (depth == 4)]] = 1
            self._openings[least] = (table | table.T << 1).ravel()
        return self._openings[least]


@kernel
def _grow(
    spelling: np.ndarray, starts: np.ndarray, sizes: np.ndarray, order: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """In sorted order, a word needs new nodes just where it parts from the one before. They are laid out by depth."""
    shared, free, before = np.zeros(len(order), np.uint8), np.zeros(MAX_DEPTH + 2, np.int64), 0
    for word in order:
        if sizes[word] <= MAX_DEPTH:
            same = 0
            while same < sizes[word] and spelling[starts[word] + same] == spelling[before + same]:
                same += 1
            shared[word], before = same, starts[word]
            for depth in range(same, sizes[word]):
                free[depth + 1] += 1
    free[0] = 1
    for depth in range(1, len(free)):
        free[depth] += free[depth - 1]
    nodes, labels, children = np.zeros(free[-1], _NODE), np.zeros(free[-1], np.uint16), np.zeros(free[-1], np.uint16)
    path = np.zeros(MAX_DEPTH + 1, np.int64)
    for word in order:
        if 0 < sizes[word] <= MAX_DEPTH:
            for depth in range(shared[word], sizes[word]):
                parent, node, code = path[depth], free[depth], spelling[starts[word] + depth]
                free[depth] += 1
                nodes[parent].first = node - children[parent]
                nodes[parent].mask |= np.uint64(1) << np.uint64(min(code, LAST_BIT))
                children[parent] += 1
                labels[node], path[depth + 1] = code, node
            nodes[path[sizes[word]]].word = word
    return nodes, labels, children


def _with_shortcuts(trie: Trie, spellings: Mapping[int, np.ndarray]) -> Trie:
    """The trie with a child under each new code, wherever that code's spelling leads on."""
    every = np.arange(len(trie.nodes))
    parents = np.concatenate([[0], np.repeat(every, trie.children)])
    nodes, children, edges = trie.nodes.copy(), trie.children.copy(), []
    for code, spelling in spellings.items():
        below = np.flatnonzero(trie.labels == spelling[-1]) if spelling.all() else every[:0]
        above = parents[below]
        for earlier in spelling[-2::-1]:
            fits = trie.labels[above] == earlier
            below, above = below[fits], parents[above[fits]]
        nodes["mask"][above] |= np.uint64(1 << min(code, LAST_BIT))
        children[above] += 1
        edges.append(np.stack([above, np.full_like(above, code), below]))
    above, codes, below = np.hstack(edges)
    order = np.argsort(above, kind="stable")
    places = 1 + np.cumsum(trie.children, dtype=np.int64)[above[order]]  # after the parent's other children
    nodes["first"] = 1 + np.cumsum(children, dtype=np.int64) - children
    copies = np.insert(every, places, below[order])
    return Trie(nodes.take(copies), np.insert(trie.labels, places, codes[order]), children[copies])


def index_of(lexicon: Lexicon, accents: bool = True) -> TrieIndex:
    """The lexicon's index, which lives as long as the lexicon does.

    Without accents, words that differ only in those are one word, spelled as the most familiar of them.
    """
    indexes = _indexes.setdefault(lexicon, {})
    if accents not in indexes and accents:
        indexes[accents] = TrieIndex(lexicon)
    elif accents not in indexes:
        ranked = sorted(zip(lexicon._scores(words := list(lexicon)), words, strict=True))
        best = {without_accents(word, lexicon.language): word for _, word in ranked}
        indexes[accents] = TrieIndex(best.values(), lexicon.language)
    return indexes[accents]
