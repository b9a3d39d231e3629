"""The best arrangement of one play, by branch and bound over the kinds of tile."""

from __future__ import annotations

from typing import Any

import numpy as np

from wordlab._runtime.compiled import inner
from wordlab.racks._rules.catalogue import SPARES_NEEDED
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.candidates import Workspace, measure_play, repeats, spells
from wordlab.racks._search.rack_arrays import BANG_CODE, LETTERED, MIRRORING, PLUS_CODE, SWAPPED, RackArrays
from wordlab.racks._search.rule_arrays import NO_CAP, RuleArrays

GAVE_UP = -1


@inner
def _weigh(scoring: RuleArrays, verdicts: np.ndarray, work: Workspace, tiles: int) -> tuple[int, int, int]:
    """Set the slots' multipliers for a play of so many tiles. Return its bonus, and its multiplier as a fraction."""
    bonus, length_bonus, numerator, denominator = 0, scoring.lengths[tiles].bonus, 1, 1
    for slot in range(tiles):
        work.weights[slot, 0] = work.weights[slot, 1] = 1
    for number in range(len(scoring.rules)):
        rule = scoring.rules[number]
        if verdicts[number] and rule.least_tiles <= tiles <= rule.most_tiles:
            bonus, length_bonus = bonus + rule.bonus, length_bonus * rule.length_times
            numerator *= verdicts[number] if rule.times_count else rule.numerator
            denominator *= rule.denominator
            for slot in range(tiles if rule.tile_times > 1 else 0):
                if (rule.front >> slot | rule.back >> tiles - 1 - slot) & 1:
                    work.weights[slot, 1] *= rule.tile_times
                    work.weights[slot, 0] *= 1 if rule.vowels_only else rule.tile_times
    return bonus + length_bonus, numerator, denominator


@inner
def _bound_multipliers(limits: Any, work: Workspace, length: int, tiles: int, bang_points: int) -> None:
    """Set the most that the slots' multipliers, the twins and the ! tiles can add, from each slot or letter on."""
    text, places = work.text, work.places
    work.extras[tiles] = places[length].twin_points = 0
    for slot in range(tiles - 1, -1, -1):
        most = 0
        for at in range(slot, slot + length - tiles + 1):
            weight = work.weights[slot, limits.vowels >> text[at] & 1]
            most = max(most, (weight - 1) * places[at].peak + weight * bang_points * (text[at] == BANG_CODE))
        work.extras[slot] = work.extras[slot + 1] + most
    for at in range(length - 1, -1, -1):
        weight = 0
        if places[at].twin:
            for slot in range(max(0, at - length + tiles), min(at + 1, tiles)):
                weight = max(weight, work.weights[slot, 1])
        places[at].twin_points = places[at + 1].twin_points + (limits.twin_times - 1) * weight * places[at].peak


@inner
def _supply(rack: RackArrays, work: Workspace, at: int, width: int, change: int) -> int:
    """Let a tile that is not real supply these letters, or take that back. Return how many were lacking."""
    lacked = 0
    for offset in range(at, at + width):
        code = rack.symbols[work.text[offset]].alike
        lacked += work.lacking[code] > 0
        work.lacking[code] += change
    return lacked


@inner
def _lay(rack: RackArrays, limits: Any, work: Workspace, slot: int, length: int, tiles: int) -> bool:
    """Put the frame's kind into its slot and fill the next frame, if the rules allow that."""
    frame, totals, text = work.frames[slot], rack.totals[0], work.text
    kind, at = rack.kinds[frame.kind], frame.at
    width, points = kind.width, kind.points
    if kind.role == MIRRORING:
        width, points = frame.last_width, points + frame.last_points
        if not width or not repeats(text, at, width, length):
            return False
    elif not spells(kind, text, at, length) or (kind.role == SWAPPED and frame.swapped):
        return False
    letters_left, slots_left = length - at - width, tiles - slot - 1
    if not slots_left <= letters_left <= 3 * slots_left or frame.musts - kind.must > slots_left:
        return False
    if (slot == limits.vowel_slot and not kind.vowel) or (slot == 0 and totals.first_kind not in (-1, frame.kind)):
        return False
    is_letter = text[at] < PLUS_CODE
    if is_letter and (not letters_left or text[at + width] >= PLUS_CODE) and slot + 1 - frame.word_start < MIN_TILES:
        return False

    work.frames[slot + 1] = frame
    after = work.frames[slot + 1]
    if kind.role != LETTERED:
        after.missing -= _supply(rack, work, at, width, -1)
        after.mirrors -= kind.role == MIRRORING
        after.wildcards -= kind.role != MIRRORING
        after.swapped |= kind.role == SWAPPED
    after.bare += points * kind.luck
    points += (totals.size - tiles) * (text[at] == BANG_CODE)
    score = points * kind.luck * work.weights[slot, kind.vowel]
    twinned = frame.last_width == width and repeats(text, at, width, length)
    if twinned:
        after.total += (limits.twin_times - 1) * (score + (0 if frame.last_twinned else frame.last_score))
    after.kind, after.at, after.total = -1, at + width, after.total + score
    after.goldens, after.dots = frame.goldens + kind.golden, frame.dots - kind.dot
    after.musts, after.typed = frame.musts - kind.must, frame.typed - kind.typed
    after.word_start = frame.word_start if is_letter else slot + 1
    after.last_width, after.last_points = width * is_letter, points
    after.last_score, after.last_twinned = score, twinned
    work.left[frame.kind] -= 1
    return True


