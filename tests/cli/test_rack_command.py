import json

import pytest
from click.testing import CliRunner

from wordlab.cli import main


@pytest.fixture
def rack(file):
    words = str(file("cage\nbird\nquiz\n"))
    return lambda *arguments: CliRunner().invoke(main, ["rack", *arguments, "--wordlist", words])


def test_plays_a_breakdown_and_swaps(rack):
    assert rack("CAGE*", "-m", "no-repeats", "-m", "bonus:3").stdout.split() == ["15", "CAGE", "C", "A", "G", "E"]
    assert json.loads(rack("C", "A", "G", "E+5", "--json").stdout)["plays"][0]["positions"] == [0, 1, 2, 3]
    assert rack("CAGE", "--csv").stdout.splitlines() == ["word,score,length,tiles", "cage,7,4,C A G E"]
    assert rack("QUIZ*", "--play", "Q *(u) I Z").stdout.startswith("QUIZ: 21 + 0 = 21")
    assert "swap X for Z: QUIZ" in rack("QUIX", "--swap", "any").stdout
    assert "letter-count:L" in rack("--list-modifiers").stdout


def test_single_quotes_that_cmd_exe_passes_on(rack):
    assert rack("'C", "A", "G", "*'").stdout == rack("'CAG*'").stdout == rack("CAG*").stdout != ""


def test_a_bag_and_struck_out_words(rack, file):
    bag = str(file("A0201\nC0501\nE0101\nG0101\nB0100\nI0101\nR0101\nD0101", "bag.txt"))
    assert rack("CAGEBIRD", "--bag", bag, "--without", "bird", "-m", "No Repeats").stdout.split()[:2] == ["13", "CAGE"]
    assert "No swap" in rack("AIRD", "--bag", bag, "--swap", "any").stdout


def test_failures(rack):
    assert rack("XXXX").exit_code == 1
    assert "Did you mean 'no-e'" in rack("CAGE", "-m", "noe").stderr
    assert "--first-tile names Z" in rack("CAGE", "--first-tile", "z").stderr
