"""The grid solver panel."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab import grids
from wordlab._checks import counted, flag
from wordlab._errors import CancelledError, WordlabError
from wordlab.grids import Grid
from wordlab.panels._board import MAX_SIDE, Board
from wordlab.panels._controls import checkbox, row, show, sized
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon, fold, upper

Cell = tuple[int, int]
Path = tuple[Cell, ...]
_MOST_PATHS = 50
_MOST_LISTED = 2000
_MIXES = {"as in the words": "frequencies", "all equally likely": "uniform", "English dice": "dice"}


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
        A change to any of them rolls a board.
    pasted, word : Textarea, Text
        A grid as text, and a word to light up.
    snake, min_length, qu, heat : widgets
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
        roll = widgets.Button(description="Roll", icon="random", button_style="primary", layout={"width": "90px"})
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
        self._search = widgets.Button(description="Find such a board", layout={"width": "150px"})

        self._board, self._note = Board(), widgets.HTML(layout={"width": "290px"})
        self._solved: _Solved | None = None
        self._paths: list[Path] = []
        self._cell: Cell | None = None
        self._listed: object = None
        # Work that makes a board. It runs in the background, since a search is slow.
        self._maker: Callable[[], Grid] | None = None if grid is not None else self._roll
        self._grid = Grid("a")
        if grid is not None:
            self._adopt(self._read(grid))

        side_bar = widgets.VBox([self.word, self._note, self.found, self.pasted])
        self.children = [
            row(self.picker, self.snake, self.min_length, self.qu, self.heat).add_class("wordlab-setup"),
            row(self.rows, self.cols, self.letters, self.seed, roll),
            self._status,
            row(self._board, side_bar).add_class("wordlab-top"),
            row(self.least, self.most, self.every_cell, self._search),
        ]
        roll.on_click(lambda _: setattr(self.seed, "value", secrets.randbelow(100_000)))
        self._search.on_click(lambda _: self._make(self._find_board))
        for control in (self.rows, self.cols, self.letters, self.seed):
            control.observe(lambda _: self._make(self._roll), "value")
        self.pasted.observe(lambda change: self._paste(change.new), "value")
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
        self._adopt(self._read(grid))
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

    def _adopt(self, grid: Grid) -> None:
        if max(grid.shape) > MAX_SIDE:
            raise WordlabError(f"The panel shows up to {MAX_SIDE} rows and columns. For more, call grids.hunt().")
        self._grid, self._cell = grid, None
        with self._muted():
            self.rows.value, self.cols.value = grid.shape

    def _make(self, maker: Callable[[], Grid]) -> None:
        if not self._is_muted:
            self._maker = maker
            self._refresh()

    def _roll(self) -> Grid:
        return Grid.random(
            self.rows.value, self.cols.value, letters=self.letters.value, lexicon=self.lexicon, seed=self.seed.value
        )

    def _find_board(self) -> Grid:
        with self._muted():
            self.seed.value += 1  # so that a second click gives a second board
        rows, cols = self._grid.shape
        request = {"familiar": (self.least.value, self.most.value), "every_cell": self.every_cell.value}
        return grids.search_boards(self.lexicon, rows, cols, **request, **self._rules(), seed=self.seed.value).grid

    def _paste(self, text: str) -> None:
        if text.strip():
            self._make(lambda: self._read(text))
        else:
            self._maker = None
            self._refresh()

    def _obey(self, message: dict[str, Any]) -> None:
        if "paste" in message:
            self._paste(message["paste"])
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
                made = maker()
            except CancelledError:
                raise  # a change of another control, or Run again, takes it up
            except WordlabError:
                self._maker = None if self._maker is maker else self._maker
                raise
            if self._maker is maker:
                self._maker = None
                self._adopt(made)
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
            else "<span class='wordlab-note'>Click a cell for its words, or type over it.</span>"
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
            return escape(str(error))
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
    return (
        f"{counted(rating['words'], 'word')} and {counted(rating['points'], 'point')}, more than about "
        f"{rating['percentile']:.0f}% of random boards. Familiar: {rating['familiar']:,} "
        f"({rating['familiar_share']:.0%}){longest}.{blocked}"
    )
