"""The grid solver panel."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import grids
from wordlab._checks import counted, flag, one_of, whole_number
from wordlab._errors import WordlabError
from wordlab._files.json_text import parse_json
from wordlab._files.write import write_text
from wordlab.grids import Grid
from wordlab.panels._base.controls import (
    Fold,
    button,
    checkbox,
    is_muted,
    menu,
    muted,
    note,
    number,
    offer,
    row,
    show,
    sized,
)
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._base.words import WordListPicker, WordsPanel
from wordlab.panels._grids.board import MAX_SIDE, Board
from wordlab.words import Lexicon, fold, upper

Cell = tuple[int, int]
_MOST_PATHS, _MOST_LISTED = 50, 2000
_HINT = "Click a cell for its words, or type over the board. T + H puts two letters in one cell."
_MIXES = {"as in the words": "frequencies", "all equally likely": "uniform", "English dice": "dice"}
_FORMAT, _SAVED = "wordlab-board", "snake min_length qu letters seed"


class GridSolver(WordsPanel):
    """Roll, paste, type or open a board, and see every word on it. `result` is the table of `hunt` or of `boggle`.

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
    pasted, word, found : widgets
        A grid as text; a word to light up; the words on the board.
    snake, min_length, qu, heat : widgets
    least, most, every_cell, contains : widgets
        The request of "Find such a board".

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
        self.snake = menu("Paths", {"straight": False, "snaking": True}, "150px")
        self.snake.value = flag("snake", snake)
        self.rows, self.cols = (number(name, 4 if snake else 12, 1, MAX_SIDE, "110px") for name in ("Rows", "Cols"))
        self.letters, self.seed = menu("Letters", _MIXES, "200px"), number("Seed", 0, 0, 2**31, "130px")
        roll = button("Roll", "A new random board", self._press_roll, "90px", repeats=True)
        roll.icon, roll.button_style = "random", "primary"
        self._mirror = button("Mirror", "Pasted rows start at the left. Turn them round", self._turn_round)
        self.min_length = number("Shortest word", 3, 1, 100, "160px")
        self.qu, self.heat = checkbox("Q is Qu", True), checkbox("Heat map", False)
        self.word = widgets.Text(description="Light up", placeholder="type a word", **sized("290px"))
        self.found = widgets.Select(options=[], rows=14, description="Found", **sized("290px"))
        self.pasted = widgets.Textarea(description="Paste a grid", placeholder="C A T\nD O G", rows=2, **sized("290px"))
        self.least, self.most = (
            number("Familiar words from", 80, 0, 10**6, "210px"),
            number("to", 120, 0, 10**6, "110px"),
        )
        self.every_cell = checkbox("Every cell used", True)
        self.contains = widgets.Text(description="Containing", placeholder="any words", **sized("230px"))
        self._search = button("Find such a board", "", lambda: self._edit(self._find_board))
        self._named["familiar"] = "familiar words"
        self._export = Export(self, "board", {"JSON": "json", "Text": "txt"}, self._save)
        self._file = FileChooser("Open…", "sheet encoding")

        self._board, self._note = Board(), widgets.HTML(layout={"width": "290px"})
        self._paths: list[tuple[Cell, ...]] = []
        self._chosen: tuple[Grid, Cell] | None = None
        side_bar = widgets.VBox([self.word.add_class("wordlab-word"), self._note, self.found, self.pasted])
        self.children = [
            row(self.picker, self._file).add_class("wordlab-setup"),
            row(self.snake, self.rows, self.cols, roll, self._mirror, self.heat),
            self._status,
            row(self._board, side_bar).add_class("wordlab-top"),
            self._export,
            Fold("Rules and letters", row(self.min_length, self.qu, self.letters, self.seed)),
            Fold("Search for a board", row(self.least, self.most, self.every_cell, self.contains, self._search)),
        ]
        self.found.observe(self._pick, "value")
        self._file.opens(self._edit, self._open)
        self._board.on_msg(lambda _, message, __: self._obey(message))
        self._watch(self.heat, self.word)
        first = Document(rows=self.rows.value, cols=self.cols.value, letters=self.letters.value, seed=0)
        board = self._rolled(first) if grid is None else self._own(grid)
        self._start(f"rows cols pasted {_SAVED}", **board)

    @property
    def grid(self) -> Grid:
        """The board. Assign to it to show another."""
        return self._document.grid

    @grid.setter
    def grid(self, grid: Grid | str) -> None:
        self._change("Change the board", self._own(grid))

    @property
    def paths(self) -> list[tuple[Cell, ...]]:
        """The paths of the word that is lit, up to 50."""
        return list(self._paths)

    @property
    def cell(self) -> Cell | None:
        """The cell that was clicked, whose words are listed."""
        return self._chosen[1] if self._chosen and self._chosen[0] is self.grid else None

    @property
    def rating(self) -> pd.Series | None:
        """The board's `grids.rate`, among boards of the chosen letters."""
        return None if self.result is None else self._rating(self._document)

    # Changes

    def _own(self, grid: Grid | str) -> dict[str, Any]:
        grid = grid if isinstance(grid, Grid) else Grid(grid, self.lexicon.language, square=self.snake.value)
        if max(grid.shape) > MAX_SIDE:
            raise WordlabError(f"The panel shows up to {MAX_SIDE} rows and columns. For more, call grids.hunt().")
        return {"grid": grid, "rows": grid.shape[0], "cols": grid.shape[1], "pasted": "", "is_rolled": False}

    def _rolled(self, document: Document) -> dict[str, Any]:
        grid = Grid.random(**document.pick("rows cols letters seed"), lexicon=self.lexicon)
        return self._own(grid) | {"is_rolled": True}

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        rolls = name in ("rows", "cols", "seed") or (name == "letters" and document.is_rolled)
        return self._rolled(document) if rolls else {}

    def _press_roll(self) -> None:
        seed = {"seed": (self._document.seed + 1 + secrets.randbelow(99_999)) % 100_000}
        self._edit(lambda: self._change("Roll", seed | self._rolled(self._document | seed)))

    def _turn_round(self) -> None:
        self._remake("Mirror", lambda grid: Grid([cells[::-1] for cells in grid.cells], grid.language))

    def _remake(self, note: str, make: Callable[[Grid], Grid | str]) -> None:
        self._edit(lambda: self._change(note, self._own(make(self.grid))))

    def _find_board(self) -> None:
        document, seed = self._document, self._document.seed + 1  # so that a second click gives a second board
        request = {"familiar": (self.least.value, self.most.value), "every_cell": self.every_cell.value}
        request |= {"contains": self.contains.value, "seed": seed, **_rules(document)}
        found = grids.search_boards(self.lexicon, *document.grid.shape, **request)
        self._change("Find a board", self._own(found.grid) | {"seed": seed})

    def _obey(self, message: dict[str, Any]) -> None:
        if "paste" in message:
            self._remake("Paste", lambda _: message["paste"])
        elif "type" in message:
            self._remake("Type a letter", lambda grid: grid.with_letter(message["cell"], message["type"]))
        else:
            self._chosen = message["choose"] and (self.grid, tuple(message["choose"]))
            self._redraw()

    def _pick(self, change: Any) -> None:
        if change.new and not is_muted():
            self.word.value = change.new

    # Files

    def _save(self, path: Path) -> None:
        document, suffix = self._document, path.suffix.lower()
        if suffix not in (".json", ".txt"):
            raise WordlabError(f"End the name {path.name!r} in .json, which keeps the rules too, or in .txt.")
        saved = {"format": _FORMAT, "format_version": 1, "language": self.grid.language, **document.pick(_SAVED)}
        saved["grid"] = [list(cells) for cells in self.grid.cells]
        write_text(path, f"{json.dumps(saved, ensure_ascii=False) if suffix == '.json' else self.grid}\n")

    def _open(self, file: Chosen) -> str:
        saved, rules = {}, dict[str, Any]()
        if file.kind == _FORMAT:
            saved = parse_json(file.name, file.text)
            whole_number(f"The format version of {file.name}", saved.get("format_version"), 1, 1)
            rules = {name: flag(name, saved.get(name)) for name in ("snake", "qu")}
            rules |= {name: whole_number(name, saved.get(name), 0, 2**31) for name in ("min_length", "seed")}
            rules["letters"] = one_of("letters", saved.get("letters"), _MIXES.values())
        grid = self._file.read(file, Grid.load, saved.get("language", self.lexicon.language))
        self._change(f"Open {file.name}", self._own(grid) | rules)
        return f"Opened {file.name}."

    # The result

    def _arrange(self, document: Document) -> None:
        show(self._mirror, document.grid.right_to_left)
        show(self.qu, document.snake)
        self._board.put(document.grid, _rules(document)["qu"])

    def _compute(self, document: Document) -> pd.DataFrame:
        if document.pasted.strip():
            document = self._fill_in(**self._own(document.pasted) | document.pick("pasted"))
        grid, rules = document.grid, _rules(document)
        if document.snake:
            return grids.boggle(grid, self.lexicon, rules["min_length"], qu=rules["qu"])
        return grids.hunt(grid, self.lexicon, rules["min_length"])

    def _rating(self, document: Document) -> pd.Series:
        samples = max(30, min(1000, 30_000 // (document.rows * document.cols)))  # few enough for a quick answer
        options = {"letters": document.letters, "samples": samples, **_rules(document)}
        return self._once(grids.rate, document.grid, self.lexicon, **options)

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        grid, lexicon, rules, cell = document.grid, self.lexicon, _rules(document), self.cell
        listed, hint = result, note(_HINT)
        if cell is not None:
            uses = self._once(grids.cell_words, grid, lexicon, **rules)
            listed = result[result["word"].isin(uses["word"][(uses["row"] == cell[0]) & (uses["col"] == cell[1])])]
            hint = (
                f"{counted(listed['word'].nunique(), 'word')} through row {cell[0]}, column {cell[1]}. Esc lists all."
            )
        self._note.value = self._light(grid, lexicon, rules) or hint
        options, word = _options(listed, lexicon), fold(self.word.value, lexicon.language)
        with muted(), self.found.hold_sync():
            offer(self.found, options)
            self.found.value = word if word and word in dict(options).values() else None
        with self._board.hold_sync():
            lying = [] if "path" in listed or self.heat.value else listed.itertuples(index=False)
            self._board.faint = [grids.path_of(*place, grid=grid) for place in lying]
            self._board.lit, self._board.chosen = self._paths, list(cell or ())
            self._board.heat = self._once(grids.heat, grid, lexicon, **rules).tolist() if self.heat.value else []
        return _summary(self._rating(document), lexicon.language)

    def _light(self, grid: Grid, lexicon: Lexicon, rules: dict[str, Any]) -> str:
        """Find the typed word, and say how that went. A bad word leaves the rest of the panel standing."""
        word, self._paths = fold(self.word.value, lexicon.language), []
        if not word:
            return ""
        try:
            self._paths = grids.find(grid, word, rules["snake"], limit=_MOST_PATHS, qu=rules["qu"])
        except WordlabError as error:
            return escape(self._explained(error))
        name = f"<b>{escape(upper(word, lexicon.language))}</b>"
        if not self._paths:
            return f"{name} is not on the board."
        paths = f"{_MOST_PATHS} paths or more" if len(self._paths) == _MOST_PATHS else counted(len(self._paths), "path")
        return f"{name}: {paths}{'' if word in lexicon else ', but not in the list'}."

    def _clear(self) -> None:
        self._paths, self._note.value = [], ""
        offer(self.found, [])
        with self._board.hold_sync():
            self._board.faint, self._board.lit, self._board.heat = [], [], []


def _rules(document: Document) -> dict[str, Any]:
    return document.pick("snake min_length") | {"qu": document.snake and document.qu}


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
