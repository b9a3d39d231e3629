"""The kernels that lay tiles: which words a rack may spell, and the best arrangement of a play.

Both start from `_survey`, which bounds what each ending of a play can score.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._compiled import inner, kernel, leaf, popcount
from wordlab.racks._catalogue import SPARES_NEEDED
from wordlab.racks._index import MAX_LETTERS, Index
from wordlab.racks._scheme import NO_CAP, Scheme
from wordlab.racks._stock import ECHO, JOIN, REAL, SHOUT, SWAPPED, SYMBOLS, Stock, mask_of, records
from wordlab.racks._tiles import MAX_TILES, MIN_TILES

GAVE_UP = -1
_SYMBOLS, _VOWELS = len(SYMBOLS), mask_of("aeiouy")
_PLACES = 2 * MAX_LETTERS + MAX_TILES + 2
_STEPS_A_CALL = 1_000_000

# The most that a word can bring. saved: letters less tiles; echoed: letters that mirrors can supply
WORD = np.dtype(
    [(name, np.int64) for name in ("points", "peak", "vowel_peak", "twin_points", "start")]
    + [(name, np.int32) for name in ("number", "mask")]
    + [(name, np.int8) for name in ("length", "saved", "echoed", "goldens", "dot", "first", "last")]
)
# points and goldens are for the rest of the play, from this letter on
_PLACE = np.dtype([(name, np.int64) for name in ("points", "goldens", "peak", "twin", "twin_points")])


class _Frame(NamedTuple):
    """A play so far, before a slot is filled."""

    kind: int  # the last one tried in the slot
    at: int  # in the text
    total: int
    bare: int  # the total without the slots' multipliers
    goldens: int
    swapped: int
    word_start: int
    missing: int  # this and the next five: what is left
    wildcards: int
    mirrors: int
    musts: int
    typed: int
    dots: int
    last_width: int
    last_points: int
    last_score: int
    last_twinned: int


class Desk(NamedTuple):
    """Room to work in."""

    text: np.ndarray
    places: np.ndarray
    lacking: np.ndarray  # by symbol: how many more the rest of the play needs than the real tiles give
    left: np.ndarray  # by kind
    summary: np.ndarray  # one WORD
    weights: np.ndarray  # [slot, is a vowel]
    extras: np.ndarray  # by slot: the most that the multipliers from there on can add
    frames: np.ndarray
    steps: np.ndarray  # [taken, most for one play]


class Best(NamedTuple):
    """The best plays so far, as a heap with the worst first."""

    heap: np.ndarray  # score, key, row
    rows: np.ndarray  # the kind in each slot, the number of tiles, and whether a swap takes a typed tile
    state: np.ndarray  # the size of the heap, and the least score wanted


def new_desk(stock: Stock, budget: int) -> Desk:
    return Desk(
        np.empty(_PLACES, np.int64),
        np.empty(_PLACES, _PLACE),
        np.empty(_SYMBOLS, np.int64),
        np.empty(len(stock.kinds), np.int64),
        np.empty(1, WORD),
        np.empty((MAX_TILES, 2), np.int64),
        np.empty(MAX_TILES + 1, np.int64),
        np.empty(MAX_TILES + 1, records(_Frame, []).dtype),
        np.array([0, budget]),
    )


def new_best(top: int, least: int) -> Best:
    return Best(np.empty((top, 3), np.int64), np.empty((top + 1, MAX_TILES + 2), np.uint8), np.array([0, least]))


@inner
def _spells(kind: Any, text: np.ndarray, at: int, length: int) -> bool:
    if kind.width == 1:
        return kind.spells >> text[at] & 1 == 1
    if at + kind.width > length:
        return False
    for offset in range(kind.width):  # noqa: SIM110 - numba has no all() of a generator
        if text[at + offset] != kind.spells >> 5 * offset & 31:
            return False
    return True


@inner
def _repeats(text: np.ndarray, at: int, width: int, length: int) -> bool:
    """Whether these letters are the same as those just before."""
    if at < width or at + width > length:
        return False
    for offset in range(at, at + width):  # noqa: SIM110
        if text[offset] != text[offset - width] or text[offset] >= JOIN:
            return False
    return True


@inner
def _survey(stock: Stock, desk: Desk, length: int) -> int:
    """Fill the places and the summary. Return the letters that real tiles lack, or -1 if nothing can supply them."""
    text, lacking, totals, summary = desk.text, desk.lacking, stock.totals[0], desk.summary[0]
    for code in range(_SYMBOLS):
        lacking[code] = 0
    for number in range(totals.wide):
        desk.left[number] = stock.kinds[number].held
    for at in range(length + 1):
        desk.places[at].twin = 0
    points = goldens = swap_gain = echoes = best_echo = saved = echoed = highest = vowel_peak = twin_points = 0
    dot = stock.symbols[stock.symbols[text[length - 1]].alike].dot | totals.loose_dot
    for at in range(length - 1, -1, -1):
        code = stock.symbols[text[at]].alike
        symbol, worth = stock.symbols[code], stock.worth[code, min(lacking[code], MAX_LETTERS)]
        points, goldens = points + worth, goldens + (lacking[code] < symbol.goldens)
        lacking[code] += 1
        peak, swap_gain, echo = symbol.peak, max(swap_gain, symbol.swap - worth), 0
        if _repeats(text, at, 1, length):
            echo = 1
        for number in range(totals.wide):
            kind = stock.kinds[number]
            if _spells(kind, text, at, length):
                peak = max(peak, kind.points * kind.luck)
                dot |= kind.dot & (at + kind.width == length)
                if _repeats(text, at, kind.width, length):
                    echo = kind.width
                if desk.left[number]:
                    desk.left[number] -= 1
                    points, goldens, saved = (
                        points + kind.points * kind.luck,
                        goldens + kind.golden,
                        saved + kind.width - 1,
                    )
        if echo:
            desk.places[at].twin = desk.places[at - echo].twin = desk.places[at - 1].twin = 1
            if totals.mirrors:
                peak = (peak + totals.mirror_added) * totals.mirror_luck
                echoes, best_echo, echoed, saved = echoes + 1, max(best_echo, peak), echoed + echo, saved + echo - 1
        place, highest = desk.places[at], max(highest, peak)
        vowel_peak = max(vowel_peak, peak * (_VOWELS >> text[at] & 1))
        twin_points += peak * place.twin
        place.points = points + swap_gain + totals.loose_points + min(echoes, totals.mirrors) * best_echo
        place.goldens, place.peak = goldens + totals.loose_goldens, peak
    desk.places[length].points = desk.places[length].goldens = 0

    for number in range(totals.wide):
        kind = stock.kinds[number]
        for offset in range(kind.width):
            lacking[stock.symbols[kind.spells >> 5 * offset & 31].alike] -= kind.held - desk.left[number]
    missing = 0
    for code in range(_SYMBOLS):
        lacking[code] -= stock.symbols[code].singles
        missing += max(lacking[code], 0)
    summary.points, summary.peak, summary.goldens, summary.dot = (
        desk.places[0].points,
        highest,
        desk.places[0].goldens,
        dot,
    )
    summary.saved, summary.echoed = min(saved, MAX_LETTERS), min(echoed, totals.mirror_reach)
    summary.vowel_peak, summary.twin_points = vowel_peak, twin_points
    return missing if missing <= totals.wildcards + summary.echoed and length - saved <= totals.playable else -1


@kernel
def sift(index: Index, stock: Stock) -> tuple[np.ndarray, np.ndarray]:
    """The words whose signatures the rack can meet, the longest first; and how many have at least each length."""
    totals, beyond = stock.totals[0], np.uint64(0)
    for letter in range(26):
        for use in range(stock.symbols[stock.symbols[letter].alike].supply, 4):
            beyond |= stock.bits[letter, use]
    jokers, signatures = np.uint64(totals.wildcards + totals.mirror_reach), index.signatures
    numbers, count = np.empty(len(signatures) + 1, np.int32), 0
    for number in range(len(signatures)):
        numbers[count] = number
        count += popcount(signatures[number] & beyond) <= jokers

    ends = np.zeros(MAX_LETTERS + 2, np.int64)  # a counting sort
    for number in numbers[:count]:
        ends[MAX_LETTERS + 1 - (index.starts[number + 1] - index.starts[number])] += 1
    for group in range(1, len(ends)):  # np.cumsum would make numba load scipy.linalg
        ends[group] += ends[group - 1]
    ordered = np.empty(count, np.int32)
    for number in numbers[:count]:
        group = MAX_LETTERS - (index.starts[number + 1] - index.starts[number])
        ordered[ends[group]] = number
        ends[group] += 1
    return ordered, ends[: MAX_LETTERS + 1][::-1].copy()


@leaf
def describe(index: Index, stock: Stock, desk: Desk, numbers: np.ndarray, words: np.ndarray, found: np.ndarray) -> int:
    """Write out those of the words that the rack may spell, and their signatures. Return how many."""
    signatures, kept = index.signatures, 0
    for number in numbers:
        start = index.starts[number]
        length = index.starts[number + 1] - start
        _write(index, number, desk.text, 0)
        if _survey(stock, desk, length) >= 0:
            words[kept], found[kept] = desk.summary[0], signatures[number]
            word = words[kept]
            word.number, word.start, word.length = number, start, length
            word.mask, word.first, word.last = (
                signatures[number] & np.uint64((1 << 26) - 1),
                desk.text[0],
                desk.text[length - 1],
            )
            kept += 1
    return kept


@inner
def _write(index: Index, number: int, text: np.ndarray, at: int) -> int:
    for place in range(index.starts[number], index.starts[number + 1]):
        text[at] = index.letters[place]
        at += 1
    return at


@inner
def _weigh(scheme: Scheme, verdicts: np.ndarray, desk: Desk, tiles: int) -> tuple[int, int, int]:
    """Set the slots' multipliers for a play of so many tiles. Return its bonus, and its multiplier as a fraction."""
    bonus, length_bonus, numerator, denominator = 0, scheme.lengths[tiles].bonus, 1, 1
    for slot in range(tiles):
        desk.weights[slot, 0] = desk.weights[slot, 1] = 1
    for number in range(len(scheme.rules)):
        rule = scheme.rules[number]
        if verdicts[number] and rule.least_tiles <= tiles <= rule.most_tiles:
            bonus, length_bonus = bonus + rule.bonus, length_bonus * rule.length_times
            numerator *= verdicts[number] if rule.times_count else rule.numerator
            denominator *= rule.denominator
            for slot in range(tiles if rule.tile_times > 1 else 0):
                if (rule.front >> slot | rule.back >> tiles - 1 - slot) & 1:
                    desk.weights[slot, 1] *= rule.tile_times
                    desk.weights[slot, 0] *= 1 if rule.vowels_only else rule.tile_times
    return bonus + length_bonus, numerator, denominator


