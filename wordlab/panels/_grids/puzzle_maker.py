"""The word search panel."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from wordlab import grids
from wordlab._checks import counted, listed, several
from wordlab._errors import WordlabError, collect_warnings, warn
from wordlab.grids import Puzzle
from wordlab.panels._base.controls import Entry, Fold, button, checkbox, menu, muted, number, row, show, sized, stack
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export, printing_controls
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._base.words import WordListPicker, WordsPanel
from wordlab.panels._base.worker import StillTypingError
from wordlab.panels._grids.board import MAX_SIDE, Board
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
    "across and down": "across down",
    "never backwards": "forwards",
    "no diagonals": "right down left up",
    "diagonals only": "down-right down-left up-left up-right",
}
_FORMATS = ("pdf", "html", "png", "svg", "txt", "csv", "ipuz", "json")
# The controls that are options of `generate` as they stand, and those for which nothing chosen is None
_OPTIONS = "title shape smallest word_list lower_case snake answer answer_mode audience accents digits attempts seed"
_OPEN, _PRINTING = "directions difficulty filler", "paper large_print font"


class _Drawn(str):
    name = "as in the file"


class PuzzleMaker(WordsPanel):
    """Make a word search, solve it by dragging, and save it. `result` is the Puzzle.

    Parameters
    ----------
    source : Lexicon or WordListPicker, optional
        Gives the blocked words, the filler's frequencies and a theme's words. The default is the bundled English.

    Attributes
    ----------
    words, upload, theme : widgets
        An upload or a theme replaces the words. A saved puzzle is opened as it is, and sets every control.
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
        text = _EXAMPLE if words is None else words if isinstance(words, str) else _as_text(words)
        self.words = widgets.Textarea(text, description="Words to hide", rows=3, **sized("450px"))
        self._file = FileChooser("Upload words or a puzzle", "column sheet encoding")
        self.upload, (self.column, self.sheet, self.encoding) = self._file.upload, self._file.fields.values()
        self.theme = Entry("Or a theme", "ocean, then Enter", "220px")
        title = getattr(words, "title", "") if isinstance(words, list) else ""
        self.title = Entry("Title", "then Enter", "170px", title or "Word search")
        self.rows, self.cols = (number(name, 12, 1, MAX_SIDE, "95px") for name in ("Rows", "Cols"))
        self.smallest, self.shape = checkbox("Fit the size to the words", False), menu("Shape", grids.SHAPES, "140px")
        self.difficulty, self.filler = menu("Difficulty", _LEVELS, "150px"), menu("Filler", _FILLERS, "200px")
        self.directions = menu("Directions", _DIRECTIONS, "220px")
        self.word_list = menu("List", {"the words": "words", "their clues": "clues", "only how many": "count"}, "170px")
        self.snake, self.lower_case = checkbox("Words snake", False), checkbox("Small letters", False)
        self.digits, self.accents = checkbox("Allow digits", False), checkbox("Keep accents", True)
        self.answer, self.use_pool = Entry("Hidden answer", "then Enter", "270px"), checkbox("Add words to fit", True)
        self.answer_mode = menu("Answer in", {"marked cells": "spread", "leftover cells": "leftover"}, "200px")
        self.audience = menu("Audience", AUDIENCES, "160px")
        self.attempts, self.seed = number("Attempts", 1000, 1, 10**7, "160px"), number("Seed", 0, 0, 2**31, "110px")
        shuffle = button("Shuffle", "Another grid from the same words", self._shuffle, repeats=True)
        self.key, (self.paper, self.large_print, self.font) = checkbox("Show the key", False), printing_controls()
        self._named |= {"pool": "pool (“Add words to fit”)", "length": "the grid", "count": "the number of words"}

        self._board, self._list = Board(solving=True), widgets.HTML()
        self._found: set[str] = set()
        self._export = Export(self, "word-search", {name.upper(): name for name in _FORMATS}, self._save)
        side_bar = stack(self._list, row(self.key, shuffle), row(self.paper, self.large_print), self._export)
        side_bar.layout.width = "380px"
        self._view = row(self._board, side_bar).add_class("wordlab-top")
        self.children = [
            row(self.words, self._file, self.theme),
            row(self.title, self.rows, self.cols, self.smallest, self.shape, self.difficulty).add_class(
                "wordlab-tight"
            ),
            Fold(
                "More options",
                row(self.word_list, self.lower_case, self.snake, self.directions, self.filler),
                row(self.answer, self.answer_mode, self.use_pool, self.audience),
                row(self.accents, self.digits, self.attempts, self.seed, self.font),
                self.picker,
            ),
            self._status,
            self._view,
        ]
        self._file.opens(self._edit, self._open)
        self.theme.observe(self._press_theme, "value")
        self._board.on_msg(lambda _, message, __: self._mark(message["ends"]))
        self._watch(self.key)
        self._clear()
        self._start(f"words rows cols use_pool {_OPTIONS} {_OPEN} {_PRINTING}", opened=None)
        self._plain = self._document.pick(f"{_OPTIONS} {_OPEN}")

    @property
    def found(self) -> list[str]:
        """The words that have been found on the board, sorted."""
        return sorted(self._found)

    # Changes

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        if name == "title" or name in _PRINTING.split():
            return {}
        return {"opened": None} | ({"smallest": False} if name in ("rows", "cols") else {})

    def _shuffle(self) -> None:
        self._change("Shuffle", {"seed": self._document.seed + 1, "opened": None})

    def _press_theme(self, change: Any) -> None:
        if theme := change.new.strip():
            self._edit(lambda: self._take_theme(theme))

    def _take_theme(self, theme: str) -> str:
        document = self._document
        rows = 12 if document.smallest else min(document.rows, document.cols)
        words = grids.theme_words(theme, rows=rows, lexicon=self.lexicon, **document.pick("audience seed"))
        self._change(f"Take words on {theme}", {"words": ", ".join(words), "opened": None})
        with muted():
            self.theme.value = ""
        return f"Took {counted(len(words), 'word')} on {theme}. Undo brings back the words before."

    def _open(self, file: Chosen) -> str:
        if file.kind == "wordlab-word-search" and file.name.lower().endswith(".json"):
            values = self._plain | _controls_of(Puzzle.load(file.open()))
        else:
            words = self._file.read(file, grids.read_words, self.lexicon.language)
            if len(words.themes) > 1:
                warn(f"Its {len(words.themes):,} themes all go into one puzzle. The book maker gives each its own.")
            values = {"words": _as_text(words), "title": words.title or self._document.title, "opened": None}
        self._change(f"Open {file.name}", values)
        return f"Opened {file.name}."

    def _save(self, path: Path) -> None:
        key = self.key.value if path.suffix.lower() in (".svg", ".png") else None
        self.result.save(path, key=key, **self._document.pick(_PRINTING) | {"font": self._document.font or None})

    # The result

    def _arrange(self, document: Document) -> None:
        show(self.use_pool, document.answer_mode == "leftover")

    def _compute(self, document: Document) -> Puzzle:
        if document.opened is not None:
            return replace(document.opened, title=document.title)
        if not document.words.strip():
            raise StillTypingError("Type or upload some words, with commas or line breaks between.")
        is_leftover, lexicon = document.answer_mode == "leftover", self.lexicon
        if is_leftover and not document.answer.strip():
            raise StillTypingError("Type the message for the leftover cells under `answer`, then Enter.")
        options = document.pick(_OPTIONS) | {name: one or None for name, one in document.pick(_OPEN).items()}
        options |= {} if document.smallest else document.pick("rows cols")
        if is_leftover and document.use_pool:
            options["pool"] = self._once(Lexicon.filter, lexicon, familiar=True, inflected=False)
        with collect_warnings() as said:
            puzzle = self._once(grids.generate, document.words, lexicon=lexicon, **options)
        if not puzzle.words:
            raise WordlabError(" ".join(["No word fits.", *said]))
        self._fill_in(**_size_of(puzzle))
        for message in said:
            warn(message + " Or `pass smallest=True`." * ("would take" in message))
        return puzzle

    def _show(self, document: Document, result: Puzzle) -> str:
        if self.result is None or self.result.grid != result.grid:
            self._found = set()
        self._paint(result, self.key.value)
        show(self._view, True)
        return result.describe()

    def _clear(self) -> None:
        show(self._view, False)

    def _mark(self, ends: list[list[int]]) -> None:
        if self.result is not None:
            self._found.update(self.result.words_between(*ends))
            self._redraw()

    def _paint(self, puzzle: Puzzle, key: bool) -> None:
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
        missing = f"<p class='wordlab-warning'>Left out: {escape(listed(list(puzzle.unplaced), 10))}.</p>"
        words = f"<div class='wordlab-list' dir='auto'>{'<br>'.join(items)}</div>"
        self._list.value = missing * bool(puzzle.unplaced) + words + remarks


