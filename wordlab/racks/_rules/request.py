"""The modifiers, filters and special round of a search, checked."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.modifiers import Modifier, Modifiers, as_modifiers
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, Rack, Tile, as_tile, plain_text, tokens
from wordlab.words import Lexicon

LENGTH_BONUS = (0, 0, 0, 0, 0, 5, 10, 15, 25, 35, 50, 65, 85, 105, 125, 150, 175, 200, 230, 270, 320)
EMERALD = {"mean": 2, "worst": 1, "best": 5}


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

    @cached_property
    def rules(self) -> frozenset[str]:
        return frozenset(modifier._effect.rule for modifier in self.modifiers) - {""}

    @property
    def vowels(self) -> str:
        return "aeiouy" if "y-vowel" in self.rules else "aeiou"

    def is_vowel(self, tile: Tile) -> bool:
        return len(tile.face) == 1 and tile.face in self.vowels

    def points(self, tile: Tile) -> int:
        return 0 if self.zero_vowels and self.is_vowel(tile) else tile.points

    def type_of(self, tile: Tile) -> str | None:
        return None if self.types_off else tile.type

    def luck(self, tile: Tile) -> int:
        return EMERALD[self.emerald] if self.type_of(tile) == "emerald" else 1

    def demanded(self, rack: Rack) -> tuple[int | None, set[int]]:
        """The positions of the tile that must come first, and of all that must be played."""
        first = None if self.first_tile is None else locate("first_tile=", self.first_tile, rack, set())
        taken: set[int] = set()
        for tile in sorted(self.must_play, key=lambda tile: tile == Tile(tile.face)):
            taken.add(locate("must_play=", tile, rack, taken))
        return first, taken


def locate(name: str, wanted: Tile, rack: Rack, taken: set[int]) -> int:
    """The first tile that is written so; for a bare face, failing that, the first with that face."""
    free = [at for at, tile in enumerate(rack) if at not in taken and not tile.locked and tile.face == wanted.face]
    found = [at for at in free if rack[at] == wanted] or (free if wanted == Tile(wanted.face) else [])
    if not found:
        more = "no more" if any(rack[at].face == wanted.face for at in taken) else "none"
        raise WordlabError(f"{name} names {wanted}, and the rack has {more} that can be played. Name one of its tiles.")
    return found[0]


def _letters(name: str, text: object) -> str:
    if isinstance(text, str) and re.fullmatch("[a-z]{0,60}", plain_text(text)):
        return plain_text(text)
    raise WordlabError(f"{name} must be letters from A to Z, such as 'ing', not {brief(text)}.")


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "max_score": _checks.whole_number,
    "min_length": lambda name, value: max(_checks.whole_number(name, value, 0, MAX_TILES), MIN_TILES),
    "max_length": lambda name, value: min(_checks.whole_number(name, value, MIN_TILES), MAX_TILES),
    **dict.fromkeys(["prefix", "suffix", "contains"], _letters),
    **dict.fromkeys(["familiar_only", "allow_blocked", "zero_vowels", "types_off"], _checks.flag),
    "emerald": lambda name, value: _checks.one_of(name, value, EMERALD),
    "first_tile": lambda _, value: None if isinstance(value, str) and not value.strip() else as_tile(value),
    "must_play": lambda name, value: tuple(map(as_tile, tokens(value, name))),
    "vowel_slot": lambda name, value: _checks.whole_number(name, value, 1, MAX_TILES),
}


def as_lexicon(lexicon: object) -> Lexicon:
    return _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default()")


def as_request(modifiers: Modifiers, options: dict[str, Any]) -> Request:
    for name in options.keys() - _CHECKS.keys():
        hint = _checks.did_you_mean(name, _CHECKS) if name != "modifiers" else " Give those in `held=`."
        raise WordlabError(f"There is no option {name}=.{hint} help(racks.solve) lists them.")
    checked = {name: _CHECKS[name](name, value) for name, value in options.items() if value is not None}
    request = Request(as_modifiers(modifiers), **checked)
    if request.min_length > request.max_length:
        raise WordlabError(f"`min_length={request.min_length}` is over `max_length={request.max_length}`. Change one.")
    return request
