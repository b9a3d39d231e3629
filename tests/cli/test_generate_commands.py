import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from wordlab.cli import main
from wordlab.grids import Puzzle, generate


@pytest.fixture
def run(file, tmp_path, monkeypatch):
    file("cat\ncog\ngod\nemu")
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_generate(run):
    expected = generate(["cat", "cog", "god", "emu"], 6, 8, "hi", 50, 1)
    assert run("generate -f words.txt -r 6 -c 8 -a hi -t 50 --seed 1").stdout == expected.dumps("txt")
    assert (
        "Wrote a.json" in run("generate cat cog god emu --rows 6 --cols 8 --answer hi -t 50 --seed 1 -o a.json").stdout
    )
    assert Puzzle.load("a.json") == expected
    assert "Warning: 1 word left out: hippopotamus" in run("generate cat hippopotamus -r 5").stderr
    for line, message in [
        ("", "Give the words"),
        ("hippo -r 3 --strict", "at least 5"),
        ("-f words.txt -o words.txt", "replace"),
    ]:
        result = run(f"generate {line}")
        assert (result.exit_code > 0, message in result.stderr) == (True, True)


def test_generate_asks_on_a_terminal(run):
    ours, theirs = pytest.importorskip("pty").openpty()
    os.write(ours, b"words.txt\n6\n8\nhi\n\n")
    result = subprocess.run(
        [sys.executable, "-m", "wordlab", "generate", "--seed", "1"], stdin=theirs, capture_output=True, text=True
    )
    for end in (ours, theirs):
        os.close(end)
    assert result.stdout.endswith(generate(["cat", "cog", "god", "emu"], 6, 8, "hi", seed=1).dumps("txt"))
    assert "Rows [12]" in result.stderr


def test_a_sheet_for_the_classroom(run, file):
    file("Word,Clue\ncat,Purrs\nr2d2,Beeps", "clues.csv")
    text = run("generate -f clues.csv --word-list clues --lower-case --digits --no-key --rows auto").stdout
    assert "1. Beeps (4)\n2. Purrs (3)" in text and text.split("\n\n")[1].islower()


def test_book(run, file):
    file("Theme,Word\nPets,cat\nPets,dog\nTrees,oak\nTrees,sycamore", "book.csv")
    assert run("book book.csv --keys-per-page 4 --difficulty easy,hard").stdout == "Wrote book.pdf, with 8 pages.\n"
    assert run("book words.txt --copies 3 --keys-per-page 0 -o class.pdf").stdout == "Wrote class.pdf, with 3 pages.\n"
    assert "2 themes" in run("generate -f book.csv").stderr
    assert "each has 2 keys" in run("book book.csv --keys-per-page 4 --large-print").stderr


def test_a_book_of_ladders(run, file, root):
    file((root / "tests/samples/calendar-v3.json").read_bytes(), "year.json")
    assert "2 pages" in run("book year.json --dates 2027-01-04..2027-01-05 --given-letters 1").stdout
    assert "does not take --snake" in run("book year.json --snake").stderr
    file("date,start,target\n2027-01-04,cat,cog", "days.csv")
    assert "--rules" in run("book days.csv").stderr
    assert "cannot be solved" in run("book days.csv --wordlist words.txt --rules classic --length 3").stderr
    assert "1 page" in run("book days.csv --rules classic --length 3 --keys-per-page 0").stdout
