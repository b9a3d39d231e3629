import datetime as dt

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.special import expit

from wordlab import Calibration, Lexicon, grids, ladders
from wordlab.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, ["tune", *line.split()], catch_exceptions=False)


def write_dashboard(dates, rates):
    solved = np.random.default_rng(0).binomial(2000, rates)
    pd.DataFrame({"Day": dates, "Visitors": 2000, "Solved": solved}).to_csv("dashboard.csv", index=False)


def truth(graph, calendar):
    return expit(0.45 * np.log1p(ladders.measure(graph, calendar, "familiar_routes")["familiar_routes"]) - 0.8)


def test_a_nightly_job_aims_only_the_days_to_come(run, english, tmp_path):
    live = ladders.schedule(english, dt.date.today() - dt.timedelta(40), days=49)
    live.save("live.json")
    write_dashboard([day.date for day in live][:38], truth(english, live)[:38])
    job = "live.json dashboard.csv --columns players=Visitors --ahead 14 --report report.html"

    refused = run(f"{job} --aim 0.9999 -o live.json")
    assert "out of reach" in refused.stderr and "by familiar_routes" in (tmp_path / "report.html").read_text("utf-8")
    assert "should end in .html" in run(f"{job} --aim 70% -o live.json --report report.pdf").stderr
    assert "not saved" in run(f"{job} --aim 70%").stdout and ladders.Calendar.load("live.json") == live

    assert "7 added" in run(f"{job} --aim 70% -o live.json --save-calibration fit.json").stdout
    tuned = ladders.Calendar.load("live.json")
    assert tuned.days[:42] == live.days[:42] and tuned.settings.calibration == Calibration.load("fit.json")
    assert len(tuned) == 56 and np.abs(truth(english, tuned)[42:] - 0.7).max() < 0.05
    assert "0 days changed; 0 added" in run(f"{job} -o live.json").stdout


def test_boards_are_tuned_too(run):
    live = grids.schedule(Lexicon.default(), "2099-01-05", days=16)
    live.save("boards.json")
    table = live.to_frame()[:14]
    write_dashboard(table["date"], expit(3 - 0.05 * table["required"]))
    run("boards.json dashboard.csv --columns players=Visitors --measures required --aim 0.5 -o boards.json")
    tuned = grids.BoardCalendar.load("boards.json")
    assert tuned.days[:14] == live.days[:14]
    assert [expit(3 - 0.05 * len(day.required)) for day in tuned.days[14:]] == pytest.approx([0.5, 0.5], abs=0.05)


def test_the_results_are_never_written_over(run):
    assert "would replace dashboard.csv" in run("live.json dashboard.csv -o dashboard.csv").stderr
