"""The panel that makes a book of word searches."""

from __future__ import annotations

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from wordlab import grids, plots
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab._files.write import write_bytes
from wordlab.grids import Puzzle
from wordlab.panels._controls import Entry, Fold, Upload, checkbox, row, show, sized, uploaded
from wordlab.panels._export import Export
from wordlab.panels._file_options import FileOptions
from wordlab.panels._panel import Panel, StillTypingError
from wordlab.panels._puzzle_maker import menu, paper_menu

_LEVELS = {
    "rising from easy to hard": "easy medium hard",
    "rising from easy to expert": "easy medium hard expert",
    **{level: level for level in ("easy", "medium", "hard", "expert")},
}
_LISTS = {"clues, where there are any": "clues", "the words": "words", "only how many": "count"}


class BookMaker(Panel):
    """Make a book of word searches, or a class set, from a sheet. `result` is the list of puzzles.

    Parameters
    ----------
    sheet : path, optional
        A file with the columns Theme, Word and perhaps Clue. A plain list makes one puzzle for each of `copies`.

    Attributes
    ----------
    upload, path : widgets
        The sheet.
    title, paper, keys_per_page, large_print, font : widgets
        The options of `plots.save_book`.
    difficulty, rows, copies, word_list, lower_case, snake, digits, accents, seed : widgets
        The options of `grids.generate_book`. With 0 rows, each grid is as large as its words need.
    """

    def __init__(self, sheet: str | os.PathLike[str] | None = None) -> None:
        super().__init__()
        self.upload, self.path = Upload("Upload a sheet"), Entry("Or its path", "then Enter", "280px", str(sheet or ""))
        self._options = FileOptions("language", "column", "sheet", "encoding")
        self.title = Entry("Title", "then Enter", "300px", "Word Searches")
        self.paper, self.large_print = paper_menu(), checkbox("Large print", False)
        self.keys_per_page = menu("Keys to a page", {"1": 1, "2": 2, "4": 4, "6": 6, "no keys": 0}, "190px")
        self.keys_per_page.value = 2
        self.difficulty, self.word_list = menu("Levels", _LEVELS, "260px"), menu("List", _LISTS, "240px")
        self.rows = widgets.BoundedIntText(0, min=0, max=50, description="Grid size (0 fits each)", **sized("210px"))
        self.copies = widgets.BoundedIntText(1, min=1, max=200, description="Puzzles from each list", **sized("210px"))
        self.lower_case, self.snake = checkbox("Small letters", False), checkbox("Words snake", False)
        self.digits, self.accents = checkbox("Allow digits", False), checkbox("Keep accents", True)
        self.seed = widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("110px"))
        self.language, self.font = self._options.fields["language"], Entry("Font", "DejaVu Sans", "220px")
        self._shown = widgets.BoundedIntText(1, min=1, max=1, description="Preview puzzle", **sized("170px"))
        self._preview = widgets.Image(format="png", layout={"width": "290px", "border": "1px solid #8888"})
        self._pdf, self._pages, self._file_name = b"", 0, ""
        self._export = Export(self, "book", {"PDF": "pdf"}, save=self._save)
        self._view = widgets.VBox([self._export, self._shown])

        usual = [[self.title], [self.paper, self.large_print], [self.keys_per_page, self.difficulty]]
        others = [
            [self.rows, self.copies, self.seed],
            [self.word_list, self.lower_case, self.snake],
            [self.accents, self.digits, self.font],
        ]
        source = row(self.upload, self.path, *self._options.fields.values())
        controls = [
            source,
            *(row(*line) for line in usual),
            self._view,
            Fold("More options", *(row(*line) for line in others)),
        ]
        body = widgets.VBox(controls, layout={"flex": "1 1 560px"}).add_class("wordlab-stack")
        self.children = [self._status, row(body, self._preview).add_class("wordlab-top")]
        self._named |= {**self._options.fields, "lexicon": "a lexicon (in Python)"}
        self.upload.observe(self._take_upload, "value")
        self._watch(self.path, *self._options.fields.values(), *(one for line in usual + others for one in line))
        self._shown.observe(lambda _: None if self._is_muted else self._when_ready(self._draw), "value")
        self._clear()
        self._refresh()

    def _take_upload(self, _: object) -> None:
        with self._muted():
            self.path.value = ""
        self._refresh()

    def _printing(self) -> dict[str, Any]:
        return {"paper": self.paper.value, "large_print": self.large_print.value, "font": self.font.value or None}

    def _compute(self) -> list[Puzzle]:
        file = self.path.value.strip() or (self.upload.value and uploaded(self.upload))
        if not file:
            raise StillTypingError("Give a spreadsheet with the columns Theme and Word, and perhaps Clue.")
        sheet, title = self._options.read(grids.read_words, file), self.title.value.strip()
        self._file_name = Path(file if isinstance(file, str) else file.name).name
        is_book = bool(title) and self.copies.value == 1
        names = ("copies", "word_list", "lower_case", "snake", "digits", "accents", "seed")
        puzzles = grids.generate_book(
            sheet,
            difficulty=self.difficulty.value.split(),
            rows=self.rows.value or None,
            language=self.language.value.strip() or None,
            **({} if is_book or sheet.themes or not title else {"title": title}),  # a class set has no title page
            **{name: getattr(self, name).value for name in names},
        )
        with TemporaryDirectory() as folder:
            path, keys = Path(folder, "book.pdf"), self.keys_per_page.value
            layout = {"title": title * is_book, "keys_per_page": keys, "front_matter": is_book, **self._printing()}
            self._pages, self._pdf = plots.save_book(puzzles, path, **layout), path.read_bytes()
        return puzzles

    def _save(self, path: Path) -> None:
        if path.suffix.lower() != ".pdf":
            raise WordlabError("A book is a PDF. Give a file name that ends in .pdf.")
        write_bytes(path, self._pdf)

    def _show(self, result: list[Puzzle]) -> str:
        with self._muted():
            self._shown.max = len(result)
        self._draw()
        for part in (self._view, self._preview):
            show(part, True)
        words = counted(sum(len(puzzle.words) for puzzle in result), "word")
        return f"{self._file_name}: {counted(len(result), 'puzzle')} with {words}, on {counted(self._pages, 'page')}."

    def _draw(self) -> None:
        if self.result:
            self._preview.value = self.result[self._shown.value - 1].dumps("png", **self._printing())

    def _clear(self) -> None:
        for part in (self._view, self._preview):
            show(part, False)
