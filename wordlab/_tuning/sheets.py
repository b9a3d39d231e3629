"""A user's table, from a DataFrame or a file, with its columns read as numbers, dates or names."""

from __future__ import annotations

import datetime as dt
import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files.dates import local_dates, parse_dates, readings
from wordlab._files.kinds import check_kind
from wordlab._files.numbers import BLANKS
from wordlab._files.source import read_source
from wordlab._files.table import is_number, parse_numbers, read_table

_FIGURE = re.compile(r"\d[\d.,%/: -]*")
_DATE = re.compile(r"(\w+_)?(date|day|datum|timestamp|datetime|dt|ds)(_utc)?|\w+_(at|on)")


class Reading(NamedTuple):
    day_first: bool | None = None
    timezone: str | None = None
    sheet: str | None = None
    encoding: str | None = None


class Sheet(NamedTuple):
    name: str  # for messages
    table: pd.DataFrame  # its index has the lines of a file, or the labels of a DataFrame
    is_file: bool

    def place(self, row: int) -> str:
        return f"{'Line' if self.is_file else 'Row'} {self.table.index[row]}"

    def refuse(self, column: str, wrong: np.ndarray, cause: str) -> None:
        """Raise for the first row that is wrong, if any is."""
        for row in np.flatnonzero(wrong)[:1]:
            cell = str(self.table[column].iloc[row])
            raise WordlabError(f"{self.place(row)} of {self.name} has {brief(cell)} under {column!r}, {cause}")

    def numbers(self, column: str, whole: bool | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The column as floats, NaN where it has none; and which of those cells are not blank."""
        cells = self.table[column]
        if cells.dtype.kind in "biuf":
            return cells.to_numpy(float, na_value=np.nan), np.zeros(len(cells), bool)
        codes, distinct = distinct_cells(cells)
        texts = [re.sub(r"\s+%$", "%", cell.strip()) if isinstance(cell, str) else "" for cell in distinct]
        parsed = parse_numbers(texts, f"The column {column!r} of {self.name}", whole)
        numbers = np.array(
            [min(cell, 1e300) if isinstance(cell, Real) else one for cell, one in zip(distinct, parsed, strict=True)],
            float,
        )
        is_blank = np.array([str(cell).strip().lower() in BLANKS for cell in distinct], bool)
        return numbers[codes], (np.isnan(numbers) & ~is_blank)[codes]

    def days(self, column: str, reading: Reading) -> np.ndarray:
        """The column as days since 1970, NaN where a cell is no date."""
        cells = self.table[column]
        if cells.dtype.kind == "M" and not isinstance(cells.dtype, pd.DatetimeTZDtype):
            return _day_numbers(cells.to_numpy())
        codes, distinct = distinct_cells(cells)
        lines = self.table.index[np.unique(codes, return_index=True)[1]]
        texts = local_dates([*zip(lines, map(str, distinct), strict=True)], self.name, reading.timezone)
        if all(re.match(r"\d{4}-\d\d-\d\d($|[T ]\d)", text) for _, text in texts):
            with suppress(ValueError):
                return _day_numbers([text[:10] for _, text in texts])[codes]
        dated, days = [at for at, (_, text) in enumerate(texts) if readings(text)], np.full(len(texts), np.nan)
        days[dated] = _day_numbers(parse_dates([texts[at] for at in dated], self.name, reading.day_first))
        return days[codes]

    def mostly(self, column: str, fits: Callable[[str], object]) -> bool:
        """Whether most of the first cells that are not blank fit, or there are none."""
        texts = (str(cell).strip() for cell in self.table[column].dropna())
        votes = [bool(fits(text)) for text in islice((text for text in texts if text.lower() not in BLANKS), 25)]
        return 2 * sum(votes) >= len(votes)

    def date_column(self) -> str | None:
        """The column that is called date, or else the first that holds dates."""

        def holds_dates(column: str) -> bool:
            is_named = _DATE.fullmatch(key_of(column))  # only then can a bare number be one
            return not self.mostly(column, lambda _: False) and self.mostly(
                column, lambda text: (is_named or not is_number(text) or text.count(".") > 1) and readings(text)
            )

        named = [column for column in self.table if key_of(column) == "date"]
        likely = sorted(self.table, key=lambda column: not _DATE.fullmatch(key_of(column)))
        return named[0] if named else next(filter(holds_dates, likely), None)


def as_sheet(name: str, given: Any, reading: Reading, is_known: Callable[[str], object] | None = None) -> Sheet:
    """In a file, the header is the first full row of names. `is_known` tells a name that it is likely to have."""
    if isinstance(given, str | os.PathLike) or hasattr(given, "read"):
        return _read(given, reading, is_known)
    table = given.to_frame() if hasattr(given, "to_frame") and not isinstance(given, pd.DataFrame) else given
    if isinstance(given, pd.Series) and given.dtype == object:  # one row of a table
        table = [given.to_dict()]
    if isinstance(table, dict | list):
        with suppress(ValueError, TypeError):
            table = pd.DataFrame(table)
    if not isinstance(table, pd.DataFrame):
        raise WordlabError(f"`{name}` must be a DataFrame or a file, with a row for each puzzle, not {brief(given)}.")
    is_dated = isinstance(table.index, pd.DatetimeIndex) or isinstance(next(iter(table.index), None), dt.date)
    labels = [label or ("date" if is_dated else None) for label in table.index.names]
    if all(label and label not in table.columns for label in labels):
        table = table.reset_index(names=labels)
    return Sheet(f"the {name}", table.set_axis(_distinct(list(map(str, table.columns))), axis=1), False)


def _read(file: Any, reading: Reading, is_known: Callable[[str], object] | None) -> Sheet:
    source = read_source(file)
    if source.suffix == ".json":  # the CSV of a calendar is a table like any other
        check_kind(source)
    name, rows, _ = read_table(source, encoding=reading.encoding, sheet=reading.sheet)
    if not rows:
        raise WordlabError(f"{name} is empty. It needs a header, and a row for each day or puzzle.")
    widths = {row.line: len(row.cells) - row.cells.count("") for row in rows[:50]}
    named = [row for row in rows[:50] if widths[row.line] > 1 and not any(map(_FIGURE.fullmatch, row.cells))]
    known = [row for row in named if is_known and any(map(is_known, row.cells))]
    header = max(known or named or rows[:1], key=lambda row: widths[row.line])
    body = [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise WordlabError(
                f"Line {row.line} of {name} has more cells than the header. Put quotes around a number with a comma."
            )
    cells = {column: [row.cell(at) for row in body] for at, column in enumerate(_distinct(header.cells))}
    return Sheet(name, pd.DataFrame(cells, [row.line for row in body], dtype=object), True)


def _distinct(names: list[str]) -> list[str]:
    return [
        name if name and name not in names[:at] else f"{name} column {at + 1}".strip() for at, name in enumerate(names)
    ]


def _day_numbers(dates: Any) -> np.ndarray:
    days = np.asarray(dates).astype("datetime64[D]")
    return np.where(np.isnat(days), np.nan, days.astype(np.int64))


def as_dates(days: np.ndarray) -> np.ndarray:
    return days.astype("datetime64[D]").astype("datetime64[s]")


def distinct_cells(cells: pd.Series) -> tuple[np.ndarray, list[Any]]:
    """The different cells, and which of them each row has. A column of a million plays has few."""
    try:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    except TypeError:  # lists
        codes, distinct = pd.factorize(cells.map(str))
    return codes, distinct.tolist()


def key_of(name: str) -> str:
    """The same for solveRate, "Solve rate" and "solve (rate)". A % is a word."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name)).replace("%", " pct ")
    return "_".join(re.findall(r"[^\W_]+", spaced.casefold()))
