import csv
import datetime as dt
import io
import json
import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import WordlabError, WordlabWarning
from wordlab.ladders import Calendar, Day, Rules, Settings

TWO_DAYS = (Day(dt.date(2027, 1, 12), "ought", "speak"), Day(dt.date(2027, 1, 13), "null", "true"))
HOSTILE = Calendar(
    [Day("2027-01-04", "größe", "кішка", 5, 3**50, 1, -0.25, extra={"=note": "=1+1\nok", "by": "</script>\u2028"})],
    wordlist="</script>",
)


def test_days_are_found_by_date(year):
    assert year["2027-01-05"] == year[dt.date(2027, 1, 5)] == year[pd.Timestamp("2027-01-05 09:00")] == year.days[1]
    assert "2027-01-05" in year
    assert "2026-01-05" not in year
    assert year.days[3].start.upper() in year and "cat" not in year and None not in year
    with pytest.raises(WordlabError, match="no puzzle on 2026-01-05.*from 2027-01-04"):
        year["2026-01-05"]


def test_json_keeps_everything(year, tmp_path):
    for calendar in (year, HOSTILE, Calendar([])):
        calendar.save(tmp_path / "year.json")
        assert Calendar.load(tmp_path / "year.json") == calendar
        assert Calendar.load(tmp_path / "year.json").to_frame().equals(calendar.to_frame())


def test_csv_keeps_the_calendar_and_runs_no_formula(year, tmp_path):
    year.save(tmp_path / "year.csv")
    assert Calendar.load(tmp_path / "year.csv") == year
    HOSTILE.save(tmp_path / "odd.csv")
    day = Calendar.load(tmp_path / "odd.csv").days[0]
    assert (day.start, day.routes, day.similarity, day.extra["=note"]) == ("größe", 3**50, -0.25, "=1+1\nok")
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(HOSTILE.dumps("csv"))) for cell in row)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_module_runs(year, tmp_path):
    year.save(tmp_path / "year.mjs")
    HOSTILE.save(tmp_path / "odd.mjs")
    script = """
        import days, { puzzleFor, formatVersion } from "./year.mjs"; import odd from "./odd.mjs";
        console.log(JSON.stringify([formatVersion, Object.keys(days).length, puzzleFor(new Date(2027, 0, 5, 23)),
                                    puzzleFor("constructor") ?? null, odd["2027-01-04"]]));
    """
    version, days, day, none, odd = json.loads(
        subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=tmp_path)
    )
    expected = year["2027-01-05"]
    assert (version, days, none) == (1, 365, None)
    assert (day["start"], day["band"], day["similarity"]) == (expected.start, 2, expected.similarity)
    assert day["examples"] == [list(route) for route in expected.examples]
    assert odd["routes"] == str(3**50) and "extra" not in odd
    assert "</script>" not in HOSTILE.dumps("js")


def test_version_1_files_still_open(root):
    saved, exported = (Calendar.load(root / "tests" / "samples" / f"calendar-v1.{kind}") for kind in ("json", "csv"))
    assert (len(saved), saved.rules, len(saved.edges), saved.settings.seed) == (7, Rules(), 6, 0)
    assert saved.days == exported.days
    assert all(day.routes and day.examples and day.band == day.date.isoweekday() for day in saved)


def test_version_2_files_still_open(root):
    saved, exported = (Calendar.load(root / "tests" / "samples" / f"calendar-v2.{kind}") for kind in ("json", "csv"))
    assert exported == replace(saved, history=())
    assert (saved.frozen_until, saved.pins) == (dt.date(2027, 1, 5), (dt.date(2027, 1, 9),))
    assert [str(veto) for veto in saved.vetoes] == ["'shame' (too gloomy)"]
    assert saved.undo(4).days == Calendar.load(root / "tests" / "samples" / "calendar-v1.json").days


def test_version_3_files_open(root):
    saved, *exported = (
        Calendar.load(root / "tests" / "samples" / f"calendar-v3.{kind}") for kind in ("json", "csv", "xlsx")
    )
    assert exported == [replace(saved, history=())] * 2
    assert (len(saved.approved), saved.settings.audience, saved.settings.themes[0][2]) == (1, "family", "food")
    assert all(day.relatedness for day in saved)


def test_version_4_files_open(root):
    saved, *exported = (
        Calendar.load(root / "tests" / "samples" / f"calendar-v4.{kind}") for kind in ("json", "csv", "xlsx")
    )
    assert exported == [replace(saved, history=())] * 2
    assert (saved.word_edits, len(saved.past), saved.days[0].aim) == ({"block": ["otter"]}, 2, 0.85)
    assert saved.settings.calibration.columns and not saved.undo(4).vetoes


def test_an_editors_own_relatedness_stays_text():
    theirs = Calendar.load("date,start,target,similarity,relatedness\n2027-01-04,ought,speak,0.5,high")
    assert Calendar.load(theirs.dumps("csv")).to_frame()["relatedness"].tolist() == ["high"]


def test_a_format_says_what_it_leaves_out(year):
    edited = year.veto("might", '=1+1, "really"; ünd\nmore').freeze("2027-02-01")
    with pytest.warns(WordlabWarning, match="CSV does not keep the 2 steps of undo"):
        text = edited.dumps("csv")
    assert Calendar.load(io.StringIO(text)) == replace(edited, history=())
    assert len(pd.read_csv(io.StringIO(text))) == 365
    with pytest.warns(WordlabWarning, match="no pins, vetoes, freeze or undo"):
        assert "really" not in edited.freeze("2028-01-03").dumps("js")


