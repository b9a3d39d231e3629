"""The puzzle maker, the book maker, and the page that plays a word search."""

import ast
from itertools import pairwise

import pytest

from wordlab import grids

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser
SPELLING = "because, friend, people, school, thought, through, enough, answer, believe, caught, early, heart, island"


def cell(board, spot):
    return board.get_by_role("row").nth(spot[0]).get_by_role("gridcell").nth(spot[1])


def drag(board, *spots):
    cell(board, spots[0]).hover()
    board.page.mouse.down()
    for spot in spots[1:]:
        cell(board, spot).hover()
    board.page.mouse.up()


def press_on(keyboard, *spots):
    """Move from the first cell to each of the others, and press Enter there."""
    for start, end in pairwise(spots):
        for change, less, more in [(end[0] - start[0], "Up", "Down"), (end[1] - start[1], "Left", "Right")]:
            for _ in range(abs(change)):
                keyboard.press(f"Arrow{less if change < 0 else more}")
        keyboard.press("Enter")


def test_the_maker_is_solved_and_saves_what_it_shows(scratch, tmp_path):
    panel = scratch.show("maker = panels.PuzzleMaker()\nmaker")
    first, second = ast.literal_eval(scratch.evaluate("list(maker.wait().paths.values())[:2]"))
    drag(panel, first[0], first[-1])
    press_on(scratch.page.keyboard, first[-1], second[0], second[-1])
    expect(panel).to_contain_text("Found 2 of")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    scratch.photograph(panel, "puzzle-maker")

    panel.get_by_label("Words to hide").fill("cat dog pig hen")
    expect(panel).to_contain_text("4 words in 12 by 12")
    with scratch.page.expect_download() as download:
        panel.get_by_role("button", name="JSON").click()
    download.value.save_as(tmp_path / "mine.json")
    for typed in ("otter, stoat", "mink, vole, shrew"):  # the same file twice
        panel.get_by_label("Words to hide").fill(typed)
        expect(panel.locator(".wordlab-list")).to_contain_text(typed[:4])
        scratch.upload(panel.get_by_role("button", name="Upload"), tmp_path / "mine.json")
        expect(panel).to_contain_text("4 words in 12 by 12")
    assert ast.literal_eval(scratch.evaluate("maker.wait().dumps()")) == (tmp_path / "mine.json").read_text()
    panel.get_by_role("gridcell").first.press("Control+z")
    expect(panel.get_by_label("Words to hide")).to_have_value("mink, vole, shrew")


def test_the_maker_says_how_words_would_fit(scratch):
    panel = scratch.show("maker = panels.PuzzleMaker('hippopotamuses')\nmaker")
    expect(panel).to_contain_text("No word fits.")
    expect(panel.get_by_role("button", name="PDF")).to_be_hidden()
    panel.get_by_label("Words to hide").fill(f"{SPELLING}, hippopotamuses")
    panel.get_by_role("button", name="Save", exact=True).click()
    expect(panel).to_contain_text("Saved")
    expect(panel).to_contain_text("A grid of 14 by 14 would take them all. Or tick “Fit the size to the words”.")
    panel.get_by_label("Fit the size to the words").check()
    panel.get_by_label("Shape").select_option("heart")
    panel.get_by_label("Difficulty").select_option("easy")
    expect(panel).to_contain_text(", easy.")
    expect(panel).not_to_contain_text("left out")

    panel.get_by_role("button", name="More options").click()
    field = panel.get_by_label("Hidden answer")
    field.evaluate("field => field.scrollIntoView({block: 'start'})")
    field.fill("7?")
    field.press("Enter")
    expect(panel.get_by_role("grid")).to_be_hidden()
    expect(field).to_be_in_viewport()


def test_the_book_maker(scratch, file):
    rows = (f"{theme},{word}" for theme in ("Garden", "Ocean", "Space") for word in grids.theme_words(theme))
    sheet = file("\n".join(["Theme,Word", *rows]), "a.csv")
    panel = scratch.show("binder = panels.BookMaker()\nbinder")
    scratch.upload(panel.get_by_role("button", name="Upload"), sheet)
    expect(panel).to_contain_text("3 puzzles with 45 words, on 10 pages.")
    scratch.photograph(panel, "book-maker")
    panel.get_by_label("Paper").select_option("6 by 9 in")
    panel.get_by_label("Large print").check()
    with scratch.page.expect_download() as download:
        panel.get_by_role("button", name="PDF").click()
    assert b"/MediaBox [ 0 0 432 648" in download.value.path().read_bytes()


@pytest.mark.parametrize("snake", [False, True])
def test_a_saved_page_plays(chromium, tmp_path, snake):
    clues = {"otter": "<b>Swims</b></script>", "stoat": "Hunts", "mole": "Digs"}
    puzzle = grids.generate(clues, 7, answer="hi", title="<i>Mammals", snake=snake)
    puzzle.save(tmp_path / "a.html")
    first, second, third = (path if snake else (path[0], path[-1]) for path in puzzle.paths.values())
    with chromium.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        body = page.locator("body")
        expect(body).to_contain_text("<b>Swims</b></script> (5)")
        drag(body, *first[::-1])
        expect(body).to_contain_text("Found 1 of 3")
        for spot in second:
            cell(body, spot).click()
        press_on(page.keyboard, second[-1], *third)
        expect(body).to_contain_text("You found them all! The hidden answer: hi")
        assert page.title() == "<i>Mammals" and page.evaluate("document.documentElement.scrollWidth") <= 360
