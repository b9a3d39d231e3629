"""Which conditions a word, a pair of words or a pair of branches meets, and the most that it can score."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, popcount
from wordlab.racks._rules.catalogue import SPARES_NEEDED
from wordlab.racks._rules.conditions import Form
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.candidates import Candidates
from wordlab.racks._search.rack_arrays import BANG_CODE, PLUS_CODE, RackArrays
from wordlab.racks._search.rule_arrays import NO_CAP, RuleArrays
from wordlab.racks._search.tree import Tree

MAYBE = -1  # a verdict is 0 or the condition's count; less than 0 is "perhaps, up to this count"
int64: Any = np.int64
_SLACK = 1 + 1e-12  # keeps a bound a bound when floats round
_PART, _WHOLE = 1, 2  # a word holds a text, or has a part of it at one end


class Maxima(NamedTuple):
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
def count_rules(letters: np.ndarray, words: np.ndarray, scoring: RuleArrays) -> np.ndarray:
    counts = np.zeros((len(words), len(scoring.rules)), np.int8)
    for number in range(len(scoring.rules)):
        form, size = scoring.rules[number].form, scoring.rules[number].text_length
        table, text = scoring.tables[number], scoring.texts[number]
        if form == Form.ALWAYS or form == Form.DIFFERENT or form == Form.ENDS or form == Form.OWN:
            continue
        for at in range(len(words)):
            word, count = words[at], 0
            if form == Form.LETTERS:
                for place in range(word.start, word.start + word.length):
                    count += table[0, letters[place]]
            elif form == Form.NEIGHBOURS:
                for place in range(word.start + 1, word.start + word.length):
                    count += table[letters[place - 1], letters[place]]
            elif form == Form.REPEATS:
                count = word.length - int64(popcount(np.uint64(word.mask)))
            elif form == Form.PREFIX:  # as far as the word goes
                count = _reads(letters, word, word, 0, text, min(size, word.length))
            elif form == Form.SUFFIX:
                seen = min(size, word.length)
                count = _reads(letters, word, word, word.length - seen, text[size - seen :], seen)
            else:
                for place in range(1 - size, word.length):
                    skipped, seen = max(-place, 0), min(place + size, word.length) - max(place, 0)
                    if _reads(letters, word, word, place + skipped, text[skipped:], seen):
                        count = max(count, _WHOLE if seen == size else _PART)
            counts[at, number] = count
    return counts


@inner
def judge(pool: Candidates, scoring: RuleArrays, one: int, other: int, verdicts: np.ndarray) -> bool:
    """Set the verdicts on a word, or on two if `other` is not -1. Return whether the play passes the filters."""
    joined, first = other >= 0, pool.words[one]
    last = pool.words[other if joined else one]
    length = first.length + last.length * joined
    for number in range(len(scoring.rules)):
        rule = scoring.rules[number]
        form, size = rule.form, rule.text_length
        count = int64(pool.counts[one, number]) + (pool.counts[other, number] if joined else 0)
        if form == Form.ALWAYS:
            count = 1
        elif form == Form.ENDS:
            count = scoring.tables[number, first.first, last.last]
        elif form == Form.DIFFERENT:
            count = int64(popcount(np.uint64((first.mask | last.mask) & rule.counted)))
        elif form in (Form.PREFIX, Form.SUFFIX):
            at = 0 if form == Form.PREFIX else length - size
            count = size <= length and _reads(pool.letters, first, last, at, scoring.texts[number], size)
        elif joined and form == Form.NEIGHBOURS:
            count += scoring.tables[number, first.last, last.first]
        elif joined and form == Form.REPEATS:
            count += int64(popcount(np.uint64(first.mask & last.mask)))
        elif form == Form.SUBSTRING:
            may_span = joined and count == 2 * _PART
            count = pool.counts[one, number] // _WHOLE + pool.counts[other if joined else one, number] // _WHOLE
            for at in range(max(0, first.length - size + 1), min(first.length, length - size + 1) * may_span):
                count += _reads(pool.letters, first, last, at, scoring.texts[number], size)
        verdicts[number] = MAYBE if form == Form.OWN else max(count, 1) if rule.least <= count <= rule.most else 0
        if rule.required and not verdicts[number]:
            return False
    return True


@inner
def judge_nodes(
    trees: tuple[Tree, Tree], rack: RackArrays, scoring: RuleArrays, one: int, other: int, verdicts: np.ndarray
) -> bool:
    """As `judge`, for any first word of one node and any second word of another."""
    left, right, totals = trees[0].sets[one], trees[1].sets[other], rack.totals[0]
    for number in range(len(scoring.rules)):
        rule = scoring.rules[number]
        first, second = trees[0].counts[one, 0, number], trees[1].counts[other, 0, number]
        lowest, highest = -trees[0].counts[one, 1, number] - trees[1].counts[other, 1, number], first + second
        if rule.form == Form.DIFFERENT:
            lowest, highest = 0, int64(popcount(np.uint64((left.some_have | right.some_have) & rule.counted)))
        elif rule.form in (Form.PREFIX, Form.SUFFIX):
            lowest, highest = 0, first if rule.form == Form.PREFIX else second
        elif rule.form == Form.ENDS:
            lowest = highest = 0
            for letter in range(26):
                highest |= left.ends >> letter & (scoring.partners[number, letter] & right.ends != 0)
        elif rule.form == Form.SUBSTRING:
            lowest, highest = 0, highest // _WHOLE
        elif rule.form != Form.LETTERS:  # the joint may add one
            highest += 1
            lowest += rule.form == Form.REPEATS and ~left.some_lack & ~right.some_lack != 0
        elif rule.times_count:
            supply = rack.symbols[rack.symbols[int64(popcount(np.uint64(rule.counted - 1)))].alike].supply
            highest = min(highest, supply + totals.wildcards + totals.mirrors)
        possible = lowest <= rule.most and highest >= rule.least
        verdicts[number] = 1 if rule.form == Form.ALWAYS else -max(highest, 1) * possible
        if rule.required and not possible:
            return False
    return True


@inner
def upper_bound(rack: RackArrays, scoring: RuleArrays, most: Maxima, verdicts: np.ndarray) -> int:
    """No play of these words scores more than this within the cap; -1 if there is no such play."""
    totals, limits, bang = rack.totals[0], scoring.limits[0], rack.symbols[BANG_CODE]
    spare_times = limits.spare_times if totals.typed + totals.typed_locked >= SPARES_NEEDED else 1
    bound = -1
    for bangs in range(bang.singles + 1):
        symbols = most.letters + bangs
        for tiles in range(
            max(symbols - most.saved, limits.least_tiles), min(symbols, limits.most_tiles, totals.playable) + 1
        ):
            length = scoring.lengths[tiles]
            bonus, length_bonus, highest, lowest = 0, length.bonus, 1.0, 1.0
            numerator = denominator = 1  # of the multipliers that are sure
            for number in range(len(scoring.rules)):
                rule, verdict = scoring.rules[number], verdicts[number]
                if verdict and rule.least_tiles <= tiles <= rule.most_tiles:
                    bonus, length_bonus = bonus + rule.bonus, length_bonus * rule.length_times
                    times = abs(verdict) if rule.times_count else rule.numerator
                    if verdict > 0:
                        numerator, denominator = numerator * times, denominator * rule.denominator
                    else:
                        highest *= max(times / rule.denominator, 1.0)
                        lowest *= min(times / rule.denominator, 1.0)
            points, peak, goldens, dot = min(most.points, totals.points), most.peak, most.goldens, most.dot
            if bangs:
                each = bang.peak + (totals.size - tiles) * totals.bang_luck
                points, peak, goldens, dot = points + bangs * each, max(peak, each), goldens + bang.goldens, bang.dot
            extra = peak * length.extra + most.vowel_peak * length.vowel_extra
            twins = most.twin_points + min(extra, most.twin_points * (length.extra + length.vowel_extra))
            points += extra + (limits.twin_times - 1) * twins
            word_score = points * max(min(goldens, totals.goldens), 1) * (1 + dot)
            total = (word_score + bonus + length_bonus) * spare_times
            score = int64(total * highest * numerator / denominator * _SLACK)
            if limits.cap != NO_CAP and score > limits.cap:
                if length.bonus * lowest * numerator / denominator > (limits.cap + 1) * _SLACK:
                    continue
                score = limits.cap
                if highest == lowest:  # the greatest multiple within the cap
                    score = ((limits.cap + 1) * denominator - 1) // numerator * numerator // denominator
            bound = max(bound, score)
    return bound


@kernel
def shortest_useful(rack: RackArrays, scoring: RuleArrays, need: int, longest: int) -> int:
    """No word of fewer letters than this can score `need` by itself."""
    totals, verdicts = rack.totals[0], np.empty(len(scoring.rules), np.int16)
    for letters in range(MIN_TILES, longest):
        for number in range(len(verdicts)):
            verdicts[number] = -letters
        saved, points = letters * min(totals.wide, 1), letters * totals.peak
        most = Maxima(letters, saved, points, totals.peak, totals.peak, points, totals.goldens, min(totals.dots, 1))
        if upper_bound(rack, scoring, most, verdicts) >= need:
            return letters
    return longest


@inner
def word_maxima(word: Any) -> Maxima:
    length, saved, goldens, dot = int64(word.length), int64(word.saved), int64(word.goldens), int64(word.dot)
    return Maxima(length, saved, word.points, word.peak, word.vowel_peak, word.twin_points, goldens, dot)


@inner
def pair_maxima(rack: RackArrays, first: Any, second: Any, shorter: int) -> Maxima:
    plus = rack.symbols[PLUS_CODE]
    return Maxima(
        int64(first.length) + second.length + 1,
        int64(first.saved) + second.saved + shorter,
        first.points + second.points + plus.peak,
        max(first.peak, second.peak, plus.peak),
        max(first.vowel_peak, second.vowel_peak),
        first.twin_points + second.twin_points,
        int64(first.goldens) + second.goldens + min(plus.goldens, 1),
        int64(second.dot),
    )
