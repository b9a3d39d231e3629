"""Bands that follow another measure than the route count."""

import io
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import WordlabError, WordlabWarning, ladders, plots
from wordlab._tuning.bands import edges_passed, tally_counts
from wordlab.ladders import Calendar, Graph, Player, band_edges, band_of, schedule
from wordlab.ladders._candidates.pool import _recent_pool
from wordlab.ladders._difficulty.banding import Grading

MONDAY = "2027-01-04"


def lopsided(graph, start, target, player=None):
    """A measure that differs by direction, with the word list and with the player, and is sometimes undefined."""
    moves = len(graph.neighbors(start))
    return np.nan if start[0] == "w" else (moves + ord(target[0]) / 1000) * (player or Player()).pull


@pytest.fixture
def measured(monkeypatch):
    """Every built-in measure is `lopsided`, but for "narrowest", which has three values."""

    def measure(grading, index, starts, targets):
        moves, first = index.degrees[starts].astype(float), np.array([ord(word[0]) for word in index.words])
        if grading.by == "narrowest":
            return moves % 3
        return np.where(first[starts] == ord("w"), np.nan, (moves + first[targets] / 1000) * grading.player.pull)

    monkeypatch.setattr(Grading, "measure", measure)
    yield
    _recent_pool.cache_clear()


@pytest.fixture(scope="module")
def timed(english):
    pairs = ladders.eligible_pairs(english)
    return pairs.assign(seconds=np.random.default_rng(0).gamma(3, 20, len(pairs)))


@given(st.lists(st.sampled_from([np.nan, 0.0, 1.0]) | st.floats(-9, 9), max_size=40), st.integers(1, 7), st.booleans())
def test_bands_of_any_numbers(values, bands, rising):
    values, way = [*values, 0.5], {"by": "mine", "higher_is_harder": rising}
    edges = band_edges(values, bands, **way)
    found = band_of(values, edges, **way).tolist()
    assert (len(edges), np.isfinite(edges).all()) == (bands - 1, True)
    assert found == [
        bands if np.isnan(value) else 1 + sum(value > edge if rising else value <= edge for edge in edges)
        for value in values
    ]
    if len(np.unique(values)) >= bands:
        assert set(found) == set(range(1, bands + 1))


@given(
    st.lists(st.integers(0, 9) | st.integers(0, 10**8), max_size=30),
    st.lists(st.integers(0, 9) | st.just(2**70), max_size=4),
)
def test_counts_are_tallied_and_banded_as_one_by_one(counts, edges):
    many = np.array(counts * 100, np.int64)
    assert dict(zip(*tally_counts(many), strict=True)) == Counter(many.tolist())
    assert edges_passed(many, sorted(edges)).tolist() == [sum(count > edge for edge in edges) for count in counts] * 100


@pytest.mark.parametrize("tie", [0.0, np.nan])
def test_a_large_tie_leaves_the_other_bands_even(tie):
    values = [tie] * 900 + list(np.linspace(0.1, 1, 600))
    sizes = np.bincount(band_of(values, band_edges(values, by="trap_rate"), by="trap_rate"))[1:]
    assert sorted(sizes) == [100] * 6 + [900]


