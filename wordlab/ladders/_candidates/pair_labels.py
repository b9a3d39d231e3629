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


def to_turn(words: Sequence[str], starts: np.ndarray, targets: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    """For each pair, whether to turn it round: so that a phrase reads as people say it, or else as given."""
    codes, size = {word: code for code, word in enumerate(words)}, len(words)
    phrases = [codes[one] * size + codes[other] for one, other in _rows("phrases.txt") if {one, other} <= codes.keys()]
    forwards, backwards = (
        np.isin(a.astype(np.int64) * size + b, phrases) for a, b in [(starts, targets), (targets, starts)]
    )
    return backwards | (otherwise & ~forwards)


def _look_up(words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    codes, size = {word: code for code, word in enumerate(words)}, len(words)
    known = {size**2: np.nan}
    for (one, other), grade in _grades().items():
        if one in codes and other in codes:
            known[codes[one] * size + codes[other]] = known[codes[other] * size + codes[one]] = grade
    keys, wanted = np.array(sorted(known)), starts.astype(np.int64) * size + targets
    places = np.searchsorted(keys, wanted)
    return np.where(keys[places] == wanted, np.array([known[key] for key in keys.tolist()])[places], np.nan)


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
