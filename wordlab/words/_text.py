"""What a word and a letter are, in any alphabet."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.words._alphabets import alphabet, plain_letter

MAX_WORD_LENGTH = 100
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
_FINAL = re.compile("[ςךםןףץ]")
_OTHER_WIDTHS = re.compile("[Ĳĳ\ufb00-\ufb06\uff01-\uff9f]+")
_DOTTED_I = {"tr", "az"}
# Part of the spelling, but not letters: a joiner (Persian, Indic), the Catalan middle dot, the Cyrillic apostrophe.
_JOINER = re.compile("(?<=[^\0-\u05ff])[\u200c\u200d]|(?<=[lL])·(?=[lL])|(?<=[Ѐ-ӿ])'(?=[Ѐ-ӿ])")
_OTHER_APOSTROPHE = re.compile("(?<=[Ѐ-ӿ])[’ʼ`](?=[Ѐ-ӿ])")
# Letters that join their neighbour as a mark does: Thai and Lao AM, the Malayalam dot reph, loose Hangul jamo.
_CLINGING = re.compile("[\u0e33\u0eb3\u0d4e\u1100-\u11ff]")


def language_code(language: object) -> str:
    """The bare language of a tag such as ``en-GB``."""
    if not isinstance(language, str) or not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", language.strip()):
        raise WordlabError(f"`language` must be a code such as 'en', 'de' or 'uk', not {brief(language)}.")
    return re.split("[-_]", language.strip())[0].lower()


def usual_width(text: str) -> str:
    """Full-width and half-width characters as the usual ones, and the ligatures of print as their letters."""
    return text if text.isascii() else _OTHER_WIDTHS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def fold(text: str, language: str = "en") -> str:
    """Lower case, composed and trimmed. ß stays ß, and Turkish keeps its two i's apart."""
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", usual_width(text)).replace("İ", "i")
        text = _OTHER_APOSTROPHE.sub("'", text).strip("\u200c")
    if language in _DOTTED_I:
        text = text.replace("I", "ı")
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.lower())


def as_word(word: object, language: str = "en") -> str:
    if not isinstance(word, str):
        raise WordlabError(f"A word must be text, such as 'otter', not {brief(word)}.")
    return fold(word, language)


def upper(word: str, language: str = "en") -> str:
    """Capitals for display, one for each letter."""
    word = word.replace("i", "İ") if language in _DOTTED_I else word
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in word)


def letters(word: str, language: str = "en") -> Sequence[str]:
    """What each cell of a word holds: one letter as its readers count them, which is a grapheme cluster.

    A letter keeps its marks, and a Devanagari conjunct stays whole. A final form is its usual letter. The Persian
    joiner, the Catalan middle dot and the Ukrainian apostrophe take no cell.

    Parameters
    ----------
    word : str
        In lower case, as `fold` gives it.
    language : str, optional
        With "nl", IJ is one letter.

    Examples
    --------
    >>> list(letters("नमस्ते")), len(letters("м'ята")), letters("ijs", "nl")
    (['न', 'म', 'स्ते'], 4, ['ij', 's'])
    """
    if language == "nl" and "ij" in word:
        return [letter for part in re.split("(ij)", word) for letter in ([part] if part == "ij" else letters(part))]
    if word.isascii():
        return word
    word = word.translate(FINAL_FORMS) if _FINAL.search(word) else word
    if word.isalpha() and not _CLINGING.search(word):
        return word
    import regex

    return [cluster for part in _JOINER.split(word.replace("\u200d", "")) for cluster in regex.findall(r"\X", part)]


def in_alphabet(word: str, language: str) -> bool:
    """False only if a letter is known to be foreign. Hebrew's vowel points do not count."""
    known = alphabet(language)
    return not known or all(letter[0] in known for letter in letters(word))


def without_accents(word: str, language: str = "en") -> str:
    """A word in lower case with é as e, but with the language's own letters, such as the Spanish ñ, as they are."""
    return word if word.isascii() else "".join(plain_letter(letter, language) for letter in letters(word))


def is_right_to_left(text: str) -> bool:
    """Whether the first letter is of a script, such as Hebrew or Arabic, in which forwards is leftwards."""
    return unicodedata.bidirectional(next(filter(str.isalpha, text), "a")) in ("R", "AL")


def fault(word: str) -> str | None:
    """Why this text is no word, or None if it is one."""
    if len(word) > MAX_WORD_LENGTH:
        return f"longer than {MAX_WORD_LENGTH} letters"
    if word.isalpha():
        return None
    if not word:
        return "empty"
    for index, character in enumerate(_JOINER.sub("", _OTHER_APOSTROPHE.sub("", word))):
        if not character.isalpha() and (index == 0 or unicodedata.category(character)[0] != "M"):
            return "has a space" if character.isspace() else f"{character!r} is not a letter"
    return None
