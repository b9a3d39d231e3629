"""The words of a word search: as they are listed, and as they stand in the grid."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wordlab._checks import brief
from wordlab.words._readers.entry import entry_fault
from wordlab.words._text import MAX_WORD_LENGTH, fold, letters, without_accents

MAX_WORDS = 5000
_NO_LETTERS = re.compile("[ʻʼ™℠\ufe00-\ufe0f]")  # though Unicode, or its normal forms, would make them so


class Entries(NamedTuple):
    listed: dict[str, str]  # by the word in the grid: its text in the list
    clues: dict[str, str]  # by the word in the grid
    refused: dict[str, str]  # by word: why it cannot be in any grid
    notes: list[str]


def grid_form(text: str, language: str, accents: bool) -> str:
    """The letters and digits alone, in lower case."""
    if not (text.isascii() and text.isalpha()):
        # NFKC parts ligatures. It would part the Thai and Lao AM too, which no reader does.
        text = _NO_LETTERS.sub("", text)
        text = re.sub("[^\u0e33\u0eb3]+", lambda part: unicodedata.normalize("NFKC", part[0]), text)
        text = "".join(c for c in fold(text, language) if unicodedata.category(c)[0] in "LM" or c.isdecimal())
    return fold(text, language) if accents else without_accents(fold(text, language), language)


def prepare(
    entries: Iterable[str], language: str, accents: bool, digits: bool = False, clues: Mapping[str, str] | None = None
) -> Entries:
    listed: dict[str, str] = {}
    refused, notes = {}, []
    spellings: dict[tuple[str, ...], str] = {}
    for text in sorted(entries, key=lambda text: not text.isalpha()):  # WERE has the better claim than WE'RE
        word, typed = grid_form(text, language, accents), fold(text, language)
        cells = tuple(letters(word, language))
        first = spellings.get(cells)
        if not digits and not text.isalpha() and any(c.isnumeric() and not c.isalpha() for c in text):
            refused[typed] = "it has a digit; spell the number out, or allow digits"
        elif reason := entry_fault(text):
            refused[typed] = reason
        elif not 2 <= len(cells) <= MAX_WORD_LENGTH or not word[0].isalnum():
            refused[typed] = f"a word needs from 2 to {MAX_WORD_LENGTH} letters"
        elif first is None:
            listed[word], spellings[cells] = text, word
        elif typed in (first, fold(listed[first], language)):
            notes.append(f"{brief(text)} repeats {brief(listed[first])}, so it is listed once.")
        else:
            refused[typed] = f"it has the same letters as {brief(listed[first])}"
    kept = {word: clues[text] for word, text in listed.items() if clues and text in clues}
    return Entries(listed, kept, refused, notes)
