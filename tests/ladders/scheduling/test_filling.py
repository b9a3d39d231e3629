"""The engine that fills days, against naive twins."""

from itertools import combinations, permutations

import naive
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wordlab import GaveUpError, ImpossibleError
from wordlab.ladders._scheduling.filling import Offer, fill
from wordlab.ladders._scheduling.selection import Problem, select
from wordlab.ladders._scheduling.spacing import Vacancies, anneal, lay_out

PAIRS = st.lists(st.sets(st.integers(0, 7), min_size=2, max_size=2), min_size=1, max_size=12, unique_by=frozenset)


def clashes(words, vacancies):
    """Of the vacant days with each other, and with those that stay."""
    new = list(zip(vacancies.dates, map(set, words), strict=True))
    kept = list(zip(vacancies.kept_dates, map(set, vacancies.kept_words), strict=True))
    rivals = [*combinations(new, 2), *((one, other) for one in new for other in kept)]
    return sum(len(one[1] & other[1]) for one, other in rivals if abs(one[0] - other[0]) <= vacancies.cooldown)


def scattered(rng, days, kept, cooldown, words):
    dates = rng.permutation(2 * (days + kept))
    staying = np.array([rng.choice(words, 2, replace=False) for _ in range(kept)], int).reshape(-1, 2)
    return Vacancies(np.sort(dates[:days]), rng.integers(3, size=days), cooldown, dates[days:][:kept], staying)


@given(PAIRS, st.data())
def test_selection_is_the_best_possible(ends, data):
    pairs = [(*pair, data.draw(st.integers(1, 2)), data.draw(st.integers(-20, 10)) / 10) for pair in ends]
    quotas, uses = data.draw(st.lists(st.integers(0, 2), min_size=3, max_size=3)), data.draw(st.integers(1, 2))
    assume(sum(quotas))
    chosen, most_days = select(Problem(*map(np.array, zip(*pairs, strict=True)), np.array(quotas), np.full(8, uses)))
    best = naive.best_selection(pairs, quotas, uses)
    if best is None:
        assert most_days < sum(quotas)
    else:
        assert len(chosen) == sum(quotas)
        assert naive.best_selection([pairs[at] for at in chosen], quotas, uses) == pytest.approx(best, abs=1e-3)


def test_selection_looks_past_the_most_similar_pairs():
    # The 500 best pairs all hold word 0, so no shortlist of them could fill a second day.
    starts, targets = np.array([0] * 500 + [501]), np.arange(1, 502) + (np.arange(501) == 500)
    problem = Problem(starts, targets, np.ones(501, int), np.linspace(0.9, 0.1, 501), np.array([0, 2]), np.ones(503))
    assert list(select(problem).pairs) == [0, 500]


@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(0, 5), st.integers(1, 6))
def test_annealing_counts_its_clashes_and_keeps_the_bands(seed, days, kept, cooldown):
    rng = np.random.default_rng(seed)
    vacancies, words = scattered(rng, days, kept, cooldown, 14), rng.permutation([*combinations(range(14), 2)])[:days]
    wanted = vacancies.bands
    bands = rng.permutation(np.where(wanted, wanted, rng.integers(1, 3, days)))
    layout = lay_out(words, bands, vacancies, rng)
    left = anneal(layout, rng.integers(days, size=(300, 2)), rng.exponential(0.3, 300))
    assert left == clashes(words[layout.pair_on], vacancies)
    assert sorted(layout.pair_on) == list(range(days))
    assert ((bands[layout.pair_on] == wanted) | (wanted == 0)).all()


@settings(max_examples=80)
@given(PAIRS, st.integers(0, 10**6), st.integers(1, 3), st.integers(0, 2), st.sampled_from([0, 1, 3, 99]))
def test_filling_keeps_every_rule_and_is_never_wrong_to_refuse(ends, seed, days, kept, cooldown):
    rng = np.random.default_rng(seed)
    offer = Offer(np.array([*map(sorted, ends)]), rng.integers(1, 3, len(ends)), rng.random(len(ends)), 8)
    vacancies = scattered(rng, days, kept, cooldown, 8)
    allowed = {
        rows: offer.scores[list(rows)].sum()
        for rows in permutations(range(len(ends)), days)
        if all(band in (0, offer.bands[row]) for row, band in zip(rows, vacancies.bands, strict=True))
        and not clashes(offer.words[list(rows)], vacancies)
    }
    try:
        rows = tuple(fill(offer, vacancies, rng))
    except (ImpossibleError, GaveUpError) as error:
        assert not allowed or (isinstance(error, GaveUpError) and cooldown != 99)
    else:
        assert rows in allowed
        assert cooldown != 99 or allowed[rows] == pytest.approx(max(allowed.values()), abs=1e-3)
