"""How related the two words of a pair are."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordlab._runtime.work import Meter
from wordlab.ladders._candidates.pair_labels import grades_of, has_grades
from wordlab.ladders._pairs.table import word_codes
from wordlab.words._vectors.correction import on_scale
from wordlab.words._vectors.vectors import DECIMALS, Vectors, as_vectors, relatedness_rows

PLAIN, WEAK = 0.6, 0.5  # the relatedness from which most readers see a link at once, and below which few do
# The vectors' relatedness, and the share of such pairs that are graded plain. docs/meaning.md has the sample.
_PLAIN_SHARE = {0.15: 0, 0.25: 0.04, 0.4: 0.2, 0.5: 0.35, 0.62: 0.7, 0.75: 0.85, 0.9: 1}
_HEIGHT = 128  # rows of the table of cosines, at a time


def with_similarity(pairs: pd.DataFrame, vectors: Vectors | None = None) -> pd.DataFrame:
    """A copy of a table of start and target words, with the columns similarity, relatedness and graded.

    Similarity is the cosine of the two words' vectors. Relatedness estimates the share of readers who see a link at
    once: from 0.6 it is plain, and under 0.5 weak. It follows the pair's bundled grade where `graded` is true, and is
    else `Vectors.relatedness`. Either score is NaN where it is unknown.

    Parameters
    ----------
    vectors : Vectors, optional
        The default is `Vectors.default`. With your own, the grades are not used.

    Examples
    --------
    >>> pairs = pd.DataFrame({"start": ["lemon", "lemon"], "target": ["fruit", "brick"]})
    >>> with_similarity(pairs).nlargest(1, "similarity")["target"].item()
    'fruit'
    """
    return pairs.assign(**meaning_of(*word_codes(pairs), as_vectors(vectors)))


def meaning_of(
    words: Sequence[str], starts: np.ndarray, targets: np.ndarray, vectors: Vectors | None
) -> dict[str, np.ndarray]:
    """The columns of `with_similarity`, for pairs that are positions among the words."""
    grades = grades_of(words, starts, targets) if has_grades(vectors) else np.zeros(len(starts), np.int8)
    if vectors is None:
        similarity, cosines = np.full((2, len(starts)), np.nan)
    else:
        matrix = vectors.matrix(words)
        similarity, cosines = _products([matrix, vectors._correction.apply(matrix)], starts, targets)
    relatedness, rows = on_scale(cosines), np.flatnonzero(grades)
    relatedness[rows] = 0.0098 * grades[rows] + 0.02 * np.nan_to_num(cosines[rows])  # the vectors only break ties
    for column in (similarity, relatedness):
        column.round(DECIMALS, out=column)
    return {"similarity": similarity, "relatedness": relatedness, "graded": grades > 0}


def plain_chance(words: Sequence[str], starts: np.ndarray, targets: np.ndarray, vectors: Vectors) -> np.ndarray:
    """For each pair, the chance that a reader would grade it plain, from the vectors alone. NaN if it is unknown."""
    (cosines,) = _products([relatedness_rows(vectors, words)], starts, targets)
    return np.interp(on_scale(cosines), list(_PLAIN_SHARE), list(_PLAIN_SHARE.values()))


def _products(matrices: list[np.ndarray], starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """For each matrix, the dot product of each pair's two rows. Only the upper half of the table is worked out."""
    lower, upper, size = np.minimum(starts, targets), np.maximum(starts, targets), len(matrices[0])
    blocks = (lower // _HEIGHT).astype(np.uint16)  # which sort in one pass
    order, found = np.argsort(blocks, kind="stable"), np.empty((len(matrices), len(starts)))
    parts = np.split(order, np.cumsum(np.bincount(blocks))[:-1])
    with Meter("Comparing meanings", len(parts)) as meter:
        for top, rows in zip(range(0, size, _HEIGHT), parts, strict=False):
            cells = (lower[rows] - top).astype(np.int64) * (size - top) + (upper[rows] - top)
            for matrix, column in zip(matrices, found, strict=True):
                column[rows] = (matrix[top : top + _HEIGHT] @ matrix[top:].T).take(cells)
            meter.advance()
    return found
