"""Rules under which a player may take more steps than are counted."""

from dataclasses import replace

import pytest

from wordlab import ladders
from wordlab.ladders import Calendar, Graph, Rules

ROUTE = "ought tough dough cough couch touch torch"
LIVE = Rules.preset("pick-and-mix-live")
RELEASED_LIVE = Rules(distinct_letters=False, pure_anagrams=True)


@pytest.fixture(scope="module")
def live(english):
    return Graph(english.lexicon, LIVE)


def test_the_live_game_accepts_a_sixth_step_and_counts_as_before(live):
    capped = Graph(live.lexicon, RELEASED_LIVE)
    assert (live.check_route(ROUTE).kind, capped.check_route(ROUTE).kind) == ("ok", "too-many-steps")
    assert live.count_routes("ought", "speak") == capped.count_routes("ought", "speak")
    assert "any number of steps, though only routes of at most 5 steps are counted" in LIVE.describe()
    assert [eval(repr(rules))._step_limit for rules in (LIVE, RELEASED_LIVE)] == [None, 5]

    game = ladders.Game(live)
    game.open("ought", "torch")
    assert game.play(*ROUTE.split()[1:]) and game.plays["outcome"].tolist() == ["solved"]


def test_a_calendar_saved_under_the_released_preset_stays_editable(toy, tmp_path):
    graph = Graph(toy.lexicon, replace(LIVE, length=3))
    calendar = ladders.rate(graph, Calendar([ladders.Day("2027-01-04", "cat", "dog")]))
    calendar.save(path := tmp_path / "days.json")
    assert Calendar.load(path).rules.longer_routes
    old = Calendar.load(calendar.dumps().replace(', "longer_routes": true', ""))
    assert not old.rules.longer_routes
    assert ladders.pin(graph, old, "2027-01-04", "dog", "cat")["2027-01-04"].start == "dog"
