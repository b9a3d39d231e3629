"""Modifiers: the game's by name, and the user's own."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.catalogue import EXAMPLES, FORMS, TABLE, Effect, exactly
from wordlab.racks._rules.conditions import Condition, Form
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, plain_text

if TYPE_CHECKING:
    import pandas as pd

MAX_MODIFIERS = 32
MAX_BONUS = 1_000_000
EVERY_SLOT = tuple(range(1, MAX_TILES + 1))


class Modifier:
    """A modifier of your own: a condition, and one effect or several. The game's are given by name, as "no-e".

    Parameters
    ----------
    name : str
        What breakdowns and tables call it.
    when : callable or str, optional
        A test of the play's letters, which it gets in lower case, with two words run together. Or the name of one of
        the game's modifiers, to borrow its condition, which is quicker. The default always holds.
    tiles : int or range, optional
        It acts only on plays of so many tiles.
    bonus : int
        Bonus points.
    times : number
        The final multiplier.
    length_times : int
        The multiplier of the length bonus.
    tile_times : int
        The multiplier of the tiles in `slots`.
    slots : int or list of int, optional
        From 1, or back from -1 for the last. The default is every slot.
    vowels_only : bool
        Whether `tile_times` is only for vowel tiles.

    Raises
    ------
    WordlabError
        If a number is out of range, or `when` is no condition.

    Examples
    --------
    >>> from wordlab import Lexicon, racks
    >>> palindrome = Modifier("palindrome", when=lambda word: word == word[::-1], times=3)
    >>> racks.solve("LEVELS", Lexicon(["level", "levels"]), modifiers=[palindrome])[["word", "score"]]
         word  score
    0   level     39
    1  levels     19
    """

    def __init__(
        self,
        name: str,
        when: Callable[[str], object] | str | None = None,
        *,
        tiles: int | range | None = None,
        bonus: int = 0,
        times: float = 1,
        length_times: int = 1,
        tile_times: int = 1,
        slots: int | Iterable[int] | None = None,
        vowels_only: bool = False,
    ) -> None:
        self._name = _checks.instance("name", name, str, "'palindrome'")
        base = _own_condition(name, when)
        self._effect = Effect(
            base.when,
            base.tiles if tiles is None else _tile_counts(tiles),
            _checks.whole_number("bonus", bonus, 0, MAX_BONUS),
            _multiplier("times", times),
            length_times=_checks.whole_number("length_times", length_times, 1, 100),
            tile_times=_checks.whole_number("tile_times", tile_times, 1, 100),
            slots=EVERY_SLOT if slots is None else tuple(map(_slot, _checks.several("slots", slots))),
            vowels_only=_checks.flag("vowels_only", vowels_only),
        )
        if (slots is not None or vowels_only) and tile_times == 1:
            raise WordlabError(f"{name!r} chooses tiles, and does nothing to them. Add `tile_times=3`, say.")

    @staticmethod
    def parse(text: str) -> tuple[Modifier, ...]:
        """Read the names of some of the game's modifiers.

        Parameters
        ----------
        text : str
            Such as "no-e, ends-bonus:ing".

        Returns
        -------
        tuple of Modifier

        Raises
        ------
        WordlabError
            If a name is not in `modifiers`, or its argument does not fit.
        """
        return as_modifiers(text)

    @property
    def name(self) -> str:
        """What breakdowns and tables call it."""
        return self._name

    def __repr__(self) -> str:
        return f"<Modifier {self.name}>"


Modifiers = str | Modifier | Iterable[str | Modifier] | None


def _own_condition(name: str, when: object) -> Effect:
    if when is None:
        return Effect()
    if callable(when):  # a partial can be hashed, whatever it wraps
        return Effect(Condition(Form.OWN, partial(when), text=name))
    if not isinstance(when, str):
        raise WordlabError(f"when must be a function of the word, or a modifier's name, not {brief(when)}.")
    effect = _named(plain_text(when))._effect
    if (effect.when, effect.tiles) == Effect()[:2]:
        raise WordlabError(f"{when!r} has no condition on letters or length to borrow. Give `when=` a function.")
    return effect


def _tile_counts(tiles: object) -> range:
    if isinstance(tiles, range) and tiles and tiles.step == 1:
        return range(min(max(tiles.start, 0), MAX_TILES + 1), min(max(tiles.stop, 0), MAX_TILES + 1))
    return exactly(
        _checks.whole_number("tiles, unless it is a range such as range(8, 21),", tiles, MIN_TILES, MAX_TILES)
    )


def _slot(slot: object) -> int:
    if number := _checks.whole_number("A slot", slot, -MAX_TILES, MAX_TILES):
        return number
    raise WordlabError("Slots count from 1, or back from -1 for the last. There is no slot 0.")


def _multiplier(name: str, value: object) -> Fraction:
    number = _checks.real_number(name, value)
    if not 0 <= number <= 1_000_000:
        raise WordlabError(f"{name} must be from 0 to 1,000,000, not {brief(value)}.")
    return Fraction(number).limit_denominator(1_000_000)  # 1.1 is 11/10, not the float nearest to it


def _argument(form: str, text: str) -> object:
    name, kind = form.split(":")
    if kind in "NX":
        try:
            number = float(re.sub(r",(?=\d\d?$)", ".", text) if kind == "X" else text)
        except ValueError:
            number = math.nan
        if math.isfinite(number):
            if kind == "X":
                return _multiplier(f"X in {form}", number)
            limits = (0, MAX_BONUS) if name == "bonus" else (MIN_TILES, MAX_TILES)
            return _checks.whole_number(f"N in {form}", int(number) if number % 1 == 0 else number, *limits)
    elif re.fullmatch("[a-z]" if kind == "L" else "[a-z]{1,60}", text):
        return text
    wanted = {"N": "a whole number", "X": "a number", "S": "letters from A to Z", "L": "one letter from A to Z"}[kind]
    raise WordlabError(f"{name} needs {wanted} after a colon, as in '{name}:{EXAMPLES[name]}', not {brief(text)}.")


@lru_cache(1024)
def _named(text: str) -> Modifier:
    name, colon, argument = (part.strip() for part in text.partition(":"))
    name = re.sub(r"[\s_]+", "-", name)
    if name not in FORMS:
        near = difflib.get_close_matches(name[:100], FORMS, n=1, cutoff=0.3)
        hint = f" Did you mean {FORMS[near[0]]!r}?" if near else ""
        raise WordlabError(f"{brief(name)} is no modifier.{hint} racks.modifiers() lists them all.")
    effect = TABLE[FORMS[name]][2]
    if not isinstance(effect, Effect):
        effect = effect(_argument(FORMS[name], argument))
    elif colon:
        raise WordlabError(f"{name} takes no argument. Leave out {brief(colon + argument)}.")
    modifier = Modifier.__new__(Modifier)
    modifier._name, modifier._effect = name + colon + argument, effect
    return modifier


def as_modifiers(given: Modifiers, most: int = MAX_MODIFIERS) -> tuple[Modifier, ...]:
    if isinstance(given, str):  # a comma before a digit is a decimal one
        given = re.split(r"(?:[\s;]|,(?!\d))+", re.sub(r"\s*:\s*", ":", given))
    items = [given] if isinstance(given, Modifier) else _checks.word_list("modifiers", given)
    for item in items:
        if not isinstance(item, str | Modifier):
            raise WordlabError(f"A modifier is a name, such as 'no-e', or a racks.Modifier, not {brief(item)}.")
    found = tuple(m if isinstance(m, Modifier) else _named(plain_text(m)) for m in items if m != "")
    if len(found) > most:
        raise WordlabError(f"That is {len(found):,} modifiers, and the most is {most}. Leave some out.")
    return found


def examples() -> list[str]:
    """Each of the game's modifiers, with a fair argument where it takes one."""
    return [f"{name}:{EXAMPLES[name]}" if name in EXAMPLES else name for name in FORMS]


def modifiers(*, details: bool = False) -> pd.DataFrame:
    """The game's modifiers.

    Parameters
    ----------
    details : bool
        Whether to add the column example: the name with a fair argument, where it takes one.

    Returns
    -------
    DataFrame
        name, effect, and certainty, which says how well the effect is known.

    Examples
    --------
    >>> modifiers().set_index("name").loc["no-e", "effect"]
    'final × 2 with no E'
    """
    import pandas as pd

    table = pd.DataFrame([(name, *row[:2]) for name, row in TABLE.items()], columns=["name", "effect", "certainty"])
    return table.assign(example=examples()) if details else table
