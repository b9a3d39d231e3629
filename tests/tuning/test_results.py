import datetime as dt
import io
import json

import numpy as np
import pandas as pd
import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, calibrate, racks
from wordlab._files.write import xlsx_bytes

DATES = [dt.date(2027, 1, 4) + dt.timedelta(day) for day in range(14)]
WORDS = [first + last for first in ("co", "wa", "he", "ta", "fo") for last in ("ld", "rm", "il")]
SOLVED = [1800, 1640, 1470, 1110, 1760, 1700, 1380, 1160, 1860, 1580, 1400, 1020, 1780, 1610]
SECONDS = [61, 75, 98, 130, 58, 80, 101, 125, 66, 72, 95, 140, 63, 77]
PUZZLES = pd.DataFrame({"date": DATES, "start": WORDS[:14], "target": WORDS[1:], "length": ([4, 5, 6, 7] * 4)[:14]})
RESULTS = pd.DataFrame({"date": DATES, "players": 2000, "solved": SOLVED, "seconds": SECONDS})


def export(header, line, before="", after=""):
    rows = zip(DATES, SOLVED, SECONDS, WORDS, WORDS[1:], strict=False)
    return before + "\n".join([header, *(line(*row) for row in rows)]) + "\n" + after


def comma(number):
    return f"{number:.1f}".replace(".", ",")


EXPORTS = {
    "german": export(
        "Day;Players;Solve rate;Median time",
        lambda d, s, t, *_: f"{d:%d.%m.%Y};2.000;{comma(s / 20)} %;{t // 60}:{t % 60:02}",
        "Daily ladder;;\nSolve rate by day;;\n\n",
        "Total;28.000;;\nAverage;2.000;76 %;soon\n",
    ),
    "american": export(
        "Date,Unique users,Completions,Avg. solve time (ms)", lambda d, s, t, *_: f'{d:%m/%d/%y},"2,000","{s:,}",{t}000'
    ),
    "bare percent": export(
        "ds\tDAU\tWin rate (%)\tmedianSeconds", lambda d, s, t, *_: f"{d:%Y%m%d}\t2000\t{s / 20}\t{t}"
    ),
    "solved as a share": export(
        "When,Plays,Solved,Time", lambda d, s, t, *_: f"{d:%a %d %b %Y},2000,{s / 20}%,{t // 60}m {t % 60}s"
    ),
    "wins and losses": export("date,wins,losses,duration", lambda d, s, t, *_: f"{d}T00:00:00,{s},{2000 - s},{t}"),
    "a rate of failure": export(
        "date,players,Fail rate,Median time to complete", lambda d, s, t, *_: f"{d},2000,{100 - s / 20}%,{t}"
    ),
    "players and failures": export("date,players,failed,seconds", lambda d, s, t, *_: f"{d},2000,{2000 - s},{t}"),
    "mean and median": export(
        "date,players,solved,mean time,median time", lambda d, s, t, *_: f"{d},2000,{s},{2 * t},{t}"
    ),
    "platforms": export(
        "date,platform,players,solved,seconds",
        lambda d, s, t, *_: f"{d},ios,1500,{s - 400},{t}\n{d},web,500,400,{t}\n{d},All,2000,{s},{t}",
    ),
    "a row for each outcome": export(
        "date,outcome,plays,seconds", lambda d, s, t, *_: f"{d},solved,{s},{t}\n{d},gave up,{2000 - s},9"
    ),
    "by words": export("Start,Target,players,solved,seconds", lambda d, s, t, a, b: f"{a.upper()},{b},2000,{s},{t}"),
    "by one cell": export("Puzzle,players,solved,seconds", lambda d, s, t, a, b: f"{a} → {b},2000,{s},{t}"),
    "dated a day late": export(
        "date,start,target,players,solved,seconds", lambda d, s, t, a, b: f"{d + dt.timedelta(1)},{a},{b},2000,{s},{t}"
    ),
    "json": json.dumps(RESULTS.astype({"date": str}).to_dict("records"), indent=1),
    "xlsx": io.BytesIO(xlsx_bytes(list(RESULTS), RESULTS.to_numpy().tolist())),
    "index": RESULTS.set_index(pd.DatetimeIndex(DATES, tz="Asia/Tokyo")).drop(columns="date")[::-1],
    "nullable": RESULTS.convert_dtypes().assign(seconds=pd.to_timedelta(SECONDS, "s")),
}