@inner
def _bound_multipliers(limits: Any, desk: Desk, length: int, tiles: int, shout_points: int) -> None:
    """Set the most that the slots' multipliers, the twins and the ! tiles can add, from each slot or letter on."""
    text, places = desk.text, desk.places
    desk.extras[tiles] = places[length].twin_points = 0
    for slot in range(tiles - 1, -1, -1):
        most = 0
        for at in range(slot, slot + length - tiles + 1):
            weight = desk.weights[slot, limits.vowels >> text[at] & 1]
            most = max(most, (weight - 1) * places[at].peak + weight * shout_points * (text[at] == SHOUT))
        desk.extras[slot] = desk.extras[slot + 1] + most
    for at in range(length - 1, -1, -1):
        weight = 0
        if places[at].twin:
            for slot in range(max(0, at - length + tiles), min(at + 1, tiles)):
                weight = max(weight, desk.weights[slot, 1])
        places[at].twin_points = places[at + 1].twin_points + (limits.twin_times - 1) * weight * places[at].peak


@inner
def _supply(stock: Stock, desk: Desk, at: int, width: int, change: int) -> int:
    """Let a tile that is not real supply these letters, or take that back. Return how many were lacking."""
    lacked = 0
    for offset in range(at, at + width):
        code = stock.symbols[desk.text[offset]].alike
        lacked += desk.lacking[code] > 0
        desk.lacking[code] += change
    return lacked


