"""A calendar as a file: JSON to keep, CSV or xlsx for a spreadsheet, a JavaScript module for a game."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Iterable, Mapping
from typing import Any

from wordlab._checks import brief
from wordlab._daily.records import DailyPuzzle, Edit
from wordlab._errors import WordlabError
from wordlab._files.source import as_path
from wordlab._files.write import script_json

FORMATS = ("json", "csv", "xlsx", "js")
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
    if (format := as_path(path).suffix.lower()[1:].replace("mjs", "js")) not in FORMATS:
        raise WordlabError(f"Cannot tell the format of {brief(str(path))}. End the name in .json, .csv, .xlsx or .js.")
    return format


def json_text(head: Mapping[str, Any], **lists: Iterable[DailyPuzzle | Edit]) -> str:
    """Each day and each edit has a line, so that a diff shows those that changed."""
    fields = [f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in head.items()]
    for name, items in lists.items():
        lines = ",".join(f"\n    {json.dumps(item._record(), ensure_ascii=False)}" for item in items)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def table(
    head: dict[str, Any], own: dict[str, list[Any]], extras: dict[str, list[str]]
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The header and the rows. An editor's column takes the place of wordlab's own of that name."""
    rows, own = len(own["date"]), {name: cells for name, cells in own.items() if name not in extras}
    text = json.dumps(head | {"columns": list(own)}).replace("_x", r"\u005fx")  # which xlsx reads as a code
    columns = own | extras | {"format_version": [head["format_version"]] * rows, HEAD_COLUMN: _head_cells(text, rows)}
    return list(columns), list(zip(*columns.values(), strict=True))


def _head_cells(head: str, rows: int) -> list[str]:
    """The head in numbered parts. It stands in the first rows, the last and some between, since editors delete rows."""
    parts = [head[at : at + _LONGEST_CELL] for at in range(0, len(head), _LONGEST_CELL)]
    if len(parts) > rows:
        raise WordlabError("This table has too few rows to hold the calendar's settings and edits. Save as .json.")
    cells, last = [""] * rows, rows - len(parts)
    for first in (*range(0, last - len(parts) + 1, _HEAD_EVERY * len(parts)), last):
        cells[first : first + len(parts)] = (f"{number}/{len(parts)} {part};" for number, part in enumerate(parts, 1))
    return cells


def game_module(what: str, constants: Mapping[str, object], days: Iterable[tuple[dt.date, object]]) -> str:
    """A JavaScript module that exports the constants, `days` and `puzzleFor`."""
    return _MODULE.format(
        what=what,
        constants="\n".join(f"export const {name} = {script_json(value)};" for name, value in constants.items()),
        days="\n".join(f'  "{date}": {script_json(puzzle)},' for date, puzzle in days),
    )
