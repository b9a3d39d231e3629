"""Pack straight words into a mask and fill it: the kernels' input, and the attempts on all cores."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing

import numpy as np

from wordlab._runtime.work import Meter, in_threads
from wordlab.grids._wordsearch.packing import jostling, kernels
from wordlab.grids._wordsearch.packing.coding import Coded, Packed, Packing, Word, nestings
from wordlab.grids._wordsearch.packing.kernels import EMPTY, LANES, NOWHERE, Layout, Problem

CHAINS = 8  # fixed, so that the result does not depend on the threads
_CELL_STEPS = 105_000  # in an attempt: steps of annealing times cells
_JOSTLES = 4  # in the time of one step of annealing
_BEFORE_JOSTLING, _AFTER_JOSTLING = 10, 30  # annealing is so many times shorter then: it only settles the words
_MOST_STAMINA = 2.0  # attempts grow this much longer while only one word is missing
_ALONE = 16  # attempts of the first chain. Most lists need no more
_NO_RECORD = 2**62
# A list that is this many words short will never fit, so its search ends after this many attempts without a gain.
_HOPELESS, _PATIENCE = 8, 40


def longest_lines(open_cells: np.ndarray) -> list[int]:
    """By direction: the most open cells in a line, in a mask with a border."""
    text, width = open_cells.tobytes(), open_cells.shape[1]
    # A line that runs off the grid meets the border before it comes back in.
    axes = (b"\0".join(text[at::stride] for at in range(stride)) for stride in (1, width + 1, width, width - 1))
    return [max(map(len, axis.split(b"\0"))) for axis in axes] * 2


def pack(packing: Packing, attempts: int, seed: Sequence[int], threads: int | None) -> Packed | None:
    """The first complete layout, or else the best, filled. None if every layout spells a stray."""
    words = [*sorted(packing.words, key=lambda word: -len(word)), *packing.pool]
    coded = Coded(packing, words)
    problem = _problem(packing, words, coded)
    best, used = _search(problem, coded.grid, attempts, seed, threads)
    if best is None:
        return None

    empty = np.flatnonzero(best.grid == EMPTY)
    if len(problem.message) and len(empty) == len(problem.message):
        best.grid[empty] = problem.message
    if packing.filler.decoys:
        kernels.scatter_decoys(problem, best, min(len(empty), 5000))
    kernels.fill(problem, best, coded.odds)
    places = zip(words, best.spot.tolist(), coded.strides[best.way].tolist(), strict=True)
    paths = {word: range(spot, spot + len(word) * step, step) for word, spot, step in places if spot != NOWHERE}
    return coded.packed(best.grid, paths, empty, used)


def _problem(packing: Packing, words: list[Word], coded: Coded) -> Problem:
    both_ways = [weight * (packing.weights[way - 4] > 0) for way, weight in enumerate(packing.weights)]
    weights = np.array([both_ways if word in packing.two_way else packing.weights for word in words]).reshape(-1, 8)
    index, nested = {word: number for number, word in enumerate(words)}, np.zeros((len(words),) * 2, bool)
    for inner, outer in nestings(words, words):
        nested[index[inner], index[outer]] = nested[index[outer], index[inner]] = True

    first = coded.width + 1
    span = -(-(len(coded.grid) - LANES - 2 * first) // LANES) * LANES
    return Problem(
        letters=coded.letters,
        sizes=coded.sizes,
        weights=weights / weights.sum(axis=1, keepdims=True),
        nested=nested,
        required=len(packing.words),
        strides=coded.strides,
        first=first,
        closed=np.where(coded.grid[first : first + span] == EMPTY, 0, kernels.CLASH).astype(np.uint16),
        trie=coded.trie,
        longest=coded.longest,
        overlap=float(packing.overlap),
        message=coded.message,
    )


class _Chain:
    """One line of search. Its first attempt is a fresh layout, and each later one carries on from the last."""

    def __init__(self, problem: Problem, grid: np.ndarray, seed: Sequence[int]) -> None:
        self.layout = kernels.blank_layout(problem, grid, np.random.SeedSequence(seed).generate_state(1, np.uint64))
        self.before, self.best = kernels.copy_of(self.layout), kernels.copy_of(self.layout)
        self.problem, self.record, self.started = problem, _NO_RECORD, False
        self.memory, self.stamina = jostling.blank_memory(self.layout), 1.0

    def attempt(self) -> _Chain:
        problem, steps = self.problem, min(600, max(3, _CELL_STEPS // len(self.problem.closed)))
        fairness = 0.04 if self.started else 0.3  # the mix of directions gives way to packing
        if not self.started:
            self.started = True
            with Meter("Placing words", problem.required) as meter:
                for first in range(0, problem.required, steps * 10):
                    kernels.lay_out(problem, self.layout, first, min(first + steps * 10, problem.required))
                    meter.advance(min(steps * 10, problem.required - first))
            steps = 1 + steps // _BEFORE_JOSTLING
        elif (missing := self.record // len(self.layout.grid)) < _HOPELESS and not len(problem.message):
            self.stamina = min(_MOST_STAMINA, 1.05 * self.stamina) if missing == 1 else 1.0
            if not jostling.jostle(problem, self.layout, self.memory, missing, int(steps * _JOSTLES * self.stamina)):
                return self
            steps = 1 + steps // _AFTER_JOSTLING
        self.record = kernels.anneal(problem, self.layout, self.before, self.best, self.record, steps, fairness)
        return self


def _search(
    problem: Problem, grid: np.ndarray, attempts: int, seed: Sequence[int], threads: int | None
) -> tuple[Layout | None, int]:
    """The best layout, and the attempts used. A chain needs a few to get going, so more join only as time passes."""
    chains: list[_Chain] = []
    winner, record, gained_at = None, _NO_RECORD, 0
    with Meter("Packing words", attempts) as meter:
        while meter.done < attempts and (record < _HOPELESS * len(grid) or meter.done < gained_at + _PATIENCE):
            wanted = 1 if meter.done < _ALONE else min(CHAINS, 2 + meter.done // 100 * 2)
            chains += [_Chain(problem, grid, [*seed, number]) for number in range(len(chains), wanted)]
            running = in_threads(_Chain.attempt, chains[: attempts - meter.done], "", threads)
            with meter.alone(), closing(running):
                for chain in running:
                    meter.advance()
                    if chain.record < record:
                        winner, record, gained_at = chain.best, chain.record, meter.done
                    if record == 0:
                        return winner, meter.done
    return winner, meter.done
