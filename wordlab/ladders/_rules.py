"""The rules of a ladder game."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.words._text import MAX_WORD_LENGTH

MOVES = ("anagram", "substitute")
PRESETS: dict[str, dict[str, Any]] = {
    "pick-and-mix": {},
    "pick-and-mix-live": {"distinct_letters": False, "pure_anagrams": True},
    "classic": {"move": "substitute", "distinct_letters": False, "max_steps": None},
}


@dataclass(frozen=True)
class Rules:
    """What counts as a word and as a move. The defaults are those of Pick And Mix.

    Parameters
    ----------
    length : int
        The letters in every word.
    move : {"anagram", "substitute"}
        Both swap exactly one letter for another. "anagram" may then rearrange the word.
    distinct_letters : bool
        Whether to leave out words that repeat a letter.
    pure_anagrams : bool
        Whether rearranging without a swap is a move too.
    max_steps : int or None
        The most moves that a route may take. With None, only the shortest routes count.

    Examples
    --------
    >>> Rules.preset("classic", length=4)
    Rules(length=4, move='substitute', distinct_letters=False, pure_anagrams=False, max_steps=None)
    """

    length: int = 5
    move: str = "anagram"
    distinct_letters: bool = True
    pure_anagrams: bool = False
    max_steps: int | None = 5

    def __post_init__(self) -> None:
        checked = {
            "length": _checks.whole_number("length", self.length, 1, MAX_WORD_LENGTH),
            "move": _checks.one_of("move", self.move, MOVES),
            "distinct_letters": _checks.flag("distinct_letters", self.distinct_letters),
            "pure_anagrams": _checks.flag("pure_anagrams", self.pure_anagrams),
        }
        if self.max_steps is not None:
            checked["max_steps"] = _checks.whole_number("max_steps", self.max_steps, 1)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """Named rules, with any changes.

        Parameters
        ----------
        name : {"pick-and-mix", "pick-and-mix-live", "classic"}
            The game Pick And Mix rates its puzzles by the first. In play it accepts the second, which allows
            repeated letters and pure anagrams too. The third is Lewis Carroll's ladder.
        **changes
            Fields of `Rules`.

        Returns
        -------
        Rules

        Raises
        ------
        WordlabError
            If a name or a value is not known.
        """
        for change in changes:
            _checks.one_of("A rule", change, [field.name for field in fields(cls)])
        return cls(**PRESETS[_checks.one_of("preset", name, PRESETS)] | changes)

    def describe(self) -> str:
        """The rules in a sentence.

        Returns
        -------
        str
        """
        words = f"Words of {self.length} {'different ' if self.distinct_letters else ''}letters"
        move = "swaps one letter and may rearrange" if self.move == "anagram" else "changes one letter in place"
        extra = ", or only rearranges" if self.pure_anagrams else ""
        cap = "any number of steps" if self.max_steps is None else f"at most {_checks.counted(self.max_steps, 'step')}"
        return f"{words}; a move {move}{extra}; {cap}."


def as_rules(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if isinstance(rules, str):
        return Rules.preset(rules)
    if not isinstance(rules, Rules):
        raise WordlabError(f"rules must be a Rules or the name of a preset, not {_checks.brief(rules)}.")
    return rules
