import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_from_a_dashboard_to_a_saved_calendar(scratch):
    panel = scratch.show(
        "import numpy as np\n"
        "graph = ladders.Graph(Lexicon.default())\n"
        "live = ladders.schedule(graph, '2027-01-04', 182)\n"
        "days = ladders.measure(graph, live)[:140]\n"
        "rates = 0.4 + 0.55 * days['solve_chance'] + np.random.default_rng(0).normal(0, 0.02, 140)\n"
        "rates[70] = 0.3\n"
        "days[['date']].assign(players=4000, solve_rate=rates).to_csv('d.csv', index=False)\n"
        "tuner = panels.DifficultyTuner(graph, live)\ntuner"
    )
    status = panel.get_by_role("status").last
    scratch.upload(panel.get_by_role("button", name="Upload its dashboard"), scratch.folder / "notebooks" / "d.csv")
    expect(panel.locator("tbody tr").first).to_contain_text("Chance to solve")
    panel.get_by_label("Show", exact=True).select_option(index=1)
    expect(panel.locator("tbody")).to_contain_text("2027-03-15")
    panel.get_by_label("Mon", exact=True).click()
    scratch.page.keyboard.type("85 82 80 75 70 65 60\n")
    expect(panel.get_by_label("Sun", exact=True)).to_have_value("60%")
    expect(status).to_contain_text(re.compile(r"\d+ days would get another pair\. Up to 2027-05-23 they are frozen"))
    with scratch.page.expect_download() as download:
        panel.get_by_role("button", name="JSON").click()
    assert scratch.evaluate(f"ladders.Calendar.load({str(download.value.path())!r}) == tuner.calendar") == "True"
    assert scratch.evaluate("tuner.calendar.settings.aim") == "(0.85, 0.82, 0.8, 0.75, 0.7, 0.65, 0.6)"
    scratch.photograph(panel, "difficulty-tuner")
