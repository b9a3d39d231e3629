from playwright.sync_api import expect


def test_the_rack_solver_by_keyboard(lab):
    panel, keyboard = lab.run("09-racks.ipynb"), lab.page.keyboard
    cells, status = panel.get_by_role("gridcell"), panel.locator(".wordlab-status").last
    panel.get_by_role("button", name="Clear").click()
    expect(panel.locator(".filled")).to_have_count(0)
    cells.first.click()
    keyboard.type("/,e]]at1s1*ordl2nimc!")
    keyboard.press("Backspace")
    keyboard.type("p")
    keyboard.press("PageUp")
    rack = "QU ING E+2 A T:golden S:golden * O R D L:dot N I M C P+5"
    expect(panel.get_by_label("As text")).to_have_value(rack)
    panel.get_by_label("Slot 3").select_option(label="ends-times:S – final × 2 if it ends with S")
    panel.get_by_label("with").nth(2).fill("al")
    panel.get_by_label("Swap advice").select_option("a vowel")
    expect(status).to_contain_text("AL, for")
    expect(panel).to_contain_text("wap ")
    assert lab.evaluate("solver.wait()['word'][0][-2:], str(solver.rack)") == repr(("al", rack))
    lab.photograph(panel, "rack-solver")

    panel.get_by_label("Plays").press("ArrowDown")
    second = lab.evaluate("solver.wait()['word'][1].upper()").strip("'")
    expect(panel.locator(".wordlab-breakdown")).to_contain_text(f"{second}:")
    length = int(lab.evaluate("len(solver.chosen.positions)"))
    expect(panel.locator(".wordlab-rack .lit")).to_have_count(length)
    cells.first.press("Enter")
    expect(panel.locator(".filled")).to_have_count(16 - length)
    keyboard.type("e" * length)  # the new tiles go into the gaps
    expect(panel.locator(".filled")).to_have_count(16)
    expect(cells.nth(16)).to_have_attribute("aria-label", "empty")
    panel.get_by_role("button", name="Undo").click()
    expect(panel.get_by_label("As text")).to_have_value(rack)
