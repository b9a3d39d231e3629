"""Editing a calendar in its panel, by mouse and by keyboard."""

import re

import pytest

from wordlab import ladders

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_editing_a_live_calendar(lab, file):
    panel, keyboard = lab.run("12-live-calendar.ipynb"), lab.page.keyboard
    status = panel.get_by_role("status").last

    def cell(date):
        return panel.locator(f"[data-date='{date}']")

    def button(name):
        return panel.get_by_role("button", name=name, exact=True)

    expect(panel).to_contain_text("CRYPT to BONES")
    cell("2027-02-01").click()
    expect(button("Unfreeze all")).to_be_visible()
    expect(button("Swap")).to_be_hidden()

    # By keyboard alone: to the next week, then on to its alternatives.
    cell("2027-07-07").click()
    keyboard.press("ArrowRight")
    expect(panel).to_contain_text("Wednesday 2027-07-14:")
    menu = panel.get_by_label("Instead")
    for _ in range(8):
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
    expect(panel).to_contain_text(re.compile(r"Error: There is a veto on '\w+' \(too dull\)"))
    lab.photograph(panel, "calendar-editor")
    panel.get_by_role("button", name="Audit: 1 error").press("Enter")
    expect(panel.get_by_label("Vetoes", exact=True)).to_be_visible()
    button("Refill").click()
    expect(status).to_contain_text("Refill 1 day: 2027-08-20")

    panel.get_by_label("Pair", exact=True).fill("ought spaek")
    button("Pin").click()
    expect(status).to_contain_text("Did you mean")
    panel.get_by_label("Pair", exact=True).fill("ought speak")
    button("Pin").click()
    expect(cell("2027-08-20")).to_have_class(re.compile("pinned"))
    button("Freeze up to here").click()
    expect(cell("2027-07-14")).to_have_class("frozen")
    button("Undo").click()
    expect(status).to_contain_text("Undone: Freeze up to 2027-08-20")
    button("Extend").click()
    expect(panel.locator(".wordlab-year button")).to_have_count(365 + 2 * 28)

    with lab.page.expect_download() as download:
        button("JSON").click()
    saved = ladders.Calendar.load(download.value.path())
    assert [edit.note.split()[0] for edit in saved.history[-5:]] == ["Swap", "Veto", "Refill", "Pin", "Extend"]

    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Open").click()
    chooser.value.set_files(file("date,start,target\n2027-01-04,OUGHT,SPEAK\n2027-01-05,WIHTE,BLACK", "mine.csv"))
    expect(cell("2027-01-05")).to_have_class("error")
    button("Undo").click()
    expect(panel.locator(".wordlab-year button")).to_have_count(len(saved))
