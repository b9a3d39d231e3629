"""The game's modifiers, one to a line."""

# ruff: noqa: E501
from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from wordlab.racks._rules.conditions import Condition, Form, never
from wordlab.racks._rules.tiles import MAX_TILES

SPARES_NEEDED = 3


class Effect(NamedTuple):
    """What a modifier does, where `when` holds and the number of tiles is in `tiles`."""

    when: Condition = Condition()
    tiles: range = range(MAX_TILES + 1)
    bonus: int = 0
    times: Fraction | int = 1
    times_count: bool = False  # the final multiplier is the condition's count
    length_times: int = 1
    tile_times: int = 1  # for the tiles in `slots`, which count from 1, or back from -1
    slots: tuple[int, ...] = ()
    vowels_only: bool = False
    twin_times: int = 1
    spare_times: int = 1
    rule: str = ""  # a change to the spelling or to the vowels


def exactly(tiles: int) -> range:
    return range(tiles, tiles + 1)


_HALF_MORE = Fraction(3, 2)

# name: (what it does, how sure that is, its effect or a function from its argument to that)
# fmt: off
TABLE: dict[str, tuple[str, str, Effect | Callable[[Any], Effect]]] = {
    "bonus:N": ("+N bonus, for any passive perk", "sure", lambda n: Effect(bonus=n)),
    "times:X": ("final × X, for any passive perk", "sure", lambda x: Effect(times=x)),
    "second-tile": ("the second tile × 3", "sure", Effect(tile_times=3, slots=(2,))),
    "fourth-tile": ("the fourth tile × 3", "sure", Effect(tile_times=3, slots=(4,))),
    "vowel-tile": ("the first tile × 5 if it is a vowel tile", "sure", Effect(tile_times=5, slots=(1,), vowels_only=True)),
    "five-tiles": ("with exactly 5 tiles, the first and last × 3", "sure", Effect(tiles=exactly(5), tile_times=3, slots=(1, -1))),
    "twin-tiles": ("neighbouring tiles with the same letter, each × 3", "likely", Effect(twin_times=3)),
    "starts-bonus:S": ("+20 bonus if it starts with S", "sure", lambda s: Effect(Condition(Form.PREFIX, text=s), bonus=20)),
    "ends-bonus:S": ("+20 bonus if it ends with S", "sure", lambda s: Effect(Condition(Form.SUFFIX, text=s), bonus=20)),
    "length-bonus:N": ("+10 bonus with exactly N tiles", "likely", lambda n: Effect(tiles=exactly(n), bonus=10)),
    "long-words": ("length bonus × 2", "likely", Effect(length_times=2)),
    "no-repeats": ("final × 1.5 if no letter comes twice", "sure", Effect(never(Form.REPEATS), times=_HALF_MORE)),
    "double-letter": ("final × 1.5 with two equal letters side by side", "sure", Effect(Condition(Form.NEIGHBOURS, lambda a, b, _: a == b), times=_HALF_MORE)),
    "vowel-pair": ("final × 1.5 with two vowels side by side", "sure", Effect(Condition(Form.NEIGHBOURS, lambda a, b, v: a in v and b in v), times=_HALF_MORE)),
    "vowel-start": ("final × 1.5 if it starts with a vowel", "sure", Effect(Condition(Form.ENDS, lambda a, _, v: a in v), times=_HALF_MORE)),
    "vowel-ends": ("final × 2 if it starts and ends with vowels", "sure", Effect(Condition(Form.ENDS, lambda a, z, v: a in v and z in v), times=2)),
    "same-ends": ("final × 2 if its first letter is also its last", "sure", Effect(Condition(Form.ENDS, lambda a, z, _: a == z), times=2)),
    "starts-times:S": ("final × 2 if it starts with S", "sure", lambda s: Effect(Condition(Form.PREFIX, text=s), times=2)),
    "ends-times:S": ("final × 2 if it ends with S", "likely", lambda s: Effect(Condition(Form.SUFFIX, text=s), times=2)),
    "no-consonant-pair": ("final × 2 with no two consonants side by side", "likely", Effect(never(Form.NEIGHBOURS, lambda a, b, v: a not in v and b not in v), times=2)),
    "three-vowels": ("final × 2 with three different vowels", "sure", Effect(Condition(Form.DIFFERENT, lambda c, v: c in v, least=3), times=2)),
    "mostly-vowels": ("final × 2 with more vowels than consonants", "sure", Effect(Condition(Form.LETTERS, lambda c, v: 1 if c in v else -1), times=2)),
    "no-e": ("final × 2 with no E", "sure", Effect(never(Form.LETTERS, lambda c, _: c == "e"), times=2)),
    "letter-count:L": ("final × the number of Ls, if it has any", "sure", lambda x: Effect(Condition(Form.LETTERS, lambda c, _: c == x), times_count=True)),
    "spare-specials": ("final × 2 with three typed tiles left unplayed", "likely", Effect(spare_times=2)),
    "y-vowel": ("Y is a vowel", "sure", Effect(rule="y-vowel")),
    "s-is-z": ("S and Z spell each other", "sure", Effect(rule="s-is-z")),
    "re-prefix": ("RE before any word makes a word", "sure", Effect(rule="re-prefix")),
}
# fmt: on
FORMS = {form.partition(":")[0]: form for form in TABLE}
# A fair argument for each, in messages and in comparisons of them all
EXAMPLES = {"bonus": "10", "times": "1.5", "length-bonus": "8", "letter-count": "r"}
EXAMPLES |= {"starts-bonus": "s", "ends-bonus": "ed", "starts-times": "s", "ends-times": "ed"}
