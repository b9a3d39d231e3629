"""A play and the breakdown of its score."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from wordlab._checks import counted
from wordlab.racks._rules.catalogue import SPARES_NEEDED, Effect
from wordlab.racks._rules.request import LENGTH_BONUS, Request
from wordlab.racks._rules.tiles import BANG, MIRROR, PLUS, Rack, tiles_html, written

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
    multiplier : float
    positions : tuple of int
        Of its tiles in the rack, from 0.
    steps : tuple of (str, str)
        Each thing that counts, from the sum of the tiles on, and what it does.
    notes : tuple of str
        What else playing it does.
    """

    word: str
    score: int
    word_score: int
    bonus: int
    multiplier: float
    positions: tuple[int, ...]
    steps: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]
    _slots: tuple[_Slot, ...]

    @property
    def tiles(self) -> str:
        """The arrangement, as `score` reads it."""
        return " ".join(slot.tile for slot in self._slots)

    def to_frame(self) -> pd.DataFrame:
        """One row a tile, by slot from 1.

        Returns
        -------
        DataFrame
            tile; the letters that it plays; its points; times, its multiplier; score; and why it is multiplied.
        """
        import pandas as pd

        return pd.DataFrame(self._slots, pd.RangeIndex(1, len(self._slots) + 1, name="slot"))

    def _sum(self) -> str:
        if self.multiplier == 1:
            return f"{self.word_score:,} + {self.bonus:,} = {self.score:,}"
        return f"({self.word_score:,} + {self.bonus:,}) × {self.multiplier:.10g} = {self.score:,}"

    def __repr__(self) -> str:
        return f"<Play {self.word.upper()}: {self._sum()}>"

    def __str__(self) -> str:
        lines = [
            (f"  {slot.tile}", f"{slot.points:,} × {slot.times:,} ({slot.why})" if slot.why else f"{slot.points:,}")
            for slot in self._slots
        ]
        width = max(len(name) for name, _ in [*lines, *self.steps])
        table = [f"{name:<{width}}  {effect}" for name, effect in [*lines, *self.steps]]
        return "\n".join([f"{self.word.upper()}: {self._sum()}", *table, *self.notes])

    def _repr_html_(self) -> str:
        tiles = tiles_html((s.plays, s.points, f"× {s.times:,}" if s.why else "") for s in self._slots)
        lines = [(f"{s.tile}: {s.why}", f"× {s.times:,}") for s in self._slots if s.why] + list(self.steps)
        rows = "".join(f"<tr><td style='text-align:left'>{escape(a)}</td><td>{escape(b)}</td></tr>" for a, b in lines)
        notes = "".join(f"<div>{escape(note)}</div>" for note in self.notes)
        heading = f"<div><b>{escape(self.word.upper())}</b>: {self._sum()}</div>"
        table = f"<table><tbody>{rows}</tbody></table>"
        return f"<div class='tex2jax_ignore mathjax_ignore'>{heading}{tiles}{table}{notes}</div>"


def score_play(rack: Rack, positions: Sequence[int], letters: Sequence[str], request: Request) -> Play:
    """Score the tiles at these positions, which play these letters. The play must be legal."""
    tiles, word = [rack[at] for at in positions], "".join(letters)
    spelled = word.replace(PLUS, "").replace(BANG, "")
    counts = [
        (m, m._effect.when.verdict(spelled, request.vowels)) for m in request.modifiers if len(tiles) in m._effect.tiles
    ]
    acting = [(modifier.name, modifier._effect, count) for modifier, count in counts if count]
    slots = _score_tiles(rack, positions, letters, request, [(name, effect) for name, effect, _ in acting])
    types = [request.type_of(tile) for tile in tiles]

    word_score = sum(slot.score for slot in slots)
    steps = [("Sum of the tiles", f"{word_score:,}")]
    for name, times in [("Golden tiles", types.count("golden")), ("Dot tile last", 2 * (types[-1] == "dot"))]:
        if times > 1:
            word_score *= times
            steps.append((name, f"× {times}"))

    doublers = [(name, effect.length_times) for name, effect, _ in acting if effect.length_times > 1]
    length = ", ".join([f"Length of {len(tiles)}", *(f"{name} × {times}" for name, times in doublers)])
    bonuses = [(length, LENGTH_BONUS[len(tiles)] * math.prod(times for _, times in doublers))]
    bonuses += [(name, effect.bonus) for name, effect, _ in acting]
    steps += [(name, f"+ {points:,}") for name, points in bonuses if points]

    spares = sum(request.type_of(tile) is not None for at, tile in enumerate(rack) if at not in positions)
    finals = [
        (name, Fraction(count if e.times_count else e.times) * (e.spare_times if spares >= SPARES_NEEDED else 1))
        for name, e, count in acting
    ]
    steps += [(name, f"× {float(times):.10g}") for name, times in finals if times != 1]
    bonus, multiplier = sum(points for _, points in bonuses), math.prod(times for _, times in finals)

    notes = [
        f"{s.tile} grants {counted(s.score, 'play')}." for s, kind in zip(slots, types, strict=True) if kind == "potion"
    ]
    notes += [f"{s.tile} breaks." for s, kind in zip(slots, types, strict=True) if kind in ("potion", "glass")]
    total = math.floor((word_score + bonus) * multiplier)
    return Play(
        word, total, word_score, bonus, float(multiplier), tuple(positions), tuple(steps), tuple(notes), tuple(slots)
    )


def _score_tiles(
    rack: Rack, positions: Sequence[int], letters: Sequence[str], request: Request, acting: list[tuple[str, Effect]]
) -> list[_Slot]:
    slots: list[_Slot] = []
    for at, (position, plays) in enumerate(zip(positions, letters, strict=True)):
        tile, points = rack[position], request.points(rack[position])
        if tile.face == MIRROR:
            points += slots[-1].points
        elif tile.face == BANG:
            points += len(rack) - len(positions)
        is_twin = plays.isalpha() and plays in [*letters[max(at - 1, 0) : at], *letters[at + 1 : at + 2]]
        factors = [(f"emerald, {request.emerald} case", request.luck(tile))]
        for name, effect in acting:
            in_slot = at + 1 in effect.slots or at - len(positions) in effect.slots
            is_chosen = in_slot and (request.is_vowel(tile) or not effect.vowels_only)
            factors.append((name, effect.tile_times**is_chosen * effect.twin_times**is_twin))
        times, why = math.prod(times for _, times in factors), ", ".join(name for name, times in factors if times > 1)
        slots.append(_Slot(written(tile, plays), plays, points, times, points * times, why))
    return slots
