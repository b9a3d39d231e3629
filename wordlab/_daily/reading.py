"""Read a calendar of any family: wordlab's own JSON, or anyone's table with a row for each date."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from wordlab._checks import brief, counted, flag, listed
from wordlab._daily.calendar import DailyCalendar
from wordlab._daily.records import AIMS, Options
from wordlab._daily.writing import HEAD_COLUMN
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import local_dates, parse_dates, readings
from wordlab._files.durations import BLANKS
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.kinds import check_kind
from wordlab._files.source import Source, decode
from wordlab._files.table import Row, Table, distinct_names, header_key, parse_numbers, read_table
from wordlab._files.write import check_version, restore_cell
from wordlab.words._text import language_code

C = TypeVar("C", bound=DailyCalendar[Any])
_DATE = ("date", "day", "datum", "puzzle_date", "publish_date", "print_date")


class Layout(NamedTuple):
    """How a family's puzzles stand in a table."""

    needed: Mapping[str, tuple[str, ...]]  # the puzzle's columns, each with the names that it goes by
    is_puzzle: Callable[[str], bool]  # whether a cell could be in one of those
    unnamed: Callable[[Any], dict[str, Any]]  # the columns of a JSON value that stands alone under a date
    day: Callable[[DatedTable], Callable[[Row], dict[str, Any]]]  # claims its columns, and gives a reader of rows
    fixed: Mapping[str, str] = {}  # needed columns that the caller gives one value for


def read_calendar(kind: type[C], layout: Layout, source: Source, options: Options, table: Table | None = None) -> C:
    """`table` stands for the source's own, where the family has found its rows in another way."""
    language, encoding = language_code(options.get("language") or "en"), options.get("encoding")
    if table is None and (saved := saved_json(source, kind._FORMAT[0], language, encoding)):
        calendar = kind._restored(source.name, saved)
    else:
        table = table or read_table(
            _as_records(source, layout, language, encoding), language, encoding, options.get("sheet")
        )
        dated = DatedTable(table, layout, language)
        head = dated.head(kind)
        if head is not None and head.language != language:  # capitals typed in since, and a code page, follow it
            return read_calendar(kind, layout, source, options | {"language": head.language})
        calendar = replace(
            kind((), language=language, _as_made="unknown") if head is None else head,
            days=dated.days(kind._DAY, options),
            pins=dated.saved.get("pins", ()),
        )
    if doubled := calendar._doubled_dates():
        warn(f"{source.name} has more than one puzzle on {listed(doubled)}. All are kept in calendar.to_frame().")
    return calendar


def saved_json(source: Source, format: str, language: str, encoding: str | None) -> dict[str, Any] | None:
    """The content of a file that wordlab saved in that format. None for anyone else's, which is read as a table."""
    check_kind(source, format)
    text = "" if source.is_workbook else decode(source, language, encoding)[0]
    saved = parse_json(source.name, text) if looks_like_json(text) and format in text else None
    return saved if isinstance(saved, dict) and saved.get("format") == format else None


def _as_records(source: Source, layout: Layout, language: str, encoding: str | None) -> Source:
    """JSON as a list of records, where it is keyed by date, or states something of the puzzles once for all."""
    data = None
    if not source.is_workbook and looks_like_json(text := decode(source, language, encoding)[0]):
        with suppress(WordlabError):  # it may have an object on each line, and else `read_table` says what is wrong
            data = parse_json(source.name, text)
    if not isinstance(data, dict):
        return source
    names = {name for names in layout.needed.values() for name in names}
    shared = {key: value for key, value in data.items() if column_key(key) in names and isinstance(value, str)}
    for nest in (data, *data.values()):
        if isinstance(nest, dict) and any(map(readings, nest)):
            nest = [
                (value if isinstance(value, dict) else layout.unnamed(value)) | {"date": key}
                for key, value in nest.items()
                if readings(key) or key[:1].isdigit()
            ]
        is_records = isinstance(nest, list) and nest and all(isinstance(one, dict) for one in nest)
        if is_records and any(column_key(key) in _DATE for key in nest[0]):
            return Source(source.name, json.dumps([shared | one for one in nest]).encode("utf-8-sig"))
    return source


