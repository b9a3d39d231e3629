"""The modifiers, filters and special round of a search, checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.alphabet import ENGLISH, Alphabet
from wordlab.racks._rules.bag import as_bag
from wordlab.racks._rules.catalogue import SETTINGS, Effect
from wordlab.racks._rules.conditions import Form
from wordlab.racks._rules.modifiers import Modifier, Modifiers, as_modifiers
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, Rack, Tile, alphabet_of, as_tile, tokens

LENGTH_BONUS = (0, 0, 0, 0, 0, 5, 10, 15, 25, 35, 50, 65, 85, 105, 125, 150, 175, 200, 230, 270, 320)


@dataclass(frozen=True)
class Request:
    """The fields are the options of `solve`."""

    modifiers: tuple[Modifier, ...] = ()
    max_score: int | None = None
    min_length: int = MIN_TILES
    max_length: int = MAX_TILES
    prefix: str = ""
    suffix: str = ""
    contains: str = ""
    familiar_only: bool = False
    allow_blocked: bool = True
    emerald: str = "mean"
    first_tile: Tile | None = None
    must_play: tuple[Tile, ...] = ()
    vowel_slot: int | None = None
    zero_vowels: bool = False
    types_off: bool = False
    without: frozenset[str] = frozenset()
    alphabet: Alphabet = ENGLISH

    @cached_property
    def effects(self) -> list[Effect]:
        effects = [modifier._effect for modifier in self.modifiers]
        return [e._replace(when=e.when._replace(text=self.alphabet.spell(e.when.text))) for e in effects]

    def setting(self, name: str) -> Any:
        given = [value for effect in self.effects for key, value in effect.settings if key == name]
        return max(given, default=SETTINGS[name])

    @cached_property
    def emerald_luck(self) -> Fraction:
        chance = {"mean": self.setting("emerald_chance"), "worst": self.setting("emerald_chance") == 1}
        return Fraction(1 + chance.get(self.emerald, chance["mean"] > 0) * (self.setting("emerald_times") - 1))

    @cached_property
    def rules(self) -> frozenset[str]:
        return frozenset(modifier._effect.rule for modifier in self.modifiers) - {""}

    @cached_property
    def vowels(self) -> str:
        return self.alphabet.vowels + "y" * ("y-vowel" in self.rules and "y" in self.alphabet.letters)

    def is_vowel(self, tile: Tile) -> bool:
        return len(tile.face) == 1 and tile.face in self.vowels

    def points(self, tile: Tile) -> int:
        return 0 if self.zero_vowels and self.is_vowel(tile) else tile.points

    def type_of(self, tile: Tile) -> str | None:
        return None if self.types_off else tile.type

    def demanded(self, rack: Rack) -> tuple[int | None, set[int]]:
        """The positions of the tile that must come first, and of all that must be played."""
        first = None if self.first_tile is None else locate("`first_tile=`", self.first_tile, rack, set())
        taken: set[int] = set()
        for tile in sorted(self.must_play, key=_is_bare):
            taken.add(locate("`must_play=`", tile, rack, taken))
        return first, taken


def _is_bare(tile: Tile) -> bool:
    return not (tile.added or tile.type or tile.locked)


def locate(name: str, wanted: Tile, rack: Rack, taken: set[int]) -> int:
    """The first tile that is written so; for a bare face, failing that, the first with that face."""
    free = [at for at, tile in enumerate(rack) if at not in taken and not tile.locked and tile.face == wanted.face]
    found = [at for at in free if rack[at] == wanted] or (free if _is_bare(wanted) else [])
    if not found:
        more = "no more" if any(rack[at].face == wanted.face for at in taken) else "none"
        raise WordlabError(f"{name} names {wanted}, and the rack has {more} that can be played. Name one of its tiles.")
    return found[0]


def _letters(name: str, text: object, alphabet: Alphabet) -> str:
    if isinstance(text, str) and len(read := alphabet.read(text)) <= 60 and set(read) <= set(alphabet.letters):
        return read
    raise WordlabError(f"{name} must be letters from {alphabet}, not {brief(text)}.")


def _struck_out(words: object, alphabet: Alphabet) -> frozenset[str]:
    found = [
        alphabet.read(_checks.instance("without", one, str, "'zarf'")) for one in _checks.word_list("without", words)
    ]
    return frozenset(form for word in found if word for form in (word, alphabet.with_final(word)))


def _checks_for(alphabet: Alphabet) -> dict[str, Callable[[str, Any], Any]]:
    return {
        "max_score": _checks.whole_number,
        "min_length": lambda name, value: max(_checks.whole_number(name, value, 0, MAX_TILES), MIN_TILES),
        "max_length": lambda name, value: min(_checks.whole_number(name, value, MIN_TILES), MAX_TILES),
        **dict.fromkeys(["prefix", "suffix", "contains"], lambda name, value: _letters(f"`{name}`", value, alphabet)),
        **dict.fromkeys(["familiar_only", "allow_blocked", "zero_vowels", "types_off"], _checks.flag),
        "emerald": lambda name, value: _checks.one_of(name, value, ("mean", "worst", "best")),
        "first_tile": lambda _, tile: None if isinstance(tile, str) and not tile.strip() else as_tile(tile, alphabet),
        "must_play": lambda name, value: tuple(as_tile(tile, alphabet) for tile in tokens(value, name, alphabet)),
        "vowel_slot": lambda name, value: _checks.whole_number(name, value, 1, MAX_TILES),
        "without": lambda _, value: _struck_out(value, alphabet),
    }


def as_request(
    modifiers: Modifiers, options: dict[str, Any], tiles: object = None, others: Iterable[str] = ()
) -> Request:
    """The alphabet is that of the bag among the options, or else that of the tiles. `others` are the caller's own."""
    given = dict(options)
    alphabet = alphabet_of(tiles) if (bag := given.pop("bag", None)) is None else as_bag(bag)._alphabet
    checks = _checks_for(alphabet)
    for name in given.keys() - checks.keys():
        hint = (
            _checks.did_you_mean(name, [*checks, "bag", *others]) if name != "modifiers" else " Give those in `held=`."
        )
        raise WordlabError(f"There is no option {name}=.{hint} help(racks.solve) lists them.")
    checked = {name: checks[name](name, value) for name, value in given.items() if value is not None}
    request = Request(as_modifiers(modifiers), **checked, alphabet=alphabet)
    for modifier, effect in zip(request.modifiers, request.effects, strict=True):
        if effect.when.form != Form.OWN:
            _letters(f"The argument of {modifier.name}", effect.when.text, alphabet)
    if request.min_length > request.max_length:
        raise WordlabError(f"`min_length={request.min_length}` is over `max_length={request.max_length}`. Change one.")
    return request
