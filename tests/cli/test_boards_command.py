import csv
import io

import pytest
from click.testing import CliRunner

from wordlab.cli import main
from wordlab.grids import BoardCalendar


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, ["boards", *line.split()], catch_exceptions=False)


def test_make_edit_and_export(run, tmp_path):
    made = run("--start 2027-01-04 --days 3 --required 20,60 --weekday-bands 2,2,7,1,1,1,1 -o b.json")
    assert made.stdout.startswith("Wrote b.json. 3 boards of 4 by 4 from 2027-01-04 to 2027-01-06")
    word = BoardCalendar.load("b.json").days[0].bonus[0]
    rows = list(csv.DictReader(io.StringIO(run(f"--open b.json --require {word}").stdout)))
    assert [row["band"] for row in rows] == ["2", "2", "7"] and word in rows[0]["required_words"].split()
    assert run("--open b.json -o b.mjs").exit_code == 0 and "puzzleFor" in (tmp_path / "b.mjs").read_text()


@pytest.mark.parametrize(
    "line, message",
    [
        ("", "--start"),
        ("--open b.json --days 7", "--days is for a new calendar"),
        ("--start 2027-01-04 --required 30", "--required must be the least and the most"),
    ],
)
def test_refusals(run, line, message):
    assert message in run(line).stderr
