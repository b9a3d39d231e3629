"""What a rack has for each letter, and the most that it can bring to a word."""

from __future__ import annotations

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.racks._rules.tiles import MAX_TILES, TYPES
from wordlab.racks._search.encoding import ROOM
from wordlab.racks._search.index import USES, Index, bit_count, lowest_bit
from wordlab.racks._search.records import (
    ALL_LETTERS,
    BANG_CODE,
    CODE_BITS,
    CODES,
    LETTERED,
    MAX_LETTERS,
    MIRRORING,
    PLUS_CODE,
    SWAPPED,
    WILD,
    RackRecord,
    RulesRecord,
    TileRecord,
    Workspace,
)

GOLDEN, DOT = TYPES.index("golden"), TYPES.index("dot")


@inner
def code_of(tile: TileRecord, offset: int) -> int:
    """A letter of a tile that has its own."""
    if tile.width > 1:
        return tile.spells >> CODE_BITS * offset & CODES - 1
    return lowest_bit(tile.spells)


@inner
def _sort_tiles(tiles: np.ndarray, rack: RackRecord) -> None:
    rack.typed = rack.unlocked = rack.musts = rack.firsts = rack.choices = rack.size = 0
    for kind in range(len(rack.of_type)):
        rack.of_type[kind] = 0
    for position in range(len(tiles)):
        given, at = tiles[position], rack.choices
        bit = 0 if given.role == SWAPPED else 1 << position
        rack.size += bit > 0
        if given.type >= 0:
            rack.of_type[given.type] |= bit
            rack.typed |= bit
        if given.locked:
            continue
        while at and rack.tiles[at - 1].rank > given.rank:
            rack.tiles[at] = rack.tiles[at - 1]
            at -= 1
        rack.tiles[at] = given
        tile = rack.tiles[at]
        tile.position, tile.bit, tile.equals = position, bit, 0
        for earlier in range(at):
            other = rack.tiles[earlier]
            if other.spells == tile.spells and other.rank == tile.rank and other.points == tile.points:
                tile.equals |= other.bit * (other.type == tile.type and other.must == tile.must)
        rack.choices += 1
        rack.unlocked |= bit
        rack.musts |= bit * (tile.must > 0)
        rack.firsts |= bit * (tile.must > 1)


@inner
def _add_letters(tile: TileRecord, rack: RackRecord, scoring: RulesRecord) -> None:
    worth, is_sure = tile.points * tile.luck, tile.width > 1 or bit_count(tile.spells) == 1
    for offset in range(tile.width):
        code = scoring.alike[code_of(tile, offset)]
        rack.symbols[code].supply += tile.role == LETTERED
        rack.needed |= (is_sure and tile.must > 0) << code_of(tile, offset)
    if is_sure and tile.must > 1:
        rack.opening = 1 << code_of(tile, 0)
    if tile.width > 1:
        rack.wide += 1
        return
    code = scoring.alike[code_of(tile, 0)]
    symbol = rack.symbols[code]
    symbol.peak = max(symbol.peak, worth)
    if tile.role == SWAPPED:
        symbol.swap = max(symbol.swap, worth)
        return
    at = symbol.singles
    while at and rack.points_of[code, at - 1] < worth:
        rack.points_of[code, at] = rack.points_of[code, at - 1]
        at -= 1
    rack.points_of[code, at] = worth
    symbol.singles += 1
    symbol.lead = rack.points_of[code, 0] - rack.points_of[code, 1] * (symbol.singles > 1)
    rack.singles |= 1 << code
    symbol.goldens += tile.type == GOLDEN
    symbol.dot |= tile.type == DOT
    if code == BANG_CODE:
        rack.bang_luck = max(rack.bang_luck, tile.luck)


