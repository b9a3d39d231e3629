import datetime as dt

import numpy as np
import pytest
from scipy.special import expit

from wordlab import ImpossibleError, WordlabError, calibrate
from wordlab._tuning.aims import Aims, as_aim, distance

WEEK = [dt.date(2027, 5, 24) + dt.timedelta(day) for day in range(7)]
RATES = (0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6)


@pytest.mark.parametrize(
    "given, week",
    [
        (0.8, (0.8,) * 7),
        ("80 %", (0.8,) * 7),
        ("0,8", (0.8,) * 7),
        (np.array(RATES), RATES),
        ("90%, 85%, 80%, 75%, 70%, 65%, 60%", RATES),
        (["2:30", "150 s", "2.5 min", "2m 30s", dt.timedelta(seconds=150), None, np.nan], (150,) * 5 + (None,) * 2),
        (150, (150,) * 7),
        ({"sunday": 0.5}, (None,) * 6 + (0.5,)),
        ([None] * 7, None),
        (None, None),
    ],
)
def test_aims_as_people_write_them(given, week):
    assert as_aim(given) == week and as_aim(week) == week


@pytest.mark.parametrize("aim", [0, 1, -0.5, True, "120%", "hard", "0.5 s", [0.9, 0.8], [0.9, *[90] * 6], {"Fun": 0.5}])
def test_a_bad_aim_is_refused(aim):
    with pytest.raises(WordlabError, match="aim"):
        as_aim(aim)


def test_what_counts_as_a_miss():
    assert distance([0.6, 0.6, 0.99, None, 0.6], [0.63, 0.54, 0.96, 0.1, None]) == pytest.approx([1, 2, 10, 0, np.inf])
    assert distance(100, 110) == pytest.approx(1) and distance(121, 100) == pytest.approx(2)


def test_the_cheapest_of_many_candidates_hit_their_aims(studio):
    game, pool, week = studio(), studio(20_000, seed=1), np.array([0, 0, 0, 0, 0, 0, -0.6])
    aims = Aims(RATES, calibrate(game.puzzles, game.results(np.tile(week, 20))))
    forecast = aims.forecast(pool.puzzles)
    chosen = forecast.cost.argsort(axis=0)[:50]
    assert np.abs(expit(pool.odds[chosen] + week) - RATES).mean() < 0.015
    wanted, predicted = aims.on_days(pool.puzzles.iloc[chosen[0]], WEEK)
    assert wanted == list(RATES) and predicted == pytest.approx(forecast.predicted[chosen[0], range(7)], abs=1e-4)


def test_of_two_puzzles_on_aim_the_one_like_those_seen_costs_less(studio):
    game = studio()
    aims = Aims(0.7, calibrate(game.puzzles, game.results()))
    routes = np.geomspace(1, 1e9, 3000)
    seen, unseen = (aims.forecast({"routes": routes, "length": np.full(3000, length)}) for length in (6, 20))
    assert max(seen.distance.min(), unseen.distance.min()) < 0.02 and unseen.cost.min() > seen.cost.min() + 0.3


def test_a_time_is_aimed_at(studio):
    game = studio()
    aims = Aims("2:00", calibrate(game.puzzles, game.timed()))
    assert set(game.puzzles["length"][aims.forecast(game.puzzles).distance[:, 0] <= 1]) == {7}
    with pytest.raises(WordlabError, match="have times. For a solve rate of 90%, write 0.9"):
        Aims(90, calibrate(game.puzzles, game.results()))


def test_an_aim_out_of_reach_names_the_weekday_and_what_can_be_reached():
    aims = Aims([0.5, 0.9999, 0.7, None, 0.5, 0.5, 0.5], stand_in="chance")
    forecast = aims.forecast({"chance": [0.5, 0.98, np.nan]})
    aims.check_reach(forecast, WEEK[3:])
    with pytest.raises(ImpossibleError, match=r"Tuesday's aim of 99.99% is out of reach: .* 50% to 98%\."):
        aims.check_reach(forecast, WEEK)
    with pytest.raises(ImpossibleError, match="Wednesday.* none nearer than 50%"):
        aims.check_reach(forecast, WEEK[2:], np.arange(3))


def test_what_lies_between_two_samples_is_not_refused():
    aims = Aims(0.7, stand_in="chance")
    aims.check_reach(aims.forecast({"chance": [0.5, 0.9]}), WEEK)
    with pytest.raises(ImpossibleError, match="reach 50% to 60%"):
        aims.check_reach(aims.forecast({"chance": [0.5, 0.6]}), WEEK)


def test_the_range_in_a_refusal_is_the_range_that_is_accepted():
    def check(aim):
        aims = Aims(aim, stand_in="chance")
        chances = [0.3, *np.linspace(0.6, 0.8, 41), 0.97]
        aims.check_reach(aims.forecast({"chance": chances}), WEEK, np.arange(43))

    with pytest.raises(ImpossibleError, match="for 7 days, since only a few .* reach 60% to 80%"):
        check(0.3)
    check(0.6)
    check(0.8)
