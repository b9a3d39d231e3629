"""Read a calendar: wordlab's own JSON, a game's script, or anyone's table of dates and pairs."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import Any

from wordlab._checks import brief, counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import parse_dates, readings
from wordlab._files.script import SCRIPTS, looks_like_script
from wordlab._files.source import Source, decode
from wordlab._files.table import Row, Table, parse_numbers, read_table
from wordlab._files.write import check_version, damaged, restore_cell
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.edits import Edit, checked_head, head_arguments
from wordlab.ladders._calendar.game_script import days_in
from wordlab.ladders._calendar.migrations import upgraded, upgraded_step
from wordlab.ladders._calendar.parsing import BLANKS, PAIR_COLUMNS, column_key, distinct_names, saved_json, split_words
from wordlab.ladders._calendar.writing import AIMS, FIGURES, FORMAT, FORMAT_VERSION, HEAD_COLUMN, VALUE_COLUMN
from wordlab.words._text import fault, fold

_NEEDED = {"date": ("date", "day", "datum"), **PAIR_COLUMNS}
_BARE = {"date": 0, "start": 1, "target": 2}  # the columns where there is no header
_DERIVED = ("weekday", "example", "examples", "format_version", HEAD_COLUMN)
_NUMBERS = {name: name for name in (*FIGURES, *AIMS)} | {VALUE_COLUMN: "value"}  # column -> field of Day


def read(
    source: Source, language: str, day_first: bool | None, encoding: str | None, sheet: str | None
) -> dict[str, Any]:
    """The arguments for a Calendar."""
    if saved := saved_json(source, FORMAT, language, encoding):
        return _read_saved(source.name, saved)
    text = "" if source.is_workbook else decode(source, language, encoding)[0]
    if source.suffix in SCRIPTS or looks_like_script(text):
        rows, language = days_in(source.name, text, language)
        return {"days": _read_days(source.name, [], _BARE, rows, language, day_first), "language": language}
    table = read_table(source, language, encoding, sheet)
    names, columns, rows = _find_header(table)
    head: dict[str, Any] | None = None
    with suppress(KeyError, TypeError, ValueError, RecursionError, WordlabError):
        head = _read_head([row.cell(columns[HEAD_COLUMN]) for row in rows])
    if head and head["language"] != language:  # capitals typed in since, and a code page, follow the file's language
        return read(source, head["language"], day_first, encoding, sheet)
    days = _read_days(table.name, names, columns, rows, language, day_first)
    if head is None and HEAD_COLUMN in columns:
        warn(
            f"The column {HEAD_COLUMN} of {table.name} is empty or damaged, so only the days were read: no "
            "settings, pins, vetoes or freeze. Restore the cell that the file had in its last row."
        )
    return {"days": days, "language": language} | (head or {})


def _read_saved(name: str, saved: dict[str, Any]) -> dict[str, Any]:
    check_version(name, saved.get("format_version"), FORMAT_VERSION)
    try:
        version = int(float(saved["format_version"]))
        head, history = _head(upgraded(saved, version)), []
        for edit in saved["history"] if version > 1 else []:
            before = upgraded_step(edit["head"], saved, version)
            history.append(Edit(edit["note"], edit["dates"], tuple(Day(**record) for record in edit["days"]), before))
        return {"days": tuple(Day(**record) for record in saved["days"]), "history": tuple(history), **head}
    except (KeyError, TypeError, ValueError, WordlabError) as error:
        raise damaged(name, error) from None


def _read_head(cells: list[str]) -> dict[str, Any]:
    """Join the numbered parts, which sorting may have shuffled and copying a row may have doubled."""
    parts = {int(match[1]): match[2] for cell in cells if (match := re.fullmatch(r"(\d+)/\d+ (.*);", cell))}
    saved = json.loads("".join(parts[number] for number in range(1, len(parts) + 1)))
    return _head(upgraded(saved, 4 if "past" in saved else 3 if "approved" in saved else 2))


def _head(saved: dict[str, Any]) -> dict[str, Any]:
    return checked_head(head_arguments(saved))


def _find_header(table: Table) -> tuple[list[str], dict[str, int], list[Row]]:
    """The columns' names, the position of each that wordlab knows, and the rows of data."""
    for index, row in enumerate(table.rows):
        keys = [column_key(cell) for cell in row.cells]
        found = {
            name: keys.index(match)
            for name, spellings in _NEEDED.items()
            if (match := next((spelling for spelling in spellings if spelling in keys), None))
        }
        if len(found) == len(_NEEDED):
            known = [key for key in keys if key in (*_NEEDED, *_NUMBERS) and key not in ("relatedness", *AIMS)]
            if len(set(known)) < len(known):
                raise WordlabError(f"{table.name} has two columns of one name ({row.text}). Rename one.")
            found |= {name: keys.index(name) for name in (*_NUMBERS, *_DERIVED) if name in keys}
            if "format_version" not in found or found.get("relatedness") != found.get("similarity", -2) + 1:
                found.pop("relatedness", None)  # an editor's own column, which is kept as text
            if found.get("predicted") != found.get("aim", -2) + 1 or "format_version" not in found:
                found = {name: at for name, at in found.items() if name not in AIMS}
            if "examples" in found:
                found.pop("example", None)  # so that it is kept as text
            body = [other for other in table.rows[index + 1 :] if other.cells != row.cells]
            return row.cells, found, body
        if readings(row.cell(0)) and all(row.cell(c) and not fault(row.cell(c)) for c in (1, 2)):
            if sum(sum(map(bool, above.cells)) > 2 for above in table.rows[:index]) == 0 and not any(row.cells[3:]):
                return [], _BARE, table.rows[index:]
            break
    first = f" Its first row is {brief(table.rows[0].text)}." if table.rows else " It is empty."
    raise WordlabError(f"{table.name} needs the columns date, start and target.{first} Name them so in a header.")


