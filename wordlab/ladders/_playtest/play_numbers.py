"""The columns of a play log that hold numbers: hints, and times in any unit."""

from __future__ import annotations

import datetime as dt
import re
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files.table import parse_numbers
from wordlab.ladders._calendar.parsing import BLANKS, column_key

_UNITS = {0.001: "ms msec millis milliseconds", 1: "s sec secs second seconds", 60: "m min mins minute minutes"}
_SECONDS_IN = {name: size for size, names in (_UNITS | {3600: "h hour hours"}).items() for name in names.split()}
_TIMES = ("time", "duration", "elapsed", "time_taken", "time_spent", "elapsed_time", "solve_time", "play_time")
TIME_COLUMNS = (
    *_TIMES,
    *(unit for unit in _SECONDS_IN if len(unit) > 1),
    *(f"{time}_{link}{unit}" for time in _TIMES for link in ("", "in_") for unit in _SECONDS_IN),
)
_CLOCK = re.compile(r"(\d+ days?,? )?\d+(:[0-5]\d){1,2}([.,]\d+)?")
_AMOUNTS = re.compile(rf"(pt)?(\d+([.,]\d+)? ?({'|'.join(_SECONDS_IN)}) ?)+")
_LONGEST = 1e15


def is_blank(value: object) -> bool:
    return pd.api.types.is_scalar(value) and (pd.isna(value) or value == "")


def looks_like_time(name: str) -> bool:
    return not {"duration", "elapsed", "time", *_SECONDS_IN}.isdisjoint(column_key(name).split("_"))


def read_hints(cells: list[Any], places: list[str], column: str) -> list[float | None]:
    flags = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
    numbers = [flags.get(_text(cell), number) for cell, number in zip(cells, _plain(cells, column), strict=True)]
    return _checked(cells, numbers, places, column, "hints")


def read_seconds(cells: list[Any], places: list[str], column: str, name: str) -> list[float | None]:
    """A bare number is in the unit that the column's `name` gives, and else in seconds."""
    unit = next((_SECONDS_IN[part] for part in column_key(name).split("_")[::-1] if part in _SECONDS_IN), 1)
    numbers = [None if number is None else round(number * unit, 6) for number in _plain(cells, column, unit < 1)]
    spans = [_span(_text(cell)) for cell in cells]
    clocks = [span for cell, span in zip(cells, spans, strict=True) if span and _text(cell).count(":") == 2]
    if clocks and not any(span % 60 for span in clocks) and max(clocks) >= 3600:
        warn(
            f"Every time in {column} is in whole minutes, as when a spreadsheet takes 1:15 for an hour and a quarter. "
            "They were read as minutes and seconds. If that is wrong, give them in seconds."
        )
        spans = [s / 60 if s and _text(cell).count(":") == 2 else s for cell, s in zip(cells, spans, strict=True)]
    numbers = [number if span is None else span for number, span in zip(numbers, spans, strict=True)]
    return _checked(cells, numbers, places, column, "seconds")


def _text(cell: object) -> str:
    return str(cell).strip().lower() if isinstance(cell, str | dt.time | dt.timedelta) else ""


def _plain(cells: list[Any], column: str, whole: bool = False) -> list[float | None]:
    parsed = parse_numbers([_text(cell) for cell in cells], column[0].upper() + column[1:], whole)
    return [
        float(max(min(cell, _LONGEST), -1)) if isinstance(cell, Real | np.bool_) else number
        for cell, number in zip(cells, parsed, strict=True)
    ]


def _span(text: str) -> float | None:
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
