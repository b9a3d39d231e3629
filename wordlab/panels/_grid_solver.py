"""The grid solver panel."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab import grids
from wordlab._checks import counted, flag
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab.grids import Grid
from wordlab.panels._board import MAX_SIDE, Board
from wordlab.panels._controls import Fold, button, checkbox, row, show, sized
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon, fold, upper

Cell = tuple[int, int]
Path = tuple[Cell, ...]
_MOST_PATHS = 50
_MOST_LISTED = 2000
_MOST_UNDONE = 1000
_HINT = "Click a cell for its words, or type over the board. T + H puts two letters in one cell."
_MIXES = {"as in the words": "frequencies", "all equally likely": "uniform", "English dice": "dice"}


class _Shown(NamedTuple):
    grid: Grid
    origin: str  # "rolled", "found", "typed", or "pasted" into the text box
    warnings: tuple[str, ...] = ()


class _Solved(NamedTuple):
    question: tuple[object, ...]  # what the rest depends on
    found: pd.DataFrame
    rating: pd.Series
    uses: pd.DataFrame
    heat: np.ndarray


class GridSolver(WordsPanel):
    """Roll, paste or type a board and see every word on it. `result` is the table of `hunt` or of `boggle`.

    Parameters
    ----------
    source : Lexicon or WordListPicker, optional
        The default is the bundled English.
    grid : Grid, optional
        Of up to 50 by 50. The default is a random one.
    snake : bool
        Whether words snake or lie straight.

    Attributes
    ----------
    rows, cols, letters, seed : widgets
        A change to any of them rolls a board, but a change of `letters` leaves a board of your own.
    pasted, word : Textarea, Text
        A grid as text, and a word to light up.
    snake, min_length, qu, heat : widgets
    least, most, every_cell, contains : widgets
        The request of "Find such a board".
    found : Select
        The words on the board.

    Examples
    --------
    >>> solver = GridSolver(Lexicon(["cat", "cog", "dog"]), Grid("cat/dog"), snake=True)
    >>> solver.word.value = "cog"
    >>> list(solver.wait()["word"]), solver.paths
    (['cat', 'cog', 'dog'], [((0, 0), (1, 1), (1, 2))])
    """

    def __init__(
        self, source: Lexicon | WordListPicker | None = None, grid: Grid | str | None = None, *, snake: bool = False
    ) -> None:
        super().__init__(source)
        snake = flag("snake", snake)
        side = {"min": 1, "max": MAX_SIDE, **sized("110px")}
        count = {"min": 0, "max": 10**6}
        self.rows = widgets.BoundedIntText(4 if snake else 12, description="Rows", **side)
        self.cols = widgets.BoundedIntText(4 if snake else 12, description="Cols", **side)
        self.letters = widgets.Dropdown(options=list(_MIXES.items()), description="Letters", **sized("200px"))
        self.seed = widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("130px"))
        roll = button("Roll", "A new random board", self._press_roll, "90px", repeats=True)
        roll.icon, roll.button_style = "random", "primary"
        self._undo = button("Undo", "Go back to the board before", self.undo, repeats=True)
        self._mirror = button("Mirror", "Pasted rows start at the left. Turn them round", self._turn_round)
        self.snake = widgets.Dropdown(
            options=[("straight", False), ("snaking", True)], value=snake, description="Paths", **sized("150px")
        )
        self.min_length = widgets.BoundedIntText(3, min=1, max=100, description="Shortest word", **sized("160px"))
        self.qu = checkbox("Q is Qu", True)
        self.heat = checkbox("Heat map", False)
        self.word = widgets.Text(description="Light up", placeholder="type a word", **sized("290px")).add_class(
            "wordlab-word"
        )
        self.found = widgets.Select(options=[], rows=14, description="Found", **sized("290px"))
        self.pasted = widgets.Textarea(description="Paste a grid", placeholder="C A T\nD O G", rows=2, **sized("290px"))
        self.least = widgets.BoundedIntText(80, description="Familiar words from", **count, **sized("210px"))
        self.most = widgets.BoundedIntText(120, description="to", **count, **sized("100px"))
        self.every_cell = checkbox("Every cell used", True)
        self.contains = widgets.Text(description="Containing", placeholder="any words", **sized("230px"))
        self._search = button("Find such a board", "", lambda: self._make(self._find_board, "found"))

        self._board, self._note = Board(), widgets.HTML(layout={"width": "290px"})
        self._solved: _Solved | None = None
        self._paths: list[Path] = []
        self._cell: Cell | None = None
        self._listed: object = None
        # Work that makes a board. It runs in the background, since a search is slow.
        self._maker: tuple[Callable[[], Grid], str] | None = None if grid is not None else (self._roll, "rolled")
        self._boards: deque[_Shown] = deque(maxlen=_MOST_UNDONE)  # the last is on show
        self._grid = Grid("a")
        if grid is not None:
            self._adopt(_Shown(self._read(grid), "typed"))

        side_bar = widgets.VBox([self.word, self._note, self.found, self.pasted])
        self.children = [
            row(self.picker).add_class("wordlab-setup"),
            row(self.snake, self.rows, self.cols, roll, self._undo, self._mirror, self.heat),
            self._status,
            row(self._board, side_bar).add_class("wordlab-top"),
            Fold("Rules and letters", row(self.min_length, self.qu, self.letters, self.seed)),
            Fold("Search for a board", row(self.least, self.most, self.every_cell, self.contains, self._search)),
        ]
        for control in (self.rows, self.cols, self.seed):
            control.observe(lambda _: self._make(self._roll, "rolled"), "value")
        self.letters.observe(lambda _: self._refresh() if self._is_own else self._make(self._roll, "rolled"), "value")
        self.pasted.observe(lambda change: self._paste(change.new, "pasted"), "value")
        self.found.observe(self._pick, "value")
        self._board.on_msg(lambda _, message, __: self._guarded(lambda: self._obey(message))())
        self._watch(self.snake, self.min_length, self.qu, self.heat, self.word)
        self._refresh()

    @property
    def grid(self) -> Grid:
        """The board. Assign to it to show another."""
        return self._grid

    @grid.setter
    def grid(self, grid: Grid | str) -> None:
        self._maker = None
        self._adopt(_Shown(self._read(grid), "typed"))
        self._refresh()

    def undo(self) -> None:
        """Go back to the board before the last roll, paste, search or typed letter."""
        if self._maker is None and len(self._boards) > 1:
            self._boards.pop()
        self._maker = None
        self._put(self._boards[-1].grid if self._boards else self._grid, keep_pasted=False)
        self._refresh()

    @property
    def paths(self) -> list[Path]:
        """The paths of the word that is lit, up to 50."""
        return list(self._paths)

    @property
    def cell(self) -> Cell | None:
        """The cell that was clicked, whose words are listed."""
        return self._cell

    @property
    def rating(self) -> pd.Series | None:
        """The board's `grids.rate`, among boards of the chosen letters."""
        return self._solved.rating if self._solved else None

    def _read(self, grid: Grid | str) -> Grid:
        return grid if isinstance(grid, Grid) else Grid(grid, self.lexicon.language, square=self.snake.value)

    @property
    def _is_own(self) -> bool:
        return bool(self._boards) and self._boards[-1].origin != "rolled"

    def _adopt(self, board: _Shown) -> None:
        if max(board.grid.shape) > MAX_SIDE:
            raise WordlabError(f"The panel shows up to {MAX_SIDE} rows and columns. For more, call grids.hunt().")
        last = self._boards[-1] if self._boards else None
        # Typing in the text box makes a longer board at every key, and is one step.
        grows = board.origin == "pasted" and "".join(board.grid.rows).startswith("".join(self._grid.rows))
        if last and (last.grid == board.grid or (grows and last.origin == "pasted")):
            self._boards.pop()
        elif last and self._is_own and board.origin in ("rolled", "found"):
            self._tell("Undo brings back the board that this one replaced.")
        self._boards.append(board)
        self._put(board.grid, keep_pasted=board.origin == "pasted")

    def _put(self, grid: Grid, keep_pasted: bool) -> None:
        self._grid, self._cell = grid, None
        self._undo.disabled = len(self._boards) < 2
        show(self._mirror, grid.right_to_left)
        with self._muted():
            self.rows.value, self.cols.value = grid.shape
            if not keep_pasted:  # so that the same text can be pasted again
                self.pasted.value = ""

    def _make(self, maker: Callable[[], Grid], origin: str) -> None:
        if not self._is_muted:
            self._maker = maker, origin
            self._refresh()

    def _press_roll(self) -> None:
        self.seed.value = (self.seed.value + 1 + secrets.randbelow(99_999)) % 100_000

    def _turn_round(self) -> None:
        self.grid = Grid([cells[::-1] for cells in self._grid.cells], self._grid.language)

    def _roll(self) -> Grid:
        return Grid.random(
            self.rows.value, self.cols.value, letters=self.letters.value, lexicon=self.lexicon, seed=self.seed.value
        )

    def _find_board(self) -> Grid:
        with self._muted():
            self.seed.value += 1  # so that a second click gives a second board
        rows, cols = self._grid.shape
        request: dict[str, Any] = {"familiar": (self.least.value, self.most.value), "every_cell": self.every_cell.value}
        request |= {"contains": self.contains.value, "seed": self.seed.value}
        return grids.search_boards(self.lexicon, rows, cols, **request, **self._rules()).grid

    def _paste(self, text: str, origin: str) -> None:
        if text.strip():
            self._make(lambda: self._read(text), origin)
        elif not self._is_muted:
            self._maker = None
            self._refresh()

    def _obey(self, message: dict[str, Any]) -> None:
        if "paste" in message:
            self._paste(message["paste"], "typed")
        elif "undo" in message:
            self.undo()
        elif "type" in message:
            self.grid = self._grid.with_letter(message["cell"], message["type"])
            self._board.put(self._grid, self._rules()["qu"])
        else:
            self._cell = message["choose"] and tuple(message["choose"])
            self._refresh()

    def _pick(self, change: Any) -> None:
        if change.new and not self._is_muted:
            self.word.value = change.new

    def _rules(self) -> dict[str, Any]:
        return {
            "snake": self.snake.value,
            "min_length": self.min_length.value,
            "qu": self.snake.value and self.qu.value,
        }

    def _compute(self) -> pd.DataFrame:
        if maker := self._maker:
            try:
                with collect_warnings() as warnings:
                    made = maker[0]()
            except CancelledError:
                raise  # a change of another control, or Run again, takes it up
            except WordlabError:
                self._maker = None if self._maker is maker else self._maker
                raise
            if self._maker is maker:
                self._maker = None
                self._adopt(_Shown(made, maker[1], tuple(warnings)))
        for message in self._boards[-1].warnings if self._boards else ():
            warn(message)
        grid, lexicon, rules, mix = self._grid, self.lexicon, self._rules(), self.letters.value
        self._board.put(grid, rules["qu"])
        question = grid, lexicon, rules, mix
        if self._solved is None or self._solved.question != question:
            least = rules["min_length"]
            found = (
                grids.boggle(grid, lexicon, least, qu=rules["qu"])
                if rules["snake"]
                else grids.hunt(grid, lexicon, least)
            )
            rating = grids.rate(grid, lexicon, letters=mix, samples=_samples(grid), **rules)
            self._solved = _Solved(
                question, found, rating, grids.cell_words(grid, lexicon, **rules), grids.heat(grid, lexicon, **rules)
            )
        return self._solved.found

    def _show(self, result: pd.DataFrame) -> str:
        solved, lexicon, cell = self._solved, self.lexicon, self._cell
        assert solved is not None
        show(self.qu, self.snake.value)
        listed = result
        if cell is not None:
            uses = solved.uses
            listed = result[result["word"].isin(uses["word"][(uses["row"] == cell[0]) & (uses["col"] == cell[1])])]
        self._note.value = self._light(lexicon) or (
            f"{counted(listed['word'].nunique(), 'word')} through row {cell[0]}, column {cell[1]}. Esc lists all."
            if cell
            else f"<span class='wordlab-note'>{_HINT}</span>"
        )
        with self._muted():
            if self._listed != (solved.question, cell):
                self._listed = solved.question, cell
                self.found.options = _options(listed, lexicon)
                self.found.value = None
        with self._board.hold_sync():
            lying = [] if "path" in listed or self.heat.value else listed.itertuples(index=False)
            self._board.faint = [grids.path_of(*place, grid=self._grid) for place in lying]
            self._board.lit = self._paths
            self._board.heat = solved.heat.tolist() if self.heat.value else []
            self._board.chosen = list(cell or ())
        return _summary(solved.rating, lexicon.language)

    def _light(self, lexicon: Lexicon) -> str:
        """Find the typed word, and say how that went. A bad word leaves the rest of the panel standing."""
        word, rules, self._paths = fold(self.word.value, lexicon.language), self._rules(), []
        if not word:
            return ""
        try:
            self._paths = grids.find(self._grid, word, rules["snake"], limit=_MOST_PATHS, qu=rules["qu"])
        except WordlabError as error:
            return escape(self._explained(error))
        name = f"<b>{escape(upper(word, lexicon.language))}</b>"
        if not self._paths:
            return f"{name} is not on the board."
        paths = f"{_MOST_PATHS} paths or more" if len(self._paths) == _MOST_PATHS else counted(len(self._paths), "path")
        return f"{name}: {paths}{'' if word in lexicon else ', but not in the list'}."

    def _clear(self) -> None:
        self._solved, self._paths, self._listed, self._note.value = None, [], None, ""
        with self._muted(), self._board.hold_sync():
            self.found.options = []
            self._board.faint, self._board.lit, self._board.heat = [], [], []


