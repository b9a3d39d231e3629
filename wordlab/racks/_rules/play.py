"""A play and the breakdown of its score."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from wordlab._checks import counted
from wordlab.racks._rules.alphabet import BANG, LETTER, MIRROR, PLUS, SIGNS, WILDCARD
from wordlab.racks._rules.catalogue import Effect
from wordlab.racks._rules.modifiers import Modifier
from wordlab.racks._rules.request import LENGTH_BONUS, Request
from wordlab.racks._rules.tiles import MIN_TILES, Rack, Tile, tiles_html, written

if TYPE_CHECKING:
    import pandas as pd


class _Slot(NamedTuple):
    tile: str
    plays: str
    points: int
    times: int
    score: int
    why: str


@dataclass(frozen=True)
class Play:
    """A scored play, from `score`. Printing it gives the breakdown.

    Attributes
    ----------
    word : str
        With any + and ! in it.
    score : int
        (word_score + bonus) × multiplier, cut to a whole number.
    word_score, bonus : int
        The word score is a float where an emerald's mean makes it a fraction.
    positions : tuple of int
        Of its tiles in the rack, from 0.
    steps : tuple of (str, str)
        Each thing that counts, from the sum of the tiles on, and what it does.
    notes : tuple of str
        What else playing it does.
    idle : tuple of (str, str)
        Each modifier that did nothing, and why.
    left : Rack
        The tiles that it leaves, with the gains of diamonds.
    """

    word: str
    score: int
    word_score: int
    bonus: int
    multiplier: float
    positions: tuple[int, ...]
    steps: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]
    idle: tuple[tuple[str, str], ...]
    left: Rack = field(compare=False)
    _slots: tuple[_Slot, ...]
    _faces: tuple[tuple[str, str], ...]  # each slot's capitals, and what is special

    @property
    def tiles(self) -> str:
        """The arrangement, as `score` reads it."""
        return " ".join(slot.tile for slot in self._slots)

    def to_frame(self) -> pd.DataFrame:
        """By slot from 1: tile; the letters that it plays; points; times, its multiplier, and why; and score."""
        import pandas as pd

        return pd.DataFrame(self._slots, pd.RangeIndex(1, len(self._slots) + 1, name="slot"))

    def _sum(self) -> str:
        if self.multiplier == 1:
            return f"{self.word_score:,} + {self.bonus:,} = {self.score:,}"
        return f"({self.word_score:,} + {self.bonus:,}) × {self.multiplier:.10g} = {self.score:,}"

    def _remarks(self) -> list[str]:
        return [*self.notes, *(f"{name} did nothing: {why}." for name, why in self.idle)]

    def _title(self) -> str:
        return f"{''.join(face for face, _ in self._faces)}: {self._sum()}"

    def __repr__(self) -> str:
        return f"<Play {self._title()}>"

    def __str__(self) -> str:
        lines = [
            (f"  {slot.tile}", f"{slot.points:,} × {slot.times:,} ({slot.why})" if slot.why else f"{slot.points:,}")
            for slot in self._slots
        ]
        width = max(len(name) for name, _ in [*lines, *self.steps])
        table = [f"{name:<{width}}  {effect}" for name, effect in [*lines, *self.steps]]
        return "\n".join([self._title(), *table, *self._remarks()])

    def _repr_html_(self) -> str:
        tiles = tiles_html(
            (face, s.points, " ".join([special, f"× {s.times:,}" * bool(s.why)]).strip())
            for s, (face, special) in zip(self._slots, self._faces, strict=True)
        )
        lines = [(f"{s.tile}: {s.why}", f"× {s.times:,}") for s in self._slots if s.why] + list(self.steps)
        rows = "".join(f"<tr><td style='text-align:left'>{escape(a)}</td><td>{escape(b)}</td></tr>" for a, b in lines)
        notes = "".join(f"<div>{escape(note)}</div>" for note in self._remarks())
        heading = f"<div><b>{escape(self._title())}</b></div>"
        table = f"<table><tbody>{rows}</tbody></table>"
        return f"<div class='tex2jax_ignore mathjax_ignore'>{heading}{tiles}{table}{notes}</div>"


def score_play(rack: Rack, positions: Sequence[int], letters: Sequence[str], request: Request) -> Play:
    """Score the tiles at these positions, which play these letters. The play must be legal."""
    tiles, text = [rack[at] for at in positions], "".join(letters)
    types, points = [request.type_of(tile) for tile in tiles], [0]
    for tile in tiles:
        points.append(request.points(tile) + {MIRROR: points[-1], BANG: len(rack) - len(tiles)}.get(tile.face, 0))
    counts, spelled = _tile_counts(rack, tiles, points[1:], request), text.replace(PLUS, "").replace(BANG, "")
    acting: list[tuple[str, Effect, int]] = []
    for modifier, effect in zip(request.modifiers, request.effects, strict=True):
        count = effect.when.tally(spelled, request.vowels) if len(tiles) in effect.tiles else None
        if count is not None and (not effect.per or (count := counts[effect.per]) >= effect.at_least):
            acting.append((modifier.name, effect, count))
    slots, busy = _score_tiles(tiles, letters, points[1:], request, acting)

    word_score = Fraction(sum(Fraction(slot.score).limit_denominator(100) for slot in slots))
    steps = [("Sum of the tiles", f"{_number(word_score):,}")]
    dot = request.setting("dot_times") if types[-1] == "dot" else 1
    for name, times in [("Golden tiles", counts["golden"]), ("Dot tile last", dot)]:
        if times > 1:
            word_score *= times
            steps.append((name, f"× {times}"))

    doublers = [(name, effect.length_times) for name, effect, _ in acting if effect.length_times > 1]
    length = ", ".join([f"Length of {len(tiles)}", *(f"{name} × {times}" for name, times in doublers)])
    bonuses = [(length, LENGTH_BONUS[len(tiles)] * math.prod(times for _, times in doublers))]
    bonuses += [(name, effect.bonus + effect.bonus_each * count) for name, effect, count in acting]
    finals = [(name, Fraction(effect.times + effect.times_each * count)) for name, effect, count in acting]
    steps += [(name, f"+ {points:,}") for name, points in bonuses if points]
    steps += [(name, f"× {float(times):.10g}") for name, times in finals if times != 1]
    bonus, multiplier = sum(points for _, points in bonuses), math.prod(times for _, times in finals)

    typed = list(zip(slots, types, strict=True))
    notes = [f"{slot.tile} grants {counted(slot.score, 'play')}." for slot, kind in typed if kind == "potion"]
    notes += [f"{slot.tile} breaks." for slot, kind in typed if kind in ("potion", "glass")]
    busy |= {name for name, _ in [*steps, *(doublers if bonuses[0][1] else [])]}
    idle = {m.name: why for m in request.modifiers if m.name not in busy and (why := _why_idle(m, types, counts))}
    word = re.sub(f"{LETTER}+", lambda found: request.alphabet.with_final(found[0]), text)
    score = math.floor((word_score + bonus) * multiplier)
    parts = _number(word_score), bonus, float(multiplier), tuple(positions), tuple(steps), tuple(notes)
    faces = tuple(zip(map(request.alphabet.upper, letters), map(_special, tiles, types), strict=True))
    left = rack.after(positions, diamond_gain=request.setting("diamond_gain"))
    return Play(word, score, *parts, idle=tuple(idle.items()), left=left, _slots=tuple(slots), _faces=faces)


def _number(value: Fraction | int) -> Any:
    return int(value) if value.denominator == 1 else float(value)


def _special(tile: Tile, kind: str | None) -> str:
    marks = [{WILDCARD: "wild", MIRROR: "mirror"}.get(tile.face), kind, tile.added and f"+{tile.added}"]
    return " ".join(str(mark) for mark in marks if mark)


def _tile_counts(rack: Rack, tiles: list[Tile], points: list[int], request: Request) -> Counter[str]:
    """Each of the catalogue's COUNTS."""
    counts = Counter(kind for tile in tiles if (kind := request.type_of(tile)))
    counts["special"], counts["special-type"] = counts.total(), len(counts)
    counts["spare-special"] = sum(request.type_of(tile) is not None for tile in rack) - counts["special"]
    consonants = [t for t in tiles if len(t.face) == 1 and t.face not in SIGNS and not request.is_vowel(t)]
    counts["lowest-consonant-point"] = min((tile.points for tile in consonants), default=0)
    counts["last-tile-point"] = points[-1]
    return counts


