import itertools
import math
import string

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import UnknownWordError, Vectors
from wordlab.words._vectors.correction import fit_correction, on_scale
from wordlab.words._vectors.vectors import relatedness_rows, theme_relatedness

WORDS = ["".join(pair) for pair in itertools.product(string.ascii_lowercase, repeat=2)]


def table(matrix):
    return Vectors.load("\n".join(" ".join([word, *map(str, row)]) for word, row in zip(WORDS, matrix, strict=False)))


def naive_rows(matrix):
    """Centre, turn to the principal axes, and squeeze each axis that is too wide."""
    count, width = matrix.shape
    centred = matrix - matrix.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(centred.T))
    most = variances.mean() * (1 + math.sqrt(width / count)) ** 2
    rows = centred @ axes * [math.sqrt(most / variance) if variance > most else 1 for variance in variances]
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(100, 130), st.sampled_from([2, 20, 150]))
def test_the_correction_is_the_naive_one(seed, count, width):
    random = np.random.default_rng(seed)
    matrix = 1 + random.normal(size=(count, width)) * random.lognormal(size=width)
    ours, naive = fit_correction(matrix).apply(matrix), naive_rows(matrix)
    np.testing.assert_allclose(ours @ ours.T, naive @ naive.T, atol=1e-5)


def test_twins_are_found_under_what_all_words_share():
    random = np.random.default_rng(0)
    meanings = random.normal(size=(100, 80)).repeat(2, axis=0) + 0.3 * random.normal(size=(200, 80))
    meanings[:, :3] += 10 + 10 * random.normal(size=(200, 3))
    vectors = table(meanings)

    def twins_found(rows):
        return np.mean((rows @ rows.T - 2 * np.eye(200)).argmax(axis=1) == np.arange(200) ^ 1)

    assert twins_found(relatedness_rows(vectors, WORDS[:200])) > 0.8
    assert twins_found(vectors.matrix(WORDS[:200])) < 0.6


@pytest.mark.parametrize("matrix", [[[1, 0], [1, 1]], [[1, 0], [-1, 0], [0, 1]], [[1, 2]] * 120])
def test_a_table_with_nothing_to_learn_from_keeps_its_cosine(matrix):
    vectors = table(matrix)
    assert vectors.relatedness("aa", "AB") == pytest.approx(on_scale(vectors.similarity("aa", "ab")), abs=1e-4)
    assert math.isnan(vectors.relatedness("aa", "otter"))


def test_the_scale_keeps_the_order_of_the_cosines():
    scores = on_scale(np.linspace(-1, 1, 201))
    assert (np.diff(scores) > 0).all() and (scores[0], scores[-1]) == (0, 1) and math.isnan(on_scale(math.nan))


def test_a_theme():
    vectors = Vectors.bundled()
    bread, thing, unknown = theme_relatedness(vectors, ["bread", "thing", "zarfs"], ["lunch", "salad"])
    assert bread > 0.2 > thing and math.isnan(unknown)
    assert on_scale(theme_relatedness(vectors, ["sheep"], "flock")) == pytest.approx(
        vectors.relatedness("sheep", "flock"), abs=2e-4
    )
    with pytest.raises(UnknownWordError, match="zarfs"):
        theme_relatedness(vectors, ["sheep"], "zarfs")
