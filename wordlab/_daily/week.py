"""What calendars of daily puzzles share: their dates, a band for each weekday, and the text of their files."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Iterable, Mapping

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import WEEKDAYS as WEEKDAYS
from wordlab._files.dates import DateLike, as_date
from wordlab._files.write import script_json

MAX_DAYS = 36_600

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


def run_of_dates(start: DateLike, days: int) -> list[dt.date]:
    first, days = as_date("start", start), _checks.whole_number("days", days, 1, MAX_DAYS)
    if (dt.date.max - first).days < days - 1:
        raise WordlabError(f"{days:,} days from {first} run past the year 9999. Start earlier.")
    return [first + dt.timedelta(offset) for offset in range(days)]


def dates_after(last: dt.date, days: int) -> list[dt.date]:
    if last == dt.date.max:
        raise WordlabError("The calendar already ends with the year 9999. Check its last date.")
    return run_of_dates(last + dt.timedelta(1), days)


def as_week(bands: object, highest: int) -> list[int | None]:
    """The option `weekday_bands`: a band for each day from Monday on, where None is any."""
    week = [None] * 7 if bands is None else _checks.several("weekday_bands", bands)
    if len(week) != 7:
        raise WordlabError(f"`weekday_bands` needs 7 bands, Monday to Sunday, not {len(week)}.")
    return [None if b is None else _checks.whole_number("Each band in `weekday_bands`", b, 1, highest) for b in week]


def json_by_lines(head: Mapping[str, object], **lists: Iterable[object]) -> str:
    """A JSON object with one item of each list on a line, so that a diff shows the days that changed."""
    fields = [f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in head.items()]
    for name, items in lists.items():
        lines = ",".join(f"\n    {json.dumps(item, ensure_ascii=False)}" for item in items)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def game_module(what: str, constants: Mapping[str, object], days: Iterable[tuple[dt.date, object]]) -> str:
    """A JavaScript module that exports the constants, `days` and `puzzleFor`."""
    return _MODULE.format(
        what=what,
        constants="\n".join(f"export const {name} = {script_json(value)};" for name, value in constants.items()),
        days="\n".join(f'  "{date}": {script_json(puzzle)},' for date, puzzle in days),
    )
