"""Calibrations, and reports to send round."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wordlab import _checks, ladders
from wordlab._daily.calendar import DailyCalendar
from wordlab._errors import WordlabError
from wordlab._figures.calibration import draw_calibration
from wordlab._figures.report import Heading, Part, as_page
from wordlab._files.source import as_path
from wordlab._files.write import write_text
from wordlab._tuning.aims import distance
from wordlab._tuning.calibration import Calibration
from wordlab.plots._calendar import calendar
from wordlab.plots._distributions import comparison


def calibration(calibration: Calibration) -> Figure:
    """The held-out error of each measure, and each day's result against what was predicted without it."""
    if _checks.instance("calibration", calibration, Calibration, "wordlab.calibrate(puzzles, results)").days.empty:
        raise WordlabError("A calendar's calibration has no days to draw. Use the one that wordlab.calibrate gave.")
    return draw_calibration(calibration.measures, calibration.days)


def save_report(results: Any, file: Any, *, title: str | None = None) -> None:
    """Write one HTML file, which opens without Jupyter or a network.

    `results` is one of these, or a list of them: a `Calibration`; a calendar of ladders or boards; a dict of graphs,
    which is compared as by `ladders.compare_rules`; any table; any figure; a paragraph of text.
    """
    if as_path(file).suffix.lower() not in (".html", ".htm"):
        raise WordlabError(f"A report is a web page, so {as_path(file).name} should end in .html.")
    parts = [part for one in (results if isinstance(results, list | tuple) else [results]) for part in _parts(one)]
    if title is None:
        title = parts.pop(0).text if parts and isinstance(parts[0], Heading) else "Report"
    write_text(file, as_page(_checks.instance("title", title, str, "'March'"), parts))


def _parts(result: object) -> Iterator[Any]:
    if isinstance(result, Calibration):
        yield from (Heading("How hard the puzzles were"), *result._summary())
        for name, table in (("Every result", result.days), ("Rows left out", result.unmatched.head(1000))):
            yield from (Heading(name), table) if len(table) else ()
    elif isinstance(result, DailyCalendar):
        yield from _calendar_parts(result)
    elif isinstance(result, Mapping):
        yield from _comparison_parts(result)
    elif isinstance(result, str | pd.DataFrame | Figure):
        yield result
    else:
        raise WordlabError(
            "A report takes a calibration, a calendar, a dict of graphs, a table or a figure, "
            f"not {_checks.brief(result)}."
        )


def _comparison_parts(graphs: Mapping[str, ladders.Graph]) -> Iterator[Part]:
    table = ladders.compare_rules(graphs)
    counts = {
        name: table[name].astype(object).map("{:,}".format, "ignore") for name in ("puzzles", "words", "good_days")
    }
    yield from (Heading("The rules compared"), table.drop(columns="note").assign(**counts).fillna({"good_days": ""}))
    yield (
        "The chances are a simulated player's, on a hard, a middling and an easy puzzle (the 10th, 50th and 90th "
        "percentile). Good days estimate how long the plainly related pairs would last, if words may return."
    )
    yield comparison(graphs)
    for (name, graph), note in zip(graphs.items(), table["note"], strict=True):
        yield f"{name}: {graph.rules.describe()} The words are from {graph.lexicon.name}. {note}"


def _calendar_parts(days: DailyCalendar[Any]) -> Iterator[Part]:
    table = days.to_frame()
    yield from (Heading("The calendar"), days.describe())
    if len(table):
        yield calendar(days, "predicted" if "predicted" in table else "band" if table["band"].notna().any() else None)
    if "aim" in table:
        missed = table[[distance(*day) > 1 for day in zip(table["aim"], table["predicted"], strict=True)]]
        aimed, missing = _checks.counted(table["aim"].count(), "day"), _checks.counted(len(missed), "is", "are")
        yield f"Of {aimed} with an aim, {missing} predicted to miss it."
        yield from (missed, Heading("Every day")) if len(missed) else ()
    yield table
