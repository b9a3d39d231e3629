"""The Puzzle: a finished word search."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import wordlab
from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import write_bytes, write_text
from wordlab.grids._board.grid import Cell, Grid, Path
from wordlab.grids._board.lines import path_of
from wordlab.grids._wordsearch import difficulty as _difficulty
from wordlab.grids._wordsearch import puzzle_files as _puzzle_files
from wordlab.grids._wordsearch.difficulty import Weights

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("txt", "json", "csv", "svg", "png", "pdf")


class Placed(NamedTuple):
    word: str
    text: str
    row: int
    col: int
    direction: str

    @property
    def path(self) -> Path:
        return path_of(self.word, self.row, self.col, self.direction)


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A word search, from `generate` or `Puzzle.load`. It is immutable, and in a notebook it draws itself.

    Attributes
    ----------
    grid : Grid
    title : str
    unplaced : dict
        Each word that was left out, with the reason.
    answer : str or None
        The hidden answer, as it was given.
    answer_cells : tuple of cells
        They spell it in reading order.
    mark_answer : bool
        Whether the printed puzzle shows those cells.
    notes : tuple of str
        What an editor should know: words that lie inside others, blocked words inside listed ones, and the like.
    settings : dict
        How it was made: the seed, the attempts used, and the other options.
    """

    grid: Grid
    _placed: tuple[Placed, ...]
    title: str = "Word search"
    unplaced: Mapping[str, str] = field(default_factory=dict, hash=False)
    answer: str | None = None
    answer_cells: tuple[Cell, ...] = ()
    mark_answer: bool = True
    notes: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def words(self) -> dict[str, str]:
        """The placed words, each with its text for the list, which keeps its spaces and punctuation."""
        return {placed.word: placed.text for placed in self._placed}

    @property
    def placements(self) -> pd.DataFrame:
        """word, row, col and direction, as `hunt` gives them."""
        import pandas as pd

        return pd.DataFrame(self._placed, columns=list(Placed._fields)).drop(columns="text")

    @property
    def difficulty(self) -> float:
        """The score of `rate`, from 0 to 100, under the weights that the puzzle was made with."""
        return _difficulty.score(self._parts, _difficulty.as_weights(self.settings.get("weights")))

    @property
    def level(self) -> str:
        """The level of that score: easy, medium from 32, hard from 48, or expert from 64."""
        return _difficulty.level_of(self.difficulty)

    def rate(self, weights: Weights = None) -> pd.DataFrame:
        """The parts of the difficulty: each as measured, as hardness from 0 to 1, its weight, and its points.

        The points add up to the score. The weights are a model, and were not measured on players.

        Parameters
        ----------
        weights : dict, optional
            Changes to `DIFFICULTY_WEIGHTS`. The default is those that the puzzle was made with.
        """
        import pandas as pd

        table = pd.DataFrame(self._parts.values(), index=list(self._parts))
        table["weight"] = pd.Series(
            _difficulty.as_weights(self.settings.get("weights") if weights is None else weights)
        )
        return table.assign(points=100 * table["hardness"] * table["weight"] / table["weight"].sum())

    @cached_property
    def _parts(self) -> dict[str, _difficulty.Part]:
        return _difficulty.measure(self)

    def words_between(self, first: Cell, last: Cell) -> list[str]:
        """The listed words that a player has found by marking these two ends, in either order."""
        ends = {self.grid._check(first), self.grid._check(last)}
        return [placed.word for placed in self._placed if {placed.path[0], placed.path[-1]} == ends]

    @classmethod
    def load(cls, path: FileLike) -> Puzzle:
        """Read a puzzle that was saved as JSON."""
        fields = _puzzle_files.read(read_source(path))
        return cls(_placed=tuple(Placed(*placed) for placed in fields.pop("words")), **fields)

    def save(
        self, path: str | os.PathLike[str], *, key: bool | None = None, paper: str = "a4", font: str | None = None
    ) -> None:
        """Write the puzzle in the format that the name ends in: .txt, .json, .csv, .svg, .png or .pdf.

        Parameters
        ----------
        path : path
        key : bool, optional
            Whether to give the solution. By default text, CSV and PDF do, PDF on a page of its own, and
            a picture does not. JSON always does.
        paper : {"a4", "letter"}
        font : str, optional
            A font's family or file, for letters that DejaVu Sans lacks.
        """
        content = self.dumps(format_of(path), key=key, paper=paper, font=font)
        if isinstance(content, str):
            write_text(path, content)
        else:
            write_bytes(path, content)

    def dumps(
        self, format: str = "json", *, key: bool | None = None, paper: str = "a4", font: str | None = None
    ) -> str | bytes:
        """What `save` writes: bytes for "png" and "pdf", and else text."""
        _checks.one_of("format", format, FORMATS)
        key = format not in ("svg", "png") if key is None else _checks.flag("key", key)
        if format in _puzzle_files.WRITERS:
            return _puzzle_files.WRITERS[format](self, key)
        # wordlab loads its plots only now, so that this package needs no matplotlib.
        content = wordlab.plots._pages.render(self, format, key, paper, font)
        return content.decode() if format == "svg" else content

    def describe(self) -> str:
        """The words, the size and the difficulty in a sentence."""
        left = f", {len(self.unplaced):,} left out" if self.unplaced else ""
        size = "{} by {}".format(*self.grid.shape)
        return f"{counted(len(self._placed), 'word')} in {size}{left}; difficulty {self.difficulty:.0f}, {self.level}."

    def __str__(self) -> str:
        return str(self.dumps("txt", key=False))

    def __repr__(self) -> str:
        return f"<Puzzle: {self.describe()}>"

    def _repr_html_(self) -> str:
        board = self.grid._html(self.answer_cells if self.mark_answer else ())
        lines = [" · ".join(self.words.values()), self.describe(), *self.notes]
        text = "".join(f"<p>{escape(line)}</p>" for line in lines)
        # Without these classes, a notebook would set what stands between dollar signs as mathematics.
        return f"<div class='tex2jax_ignore mathjax_ignore'><p><b>{escape(self.title)}</b></p>{board}{text}</div>"


def format_of(path: object) -> str:
    suffix = as_path(path).suffix.lower()[1:]
    if suffix not in FORMATS:
        raise WordlabError(
            f"Cannot tell the format of {_checks.brief(str(path))}. End the name in .{', .'.join(FORMATS)}."
        )
    return suffix
