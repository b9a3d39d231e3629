"""From the plays back to the calendar: what one step makes, the next must follow."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders
from wordlab.ladders import Calendar, Day, Graph, Player, Rules

FITTED = Player(vocabulary=0.43, pull=1.27, patience=33.3)
MIXED = {"par": [3, 4, 5], "max_shared_letters": 1}


@pytest.fixture(scope="module")
def classic():
    return Graph(Lexicon.default(), Rules.preset("classic", length=3))


@pytest.mark.parametrize("options", [{"by": "routes"}, {"by": "solve_chance", "player": FITTED}])
def test_no_day_changes_band_under_the_calendars_own_measure(classic, options):
    month = ladders.schedule(classic, "2027-01-04", days=28, **MIXED, **options)
    assert not ladders.reband(classic, month, options["by"])["change"].any()


def test_a_calendars_player_is_the_default(classic):
    week = ladders.schedule(classic, "2027-01-04", days=7, by="solve_chance", player=FITTED)
    assert ladders.measure(classic, week)["solve_chance"].tolist() == pytest.approx([day.value for day in week])
    assert ladders.simulate_plays(classic, week).equals(ladders.simulate_plays(classic, week, FITTED))


def test_a_live_calendar_takes_up_the_fitted_player(classic):
    month = ladders.schedule(classic, "2027-01-04", days=28, by="routes", **MIXED).freeze("2027-01-10")
    rated = ladders.rate(classic, month, by="solve_chance", player=FITTED)
    foreseen = ladders.reband(classic, month, "solve_chance", player=FITTED)
    fresh = ladders.schedule(classic, "2027-01-04", days=7, by="solve_chance", player=FITTED, **MIXED)
    assert [day.band for day in rated] == foreseen["band"].tolist() and rated.edges == fresh.edges
    assert rated.undo() == month

    mended = ladders.extend(classic, ladders.refill(classic, rated), 7)
    moved = ladders.compare(rated, mended).query("change == 'replaced'")["date"]
    assert len(moved) > 0 and moved.tolist() == foreseen[7:].query("change != 0")["date"].tolist()
    assert [day.band for day in mended][7:] == [1, 2, 3, 4, 5, 6, 7] * 4
    back = ladders.rate(classic, rated, by="routes")
    assert (back.days, back.edges, back.settings) == (month.days, month.edges, replace(month.settings, player=FITTED))


def test_a_measure_with_few_values_gets_a_week_that_can_be_filled(classic):
    week = ladders.schedule(classic, "2027-01-04", days=7)
    with pytest.warns(WordlabWarning, match="makes only 1 band"):
        rated = ladders.rate(classic, week, by="rearranging")
    assert {day.band for day in ladders.extend(classic, rated, 7)} == {1}
    back = ladders.extend(classic, ladders.rate(classic, rated, by=week.by), 7)
    assert [day.band for day in back] == [1, 2, 3, 4, 5, 6, 7] * 2


def test_a_fit_is_no_player(classic):
    with pytest.raises(WordlabError, match=r"Pass its \.player"):
        ladders.measure(classic, [("cat", "dog")], player=SimpleNamespace(player=FITTED))


def test_an_unknown_word_costs_only_its_day(english):
    theirs = Calendar([Day("2027-01-04", "spaek", "ought"), Day("2027-01-05", "white", "black")])
    with pytest.warns(WordlabWarning, match="left without measures: spaek"):
        assert ladders.measure(english, theirs)["routes"].fillna(-1).tolist() == [-1, 141]
    with pytest.warns(WordlabWarning, match="left out: spaek"):
        assert set(ladders.simulate_plays(english, theirs)["start"]) == {"white"}


def test_a_day_without_a_route_gets_no_band(toy):
    theirs = Calendar([Day("2027-01-04", "cat", "cot"), Day("2027-01-05", "cat", "dog")])
    with pytest.warns(WordlabWarning, match="No route .* 2027-01-05"):
        days = ladders.reband(Graph(toy.lexicon, Rules(length=3, max_steps=2)), theirs, "solve_chance")
    assert days["band"].isna().tolist() == [False, True]


def test_too_few_plays_name_no_winner(classic):
    plays = ladders.simulate_plays(classic, ladders.schedule(classic, "2027-01-04", days=6), plays=2)
    with pytest.warns(WordlabWarning, match="12 plays of 6 puzzles"):
        fit = ladders.fit_player(classic, plays, folds=2)
    assert len(fit.errors) == 3 and "predicts" not in repr(fit)


def test_a_calendar_from_elsewhere_takes_up_a_measure(classic):
    theirs = Calendar([Day("2027-01-04", "ice", "sky"), Day("2027-01-05", "cat", "dog")])
    rated = ladders.rate(classic, theirs, by="solve_chance")
    assert [day.band for day in ladders.refill(classic, rated, weekday_bands=range(1, 8))] == [1, 2]
