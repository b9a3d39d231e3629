"""The kernels that pass over words, and pairs of words, whose bound cannot reach the best plays so far."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._compiled import inner, kernel, leaf, popcount
from wordlab.racks._catalogue import SPARES_NEEDED
from wordlab.racks._conditions import (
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
from wordlab.racks._pool import LEAF, Pool, Tree, tree
from wordlab.racks._scheme import NO_CAP, Scheme
from wordlab.racks._stock import JOIN, SHOUT, Stock
from wordlab.racks._tiles import MIN_TILES

# A key orders plays as their spellings: the first word's number, the second's plus one, and the number of ! tiles.
FIRST_SHIFT, SECOND_SHIFT = 34, 5
PLAY = np.dtype([(name, np.int64) for name in ("first", "second", "key", "bound")])
MAYBE = -1  # a verdict is 0 or the condition's count; less than 0 is "perhaps, up to this count"
_NODES_A_CALL, _DEPTH = 10_000, 128
_wide: Any = np.int64
_SLACK = 1 + 1e-12  # keeps a bound a bound when floats round
_PART, _WHOLE = 1, 2  # a word holds a text, or has a part of it at one end


class Batch(NamedTuple):
    plays: np.ndarray
    verdicts: np.ndarray  # [play, rule]
    cursor: np.ndarray  # how much is done, and 0 once all is
    need: np.ndarray  # a play must have a higher score than the first number, or that and a lower key than the second


class _Reach(NamedTuple):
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
                count = word.length - _wide(popcount(np.uint64(word.mask)))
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
def _judge(pool: Pool, scheme: Scheme, one: int, other: int, verdicts: np.ndarray) -> bool:
    """Set the verdicts on a word, or on two if `other` is not -1. Return whether the play passes the filters."""
    joined, first = other >= 0, pool.words[one]
    last = pool.words[other if joined else one]
    length = first.length + last.length * joined
    for number in range(len(scheme.rules)):
        rule = scheme.rules[number]
        form, size = rule.form, rule.text_length
        count = _wide(pool.tallies[one, number]) + (pool.tallies[other, number] if joined else 0)
        if form == ALWAYS:
            count = 1
        elif form == ENDS:
            count = scheme.tables[number, first.first, last.last]
        elif form == DIFFERENT:
            count = _wide(popcount(np.uint64((first.mask | last.mask) & rule.counted)))
        elif form in (PREFIX, SUFFIX):
            at = 0 if form == PREFIX else length - size
            count = size <= length and _reads(pool.letters, first, last, at, scheme.texts[number], size)
        elif joined and form == NEIGHBOURS:
            count += scheme.tables[number, first.last, last.first]
        elif joined and form == REPEATS:
            count += _wide(popcount(np.uint64(first.mask & last.mask)))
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
def _hope(trees: tuple[Tree, Tree], stock: Stock, scheme: Scheme, one: int, other: int, verdicts: np.ndarray) -> bool:
    """As `_judge`, for any first word of one node and any second word of another."""
    left, right, totals = trees[0].sets[one], trees[1].sets[other], stock.totals[0]
    for number in range(len(scheme.rules)):
        rule = scheme.rules[number]
        first, second = trees[0].tallies[one, 0, number], trees[1].tallies[other, 0, number]
        lowest, highest = -trees[0].tallies[one, 1, number] - trees[1].tallies[other, 1, number], first + second
        if rule.form == DIFFERENT:
            lowest, highest = 0, _wide(popcount(np.uint64((left.some_have | right.some_have) & rule.counted)))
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
            supply = stock.symbols[stock.symbols[_wide(popcount(np.uint64(rule.counted - 1)))].alike].supply
            highest = min(highest, supply + totals.wildcards + totals.mirrors)
        possible = lowest <= rule.most and highest >= rule.least
        verdicts[number] = 1 if rule.form == ALWAYS else -max(highest, 1) * possible
        if rule.required and not possible:
            return False
    return True


@inner
def _bound(stock: Stock, scheme: Scheme, reach: _Reach, verdicts: np.ndarray) -> int:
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
            score = _wide(
                (word_score + bonus + length_bonus) * spare_times * highest * numerator / denominator * _SLACK
            )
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
        reach = _Reach(letters, saved, points, totals.peak, totals.peak, points, totals.goldens, min(totals.dots, 1))
        if _bound(stock, scheme, reach, hopes) >= need:
            return letters
    return longest


@inner
def _may_enter(batch: Batch, bound: int, key: int) -> bool:
    return bound > batch.need[0] or (bound == batch.need[0] and key < batch.need[1])


@inner
def _joined(stock: Stock, first: Any, second: Any, shorter: int) -> _Reach:
    plus = stock.symbols[JOIN]
    return _Reach(
        _wide(first.length) + second.length + 1,
        _wide(first.saved) + second.saved + shorter,
        first.points + second.points + plus.peak,
        max(first.peak, second.peak, plus.peak),
        max(first.vowel_peak, second.vowel_peak),
        first.twin_points + second.twin_points,
        _wide(first.goldens) + second.goldens + min(plus.goldens, 1),
        _wide(second.dot),
    )


@leaf
def propose_words(pool: Pool, stock: Stock, scheme: Scheme, batch: Batch) -> int:
    """Fill the batch with single words, and return how many."""
    totals, count = stock.totals[0], 0
    needed = totals.needed & ~(1 << SHOUT)
    while batch.cursor[0] < len(pool.words) and count < len(batch.plays):
        one = batch.cursor[0]
        batch.cursor[0] += 1
        word, verdicts = pool.words[one], batch.verdicts[count]
        if needed & ~word.mask or not totals.opening >> word.first & 1 or not _judge(pool, scheme, one, -1, verdicts):
            continue
        reach = _Reach(
            _wide(word.length),
            _wide(word.saved),
            word.points,
            word.peak,
            word.vowel_peak,
            word.twin_points,
            _wide(word.goldens),
            _wide(word.dot),
        )
        play = batch.plays[count]
        play.first, play.second, play.key = word.number, -1, _wide(word.number) << FIRST_SHIFT
        play.bound = _bound(stock, scheme, reach, verdicts)
        count += _may_enter(batch, play.bound, play.key)
    batch.cursor[1] = batch.cursor[0] < len(pool.words)
    return count


class Joining(NamedTuple):
    """A walk over pairs of nodes, the likelier first."""

    trees: tuple[Tree, Tree]
    beyond: np.ndarray  # by first word: the signature bits that the real tiles left cannot meet
    spare: np.ndarray  # by first word: the letters that other tiles can still supply
    stack: np.ndarray  # node, node, bound; its size is the second number of the batch's cursor
    hopes: np.ndarray


def new_joining(pool: Pool, stock: Stock, scheme: Scheme) -> Joining:
    stack = np.zeros((_DEPTH, 3), np.int64)
    stack[0] = 1, 1, 1 << 62
    trees = tree(pool, scheme, "first"), tree(pool, scheme, "last")
    return Joining(trees, *_leftovers(pool, stock), stack, np.empty(len(scheme.rules), np.int16))


@kernel
def _leftovers(pool: Pool, stock: Stock) -> tuple[np.ndarray, np.ndarray]:
    supply, lacking = np.empty(26, np.int64), np.uint64(0)
    for letter in range(26):
        supply[letter] = stock.symbols[stock.symbols[letter].alike].supply
        for use in range(supply[letter], 4):
            lacking |= stock.bits[letter, use]
    beyond, spare = np.full(len(pool.words), lacking), np.empty(len(pool.words), np.int64)
    for at in range(len(pool.words)):
        word = pool.words[at]
        spare[at] = stock.totals[0].wildcards + word.echoed
        for place in range(word.start, word.start + word.length):
            letter = pool.letters[place]
            supply[letter] -= 1
            spare[at] -= supply[letter] < 0
            beyond[at] |= stock.bits[letter, max(supply[letter], 0)]
        for place in range(word.start, word.start + word.length):
            supply[pool.letters[place]] += 1
    return beyond, spare


@inner
def _join_leaves(
    pool: Pool, joining: Joining, stock: Stock, scheme: Scheme, batch: Batch, entry: np.ndarray, count: int
) -> int:
    left, right = joining.trees
    start, other_start = (entry[0] - len(left.nodes) // 2) * LEAF, (entry[1] - len(right.nodes) // 2) * LEAF
    needed, reach = stock.totals[0].needed & ~(1 << SHOUT | 1 << JOIN), stock.totals[0].mirror_reach
    signatures = right.signatures[other_start : other_start + LEAF]
    for one in left.order[start : start + LEAF]:
        first, beyond, spare = pool.words[one], joining.beyond[one], joining.spare[one]
        key = _wide(first.number) << FIRST_SHIFT
        if not stock.totals[0].opening >> first.first & 1 or not _may_enter(batch, entry[2], key):
            continue
        for at in range(len(signatures)):
            lacking = _wide(popcount(signatures[at] & beyond))
            if lacking > spare + reach:
                continue
            other = right.order[other_start + at]
            second, verdicts, play = pool.words[other], batch.verdicts[count], batch.plays[count]
            if other == one or lacking > spare + second.echoed or needed & ~(first.mask | second.mask):
                continue
            if _judge(pool, scheme, one, other, verdicts):
                play.first, play.second = first.number, second.number
                play.key = key + (_wide(second.number) + 1 << SECOND_SHIFT)
                play.bound = _bound(stock, scheme, _joined(stock, first, second, 0), verdicts)
                count += _may_enter(batch, play.bound, play.key)
    return count


@leaf
def propose_pairs(pool: Pool, joining: Joining, stock: Stock, scheme: Scheme, batch: Batch) -> int:
    """Put plays of two words into the batch, and return how many. The cursor counts the pairs of leaves done."""
    (left, right), stack, count = joining.trees, joining.stack, 0
    leaves = len(left.nodes) // 2
    for _ in range(_NODES_A_CALL):
        if not batch.cursor[1] or count + LEAF * LEAF > len(batch.plays):
            break
        batch.cursor[1] -= 1
        size = batch.cursor[1]
        one, other = stack[size, 0], stack[size, 1]
        is_worth_it = _may_enter(batch, stack[size, 2], -left.nodes[one].less_number << FIRST_SHIFT)
        if not is_worth_it or other >= leaves:
            count = _join_leaves(pool, joining, stock, scheme, batch, stack[size], count) if is_worth_it else count
            batch.cursor[0] += _leaves_under(one, leaves) * _leaves_under(other, leaves)
            continue
        splits_left = _leaves_under(one, leaves) == _leaves_under(other, leaves)
        for side in range(2):
            child, other_child = (2 * one + 1 - side, other) if splits_left else (one, 2 * other + 1 - side)
            first, second, bound = left.nodes[child], right.nodes[other_child], -1
            if min(first.length, second.length) > 0 and _hope(
                joining.trees, stock, scheme, child, other_child, joining.hopes
            ):
                shorter = first.length + first.less_length + second.length + second.less_length
                bound = _bound(stock, scheme, _joined(stock, first, second, shorter), joining.hopes)
            stack[size + side, 0], stack[size + side, 1], stack[size + side, 2] = child, other_child, bound
        if stack[size, 2] > stack[size + 1, 2]:
            for column in range(3):
                stack[size, column], stack[size + 1, column] = stack[size + 1, column], stack[size, column]
        batch.cursor[1] += 2
    return count


@inner
def _leaves_under(node: int, leaves: int) -> int:
    count = 1
    while node * count < leaves:
        count *= 2
    return count
