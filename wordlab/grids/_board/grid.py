"""The Grid: a rectangle of letters."""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._files.source import FileLike, decode, read_source
from wordlab._files.table import read_table
from wordlab.grids._board.mixes import Letters, as_mix
from wordlab.grids._board.parsing import HOLE, Row, check_size, parse
from wordlab.words import Lexicon
from wordlab.words._stream import Words
from wordlab.words._text import fold, language_code, upper

Cell = tuple[int, int]
Path = tuple[Cell, ...]
_SHOWN = 40  # rows and columns


class Grid:
    """An immutable rectangle of letters, in lower case. In a notebook it draws itself.

    Parameters
    ----------
    source : text, or a list of rows
        A row is a string or a list of letters. In text, rows are lines, or on one line are split by spaces or
        slashes. Letters run together or are split by spaces, commas, semicolons or tabs. A cell written Qu
        is a q, and a full stop or # is a hole.
    language : str, optional
        Chooses the rules of case, which matters for Turkish. The default is "en".
    square : bool
        Whether text that is one run of 4, 9, 16, ... letters is a square, as it is wherever words snake.

    Raises
    ------
    WordlabError
        If the rows differ in length, or a cell is no letter. The message names the row.

    Examples
    --------
    >>> grid = Grid("C A T\\nD O G")
    >>> grid.rows, grid.shape, grid[1, 2]
    (('cat', 'dog'), (2, 3), 'g')
    """

    def __init__(self, source: GridLike, language: str | None = None, *, square: bool = False) -> None:
        self._language = language_code(language or (source.language if isinstance(source, Grid) else "en"))
        self._cells: tuple[Row, ...] = source._cells if isinstance(source, Grid) else parse(source, self._language)
        side = math.isqrt(self.shape[1])
        if square and isinstance(source, str) and len(source.split()) == 1 and self.shape == (1, side * side):
            self._cells = self.reshape(side)._cells

    @classmethod
    def load(
        cls, path: FileLike, language: str = "en", *, encoding: str | None = None, sheet: str | None = None
    ) -> Grid:
        """Read a grid from a text, CSV, JSON or xlsx file.

        Parameters
        ----------
        path, language, encoding, sheet
            As in `Lexicon.load`.

        Returns
        -------
        Grid

        Raises
        ------
        WordlabError
            If the file cannot be read, or holds no grid.
        """
        source, language = read_source(path), language_code(language)
        if source.is_workbook:
            rows = {row.line: row.cells for row in read_table(source, sheet=sheet).rows}
            content = "".join("\t".join(rows.get(line, ())) + "\n" for line in range(max(rows, default=0) + 1))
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
        """A random grid.

        Parameters
        ----------
        rows, cols : int
            The default is a square.
        letters : {"uniform", "frequencies", "dice"}, dict or list of str
            Each letter equally likely; as often as in the lexicon's words; or the sixteen dice of English Boggle,
            with further sets for a larger board. Or your own weights, by letter, or your own dice.
        lexicon : Lexicon or path, optional
            Gives the alphabet and the frequencies. The default is English.
        language : str, optional
            The default is the lexicon's.
        seed : int, optional

        Returns
        -------
        Grid

        Raises
        ------
        WordlabError
            If the size is over the limit, or there are no letters to draw from.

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
        """Each row as a string."""
        return tuple(row if isinstance(row, str) else "".join(row) for row in self._cells)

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
        """A copy with one cell changed.

        Parameters
        ----------
        cell : (row, col)
        letter : str

        Returns
        -------
        Grid

        Raises
        ------
        WordlabError
            If the cell is outside the grid, or the letter is none.
        """
        row, col = self._check(cell)
        rows: list[Any] = list(self._cells)
        rows[row] = [*rows[row][:col], letter, *rows[row][col + 1 :]]
        return Grid(rows, self.language)

    def reshape(self, rows: int, cols: int | None = None) -> Grid:
        """The same letters in reading order, in another shape.

        Parameters
        ----------
        rows, cols : int
            The default is a square.

        Returns
        -------
        Grid

        Raises
        ------
        WordlabError
            If the letters do not fill that shape.

        Examples
        --------
        >>> Grid("abcd").reshape(2, 2).rows
        ('ab', 'cd')
        """
        (rows, cols), cells = as_shape(rows, cols), self._flat()
        if rows * cols != len(cells):
            raise WordlabError(f"{len(cells):,} letters do not make {rows} rows of {cols}. Change the shape.")
        return from_cells(cells, cols, self.language)

    def to_text(self, marked: Iterable[Cell] = ()) -> str:
        """The grid in capitals.

        Parameters
        ----------
        marked : list of cells
            These stand in brackets.

        Returns
        -------
        str

        Raises
        ------
        WordlabError
            If a cell is outside the grid.

        Examples
        --------
        >>> print(Grid(["cat", "dog"]).to_text([(1, 0), (1, 1)]))
         C  A  T
        [D][O] G
        """
        lit = {self._check(cell) for cell in marked}
        if not lit:
            return "\n".join(upper(" ".join(row), self.language) for row in self._cells)
        lines = (
            "".join(f"[{letter}]" if (r, c) in lit else f" {letter} " for c, letter in enumerate(row)).rstrip()
            for r, row in enumerate(self._cells)
        )
        return upper("\n".join(lines), self.language)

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
            return f"<td style='{style}'>{upper(letter, self.language)}</td>"

        rows = (
            "".join(cell(r, c, x) for c, x in enumerate(row[:_SHOWN])) for r, row in enumerate(self._cells[:_SHOWN])
        )
        note = "<p>The top left corner of {:,} by {:,}.</p>".format(*self.shape) if max(self.shape) > _SHOWN else ""
        body = "".join(f"<tr style='background: none'>{row}</tr>" for row in rows)
        return f"<table style='border-collapse: collapse'>{body}</table>{note}"

    def _flat(self) -> Sequence[str]:
        """The letters in reading order: a string, if each is one character."""
        if all(isinstance(row, str) for row in self._cells):
            return "".join(self.rows)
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


def from_cells(cells: Sequence[str], cols: int, language: str) -> Grid:
    return Grid(("".join(cells[at : at + cols]) for at in range(0, len(cells), cols)), language)
