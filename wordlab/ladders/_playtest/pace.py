"""How long a puzzle takes those who solve it, from the simulated player's expected moves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

FEWEST_TIMES = 10
_USUAL_POWER = 1.3  # people's, on three-letter ladders; it counts where the puzzles are too alike to tell
_OUTLIER = 1.0  # a time further than a factor of e from the rest, such as a page left open, counts as only that far


class Pace(NamedTuple):
    """The logarithm of a play's seconds is a line in that of the expected moves, plus the tester's own delay."""

    level: float
    power: float
    delays: np.ndarray

    def seconds(self, moves: np.ndarray) -> np.ndarray:
        return np.exp(self.level + self.power * np.log(np.where(moves > 0, moves, np.nan)))


def fit_pace(moves: np.ndarray, seconds: np.ndarray, tester: np.ndarray) -> Pace | None:
    """From the plays that have a time. None if they are too few."""
    timed, testers = (seconds > 0) & (moves > 0), tester.max() + 1
    if timed.sum() < FEWEST_TIMES:
        return None
    x, y, tester = np.log(moves[timed]), np.log(seconds[timed]), tester[timed]
    centred, plays = x - x.mean(), np.bincount(tester, minlength=testers)
    middle, power, delays = float(np.median(y)), _USUAL_POWER, np.zeros(testers)

    def misses() -> np.ndarray:
        return (y - middle - power * centred - delays[tester]).clip(-_OUTLIER, _OUTLIER)

    for _ in range(100):  # each part in turn; the 1 and the 3 hold back what rests on few plays
        middle += misses().mean()
        power += float((misses() @ centred + _USUAL_POWER - power) / (centred @ centred + 1))
        delays += (np.bincount(tester, misses(), testers) - 3 * delays) / (plays + 3)
        middle, delays = middle + delays.mean(), delays - delays.mean()
    return Pace(middle - power * x.mean(), power, delays)
