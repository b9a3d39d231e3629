"""A word search's level, which follows from its effort, and the styles that reach a level."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._wordsearch.effort import WEIGHTS

Weights = Mapping[str, float] | None
# For each level: the score from which it runs, and the score that is aimed at.
LEVELS = {"easy": (0, 22), "medium": (32, 40), "hard": (48, 56), "expert": (64, 72)}
_LEAST_LOOKS, _DOUBLING = 8, 13  # the looks for a word at a score of 0, and the points for twice as many


class Style(NamedTuple):
    weights: list[float]  # by direction, for a script that runs to the right
    filler: str
    overlap: float


def as_weights(weights: Weights) -> dict[str, float]:
    if weights is not None and not hasattr(weights, "items"):
        raise WordlabError(f"weights must be a dict, such as {{'backwards': 5}}, not {_checks.brief(weights)}.")
    changes = {} if weights is None else weights.items()
    merged = dict(WEIGHTS) | {_checks.one_of("Each part", k, WEIGHTS): _checks.real_number(k, v) for k, v in changes}
    if min(merged.values()) < 0 or not 0 < sum(merged.values()) < float("inf"):
        raise WordlabError("weights must be 0 or more, and not all 0. Change them.")
    return merged


def score(looks: float) -> float:
    """From 0 to 100, for the looks that a word takes."""
    return round(min(100.0, _DOUBLING * math.log2(max(1.0, looks / _LEAST_LOOKS))), 1)


def level_of(points: float) -> str:
    return [name for name, (least, _) in LEVELS.items() if points >= least][-1]


def as_target(difficulty: str | float) -> float:
    if isinstance(difficulty, str):
        return LEVELS[_checks.one_of("difficulty", difficulty, LEVELS)][1]
    if not 0 <= _checks.real_number("difficulty", difficulty) <= 100:
        raise WordlabError(f"difficulty must be a level or a score from 0 to 100, not {difficulty}.")
    return float(difficulty)


def is_near(points: float, difficulty: str | float) -> bool:
    return level_of(points) == difficulty if isinstance(difficulty, str) else abs(points - difficulty) <= 5


def mirrored(weights: Sequence[float]) -> list[float]:
    """Weights by direction, with left and right exchanged."""
    return [weights[(4 - way) % 8] for way in range(8)]


def style_at(dial: float) -> Style:
    """Directions, filler and overlap that grow harder as the dial goes from 0 to 1."""

    def ramp(start: float, end: float) -> float:
        return min(1.0, max(0.0, (dial - start) / (end - start)))

    slanted, back, fading = ramp(0.08, 0.45), ramp(0.3, 0.7), 1 - 0.95 * ramp(0.55, 1)
    forwards = {
        "right": fading,
        "down": fading * (0.3 + 0.7 * ramp(0, 0.1)),
        "down-right": slanted * fading,
        "up-right": slanted * fading,
    }
    weights = forwards | {"left": back * fading**0.5, "up": back * fading**0.5, "up-left": back, "down-left": back}
    filler = "uniform" if dial < 0.2 else "frequencies" if dial < 0.5 else "words" if dial < 0.7 else "decoys"
    return Style([weights[name] for name in DIRECTIONS], filler, dial)
