"""The bundled grades of English pairs, which are model-labelled. docs/data.md has the method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from wordlab.words._labels.bundled import DATA
from wordlab.words._lexicon import Lexicon
from wordlab.words._vectors.vectors import Vectors

_UNFIT = -1.0


def has_grades(vectors: Vectors | None) -> bool:
    return vectors is not None and vectors.name in (Vectors.default().name, Vectors.bundled().name)


def _rows(name: str) -> Iterator[list[str]]:
    lines = (DATA / "english" / name).read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith("#"))


@cache
def _grades() -> dict[tuple[str, str], float]:
    return {(one, other): _UNFIT if grade == "x" else int(grade) / 100 for one, other, grade in _rows("pairs.txt")}


@cache
def _phrases() -> dict[tuple[str, str], float]:
    """1 for the two words in the order that people say them, and -1 for the other."""
    rows = [(one, other) for one, other in _rows("phrases.txt")]
    return dict.fromkeys(rows, 1) | {(other, one): -1 for one, other in rows}


@cache
def _either_way() -> dict[tuple[str, str], float]:
    return _grades() | {(other, one): grade for (one, other), grade in _grades().items()}


def phrase_order(words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each pair: 1 if it is a phrase, -1 if it is one when turned round, and else NaN."""
    return _look_up(words, starts, targets, _phrases())


def _look_up(
    words: Sequence[str], starts: np.ndarray, targets: np.ndarray, labels: dict[tuple[str, str], float] | None = None
) -> np.ndarray:
    codes, size = {word: code for code, word in enumerate(words)}, len(words)
    known = {
        codes[one] * size + codes[other]: label
        for (one, other), label in (labels or _either_way()).items()
        if one in codes and other in codes
    }
    wanted, found = starts.astype(np.int64) * size + targets, np.full(len(starts), np.nan)
    rows = np.flatnonzero(np.isin(wanted, np.array(list(known), np.int64), kind="table" if size < 10_000 else None))
    found[rows] = [known[key] for key in wanted[rows].tolist()]
    return found


def graded(words: Sequence[str], starts: np.ndarray, targets: np.ndarray, relatedness: np.ndarray) -> np.ndarray:
    """The vectors' relatedness, which for a pair that has a grade only breaks ties."""
    grades = _look_up(words, starts, targets)
    return np.where(grades >= 0, 0.98 * grades + 0.02 * np.nan_to_num(relatedness), relatedness)


def clashing(lexicon: Lexicon, words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each pair, whether its words are harmless alone and not together: by their kinds, or by its grade."""
    by_kind = lexicon.clashes(words)[starts, targets]
    return by_kind | (_look_up(words, starts, targets) == _UNFIT) if lexicon.language == "en" else by_kind


def clash(lexicon: Lexicon, start: str, target: str) -> str | None:
    """Why two words should not be a pair, in a sentence."""
    if reason := lexicon.clash(start, target):
        return f"The pair puts {reason}."
    is_unfit = lexicon.language == "en" and _grades().get((min(start, target), max(start, target))) == _UNFIT
    return f"{start!r} and {target!r} could be taken badly together." if is_unfit else None
