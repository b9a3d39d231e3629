"""A calendar as a file: JSON to keep, CSV or xlsx for a spreadsheet, a JavaScript module for a game."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from wordlab._checks import counted
from wordlab._daily.week import game_module, json_by_lines
from wordlab._errors import warn
from wordlab._files.write import csv_text, xlsx_bytes
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.edits import Edit

FORMAT = "wordlab-calendar"
FORMAT_VERSION = 4
VALUE_COLUMN, HEAD_COLUMN = "band_value", "wordlab_settings"
FIGURES = ("par", "routes", "band", "similarity", "relatedness")
AIMS = ("aim", "predicted")  # the studio's own business, so a game's module has neither
_MODULE_VERSION = 1  # games read this format, so it only ever gains fields
_LONGEST_CELL = 30_000  # spreadsheets cut a cell at 32,767 characters
_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1


class Contents(NamedTuple):
    head: dict[str, Any]  # as `plain_head` gives it
    days: Sequence[Day]
    history: Sequence[Edit]


def extra_columns(days: Iterable[Day]) -> list[str]:
    return list(dict.fromkeys(name for day in days for name in day.extra))


def figure_columns(days: Sequence[Day]) -> tuple[str, ...]:
    """An editor's own column takes the place of a figure of that name."""
    aims = AIMS if any(_aims(day) for day in days) else ()
    extra = extra_columns(days)
    return tuple(name for name in (*FIGURES, *aims) if name not in extra)


def _aims(day: Day) -> dict[str, float]:
    return {name: getattr(day, name) for name in AIMS if getattr(day, name) is not None}


def _record(day: Day) -> dict[str, Any]:
    record = {name: getattr(day, name) for name in ("start", "target", *FIGURES, "examples")}
    return record | ({} if day.value is None else {"value": day.value}) | ({"extra": day.extra} if day.extra else {})


def _dated(day: Day) -> dict[str, Any]:
    return {"date": day.date.isoformat(), **_record(day), **_aims(day)}


def _json(calendar: Contents) -> str:
    head = {"format": FORMAT, "format_version": FORMAT_VERSION, **calendar.head}
    history = [
        {
            "note": edit.note,
            "dates": [date.isoformat() for date in edit._dates],
            "days": [_dated(day) for day in edit._days],
            "head": edit._head,
        }
        for edit in calendar.history
    ]
    return json_by_lines(head, days=map(_dated, calendar.days), history=history)


def _table(calendar: Contents, kind: str) -> tuple[list[str], list[list[Any]]]:
    names, extra = ["date", "weekday", "start", "target", *figure_columns(calendar.days)], extra_columns(calendar.days)
    valued = any(day.value is not None for day in calendar.days)
    rows = [
        [
            *(getattr(day, name) for name in names),
            *([day.value] if valued else []),
            " / ".join(" ".join(route) for route in day.examples),
            *(day.extra.get(name, "") for name in extra),
            FORMAT_VERSION,
            "",
        ]
        for day in calendar.days
    ]
    # The last rows, since it is the first that editors delete.
    head = json.dumps(calendar.head)
    parts = [head[at : at + _LONGEST_CELL] for at in range(0, len(head), _LONGEST_CELL)]
    if len(parts) <= len(rows):
        for number, (row, part) in enumerate(zip(rows[-len(parts) :], parts, strict=True), 1):
            row[-1] = f"{number}/{len(parts)} {part};"
    else:
        warn(f"This {kind} has too few rows to hold the settings, pins, vetoes and freeze. Save as .json to keep them.")
    if calendar.history:
        warn(f"{kind} does not keep the {counted(len(calendar.history), 'step')} of undo. Save as .json to keep them.")
    header = [*names, *([VALUE_COLUMN] if valued else []), "examples", *extra, "format_version", HEAD_COLUMN]
    return header, rows


def _javascript(calendar: Contents) -> str:
    def safe(count: float | None) -> float | str | None:
        return str(count) if isinstance(count, int) and count > _LARGEST_JAVASCRIPT_INTEGER else count

    head = calendar.head
    if calendar.history or head["pins"] or head["vetoes"] or head["frozen_until"] or head["approved"]:
        warn("JavaScript holds the puzzles, but no pins, vetoes, freeze or undo. Save as .json too, to keep those.")
    edges = head["edges"] and [safe(edge) for edge in head["edges"]]
    facts = {"rules": head["rules"], "by": head["settings"].get("by") or "routes", "edges": edges, "fingerprint": head["fingerprint"]}
    days = [(day.date, _record(day) | {"routes": safe(day.routes)}) for day in calendar.days]
    return game_module("word ladders", {"formatVersion": _MODULE_VERSION, **facts}, days)


WRITERS: dict[str, Callable[[Contents], str | bytes]] = {
    "json": _json,
    "csv": lambda calendar: csv_text(*_table(calendar, "CSV")),
    "xlsx": lambda calendar: xlsx_bytes(*_table(calendar, "xlsx")),
    "js": _javascript,
}
