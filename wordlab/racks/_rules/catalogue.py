"""The game's modifiers, one to a line."""

# ruff: noqa: E501
from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from wordlab.racks._rules.conditions import Condition, Form, never
from wordlab.racks._rules.tiles import DIAMOND_GAIN, MAX_TILES, TYPES

# What a modifier can count of the tiles. The last two are points.
COUNTS = (*TYPES, "special", "special-type", "spare-special", "lowest-consonant-point", "last-tile-point")


class Effect(NamedTuple):
    """What a modifier does, where `when` holds and the number of tiles is in `tiles`. See `Modifier`."""

    when: Condition = Condition()
    tiles: range = range(MAX_TILES + 1)
    per: str = ""  # one of COUNTS; without it, the count is that of `when`
    at_least: int = 1
    bonus: int = 0
    bonus_each: int = 0
    times: Fraction | int = 1
    times_each: Fraction | int = 0
    length_times: int = 1
    tile_times: int = 1  # for the tiles in `slots`, which count from 1, or back from -1
    slots: tuple[int, ...] = ()
    vowels_only: bool = False
    twin_times: int = 1
    rule: str = ""  # a change to the spelling or to the vowels
    settings: tuple[tuple[str, Any], ...] = ()  # other numbers for those in SETTINGS


SETTINGS = {"dot_times": 2, "emerald_times": 5, "emerald_chance": Fraction(1, 4), "diamond_gain": DIAMOND_GAIN}


class Entry(NamedTuple):
    does: str
    certainty: str
    effect: Effect | Callable[[Any], Effect]  # or a function from its argument to that
    idle: str = ""  # why it did nothing to a play; {} is its argument


def exactly(tiles: int) -> range:
    return range(tiles, tiles + 1)


def _letter_count(letter: str, least: int) -> Effect:
    return Effect(Condition(Form.LETTERS, lambda one, _: one == letter, least, text=letter), times=0, times_each=1)


_HALF_MORE = Fraction(3, 2)