@pytest.mark.parametrize("form", EXPORTS)
def test_a_dashboard_is_read_as_it_was_meant(form):
    days = calibrate(PUZZLES, EXPORTS[form]).days
    assert days["date"].dt.date.tolist() == DATES and set(days["players"]) == {2000}
    assert days["solve_rate"].tolist() == pytest.approx(np.divide(SOLVED, 2000))
    assert days["seconds"].tolist() == pytest.approx(SECONDS)


def test_local_midnight_in_utc_needs_its_zone():
    stamped = RESULTS.assign(date=[f"{date - dt.timedelta(1)}T23:00:00Z" for date in DATES])
    with pytest.raises(WordlabError, match="timezone="):
        calibrate(PUZZLES, stamped)
    assert calibrate(PUZZLES, stamped, timezone="Europe/Berlin") == calibrate(PUZZLES, RESULTS)


def test_odd_headings_can_be_named():
    odd = RESULTS.set_axis(["Tag", "Spieler", "Gelöst", "Dauer"], axis=1)
    with pytest.raises(WordlabError, match="'Spieler'.*columns="):
        calibrate(PUZZLES, odd)
    names = {"players": "spieler", "solved": "Gelöst", "seconds": "Dauer"}
    assert calibrate(PUZZLES, odd.to_csv(), columns=names) == calibrate(PUZZLES, RESULTS)


@pytest.mark.parametrize("said", [(True, False), (1, 0), ("Won", "gave-up")])
def test_single_plays_are_summed_up(said):
    plays = [
        {"date": date, "player": play, "result": said[play >= wins], "seconds": 10 + play, "plays": 3}
        for date, wins in zip(DATES, [9, 7, 5, 3] * 4, strict=False)
        for play in range(10)
    ]
    days = calibrate(PUZZLES, pd.DataFrame(plays)).days
    assert days[["players", "solve_rate", "seconds"]][:2].to_numpy().tolist() == [[10, 0.9, 14], [10, 0.7, 13]]


def test_plays_that_have_only_a_time():
    plays = pd.concat([RESULTS[["date", "seconds"]]] * 2 + [RESULTS[["date"]].assign(seconds=9999)])
    days = calibrate(PUZZLES, plays).days
    assert days["seconds"].tolist() == SECONDS and set(days["players"]) == {3}


def test_simulated_runs_calibrate_their_levels():
    levels = pd.DataFrame({"level": range(8), "target": [10, 20, 30, 40] * 2, "plays": [1] * 4 + [3] * 4})
    words = Lexicon.default().filter(familiar=True, length=4)
    runs = [racks.simulate_runs(words, [goal], 30, plays=plays).assign(level=at) for at, goal, plays in levels.values]
    calibration = calibrate(levels, pd.concat(runs))
    assert set(calibration.measures["measure"]) == {"target", "plays"}
    assert calibration.days[["level", "solve_rate"]].values.tolist() == [
        [one["level"][0], one["won"].mean()] for one in runs
    ]


def test_tables_that_share_only_their_index_are_joined_by_it():
    days = calibrate(PUZZLES.drop(columns="date"), RESULTS.drop(columns="date")).days
    assert days["seconds"].tolist() == SECONDS