def _read_days(
    file: str, names: list[str], columns: dict[str, int], rows: list[Row], language: str, day_first: bool | None
) -> tuple[Day, ...]:
    # A footer, such as a total or a credit, has neither a date nor a pair.
    remarks = [row for row in rows if not _is_puzzle(row, columns)]
    rows = [row for row in rows if _is_puzzle(row, columns)]
    if not rows:
        raise WordlabError(f"There are no puzzles in {file}. Each row needs a date, a start and a target.")
    if "format_version" in columns:
        # A row that was added by hand has none.
        for version in sorted({row.cell(columns["format_version"]) for row in rows} - {""}):
            check_version(file, version, FORMAT_VERSION)

    dates = parse_dates([(row.line, row.cell(columns["date"])) for row in rows], file, day_first)
    figures = {
        field: _read_figures(file, name, rows, columns[name]) for name, field in _NUMBERS.items() if name in columns
    }
    width = max(len(row.cells) for row in rows)
    labels = distinct_names([*map(restore_cell, names), *[""] * (width - len(names))])
    days = []
    for index, (row, date) in enumerate(zip(rows, dates, strict=True)):
        try:
            start, target = (_read_word(row.cell(columns[name]), name, language) for name in ("start", "target"))
            written = row.cell(columns.get("examples", columns.get("example", len(row.cells))))
            examples = _read_routes(fold(written, language))
            cells = enumerate(row.cells)
            extra = {labels[at]: row.written(at) for at, cell in cells if cell and at not in columns.values()}
            known = {name: values[index] for name, values in figures.items()}
            days.append(Day(date, start, target, examples=examples, extra=extra, **known))
        except WordlabError as error:
            raise WordlabError(f"Line {row.line} of {file}: {error.marked}") from None
    if remarks:
        lines = listed([f"line {row.line} {brief(row.text)}" for row in remarks], 3)
        warn(f"Skipped {counted(len(remarks), 'row')} of {file} with neither a date nor a pair: {lines}.")
    return tuple(days)


def _read_routes(text: str) -> tuple[tuple[str, ...], ...]:
    """A slash parts the routes, unless it parts the words of one."""
    routes = tuple(tuple(route) for part in text.split("/") if (route := split_words(part)))
    return (tuple(split_words(text)),) if routes and max(map(len, routes)) == 1 else routes


def _is_puzzle(row: Row, columns: dict[str, int]) -> bool:
    words = (row.cell(columns[name]) for name in ("start", "target"))
    return bool(readings(row.cell(columns["date"]))) or any(not fault(word) for word in words)


def _read_word(cell: str, name: str, language: str) -> str:
    word = fold(cell, language)
    if reason := fault(word):
        raise WordlabError(f"the {name} {brief(cell)} is no word ({reason}). Mend the row, or remove it.")
    return word


def _read_figures(file: str, name: str, rows: list[Row], column: int) -> list[Any]:
    cells = [row.cell(column) for row in rows]
    whole = name in ("par", "routes", "band")
    figures: list[Any] = []
    for row, cell, number in zip(
        rows, cells, parse_numbers(cells, f"The column {name!r} of {file}", whole), strict=True
    ):
        if number is None and cell.lower() not in BLANKS:
            raise WordlabError(
                f"Line {row.line} of {file}: the {name} {brief(cell)} is not a number. Mend it, or rename the column."
            )
        if whole and number is not None and number.is_integer():
            number = int(cell) if cell.isdecimal() else int(number)
        figures.append(number)
    return figures
