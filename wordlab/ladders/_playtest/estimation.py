"""The most likely player, how sure that is, and how the testers differ.

A player is a point here: its four parameters, all but pull as logarithms.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordlab._runtime.work import Meter, in_threads
from wordlab.ladders._difficulty.player import LIMITS, Player
from wordlab.ladders._playtest.likelihood import Likelihood

PRIOR_SPREAD = 2.0  # a weak pull toward the defaults, which keeps a fit to a few plays finite
Z = 1.96
_IS_SCALE = np.array([name != "pull" for name in LIMITS])
_STEP, _LONGEST_STEP = 0.01, 1.5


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


class Shape(NamedTuple):
    """The logarithm of each play's chance near a point, as a quadratic."""

    point: np.ndarray
    value: np.ndarray  # [play]
    slope: np.ndarray  # [parameter, play]
    bend: np.ndarray  # [parameter, parameter, play]

    def slope_at(self, point: np.ndarray) -> np.ndarray:
        return self.slope + np.tensordot(point - self.point, self.bend, 1)

    def sharpness(self, plays: np.ndarray | slice) -> np.ndarray:
        """How fast the plays and the prior fall away from their peak. Where the plays bend up, they count as flat."""
        sizes, axes = np.linalg.eigh(-self.bend[:, :, plays].sum(axis=2))
        return (axes * (sizes.clip(0) + PRIOR_SPREAD**-2)) @ axes.T


def shape_at(likelihood: Likelihood, point: np.ndarray) -> Shape:
    centre, size = _inside(point), len(point)
    moves = _MOVES * [likelihood.rearranges or name != "rearranging" for name in LIMITS]
    pairs = moves[:, None] + moves[None] * (1 - 2 * np.eye(size))[:, :, None]  # a + b, but nothing on the diagonal
    points, place = np.unique(np.vstack([moves, -moves, *pairs]) + centre, axis=0, return_inverse=True)
    weighed = np.array(list(in_threads(likelihood.of, list(map(decode, points)), "Fitting the player")))[place]
    up, down, both = weighed[:size], weighed[size : 2 * size], weighed[2 * size :].reshape(size, size, -1)
    here = both[0, 0].copy()
    bend = both - up[:, None] - up[None] + here
    bend[np.diag_indices(size)] = up + down - 2 * here
    return Shape(centre, here, (up - down) / (2 * _STEP), bend / _STEP**2)


def most_likely(
    likelihood: Likelihood, shape: Shape, plays: np.ndarray | slice = slice(None), within: float = 0.05
) -> tuple[np.ndarray, Shape]:
    """The best point for some of the plays, and the shape near it, by Newton's method from the shape given.

    A step that is `within` that size in every parameter is the last. What is left then is about its square.
    """
    from scipy.optimize import lsq_linear

    def height(one: Shape) -> float:
        return one.value[plays].sum() - np.square((one.point - DEFAULT) / PRIOR_SPREAD).sum() / 2

    reach = _LONGEST_STEP
    with Meter("Fitting the player") as meter, meter.alone():
        while True:
            slope = shape.slope[:, plays].sum(axis=1) - (shape.point - DEFAULT) / PRIOR_SPREAD**2
            root, limits = np.linalg.cholesky(shape.sharpness(plays)), (_BOUNDS.T - shape.point).clip(-reach, reach)
            step = lsq_linear(root.T, np.linalg.solve(root, slope), tuple(limits), "bvls").x
            if (size := np.abs(step).max()) <= within:
                return shape.point + step, shape
            if height(further := shape_at(likelihood, shape.point + step)) > height(shape):
                shape = further
            else:
                reach = size / 3
            meter.advance()


def uncertainty(shape: Shape, fitted: np.ndarray, puzzle: np.ndarray, tester: np.ndarray) -> Uncertainty:
    """From the luck of the plays, from puzzles that the model misjudges, and from the testers being few."""
    from scipy.special import stdtrit

    scores, usual = shape.slope_at(fitted), np.linalg.inv(shape.sharpness(slice(None)))
    scores -= scores.mean(axis=1, keepdims=True)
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
