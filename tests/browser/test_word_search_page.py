"""The page that plays a word search, on a phone."""

import json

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
            page.locator("#board span").nth(25 * row + col).tap()
        for name, found in [("b", 0), ("a", 1)]:
            page.goto((tmp_path / f"{name}.html").as_uri())
            expect(page.get_by_role("status")).to_contain_text(f"Found {found} of 2")
        page.on("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Start again").tap()
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("Found 0 of 2")


def test_stored_progress_of_version_1_opens(chromium, root, tmp_path):
    grids.Puzzle.load(root / "tests/samples/word-search-v2.json").save(tmp_path / "a.html")
    held = json.loads((root / "tests/samples/word-search-progress-v1.json").read_text(encoding="utf-8"))
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        page.evaluate("(held) => void Object.assign(localStorage, held)", held)
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("Found 1 of")
