"""How a word is laid over cells. Cells spell a word if their letters, joined, are the word's, however it was cut."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Sequence

from wordlab.words._text import FINAL_FORMS, letters, upper

HOLE = "."


def bare(text: str) -> str:
    """What is compared of a word or a cell: its letters and digits, in their usual forms, without punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).lower().translate(FINAL_FORMS)
    return text if text.isalpha() else "".join(c for c in text if unicodedata.category(c)[0] in "LMN")


def bare_words(words: Collection[str]) -> Collection[str]:
    """Each word's `bare` form. If none changes, this is the same collection."""
    text = "".join(words)
    if text.isascii():
        return words if text.isalnum() else list(map(bare, words))
    is_bare = unicodedata.is_normalized("NFKC", text) and all(bare(c) == c for c in set(text))
    return words if is_bare else list(map(bare, words))


def reading(cell: str, qu: bool) -> str:
    """What a cell adds to a word. A hole adds nothing."""
    return "qu" if qu and cell == "q" else bare(cell)


def capitals(cell: str, language: str) -> str:
    """A cell as it is printed: A, Th, and the Dutch IJ."""
    if len(cell) == 1 or cell == "ij":
        return upper(cell, language)
    first, *rest = letters(cell)
    return upper(first, language) + "".join(rest)


def has_pair(cells: Sequence[str]) -> bool:
    """Whether some cell holds two letters."""
    return not isinstance(cells, str) and any(len(letters(cell)) > 1 for cell in set(cells))
