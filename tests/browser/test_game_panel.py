"""The play panel in JupyterLab, by keyboard and mouse."""

import json

import pytest

from wordlab import ladders

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_play_panel(scratch, english, root):
    lab, keyboard, sample = scratch, scratch.page.keyboard, root / "tests/samples/calendar-v1.json"
    week = ladders.Calendar(ladders.Calendar.load(sample).days)
    panel = lab.show(
        f"week = ladders.Calendar(ladders.Calendar.load({str(sample)!r}).days)\n"
        "game = panels.LadderGame(calendar=week, date='2027-01-04')\n"
        "game.play('other earth hears cares sauce')\ngame"
    )
    message, cells = panel.locator(".ladder-message"), lab.page.locator(".jp-Cell").count()
    entry = panel.get_by_role("textbox", name="Next word")
    expect(message).to_contain_text("Solved in 5 steps")
    panel.locator(".ladder-tile").first.click()
    keyboard.type("exams")
    panel.get_by_role("button", name="Next", exact=True).press("Enter")
    route = english.familiar_route(week.days[1].start, week.days[1].target)
    expect(message).to_contain_text(f"Reach {route[-1].upper()}")
    expect(entry).to_be_focused()

    panel.get_by_role("button", name="Give up").dblclick()
    expect(message).to_contain_text("End this puzzle")
    panel.get_by_role("button", name="Keep playing").click()
    for place in (".ladder-goal .ladder-tile", ".ladder-tile:empty >> nth=-2", ".ladder-message"):
        panel.locator(place).first.click()
        keyboard.type("exams")
        expect(entry).to_have_value("exams")
        keyboard.press("Escape")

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
    assert ladders.read_plays(english, download.value.path())["outcome"].tolist() == ["solved", "solved"]

    with lab.page.expect_download() as download:
        panel.get_by_role("button", name="Game page").press("Enter")
    ladders.save_game(english, week, lab.folder / "game.html", for_testers=True)
    assert download.value.path().read_bytes() == (lab.folder / "game.html").read_bytes()
    panel.get_by_role("button", name="Next", exact=True).click()
    expect(message).to_contain_text(f"Reach {week.days[2].target.upper()}")
    keyboard.type("xxxxx\n")
    expect(message).to_have_text("XXXXX is not in the word list.")
    panel.get_by_label("Rules").select_option("Classic ladder")
    panel.get_by_label("Start", exact=True).fill("black")
    panel.get_by_label("Target", exact=True).fill("white")
    keyboard.press("Enter")
    expect(message).to_contain_text("Reach WHITE. Par is")