# fmt: off
TABLE = {
    "bonus:N": Entry("+N bonus, for any passive perk", "sure", lambda n: Effect(bonus=n)),
    "times:X": Entry("final × X, for any passive perk", "sure", lambda x: Effect(times=x)),
    "second-tile": Entry("the second tile × 3", "sure", Effect(tile_times=3, slots=(2,))),
    "fourth-tile": Entry("the fourth tile × 3", "sure", Effect(tile_times=3, slots=(4,))),
    "vowel-tile": Entry("the first tile × 5 if it is a vowel tile", "sure", Effect(tile_times=5, slots=(1,), vowels_only=True), "the first tile is no vowel tile"),
    "five-tiles": Entry("with exactly 5 tiles, the first and last × 3", "sure", Effect(tiles=exactly(5), tile_times=3, slots=(1, -1))),
    "twin-tiles": Entry("neighbouring tiles with the same letter, each × 3", "likely", Effect(twin_times=3), "no neighbouring tiles have the same letter"),
    "starts-bonus:S": Entry("+20 bonus if it starts with S", "sure", lambda s: Effect(Condition(Form.PREFIX, text=s), bonus=20), "it does not start with {}"),
    "ends-bonus:S": Entry("+20 bonus if it ends with S", "sure", lambda s: Effect(Condition(Form.SUFFIX, text=s), bonus=20), "it does not end with {}"),
    "length-bonus:N": Entry("+10 bonus with exactly N tiles", "sure", lambda n: Effect(tiles=exactly(n), bonus=10)),
    "long-words": Entry("length bonus × 2", "likely", Effect(length_times=2), "four tiles have no length bonus"),
    "no-repeats": Entry("final × 1.5 if no letter comes twice", "sure", Effect(never(Form.REPEATS), times=_HALF_MORE), "a letter comes twice"),
    "double-letter": Entry("final × 1.5 with two equal letters side by side", "sure", Effect(Condition(Form.NEIGHBOURS, lambda a, b, _: a == b), times=_HALF_MORE), "it has no double letter"),
    "vowel-pair": Entry("final × 1.5 with two vowels side by side", "likely", Effect(Condition(Form.NEIGHBOURS, lambda a, b, v: a in v and b in v), times=_HALF_MORE), "no two vowels are side by side"),
    "vowel-start": Entry("final × 1.5 if it starts with a vowel", "disputed", Effect(Condition(Form.ENDS, lambda a, _, v: a in v), times=_HALF_MORE), "it starts with a consonant"),
    "vowel-ends": Entry("final × 2 if it starts and ends with vowels", "sure", Effect(Condition(Form.ENDS, lambda a, z, v: a in v and z in v), times=2), "it starts or ends with a consonant"),
    "same-ends": Entry("final × 2 if its first letter is also its last", "sure", Effect(Condition(Form.ENDS, lambda a, z, _: a == z), times=2), "its first and last letters differ"),
    "starts-times:S": Entry("final × 2 if it starts with S", "sure", lambda s: Effect(Condition(Form.PREFIX, text=s), times=2), "it does not start with {}"),
    "ends-times:S": Entry("final × 2 if it ends with S", "likely", lambda s: Effect(Condition(Form.SUFFIX, text=s), times=2), "it does not end with {}"),
    "no-consonant-pair": Entry("final × 2 with no two consonants side by side", "likely", Effect(never(Form.NEIGHBOURS, lambda a, b, v: a not in v and b not in v), times=2), "two consonants are side by side"),
    "three-vowels": Entry("final × 2 with three different vowels", "likely", Effect(Condition(Form.DIFFERENT, lambda c, v: c in v, least=3), times=2), "it has fewer than three different vowels"),
    "mostly-vowels": Entry("final × 2 with more vowels than consonants", "disputed", Effect(Condition(Form.LETTERS, lambda c, v: 1 if c in v else -1), times=2), "it has no more vowels than consonants"),
    "no-e": Entry("final × 2 with no E", "sure", Effect(never(Form.DIFFERENT, lambda c, _: c == "e"), times=2), "it has an E"),
    "letter-count:L": Entry("final × the number of Ls, if it has any", "disputed", lambda x: _letter_count(x, 1), "{} comes less than twice"),
    "letter-count-zero:L": Entry("final × the number of Ls, so 0 with none", "disputed", lambda x: _letter_count(x, 0), "{} comes only once"),
    "spare-specials": Entry("final × 2 with three typed tiles left unplayed", "likely", Effect(per="spare-special", at_least=3, times=2), "fewer than three typed tiles are left unplayed"),
    "dot-boost": Entry("a dot tile multiplies by 3, not 2", "likely", Effect(settings=(("dot_times", 3),))),
    "y-vowel": Entry("Y is a vowel", "sure", Effect(rule="y-vowel")),
    "s-is-z": Entry("S and Z spell each other", "sure", Effect(rule="s-is-z")),
    "re-prefix": Entry("RE before any word makes a word", "sure", Effect(rule="re-prefix")),
}
GAME_NAMES = {
    "Special Round Boost": "bonus:10", "Unused Upgrades": "bonus", "Use Upgrade": "bonus", "Add ReRolls": "bonus",
    "Tile Multi": "second-tile", "Tile Multi Part 2": "fourth-tile", "First Vowel 5X": "vowel-tile",
    "First Last Score x3": "five-tiles", "Repeat Multi": "twin-tiles", "Same Two Letters": "double-letter",
    "Specific Letter Unchange": "starts-bonus", "Specific Last Letter Unchange": "ends-bonus",
    "Specific Letter": "starts-times", "Specific Last Letter": "ends-times", "Specific Length Unchanging": "length-bonus",
    "Long Word Booster": "long-words", "No Repeats": "no-repeats", "Two Vowels": "vowel-pair",
    "Start With Vowel": "vowel-start", "Start and End with a Vowel": "vowel-ends", "First and Last": "same-ends",
    "No Consonants in a Row": "no-consonant-pair", "Unique Vowels": "three-vowels", "No E Boost": "no-e",
    "More Vowels than Consonants": "mostly-vowels", "R Multi": "letter-count:r", "E Multi": "letter-count:e",
    "Multiply by Unsubmitted Specials": "spare-specials", "Dot Boost": "dot-boost", "Y is a Vowel": "y-vowel",
    "S and Z Interchangeable": "s-is-z", "Anything Start with RE": "re-prefix",
}
# fmt: on
FORMS = {form.partition(":")[0]: form for form in TABLE}
# A fair argument for each, in messages and in comparisons of them all
EXAMPLES = {"bonus": "10", "times": "1.5", "length-bonus": "8", "letter-count": "r", "letter-count-zero": "r"}
EXAMPLES |= {"starts-bonus": "s", "ends-bonus": "ed", "starts-times": "s", "ends-times": "ed"}
