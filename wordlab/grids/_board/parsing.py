"""Read a grid's letters from text or from nested lists."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import parse_json
from wordlab._files.limits import MAX_CELLS, check_limit, split_lines
from wordlab._files.script import unescaped
from wordlab._files.source import looks_like_file_name
from wordlab._files.table import mostly, tidy
from wordlab._files.write import check_version
from wordlab.grids._board.rows import Row, by_marks, cut_rows, cut_run, usual_forms
from wordlab.grids._board.spelling import HOLE
from wordlab.words._text import fold, letters

PUZZLE_VERSION = 2  # of a saved word search, whose grid is read here too
# A comment, a spreadsheet's sep= line or blank row, or the rule of a drawn table. In "#at#" each # is a hole.
_NO_CELLS = re.compile(r'"?(#+ .*?(?![Qq][Uu])\w\w|//|```).*|"?sep=."?|[\s,;|+:="-]*+')
# Rows and columns, as in Princeton's boards. "1 2" numbers two columns.
_SIZE = re.compile(r'[\s"]*+(?!1\W+2\W*$)([1-9]\d{,3})(?:[\s,;x×"]++(\d{1,4}))?[\s,;"]*+')
_GRID_KEYS = re.compile(r"(?i)(\w*(grid|board)|letters|tiles|cells|rows|matrix)")
_WORD_KEYS = re.compile(r"(?i)words|solution|answers")
_TALLEST = 300  # rows of a grid that has words below it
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
    if not isinstance(rows, list):
        return rows
    if saved["format_version"] == 1 and all(isinstance(row, str) and " " not in row for row in rows):
        cut = [row if row.isascii() else by_marks(row, "en") for row in rows]
        rows = cut if len(set(map(len, cut))) == 1 else rows
    return SavedRows(rows)


def _their_rows(data: Mapping[str, Any]) -> object:
    """The grid of another program's JSON: under a usual key, or else the only thing there that has a grid's shape."""
    if "ipuz.org" in str(data.get("version")):
        return _ipuz_rows(data)
    values = dict(_leaves(data))
    named = [path for path in values if _GRID_KEYS.fullmatch(path[-1]) and isinstance(values[path], list | str)]
    shaped = [path for path, value in values.items() if _is_rectangle(value) and not _WORD_KEYS.search(path[-1])]
    found = [path for path in named if path in shaped] or named or shaped
    if len(found) != 1:
        keys = listed([repr(".".join(path)) for path in found or values])
        raise WordlabError(f"It is unclear which of {keys} is the grid. Keep just one, under the key 'grid'.")
    rows = values[found[0]]
    rows = _text_rows(rows) if isinstance(rows, str) else rows
    if not isinstance(rows, list) or not rows or not all(isinstance(row, str) for row in rows):
        return rows
    # All the cells may stand in one run, of a stated width or a square.
    cells = rows if len(rows) > 3 and min(map(len, rows)) < 2 else re.findall(r"Qu|[^\s,;|]", rows[0])
    sizes = {path[-1].lower(): size for path, size in values.items() if isinstance(size, int) and size > 0}
    widths = [sizes[key] for key in ("width", "cols", "columns") if key in sizes]
    widths += [len(cells) // sizes[key] for key in ("height", "rows") if key in sizes]
    side = math.isqrt(len(cells))
    width = widths[0] if widths else side * (side * side == len(cells))
    is_run = width and (len(rows) == 1 or cells is rows)
    return [list(cells[at : at + width]) for at in range(0, len(cells), width)] if is_run else rows


def _leaves(data: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in data.items():
        yield from _leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]


def _is_rectangle(rows: object) -> bool:
    if not isinstance(rows, list) or len(rows) < 2 or not all(isinstance(row, list | str) for row in rows):
        return False
    return len(set(map(len, rows))) == 1 and any(isinstance(cell, str) and len(cell) == 1 for cell in rows[0])


def _ipuz_rows(data: Mapping[str, Any]) -> object:
    """A word search has its letters in the puzzle, and a crossword in the solution."""
    is_search = "wordsearch" in str(data.get("kind"))
    rows = data.get("puzzle" if is_search else "solution")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise WordlabError("The ipuz file has no rows of letters. Give a word search, or a solved crossword.")
    # A word with a 0 in it shows that 0 is no empty cell, though the file may not say so.
    words = data.get("solution") if is_search else None
    has_zero = isinstance(words, list | dict) and "0" in "".join(map(str, words))
    holes = (str(data.get("block", "#")), str(data.get("empty", "" if has_zero else 0)))
    cells = ([cell.get("value", cell.get("cell")) if isinstance(cell, dict) else cell for cell in row] for row in rows)
    return SavedRows([None if str(cell) in holes else cell for cell in row] for row in cells)


def _text_rows(text: str) -> object:
    # Roughly, before any work. Beyond ASCII, a letter with its marks may take several characters.
    filled = len(text) - sum(map(text.count, " \t\r\n,;|\"'[]/"))
    check_limit("The grid", filled // (1 if text.isascii() else 4) - 10_000, MAX_CELLS, "cells")
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", usual_forms(re.sub("[\ufeff\u200e\u200f]", "", text)))
    text = re.sub(r"\A(\d++)\n(?=\d++\n)", r"\1 ", text)  # a size on two lines
    every = [line.rstrip(" ") for line in split_lines("The grid", text)]
    kept = [at for at, line in enumerate(every) if not _NO_CELLS.fullmatch(line.strip())]
    lines = [every[at] for at in kept]
    if lines and lines[0].lstrip().startswith(("{", "[")):
        return _bracketed("\n".join(lines).strip())
    if len(lines) > 1 and (size := _SIZE.fullmatch(lines[0])):
        return _of_size(size, _without_numbering(lines[1:]))
    # A blank line or a rule
    gaps = [
        n for n in range(1, len(kept)) if kept[n] > kept[n - 1] + 1 and not every[kept[n - 1] + 1].strip('\t ,;"-=')
    ]
    lines = lines[: _end_of_grid(lines, gaps)]
    # Only the first lines stand apart if a blank line follows them, and none follows the others.
    gaps = [gap for gap in gaps if gap < len(lines)]
    lines = _without_numbering(_without_titles(lines, gaps[0] if len(gaps) == 1 else 0))
    return _one_line(lines[0].strip(" \t,")) if len(lines) == 1 else _with_holes(lines)


def _of_size(size: re.Match[str], lines: list[str]) -> list[str]:
    """The rows that a size, in either order, announces. Words may follow them."""
    sides = int(size[1]), int(size[2] or size[1])
    for height, width in (sides, sides[::-1]):
        rows, is_ended = _with_holes(lines[:height]), not any(map(_is_spaced, lines[height : height + 1]))
        if len(rows) == height and is_ended and len(cut_run(rows[0], "en")) == width:
            return rows
    raise WordlabError(f"The grid starts with the size {size[0].strip()!r}, which its rows do not have. Mend it.")


def _with_holes(lines: list[str]) -> list[str]:
    """In a table, empty cells are holes, as far as the longest row goes. Those that start every row are a margin."""
    margin = min((len(re.match(r"[ ,;|\t]*", line)[0].replace(" ", "")) for line in lines), default=0)  # type: ignore[index]
    lines = [re.sub(rf"^(?: *+[,;|\t]){{{margin}}}+", "", line) for line in lines] if margin else lines
    if not lines or not all(re.search(r"[,;\t]", line) for line in lines[:50]):
        return lines
    rows = [re.split(r"[,;\t]", line) for line in lines]
    width = max(len(re.split(r"[,;\t]", line.rstrip(',;\t" '))) for line in lines)
    if any(len(row) < width for row in rows):
        return lines
    return [",".join(tidy(cell) or HOLE for cell in row[:width]) for row in rows]


def _end_of_grid(lines: list[str], gaps: list[int]) -> int:
    """Where a list of words starts below the grid: at a label, at words below spaced letters, or after a blank line."""
    for at in range(2, min(len(lines), _TALLEST)):
        above, line = lines[at - 1].strip(), lines[at].strip()
        if len(line) == len(above) and at not in gaps and ":" not in line:
            continue
        is_spaced = _is_spaced(above) and _is_spaced(lines[at - 2])
        if at - 1 in gaps or not (is_spaced or (above.count(" ") == 0 and len(above) == len(lines[at - 2].strip()))):
            continue  # no two rows stand above it
        below, width = lines[at : at + 50], len(_tokens(above)) if is_spaced else len(above)
        is_alike = all(len("".join(_tokens(other))) == width for other in below)
        if is_spaced and not any(map(_is_spaced, below)):
            if at in gaps or len(below) > 1 or not is_alike:  # else a last row, typed without its spaces
                return at
        elif re.match(r"[^\W\d][\w ]*:", line) or (at in gaps and not is_alike and not is_spaced):
            return at
        elif at in gaps and at >= width > 2 and len(gaps) == 1:
            raise WordlabError(
                f"Below the grid's {at} rows and a blank line, {brief(line)} could be another row, a word or another "
                "grid. Remove the blank line, or what is below it."
            )
    return len(lines)


def _bracketed(text: str) -> object:
    """The rows of JSON, or of a list or an array as Python prints it."""
    if text.startswith("{"):
        saved = parse_json("The grid", text)
        if "format_version" not in saved or not ("grid" in saved or str(saved.get("format")).startswith("wordlab")):
            return _their_rows(saved)
        check_version("The grid", saved["format_version"], PUZZLE_VERSION)
        return saved_rows(saved)
    if text.count("[") != text.count("]"):
        raise WordlabError("The grid's brackets do not match, so a row may be cut off. Give the whole grid.")
    try:
        rows = parse_json("The grid", text)
        is_flat = len(rows) > 8 and all(isinstance(cell, str) and len(cell) < 3 for cell in rows)
        return _their_rows({"grid": rows}) if is_flat else rows
    except WordlabError:
        if re.match(r"(\[\s*+){3}", text):  # too deep for a printed array
            raise
    parts = re.split(r"\[([^\[\]]*+)\]", text)
    if stray := re.search(r"\w+", " ".join(parts[::2])):
        raise WordlabError(f"In the grid, {brief(stray[0])} is outside the brackets of the rows. Remove the brackets.")
    cells = [re.findall(r"""''|""|[^\s,'"]+""", unescaped(row)) for row in parts[1::2]]
    return cells[0] if len(cells) == 1 and text.count("[") == 1 else cells


def _tokens(line: str) -> list[str]:
    """The first of a line's cells or words."""
    return [cell for token in _BETWEEN.split(line[:2000]) if (cell := tidy(token))]


def _is_spaced(line: str) -> bool:
    """Whether a line is mostly single letters, or numbers, with something between."""
    tokens = _tokens(line)
    is_parted = len(tokens) > 1 or re.search(r"[,;\t]", line) is not None  # beside holes, a letter may be alone
    return is_parted and mostly([len(letters(fold(t))) == 1 or t.lower() == "qu" or t.isdigit() for t in tokens])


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
        if count == apart:
            raise WordlabError(f"{shown} could be a row or a title. Start a title with '# ', or remove the blank line.")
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


def _one_line(line: str) -> list[str]:
    """The rows of "cat/dog", "c a t | d o g" or "cat dog", or the one row of "c a t"."""
    cells = re.split(r"[\s,;|]+", line.strip("/,;| "))
    for mark in "/|;":
        parts = [part.strip() for part in line.strip(mark).split(mark)]
        if len(parts) > 1 and (mark == "/" or len(parts) < len(cells)):
            return parts
    sizes = {1 if cell.lower() == "qu" else len(letters(fold(tidy(cell)))) for cell in cells}
    return [line] if max(sizes) <= 1 or sizes == {1, 2} else cells
