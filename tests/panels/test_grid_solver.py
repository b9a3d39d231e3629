from wordlab import Lexicon, panels
from wordlab.grids import Grid

WORDS = Lexicon(["cat", "cog", "dog", "god"])


def test_undo_goes_back_through_rolls_sizes_and_pastes():
    solver, boards = panels.GridSolver(WORDS, "cat/dog"), [Grid("cat/dog")]
    for control, value in [(solver.rows, 5), (solver.pasted, "go/d."), (solver.pasted, "ab/cd"), (solver.seed, 3)]:
        control.value = value
        solver.wait()
        boards.append(solver.grid)
    for board in [*boards[-2::-1], boards[0]]:
        solver.undo()
        solver.wait()
        assert (solver.grid, (solver.rows.value, solver.cols.value)) == (board, board.shape)
    assert solver._undo.disabled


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
