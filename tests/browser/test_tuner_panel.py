import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_difficulty_tuner(scratch):
    panel = scratch.show(
        "graph = ladders.Graph(Lexicon.default())\n"
        "calendar = ladders.schedule(graph, '2027-01-04', 182, by='solve_chance', player=ladders.Player(1.234))\n"
        "tuner = panels.DifficultyTuner(graph, calendar)\ntuner"
    )
    status = panel.get_by_role("status").last
    expect(status).to_contain_text("0 of 182 days become harder, and 0 easier.")
    assert scratch.evaluate("tuner.player == calendar.settings.player") == "True"
    panel.get_by_label("Hold the band edges").press("Space")
    panel.get_by_role("slider").first.press("PageDown")
    expect(status).to_have_text(re.compile(r"^[1-9]\d* of 182 days become harder"))
    panel.locator("[data-date='2027-01-04']").press("ArrowDown")
    expect(panel).to_contain_text(re.compile(r"Tuesday 2027-01-05: .* It was in band 2\."))
    scratch.photograph(panel, "difficulty-tuner")
    with scratch.page.expect_download() as download:
        panel.get_by_role("button", name="JSON").click()
    assert scratch.evaluate(f"ladders.Calendar.load({str(download.value.path())!r}) == tuner.calendar") == "True"
