"""What a cell holds, in the world's scripts."""

import json

import pytest

from wordlab import GaveUpError, Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids import Grid
from wordlab.grids._board.grid import from_cells

BIG = (("th", "e", "a"), ("in", "s", "t"), ("er", "o", "n"))


@pytest.mark.parametrize(
    "source",
    [
        "Th E A\nIn S T\nEr O N",
        "TH,E,A\nIN,S,T\nER,O,N",
        "th e a / in s t / er o n",
        "ThEA/InST/ErON",
        "ThEA InST ErON",
        "ThEAInSTErON",
        ["ThEA", "In S T", "ErON"],
        BIG,
    ],
)
def test_a_cell_may_hold_two_letters(source):
    grid = Grid(source, square=True)
    assert grid.cells == BIG
    assert grid == Grid(grid.rows) == Grid(str(grid)) == Grid(grid.capitals) == grid.reshape(9, 1).reshape(3)
    assert grid.to_text([(0, 0)]).split("\n")[:2] == ["[Th] E   A", " In  S   T"]


@pytest.mark.parametrize(
    "source, language, rows",
    [
        ("Cat/Dog", "en", ["c a t", "d o g"]),
        ("Ca/Do", "en", ["c a", "d o"]),
        ("GROßE/MAßEN", "de", ["g r o ß e", "m a ß e n"]),
        ("xCATy/DOGzz", "en", ["x c a t y", "d o g z z"]),
        ("Th In Er\nA B C\nD E F", "en", ["th in er", "a b c", "d e f"]),
        ("IJS/AB", "nl", ["ij s", "a b"]),
        ("IJS/ABC", "nl", ["i j s", "a b c"]),
        ("ĳs/Ĳl", "en", ["ij s", "ij l"]),
        ("नमस्ते/कमल", "hi", ["न म स्ते", "क म ल"]),
        ("नमस्ते/कमलक", "hi", ["न म स् ते", "क म ल क"]),
        ("ทำงาน", "th", ["ทำ ง า น"]),
    ],
)
def test_letters_that_run_together_are_cut_to_a_rectangle(source, language, rows):
    grid = Grid(source, language)
    assert [" ".join(row) for row in grid.cells] == rows
    assert Grid(grid.rows, language) == Grid(str(grid), language) == grid


def test_pairs_of_letters_that_may_be_slips():
    with pytest.warns(WordlabWarning, match="a cell of its own"):
        assert Grid("ThEA/INST/ERON").shape == (3, 4)
    with pytest.warns(WordlabWarning, match="row 2 has 'oo' in one cell"):
        assert Grid("c a t\nd oo g")[1, 1] == "oo"
    with pytest.raises(WordlabError, match=r"row 3 \('er o n x'\) has 4 cells, where others have 3"):
        Grid("ThEA/InST/ErONX")


def test_saved_grids_keep_their_cells():
    old = Grid(json.dumps({"format_version": 1, "grid": ["नमस्ते", "नमस्ते"]}), "hi")
    assert old.shape == (2, 4) and len(grids.find(old, "नमस्ते", directions="right")) == 2
    assert grids.hunt_words(old, Lexicon(["नमस्ते"], "hi")) == ["नमस्ते"]
    digits = Grid(json.dumps({"format_version": 1, "grid": [["r", "2"], ["d", "2"]]}))
    assert len(grids.find(digits, "R2-D2", snake=True)) == 2


@pytest.mark.parametrize(
    "cells, word, language",
    [
        ("м я т а", "м'ята", "uk"),
        ("c o l l e c c i ó", "col·lecció", "ca"),
        ("ک ت ا ب ه ا", "کتاب\u200cها", "fa"),
        ("ทำ ง า น", "ทำงาน", "th"),
        ("ทํ า ง า น", "ทำงาน", "th"),
        ("IJ S", "ĳs", "nl"),
        ("I J S", "ĳs", "nl"),
        ("ש ל ו מ", "שלום", "he"),
    ],
)
def test_every_solver_finds_a_word_however_it_was_cut(cells, word, language):
    grid, lexicon = Grid(cells, language), Lexicon([word], language)
    whole = tuple((0, col) for col in range(grid.shape[1]))
    assert grids.find(grid, word) == grids.find(grid, word, snake=True) == [whole]
    assert grids.hunt_words(grid, lexicon) == list(lexicon)
    assert [grids.path_of(*hit, grid=grid) for hit in grids.hunt(grid, lexicon).to_numpy()] == [whole]
    assert list(grids.boggle(grid, lexicon)["path"]) == [whole]


def test_find_takes_entries_as_the_maker_does():
    assert grids.contains("reddeer", "Red deer") and grids.contains("hawaii", "Hawaiʻi™")
    assert grids.contains(from_cells("gruesse", 7, "de", accents=False), "Grüße")
    assert not grids.contains(Grid("gruesse", "de"), "Grüße")
    with pytest.raises(WordlabError, match="has a digit"):
        grids.find("cat", "c4t")
    with pytest.raises(WordlabError, match="not at that place"):
        grids.path_of("dog", 0, 0, "right", grid="cat")
    with pytest.raises(GaveUpError, match="over 2,000 ways"):
        grids.find([["a", "aa", "b"] * 3] * 9, "a" * 40)


def test_dice_with_faces_of_two_letters():
    dice, lexicon = ["QuInThErHeAn", "th in", "e", "n"], Lexicon(["then", "thin", "inn"])
    boards = grids.sample_boards(lexicon, 2, samples=30, letters=dice)
    assert {cell for board in boards["board"] for row in Grid(board).cells for cell in row} == {
        *["q", "in", "th", "er", "he", "an", "e", "n"]
    }
    assert list(boards["points"]) == list(grids.score_boards(boards["board"], lexicon))


def test_right_to_left():
    grid = Grid("אבא/גשר", "he")
    assert grid.right_to_left and not Grid(".a").right_to_left
    assert str(grid).startswith("\u200eא \u200eב") and Grid(str(grid)) == grid and "dir='ltr'" in grid._repr_html_()
    assert grids.hunt(grid, Lexicon(["אבא"], "he")).to_numpy().tolist() == [["אבא", 0, 2, "left"]]
    assert grids.find(grid, "אבא") == [((0, 2), (0, 1), (0, 0))]