@inner
def _lay(stock: Stock, limits: Any, desk: Desk, slot: int, length: int, tiles: int) -> bool:
    """Put the frame's kind into its slot and fill the next frame, if the rules allow that."""
    frame, totals, text = desk.frames[slot], stock.totals[0], desk.text
    kind, at = stock.kinds[frame.kind], frame.at
    width, points = kind.width, kind.points
    if kind.role == ECHO:
        width, points = frame.last_width, points + frame.last_points
        if not width or not _repeats(text, at, width, length):
            return False
    elif not _spells(kind, text, at, length) or (kind.role == SWAPPED and frame.swapped):
        return False
    letters_left, slots_left = length - at - width, tiles - slot - 1
    if not slots_left <= letters_left <= 3 * slots_left or frame.musts - kind.must > slots_left:
        return False
    if (slot == limits.vowel_slot and not kind.vowel) or (slot == 0 and totals.first_kind not in (-1, frame.kind)):
        return False
    is_letter = text[at] < JOIN
    if is_letter and (not letters_left or text[at + width] >= JOIN) and slot + 1 - frame.word_start < MIN_TILES:
        return False

    desk.frames[slot + 1] = frame
    after = desk.frames[slot + 1]
    if kind.role != REAL:
        after.missing -= _supply(stock, desk, at, width, -1)
        after.mirrors -= kind.role == ECHO
        after.wildcards -= kind.role != ECHO
        after.swapped |= kind.role == SWAPPED
    after.bare += points * kind.luck
    points += (totals.size - tiles) * (text[at] == SHOUT)
    score = points * kind.luck * desk.weights[slot, kind.vowel]
    twinned = frame.last_width == width and _repeats(text, at, width, length)
    if twinned:
        after.total += (limits.twin_times - 1) * (score + (0 if frame.last_twinned else frame.last_score))
    after.kind, after.at, after.total = -1, at + width, after.total + score
    after.goldens, after.dots = frame.goldens + kind.golden, frame.dots - kind.dot
    after.musts, after.typed = frame.musts - kind.must, frame.typed - kind.typed
    after.word_start = frame.word_start if is_letter else slot + 1
    after.last_width, after.last_points, after.last_score, after.last_twinned = (
        width * is_letter,
        points,
        score,
        twinned,
    )
    desk.left[frame.kind] -= 1
    return True


