"""The panel that makes a book."""

from __future__ import annotations

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from wordlab import grids, plots
from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._files.kinds import kind_of
from wordlab._files.source import read_source
from wordlab._files.write import write_bytes
from wordlab.grids import Puzzle
from wordlab.ladders import Calendar, Graph
from wordlab.panels._base.controls import Entry, Fold, checkbox, menu, muted, number, row, show, sized, stack
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export, printing_controls
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._base.panel import Panel
from wordlab.panels._base.worker import StillTypingError
from wordlab.words import AUDIENCES

_LEVELS = {
    "rising from easy to hard": "easy medium hard",
    "rising from easy to expert": "easy medium hard expert",
    **{level: level for level in ("easy", "medium", "hard", "expert")},
}
_LISTS = {"clues, where there are any": "clues", "the words": "words", "only how many": "count"}
_KEYS = {"2": 2, "1": 1, "4": 4, "6": 6, "no keys": 0}
_OPTIONS = "copies word_list lower_case snake digits accents audience seed"
_LADDER_OPTIONS = "first last given_letters clues"


class BookMaker(Panel):
    """Make a book of word searches or a class set from a sheet, or a book of ladders from a calendar.

    `result` is the list of puzzles, or the Calendar.

    Parameters
    ----------
    sheet : path or Calendar, optional
        A file with the columns Theme, Word and perhaps Clue, or a calendar of ladders or its file.
        A plain list makes one puzzle for each of `copies`.
    graph : Graph, optional
        The ladders' words. The default is the bundled English.

    Attributes
    ----------
    upload, path, topics : widgets
        The sheet, or bundled topics in its place.
    title, paper, keys_per_page, large_print, font, first, last, given_letters, clues : widgets
        The options of `plots.save_book`. The last four are for ladders.
    difficulty, rows, copies, word_list, lower_case, snake, digits, accents, audience, seed : widgets
        The options of `grids.generate_book`. With 0 rows, each grid is as large as its words need.
    """

    def __init__(self, sheet: str | os.PathLike[str] | Calendar | None = None, graph: Graph | None = None) -> None:
        super().__init__()
        self._given, self._graph = sheet if isinstance(sheet, Calendar) else None, graph
        path = "" if isinstance(sheet, Calendar) else str(sheet or "")
        self.file = FileChooser(
            "Upload a sheet or a calendar", "language column sheet encoding day_first", "Or its path", path
        )
        self.upload, self.path, self.language = self.file.upload, self.file.path, self.file.fields["language"]
        self.topics = Entry("Or topics", "dinosaurs, ocean, space", "300px")
        self.title, self.clues = Entry("Title", "then Enter", "300px"), FileChooser("Upload clues")
        self.first, self.last = (widgets.DatePicker(description=name, **sized("190px")) for name in ("From", "to"))
        self.given_letters = number("Letters given on a rung", 0, 0, 20, "210px")
        self.paper, self.large_print, self.font = printing_controls()
        self.keys_per_page = menu("Keys to a page", _KEYS, "190px")
        self.difficulty, self.word_list = menu("Levels", _LEVELS, "260px"), menu("List", _LISTS, "240px")
        self.audience = menu("Audience", AUDIENCES, "160px")
        self.rows = number("Grid size (0 fits each)", 0, 0, 50, "210px")
        self.copies = number("Puzzles from each list", 1, 1, 200, "210px")
        self.lower_case, self.snake = checkbox("Small letters", False), checkbox("Words snake", False)
        self.digits, self.accents = checkbox("Allow digits", False), checkbox("Keep accents", True)
        self.seed, self._page = number("Seed", 0, 0, 2**31, "110px"), number("Preview puzzle", 1, 1, 1, "170px")
        self._preview = widgets.Image(format="png", layout={"width": "290px", "border": "1px solid #8888"})
        self._export = Export(self, "book", {"PDF": "pdf"}, self._save)
        self._view = stack(self._export, self._page)
        self._for_ladders = stack(row(self.first, self.last), row(self.given_letters, self.clues))
        self._for_searches = Fold(
            "More options",
            row(self.difficulty, self.word_list, self.audience),
            row(self.rows, self.copies, self.seed),
            row(self.lower_case, self.snake, self.accents, self.digits),
        )
        printing = [row(self.title, self.font), row(self.paper, self.large_print, self.keys_per_page)]
        body = stack(self.file, row(self.topics), *printing, self._for_ladders, self._for_searches, self._view)
        body.layout.flex = "1 1 560px"
        self.children = [self._status, row(body, self._preview).add_class("wordlab-top")]
        self._named |= {**self.file.fields, "lexicon": "a lexicon (in Python)", "dates": self.first}
        self._watch(self._page)
        self._clear()
        show(self._for_ladders, False)
        self._start(
            f"file topics title paper large_print font keys_per_page difficulty rows {_OPTIONS} {_LADDER_OPTIONS}"
        )

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"file": {"topics": ""}, "topics": {"file": Chosen()}}.get(name, {})  # type: ignore[return-value]

    def _compute(self, document: Document) -> list[Puzzle] | Calendar:
        sheet = (
            self._once(self.file.read, document.file, _read)
            if document.file
            else document.topics.strip() or self._given
        )
        if sheet is None:
            raise StillTypingError(
                "Give a spreadsheet with the columns Theme and Word, some topics, or a calendar of ladders."
            )
        show(self._for_ladders, isinstance(sheet, Calendar))
        show(self._for_searches, not isinstance(sheet, Calendar))
        if isinstance(sheet, Calendar):
            return sheet
        options = document.pick(_OPTIONS) | {"difficulty": document.difficulty.split(), "rows": document.rows or None}
        if document.word_list == "clues":  # the default, which unlike this takes a list that has none
            del options["word_list"]
        if document.copies > 1 and not getattr(sheet, "themes", None):  # a class set has one level, and no title page
            options["difficulty"] = options["difficulty"][0]
            options |= {"title": document.title.strip()} if document.title.strip() else {}
        return self._once(grids.generate_book, sheet, language=document.file.options.get("language"), **options)

    def _layout(self, document: Document, puzzles: list[Puzzle] | Calendar) -> dict[str, Any]:
        """The options that the book and its preview share."""
        options = document.pick("paper large_print") | {"font": document.font or None}
        if isinstance(puzzles, Calendar) and puzzles.days:
            clues = self._once(self.clues.read, document.clues, grids.read_words) if document.clues else None
            if clues is not None and not clues.clues:
                raise WordlabError(f"{document.clues.name} has no clues. Give it the columns Word and Clue.")
            dates = document.first or puzzles.days[0].date, document.last or puzzles.days[-1].date
            options |= {"dates": dates, "graph": self._graph, "clues": clues and clues.clues}
            options |= document.pick("given_letters")
        return options

    def _book(self, document: Document, puzzles: list[Puzzle] | Calendar) -> tuple[bytes, int]:
        options = self._layout(document, puzzles) | document.pick("keys_per_page") | {"title": document.title.strip()}
        if not isinstance(puzzles, Calendar):
            title = (options["title"] or "Word Searches") if document.copies == 1 else ""
            options |= {"title": title, "front_matter": bool(title)}
        return self._once(_pdf, puzzles, **options)

    def _save(self, path: Path) -> None:
        if path.suffix.lower() != ".pdf":
            raise WordlabError("A book is a PDF. Give a file name that ends in .pdf.")
        write_bytes(path, self._book(self._in_hand, self.result)[0])

    def _show(self, document: Document, result: list[Puzzle] | Calendar) -> str:
        pages, options = counted(self._book(document, result)[1], "page"), self._layout(document, result)
        if isinstance(result, Calendar):
            dates = [day.date for day in result if options["dates"][0] <= day.date <= options["dates"][1]]
            count, contents = len(dates), counted(len(dates), "ladder")
        else:
            words = counted(sum(len(puzzle.words) for puzzle in result), "word")
            count, contents = len(result), f"{counted(len(result), 'puzzle')} with {words}"
        with muted():
            self._page.max = count
        if isinstance(result, Calendar):
            options["dates"] = dates[self._page.value - 1], dates[min(self._page.value + 10, count - 1)]
        self._preview.value = _png(result if isinstance(result, Calendar) else result[self._page.value - 1], options)
        for part in (self._view, self._preview):
            show(part, True)
        return f"{document.file.name or 'The book'}: {contents}, on {pages}."

    def _clear(self) -> None:
        for part in (self._view, self._preview):
            show(part, False)


