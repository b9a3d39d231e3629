"""How many, how rare, how long and how twisted some hidden words are."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from wordlab.grids._board.grid import Path
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.words import Lexicon, fold, letters
from wordlab.words._labels.frequencies import zipf

_COMMONEST, _RARE = 7.0, 3.3  # Zipf frequencies


def word_measures(words: Sequence[str], paths: Iterable[Path], lexicon: Lexicon) -> dict[str, float]:
    """A phrase is as rare as its rarest word."""
    moves = [[(r - row, c - col) for (row, col), (r, c) in pairwise(path)] for path in paths]
    parts = [word.replace("-", " ").split() for word in words]
    lengths = [len(letters("".join(some))) for some in parts]
    frequencies = [min((zipf(part, lexicon.language) for part in some), default=0) for some in parts]
    return {
        "mean_length": _mean(lengths),
        "longest": max(lengths, default=0),
        "rarity": _COMMONEST - _mean(frequencies),
        "rare_share": _mean([frequency < _RARE for frequency in frequencies]),
        "inflected_share": _mean(lexicon._flags("inflected", words)),
        "turns": _mean([sum(one != other for one, other in pairwise(steps)) for steps in moves]),
        "diagonal": _mean([all(step) for steps in moves for step in steps]),
    }


def measures(puzzle: Puzzle, lexicon: Lexicon) -> dict[str, float]:
    """A word search's row in `grids.measure`."""
    paths, kind = list(puzzle.paths.values()), puzzle.settings.get("word_list")
    flip = -1 if puzzle.settings.get("right_to_left") else 1
    steps = [((c - col) * flip, r - row) for path in paths for (row, col), (r, c) in pairwise(path)]
    row = {
        "words": len(paths),
        "cells": sum(cell != HOLE for cell in puzzle.grid._flat()),
        **word_measures([fold(text, lexicon.language) for text in puzzle.words.values()], paths, lexicon),
        "backwards": _mean([step < (0, 0) for step in steps]),
        "listed": _mean([kind != "count" and not (kind == "clues" and word.clue) for word in puzzle._placed]),
        "difficulty": puzzle.difficulty,
        "effort": puzzle.effort,
    }
    return {name: round(figure, 4) for name, figure in row.items()}


def _mean(values: Sequence[float]) -> float:
    return fmean(values) if values else math.nan
