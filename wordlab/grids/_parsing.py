"""Read a grid's letters from text or from nested lists."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError
from wordlab._files.source import parse_json
from wordlab._files.table import tidy
from wordlab.words._text import fault, fold, letters

HOLE = "."
MAX_CELLS = 25_000_000
Row = Sequence[str]  # a string where every letter is one character


def parse(source: object, language: str) -> tuple[Row, ...]:
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and re.search(r"\.(txt|csv|tsv|json|xlsx)$", source)
    ):
        raise WordlabError(f"{brief(str(source))} looks like a file's name. Read it with Grid.load(path).")
    given = _text_rows(source) if isinstance(source, str) else source
    if hasattr(given, "columns"):
        given = given.to_numpy()  # type: ignore[attr-defined]
    if not isinstance(given, Iterable) or isinstance(given, bytes | dict | set):
        raise WordlabError(f"A grid is text or a list of rows, such as ['cat', 'dog'], not {brief(source)}.")
    rows = [_row(row, number, language) for number, row in enumerate(given, 1)]
    if not rows:
        raise WordlabError("The grid is empty: it has no row. Give rows of letters, such as ['cat', 'dog'].")
    return _rectangle(rows)


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise WordlabError(f"A grid of {rows:,} by {cols:,} is over the limit of {MAX_CELLS:,} cells. Make it smaller.")


def _text_rows(text: str) -> object:
    text = text.replace("\ufeff", "").strip()
    if text.startswith("["):
        return parse_json("The grid", text.replace("'", '"'))
    lines = [line.strip() for line in text.splitlines()]
    # Comments, a spreadsheet's sep= line and blank rows, and the rules of a drawn table hold no cells.
    lines = [line for line in lines if not re.fullmatch(r"#.*|```.*|sep=.|[\s,;|+:=-]*", line)]
    if len(lines) == 1:
        parts = re.split(r"\s*/\s*" if "/" in lines[0] else r"[\s,;|]+", lines[0].strip("/,;| "))
        if "/" in lines[0] or any(len(letters(fold(tidy(part)))) > 1 and part.lower() != "qu" for part in parts):
            return parts  # one line of whole rows, as in "pers latg sine ters"
    return lines


def _row(row: object, number: int, language: str) -> Row:
    if isinstance(row, str):
        text = fold(tidy(row) if row.count('"') == 2 else row, language)
        if text.isalpha():
            return letters(text)
        cells = re.split(r" *[,;|\t] *|\s+", text.strip(",;|\t "))
        if len(cells) == 1:
            cells = list(letters(tidy(cells[0])))
    elif isinstance(row, Iterable):
        cells = list(row)
    else:
        raise WordlabError(f"In the grid, row {number} is {brief(row)}. Give a string or a list of letters.")
    found = [_cell(cell, number, column, language) for column, cell in enumerate(cells, 1)]
    return "".join(found) if all(len(cell) == 1 for cell in found) else tuple(found)


def _cell(cell: object, row: int, column: int, language: str) -> str:
    text = fold(tidy(cell), language) if isinstance(cell, str) else ""
    if text in (HOLE, "qu"):
        return text[0]
    if fault(text) or len(letters(text)) > 1:
        raise WordlabError(
            f"In the grid, row {row} has {brief(cell)} in column {column}, counting from 1. "
            f"Each cell takes one letter, or '{HOLE}' for a hole."
        )
    return letters(text)[0]


def _rectangle(rows: list[Row]) -> tuple[Row, ...]:
    widths = Counter(map(len, rows))
    if len(widths) > 1:
        # A Boggle board is often written with Qu in one cell.
        shortest = min(widths)
        joined = [row.replace("qu", "q") if isinstance(row, str) and len(row) > shortest else row for row in rows]
        if all(len(row) == shortest for row in joined):
            rows, widths = joined, Counter([shortest])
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
