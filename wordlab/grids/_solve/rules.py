"""A word list under the rules of a board game: which words count, and for how much."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.mixes import LetterMix, Letters, as_mix
from wordlab.grids._solve.kernels import WordValues
from wordlab.grids._solve.trie import TrieIndex, index_of
from wordlab.words import Lexicon
from wordlab.words._lexicon import as_lexicon
from wordlab.words._text import without_accents

Scoring = Mapping[int, int] | None
BOGGLE_POINTS = {1: 1, 5: 2, 6: 3, 7: 5, 8: 11}
FIGURES = ("words", "points", "familiar", "blocked", "cells_used")
_flags: WeakKeyDictionary[TrieIndex, np.ndarray] = WeakKeyDictionary()


@dataclass(frozen=True)
class BoardRules:
    lexicon: Lexicon
    snake: bool
    qu: bool
    min_length: int
    scoring: tuple[tuple[int, int], ...]  # (from this length, these points), by length
    accents: bool

    @property
    def index(self) -> TrieIndex:
        """For the words and their numbers. A search needs `index_for`."""
        return index_of(self.lexicon, self.accents)

    def index_for(self, cells: Iterable[str]) -> TrieIndex:
        return self.index.for_cells(cells, self.qu)

    def mix(self, letters: Letters) -> LetterMix:
        return as_mix(letters, self.lexicon if self.accents else _plain_words(self.lexicon), self.lexicon.language)

    def counted(self) -> np.ndarray:
        """By word: whether it is long enough."""
        return self.index.lengths >= self.min_length

    def points(self) -> np.ndarray:
        table = np.zeros(self.index.lengths.max() + 1, np.int64)
        for length, points in self.scoring:
            table[length:] = points
        table[: self.min_length] = 0
        return table[self.index.lengths]

    def values(self) -> WordValues:
        """By word: what it adds to the first four of `FIGURES`, and whether its cells count as used."""
        index = self.index
        if index not in _flags:
            _flags[index] = np.column_stack([self.lexicon._flags(name, index.words) for name in FIGURES[2:4]])
        counted = self.counted()
        return WordValues(np.column_stack([counted, self.points(), _flags[index] & counted[:, None]]), counted)


@lru_cache(maxsize=2)
def _plain_words(lexicon: Lexicon) -> Lexicon:
    return lexicon._derive({without_accents(word, lexicon.language) for word in lexicon})


def as_rules(
    lexicon: Lexicon, snake: bool, qu: bool | None, min_length: int, scoring: Scoring, accents: bool
) -> BoardRules:
    lexicon, snake = as_lexicon(lexicon), _checks.flag("snake", snake)
    qu = snake if qu is None else _checks.flag("qu", qu)
    if qu and not snake:
        raise WordlabError("`qu=True` is for snaking words. Leave it out, or `pass snake=True`.")
    scoring = BOGGLE_POINTS if scoring is None else scoring
    if not hasattr(scoring, "items"):
        raise WordlabError(f"scoring must map lengths to points, such as {{3: 1, 5: 2}}, not {_checks.brief(scoring)}.")
    steps = sorted(
        (_checks.whole_number("Each length in scoring", length, 1), _checks.whole_number("Points", points, 0, 10**9))
        for length, points in scoring.items()
    )
    min_length = _checks.whole_number("min_length", min_length, 1, 10**9)
    return BoardRules(lexicon, snake, qu, min_length, tuple(steps), _checks.flag("accents", accents))
