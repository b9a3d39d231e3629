"""A page or a book, of word searches or of ladders, ready for a printer."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._figures.design import Design, Paper, as_design, paper_size, with_advice
from wordlab._figures.typesetting import Page, as_pdf
from wordlab._files.source import as_path, read_source
from wordlab._files.write import write_bytes
from wordlab.grids import Puzzle, generate_book, read_words
from wordlab.grids._wordsearch.printing import all_text, sheets
from wordlab.ladders import Calendar
from wordlab.ladders._game.paper import holds_ladders, ladders_of
from wordlab.plots._print import ladders, word_search_book

_LARGEST_SHEET = 12  # ladders; more of them make a book


class _Order(NamedTuple):
    """What the user asked of a book, beside its puzzles."""

    paper: Paper
    font: str | None
    large_print: bool
    keys: int  # on a page
    front_matter: bool | None
    title: str = ""
    instructions: str = ""

    def design(self, text: str) -> Design:
        return as_design(text, self.paper, self.font, self.large_print)


def page(
    puzzle: Puzzle | Calendar,
    key: bool = False,
    *,
    paper: Paper = "a4",
    font: str | None = None,
    large_print: bool = False,
    **options: Any,
) -> Figure:
    """A word search as a printed page, or the first page of a sheet of ladders.

    Parameters
    ----------
    key : bool
        Whether to give the answers. For ladders it is their last page.
    paper : str or (width, height)
        "a4", "a5", "a3", "letter", or any size: "6x9" or (6, 9) in inches, "15x23cm", "170x240mm".
    font : str, optional
        A font's family or file. The default is DejaVu Sans. Installed fonts supply any letter that it lacks.
    large_print : bool
        No type under 16 points. Otherwise the least is 7, which printers ask for. Where the type does not fit, an
        ImpossibleError says what would.
    **options
        For a calendar: `dates`, `given_letters`, `clues` and `graph`, as in `save_book`.
    """
    order = _Order(paper, font, large_print, keys=_checks.flag("key", key), front_matter=False)
    if isinstance(puzzle, Calendar):
        return _ladder_pages(puzzle, options, order)[1][-1 if key else 0].figure()
    [puzzle] = _made([puzzle], options)
    return sheets(order.design(all_text([puzzle])), puzzle, [key])[0].figure()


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
    """Write a PDF of word searches or of ladders, with the answers at the back. Returns the number of pages.

    The margins are mirrored, with a gutter that grows with the page count, and odd pages are right-hand pages.

    Parameters
    ----------
    puzzles : list of Puzzle, Calendar, or path
        Word searches from `grids.generate_book`, or the sheet or dict to give to that. Or a calendar of ladders,
        or its file; a day that is vetoed, blocked, retyped or has no answer that may be printed is refused.
    title : str, optional
        For the title page, or the top of a sheet of ladders.
    paper, font, large_print
        As in `page`.
    keys_per_page : {1, 2, 4, 6, 0}
        Fewer are set where so many do not fit. With 0 there are no answers, for ladders too.
    front_matter : bool, optional
        Whether to start with a title page and instructions. By default a book from a sheet does, as do five word
        searches with a title, and more than twelve ladders.
    instructions : str, optional
        Your own text, with a line for each paragraph. The default describes the book's puzzles.
    **options
        For word searches that are still to be made, those of `grids.generate_book`. For ladders:

        - `dates`: one date, or the first and the last. The default is every day.
        - `given_letters`: how many letters to print on each rung that has no clue.
        - `clues`: a dict from words to their clues, or a sheet with Word and Clue columns. A clue such as
          ``c _ _ d`` gives those letters.
        - `graph`: the words and the rules. The default is the bundled English, under the calendar's rules.
    """
    if as_path(path).suffix.lower() != ".pdf":
        raise WordlabError("A book is a PDF. Give a file name that ends in .pdf.")
    if (keys := _checks.whole_number("keys_per_page", keys_per_page)) not in word_search_book.KEY_LAYOUTS:
        raise WordlabError(f"`keys_per_page` must be 1, 2, 4 or 6, or 0 for no keys, not {keys_per_page}.")
    title = _checks.instance("title", title or "", str, "'Animals'")
    text = _checks.instance("instructions", instructions or "", str, "'Circle each word.'")
    front_matter = None if front_matter is None else _checks.flag("front_matter", front_matter)
    paper_size(paper)
    puzzles = _calendar_or_same(puzzles, options)
    make = _ladder_pages if isinstance(puzzles, Calendar) else _word_search_pages
    title, pages = make(puzzles, options, _Order(paper, font, large_print, keys, front_matter, title, text))
    write_bytes(path, as_pdf(pages, title))
    return len(pages)


def _made(puzzles: list[Any], options: dict[str, Any]) -> list[Puzzle]:
    if options:
        raise WordlabError(f"A word search that is made already cannot take {listed(list(options))}. Leave that out.")
    if not puzzles:
        raise WordlabError("A book needs one puzzle or more.")
    return [_checks.instance("puzzle", puzzle, Puzzle, "grids.generate(words)") for puzzle in puzzles]


def _calendar_or_same(puzzles: Any, options: dict[str, Any]) -> Any:
    """A calendar's file is loaded, and the options for reading it are taken out."""
    is_stream = hasattr(puzzles, "read")
    if not is_stream and not (isinstance(puzzles, str | os.PathLike) and os.path.isfile(puzzles)):  # noqa: PTH113
        return puzzles
    source = read_source(puzzles)
    if is_stream:  # it can be read only once
        puzzles = io.BytesIO(source.content)
        puzzles.name = source.name
    if not holds_ladders(source, options.get("encoding"), options.get("sheet")):
        return puzzles
    return Calendar.load(puzzles, **{name: options.pop(name, None) for name in ("language", "encoding", "sheet")})


