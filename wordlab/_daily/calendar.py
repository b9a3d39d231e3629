"""What every calendar of daily puzzles has: days by date, a freeze, pins, a history, a table and files."""

from __future__ import annotations

import datetime as dt
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from html import escape
from itertools import compress
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, overload

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._daily import writing
from wordlab._daily.records import AIMS, DailyPuzzle, Edit, Options, is_within, plain
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import Source
from wordlab._files.write import check_version, csv_text, damaged, write_bytes, write_text, xlsx_bytes
from wordlab.words import Lexicon
from wordlab.words._text import fault, fold, language_code

D = TypeVar("D", bound=DailyPuzzle)


class MissingDayError(WordlabError, KeyError):
    __str__ = Exception.__str__  # KeyError's would put the message in quotes


@dataclass(frozen=True, repr=False)
class DailyCalendar(Generic[D]):
    """Puzzles by date. A family adds its own fields, which are saved and undone as these are."""

    _FORMAT: ClassVar[tuple[str, int]]  # its name and its version
    _DAY: ClassVar[type[Any]]
    _RECORDS: ClassVar[Mapping[str, Callable[[Any], Any]]]  # how to read the fields that JSON does not hold as they are
    _EDITS: ClassVar[tuple[str, ...]] = ("pins", "frozen_until", "word_edits")  # the fields that are an editor's work

    days: tuple[D, ...]
    _: KW_ONLY
    wordlist: str | None = None
    fingerprint: str | None = None
    language: str = "en"
    pins: tuple[dt.date, ...] = ()
    frozen_until: dt.date | None = None
    word_edits: Mapping[str, list[str]] = field(default_factory=dict, hash=False)
    history: tuple[Edit, ...] = ()
    _as_made: str = field(default="", compare=False)  # a digest of its first days, which tells if any has changed

    def __post_init__(self) -> None:
        days = [
            _checks.instance("Each day", day, self._DAY, "calendar.days[0]")
            for day in _checks.several("days", self.days)
        ]
        pins = {as_date("Each pin", date) for date in _checks.several("pins", self.pins)}
        history = _checks.several("history", self.history)
        vars(self).update(
            days=tuple(sorted(days, key=lambda day: day.date)),
            language=language_code(self.language),
            pins=tuple(sorted(pins.intersection(day.date for day in days))),
            frozen_until=None if self.frozen_until is None else as_date("frozen_until", self.frozen_until),
            word_edits={name: _checks.word_list(name, words) for name, words in dict(self.word_edits).items()},
            history=tuple(_checks.instance("Each edit", one, Edit, "calendar.history[0]") for one in history),
        )
        self._settle()
        if not self._as_made and days:
            vars(self)["_as_made"] = self._digest()

    # What a family gives

    def describe(self) -> str:
        raise NotImplementedError

    def _settle(self) -> None:
        """Check the family's own fields, and put them in the types that they are kept in."""
        raise NotImplementedError

    def _has_word(self, word: str) -> bool:
        raise NotImplementedError

    def _columns(self) -> dict[str, Any]:
        """Its own columns of `to_frame`."""
        raise NotImplementedError

    def _measures(self) -> dict[str, tuple[str, bool]]:
        """The columns that a plot can colour days by, each with its title and whether more is darker."""
        raise NotImplementedError

    def _cells(self) -> dict[str, list[Any]]:
        """Its own columns of a saved table."""
        raise NotImplementedError

    def _module(self, days: Iterable[D]) -> str:
        raise NotImplementedError

    def _objections(self, lexicon: Lexicon | None) -> dict[str, list[D]]:
        """The days that must not be published, under sentences with {} for their dates."""
        raise NotImplementedError

    @classmethod
    def _upgraded(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """The head of a file, with its history if it has one, as the present format has them."""
        raise NotImplementedError

    @classmethod
    def _read(cls, source: Source, options: Options) -> Self:
        raise NotImplementedError

    # Days

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[D]:
        return iter(self.days)

    def __reversed__(self) -> Iterator[D]:
        return reversed(self.days)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str) and not fault(word := fold(item, self.language)):
            return self._has_word(word)
        return isinstance(item, str | dt.date | np.datetime64) and as_date("The date", item) in self._by_date

    def __getitem__(self, date: DateLike) -> D:
        day = as_date("The date", date)
        found = self._by_date.get(day, [])
        if len(found) > 1:
            raise WordlabError(f"The calendar has {len(found)} puzzles on {day}. See them in calendar.to_frame().")
        if not found:
            raise MissingDayError(f"There is no puzzle on {day}. The calendar has {self.describe()}")
        return found[0]

    @cached_property
    def _by_date(self) -> dict[dt.date, list[D]]:
        found: dict[dt.date, list[D]] = {}
        for day in self:
            found.setdefault(day.date, []).append(day)
        return found

    def _doubled_dates(self) -> list[dt.date]:
        return [date for date, days in self._by_date.items() if len(days) > 1]

    def to_frame(self) -> pd.DataFrame:
        """The calendar as a table, with a row for each day.

        After the date, the weekday and the puzzle's own columns come, where any day has them: aim, predicted,
        pinned, frozen, and the other columns of the file that it was read from.
        """
        columns = {
            "date": np.array([day.date for day in self], "datetime64[s]"),
            "weekday": pd.Series([day.weekday for day in self], dtype=str),
            **self._columns(),
            **{name: np.array(values, float) for name, values in self._aims().items()},
        }
        if self.pins:
            columns["pinned"] = np.array([day.date in self.pins for day in self], bool)
        if self.frozen_until:
            columns["frozen"] = np.array([self._is_frozen(day.date) for day in self], bool)
        return pd.DataFrame(columns | {name: pd.Series(texts, dtype=str) for name, texts in self._extras().items()})

    def _aims(self) -> dict[str, list[float | None]]:
        aims = {name: [getattr(day, name) for day in self] for name in AIMS}
        return aims if any(value is not None for values in aims.values() for value in values) else {}

    def _extras(self) -> dict[str, list[str]]:
        names = dict.fromkeys(name for day in self for name in day.extra)
        return {name: [day.extra.get(name, "") for day in self] for name in names}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe()}>"

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(max_rows=14, index=False, border=0, na_rep="unknown")
        return f"<div class='tex2jax_ignore mathjax_ignore'><p>{escape(self.describe())}</p>{table}</div>"

    # Edits

    def freeze(self, until: DateLike) -> Self:
        """Fix every day up to and including a date, so that no edit changes them. It never thaws a day."""
        date = as_date("until", until)
        if not self.days or date < self.days[0].date:
            warn(f"There is no day up to {date}, so nothing was frozen. The calendar has {self.describe()}")
            return self
        date = min(date, self.days[-1].date)
        return self if self._is_frozen(date) else self._edited(f"Freeze up to {date}", frozen_until=date)

    def unfreeze(self) -> Self:
        """Thaw every day."""
        return self._edited("Unfreeze", frozen_until=None)

    def pin(self, date: DateLike) -> Self:
        """Keep a day's puzzle on its date, whatever a later refill moves."""
        day = self[date].date
        return self._edited(f"Pin {day}", pins=(*self.pins, day))

    def unpin(self, date: DateLike) -> Self:
        """Let a pinned day change again. It keeps its puzzle until it must."""
        day = as_date("The date", date)
        if day not in self.pins:
            raise WordlabError(f"{day} is not pinned. See calendar.pins.")
        return self._edited(f"Unpin {day}", pins=tuple(pin for pin in self.pins if pin != day))

    def undo(self, steps: int = 1) -> Self:
        """The calendar as it was before its last edits. This works after a save to JSON and a load too."""
        if not self.history:
            raise WordlabError("There is no edit to undo. Of saved files, only JSON keeps the history.")
        calendar = self
        for _ in range(_checks.whole_number("steps", steps, 0, len(self.history))):
            last = calendar.history[-1]
            touched = set(last._dates)
            days = (*(day for day in calendar if day.date not in touched), *last._days)
            calendar = replace(calendar, days=days, history=calendar.history[:-1], **self._arguments(last._head))
        return calendar

    def _edited(self, note: str, **changes: Any) -> Self:
        """A copy with these fields changed, and a step in its history if that made a difference."""
        after = replace(self, **changes)
        old, new, head = self._by_date, after._by_date, after._head()
        dates = tuple(date for date in sorted({*old, *new}) if old.get(date) != new.get(date))
        before = {name: value for name, value in self._head().items() if value != head[name]}
        if not dates and not before:
            return self
        edit = Edit(note, dates, tuple(day for date in dates for day in old.get(date, ())), before)
        return replace(after, history=(*self.history, edit))

    def _is_frozen(self, date: dt.date) -> bool:
        return self.frozen_until is not None and date <= self.frozen_until

    def _is_fixed(self, date: dt.date) -> bool:
        return self._is_frozen(date) or date in self.pins

    # Files

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the calendar in the format that the name ends in: .json, .csv, .xlsx, or .js or .mjs.

        JSON keeps everything, and CSV and xlsx all but the history. JavaScript is an export for a game, which is
        refused while a day is not fit to publish. A file with days or edits that this calendar has never had is first
        copied, and a warning says where.
        """
        format = writing.format_of(path)
        content, holds = self.dumps(format), None if format == "js" else self._holds
        if isinstance(content, str):
            write_text(path, content, holds)
        else:
            write_bytes(path, content, holds)

    @overload
    def dumps(self, format: Literal["json", "csv", "js"] = "json") -> str: ...
    @overload
    def dumps(self, format: str) -> str | bytes: ...
    def dumps(self, format: str = "json") -> str | bytes:
        """What `save` writes, as "json", "csv", "xlsx" or "js"."""
        if _checks.one_of("format", format, writing.FORMATS) == "js":
            module = self._module(self._publishable())
            if self.history or any(getattr(self, name) for name in self._EDITS if name != "word_edits"):
                warn("JavaScript holds the puzzles, but no pins, vetoes, freeze or undo. Save as .json to keep those.")
            return module
        head = {"format": self._FORMAT[0], "format_version": self._FORMAT[1], **self._head(), "as_made": self._as_made}
        if format == "json":
            return writing.json_text(head, days=self.days, history=self.history)
        dates: dict[str, list[Any]] = {"date": [day.date for day in self], "weekday": [day.weekday for day in self]}
        table = writing.table(head, dates | self._cells() | self._aims(), self._extras())
        if self.history:
            kind, steps = format.replace("csv", "CSV"), counted(len(self.history), "step")
            warn(f"{kind} does not keep the {steps} of undo. Save as .json to keep them.")
        return csv_text(*table) if format == "csv" else xlsx_bytes(*table)

    def _publishable(self, lexicon: Lexicon | None = None) -> tuple[D, ...]:
        """The days, for an export to players. Every export asks for them here."""
        doubled = [self._by_date[date][0] for date in self._doubled_dates()]
        objections = {"There are 2 puzzles or more on {}. Keep one.": doubled} | self._objections(lexicon)
        if found := [why.format(listed([day.date for day in days], 20)) for why, days in objections.items() if days]:
            raise WordlabError(" ".join(["The calendar cannot be published yet.", *found]))
        return self.days

    def _blocked(self, words: Iterable[str], lexicon: Lexicon | None) -> set[str]:
        """Those of the words that the editor has blocked, or else the list, or without one the bundled labels."""
        listed_words = sorted(words)
        flags = (lexicon or Lexicon(["a"], self.language))._flags("blocked", listed_words)
        blocked = set(compress(listed_words, flags)).difference(self.word_edits.get("unblock", ()))
        return blocked | set(listed_words).intersection(self.word_edits.get("block", ()))

    def _holds(self, source: Source) -> bool:
        """Whether a saved calendar has no work that this one lacks, now or in its history."""
        old = self._read(source, {"language": self.language})
        edits = {name: value for name, value in old._head().items() if name in self._EDITS and value}
        if not edits and old._as_made == old._digest():
            return True
        days = {day._identity for day in (*self.days, *(day for edit in self.history for day in edit._days))}
        heads = [self._head(), *(edit._head for edit in self.history)]
        if old.frozen_until and self._is_frozen(old.frozen_until):
            del edits["frozen_until"]
        return days.issuperset(day._identity for day in old) and all(
            any(is_within(value, head.get(name)) for head in heads) for name, value in edits.items()
        )

    def _digest(self) -> str:
        return hashlib.sha256(ascii([day._identity for day in self]).encode()).hexdigest()[:12]

    @classmethod
    def _head_names(cls) -> list[str]:
        return [one.name for one in fields(cls) if one.name not in ("days", "history", "_as_made")]

    def _head(self) -> dict[str, Any]:
        """All but the days and the history, as JSON holds it."""
        return {name: plain(getattr(self, name)) for name in self._head_names()}

    @classmethod
    def _arguments(cls, head: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that some or all of a `_head` stands for."""
        given = {name: head[name] for name in cls._head_names() if name in head}
        return given | {name: read(given[name]) for name, read in cls._RECORDS.items() if given.get(name) is not None}

    @classmethod
    def _restored(cls, name: str, saved: dict[str, Any]) -> Self:
        """The calendar in a JSON file. The head of a table is such a file without days."""
        check_version(name, saved.get("format_version"), cls._FORMAT[1])
        try:
            saved = cls._upgraded(saved, int(float(saved["format_version"])))
            head = cls._arguments({name: saved[name] for name in cls._head_names()})

            def days(records: list[dict[str, Any]]) -> tuple[D, ...]:
                return tuple(cls._DAY._from_record(record, head["language"]) for record in records)

            history = tuple(Edit(one["note"], one["dates"], days(one["days"]), one["head"]) for one in saved["history"])
            for edit in history:
                cls((), **head | cls._arguments(edit._head))  # so that undo cannot fail
            return cls(days(saved["days"]), history=history, _as_made=str(saved.get("as_made") or "unknown"), **head)
        except (AttributeError, KeyError, TypeError, ValueError, WordlabError) as error:
            raise damaged(name, error) from None


def count_column(values: list[int | None]) -> pd.Series:
    """Whole numbers of any size, some of which may be unknown."""
    fits = all(value is None or value < 2**63 for value in values)
    return pd.Series(values, dtype=object if not fits else "Int64" if None in values else np.int64)
