"""The page that plays a word search, on a phone."""

import pytest

from wordlab import grids

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_a_wide_puzzle_fits_and_keeps_its_found_words(chromium, tmp_path):
    puzzle = grids.generate(["otter", "stoat"], 25)
    puzzle.save(tmp_path / "a.html")
    grids.generate(["otter", "stoat"], 25, seed=1).save(tmp_path / "b.html")
    with chromium.new_context(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        for row, col in puzzle.paths["otter"][::4]:
            page.get_by_role("gridcell").nth(25 * row + col).tap()
        for name, found in [("b", 0), ("a", 1)]:
            page.goto((tmp_path / f"{name}.html").as_uri())
            expect(page.get_by_role("status")).to_contain_text(f"Found {found} of 2")
        page.on("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Start again").tap()
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("Found 0 of 2")
