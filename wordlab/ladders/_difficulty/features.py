"""A graph as a player meets it: how rare each word is, how near it looks, and how much a move rearranges."""

from __future__ import annotations

import unicodedata
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex

_VOWELS = frozenset("aeiouyæøœıаеиоуыэюяіїєαεηιουω")  # in other scripts, no letter counts as one


class States(NamedTuple):
    """Where a player can stand: at a word, and perhaps with the place that it has just changed.

    Links are in the order of their word and then their place. A state owns the links that change its place again.
    """

    first: np.ndarray  # word w has the states first[w] : first[w + 1]; an attempt starts in the first
    word: np.ndarray  # by state
    link_start: np.ndarray  # state s owns the links link_start[s] : link_start[s + 1]
    enters: np.ndarray  # by link: the state that it leads to
    moved: np.ndarray  # by link
    is_first: np.ndarray  # by link: whether it changes the first letter

    def links(self, state: int) -> np.ndarray:
        """Every link that leaves the state's word."""
        word = self.word[state]
        return np.arange(self.link_start[self.first[word]], self.link_start[self.first[word + 1]])


class Features:
    def __init__(self, index: WordIndex) -> None:
        self.links, self._spelled = index.word_links, index.spelled
        self._rearranges, places = index.rules.move == "anagram", np.arange(index.rules.length)
        ordered = np.sort(self._spelled, axis=1)
        # [word, n]: what it can share with another: a letter, or a letter in its place
        self._marks = self._spelled * len(places) + places
        if self._rearranges:  # a word's second E is shared only with another second E
            run_starts = np.maximum.accumulate(places * (np.diff(ordered, axis=1, prepend=-1) != 0), axis=1)
            self._marks = ordered * len(places) + places - run_starts
        is_vowel = np.array([unicodedata.normalize("NFD", letter)[0] in _VOWELS for letter in index.alphabet])
        self._vowel_marks = 2 * places + is_vowel[self._spelled]
        rarity = np.sort(-index.scores)
        self.rank = np.searchsorted(rarity, -index.scores, "right")  # how many words are at least as well known
        self.middle_rank = (self.rank + np.searchsorted(rarity, -index.scores)) / 2  # with its equals counted half
        self.familiar = max(1, int(index.familiar.sum()))
        # By link: the letters that stay in the word but must be picked up and put elsewhere
        self.moved = _moved(self.links, self._spelled, ordered)

    def shared(self, targets: np.ndarray) -> np.ndarray:
        """[word, target]: how near the word looks."""
        return _in_common(self._marks, targets)

    def vowels_alike(self, targets: np.ndarray) -> np.ndarray:
        """[word, target]: the places where both have a vowel, or neither. None, where letters do not keep a place."""
        return _in_common(self._vowel_marks[:, :0] if self._rearranges else self._vowel_marks, targets)

    @cached_property
    def by_word(self) -> States:
        words, (start, others) = np.arange(len(self.rank) + 1), self.links
        return States(words, words[:-1], start.astype(np.int64), others, self.moved, np.zeros(len(others), bool))

    @cached_property
    def by_place(self) -> States:
        size, width = len(self.rank), self._spelled.shape[1] + 1
        word, other = np.repeat(np.arange(size), np.diff(self.links.start).astype(int)), self.links.others
        place = 1 + np.argmax(self._spelled[word] != self._spelled[other], axis=1)
        leaves, enters = word * width + place, other.astype(np.int64) * width + place
        keys, order = np.union1d(leaves, np.arange(size) * width), np.argsort(leaves, kind="stable")
        return States(
            np.searchsorted(keys, np.arange(size + 1) * width),
            keys // width,
            np.append(np.searchsorted(leaves[order], keys), len(leaves)),
            np.searchsorted(keys, enters[order]).astype(np.uint32),
            self.moved[order],
            place[order] == 1,
        )


_known: WeakKeyDictionary[WordIndex, Features] = WeakKeyDictionary()


def features_of(index: WordIndex) -> Features:
    if index not in _known:
        _known[index] = Features(index)
    return _known[index]


def _in_common(marks: np.ndarray, targets: np.ndarray) -> np.ndarray:
    has = np.zeros((marks.max(initial=0) + 1, len(targets)), np.int8)
    has[marks[targets], np.arange(len(targets))[:, None]] = 1
    return sum((has.take(column, axis=0) for column in marks.T), np.zeros((len(marks), len(targets)), np.int8))


@kernel
def _moved(links: Links, spelled: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """The letters kept, less the longest subsequence that the two words have in common."""
    length = spelled.shape[1]
    moved, common = np.empty(len(links.others), np.int8), np.empty(length + 1, np.int64)
    for word in range(len(spelled)):
        for link in range(links.start[word], links.start[word + 1]):
            other, kept = links.others[link], length
            common[:] = 0
            for at in range(length):
                kept = length - 1 if ordered[word, at] != ordered[other, at] else kept
                corner = 0
                for place in range(length):
                    longest = (
                        corner + 1
                        if spelled[word, at] == spelled[other, place]
                        else max(common[place], common[place + 1])
                    )
                    corner, common[place + 1] = common[place + 1], longest
            moved[link] = kept - common[length]
    return moved
