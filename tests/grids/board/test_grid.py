from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids import Grid

WORDS = Lexicon(["cat", "cog", "dog", "god"])


@pytest.mark.parametrize(
    "source",
    [
        ["CAT", "d o g"],
        [["c", "A", "t"], ("d", "o", "g")],
        np.array([list("cat"), list("dog")]),
        pd.DataFrame([list("cat"), list("dog")]),
        "\ufeff# mine\r\n C  A  T \r\n\r\nD O G\r\n",
        "c, a, t,\nd, o, g,\n,,,",
        'sep=;\n"c";"a";"t"\n"d";"o";"g"',
        "c\ta\tt\nd\to\tg",
        "| c | a | t |\n|---|---|---|\n| d | o | g |",
        "cat dog",
        "c, a, t; d, o, g",
        "c a t | d o g",
        "\tc\ta\tt\n\td\to\tg",
        "[c, a, t]\n[d, o, g]",
        "[['c' 'a' 't']\n ['d' 'o' '\\u0067']]",
        '{"grid": ["cat", "dog"]}',
        "c a t / d o g",
        '["cat", "dog"]',
        "[['c', 'a', 't'], ['d', 'o', 'g']]",
    ],
)
def test_grids_as_people_give_them(source):
    assert Grid(source).rows == ("cat", "dog")


@pytest.mark.parametrize(
    "source, rows",
    [
        ("c a t", ("cat",)),
        ("#AT#\n# o g s", (".at.", ".ogs")),
        ("ABQuC", ("abqc",)),
        ("c\na", ("c", "a")),
        ("Qu I\nT E", ("qi", "te")),
        ("Qui\nte", ("qi", "te")),
        ("qu\nit", ("qu", "it")),
        ("a.\n.b", ("a.", ".b")),
    ],
)
def test_single_lines_qu_and_holes(source, rows):
    assert Grid(source).rows == rows


def test_files(file, tmp_path):
    book = openpyxl.Workbook()
    book.active["B2"], book.active["C2"], book.active["B3"], book.active["C3"] = "É", "b", "c", "d"
    book.save(tmp_path / "grid.xlsx")
    for path in (tmp_path / "grid.xlsx", file("É,b\r\nc,d".encode("utf-16"))):
        assert Grid.load(path).rows == ("éb", "cd")
    with pytest.warns(WordlabWarning, match="is not Unicode"):
        assert Grid.load(file("Éb\ncd".encode("cp1252"))).rows == ("éb", "cd")
    with pytest.raises(WordlabError, match="words.txt: In the grid, row 2"):
        Grid.load(file("cat\ndo\npig"))


@pytest.mark.parametrize(
    "source, message",
    [
        ("cat\ndo\npig", r"row 2 \('do'\) has 2 letters, where others have 3"),
        ("ca\ndog\npig", "row 1"),
        ("SQUAD\nABCD\nEFGH", "row 1"),
        ('[["c", "a"], ["d", "o"], ["e",', "cut off"),
        ("", "no row"),
        ([], "no row"),
        ([""], "row 1"),
        (["cat", []], "row 2"),
        ("c,,a,t\nd,o,g\np,i,g", "row 1 .* has 4 letters"),
        ("cat\nd0g", "row 2 has '0' in column 2"),
        ("cat dog\npig hen", "row 1 has 'cat'"),
        ([["c", 1.5]], "row 1 has 1.5"),
        ([1, 2], "row 1 is 1"),
        ("grid.txt", r"Grid\.load"),
        (5, "list of rows"),
    ],
)
def test_a_bad_grid_gets_an_error_that_names_the_row(source, message):
    with pytest.raises(WordlabError, match=message):
        Grid(source)


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@given(st.text() | st.text("aQué\u0301ß.,;|/\t\n []\"'#") | st.lists(st.lists(st.text(max_size=2) | st.none())))
def test_any_input_gives_a_grid_or_our_error(source):
    try:
        grid = Grid(source)
    except WordlabError:
        return
    assert Grid(grid.cells) == grid
    assert grid.shape[1] == 1 or Grid(grid.rows) == grid


def test_a_grid_draws_itself():
    assert "<td" in Grid("ß.")._repr_html_()
    assert "corner of 41 by 41" in Grid.random(41)._repr_html_()
    assert str(Grid("straße/ışıkiç", "tr")) == "S T R A ß E\nI Ş I K İ Ç"


def test_random_grids():
    assert Grid.random(3, 5, seed=1) == Grid.random(3, 5, seed=1) != Grid.random(3, 5, seed=2)

    def tally(**options):
        return Counter("".join(Grid.random(100, seed=0, **options).rows))

    assert len(tally()) == 26
    assert tally()["e"] < 450 < 1000 < tally(letters="frequencies")["e"]
    assert set(tally(lexicon=Lexicon(["кіт"], "uk"))) == set("кіт")
    assert 7300 < tally(letters={"a": 3, "B": 1, "c": 0})["a"] < 7700


def test_each_die_is_thrown_once():
    dice = ["ab", "c", "def", "gh"]
    boards = [
        *grids.sample_boards(WORDS, 2, samples=200, letters=dice)["board"],
        *(str(Grid.random(2, letters=dice, seed=n)).lower() for n in range(50)),
    ]
    assert all([sum(face in board for face in die) for die in dice] == [1] * 4 for board in boards)
    assert {board[0] for board in boards} == set("abcdefgh")
