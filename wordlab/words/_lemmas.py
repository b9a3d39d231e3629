"""What sort of word a word is: an inflected form, a name, a function word or a foreign word.

English has bundled tables. Other languages have simplemma's dictionaries, where it is installed, and wordfreq.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec

from wordlab.words._bundled import english_lemma, english_words, labelled
from wordlab.words._frequencies import zipf
from wordlab.words._text import in_alphabet

NO_LEMMATISER = (
    "Outside English, finding inflected forms and names needs the package simplemma. "
    "Install it with pip install '.[languages]' in wordlab's folder."
)
_KINDS = {"function": "function word", "name": "name", "foreign": "foreign word"}
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}
_FUNCTION_ZIPF = 6.0  # once in a thousand words
_BORROWED = 0.5  # in Zipf: three times as common in English


def lemma(word: str, language: str) -> str | None:
    """The word of which this one is an inflected form, where that is known."""
    if language == "en":
        return english_lemma(word)
    lemmas = _lemmas(word, language)
    return lemmas[0] if lemmas and word not in lemmas else None


def is_inflected(word: str, language: str) -> bool:
    return word in labelled(f"kinds/{language}", "inflected") or lemma(word, language) is not None


def kind(word: str, language: str) -> str | None:
    """Why the word makes a poor start or target, whatever the audience."""
    for heading, name in _KINDS.items():
        if word in labelled(f"kinds/{language}", heading):
            return name
    if language == "en":
        return None
    if not in_alphabet(word, language):
        return "foreign word"
    frequency, dictionary = zipf(word, language), _dictionary(language)
    if frequency >= _FUNCTION_ZIPF:
        return "function word"
    if not frequency > 0:
        return None  # too rare to judge
    if word in labelled("kinds/en", "name"):
        return "name"
    if dictionary is not None and not _lemmas(word, language):
        return "name" if word.capitalize() in dictionary else "foreign word"
    excess = zipf(word, "en") - frequency
    if excess >= 0 and word not in english_words():  # as common in English, yet no English word: CARLOS, DUBLIN
        return "name"
    return "foreign word" if excess >= _BORROWED else None


def has_lemmatiser() -> bool:
    return find_spec("simplemma") is not None


def has_lemmas(language: str) -> bool:
    """Whether inflected forms are known. This loads no dictionary."""
    if language == "en" or not has_lemmatiser():
        return language == "en"
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _SIMPLEMMA_CODES.get(language, language) in SUPPORTED_LANGUAGES


def _lemmas(word: str, language: str) -> list[str]:
    """The dictionary's lemma for the word, and in German for the noun too, which has a capital."""
    dictionary = _dictionary(language)
    spellings = (word.capitalize(), word) if language in ("de", "lb") else (word,)
    return [] if dictionary is None else [found.lower() for found in map(dictionary.get, spellings) if found]


@cache
def _dictionary(language: str) -> Mapping[str, str] | None:
    if not has_lemmas(language):
        return None
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary(_SIMPLEMMA_CODES.get(language, language))
