"""How related the two words of a pair are."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordlab._runtime.work import Meter
from wordlab.ladders._candidates.pair_labels import graded, has_grades
from wordlab.ladders._pairs.table import word_codes
from wordlab.words._vectors.vectors import DECIMALS, Vectors, as_vectors, relatedness_rows

PLAIN, WEAK = 0.6, 0.5  # the relatedness from which most readers see a link at once, and below which few do
_CELLS = 4_000_000  # of the table of cosines, at a time


def with_similarity(pairs: pd.DataFrame, vectors: Vectors | None = None) -> pd.DataFrame:
    """A copy of a table of pairs with the columns similarity and relatedness.

    Similarity is the cosine of the two words' vectors. Relatedness is the pair's bundled grade, if the vectors are
    the default English ones and it has one, and else `Vectors.relatedness`. Either is NaN where it is unknown.

    Parameters
    ----------
    pairs : DataFrame
        With start and target columns.
    vectors : Vectors, optional
        The default is `Vectors.default`.

    Raises
    ------
    WordlabError
        If the table lacks those columns, or a word needs a model that is not installed.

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
    if vectors is None:
        return {name: np.full(len(starts), np.nan) for name in ("similarity", "relatedness")}
    similarity = _products(vectors.matrix(words), starts, targets)
    relatedness = _products(relatedness_rows(vectors, words), starts, targets)
    if has_grades(vectors):
        relatedness = graded([word.lower() for word in words], starts, targets, relatedness)
    return {"similarity": similarity, "relatedness": relatedness.round(DECIMALS)}


def _products(matrix: np.ndarray, starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    order, products = np.argsort(starts, kind="stable"), np.empty(len(starts))
    height = max(1, _CELLS // max(1, len(matrix)))
    bounds = np.searchsorted(starts[order], np.arange(0, len(matrix) + height, height))
    with Meter("Comparing meanings", len(bounds) - 1) as meter:
        for block, top in enumerate(range(0, len(matrix), height)):
            rows = order[bounds[block] : bounds[block + 1]]
            products[rows] = (matrix[top : top + height] @ matrix.T)[starts[rows] - top, targets[rows]]
            meter.advance()
    return products.round(DECIMALS)
