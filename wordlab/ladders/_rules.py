"""The rules of a ladder game."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.words._text import MAX_WORD_LENGTH

MOVES = ("anagram", "substitute")
PRESETS: dict[str, dict[str, Any]] = {
    "pick-and-mix": {},
    "pick-and-mix-live": {"distinct_letters": False, "pure_anagrams": True, "longer_routes": True},
    "classic": {"move": "substitute", "distinct_letters": False, "max_steps": None},
}


@dataclass(frozen=True, repr=False)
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
    longer_routes : bool
        Whether a player may take more than `max_steps`, which then only says which routes are counted. It changes no
        figure, so rules that differ only in this are equal, and serve the same calendars.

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
    longer_routes: bool = field(default=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        checked = {
            "length": _checks.whole_number("length", self.length, 1, MAX_WORD_LENGTH),
            "move": _checks.one_of("move", self.move, MOVES),
            "distinct_letters": _checks.flag("distinct_letters", self.distinct_letters),
            "pure_anagrams": _checks.flag("pure_anagrams", self.pure_anagrams),
            "longer_routes": _checks.flag("longer_routes", self.longer_routes),
        }
        if self.max_steps is not None:
            checked["max_steps"] = _checks.whole_number("max_steps", self.max_steps, 1)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        shown = asdict(self) if self.longer_routes else counted_rules(self)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    @property
    def step_limit(self) -> int | None:
        """The most steps that a player may take, or None for any number."""
        return None if self.longer_routes else self.max_steps

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """Named rules, with any changes.

        Parameters
        ----------
        name : {"pick-and-mix", "pick-and-mix-live", "classic"}
            The game Pick And Mix rates its puzzles by the first. In play it accepts the second, which allows
            repeated letters, pure anagrams and routes of any length too. The third is Lewis Carroll's ladder.
        **changes
            Fields of `Rules`.

        Raises
        ------
        WordlabError
            If a name or a value is not known.
        """
        for change in changes:
            _checks.one_of("A rule", change, [one.name for one in fields(cls)])
        return cls(**PRESETS[_checks.one_of("preset", name, PRESETS)] | changes)

    def describe(self) -> str:
        """The rules in a sentence."""
        words = f"Words of {self.length} {'different ' if self.distinct_letters else ''}letters"
        move = "swaps one letter and may rearrange" if self.move == "anagram" else "changes one letter in place"
        extra = ", or only rearranges" if self.pure_anagrams else ""
        cap = "any number of steps" if self.max_steps is None else f"at most {_checks.counted(self.max_steps, 'step')}"
        if self.step_limit != self.max_steps:
            cap = f"any number of steps, though only routes of {cap} are counted"
        return f"{words}; a move {move}{extra}; {cap}."


def counted_rules(rules: Rules) -> dict[str, Any]:
    """The fields that route counts depend on."""
    return {one.name: getattr(rules, one.name) for one in fields(rules) if one.compare}


def as_rules(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if isinstance(rules, str):
        return Rules.preset(rules)
    if not isinstance(rules, Rules):
        raise WordlabError(f"rules must be a Rules or the name of a preset, not {_checks.brief(rules)}.")
    return rules
