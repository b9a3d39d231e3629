"""The Calendar: puzzles by date."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import write_bytes, write_text
from wordlab._tuning.bands import Edges
from wordlab.ladders._calendar import reading, writing
from wordlab.ladders._calendar.day import ARROW, Day
from wordlab.ladders._calendar.edits import Edit, Veto, checked_head, head_arguments, plain_head, veto_words
from wordlab.ladders._calendar.settings import ELSEWHERE, Settings
from wordlab.ladders._rules import Rules
from wordlab.words._text import fault, fold, language_code


class MissingDayError(WordlabError, KeyError):
    __str__ = Exception.__str__  # KeyError's would put the message in quotes


@dataclass(frozen=True, repr=False)
class Calendar:
    """Ladder puzzles by date, from `schedule` or `Calendar.load`. It is immutable: an edit returns a new one.

    ``calendar["2027-01-04"]`` is that `Day`, and a loop gives the days in order. ``in`` asks whether it has a
    date, or a word as a start or target.

    Attributes
    ----------
    days : tuple of Day
    rules : Rules or None
        The rules, and below them the band edges, that the figures were counted under.
    edges : tuple of numbers, or None
    wordlist, fingerprint : str or None
        The name and the fingerprint of the word list.
    language : str
    settings : Settings
        The options that `schedule` was given. `refill` and `extend` keep to them.
    pins : tuple of date
        The days that `pin` has fixed.
    vetoes : tuple of Veto
    frozen_until : date or None
        The last day that `freeze` has fixed.
    history : tuple
        The edits that `undo` can take back, oldest first. Each has a ``note`` on what it did.
    approved : tuple of pairs of words
        The pairs that `approve` has passed.
    word_edits : dict
        The editor's changes to the word list, as arguments for `Lexicon.edit`.
    past : tuple of pairs of words
        The pairs that earlier calendars published.

    Examples
    --------
    >>> calendar = Calendar([Day(dt.date(2027, 1, 4), "OUGHT", "SPEAK")])
    >>> calendar["2027-01-04"].target
    'speak'
    """

    days: tuple[Day, ...]
    _: KW_ONLY
    rules: Rules | None = None
    edges: Edges | None = None
    wordlist: str | None = None
    fingerprint: str | None = None
    language: str = "en"
    settings: Settings = field(default_factory=lambda: ELSEWHERE, hash=False)
    pins: tuple[dt.date, ...] = ()
    vetoes: tuple[Veto, ...] = ()
    frozen_until: dt.date | None = None
    history: tuple[Edit, ...] = ()
    approved: tuple[tuple[str, ...], ...] = ()
    word_edits: Mapping[str, Any] = field(default_factory=dict, hash=False)
    past: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        head = checked_head(vars(self))
        given = (
            _checks.instance("Each day", day, Day, "Day(date, start, target)")
            for day in _checks.several("days", self.days)
        )
        days = sorted((_folded(day, head["language"]) for day in given), key=lambda day: day.date)
        history, dates = _checks.several("history", self.history), {day.date for day in days}
        checked = head | {
            "days": tuple(days),
            "pins": tuple(date for date in head["pins"] if date in dates),
            "history": tuple(_checks.instance("Each edit", one, Edit, "calendar.history[0]") for one in history),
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

        It also reads one language's puzzles from the words.js of the game Pick And Mix, without running it.

        A table's par, routes, band and similarity are kept as they stand; `rate` counts them afresh.
        Its other columns are kept as text.

        Parameters
        ----------
        language : str, optional
            The language of a table's words, or the one to take from a script. The default is "en".
        day_first : bool, optional
            Whether 03/04/2027 is in April. Needed only where no date in the file settles it.
        encoding, sheet : str, optional
            As in `Lexicon.load`.

        Raises
        ------
        WordlabError
            If the file cannot be read, lacks one of the three columns, or has a date that can be read two ways.
        """
        source = read_source(path)
        day_first = None if day_first is None else _checks.flag("day_first", day_first)
        calendar = cls(**reading.read(source, language_code(language or "en"), day_first, encoding, sheet))
        if doubled := calendar._doubled_dates():
            warn(f"{source.name} has more than one puzzle on {listed(doubled)}. All are kept in calendar.to_frame().")
        return calendar

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the calendar in the format that the name ends in: .json, .csv, .xlsx, or .js or .mjs.

        JSON keeps everything, and CSV and xlsx all but the history. JavaScript is an export for a game.
        A warning names any edits that the format leaves out.

        Raises
        ------
        WordlabError
            If the name has another ending, or the file cannot be written.
        """
        content = self.dumps(format_of(path))
        if isinstance(content, str):
            write_text(path, content)
        else:
            write_bytes(path, content)

    @overload
    def dumps(self, format: Literal["json", "csv", "js"] = "json") -> str: ...
    @overload
    def dumps(self, format: str) -> str | bytes: ...
    def dumps(self, format: str = "json") -> str | bytes:
        """What `save` writes.

        Parameters
        ----------
        format : {"json", "csv", "js", "xlsx"}

        Raises
        ------
        WordlabError
            If the format is unknown, or is JavaScript and a date has two puzzles.
        """
        write = writing.WRITERS[_checks.one_of("format", format, writing.WRITERS)]
        # Looking each date up refuses a doubled one, which the keys of a script's object would hide.
        days = self.days if format in ("json", "csv", "xlsx") else [self[day.date] for day in self]
        return write(writing.Contents(plain_head(vars(self)), days, self.history))

    def to_frame(self) -> pd.DataFrame:
        """The calendar as a table, with one row a day.

        Returns
        -------
        DataFrame
            date, weekday, start, target, par, routes, band, similarity, relatedness and one example route. Where they
            apply, it also has the measure that the bands follow, pinned and frozen.
        """
        days = self.days
        columns: dict[str, Any] = {"date": np.array([day.date for day in days], "datetime64[s]")}
        for name in ("weekday", "start", "target"):
            columns[name] = pd.Series([getattr(day, name) for day in days], dtype=str)
        for name in ("par", "routes", "band"):
            columns[name] = count_column([getattr(day, name) for day in days])
        for name in writing.figure_columns(days)[3:]:
            columns[name] = np.array([getattr(day, name) for day in days], float)
        columns.setdefault(self.by, np.array([day.value for day in days], float))
        if self.pins:
            columns["pinned"] = np.array([day.date in self.pins for day in days], bool)
        if self.frozen_until:
            columns["frozen"] = np.array([self._is_frozen(day.date) for day in days], bool)
        columns["example"] = pd.Series([ARROW.join(day.examples[0]) if day.examples else "" for day in days], dtype=str)
        for name in writing.extra_columns(self):
            columns.setdefault(name, pd.Series([day.extra.get(name, "") for day in days], dtype=str))
        return pd.DataFrame(columns)

    @property
    def words(self) -> tuple[str, ...]:
        """The different start and target words, sorted."""
        return tuple(sorted({word for day in self for word in (day.start, day.target)}))

    @property
    def by(self) -> str:
        """The measure that the bands follow. Unless it is "routes", each day has its own as ``value``."""
        return self.settings.by or "routes"

    def describe(self) -> str:
        """The span, the number of words and the mean relatedness or else similarity, in a sentence."""
        if not self.days:
            return "No days."
        score = "similarity" if sum(day.relatedness is None for day in self) > len(self) / 2 else "relatedness"
        known = [value for day in self if (value := getattr(day, score)) is not None]
        meaning = f", mean {score} {np.mean(known):.3f}" if known else ""
        unknown = f" (unknown on {counted(len(self) - len(known), 'day')})" if 0 < len(known) < len(self) else ""
        span = f"{counted(len(self), 'day')} from {self.days[0].date} to {self.days[-1].date}"
        return f"{span}: {len(self.words):,} different words{meaning}{unknown}."

    # Edits that need no graph

    def freeze(self, until: DateLike) -> Calendar:
        """Fix every day up to and including a date, so that no edit changes them. It never thaws a day.

        Raises
        ------
        WordlabError
            If that is no date.

        Examples
        --------
        >>> Calendar([Day("2027-01-04", "ought", "speak")]).freeze("2027-01-04").frozen_until
        datetime.date(2027, 1, 4)
        """
        date = as_date("until", until)
        if not self.days or date < self.days[0].date:
            warn(f"There is no day up to {date}, so nothing was frozen. The calendar has {self.describe()}")
            return self
        date = min(date, self.days[-1].date)
        return self if self._is_frozen(date) else self._edited(f"Freeze up to {date}", frozen_until=date)

    def unfreeze(self) -> Calendar:
        """Thaw every day."""
        return self._edited("Unfreeze", frozen_until=None)

    def veto(self, words: str | Iterable[str], reason: str = "") -> Calendar:
        """Rule out one word as a start or target, or two words as a pair. `refill` then moves the days that use it.

        Routes may still pass through a vetoed word.

        Raises
        ------
        WordlabError
            If there are more than two words, or one is no word.

        Examples
        --------
        >>> calendar = Calendar([]).veto("might", "overused").veto(["white", "black"], "too obvious")
        >>> [str(veto) for veto in calendar.vetoes]
        ["'might' (overused)", "the pair 'black' and 'white' (too obvious)"]
        """
        veto = Veto(veto_words(words, self.language), reason)
        pairs = [{day.start, day.target} for day in self]
        if len(veto.words) == 1 and reason and {*veto.words, fold(reason, self.language)} in pairs:
            raise WordlabError(f"{reason!r} would be the reason. To veto the pair, give its two words as one list.")
        if len(veto.words) == 2 and set(veto.words) not in pairs and set(veto.words).issubset(self.words):
            warn(f"This vetoes only {Veto(veto.words)}, which no day has. To veto both words, veto each by itself.")
        others = (other for other in self.vetoes if other.words != veto.words)
        return self if veto in self.vetoes else self._edited(f"Veto {veto}", vetoes=(*others, veto))

    def unveto(self, words: str | Iterable[str]) -> Calendar:
        """Lift the veto on a word or a pair. No day moves.

        Raises
        ------
        WordlabError
            If there is no such veto.
        """
        lifted = Veto(veto_words(words, self.language))
        left = tuple(veto for veto in self.vetoes if veto.words != lifted.words)
        if left == self.vetoes:
            raise WordlabError(f"There is no veto on {lifted}. See calendar.vetoes.")
        return self._edited(f"Lift the veto on {lifted}", vetoes=left)

    def approve(self, date: DateLike) -> Calendar:
        """Record that a day's pair has been read and will do. `review` then leaves it out.

        `refill` no longer holds the filters against it, and a `schedule` that is given these verdicts counts it
        as plainly related.

        Raises
        ------
        WordlabError
            If the date has no puzzle.
        """
        day = self[date]
        return self._edited(f"Approve {day.start} to {day.target}", approved=(*self.approved, (day.start, day.target)))

    def unapprove(self, date: DateLike) -> Calendar:
        """Take back the approval of a day's pair.

        Raises
        ------
        WordlabError
            If the date has no puzzle.
        """
        day = self[date]
        others = tuple(pair for pair in self.approved if set(pair) != {day.start, day.target})
        return self._edited(f"Take back the approval of {day.start} to {day.target}", approved=others)

    def unpin(self, date: DateLike) -> Calendar:
        """Let a pinned day move again. It keeps its pair until it must.

        Raises
        ------
        WordlabError
            If the day is not pinned.
        """
        day = as_date("The date", date)
        if day not in self.pins:
            raise WordlabError(f"{day} is not pinned. See calendar.pins.")
        return self._edited(f"Unpin {day}", pins=tuple(pin for pin in self.pins if pin != day))

    def undo(self, steps: int = 1) -> Calendar:
        """The calendar as it was before its last edits. This works after a save to JSON and a load too.

        Raises
        ------
        WordlabError
            If the history has fewer steps.

        Examples
        --------
        >>> calendar = Calendar([Day("2027-01-04", "ought", "speak")])
        >>> calendar.veto("ought").freeze("2027-01-04").undo(2) == calendar
        True
        """
        if not self.history:
            raise WordlabError("There is no edit to undo. Of saved files, only JSON keeps the history.")
        calendar = self
        for _ in range(_checks.whole_number("steps", steps, 0, len(self.history))):
            last = calendar.history[-1]
            touched = set(last._dates)
            days = (*(day for day in calendar if day.date not in touched), *last._days)
            calendar = replace(calendar, days=days, history=calendar.history[:-1], **head_arguments(last._head))
        return calendar

    def _edited(self, note: str, **changes: Any) -> Calendar:
        """A copy with these fields changed, and a step in its history if that made a difference."""
        after = replace(self, **changes)
        old, new, head = self._by_date, after._by_date, plain_head(vars(after))
        dates = tuple(date for date in sorted({*old, *new}) if old.get(date) != new.get(date))
        before = {name: value for name, value in plain_head(vars(self)).items() if value != head[name]}
        if not dates and not before:
            return self
        edit = Edit(note, dates, tuple(day for date in dates for day in old.get(date, ())), before)
        return replace(after, history=(*self.history, edit))

    def _doubled_dates(self) -> list[dt.date]:
        return [date for date, days in self._by_date.items() if len(days) > 1]

    def _is_frozen(self, date: dt.date) -> bool:
        return self.frozen_until is not None and date <= self.frozen_until

    def _is_fixed(self, date: dt.date) -> bool:
        return self._is_frozen(date) or date in self.pins

    def _is_approved(self, day: Day) -> bool:
        return tuple(sorted([day.start, day.target])) in self.approved

    def _veto_on(self, start: str, target: str) -> Veto | None:
        return next((veto for veto in self.vetoes if {start, target}.issuperset(veto.words)), None)

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[Day]:
        return iter(self.days)

    def __reversed__(self) -> Iterator[Day]:
        return reversed(self.days)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str) and not fault(word := fold(item, self.language)):
            return word in self.words
        return isinstance(item, str | dt.date | np.datetime64) and as_date("The date", item) in self._by_date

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
        return f"<div class='tex2jax_ignore mathjax_ignore'><p>{self.describe()}</p>{table}</div>"


def as_calendar(calendar: object, name: str = "calendar") -> Calendar:
    return _checks.instance(name, calendar, Calendar, "ladders.Calendar.load(path)")


def count_column(values: list[int | None]) -> pd.Series:
    """Whole numbers of any size, some of which may be unknown."""
    fits = all(value is None or value < 2**63 for value in values)
    return pd.Series(values, dtype=object if not fits else "Int64" if None in values else np.int64)


def _folded(day: Day, language: str) -> Day:
    start, target = fold(day.start, language), fold(day.target, language)
    return day if (start, target) == (day.start, day.target) else replace(day, start=start, target=target)


def format_of(path: object) -> str:
    """The format that a file's name asks for."""
    suffix = as_path(path).suffix.lower()
    if suffix not in (".json", ".csv", ".xlsx", ".js", ".mjs"):
        raise WordlabError(
            f"Cannot tell the format of {_checks.brief(str(path))}. End the name in .json, .csv, .xlsx or .js."
        )
    return suffix[1:].replace("mjs", "js")
