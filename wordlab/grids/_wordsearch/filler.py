"""The letters that fill a word search, in the script of its words."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from wordlab.grids._board.mixes import RAREST, letter_tally
from wordlab.words import Lexicon
from wordlab.words._familiarity import common_words
from wordlab.words._text import fold, letters, without_accents

FILLERS = ("uniform", "frequencies", "words", "decoys")
# Where no language is named, the first of these whose letters cover the words.
_LANGUAGES = {"CYRILLIC": ("ru", "uk", "bg", "mk"), "GREEK": ("el",), "HEBREW": ("he",), "ARABIC": ("ar", "fa", "ur")}


class Filler(NamedTuple):
    odds: Mapping[str, float]
    spares: Sequence[str]  # for a cell where each of the others would spell a word
    decoys: bool

    def last_resort(self, words: Iterable[str]) -> str:
        """The nearest letter in Unicode that is in none of these words."""
        taken, start = set("".join(words)), ord(next(iter(self.odds))[0])
        points = chain(range(start, 0x3134A), range(ord("a"), start))
        return next(c for c in map(chr, points) if c.isalpha() and c == c.lower() == letters(c) and c not in taken)


def script_of(text: Iterable[str]) -> str:
    scripts = Counter(unicodedata.name(letter[0], "?").split()[0] for letter in text)
    return scripts.most_common(1)[0][0] if scripts else "LATIN"


def guess_language(words: Iterable[str]) -> str:
    text = "".join(words)
    if "ı" in text or "İ" in text:
        return "tr"
    used = set(filter(str.isalpha, letters(fold(text))))
    options = _LANGUAGES.get(script_of(sorted(used)), ("en",))
    return options[0] if len(options) == 1 else min(options, key=lambda code: len(used - set(_language_tally(code))))


def make_filler(kind: str, words: Sequence[str], language: str, lexicon: Lexicon | None, accents: bool) -> Filler:
    own = Counter(letters("".join(words)))
    fitting = lexicon is not None and lexicon.language == language and len(lexicon) >= 1000
    tally = letter_tally(lexicon, language) if lexicon and fitting else _language_tally(language)
    usual: Counter[str] = Counter()
    script = script_of(own)
    for letter, count in sorted(tally.items()):
        if count >= RAREST * tally.total() and script_of(letter) == script:
            usual[letter if accents else without_accents(letter)] += count
    # A letter of the words that the filler lacked would give its word away.
    shares = {letter: count / own.total() for letter, count in sorted(own.items())}
    shares |= {letter: count / usual.total() for letter, count in usual.items()}
    odds: Mapping[str, float] = {"uniform": dict.fromkeys(shares, 1.0), "frequencies": shares}.get(
        kind, dict(sorted(own.items()))
    )
    return Filler(odds, [letter for letter, _ in usual.most_common()], kind == "decoys")


@cache
def _language_tally(language: str) -> Counter[str]:
    if language == "en":
        return letter_tally(Lexicon.default(35), language)
    return Counter(letters("".join(word for word in common_words(language, 20_000) if word.isalpha())))
