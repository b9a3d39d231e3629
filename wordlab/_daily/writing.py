"""A calendar as a file: JSON to keep, CSV or xlsx for a spreadsheet, a JavaScript module for a game."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab._files.source import as_path
from wordlab._files.write import csv_text, script_json, xlsx_bytes

if TYPE_CHECKING:
    from wordlab._daily.calendar import DailyCalendar

HEAD_COLUMN = "wordlab_settings"
RATED_COLUMN = "rated_as"  # the puzzle that a row's figures belong to, which shows if it has been retyped
_LONGEST_CELL = 30_000  # spreadsheets cut a cell at 32,767 characters
_HEAD_EVERY = 28  # rows

_MODULE = """\
// A calendar of {what}, made by wordlab.
{constants}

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


def format_of(path: object) -> str:
    """The format that a file's name asks for."""
    if (format := as_path(path).suffix.lower()[1:].replace("mjs", "js")) not in WRITERS:
        raise WordlabError(f"Cannot tell the format of {brief(str(path))}. End the name in .json, .csv, .xlsx or .js.")
    return format


def _head(calendar: DailyCalendar[Any]) -> dict[str, Any]:
    format, version = calendar._FORMAT
    return {"format": format, "format_version": version, **calendar._head(), "as_made": calendar._as_made}


def _json(calendar: DailyCalendar[Any]) -> str:
    """Each day and each edit has a line, so that a diff shows those that changed."""
    fields = [f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in _head(calendar).items()]
    for name, items in (("days", calendar.days), ("history", calendar.history)):
        lines = ",".join(f"\n    {json.dumps(item._record(), ensure_ascii=False)}" for item in items)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _table(calendar: DailyCalendar[Any], kind: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    dates = {"date": [day.date for day in calendar], "weekday": [day.weekday for day in calendar]}
    own, extras = dates | calendar._cells() | calendar._aims(), calendar._extras()
    own = {name: cells for name, cells in own.items() if name not in extras}  # an editor's column of that name wins
    head = json.dumps(_head(calendar) | {"columns": list(own)}).replace("_x", r"\u005fx")  # which xlsx reads as a code
    heads = _head_cells(head, len(calendar), kind)
    if calendar.history:
        warn(f"{kind} does not keep the {counted(len(calendar.history), 'step')} of undo. Save as .json to keep them.")
    columns = own | extras | {"format_version": [calendar._FORMAT[1]] * len(calendar), HEAD_COLUMN: heads}
    return list(columns), list(zip(*columns.values(), strict=True))


def _head_cells(head: str, rows: int, kind: str) -> list[str]:
    """The head in numbered parts. It stands in the first rows, the last and some between, since editors delete rows."""
    parts = [head[at : at + _LONGEST_CELL] for at in range(0, len(head), _LONGEST_CELL)]
    if len(parts) > rows:
        raise WordlabError(f"This {kind} has too few rows to hold the calendar's settings and edits. Save as .json.")
    cells, last = [""] * rows, rows - len(parts)
    for first in (*range(0, last - len(parts) + 1, _HEAD_EVERY * len(parts)), last):
        cells[first : first + len(parts)] = (f"{number}/{len(parts)} {part};" for number, part in enumerate(parts, 1))
    return cells


def _javascript(calendar: DailyCalendar[Any]) -> str:
    module = calendar._module(calendar._publishable())
    if calendar.history or any(getattr(calendar, name) for name in calendar._EDITS if name != "word_edits"):
        warn("JavaScript holds the puzzles, but no pins, vetoes, freeze or undo. Save as .json too, to keep those.")
    return module


def game_module(what: str, constants: Mapping[str, object], days: Iterable[tuple[dt.date, object]]) -> str:
    """A JavaScript module that exports the constants, `days` and `puzzleFor`."""
    return _MODULE.format(
        what=what,
        constants="\n".join(f"export const {name} = {script_json(value)};" for name, value in constants.items()),
        days="\n".join(f'  "{date}": {script_json(puzzle)},' for date, puzzle in days),
    )


WRITERS: dict[str, Callable[[DailyCalendar[Any]], str | bytes]] = {
    "json": _json,
    "csv": lambda calendar: csv_text(*_table(calendar, "CSV")),
    "xlsx": lambda calendar: xlsx_bytes(*_table(calendar, "xlsx")),
    "js": _javascript,
}
