"""The letters that fill a word search, in the script of its words."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from wordlab.grids._board.mixes import RAREST, letter_tally
from wordlab.words import Lexicon
from wordlab.words._labels.frequencies import common_words
from wordlab.words._text import fault, letters, without_accents

FILLERS = ("uniform", "frequencies", "words", "decoys")


class Filler(NamedTuple):
    odds: Mapping[str, float]
    spares: Sequence[str]  # for a cell where each of the others would spell a word
    decoys: bool

    def last_resort(self, used: Container[str]) -> str:
        """The nearest letter in Unicode that is not in use."""
        start = ord(next((letter for letter in self.odds if len(letter) == 1 and letter.isalpha()), "a"))
        points = chain(range(start, 0x3134A), range(ord("a"), start))
        return next(c for c in map(chr, points) if c.isalpha() and c == c.lower() == letters(c) and c not in used)


def script_of(text: Iterable[str]) -> str:
    """The script of most of the letters, or DIGIT if there are only digits."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter(text).items():
        scripts[unicodedata.name(letter[0], "?").split()[0]] += 0 if letter.isdigit() else count
    return scripts.most_common(1)[0][0] if scripts else "LATIN"


def make_filler(kind: str, words: Sequence[str], language: str, lexicon: Lexicon | None, accents: bool) -> Filler:
    own = Counter(letter for word in words for letter in letters(word, language))
    fitting = lexicon is not None and lexicon.language == language and len(lexicon) >= 1000
    tally = letter_tally(lexicon, language) if lexicon and fitting else language_tally(language)
    usual: Counter[str] = Counter()
    script, least = script_of(own.elements()), RAREST * tally.total()
    for letter, count in sorted(tally.items()):
        if count >= least and unicodedata.name(letter[0], "?").startswith(script):
            plain = letter if accents else without_accents(letter, language)
            usual.update(dict.fromkeys(letters(plain, language), count))
    # A letter of the words that the filler lacked would give its word away, but one café must not spread its é.
    for letter in [letter for letter in own if letter not in usual]:
        plain = without_accents(letter)
        if plain in usual and sum(letter in word for word in words) <= max(1, len(words) / 10):
            own[plain] += own.pop(letter)
    shares = {letter: count / own.total() for letter, count in sorted(own.items())}
    shares |= {letter: count / usual.total() for letter, count in usual.items()}
    odds: Mapping[str, float] = {"uniform": dict.fromkeys(shares, 1.0), "frequencies": shares}.get(
        kind, dict(sorted(own.items()))
    )
    return Filler(odds, [letter for letter, _ in usual.most_common()], kind == "decoys")


@cache
def language_tally(language: str) -> Counter[str]:
    if language == "en":
        return letter_tally(Lexicon.default(35), language)
    words = (word for word in common_words(language, 20_000) if not fault(word))
    return Counter(letter for word in words for letter in letters(word, language))
