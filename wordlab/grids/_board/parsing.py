"""Read a grid's letters from text or from nested lists."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import parse_json
from wordlab._files.limits import MAX_CELLS, check_limit, split_lines
from wordlab._files.source import looks_like_file_name
from wordlab._files.table import mostly, tidy
from wordlab._files.write import check_version
from wordlab.words._text import fault, fold, letters, usual_width

HOLE = "."
PUZZLE_VERSION = 1  # of a saved word search, whose grid is read here too
# A comment, a spreadsheet's sep= line or blank row, or the rule of a drawn table. In "#at#" each # is a hole.
_NO_CELLS = re.compile(r'"?(#+ .*?(?![Qq][Uu])\w\w|//|```).*|"?sep=."?|[\s,;|+:="-]*+')
_BETWEEN = re.compile(r"[\s,;|]+")
Row = Sequence[str]  # a string where every letter is one character


def parse(source: object, language: str) -> tuple[Row, ...]:
    if isinstance(source, os.PathLike) or looks_like_file_name(source):
        raise WordlabError(f"{brief(str(source))} looks like a file's name. Read it with Grid.load(path).")
    given: Any = _text_rows(source) if isinstance(source, str) else source
    if hasattr(given, "columns"):
        if all(isinstance(name, str) and len(name) == 1 and name.isalpha() for name in given.columns):
            warn("The table's column names are not part of the grid. If they should be, read it with `header=None`.")
        given = given.to_numpy()
    if not isinstance(given, Iterable) or isinstance(given, bytes | Mapping | Set):
        raise WordlabError(f"A grid is text or a list of rows, such as ['cat', 'dog'], not {brief(source)}.")
    given = list(given)
    if given:
        check_size(len(given), len(_row(given[0], 1, language)))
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
    # Roughly, before any work. Beyond ASCII, a letter with its marks may take several characters.
    filled = len(text) - sum(map(text.count, " \t\r\n,;|\"'[]/"))
    check_limit("The grid", filled // (1 if text.isascii() else 4) - 10_000, MAX_CELLS, "cells")
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", usual_width(text.replace("\ufeff", "")))
    every = [line.rstrip() for line in split_lines("The grid", text)]
    kept = [at for at, line in enumerate(every) if not _NO_CELLS.fullmatch(line.strip())]
    lines = [every[at] for at in kept]
    if lines and lines[0].lstrip().startswith(("{", "[")):
        return _bracketed("\n".join(lines).strip())
    # Only the first lines stand apart if a blank line follows them, and none follows the others.
    gaps = [n for n in range(1, len(kept)) if kept[n] > kept[n - 1] + 1 and not every[kept[n - 1] + 1].strip('\t ,;"')]
    lines = _without_numbering(_without_titles(lines, gaps[0] if len(gaps) == 1 else 0))
    # Empty columns at the left are a margin only if every row has them.
    margin = min((len(re.match(r"[ ,;|\t]*", line)[0].replace(" ", "")) for line in lines), default=0)  # type: ignore[index]
    lines = [re.sub(rf"^(?: *+[,;|\t]){{{margin}}}+", "", line) for line in lines] if margin else lines
    return _one_line(lines[0].strip()) if len(lines) == 1 else lines


def _bracketed(text: str) -> object:
    """The rows of JSON, or of a list or an array as Python prints it."""
    if text.startswith("{"):
        saved = parse_json("The grid", text)
        check_version("The grid", saved.get("format_version", PUZZLE_VERSION), PUZZLE_VERSION)
        rows = saved.get("grid", saved)
        return rows.split("\n") if isinstance(rows, str) else rows
    if text.count("[") != text.count("]"):
        raise WordlabError("The grid's brackets do not match, so a row may be cut off. Give the whole grid.")
    try:
        return parse_json("The grid", text)
    except WordlabError:
        if re.match(r"(\[\s*+){3}", text):  # too deep for a printed array
            raise
    parts = re.split(r"\[([^\[\]]*+)\]", text)
    if stray := re.search(r"\w+", " ".join(parts[::2])):
        raise WordlabError(f"In the grid, {brief(stray[0])} is outside the brackets of the rows. Remove the brackets.")
    cells = [re.findall(r"""''|""|[^\s,'"]+""", _unescaped(row)) for row in parts[1::2]]
    return cells[0] if len(cells) == 1 and text.count("[") == 1 else cells


def _tokens(line: str) -> list[str]:
    """The first of a line's cells or words."""
    return [cell for token in _BETWEEN.split(line[:2000]) if (cell := tidy(token))]


def _is_spaced(line: str) -> bool:
    """Whether a line is mostly single letters, or numbers, with something between."""
    tokens = _tokens(line)
    return len(tokens) > 1 and mostly([len(letters(fold(t))) == 1 or t.lower() == "qu" or t.isdigit() for t in tokens])


def _without_titles(lines: list[str], apart: int) -> list[str]:
    """The lines without up to three of words, above spaced letters or standing `apart`. A warning names them."""
    count = next((n for n, line in enumerate(lines[:4]) if _is_spaced(line) and len(lines) - n > 1), apart)
    if not 0 < count <= min(3, len(lines) - 2) or not (count == apart or all(map(_is_spaced, lines[count:50]))):
        return lines
    width = len(letters(fold("".join(_tokens(lines[-1])))))
    titles = [_tokens(line) for line in lines[:count]]
    shown = brief(" ".join(token for title in titles for token in title))
    if all(len(title) == 1 and len(letters(fold(title[0]))) == width for title in titles):
        warn(f"{shown} was read as part of the grid. If it is a title, start its line with '# '.")
        return lines
    if any(len(title) == width > 1 and mostly([len(token) < 3 for token in title]) for title in titles):
        return lines  # a row with a slip in it
    warn(f"{shown} was taken as the grid's title, and left out.")
    return lines[count:]


def _without_numbering(lines: list[str]) -> list[str]:
    """The lines without the numbers of the columns above them, or those of the rows before them."""

    def counts(tokens: list[str]) -> bool:
        return len(tokens) > 1 and any(tokens == [str(first + n) for n in range(len(tokens))] for first in (0, 1))

    if not lines or not any(map(str.isdigit, lines[0][:20] + lines[-1][:20])):
        return lines
    starts = [re.match(r'[\s,;|"]*+(\d*+)[".:)]?(?: *+[,;|\t])?', line) for line in lines]
    numbers = [start[1] for start in starts if start]
    above = _tokens(lines[0])
    has_header = counts(above[:100]) or (counts(numbers[1:]) and fold("".join(above)) in "abcdefghijklmnopqrstuvwxyz")
    if counts(numbers[has_header:]):
        lines = [line[start.end() :] for line, start in zip(lines, starts, strict=True) if start]
    return lines[has_header:]


def _unescaped(text: str) -> str:
    return re.sub(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)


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
        row = usual_width(row)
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
    elif isinstance(row, Iterable) and not isinstance(row, Mapping | Set):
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
