"""A word search on paper: its page, and its key. Lengths are in points, from the top left corner."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from wordlab import _checks
from wordlab._figures.design import LARGE, Box, Design, Paper, as_design, with_advice
from wordlab._figures.typesetting import LEADING, Page, Typeface, as_pdf, as_picture, rectangle
from wordlab.grids._wordsearch.record import Record

_LETTER, _TIGHT_LETTER = 0.62, 0.82  # the type size for each point of a cell: as a rule, and at most
_LARGEST_CELL = 50.0
_Columns = list[list[tuple[str, str]]]  # of lines, each with its number if it starts a clue


def render(puzzle: Record, format: str, key: bool, paper: Paper, font: str | None, large_print: bool) -> bytes:
    design = as_design(all_text([puzzle]), paper, font, large_print, embedded=format != "svg")
    if format == "pdf":
        return as_pdf(sheets(design, puzzle, [False, True][: 1 + key]), puzzle.title)
    return as_picture(sheets(design, puzzle, [key])[0], format)


def all_text(puzzles: Iterable[Record]) -> str:
    texts = []
    for puzzle in puzzles:
        texts += [puzzle.title, puzzle.answer or "", *puzzle.words.values(), *puzzle.printed_list.values()]
        texts += map("".join, puzzle._printed_rows())
    return "".join(texts)


def sheets(design: Design, puzzle: Record, keys: Sequence[bool]) -> list[Page]:
    def lay_out(design: Design) -> list[Page]:
        blanks = [design.blank() for _ in keys]
        for (page, box), key in zip(blanks, keys, strict=True):
            draw_puzzle(page, box, design, puzzle, puzzle.title + ": key" * key, key, small=False, has_list=True)
        return [page for page, _ in blanks]

    return with_advice(design, lay_out)


def draw_puzzle(
    page: Page, box: Box, design: Design, puzzle: Record, heading: str, key: bool, small: bool, has_list: bool
) -> None:
    """The heading, any instructions, the grid and the list. A `small` key is one of several on a page."""
    face, (rows, cols) = design.face, puzzle.grid.shape
    size, least = design.type(11 if small else 24), design.type(14)
    while len(lines := face.wrap(heading, size, box.width, True)) > 2 and size > least:
        size = max(least, size - 1)
    if small and len(lines) > 1:  # its number tells it from the others
        size = design.type(11)
        lines = [face.wrap(heading, size, box.width - size, True)[0] + "…"]
    top = page.write(box.middle, box.top, lines, size, 0.5, bold=True) + size * (0.3 if small else 0.5)
    remark = puzzle.instructions if not key else f"Hidden answer: {puzzle.answer}" if puzzle.answer else ""
    size = design.type(9 if small else 12)
    if remark:
        top = page.write(box.middle, top, face.wrap(remark, size, box.width), size, 0.5) + size * 0.6

    # The frame stands a quarter of a cell outside the letters.
    widest = min(_LARGEST_CELL, box.width / (cols + 0.5))
    texts = list(puzzle.printed_list.values()) if has_list else []
    if key and has_list and puzzle.settings.get("word_list"):
        texts = [puzzle.words[word] for word in puzzle.printed_list or puzzle.words]
    size = 18.0 if design.large_print else design.type(14)
    while True:
        columns = _columns(face, texts, size, box.width, puzzle.settings.get("word_list") == "clues")
        height = max(map(len, columns), default=0) * size * _leading(size) + size * bool(texts)
        cell = min(widest, (box.bottom - top - height) / (rows + 0.5))
        if size <= design.least or cell >= min(0.9 * widest, 1.25 * size / _LETTER):
            break
        size = max(design.least, size - 1)
    if cell < design.least / _TIGHT_LETTER:
        side = int(min(box.width, box.bottom - top - height) * _TIGHT_LETTER / design.least - 0.5)
        room = f"a grid of up to {side} by {side}" if side > 1 else "no grid"
        subject = f"{_checks.brief(heading)}, which is {rows} by {cols}"
        raise design.no_room(subject, f"there is room for {room}{' above its list' * bool(texts)}")
    _draw_grid(page, design, puzzle, complex(box.middle - (cols - 1) * cell / 2, top + 0.75 * cell), cell, key)
    _draw_list(page, box._replace(top=top + (rows + 0.5) * cell + size), columns, size, puzzle, (cols + 0.5) * cell)


def draw_list(page: Page, box: Box, design: Design, puzzle: Record) -> None:
    """The list alone, for the page that faces its grid."""
    texts, is_clued = list(puzzle.printed_list.values()), puzzle.settings.get("word_list") == "clues"
    for size in np.linspace(design.type(18), design.least, 5):
        columns = _columns(design.face, texts, size, box.width, is_clued)
        if max(map(len, columns), default=0) * size * _leading(size) <= box.height:
            return _draw_list(page, box, columns, size, puzzle, box.width)
    raise design.no_room(_checks.brief(puzzle.title), "its list is longer than a page")


def _leading(size: float) -> float:
    return LEADING if size >= LARGE else 1.5


def _columns(face: Typeface, texts: list[str], size: float, width: float, numbered: bool) -> _Columns:
    if not texts:
        return []
    indent, gap = face.width(f"{len(texts)}. ", size) * numbered, 1.5 * size
    widest = min(max(face.width(text, size) for text in texts), max(width / 2 - gap - indent, 17 * size))
    most = min(max(4, len(texts) // 8), math.ceil(len(texts) / 2))
    count = max(1, min(most, int((width + gap) / (widest + indent + gap))))
    room, each = (width + gap) / count - gap - indent, math.ceil(len(texts) / count)
    entries = [
        [(f"{number}." * (numbered and at == 0), line) for at, line in enumerate(face.wrap(text, size, room))]
        for number, text in enumerate(texts, 1)
    ]
    return [[line for entry in entries[at : at + each] for line in entry] for at in range(0, len(texts), each)]


def _draw_list(page: Page, box: Box, columns: _Columns, size: float, puzzle: Record, grid_width: float) -> None:
    """The columns are spread under the grid, and start from the side that the script does."""
    face, leftwards = page.face, bool(puzzle.settings.get("right_to_left"))
    indent = max((face.width(f"{number} ", size) for column in columns for number, _ in column if number), default=0)
    widths = [indent + max(face.width(line, size) for _, line in column) for column in columns]
    spare = min(box.width, max(grid_width - 2 * size, sum(widths) + 2 * size * (len(widths) - 1))) - sum(widths)
    gap, sign = min(6 * size, spare / max(1, len(widths) - 1)), -1 if leftwards else 1
    x = box.middle - sign * (sum(widths) + gap * (len(widths) - 1)) / 2
    for column, width in zip(columns, widths, strict=True):
        for at, (number, line) in enumerate(column):
            y, mark = box.top + at * _leading(size) * size, "\u200f" * leftwards
            page.write(x + sign * (indent - 0.3 * size), y, [mark + number] * bool(number), size, not leftwards)
            page.write(x + sign * indent, y, [line], size, leftwards)
        x += sign * (width + gap)


def _draw_grid(page: Page, design: Design, puzzle: Record, origin: complex, cell: float, key: bool) -> None:
    """`origin` is the centre of the first cell, as x + iy. Only black and greys are used."""
    rows, line = puzzle._printed_rows(), cell / 30

    def at(row: float, col: float) -> complex:
        return origin + complex(col, row) * cell

    if all(map(all, rows)):
        middle = at((len(rows) - 1) / 2, (len(rows[0]) - 1) / 2)
        page.outline([rectangle(middle, (len(rows[0]) + 0.5) * cell, (len(rows) + 0.5) * cell)], line)
    for spot in puzzle.answer_cells if key or puzzle.mark_answer else ():
        page.outline([rectangle(at(*spot), 0.9 * cell, 0.9 * cell)], line / 2, 0.88)
    for path in puzzle.paths.values() if key else ():
        points = [at(*spot) for spot in path]
        if puzzle.settings.get("snake"):
            parts = [_capsule(*pair, 0.15 * cell) for pair in pairwise(points)]
            parts += [_capsule(point, point, 0.4 * cell) for point in points]
            page.outline(parts, 0, 0.8)
            page.outline([parts[len(path) - 1]], line)
        else:
            page.outline([_capsule(points[0], points[-1], 0.41 * cell)], line)

    solution = {*puzzle.answer_cells, *(spot for path in puzzle.paths.values() for spot in path)}
    for row, texts in enumerate(rows):
        for col, text in enumerate(texts):
            widest = 0.9 / max(0.1, design.face.width(text, 1))
            size = max(design.least, cell * min(_LETTER * (0.9 if key else 1), widest))
            grey, centre = 0.45 * (key and (row, col) not in solution), at(row, col)
            page.write(centre.real, centre.imag - LEADING * size / 2, [text] * bool(text), size, 0.5, grey=grey)


def _capsule(start: complex, end: complex, radius: float) -> list[complex]:
    arc = radius * np.exp(1j * (np.angle(end - start) + np.linspace(-np.pi / 2, np.pi / 2, 17)))
    return [*(end + arc), *(start - arc)]
