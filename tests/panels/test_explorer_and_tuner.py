import numpy as np
import pandas as pd
import pytest

import wordlab
from wordlab import ImpossibleError, Lexicon, ladders, panels

MONDAY = "2027-01-04"


@pytest.fixture(scope="module")
def classic():
    return ladders.Graph(Lexicon.default(), ladders.Rules.preset("classic", length=3))


def test_the_explorer_equals_a_query(english):
    explorer = panels.PairExplorer(english)
    pool = ladders.eligible_pairs(english).sort_values("relatedness", ascending=False, kind="stable")
    assert len(explorer.wait()) == len(pool)
    explorer.band.value, explorer.relatedness.value, explorer.familiarity.value = (6, 7), (0.3, 1), 80
    expected = pool.query("band >= 6 and relatedness >= 0.3 and familiarity >= 80").reset_index(drop=True)
    pd.testing.assert_frame_equal(explorer.wait(), expected)

    explorer = panels.PairExplorer(english)
    explorer.theme.value = "food"
    words = set(explorer.wait()[["start", "target"]].to_numpy().flat)
    assert "bacon" in words and not words & {"brick", "witch", "chair"}


def test_rarer_words_keep_the_band_edges(classic):
    explorer = panels.PairExplorer(classic)
    edges = explorer.wait().attrs["edges"]
    explorer.familiarity.value = 50
    assert (explorer.wait()["familiarity"].min(), explorer.result.attrs["edges"]) == (50, edges)


def test_pairs_without_a_day_stay_ticked_and_the_calendar_follows_the_rules(classic):
    explorer = panels.PairExplorer(classic)
    explorer.builder, explorer.band.value = panels.CalendarBuilder(classic, MONDAY, 7), (1, 1)
    explorer.wait()
    explorer.ticks.value = list(explorer.ticks.rows.index[:3])
    explorer._place.click()
    assert (len(explorer.chosen), len(explorer.builder.wait().pins)) == (2, 1)
    assert "Placed 1 of 3 pairs" in explorer.message

    explorer.builder = None
    explorer._place.click()
    explorer.wait()
    explorer.max_steps.value = 3
    explorer.wait()
    assert explorer.builder.graph.rules == explorer.graph.rules


def test_the_scatter_draws_any_measure_and_fills_in_on_zooming(classic):
    explorer = panels.PairExplorer(classic)
    explorer._plot.toggle.value, explorer.x.value = True, "trap_rate"
    pairs, scatter = ladders.measure(classic, explorer.wait(), "trap_rate").dropna(), explorer._scatter
    scatter._handle_custom_msg({"window": {"x": [0, 0.3], "y": [0.5, 1]}}, [])
    inside = pairs.query("trap_rate <= 0.3 and relatedness >= 0.5")
    assert set(scatter.picture["dots"]["keys"]) == set(
        inside["start"].astype(str) + " to " + inside["target"].astype(str)
    )


def test_held_edges_stay_and_reopen_ticked(classic):
    player = ladders.Player(vocabulary=1.234)
    calendar = ladders.schedule(classic, MONDAY, 14, player=player, by="solve_chance")
    tuner = panels.DifficultyTuner(classic, calendar)
    tuner.vocabulary.set_state({"value": 1.24})  # what a browser sends on showing the slider
    assert (tuner.wait()["change"].abs().sum(), tuner.player, tuner.hold_edges.value) == (0, player, False)
    tuner.hold_edges.value = True
    tuner.vocabulary.set_state({"value": 0.5000000001})
    assert (tuner.wait()["change"].sum() > 0, tuner.player.vocabulary) == (True, 0.5)
    again = panels.DifficultyTuner(classic, tuner.calendar)
    assert (again.calendar.edges, again.hold_edges.value, again.player) == (calendar.edges, True, tuner.player)


def test_from_a_dashboard_to_aimed_days(english, file):
    live = ladders.schedule(english, MONDAY, 70)
    measured = ladders.measure(english, live)[:56]
    rates = 0.35 + 0.6 * measured["solve_chance"] + np.random.default_rng(0).normal(0, 0.01, 56)
    rates[20] = 0.2
    path = file(
        pd.DataFrame({"date": measured["date"], "players": 4000, "solve_rate": rates}).to_csv(index=False), "d.csv"
    )
    tuner = panels.DifficultyTuner(english, live)
    tuner.dashboard.path.value = str(path)
    assert tuner.calibration == wordlab.calibrate(ladders.measure(english, live), path)
    assert "2027-01-24" in [key[:10] for key in tuner._tables._tables["surprising"][1].index]

    tuner.dashboard.path.value = str(file(path.read_text().replace("solve_rate", "kpi"), "odd.csv"))
    tuner.dashboard.fields["columns"].value = "solve_rate: kpi"
    assert tuner.calibration == wordlab.calibrate(ladders.measure(english, live), path)

    tuner.aim.parts[0].value, tuner.more_days.value = "70", 7
    frozen = live.freeze(measured["date"].iloc[-1])
    aimed = ladders.refill(english, frozen, aim={"Monday": 0.7}, calibration=tuner.calibration)
    assert tuner.calendar == ladders.extend(english, aimed, 7)
    assert set(tuner.result.query("before != ''").index) <= set(range(56, 77))

    reopened = panels.DifficultyTuner(english, tuner.calendar)
    assert reopened.calendar == tuner.calendar
    reopened.aim.parts[0].value = ""
    assert reopened.calendar.settings.aim is None

    tuner.aim.parts[0].value = "1"
    with pytest.raises(ImpossibleError, match="Monday"):
        tuner.wait()
    assert "In reach" in tuner._chart.value and tuner._figures.layout.display != "none"


def test_the_tuner_takes_every_measure_and_a_tiny_list(classic, toy):
    tuner = panels.DifficultyTuner(classic, ladders.schedule(classic, MONDAY, 7))
    for label, by in tuner.by.options:
        tuner.by.value = by
        assert (by in tuner.wait(), tuner.calendar.by) == (True, by), label
    assert len(panels.DifficultyTuner(toy).wait()) == 1