@inner
def _lift(stock: Stock, desk: Desk, slot: int) -> None:
    frame = desk.frames[slot]
    desk.left[frame.kind] += 1
    if stock.kinds[frame.kind].role != REAL:
        _supply(stock, desk, frame.at, desk.frames[slot + 1].at - frame.at, 1)


@inner
def _highest_word_score(totals: Any, limits: Any, desk: Desk, slot: int) -> int:
    frame, whole = desk.frames[slot], desk.summary[0]
    place = desk.places[frame.at]
    points = frame.total + min(place.points, whole.points - frame.bare) + desk.extras[slot] + place.twin_points
    if frame.last_width and not frame.last_twinned and desk.places[frame.at - frame.last_width].twin:
        points += (limits.twin_times - 1) * frame.last_score
    goldens = min(frame.goldens + place.goldens, whole.goldens, totals.goldens)
    return points * max(goldens, 1) * (2 if whole.dot and frame.dots else 1)


@inner
def _arrange(
    stock: Stock, scheme: Scheme, verdicts: np.ndarray, desk: Desk, length: int, need: int, row: np.ndarray
) -> int:
    """Write the play's best arrangement to `row` and return its score, if that reaches `need`. Else return less."""
    totals, limits, frames = stock.totals[0], scheme.limits[0], desk.frames
    missing, best, last_step = _survey(stock, desk, length), need - 1, desk.steps[0] + desk.steps[1]
    desk.steps[0] += length
    if missing < 0:
        return best
    for number in range(len(stock.kinds)):
        desk.left[number] = stock.kinds[number].held
    reach = 3 if totals.wide else 1

    fewest = max(length - desk.summary[0].saved, limits.least_tiles)
    for tiles in range(fewest, min(length, limits.most_tiles, totals.playable) + 1):
        bonus, numerator, denominator = _weigh(scheme, verdicts, desk, tiles)
        _bound_multipliers(limits, desk, length, tiles, (totals.size - tiles) * totals.shout_luck)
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
                word_score = frame.total * max(frame.goldens, 1) * (1 + stock.kinds[frames[slot - 1].kind].dot)
                plain_left = totals.playable - (tiles - frame.swapped) - frame.typed
                for takes_typed in range(1 + frame.swapped):  # a swap uses up a tile that is not played
                    spares = frame.typed + totals.typed_locked - takes_typed
                    total = (word_score + bonus) * (limits.spare_times if spares >= SPARES_NEEDED else 1)
                    can_swap = not frame.swapped or (frame.typed if takes_typed else plain_left) > 0
                    if can_swap and total <= most and total * numerator // denominator > best:
                        best = total * numerator // denominator
                        for filled in range(tiles):
                            row[filled] = frames[filled].kind
                        row[MAX_TILES], row[MAX_TILES + 1] = tiles, takes_typed
            else:
                desk.steps[0] += 1
                if desk.steps[0] > last_step:
                    desk.steps[0] = GAVE_UP
                    return need - 1
                spare_times = limits.spare_times if frame.typed + totals.typed_locked >= SPARES_NEEDED else 1
                highest = min((_highest_word_score(totals, limits, desk, slot) + bonus) * spare_times, most)
                if (
                    highest * numerator >= (best + 1) * denominator
                    and frame.total * max(frame.goldens, 1) + bonus <= most
                    and frame.missing <= frame.wildcards + frame.mirrors * reach
                ):
                    frame.kind += 1
                    while frame.kind < len(stock.kinds) and not (
                        desk.left[frame.kind] and _lay(stock, limits, desk, slot, length, tiles)
                    ):
                        frame.kind += 1
                    if frame.kind < len(stock.kinds):
                        slot += 1
                        continue
            slot -= 1
            if slot >= 0:
                _lift(stock, desk, slot)
    return best


