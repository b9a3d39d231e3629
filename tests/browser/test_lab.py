"""Each panel, used by mouse and keyboard as an editor would."""

import ast
import re

import pytest

from wordlab import ladders

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def status(panel):
    return panel.get_by_role("status").last


def test_the_first_notebook_reaches_a_calendar(lab, year):
    for workspace in lab.folder.rglob("*.jupyterlab-workspace"):  # as on a first start
        workspace.unlink()
    panel, keyboard = lab.run(), lab.page.keyboard
    expect(status(panel)).to_have_text(year.describe())
    expect(panel.locator(".wordlab-year button")).to_have_count(365)

    panel.locator("[data-date='2027-03-01']").click()
    keyboard.press("ArrowRight")
    keyboard.press("ArrowUp")
    expect(panel).to_contain_text(f"Sunday 2027-03-07: {year['2027-03-07'].start.upper()} to")
    assert lab.evaluate("builder.day.band") == "7"
    lab.photograph(panel, "calendar-builder")

    with lab.page.expect_download() as download:
        panel.get_by_role("button", name="CSV").click()
    assert ladders.Calendar.load(download.value.path()).days == year.days
    panel.get_by_role("button", name="Save").press("Enter")
    expect(status(panel)).to_contain_text("Saved")
    assert ladders.Calendar.load(lab.folder / "notebooks" / "calendar.json") == year

    panel.get_by_label("Days").fill("3650")
    keyboard.press("Tab")
    expect(status(panel)).to_contain_text("With no word twice")
    panel.get_by_label("A word may return").select_option("after 365 days")
    panel.get_by_role("button", name="Cancel").click()
    expect(status(panel)).to_have_text("Cancelled.")
    expect(panel.get_by_role("button", name="Run again")).to_be_visible()


def test_the_ladder_solver(lab, english):
    panel, keyboard = lab.run("03-graph.ipynb"), lab.page.keyboard
    panel.get_by_label("Target", exact=True).fill("spaek")
    expect(status(panel)).to_contain_text("Did you mean")
    panel.get_by_label("Target", exact=True).fill("speak")
    expect(status(panel)).to_contain_text(f"par 5, {english.count_routes('ought', 'speak'):,} routes")
    lab.photograph(panel, "ladder-solver")

    panel.locator("[data-word='ought']").focus()
    keyboard.press("ArrowRight")
    word = lab.page.evaluate("document.activeElement.dataset.word")
    keyboard.press("Enter")
    expect(panel).to_contain_text(f"through {word.upper()}")
    assert lab.evaluate("solver.wait().via") == repr((word,))

    panel.get_by_label("Check a route").fill("ought <b>x</b>")
    expect(panel).to_contain_text("'<b>x</b>' has 8 letters")


def test_the_pair_explorer(lab):
    panel = lab.run("04-difficulty.ipynb")
    expect(panel.locator("tbody tr")).to_have_count(10)
    expect(status(panel)).to_have_text(re.compile(r"^3\d,\d{3} pairs of"))
    lab.photograph(panel, "pair-explorer")
    panel.get_by_role("slider").first.press("ArrowRight")
    expect(status(panel)).to_have_text(re.compile(r"^1\d,\d{3} pairs of"))
    expect(panel.get_by_role("img").first).to_contain_text(re.compile(r"Routes of 1\d,\d{3} pairs"))
    assert lab.evaluate("set(explorer.wait()['band'])") == "{7}"


def test_an_upload(lab, file):
    panel = lab.run("02-word-lists.ipynb")
    panel.get_by_label("Words").select_option("Upload a file…")
    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file("Otter\r\nsea otter\r\nstoat".encode("utf-16"), "animals.txt"))
    expect(status(panel)).to_contain_text(re.compile("animals.txt: 2 words.*Skipped 1 entry"))
    lab.photograph(panel, "word-list-picker")
    assert lab.evaluate("list(picker.wait())") == "['otter', 'stoat']"


def test_the_grid_solver(lab):
    panel, keyboard = lab.run("07-grids.ipynb"), lab.page.keyboard
    cells = panel.get_by_role("gridcell")
    panel.get_by_label("Paths").select_option("straight")
    panel.get_by_label("Rows").fill("12")
    panel.get_by_label("Cols").fill("12")
    keyboard.press("Tab")
    expect(cells).to_have_count(144)
    panel.get_by_label("Light up").fill("")
    panel.get_by_label("Found").select_option(index=0)
    expect(panel.locator("polyline.lit")).to_have_count(1)
    lab.photograph(panel, "grid-solver")

    cells.first.click()
    lab.page.evaluate("navigator.clipboard.writeText('C A T\\nD O G')")
    keyboard.press("Control+v")
    expect(cells).to_have_text(list("CATDOG"))
    keyboard.type("bi")
    expect(cells).to_have_text(list("BITDOG"))
    panel.get_by_label("Light up").fill("bog")
    expect(panel).to_contain_text("BOG is not on the board")
    panel.get_by_label("Paths").select_option("snaking")
    expect(panel).to_contain_text("BOG: 1 path")
    assert lab.evaluate("solver.grid.rows, solver.paths") == "(('bit', 'dog'), [((0, 0), (1, 1), (1, 2))])"

    panel.get_by_label("Heat map").press("Space")
    expect(panel.locator(".wordlab-board rect")).to_have_count(6)
    panel.get_by_role("button", name="Roll").click()
    expect(cells).not_to_have_text(list("BITDOG"))


def test_the_puzzle_maker(lab):
    panel, keyboard, mouse = lab.run("08-word-searches.ipynb"), lab.page.keyboard, lab.page.mouse
    first, second = ast.literal_eval(lab.evaluate("[one.path for one in maker.wait()._placed[:2]]"))

    def cell(spot):
        return panel.get_by_role("row").nth(spot[0]).get_by_role("gridcell").nth(spot[1])

    panel.get_by_role("grid").scroll_into_view_if_needed()
    cell(first[0]).hover()
    mouse.down()
    cell(first[-1]).hover()
    mouse.up()
    expect(panel).to_contain_text("Found 1 of")
    for start, end in [(first[-1], second[0]), (second[0], second[-1])]:
        for change, less, more in [(end[0] - start[0], "Up", "Down"), (end[1] - start[1], "Left", "Right")]:
            for _ in range(abs(change)):
                keyboard.press(f"Arrow{less if change < 0 else more}")
        keyboard.press("Enter")
    expect(panel).to_contain_text("Found 2 of")
    lab.photograph(panel, "puzzle-maker")

    with lab.page.expect_download() as download:
        panel.get_by_role("button", name="PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    panel.get_by_label("Attempts").fill("1000000")
    panel.get_by_label("Words to hide").fill(", ".join(f"{letter}{letter}" for letter in "abcdefghijklmnopqrst"))
    panel.get_by_label("Rows").fill("2")
    keyboard.press("Tab")
    expect(status(panel)).to_have_text("Packing words…")
    panel.get_by_role("button", name="Cancel").click()
    expect(status(panel)).to_have_text("Cancelled.")
