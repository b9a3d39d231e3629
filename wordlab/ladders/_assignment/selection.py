"""Choose the best pairs that fill each group's quota and use no word too often: an integer program.

Few of the pairs matter, so the program starts with each group's best, and the prices of its linear relaxation
bring in any other that could help. So the choice is among all the pairs, not a shortlist.
"""

from __future__ import annotations

from typing import NamedTuple

import highspy
import numpy as np

from wordlab._runtime.work import Meter

_GAP = 2e-6  # of the total score, for each day
_TOLERANCE, _SLACK = 1e-6, 1e-4  # of a pair, and of a sum of pairs
_WORK = 100_000  # nodes times days squared. A time limit would make the result depend on the machine
# These take many seconds on a request that needs nearly every word, and gain a few thousandths.
_SLOW_OPTIONS = ("mip_allow_restart", "mip_heuristic_run_rins", "mip_heuristic_run_root_reduced_cost")
_FEW_PAIRS, _MOST_PAIRS = 200, 10_000  # to branch among
_EMPTY_DAY_COST = 100.0
_DUAL, _PRIMAL = 1, 4  # HiGHS's numbers for its simplex methods


class Problem(NamedTuple):
    starts: np.ndarray  # by pair: its words, as numbers from 0
    targets: np.ndarray
    groups: np.ndarray
    scores: np.ndarray  # by pair: a few units at most
    quotas: np.ndarray  # by group: its days
    uses: np.ndarray  # by word: the most pairs that may have it


class Selection(NamedTuple):
    pairs: np.ndarray
    most_days: int  # no choice fills more; `pairs` may be shorter still if the search gave up


def select(problem: Problem) -> Selection:
    days, cost, everything = int(problem.quotas.sum()), _EMPTY_DAY_COST, np.arange(len(problem.scores))
    with Meter("Choosing pairs") as meter:
        program = _Program(problem, _best_of_each_group(problem, problem.scores, everything, 3), cost)
        program.relax(meter)
        if program.empty_days > _TOLERANCE:
            # Scores may have outbid a day, so ask again for the days alone.
            program = _Program(problem._replace(scores=np.zeros_like(problem.scores)), program.pairs, 1)
            program.relax(meter)
            if program.empty_days > _SLACK:
                return Selection(everything[:0], days - int(np.ceil(program.empty_days - _SLACK)))
            cost *= days
            program = _Program(problem, program.pairs, cost)
            program.relax(meter)

        chosen = np.sort(program.pairs[program.shares > _TOLERANCE])
        if len(chosen) == days:
            return Selection(chosen, days)

        # A pair whose gain lies further below zero than a choice lies below the bound is in no better choice.
        shared, size = chosen, days + _FEW_PAIRS
        while True:
            whole = _Program(problem, np.union1d(shared, _highest(program.gains, size)), cost)
            chosen, proven = whole.branch()
            meter.advance()
            shortfall = program.value - whole.value
            useful, is_full = int((program.gains > -shortfall).sum()), len(chosen) == days
            is_good = is_full and (size > 2 * days + _FEW_PAIRS or shortfall <= _GAP * days * abs(program.value))
            if is_good or useful <= size or size == _MOST_PAIRS:
                return Selection(chosen, len(chosen) if proven and useful <= size else days)
            size = min(useful, 3 * size, _MOST_PAIRS)


def _best_of_each_group(problem: Problem, worth: np.ndarray, among: np.ndarray, each_day: int) -> np.ndarray:
    groups, best = problem.groups[among], []
    for group, quota in enumerate(problem.quotas):
        members = among[groups == group]
        best.append(members[_highest(worth[members], each_day * quota + 50)])
    return np.sort(np.concatenate(best))


def _highest(values: np.ndarray, most: int) -> np.ndarray:
    """Where the highest values are; of equal ones, the first."""
    near = (
        np.flatnonzero(values >= np.partition(values, -most)[-most]) if len(values) > most else np.arange(len(values))
    )
    return near[np.argsort(-values[near], kind="stable")[:most]]


