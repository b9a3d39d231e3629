"""How an audience may differ by date: a steady trend, a random walk, and each weekday's own level.

Each is a few columns under a ridge, whose strength is chosen by the evidence. Most often all three are nothing.
"""

from __future__ import annotations

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wordlab._tuning.model import rounded, weekdays_of
from wordlab._tuning.regression import background_evidence

_FEWEST_DAYS = 14
_KNOTS = 26  # the walk is straight between so many dates at most
_COSTS = np.array([2.5, 2.5, 3.0])  # the log evidence that each of the three must gain to be believed
_QUARTER = 91  # days


class Strengths(NamedTuple):
    """The variance of each over the whole time, in units of one day's luck."""

    trend: float = 0.0
    walk: float = 0.0
    week: float = 0.0


class Audience:
    def __init__(self, days: np.ndarray) -> None:
        """`days` since 1970 are rising, or NaN. The columns are ones, the drift, which is 0 now, and the weekdays."""
        self._knots, self.columns, self.drift = np.zeros(0), np.ones((len(days), 1)), slice(1, 1)
        if not np.isnan(days).any() and len(np.unique(days)) >= _FEWEST_DAYS:
            self._knots = np.linspace(days[0], days[-1], min(_KNOTS, int(np.ptp(days)) // 7 + 2))
            self.columns = np.column_stack([self.columns, self._ramps(days), np.eye(7)[weekdays_of(days)] - 1 / 7])
            self.drift = slice(1, -7)

    def _ramps(self, days: np.ndarray) -> np.ndarray:
        steps = np.clip((self._knots[1:] - days[:, None]) / np.diff(self._knots), 0, 1)
        return np.column_stack([steps.mean(axis=1), steps])

    def penalty(self, strengths: Strengths) -> np.ndarray:
        trend, walk, week = np.maximum(strengths, 1e-12)
        steps = len(self._knots) - 1
        return np.repeat([0, 1 / trend, steps / walk, 1 / week], [1, 1, steps, 7]) if steps > 0 else np.zeros(1)

    def likeliest(self, products: np.ndarray, used: np.ndarray, rows: int) -> Strengths:
        """The strengths that the cross products support, beside the terms that are used."""
        outcome = len(products) - self.columns.shape[1] - 1
        order = np.concatenate([used, np.arange(outcome + 1, len(products)), [outcome]])
        products = products[np.ix_(order, order)]

        def evidence(strengths: Strengths) -> float:
            penalty = np.append(np.full(len(used), 0.01), self.penalty(strengths))
            return background_evidence(products, penalty, rows) - float(_COSTS @ np.sign(strengths))

        options = map(Strengths._make, product((0, 30), (0, 1, 5, 30, 300), (0, 0.3, 3, 30)))
        return max(options, key=evidence) if len(self._knots) else Strengths()

    def fields(self, strengths: Strengths, slopes: np.ndarray, variance: float) -> dict[str, Any]:
        """Those of a `Model`, from the slopes of the columns."""
        week = rounded(slopes[-7:] if strengths.week else np.zeros(7))
        if not strengths.trend and not strengths.walk:
            return {"weekdays": week, "drift_days": (), "drift": (), "wander": 0.0}
        # A trend is not carried on, but the intervals allow that it may go on.
        span = np.ptp(self._knots)
        (wander,) = rounded([variance * strengths.walk / span + (slopes[1] / span) ** 2 * _QUARTER / 3])
        drift = rounded(self._ramps(self._knots) @ slopes[self.drift])
        return {"weekdays": week, "drift_days": rounded(self._knots, 9), "drift": drift, "wander": wander}
