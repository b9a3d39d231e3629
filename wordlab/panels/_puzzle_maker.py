"""The word search panel."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets as widgets

from wordlab import grids
from wordlab._checks import several
from wordlab.grids import Puzzle
from wordlab.panels._board import MAX_SIDE, Board
from wordlab.panels._controls import checkbox, row, show, sized, uploaded
from wordlab.panels._export import Export
from wordlab.panels._file_options import FileOptions
from wordlab.panels._panel import StillTypingError
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon

_EXAMPLE = "Otter, Badger, Hedgehog, Red deer, Squirrel, Weasel, Beaver, Dormouse, Pine marten, Rabbit, Stoat, Wildcat"
_LEVELS = ("easy", "medium", "hard", "expert")
_FILLERS = ("uniform", "frequencies", "words", "decoys")
_DIRECTIONS = {
    "any": "",
    "right and down": "right down",
    "never backwards": "right down down-right up-right",
    "no diagonals": "right down left up",
    "diagonals only": "down-right down-left up-left up-right",
}


class PuzzleMaker(WordsPanel):
    """Make a word search, solve it by dragging, and save it. `result` is the Puzzle.

    Parameters
    ----------
    words : list of str, or text, optional
    source : Lexicon or WordListPicker, optional
        Gives the blocked words, the filler's frequencies and a theme's words. The default is the bundled English.

    Attributes
    ----------
    words, upload, theme : widgets
        An upload or a theme replaces the words.
    column, sheet, encoding : Text
        The options of `grids.read_words` for the upload. Each shows once a message asks for it.
    title, rows, cols, shape, directions, difficulty, filler, answer, answer_mode, use_pool, attempts, seed : widgets
        The options of `grids.generate`. The pool is the familiar words of the list.
    key, paper : widgets

    Examples
    --------
    >>> maker = PuzzleMaker(["otter", "stoat"])
    >>> maker.answer.value = "mink"
    >>> len(maker.wait().answer_cells)
    4
    """

    def __init__(
        self, words: str | Iterable[str] | None = None, source: Lexicon | WordListPicker | None = None
    ) -> None:
        super().__init__(source)
        side, typed = {"min": 1, "max": MAX_SIDE, **sized("110px")}, {"continuous_update": False}
        text = _EXAMPLE if words is None else words if isinstance(words, str) else _as_text(several("words", words))
        self.words = widgets.Textarea(text, description="Words to hide", rows=3, **sized("520px"))
        self.upload = widgets.FileUpload(description="Upload words", layout={"width": "170px"})
        self._options = FileOptions("column", "sheet", "encoding")
        self.column, self.sheet, self.encoding = self._options.fields.values()
        self.theme = widgets.Text(description="Or a theme", placeholder="ocean, then Enter", **typed, **sized("230px"))
        self.title = widgets.Text("Word search", description="Title", **typed, **sized("250px"))
        self.rows = widgets.BoundedIntText(12, description="Rows", **side)
        self.cols = widgets.BoundedIntText(12, description="Cols", **side)
        self.shape = widgets.Dropdown(options=grids.SHAPES, description="Shape", **sized("160px"))
        self.directions = widgets.Dropdown(
            options=list(_DIRECTIONS.items()), description="Directions", **sized("220px")
        )
        self.difficulty = widgets.Dropdown(
            options=_with_blank("any", _LEVELS), description="Difficulty", **sized("170px")
        )
        self.filler = widgets.Dropdown(
            options=_with_blank("automatic", _FILLERS), description="Filler", **sized("170px")
        )
        self.answer = widgets.Text(description="Hidden answer", placeholder="then Enter", **typed, **sized("270px"))
        modes = [("marked cells", "spread"), ("leftover cells", "leftover")]
        self.answer_mode = widgets.Dropdown(options=modes, description="in", **sized("150px"))
        self.use_pool = checkbox("Add words to fit", True)
        self.attempts = widgets.BoundedIntText(1000, min=1, max=10**7, description="Attempts", **sized("160px"))
        self.seed = widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("110px"))
        self.key = checkbox("Show the key", False)
        self.paper = widgets.Dropdown(
            options=[("A4", "a4"), ("Letter", "letter")], description="Paper", **sized("130px")
        )

        self._board, self._list = Board(solving=True), widgets.HTML(layout={"width": "300px"})
        self._found: set[str] = set()
        self._wanted_theme = ""
        self._from_upload = False  # from an upload until the words are changed
        self.words.observe(self._leave_upload, "value")
        formats = {name.upper(): name for name in ("pdf", "txt", "json", "csv", "svg", "png")}
        self._export = Export(self, "word-search", formats, self._print_options)
        play = row(self._board, widgets.VBox([row(self.key, self.paper), self._list])).add_class("wordlab-top")
        self._view = widgets.VBox([play, self._export])
        options = [
            row(self.rows, self.cols, self.shape, self.directions, self.difficulty),
            row(self.answer, self.answer_mode, self.use_pool, self.filler),
        ]
        self.children = [
            row(self.picker, self.title, self.attempts, self.seed).add_class("wordlab-setup"),
            row(self.words, widgets.VBox([self.upload, self.theme]), *self._options.fields.values()),
            *options,
            self._status,
            self._view,
        ]
        show(self._view, False)
        show(self.use_pool, False)
        self._watch(
            self.words, self.title, self.attempts, self.seed, *(one for line in options for one in line.children)
        )
        self.answer_mode.observe(lambda change: show(self.use_pool, change.new == "leftover"), "value")
        for control in (self.upload, *self._options.fields.values()):
            control.observe(self._take_upload, "value")
        self.theme.observe(self._take_theme, "value")
        self.key.observe(self._guarded(self._paint), "value")
        self._board.on_msg(lambda _, message, __: self._guarded(lambda: self._mark(message["ends"]))())
        self._refresh()

    @property
    def found(self) -> list[str]:
        """The words that have been found on the board, sorted."""
        return sorted(self._found)

    def _print_options(self, format: str) -> dict[str, Any]:
        return {"paper": self.paper.value, "key": self.key.value if format in ("svg", "png") else None}

    def _take_upload(self, _: object) -> None:
        self._from_upload = bool(self.upload.value)
        self._refresh()

    def _leave_upload(self, _: object) -> None:
        if not self._is_muted:
            self._from_upload = False

    def _take_theme(self, change: Any) -> None:
        self._wanted_theme, self._from_upload = change.new.strip(), False
        self._refresh()

    def _compute(self) -> Puzzle:
        lexicon, theme, self._wanted_theme = self.lexicon, self._wanted_theme, ""
        if self._from_upload:  # read here, so that a large file freezes nothing and its warnings are shown
            words = self._options.read(grids.read_words, uploaded(self.upload), lexicon.language)
            with self._muted():
                self.words.value = _as_text(words)
        if theme:
            longest = max(4, min(10, max(self.rows.value, self.cols.value)))
            words = grids.theme_words(theme, length=range(4, longest + 1), lexicon=lexicon)
            with self._muted():
                self.words.value = ", ".join(words)
        if not self.words.value.strip():
            raise StillTypingError("Type or upload some words, with commas or line breaks between.")
        leftover = self.answer_mode.value == "leftover"
        if leftover and not self.answer.value.strip():
            raise StillTypingError("Type the hidden answer for the leftover cells, then Enter.")
        return grids.generate(
            self.words.value,
            self.rows.value,
            self.cols.value,
            self.answer.value,
            self.attempts.value,
            self.seed.value,
            title=self.title.value,
            shape=self.shape.value,
            directions=self.directions.value or None,
            difficulty=self.difficulty.value or None,
            filler=self.filler.value or None,
            answer_mode=self.answer_mode.value,
            pool=lexicon.filter(familiar=True, inflected=False) if leftover and self.use_pool.value else None,
            lexicon=lexicon,
        )

    def _show(self, result: Puzzle) -> str:
        self._found = set()
        self._paint()
        show(self._view, True)
        return result.describe()

    def _clear(self) -> None:
        show(self._view, False)

    def _mark(self, ends: list[list[int]]) -> None:
        if self.result is not None:
            self._found.update(self.result.words_between(*ends))
            self._paint()

    def _paint(self) -> None:
        puzzle, key = self.result, self.key.value
        if puzzle is None:
            return
        solved = key or self._found == puzzle.words.keys()
        with self._board.hold_sync():
            self._board.put(puzzle.grid)
            self._board.faint = [path for word, path in puzzle.paths.items() if key or word in self._found]
            self._board.marked = list(puzzle.answer_cells) if solved or puzzle.mark_answer else []
        items = (
            f"<s>{escape(text)}</s> ✓" if word in self._found else escape(text) for word, text in puzzle.words.items()
        )
        notes = [
            f"Found {len(self._found)} of {len(puzzle.words)}. Drag across a word, or press Enter on each of its ends.",
            f"Hidden answer: {puzzle.answer}" if solved and puzzle.answer else puzzle.instructions,
            *puzzle.notes,
        ]
        remarks = "".join(f"<p class='wordlab-note'>{escape(note)}</p>" for note in notes if note)
        self._list.value = f"<div class='wordlab-list'>{'<br>'.join(items)}</div>{remarks}"


def _with_blank(label: str, names: Iterable[str]) -> list[tuple[str, str]]:
    return [(label, ""), *((name, name) for name in names)]


def _as_text(entries: list[str]) -> str:
    """The entries with commas between, in quotes where `generate` would otherwise split or drop one."""
    plain = r"[^\W\d][\w '’-]*" if len(entries) > 1 else r"[^\W\d]+"
    texts = map(str, entries)
    return ", ".join(text if re.fullmatch(plain, text) else '"{}"'.format(text.replace('"', '""')) for text in texts)
