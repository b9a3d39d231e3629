"""The grid solver, with the mouse and the keyboard."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


@pytest.fixture
def solver(scratch):
    panel = scratch.show("solver = panels.GridSolver(grid='cat/dog', snake=True)\nsolver")
    expect(panel).to_contain_text("random boards")
    return panel, panel.get_by_role("gridcell"), scratch.page.keyboard


def test_undo_brings_back_a_typed_board(scratch, solver):
    panel, cells, keyboard = solver
    cells.first.click()
    keyboard.type("bi")
    expect(cells).to_have_text(list("BITDOG"))
    panel.get_by_role("button", name="Rules and letters").click()
    panel.get_by_label("Letters").select_option("all equally likely")
    assert scratch.evaluate("solver.wait() is None, solver.grid.rows") == "(False, ('bit', 'dog'))"
    panel.get_by_role("button", name="Roll").click()
    expect(cells).not_to_have_text(list("BITDOG"))
    panel.get_by_role("button", name="Undo", exact=True).click()
    expect(cells).to_have_text(list("BITDOG"))
    cells.last.click()
    for _ in range(2):  # the choice of letters, then the last one typed
        keyboard.press("Control+z")
    expect(cells).to_have_text(list("BATDOG"))


def test_the_same_grid_can_be_pasted_again(scratch, solver):
    panel, cells, keyboard = solver
    scratch.page.evaluate("navigator.clipboard.writeText('Th E\\nIn K')")
    for target in (panel.get_by_label("Paste a grid"), panel.get_by_label("Paste a grid"), cells.first, cells.first):
        target.click()
        keyboard.press("Control+v")
        expect(cells).to_have_text(["Th", "E", "In", "K"])
        cells.last.click()
        keyboard.type("s")
        expect(cells).to_have_text(["Th", "E", "In", "S"])


def test_typing_fills_cells_as_a_reader_counts_them(solver):
    panel, cells, keyboard = solver
    cells.first.click()
    keyboard.type("QUITt+hx")
    keyboard.press("Backspace")
    keyboard.type("e")
    expect(cells).to_have_text(["Qu", "I", "T", "Th", "E", "G"])
    panel.get_by_label("Light up").fill("quit")
    expect(panel).to_contain_text("QUIT: 1 path")

    def press(text):  # Playwright's own keyboard is an American one
        for key in text:
            panel.locator(":focus").dispatch_event("keydown", {"key": key})

    cells.first.click()
    press("नमस्ते")
    expect(cells).to_have_text(["न", "म", "स्ते", "Th", "E", "G"])
    cells.nth(2).click()
    press("גשרים")
    expect(cells).to_have_text(["ר", "ש", "ג", "Th", "מ", "י"])


def test_keys_reach_the_board_and_never_the_notebook(scratch, solver):
    panel, cells, keyboard = solver
    panel.locator(".wordlab-board").click(position={"x": 1, "y": 1})
    keyboard.type("exams")
    expect(cells).to_have_text(list("EXAMSG"))
    assert scratch.page.locator(".jp-Cell").count() == 1


def test_a_search_a_lit_word_and_the_heat_map_in_both_themes(scratch):
    panel = scratch.show("solver = panels.GridSolver(snake=True)\nsolver")
    panel.get_by_role("button", name="Search for a board").click()
    panel.get_by_label("Containing").fill("misunderstandings")
    panel.get_by_role("button", name="Find such a board").click()
    expect(panel).to_contain_text("Raise “Rows” or “Cols”")
    panel.get_by_label("Containing").fill("lighthouse")
    panel.get_by_role("button", name="Find such a board").press("Enter")
    panel.get_by_label("Found").select_option("LIGHTHOUSE")
    expect(panel.locator("polyline.lit").first).to_be_attached()
    panel.get_by_label("Heat map").check()
    expect(panel.locator(".wordlab-board rect")).to_have_count(16)
    scratch.photograph(panel, "grid-solver")
    scratch.theme("Dark")
    try:
        colour = panel.get_by_role("gridcell").first.evaluate("cell => getComputedStyle(cell).color")
        assert int(colour.split("(")[1].split(",")[0]) > 200
    finally:
        scratch.theme("Light")
