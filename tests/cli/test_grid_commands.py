import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordlab.cli import main
from wordlab.grids import Grid


@pytest.fixture
def run(file, tmp_path, monkeypatch):
    file("C A T\nD O G", "grid.txt")
    file("cat\ncog\ngod\nemu")
    monkeypatch.chdir(tmp_path)
    return lambda line, typed=None: CliRunner().invoke(main, line.split(), typed, catch_exceptions=False)


def test_hunt(run):
    assert (
        run("hunt --wordlist words.txt --grid grid.txt").stdout
        == "C A T\nD O G\n\nThe list has 4 words. Found 2:\ncat\ngod\n"
    )
    assert run("hunt --wordlist words.txt --seed 4").stdout.startswith(f"{Grid.random(15, seed=4)}\n\n")
    assert "horizontal dog [1,0 1,1 1,2]: god\n" in run("hunt --wordlist words.txt --grid - --debug", "cat\ndog").stdout
    assert run("hunt --wordlist words.txt --dimension 1 --csv").stdout == "word,row,col,direction\n"
    result = json.loads(run("hunt --wordlist words.txt --grid grid.txt --json --debug --directions left").stdout)
    assert (result["list_size"], result["found"]) == (4, [{"word": "god", "row": 1, "col": 2, "direction": "left"}])


def test_a_plain_hunt_loads_no_heavy_library(run):
    code = "import sys; from wordlab.cli import main; main(['hunt', '--wordlist', 'words.txt'], standalone_mode=False)"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'numpy' not in sys.modules"], check=True, capture_output=True
    )


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_a_piped_list_is_read_once():
    command = [sys.executable, "-m", "wordlab", "hunt", "--wordlist", "/dev/stdin"]
    assert "The list has 2 words" in subprocess.check_output(command, input="cat\ndog\n", text=True)


def test_find(run):
    assert run("find --grid grid.txt GOD").stdout.startswith(" C  A  T\n[D][O][G]\nGOD: 1 straight path")
    missing = run("find --grid grid.txt cog --straight")
    assert (missing.exit_code, missing.stdout) == (1, "cog is not in the grid in a straight line.\n")
    assert list(csv.reader(io.StringIO(run("find --grid grid.txt cog --csv").stdout)))[1] == [
        "cog",
        "snaking",
        "0,0 1,1 1,2",
    ]


def test_find_keeps_asking_until_exit(run):
    result = run("find --grid grid.txt", "r2\n\nemu\ncat\nExit\ngod\n")
    assert (result.exit_code, "Cannot look for" in result.stderr) == (0, True)
    assert "emu is not" in result.stdout and "cat: 1" in result.stdout and "god" not in result.stdout


def test_boggle(run):
    assert run("boggle cat dog --wordlist words.txt").stdout.endswith("3 words, 3 points:\n  1 cat\n  1 cog\n  1 god\n")
    assert json.loads(run("boggle cato --wordlist words.txt --json").stdout)["found"][0]["path"] == [
        [0, 0],
        [0, 1],
        [1, 0],
    ]
    assert run("boggle --seed 1").stdout.startswith(str(Grid.random(4, letters="dice", seed=1)))


@pytest.mark.parametrize(
    "line, message",
    [
        ("hunt --dimension 0", "--dimension must be"),
        ("hunt --grid grid.txt --seed 1", "for a random grid"),
        ("hunt --json --csv", "Choose one"),
        ("hunt --wordlist absent.txt", "no file"),
        ("find --grid grids.txt cat", "Did you mean 'grid.txt'"),
        ("boggle cat do pig", "row 2"),
    ],
)
def test_errors(run, line, message):
    result = run(line)
    assert (result.exit_code > 0, message in result.stderr, result.stdout) == (True, True, "")
