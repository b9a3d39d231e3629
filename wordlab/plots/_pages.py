"""Word searches for print: a page, its key, and a book."""

from __future__ import annotations

import io
import math
import os
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Circle, Polygon

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import WordlabError
from wordlab._files.source import as_path
from wordlab._files.write import write_bytes
from wordlab._runtime.work import Meter
from wordlab.grids import Puzzle
from wordlab.grids._board.parsing import HOLE
from wordlab.plots._style import BLUE, GREY, INK, PALE, NotebookFigure
from wordlab.words._text import upper

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
_MARGIN = 0.75  # inches, as are all lengths here
_LETTER_WIDTH = 0.6 / 72  # for each point of size, with some to spare
# Real text, and files that are the same on every run.
_SAVING = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "wordlab"}
_UNPRINTABLE = re.compile(r"[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # XML can hold few of them
_NO_DATES = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}


def page(puzzle: Puzzle, key: bool = False, *, paper: str = "a4", font: str | None = None) -> Figure:
    """A word search as a printed page.

    Parameters
    ----------
    puzzle : Puzzle
    key : bool
        Whether to outline the words and give the hidden answer.
    paper : {"a4", "letter"}
    font : str, optional
        A font's family or file, for letters that DejaVu Sans lacks.

    Returns
    -------
    Figure

    Raises
    ------
    WordlabError
        If the font is not installed, or lacks a letter.
    """
    face = _face(font)
    _check_glyphs([_as_puzzle(puzzle)], "", face)
    return _draw(puzzle, _checks.flag("key", key), _paper(paper), face, puzzle.title, "")


def save_book(
    puzzles: Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    paper: str = "a4",
    font: str | None = None,
) -> None:
    """Write a PDF with a numbered page for each puzzle, and their keys at the back.



    Parameters
    ----------
    puzzles : list of Puzzle
    path : path
    title : str, optional
        Adds a cover.
    paper, font
        As in `page`.

    Raises
    ------
    WordlabError
        As in `page`, or if the file cannot be written.
    """
    book = [
        _as_puzzle(puzzle)
        for puzzle in ([puzzles] if isinstance(puzzles, Puzzle) else _checks.several("puzzles", puzzles))
    ]
    if not book or as_path(path).suffix.lower() != ".pdf":
        raise WordlabError("A book needs one puzzle or more, and a file name that ends in .pdf.")
    size, face = _paper(paper), _face(font)
    _check_glyphs(book, _checks.instance("title", title or "", str, "'Animals'"), face)

    def pages() -> Iterator[Figure]:
        if title:
            cover = Figure(figsize=size)
            _write(cover, face, size[0] / 2, size[1] * 0.4, textwrap.fill(title, 24), 30, ha="center", weight="bold")
            yield cover
        for key in (False, True):
            for number, puzzle in enumerate(book, 1):
                foot = f"{puzzle.level.capitalize()} · page {number + key * len(book)}"
                yield _draw(puzzle, key, size, face, f"{number}. {puzzle.title}", foot)

    write_bytes(path, _pdf(pages(), 2 * len(book) + bool(title)))


def render(puzzle: Puzzle, format: str, key: bool, paper: str, font: str | None) -> bytes:
    size, face = _paper(paper), _face(font)
    if format != "svg":  # there the viewer's fonts stand in
        _check_glyphs([puzzle], "", face)
    if format == "pdf":
        return _pdf(
            (_draw(puzzle, solved, size, face, puzzle.title, "") for solved in [False, True][: 1 + key]), 1 + key
        )
    out = io.BytesIO()
    with matplotlib.rc_context(_SAVING), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _draw(puzzle, key, size, face, puzzle.title, "")
        figure.savefig(out, format=format, dpi=150, facecolor="white", metadata=_NO_DATES[format])
    return out.getvalue()


def _pdf(figures: Iterable[Figure], count: int) -> bytes:
    out = io.BytesIO()
    saving = matplotlib.rc_context(_SAVING)  # type: ignore[arg-type]
    with saving, PdfPages(out, metadata=_NO_DATES["pdf"]) as pdf, Meter("Drawing pages", count) as meter:
        for figure in figures:
            pdf.savefig(figure)
            meter.advance()
    return out.getvalue()


def _as_puzzle(puzzle: object) -> Puzzle:
    return _checks.instance("puzzle", puzzle, Puzzle, "grids.generate(words)")


def _paper(paper: str) -> tuple[float, float]:
    return PAPERS[_checks.one_of("paper", paper.lower() if isinstance(paper, str) else paper, PAPERS)]


def _face(font: str | None) -> FontProperties:
    is_file = font is not None and as_path(font).is_file()
    face = FontProperties(fname=Path(str(font))) if is_file else FontProperties(family=[str(font or "DejaVu Sans")])
    try:
        get_font(findfont(face, fallback_to_default=False))
    except (OSError, RuntimeError, ValueError):
        raise WordlabError(
            f"There is no font {_checks.brief(font)}. Give an installed family, or a .ttf file."
        ) from None
    if not is_file:
        face.set_family([*face.get_family(), "sans-serif"])
    return face


