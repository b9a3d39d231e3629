"""The kernels that pass over words, and pairs of words, whose bound cannot reach the best plays so far."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, leaf, popcount
from wordlab.racks._search.bounds import int64, judge, judge_nodes, pair_maxima, upper_bound, word_maxima
from wordlab.racks._search.candidates import Candidates
from wordlab.racks._search.heap import Best, score_needed
from wordlab.racks._search.rack_arrays import BANG_CODE, PLUS_CODE, RackArrays
from wordlab.racks._search.rule_arrays import RuleArrays
from wordlab.racks._search.tree import LEAF, Tree, tree

# A key orders plays as their spellings: the first word's number, the second's plus one, and the number of ! tiles.
FIRST_SHIFT, SECOND_SHIFT = 34, 5
PLAY = np.dtype([(name, np.int64) for name in ("first", "second", "key", "bound")])
_NODES_A_CALL, _DEPTH = 10_000, 128


class Batch(NamedTuple):
    plays: np.ndarray
    verdicts: np.ndarray  # [play, rule]
    cursor: np.ndarray  # how much is done, and 0 once all is
    best: Best


@leaf
def propose_words(pool: Candidates, rack: RackArrays, scoring: RuleArrays, batch: Batch) -> int:
    """Fill the batch with single words, and return how many."""
    totals, count = rack.totals[0], 0
    needed = totals.needed & ~(1 << BANG_CODE)
    while batch.cursor[0] < len(pool.words) and count < len(batch.plays):
        one = batch.cursor[0]
        batch.cursor[0] += 1
        word, verdicts = pool.words[one], batch.verdicts[count]
        if needed & ~word.mask or not totals.opening >> word.first & 1 or not judge(pool, scoring, one, -1, verdicts):
            continue
        play = batch.plays[count]
        play.first, play.second, play.key = word.number, -1, int64(word.number) << FIRST_SHIFT
        play.bound = upper_bound(rack, scoring, word_maxima(word), verdicts)
        count += play.bound >= score_needed(batch.best, play.key)
    batch.cursor[1] = batch.cursor[0] < len(pool.words)
    return count


class PairWalk(NamedTuple):
    """A walk over pairs of nodes, the likelier first."""

    trees: tuple[Tree, Tree]
    beyond: np.ndarray  # by first word: the signature bits that the real tiles left cannot meet
    spare: np.ndarray  # by first word: the letters that other tiles can still supply
    stack: np.ndarray  # node, node, bound; its size is the second number of the batch's cursor
    verdicts: np.ndarray


def new_walk(pool: Candidates, rack: RackArrays, scoring: RuleArrays) -> PairWalk:
    stack = np.zeros((_DEPTH, 3), np.int64)
    stack[0] = 1, 1, 1 << 62
    trees = tree(pool, scoring, "first"), tree(pool, scoring, "last")
    beyond, spare = _leftovers(pool, rack)
    return PairWalk(trees, beyond, spare, stack, np.empty(len(scoring.rules), np.int16))


@kernel
def _leftovers(pool: Candidates, rack: RackArrays) -> tuple[np.ndarray, np.ndarray]:
    supply, lacking = np.empty(26, np.int64), np.uint64(0)
    for letter in range(26):
        supply[letter] = rack.symbols[rack.symbols[letter].alike].supply
        for use in range(supply[letter], 4):
            lacking |= rack.bits[letter, use]
    beyond, spare = np.full(len(pool.words), lacking), np.empty(len(pool.words), np.int64)
    for at in range(len(pool.words)):
        word = pool.words[at]
        spare[at] = rack.totals[0].wildcards + word.mirrored
        for place in range(word.start, word.start + word.length):
            letter = pool.letters[place]
            supply[letter] -= 1
            spare[at] -= supply[letter] < 0
            beyond[at] |= rack.bits[letter, max(supply[letter], 0)]
        for place in range(word.start, word.start + word.length):
            supply[pool.letters[place]] += 1
    return beyond, spare


@inner
def _join_leaves(
    pool: Candidates,
    walk: PairWalk,
    rack: RackArrays,
    scoring: RuleArrays,
    batch: Batch,
    entry: np.ndarray,
    count: int,
) -> int:
    left, right = walk.trees
    start, other_start = (entry[0] - len(left.nodes) // 2) * LEAF, (entry[1] - len(right.nodes) // 2) * LEAF
    needed, mirrors = rack.totals[0].needed & ~(1 << BANG_CODE | 1 << PLUS_CODE), rack.totals[0].mirror_letters
    signatures = right.signatures[other_start : other_start + LEAF]
    for one in left.order[start : start + LEAF]:
        first, beyond, spare = pool.words[one], walk.beyond[one], walk.spare[one]
        key = int64(first.number) << FIRST_SHIFT
        if not rack.totals[0].opening >> first.first & 1 or entry[2] < score_needed(batch.best, key):
            continue
        for at in range(len(signatures)):
            lacking = int64(popcount(signatures[at] & beyond))
            if lacking > spare + mirrors:
                continue
            other = right.order[other_start + at]
            second, verdicts, play = pool.words[other], batch.verdicts[count], batch.plays[count]
            if other == one or lacking > spare + second.mirrored or needed & ~(first.mask | second.mask):
                continue
            if judge(pool, scoring, one, other, verdicts):
                play.first, play.second = first.number, second.number
                play.key = key + (int64(second.number) + 1 << SECOND_SHIFT)
                play.bound = upper_bound(rack, scoring, pair_maxima(rack, first, second, 0), verdicts)
                count += play.bound >= score_needed(batch.best, play.key)
    return count


@leaf
def propose_pairs(pool: Candidates, walk: PairWalk, rack: RackArrays, scoring: RuleArrays, batch: Batch) -> int:
    """Put plays of two words into the batch, and return how many. The cursor counts the pairs of leaves done."""
    (left, right), stack, count = walk.trees, walk.stack, 0
    leaves = len(left.nodes) // 2
    for _ in range(_NODES_A_CALL):
        if not batch.cursor[1] or count + LEAF * LEAF > len(batch.plays):
            break
        batch.cursor[1] -= 1
        size = batch.cursor[1]
        one, other = stack[size, 0], stack[size, 1]
        is_worth_it = stack[size, 2] >= score_needed(batch.best, -left.nodes[one].less_number << FIRST_SHIFT)
        if not is_worth_it or other >= leaves:
            count = _join_leaves(pool, walk, rack, scoring, batch, stack[size], count) if is_worth_it else count
            batch.cursor[0] += _leaves_under(one, leaves) * _leaves_under(other, leaves)
            continue
        splits_left = _leaves_under(one, leaves) == _leaves_under(other, leaves)
        for side in range(2):
            child, other_child = (2 * one + 1 - side, other) if splits_left else (one, 2 * other + 1 - side)
            first, second, bound = left.nodes[child], right.nodes[other_child], -1
            if min(first.length, second.length) > 0 and judge_nodes(
                walk.trees, rack, scoring, child, other_child, walk.verdicts
            ):
                shorter = first.length + first.less_length + second.length + second.less_length
                bound = upper_bound(rack, scoring, pair_maxima(rack, first, second, shorter), walk.verdicts)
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
