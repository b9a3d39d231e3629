"""Conditions on the letters of a play.

Each has one of a few forms, so that the kernels can judge it, and bound it for many words at once.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

from wordlab._errors import WordlabError

ANY_NUMBER = 999


class Form(IntEnum):
    ALWAYS, LETTERS, DIFFERENT, NEIGHBOURS, ENDS, REPEATS, PREFIX, SUFFIX, SUBSTRING, OWN = range(10)


class Condition(NamedTuple):
    """It holds where a count is from `least` to `most`. The form says what is counted.

    LETTERS and DIFFERENT add up ``test(letter, vowels)`` over all the letters, or over the different ones.
    NEIGHBOURS adds up ``test(left, right, vowels)``, and ENDS asks it of the first and last letter.
    REPEATS counts the letters that have come before. PREFIX, SUFFIX and SUBSTRING look for `text`.
    OWN asks ``test(word)``.
    """

    form: int = Form.ALWAYS
    test: Callable[..., Any] = bool
    least: int = 1
    most: int = ANY_NUMBER
    text: str = ""

    def tally(self, word: str, vowels: str) -> int | None:
        """The count where the condition holds, and else None."""
        found = self._measure(word, vowels)
        return found if self.least <= found <= self.most else None

    def _measure(self, word: str, vowels: str) -> int:
        test = self.test
        if self.form == Form.OWN:
            try:
                return bool(test(word))
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise WordlabError(f"The `when=` of {self.text!r} failed on {word!r} with {cause}. Mend it.") from error
        if self.form in (Form.LETTERS, Form.DIFFERENT):
            return sum(test(letter, vowels) for letter in (word if self.form == Form.LETTERS else set(word)))
        if self.form in (Form.NEIGHBOURS, Form.ENDS):
            pairs = pairwise(word) if self.form == Form.NEIGHBOURS else [(word[0], word[-1])]
            return sum(test(a, b, vowels) for a, b in pairs)
        if self.form == Form.REPEATS:
            return len(word) - len(set(word))
        if self.form in (Form.PREFIX, Form.SUFFIX):
            return word.startswith(self.text) if self.form == Form.PREFIX else word.endswith(self.text)
        return self.text in word


def never(form: int, test: Callable[..., Any] = bool) -> Condition:
    return Condition(form, test, least=0, most=0)
