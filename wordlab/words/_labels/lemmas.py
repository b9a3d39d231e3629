"""What sort of word a word is: an inflected form, a name, a function word or a foreign word.

English has bundled tables. Other languages have simplemma's dictionaries, where it is installed, and wordfreq.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec

from wordlab.words._labels.bundled import english_lemmas, english_words, labelled
from wordlab.words._labels.frequencies import zipf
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
        return english_lemmas([word])[0]
    found = _look_up(word, language)
    is_plain = word in found or word in labelled(f"kinds/{language}", "ordinary")
    return found[0] if found and not is_plain else None


def is_lemma(word: str, language: str) -> bool:
    """Whether the language's dictionary has the word as it stands, and not as a name."""
    dictionary = _dictionary(language) or {}
    if dictionary.get(word) == word or word in labelled(f"kinds/{language}", "ordinary"):
        return True
    noun = word.capitalize()  # a German noun takes these endings, and a name only -s
    return language == "de" and any(dictionary.get(noun + end) == noun for end in ("e", "n", "en", "er", "es", "nen"))


def lemmas(words: Sequence[str], language: str) -> list[str | None]:
    return english_lemmas(words) if language == "en" else [lemma(word, language) for word in words]


def are_inflected(words: Sequence[str], language: str) -> list[bool]:
    missed = labelled(f"kinds/{language}", "inflected")
    return [found is not None or word in missed for word, found in zip(words, lemmas(words, language), strict=True)]


def kinds(words: Sequence[str], language: str) -> list[str | None]:
    """Why each word makes a poor start or target, whatever the audience."""
    known = _labelled_kinds(language)
    if language == "en":
        return list(map(known.get, words))
    return [known.get(word) or _guessed_kind(word, language) or _inherited_kind(word, language) for word in words]


@cache
def _labelled_kinds(language: str) -> dict[str, str]:
    return {word: kind for heading, kind in reversed(_KINDS.items()) for word in labelled(f"kinds/{language}", heading)}


def _guessed_kind(word: str, language: str) -> str | None:
    if word in labelled(f"kinds/{language}", "ordinary"):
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
    if dictionary is not None and not _look_up(word, language):
        return "name" if word.capitalize() in dictionary else "foreign word"
    excess = zipf(word, "en") - frequency
    if excess >= 0 and word not in english_words():  # as common in English, yet no English word: CARLOS, DUBLIN
        return "name"
    return "foreign word" if excess >= _BORROWED else None


def _inherited_kind(word: str, language: str) -> str | None:
    """A form of a name or of a function word is one too: KÖLNS, IHREM."""
    if (base := lemma(word, language)) is None:
        return None
    guess = _guessed_kind(base, language)
    is_sound = guess == "function word" or (guess == "name" and not is_lemma(base, language))
    return _labelled_kinds(language).get(base) or (guess if is_sound else None)


@cache
def has_lemmatiser() -> bool:
    return find_spec("simplemma") is not None


def has_lemmas(language: str) -> bool:
    """Whether inflected forms are known. This loads no dictionary."""
    if language == "en" or not has_lemmatiser():
        return language == "en"
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _SIMPLEMMA_CODES.get(language, language) in SUPPORTED_LANGUAGES


def _look_up(word: str, language: str) -> list[str]:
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
