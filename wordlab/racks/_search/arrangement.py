"""The best arrangement of one play, by branch and bound over the tiles."""

from __future__ import annotations

from typing import Any

from wordlab._runtime.compiled import inner
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.bounds import count_tiles, greatest_within
from wordlab.racks._search.encoding import ROOM
from wordlab.racks._search.index import bit_count
from wordlab.racks._search.records import (
    BANG_CODE,
    LETTERED,
    MIRRORING,
    PLUS_CODE,
    SWAPPED,
    Frame,
    RackRecord,
    RulesRecord,
    Workspace,
)
from wordlab.racks._search.supply import DOT, GOLDEN, measure_play, repeats, spells

GAVE_UP = -1


@inner
def _weigh(scoring: RulesRecord, verdicts: Any, work: Workspace, tiles: int) -> tuple[int, int, int]:
    """Set the slots' multipliers for a play of so many tiles. Return its bonus, and its multiplier as a fraction.

    The rules that count tiles are only listed, for `_total`.
    """
    bonus, length_bonus, numerator, denominator = 0, scoring.lengths[tiles].bonus, 1, scoring.unit
    work.counters = 0
    for slot in range(tiles):
        work.weights[slot, 0] = work.weights[slot, 1] = 1
    for number in range(scoring.size):
        rule = scoring.rules[number]
        if verdicts[number] and rule.least_tiles <= tiles <= rule.most_tiles:
            denominator *= rule.denominator
            if rule.count >= 0:
                work.counting[work.counters] = number
                work.counters += 1
                continue
            bonus, length_bonus = bonus + rule.bonus, length_bonus * rule.length_times
            numerator *= rule.numerator + rule.each * (verdicts[number] - 1)
            for slot in range(tiles if rule.tile_times > 1 else 0):
                if (rule.front >> slot | rule.back >> tiles - 1 - slot) & 1:
                    work.weights[slot, 1] *= rule.tile_times
                    work.weights[slot, 0] *= 1 if rule.vowels_only else rule.tile_times
    return (bonus + length_bonus) * scoring.unit, numerator, denominator


@inner
def _total(
    rack: RackRecord, scoring: RulesRecord, work: Workspace, frame: Frame, total: int, left: int, lost: int
) -> int:
    """The total under the rules that count tiles, or with slots `left`, the most it can be. A swap has `lost` one."""
    times = 1
    for at in range(work.counters):
        rule = scoring.rules[work.counting[at]]
        count = count_tiles(rule, rack, frame.used, left, frame.lowest_consonant, frame.last_points, lost)
        holds = count >= rule.at_least
        total += (rule.bonus + rule.bonus_each * count) * holds * scoring.unit
        times *= max(rule.numerator + rule.each * count, rule.denominator * (left > 0)) if holds else rule.denominator
    return total * times


@inner
def _bound_multipliers(rack: RackRecord, scoring: RulesRecord, work: Workspace, length: int, tiles: int) -> None:
    """Set the most that the slots' multipliers, the twins and the ! tiles can add, from each slot or letter on."""
    text, places, bang_points = work.text, work.places, (rack.size - tiles) * rack.bang_luck
    work.extras[tiles] = places[length].twin_points = 0
    for slot in range(tiles - 1, -1, -1):
        most = 0
        for at in range(slot, slot + length - tiles + 1):
            weight = work.weights[slot, scoring.vowels >> text[at] & 1]
            most = max(most, (weight - 1) * places[at].peak + weight * bang_points * (text[at] == BANG_CODE))
        work.extras[slot] = work.extras[slot + 1] + most
    for at in range(length - 1, -1, -1):
        weight = 0
        if places[at].twin:
            for slot in range(max(0, at - length + tiles), min(at + 1, tiles)):
                weight = max(weight, work.weights[slot, 1])
        places[at].twin_points = places[at + 1].twin_points + (scoring.twin_times - 1) * weight * places[at].peak


@inner
def _supply(scoring: RulesRecord, work: Workspace, at: int, width: int, change: int) -> int:
    """Let a tile without letters of its own supply these, or take that back. Return how many were lacking."""
    lacked = 0
    for offset in range(at, at + width):
        code = scoring.alike[work.text[offset]]
        lacked += work.lacking[code] > 0
        work.lacking[code] += change
    return lacked


