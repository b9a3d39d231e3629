"""Read text, CSV, JSON and xlsx files as rows of text cells."""

from __future__ import annotations

import csv
import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from wordlab._checks import listed
from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.limits import MAX_CELLS, check_limit, split_lines
from wordlab._files.numbers import is_number as is_number
from wordlab._files.numbers import parse_numbers as parse_numbers
from wordlab._files.source import Source, decode
from wordlab._files.write import restore_cell

_DELIMITERS = "\t;,|"
_QUOTES = "\"'“”‘’„«»"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u00ad\ufeff"))
# A lone #word, "#1 fan" and a spreadsheet's #N/A could be entries, so they are not passed over in silence.
_COMMENT = re.compile(r"\s*+(//|```|#(?![\t;,|]|\w++\s*+$|\d++ \w|N/A|[A-Z/0]++[!?]))")
_RULE = re.compile(r"(?=.*---)[-|:+ ]++$")  # of a drawn table
_REMARK = re.compile(r"(?<=[^\s,;|])(?: ++#(?!\d)|[ \t]++# ).*")
_BULLET = re.compile(r"^ *+(?:\d{1,6}[.)]|[-*•])[ \t]++", re.MULTILINE)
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
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


class Table(NamedTuple):
    """The rows that hold something. Blank rows and ``#`` comments are left out."""

    name: str
    rows: list[Row]
    notes: list[str]


def read_table(
    source: Source,
    language: str = "en",
    encoding: str | None = None,
    sheet: str | None = None,
    remarks: bool = False,
    phrases: bool = False,
) -> Table:
    """With `remarks`, text is a list of words, and goes through `without_remarks` and `without_bullets`.

    With `phrases`, spaces part cells only in a file of one line of three words or more.
    """
    notes: list[str] = []
    raw: _Rows
    if source.is_workbook:
        from wordlab._files.workbook import sheet_values

        raw = ((number, list(map(_cell_text, values))) for number, values in sheet_values(source, sheet))
    else:
        text, notes = decode(source, language, encoding)
        if source.suffix == ".json" or looks_like_json(text):
            return Table(source.name, list(_tidy_rows(_json_rows(source.name, text), False)), notes)
        raw = _text_rows(source.name, without_bullets(without_remarks(text)) if remarks else text, phrases)
    # A lone "#" over a column of row numbers is a header.
    rows = _tidy_rows(raw, is_csv=not source.is_workbook)
    return Table(source.name, [r for r in rows if not _COMMENT.match(r.cells[0]) or _is_numbered_header(r)], notes)


def _tidy_rows(raw: _Rows, is_csv: bool) -> Iterator[Row]:
    for line, originals in raw:
        cells = list(map(tidy, originals))
        if cells != originals or "'" in "".join(cells):
            originals = [restore_cell(cell.strip()) if is_csv else cell.strip() for cell in originals]
        if any(cells):
            yield Row(line, cells, () if cells == originals else originals)


def _is_numbered_header(row: Row) -> bool:
    return row.cells[0] == "#" and any(row.cells[1:])


def holds_data(line: str) -> bool:
    """Whether a line is neither blank, a comment, a code fence nor a rule."""
    return line[:1].isalnum() or bool(line.strip() and not _COMMENT.match(line) and not _RULE.match(line))


def without_remarks(text: str) -> str:
    """A list's text, where a line ends at a ``#`` that follows a space, and at any of Unicode's line breaks."""
    for mark in "\v\f\x85\u2028\u2029":
        text = text.replace(mark, "\n")
    if "#" not in text:
        return text
    # Before a quote it may be inside a cell, and between tabs it is one.
    return _REMARK.sub(lambda found: found[0] * ('"' in found[0] or "\t" in found[0].strip()), text)


def without_bullets(text: str) -> str:
    """The text without the numbers or the bullets that most of its first lines start with."""
    lines = list(filter(holds_data, text[:5000].split("\n")))
    return _BULLET.sub("", text) if mostly([bool(_BULLET.match(line)) for line in lines]) else text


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


def _text_rows(name: str, text: str, phrases: bool) -> _Rows:
    lines = [(number, line) for number, line in _records(split_lines(name, text)) if holds_data(line)]
    if lines and re.fullmatch(r'"?sep=(.)"?', lines[0][1], re.IGNORECASE):
        delimiter: str | None = lines.pop(0)[1].strip('"')[4:] or None
    else:
        delimiter = _find_delimiter([line[:10_000] for _, line in lines[:1000]], phrases)
    marks = " \t" if delimiter == " " else delimiter or ""
    check_limit(name, len(lines) + sum(map(text.count, marks)), MAX_CELLS, "cells")
    return ((number, split_cells(line, delimiter)) for number, line in lines)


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


def _find_delimiter(sample: list[str], phrases: bool) -> str | None:
    """Of the marks that most lines have, the one in the most lines; then a tab; then the one that comes first."""
    if sample and (saved := re.search(r'([\t;,|])"?format_version\b', sample[0])):  # whatever its notes hold
        return saved[1]
    bare = [re.sub(r'"[^"]*+"', "x", line) for line in sample]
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
    if phrases and not (len(bare) == 1 and len(bare[0].split()) > 2):
        return next((mark for mark in ",;\t" if any(mark in line.strip() for line in bare)), ",")
    return " " if 5 * sum(len(line.split()) > 1 for line in bare) > 4 * len(bare) else None


def _cell_text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.17e}"  # never mistaken for a number with a thousands mark
    return "" if value is None else str(value)


def _json_rows(name: str, text: str) -> _Rows:
    if re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):  # one object a line
        text = "[" + re.sub(r"\}(?=[ \t]*+\n)", "},", text) + "\n]"
    data: Any = parse_json(name, text)
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        if len(lists) == 1 and not _is_vector(data[lists[0]]):
            data = data[lists[0]]
        elif data and all(map(_is_vector, data.values())):
            data = [[word, *numbers] for word, numbers in data.items()]
        elif not any(isinstance(value, list | dict) for value in data.values()):
            counts = all(isinstance(value, int | float) and not isinstance(value, bool) for value in data.values())
            data = [{"word": word, "familiarity" if counts else "value": value} for word, value in data.items()]
        else:
            raise WordlabError(f"{name} holds several things ({listed(list(data))}). Keep one list in it.")
    if not isinstance(data, list):
        raise WordlabError(f'{name} holds no list. It should look like ["otter", "stoat"].')
    if data and all(isinstance(item, dict) for item in data):
        keys = list(dict.fromkeys(key for item in data for key in item))
        check_limit(name, len(keys) * len(data), MAX_CELLS, "cells")
        yield 0, keys
        data = [[item.get(key) for key in keys] for item in data]
    for number, item in enumerate(data, 1):
        yield number, [_cell_text(value) for value in (item if isinstance(item, list) else [item])]


def _is_vector(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, int | float) for item in value)