@inner
def _lift(rack: RackArrays, work: Workspace, slot: int) -> None:
    frame = work.frames[slot]
    work.left[frame.kind] += 1
    if rack.kinds[frame.kind].role != LETTERED:
        _supply(rack, work, frame.at, work.frames[slot + 1].at - frame.at, 1)


@inner
def _highest_word_score(totals: Any, limits: Any, work: Workspace, slot: int) -> int:
    frame, whole = work.frames[slot], work.summary[0]
    place = work.places[frame.at]
    points = frame.total + min(place.points, whole.points - frame.bare) + work.extras[slot] + place.twin_points
    if frame.last_width and not frame.last_twinned and work.places[frame.at - frame.last_width].twin:
        points += (limits.twin_times - 1) * frame.last_score
    goldens = min(frame.goldens + place.goldens, whole.goldens, totals.goldens)
    return points * max(goldens, 1) * (2 if whole.dot and frame.dots else 1)


@inner
def arrange(
    rack: RackArrays, scoring: RuleArrays, verdicts: np.ndarray, work: Workspace, length: int, need: int, found: Any
) -> int:
    """Write the play's best arrangement to `found` and return its score, if that reaches `need`. Else return less."""
    totals, limits, frames = rack.totals[0], scoring.limits[0], work.frames
    missing, best, last_step = measure_play(rack, work, length), need - 1, work.steps[0] + work.steps[1]
    work.steps[0] += length
    if missing < 0:
        return best
    for number in range(len(rack.kinds)):
        work.left[number] = rack.kinds[number].held
    widest = 3 if totals.wide else 1

    fewest = max(length - work.summary[0].saved, limits.least_tiles)
    for tiles in range(fewest, min(length, limits.most_tiles, totals.playable) + 1):
        bonus, numerator, denominator = _weigh(scoring, verdicts, work, tiles)
        _bound_multipliers(limits, work, length, tiles, (totals.size - tiles) * totals.bang_luck)
        most = 1 << 62  # the greatest sum within the cap
        if limits.cap != NO_CAP and numerator and (limits.cap + 1.0) * denominator < most:
            most = ((limits.cap + 1) * denominator - 1) // numerator
        root = frames[0]
        root.kind, root.at, root.total, root.bare, root.goldens, root.swapped, root.word_start = -1, 0, 0, 0, 0, 0, 0
        root.missing, root.wildcards, root.mirrors, root.musts = missing, totals.wildcards, totals.mirrors, totals.musts
        root.typed, root.dots, root.last_width, root.last_points = totals.typed, totals.dots, 0, 0

        slot = 0
        while slot >= 0:
            frame = frames[slot]
            if slot == tiles:
                word_score = frame.total * max(frame.goldens, 1) * (1 + rack.kinds[frames[slot - 1].kind].dot)
                plain_left = totals.playable - (tiles - frame.swapped) - frame.typed
                for takes_typed in range(1 + frame.swapped):  # a swap uses up a tile that is not played
                    spares = frame.typed + totals.typed_locked - takes_typed
                    total = (word_score + bonus) * (limits.spare_times if spares >= SPARES_NEEDED else 1)
                    can_swap = not frame.swapped or (frame.typed if takes_typed else plain_left) > 0
                    if can_swap and total <= most and total * numerator // denominator > best:
                        best = total * numerator // denominator
                        for filled in range(tiles):
                            found.kinds[filled] = frames[filled].kind
                        found.tiles, found.takes_typed = tiles, takes_typed
            else:
                work.steps[0] += 1
                if work.steps[0] > last_step:
                    work.steps[0] = GAVE_UP
                    return need - 1
                spare_times = limits.spare_times if frame.typed + totals.typed_locked >= SPARES_NEEDED else 1
                highest = min((_highest_word_score(totals, limits, work, slot) + bonus) * spare_times, most)
                if (
                    highest * numerator >= (best + 1) * denominator
                    and frame.total * max(frame.goldens, 1) + bonus <= most
                    and frame.missing <= frame.wildcards + frame.mirrors * widest
                ):
                    frame.kind += 1
                    while frame.kind < len(rack.kinds) and not (
                        work.left[frame.kind] and _lay(rack, limits, work, slot, length, tiles)
                    ):
                        frame.kind += 1
                    if frame.kind < len(rack.kinds):
                        slot += 1
                        continue
            slot -= 1
            if slot >= 0:
                _lift(rack, work, slot)
    return best
