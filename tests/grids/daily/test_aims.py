import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import wordlab
from wordlab import ImpossibleError, Lexicon, WordlabError, grids

ENGLISH, MONDAY = Lexicon.default(), "2027-01-04"
AIM = [0.8, 0.75, 0.7, 0.6, 0.5, 0.45, 0.35]


def truth(calendar):
    return expit(3.2 - 0.055 * calendar.to_frame()["required"].to_numpy(float))


@pytest.fixture(scope="module")
def live():
    return grids.schedule(ENGLISH, MONDAY, 42, weekday_bands=None)


@pytest.fixture(scope="module")
def calibration(live):
    solved = np.random.default_rng(0).binomial(4000, truth(live))
    results = pd.DataFrame({"date": live.to_frame()["date"], "players": 4000, "solved": solved})
    return wordlab.calibrate(grids.measure(ENGLISH, live), results)


def test_the_measures_of_a_board_worked_by_hand():
    words = ["stop", "spot", "tops"]
    lexicon = Lexicon(words).edit(familiar=words[:2], unfamiliar="tops")
    (row,) = grids.measure(lexicon, "st/po").to_dict("records")
    # STOP goes round the square, and so does SPOT: two turns each, and no diagonal.
    expected = {"required": 2, "bonus": 1, "words": 3, "cells": 4, "mean_length": 4, "turns": 2, "diagonal": 0}
    assert {name: row[name] for name in expected} == expected
    assert grids.measure(lexicon, ["so/pt"])["diagonal"][0] == pytest.approx(1 / 2, abs=0.2)


def test_a_calendar_and_its_bare_boards_measure_alike(live):
    table = grids.measure(ENGLISH, live)
    assert table.drop(columns=["date", "weekday"]).equals(grids.measure(ENGLISH, table["board"]))


def test_word_searches_are_measured_apart():
    puzzle = grids.generate(["otter", "stoat"], 8)
    assert grids.measure(ENGLISH, puzzle).loc[0, "words"] == 2
    with pytest.raises(WordlabError, match="without boards"):
        grids.measure(ENGLISH, [puzzle, "st/po"])


def test_new_days_hit_their_aims_after_a_save_too(live, calibration):
    longer = live.extend(ENGLISH, 7, aim=AIM, calibration=calibration)
    again = grids.BoardCalendar.load(longer.dumps())
    assert again == longer and longer.days[:42] == live.days
    again = again.extend(ENGLISH, 7).swap(ENGLISH, "2027-02-16")
    assert np.abs(truth(again)[42:] - AIM * 2).max() < 0.04
    assert again.to_frame()["aim"][42:].tolist() == AIM * 2


def test_a_refill_aims_only_the_days_that_are_free_and_miss(live, calibration):
    edited = live.freeze("2027-02-07").pin("2027-02-09")
    aimed = edited.refill(ENGLISH, aim=AIM, calibration=calibration)
    assert aimed.days[:35] == live.days[:35] and aimed["2027-02-09"].grid == live["2027-02-09"].grid
    assert np.delete(np.abs(truth(aimed)[35:] - AIM), 1).max() < 0.04
    assert aimed.refill(ENGLISH) == aimed and aimed.undo() == edited


def test_an_aim_out_of_reach(calibration):
    with pytest.raises(ImpossibleError, match="Monday's aim of 99% is out of reach"):
        grids.schedule(ENGLISH, MONDAY, 1, aim=0.99, calibration=calibration)
