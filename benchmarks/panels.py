"""Time each panel in a real JupyterLab, from a key or a click to the frames after its first and its last change.

python run.py pytest -qs benchmarks/panels.py
"""

from __future__ import annotations

from collections.abc import Callable
from statistics import median
from typing import Any

import pytest
from browser.conftest import chromium, scratch, server  # noqa: F401 - fixtures

from wordlab import grids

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
Act = Callable[[Any, int], object]  # on a panel, for the nth time


def slide(number: int, key: str = "ArrowRight") -> Act:
    return lambda panel, _: panel.get_by_role("slider").nth(number).press(key)


def click(name: str) -> Act:
    return lambda panel, _: panel.get_by_role("button", name=name).click()


def step(label: str) -> Act:
    return lambda panel, _: panel.get_by_label(label, exact=True).press("ArrowUp")


ACTIONS: dict[str, dict[str, Act]] = {
    "LadderSolver()": {"a new word": lambda p, n: p.get_by_label("Target").fill(WORDS[n])},
    "PairExplorer()": {
        "the Relatedness slider": slide(3, "PageDown"),
        "the Familiarity slider": lambda p, n: slide(4, "ArrowLeft" if n % 2 else "ArrowRight")(p, n),
        "the Band slider": slide(0),
        "the Familiarity slider, to rarer words": slide(4, "ArrowLeft"),
    },
    "CalendarBuilder()": {
        "a new year": step("Days"),
        "another day": lambda p, n: p.locator("[data-date]").nth(n + 1).click(),
        "a swap": click("Swap"),
    },
    "DifficultyTuner(player=ladders.Player())": {
        "the Vocabulary slider": slide(0),
        "the Pull slider": slide(1),
        "the Rearranging slider": slide(2),
        "the Patience slider": slide(3),
        "another measure": lambda p, n: p.get_by_label("Bands by").select_option(index=n),
    },
    "LadderGame(start='ought', target='speak')": {"a hint": click("Hint")},
    "GridSolver()": {"a roll": click("Roll")},
    "PuzzleMaker()": {"a shuffle": click("Shuffle")},
    "BookMaker('sheet.csv')": {"other paper": lambda p, n: p.get_by_label("Paper").select_option(index=(n + 1) % 3)},
    "RackSolver(tiles='ETAOINSHRDLCUMW*')": {"a tile": lambda p, n: p.get_by_role("gridcell").first.press(WORDS[n][1])},
    "RunDesigner()": {"one more play a round": step("Plays a round")},
    "WordListPicker()": {"another size": lambda p, n: p.get_by_label("Words").select_option(index=(n + 1) % 2)},
}


@pytest.fixture(scope="session")
def root(pytestconfig: pytest.Config) -> Any:
    return pytestconfig.rootpath


@pytest.mark.parametrize("call", ACTIONS)
def test_time_to_paint(scratch: Any, call: str) -> None:  # noqa: F811
    rows = (f"{theme},{word}" for theme in ("Garden", "Ocean", "Space") for word in grids.theme_words(theme))
    (scratch.folder / "notebooks" / "sheet.csv").write_text("\n".join(["Theme,Word", *rows]))
    panel = scratch.show(f"panel = panels.{call}\npanel.wait()\npanel")
    scratch.page.wait_for_timeout(1000)
    for what, act in ACTIONS[call].items():
        times = []
        for number in range(len(WORDS)):
            panel.evaluate(WATCH)
            act(panel, number)
            scratch.page.wait_for_timeout(400)
            scratch.evaluate("bool(panel.wait() is None)")
            scratch.page.wait_for_timeout(400)
            times.append(scratch.page.evaluate("painted && [(answered ?? painted) - began, painted - began]"))
        assert times[0], f"The panel did not change on {what}."
        first, last = map(median, zip(*filter(None, times), strict=True))
        figures = f"answers in {first:.0f} ms, done in {last:.0f} ms; the first time, {times[0][1]:.0f} ms"
        print(f"\n{call.partition('(')[0]}, {what}: {figures}", end="")
