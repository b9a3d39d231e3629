"""Editing a calendar in its panel, by mouse and by keyboard."""

import re

import pytest

from wordlab import ladders

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_review_queue(scratch):
    panel = scratch.show(
        "pairs = ['abuse child', 'those bring', 'lemon brick', 'piano flute']\n"
        "days = [ladders.Day(f'2027-01-0{4 + n}', *pair.split()) for n, pair in enumerate(pairs)]\n"
        "builder = panels.CalendarBuilder(calendar=ladders.Calendar(days))\nbuilder"
    )
    keyboard, status, rows = scratch.page.keyboard, panel.get_by_role("status").last, panel.locator("tbody tr")
    panel.get_by_label("Show", exact=True).select_option("To review, worst first (3)")
    expect(panel.get_by_role("button", name="Rule out ABUSE")).to_be_visible()
    rows.first.click()
    for keys, said in [("x", "Veto 'abuse'"), ("k", "Approve"), ("n", "Veto the pair")]:
        keyboard.press(keys)
        expect(status).to_contain_text(said)
    left = scratch.evaluate("[n for n, day in enumerate(builder.wait()) if day.target == days[n].target]")
    assert left in ("[1, 3]", "[2, 3]")
    panel.get_by_label("Show", exact=True).select_option(index=0)
    panel.get_by_label("Find").fill("FLUTE")
    expect(rows).to_have_count(1)


def test_editing_a_live_calendar(scratch, file):
    lab, keyboard = scratch, scratch.page.keyboard
    panel = lab.show(
        "graph = ladders.Graph(Lexicon.default())\n"
        "panels.CalendarBuilder(graph, calendar=ladders.schedule(graph, '2027-01-04', 240).freeze('2027-03-31'))"
    )
    status = panel.get_by_role("status").last

    def cell(date):
        return panel.locator(f"[data-date='{date}']")

    def button(name):
        return panel.get_by_role("button", name=name, exact=True)

    cell("2027-02-01").click()
    expect(button("Unfreeze all")).to_be_visible()
    expect(button("Swap")).to_be_hidden()

    # By keyboard alone: to the next week, then on to its alternatives.
    cell("2027-07-07").click()
    keyboard.press("ArrowRight")
    expect(panel).to_contain_text("Wednesday 2027-07-14:")
    menu = panel.get_by_label("Instead", exact=True)
    for _ in range(25):
        keyboard.press("Tab")
        if menu.evaluate("menu => menu === document.activeElement"):
            break
    keyboard.press("ArrowDown")
    chosen = menu.locator("option").nth(1).inner_text().replace("\xa0", " ").split(",")[0]
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(status).to_contain_text(f"Swap 2027-07-14 for {chosen.lower()}")
    expect(cell("2027-07-14")).to_have_class("changed")

    cell("2027-08-20").click()
    expect(panel).to_contain_text("Friday 2027-08-20:")
    panel.get_by_label("Reason").fill("too dull")
    button("Veto").click()
    expect(cell("2027-08-20")).to_have_class("error")
    expect(panel).to_contain_text(re.compile(r"There is a veto on .* \(too dull\)"))
    lab.photograph(panel, "calendar-editor")
    panel.get_by_role("button", name="History: 1 veto").press("Enter")
    expect(panel.get_by_label("Vetoes", exact=True)).to_be_visible()
    button("Refill").click()
    expect(status).to_contain_text("Refill 1 day: 2027-08-20")

    panel.get_by_label("Pair", exact=True).fill("ought spaek")
    keyboard.press("Enter")
    expect(status).to_contain_text("Did you mean")
    panel.get_by_label("Pair", exact=True).fill("ought speak")
    button("Pin").click()
    expect(cell("2027-08-20")).to_have_class(re.compile("pinned"))
    button("Freeze up to here").click()
    expect(cell("2027-07-14")).to_have_class("frozen")
    button("Undo").click()
    expect(status).to_contain_text("Undone: Freeze up to 2027-08-20")
    button("Extend").click()
    expect(panel.locator(".wordlab-year button")).to_have_count(240 + 28)

    with lab.page.expect_download() as download:
        button("JSON").click()
    saved = ladders.Calendar.load(download.value.path())
    assert [edit.note.split()[0] for edit in saved.history[-5:]] == ["Swap", "Veto", "Refill", "Pin", "Extend"]

    lab.upload(button("Open…"), file("date,start,target\n2027-01-04,OUGHT,SPEAK\n2027-01-05,WIHTE,BLACK", "mine.csv"))
    expect(cell("2027-01-05")).to_have_class("error")
    keyboard.press("Control+z")
    expect(panel.locator(".wordlab-year button")).to_have_count(len(saved))
