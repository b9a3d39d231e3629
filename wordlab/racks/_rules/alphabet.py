"""The faces that tiles can have, and their values."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from wordlab.words import fold, upper

SIGNS = WILDCARD, BANG, PLUS, MIRROR = "*", "!", "+", "="
WIDE = {"ing": 8, "ers": 8, "qu": 10}
MAX_ALPHABET = 60  # letters
LETTER = r"[^\x00-\x60\x7b-\x7f]"  # a pattern for a letter of any alphabet, in lower case
_VOWELS = "aeiouæøœıəαεηιουωаеиоуыэюяіє"  # and these with accents
_FINAL_FORMS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))


def plain_text(text: str, language: str = "en") -> str:
    """In lower case, with full-width signs as the usual ones."""
    return fold(text if text.isascii() else unicodedata.normalize("NFKC", text), language)


@dataclass(frozen=True)
class Alphabet:
    values: tuple[tuple[str, int], ...]

    @cached_property
    def letters(self) -> str:
        return "".join(sorted(face for face, _ in self.values if len(face) == 1))

    @cached_property
    def faces(self) -> dict[str, int]:
        """The value of each: the letters, the wide tiles that they can spell, and the signs."""
        faces = {**dict(self.values), **WIDE, **dict(self.values)}
        return {face: faces[face] for face in faces if set(face) <= set(self.letters)} | dict.fromkeys(SIGNS, 0)

    @cached_property
    def vowels(self) -> str:
        return "".join(one for one in self.letters if unicodedata.normalize("NFD", one)[0] in _VOWELS and one != "й")

    @cached_property
    def _language(self) -> str:
        return "tr" if "ı" in self.letters else "en"

    @cached_property
    def _finals(self) -> dict[str, str]:
        return {last: one for last, one in _FINAL_FORMS.items() if one in self.letters and last not in self.letters}

    def read(self, text: str) -> str:
        """Typed text as the tiles have it."""
        return self.spell(plain_text(text, self._language))

    def spell(self, word: str) -> str:
        """A word as the tiles have it: a final form with no tile of its own, such as ς, is its usual letter."""
        return word.translate({ord(last): one for last, one in self._finals.items()}) if self._finals else word

    def with_final(self, word: str) -> str:
        """The reverse of `spell`."""
        return word[:-1] + next((last for last, one in self._finals.items() if one == word[-1]), word[-1])

    def upper(self, text: str) -> str:
        return text.upper() if self is ENGLISH else upper(text, self._language)

    def __str__(self) -> str:
        return "A to Z" if self.letters == ascii_lowercase else self.upper(self.letters)


_BY_VALUE = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
ENGLISH = Alphabet(tuple(sorted((letter, value) for value, letters in _BY_VALUE.items() for letter in letters)))
