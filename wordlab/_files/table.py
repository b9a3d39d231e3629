"""Read text, CSV, JSON and xlsx files as rows of text cells."""

from __future__ import annotations

import csv
import datetime as dt
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wordlab._checks import listed
from wordlab._errors import WordlabError
from wordlab._files.source import MAX_BYTES, Source, decode, parse_json, refuse_size

_DELIMITERS = "\t;,|"
_QUOTES = "\"'“”‘’„«»"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u00ad\ufeff"))
# A lone #word could be an entry, so it is not passed over in silence.
COMMENT = re.compile(r"\s*(//|#(?![\t;,|]|\w+\s*$))")
_REMARK = re.compile(r'(?<=[^\s,;|]) ++#[^"\n]*$', re.MULTILINE)
_WELL_QUOTED = re.compile(r'(?: *+(?:"(?:[^"]|"")*+"|[^"\n\t;,|]*+) *+(?:[\t;,|]|\Z))++')
_NUMBER = re.compile(r"[-+−]?(\d[\d.,'’ \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?%?")


class Row(NamedTuple):
    line: int
    cells: list[str]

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
    """With `remarks`, a line of text ends at a ``#`` that follows a space.

    With `phrases`, spaces part cells only in a file of one line of three words or more.
    """
    notes: list[str] = []
    if source.is_workbook:
        raw = _sheet_rows(source, sheet)
    elif source.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise WordlabError(f"{source.name} is in an old Office format. Save it as xlsx or CSV.")
    else:
        text, notes = decode(source, language, encoding)
        is_json = source.suffix == ".json" or re.match(r'\s*(\[\s*["\[{]|\{\s*")', text)
        raw = (
            _json_rows(source.name, text)
            if is_json
            else _text_rows(_REMARK.sub("", text) if remarks else text, phrases)
        )
    rows = (Row(line, [tidy(cell) for cell in cells]) for line, cells in raw)
    return Table(source.name, [row for row in rows if any(row.cells) and not _is_comment(row.cells)], notes)


def tidy(cell: str) -> str:
    if cell.isalpha():
        return cell
    cell = cell.translate(_INVISIBLE).strip()
    while len(cell) >= 2 and cell[0] in _QUOTES and cell[-1] in _QUOTES:
        cell = cell[1:-1].strip()
    return cell


def header_key(cell: str) -> str:
    """A column's name without its case, spacing or trailing colon."""
    return re.sub(r"[\s_-]+", "_", cell.casefold().strip(" :*"))


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def parse_numbers(cells: list[str], where: str, whole: bool | None = None) -> list[float | None]:
    """A column of numbers with either decimal mark, told from the whole column. None for a non-number.

    `whole` says whether the column holds counts, if that is known. It settles 1.234 where no other cell does.
    """
    texts = [re.sub(r"['’ \u00a0\u202f%]", "", cell).replace("−", "-") if is_number(cell) else "" for cell in cells]
    marks = {mark for text in texts if (mark := _decimal_mark(text))}
    if len(marks) > 1:
        raise WordlabError(f"{where} mixes decimal points and decimal commas. Use one of them throughout.")
    if not marks:
        if whole is None:  # beside 900, both 12.000 and 12,000 are thousands
            whole = any(re.fullmatch(r"\d{2,}", text) for text in texts)
        texts = [re.sub("[.,]", "" if whole else ".", text) for text in texts]
    decimal = marks.pop() if marks else "."
    numbers: list[float | None] = []
    for text in texts:
        try:
            numbers.append(float(text.replace("." if decimal == "," else ",", "").replace(",", ".")))
        except ValueError:
            numbers.append(None)
    return numbers


def _decimal_mark(text: str) -> str | None:
    marks = re.findall("[.,]", text)
    if len(set(marks)) == 2:
        return marks[-1]
    if len(marks) > 1:
        return "," if marks[0] == "." else "."
    return marks[0] if marks and not re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text) else None


def _is_comment(cells: list[str]) -> bool:
    # A lone "#" over a column of row numbers is a header.
    return bool(COMMENT.match(cells[0])) and not (cells[0] == "#" and any(cells[1:]))


