"""What sort of word a word is: an inflected form, a name or a function word."""

from __future__ import annotations

from functools import cache

from wordlab.words._bundled import english_lemma, sections

_KINDS = {"function": "function word", "name": "name"}


def lemma(word: str, language: str) -> str | None:
    """The word of which this one is an inflected form, where that is known."""
    return english_lemma(word) if language == "en" else None


def is_inflected(word: str, language: str) -> bool:
    return word in _labelled(language, "inflected") or lemma(word, language) is not None


def kind(word: str, language: str) -> str | None:
    """Why the word makes a poor start or target, whatever the audience."""
    return next((name for heading, name in _KINDS.items() if word in _labelled(language, heading)), None)


@cache
def _labelled(language: str, heading: str) -> frozenset[str]:
    return frozenset(sections(f"kinds/{language}").get(heading, ()))
