"""Modifiers: the game's by name, and the user's own."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.alphabet import LETTER, plain_text
from wordlab.racks._rules.catalogue import COUNTS, EXAMPLES, FORMS, GAME_NAMES, TABLE, Effect, exactly
from wordlab.racks._rules.conditions import Condition, Form
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES

if TYPE_CHECKING:
    import pandas as pd

MAX_MODIFIERS = 32
MAX_BONUS = 1_000_000
EVERY_SLOT = tuple(range(1, MAX_TILES + 1))
_OURS = {game_name.lower(): name for game_name, name in GAME_NAMES.items()}
_GAME_NAME = re.compile(rf"(?<![\w:-])(?:{'|'.join(sorted(_OURS, key=len, reverse=True))})(?![\w-])")


class Modifier:
    """A modifier of your own: a condition, and one effect or several. The game's are given by name, as "no-e".

    Parameters
    ----------
    when : callable or str, optional
        A test of the play's letters, which it gets in lower case, with two words run together. Or the name of one of
        the game's modifiers, to borrow its condition, which is quicker. The default always holds.
    tiles : int or range, optional
        It acts only on plays of so many tiles.
    bonus, times : number
        Bonus points, and the final multiplier.
    length_times, tile_times : int
        The multipliers of the length bonus, and of the tiles in `slots`.
    slots : int or list of int, optional
        From 1, or back from -1 for the last. The default is every slot.
    vowels_only : bool
        Whether `tile_times` is only for vowel tiles.
    per : str, optional
        Something to count of the tiles. "special" counts the played tiles that have a type, "golden" and the other
        types count those, "special-type" counts their different types, and "spare-special" the typed tiles left
        unplayed. "lowest-consonant-point" and "last-tile-point" count that tile's points.
    at_least : int
        It acts only where the count reaches this.
    bonus_each, times_each : number
        These are added to `bonus` and to `times` for each one counted. So ``times=0, times_each=1`` multiplies by the
        count.
    dot_times, emerald_times, emerald_chance, diamond_gain : number, optional
        Other numbers for those tiles than 2, 5, 0.25 and 5. They hold for every play. Of several, the greatest counts.

    Examples
    --------
    >>> from wordlab import Lexicon, racks
    >>> palindrome = Modifier("palindrome", when=lambda word: word == word[::-1], times=3)
    >>> racks.solve("LEVELS", Lexicon(["level", "levels"]), modifiers=[palindrome])[["word", "score"]]
         word  score
    0   level     39
    1  levels     19
    """

    _idle = ""  # why it did nothing to a play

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
        per: str | None = None,
        at_least: int = 1,
        bonus_each: int = 0,
        times_each: float = 0,
        dot_times: int | None = None,
        emerald_times: int | None = None,
        emerald_chance: float | None = None,
        diamond_gain: int | None = None,
    ) -> None:
        self._name = _checks.instance("name", name, str, "'palindrome'")
        base = _own_condition(name, when)
        settings = {"dot_times": dot_times, "emerald_times": emerald_times, "emerald_chance": emerald_chance}
        settings["diamond_gain"] = diamond_gain
        self._effect = Effect(
            base.when,
            base.tiles if tiles is None else _tile_counts(tiles),
            per="" if per is None else _checks.one_of("per", per, COUNTS),
            at_least=_checks.whole_number("at_least", at_least, 0, MAX_BONUS),
            bonus=_checks.whole_number("bonus", bonus, 0, MAX_BONUS),
            bonus_each=_checks.whole_number("bonus_each", bonus_each, 0, MAX_BONUS),
            times=_multiplier("times", times),
            times_each=_multiplier("times_each", times_each),
            length_times=_checks.whole_number("length_times", length_times, 1, 100),
            tile_times=_checks.whole_number("tile_times", tile_times, 1, 100),
            slots=EVERY_SLOT if slots is None else tuple(map(_slot, _checks.several("slots", slots))),
            vowels_only=_checks.flag("vowels_only", vowels_only),
            settings=tuple((key, _setting(key, value)) for key, value in settings.items() if value is not None),
        )
        if per is None and (bonus_each or times_each or at_least != 1):
            raise WordlabError(f"{name!r} has nothing to count. Add `per='special'`, say.")
        if per is not None and max(tile_times, length_times) > 1:
            raise WordlabError(f"With `per=`, {name!r} can change only the bonus and the final multiplier.")
        if self._effect.settings and (when, tiles, per) != (None, None, None):
            raise WordlabError(f"`{self._effect.settings[0][0]}` holds for every play. Give it a Modifier of its own.")
        if (slots is not None or vowels_only) and tile_times == 1:
            raise WordlabError(f"{name!r} chooses tiles, and does nothing to them. Add `tile_times=3`, say.")

    @staticmethod
    def parse(text: str) -> tuple[Modifier, ...]:
        """Read the names of some of the game's modifiers, such as "no-e, ends-bonus:ing"."""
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
    effect = _named(_our_names(when))._effect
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


