"""An editor's verdict against a word or a pair."""

from __future__ import annotations

from dataclasses import dataclass

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.words._text import as_word, fault


@dataclass(frozen=True)
class Veto:
    """A word that may not start or end a puzzle, or a pair that may not be one, in either direction.

    Attributes
    ----------
    words : tuple of str
        One word, or two in alphabetical order.
    reason : str

    Examples
    --------
    >>> from wordlab.ladders import Calendar
    >>> Calendar([]).veto("MIGHT", "overused").vetoes
    (Veto(words=('might',), reason='overused'),)
    """

    words: tuple[str, ...]
    reason: str = ""

    def __post_init__(self) -> None:
        words = [_checks.instance("A vetoed word", one, str, "'might'") for one in _checks.several("words", self.words)]
        if len(words) not in (1, 2) or len(set(words)) < len(words):
            raise WordlabError(
                f"A veto takes one word, or the two of a pair, not {_checks.brief(words)}. Veto words one at a time."
            )
        for word in words:
            if cause := fault(word):
                raise WordlabError(f"{_checks.brief(word)} is no word ({cause}). Check the spelling.")
        _checks.instance("reason", self.reason, str, "'too grim'")
        object.__setattr__(self, "words", tuple(sorted(words)))

    def to_record(self) -> dict[str, object]:
        """The veto as JSON holds it."""
        return {"words": list(self.words), "reason": self.reason}

    def __str__(self) -> str:
        subject = repr(self.words[0]) if len(self.words) == 1 else "the pair {!r} and {!r}".format(*self.words)
        return subject + (f" ({self.reason})" if self.reason else "")


def veto_words(words: object, language: str) -> tuple[str, ...]:
    return Veto(tuple(as_word(word, language) for word in _checks.word_list("words", words))).words
