import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from wordlab import Calibration, WordlabError, calibrate

SAMPLE = Path(__file__).parent.parent / "samples" / "calibration-v1.json"


def test_the_true_measures_are_found_and_their_cousin_is_not(studio):
    game, later = studio(), studio(seed=1)
    calibration = calibrate(game.puzzles, game.results())
    measures = calibration.measures.set_index("measure")
    assert calibration.columns == ("routes", "length") and list(measures.index[:2]) == ["routes", "cousin"]
    assert measures["effect"].to_dict() == {"routes": "easier", "cousin": "easier", "length": "harder", "noise": "none"}
    assert measures["combined_error"].iloc[0] < measures["error"].iloc[0] < measures["mean_error"].iloc[0]
    assert np.abs(calibration.predict(later.puzzles)["solve_rate"] - later.truth).max() < 0.02
    assert calibration.notes == ()


@pytest.mark.parametrize(
    "days, players, luck", [(140, 2000, 0.15), (140, 100_000, 0.6), (70, 20, 0.15), (14, 500, 0.3)]
)
def test_nine_days_in_ten_fall_inside_the_interval(studio, days, players, luck):
    inside = []
    for seed in range(12):
        game, later = studio(days, seed, players, luck), studio(100, seed + 50, players, luck)
        guess = calibrate(game.puzzles, game.results()).predict(later.puzzles)
        inside.append((later.results()["solved"] / players).between(guess["low"], guess["high"]).mean())
    assert 0.85 <= np.mean(inside) <= 0.96


def test_noise_does_not_pass_for_signal(studio):
    fooled, gains = 0, []
    for seed in range(20):
        game = studio(21, seed)
        noise = pd.DataFrame(game.rng.normal(size=(21, 40))).add_prefix("z").assign(date=game.puzzles["date"])
        calibration = calibrate(noise, game.results())
        fooled += "chance" not in str(calibration)
        gains.append(calibration.measures.eval("combined_error / mean_error")[0])
    assert fooled <= 2 and np.mean(gains) > 0.97


def test_a_measure_in_doubt_is_named_as_such(studio):
    doubted = 0
    for seed in range(12):
        game = studio(30, seed, luck=0.6)
        calibration = calibrate(game.puzzles, game.results())
        names = calibration.measures.query("used and evidence < 0.5")["measure"]
        doubted += len(names)
        assert all(
            any("chance" in note and (name in note or "weak" in note) for note in calibration.notes) for name in names
        )
    assert doubted


def test_a_day_is_predicted_without_itself_and_an_odd_one_bends_nothing(studio):
    game = studio()
    results = game.results()
    usual, odd = (calibrate(game.puzzles, one) for one in (results, results.assign(solved=[5, *results["solved"][1:]])))
    assert odd.days["surprising"][0] and not usual.days["surprising"][0] and odd.days["surprising"].sum() <= 5
    assert odd.days["predicted"][0] == pytest.approx(usual.days["predicted"][0], abs=0.002)
    assert np.abs(odd.predict(game.puzzles)["solve_rate"] - game.truth).max() < 0.02


@pytest.mark.parametrize("drift", [np.linspace(-0.8, 0, 140), np.repeat([0.6, 0.0], [100, 40])])
def test_predictions_are_for_the_audience_as_it_is_now(studio, drift):
    game, later = studio(), studio(seed=1, start="2027-05-24")
    calibration = calibrate(game.puzzles.assign(serial=range(500, 640)), game.results(drift))
    guess = calibration.predict(later.puzzles)
    assert abs((guess["solve_rate"] - later.truth).mean()) < 0.03 and "drifted" in str(calibration)
    assert np.abs(calibration.predict(game.puzzles)["solve_rate"] - expit(game.odds + drift)).mean() < 0.015
    assert "serial" not in set(calibration.measures["measure"])
    one = later.puzzles.iloc[[0, 0]].assign(date=["2027-05-24", "2028-05-22"])
    soon, far = calibration.predict(one).eval("high - low")
    assert far > soon


def test_a_weekday_with_its_own_audience(studio):
    game, sundays = studio(), np.tile([0, 0, 0, 0, 0, 0, -0.6], 20)
    calibration = calibrate(game.puzzles, game.results(sundays))
    assert np.abs(calibration.predict(game.puzzles)["solve_rate"] - expit(game.odds + sundays)).mean() < 0.015
    assert "on a Sunday" in str(calibration)


def test_it_says_when_the_weekday_cannot_be_told_from_the_band(studio):
    game = studio()
    results, bands = game.results(), np.tile(np.arange(1, 8), 20)
    by_weekday = calibrate(game.puzzles.assign(band=bands), results)
    assert "weekday cannot be told from the band" in str(by_weekday)
    assert "band" not in set(by_weekday.measures["measure"])
    assert "weekday" not in str(calibrate(game.puzzles.assign(band=game.rng.permutation(bands)), results))


def test_a_curve_is_not_put_down_to_the_weekday(studio):
    game = studio()
    by_weekday = np.argsort(game.puzzles["routes"].to_numpy()).reshape(7, 20).T.ravel()
    puzzles = game.puzzles.iloc[by_weekday].assign(date=game.puzzles["date"].to_numpy())
    game.odds = 2 - 0.05 * (10 - np.log1p(puzzles["routes"].to_numpy())) ** 2
    calibration = calibrate(puzzles, game.results())
    assert np.abs(calibration.predict(puzzles.drop(columns="date"))["solve_rate"] - expit(game.odds)).mean() < 0.01
    assert "weekday cannot be told" in str(calibration)


