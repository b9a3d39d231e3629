"""Each panel, used by mouse and keyboard as an editor would."""

import re

import pytest

from wordlab import ladders

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def status(panel):
    return panel.get_by_role("status").last


def test_the_first_notebook_reaches_a_calendar(lab, year):
    assert "/01-start.ipynb" in lab.page.request.get(lab.url).url  # where run.py begins
    panel, keyboard = lab.run("01-start.ipynb"), lab.page.keyboard
    expect(status(panel)).to_contain_text(year.describe())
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
    panel.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(status(panel)).to_contain_text("Saved")
    assert ladders.Calendar.load(lab.folder / "notebooks" / "calendar.json") == year

    panel.get_by_role("button", name="More options").click()
    panel.get_by_label("Cooldown").select_option("no word twice")
    panel.get_by_label("Days", exact=True).fill("3650")
    keyboard.press("Tab")
    expect(status(panel)).to_contain_text("“Cooldown”")
    panel.get_by_label("Cooldown").select_option("365 days")
    panel.get_by_role("button", name="Cancel").click()
    expect(status(panel)).to_have_text("Cancelled.")
    expect(panel.get_by_role("button", name="Run again")).to_be_visible()


def test_the_ladder_solver(scratch, english):
    panel, keyboard = scratch.show("solver = panels.LadderSolver()\nsolver"), scratch.page.keyboard
    panel.get_by_label("Target", exact=True).fill("spaek")
    expect(status(panel)).to_contain_text("Did you mean")
    panel.get_by_label("Target", exact=True).fill("speak")
    expect(status(panel)).to_contain_text(f"par 5, {english.count_routes('ought', 'speak'):,} routes")
    expect(panel).to_contain_text(re.compile(r"Band \d of 7"))
    scratch.photograph(panel, "ladder-solver")

    panel.locator("[data-word='ought']").focus()
    keyboard.press("ArrowRight")
    word = scratch.page.evaluate("document.activeElement.dataset.word")
    keyboard.press("Enter")
    expect(panel).to_contain_text(f"through {word.upper()}")
    assert scratch.evaluate("solver.wait().via") == repr((word,))

    panel.get_by_label("Check a route").fill("ought <b>x</b>")
    expect(panel).to_contain_text("'<b>x</b>' has 8 letters")


def test_a_click_moves_on_through_the_graph(scratch):
    panel = scratch.show("panels.GraphExplorer(word='ought', target='speak')")
    word = panel.locator(".wordlab-graph button.best").nth(1)
    name = word.inner_text()
    scratch.photograph(panel, "graph-explorer")
    word.click()
    expect(status(panel)).to_contain_text(f"{name} has")
    scratch.page.keyboard.press("Control+z")
    expect(status(panel)).to_contain_text("OUGHT has")


def test_the_pair_explorer_hands_over_to_a_calendar(scratch):
    panel = scratch.show("explorer = panels.PairExplorer()\nexplorer")
    expect(panel.locator("tbody tr")).to_have_count(10)
    for _ in range(5):
        panel.get_by_role("slider").first.press("ArrowRight")
    expect(status(panel)).to_have_text(re.compile(r"^[23]\d,\d{3} pairs of"))
    pairs = [set(text.split()[:2]) for text in panel.locator("tbody tr").all_inner_texts()]
    for row in (0, next(row for row, pair in enumerate(pairs) if not pair & pairs[0])):
        panel.locator("tbody tr").nth(row).click()
    expect(panel.get_by_role("button", name="Place 2 pairs")).to_be_enabled()
    panel.get_by_role("button", name="Scatter").click()
    dots, mouse = panel.locator(".scatterlayer .point"), scratch.page.mouse
    expect(dots).to_have_count(3000)
    panel.locator(".nsewdrag").scroll_into_view_if_needed()
    box = panel.locator(".nsewdrag").bounding_box()
    for at, (across, down) in enumerate([(0.2, 0.02), (0.8, 0.02), (0.8, 0.4), (0.2, 0.4)]):
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=4)
        at or mouse.down()
    mouse.up()
    expect(panel.get_by_role("button", name=re.compile(r"Place \d\d+ pairs"))).to_be_enabled()
    assert scratch.evaluate("bool(explorer.chosen['relatedness'].min() > 0.4)") == "True"
    scratch.page.keyboard.press("Control+z")
    expect(panel.get_by_role("button", name="Place 2 pairs")).to_be_enabled()
    scratch.photograph(panel, "pair-explorer")

    panel.get_by_role("button", name="Routes").click()
    panel.get_by_role("button", name="Next page").click()
    expect(panel).to_contain_text("11 to 20 of")
    assert scratch.evaluate("explorer.ticks.rows['routes'].is_monotonic_increasing") == "True"
    panel.get_by_role("button", name="Place 2 pairs").click()
    expect(panel.locator(".wordlab-year button.pinned")).to_have_count(2)
    assert scratch.evaluate("all(date.weekday() >= 5 for date in explorer.builder.wait().pins)") == "True"


def test_an_upload(scratch, file):
    panel = scratch.show("picker = panels.WordListPicker()\npicker")
    panel.get_by_label("Words").select_option("Upload a file…")
    path = file("Otter\r\nsea otter\r\nstoat".encode("utf-16"), "animals.txt")
    scratch.upload(panel.get_by_role("button", name="Choose a file"), path)
    expect(status(panel)).to_contain_text(re.compile("animals.txt: 2 words.*Skipped 1 entry"))
    scratch.photograph(panel, "word-list-picker")
    assert scratch.evaluate("list(picker.wait())") == "['otter', 'stoat']"

    panel = scratch.show("panels.LadderSolver(picker)")
    scratch.upload(panel.get_by_role("button", name="Choose a file"), file("otter\nstoat\nshrew", "more.txt"))
    expect(panel.get_by_text("more.txt: 3 words, language en.")).to_be_visible()
