"""Breed boards towards a goal: keep the best so far, and make new ones by changing and swapping their letters."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordlab._checks import counted
from wordlab._runtime.work import Meter
from wordlab.grids._board.mixes import LetterMix
from wordlab.grids._solve.kernels import WordValues
from wordlab.grids._solve.runners import tally
from wordlab.grids._solve.trie import TrieIndex

UNBOUNDED = 2**62
_CHILDREN = 10  # for each parent in a generation, on a board of sixteen cells
_PATIENCE = 40  # generations without a better board, before starting afresh
_FREE = -1


class Limit(NamedTuple):
    """Bounds on one sum over a board's words."""

    noun: str
    values: np.ndarray  # by word
    least: int = 0
    most: int = UNBOUNDED
    weight: int = 1  # of a miss by one
    plural: str | None = None


class Goal(NamedTuple):
    words: TrieIndex  # with a code for each letter of the mix
    shape: tuple[int, int]
    snake: bool
    mix: LetterMix
    limits: Sequence[Limit]
    covers: np.ndarray  # by word: whether its cells count as used
    used_cells: int  # the least
    highest: int | None = None  # the limit whose sum is to be as high as can be
    layings: Callable[[], Sequence[Mapping[int, str]]] = tuple  # for each fresh start: letters that must stay put
    parents: int = 60  # the best boards, from which the next generation is made. Fewer meet an easy goal sooner


class Bred(NamedTuple):
    cells: list[str]
    shortfalls: tuple[str, ...]
    tried: int


def evolve(goal: Goal, budget: int, rng: np.random.Generator, threads: int | None) -> Bred:
    """The first board that meets the goal, or else the nearest. With `highest`, the whole budget is used."""
    cells, code_of = goal.shape[0] * goal.shape[1], goal.words.encode(goal.mix.letters)
    sums = WordValues(np.column_stack([limit.values for limit in goal.limits]).astype(np.int64), goal.covers)
    limits = [*goal.limits, Limit("used cell", goal.covers, goal.used_cells, weight=5)]
    least, most, weights = np.array([(limit.least, limit.most, limit.weight) for limit in limits]).T
    generation = max(goal.parents, _CHILDREN * goal.parents * 16 // max(16, cells))

    def rank(totals: np.ndarray) -> np.ndarray:
        """Rows of (miss, minus the sum to raise): the least is the best."""
        misses = (np.maximum(least - totals, 0) + np.maximum(totals - most, 0)) @ weights
        return np.column_stack([misses, 0 * misses if goal.highest is None else -totals[:, goal.highest]])

    # A board is two rows: its letters, and those of them that are fixed.
    best: tuple[tuple[int, ...], np.ndarray, np.ndarray] | None = None
    parents, parent_totals = np.empty((0, 2, cells), np.int64), np.empty((0, len(limits)), np.int64)
    record, stale = None, 0
    with Meter("Searching boards", budget) as meter:
        while meter.done < budget and (best is None or goal.highest is not None or best[0][0]):
            count = min(generation, budget - meter.done)
            boards = _mutate(parents, count, goal.mix, rng) if len(parents) else _fresh(goal, count, rng)
            boards[:, 0] = np.where(boards[:, 1] == _FREE, boards[:, 0], boards[:, 1])
            with meter.alone():
                codes = code_of[boards[:, 0]].reshape(-1, *goal.shape)
                totals = tally(goal.words, codes, sums, goal.snake, threads, generation // (1 if threads == 1 else 4))
            meter.advance(count)

            # Boards with the same figures are mostly the same board, turned; one of them is enough.
            boards, totals = np.concatenate([boards, parents]), np.concatenate([totals, parent_totals])
            keep = np.sort(np.unique(totals.view(f"V{totals[0].nbytes}"), return_index=True)[1])
            ranks = rank(totals[keep])
            order = np.lexsort(ranks.T[::-1])[: goal.parents]
            parents, parent_totals, leader = boards[keep[order]], totals[keep[order]], tuple(ranks[order[0]].tolist())
            if best is None or leader < best[0]:
                best = leader, parents[0, 0], parent_totals[0]
            record, stale = leader, stale + 1 if leader == record else 0
            if stale == _PATIENCE:
                parents, parent_totals, record = parents[:0], parent_totals[:0], None

    assert best is not None
    shortfalls = tuple(
        f"{counted(total, limit.noun, limit.plural)}, not "
        + (f"at least {limit.least:,}" if total < limit.least else f"at most {limit.most:,}")
        for limit, total in zip(limits, best[2].tolist(), strict=True)
        if not limit.least <= total <= limit.most
    )
    return Bred([goal.mix.letters[letter] for letter in best[1]], shortfalls, meter.done)


def _fresh(goal: Goal, count: int, rng: np.random.Generator) -> np.ndarray:
    boards = np.full((count, 2, goal.shape[0] * goal.shape[1]), _FREE)
    boards[:, 0] = goal.mix.roll_many(count, boards.shape[2], rng)
    for number, laying in enumerate(layings := goal.layings()):
        boards[number :: len(layings), 1, list(laying)] = list(map(goal.mix.letters.index, laying.values()))
    return boards


def _mutate(parents: np.ndarray, count: int, mix: LetterMix, rng: np.random.Generator) -> np.ndarray:
    """Copies of the parents, each with a few of its free letters changed or swapped."""
    chosen, cells = rng.integers(len(parents), size=count), parents.shape[2]
    boards, active, is_fixed = parents[chosen], np.arange(count), parents[:, 1] != _FREE
    free_first, free = np.argsort(is_fixed, kind="stable"), np.maximum(1, cells - is_fixed.sum(axis=1))
    letters = boards[:, 0]
    while len(active):
        one, other = free_first[chosen[active], rng.integers(cells, size=(2, len(active))) % free[chosen[active]]]
        swap, held = rng.random(len(active)) < 0.5, letters[active, one]
        letters[active, one] = np.where(swap, letters[active, other], mix.roll_many(len(active), 1, rng)[:, 0])
        letters[active[swap], other[swap]] = held[swap]
        active = active[rng.random(len(active)) < max(0.3, 1 - 30 / cells)]
    return boards
