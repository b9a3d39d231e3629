"""Choose the best pairs that fill each band's quota and use no word too often: an integer program.

Few of the pairs matter, so the program starts with each band's best, and the prices of its linear relaxation
bring in any other that could help. What comes out is the best over all the pairs, not over a shortlist.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import scipy  # its subpackages load on first use, and solving one ladder needs none of these

from wordlab._runtime.work import Meter

_GAP = 1e-4  # of the total score
_TOLERANCE = 1e-6
_NODE_LIMIT = 2000  # a time limit would make the result depend on the machine
_MOST_COLUMNS = 60_000
_EMPTY_DAY_COST = 100.0


class Problem(NamedTuple):
    starts: np.ndarray  # by pair: its words, as numbers from 0
    targets: np.ndarray
    bands: np.ndarray
    scores: np.ndarray  # by pair: from -2 to 1
    quotas: np.ndarray  # by band: its days. Slot 0 is for the days that take any band
    uses: np.ndarray  # by word: the most pairs that may have it


class Selection(NamedTuple):
    pairs: np.ndarray
    most_days: int  # no choice fills more; `pairs` may be shorter still if the search gave up


class _Relaxed(NamedTuple):
    columns: np.ndarray  # the pairs in the program so far
    shares: np.ndarray  # how much its answer takes of each
    gains: np.ndarray  # by pair: its score less the prices of its words and its band
    bound: float
    empty_days: float


def select(problem: Problem) -> Selection:
    days = int(problem.quotas.sum())
    with Meter("Choosing pairs") as meter:
        shortlist = _best_of_each_band(problem, problem.scores, np.arange(len(problem.scores)), 3)
        cost = _EMPTY_DAY_COST
        relaxed = _relax(problem, shortlist, cost, meter)
        if relaxed.empty_days > _TOLERANCE:
            # Scores may have outbid a day, so ask again for the days alone.
            relaxed = _relax(problem._replace(scores=np.zeros_like(problem.scores)), relaxed.columns, 1, meter)
            if relaxed.empty_days > _GAP:
                return Selection(shortlist[:0], days - int(np.ceil(relaxed.empty_days - _GAP)))
            cost *= days
            relaxed = _relax(problem, relaxed.columns, cost, meter)

        chosen = _rounded(problem, relaxed, cost)
        if len(chosen) == days and relaxed.bound - problem.scores[chosen].sum() <= _GAP * abs(relaxed.bound):
            return Selection(chosen, days)

        # A pair whose gain lies further below zero than a choice lies below the bound is in no better choice.
        order, size = np.argsort(-relaxed.gains, kind="stable"), 3 * days
        while True:
            size = min(size, _MOST_COLUMNS)
            chosen, proven = _solve(
                problem, np.union1d(relaxed.columns[relaxed.shares > _TOLERANCE], order[:size]), cost
            )
            meter.advance()
            shortfall = relaxed.bound - (problem.scores[chosen].sum() - cost * (days - len(chosen)))
            useful = int((relaxed.gains > -shortfall).sum())
            close = shortfall <= _GAP * abs(relaxed.bound)
            if close or useful <= size or size == _MOST_COLUMNS or (not proven and len(chosen) == days):
                return Selection(chosen, len(chosen) if proven and useful <= size else days)
            size = min(useful, 4 * size)


def _rounded(problem: Problem, relaxed: _Relaxed, empty_day_cost: float) -> np.ndarray:
    """Keep the pairs that the relaxation takes whole, which are nearly all, and choose the few others."""
    whole = relaxed.columns[relaxed.shares > 1 - _TOLERANCE]
    if len(whole) == problem.quotas.sum():
        return whole
    quotas = problem.quotas - np.bincount(problem.bands[whole], minlength=len(problem.quotas))
    quotas[0] += quotas[1:].clip(max=0).sum()  # what a band has beyond its quota goes to the days that take any
    taken = np.bincount(np.concatenate([problem.starts[whole], problem.targets[whole]]), minlength=len(problem.uses))
    rest = problem._replace(quotas=quotas.clip(min=0), uses=problem.uses - taken)
    free = (rest.uses[problem.starts] > 0) & (rest.uses[problem.targets] > 0)
    free[whole] = False
    others = _solve(rest, _best_of_each_band(rest, relaxed.gains, np.flatnonzero(free), 3), empty_day_cost)[0]
    return np.union1d(whole, others)


def _best_of_each_band(problem: Problem, worth: np.ndarray, among: np.ndarray, each_day: int) -> np.ndarray:
    bands, best = problem.bands[among], []
    for band in range(1, len(problem.quotas)):
        group, most = among[bands == band], each_day * (problem.quotas[band] + problem.quotas[0]) + 50
        best.append(group[_highest(worth[group], most)])
    return np.sort(np.concatenate(best))


def _highest(values: np.ndarray, most: int) -> np.ndarray:
    """Where the highest values are; of equal ones, the first."""
    near = (
        np.flatnonzero(values >= np.partition(values, -most)[-most]) if len(values) > most else np.arange(len(values))
    )
    return near[np.argsort(-values[near], kind="stable")[:most]]


def _model(problem: Problem, columns: np.ndarray) -> tuple[scipy.sparse.csr_array, np.ndarray, np.ndarray]:
    """The rows ``matrix @ x <= limits``, and the bounds of x: the columns, then each band's empty days.

    A row for each word limits its uses, and one for each band demands its quota.
    """
    words, bands = len(problem.uses), len(problem.quotas)
    at = np.arange(len(columns))
    rows = [problem.starts[columns], problem.targets[columns], words + problem.bands[columns], words + np.arange(bands)]
    values = np.repeat([1.0, -1.0], [2 * len(at), len(at) + bands])
    places = np.concatenate(rows), np.concatenate([at, at, at, len(at) + np.arange(bands)])
    matrix = scipy.sparse.csr_array((values, places), shape=(words + bands, len(at) + bands))
    limits = np.concatenate([problem.uses, [0], -problem.quotas[1:]])
    return matrix, limits, np.concatenate([np.ones(len(at)), problem.quotas])


def _costs(problem: Problem, columns: np.ndarray, empty_day_cost: float) -> np.ndarray:
    return np.concatenate([-problem.scores[columns], np.full(len(problem.quotas), empty_day_cost)])


def _relax(problem: Problem, columns: np.ndarray, empty_day_cost: float, meter: Meter) -> _Relaxed:
    """Solve the linear relaxation over all pairs, by column generation."""
    days = problem.quotas.sum()
    while True:
        matrix, limits, highest = _model(problem, columns)
        result = scipy.optimize.linprog(
            _costs(problem, columns, empty_day_cost),
            A_ub=matrix,
            b_ub=limits,
            A_eq=np.ones((1, len(highest))),
            b_eq=[days],
            bounds=np.column_stack([np.zeros_like(highest), highest]),
        )
        meter.advance()
        prices, words = result.ineqlin.marginals, len(limits) - len(problem.quotas)
        gains = problem.scores + prices[problem.starts] + prices[problem.targets]
        gains += result.eqlin.marginals[0] - prices[words + problem.bands]
        wanted = gains > _TOLERANCE
        wanted[columns] = False
        if not wanted.any():
            shares, empty = np.split(result.x, [len(columns)])
            return _Relaxed(columns, shares, gains, -result.fun, empty.sum())
        # Equal gains would bring in the pairs of a few words only, so shuffle them, the same way each time.
        among = np.random.default_rng(len(columns)).permutation(np.flatnonzero(wanted))
        among = among[np.argsort(-gains[among], kind="stable")]
        each_word = [among[np.unique(words[among], return_index=True)[1]] for words in problem[:2]]
        columns = np.unique(np.concatenate([columns, _best_of_each_band(problem, gains, among, 1), *each_word]))


def _solve(problem: Problem, columns: np.ndarray, empty_day_cost: float) -> tuple[np.ndarray, bool]:
    """The best choice among the columns, and whether it was proved to be."""
    matrix, limits, highest = _model(problem, columns)
    days = problem.quotas.sum()
    result = scipy.optimize.milp(
        _costs(problem, columns, empty_day_cost),
        constraints=[
            scipy.optimize.LinearConstraint(matrix, ub=limits),
            scipy.optimize.LinearConstraint(np.ones((1, len(highest))), days, days),
        ],
        integrality=np.ones(len(highest)),
        bounds=scipy.optimize.Bounds(0, highest),
        options={"mip_rel_gap": _GAP, "node_limit": _NODE_LIMIT},
    )
    if result.x is None:
        return columns[:0], False
    return columns[result.x[: len(columns)] > 0.5], bool(result.success)
