"""The play panel in JupyterLab, by keyboard."""

import json

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_play_panel(lab, english):
    panel, keyboard = lab.run("13-play-testing.ipynb"), lab.page.keyboard
    message, cells = panel.locator(".ladder-message"), lab.page.locator(".jp-Cell").count()
    expect(message).to_contain_text("Solved in 5 steps")  # by the notebook's cells
    panel.get_by_role("button", name="Next", exact=True).press("Enter")
    start, target = lab.evaluate("week.days[1].start + ' ' + week.days[1].target").strip("'").split()
    route = english.familiar_route(start, target)
    expect(message).to_contain_text(f"Reach {target.upper()}")

    # In a notebook these letters are shortcuts that add, cut and delete cells.
    panel.get_by_role("button", name="Hint").focus()
    keyboard.type("abddx\n")
    expect(message).to_have_text("ABDDX is not in the word list.")
    keyboard.type(f"{route[1]}\n{route[2]}\n")
    keyboard.press("ArrowUp")
    expect(message).to_contain_text("4 steps left")
    keyboard.press("ArrowDown")
    keyboard.press("?")
    expect(message).to_contain_text("Try")
    assert lab.page.locator(".jp-Cell").count() == cells
    lab.photograph(panel, "ladder-game")
    assert lab.evaluate("game.plays['chain'].iloc[-1]") == repr(list(route[:3]))

    lab.evaluate(f"game.play({route[3]!r})")
    expect(message).to_contain_text("2 steps left")
    keyboard.type(f"{route[4]}\n{route[5]}\n")
    expect(message).to_contain_text("Solved in 5 steps")
    with lab.page.expect_download() as download:
        panel.get_by_role("button", name="Plays").press("Enter")
    play = json.loads(download.value.path().read_text())["plays"][-1]
    assert (play["chain"], play["hints"], len(play["refused"]), play["outcome"]) == (list(route), 1, 1, "solved")
    assert play["seconds"] > 0

    with lab.page.expect_download() as download:
        panel.get_by_role("button", name="Game page").press("Enter")
    assert download.value.path().read_text() == (lab.folder / "notebooks" / "game.html").read_text()
    panel.get_by_label("Rules").select_option("Classic ladder")
    panel.get_by_label("Start", exact=True).fill("black")
    panel.get_by_label("Target", exact=True).fill("white")
    keyboard.press("Enter")
    expect(message).to_contain_text("Reach WHITE, changing")
