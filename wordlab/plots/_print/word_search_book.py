"""The pages of a book of word searches: the front matter, the puzzles and the keys."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wordlab._checks import counted
from wordlab._errors import ImpossibleError
from wordlab._figures.design import Binder, Design
from wordlab._figures.typesetting import LEADING, Page
from wordlab.grids import Puzzle
from wordlab.grids._wordsearch.difficulty import LEVELS
from wordlab.grids._wordsearch.printing import draw_list, draw_puzzle

KEY_LAYOUTS = {0: (0, 0), 1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # keys on a page: their columns and rows


class Book(NamedTuple):
    puzzles: Sequence[Puzzle]
    title: str
    instructions: str
    front_matter: bool
    keys_per_page: int
    pages_each: int = 1  # with 2, each list faces its grid

    def page_of(self, at: int, first: int) -> int:
        return first + at * self.pages_each

    def key_page_of(self, at: int, first: int) -> int:
        return self.page_of(len(self.puzzles), first) + at // max(1, self.keys_per_page)


def fitted(book: Book, design: Design) -> tuple[Book, list[Page]]:
    """The book as it fits, and its pages. Fewer keys to a page come first, and then each list on a page of its own."""
    fewer = [count for count in (6, 4, 2, 1) if count <= book.keys_per_page] or [0]
    *tries, last = (book._replace(pages_each=each, keys_per_page=keys) for each in (1, 2) for keys in fewer)
    for one in tries:
        with suppress(ImpossibleError):
            return one, _lay_out(one, design)
    return last, _lay_out(last, design)


def _lay_out(book: Book, design: Design) -> list[Page]:
    count, is_spread = len(book.puzzles), book.pages_each == 2
    about = book.key_page_of(count * bool(book.keys_per_page), 0) + (6 + count / 15) * book.front_matter
    binder = Binder(design, about, all(puzzle.settings.get("right_to_left") for puzzle in book.puzzles))
    if book.title:
        binder.title_page(book.title, counted(count, "puzzle") * book.front_matter)
    if book.front_matter:
        binder.paragraphs(*binder.heading("How to Solve"), book.instructions, design.type(13))
        before = len(binder.pages)
        _contents(binder, book, 0)  # to see how many pages they take
        first = len(binder.pages) + 1 + (len(binder.pages) + is_spread) % 2
        del binder.pages[before:]
        _contents(binder, book, first)
        if len(binder.pages) + 1 < first:
            binder.add(None)
    first, headings = len(binder.pages) + 1, [f"{n}. {puzzle.title}" for n, puzzle in enumerate(book.puzzles, 1)]
    for at, puzzle in enumerate(book.puzzles):
        if is_spread:
            draw_list(*binder.heading(headings[at]), design, puzzle)
        foot = puzzle.level.capitalize() + f" · key on page {book.key_page_of(at, first)}" * bool(book.keys_per_page)
        draw_puzzle(*binder.add(foot), design, puzzle, headings[at], key=False, small=False, has_list=not is_spread)

    small = book.keys_per_page > 1
    for at, puzzle in enumerate(book.puzzles if book.keys_per_page else ()):
        if at % book.keys_per_page == 0:
            page, box = binder.add("Keys")
            slots = box.parts(*KEY_LAYOUTS[book.keys_per_page], binder.leftwards)
        heading, slot = headings[at] + ": key" * (not small), slots[at % book.keys_per_page]
        draw_puzzle(page, slot, design, puzzle, heading, True, small, has_list=not (small or is_spread))
    if book.front_matter:
        binder.to_even()
    return binder.pages


def _contents(binder: Binder, book: Book, first: int) -> None:
    face, size, y = binder.design.face, binder.design.type(12), 0.0
    page, box = binder.heading("Contents")
    number, figure = face.width(f"{len(book.puzzles)}. ", size), face.width("Page", size, True) + size
    has_keys, has_levels = bool(book.keys_per_page), box.width > 26 * size
    room = box.width - number - figure * (1 + has_keys) - 5.5 * size * has_levels

    def row(cells: list[str], lines: list[str], bold: bool = False) -> float:
        page.write(box.left + number - 0.3 * size, y, cells[:1], size, 1)
        page.write(box.left + number + room + size, y, cells[1:2] * has_levels, size, 0, bold)
        page.write(box.right - figure * has_keys, y, cells[2:3], size, 1, bold)
        page.write(box.right, y, cells[3:] * has_keys, size, 1, bold)
        end = page.write(box.left + number, y, lines or [""], size, 0, bold) + 0.15 * size
        page.outline([[complex(box.left, end), complex(box.right, end)]], 1.25 if bold else 0.75)
        return end + 0.15 * size

    for at, puzzle in enumerate(book.puzzles):
        lines = face.wrap(puzzle.title, size, room)
        is_full = y + len(lines) * LEADING * size > box.bottom
        if at == 0 or is_full:
            page, box = binder.add() if at else (page, box)
            y = box.top
            y = row(["", "Level", "Page", "Key"], ["Puzzle"], True)
        numbers = str(book.page_of(at, first)), str(book.key_page_of(at, first))
        y = row([f"{at + 1}.", puzzle.level.capitalize(), *numbers], lines)


def describe(puzzles: Sequence[Puzzle], has_keys: bool) -> str:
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
    ways = {level: _ways([one for one in straight if one.level == level]) for level in LEVELS}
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
