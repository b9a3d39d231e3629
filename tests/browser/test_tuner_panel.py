import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_the_difficulty_tuner(lab):
    panel = lab.run("11-tuning.ipynb")
    status = panel.get_by_role("status").last
    expect(status).to_have_text(re.compile(r"^\d\d of 182 days become harder.*model estimate"))
    lab.photograph(panel, "difficulty-tuner")
    panel.locator("[data-date='2027-01-04']").press("ArrowDown")
    expect(panel).to_contain_text(re.compile(r"Tuesday 2027-01-05: .* It was in band 2\."))
    panel.get_by_label("Hold the band edges").press("Space")
    panel.get_by_role("slider").last.press("Home")
    expect(status).to_have_text(re.compile(r"^1\d\d of 182 days become harder, and 0 easier"))
    assert lab.evaluate("tuner.player.patience") == "5.0"
    panel.get_by_label("Bands by").select_option("Routes")
    expect(status).to_have_text("0 of 182 days become harder, and 0 easier.")
