"""Try sizes and styles: the size that takes every word, and the style that reaches a difficulty."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._wordsearch import shapes
from wordlab.grids._wordsearch.building import NO_ROOM, Request, Style, build
from wordlab.grids._wordsearch.difficulty import LEVELS, level_of
from wordlab.grids._wordsearch.packing import snaking
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.shapes import Mask
from wordlab.words._text import letters

_TRIAL_ATTEMPTS = 40  # for a size or a style that is only being tried
_AIMS = 8
_SIZES, _SNAKING_SIZES = 30, 8  # that may fail. Snakes soon fit as the grid grows, unless they never will


def as_target(difficulty: str | float) -> float:
    if isinstance(difficulty, str):
        return LEVELS[_checks.one_of("difficulty", difficulty, LEVELS)][1]
    if not 0 <= _checks.real_number("difficulty", difficulty) <= 100:
        raise WordlabError(f"difficulty must be a level or a score from 0 to 100, not {difficulty}.")
    return float(difficulty)


def is_near(points: float, difficulty: str | float) -> bool:
    return level_of(points) == difficulty if isinstance(difficulty, str) else abs(points - difficulty) <= 5


def _style_at(dial: float) -> Style:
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


class Maker(NamedTuple):
    """Makes the puzzle of one request at any size."""

    request: Request
    mask: Mask
    plain: Style
    fixed: Mapping[str, Any]  # the fields of the style that the user chose
    difficulty: str | float | None
    attempts: int

    @property
    def max_side(self) -> int:
        return snaking.MAX_SIDE if self.request.snake else shapes.MAX_SIDE

    def make(self, cells: np.ndarray) -> Puzzle:
        """Close in on any difficulty, and keep the nearest puzzle among those with the most words."""
        if self.difficulty is None:
            return build(self.request, cells, self.plain, self.attempts)
        target = as_target(self.difficulty)
        dial, found = min(1.0, max(0.0, (target - 18) / 60)), []
        for turn in range(1, _AIMS + 1):
            style = _style_at(dial)._replace(**self.fixed)
            try:
                puzzle = build(self.request, cells, style, min(self.attempts, _TRIAL_ATTEMPTS), turn)
            except GaveUpError:
                dial += (0.6 - dial) / 2
                continue
            miss = puzzle.difficulty - target
            found.append((len(puzzle.unplaced), abs(miss), turn, puzzle))
            if NO_ROOM in puzzle.unplaced.values():
                dial += (0.6 - dial) / 2  # there all directions are open, which packs best
            elif abs(miss) <= 2:
                break
            else:
                dial = min(1.0, max(0.0, dial - miss / 70))
        if not found or not self.is_complete(min(found)[3]):
            puzzle = build(self.request, cells, self.plain, self.attempts)
            found.append((len(puzzle.unplaced), abs(puzzle.difficulty - target), 0, puzzle))
        return min(found)[3]

    def is_complete(self, puzzle: Puzzle) -> bool:
        return puzzle.unplaced == self.request.entries.refused

    def fit(self, side: int, load: float) -> Puzzle:
        """The puzzle at the first size that takes every word, or at one of the next few to reach the difficulty."""
        first = None
        for cells in islice(self.sizes(side, load), 6):
            puzzle = self.make(cells)
            first = first or puzzle
            if self.difficulty is None or is_near(puzzle.difficulty, self.difficulty):
                return puzzle
        if first is not None:
            return first
        if self.request.leftover:
            raise ImpossibleError("At no size do the words leave just the answer's cells. Give a `pool=`, or a size.")
        raise ImpossibleError(f"The words do not fit this shape at {self.max_side} rows. Use fewer or shorter words.")

    def sizes(self, side: int, load: float) -> Iterator[np.ndarray]:
        """The masks that take every word, from this many rows up, and with at most `load` letters for each cell."""
        request, failures = self.request, 0
        sizes = [len(letters(word, request.language)) for word in request.entries.listed]
        hidden, load = len(request.hidden), min(load, 1) if request.snake else load
        while side <= self.max_side and failures < (_SNAKING_SIZES if request.snake else _SIZES):
            cells = self.mask(side, None)
            if request.leftover and not request.pool and cells.sum() > sum(sizes) + hidden:
                return
            has_line = request.snake or max(cells.shape) >= max(sizes)
            if has_line and cells.sum() >= sum(sizes) / load + hidden and max(cells.shape) <= self.max_side:
                try:
                    fits = self.is_complete(build(request, cells, self.plain, min(self.attempts, _TRIAL_ATTEMPTS)))
                except (ImpossibleError, GaveUpError):
                    fits = False
                if fits:
                    yield cells
                failures += not fits
                side += side // 25
            side += 1
