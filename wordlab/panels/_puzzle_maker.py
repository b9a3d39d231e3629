"""The word search panel."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets

from wordlab import grids
from wordlab._checks import several
from wordlab._errors import WordlabError, collect_warnings, warn
from wordlab.grids import Puzzle
from wordlab.panels._board import MAX_SIDE, Board
from wordlab.panels._controls import Entry, Fold, Upload, button, checkbox, row, show, sized, stack, uploaded
from wordlab.panels._export import Export
from wordlab.panels._file_options import FileOptions
from wordlab.panels._panel import StillTypingError
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import AUDIENCES, Lexicon, fold

_EXAMPLE = "Otter, Badger, Hedgehog, Red deer, Squirrel, Weasel, Beaver, Dormouse, Pine marten, Rabbit, Stoat, Wildcat"
_LEVELS = {"any": "", **{level: level for level in ("easy", "medium", "hard", "expert")}}
_FILLERS = {
    "automatic": "",
    "any letter alike": "uniform",
    "as in the language": "frequencies",
    "the words' letters": "words",
    "false starts": "decoys",
}
_DIRECTIONS = {
    "any": "",
    "across and down": "right down",
    "never backwards": "right down down-right up-right",
    "no diagonals": "right down left up",
    "diagonals only": "down-right down-left up-left up-right",
}
_PAPERS = {"A4": "a4", "A5": "a5", "Letter": "letter", "6 by 9 in": "6x9", "8 by 10 in": "8x10"}
_FORMATS = ("pdf", "html", "png", "svg", "txt", "csv", "ipuz", "json")
# The same choices for any script: Hebrew and Arabic read leftwards.
_BY_SCRIPT = {"right down": "across down", "right down down-right up-right": "forwards"}
_SWITCHES = ("snake", "lower_case", "digits", "accents")


class PuzzleMaker(WordsPanel):
    """Make a word search, solve it by dragging, and save it. `result` is the Puzzle.

    Parameters
    ----------
    source : Lexicon or WordListPicker, optional
        Gives the blocked words, the filler's frequencies and a theme's words. The default is the bundled English.

    Attributes
    ----------
    words, upload, theme : widgets
        An upload or a theme replaces the words, and a button brings the earlier ones back. A saved puzzle is opened.
    column, sheet, encoding : Text
        The options of `grids.read_words` for the upload. Each shows once a message asks for it.
    title, rows, cols, shape, directions, difficulty, filler, answer, answer_mode, use_pool, attempts, seed : widgets
    smallest, snake, word_list, lower_case, digits, accents, audience : widgets
        The options of `grids.generate`. The pool is the familiar words of the list.
    key, paper, large_print, font : widgets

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
        side = {"min": 1, "max": MAX_SIDE, **sized("95px")}
        text = _EXAMPLE if words is None else words if isinstance(words, str) else _as_text(words)
        self.words = widgets.Textarea(text, description="Words to hide", rows=3, **sized("450px"))
        self.upload = Upload("Upload words or a puzzle")
        self._options = FileOptions("column", "sheet", "encoding")
        self.column, self.sheet, self.encoding = self._options.fields.values()
        self.theme = Entry("Or a theme", "ocean, then Enter", "220px")
        self._restore = button("Bring my words back", "The words as they were before", self._swap_words)
        self.title = Entry(
            "Title", "then Enter", "170px", getattr(words, "title", "") if isinstance(words, list) else ""
        )
        self.title.value = self.title.value or "Word search"
        self.rows = widgets.BoundedIntText(12, description="Rows", **side)
        self.cols = widgets.BoundedIntText(12, description="Cols", **side)
        self.smallest = checkbox("Fit the size to the words", False)
        self.shape = widgets.Dropdown(options=grids.SHAPES, description="Shape", **sized("140px"))
        self.difficulty, self.directions = (
            menu("Difficulty", _LEVELS, "150px"),
            menu("Directions", _DIRECTIONS, "220px"),
        )
        self.filler = menu("Filler", _FILLERS, "200px")
        self.word_list = menu("List", {"the words": "words", "their clues": "clues", "only how many": "count"}, "170px")
        self.snake, self.lower_case = checkbox("Words snake", False), checkbox("Small letters", False)
        self.digits, self.accents = checkbox("Allow digits", False), checkbox("Keep accents", True)
        self.answer = Entry("Hidden answer", "then Enter", "270px")
        self.answer_mode = menu("Answer in", {"marked cells": "spread", "leftover cells": "leftover"}, "200px")
        self.use_pool = checkbox("Add words to fit", True)
        self.audience = menu("Audience", {name: name for name in AUDIENCES}, "160px")
        self.attempts = widgets.BoundedIntText(1000, min=1, max=10**7, description="Attempts", **sized("160px"))
        self.seed = widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("110px"))
        shuffle = button("Shuffle", "Another grid from the same words", self._shuffle, repeats=True)
        self.key, self.paper, self.large_print = (
            checkbox("Show the key", False),
            paper_menu(),
            checkbox("Large print", False),
        )
        self.font = Entry("Font", "DejaVu Sans", "220px")
        self._named |= {"pool": self.use_pool, "length": "the grid", "count": "the number of words"}

        self._board, self._list = Board(solving=True), widgets.HTML()
        self._found: set[str] = set()
        self._wanted_theme = self._earlier_words = ""
        self._from_upload = False  # until the words are changed
        self._opened: Puzzle | None = None  # until any option is changed
        self._export = Export(self, "word-search", {name.upper(): name for name in _FORMATS}, self._print_options)
        side_bar = stack(self._list, row(self.key, shuffle), row(self.paper, self.large_print), self._export)
        side_bar.layout.width = "380px"
        self._view = row(self._board, side_bar).add_class("wordlab-top")
        usual = [self.title, self.rows, self.cols, self.smallest, self.shape, self.difficulty]
        others = [
            [self.word_list, self.lower_case, self.snake, self.directions, self.filler],
            [self.answer, self.answer_mode, self.use_pool, self.audience],
            [self.accents, self.digits, self.attempts, self.seed],
        ]
        self.children = [
            row(self.words, self.upload, self.theme, self._restore, *self._options.fields.values()),
            row(*usual).add_class("wordlab-tight"),
            self._status,
            self._view,
            Fold("More options", *(row(*line) for line in others), row(self.picker, self.font)),
        ]
        for hidden in (self._view, self.use_pool, self._restore):
            show(hidden, False)
        for control in (self.words, *usual, *(control for line in others for control in line)):
            control.observe(self._take_change, "value")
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
        key = self.key.value if format in ("svg", "png") else None
        return {
            "paper": self.paper.value,
            "key": key,
            "large_print": self.large_print.value,
            "font": self.font.value or None,
        }

    def _shuffle(self) -> None:
        self.seed.value += 1

    def _take_change(self, change: Any) -> None:
        if self._is_muted:
            return
        self._opened, self._from_upload = None, self._from_upload and change.owner is not self.words
        if change.owner in (self.rows, self.cols):
            with self._muted():
                self.smallest.value = False
        self._refresh()

    def _take_upload(self, _: object) -> None:
        if not self._is_muted:
            self._from_upload, self._opened = bool(self.upload.value), None
            self._refresh()

    def _take_theme(self, change: Any) -> None:
        self._wanted_theme, self._from_upload, self._opened = change.new.strip(), False, None
        self._refresh()

    def _replace_words(self, text: str, title: str = "") -> None:
        if text != self.words.value:
            with self._muted():
                self._earlier_words, self.words.value = self.words.value, text
                self.title.value = title or self.title.value
            show(self._restore, self._earlier_words not in ("", _EXAMPLE))

    def _swap_words(self) -> None:
        self.words.value = self._earlier_words
        show(self._restore, False)

    def _open(self, puzzle: Puzzle) -> None:
        """Show a saved puzzle as it is, with the controls set to make its like."""
        if max(puzzle.grid.shape) > MAX_SIDE:
            raise WordlabError(f"The panel shows up to {MAX_SIDE} rows and columns. Open this puzzle with Puzzle.load.")
        self._replace_words(_as_text([*puzzle.words.values(), *puzzle.unplaced], puzzle.clues))
        with self._muted():
            self.rows.value, self.cols.value = puzzle.grid.shape
            self.title.value, self.answer.value, self.smallest.value = puzzle.title, puzzle.answer or "", False
            self.word_list.value = puzzle.settings.get("word_list", "words")
            self.answer_mode.value = "leftover" if puzzle.settings.get("answer_mode") == "leftover" else "spread"
            self.snake.value, self.lower_case.value = (bool(puzzle.settings.get(name)) for name in _SWITCHES[:2])
            self.digits.value = any(map(str.isdigit, "".join(puzzle.words)))
        self._opened, self._from_upload = puzzle, False

    def _compute(self) -> Puzzle:
        lexicon, theme, self._wanted_theme = self.lexicon, self._wanted_theme, ""
        words: str | list[str] = ""
        if self._from_upload:  # read here, so that a large file freezes nothing and its warnings are shown
            file = uploaded(self.upload)
            if b"wordlab-word-search" in file.getvalue()[:200]:
                self._open(Puzzle.load(file))
            else:
                words = read = self._options.read(grids.read_words, file, lexicon.language)
                self._replace_words(_as_text(read), read.title)
        if self._opened is not None:
            return self._opened
        if theme:
            longest = 10 if self.smallest.value else max(4, min(10, max(self.rows.value, self.cols.value)))
            chosen = grids.theme_words(
                theme, length=range(4, longest + 1), lexicon=lexicon, audience=self.audience.value
            )
            self._replace_words(", ".join(chosen))
        if not self.words.value.strip():
            raise StillTypingError("Type or upload some words, with commas or line breaks between.")
        with collect_warnings() as said:
            puzzle = self._generate(words or self.words.value, lexicon)
        if not puzzle.words:
            raise WordlabError(" ".join(["No word fits.", *said]))
        for message in said:
            warn(message + " Or `pass smallest=True`." * ("would take" in message))
        return puzzle

    def _generate(self, words: str | list[str], lexicon: Lexicon) -> Puzzle:
        leftover, fit = self.answer_mode.value == "leftover", self.smallest.value
        if leftover and not self.answer.value.strip():
            raise StillTypingError("Type the hidden answer for the leftover cells, then Enter.")
        as_they_are = (
            "answer",
            "attempts",
            "seed",
            "title",
            "shape",
            "smallest",
            "answer_mode",
            "word_list",
            "audience",
        )
        puzzle = grids.generate(
            words,
            *(() if fit else (self.rows.value, self.cols.value)),
            **{name: getattr(self, name).value for name in (*as_they_are, *_SWITCHES)},
            directions=_BY_SCRIPT.get(self.directions.value, self.directions.value) or None,
            difficulty=self.difficulty.value or None,
            filler=self.filler.value or None,
            pool=lexicon.filter(familiar=True, inflected=False) if leftover and self.use_pool.value else None,
            lexicon=lexicon,
        )
        if max(puzzle.grid.shape) > MAX_SIDE:
            raise WordlabError(f"These words need over {MAX_SIDE} rows, which is more than the panel shows. Use fewer.")
        if fit and self.smallest.value:
            with self._muted():
                self.rows.value, self.cols.value = puzzle.grid.shape
        return puzzle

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
            if puzzle.settings.get("lower_case"):
                self._board.letters = [
                    [fold(cell, puzzle.grid.language) for cell in line] for line in self._board.letters
                ]
            self._board.faint = [path for word, path in puzzle.paths.items() if key or word in self._found]
            self._board.marked = list(puzzle.answer_cells) if solved or puzzle.mark_answer else []
        shown, texts = puzzle.printed_list, puzzle.words
        hides_words = puzzle.settings.get("word_list", "words") != "words"
        items = []
        for word in shown or texts:
            text = escape(texts[word] if hides_words and (key or word in self._found) else shown.get(word, ""))
            items += [f"<s>{text}</s> ✓" if word in self._found else text] * bool(text)
        how = "Click the first and the last letter of a word" if puzzle.settings.get("snake") else "Drag across a word"
        notes = [
            f"Found {len(self._found)} of {len(puzzle.words)}. {how}, or press Enter on each of its ends.",
            f"Hidden answer: {puzzle.answer}" if solved and puzzle.answer else puzzle.instructions,
            *puzzle.notes,
        ]
        remarks = "".join(f"<p class='wordlab-note'>{escape(note)}</p>" for note in notes if note)
        self._list.value = f"<div class='wordlab-list' dir='auto'>{'<br>'.join(items)}</div>{remarks}"


def menu(label: str, options: Mapping[str, Any], width: str) -> widgets.Dropdown:
    return widgets.Dropdown(options=list(options.items()), description=label, **sized(width))


def paper_menu() -> widgets.Dropdown:
    return menu("Paper", _PAPERS, "150px")


def _as_text(words: Iterable[str], clues: Mapping[str, str] | None = None) -> str:
    """Text that `generate` reads as these entries: with commas between or, if they have clues, as a table."""

    def quoted(text: str) -> str:
        return text if re.fullmatch(plain, text) else '"{}"'.format(text.replace('"', '""'))

    entries, clues = list(map(str, several("words", words))), clues or getattr(words, "clues", {})
    plain = r"[^\W\d][\w '’-]*" if len(entries) > 1 else r"[^\W\d]+"
    if clues:
        return "\n".join(["Word,Clue", *(f"{quoted(text)},{quoted(clues.get(text, ''))}" for text in entries)])
    return ", ".join(map(quoted, entries))