@inner
def _is_worse(heap: np.ndarray, at: int, score: int, key: int) -> bool:
    return heap[at, 0] < score or (heap[at, 0] == score and heap[at, 1] > key)


@inner
def _keep(best: Best, score: int, key: int) -> None:
    """Put the play in the last row into the heap."""
    heap, size = best.heap, best.state[0]
    if size < len(heap):
        at = row = size
        best.state[0] += 1
        while at and not _is_worse(heap, (at - 1) // 2, score, key):
            for column in range(3):
                heap[at, column] = heap[(at - 1) // 2, column]
            at = (at - 1) // 2
    else:
        at, row = 0, heap[0, 2]
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += child + 1 < size and _is_worse(heap, child + 1, heap[child, 0], heap[child, 1])
            if not _is_worse(heap, child, score, key):
                break
            for column in range(3):
                heap[at, column] = heap[child, column]
            at = child
    heap[at, 0], heap[at, 1], heap[at, 2] = score, key, row
    for column in range(MAX_TILES + 2):
        best.rows[row, column] = best.rows[len(heap), column]


@leaf
def settle(
    index: Index,
    stock: Stock,
    scheme: Scheme,
    desk: Desk,
    best: Best,
    plays: np.ndarray,
    verdicts: np.ndarray,
    order: np.ndarray,
) -> int:
    """Arrange proposed plays, with each number of ! tiles, and keep the best. Return how many of `order` are done."""
    desk.steps[0] = 0
    for done in range(len(order)):
        if desk.steps[0] > _STEPS_A_CALL:
            return done
        play = plays[order[done]]
        length = 0
        for shouts in range(stock.symbols[SHOUT].singles, -1, -1):
            key, need = play.key + shouts, best.state[1]
            if best.state[0] == len(best.heap):
                need = best.heap[0, 0] + (key > best.heap[0, 1])
            if play.bound < need:
                continue
            if not length:
                length = _write(index, play.first, desk.text, 0)
                if play.second >= 0:
                    desk.text[length] = JOIN
                    length = _write(index, play.second, desk.text, length + 1)
                for at in range(length, length + shouts):
                    desk.text[at] = SHOUT
            score = _arrange(
                stock, scheme, verdicts[order[done]], desk, length + shouts, need, best.rows[len(best.heap)]
            )
            if desk.steps[0] == GAVE_UP:
                return done
            if score >= need:
                _keep(best, score, key)
    return len(order)
