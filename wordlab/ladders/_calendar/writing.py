"""A calendar as a file: JSON to keep, CSV or xlsx for a spreadsheet, a JavaScript module for a game."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from wordlab._checks import counted
from wordlab._errors import warn
from wordlab._files.write import csv_text, script_json, xlsx_bytes
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.edits import Edit

FORMAT = "wordlab-calendar"
FORMAT_VERSION = 2
VALUE_COLUMN, HEAD_COLUMN = "band_value", "wordlab_settings"
FIGURES = ("par", "routes", "band", "similarity")
_MODULE_VERSION = 1  # games read this format, so it only ever gains fields
_LONGEST_CELL = 30_000  # spreadsheets cut a cell at 32,767 characters
_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1

_MODULE = """\
// A calendar of word ladders, made by wordlab.
export const formatVersion = {version};
export const rules = {rules};
export const by = {by};
export const edges = {edges};
export const fingerprint = {fingerprint};

export const days = {{
{days}
}};

// The puzzle for a "YYYY-MM-DD" string, or for a Date's local day. Undefined where there is none.
export function puzzleFor(date = new Date()) {{
  const pad = (number, width) => String(number).padStart(width, "0");
  const key = typeof date === "string"
    ? date
    : `${{pad(date.getFullYear(), 4)}}-${{pad(date.getMonth() + 1, 2)}}-${{pad(date.getDate(), 2)}}`;
  return Object.hasOwn(days, key) ? days[key] : undefined;
}}

export default days;
"""


class Contents(NamedTuple):
    head: dict[str, Any]  # as `plain_head` gives it
    days: Sequence[Day]
    history: Sequence[Edit]


def extra_columns(days: Iterable[Day]) -> list[str]:
    return list(dict.fromkeys(name for day in days for name in day.extra))


def _record(day: Day) -> dict[str, Any]:
    record = {name: getattr(day, name) for name in ("start", "target", *FIGURES, "examples")}
    return record | ({} if day.value is None else {"value": day.value}) | ({"extra": day.extra} if day.extra else {})


def _dated(day: Day) -> dict[str, Any]:
    return {"date": day.date.isoformat(), **_record(day)}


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
    fields = [f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in head.items()]
    # One day a line, so that a diff of two calendars shows the days that changed.
    for name, items in (("days", map(_dated, calendar.days)), ("history", history)):
        lines = ",".join(f"\n    {json.dumps(item, ensure_ascii=False)}" for item in items)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _table(calendar: Contents, kind: str) -> tuple[list[str], list[list[Any]]]:
    names, extra = ["date", "weekday", "start", "target", *FIGURES], extra_columns(calendar.days)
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
    if calendar.history or head["pins"] or head["vetoes"] or head["frozen_until"]:
        warn("JavaScript holds the puzzles, but no pins, vetoes, freeze or undo. Save as .json too, to keep those.")
    return _MODULE.format(
        version=_MODULE_VERSION,
        rules=script_json(head["rules"]),
        by=script_json(head["settings"].by),
        edges=script_json(head["edges"] and [safe(edge) for edge in head["edges"]]),
        fingerprint=script_json(head["fingerprint"]),
        days="\n".join(f'  "{d.date}": {script_json(_record(d) | {"routes": safe(d.routes)})},' for d in calendar.days),
    )


WRITERS: dict[str, Callable[[Contents], str | bytes]] = {
    "json": _json,
    "csv": lambda calendar: csv_text(*_table(calendar, "CSV")),
    "xlsx": lambda calendar: xlsx_bytes(*_table(calendar, "xlsx")),
    "js": _javascript,
}
