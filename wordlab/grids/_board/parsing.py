"""Read a grid's letters from text or from nested lists."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import parse_json
from wordlab._files.limits import MAX_CELLS, check_limit, split_lines
from wordlab._files.source import looks_like_file_name
from wordlab._files.table import mostly, tidy
from wordlab._files.write import check_version
from wordlab.grids._board.rows import Row, by_marks, cut_rows, usual_forms
from wordlab.words._text import fold, letters

PUZZLE_VERSION = 2  # of a saved word search, whose grid is read here too
# A comment, a spreadsheet's sep= line or blank row, or the rule of a drawn table. In "#at#" each # is a hole.
_NO_CELLS = re.compile(r'"?(#+ .*?(?![Qq][Uu])\w\w|//|```).*|"?sep=."?|[\s,;|+:="-]*+')
_BETWEEN = re.compile(r"[\s,;|]+")


class SavedRows(list):
    """The rows of a saved puzzle, whose cells may hold digits."""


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
    return cut_rows(list(given), language, digits=isinstance(given, SavedRows))


def saved_rows(saved: Mapping[str, Any]) -> Any:
    """The grid of a JSON object, for `Grid`. Format 1 ran each row's cells together."""
    rows = saved.get("grid", saved)
    rows = rows.split("\n") if isinstance(rows, str) else rows
    if not isinstance(rows, list) or "format_version" not in saved:
        return rows
    if saved["format_version"] == 1 and all(isinstance(row, str) and " " not in row for row in rows):
        cut = [row if row.isascii() else by_marks(row, "en") for row in rows]
        rows = cut if len(set(map(len, cut))) == 1 else rows
    return SavedRows(rows)


def _text_rows(text: str) -> object:
    # Roughly, before any work. Beyond ASCII, a letter with its marks may take several characters.
    filled = len(text) - sum(map(text.count, " \t\r\n,;|\"'[]/"))
    check_limit("The grid", filled // (1 if text.isascii() else 4) - 10_000, MAX_CELLS, "cells")
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", usual_forms(re.sub("[\ufeff\u200e\u200f]", "", text)))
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
        return saved_rows(saved)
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
    last = _tokens(lines[-1])
    width = len(last) if _is_spaced(lines[-1]) else len(letters(fold("".join(last))))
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
    sizes = {1 if cell.lower() == "qu" else len(letters(fold(tidy(cell)))) for cell in cells}
    return [line] if max(sizes) <= 1 or sizes == {1, 2} else cells
