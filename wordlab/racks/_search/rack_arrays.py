"""A rack as the kernels see it: kinds of tile, and the most that each letter can bring."""

from __future__ import annotations

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import BANG, MIRROR, PLUS, WILDCARD, Rack, Tile
from wordlab.racks._search.index import BITS, MAX_LETTERS

# A play is a string of these symbols, so + and ! are tiles that spell themselves.
SYMBOLS = ascii_lowercase + PLUS + BANG
PLUS_CODE, BANG_CODE = SYMBOLS.index(PLUS), SYMBOLS.index(BANG)
LETTERED, MIRRORING, WILD, SWAPPED = range(4)
_ALL_LETTERS = (1 << 26) - 1


class _Kind(NamedTuple):
    """Equal tiles."""

    role: int
    width: int
    spells: int  # a mask of symbols, or for a wide tile five bits for each of its letters
    points: int
    luck: int  # an emerald's multiplier
    held: int
    golden: bool
    dot: bool
    typed: bool
    vowel: bool
    must: bool


class _Symbol(NamedTuple):
    alike: int  # the symbol that stands for all that spell each other, and has their figures
    singles: int = 0  # real tiles of one letter
    supply: int = 0  # those, and the letters of wide tiles
    goldens: int = 0
    dot: int = 0
    peak: int = 0  # the points of the best tile of one letter that can spell it
    swap: int = 0  # the points of the tile that a swap can bring


class _Totals(NamedTuple):
    size: int
    playable: int
    wide: int  # kinds
    wildcards: int  # a swap counts as one
    mirrors: int
    mirror_letters: int  # letters
    mirror_added: int
    mirror_luck: int
    loose_points: int  # these three are of the tiles that have no letter of their own
    loose_goldens: int
    loose_dot: int
    points: int
    peak: int
    goldens: int
    dots: int
    typed: int
    typed_locked: int
    musts: int
    first_kind: int  # or -1
    opening: int  # a mask of the letters that may come first
    needed: int  # a mask of symbols that every play has
    bang_luck: int


class RackArrays(NamedTuple):
    """Wide kinds come first, and the order of kinds is the order of preference."""

    kinds: np.ndarray
    symbols: np.ndarray
    worth: np.ndarray  # [symbol, n]: the points of its nth best single tile
    totals: np.ndarray  # one record
    bits: np.ndarray


class EncodedRack(NamedTuple):
    rack: RackArrays
    tiles: list[Tile]  # by kind
    positions: list[list[int]]  # by kind; none for a tile that a swap would bring


_DTYPES: dict[type, np.dtype] = {}


def records(kind: Any, rows: Sequence[tuple]) -> np.ndarray:
    """Named tuples of whole numbers as an array, in which a kernel can read them by name."""
    if kind not in _DTYPES:
        _DTYPES[kind] = np.dtype([(name, np.int64) for name in kind._fields])
    return np.array(rows, _DTYPES[kind])


def mask_of(symbols: str) -> int:
    return sum(1 << SYMBOLS.index(symbol) for symbol in set(symbols))


def encode_rack(rack: Rack, request: Request, swap_letters: str = "") -> EncodedRack:
    first, musts = request.demanded(rack)
    groups: dict[tuple[Tile, bool, bool], list[int]] = {}
    for at, tile in enumerate(rack):
        if not tile.locked:
            groups.setdefault((tile, at == first, at == first or at in musts), []).append(at)
    order = sorted(groups, key=lambda key: (_role(key[0]), -len(key[0].face), key[0].type is not None, key[0].added))
    tiles = [tile for tile, *_ in order] + [Tile(letter) for letter in swap_letters]
    positions = [groups[key] for key in order] + [[] for _ in swap_letters]
    kinds = [
        _kind(tile, len(places), first in places or not musts.isdisjoint(places), request)
        for tile, places in zip(tiles, positions, strict=True)
    ]
    first_kind = next((number for number, places in enumerate(positions) if first in places), -1)
    symbols, worth = _by_symbol(tiles, kinds, request)
    totals = _totals(rack, tiles, kinds, first_kind, request)
    rack = RackArrays(records(_Kind, kinds), records(_Symbol, symbols), worth, records(_Totals, [totals]), BITS)
    return EncodedRack(rack, tiles, positions)


def _role(tile: Tile) -> int:
    return {WILDCARD: WILD, MIRROR: MIRRORING}.get(tile.face, LETTERED)