@leaf
def lay_out(index: Index, tiles: np.ndarray, scoring: RulesRecord, rack: RackRecord) -> bool:
    """Fill the rack's record from its tiles. Return whether all of its scores can be counted in 64 bits."""
    _sort_tiles(tiles, rack)
    for code in range(CODES):
        symbol = rack.symbols[code]
        symbol.singles = symbol.supply = symbol.goldens = symbol.dot = symbol.peak = symbol.swap = 0
    rack.wide = rack.wildcards = rack.mirrors = rack.mirror_added = rack.bang_luck = rack.needed = rack.singles = 0
    rack.loose_points = rack.loose_goldens = rack.loose_dot = rack.points = rack.peak = wild_peak = swap_peak = 0
    rack.mirror_luck, rack.opening = 1, ALL_LETTERS
    for choice in range(rack.choices):
        tile = rack.tiles[choice]
        worth = tile.points * tile.luck
        rack.peak = max(rack.peak, worth)
        if tile.role == SWAPPED:
            swap_peak = max(swap_peak, worth)
        else:
            rack.points += worth
        if tile.role == WILD:
            rack.wildcards, rack.loose_points = rack.wildcards + 1, rack.loose_points + worth
            wild_peak = max(wild_peak, worth)
        elif tile.role == MIRRORING:
            rack.mirrors, rack.mirror_added = rack.mirrors + 1, rack.mirror_added + tile.points * scoring.unit
            rack.mirror_luck = max(rack.mirror_luck, -(-tile.luck // scoring.unit))
        else:
            _add_letters(tile, rack, scoring)
            continue
        rack.loose_goldens += tile.type == GOLDEN
        rack.loose_dot |= tile.type == DOT
    rack.wildcards += len(tiles) > rack.size
    rack.playable, rack.goldens = bit_count(rack.unlocked), bit_count(rack.unlocked & rack.of_type[GOLDEN])
    rack.mirror_letters = rack.mirrors * (3 if rack.wide else 1)
    rack.peak = (rack.peak + rack.mirror_added) * rack.mirror_luck
    rack.points += swap_peak + rack.mirrors * rack.peak
    rack.lacks = 0
    for code in range(PLUS_CODE):
        rack.symbols[code].peak = max(rack.symbols[code].peak, wild_peak)
        for use in range(rack.symbols[scoring.alike[code]].supply, USES):
            rack.lacks |= index.bits[code, use]
    peak, growth = max(rack.peak + MAX_TILES * rack.bang_luck, 1.0), scoring.growth
    return (growth[0] * peak * max(rack.goldens, 1) + growth[1]) * peak ** growth[2] < ROOM


@inner
def spells(tile: TileRecord, work: Workspace, at: int, length: int) -> bool:
    if tile.width == 1:
        return tile.spells >> work.text[at] & 1 == 1
    matched = 0
    while matched < tile.width and at + matched < length and work.text[at + matched] == code_of(tile, matched):
        matched += 1
    return matched == tile.width


@inner
def repeats(work: Workspace, at: int, width: int, length: int) -> bool:
    """Whether these letters are the same as those just before."""
    end = at
    while at >= width and end < min(at + width, length) and work.text[end - width] == work.text[end] < PLUS_CODE:
        end += 1
    return end == at + width


@inner
def measure_play(rack: RackRecord, scoring: RulesRecord, work: Workspace, length: int) -> int:
    """Fill the places and the word. Return the letters that lettered tiles lack, or -1 if nothing can supply them."""
    text, lacking, word = work.text, work.lacking, work.word
    for at in range(length):
        code = scoring.alike[text[at]]
        lacking[code], work.places[at].twin = -rack.symbols[code].singles, 0
    points = goldens = swap_gain = repeated = best_mirror = saved = mirrored = missing = wide_used = 0
    word.peak = word.vowel_peak = word.twin_points = work.places[length].points = work.places[length].goldens = 0
    word.dot = rack.symbols[scoring.alike[text[length - 1]]].dot | rack.loose_dot
    for at in range(length - 1, -1, -1):
        code = scoring.alike[text[at]]
        symbol, place = rack.symbols[code], work.places[at]
        uses = lacking[code] + symbol.singles
        worth = rack.points_of[code, min(uses, MAX_TILES - 1)] * (uses < symbol.singles)
        points, goldens, missing = points + worth, goldens + (uses < symbol.goldens), missing + (uses >= symbol.singles)
        lacking[code] += 1
        peak, swap_gain = symbol.peak, max(swap_gain, symbol.swap - worth)
        repeat = 1 if at and text[at - 1] == text[at] < PLUS_CODE else 0
        for choice in range(rack.wide - 1, -1, -1):
            tile = rack.tiles[choice]
            if spells(tile, work, at, length):
                peak = max(peak, tile.points * tile.luck)
                word.dot |= tile.type == DOT and at + tile.width == length
                repeat = tile.width if repeats(work, at, tile.width, length) else repeat
                if not wide_used & tile.bit and wide_used & tile.equals == tile.equals:
                    points, goldens = points + tile.points * tile.luck, goldens + (tile.type == GOLDEN)
                    wide_used, saved = wide_used | tile.bit, saved + tile.width - 1
        if repeat:
            place.twin = work.places[at - repeat].twin = work.places[at - 1].twin = 1
            if rack.mirrors:
                peak = (peak + rack.mirror_added) * rack.mirror_luck
                repeated, best_mirror = repeated + 1, max(best_mirror, peak)
                mirrored, saved = mirrored + repeat, saved + repeat - 1
        word.peak, word.vowel_peak = max(word.peak, peak), max(word.vowel_peak, peak * (scoring.vowels >> text[at] & 1))
        word.twin_points += peak * place.twin
        place.points = points + swap_gain + rack.loose_points + min(repeated, rack.mirrors) * best_mirror
        place.goldens, place.peak = goldens + rack.loose_goldens, peak

    for choice in range(rack.wide):
        tile = rack.tiles[choice]
        for offset in range(tile.width if wide_used & tile.bit else 0):
            code = scoring.alike[code_of(tile, offset)]
            missing -= lacking[code] > 0
            lacking[code] -= 1
    word.length, word.minus_length, word.head = length, -length, ROOM
    word.points, word.goldens = work.places[0].points, work.places[0].goldens
    word.saved, word.mirrored = min(saved, MAX_LETTERS), min(mirrored, rack.mirror_letters)
    return missing if missing <= rack.wildcards + word.mirrored and length - saved <= rack.playable else -1
