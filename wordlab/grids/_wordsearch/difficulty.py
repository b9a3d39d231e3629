"""The searching that a word search takes, in looks, and its level. This is a simulation, not fitted to players.

The searcher takes one word at a time, scans for its first letter, and from each such cell looks for the next. In a
straight puzzle they go through the grid once for each direction, the easiest first, so the word's own direction takes
half a pass. A snake can turn, so they look in every direction that the puzzle uses, and skip what they have found.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from types import MappingProxyType

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Cell, Path
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._wordsearch.record import Placed, Record
from wordlab.words._labels.frequencies import zipf
from wordlab.words._text import fold

Step = tuple[int, int]
Letters = tuple[str, ...]
Weights = Mapping[str, float] | None
# For each level: the score from which it runs, and the score that is aimed at.
LEVELS = {"easy": (0, 22), "medium": (32, 40), "hard": (48, 56), "expert": (64, 72)}
_LEAST_LOOKS, _DOUBLING = 8, 13  # the looks for a word at a score of 0, and the points for twice as many
# The looks that one of each part costs.
WEIGHTS = MappingProxyType(
    {"directions": 3.0, "backwards": 3.0, "cells_per_word": 1.0, "overlap": 0.5, "false_starts": 2.0, "camouflage": 1.0}
)
# From the easiest direction, for a script that runs to the right. The last four are backwards.
_SLANTS = {"right": 0, "down": 0.4, "down-right": 1, "up-right": 1, "left": 0, "up": 0.4, "down-left": 1, "up-left": 1}
_WAYS = {DIRECTIONS[name]: (slant, at >= 4) for at, (name, slant) in enumerate(_SLANTS.items())}
_GLANCE = 8  # cells that a scan takes in at one look
_FOLLOWED = 4  # letters of a false start. More would make a snaking board of one letter slow to rate
# The words that a searcher tries for each that is there, where it has a Zipf frequency of 4 or more.
_GUESSES = {"clues": 1.5, "count": 3.0}
_RARER = 1.63  # times the guesses for each Zipf unit less, down to 2: people found words in racks at this ratio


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


def measure(puzzle: Record) -> dict[str, float]:
    """How much of each part the searcher meets, for the mean word."""
    snake, flip = bool(puzzle.settings.get("snake")), -1 if puzzle.settings.get("right_to_left") else 1
    cells = {
        (row, col * flip): cell
        for row, line in enumerate(puzzle.grid._cells)
        for col, cell in enumerate(line)
        if cell != HOLE
    }
    paths = [tuple((row, col * flip) for row, col in word.path) for word in puzzle._placed]
    texts = [tuple(cells[cell] for cell in path) for path in paths]
    cover, starts = Counter(cell for path in paths for cell in path), Counter(cells.values())
    runs = _runs(cells, texts, snake)
    # A word turns up half way through the grid, and by then half of the snakes are gone.
    searched = (1 - snake * len(cover) / max(1, len(cells)) / 2) / 2
    used = {(r - row, c - col) for path in paths for (row, col), (r, c) in pairwise(path)}
    all_round = {way: searched for way in _WAYS if way in used}

    parts = dict.fromkeys(WEIGHTS, 0.0)
    for word, path, text in zip(puzzle._placed, paths, texts, strict=True):
        steps = [(r - row, c - col) for (row, col), (r, c) in pairwise(path)]
        passes = all_round if snake else _passes(steps[0])
        # OT counts 1 for OTTER, and OTT 2. The word's own cells do not count.
        sizes = range(2, min(len(text), _FOLLOWED + 1))
        wrong = {way: sum(runs[text[:size], way] - (steps[size - 2] == way) for size in sizes) for way in passes}
        origins = starts[text[0]] + snake * sum(wrong.values())  # a snake may turn after a false start
        checks = [*((way, share * origins) for way, share in passes.items()), *((step, 1) for step in steps)]
        met = {
            "directions": sum(_WAYS[way][0] * count for way, count in checks),
            "backwards": sum(_WAYS[way][1] * count for way, count in checks),
            "cells_per_word": searched * len(cells) / _GLANCE + len(text),
            "overlap": sum(cover[cell] > 1 for cell in path),
            "false_starts": sum(share * wrong[way] for way, share in passes.items()),
            "camouflage": searched * starts[text[0]],
        }
        guesses = _guesses(puzzle, word)
        parts = {name: total + guesses * met[name] / len(texts) for name, total in parts.items()}
    return parts


def _passes(own: Step) -> dict[Step, float]:
    ways = list(_WAYS)
    return dict.fromkeys(ways[: ways.index(own)], 1.0) | {own: 0.5}


def _runs(cells: dict[Cell, str], words: list[Letters], snake: bool) -> Counter[tuple[Letters, Step]]:
    """The runs of cells that start like a word, by their letters and their last step."""
    sought = {word[:size] for word in words for size in range(1, min(len(word), _FOLLOWED + 1))}
    runs: list[tuple[Letters, Path, Step | None]] = [((c,), (at,), None) for at, c in cells.items() if (c,) in sought]
    counts: Counter[tuple[Letters, Step]] = Counter()
    while runs:
        text, path, last = runs.pop()
        for step in _WAYS if snake or last is None else [last]:
            cell = path[-1][0] + step[0], path[-1][1] + step[1]
            if (longer := (*text, cells.get(cell, HOLE))) in sought and cell not in path:
                counts[longer, step] += 1
                runs.append((longer, (*path, cell), step))
    return counts


def _guesses(puzzle: Record, word: Placed) -> float:
    kind, language = puzzle.settings.get("word_list"), puzzle.grid.language
    if kind != "count" and not (kind == "clues" and word.clue):
        return 1.0
    known = min((zipf(part, language) for part in fold(word.text, language).split()), default=math.nan)
    return _GUESSES[kind] * (1 if math.isnan(known) else _RARER ** min(2, max(0, 4 - known)))