def _read(file: Any, **options: Any) -> Any:
    """A calendar, if the file is one, and else a sheet of words."""
    source = read_source(file)
    try:
        return Calendar.load(_rewound(file), **{name: one for name, one in options.items() if name != "column"})
    except WordlabError as error:
        if kind_of(source) == "wordlab-calendar" or "day_first" in error.options:
            raise
    return grids.read_words(_rewound(file), themes=True, **options)


def _rewound(file: Any) -> Any:
    if hasattr(file, "seek"):
        file.seek(0)
    return file


def _pdf(puzzles: Any, **layout: Any) -> tuple[bytes, int]:
    """The book, and its number of pages."""
    with TemporaryDirectory() as folder:
        pages = plots.save_book(puzzles, path := Path(folder, "book.pdf"), **layout)
        return path.read_bytes(), pages


def _png(puzzle: Puzzle | Calendar, options: dict[str, Any]) -> bytes:
    try:
        figure = plots.page(puzzle, **options)
    except ImpossibleError:  # in the book its list has the facing page
        warn("This puzzle takes two pages in the book. The preview has it on one, in smaller type.")
        options = options | {"large_print": False}
        figure = plots.page(puzzle, **options)
    figure.savefig(image := io.BytesIO(), format="png", dpi=70)
    return image.getvalue()
