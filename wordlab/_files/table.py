"""Read text, CSV, JSON and xlsx files as rows of text cells."""

from __future__ import annotations

import csv
import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from wordlab._checks import listed
from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.limits import MAX_CELLS, MAX_ENTRIES, check_limit, split_lines
from wordlab._files.numbers import parse_numbers as parse_numbers
from wordlab._files.source import Source, decode
from wordlab._files.write import restore_cell

_DELIMITERS = "\t;,|"
_QUOTES = "\"'“”‘’„«»"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u00ad\ufeff"))
# A lone #word, "#1 fan" and a spreadsheet's #N/A could be entries, so they are not passed over in silence.
_COMMENT = re.compile(r"\s*+(//|```|#(?![\t;,|]|\w++\s*+$|\d++ \w|N/A|[A-Z/0]++[!?]))")
_RULE = re.compile(r"(?=.*(---|===|___))[-=_|:+ ]++$")  # of a drawn table, or under a heading
_STATED = re.compile(r'(?i)"?sep=(.)"?')  # as a spreadsheet takes it
_WELL_QUOTED = re.compile(r'(?: *+(?:"(?:[^"]|"")*+"|[^"\n\t;,|]*+) *+(?:[\t;,|]|\Z))++')
_Rows = Iterable[tuple[int, list[str]]]


class Row(NamedTuple):
    line: int
    cells: list[str]  # through `tidy`
    originals: Sequence[str] = ()  # where they differ

    def written(self, column: int) -> str:
        """A cell of free text, such as a note, which keeps its own quotes."""
        return self.originals[column] if column < len(self.originals) else self.cell(column)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


class Table(NamedTuple):
    """The rows that hold something. Blank rows and ``#`` comments are left out."""

    name: str
    rows: list[Row]
    notes: list[str]


def read_table(
    source: Source, language: str = "en", encoding: str | None = None, sheet: str | None = None, lists: bool = False
) -> Table:
    """With `lists`, JSON may be an object of several lists, which gives a row for each."""
    name = source.name
    if source.is_workbook:
        from wordlab._files.workbook import sheet_values

        raw = ((number, list(map(_cell_text, values))) for number, values in sheet_values(source, sheet))
        return Table(name, _without_comments(_tidy_rows(raw, is_csv=False)), [])
    text, notes = decode(source, language, encoding)
    if source.suffix == ".json" or looks_like_json(text):
        return Table(name, list(_tidy_rows(_json_rows(name, text, lists), is_csv=False)), notes)
    return Table(name, text_rows(name, text), notes)


def text_rows(name: str, text: str, between: str | Callable[[str], list[str]] | None = None) -> list[Row]:
    """`between` is the mark that parts the cells, or what cuts a line into them. By default the lines show the mark."""
    lines = [(number, line) for number, line in _records(split_lines(name, text)) if holds_data(line)]
    between = between or find_delimiter([line for _, line in lines[:1000]])
    lines = lines[1:] if lines and _STATED.fullmatch(lines[0][1]) else lines
    marks = _DELIMITERS if callable(between) else " \t" if between == " " else between or ""
    check_limit(name, len(lines) + sum(map(text.count, marks)), MAX_CELLS, "cells")
    cut = between if callable(between) else partial(split_cells, delimiter=between)
    return _without_comments(_tidy_rows(((number, cut(line)) for number, line in lines), is_csv=True))


def _tidy_rows(raw: _Rows, is_csv: bool) -> Iterator[Row]:
    for line, originals in raw:
        cells = list(map(tidy, originals))
        if cells != originals or "'" in "".join(cells):
            originals = [restore_cell(cell.strip()) if is_csv else cell.strip() for cell in originals]
        if any(cells):
            yield Row(line, cells, () if cells == originals else originals)


def _without_comments(rows: Iterable[Row]) -> list[Row]:
    """A lone "#" over a column of row numbers is a header."""
    return [row for row in rows if not _COMMENT.match(row.cells[0]) or (row.cells[0] == "#" and any(row.cells[1:]))]


def holds_data(line: str) -> bool:
    """Whether a line is neither blank, a comment, a code fence nor a rule."""
    return line[:1].isalnum() or bool(line.strip() and not _COMMENT.match(line) and not _RULE.match(line))


def mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def tidy(cell: str) -> str:
    """A cell without invisible characters, and without the spaces and the quotes around it."""
    if cell.isalnum():
        return cell
    cell = (cell if cell.isascii() else cell.translate(_INVISIBLE)).strip()
    for _ in range(3):
        # The quotes of "this" or "that" are its own.
        if len(cell) < 2 or cell[0] not in _QUOTES or cell[-1] not in _QUOTES or cell[0] in cell.strip(_QUOTES):
            break
        cell = cell[1:-1].strip()
    return cell