@pytest.mark.parametrize("rising", [True, False])
def test_a_column_of_ones_own(english, timed, rising):
    calendar = schedule(english, MONDAY, 14, pairs=timed, by="seconds", higher_is_harder=rising)
    assert calendar.edges == pytest.approx(np.quantile(timed["seconds"], np.arange(1, 7) / 7), rel=1e-3)
    calendar = ladders.extend(english, calendar.veto(calendar.days[0].start), 7, pairs=timed)
    calendar = ladders.swap(english, ladders.refill(english, calendar, pairs=timed), "2027-01-09", pairs=timed)
    days = calendar.to_frame().merge(timed.astype({"start": str, "target": str}), on=["start", "target", "seconds"])
    assert list(days["band_x"]) == [1, 2, 3, 4, 5, 6, 7] * 3
    assert list(days["seconds"][:7]) == sorted(days["seconds"][:7], reverse=not rising)
    assert Calendar.load(io.StringIO(calendar.dumps())) == calendar
    assert Calendar.load(io.StringIO(replace(calendar, history=()).dumps("csv"))) == replace(calendar, history=())
    assert ladders.rate(english, calendar).days == calendar.days
    assert ladders.audit(english, calendar, ignore="no-familiar-route").empty
    assert ladders.what_if(english, calendar, ban="tries").eval("band_before == band_after").all()
    assert "seconds" in plots.calendar(calendar, "seconds").axes[1].get_ylabel()

    bands = [ladders.pin(english, calendar, MONDAY, "ought", "speak", value=v)[MONDAY].band for v in (None, 999)]
    assert bands == [None, 7 if rising else 1]
    tuesday = timed["start"].eq(calendar.days[1].start) & timed["target"].eq(calendar.days[1].target)
    again = ladders.refill(english, calendar, pairs=timed.assign(seconds=timed["seconds"].mask(tuesday, 999)))
    assert list(ladders.compare(calendar, again)["date"]) == [pd.Timestamp("2027-01-05")]


def test_a_built_in_measure(english, measured):
    player = Player(pull=2.0)
    calendar = schedule(english, MONDAY, 28, by="solve_chance", player=player)
    table = ladders.eligible_pairs(english, by="solve_chance", player=player)
    assert (calendar.by, calendar.edges) == ("solve_chance", table.attrs["edges"])
    assert 0.4 < (table["start"] < table["target"]).mean() < 0.6
    assert schedule(english, MONDAY, 28, pairs=table, player=player).edges == pytest.approx(calendar.edges)
    with pytest.raises(WordlabError, match="same graph and player="):
        schedule(english, MONDAY, 7, pairs=table, by="solve_chance")
    assert schedule(english, MONDAY, 7, pairs=table, by="routes").by == "routes"

    def is_graded(graph, calendar):
        values = [lopsided(graph, day.start, day.target, player) for day in calendar]
        stored = np.array([day.value for day in calendar], float)
        bands = band_of(values, calendar.edges, by="solve_chance").tolist()
        return np.array_equal(stored, values, equal_nan=True) and bands == [day.date.isoweekday() for day in calendar]

    loaded = Calendar.load(io.StringIO(calendar.dumps()))
    assert is_graded(english, ladders.extend(english, loaded, 14))

    banned = [word for word in english.neighbors(calendar.days[0].start)[5:] if word not in calendar.words]
    graph = Graph(english.lexicon.edit(remove=banned))
    first = ladders.what_if(english, loaded, ban=banned).iloc[0]
    assert (first.value_after, first.band_after) == (lopsided(graph, first.start, first.target, player), 7)
    assert ladders.audit(graph, loaded)["detail"].str.contains("chance to solve is stored as").any()
    assert is_graded(graph, ladders.refill(graph, loaded))


def test_a_measure_with_few_values_has_few_bands(english, measured):
    with pytest.warns(WordlabWarning, match="only 3 bands"):
        calendar = schedule(english, MONDAY, 7, by="narrowest")
    assert [(day.band, day.value) for day in calendar] == [(1, 2)] * 3 + [(2, 1)] * 2 + [(3, 0)] * 2


@pytest.mark.parametrize(
    "options, message",
    [
        ({"by": "second"}, "Did you mean 'seconds'"),
        ({"by": "seconds"}, "higher_is_harder=True or False"),
        ({"by": "routes", "higher_is_harder": True}, "higher is easier"),
        ({"by": "start", "higher_is_harder": True}, "must hold numbers"),
        ({"by": "seconds", "higher_is_harder": True, "edges": [2.5, 1]}, "rising finite values of seconds"),
        ({"by": "trap_rate", "player": "me"}, "player must be"),
    ],
)
def test_bad_requests(english, timed, measured, options, message):
    with pytest.raises(WordlabError, match=message):
        schedule(english, MONDAY, 7, pairs=timed, **options)
