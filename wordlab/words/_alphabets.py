"""Each language's own letters."""

from __future__ import annotations

import unicodedata
from functools import cache
from string import ascii_lowercase

# Beside a to z: the letters in their own right, and then those that are only a letter with an accent.
_LATIN = {
    "af": ("", "áéèêëîïôöû"),
    "az": ("çəğıöşü", ""),
    "ca": ("ç", "àéèíïóòúü"),
    "cs": ("čřšž", "áďéěíňóťúůý"),
    "da": ("æøå", "é"),
    "de": ("", "äöüß"),
    "eo": ("ĉĝĥĵŝŭ", ""),
    "es": ("ñ", "áéíóúü"),
    "et": ("šžõäöü", ""),
    "fi": ("åäö", "šž"),
    "fr": ("", "àâæçéèêëîïôœùûüÿ"),
    "hu": ("áéíóöőúüű", ""),
    "is": ("áðéíóúýþæö", ""),
    "it": ("", "àéèìóòù"),
    "lt": ("ąčęėįšųūž", ""),
    "lv": ("āčēģīķļņšūž", ""),
    "nl": ("", "áäéèêëíïóöúü"),
    "pl": ("ąćęłńóśźż", ""),
    "pt": ("ç", "áâãàéêíóôõú"),
    "ro": ("ăâîșțşţ", ""),
    "sk": ("áäčďéíĺľňóôŕšťúýž", ""),
    "sl": ("čšž", ""),
    "sq": ("çë", ""),
    "sv": ("åäö", "é"),
    "tr": ("çğıöşü", "âîû"),
    "vi": ("ăâđêôơư", "àảãáạằẳẵắặầẩẫấậèẻẽéẹềểễếệìỉĩíịòỏõóọồổỗốộờởỡớợùủũúụừửữứựỳỷỹýỵ"),
    **dict.fromkeys(("bs", "hr"), ("čćđšž", "")),
    **dict.fromkeys(("en", "id", "la", "ms", "sw"), ("", "")),
    **dict.fromkeys(("eu", "fil", "tl"), ("ñ", "")),
    **dict.fromkeys(("nb", "nn", "no"), ("æøå", "éèêóòô")),
}
_OTHER_SCRIPTS = {
    "be": "абвгдеёжзійклмнопрстуўфхцчшыьэюя",
    "bg": "абвгдежзийклмнопрстуфхцчшщъьюя",
    "el": "αβγδεζηθικλμνξοπρστυφχψωάέήίϊΐόύϋΰώ",
    "he": "אבגדהוזחטיכלמנסעפצקרשת",
    "mk": "абвгдѓежзѕијклљмнњопрстќуфхцчџш",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
}
LANGUAGES = tuple(sorted([*_LATIN, *_OTHER_SCRIPTS]))
_PLAIN = {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ß": "ss", "æ": "ae", "œ": "oe"}
_SPELLED_OUT = {  # as the language's crosswords have them
    "de": {"ä": "ae", "ö": "oe", "ü": "ue"},
    "ja": dict(
        zip("ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ", "あいうえおつやゆよわアイウエオツヤユヨワ", strict=True)
    ),
    "ru": {"ё": "е"},
}


@cache
def alphabet(language: str) -> tuple[str, ...]:
    """The letters of the language's own words, accented ones last. Empty where wordlab does not know them."""
    latin = _LATIN.get(language)
    return tuple(_OTHER_SCRIPTS.get(language, "") if latin is None else ascii_lowercase + "".join(latin))


@cache
def plain_letter(letter: str, language: str) -> str:
    """What a letter becomes in a puzzle without accents."""
    if letter in _SPELLED_OUT.get(language, {}):
        return _SPELLED_OUT[language][letter]
    base, *marks = list(unicodedata.normalize("NFD", letter))
    script = unicodedata.name(base, "").partition(" ")[0]
    if script in ("HEBREW", "ARABIC"):
        return letter[0]  # without vowel points
    if script not in ("LATIN", "GREEK"):
        return letter  # there, as in й, the mark makes another letter
    own = _LATIN.get(language, ("",))[0]
    kept = (unicodedata.normalize("NFC", base + mark) for mark in (*marks, ""))
    return next((one for one in kept if one in own), _PLAIN.get(base, base))
