"""The correction that turns the cosine of two word vectors into their relatedness.

All vectors share a common part, and vary most along a few directions that tell how frequent or how formal a word is
more than what it means. So the mean is taken away, and no direction may vary more than an average one. The
cosine that is left is then put on the scale of the bundled grades.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

FEWEST_WORDS = 100  # fewer cannot tell what all words share from what these happen to mean
_SAMPLE_CELLS = 15_000_000  # the first 50,000 words at 300 dimensions; models list the commonest first
# A corrected cosine, and the mean grade of random pairs that have it. docs/meaning.md has the sample.
_SCALE = {-1: 0, -0.1: 0.01, 0: 0.04, 0.28: 0.5, 0.36: 0.6, 0.5: 0.77, 0.7: 0.89, 1: 1}


class Correction(NamedTuple):
    """The mean vector, and a row for each direction to shrink. A row's squared length is the share taken off."""

    mean: np.ndarray
    directions: np.ndarray

    def apply(self, rows: np.ndarray) -> np.ndarray:
        directions = self.directions.astype(np.float64)
        rows = rows - self.mean
        rows -= rows @ directions.T @ directions
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def fit_correction(matrix: np.ndarray) -> Correction:
    """The correction for a table of unit vectors. It looks at the vectors alone, and at nobody's judgements."""
    width = matrix.shape[1]
    sample = matrix[: _SAMPLE_CELLS // width].astype(np.float64)
    if len(sample) < FEWEST_WORDS or (sample == sample[0]).all():
        return Correction(np.zeros(width, np.float32), np.zeros((0, width), np.float32))
    mean = sample.mean(axis=0)
    sample -= mean
    if len(sample) < width:
        _, spreads, directions = np.linalg.svd(sample, full_matrices=False)
        variances = spreads**2
    else:
        _, variances, directions = np.linalg.svd(sample.T @ sample, hermitian=True)
    # Marchenko and Pastur's bound: chance alone lifts a direction this far above the average.
    most = variances.sum() / width * (1 + np.sqrt(width / len(sample))) ** 2
    wide = variances > most
    shares = 1 - np.sqrt(most / variances[wide])
    return Correction(mean.astype(np.float32), (directions[wide] * np.sqrt(shares)[:, None]).astype(np.float32))


def on_scale(cosines: np.ndarray | float) -> np.ndarray:
    """The relatedness of pairs with these corrected cosines. It keeps their order, and NaN."""
    return np.asarray(np.interp(cosines, list(_SCALE), list(_SCALE.values())))
