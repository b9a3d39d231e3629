"""Which words a rack may spell, and the most that each ending of a play can score."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, leaf, popcount
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.index import MAX_LETTERS, Index
from wordlab.racks._search.rack_arrays import PLUS_CODE, SYMBOLS, RackArrays, mask_of, records

_SYMBOLS, _VOWELS = len(SYMBOLS), mask_of("aeiouy")
_PLACES = 2 * MAX_LETTERS + MAX_TILES + 2

# The most that a word can bring. saved: letters less tiles; mirrored: letters that mirrors can supply
WORD = np.dtype(
    [(name, np.int64) for name in ("points", "peak", "vowel_peak", "twin_points", "start")]
    + [(name, np.int32) for name in ("number", "mask")]
    + [(name, np.int8) for name in ("length", "saved", "mirrored", "goldens", "dot", "first", "last")]
)
# points and goldens are for the rest of the play, from this letter on
_PLACE = np.dtype([(name, np.int64) for name in ("points", "goldens", "peak", "twin", "twin_points")])


class Candidates(NamedTuple):
    """Words that the rack may spell."""

    letters: np.ndarray
    words: np.ndarray
    signatures: np.ndarray
    counts: np.ndarray  # [word, rule]: what the word alone adds to the rule's count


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


class Workspace(NamedTuple):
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


def new_workspace(rack: RackArrays, budget: int) -> Workspace:
    return Workspace(
        np.empty(_PLACES, np.int64),
        np.empty(_PLACES, _PLACE),
        np.empty(_SYMBOLS, np.int64),
        np.empty(len(rack.kinds), np.int64),
        np.empty(1, WORD),
        np.empty((MAX_TILES, 2), np.int64),
        np.empty(MAX_TILES + 1, np.int64),
        np.empty(MAX_TILES + 1, records(_Frame, []).dtype),
        np.array([0, budget]),
    )


@inner
def spells(kind: Any, text: np.ndarray, at: int, length: int) -> bool:
    if kind.width == 1:
        return kind.spells >> text[at] & 1 == 1
    if at + kind.width > length:
        return False
    for offset in range(kind.width):  # noqa: SIM110 - numba has no all() of a generator
        if text[at + offset] != kind.spells >> 5 * offset & 31:
            return False
    return True


@inner
def repeats(text: np.ndarray, at: int, width: int, length: int) -> bool:
    """Whether these letters are the same as those just before."""
    if at < width or at + width > length:
        return False
    for offset in range(at, at + width):
        if text[offset] != text[offset - width] or text[offset] >= PLUS_CODE:
            return False
    return True


@inner
def measure_play(rack: RackArrays, work: Workspace, length: int) -> int:
    """Fill the places and the summary. Return the letters that real tiles lack, or -1 if nothing can supply them."""
    text, lacking, totals, summary = work.text, work.lacking, rack.totals[0], work.summary[0]
    for code in range(_SYMBOLS):
        lacking[code] = 0
    for number in range(totals.wide):
        work.left[number] = rack.kinds[number].held
    for at in range(length + 1):
        work.places[at].twin = 0
    points = goldens = swap_gain = repeated = best_mirror = saved = mirrored = highest = vowel_peak = twin_points = 0
    dot = rack.symbols[rack.symbols[text[length - 1]].alike].dot | totals.loose_dot
    for at in range(length - 1, -1, -1):
        code = rack.symbols[text[at]].alike
        symbol, worth = rack.symbols[code], rack.worth[code, min(lacking[code], MAX_LETTERS)]
        points, goldens = points + worth, goldens + (lacking[code] < symbol.goldens)
        lacking[code] += 1
        peak, swap_gain = symbol.peak, max(swap_gain, symbol.swap - worth)
        repeat = 1 if repeats(text, at, 1, length) else 0
        for number in range(totals.wide):
            kind = rack.kinds[number]
            if spells(kind, text, at, length):
                peak = max(peak, kind.points * kind.luck)
                dot |= kind.dot & (at + kind.width == length)
                if repeats(text, at, kind.width, length):
                    repeat = kind.width
                if work.left[number]:
                    work.left[number] -= 1
                    points, goldens = points + kind.points * kind.luck, goldens + kind.golden
                    saved += kind.width - 1
        if repeat:
            work.places[at].twin = work.places[at - repeat].twin = work.places[at - 1].twin = 1
            if totals.mirrors:
                peak = (peak + totals.mirror_added) * totals.mirror_luck
                repeated, best_mirror = repeated + 1, max(best_mirror, peak)
                mirrored, saved = mirrored + repeat, saved + repeat - 1
        place, highest = work.places[at], max(highest, peak)
        vowel_peak = max(vowel_peak, peak * (_VOWELS >> text[at] & 1))
        twin_points += peak * place.twin
        place.points = points + swap_gain + totals.loose_points + min(repeated, totals.mirrors) * best_mirror
        place.goldens, place.peak = goldens + totals.loose_goldens, peak
    work.places[length].points = work.places[length].goldens = 0

    for number in range(totals.wide):
        kind = rack.kinds[number]
        for offset in range(kind.width):
            lacking[rack.symbols[kind.spells >> 5 * offset & 31].alike] -= kind.held - work.left[number]
    missing = 0
    for code in range(_SYMBOLS):
        lacking[code] -= rack.symbols[code].singles
        missing += max(lacking[code], 0)
    summary.points, summary.goldens = work.places[0].points, work.places[0].goldens
    summary.peak, summary.dot = highest, dot
    summary.saved, summary.mirrored = min(saved, MAX_LETTERS), min(mirrored, totals.mirror_letters)
    summary.vowel_peak, summary.twin_points = vowel_peak, twin_points
    return missing if missing <= totals.wildcards + summary.mirrored and length - saved <= totals.playable else -1


@kernel
def filter_words(index: Index, rack: RackArrays) -> tuple[np.ndarray, np.ndarray]:
    """The words whose signatures the rack can meet, the longest first; and how many have at least each length."""
    totals, beyond = rack.totals[0], np.uint64(0)
    for letter in range(26):
        for use in range(rack.symbols[rack.symbols[letter].alike].supply, 4):
            beyond |= rack.bits[letter, use]
    jokers, signatures = np.uint64(totals.wildcards + totals.mirror_letters), index.signatures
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
def measure_words(
    index: Index, rack: RackArrays, work: Workspace, numbers: np.ndarray, words: np.ndarray, found: np.ndarray
) -> int:
    """Write out those of the words that the rack may spell, and their signatures. Return how many."""
    signatures, kept = index.signatures, 0
    for number in numbers:
        start = index.starts[number]
        length = index.starts[number + 1] - start
        write_word(index, number, work.text, 0)
        if measure_play(rack, work, length) >= 0:
            words[kept], found[kept] = work.summary[0], signatures[number]
            word = words[kept]
            word.number, word.start, word.length = number, start, length
            word.mask = signatures[number] & np.uint64((1 << 26) - 1)
            word.first, word.last = work.text[0], work.text[length - 1]
            kept += 1
    return kept


@inner
def write_word(index: Index, number: int, text: np.ndarray, at: int) -> int:
    for place in range(index.starts[number], index.starts[number + 1]):
        text[at] = index.letters[place]
        at += 1
    return at
