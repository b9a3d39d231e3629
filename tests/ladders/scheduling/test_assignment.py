"""The optimiser that fills days, against naive twins."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wordlab import GaveUpError, ImpossibleError
from wordlab.ladders._assignment.annealing import EMPTY, EMPTY_COST, WRONG_STEP, anneal, new_trail, take_best
from wordlab.ladders._assignment.assign import Days, Offer, _fitting, _free_words, _lay_out, assign
from wordlab.ladders._assignment.selection import Problem, select

PAIRS = st.lists(st.sets(st.integers(0, 7), min_size=2, max_size=2), min_size=1, max_size=12, unique_by=frozenset)


def best_selection(pairs, quotas, uses):
    """The best total score of (start, target, group, score) rows, or None."""
    totals = [
        sum(pair[3] for pair in chosen)
        for chosen in combinations(pairs, sum(quotas))
        if max(Counter(word for pair in chosen for word in pair[:2]).values()) <= uses
        and all(sum(pair[2] == group for pair in chosen) == quota for group, quota in enumerate(quotas))
    ]
    return max(totals, default=None)


def is_allowed(offer, days, cooldown, rows):
    filled = [(day, row) for day, row in enumerate(rows) if row != EMPTY]
    new = [(days.date[day], set(offer.words[row])) for day, row in filled]
    kept = list(zip(days.date[len(rows) :], map(set, days.kept_words), strict=True))
    rivals = [*combinations(new, 2), *((one, other) for one in new for other in kept)]
    return (
        all(offer.group[row] == days.group[day] for day, row in filled)
        and len({offer.pair[row] for _, row in filled}) == len(filled)
        and not any(one[1] & other[1] for one, other in rivals if abs(one[0] - other[0]) <= cooldown)
    )


def total(offer, days, rows):
    ease = [*(np.nan if row == EMPTY else offer.ease[row] for row in rows), *days.kept_ease]
    wrong = sum(ease[easier] <= ease[day] for day, easier in enumerate(days.easier) if easier >= 0)
    return sum(-EMPTY_COST if row == EMPTY else offer.score[row] for row in rows) - WRONG_STEP * wrong


def scattered(rng, vacant, kept, words, climbs=False):
    dates, count = rng.permutation(2 * (vacant + kept)), vacant + kept
    staying = np.array([rng.choice(words, 2, replace=False) for _ in range(kept)], int).reshape(-1, 2)
    easier = np.where(climbs & (rng.random(count) < 0.7), np.arange(count) - 1, -1)
    dates = np.concatenate([np.sort(dates[:vacant]), dates[vacant:count]])
    return Days(rng.integers(2, size=vacant), dates, easier, staying, rng.random(kept))


@given(PAIRS, st.data())
def test_selection_is_the_best_possible(ends, data):
    pairs = [(*pair, data.draw(st.integers(0, 1)), data.draw(st.integers(-20, 10)) / 10) for pair in ends]
    quotas, uses = data.draw(st.lists(st.integers(0, 3), min_size=2, max_size=2)), data.draw(st.integers(1, 2))
    assume(sum(quotas))
    chosen, most_days = select(Problem(*map(np.array, zip(*pairs, strict=True)), np.array(quotas), np.full(8, uses)))
    if (best := best_selection(pairs, quotas, uses)) is None:
        assert most_days < sum(quotas)
    else:
        assert len(chosen) == sum(quotas)
        assert best_selection([pairs[at] for at in chosen], quotas, uses) == pytest.approx(best, abs=1e-3)


def test_selection_looks_past_the_most_similar_pairs():
    # The 500 best pairs all hold word 0, so no shortlist of them could fill a second day.
    starts, targets = np.array([0] * 500 + [501]), np.arange(1, 502) + (np.arange(501) == 500)
    problem = Problem(starts, targets, np.zeros(501, int), np.linspace(0.9, 0.1, 501), np.array([2]), np.ones(503))
    assert list(select(problem).pairs) == [0, 500]


@given(st.integers(0, 10**6), st.integers(1, 30), st.integers(0, 5), st.integers(0, 6))
def test_annealing_keeps_every_rule_and_counts_its_gain(seed, vacant, kept, cooldown):
    rng = np.random.default_rng(seed)
    days, ends = scattered(rng, vacant, kept, 14, True), rng.permutation([*combinations(range(14), 2)])[:25]
    pair, group, side = np.array(np.unravel_index(rng.permutation(100)[:70], (25, 2, 2)))
    words = np.where(side[:, None], ends[pair], ends[pair, ::-1])
    offer = Offer(words, pair, group, rng.random(70) / 10, rng.random(70))
    offer = offer.take(_fitting(offer, days, _free_words(offer, days, cooldown)))
    layout, empty = _lay_out(offer, days, cooldown), total(offer, days, [EMPTY] * vacant)
    gain = take_best(layout, np.arange(vacant // 2))
    gain += anneal(layout, rng.integers(vacant, size=200), rng.random(200), rng.exponential(0.05, 200), new_trail())
    assert is_allowed(offer, days, cooldown, rows := layout.row_on[:vacant])
    assert total(offer, days, rows) == pytest.approx(empty + gain)


@settings(max_examples=80)
@given(PAIRS, st.integers(0, 10**6), st.integers(1, 3), st.integers(0, 2), st.sampled_from([0, 1, 3, 99]))
def test_a_small_request_gets_the_best_answer_or_a_right_refusal(ends, seed, vacant, kept, cooldown):
    rng, size = np.random.default_rng(seed), len(ends)
    words, unknown = np.array([*map(sorted, ends)]), np.full(size, np.nan)
    offer = Offer(words, np.arange(size), rng.integers(2, size=size), rng.random(size), unknown)
    days = scattered(rng, vacant, kept, 8)
    choices = (rows for rows in permutations(range(size), vacant) if is_allowed(offer, days, cooldown, rows))
    allowed = {rows: total(offer, days, rows) for rows in choices}
    try:
        rows = tuple(assign(offer, days, cooldown, rng))
    except (ImpossibleError, GaveUpError):
        assert not allowed
    else:
        assert rows in allowed
        assert cooldown != 99 or allowed[rows] == pytest.approx(max(allowed.values()), abs=1e-3)
