import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_rack_solver_by_keyboard(scratch):
    panel = scratch.show("solver = panels.RackSolver(modifiers=['second-tile', 'no-e'])\nsolver")
    cells, status, keyboard = (
        panel.get_by_role("gridcell"),
        panel.locator(".wordlab-status").first,
        scratch.page.keyboard,
    )
    cells.first.click()
    keyboard.type("/,e]]at1s1*ordl2nimc!")
    keyboard.press("Backspace")
    keyboard.type("p")
    keyboard.press("PageUp")
    rack = "QU ING E+2 A T:golden S:golden * O R D L:dot N I M C P+5"
    expect(panel.get_by_label("As text")).to_have_value(rack)
    panel.get_by_label("Modifier 3").select_option(
        label="ends-times:S – final × 2 if it ends with S [Specific Last Letter]"
    )
    panel.get_by_label("with", exact=True).nth(2).fill("al")
    panel.get_by_label("Modifier 4").select_option(
        label="same-ends – final × 2 if its first letter is also its last [First and Last]"
    )
    panel.get_by_label("Swap advice").select_option("a vowel")
    expect(status).to_contain_text("AL, for")
    expect(panel).to_contain_text("Swap ")
    expect(panel.locator(".wordlab-breakdown")).to_contain_text(re.compile("golden.*same-ends did nothing: its first"))
    assert scratch.evaluate("solver.wait()['word'][0][-2:], str(solver.rack)") == repr(("al", rack))
    scratch.photograph(panel, "rack-solver")

    panel.get_by_label("Plays").press("ArrowDown")
    second = scratch.evaluate("solver.wait()['word'][1].upper()").strip("'")
    expect(panel.locator(".wordlab-breakdown")).to_contain_text(f"{second}:")
    length = int(scratch.evaluate("len(solver.chosen.positions)"))
    expect(panel.locator(".wordlab-rack .lit")).to_have_count(length)
    cells.first.press("Enter")
    keyboard.type("z" * length)  # at once, and into the gaps
    expect(panel.get_by_label("As text")).to_have_value(re.compile(f"^[^Z]*(Z[^Z]*){{{length}}}$"))
    expect(panel.locator(".filled")).to_have_count(16)
    for _ in range(2):  # the typing, then the play
        keyboard.press("Control+z")
    expect(panel.get_by_label("As text")).to_have_value(rack)


def test_clicks_and_keys_go_where_they_were_meant(scratch, file):
    panel = scratch.show("solver = panels.RackSolver(Lexicon(['exams', 'bird', 'cage', 'añil'], 'es'))\nsolver")
    text, keyboard, box = panel.get_by_label("As text"), scratch.page.keyboard, panel.get_by_role("gridcell").first
    box.scroll_into_view_if_needed()
    box = box.bounding_box()
    scratch.page.mouse.click(box["x"] + box["width"] + 2, box["y"] + 20)  # between two tiles
    keyboard.type("examsbird")
    expect(panel).to_contain_text("The best play is EXAMS")
    expect(text).to_have_value("E X A M S B I R D")
    panel.get_by_role("button", name="Play it").dblclick()
    expect(text).to_have_value("B I R D")
    keyboard.type("cage")
    expect(text).to_have_value("C A G E B I R D")

    panel.get_by_role("button", name="Strike out").click()
    expect(panel.get_by_label("Struck out")).to_have_value("bird")
    expect(panel).to_contain_text("The best play is CAGE")
    panel.get_by_role("button", name="Undo", exact=True).click()
    expect(panel.get_by_label("Struck out")).to_have_value("")
    expect(text).to_have_value("C A G E B I R D")
    panel.get_by_role("button", name="Clear").click()
    scratch.upload(panel.get_by_role("button", name="Letter bag"), file("A0107\nÑ0801\nI0105\nL0204"))
    assert scratch.evaluate("solver._settle()") == "True"
    scratch.page.wait_for_timeout(500)
    for key in "AÑXIL":  # this bag has no X
        panel.get_by_role("grid").dispatch_event("keydown", {"key": key})
    expect(panel).to_contain_text("The best play is AÑIL, for 12")


def test_the_run_designer_works_both_ways(scratch):
    panel = scratch.show("designer = panels.RunDesigner()\ndesigner")
    targets, chances = panel.get_by_label("target of each round"), panel.get_by_label("Chance of passing")
    expect(targets).to_have_value(re.compile(r"^(\d+ ){5}\d+$"))
    expect(panel.locator("img")).to_be_visible()
    scratch.photograph(panel, "run-designer")
    targets.fill("10, 1,000")
    targets.press("Enter")
    expect(chances).to_have_value("100 0")
    expect(panel).to_contain_text("wins 0% of 500 runs of 2 rounds. Round 2 ends the most.")
    panel.get_by_label("Rounds").fill("12")
    panel.get_by_label("Runs won").fill("50")
    scratch.page.keyboard.press("Enter")
    expect(panel).to_contain_text(re.compile(r"wins (4[3-9]|5[0-7])% of 500 runs of 12 rounds"))
    chances.fill("0.9")
    chances.press("Enter")
    expect(panel).to_contain_text("“Chance of passing each round (%)” takes numbers from 1 to 100")


def test_a_finished_progress_bar_leaves_nothing(scratch):
    scratch.page.evaluate(
        """(code) => {
            jupyterapp.shell.currentWidget.model.sharedModel.cells[0].setSource(code);
            jupyterapp.commands.execute("notebook:run-all-cells");
        }""",
        "import os, time, wordlab\nfrom unittest.mock import patch\nwith patch.dict(os.environ, TQDM_DISABLE=''):\n"
        "    done = wordlab.sweep(lambda n: time.sleep(1), {'n': range(4)}, threads=1)",
    )
    expect(scratch.page.locator(".jp-OutputArea progress")).to_be_visible()
    assert scratch.evaluate("len(done)") == "4"
    expect(scratch.page.locator(".jp-OutputArea progress")).to_have_count(0)
    saved = scratch.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells[0].outputs")
    assert [output["data"] for output in saved] == [{}]
