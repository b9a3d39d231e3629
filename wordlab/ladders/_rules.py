"""The rules of a ladder game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, cast

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.ladders._moves import EDITS, PURE_ANAGRAM, Edit, Move, saved_move
from wordlab.words._text import MAX_WORD_LENGTH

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
    length : int, or several
        The letters in a word, such as 5 or ``range(3, 6)``.
    move : {"anagram", "substitute", "add-drop"} or Move, or several
        The first two swap exactly one letter for another, and "anagram" may then rearrange the word. "add-drop" adds
        or drops one letter, and leaves the rest in order. With several, a step is any one of them.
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

    length: int | Iterable[int] = 5
    move: str | Move | Iterable[str | Move] = "anagram"
    distinct_letters: bool = True
    pure_anagrams: bool = False
    max_steps: int | None = 5
    longer_routes: bool = field(default=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        checked = {
            "length": _one_or_all(_as_lengths(self.length)),
            "move": _one_or_all(_as_moves(self.move)),
            "distinct_letters": _checks.flag("distinct_letters", self.distinct_letters),
            "pure_anagrams": _checks.flag("pure_anagrams", self.pure_anagrams),
            "longer_routes": _checks.flag("longer_routes", self.longer_routes),
        }
        if self.max_steps is not None:
            checked["max_steps"] = _checks.whole_number("max_steps", self.max_steps, 1)
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if "add-drop" in self.moves and not any(length + 1 in self.lengths for length in self.lengths):
            raise WordlabError(
                f"The move 'add-drop' needs lengths that are one apart, and words have {self._letters} letters. "
                "Give several, such as `Rules(length=range(3, 6))`."
            )

    def __repr__(self) -> str:
        shown = [one.name for one in fields(self) if one.compare or self.longer_routes]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @property
    def lengths(self) -> tuple[int, ...]:
        """Every length of word, in rising order."""
        return self.length if isinstance(self.length, tuple) else (cast(int, self.length),)

    @property
    def moves(self) -> tuple[str | Move, ...]:
        """Every kind of move: the built-in ones by name, and then your own."""
        return self.move if isinstance(self.move, tuple) else (cast(str | Move, self.move),)

    @property
    def rearranges(self) -> bool:
        """Whether a swap may also rearrange the word, so that a letter's place does not matter."""
        return "anagram" in self.moves

    @property
    def usual_pars(self) -> list[int]:
        """The pars of puzzles, where no others are asked for.

        With a cap it is the cap, though moves that rearrange seldom need more steps than a word has letters.
        Without one it is the length of the middle word, and the next two numbers.
        """
        if self.max_steps:
            return [min(self.max_steps, self.lengths[-1]) if self.rearranges else self.max_steps]
        middle = self.lengths[len(self.lengths) // 2]
        return [middle, middle + 1, middle + 2]

    @property
    def _step_limit(self) -> int | None:
        """The most steps that a player may take, or None for any number."""
        return None if self.longer_routes else self.max_steps

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """The rules "pick-and-mix", "pick-and-mix-live" or "classic", with any changes.

        The game Pick And Mix rates its puzzles by the first. In play it accepts the second, which allows repeated
        letters, pure anagrams and routes of any length too. The third is Lewis Carroll's ladder.
        """
        for change in changes:
            _checks.one_of("A rule", change, [one.name for one in fields(cls)])
        return cls(**PRESETS[_checks.one_of("preset", name, PRESETS)] | changes)

    def to_record(self) -> dict[str, Any]:
        """The rules as plain JSON values. A move of your own is saved by its name."""
        moves = [move if isinstance(move, str) else {"name": move.name} for move in self.moves]
        several: dict[str, list] = {"length": list(self.lengths), "move": moves}
        plain = {one.name: getattr(self, one.name) for one in fields(self)}
        return plain | {name: values if len(values) > 1 else values[0] for name, values in several.items()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Rules:
        """Rules equal to those that gave the record. To build a graph, give a move of your own its function again."""
        if not isinstance(record, Mapping):
            raise WordlabError(f"Saved rules must be what Rules.to_record gives, not {_checks.brief(record)}.")
        saved = record.get("move", cls.move)
        moves = saved if isinstance(saved, list | tuple) else [saved]
        moves = [saved_move(move.get("name", "")) if isinstance(move, Mapping) else move for move in moves]
        return cls.preset("pick-and-mix", **{**record, "move": moves})

    @property
    def _letters(self) -> str:
        """Such as "5", "3 to 5" or "4 or 6"."""
        *others, last = self.lengths
        if len(others) > 1 and last - others[0] == len(others):
            return f"{others[0]} to {last}"
        return f"{', '.join(map(str, others))} or {last}" if others else str(last)

    @property
    def _edits(self) -> list[Edit]:
        """The built-in moves. No two of them join the same words."""
        names = [move for move in self.moves if isinstance(move, str)]
        edits = [EDITS[name] for name in names if not (name == "substitute" and self.rearranges)]
        return edits + [PURE_ANAGRAM] * self.pure_anagrams

    @property
    def _own_moves(self) -> list[Move]:
        return [move for move in self.moves if isinstance(move, Move)]

    @property
    def _a_move(self) -> str:
        """What follows "a move" in a sentence."""
        return ", or ".join([edit.phrase for edit in self._edits] + [f"is {move.name!r}" for move in self._own_moves])

    def describe(self) -> str:
        """The rules in a sentence."""
        words = f"Words of {self._letters} {'different ' if self.distinct_letters else ''}letters"
        cap = "any number of steps" if self.max_steps is None else f"at most {_checks.counted(self.max_steps, 'step')}"
        if self._step_limit != self.max_steps:
            cap = f"any number of steps, though only routes of {cap} are counted"
        return f"{words}; a move {self._a_move}; {cap}."


def _as_lengths(given: object) -> list[int]:
    if isinstance(given, range):
        given = given[: MAX_WORD_LENGTH + 1]
    lengths = {_checks.whole_number("length", one, 1, MAX_WORD_LENGTH) for one in _checks.several("length", given)}
    if not lengths:
        raise WordlabError("`length` is empty. Give a number, or several, such as `Rules(length=range(3, 6))`.")
    return sorted(lengths)


def _as_moves(given: object) -> list[str | Move]:
    """In one order, so that equal rules look alike."""
    moves = _checks.several("move", given) if isinstance(given, Iterable) else [given]
    if not moves:
        raise WordlabError(f"`move` is empty. Give one or more of {', '.join(map(repr, EDITS))}.")
    if any(map(callable, moves)):
        raise WordlabError("A function needs a name to be a move. Give ladders.Move(name, function).")
    names = {_checks.one_of("move", move, EDITS) for move in moves if not isinstance(move, Move)}
    own: dict[str, Move] = {}
    for move in moves:
        if isinstance(move, Move) and own.setdefault(move.name, move).neighbours is not move.neighbours:
            raise WordlabError(f"Two moves are named {move.name!r}. Give each a name of its own.")
    return [*(name for name in EDITS if name in names), *(own[name] for name in sorted(own))]


def _one_or_all(values: list) -> object:
    return tuple(values) if len(values) > 1 else values[0]


def counted_rules(rules: Rules) -> dict[str, Any]:
    """The part of the record that route counts depend on."""
    return {name: value for name, value in rules.to_record().items() if name != "longer_routes"}


def as_rules(rules: object) -> Rules:
    if rules is None:
        return Rules()
    if isinstance(rules, str):
        return Rules.preset(rules)
    if not isinstance(rules, Rules):
        raise WordlabError(f"rules must be a Rules or the name of a preset, not {_checks.brief(rules)}.")
    return rules
