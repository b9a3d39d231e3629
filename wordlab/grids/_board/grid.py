"""The Grid: a rectangle of letters."""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._files.kinds import check_kind
from wordlab._files.source import FileLike, decode, read_source
from wordlab._files.table import read_table
from wordlab.grids._board.mixes import Letters, as_mix
from wordlab.grids._board.parsing import SavedRows, parse
from wordlab.grids._board.rows import Row, as_row, check_size, cut_rows
from wordlab.grids._board.spelling import HOLE, capitals, has_pair
from wordlab.words import Lexicon
from wordlab.words._stream import Words
from wordlab.words._text import fold, is_right_to_left, language_code

Cell = tuple[int, int]
Path = tuple[Cell, ...]
_SHOWN = 40  # rows and columns
_LEFT_TO_RIGHT = "\u200e"  # an invisible mark, without which a row of Hebrew is shown mirrored


class Grid:
    """An immutable rectangle of letters, in lower case. In a notebook it draws itself.

    Parameters
    ----------
    source : text, or a list of rows
        A row is a string or a list of cells. In text, rows are lines, or on one line are split by spaces or
        slashes. Cells run together or are split by spaces, commas, semicolons or tabs. A cell holds a letter, or two
        as in "Th E A" or "ThEA". A cell written Qu is a q, and a full stop, # or an empty cell is a hole.
    language : str, optional
        Chooses the rules of case, which matters for Turkish. The default is "en".
    square : bool
        Whether text that is one run of 4, 9, 16, ... letters is a square, as it is wherever words snake.

    Examples
    --------
    >>> grid = Grid("C A T\\nD O G")
    >>> grid.rows, grid.shape, grid[1, 2]
    (('cat', 'dog'), (2, 3), 'g')
    >>> Grid("ThE/InK").cells
    (('th', 'e'), ('in', 'k'))
    """

    _accents = True  # False where the word-search maker dropped them, so that `find` does too

    def __init__(self, source: GridLike, language: str | None = None, *, square: bool = False) -> None:
        self._language = language_code(language or (source.language if isinstance(source, Grid) else "en"))
        self._cells: tuple[Row, ...] = source._cells if isinstance(source, Grid) else parse(source, self._language)
        self._accents = source._accents if isinstance(source, Grid) else True
        side = math.isqrt(self.shape[1])
        if square and isinstance(source, str) and len(source.split()) == 1 and self.shape == (1, side * side):
            self._cells = self.reshape(side)._cells

    @classmethod
    def load(
        cls, path: FileLike, language: str = "en", *, encoding: str | None = None, sheet: str | None = None
    ) -> Grid:
        """Read a grid from a text, CSV, JSON, ipuz or xlsx file. The arguments are those of `Lexicon.load`."""
        source, language = read_source(path), language_code(language)
        check_kind(source, "wordlab-word-search", "wordlab-board")
        if source.is_workbook:
            rows = {row.line: row.cells for row in read_table(source, sheet=sheet).rows}
            width = max(map(len, rows.values()), default=0)
            lines = (rows.get(line, []) for line in range(max(rows, default=0) + 1))
            content = "".join("\t".join(cells + [""] * (width - len(cells))) + "\n" for cells in lines)
        else:
            content = decode(source, language, encoding)[0] + "\n"
        try:
            return cls(content, language)
        except WordlabError as error:
            raise WordlabError(f"{source.name}: {error.marked}") from None

    @classmethod
    def random(
        cls,
        rows: int = 4,
        cols: int | None = None,
        *,
        letters: Letters = "uniform",
        lexicon: Words | None = None,
        language: str | None = None,
        seed: int | None = None,
    ) -> Grid:
        """A random grid, which without `cols` is a square.

        Parameters
        ----------
        letters : {"uniform", "frequencies", "dice"}, dict or list of str
            Each letter equally likely; as often as in the lexicon's words; or the sixteen dice of English Boggle,
            with further sets for a larger board. Or your own weights, by letter, or your own dice.
        lexicon : Lexicon or path, optional
            Gives the alphabet, the frequencies and the default `language`. The default is English.

        Examples
        --------
        >>> Grid.random(2, 5, letters="dice", seed=1) == Grid.random(2, 5, letters="dice", seed=1)
        True
        """
        rows, cols = as_shape(rows, cols)
        language = language_code(language or (lexicon.language if isinstance(lexicon, Lexicon) else "en"))
        if lexicon is None and language != "en" and letters in ("uniform", "frequencies"):
            raise WordlabError(f"The letters of {language!r} come from a word list. Pass it as `lexicon=`.")
        rng = random.Random(None if seed is None else _checks.whole_number("seed", seed))
        return from_cells(as_mix(letters, lexicon, language).roll(rows * cols, rng), cols, language)

    @property
    def rows(self) -> tuple[str, ...]:
        """Each row as a string. Spaces part the cells if, run together, they would be read otherwise."""
        return self._rows

    @cached_property
    def _rows(self) -> tuple[str, ...]:
        joined = tuple(row if isinstance(row, str) else "".join(row) for row in self._cells)
        with suppress(WordlabError):
            if joined == self._cells or (
                not has_pair(self._flat()) and cut_rows(list(joined), self.language, digits=True) == self._cells
            ):
                return joined
        return tuple(map(" ".join, self._cells))

    @property
    def cells(self) -> tuple[tuple[str, ...], ...]:
        """Each row as a tuple of what its cells hold."""
        return tuple(map(tuple, self._cells))

    @property
    def capitals(self) -> tuple[tuple[str, ...], ...]:
        """The `cells` as they are printed: A, Th, IJ."""
        printed = {cell: capitals(cell, self.language) for cell in set(self._flat())}
        return tuple(tuple(map(printed.__getitem__, row)) for row in self._cells)

    @property
    def right_to_left(self) -> bool:
        """Whether its script, such as Hebrew or Arabic, is read leftwards. Column 0 is still at the left."""
        return is_right_to_left(next((cell for row in self._cells for cell in row if cell[0].isalpha()), ""))

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self._cells), len(self._cells[0])

    @property
    def language(self) -> str:
        """The language's code."""
        return self._language

    def __getitem__(self, cell: Cell) -> str:
        row, col = self._check(cell)
        return self._cells[row][col]

    __iter__ = None  # else Python would iterate by calling __getitem__ with 0, 1, ...

    def with_letter(self, cell: Cell, letter: str) -> Grid:
        """A copy with one cell changed."""
        row, col = self._check(cell)
        rows: list[Any] = list(map(list, self._cells))
        rows[row][col] = letter
        return Grid(SavedRows(rows) if any(map(str.isdigit, self._flat())) else rows, self.language)

    def reshape(self, rows: int, cols: int | None = None) -> Grid:
        """The same letters in reading order, in another shape. Without `cols` it is a square.

        Examples
        --------
        >>> Grid("abcd").reshape(2, 2).rows
        ('ab', 'cd')
        """
        (rows, cols), cells = as_shape(rows, cols), self._flat()
        if rows * cols != len(cells):
            raise WordlabError(f"{len(cells):,} letters do not make {rows} rows of {cols}. Change the shape.")
        return from_cells(cells, cols, self.language, self._accents)

    def to_text(self, marked: Iterable[Cell] = ()) -> str:
        """The grid in capitals, with the `marked` cells in brackets.

        Examples
        --------
        >>> print(Grid(["cat", "dog"]).to_text([(1, 0), (1, 1)]))
         C  A  T
        [D][O] G
        """
        lit = {self._check(cell) for cell in marked}
        width, mark = 1 + has_pair(self._flat()), _LEFT_TO_RIGHT * self.right_to_left

        def shown(row: int, col: int, cell: str) -> str:
            text = f"[{cell}]" if (row, col) in lit else f" {cell} " if lit else f"{cell} "
            return mark + text + " " * (width - len(cell))

        rows = enumerate(self.capitals)
        return "\n".join("".join(shown(r, c, cell) for c, cell in enumerate(row)).rstrip() for r, row in rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._cells == other._cells

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"Grid({list(self.rows)})" if max(self.shape) <= _SHOWN else "<Grid: {} by {}>".format(*self.shape)

    def _repr_html_(self) -> str:
        return self._html(())

    def _html(self, marked: Collection[Cell]) -> str:
        def cell(row: int, col: int, letter: str) -> str:
            if letter == HOLE:
                return "<td></td>"
            shade = "; background: #e69f0066; font-weight: bold" if (row, col) in marked else ""
            style = f"text-align: center; padding: 0.3em; min-width: 1.3em; border: 1px solid #8888{shade}"
            return f"<td style='{style}'>{capitals(letter, self.language)}</td>"

        corner = [row[:_SHOWN] for row in self._cells[:_SHOWN]]
        rows = ("".join(cell(r, c, letter) for c, letter in enumerate(row)) for r, row in enumerate(corner))
        note = "<p>The top left corner of {:,} by {:,}.</p>".format(*self.shape) if max(self.shape) > _SHOWN else ""
        body = "".join(f"<tr style='background: none'>{row}</tr>" for row in rows)
        return f"<table dir='ltr' style='border-collapse: collapse'>{body}</table>{note}"

    def _flat(self) -> Sequence[str]:
        """The letters in reading order: a string, if each is one character."""
        if all(isinstance(row, str) for row in self._cells):
            return "".join(map(str, self._cells))
        return [letter for row in self._cells for letter in row]

    def _check(self, cell: Any) -> Cell:
        if not isinstance(cell, tuple | list) or len(cell) != 2:
            raise WordlabError(f"A cell is (row, col), such as (0, 2), not {_checks.brief(cell)}.")
        rows, cols = self.shape
        return _checks.whole_number("row", cell[0], 0, rows - 1), _checks.whole_number("col", cell[1], 0, cols - 1)


GridLike = Grid | str | Iterable[str | Iterable[str]]


def grid_for(source: GridLike, lexicon: object, snake: bool = False) -> Grid:
    """A grid in the lexicon's language. Where words snake, bare text of 4, 9, 16, ... letters is a square."""
    language = lexicon.language if isinstance(lexicon, Lexicon) else None
    if not isinstance(source, Grid):
        return Grid(source, language, square=snake is True)
    if language and fold("I", language) != fold("I", source.language) and "i" in source._flat():
        warn(f"The grid was read as {source.language!r}, which treats I otherwise. Use Grid(text, {language!r}).")
    return source


def as_shape(rows: int, cols: int | None) -> tuple[int, int]:
    rows = _checks.whole_number("rows", rows, 1)
    cols = rows if cols is None else _checks.whole_number("cols", cols, 1)
    check_size(rows, cols)
    return rows, cols


def from_cells(cells: Sequence[str], cols: int, language: str, accents: bool = True) -> Grid:
    """A grid of cells in reading order, taken as they are."""
    grid = Grid.__new__(Grid)
    grid._cells = tuple(as_row(cells[at : at + cols]) for at in range(0, len(cells), cols))
    grid._language, grid._accents = language, accents
    return grid