def _samples(grid: Grid) -> int:
    """Few enough for a quick answer to a change of size."""
    return max(30, min(1000, 30_000 // (grid.shape[0] * grid.shape[1])))


def _options(found: pd.DataFrame, lexicon: Lexicon) -> list[tuple[str, str]]:
    """The longest words first."""
    words = sorted(set(found["word"]), key=lambda word: (-len(word), word))

    def remark(word: str) -> str:
        return " (blocked)" if lexicon.is_blocked(word) else "" if lexicon.is_familiar(word) else " (rare)"

    options = [(upper(word, lexicon.language) + remark(word), word) for word in words[:_MOST_LISTED]]
    return options + [(f"… and {len(words) - _MOST_LISTED:,} more", "")] * (len(words) > _MOST_LISTED)


def _summary(rating: pd.Series, language: str) -> str:
    if not rating["words"]:
        return "There is no word on this board."
    longest = f", the longest {upper(rating['longest_familiar'], language)}" if rating["longest_familiar"] else ""
    blocked = f" Blocked: {rating['blocked']:,}." if rating["blocked"] else ""
    share = round(rating["percentile"])
    among = f"more than about {share}% of" if 0 < share < 100 else f"{'more' if share else 'fewer'} than nearly all"
    return (
        f"{counted(rating['words'], 'word')} and {counted(rating['points'], 'point')}, {among} random boards. "
        f"Familiar: {rating['familiar']:,} ({rating['familiar_share']:.0%}){longest}.{blocked}"
    )
