"""Read a grid's letters from text or from nested lists."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab._files.source import looks_like_file_name, parse_json
from wordlab._files.table import tidy
from wordlab.words._text import fault, fold, letters

HOLE = "."
MAX_CELLS = 25_000_000
# A comment, a spreadsheet's sep= line or blank row, or the rule of a drawn table. In "#at#" each # is a hole.
_NO_CELLS = re.compile(r"# .*\w{3}.*|```.*|sep=.|[\s,;|+:=-]*")
Row = Sequence[str]  # a string where every letter is one character


def parse(source: object, language: str) -> tuple[Row, ...]:
    if isinstance(source, os.PathLike) or looks_like_file_name(source):
        raise WordlabError(f"{brief(str(source))} looks like a file's name. Read it with Grid.load(path).")
    given: Any = _text_rows(source) if isinstance(source, str) else source
    if hasattr(given, "columns"):
        if all(isinstance(name, str) and len(name) == 1 and name.isalpha() for name in given.columns):
            warn("The table's column names are not part of the grid. If they should be, read it with header=None.")
        given = given.to_numpy()
    if not isinstance(given, Iterable) or isinstance(given, bytes | dict | set):
        raise WordlabError(f"A grid is text or a list of rows, such as ['cat', 'dog'], not {brief(source)}.")
    given = list(given)
    rows = [_row(row, number, language) for number, row in enumerate(given, 1)]
    if len(set(map(len, rows))) > 1:
        # A board is often written with Qu in one cell. In capitals it would be two.
        shorter = [re.sub("[Qq]u", "q", row) if isinstance(row, str) else row for row in given]
        shorter = [_row(row, number, language) for number, row in enumerate(shorter, 1)]
        rows = shorter if len(set(map(len, shorter))) == 1 else rows
    if not rows:
        raise WordlabError("The grid is empty: it has no row. Give rows of letters, such as ['cat', 'dog'].")
    return _rectangle(rows)


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise WordlabError(f"A grid of {rows:,} by {cols:,} is over the limit of {MAX_CELLS:,} cells. Make it smaller.")


def _text_rows(text: str) -> object:
    text = text.replace("\ufeff", "")
    if text.lstrip().startswith("{"):
        saved = parse_json("The grid", text)
        return saved.get("grid", saved)
    if text.lstrip().startswith("["):  # JSON, or a list or an array as Python prints it
        if text.count("[") != text.count("]"):
            raise WordlabError("The grid's brackets do not match, so a row may be cut off. Give the whole grid.")
        inner = re.findall(r"\[([^\[\]]*)\]", text)
        rows = [re.findall(r"[^\s,'\"]+", _unescaped(row)) for row in inner]
        return rows[0] if len(rows) == 1 and text.count("[") == 1 else rows
    lines = [line for line in text.splitlines() if not _NO_CELLS.fullmatch(line.strip())]
    # Empty columns at the left are a margin only if every row has them.
    while lines and all(re.match(r" *[,;|\t]", line) for line in lines):
        lines = [line.lstrip(" ")[1:] for line in lines]
    return _one_line(lines[0].strip()) if len(lines) == 1 else lines


def _unescaped(text: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)


def _one_line(line: str) -> list[str]:
    """The rows of "cat/dog", "c a t | d o g" or "cat dog", or the one row of "c a t"."""
    cells = re.split(r"[\s,;|]+", line.strip("/,;| "))
    for mark in "/|;":
        parts = [part.strip() for part in line.strip(mark).split(mark)]
        if len(parts) > 1 and (mark == "/" or len(parts) < len(cells)):
            return parts
    whole_rows = any(len(letters(fold(tidy(cell)))) > 1 and cell.lower() != "qu" for cell in cells)
    return cells if whole_rows else [line]


def _row(row: object, number: int, language: str) -> Row:
    if isinstance(row, str):
        text = tidy(row) if row.count('"') == 2 else row.rstrip(",;|\t ")
        if re.match(r" *[,;|\t]", text) is None:
            text = text.strip()
        if "Qu" in text and len(text) > 2 and text.replace("Qu", "Q").isupper():
            text = text.replace("Qu", "Q")
        if (folded := fold(text, language)).isalpha() and text == text.strip():
            return letters(folded)
        cells = re.split(r" *[,;|\t] *|\s+", text)
        if len(cells) == 1:
            cells = list(letters(fold(tidy(cells[0]), language)))
    elif isinstance(row, Iterable):
        cells = list(row)
    else:
        raise WordlabError(f"In the grid, row {number} is {brief(row)}. Give a string or a list of letters.")
    found = [_cell(cell, number, column, language) for column, cell in enumerate(cells, 1)]
    return "".join(found) if all(len(cell) == 1 for cell in found) else tuple(found)


def _cell(cell: object, row: int, column: int, language: str) -> str:
    text = fold(tidy(cell), language) if isinstance(cell, str) else ""
    if text in (HOLE, "#", "qu"):
        return "q" if text == "qu" else HOLE
    if fault(text) or len(letters(text)) > 1:
        raise WordlabError(
            f"In the grid, row {row} has {brief(cell)} in column {column}, counting from 1. "
            f"Each cell takes one letter, or '{HOLE}' for a hole."
        )
    return letters(text)[0]


def _rectangle(rows: list[Row]) -> tuple[Row, ...]:
    widths = Counter(map(len, rows))
    width = widths.most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if not row:
            raise WordlabError(f"In the grid, row {number} is empty, counting from 1. Fill it, or remove it.")
        if width and len(row) != width:
            raise WordlabError(
                f"In the grid, row {number} ({brief(''.join(row))}) has {counted(len(row), 'letter')}, "
                f"where others have {width}. Make every row as long."
            )
    check_size(len(rows), width)
    return tuple(row if isinstance(row, str) else tuple(row) for row in rows)