@inner
def _lay(rack: RackRecord, scoring: RulesRecord, work: Workspace, slot: int, length: int, tiles: int) -> bool:
    """Put the frame's choice into its slot and fill the next frame, if the rules allow that."""
    frame, text = work.frames[slot], work.text
    tile, at = rack.tiles[frame.choice], frame.at
    width, points, used = tile.width, tile.points, frame.used | tile.bit
    if frame.used & tile.bit or tile.equals & ~frame.used:
        return False
    if tile.role == MIRRORING:
        width, points = frame.last_width, points + frame.last_points
        if not width or not repeats(work, at, width, length):
            return False
    elif not spells(tile, work, at, length) or (tile.role == SWAPPED and frame.swapped):
        return False
    letters_left, slots_left = length - at - width, tiles - slot - 1
    if not slots_left <= letters_left <= 3 * slots_left or bit_count(rack.musts & ~used) > slots_left:
        return False
    if (slot == scoring.vowel_slot and not tile.vowel) or rack.firsts & ~used:
        return False
    is_letter = text[at] < PLUS_CODE
    if is_letter and (not letters_left or text[at + width] >= PLUS_CODE) and slot + 1 - frame.word_start < MIN_TILES:
        return False

    work.frames[slot + 1] = frame
    after = work.frames[slot + 1]
    if tile.role != LETTERED:
        after.missing -= _supply(scoring, work, at, width, -1)
        after.jokers -= 3 if tile.role == MIRRORING and rack.wide else 1
        after.swapped |= tile.role == SWAPPED
    if is_letter and not tile.vowel and bit_count(tile.spells) <= 2 and tile.width == 1:
        after.lowest_consonant = points if frame.lowest_consonant < 0 else min(frame.lowest_consonant, points)
    after.bare += points * tile.luck
    points += (rack.size - tiles) * (text[at] == BANG_CODE)
    score = points * tile.luck * work.weights[slot, tile.vowel]
    twinned = frame.last_width == width and repeats(work, at, width, length)
    if twinned:
        after.total += (scoring.twin_times - 1) * (score + (0 if frame.last_twinned else frame.last_score))
    after.choice, after.used, after.at, after.total = -1, used, at + width, after.total + score
    after.word_start = frame.word_start if is_letter else slot + 1
    after.last_width, after.last_points = width * is_letter, points
    after.last_score, after.last_twinned = score, twinned
    return True


@inner
def _highest_word_score(rack: RackRecord, scoring: RulesRecord, work: Workspace, slot: int) -> int:
    frame, whole = work.frames[slot], work.word
    place = work.places[frame.at]
    points = frame.total + min(place.points, whole.points - frame.bare) + work.extras[slot] + place.twin_points
    if frame.last_width and not frame.last_twinned and work.places[frame.at - frame.last_width].twin:
        points += (scoring.twin_times - 1) * frame.last_score
    goldens = min(bit_count(frame.used & rack.of_type[GOLDEN]) + place.goldens, whole.goldens, rack.goldens)
    return points * max(goldens, 1) * (scoring.dot_times if whole.dot and rack.of_type[DOT] & ~frame.used else 1)


@inner
def arrange(
    rack: RackRecord, scoring: RulesRecord, verdicts: Any, work: Workspace, length: int, need: int, found: Any
) -> int:
    """Write the play's best arrangement to `found` and return its score, if that reaches `need`. Else return less."""
    frames, cap = work.frames, scoring.cap
    missing, best, last_step = measure_play(rack, scoring, work, length), need - 1, work.steps + work.budget
    work.steps += length
    if missing < 0:
        return best
    fewest = max(length - work.word.saved, scoring.least_tiles)
    for tiles in range(fewest, min(length, scoring.most_tiles, rack.playable) + 1):
        bonus, numerator, denominator = _weigh(scoring, verdicts, work, tiles)
        _bound_multipliers(rack, scoring, work, length, tiles)
        ceiling, least_times = greatest_within(cap, numerator, denominator), numerator
        for at in range(work.counters):
            rule = scoring.rules[work.counting[at]]
            least_times *= min(rule.numerator + rule.each * rule.at_least, rule.denominator)
        too_much = (cap + 1) * denominator if (cap + 1.0) * denominator < ROOM else ROOM
        root = frames[0]
        root.used = root.at = root.total = root.bare = root.swapped = root.word_start = root.last_width = 0
        root.choice = root.lowest_consonant = -1
        root.missing, root.jokers = missing, rack.wildcards + rack.mirror_letters

        slot = 0
        while slot >= 0:
            frame = frames[slot]
            so_far = frame.total * max(bit_count(frame.used & rack.of_type[GOLDEN]), 1)
            if slot == tiles:
                so_far *= scoring.dot_times if rack.tiles[frames[slot - 1].choice].type == DOT else 1
                for lost in range(1 + frame.swapped):  # a swap uses up a tile that is not played: plain, or typed
                    score = _total(rack, scoring, work, frame, so_far + bonus, 0, lost) * numerator // denominator
                    spare = rack.unlocked & ~frame.used & (rack.typed if lost else ~rack.typed)
                    if best < score <= cap and (spare or not frame.swapped):
                        best, found.size, found.loses_typed = score, tiles, lost
                        for filled in range(tiles):
                            found.positions[filled] = rack.tiles[frames[filled].choice].position
            else:
                work.steps += 1
                if work.steps > last_step:
                    work.steps = GAVE_UP
                    return need - 1
                highest = _highest_word_score(rack, scoring, work, slot) + bonus
                if (
                    best < ceiling
                    and _total(rack, scoring, work, frame, highest, tiles - slot, 0) * numerator // denominator > best
                    and (so_far + bonus) * least_times < too_much
                    and frame.missing <= frame.jokers
                ):
                    frame.choice += 1
                    while frame.choice < rack.choices and not _lay(rack, scoring, work, slot, length, tiles):
                        frame.choice += 1
                    if frame.choice < rack.choices:
                        slot += 1
                        continue
            slot -= 1
            if slot >= 0 and rack.tiles[frames[slot].choice].role != LETTERED:
                _supply(scoring, work, frames[slot].at, frame.at - frames[slot].at, 1)
    return best
