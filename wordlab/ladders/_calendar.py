"""The Calendar: puzzles by date."""

from __future__ import annotations

import datetime as dt
import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import write_text
from wordlab.ladders import _calendar_export, _calendar_import
from wordlab.ladders._bands import as_edges
from wordlab.ladders._day import ARROW, Day
from wordlab.ladders._rules import Rules, as_rules
from wordlab.words._text import fold, language_code


class MissingDayError(WordlabError, KeyError):
    __str__ = Exception.__str__  # KeyError's would put the message in quotes


@dataclass(frozen=True, repr=False)
class Calendar:
    """Ladder puzzles by date, from `schedule` or `Calendar.load`. It is immutable.

    ``calendar["2027-01-04"]`` is that `Day`, and a loop gives the days in order.

    Attributes
    ----------
    days : tuple of Day
    rules : Rules or None
        The rules, and below them the band edges, that the figures were counted under.
    edges : tuple of int or None
    wordlist, fingerprint : str or None
        The name and the fingerprint of the word list.
    language : str
    settings : dict
        The options that `schedule` was given.

    Examples
    --------
    >>> calendar = Calendar([Day(dt.date(2027, 1, 4), "OUGHT", "SPEAK")])
    >>> calendar["2027-01-04"].target
    'speak'
    """

    days: tuple[Day, ...]
    _: KW_ONLY
    rules: Rules | None = None
    edges: tuple[int, ...] | None = None
    wordlist: str | None = None
    fingerprint: str | None = None
    language: str = "en"
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        language = language_code(self.language)
        given = (
            _checks.instance("Each day", day, Day, "Day(date, start, target)")
            for day in _checks.several("days", self.days)
        )
        days = (replace(day, start=fold(day.start, language), target=fold(day.target, language)) for day in given)
        checked = {
            "days": tuple(sorted(days, key=lambda day: day.date)),
            "rules": None if self.rules is None else as_rules(self.rules),
            "edges": None if self.edges is None else as_edges(self.edges),
            "language": language,
            "settings": _plain_settings(self.settings),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def load(
        cls,
        path: FileLike,
        language: str | None = None,
        *,
        day_first: bool | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Calendar:
        """Read a saved calendar, or a CSV, xlsx or JSON table of date, start and target.

        A table's par, routes, band and similarity are kept as they stand; `rate` counts them afresh.
        Its other columns are kept as text.

        Parameters
        ----------
        path : path or open file
        language : str, optional
            The language of a table's words. The default is "en".
        day_first : bool, optional
            Whether 03/04/2027 is in April. Needed only where no date in the file settles it.
        encoding, sheet : str, optional
            As in `Lexicon.load`.
        """
        source = read_source(path)
        day_first = None if day_first is None else _checks.flag("day_first", day_first)
        calendar = cls(**_calendar_import.read(source, language_code(language or "en"), day_first, encoding, sheet))
        doubled = [date for date, times in Counter(day.date for day in calendar).items() if times > 1]
        if doubled:
            warn(f"{source.name} has more than one puzzle on {listed(doubled)}. All are kept in calendar.to_frame().")
        return calendar

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the calendar in the format that the name ends in: .json, .csv, or .js or .mjs.

        JSON keeps everything. The others are exports, for a spreadsheet and for a game.
        """
        write_text(path, self.dumps(format_of(path)))

    def dumps(self, format: str = "json") -> str:
        """The text that `save` writes, for the format "json", "csv" or "js"."""
        return _calendar_export.WRITERS[_checks.one_of("format", format, _calendar_export.WRITERS)](self)

    def to_frame(self) -> pd.DataFrame:
        """One row a day: date, weekday, start, target, par, routes, band, similarity and one example route."""
        days = self.days
        columns: dict[str, Any] = {"date": np.array([day.date for day in days], "datetime64[s]")}
        for name in ("weekday", "start", "target"):
            columns[name] = pd.Series([getattr(day, name) for day in days], dtype=str)
        for name in ("par", "routes", "band"):
            values = [getattr(day, name) for day in days]
            fits = all(value is None or value < 2**63 for value in values)
            columns[name] = pd.Series(values, dtype=object if not fits else "Int64" if None in values else np.int64)
        columns["similarity"] = np.array([day.similarity for day in days], float)
        columns["example"] = pd.Series([ARROW.join(day.examples[0]) if day.examples else "" for day in days], dtype=str)
        for name in _calendar_export.extra_columns(self):
            columns.setdefault(name, pd.Series([day.extra.get(name, "") for day in days], dtype=str))
        return pd.DataFrame(columns)

    @property
    def words(self) -> tuple[str, ...]:
        """The different start and target words, sorted."""
        return tuple(sorted({word for day in self for word in (day.start, day.target)}))

    def describe(self) -> str:
        """The span, the number of words and the mean similarity, in a sentence."""
        if not self.days:
            return "No days."
        known = [day.similarity for day in self if day.similarity is not None]
        meaning = f", mean similarity {np.mean(known):.3f}" if known else ""
        unknown = f" (unknown on {counted(len(self) - len(known), 'day')})" if 0 < len(known) < len(self) else ""
        span = f"{counted(len(self), 'day')} from {self.days[0].date} to {self.days[-1].date}"
        return f"{span}: {len(self.words):,} different words{meaning}{unknown}."

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[Day]:
        return iter(self.days)

    def __reversed__(self) -> Iterator[Day]:
        return reversed(self.days)

    def __contains__(self, date: object) -> bool:
        return as_date("The date", date) in self._by_date

    def __getitem__(self, date: DateLike) -> Day:
        day = as_date("The date", date)
        found = self._by_date.get(day, [])
        if len(found) > 1:
            raise WordlabError(f"The calendar has {len(found)} puzzles on {day}. See them in calendar.to_frame().")
        if not found:
            raise MissingDayError(f"There is no puzzle on {day}. The calendar has {self.describe()}")
        return found[0]

    @cached_property
    def _by_date(self) -> dict[dt.date, list[Day]]:
        found: dict[dt.date, list[Day]] = {}
        for day in self:
            found.setdefault(day.date, []).append(day)
        return found

    def __repr__(self) -> str:
        return f"<Calendar: {self.describe()}>"

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(max_rows=14, index=False, border=0, na_rep="unknown")
        return f"<p>{self.describe()}</p>{table}"


def _plain_settings(settings: Mapping[str, Any] | None) -> dict[str, Any]:
    """A copy as JSON would give it back, so that a calendar can always be saved."""
    try:
        return json.loads(json.dumps(dict(settings or {}), default=lambda value: value.tolist()))
    except (AttributeError, TypeError, ValueError):
        raise WordlabError("settings must be a dict of text, numbers and lists. Convert its other values.") from None


def format_of(path: object) -> str:
    """The format that a file's name asks for."""
    suffix = as_path(path).suffix.lower()
    if suffix not in (".json", ".csv", ".js", ".mjs"):
        raise WordlabError(f"Cannot tell the format of {_checks.brief(str(path))}. End the name in .json, .csv or .js.")
    return suffix[1:].replace("mjs", "js")
