"""A word search on paper: its page, and its key. Lengths are in points, from the top left corner."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from matplotlib.figure import Figure
from matplotlib.path import Path

from wordlab import _checks
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab.grids import Puzzle
from wordlab.plots._print.typesetting import LEADING, Page, Shape, Typeface, as_pdf, as_picture

T = TypeVar("T")
Paper = str | tuple[float, float]
PAPERS = {"a5": "148x210mm", "6x9": "6x9", "8x10": "8x10", "letter": "8.5x11", "a4": "210x297mm", "a3": "297x420mm"}
LARGE = 16.0  # the smallest type in large print
_POINTS = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
_LETTER, _TIGHT_LETTER = 0.62, 0.82  # the type size for each point of a cell: as a rule, and at most
_LARGEST_CELL = 50.0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Design(NamedTuple):
    size: tuple[float, float]
    face: Typeface
    large_print: bool

    def type(self, size: float) -> float:
        """A size that is meant for A4, on this paper."""
        return max(LARGE * self.large_print, size * min(1, 0.55 + 0.45 * self.size[0] / 595))

    def blank(self, left: float = 0, right: float = 0) -> tuple[Page, Box]:
        """A page, and the part within its margins and any gutter."""
        (width, height), margin = self.size, min(45, max(30, self.size[0] / 12))
        return Page(self.size, self.face), Box(margin + left, margin, width - margin - right, height - margin)


def page(
    puzzle: Puzzle, key: bool = False, *, paper: Paper = "a4", font: str | None = None, large_print: bool = False
) -> Figure:
    """A word search as a printed page.

    Parameters
    ----------
    key : bool
        Whether to outline the words and give the hidden answer.
    paper : str or (width, height)
        "a4", "a5", "a3", "letter", or any size: "6x9" or (6, 9) in inches, "15x23cm", "170x240mm".
    font : str, optional
        A font's family or file. The default is DejaVu Sans. Installed fonts supply any letter that it lacks.
    large_print : bool
        No type under 16 points.

    Raises
    ------
    WordlabError
        If the paper or the font is unknown, or no font has some letter.
    ImpossibleError
        If large print does not fit. The message says what would.
    """
    design = as_design([as_puzzle(puzzle)], "", paper, font, large_print)
    design.face.check()
    return _sheets(design, puzzle, [_checks.flag("key", key)])[0].figure()


def render(puzzle: Puzzle, format: str, key: bool, paper: Paper, font: str | None, large_print: bool) -> bytes:
    design = as_design([puzzle], "", paper, font, large_print)
    if format != "svg":  # there the viewer's fonts stand in
        design.face.check()
    if format == "pdf":
        return as_pdf(_sheets(design, puzzle, [False, True][: 1 + key]), puzzle.title)
    return as_picture(_sheets(design, puzzle, [key])[0], format)


def as_puzzle(puzzle: object) -> Puzzle:
    return _checks.instance("puzzle", puzzle, Puzzle, "grids.generate(words)")


def as_design(puzzles: Iterable[Puzzle], text: str, paper: Paper, font: str | None, large_print: bool) -> Design:
    for puzzle in puzzles:
        texts = [*puzzle.words.values(), *puzzle.printed_list.values(), *map("".join, puzzle._printed_rows())]
        text += "".join([puzzle.title, puzzle.answer or "", *texts])
    return Design(paper_size(paper), Typeface(font, text), _checks.flag("large_print", large_print))


def paper_size(paper: Paper) -> tuple[float, float]:
    text = "x".join(map(str, paper)) if isinstance(paper, tuple | list) else re.sub(r'[\s"]', "", str(paper)).lower()
    number = r"(\d{1,4}(?:[.,]\d*)?)"
    if found := re.fullmatch(rf"{number}(?:in|cm|mm)?(?:x|×|by){number}(in|cm|mm)?", PAPERS.get(text, text)):
        width, height = (float(side.replace(",", ".")) * _POINTS[found[3] or "in"] for side in found.groups()[:2])
        if 3 * 72 <= min(width, height) <= max(width, height) <= 50 * 72:
            return width, height
    raise WordlabError(
        "`paper` must be a4, a5, a3, letter, or a size from 3 to 50 inches such as 6x9 or 170x240mm, "
        f"not {_checks.brief(paper)}."
    )


def with_advice(design: Design, lay_out: Callable[[Design], T]) -> T:
    """The layout or, where large print does not fit, an error that names the smallest usual paper on which it would."""
    try:
        return lay_out(design)
    except ImpossibleError as error:
        for name in PAPERS:
            with suppress(ImpossibleError):
                lay_out(design._replace(size=paper_size(name)))
                error.args = (f"{error.marked} It fits as it is with `paper='{name}'`.",)
                break
        raise


def _sheets(design: Design, puzzle: Puzzle, keys: Sequence[bool]) -> list[Page]:
    def lay_out(design: Design) -> list[Page]:
        blanks = [design.blank() for _ in keys]
        for (page, box), key in zip(blanks, keys, strict=True):
            draw_puzzle(page, box, design, puzzle, puzzle.title + ": key" * key, key)
        return [page for page, _ in blanks]

    pages = with_advice(design, lay_out)
    warn_if_tiny(pages)
    return pages


def warn_if_tiny(pages: Iterable[Page]) -> None:
    if (size := min(text.size for page in pages for text in page.texts)) < 5:
        warn(f"Some type is only {size:.1f} points. Use a larger `paper=`, or a smaller puzzle.")


def draw_puzzle(
    page: Page, box: Box, design: Design, puzzle: Puzzle, heading: str, key: bool, small: bool = False
) -> None:
    """The heading, any instructions, the grid and the list. A `small` key, one of several on a page, has no list."""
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
    texts = [] if small else list(puzzle.printed_list.values())
    if key and not small and puzzle.settings.get("word_list"):
        texts = [puzzle.words[word] for word in puzzle.printed_list or puzzle.words]
    size = 18.0 if design.large_print else design.type(14)
    while True:
        columns = _columns(face, texts, size, box.width, puzzle.settings.get("word_list") == "clues")
        height = max(map(len, columns), default=0) * size * _leading(size) + size * bool(texts)
        cell = min(widest, (box.bottom - top - height) / (rows + 0.5))
        is_least = size <= (LARGE if design.large_print else 1)
        if is_least or cell >= min(0.9 * widest, 1.25 * size / _LETTER):
            break
        size = size - 1 if size > 6 else size * 0.9
    if design.large_print and cell < LARGE / _TIGHT_LETTER:
        side = int(min(box.width, box.bottom - top - height) * _TIGHT_LETTER / LARGE - 0.5)
        room = f"a grid of up to {side} by {side}" if side > 1 else "no grid"
        raise ImpossibleError(
            f"Large print does not fit {_checks.brief(heading)}, which is {rows} by {cols}: at 16 points, "
            f"there is room for {room}{' above its list' * bool(texts)}."
        )
    if cell <= 0:
        raise ImpossibleError(f"The text of {_checks.brief(heading)} leaves no room for its grid. Shorten it.")
    _draw_grid(page, design, puzzle, complex(box.middle - (cols - 1) * cell / 2, top + 0.75 * cell), cell, key)
    _draw_list(page, box._replace(top=top + (rows + 0.5) * cell + size), columns, size, puzzle, (cols + 0.5) * cell)


def _leading(size: float) -> float:
    return LEADING if size >= LARGE else 1.5


def _columns(
    face: Typeface, texts: list[str], size: float, width: float, numbered: bool
) -> list[list[tuple[str, str]]]:
    """The list in columns of lines, each with its number if it starts a clue."""
    if not texts:
        return []
    indent, gap = face.width(f"{len(texts)}. ", size) * numbered, 1.5 * size
    widest = min(max(face.width(text, size) for text in texts), max(width / 2 - gap - indent, 17 * size))
    count = max(
        1, min(int((width + gap) / (widest + indent + gap)), max(4, len(texts) // 8), math.ceil(len(texts) / 2))
    )
    room, each = (width + gap) / count - gap - indent, math.ceil(len(texts) / count)
    entries = [
        [(f"{number}." * (numbered and at == 0), line) for at, line in enumerate(face.wrap(text, size, room))]
        for number, text in enumerate(texts, 1)
    ]
    return [[line for entry in entries[at : at + each] for line in entry] for at in range(0, len(texts), each)]


def _draw_list(
    page: Page, box: Box, columns: list[list[tuple[str, str]]], size: float, puzzle: Puzzle, grid_width: float
) -> None:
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


def _draw_grid(page: Page, design: Design, puzzle: Puzzle, origin: complex, cell: float, key: bool) -> None:
    """`origin` is the centre of the first cell, as x + iy. Only black and greys are used."""
    rows, line = puzzle._printed_rows(), max(0.5, cell / 30)

    def at(row: float, col: float) -> complex:
        return origin + complex(col, row) * cell

    if all(map(all, rows)):
        bottom, right = len(rows) - 0.25, len(rows[0]) - 0.25
        page.shapes.append(
            Shape(_polygon([at(-0.75, -0.75), at(-0.75, right), at(bottom, right), at(bottom, -0.75)]), line)
        )
    for spot in puzzle.answer_cells if key or puzzle.mark_answer else ():
        left, top = spot[1] - 0.45, spot[0] - 0.45
        corners = [at(top, left), at(top, left + 0.9), at(top + 0.9, left + 0.9), at(top + 0.9, left)]
        page.shapes.append(Shape(_polygon(corners), line / 2, 0.88))
    for path in puzzle.paths.values() if key else ():
        points = [at(*spot) for spot in path]
        if puzzle.settings.get("snake"):
            parts = [_capsule(*pair, 0.15 * cell) for pair in pairwise(points)]
            parts += [_capsule(point, point, 0.4 * cell) for point in points]
            page.shapes += [Shape(Path.make_compound_path(*parts), 0, 0.8), Shape(parts[len(path) - 1], line)]
        else:
            page.shapes.append(Shape(_capsule(points[0], points[-1], 0.41 * cell), line))

    solution = {*puzzle.answer_cells, *(spot for path in puzzle.paths.values() for spot in path)}
    least = LARGE * design.large_print
    for row, texts in enumerate(rows):
        for col, text in enumerate(texts):
            size = max(least, cell * min(_LETTER * (0.9 if key else 1), 0.9 / max(0.1, design.face.width(text, 1))))
            grey, centre = 0.45 * (key and (row, col) not in solution), at(row, col)
            page.write(centre.real, centre.imag - LEADING * size / 2, [text] * bool(text), size, 0.5, grey=grey)


def _polygon(points: Iterable[complex]) -> Path:
    corners = [(point.real, point.imag) for point in points]
    return Path([*corners, corners[0]], closed=True)


def _capsule(start: complex, end: complex, radius: float) -> Path:
    arc = radius * np.exp(1j * (np.angle(end - start) + np.linspace(-np.pi / 2, np.pi / 2, 17)))
    return _polygon([*(end + arc), *(start - arc)])
