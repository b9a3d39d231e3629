"""The correction that turns the cosine of two word vectors into their relatedness.

All vectors share a common part, and vary most along a few directions that tell how frequent or how formal a word is
more than what it means. So the mean is taken away, and no direction may vary more than an average one.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

FEWEST_WORDS = 100  # fewer cannot tell what all words share from what these happen to mean
_SAMPLE_CELLS = 15_000_000  # the first 50,000 words at 300 dimensions; models list the commonest first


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
