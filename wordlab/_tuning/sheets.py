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
from typing import Any

import numpy as np
import pandas as pd

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.dates import local_dates, parse_dates, readings
from wordlab._files.kinds import check_kind
from wordlab._files.numbers import BLANKS, is_number, parse_numbers
from wordlab._files.source import read_source
from wordlab._files.table import distinct_names, mostly, read_table

_FIGURE = re.compile(r"\d[\d.,%/: -]*")
_DATE = re.compile(r"(\w+_)?(date|day|datum|timestamp|datetime|dt|ds)(_utc)?|\w+_(at|on)")


class Sheet:
    """The index of its `table` has the lines of a file, or the labels of a DataFrame."""

    def __init__(self, role: str, given: Any, is_known: Callable[[str], object] = bool, **options: Any) -> None:
        """In a file, the header is the fullest row of names. `is_known` tells a name that it is likely to have."""
        self.is_file = isinstance(given, str | os.PathLike) or hasattr(given, "read")
        self.name, self.table = (
            _read(given, is_known, options) if self.is_file else (f"the {role}", _frame(role, given))
        )

    def column(self, name: str) -> str:
        for column in self.table:
            if key_of(column) == key_of(name):
                return column
        raise WordlabError(f"There is no column {name!r} in {self.name}, which has {self.headings()}. Mend `columns=`.")

    def headings(self) -> str:
        return listed(list(map(brief, self.table)), 12)

    def place(self, row: int) -> str:
        return f"{'Line' if self.is_file else 'Row'} {self.table.index[row]}"

    def refuse(self, column: Any, wrong: np.ndarray, cause: str) -> None:
        """Raise for the first row that is wrong, if any is."""
        for row in np.flatnonzero(wrong)[:1]:
            cell = str(self.table[column].iloc[row])
            raise WordlabError(f"{self.place(row)} of {self.name} has {brief(cell)} under {column!r}, {cause}")

    def numbers_in(self, column: str, whole: bool | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The column as floats, NaN where it has none; and which of those cells are not blank."""
        cells = self.table[column]
        if cells.dtype.kind in "biuf":
            return cells.to_numpy(float, na_value=np.nan), np.zeros(len(cells), bool)
        codes, distinct, _ = distinct_cells(cells)
        texts = [cell.strip() if isinstance(cell, str) else "" for cell in distinct]
        parsed = parse_numbers(texts, f"The column {column!r} of {self.name}", whole)
        mixed = [
            min(cell, 1e300) if isinstance(cell, Real) else one for cell, one in zip(distinct, parsed, strict=True)
        ]
        numbers = np.array(mixed, float)[codes]
        return numbers, np.isnan(numbers) & ~by_cell(cells, BLANKS.__contains__)

    def read_days(self, column: str | None, day_first: bool | None = None, timezone: str | None = None) -> np.ndarray:
        """The column as days since 1970, NaN where a cell is no date."""
        if column is None:
            return np.full(len(self.table), np.nan)
        cells = self.table[column]
        if pd.api.types.is_datetime64_dtype(cells):
            return _day_numbers(cells.to_numpy())
        codes, distinct, firsts = distinct_cells(cells)
        texts = local_dates([*zip(cells.index[firsts], map(str, distinct), strict=True)], self.name, timezone)
        if all(re.match(r"\d{4}-\d\d-\d\d($|[T ]\d)", text) for _, text in texts):  # as a million plays may have
            with suppress(ValueError):
                return _day_numbers([text[:10] for _, text in texts])[codes]
        dated, days = [at for at, (_, text) in enumerate(texts) if readings(text)], np.full(len(texts), np.nan)
        days[dated] = _day_numbers(parse_dates([texts[at] for at in dated], self.name, day_first))
        return days[codes]

    def sample(self, column: str) -> list[str]:
        """The first cells that are not blank."""
        texts = (str(cell).strip() for cell in self.table[column])
        return list(islice((text for text in texts if text.lower() not in BLANKS), 25))

    def date_column(self) -> str | None:
        """The column that is called date, or else the first that holds dates."""
        for column in sorted(self.table, key=lambda name: (key_of(name) != "date", not _DATE.fullmatch(key_of(name)))):
            is_named = _DATE.fullmatch(key_of(column))  # only then can a bare number be a date
            texts = [
                text * bool(is_named or not is_number(text) or text.count(".") > 1) for text in self.sample(column)
            ]
            if key_of(column) == "date" or mostly([bool(readings(text)) for text in texts]):
                return column
        return None


def _frame(role: str, given: Any) -> pd.DataFrame:
    table = given.to_frame() if hasattr(given, "to_frame") and not isinstance(given, pd.DataFrame) else given
    if isinstance(given, pd.Series) and given.dtype == object:  # one row of a table
        table = [given.to_dict()]
    if isinstance(table, dict | list):
        with suppress(ValueError, TypeError):
            table = pd.DataFrame(table)
    if not isinstance(table, pd.DataFrame):
        raise WordlabError(f"`{role}` must be a DataFrame or a file, with a row for each puzzle, not {brief(given)}.")
    is_dated = isinstance(next(iter(table.index), None), dt.date)
    labels = [label or ("date" if is_dated else None) for label in table.index.names]
    if all(label and label not in table.columns for label in labels):
        table = table.reset_index(names=labels)
    return table.set_axis(distinct_names(map(str, table.columns)), axis=1)


def _read(file: Any, is_known: Callable[[str], object], options: dict[str, Any]) -> tuple[str, pd.DataFrame]:
    source = read_source(file)
    if source.suffix == ".json":  # the CSV of a calendar is a table like any other
        check_kind(source)
    name, rows, _ = read_table(source, **options)
    if not rows:
        raise WordlabError(f"{name} is empty. It needs a header, and a row for each day or puzzle.")
    named = [row for row in rows[:50] if row.filled > 1 and not any(map(_FIGURE.fullmatch, row.cells))]
    header = max(named or rows[:1], key=lambda row: (any(map(is_known, row.cells)), row.filled))
    body = [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise WordlabError(
                f"Line {row.line} of {name} has more cells than the header. Put quotes around a number with a comma."
            )
    cells = {column: [row.cell(at) for row in body] for at, column in enumerate(distinct_names(header.cells))}
    return name, pd.DataFrame(cells, [row.line for row in body], dtype=object)


def _day_numbers(dates: Any) -> np.ndarray:
    days = np.asarray(dates).astype("datetime64[D]")
    return np.where(np.isnat(days), np.nan, days.astype(np.int64))


def distinct_cells(cells: pd.Series) -> tuple[np.ndarray, list[Any], np.ndarray]:
    """Which of the different cells each row has, those cells, and the first row of each. A million plays have few."""
    try:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    except TypeError:  # lists
        codes, distinct = pd.factorize(cells.map(str))
    return codes, distinct.tolist(), np.unique(codes, return_index=True)[1]


def by_cell(cells: pd.Series, read: Callable[[str], object], kind: type = bool) -> np.ndarray:
    """What `read` makes of each cell's text, in lower case."""
    codes, distinct, _ = distinct_cells(cells)
    return np.array([read(str(cell).strip().lower()) for cell in distinct], kind)[codes]


def key_of(name: str) -> str:
    """The same for solveRate, "Solve rate" and "solve (rate)". A % is a word."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name)).replace("%", " pct ")
    return "_".join(re.findall(r"[^\W_]+", spaced.casefold()))
