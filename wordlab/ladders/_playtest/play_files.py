"""Read play logs into records: the game's own downloads, or anyone's table."""

from __future__ import annotations

import ast
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._daily.reading import column_key, distinct_names, saved_json
from wordlab._errors import WordlabError, warn
from wordlab._files.durations import TIME_COLUMNS, is_blank, looks_like_time, read_hints, read_seconds
from wordlab._files.kinds import OtherKindError
from wordlab._files.source import Source, as_path, read_source
from wordlab._files.table import header_key, read_table
from wordlab._files.write import check_version, damaged, restore_cell
from wordlab.ladders._calendar.parsing import PAIR_COLUMNS, split_words
from wordlab.ladders._game.play import FORMAT, FORMAT_VERSION

# Each field, and the names that its column may have
NAMES = {
    **PAIR_COLUMNS,
    "chain": ("chain", "path", "route", "ladder", "words"),
    "seconds": TIME_COLUMNS,
    "outcome": ("outcome", "result", "status", "solved", "success", "won", "completed"),
    "player": ("player", "player_id", "user", "user_id", "tester"),
    "date": ("date", "day"),
    "hints": ("hints", "hints_used"),
    "refused": ("refused", "rejected", "invalid_words"),
}
_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".gz")
_Rows = list[tuple[str, list[Any]]]  # where each is, and its cells


class Record(NamedTuple):
    where: str
    fields: dict[str, Any]  # only those that the log has
    saved: dict[str, Any] | None = None  # the head of the download that it comes from
    others: Mapping[str, Any] = {}  # a table's other columns
    file: str | None = None


class _NoLogError(WordlabError):
    pass


class Reading(NamedTuple):
    columns: dict[str, str]
    language: str
    encoding: str | None
    sheet: str | None


def as_columns(columns: object) -> dict[str, str]:
    given = {} if columns is None else _checks.instance("columns", columns, Mapping, "{'chain': 'words_typed'}")  # type: ignore[type-abstract]
    if given and not given.keys() <= NAMES.keys() and set(map(str, given.values())) <= NAMES.keys():
        given = {field: name for name, field in given.items()}  # as DataFrame.rename has it
    return {_checks.one_of("A key of columns", field, NAMES): str(name) for field, name in given.items()}


def records(logs: object, reading: Reading) -> Iterator[Record]:
    """From a table, a file, a folder, or a list of those."""
    if isinstance(logs, pd.DataFrame):
        rows = [(f"Row {label}", list(row)) for label, *row in logs.itertuples()]
        names = [str(name) for name in logs.columns]
        yield from _from_rows("the table", names, rows, _field_places("the table", names, reading.columns))
    elif isinstance(logs, str | os.PathLike) and os.path.isdir(as_path(logs)):  # noqa: PTH112 - this never raises
        files = sorted(
            path for path in as_path(logs).iterdir() if path.suffix.lower() in _SUFFIXES and path.name[0] not in ".~"
        )
        if not files:
            raise WordlabError(f"The folder {logs} has no JSON, CSV or xlsx file. Put the play logs in it.")
        passed_over = []
        for file in files:
            try:
                yield from records(file, reading)
            except (OtherKindError, _NoLogError) as error:
                passed_over.append(error)
        if len(passed_over) == len(files):
            raise passed_over[0]
        for reason in passed_over:
            warn(f"Passed over a file that is no play log. {reason.marked}")
    elif isinstance(logs, str | os.PathLike) or hasattr(logs, "read"):
        source = read_source(logs)  # type: ignore[arg-type]
        yield from (record._replace(file=source.name) for record in _from_file(source, reading))
    else:
        items = _checks.several("logs", logs)
        if items and all(isinstance(item, Mapping) for item in items):
            items = [pd.DataFrame(items)]
        for item in items:
            if not isinstance(item, str | os.PathLike | pd.DataFrame) and not hasattr(item, "read"):
                raise WordlabError(f"logs takes files, a folder or a table of plays, not {brief(item)}.")
            yield from records(item, reading)