def test_rows_that_are_left_out_are_reported():
    text = RESULTS.to_csv(index=False).replace("2000,1640,75", "0,0,") + "2027-01-04,2000,1800,61\n"
    with pytest.warns(WordlabWarning, match="Left out 4 rows.*line 3 has no figures.*line 17 has no puzzle"):
        calibration = calibrate(PUZZLES, text + "2028-01-01,5,5,5\nsoon,5,5,5\nTotal,9,9,9\n")
    assert calibration.unmatched["row"].tolist() == [3, 16, 17, 18, 19] and len(calibration.days) == 13
    assert set(calibration.days["players"]) == {2000}


def test_a_day_on_which_another_puzzle_ran_is_not_joined():
    ran = RESULTS.assign(start=["lead", *WORDS[1:14]], target=WORDS[1:])
    with pytest.warns(WordlabWarning, match="row 0 has no puzzle with its start and target"):
        assert len(calibrate(PUZZLES, ran).days) == 13
    assert len(calibrate(PUZZLES, ran, on="date").days) == 14


def test_two_puzzles_a_day_are_told_apart():
    both = pd.concat([PUZZLES.assign(mode="mini"), PUZZLES.assign(mode="maxi", length=PUZZLES["length"] + 4)])
    halved = RESULTS.assign(mode="Maxi", solved=RESULTS["solved"] // 2)
    days = calibrate(both, pd.concat([halved, RESULTS.assign(mode="Mini")])).days
    assert days[["mode", "solve_rate"]][:2].to_numpy().tolist() == [["mini", 0.9], ["maxi", 0.45]]
    with pytest.raises(WordlabError, match="Several puzzles have '2027-01-04'"):
        calibrate(both, RESULTS)


def test_an_id_joins_only_where_there_is_no_date():
    puzzles, results = PUZZLES.assign(id=range(14)), RESULTS.assign(id=range(14))
    clean = calibrate(PUZZLES, RESULTS)
    assert calibrate(puzzles, results.assign(id=range(13, -1, -1))) == clean
    assert calibrate(puzzles, results.drop(columns="date")[::-1]) == clean


def test_the_puzzles_can_be_a_file_too():
    assert calibrate(PUZZLES.to_csv(), RESULTS) == calibrate(PUZZLES, RESULTS)


@pytest.mark.parametrize(
    "results, message",
    [
        (RESULTS.assign(solved=2001), "Row 0 of the results has '2001' under 'solved', which is more than its players"),
        (RESULTS.assign(solved=[*SOLVED[:13], "lots"]), "Row 13 .* 'lots' .* no number"),
        (RESULTS.assign(players=-5), "'-5' under 'players'"),
        (RESULTS.assign(players=2.125), "no whole number"),
        (RESULTS.assign(solve_rate=0.5), "not its 'solved' over its players"),
        (RESULTS.drop(columns="solved").assign(solve_rate=[0.9, *[80] * 13]), "'0.9' .* among percentages"),
        (RESULTS.drop(columns="solved").assign(solve_rate=[90, *[0.8] * 13]), "over 100%"),
        (RESULTS.drop(columns="players"), "no column counts who played"),
        (RESULTS.drop(columns="date")[1:], "share neither a date nor"),
        (RESULTS.assign(solved="maybe"), "'maybe' .* neither a count nor an outcome"),
        (RESULTS.rename(columns={"solved": "wins"}).assign(solvers=1), "both 'wins' and 'solvers'"),
        (RESULTS.assign(date="2020-01-01"), "No row .* '2020-01-01'.* '2027-01-04' to '2027-01-17'"),
        (RESULTS.assign(date="Mon 4 Jan"), "'Mon 4 Jan' under 'date', which is no date"),
        (RESULTS[:6], "Only 6 puzzles"),
        (RESULTS[:0], "no rows"),
        (RESULTS[:8].assign(date=[f"01/{day:02}/2027" for day in range(4, 12)]), "day_first"),
        ("date,players,solved\n2027-01-04,2,000,1,800\n", "Line 2 .* more cells"),
        (7, "must be a DataFrame or a file"),
    ],
)
def test_bad_results_are_refused(results, message):
    with pytest.raises(WordlabError, match=message):
        calibrate(PUZZLES, results)
