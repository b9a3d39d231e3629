"""The language of a word search, and the words that it must not spell by chance."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wordlab._errors import warn
from wordlab.grids._wordsearch.entries import grid_form
from wordlab.grids._wordsearch.packing.coding import Word
from wordlab.grids._wordsearch.packing.filler import language_tally, script_of
from wordlab.words import Lexicon
from wordlab.words._labels.audience import has_labels, vouch
from wordlab.words._labels.frequencies import common_words, has_frequencies
from wordlab.words._labels.languages import likely_language
from wordlab.words._text import fault, fold, language_code, letters
from wordlab.words._unfit import SHORTEST_SEEN, unfit_words

# Where no language is named, the first of these whose letters cover the words.
_LANGUAGES = {"CYRILLIC": ("ru", "uk", "bg", "mk"), "GREEK": ("el",), "HEBREW": ("he",), "ARABIC": ("ar", "fa", "ur")}
_FOREIGN = 1 / 4  # the share of a list's words that shows it to be in another language
_LONGEST_COMMON = 6  # letters: chance all but never spells a longer word
_script_of_letter = lru_cache(script_of)


class Care(NamedTuple):
    blocked: frozenset[Word]
    unfit: frozenset[Word]  # the blocked ones too


class Languages(NamedTuple):
    letters: str  # a guess from the words changes no letter
    readers: str
    possible: str  # where too few words point to it for a guess. Its worst words are kept out all the same


def languages_of(entries: Sequence[str], language: str | None, lexicon: Lexicon | None) -> Languages:
    if language is None and lexicon is not None and lexicon.language != "en":
        language = lexicon.language
    code = language_code(language) if language else _by_letters("".join(entries))
    if language or code != "en":
        return Languages(code, code, code)
    words = frozenset(fold(" ".join(entries)).replace("-", " ").split())
    return Languages(code, likely_language(words, _FOREIGN), likely_language(words, 0))


def _by_letters(text: str) -> str:
    """The Latin alphabet is taken for English."""
    if "ı" in text or "İ" in text:
        return "tr"
    used = set(filter(str.isalpha, letters(fold(text))))
    options = _LANGUAGES.get(script_of(sorted(used)), ("en",))
    return options[0] if len(options) == 1 else min(options, key=lambda code: len(used - set(language_tally(code))))


def care_for(
    text: str, languages: Languages, lexicon: Lexicon | None, audience: str, snake: bool, accents: bool
) -> Care:
    """What a grid in the script of `text` keeps out."""
    readers = languages.readers
    if snake:
        vouch(readers, audience)
    elif audience == "family" and not has_labels(readers):
        kept = "all its common words" if has_frequencies(readers) else "only the blocked ones"
        warn(
            f"wordlab cannot tell which words of the language {readers!r} suit a family, and keeps {kept} from "
            "appearing by chance. Proofread the grid. If the language is another, give `language=`."
        )
    scripts = frozenset(map(_script_of_letter, set(text)))
    # Equal lexicons may differ in what they allow outside their own words.
    allowed = frozenset(() if lexicon is None else lexicon._facts.edits.get("unblock", ()))
    return _care(scripts, languages, lexicon, allowed, audience, snake, accents)


@lru_cache(maxsize=8)
def _care(
    scripts: frozenset[str],
    languages: Languages,
    lexicon: Lexicon | None,
    allowed: frozenset[str],
    audience: str,
    snake: bool,
    accents: bool,
) -> Care:
    language, readers, possible = languages
    judges = {code: _no_words(code) for code in (readers, possible, "en", "ru")}  # many can read the last two
    judges |= {} if lexicon is None else {lexicon.language: lexicon}
    blocked = frozenset[str]().union(*(judge._blocked_words() for judge in judges.values()))
    if audience == "family" and not has_labels(readers):  # any word may be an unfit one
        common = (word for word in common_words(readers) if SHORTEST_SEEN <= len(word) <= _LONGEST_COMMON)
        unfit = frozenset(word for word in common if not fault(word))
    else:
        unfit = unfit_words(judges[readers], audience, snake=snake)
    if possible != readers:
        unfit |= unfit_words(judges[possible], audience, snake=True)

    def spelled(words: frozenset[str]) -> frozenset[Word]:
        forms = words if accents else {grid_form(word, language, accents) for word in words}
        shown = {first for first in {word[:1] for word in forms} if first and script_of(first) in scripts}
        return frozenset(tuple(letters(word, language)) for word in forms if word[:1] in shown)

    return Care(spelled(blocked), spelled(blocked | (unfit - allowed)))


@cache
def _no_words(language: str) -> Lexicon:
    """The bundled verdicts hold for words outside a list too."""
    return Lexicon(["a"], language)
