"""How hard a word search is: a model, not a measurement on players."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Path
from wordlab.grids._board.lines import DIRECTIONS, lines
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._wordsearch.record import Record

Weights = Mapping[str, float] | None
DIFFICULTY_WEIGHTS = MappingProxyType(
    {"directions": 3.0, "backwards": 3.0, "cells_per_word": 1.0, "overlap": 0.5, "false_starts": 2.0, "camouflage": 1.0}
)
# For each level: the score from which it runs, and the score that is aimed at.
LEVELS = {"easy": (0, 22), "medium": (32, 40), "hard": (48, 56), "expert": (64, 72)}
_BACKWARDS = {DIRECTIONS[name] for name in ("left", "up", "up-left", "down-left")}


class Part(NamedTuple):
    measured: float
    hardness: float  # from 0 to 1


class Style(NamedTuple):
    weights: list[float]  # by direction, for a script that runs to the right
    filler: str
    overlap: float


def measure(puzzle: Record) -> dict[str, Part]:
    words, cells = puzzle._placed, puzzle.grid._flat()
    if not words:
        return dict.fromkeys(DIFFICULTY_WEIGHTS, Part(0.0, 0.0))
    cover = Counter(cell for word in words for cell in word.path)
    cols = puzzle.grid.shape[1]
    inside = Counter(cells[row * cols + col] for row, col in cover)
    outside = Counter(letter for at, letter in enumerate(cells) if letter != HOLE and divmod(at, cols) not in cover)

    flip = -1 if puzzle.settings.get("right_to_left") else 1
    shares = []  # each different step of each word, with its share of the word
    for word in words:
        steps = Counter((r - row, (c - col) * flip) for (row, col), (r, c) in pairwise(word.path))
        shares += [(step, count / steps.total()) for step, count in steps.items()]
    slant = sum(share * (1.0 if all(step) else 0.4 if step[0] else 0.0) for step, share in shares) / len(words)
    backwards = sum(share for step, share in shares if step in _BACKWARDS) / len(words)
    spread = (inside.total() + outside.total()) / len(words)
    overlap = sum(count for count in cover.values() if count > 1) / cover.total()
    false_starts = _false_starts(puzzle) / len(words)
    likeness = sum(min(n / inside.total(), outside[c] / outside.total()) for c, n in inside.items()) if outside else 1.0
    return {
        "directions": Part(slant, slant),
        "backwards": Part(backwards, backwards),
        "cells_per_word": Part(spread, min(1.0, spread / 30)),
        "overlap": Part(overlap, min(1.0, overlap / 0.4)),
        "false_starts": Part(false_starts, false_starts / (false_starts + 5)),
        "camouflage": Part(likeness, likeness),
    }


def _false_starts(puzzle: Record) -> int:
    """Each wrong run of a word's first letters counts one for every letter after the first."""
    cells, cols = puzzle.grid._flat(), puzzle.grid.shape[1]
    words = [tuple(cells[row * cols + col] for row, col in word.path) for word in puzzle._placed]
    starts = Counter(word[:size] for word in words for size in range(2, len(word)))
    if puzzle.settings.get("snake"):
        return max(0, _snaking_starts(puzzle, starts) - sum(len(word) - 2 for word in words))
    total = 0
    for line in lines(*puzzle.grid.shape):
        forwards = tuple(cells[cell] for cell in line.cells)
        for reading in (forwards, forwards[::-1]):
            for first in range(len(reading) - 1):
                end = first + 2
                while end <= len(reading) and (count := starts.get(reading[first:end])):
                    total, end = total + count, end + 1
    # Take off the words themselves, in both readings where they are palindromes.
    return total - sum((len(word) - 2) * (1 + (word == word[::-1])) for word in words)


def _snaking_starts(puzzle: Record, starts: Counter[tuple[str, ...]]) -> int:
    """Only a word's first four letters are followed along every path, which keeps a board of one letter quick."""
    cells = {(row, col): cell for row, line in enumerate(puzzle.grid._cells) for col, cell in enumerate(line)}
    runs: list[Path] = [(cell,) for cell in cells]
    total = sum(count for start, count in starts.items() if len(start) > 4)
    for _ in range(3):
        longer = (
            (*run, (run[-1][0] + down, run[-1][1] + across)) for run in runs for down, across in DIRECTIONS.values()
        )
        runs = [run for run in longer if run[-1] not in run[:-1] and tuple(map(cells.get, run)) in starts]
        total += sum(starts[tuple(cells[cell] for cell in run)] for run in runs)
    return total


def as_weights(weights: Weights) -> dict[str, float]:
    if weights is not None and not hasattr(weights, "items"):
        raise WordlabError(f"weights must be a dict, such as {{'backwards': 5}}, not {_checks.brief(weights)}.")
    changes = {} if weights is None else weights.items()
    merged = dict(DIFFICULTY_WEIGHTS) | {
        _checks.one_of("Each part", k, DIFFICULTY_WEIGHTS): _checks.real_number(k, v) for k, v in changes
    }
    if min(merged.values()) < 0 or not 0 < sum(merged.values()) < float("inf"):
        raise WordlabError("weights must be 0 or more, and not all 0. Change them.")
    return merged


def score(parts: Mapping[str, Part], weights: Mapping[str, float]) -> float:
    return round(
        100 * sum(parts[name].hardness * weight for name, weight in weights.items()) / sum(weights.values()), 1
    )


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
