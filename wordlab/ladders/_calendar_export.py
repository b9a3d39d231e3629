"""A calendar as text: JSON to keep, CSV for a spreadsheet, a JavaScript module for a game."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from wordlab._files.write import csv_text, script_json
from wordlab.ladders._day import Day

if TYPE_CHECKING:
    from wordlab.ladders._calendar import Calendar

FORMAT = "wordlab-calendar"
FORMAT_VERSION = 1
FIGURES = ("par", "routes", "band", "similarity")
_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1

_MODULE = """\
// A calendar of word ladders, made by wordlab.
export const formatVersion = {version};
export const rules = {rules};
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


def extra_columns(calendar: Calendar) -> list[str]:
    return list(dict.fromkeys(name for day in calendar for name in day.extra))


def _record(day: Day) -> dict[str, Any]:
    record = {name: getattr(day, name) for name in ("start", "target", *FIGURES, "examples")}
    return record | ({"extra": day.extra} if day.extra else {})


def _json(calendar: Calendar) -> str:
    head = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "rules": calendar.rules and asdict(calendar.rules),
        **{name: getattr(calendar, name) for name in ("edges", "wordlist", "fingerprint", "language", "settings")},
    }
    # One day a line, so that a diff of two calendars shows the days that changed.
    lines = [f'  "{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in head.items()]
    days = (json.dumps({"date": day.date.isoformat(), **_record(day)}, ensure_ascii=False) for day in calendar)
    return "{\n" + "".join(lines) + '  "days": [\n' + ",\n".join(f"    {day}" for day in days) + "\n  ]\n}\n"


def _csv(calendar: Calendar) -> str:
    names, extra = ["date", "weekday", "start", "target", *FIGURES], extra_columns(calendar)
    rows = [
        [
            *(getattr(day, name) for name in names),
            " / ".join(" ".join(route) for route in day.examples),
            *(day.extra.get(name, "") for name in extra),
            FORMAT_VERSION,
        ]
        for day in calendar
    ]
    return csv_text([*names, "examples", *extra, "format_version"], rows)


def _javascript(calendar: Calendar) -> str:
    def safe(count: int | None) -> int | str | None:
        return str(count) if count is not None and count > _LARGEST_JAVASCRIPT_INTEGER else count

    # Looking each date up refuses a doubled one, which an object's keys would hide.
    days = (calendar[day.date] for day in calendar)
    return _MODULE.format(
        version=FORMAT_VERSION,
        rules=script_json(calendar.rules and asdict(calendar.rules)),
        edges=script_json(calendar.edges and [safe(edge) for edge in calendar.edges]),
        fingerprint=script_json(calendar.fingerprint),
        days="\n".join(f'  "{d.date}": {script_json(_record(d) | {"routes": safe(d.routes)})},' for d in days),
    )


WRITERS: dict[str, Callable[[Calendar], str]] = {"json": _json, "csv": _csv, "js": _javascript}