def _ladder_pages(calendar: Calendar, options: dict[str, Any], order: _Order) -> tuple[str, list[Page]]:
    if others := [f"`{name}`" for name in options if name not in ("graph", "dates", "clues", "given_letters")]:
        raise WordlabError(f"A book of ladders does not take {listed(others)}. Leave that out.")
    clues = {} if options.get("clues") is None else options["clues"]
    if isinstance(clues, Mapping):
        clues = {word: _checks.instance("Each clue", clue or "", str, "'It swims'") for word, clue in clues.items()}
    elif not (clues := read_words(clues, calendar.language).clues):
        raise WordlabError("The sheet of `clues` has none. Give it the columns Word and Clue.")
    made = ladders_of(calendar, options.get("graph"), options.get("dates"), clues, options.get("given_letters", 0))
    is_book = len(made.puzzles) > _LARGEST_SHEET if order.front_matter is None else order.front_matter
    title = order.title or ("Word Ladders" if len(made.puzzles) > 1 else "Word Ladder")
    text = order.instructions or ladders.describe(made, is_book, order.keys > 0)
    design = order.design(title + text + ladders.all_text(made))
    return title, with_advice(design, partial(ladders.lay_out, made, title, text, is_book, order.keys > 0))


def _word_search_pages(puzzles: Any, options: dict[str, Any], order: _Order) -> tuple[str, list[Page]]:
    keys, front_matter, title, text = order.keys, order.front_matter, order.title, order.instructions
    if is_sheet := isinstance(puzzles, str | os.PathLike | Mapping) or hasattr(puzzles, "read"):
        made = generate_book(puzzles, **options)
    else:
        made = _made([puzzles] if isinstance(puzzles, Puzzle) else _checks.several("puzzles", puzzles), options)
    if front_matter is None:
        front_matter = bool(text) or (is_sheet and options.get("copies", 1) == 1) or (bool(title) and len(made) >= 5)
    title, text = title or "Word Searches" * front_matter, text or word_search_book.describe(made, keys > 0)
    asked = word_search_book.Book(made, title, text, front_matter, keys)
    book, pages = with_advice(order.design(title + text + all_text(made)), partial(word_search_book.fitted, asked))
    if book.keys_per_page < keys:
        warn(f"{keys} keys do not fit on a page in readable type, so each has {counted(book.keys_per_page, 'key')}.")
    return title, pages
