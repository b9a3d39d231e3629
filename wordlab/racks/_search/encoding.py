"""Tiles, modifiers and filters, written into the kernels' records."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from wordlab.racks._rules.alphabet import BANG, MIRROR, PLUS, WILDCARD
from wordlab.racks._rules.catalogue import COUNTS, Effect
from wordlab.racks._rules.conditions import Condition, Form
from wordlab.racks._rules.request import LENGTH_BONUS, Request
from wordlab.racks._rules.tiles import MAX_ADDED, MAX_TILES, MIN_TILES, TYPES, Rack, Tile
from wordlab.racks._search import records
from wordlab.racks._search.records import MAX_LETTERS, RulesRecord, TileRecord

ROOM = 2**62  # no product in a kernel may reach this
WHOLE = 2  # the count of a text that is all there; 1 is for a part of it at one end of a word
_SIGNS = {PLUS: records.PLUS_CODE, BANG: records.BANG_CODE}


def _codes(text: Iterable[str], letters: str) -> list[int]:
    return [letters.index(one) if one in letters else _SIGNS.get(one, records.NO_LETTER) for one in text]


def _mask(text: Iterable[str], letters: str) -> int:
    return sum(1 << code for code in set(_codes(text, letters)))


def encode_tiles(tiles: Iterable[Tile], request: Request) -> np.ndarray:
    rows, letters, unit = [], request.alphabet.letters, request.emerald_luck.denominator
    for tile in tiles:
        face, kind = tile.face, request.type_of(tile)
        role = {WILDCARD: records.WILD, MIRROR: records.MIRRORING}.get(face, records.LETTERED)
        if role != records.LETTERED:
            spells = records.ALL_LETTERS
        elif len(face) > 1:
            spells = sum(code << records.CODE_BITS * at for at, code in enumerate(_codes(face, letters)))
        else:
            spells = _mask("sz" if face in "sz" and "s-is-z" in request.rules else face, letters)
        luck = request.emerald_luck.numerator if kind == "emerald" else unit
        rank = ((role * 4 - len(face)) * 2 + (tile.type is not None)) * (MAX_ADDED + 1) + tile.added
        marks = TYPES.index(kind) if kind else -1, request.is_vowel(tile), tile.locked
        rows.append((role, len(face), spells, request.points(tile), luck, *marks, 0, rank, 0, 0, 0))
    return np.array(rows, TileRecord)


def encode_rack(rack: Rack, request: Request, swaps: Sequence[Tile] = ()) -> np.ndarray:
    """The rack's tiles, and then those that a swap could bring."""
    tiles, (first, musts) = encode_tiles([*rack, *swaps], request), request.demanded(rack)
    for at in musts | {first} - {None}:
        tiles["must"][at] = 1 + (at == first)
    if swaps:
        tiles["role"][len(rack) :], tiles["rank"][len(rack) :] = records.SWAPPED, ROOM
    return tiles


