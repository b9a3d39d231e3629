"""The most likely player, how sure that is, and how the testers differ.

A player is a point here: its four parameters, all but pull as logarithms.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from wordlab._runtime.work import Meter
from wordlab.ladders._difficulty.player import LIMITS, Player
from wordlab.ladders._playtest.likelihood import Likelihood

PRIOR_SPREAD = 2.0  # a weak pull toward the defaults, which keeps a fit to a few plays finite
Z = 1.96
_IS_SCALE = np.array([name != "pull" for name in LIMITS])
_STEP = 0.01


def encode(player: Player) -> np.ndarray:
    values = np.array([getattr(player, name) for name in LIMITS])
    return np.log(values, where=_IS_SCALE, out=values)


def values_at(point: np.ndarray) -> np.ndarray:
    return np.where(_IS_SCALE, np.exp(point), point).clip(*np.transpose(list(LIMITS.values())))


def decode(point: np.ndarray) -> Player:
    return Player(*values_at(point).tolist())


DEFAULT = encode(Player())
_BOUNDS = np.transpose([encode(Player(*ends)) for ends in zip(*LIMITS.values(), strict=True)])
_MOVES = _STEP * np.eye(len(LIMITS))


class Uncertainty(NamedTuple):
    covariance: np.ndarray  # of the fitted point
    margin: np.ndarray  # half of each 95% interval
    spread: np.ndarray  # the variance of each parameter among testers
    own: np.ndarray  # [tester, parameter]: how each differs from the fitted point


def slopes(figures: Callable[[Player], np.ndarray], point: np.ndarray) -> np.ndarray:
    """[figure, parameter]: how some figures of a player change with it."""
    at = _inside(point)
    return np.transpose([figures(decode(at + move)) - figures(decode(at - move)) for move in _MOVES]) / (2 * _STEP)


def _inside(point: np.ndarray) -> np.ndarray:
    return point.clip(_BOUNDS[:, 0] + 2 * _STEP, _BOUNDS[:, 1] - 2 * _STEP)


def most_likely(likelihood: Likelihood, guess: np.ndarray) -> np.ndarray:
    """The guess only saves time. Each parameter is stretched by how sharply the plays tell it, to save more."""
    from scipy.optimize import minimize

    with Meter("Fitting the player") as meter:

        def cost(stretched: np.ndarray) -> float:
            meter.advance()
            point = stretched / stretch
            return np.square((point - DEFAULT) / PRIOR_SPREAD).sum() / 2 - likelihood.of(decode(point)).sum()

        stretch = np.sqrt(np.square(slopes(likelihood.of, guess)).sum(axis=0) + PRIOR_SPREAD**-2)
        bounds, options = _BOUNDS * stretch[:, None], {"eps": 1e-5, "gtol": 0.05}  # in standard errors
        return minimize(cost, guess * stretch, method="L-BFGS-B", bounds=bounds, options=options).x / stretch


def uncertainty(likelihood: Likelihood, fitted: np.ndarray, puzzle: np.ndarray, tester: np.ndarray) -> Uncertainty:
    """From the luck of the plays, from puzzles that the model misjudges, and from the testers being few."""
    from scipy.special import stdtrit

    weighed: dict[bytes, np.ndarray] = {}

    def at(move: np.ndarray) -> np.ndarray:
        if (key := (move + 0.0).tobytes()) not in weighed:
            weighed[key] = likelihood.of(decode(_inside(fitted) + move))
        return weighed[key]

    scores = np.array([at(2 * move) - at(-2 * move) for move in _MOVES]) / (4 * _STEP)
    scores -= scores.mean(axis=1, keepdims=True)
    corners = [(at(a + b) + at(-a - b) - at(a - b) - at(b - a)).sum() for a, b in product(_MOVES, _MOVES)]
    sizes, axes = np.linalg.eigh(-np.reshape(corners, _MOVES.shape) / (4 * _STEP**2))
    usual = (axes / (sizes.clip(0) + PRIOR_SPREAD**-2)) @ axes.T
    by_puzzle, by_tester = (usual @ [np.bincount(group, row) for row in scores] for group in (puzzle, tester))
    luck = np.maximum(np.diag(usual), np.square(by_puzzle).sum(axis=1))

    # One Newton step gives each tester's own player. What those differ by beyond their luck is the testers' spread.
    shares = np.bincount(tester) / len(tester)
    alone, overlap = (by_tester / shares).T, shares @ shares
    excess = shares @ np.square(alone) - (len(shares) - 1) * np.diag(usual)
    spread = excess.clip(0) / (1 - overlap) if len(shares) > 1 else np.zeros(len(fitted))
    own = [
        spread * np.linalg.solve(np.diag(spread) + usual / share, one) for one, share in zip(alone, shares, strict=True)
    ]
    margin = np.sqrt(Z**2 * luck + stdtrit(max(1, len(shares) - 1), 0.975) ** 2 * spread * overlap)
    return Uncertainty(usual + np.diag(luck - np.diag(usual) + spread * overlap), margin, spread, np.array(own))