def test_what_tells_the_outcome_is_never_a_measure(studio):
    game = studio()
    results = game.timed().assign(stars=game.truth + game.rng.normal(0, 0.02, 140))
    rate = results["solved"] / results["players"]
    leaks = {
        "Solve rate": game.truth,
        "hints_used": 1 - game.truth,
        "stars": results["stars"],
        "a": (100 * rate).round(),
        "b": results["players"] - results["solved"],
        "c": rate.rank(),
        "d": results["seconds"] / 60,
    }
    others = {"aim": game.truth, "predicted": game.truth, "puzzle_id": game.odds.argsort(), "format_version": 4}
    calibration = calibrate(game.puzzles.assign(**leaks, **others), results)
    assert calibration == calibrate(game.puzzles, results) and len(calibration.measures) == 4
    assert calibration.notes == (f"Not measures, since they tell what players did: {', '.join(leaks)}.",)
    with pytest.raises(WordlabError, match="what players did"):
        calibrate(game.puzzles.assign(solved=results["solved"]), results, measures=["solved"])


def test_one_table_can_be_both(studio):
    game = studio()
    results = game.results()
    both = game.puzzles.assign(players=results["players"], solved=results["solved"])
    assert calibrate(both, both) == calibrate(game.puzzles, results)


def test_a_perfect_measure_is_no_leak(studio):
    game = studio(players=1_000_000, luck=0)
    assert calibrate(game.puzzles.assign(model=game.odds), game.results()).columns == ("model",)


def test_made_up_results_without_noise_are_no_leak(studio):
    game = studio()
    exact = game.results().assign(solved=(2000 * expit(0.4 * np.log1p(game.puzzles["routes"]) - 1)).round())
    assert calibrate(game.puzzles, exact).columns == ("routes",)


def test_a_missing_value_can_itself_tell(studio):
    game, gap = studio(), np.arange(140) % 10 == 3
    puzzles = game.puzzles.assign(length=game.puzzles["length"].astype("Int64").mask(gap), empty=np.nan)
    game.odds = np.where(gap, game.odds + 0.25 * game.puzzles["length"] - 3, game.odds)
    guess = calibrate(puzzles, game.results()).predict(puzzles)
    assert np.abs(guess["solve_rate"] - expit(game.odds)).max() < 0.04 and not guess["outside"].any()


def test_a_puzzle_unlike_those_seen_is_marked(studio):
    game = studio()
    new = pd.DataFrame({"routes": [100, 10**30, 100, 100, None], "length": [6, 6, 20, None, None]}, list("abcde"))
    guess = calibrate(game.puzzles, game.results()).predict(new)
    assert guess["outside"].to_dict() == {"a": False, "b": True, "c": True, "d": True, "e": True}
    assert guess["solve_rate"].isna().tolist() == [False, False, False, False, True]
    with pytest.raises(WordlabError, match="predicts from length"):
        calibrate(game.puzzles, game.results()).predict(new[["routes"]])


def test_times_are_predicted_with_or_without_rates(studio):
    game = studio()
    for results in (game.timed(), game.timed()[["date", "seconds"]]):
        guess = calibrate(game.puzzles, results).predict(game.puzzles)
        assert guess["seconds"].to_numpy() == pytest.approx(game.seconds, rel=0.03)
        assert 0.8 < results["seconds"].between(guess["seconds_low"], guess["seconds_high"]).mean() < 0.98
        assert ("solve_rate" in guess) == ("solved" in results)


@pytest.mark.parametrize("solved", [0, 2000])
def test_a_game_that_all_or_none_solve(studio, solved):
    game = studio(30)
    calibration = calibrate(game.puzzles, game.results().assign(solved=solved))
    assert calibration.predict(game.puzzles)["solve_rate"].to_numpy() == pytest.approx(solved / 2000, abs=0.005)
    assert calibration.columns == () and "No measure" in str(calibration)


def test_it_is_saved_whole(studio, tmp_path):
    game = studio()
    calibration = calibrate(game.puzzles, game.timed().assign(seconds=lambda table: table["seconds"][5:]))
    calibration.save(tmp_path / "saved.json")
    opened = Calibration.load(tmp_path / "saved.json")
    assert opened == calibration and str(opened) == str(calibration)
    pd.testing.assert_frame_equal(opened.days, calibration.days)
    pd.testing.assert_frame_equal(opened.measures, calibration.measures)
    bare = Calibration.from_record(json.loads(json.dumps(calibration.to_record())))
    assert hash(bare) == hash(calibration) and bare.predict(game.puzzles).equals(calibration.predict(game.puzzles))
    assert calibration != calibrate(game.puzzles, game.results())


def test_the_sample_opens(studio):
    game, sample = studio(28), Calibration.load(SAMPLE)
    guess = sample.predict(game.puzzles)
    assert np.abs(guess["solve_rate"] - game.truth).mean() < 0.02 and len(sample.days) == 28
    assert guess["seconds"].to_numpy() == pytest.approx(game.seconds, rel=0.05)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"format_version": 1', '"format_version": 2', "Upgrade wordlab"),
        ('"slopes": [', '"slopes": [1, ', "damaged: The numbers"),
        ('"luck": ', '"luck": NaN, "x": ', "damaged"),
        ('"form": "log"', '"form": "cubic"', "damaged"),
        ('"combined_error"', '"x"', "damaged: it lacks 'combined_error'"),
        ("wordlab-calibration", "wordlab-calendar", "is a calendar of ladders"),
        ("wordlab-calibration", "other", "no saved calibration"),
    ],
)
def test_a_damaged_file_is_refused(old, new, message):
    with pytest.raises(WordlabError, match=message):
        Calibration.load(SAMPLE.read_text(encoding="utf-8").replace(old, new))