def test_csv_settings_outlast_a_spreadsheet(year):
    large = replace(year, settings=Settings(avoid=[f"word{n}" for n in range(5000)]))
    header, *rows = csv.reader(io.StringIO(large.dumps("csv")))
    assert max(len(cell) for row in rows for cell in row) < 32_767

    def reopened(rows):
        out = io.StringIO()
        csv.writer(out, delimiter=";").writerows([header, *rows])
        return Calendar.load(io.StringIO(out.getvalue()))

    assert reopened(rows[:30:-1]) == replace(large, days=large.days[31:])
    assert reopened(rows[31:-31]) == replace(large, days=large.days[31:-31])
    with pytest.warns(WordlabWarning, match="only the days were read"):
        assert reopened(rows[5:10]) == Calendar(large.days[5:10])
    with pytest.raises(WordlabError, match="too few rows"):
        replace(large, days=large.days[:1]).dumps("csv")


@pytest.mark.parametrize(
    "content",
    [
        "date,start,target\n2027-01-12,OUGHT,SPEAK\n2027-01-13,NULL,TRUE\n",
        "date,start,target,format_version\n2027-01-12,ought,speak,\n2027-01-13,null,true,2.0",
        "2027-01-13,null,true\n2027-01-12,ought,speak",
        "My year\n\nTarget;Date;Start word\r\nspeak;12.01.2027;ought\r\ntrue;13.01.2027;null\r\n;;\r\n",
        'Date\tFrom\tTo\n"January 12, 2027"\tought\tspeak\nWed 13th Jan 2027\tnull\ttrue',
        "date,start,target\n1/12/27,ought,speak\n1/13/27,null,true",
        "date,start,target\n12/01/2027 00:00,ought,speak\n13/01/2027 00:00,null,true",
        "date,start,target\n46399,ought,speak\n46400,null,true",
        '[{"date": "2027-01-12", "start": "ought", "target": "speak"},\n'
        ' {"date": "2027-01-13T00:00:00Z", "start": "null", "target": "true"}]',
    ],
)
def test_tables_as_people_save_them(file, content):
    assert Calendar.load(file(content, "year.csv")).days == TWO_DAYS
    assert Calendar.load(file(content.encode("utf-16"), "year.csv")).days == TWO_DAYS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Date", "Start", "Target"), *((day.date, day.start, day.target) for day in TWO_DAYS)]:
        book.active.append(row)
    book.save(tmp_path / "year.xlsx")
    assert Calendar.load(tmp_path / "year.xlsx").days == TWO_DAYS


def test_a_date_with_two_readings_needs_the_option(file):
    path = file("date,start,target\n03/04/2027,ought,speak", "year.csv")
    with pytest.raises(WordlabError, match="Line 2.*2027-04-03 or 2027-03-04.*day_first"):
        Calendar.load(path)
    assert [Calendar.load(path, day_first=first).days[0].date.month for first in (True, False)] == [4, 3]


def test_figures_and_remarks_are_kept(file):
    day = Calendar.load(file("date;start;target;routes;similarity;Note\n2027-01-04;ought;speak;10.675;0,5;fun")).days[0]
    assert (day.routes, day.similarity, day.extra) == (10675, 0.5, {"Note": "fun"})


def test_a_doubled_date_is_kept_and_reported(file):
    with pytest.warns(WordlabWarning, match="more than one puzzle on 2027-01-04"):
        calendar = Calendar.load(file("2027-01-04,ought,speak\n2027-01-04,south,speak"))
    assert len(calendar.to_frame()) == 2
    with pytest.raises(WordlabError, match="2 puzzles"):
        calendar.dumps("js")


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "It is empty"),
        ("when,a,b\n2027-01-04,ought,speak", "needs the columns date, start and target"),
        ("date,start,target\n", "no puzzles"),
        ("date,start,target\nsoon,ought,speak", "Line 2.*'soon' is not a date"),
        ("date,start,target\n2027-01-04,ought,", "Line 2.*target"),
        ("date,start,target,routes\n2027-01-04,ought,speak,many", "'many' is not a number"),
        ("date,start,target,format_version\n2027-01-04,ought,speak,5", "Upgrade wordlab"),
        (HOSTILE.dumps().replace('"format_version": 4', '"format_version": 5'), "version 5.*Upgrade wordlab"),
        (HOSTILE.dumps()[:-20], "not valid JSON"),
        (HOSTILE.dumps().replace('"par": 5', '"par": "five"'), "damaged.*par"),
        (HOSTILE.dumps().replace('"rules"', '"rule"'), "damaged.*'rules'"),
    ],
)
def test_bad_files(file, content, message):
    with pytest.raises(WordlabError, match=message):
        Calendar.load(file(content))


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@given(st.data(), st.sampled_from(["v1.json", "v1.csv", "v2.json", "v2.csv"]))
def test_a_damaged_file_raises_only_our_error(root, data, kind):
    text = (root / "tests" / "samples" / f"calendar-{kind}").read_text()
    at = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.text(max_size=4) | st.sampled_from(["null", "[]", "{}", '"', ",", "1e999", "-", "\n"]))
    try:
        calendar = Calendar.load(io.StringIO(text[:at] + junk + text[at + data.draw(st.integers(0, 12)) :]))
        calendar = calendar.undo(len(calendar.history)) if calendar.history else calendar
    except WordlabError:
        return
    assert Calendar.load(io.StringIO(calendar.dumps())).days == calendar.days


def test_an_unknown_suffix_writes_nothing(year, tmp_path):
    with pytest.raises(WordlabError, match=r"\.json, \.csv, \.xlsx or \.js"):
        year.save(tmp_path / "year.docx")
    assert not list(tmp_path.iterdir())


def test_remarks_stay_text_in_a_notebook():
    assert "</script>" not in HOSTILE._repr_html_()
