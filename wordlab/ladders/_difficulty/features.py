"""A graph as a player meets it: how rare each word is, how near it looks, and how much a move rearranges."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab.ladders._difficulty.lanes import States
from wordlab.ladders._difficulty.seeing import HURDLES, hurdles, vowels
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.spelling import edit_distance


class Layout(NamedTuple):
    states: States
    hurdles: np.ndarray  # [hurdle, link]
    first_links: np.ndarray  # those that change the first letter


class Features:
    def __init__(self, index: WordIndex) -> None:
        self.links, self._spelled, self._rules = index.word_links, index.spelled, index.rules
        self._slides = "add-drop" in index.rules.moves
        self.keeps_places = not (index.rules.rearranges or self._slides)  # if not, the habits of places do not apply
        places = np.arange(self._spelled.shape[1])
        # [word, n]: what it can share with another: a letter in its place, or a letter
        self._marks = (self._spelled + 1) * len(places) + places
        if index.rules.rearranges:  # a word's second E is shared only with another second E
            ordered = np.sort(self._spelled, axis=1)
            run_starts = np.maximum.accumulate(places * (np.diff(ordered, axis=1, prepend=-2) != 0), axis=1)
            self._marks = (ordered + 1) * len(places) + places - run_starts
        self._vowel_marks = 3 * places + np.append(vowels(index.alphabet), 2)[self._spelled]  # 2 is for no letter
        rarity = np.sort(-index.scores)
        self.rank = np.searchsorted(rarity, -index.scores, "right")  # how many words are at least as well known
        self.middle_rank = (self.rank + np.searchsorted(rarity, -index.scores)) / 2  # with its equals counted half
        self.familiar = max(1, int(index.familiar.sum()))
        self.hurdles = hurdles(self.links, index.alphabet, self._spelled)
        self.moved = self.hurdles[HURDLES.index("moved")]

    def shared(self, targets: np.ndarray) -> np.ndarray:
        """[word, target]: how near the word looks, as the longest word's letters less those that must change."""
        if self._slides and not self._rules.rearranges:
            changes = edit_distance(self._spelled, targets[:, None], np.arange(len(self.rank)))  # long rows are quick
            return np.ascontiguousarray(self._spelled.shape[1] - changes.T)
        return _in_common(self._marks, targets)

    def vowels_alike(self, targets: np.ndarray) -> np.ndarray:
        """[word, target]: the places where both have a vowel, or neither. None, where letters do not keep a place."""
        return _in_common(self._vowel_marks if self.keeps_places else self._vowel_marks[:, :0], targets)

    @cached_property
    def by_word(self) -> Layout:
        words, (start, others) = np.arange(len(self.rank) + 1), self.links
        return Layout(States(words, words[:-1], start.astype(np.int64), others), self.hurdles, words[:0])

    @cached_property
    def by_place(self) -> Layout:
        size, width = len(self.rank), self._spelled.shape[1] + 1
        word, other = np.repeat(np.arange(size), np.diff(self.links.start).astype(int)), self.links.others
        place = 1 + np.argmax(self._spelled[word] != self._spelled[other], axis=1)
        leaves, enters = word * width + place, other.astype(np.int64) * width + place
        keys, order = np.union1d(leaves, np.arange(size) * width), np.argsort(leaves, kind="stable")
        states = States(
            np.searchsorted(keys, np.arange(size + 1) * width),
            keys // width,
            np.append(np.searchsorted(leaves[order], keys), len(leaves)),
            np.searchsorted(keys, enters[order]).astype(np.uint32),
        )
        return Layout(states, self.hurdles.take(order, axis=1), np.flatnonzero(place[order] == 1))


_known: WeakKeyDictionary[WordIndex, Features] = WeakKeyDictionary()


def features_of(index: WordIndex) -> Features:
    if index not in _known:
        _known[index] = Features(index)
    return _known[index]


def _in_common(marks: np.ndarray, targets: np.ndarray) -> np.ndarray:
    has = np.zeros((marks.max(initial=0) + 1, len(targets)), np.int8)
    has[marks[targets], np.arange(len(targets))[:, None]] = 1
    return sum((has.take(column, axis=0) for column in marks.T), np.zeros((len(marks), len(targets)), np.int8))