def header_key(cell: str) -> str:
    """A column's name without its case, spacing or trailing colon."""
    return re.sub(r"[\s_-]+", "_", cell.casefold().strip(" :*"))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Names for columns, so that one without a name, or with that of another, is not lost."""
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while name in found:
            name += f" (column {number})"
        found[name] = None
    return list(found)


def _records(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines. Those of a quoted cell are joined, but a stray quote swallows nothing."""
    at = 0
    while at < len(lines):
        first = at
        if lines[at].count('"') % 2 and holds_data(lines[at]):
            ends = (end for end in range(at + 1, len(lines)) if lines[end].count('"') % 2)
            last = next(ends, at)
            if _WELL_QUOTED.fullmatch("\n".join(lines[at : last + 1])):
                at = last
        at += 1
        yield first + 1, lines[first] if at == first + 1 else "\n".join(lines[first:at])


def split_cells(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return [line]
    if delimiter == " ":
        return line.split()
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def find_delimiter(sample: list[str]) -> str | None:
    """Of the marks that most lines have, the one in the most lines; then a tab; then the one that comes first."""
    # The header of a table that wordlab saved settles it, whatever the notes hold.
    if sample and (stated := _STATED.fullmatch(sample[0]) or re.search(r'([\t;,|])"?format_version\b', sample[0])):
        return stated[1]
    bare = [re.sub(r'"[^"]*+"', "x", line[:10_000]) for line in sample]
    marks = [mark for mark in _DELIMITERS if 2 * sum(mark in line for line in bare) >= len(bare) > 0]
    if not any("\t" in line.strip() for line in bare):
        marks = [mark for mark in marks if mark != "\t"]
    if marks == [","] and all(re.fullmatch(r"[^,]+ \d+,\d+\s*|[^,]+", line) for line in bare):
        marks = []  # "word 1,5" has a decimal comma, and spaces between its cells
    if marks:
        lines = [re.sub(r"\d,\d", "", line) for line in bare]
        # A mark with a space after it is likelier to be punctuation.
        firsts = [found[0] for line in lines if (found := re.search("[;,|](?! )", line) or re.search("[;,|]", line))]
        return max(marks, key=lambda mark: (sum(mark in line for line in lines), mark == "\t", firsts.count(mark)))
    return " " if 5 * sum(len(line.split()) > 1 for line in bare) > 4 * len(bare) else None


def _cell_text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, float):  # with an exponent, it is never mistaken for a number with a thousands mark
        return str(int(value)) if value.is_integer() else f"{value:.17e}"
    return "" if value is None else str(value)


def _json_rows(name: str, text: str, several: bool) -> _Rows:
    if re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):  # one object a line
        text = "[" + re.sub(r"\}(?=[ \t]*+\n)", "},", text) + "\n]"
    data: Any = parse_json(name, text)
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        if len(lists) == 1 and not _is_vector(data[lists[0]]):
            data = data[lists[0]]
        elif data and all(map(_is_vector, data.values())):
            data = [[word, *numbers] for word, numbers in data.items()]
        elif several and len(lists) == len(data):
            data = [{"theme": key, "word": item} for key in lists for item in data[key]]
        elif not any(isinstance(value, list | dict) for value in data.values()):
            counts = all(isinstance(value, int | float) and not isinstance(value, bool) for value in data.values())
            data = [{"word": word, "familiarity" if counts else "clue": value} for word, value in data.items()]
        else:
            raise WordlabError(f"{name} holds several things ({listed(list(data))}). Keep one list in it.")
    if not isinstance(data, list):
        raise WordlabError(f'{name} holds no list. It should look like ["otter", "stoat"].')
    if data and all(isinstance(item, dict) for item in data):
        data = [record for item in data for record in _spread(item)] if several else data
        keys = list(dict.fromkeys(key for item in data for key in item))
        check_limit(name, len(keys) * len(data), MAX_CELLS, "cells")
        yield 0, keys
        data = [[item.get(key) for key in keys] for item in data]
    for number, item in enumerate(data, 1):
        yield number, [_cell_text(value) for value in (item if isinstance(item, list) else [item])]


def _spread(record: dict[str, Any]) -> list[dict[str, Any]]:
    """A record that holds a list of records, as a puzzle does its words and clues, gives a row for each."""
    for key, items in record.items():
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items):
            check_limit("A list of records", len(record) * len(items), MAX_ENTRIES, "cells")
            return [{name: record[name] for name in record if name != key} | item for item in items]
    return [record]


def _is_vector(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, int | float) for item in value)
