"""A book of word searches, ready for a printer. Lengths are in points, from the top left corner."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from matplotlib.path import Path

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._files.source import as_path
from wordlab._files.write import write_bytes
from wordlab.grids import Puzzle, generate_book
from wordlab.plots._print.pages import (
    Box,
    Design,
    Paper,
    as_design,
    as_puzzle,
    draw_puzzle,
    paper_size,
    warn_if_tiny,
    with_advice,
)
from wordlab.plots._print.typesetting import LEADING, Page, Shape, as_pdf

# Keys on a page: their columns and rows
_KEY_LAYOUTS = {0: (0, 0), 1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
# The inner margin is an eighth of an inch wider than the outer, and another beyond each of these page counts.
_THICKER = (0, 150, 300, 500, 700)


class _Book(NamedTuple):
    puzzles: Sequence[Puzzle]
    title: str
    instructions: str
    front_matter: bool
    keys_per_page: int


def save_book(
    puzzles: Any,
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    paper: Paper = "a4",
    font: str | None = None,
    keys_per_page: int = 1,
    large_print: bool = False,
    front_matter: bool | None = None,
    instructions: str | None = None,
    **options: Any,
) -> int:
    """Write a PDF with a page for each word search, and the keys at the back.

    The margins are mirrored, with a gutter that grows with the page count, and odd pages are right-hand pages.

    Parameters
    ----------
    puzzles : list of Puzzle, or path
        From `grids.generate_book`; or a sheet with Theme and Word columns, or a dict of lists, to give to that.
    title : str, optional
        Adds a title page.
    paper, font, large_print
        As in `page`.
    keys_per_page : {1, 2, 4, 6, 0}
    front_matter : bool, optional
        Whether to start with a title page, instructions and contents. By default a book from a sheet does, and so
        does one with a title and five puzzles or more.
    instructions : str, optional
        Your own text for that page, with a line for each paragraph. The default describes the book's puzzles.
    **options
        For `grids.generate_book`, where the puzzles are still to be made.

    Returns
    -------
    int
        The number of pages.

    Raises
    ------
    WordlabError
        As in `page` and `grids.generate_book`, or if the file cannot be written.
    ImpossibleError
        If large print does not fit. The message says what would.
    """
    if as_path(path).suffix.lower() != ".pdf":
        raise WordlabError("A book is a PDF. Give a file name that ends in .pdf.")
    if _checks.whole_number("keys_per_page", keys_per_page) not in _KEY_LAYOUTS:
        raise WordlabError(f"`keys_per_page` must be 1, 2, 4 or 6, or 0 for no keys, not {keys_per_page}.")
    title = _checks.instance("title", title or "", str, "'Animals'")
    text = _checks.instance("instructions", instructions or "", str, "'Circle each word.'")
    paper_size(paper)
    is_sheet = isinstance(puzzles, str | os.PathLike | Mapping) or hasattr(puzzles, "read")
    if options and not is_sheet:
        raise WordlabError(
            f"The puzzles are made already, so they cannot take {listed(list(options))}. Leave that out."
        )
    given = generate_book(puzzles, **options) if is_sheet else [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    if not (made := [as_puzzle(puzzle) for puzzle in _checks.several("puzzles", given)]):
        raise WordlabError("A book needs one puzzle or more.")
    if front_matter is None:
        front_matter = bool(text) or (is_sheet and options.get("copies", 1) == 1) or (bool(title) and len(made) >= 5)
    title = title or "Word Searches" * _checks.flag("front_matter", front_matter)
    book = _Book(made, title, text or _instructions(made, keys_per_page > 0), front_matter, int(keys_per_page))
    design = as_design(made, title + text, paper, font, large_print)
    design.face.check()
    try:
        pages = with_advice(design, lambda design: _lay_out(book, design))
    except ImpossibleError as error:
        for fewer in (count for count in (4, 2, 1) if count < keys_per_page):
            with suppress(ImpossibleError):
                _lay_out(book._replace(keys_per_page=fewer), design)
                error.args = (f"{error.marked} On this paper it fits with `keys_per_page={fewer}`.",)
                break
        raise
    warn_if_tiny(pages)
    write_bytes(path, as_pdf(pages, title))
    return len(pages)


class _Binder:
    """Hands out numbered pages with mirrored margins. A book that reads from the right is bound on the right."""

    def __init__(self, book: _Book, design: Design) -> None:
        count = len(book.puzzles)
        about = count + (count / book.keys_per_page if book.keys_per_page else 0) + (6 + count / 15) * book.front_matter
        self.design, self.pages, self.gutter = design, list[Page](), 9 * sum(about > pages for pages in _THICKER)
        self.leftwards = all(puzzle.settings.get("right_to_left") for puzzle in book.puzzles)

    def add(self, foot: str | None = "") -> tuple[Page, Box]:
        """A page, and the room above its foot. With None, it shows no number."""
        is_right_hand = (len(self.pages) % 2 == 0) != self.leftwards
        page, box = self.design.blank(self.gutter * is_right_hand, self.gutter * (not is_right_hand))
        self.pages.append(page)
        size = self.design.type(10)
        if foot is not None:
            y, outer = box.bottom - LEADING * size, box.right if is_right_hand else box.left
            page.write(outer, y, [str(len(self.pages))], size, is_right_hand)
            page.write(box.middle, y, [foot], size, 0.5)
        return page, box._replace(bottom=box.bottom - 1.8 * size)

    def heading(self, text: str) -> tuple[Page, Box]:
        (page, box), size = self.add(), self.design.type(24)
        return page, box._replace(top=page.write(box.middle, box.top, [text], size, 0.5, bold=True) + size)

    def to_even(self) -> None:
        if len(self.pages) % 2:
            self.add(None)


def _lay_out(book: _Book, design: Design) -> list[Page]:
    binder = _Binder(book, design)
    if book.title:
        _title_page(binder, book)
    if book.front_matter:
        _instructions_page(binder, book.instructions)
        before = len(binder.pages)
        _contents(binder, book, 0)  # to see how many pages they take
        first = len(binder.pages) + 1 + len(binder.pages) % 2
        del binder.pages[before:]
        _contents(binder, book, first)
        binder.to_even()
    first, headings = len(binder.pages) + 1, [f"{n}. {puzzle.title}" for n, puzzle in enumerate(book.puzzles, 1)]
    for at, puzzle in enumerate(book.puzzles):
        foot = puzzle.level.capitalize() + f" · key on page {_key_page(book, first, at)}" * bool(book.keys_per_page)
        draw_puzzle(*binder.add(foot), design, puzzle, headings[at], False)

    across, down = _KEY_LAYOUTS[book.keys_per_page]
    for at, puzzle in enumerate(book.puzzles if book.keys_per_page else ()):
        row, col = divmod(at % book.keys_per_page, across)
        if row == col == 0:
            page, box = binder.add("Keys")
        width, height = (box.width + 14) / across, (box.bottom - box.top + 10) / down
        left, top = box.left + (across - 1 - col if binder.leftwards else col) * width, box.top + row * height
        slot, small = Box(left, top, left + width - 14, top + height - 10), book.keys_per_page > 1
        draw_puzzle(page, slot, design, puzzle, headings[at] + ": key" * (not small), True, small)
    if book.front_matter:
        binder.to_even()
    return binder.pages


def _key_page(book: _Book, first: int, at: int) -> int:
    return first + len(book.puzzles) + at // max(1, book.keys_per_page)


def _title_page(binder: _Binder, book: _Book) -> None:
    (page, box), design = binder.add(None), binder.design
    size = design.type(40)
    widest = max(design.face.width(word, 1, True) for word in [*book.title.split(), "W"])
    size = max(design.type(18), min(size, box.width / widest, (box.width * 130 / len(book.title)) ** 0.5 * 1.4))
    lines = design.face.wrap(book.title, size, box.width, True)
    y = page.write(box.middle, max(box.top, 0.38 * box.bottom - len(lines) * size / 2), lines, size, 0.5, bold=True)
    if book.front_matter:
        about = counted(len(book.puzzles), "puzzle") + " in large print" * design.large_print
        page.write(box.middle, y + size, design.face.wrap(about, design.type(18), box.width), design.type(18), 0.5)


def _instructions_page(binder: _Binder, text: str) -> None:
    (page, box), design = binder.heading("How to Solve"), binder.design
    y, size = box.top, design.type(13)
    for paragraph in filter(str.strip, text.splitlines()):
        for line in design.face.wrap(paragraph, size, box.width):
            if y + LEADING * size > box.bottom:
                page, box = binder.add()
                y = box.top
            y = page.write(box.left, y, [line], size) + 0.15 * size
        y += 0.7 * size


def _contents(binder: _Binder, book: _Book, first: int) -> None:
    face, size, y = binder.design.face, binder.design.type(12), 0.0
    page, box = binder.heading("Contents")
    number, figure = face.width(f"{len(book.puzzles)}. ", size), face.width("Page", size, True) + size
    has_keys, has_levels = bool(book.keys_per_page), box.width > 26 * size
    room = box.width - number - figure * (1 + has_keys) - 5.5 * size * has_levels

    def row(cells: list[str], lines: Sequence[str], bold: bool = False) -> float:
        page.write(box.left + number - 0.3 * size, y, cells[:1], size, 1)
        page.write(box.left + number + room + size, y, cells[1:2] * has_levels, size, 0, bold)
        page.write(box.right - figure * has_keys, y, cells[2:3], size, 1, bold)
        page.write(box.right, y, cells[3:] * has_keys, size, 1, bold)
        end = page.write(box.left + number, y, lines or [""], size, 0, bold) + 0.15 * size
        page.shapes.append(Shape(Path([(box.left, end), (box.right, end)]), 0.8 if bold else 0.25))
        return end + 0.15 * size

    for at, puzzle in enumerate(book.puzzles):
        lines = face.wrap(puzzle.title, size, room)
        is_full = y + len(lines) * LEADING * size > box.bottom
        if at == 0 or is_full:
            page, box = binder.add() if at else (page, box)
            y = box.top
            y = row(["", "Level", "Page", "Key"], ["Puzzle"], True)
        y = row([f"{at + 1}.", puzzle.level.capitalize(), str(first + at), str(_key_page(book, first, at))], lines)


def _instructions(puzzles: Sequence[Puzzle], has_keys: bool) -> str:
    """They say only what is true of these puzzles."""
    said = ["Each puzzle hides its words in a grid of letters. When you find one, draw a ring around it."]
    if any(puzzle.printed_list for puzzle in puzzles):
        said[0] += " Then cross it off the list."
    straight = [puzzle for puzzle in puzzles if not puzzle.settings.get("snake")]
    if straight:
        which = "Words" if len(straight) == len(puzzles) else "Unless a page says otherwise, words"
        said.append(f"{which} run in a straight line, and may share letters.")
    if len(straight) < len(puzzles):
        said.append("Where words may turn, each letter touches the next at a side or a corner, and none is used twice.")
    ways = {
        level: _ways([one for one in straight if one.level == level]) for level in ("easy", "medium", "hard", "expert")
    }
    for text in dict.fromkeys(filter(None, ways.values())):
        levels = " and ".join(", ".join(level for level in ways if ways[level] == text).rsplit(", ", 1))
        said.append(f"In the {levels} puzzles, words run {text}.")
    if any(not text.isalnum() for puzzle in puzzles for text in puzzle.words.values()):
        said.append("Spaces and punctuation are left out of the grid.")
    if any(puzzle.settings.get("word_list") == "clues" for puzzle in puzzles):
        said.append("The number after a clue is the length of its word.")
    return "\n".join([*said, "The keys are at the back of the book." * has_keys])


def _ways(puzzles: Sequence[Puzzle]) -> str:
    steps = {
        (row - path[0][0], (col - path[0][1]) * (-1 if puzzle.settings.get("right_to_left") else 1))
        for puzzle in puzzles
        for path in puzzle.paths.values()
        for row, col in path[1:2]
    }
    lines = {"across": {(0, 1), (0, -1)}, "down": {(1, 0), (-1, 0)}, "diagonally": {(1, 1), (-1, 1), (1, -1), (-1, -1)}}
    used = " or ".join(", ".join(name for name, some in lines.items() if steps & some).rsplit(", ", 1))
    is_reversed = any(across < 0 or (across == 0 and down < 0) for down, across in steps)
    return used and used + (", and may be spelled backwards" if is_reversed else ", and never backwards")