class DatedTable:
    """The rows of a table that have a puzzle. The columns that nobody claims are kept as text."""

    def __init__(self, table: Table, layout: Layout, language: str) -> None:
        self.name, self.layout, self.language = table.name, layout, language
        self.fixed = dict(layout.fixed)
        self.header, self.columns, rows = self._find_header(table)
        self.keys = list(map(_run_together, self.header))
        # A footer, such as a total or a credit, has neither a date nor a puzzle.
        self.rows, self.footers = list[Row](), list[Row]()
        for row in rows:
            has_puzzle = any(layout.is_puzzle(row.cell(at)) for name, at in self.columns.items() if name != "date")
            (self.rows if has_puzzle or readings(self.cell(row, "date")) else self.footers).append(row)
        if not self.rows:
            raise WordlabError(f"There are no puzzles in {self.name}. Each row needs {self._needs()}.")
        self.claim("weekday")
        self.is_ours = self.claim("format_version")
        self.saved: dict[str, Any] = {}

    def _needs(self) -> str:
        *names, last = ("date", *self.layout.needed)
        return f"{', '.join(names)} and {last}"

    def _find_header(self, table: Table) -> tuple[list[str], dict[str, int], list[Row]]:
        """The columns' names, the position of each that is needed, and the rows of data."""
        needed = {"date": _DATE, **self.layout.needed}
        for index, row in enumerate(table.rows):
            keys = list(map(_run_together, row.cells))
            found = {
                name: keys.index(match)
                for name, spellings in needed.items()
                if (match := next((one for one in map(_run_together, spellings) if one in keys), None))
            }
            if len({*found, *self.fixed}) == len(needed):
                if any(keys.count(name) > 1 for name in needed):
                    raise WordlabError(f"{table.name} has two columns of one name ({row.text}). Rename one.")
                return row.cells, found, [other for other in table.rows[index + 1 :] if other.cells != row.cells]
            # A title may state what every day shares, as in "Target: POOP".
            if "date" not in found and (stated := re.fullmatch(r"([\w ]+?) *[:=,][ ,]*(\w+)", row.text)):
                names = (name for name in self.layout.needed if column_key(stated[1]) in needed[name])
                self.fixed = dict.fromkeys(names, stated[2]) | self.fixed
            bare = {name: at for at, name in enumerate(name for name in needed if name not in self.fixed)}
            if readings(row.cell(0)) and all(self.layout.is_puzzle(row.cell(at)) for at in range(1, len(bare))):
                has_header = any(sum(map(bool, above.cells)) >= max(3, len(bare)) for above in table.rows[:index])
                if not has_header and not any(row.cells[len(bare) :]):
                    return [], bare, table.rows[index:]
                break
        first = f" Its first row is {brief(table.rows[0].text)}." if table.rows else " It is empty."
        raise WordlabError(f"{table.name} needs the columns {self._needs()}.{first} Name them so in a header.")

    def claim(self, name: str, *others: str, fits: Callable[[list[str]], bool] = lambda _: True) -> bool:
        """Take as `name` the first free column that goes by one of the names, if its cells that are not blank fit."""
        for at in (at for key in map(_run_together, (name, *others)) for at, one in enumerate(self.keys) if one == key):
            is_free = name not in self.columns and at not in self.columns.values()
            if is_free and fits([cell for row in self.rows if (cell := row.cell(at)).lower() not in BLANKS]):
                self.columns[name] = at
        return name in self.columns

    def claim_ours(self, name: str) -> bool:
        """Claim a column only if wordlab wrote it, since an editor may well have one of that name."""
        return name in self.saved.get("columns", ()) and self.claim(name)

    def cell(self, row: Row, name: str) -> str:
        return (row.cell(self.columns[name]) if name in self.columns else "") or self.fixed.get(name, "")

    def figures(self, name: str, whole: bool = False) -> dict[int, Any]:
        """By line: the numbers of a column, which are None where it was not claimed."""
        if self.keys.count(_run_together(name)) > 1 and name in self.columns:
            raise WordlabError(f"{self.name} has two columns of one name ({name}). Rename one.")
        cells, figures = [self.cell(row, name) for row in self.rows], dict[int, Any]()
        numbers = parse_numbers(cells, f"The column {name!r} of {self.name}", whole)
        for row, cell, number in zip(self.rows, cells, numbers, strict=True):
            if number is None and cell.lower() not in BLANKS:
                raise WordlabError(
                    f"Line {row.line} of {self.name}: the {name} {brief(cell)} is not a number. "
                    "Mend it, or rename the column."
                )
            is_whole = whole and number is not None and number.is_integer()
            figures[row.line] = (int(cell) if cell.isdecimal() else int(number or 0)) if is_whole else number
        return figures

    def head(self, kind: type[C]) -> C | None:
        """The calendar without its days, if wordlab saved the table."""
        versions = sorted({self.cell(row, "format_version") for row in self.rows} - {""})  # a row added has none
        for version in versions:
            check_version(self.name, version, kind._FORMAT[1])
        if not self.claim(HEAD_COLUMN):
            return None
        # The parts are numbered, since sorting shuffles them.
        cells = (re.fullmatch(r"(\d+)/\d+ (.*);", self.cell(row, HEAD_COLUMN)) for row in (*self.rows, *self.footers))
        with suppress(KeyError, TypeError, ValueError, RecursionError):
            parts = {int(cell[1]): cell[2] for cell in cells if cell}
            saved = json.loads("".join(parts[number] for number in range(1, len(parts) + 1)))
            version = "3" if "approved" in saved else "2"  # of the heads that do not state it
            head = kind._restored(self.name, {"format_version": version, "days": [], "history": []} | saved)
            self.saved = saved | {"columns": list(saved.get("columns", ()))}
            return head
        warn(
            f"The column {HEAD_COLUMN} of {self.name} is empty or damaged, so only the days were read: no "
            "settings, pins, vetoes or freeze. Restore one of its cells from a copy of the file."
        )
        return None

    def days(self, day: Callable[..., Any], options: Options) -> tuple[Any, ...]:
        day_first = None if options.get("day_first") is None else flag("day_first", options["day_first"])
        cells = local_dates(
            [(row.line, self.cell(row, "date")) for row in self.rows], self.name, options.get("timezone")
        )
        dates = parse_dates(cells, self.name, day_first)
        self.claim("band")
        shared = {"band": self.figures("band", whole=True)}
        shared |= {name: self.figures(name) for name in AIMS if self.claim_ours(name)}
        own = self.layout.day(self)
        width = max(len(row.cells) for row in self.rows)
        names = distinct_names([*map(restore_cell, self.header), *[""] * (width - len(self.header))])
        unclaimed = [at for at in range(width) if at not in self.columns.values()]
        days = []
        for row, date in zip(self.rows, dates, strict=True):
            try:
                fields = {name: figures[row.line] for name, figures in shared.items()} | own(row)
                extra = {names[at]: row.written(at) for at in unclaimed if row.cell(at)} | fields.pop("extra", {})
                days.append(day(date=date, extra=extra, **fields))
            except WordlabError as error:
                raise WordlabError(f"Line {row.line} of {self.name}: {error.marked}") from None
        if self.footers:
            lines = listed([f"line {row.line} {brief(row.text)}" for row in self.footers], 3)
            warn(f"Skipped {counted(len(self.footers), 'row')} of {self.name} with no date and no puzzle: {lines}.")
        return tuple(days)


def column_key(name: str) -> str:
    """The same for startWord, "Start word" and "start (word)"."""
    return header_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[(\[]", " ", name).rstrip(")] "))


def _run_together(name: str) -> str:
    """The same for optimalSteps and OPTIMALSTEPS too."""
    return column_key(name).replace("_", "")
