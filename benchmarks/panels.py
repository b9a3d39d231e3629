"""Time each panel in a real JupyterLab, from a key or a click to the frames after its first and its last change.

python run.py pytest -qs benchmarks/panels.py
"""

from __future__ import annotations

from collections.abc import Callable
from statistics import median
from typing import Any

import nbformat
import pytest
from browser.conftest import chromium, lab, server  # noqa: F401 - fixtures

WATCH = """(panel) => {
    window.watch?.disconnect();
    window.began = window.answered = window.painted = null;
    for (const kind of ["keydown", "input", "click"]) {
        document.addEventListener(kind, () => (window.began ??= performance.now()), { capture: true, once: true });
    }
    window.watch = new MutationObserver((changes) => requestAnimationFrame(() => {
        window.painted = performance.now();
        if (changes.some(({ target }) => !target.closest?.(".widget-slider"))) window.answered ??= painted;
    }));
    window.watch.observe(panel, { subtree: true, childList: true, characterData: true });
}"""
WORDS = ["crane", "blimp", "world", "fancy", "juice", "black"]
ACTIONS: dict[str, tuple[str, Callable[[Any, int], object]]] = {
    "LadderSolver()": ("a new word", lambda p, n: p.get_by_label("Target").fill(WORDS[n])),
    "PairExplorer()": ("a slider", lambda p, n: p.get_by_role("slider").first.press("ArrowRight")),
    "CalendarBuilder()": ("a new year", lambda p, n: p.get_by_label("Days", exact=True).press("ArrowUp")),
    "DifficultyTuner()": ("a slider", lambda p, n: p.get_by_role("slider").first.press("ArrowRight")),
    "LadderGame(start='ought', target='speak')": ("a hint", lambda p, n: p.get_by_role("button", name="Hint").click()),
    "GridSolver()": ("a roll", lambda p, n: p.get_by_role("button", name="Roll").click()),
    "PuzzleMaker()": ("a shuffle", lambda p, n: p.get_by_role("button", name="Shuffle").click()),
    "RackSolver(tiles='ETAOINSHRDLCUMW*')": ("a tile", lambda p, n: p.get_by_role("gridcell").first.press(WORDS[n][1])),
    "WordListPicker()": ("another size", lambda p, n: p.get_by_label("Words").select_option(index=(n + 1) % 2)),
}


@pytest.fixture(scope="session")
def root(pytestconfig: pytest.Config) -> Any:
    return pytestconfig.rootpath


@pytest.mark.parametrize("call", ACTIONS)
def test_time_to_paint(lab: Any, call: str) -> None:  # noqa: F811
    name, (what, act) = call.partition("(")[0], ACTIONS[call]
    notebook = nbformat.read(lab.folder / "notebooks" / "01-start.ipynb", 4)
    notebook.cells = [
        nbformat.v4.new_code_cell(f"from wordlab import panels\npanel = panels.{call}\npanel.wait()\npanel")
    ]
    nbformat.write(notebook, lab.folder / "notebooks" / f"{name}.ipynb")
    panel, times = lab.run(f"{name}.ipynb"), []
    for number in range(len(WORDS)):
        lab.page.wait_for_timeout(500)
        panel.evaluate(WATCH)
        act(panel, number)
        lab.page.wait_for_timeout(500)
        lab.evaluate("bool(panel.wait() is None)")
        lab.page.wait_for_timeout(500)
        times.append(lab.page.evaluate("painted && [(answered ?? painted) - began, painted - began]"))
    assert times[0], "The panel did not change."
    first, last = map(median, zip(*filter(None, times), strict=True))
    print(f"\n{name}, {what}: answers in {first:.0f} ms, done in {last:.0f} ms; the first time, {times[0][1]:.0f} ms")
