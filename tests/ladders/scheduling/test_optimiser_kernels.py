"""The optimiser's kernels against their naive twins."""

import naive
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from wordlab.ladders._scheduling import selection, spacing


@given(st.data())
def test_selection_is_the_best_possible(data):
    ends = data.draw(
        st.lists(st.sets(st.integers(0, 7), min_size=2, max_size=2), min_size=1, max_size=12, unique_by=frozenset)
    )
    pairs = [(*pair, data.draw(st.integers(1, 2)), data.draw(st.integers(-20, 10)) / 10) for pair in ends]
    quotas, uses = data.draw(st.lists(st.integers(0, 2), min_size=3, max_size=3)), data.draw(st.integers(1, 2))
    assume(sum(quotas))
    problem = selection.Problem(*map(np.array, zip(*pairs, strict=True)), np.array(quotas), uses)
    chosen, most_days = selection.select(problem)
    best = naive.best_selection(pairs, quotas, uses)
    if best is None:
        assert most_days < sum(quotas)
    else:
        assert len(chosen) == sum(quotas)
        assert naive.best_selection([pairs[at] for at in chosen], quotas, uses) == pytest.approx(best, abs=1e-3)


def test_selection_looks_past_the_most_similar_pairs():
    # The 500 best pairs all hold word 0, so no shortlist of them could fill a second day.
    starts, targets = np.array([0] * 500 + [501]), np.arange(1, 502) + (np.arange(501) == 500)
    scores = np.linspace(0.9, 0.1, 501)
    problem = selection.Problem(starts, targets, np.ones(501, int), scores, np.array([0, 2]), 1)
    assert list(selection.select(problem).pairs) == [0, 500]


@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 4))
def test_annealing_counts_its_clashes_and_keeps_the_bands(seed, days, cooldown):
    rng = np.random.default_rng(seed)
    words = np.array([rng.choice(14, 2, replace=False) for _ in range(days)])
    wanted = rng.integers(3, size=days)
    bands = rng.permutation(np.where(wanted, wanted, rng.integers(1, 3, days)))
    plan = spacing._Plan(words, bands, wanted, spacing.deal(bands, wanted, rng), cooldown)
    left = spacing._anneal(plan, rng.integers(days, size=(300, 2)), rng.exponential(0.3, 300))
    assert left == naive.clashes(words[plan.pair_on], cooldown)
    assert sorted(plan.pair_on) == list(range(days))
    assert ((bands[plan.pair_on] == wanted) | (wanted == 0)).all()