def _size_of(puzzle: Puzzle) -> dict[str, int]:
    if max(puzzle.grid.shape) > MAX_SIDE:
        raise WordlabError(f"The puzzle has over {MAX_SIDE} rows or columns, which is more than the panel shows.")
    return dict(zip(("rows", "cols"), puzzle.grid.shape, strict=True))


def _controls_of(puzzle: Puzzle) -> dict[str, Any]:
    """The values that make its like. An older file does not say what was asked, so its outline and level stand in."""
    settings, outline = puzzle.settings, ["".join("#."[cell == "."] for cell in line) for line in puzzle.grid.cells]
    asked = settings.get("asked", {"difficulty": puzzle.level, "digits": any(map(str.isdigit, "".join(puzzle.words)))})
    values = {"shape": _Drawn("\n".join(outline))} if "." in "".join(outline) else {}
    values |= {name: one for name, one in {**settings, **asked}.items() if name in _OPTIONS.split()}
    return (
        values
        | {name: asked.get(name, "") for name in _OPEN.split()}
        | _size_of(puzzle)
        | {"attempts": asked.get("attempts", 1000), "title": puzzle.title, "answer": puzzle.answer or ""}
        | {"words": _as_text([*puzzle.words.values(), *puzzle.unplaced], puzzle.clues), "opened": puzzle}
        | {"use_pool": bool(asked.get("pool", settings.get("answer_mode") != "leftover"))}
    )


def _as_text(words: Iterable[str], clues: Mapping[str, str] | None = None) -> str:
    """Text that `generate` reads as these entries: with commas between or, if they have clues, as a table."""

    def quoted(text: str) -> str:
        return text if re.fullmatch(plain, text) else '"{}"'.format(text.replace('"', '""'))

    entries, clues = list(map(str, several("words", words))), clues or getattr(words, "clues", {})
    plain = r"[^\W\d][\w '’-]*" if len(entries) > 1 else r"[^\W\d]+"
    if clues or any(text.lower() in ("word", "words") for text in entries[:2]):  # which would pass for a header
        return "\n".join(["Word,Clue", *(f"{quoted(text)},{quoted(clues.get(text, ''))}" for text in entries)])
    return ", ".join(map(quoted, entries))