class _Program:
    """The program over some of the pairs, which HiGHS carries on solving as it changes.

    Its rows limit each word's uses and demand each group's quota. Its columns are each group's empty days, and then
    the pairs.
    """

    def __init__(self, problem: Problem, pairs: np.ndarray, empty_day_cost: float) -> None:
        self.problem, self.pairs, self.solver = problem, pairs[:0], highspy.Highs()
        self.words, self.groups = len(problem.uses), len(problem.quotas)
        self.solver.silent()
        self.solver.setOptionValue("parallel", "off")
        lowest, highest = (np.concatenate([words, problem.quotas]) for words in (np.zeros(self.words), problem.uses))
        self.solver.addRows(len(lowest), lowest, highest, 0, [], [], [])
        self._add_columns(np.full(self.groups, empty_day_cost), problem.quotas, self.words + np.arange(self.groups))
        self._add_pairs(pairs)

    def _add_columns(self, costs: np.ndarray, highest: np.ndarray, *rows: np.ndarray) -> None:
        count = len(costs)
        entries = np.column_stack(rows).astype(np.int32)
        firsts = np.arange(count) * entries.shape[1]
        self.solver.addCols(
            count, costs, np.zeros(count), highest, entries.size, firsts, entries.ravel(), np.ones(entries.size)
        )

    def _add_pairs(self, pairs: np.ndarray) -> None:
        starts, targets, groups, scores = (column[pairs] for column in self.problem[:4])
        self._add_columns(-scores, np.ones(len(pairs)), starts, targets, self.words + groups)
        self.pairs = np.concatenate([self.pairs, pairs])

    def _solve(self, method: int) -> np.ndarray:
        """The price of each row."""
        self.solver.setOptionValue("simplex_strategy", method)
        self.solver.run()
        self.solver.resetGlobalScheduler(True)  # else a thread that ends can hang on Windows
        solution = self.solver.getSolution()
        empty, self.shares = np.split(np.array(solution.col_value), [self.groups])
        self.empty_days, self.value = empty.sum(), -self.solver.getObjectiveValue()
        return np.array(solution.row_dual)

    def relax(self, meter: Meter) -> None:
        """Solve the linear relaxation over all pairs, by column generation."""
        problem, prices = self.problem, self._solve(_DUAL)
        while True:
            meter.advance()
            self.gains = problem.scores + prices[problem.starts] + prices[problem.targets]
            self.gains += prices[self.words :][problem.groups]
            wanted = self.gains > _TOLERANCE
            wanted[self.pairs] = False
            if not wanted.any():
                return
            # Equal gains would bring in the pairs of a few words only, so shuffle them, the same way each time.
            among = np.random.default_rng(len(self.pairs)).permutation(np.flatnonzero(wanted))
            among = among[np.argsort(-self.gains[among], kind="stable")]
            each_word = [among[np.unique(words[among], return_index=True)[1]] for words in problem[:2]]
            self._add_pairs(np.unique(np.concatenate([_best_of_each_group(problem, self.gains, among, 1), *each_word])))
            prices = self._solve(_PRIMAL)

    def branch(self) -> tuple[np.ndarray, bool]:
        """The best choice of whole pairs among the program's, and whether it was proved to be."""
        columns, days = self.groups + np.arange(len(self.pairs)), int(self.problem.quotas.sum())
        self.solver.changeColsIntegrality(len(columns), columns, np.ones(len(columns), np.uint8))
        self.solver.setOptionValue("mip_rel_gap", _GAP * days)
        self.solver.setOptionValue("mip_max_nodes", 1 + _WORK // days**2)
        for option in _SLOW_OPTIONS:
            self.solver.setOptionValue(option, False)
        self._solve(_DUAL)
        return self.pairs[self.shares > 0.5], self.solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