def _setting(name: str, value: Any) -> Fraction | int:
    if name != "emerald_chance":
        return _checks.whole_number(name, value, int(name != "diamond_gain"), 1000)
    if not 0 <= _checks.real_number(name, value) <= 1:
        raise WordlabError(f"`{name}` must be from 0 to 1, such as 0.5 for one time in two, not {brief(value)}.")
    return Fraction(float(value)).limit_denominator(100)


def _our_names(text: str) -> str:
    return _GAME_NAME.sub(lambda found: _OURS[found[0]], " ".join(plain_text(text).split()))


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
    elif re.fullmatch(LETTER if kind == "L" else LETTER + "{1,60}", text):
        return text
    wanted = {"N": "a whole number", "X": "a number", "S": "letters", "L": "one letter"}[kind]
    raise WordlabError(f"{name} needs {wanted} after a colon, as in '{name}:{EXAMPLES[name]}', not {brief(text)}.")


@lru_cache(1024)
def _named(text: str) -> Modifier:
    name, colon, argument = (part.strip() for part in text.partition(":"))
    name = re.sub(r"[\s_]+", "-", name)
    if name not in FORMS:
        names = FORMS | {game_name.lower().replace(" ", "-"): game_name for game_name in GAME_NAMES}
        near = difflib.get_close_matches(name[:100], names, n=1, cutoff=0.55)
        hint = f" Did you mean {names[near[0]]!r}?" if near else ""
        raise WordlabError(
            f"{brief(name)} is no modifier.{hint} racks.modifiers() lists them, and docs/racks.md says how to "
            "write the game's others."
        )
    _, _, effect, idle = TABLE[FORMS[name]]
    if not isinstance(effect, Effect):
        effect = effect(_argument(FORMS[name], argument))
    elif colon:
        raise WordlabError(f"{name} takes no argument. Leave out {brief(colon + argument)}.")
    modifier = Modifier.__new__(Modifier)
    modifier._name, modifier._effect, modifier._idle = name + colon + argument, effect, idle.format(argument.upper())
    return modifier


def as_modifiers(given: Modifiers, most: int = MAX_MODIFIERS) -> tuple[Modifier, ...]:
    if isinstance(given, str):  # a comma before a digit is a decimal one
        given = re.split(r"(?:[\s;]|,(?!\d))+", re.sub(r"\s*:\s*", ":", _our_names(given)))
    items = [given] if isinstance(given, Modifier) else _checks.word_list("modifiers", given)
    for item in items:
        if not isinstance(item, str | Modifier):
            raise WordlabError(f"A modifier is a name, such as 'no-e', or a racks.Modifier, not {brief(item)}.")
    found = tuple(m if isinstance(m, Modifier) else _named(_our_names(m)) for m in items if m != "")
    if len(found) > most:
        raise WordlabError(f"That is {len(found):,} modifiers, and the most is {most}. Leave some out.")
    return found


def examples() -> list[str]:
    """Each of the game's modifiers, with a fair argument where it takes one."""
    return [f"{name}:{EXAMPLES[name]}" if name in EXAMPLES else name for name in FORMS]


def modifiers(*, details: bool = False) -> pd.DataFrame:
    """The game's modifiers: name, effect, and certainty, which is sure, likely or disputed.

    `details` adds example, the name with a fair argument where it takes one, and game_name, what the game's files call
    it. Either can be given as a modifier.

    Examples
    --------
    >>> modifiers().set_index("name").loc["no-e", "effect"]
    'final × 2 with no E'
    """
    import pandas as pd

    table = pd.DataFrame([(name, *row[:2]) for name, row in TABLE.items()], columns=["name", "effect", "certainty"])
    theirs = ["; ".join(game for game, ours in GAME_NAMES.items() if ours.split(":")[0] == name) for name in FORMS]
    return table.assign(example=examples(), game_name=theirs) if _checks.flag("details", details) else table
