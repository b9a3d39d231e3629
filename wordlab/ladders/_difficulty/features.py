"""A graph as a player meets it: how rare each word is, how near it looks, and how much a move rearranges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex
from wordlab.words._text import letters


class Features(NamedTuple):
    links: Links
    moved: np.ndarray  # by link: the letters that stay in the word but must be picked up and put elsewhere
    rank: np.ndarray  # by word: how many words are at least as well known
    middle_rank: np.ndarray  # the same, with words that are equally well known counted half
    marks: np.ndarray  # [word, n]: what it can share with another: a letter, or a letter in its place
    familiar: int  # how many words are

    def shared(self, targets: Sequence[int] | np.ndarray) -> np.ndarray:
        """[word, target]: how near the word looks."""
        has = np.zeros((self.marks.max() + 1, len(targets)), np.int8)
        has[self.marks[targets], np.arange(len(targets))[:, None]] = 1
        return sum((has[column] for column in self.marks.T), np.zeros(1, np.int8))

    def link(self, word: int, following: int) -> int:
        return int(self.links.start[word]) + int(np.searchsorted(self.links.of(word), following))


_known: WeakKeyDictionary[WordIndex, Features] = WeakKeyDictionary()


def features_of(index: WordIndex) -> Features:
    if index not in _known:
        codes: dict[object, int] = {}
        spelled = np.array([[codes.setdefault(letter, len(codes)) for letter in letters(word)] for word in index.words])
        places = np.arange(index.rules.length)
        if index.rules.move == "anagram":  # a word's second E is shared only with another second E
            ordered = np.sort(spelled, axis=1)
            run_starts = np.maximum.accumulate(places * (np.diff(ordered, axis=1, prepend=-1) != 0), axis=1)
            marks = ordered * len(places) + places - run_starts
        else:
            marks = spelled * len(places) + places
        rarity = np.sort(-index.scores)
        rank, better = (np.searchsorted(rarity, -index.scores, side) for side in ("right", "left"))  # type: ignore[call-overload]
        moved = _moved(index.word_links, spelled, np.sort(spelled, axis=1))
        familiar = max(1, int(index.familiar.sum()))
        _known[index] = Features(index.word_links, moved, rank, (rank + better) / 2, marks, familiar)
    return _known[index]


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
