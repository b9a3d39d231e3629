import pandas as pd
import pytest

from wordlab import Lexicon, WordlabError, grids, panels
from wordlab.grids import Grid

WORDS = Lexicon(["cat", "cog", "dog", "god"])


def test_the_grid_solver_rolls_pastes_and_lights():
    lexicon, solver = Lexicon.default(), panels.GridSolver()
    solver.rows.value, solver.seed.value = 7, 5
    found = solver.wait()
    assert solver.grid == grids.Grid.random(7, 12, letters="frequencies", seed=5)
    pd.testing.assert_frame_equal(found, grids.hunt(solver.grid, lexicon, 3))
    assert len(solver._board.faint) == len(found)

    solver.pasted.value, solver.snake.value, solver.heat.value = "C A T\nD O G", True, True
    pd.testing.assert_frame_equal(solver.wait(), grids.boggle("cat/dog", lexicon))
    assert (solver.rows.value, solver._board.heat) == (2, grids.heat("cat/dog", lexicon).tolist())
    solver.found.value = "goat"
    solver.wait()
    assert solver.paths == grids.find("cat/dog", "goat", snake=True) != []

    solver._obey({"type": "B", "cell": [0, 0]})
    solver.wait()
    solver._obey({"choose": [0, 0]})
    solver.word.value = "<i>"
    solver.wait()
    assert (solver.grid.rows, solver.cell, solver.paths) == (("bat", "dog"), (0, 0), [])
    assert {word for _, word in solver.found.options} == {word for word in solver.result["word"] if "b" in word}
    assert "<i>" not in solver._note.value

    solver.pasted.value = "cat\ndo\npig"
    with pytest.raises(WordlabError, match="row 2"):
        solver.wait()
    solver.pasted.value = ""
    assert "bat" in set(solver.wait()["word"])


def test_the_grid_solver_finds_a_board_on_request():
    solver, boards = panels.GridSolver(snake=True), set()
    for _ in range(2):
        solver.wait()
        solver._search.click()
        solver.wait()
        assert 80 <= solver.rating["familiar"] <= 120
        boards.add(solver.grid)
    assert len(boards) == 2


def test_a_warning_about_the_board_lasts_as_long_as_the_board():
    solver = panels.GridSolver(WORDS, "cat/dog")
    solver.pasted.value = "My puzzle\nC A T\nD O G"
    solver.wait()
    solver.word.value = "cat"
    solver.wait()
    assert "taken as the grid's title" in solver.message
    solver.grid = "god/cat"
    solver.wait()
    assert "title" not in solver.message


def test_the_richest_board_is_not_above_a_hundred_percent():
    solver = panels.GridSolver(WORDS, "catx/dogx/xxxx/xxxx", snake=True)
    solver.letters.value = "uniform"
    solver.wait()
    assert "more than nearly all random boards" in solver.message


def test_a_pasted_hebrew_grid_can_be_mirrored():
    solver = panels.GridSolver(Lexicon(["גשר"], "he"), "גשר/אבא")
    assert list(solver.wait()["direction"]) == ["right"]
    solver._mirror.click()
    assert list(solver.wait()["direction"]) == ["left"]


def test_undo_after_a_failed_search_keeps_the_board():
    solver = panels.GridSolver(WORDS, "cat/dog", snake=True)
    solver.grid, solver.contains.value = "cog/dat", "hippopotamus"
    solver._search.click()
    with pytest.raises(WordlabError):
        solver.wait()
    assert solver.result is not None
    for board in ("cog/dat", "cat/dog"):
        solver.undo()
        assert solver.grid == Grid(board)


def test_a_released_board_opens(root):
    solver = panels.GridSolver(WORDS)
    solver._file.upload.value = ({"name": "b.json", "content": (root / "tests/samples/board-v1.json").read_bytes()},)
    assert (list(solver.wait()["word"]), solver.snake.value) == (["cat", "cog", "dog", "god"], True)