def _kind(tile: Tile, held: int, must: bool, request: Request) -> _Kind:
    role, face, kind_of = _role(tile) if held else SWAPPED, tile.face, request.type_of(tile)
    if role in (WILD, MIRRORING):
        spells = _ALL_LETTERS
    elif len(face) > 1:
        spells = sum(SYMBOLS.index(letter) << 5 * at for at, letter in enumerate(face))
    else:
        spells = mask_of("sz" if face in "sz" and "s-is-z" in request.rules else face)
    flags = kind_of == "golden", kind_of == "dot", kind_of is not None, request.is_vowel(tile), must
    return _Kind(role, len(face), spells, request.points(tile), request.luck(tile), held or 1, *flags)


def _by_symbol(tiles: list[Tile], kinds: list[_Kind], request: Request) -> tuple[list[_Symbol], np.ndarray]:
    alike = SYMBOLS.replace("z", "s") if "s-is-z" in request.rules else SYMBOLS
    wild_peak = max((kind.points * kind.luck for kind in kinds if kind.role == WILD), default=0)
    symbols = [_Symbol(SYMBOLS.index(one), peak=wild_peak * one.isalpha()) for one in alike]
    worth = np.zeros((len(SYMBOLS), MAX_LETTERS + 1), np.int64)
    for tile, kind in sorted(zip(tiles, kinds, strict=True), key=lambda pair: -pair[1].points * pair[1].luck):
        for letter in tile.face if kind.role in (LETTERED, SWAPPED) else "":
            code, singles, supply, goldens, dot, peak, swap = symbols[symbols[SYMBOLS.index(letter)].alike]
            if kind.role == SWAPPED:
                peak, swap = max(peak, kind.points), max(swap, kind.points)
            elif kind.width > 1:
                supply += kind.held
            else:
                worth[code, singles : singles + kind.held] = kind.points * kind.luck
                singles, supply, goldens = singles + kind.held, supply + kind.held, goldens + kind.golden * kind.held
                dot, peak = dot | kind.dot, max(peak, kind.points * kind.luck)
            symbols[code] = _Symbol(code, singles, supply, goldens, dot, peak, swap)
    return symbols, worth


def _totals(rack: Rack, tiles: list[Tile], kinds: list[_Kind], first_kind: int, request: Request) -> _Totals:
    held = [kind for kind in kinds if kind.role != SWAPPED for _ in range(kind.held)]
    wild, mirrors = ([kind for kind in held if kind.role == role] for role in (WILD, MIRRORING))
    swaps = [kind.points for kind in kinds if kind.role == SWAPPED]
    wide = sum(kind.width > 1 for kind in kinds)
    mirror_added, mirror_luck = sum(kind.points for kind in mirrors), max((kind.luck for kind in mirrors), default=1)
    peak = (max((kind.points * kind.luck for kind in kinds), default=0) + mirror_added) * mirror_luck
    # The symbols that a kind is sure to spell
    sure = [
        tile.face if kind.width > 1 or kind.spells.bit_count() == 1 else ""
        for tile, kind in zip(tiles, kinds, strict=True)
    ]
    return _Totals(
        size=len(rack),
        playable=len(held),
        wide=wide,
        wildcards=len(wild) + bool(swaps),
        mirrors=len(mirrors),
        mirror_letters=len(mirrors) * (3 if wide else 1),
        mirror_added=mirror_added,
        mirror_luck=mirror_luck,
        loose_points=sum(kind.points * kind.luck for kind in wild),
        loose_goldens=sum(kind.golden for kind in wild + mirrors),
        loose_dot=any(kind.dot for kind in wild + mirrors),
        points=sum(kind.points * kind.luck for kind in held) + max(swaps, default=0) + len(mirrors) * peak,
        peak=peak,
        goldens=sum(kind.golden for kind in held),
        dots=sum(kind.dot for kind in held),
        typed=sum(kind.typed for kind in held),
        typed_locked=sum(tile.locked and request.type_of(tile) is not None for tile in rack),
        musts=sum(kind.must for kind in held),
        first_kind=first_kind,
        opening=mask_of(sure[first_kind][0]) if first_kind >= 0 and sure[first_kind] else _ALL_LETTERS,
        needed=mask_of("".join(face for face, kind in zip(sure, kinds, strict=True) if kind.must)),
        bang_luck=max((kind.luck for kind in held if kind.spells == 1 << BANG_CODE), default=1),
    )
