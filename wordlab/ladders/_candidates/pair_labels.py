"""The bundled grades of English pairs, which are model-labelled. docs/data.md has the method."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wordlab.words._labels.bundled import DATA
from wordlab.words._lexicon import Lexicon
from wordlab.words._vectors.vectors import Vectors


def has_grades(vectors: Vectors | None) -> bool:
    return vectors is not None and vectors.name in (Vectors.default().name, Vectors.bundled().name)


class _Labels(NamedTuple):
    """Pairs as positions among the words, and a label for each, which is never 0."""

    words: dict[str, int]
    ends: np.ndarray
    labels: np.ndarray

    def of(self, words: Sequence[str], starts: np.ndarray, targets: np.ndarray, turned: int = 1) -> np.ndarray:
        """Each pair's label, or 0. It is multiplied by `turned` for a pair that is listed the other way round."""
        known = np.array([self.words.get(word, -1) for word in words], np.int64)
        shared = np.unique(known[known >= 0])
        places = np.zeros(len(self.words) + 1, np.int32)  # 0 for a word that only one side has
        places[shared] = np.arange(1, size := len(shared) + 1)
        table, (ones, others) = np.zeros((size, size), np.int8), places[self.ends]
        table[others, ones], table[ones, others] = turned * self.labels, self.labels
        table[0] = table[:, 0] = 0
        return table.take((places[known] * size).take(starts) + places[known].take(targets))


def _labels(rows: list[list[str]], labels: list[int]) -> _Labels:
    words: dict[str, int] = {}
    ends = [[words.setdefault(row[side], len(words)) for row in rows] for side in range(2)]
    return _Labels(words, np.array(ends, np.int64), np.array(labels, np.int8))


def _rows(name: str) -> list[list[str]]:
    lines = (DATA / "english" / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def _pairs() -> tuple[_Labels, _Labels]:
    """The graded pairs, and the unfit ones."""
    rows = _rows("pairs.txt")
    fit, unfit = [row for row in rows if row[2] != "x"], [row for row in rows if row[2] == "x"]
    return _labels(fit, [max(1, int(row[2])) for row in fit]), _labels(unfit, [1] * len(unfit))


@cache
def _phrases() -> _Labels:
    return _labels(rows := _rows("phrases.txt"), [1] * len(rows))


def phrase_order(words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each pair: 1 if it is a phrase, -1 if it is one when turned round, and else NaN."""
    return np.array([np.nan, 1, -1]).take(_phrases().of(words, starts, targets, turned=-1))


def grades_of(words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Each pair's grade in percent, or 0 if it has none."""
    return _pairs()[0].of([word.lower() for word in words], starts, targets)


def clashing(lexicon: Lexicon, words: Sequence[str], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each pair, whether its words are harmless alone and not together: by their kinds, or by its grade."""
    by_kind = lexicon.clashes(words)[starts, targets]
    return by_kind | (_pairs()[1].of(words, starts, targets) > 0) if lexicon.language == "en" else by_kind


def clash(lexicon: Lexicon, start: str, target: str) -> str | None:
    """Why two words should not be a pair, in a sentence."""
    if reason := lexicon.clash(start, target):
        return f"The pair puts {reason}."
    is_unfit = lexicon.language == "en" and _pairs()[1].of([start, target], np.array([0]), np.array([1]))[0]
    return f"{start!r} and {target!r} could be taken badly together." if is_unfit else None