@lru_cache(512)
def encode_rules(request: Request) -> Any:
    """The modifiers, in their order, and then the filters."""
    scoring, effects, letters = records.new(RulesRecord), request.effects, request.alphabet.letters
    texts = [(Form.PREFIX, request.prefix), (Form.SUFFIX, request.suffix), (Form.SUBSTRING, request.contains)]
    filters = [Effect(Condition(form, text=text)) for form, text in texts if text]
    for number, effect in enumerate([*effects, *filters]):
        _fill(scoring["rules"][number], required=number >= len(effects), **_rule(effect, letters, request.vowels))

    weights = np.ones((MAX_TILES + 1, MAX_TILES, 2))  # [tiles, slot, is a vowel]
    for effect in (effect for effect in effects if effect.tile_times > 1):
        for tiles in effect.tiles:
            slots = [at for at in range(tiles) if at + 1 in effect.slots or at - tiles in effect.slots]
            weights[tiles, slots, int(effect.vowels_only) :] *= effect.tile_times
    extras = (weights - 1).sum(axis=1)
    twins = math.prod(effect.twin_times for effect in effects)
    scoring["growth"] = _growth(request, (MAX_TILES + extras.max()) * (MAX_LETTERS * twins if twins > 1 else 1))
    if extras.max() < 2**53:  # or else `lay_out` refuses
        _fill(scoring["lengths"], bonus=LENGTH_BONUS, extra=extras[:, 0], vowel_extra=extras[:, 1] - extras[:, 0])
        _fill(scoring["lengths"], tail_extra=(weights[:, MIN_TILES:, 1] - 1).sum(axis=1))
        scoring["head"] = weights[2 * MIN_TILES + 1 :, :MIN_TILES].max(axis=0)

    scoring["alike"] = np.arange(records.CODES)
    if "s-is-z" in request.rules and {"s", "z"} <= set(letters):
        scoring["alike"][letters.index("z")] = letters.index("s")
    slot, unit = request.vowel_slot or 0, request.emerald_luck.denominator
    cap = ROOM if request.max_score is None else min(request.max_score, ROOM)
    _fill(scoring, size=len(effects) + len(filters), cap=cap, vowels=_mask(request.vowels, letters))
    _fill(scoring, least_tiles=max(request.min_length, slot), most_tiles=request.max_length, vowel_slot=slot - 1)
    _fill(scoring, twin_times=twins, dot_times=request.setting("dot_times"), unit=unit)
    return scoring


def _fill(record: Any, **fields: object) -> None:
    for name, value in fields.items():
        record[name] = value


@lru_cache(256)
def _rule(effect: Effect, letters: str, vowels: str) -> dict[str, Any]:
    when, denominator = effect.when, _denominator(effect)
    rule = {name: getattr(effect, name) for name in ("at_least", "bonus", "bonus_each", "length_times", "tile_times")}
    rule |= {"form": when.form, "least": when.least, "most": when.most, "vowels_only": effect.vowels_only}
    rule |= {"least_tiles": effect.tiles.start, "most_tiles": effect.tiles.stop - 1, "denominator": denominator}
    rule |= {"numerator": int(effect.times * denominator), "each": int(effect.times_each * denominator)}
    rule["count"] = COUNTS.index(effect.per) if effect.per else -1
    rule["front"] = sum({1 << slot - 1 for slot in effect.slots if slot > 0})
    rule["back"] = sum({1 << -slot - 1 for slot in effect.slots if slot < 0})
    if when.form in (Form.LETTERS, Form.DIFFERENT):
        rule["counted"] = _mask((letter for letter in letters if when.test(letter, vowels) > 0), letters)
        rule["others"] = min(0, *(when.test(letter, vowels) for letter in letters))
    elif when.form in (Form.NEIGHBOURS, Form.ENDS):
        partners = [_mask((b for b in letters if when.test(a, b, vowels)), letters) for a in letters]
        rule["partners"] = np.pad(partners, (0, records.CODES - len(letters)))
    elif when.form in (Form.PREFIX, Form.SUFFIX, Form.SUBSTRING):
        rule["text"] = np.pad(_codes(when.text, letters), (0, records.CODES - len(when.text)))
        rule |= {"text_length": len(when.text), "least": WHOLE}
    return rule


def _denominator(effect: Effect) -> int:
    return math.lcm(effect.times.denominator, effect.times_each.denominator)


def _growth(request: Request, weight: float) -> tuple[float, float, float]:
    effects = request.effects
    final = math.prod(float(_denominator(e) * max(1, e.times + MAX_TILES * e.times_each)) for e in effects)
    bonus = LENGTH_BONUS[-1] * math.prod(float(e.length_times) for e in effects) + sum(e.bonus for e in effects)
    by_tile = 2 * request.setting("dot_times") * weight + MAX_TILES * sum(effect.bonus_each for effect in effects)
    powers = sum(effect.times_each > 0 and effect.per in COUNTS[-2:] for effect in effects)
    return by_tile * final, (bonus + 1) * request.emerald_luck.denominator * final, powers
