import json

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
    assert len(result.stdout.splitlines()) == 4


def test_ladder_on_a_list_of_ones_own(file):
    result = run("ladder cat dog --rules classic --json --wordlist", file("cat\ncot\ndot\ndog\nr2d2"))
    assert json.loads(result.stdout)["familiar_route"] == ["cat", "cot", "dot", "dog"]
    assert "Warning: Skipped 1 entry" in result.stderr


def test_an_unsolvable_ladder_exits_with_1():
    result = run("ladder ought speak --max-steps 4")
    assert (result.exit_code, "cannot be solved in 4 steps" in result.stdout) == (1, True)


def test_calendar(year, tmp_path):
    result = run("calendar --start 2027-01-04 --days 365 --output", tmp_path / "year.json")
    assert "730 different words" in result.stdout
    assert ladders.Calendar.load(tmp_path / "year.json") == year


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
        ("calendar --start 2027-01-04 --days 2000", "with --cooldown,"),
        ("calendar --start 2027-01-04 --output year.docx", ".json, .csv or .js"),
        ("calendar --start 2027-01-04 --vectors xx_none_lg", "spacy download xx_none_lg"),
    ],
)
def test_errors_name_the_fix_in_the_commands_terms(line, message):
    result = run(line)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""
