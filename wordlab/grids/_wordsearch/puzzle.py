"""The Puzzle: a finished word search."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._errors import WordlabError
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import write_bytes, write_text
from wordlab.grids._board.grid import Cell
from wordlab.grids._wordsearch.difficulty import Weights, as_weights, level_of, measure, score
from wordlab.grids._wordsearch.puzzle_files import WRITERS, read_fields
from wordlab.grids._wordsearch.record import Record
from wordlab.words._text import fold

if TYPE_CHECKING:
    import pandas as pd

FORMATS = (*WRITERS, "svg", "png", "pdf")


@dataclass(frozen=True, repr=False)
class Puzzle(Record):
    """A word search, from `generate` or `Puzzle.load`. It is immutable, and in a notebook it draws itself.

    Beside its `grid` and `title` it has `unplaced`, each word that was left out, with the reason; `notes` for an
    editor, as on words that lie inside others; and `settings`, with the seed, the attempts used and the other options.
    `answer_cells` spell any hidden `answer` in reading order, and `mark_answer` is whether a page shows them.
    """

    @property
    def placements(self) -> pd.DataFrame:
        """word, row, col and direction, as `hunt` gives them. Snakes have the direction "snaking", and a path too."""
        import pandas as pd

        rows = [(placed.word, *placed.path[0], placed.directions[0]) for placed in self._placed]
        table = pd.DataFrame(rows, columns=["word", "row", "col", "direction"])
        return table.assign(direction="snaking", path=[*self.paths.values()]) if self.settings.get("snake") else table

    @property
    def effort(self) -> float:
        """The looks that a simulated searcher takes to find all the words."""
        return round(self._looks * len(self._placed), 1)

    @property
    def difficulty(self) -> float:
        """The effort for each word, on a scale from 0 to 100 where 13 points more mean twice the looks."""
        return score(self._looks)

    @property
    def level(self) -> str:
        """Easy, medium from a difficulty of 32, hard from 48, or expert from 64."""
        return level_of(self.difficulty)

    def rate(self, weights: Weights = None) -> pd.DataFrame:
        """Where the effort goes, for the mean word. The points of the parts add up to the difficulty.

        `weights` has the looks that one of each part costs. The default is those that the puzzle was made with.
        """
        import pandas as pd

        costs = as_weights(self.settings.get("weights") if weights is None else weights)
        table = pd.DataFrame({"measured": self._parts, "weight": costs})
        looks = table["measured"] * table["weight"]
        return table.assign(looks=looks, points=score(looks.sum()) * looks / (looks.sum() or 1))

    @cached_property
    def _parts(self) -> dict[str, float]:
        return measure(self)

    @property
    def _looks(self) -> float:
        return sum(self._parts[name] * cost for name, cost in as_weights(self.settings.get("weights")).items())

    def words_between(self, first: Cell, last: Cell) -> list[str]:
        """The listed words that a player has found by marking their two ends, in either order."""
        ends = {self.grid._check(first), self.grid._check(last)}
        return [word for word, path in self.paths.items() if {path[0], path[-1]} == ends]

    @classmethod
    def load(cls, path: FileLike) -> Puzzle:
        """Read a puzzle that was saved as JSON. One whose key does not match its grid is refused."""
        return cls(**read_fields(read_source(path)))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        key: bool | None = None,
        paper: str | tuple[float, float] = "a4",
        font: str | None = None,
        large_print: bool = False,
    ) -> None:
        """Write the puzzle to a .pdf, .svg, .png, .txt, .csv, .json, .html or .ipuz file, laid out as by `plots.page`.

        `key` is whether to give the solution. By default text, CSV and PDF do, PDF on a page of its own, and a picture
        does not. JSON, ipuz and the HTML page, which plays in a browser, always hold it.
        """
        if (format := as_path(path).suffix.lower()[1:]) not in FORMATS:
            raise WordlabError(f"Cannot tell the format of {brief(str(path))}. End the name in .{', .'.join(FORMATS)}.")
        content = self.dumps(format, key=key, paper=paper, font=font, large_print=large_print)
        if isinstance(content, str):
            write_text(path, content)
        else:
            write_bytes(path, content)

    def dumps(
        self,
        format: str = "json",
        *,
        key: bool | None = None,
        paper: str | tuple[float, float] = "a4",
        font: str | None = None,
        large_print: bool = False,
    ) -> str | bytes:
        """What `save` writes to a name that ends in `format`, such as "pdf"."""
        _checks.one_of("format", format, FORMATS)
        key = format not in ("svg", "png") if key is None else _checks.flag("key", key)
        if not self._placed and format != "txt" and format != "json":
            raise WordlabError("No word was placed, so there is no puzzle to print. Use a larger grid.")
        if format in WRITERS:
            return WRITERS[format](self, key)
        from wordlab.grids._wordsearch.printing import render

        content = render(self, format, key, paper, font, large_print)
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
        if self.settings.get("lower_case"):
            board = fold(board, self.grid.language)
        lines = [" · ".join(self.printed_list.values()), self.instructions, self.describe(), *self.notes]
        text = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
        # Without these classes, a notebook would set what stands between dollar signs as mathematics.
        return f"<div class='tex2jax_ignore mathjax_ignore'><p><b>{escape(self.title)}</b></p>{board}{text}</div>"
