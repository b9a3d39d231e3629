from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab._tuning import regression


def naive_evidence(terms, outcome):
    """Each measure's chance, from every model by least squares, with g summed over a fine grid."""
    rows, size = terms.shape
    g = rows * np.exp(np.arange(-6, 14, 0.05))
    prior = (g / rows) ** -0.5 * np.exp(-rows / (2 * g))
    chances = {}
    for chosen in (one for count in range(size + 1) for one in combinations(range(size), count)):
        columns = np.column_stack([np.ones(rows), terms[:, chosen]])
        left = np.var(outcome - columns @ np.linalg.lstsq(columns, outcome)[0]) / np.var(outcome)
        factor = (1 + g) ** ((rows - 1 - len(chosen)) / 2) / (1 + g * left) ** ((rows - 1) / 2)
        chances[chosen] = factor @ prior / comb(size, len(chosen))
    return [sum(p for chosen, p in chances.items() if at in chosen) / sum(chances.values()) for at in range(size)]


@given(st.integers(0, 10**6), st.integers(1, 5), st.integers(24, 60))
@settings(max_examples=25, derandomize=True, deadline=None)
def test_the_search_agrees_with_trying_every_model(seed, size, rows):
    rng = np.random.default_rng(seed)
    terms = rng.normal(size=(rows, size)) + rng.normal(size=(rows, 1))
    outcome = 3 + terms @ rng.choice([0, 0, 0.3, 1], size) + rng.normal(size=rows)
    design = regression.Design(terms, np.arange(size), np.zeros(size, bool), np.ones((rows, 1)), np.zeros(1))
    fit = regression.fit(design, regression.cross_products(design, outcome, np.ones(rows)), rows)
    assert fit.evidence == pytest.approx(naive_evidence(terms, outcome), abs=0.02)
    assert fit.slopes @ np.append(terms.mean(axis=0), 1) == pytest.approx(outcome.mean())