def _text_rows(text: str, phrases: bool) -> Iterable[tuple[int, list[str]]]:
    lines = [(number, line) for number, line in _records(text) if line.strip() and not COMMENT.match(line)]
    if lines and re.fullmatch(r'"?sep=(.)"?', lines[0][1], re.IGNORECASE):
        delimiter: str | None = lines.pop(0)[1].strip('"')[-1]
    else:
        delimiter = _find_delimiter([line for _, line in lines[:1000]])
        if phrases and delimiter in (None, " ") and not (len(lines) == 1 and len(lines[0][1].split()) > 2):
            delimiter = ","
    return ((number, _split(line, delimiter)) for number, line in lines)


def _records(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines. Those of a quoted cell are joined, but a stray quote swallows nothing."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        first = at
        if lines[at].count('"') % 2 and not COMMENT.match(lines[at]):
            ends = (end for end in range(at + 1, min(at + 50, len(lines))) if lines[end].count('"') % 2)
            last = next(ends, at)
            if _WELL_QUOTED.fullmatch("\n".join(lines[at : last + 1])):
                at = last
        at += 1
        yield first + 1, lines[first] if at == first + 1 else "\n".join(lines[first:at])


def _split(line: str, delimiter: str | None) -> list[str]:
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


def _find_delimiter(sample: list[str]) -> str | None:
    """The first delimiter that splits most of the lines."""
    bare = [re.sub(r'"[^"]*"', "x", line) for line in sample]
    for delimiter in _DELIMITERS:
        if 2 * sum(delimiter in line for line in bare) >= len(bare) > 0:
            # "word 1,5" has a decimal comma, and spaces between its cells.
            if delimiter == "," and all(re.fullmatch(r"[^,]+ \d+,\d+\s*|[^,]+", line) for line in bare):
                break
            if delimiter == "\t" and not any("\t" in line.strip() for line in bare):
                continue
            return delimiter
    widths = Counter(len(line.split()) > 1 for line in bare)
    return " " if widths[True] > 4 * widths[False] else None


def _cell_text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.17e}"  # never mistaken for a number with a thousands mark
    return "" if value is None else str(value)


def _json_rows(name: str, text: str) -> Iterable[tuple[int, list[str]]]:
    lines = [line for line in text.split("\n") if line.strip()]
    one_object_a_line = len(lines) > 1 and all(re.fullmatch(r"\s*\{.*\}\s*", line) for line in lines)
    data: Any = [parse_json(name, line) for line in lines] if one_object_a_line else parse_json(name, text)
    if isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list)]
        if len(lists) == 1:
            data = data[lists[0]]
        elif not any(isinstance(value, list | dict) for value in data.values()):
            counts = all(isinstance(value, int | float) and not isinstance(value, bool) for value in data.values())
            data = [{"word": word, "familiarity" if counts else "value": value} for word, value in data.items()]
        else:
            raise WordlabError(f"{name} holds several things ({listed(list(data))}). Keep one list in it.")
    if not isinstance(data, list):
        raise WordlabError(f'{name} holds no list. It should look like ["otter", "stoat"].')
    if data and all(isinstance(item, dict) for item in data):
        keys = list(dict.fromkeys(key for item in data for key in item))
        yield 0, keys
        data = [[item.get(key) for key in keys] for item in data]
    for number, item in enumerate(data, 1):
        yield number, [_cell_text(value) for value in (item if isinstance(item, list) else [item])]


def _sheet_rows(source: Source, sheet: str | None) -> Iterable[tuple[int, list[str]]]:
    import warnings
    import zipfile

    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(source.content)).infolist()) > MAX_BYTES:
            raise refuse_size(source.name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # openpyxl's remarks on styles
            book = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True)
            sheets = {}
            for page in book.worksheets:
                page.reset_dimensions()  # some programs state a wrong size
                rows = [
                    (number, [_cell_text(value) for value in values])
                    for number, values in enumerate(page.iter_rows(values_only=True), 1)
                    if any(value is not None for value in values)
                ]
                if rows:
                    sheets[page.title] = rows
    except WordlabError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise WordlabError(f"{source.name} is not a readable xlsx file. Save it as xlsx or CSV.") from None
    if sheet in sheets:
        return sheets[sheet]
    if sheet is not None or len(sheets) > 1:
        names = listed([repr(name) for name in sheets])
        raise WordlabError(f"{source.name} has data on the sheets {names}. Choose one with sheet=.")
    return next(iter(sheets.values()), [])
