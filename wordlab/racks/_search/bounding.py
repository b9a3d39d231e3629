"""Which conditions a word, a pair of words or a pair of branches meets, and the most that it can score."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, popcount
from wordlab.racks._rules.catalogue import SPARES_NEEDED
from wordlab.racks._rules.conditions import (
    ALWAYS,
    DIFFERENT,
    ENDS,
    LETTERS,
    NEIGHBOURS,
    OWN,
    PREFIX,
    REPEATS,
    SUBSTRING,
    SUFFIX,
)
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.pool import Pool, Tree
from wordlab.racks._search.scheme import NO_CAP, Scheme
from wordlab.racks._search.stock import JOIN, SHOUT, Stock

MAYBE = -1  # a verdict is 0 or the condition's count; less than 0 is "perhaps, up to this count"
wide: Any = np.int64
_SLACK = 1 + 1e-12  # keeps a bound a bound when floats round
_PART, _WHOLE = 1, 2  # a word holds a text, or has a part of it at one end


class Reach(NamedTuple):
    """The most that some words can bring."""

    letters: int
    saved: int
    points: int
    peak: int
    vowel_peak: int
    twin_points: int
    goldens: int
    dot: int


@inner
def _reads(letters: np.ndarray, first: Any, second: Any, at: int, text: np.ndarray, length: int) -> bool:
    """Whether two words, run together, have this text at this place."""
    for offset in range(length):
        place = at + offset
        letter = letters[first.start + place] if place < first.length else letters[second.start + place - first.length]
        if letter != text[offset]:
            return False
    return True


@kernel
def tally(letters: np.ndarray, words: np.ndarray, scheme: Scheme) -> np.ndarray:
    tallies = np.zeros((len(words), len(scheme.rules)), np.int8)
    for number in range(len(scheme.rules)):
        form, size = scheme.rules[number].form, scheme.rules[number].text_length
        table, text = scheme.tables[number], scheme.texts[number]
        for at in range(len(words) if form in (LETTERS, NEIGHBOURS, REPEATS, PREFIX, SUFFIX, SUBSTRING) else 0):
            word, count = words[at], 0
            if form == LETTERS:
                for place in range(word.start, word.start + word.length):
                    count += table[0, letters[place]]
            elif form == NEIGHBOURS:
                for place in range(word.start + 1, word.start + word.length):
                    count += table[letters[place - 1], letters[place]]
            elif form == REPEATS:
                count = word.length - wide(popcount(np.uint64(word.mask)))
            elif form == PREFIX:  # as far as the word goes
                count = _reads(letters, word, word, 0, text, min(size, word.length))
            elif form == SUFFIX:
                seen = min(size, word.length)
                count = _reads(letters, word, word, word.length - seen, text[size - seen :], seen)
            else:
                for place in range(1 - size, word.length):
                    skipped, seen = max(-place, 0), min(place + size, word.length) - max(place, 0)
                    if _reads(letters, word, word, place + skipped, text[skipped:], seen):
                        count = max(count, _WHOLE if seen == size else _PART)
            tallies[at, number] = count
    return tallies


@inner
def judge(pool: Pool, scheme: Scheme, one: int, other: int, verdicts: np.ndarray) -> bool:
    """Set the verdicts on a word, or on two if `other` is not -1. Return whether the play passes the filters."""
    joined, first = other >= 0, pool.words[one]
    last = pool.words[other if joined else one]
    length = first.length + last.length * joined
    for number in range(len(scheme.rules)):
        rule = scheme.rules[number]
        form, size = rule.form, rule.text_length
        count = wide(pool.tallies[one, number]) + (pool.tallies[other, number] if joined else 0)
        if form == ALWAYS:
            count = 1
        elif form == ENDS:
            count = scheme.tables[number, first.first, last.last]
        elif form == DIFFERENT:
            count = wide(popcount(np.uint64((first.mask | last.mask) & rule.counted)))
        elif form in (PREFIX, SUFFIX):
            at = 0 if form == PREFIX else length - size
            count = size <= length and _reads(pool.letters, first, last, at, scheme.texts[number], size)
        elif joined and form == NEIGHBOURS:
            count += scheme.tables[number, first.last, last.first]
        elif joined and form == REPEATS:
            count += wide(popcount(np.uint64(first.mask & last.mask)))
        elif form == SUBSTRING:
            may_span = joined and count == 2 * _PART
            count = pool.tallies[one, number] // _WHOLE + pool.tallies[other if joined else one, number] // _WHOLE
            for at in range(max(0, first.length - size + 1), min(first.length, length - size + 1) * may_span):
                count += _reads(pool.letters, first, last, at, scheme.texts[number], size)
        verdicts[number] = MAYBE if form == OWN else max(count, 1) if rule.least <= count <= rule.most else 0
        if rule.required and not verdicts[number]:
            return False
    return True


@inner
def hope(trees: tuple[Tree, Tree], stock: Stock, scheme: Scheme, one: int, other: int, verdicts: np.ndarray) -> bool:
    """As `judge`, for any first word of one node and any second word of another."""
    left, right, totals = trees[0].sets[one], trees[1].sets[other], stock.totals[0]
    for number in range(len(scheme.rules)):
        rule = scheme.rules[number]
        first, second = trees[0].tallies[one, 0, number], trees[1].tallies[other, 0, number]
        lowest, highest = -trees[0].tallies[one, 1, number] - trees[1].tallies[other, 1, number], first + second
        if rule.form == DIFFERENT:
            lowest, highest = 0, wide(popcount(np.uint64((left.some_have | right.some_have) & rule.counted)))
        elif rule.form in (PREFIX, SUFFIX):
            lowest, highest = 0, first if rule.form == PREFIX else second
        elif rule.form == ENDS:
            lowest = highest = 0
            for letter in range(26):
                highest |= left.ends >> letter & (scheme.partners[number, letter] & right.ends != 0)
        elif rule.form == SUBSTRING:
            lowest, highest = 0, highest // _WHOLE
        elif rule.form != LETTERS:  # the joint may add one
            highest += 1
            lowest += rule.form == REPEATS and ~left.some_lack & ~right.some_lack != 0
        elif rule.times_count:
            supply = stock.symbols[stock.symbols[wide(popcount(np.uint64(rule.counted - 1)))].alike].supply
            highest = min(highest, supply + totals.wildcards + totals.mirrors)
        possible = lowest <= rule.most and highest >= rule.least
        verdicts[number] = 1 if rule.form == ALWAYS else -max(highest, 1) * possible
        if rule.required and not possible:
            return False
    return True


@inner
def bound_of(stock: Stock, scheme: Scheme, reach: Reach, verdicts: np.ndarray) -> int:
    """No play of these words scores more than this within the cap; -1 if there is no such play."""
    totals, limits, shout = stock.totals[0], scheme.limits[0], stock.symbols[SHOUT]
    spare_times = limits.spare_times if totals.typed + totals.typed_locked >= SPARES_NEEDED else 1
    bound = -1
    for shouts in range(shout.singles + 1):
        symbols = reach.letters + shouts
        for tiles in range(
            max(symbols - reach.saved, limits.least_tiles), min(symbols, limits.most_tiles, totals.playable) + 1
        ):
            length = scheme.lengths[tiles]
            bonus, length_bonus, highest, lowest = 0, length.bonus, 1.0, 1.0
            numerator = denominator = 1  # of the multipliers that are sure
            for number in range(len(scheme.rules)):
                rule, verdict = scheme.rules[number], verdicts[number]
                if verdict and rule.least_tiles <= tiles <= rule.most_tiles:
                    bonus, length_bonus = bonus + rule.bonus, length_bonus * rule.length_times
                    times = abs(verdict) if rule.times_count else rule.numerator
                    if verdict > 0:
                        numerator, denominator = numerator * times, denominator * rule.denominator
                    else:
                        highest *= max(times / rule.denominator, 1.0)
                        lowest *= min(times / rule.denominator, 1.0)
            points, peak, goldens, dot = min(reach.points, totals.points), reach.peak, reach.goldens, reach.dot
            if shouts:
                each = shout.peak + (totals.size - tiles) * totals.shout_luck
                points, peak, goldens, dot = points + shouts * each, max(peak, each), goldens + shout.goldens, shout.dot
            extra = peak * length.extra + reach.vowel_peak * length.vowel_extra
            twins = reach.twin_points + min(extra, reach.twin_points * (length.extra + length.vowel_extra))
            points += extra + (limits.twin_times - 1) * twins
            word_score = points * max(min(goldens, totals.goldens), 1) * (1 + dot)
            score = wide((word_score + bonus + length_bonus) * spare_times * highest * numerator / denominator * _SLACK)
            if limits.cap != NO_CAP and score > limits.cap:
                if length.bonus * lowest * numerator / denominator > (limits.cap + 1) * _SLACK:
                    continue
                score = limits.cap
                if highest == lowest:  # the greatest multiple within the cap
                    score = ((limits.cap + 1) * denominator - 1) // numerator * numerator // denominator
            bound = max(bound, score)
    return bound


@kernel
def shortest_hope(stock: Stock, scheme: Scheme, need: int, longest: int) -> int:
    """No word of fewer letters than this can score `need` by itself."""
    totals, hopes = stock.totals[0], np.empty(len(scheme.rules), np.int16)
    for letters in range(MIN_TILES, longest):
        for number in range(len(hopes)):
            hopes[number] = -letters
        saved, points = letters * min(totals.wide, 1), letters * totals.peak
        reach = Reach(letters, saved, points, totals.peak, totals.peak, points, totals.goldens, min(totals.dots, 1))
        if bound_of(stock, scheme, reach, hopes) >= need:
            return letters
    return longest


@inner
def joined_reach(stock: Stock, first: Any, second: Any, shorter: int) -> Reach:
    plus = stock.symbols[JOIN]
    return Reach(
        wide(first.length) + second.length + 1,
        wide(first.saved) + second.saved + shorter,
        first.points + second.points + plus.peak,
        max(first.peak, second.peak, plus.peak),
        max(first.vowel_peak, second.vowel_peak),
        first.twin_points + second.twin_points,
        wide(first.goldens) + second.goldens + min(plus.goldens, 1),
        wide(second.dot),
    )