def _check_glyphs(puzzles: list[Puzzle], title: str, face: FontProperties) -> None:
    font = get_font(findfont(face))
    texts = (f"{one.grid}{one.title}{one.answer or ''}{''.join(one.words.values())}" for one in puzzles)
    printed = set(_UNPRINTABLE.sub(" ", title + "".join(texts)))
    missing = sorted(c for c in printed if not c.isspace() and not font.get_char_index(ord(c)))
    if missing:
        names = listed([f"{c} (U+{ord(c):04X})" for c in missing], 8)
        raise WordlabError(f"The font {font.family_name} has no glyph for {names}. Name one that has, with `font=`.")


def _write(figure: Figure, face: FontProperties, x: float, y: float, text: str, size: float, **style: Any) -> None:
    """Text whose capitals are centred at a distance from the top. Centring each text would let accents shift it."""
    width, height = figure.get_size_inches()
    style = {"va": "baseline", "color": INK} | style
    figure.text(
        x / width,
        1 - (y + 0.365 * size / 72) / height,
        _UNPRINTABLE.sub(" ", text),
        fontproperties=face,
        fontsize=size,
        parse_math=False,
        usetex=False,
        **style,
    )


def _list_layout(texts: list[str], width: float) -> tuple[float, int, int]:
    """The type size, columns and lines at which the list takes at most three inches."""
    size = 11.0
    while True:
        columns = max(1, int(width / ((max(map(len, texts), default=1) + 3) * size * _LETTER_WIDTH)))
        columns = min(columns, max(4, math.ceil(len(texts) / 8)))
        lines = math.ceil(len(texts) / columns)
        if lines * size * 1.6 / 72 <= 3 and max(map(len, texts), default=1) * size * _LETTER_WIDTH <= width:
            return size, columns, lines
        size *= 0.93


def _draw(
    puzzle: Puzzle, key: bool, paper: tuple[float, float], face: FontProperties, heading: str, foot: str
) -> Figure:
    (width, height), grid, texts = paper, puzzle.grid, list(puzzle.words.values())
    figure, inner, (rows, cols) = NotebookFigure(figsize=paper), width - 2 * _MARGIN, grid.shape
    heading = " ".join(heading.split()) + (": key" if key else "")
    fitting = inner / (1.2 * _LETTER_WIDTH * max(1, len(heading)))
    _write(figure, face, width / 2, _MARGIN + 0.15, heading, min(22, fitting), ha="center", weight="bold")
    _write(figure, face, width / 2, height - 0.5, foot, 9, ha="center", color=GREY)

    size, columns, lines = _list_layout(texts, inner)
    leading, top = size * 1.6 / 72, _MARGIN + 0.65
    cell = min(0.6, inner / cols, (height - top - _MARGIN - 0.9 - lines * leading) / rows)
    box = (0.5 - cols * cell / width / 2, 1 - (top + rows * cell) / height, cols * cell / width, rows * cell / height)
    ax = figure.add_axes(box, xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5))
    ax.set_axis_off()
    if HOLE not in grid._flat():
        ax.add_patch(
            Polygon(
                [(-0.6, -0.6), (cols - 0.4, -0.6), (cols - 0.4, rows - 0.4), (-0.6, rows - 0.4)],
                fill=False,
                color=GREY,
                clip_on=False,
            )
        )
    for row, col in puzzle.answer_cells if key or puzzle.mark_answer else ():
        ax.add_patch(Circle((col, row), 0.42, facecolor=PALE, edgecolor=GREY, linewidth=0.6))
    solution = {*puzzle.answer_cells, *(spot for placed in puzzle._placed for spot in placed.path)}
    for placed in puzzle._placed if key else ():
        ax.add_patch(Polygon(_outline(placed.path[0], placed.path[-1]), fill=False, color=BLUE, linewidth=2.5 * cell))
    for row, col in np.ndindex(rows, cols):
        if grid[row, col] != HOLE:
            colour = GREY if key and (row, col) not in solution else INK
            x, y = box[0] * width + (col + 0.5) * cell, top + (row + 0.5) * cell
            _write(figure, face, x, y, upper(grid[row, col], grid.language), 38 * cell, ha="center", color=colour)

    below = top + rows * cell + 0.5
    for number, text in enumerate(texts):
        _write(
            figure,
            face,
            _MARGIN + 0.15 + number // lines * inner / columns,
            below + number % lines * leading,
            text,
            size,
        )
    remark = f"Hidden answer: {puzzle.answer}" if key and puzzle.answer else puzzle.instructions
    _write(
        figure, face, width / 2, below + lines * leading + 0.15, textwrap.fill(remark, 80), 11, ha="center", va="top"
    )
    return figure


def _outline(first: tuple[int, int], last: tuple[int, int]) -> np.ndarray:
    """A capsule around a word, as (x, y) points."""
    start, end = complex(*first[::-1]), complex(*last[::-1])
    arc = 0.34 * (end - start) / abs(end - start) * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 17))
    points = np.concatenate([end + arc, start - arc])
    return np.column_stack([points.real, points.imag])
