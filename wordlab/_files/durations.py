"""Columns of what a play took: times in any unit, and hints."""

from __future__ import annotations

import datetime as dt
import re
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files.numbers import BLANKS, parse_numbers

_UNITS = {0.001: "ms msec millis milliseconds", 1: "s sec secs second seconds", 60: "m min mins minute minutes"}
_SECONDS_IN = {name: size for size, names in (_UNITS | {3600: "h hour hours"}).items() for name in names.split()}
_TIMES = ("time", "duration", "elapsed", "time_taken", "time_spent", "elapsed_time", "solve_time", "play_time")
TIME_COLUMNS = (
    *_TIMES,
    *(unit for unit in _SECONDS_IN if len(unit) > 1),
    *(f"{time}_{link}{unit}" for time in _TIMES for link in ("", "in_") for unit in _SECONDS_IN),
    *(f"{time}_{layout}" for time in _TIMES for layout in ("m:s", "mm:ss", "h:m:s", "h:mm:ss", "hh:mm:ss")),
)
_CLOCK = re.compile(r"(\d+ days?,? )?\d+(:[0-5]\d){1,2}([.,]\d+)?")
_AMOUNTS = re.compile(rf"(pt)?(\d+([.,]\d+)? ?({'|'.join(_SECONDS_IN)}) ?)+")
_LONGEST = 1e15


def is_blank(value: object) -> bool:
    return pd.api.types.is_scalar(value) and (pd.isna(value) or value == "")


def looks_like_time(name: str) -> bool:
    return not {"duration", "elapsed", "time", *_SECONDS_IN}.isdisjoint(_words(name))


def read_hints(cells: list[Any], places: list[str], column: str) -> list[float | None]:
    flags = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
    numbers = [flags.get(_text(cell), number) for cell, number in zip(cells, _plain(cells, column), strict=True)]
    return _checked(cells, numbers, places, column, "hints")


def read_seconds(cells: list[Any], places: list[str], column: str, name: str) -> list[float | None]:
    """A bare number is in the unit that the column's `name` gives, or in seconds. 1:15 is 75, and 0:45:00 is 2,700.

    A spreadsheet makes 1:15:00 of a typed 1:15. A column in which that may have happened is refused, unless its name
    has "h:m:s", or has "m:s", by which 1:15:00 is 75.
    """
    layout = re.search(r"(h+[:_])?m+[:_]s+(?![a-z])", name.lower())
    parts = [] if layout else _words(name)[::-1]
    unit = next((_SECONDS_IN[part] for part in parts if part in _SECONDS_IN), 1)
    numbers = [None if number is None else round(number * unit, 6) for number in _plain(cells, column, unit < 1)]
    spans = [span_seconds(_text(cell)) for cell in cells]
    clocks = {at: span for at, span in enumerate(spans) if span and _text(cells[at]).count(":") == 2}
    if layout and not layout[1]:
        spans = [span / 60 if span and at in clocks and not span % 60 else span for at, span in enumerate(spans)]
    elif not layout and clocks and not any(span % 60 for span in clocks.values()) and max(clocks.values()) >= 3600:
        at = max(clocks, key=clocks.__getitem__)
        raise WordlabError(
            f"{places[at]} of {column} has {_text(cells[at])}, and every time there is in whole minutes, as when a "
            "spreadsheet takes 1:15 for an hour and a quarter. Name the column 'time (m:s)' or 'time (h:m:s)'."
        )
    numbers = [number if span is None else span for number, span in zip(numbers, spans, strict=True)]
    return _checked(cells, numbers, places, column, "seconds")


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _text(cell: object) -> str:
    return str(cell).strip().lower() if isinstance(cell, str | dt.time | dt.timedelta) else ""


def _plain(cells: list[Any], column: str, whole: bool = False) -> list[float | None]:
    parsed = parse_numbers([_text(cell) for cell in cells], column[0].upper() + column[1:], whole)
    return [
        float(max(min(cell, _LONGEST), -1)) if isinstance(cell, Real | np.bool_) else number
        for cell, number in zip(cells, parsed, strict=True)
    ]


def span_seconds(text: str) -> float | None:
    """The seconds in 1:15, 0:01:15 or 1m 15s."""
    if len(text) > 100 or not (_CLOCK.fullmatch(text) or _AMOUNTS.fullmatch(text)):
        return None
    # pandas knows no "mins", "secs" or "msec", and no commas.
    text = re.sub(r"(?<=min|sec)s|(?<=ms)ecs?|,(?= |\d{3} ?(ms|milli))", "", text).replace(",", ".")
    try:
        return pd.Timedelta(text.upper() if text[0] == "p" else "0:" * (text.count(":") == 1) + text).total_seconds()
    except (ValueError, OverflowError):
        return None


def _checked(
    cells: list[Any], numbers: list[float | None], places: list[str], column: str, field: str
) -> list[float | None]:
    checked: list[float | None] = []
    for cell, number, where in zip(cells, numbers, places, strict=True):
        missing = is_blank(cell) or (isinstance(cell, str) and _text(cell) in BLANKS)
        if not missing and (number is None or not 0 <= number < _LONGEST):
            raise WordlabError(
                f"{where} of {column} has {brief(cell)}, which is no number of {field}. Mend it, or rename the column."
            )
        checked.append(None if missing else number)
    return checked
