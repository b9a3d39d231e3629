"""Aiming at solve rates, and the week that climbs without an aim."""

import datetime as dt
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import wordlab
from wordlab import ImpossibleError, WordlabError, ladders
from wordlab.ladders import Calendar, audit, extend, refill, review, schedule

MONDAY = dt.date(2027, 1, 4)
AIM = [0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55]


def chances(graph, calendar):
    return ladders.measure(graph, calendar, "solve_chance")["solve_chance"].to_numpy()


def true_rates(graph, calendar):
    """Of made-up players, whom only the routes help."""
    return expit(0.35 * np.log1p(ladders.measure(graph, calendar, "routes")["routes"].to_numpy(float)) - 1.3)


@pytest.fixture(scope="module")
def live(english):
    return schedule(english, MONDAY, 98).freeze("2027-03-28")


@pytest.fixture(scope="module")
def calibration(english, live):
    solved = np.random.default_rng(0).binomial(3000, true_rates(english, live))
    results = pd.DataFrame({"date": [day.date for day in live], "players": 3000, "solved": solved})
    return wordlab.calibrate(ladders.measure(english, live), results)


def test_each_day_of_the_default_week_is_harder_than_the_last(english, year):
    weeks = chances(english, year)[:364].reshape(52, 7)
    assert (np.diff(weeks) > 0).mean() < 0.05
    assert (weeks > 0.5 * np.median(weeks, axis=0)).all()
    assert abs(np.corrcoef(weeks.mean(axis=1), np.arange(52))[0, 1]) < 0.45


def test_a_refilled_day_fits_between_its_neighbours(english, year):
    date = dt.date(2027, 1, 14)
    before, day, after = chances(english, refill(english, year.veto([year[date].start, year[date].target])))[9:12]
    assert before > day > after


def test_the_simulated_player_is_aimed_at(english):
    month = schedule(english, MONDAY, 28, aim=AIM)
    assert [day.aim for day in month] == AIM * 4
    assert [day.predicted for day in month] == pytest.approx(chances(english, month), abs=1e-4)
    assert [day.predicted for day in month] == pytest.approx(AIM * 4, abs=0.03)
    assert audit(english, month).empty and review(english, month).empty
    assert ladders.alternatives(english, month, MONDAY, 3)["predicted"].tolist() == pytest.approx([0.85] * 3, abs=0.03)


def test_a_weekday_without_an_aim_keeps_its_band(english):
    week = schedule(english, MONDAY, 7, aim={"Sunday": 0.85})
    assert [day.band for day in week][:6] == [1, 2, 3, 4, 5, 6] and [day.aim for day in week] == [None] * 6 + [0.85]


def test_a_saved_calendar_goes_on_aiming(english, live, calibration):
    longer = Calendar.load(extend(english, live, 14, aim=AIM, calibration=calibration).dumps())
    longer = extend(english, longer, 14)
    assert longer.days[:98] == live.days
    assert true_rates(english, longer)[98:] == pytest.approx(AIM * 4, abs=0.05)


def test_refill_moves_the_days_that_miss_and_no_frozen_one(english, live, calibration):
    aimed = refill(english, live, aim=0.7, calibration=calibration)
    near = np.abs(true_rates(english, live) - 0.7)
    assert aimed.days[:84] == live.days[:84]
    for old, new, gap in list(zip(live, aimed, near, strict=True))[84:]:
        assert new.predicted == pytest.approx(0.7, abs=0.031)
        assert (old.start, old.target) == (new.start, new.target) if gap < 0.015 else gap < 0.045 or old != new
    assert refill(english, aimed) is aimed


def test_review_lists_a_day_that_misses(english):
    week = schedule(english, MONDAY, 7, aim=AIM)
    hard = week.days[-1]
    typed = ladders.pin(english, ladders.swap(english, week, hard.date), MONDAY, hard.start, hard.target)
    assert list(review(english, typed.unpin(MONDAY))["kind"]) == ["off-aim"]


def test_what_cannot_be_aimed_at_is_refused(english, calibration):
    with pytest.raises(ImpossibleError, match=r"Tuesday's aim of 99.*reach \d+% to \d+%"):
        schedule(english, MONDAY, 7, aim={"Tuesday": 0.995})
    with pytest.raises(ImpossibleError, match="for 91 days, since only") as refusal:
        schedule(english, MONDAY, 91, aim=0.3)
    lowest = re.search(r"reach (\d+%)", str(refusal.value))[1]
    with warnings.catch_warnings(action="ignore"):
        assert len(schedule(english, MONDAY, 91, aim=lowest)) == 91
    with pytest.raises(WordlabError, match="something to aim at"):
        schedule(english, MONDAY, 7, calibration=calibration)
    with pytest.raises(WordlabError, match="Leave out aim="):
        ladders.countdown(english, MONDAY, aim=0.5)
