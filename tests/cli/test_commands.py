import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from wordlab import ladders
from wordlab.cli import main


def run(line, *more):
    return CliRunner().invoke(main, [*line.split(), *map(str, more)], catch_exceptions=False)


def test_ladder(english):
    result = run("ladder OUGHT speak --routes 2")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:2] == [
        f"ought to speak: par 5, {english.count_routes('ought', 'speak'):,} routes of at most 5 steps.",
        f"Most familiar: {' '.join(english.familiar_route('ought', 'speak'))}",
    ]
    assert len(result.stdout.splitlines()) == 5 and "Band " in result.stdout


def test_ladder_on_a_list_of_ones_own(file):
    result = run("ladder cat dog --rules classic --json --wordlist", file("cat\ncot\ndot\ndog\nr2d2"))
    assert json.loads(result.stdout)["familiar_route"] == ["cat", "cot", "dot", "dog"]
    assert "Warning: Skipped 1 entry" in result.stderr


def test_an_unsolvable_ladder_exits_with_1():
    result = run("ladder ought speak --max-steps 4")
    assert (result.exit_code, "cannot be solved in 4 steps" in result.stdout) == (1, True)


def test_calendar(year, tmp_path):
    result = run("calendar --start 2027-01-04 --days 365 --output", tmp_path / "year.json")
    assert "a word may return after" in result.stdout
    assert ladders.Calendar.load(tmp_path / "year.json") == year


def test_a_calendar_as_a_workbook(english, tmp_path):
    run("calendar --start 2027-01-04 --days 7 -o", tmp_path / "week.xlsx")
    assert ladders.Calendar.load(tmp_path / "week.xlsx") == ladders.schedule(english, "2027-01-04", 7)


def test_calendar_options(english):
    result = run(
        "calendar --start 2027-01-04 --days 9 --edges 99 --weekday-bands 1,1,1,1,1,any,2 --max-shared-letters any"
    )
    options = {"edges": [99], "weekday_bands": [1, 1, 1, 1, 1, None, 2], "max_shared_letters": None}
    assert result.stdout == ladders.schedule(english, "2027-01-04", 9, **options).dumps("csv")


@pytest.mark.parametrize(
    "line, message",
    [
        ("ladder ought spaek", "Did you mean"),
        ("ladder ought apple", "or --repeated-letters."),
        ("ladder ought cat", "or --length 3."),
        ("ladder ought speak --max-steps few", "--max-steps must be"),
        ("ladder ought speak --wordlist absent.txt", "There is no file"),
        ("ladder ought speak --language de", "--wordlist"),
        ("calendar --start 2027-01-04 --wordlist a.csv -o ./a.csv", "would replace a.csv"),
        ("calendar --start soon", "is not a date"),
        ("calendar --start 2027-01-04 --days 2000 --cooldown never", "with --cooldown,"),
        ("calendar --start 2027-01-04 --output year.docx", ".json, .csv, .xlsx or .js"),
        ("calendar --start 2027-01-04 --vectors xx_none_lg", "spacy download xx_none_lg"),
    ],
)
def test_errors_name_the_fix_in_the_commands_terms(line, message):
    result = run(line)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""


def test_audit_fails_on_errors_only(file):
    words = file("cat\ncot\ncog\ndot\ndog")
    line = f"audit --length 3 --max-steps 3 --wordlist {words}"
    path = file("date,start,target\n2027-01-04,cat,dog\n2027-01-05,cat,cog\n2027-01-06,cat,elk", "year.csv")
    result = run(line, path)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-2].split()[:3] == ["2027-01-06", "error", "unknown-word"]
    report = json.loads(run(f"{line} --json", path).stdout)
    assert (report["errors"], report["findings"][0]["date"], report["days"]) == (1, "2027-01-06", 3)
    assert run(f"{line} --ignore unknown-word", path).exit_code == 0
    assert run(f"{line} --ignore unknown-word --strict", path).exit_code == 1
    assert run(f"{line} --since 2027-01-07 --strict", path).exit_code == 0


def test_audit_takes_the_rules_from_the_file(english, tmp_path):
    classic = ladders.Graph(english.lexicon, ladders.Rules.preset("classic", length=4))
    ladders.rate(classic, ladders.Calendar([ladders.Day("2027-01-04", "cold", "warm")])).save(tmp_path / "one.csv")
    result = run("audit", tmp_path / "one.csv")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "the cap is 3" in run("audit --max-steps 3", tmp_path / "one.csv").stdout
    assert "made with other words" in run("audit --level 35", tmp_path / "one.csv").stderr


def test_audit_names_its_own_flags(file):
    assert "--day-first or --month-first" in run("audit", file("03/04/2027,ought,speak", "year.csv")).stderr


def test_a_ladder_is_explained():
    arguments = ["ladder", "ought", "speak", "--explain"]
    assert "Trap rate" in CliRunner().invoke(main, arguments).stdout
    there, back = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)["measures"]
    assert (there["routes"], back["start"]) == (4893, "speak")


def test_redirected_output_is_utf8_whatever_the_code_page(file):
    command = [sys.executable, "-m", "wordlab", "find", "--grid", file("кіт\nдім"), "кіт", "--language", "uk"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, "кіт" in done.stdout.decode().lower()) == (0, True)