def _why_idle(modifier: Modifier, types: list[str | None], counts: Counter[str]) -> str:
    """For a modifier that is not in the breakdown. One that changes the rules has no reason."""
    effect, settings = modifier._effect, dict(modifier._effect.settings)
    if effect.rule or settings:
        return "the last tile is no dot" * (settings.keys() == {"dot_times"} and types[-1] != "dot")
    if len(types) not in effect.tiles:
        fewest, most = max(effect.tiles.start, MIN_TILES), effect.tiles.stop - 1
        return f"it needs {f'exactly {most}' if fewest == most else f'{fewest} to {most}'} tiles, not {len(types)}"
    if modifier._idle:
        return modifier._idle
    if effect.per and counts[effect.per] < max(effect.at_least, 1):
        return f"its count ({effect.per}) is {counts[effect.per]}, and it needs {max(effect.at_least, 1)}"
    return (
        "it changes nothing in this play" if effect.when == Effect().when else "the letters do not meet its condition"
    )


def _score_tiles(
    tiles: list[Tile],
    letters: Sequence[str],
    points: list[int],
    request: Request,
    acting: list[tuple[str, Effect, int]],
) -> tuple[list[_Slot], set[str]]:
    """The slots, and the names of the modifiers that multiply any."""
    slots, busy = [], set()
    for at, (tile, plays) in enumerate(zip(tiles, letters, strict=True)):
        is_twin = plays not in SIGNS and plays in [*letters[max(at - 1, 0) : at], *letters[at + 1 : at + 2]]
        factors = [(f"emerald, {request.emerald} case", request.emerald_luck)] * (request.type_of(tile) == "emerald")
        for name, effect, _ in acting:
            in_slot = at + 1 in effect.slots or at - len(tiles) in effect.slots
            is_chosen = in_slot and (request.is_vowel(tile) or not effect.vowels_only)
            factors.append((name, effect.tile_times**is_chosen * effect.twin_times**is_twin))
        times, names = math.prod(times for _, times in factors), [name for name, times in factors if times > 1]
        busy.update(names)
        score = _number(points[at] * times)
        slots.append(_Slot(written(tile, plays), plays, points[at], _number(times), score, ", ".join(names)))
    return slots, busy
