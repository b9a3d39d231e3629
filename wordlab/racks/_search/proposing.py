"""The kernels that pass over words, and pairs of words, whose bound cannot reach the best plays so far."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, leaf, popcount
from wordlab.racks._search.bounding import Reach, bound_of, hope, joined_reach, judge, wide
from wordlab.racks._search.pool import LEAF, Pool, Tree, tree
from wordlab.racks._search.scheme import Scheme
from wordlab.racks._search.stock import JOIN, SHOUT, Stock

# A key orders plays as their spellings: the first word's number, the second's plus one, and the number of ! tiles.
FIRST_SHIFT, SECOND_SHIFT = 34, 5
PLAY = np.dtype([(name, np.int64) for name in ("first", "second", "key", "bound")])
_NODES_A_CALL, _DEPTH = 10_000, 128


class Batch(NamedTuple):
    plays: np.ndarray
    verdicts: np.ndarray  # [play, rule]
    cursor: np.ndarray  # how much is done, and 0 once all is
    need: np.ndarray  # a play must have a higher score than the first number, or that and a lower key than the second


@inner
def _may_enter(batch: Batch, bound: int, key: int) -> bool:
    return bound > batch.need[0] or (bound == batch.need[0] and key < batch.need[1])


@leaf
def propose_words(pool: Pool, stock: Stock, scheme: Scheme, batch: Batch) -> int:
    """Fill the batch with single words, and return how many."""
    totals, count = stock.totals[0], 0
    needed = totals.needed & ~(1 << SHOUT)
    while batch.cursor[0] < len(pool.words) and count < len(batch.plays):
        one = batch.cursor[0]
        batch.cursor[0] += 1
        word, verdicts = pool.words[one], batch.verdicts[count]
        if needed & ~word.mask or not totals.opening >> word.first & 1 or not judge(pool, scheme, one, -1, verdicts):
            continue
        reach = Reach(
            wide(word.length),
            wide(word.saved),
            word.points,
            word.peak,
            word.vowel_peak,
            word.twin_points,
            wide(word.goldens),
            wide(word.dot),
        )
        play = batch.plays[count]
        play.first, play.second, play.key = word.number, -1, wide(word.number) << FIRST_SHIFT
        play.bound = bound_of(stock, scheme, reach, verdicts)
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
    beyond, spare = _leftovers(pool, stock)
    return Joining(trees, beyond, spare, stack, np.empty(len(scheme.rules), np.int16))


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
        key = wide(first.number) << FIRST_SHIFT
        if not stock.totals[0].opening >> first.first & 1 or not _may_enter(batch, entry[2], key):
            continue
        for at in range(len(signatures)):
            lacking = wide(popcount(signatures[at] & beyond))
            if lacking > spare + reach:
                continue
            other = right.order[other_start + at]
            second, verdicts, play = pool.words[other], batch.verdicts[count], batch.plays[count]
            if other == one or lacking > spare + second.echoed or needed & ~(first.mask | second.mask):
                continue
            if judge(pool, scheme, one, other, verdicts):
                play.first, play.second = first.number, second.number
                play.key = key + (wide(second.number) + 1 << SECOND_SHIFT)
                play.bound = bound_of(stock, scheme, joined_reach(stock, first, second, 0), verdicts)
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
            if min(first.length, second.length) > 0 and hope(
                joining.trees, stock, scheme, child, other_child, joining.hopes
            ):
                shorter = first.length + first.less_length + second.length + second.less_length
                bound = bound_of(stock, scheme, joined_reach(stock, first, second, shorter), joining.hopes)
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