def _from_file(source: Source, reading: Reading) -> Iterator[Record]:
    if saved := saved_json(source, FORMAT, reading.language, reading.encoding):
        check_version(source.name, saved.get("format_version"), FORMAT_VERSION)
        try:
            plays = [{**play, "player": saved["player"]} for play in saved["plays"]]
        except (KeyError, TypeError) as error:
            raise damaged(source.name, error) from None
        for number, play in enumerate(plays, 1):
            yield Record(f"Play {number} of {source.name}", play, saved | {"name": source.name})
        return
    try:
        rows = read_table(source, reading.language, reading.encoding, reading.sheet).rows
    except WordlabError as error:
        raise _NoLogError(error.marked) from None
    if not rows:
        raise _NoLogError(f"{source.name} is empty. A play log needs a header, and a row for each play.")
    header = next((row for row in rows[:50] if _is_enough(_places(row.cells, reading.columns))), rows[0])
    rows = [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    body = [(f"Line {row.line}", list(map(restore_cell, row.cells))) for row in rows]
    at_of = _field_places(source.name, header.cells, reading.columns)
    if not body:
        warn(f"{source.name} has a header, but no plays.")
    for where, cells in body:
        if any(cells[len(header.cells) :]):
            raise WordlabError(f"{where} of {source.name} has more cells than the header. Put quotes around its chain.")
    yield from _from_rows(source.name, header.cells, body, at_of)


def _places(names: list[str], columns: dict[str, str]) -> dict[str, list[int]]:
    """The columns that could hold each field. A field's own name beats any other."""
    keys, taken = [column_key(name) for name in names], set(map(header_key, columns.values()))
    places = {}
    for field, spellings in NAMES.items():
        if field in columns:
            found = [at for at, name in enumerate(names) if header_key(name) == header_key(columns[field])]
        else:
            wanted = [field] if field in keys else spellings
            found = [at for at, key in enumerate(keys) if key in wanted and header_key(names[at]) not in taken]
        if found:
            places[field] = found
    return places


def _is_enough(places: dict[str, list[int]]) -> bool:
    return "target" in places and ("chain" in places or {"start", "outcome"} <= places.keys())


def _field_places(file: str, names: list[str], columns: dict[str, str]) -> dict[str, int]:
    places, have = _places(names, columns), listed([brief(name) for name in names], 12)
    for field in sorted(columns.keys() - places.keys()):
        raise _NoLogError(f"There is no column {columns[field]!r} in {file}, which has {have}. Mend `columns=`.")
    if not _is_enough(places):
        raise _NoLogError(
            f"A play log needs a target, and either a chain or a start and an outcome. The columns of {file} are "
            f"{have}. Say which is which, as in columns={{'target': 'goal_word', 'chain': 'typed'}}."
        )
    for field, found in places.items():
        if len(found) > 1:
            both = " and ".join(repr(names[at]) for at in found)
            raise WordlabError(f"In {file}, both {both} could be the {field}. Choose with columns={{{field!r}: ...}}.")
    return {field: at for field, (at,) in places.items()}


def _from_rows(file: str, names: list[str], rows: _Rows, at_of: dict[str, int]) -> Iterator[Record]:
    padded = [(where, [*cells, *[""] * (len(names) - len(cells))]) for where, cells in rows]
    rows = _without_remarks(file, padded, at_of)
    table = {field: [cells[at] for _, cells in rows] for field, at in at_of.items()}
    lines = [where for where, _ in rows]
    labels = {field: f"the column {names[at]!r} of {file}" for field, at in at_of.items()}
    if "hints" in table:
        table["hints"] = read_hints(table["hints"], lines, labels["hints"])
    if "seconds" in table:
        table["seconds"] = read_seconds(table["seconds"], lines, labels["seconds"], names[at_of["seconds"]])
    # pandas saves its index as a first column without a name.
    unused = {at: name for at, name in enumerate(distinct_names(names)) if at not in at_of.values()}
    unused = {at: name for at, name in unused.items() if at or names[0] not in ("", "Unnamed: 0")}
    unused = {at: name for at, name in unused.items() if names[at] or not all(is_blank(cells[at]) for _, cells in rows)}
    if "seconds" not in table and (time := next(filter(looks_like_time, unused.values()), None)):
        warn(f"If the column {time!r} of {file} is how long a play took, pass columns={{'seconds': {time!r}}}.")
    for index, (where, cells) in enumerate(rows):
        fields = {field: values[index] for field, values in table.items()}
        yield Record(f"{where} of {file}", fields, None, {name: cells[at] for at, name in unused.items()})


def _without_remarks(file: str, rows: _Rows, at_of: dict[str, int]) -> _Rows:
    """A row of totals, or a footer, has neither a target and a start nor a chain of words."""

    def is_play(cells: list[Any]) -> bool:
        start, target, chain = (cells[at_of[field]] if field in at_of else "" for field in ("start", "target", "chain"))
        has = [not is_blank(cell) and any(map(str.isalpha, str(cell))) for cell in (start, target, chain)]
        return sum(has) > 1 or (has[2] and len(split_words(str(chain))) > 1)

    if remarks := [where.lower() for where, cells in rows if not is_play(cells)]:
        warn(f"Skipped {counted(len(remarks), 'row')} of {file} without a pair of words: {listed(remarks)}.")
    return [row for row in rows if is_play(row[1])] if remarks else rows


def as_items(value: object) -> list[Any]:
    """A cell that holds a list: a real one, one written out by Python or JSON, or words with anything between."""
    if is_blank(value):
        return []
    if not isinstance(value, str):
        return _checks.several("A chain", value)
    if "{" in value and ":" in value:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                items = parse(value)
                return items if isinstance(items, list) else [items]
    return [] if value.strip().lower() in ("n/a", "<na>") else split_words(value)
