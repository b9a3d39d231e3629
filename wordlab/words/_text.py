"""What a word and a letter are, in any alphabet."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from wordlab._checks import brief
from wordlab._errors import WordlabError

MAX_WORD_LENGTH = 100
_UNSTROKED = {"ł": "l", "ø": "o", "đ": "d", "ħ": "h"}
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
_FINAL = re.compile("[ςךםןףץ]")
_OTHER_WIDTHS = re.compile("[\ufb00-\ufb06\uff01-\uff9f]+")
_DOTTED_I = {"tr", "az"}


def language_code(language: object) -> str:
    """The bare language of a tag such as ``en-GB``."""
    if not isinstance(language, str) or not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", language.strip()):
        raise WordlabError(f"language must be a code such as 'en', 'de' or 'uk', not {brief(language)}.")
    return re.split("[-_]", language.strip())[0].lower()


def usual_width(text: str) -> str:
    """Full-width and half-width characters as the usual ones, and the ligatures of print as their letters."""
    return text if text.isascii() else _OTHER_WIDTHS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def fold(text: str, language: str = "en") -> str:
    """Lower case, composed and trimmed. ß stays ß, and Turkish keeps its two i's apart.

    Parameters
    ----------
    text : str
    language : str, optional

    Returns
    -------
    str
    """
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", usual_width(text)).replace("İ", "i")
    if language in _DOTTED_I:
        text = text.replace("I", "ı")
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.lower())


def as_word(word: object, language: str = "en") -> str:
    if not isinstance(word, str):
        raise WordlabError(f"A word must be text, such as 'otter', not {brief(word)}.")
    return fold(word, language)


def without_accents(word: str) -> str:
    """é as e, in the Latin and Greek scripts. Elsewhere, as in й, the mark makes another letter."""
    kept = []
    for letter in letters(word):
        base = unicodedata.normalize("NFD", letter)[0]
        kept.append(_UNSTROKED.get(base, base) if unicodedata.name(base, "").startswith(("LATIN", "GREEK")) else letter)
    return "".join(kept)


def upper(word: str, language: str = "en") -> str:
    """Capitals for display, one for each letter.

    Parameters
    ----------
    word : str
    language : str, optional

    Returns
    -------
    str
    """
    word = word.replace("i", "İ") if language in _DOTTED_I else word
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in word)


def letters(word: str) -> Sequence[str]:
    """A word's letters. A mark belongs to the letter before it, and a final form is its usual letter.

    Parameters
    ----------
    word : str

    Returns
    -------
    sequence of str
    """
    if word.isascii():
        return word
    word = word.translate(FINAL_FORMS) if _FINAL.search(word) else word
    if word.isalpha():
        return word
    found: list[str] = []
    for character in word:
        if found and unicodedata.category(character)[0] == "M":
            found[-1] += character
        else:
            found.append(character)
    return found


def fault(word: str) -> str | None:
    """Why this text is no word, or None if it is one."""
    if len(word) > MAX_WORD_LENGTH:
        return f"longer than {MAX_WORD_LENGTH} letters"
    if word.isalpha():
        return None
    if not word:
        return "empty"
    for index, character in enumerate(word):
        if not character.isalpha() and (index == 0 or unicodedata.category(character)[0] != "M"):
            return "has a space" if character.isspace() else f"{character!r} is not a letter"
    return None
