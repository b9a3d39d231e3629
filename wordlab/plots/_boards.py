"""Letter grids, and how rich random ones are."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab._figures.style import GREY, INK, ORANGE, PALE, PATH_COLOURS, canvas, columns, label, legend
from wordlab.grids import Grid, path_of
from wordlab.grids._board.grid import Cell, GridLike, Path
from wordlab.grids._board.spelling import HOLE
from wordlab.plots._distributions import spread
from wordlab.words._text import FINAL_FORMS, upper

MAX_SIDE = 60
_TO_FINAL = {usual: final for final, usual in FINAL_FORMS.items()}
_MEASURES = ("points", "words", "familiar", "blocked", "cells_used")


def board(
    grid: GridLike,
    paths: Iterable[Iterable[Cell]] | pd.DataFrame = (),
    *,
    heat: np.ndarray | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A grid of up to 60 by 60, with paths marked. A ring shows where each starts.

    `paths` are what `grids.find` gives, or rows of `grids.hunt` or `grids.boggle`. `heat` is from `grids.heat`.

    Examples
    --------
    >>> board(Grid(["cat", "dog"]), [[(0, 0), (1, 1), (1, 2)]]).axes[0].get_title("left")
    'COG'
    """
    grid = Grid(grid)
    (rows, cols), drawn = grid.shape, [tuple(map(grid._check, path)) for path in _as_paths(paths, grid)]
    if max(rows, cols) > MAX_SIDE:
        raise WordlabError(
            f"A figure shows up to {MAX_SIDE} rows and columns. Draw a part of this {rows} by {cols} grid."
        )
    cell = min(0.6, 6.5 / max(rows, cols))  # inches
    figure, ax = canvas(ax, max(3.6, cols * cell + 0.8) + (heat is not None), rows * cell + 1.0)
    dark = np.zeros((rows, cols), bool)
    if heat is not None:
        heat = _as_heat(heat, rows, cols)
        top = max(1, np.max(heat))
        figure.colorbar(ax.imshow(heat, cmap="Blues", vmin=0, vmax=top), ax=ax, label="Words that use the cell")
        dark = heat > 0.6 * top

    for number, path in enumerate(drawn):
        colour, (down, across) = PATH_COLOURS[number % len(PATH_COLOURS)], np.transpose(path).reshape(2, -1)
        ax.plot(
            across, down, color=colour, alpha=0.5, linewidth=40 * cell, solid_capstyle="round", solid_joinstyle="round"
        )
        ax.plot(
            across[:1], down[:1], "o", markersize=50 * cell, markerfacecolor="none", color=colour, markeredgewidth=2
        )
    printed = grid.capitals
    for (row, col), on_dark in np.ndenumerate(dark):
        text, colour = printed[row][col].replace(HOLE, ""), "white" if on_dark else INK
        size = (28 if len(text) < 2 else 22) * cell
        ax.text(col, row + 0.14, text, ha="center", va="baseline", fontsize=size, color=colour)

    ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal")
    for axis, size in ((ax.xaxis, cols), (ax.yaxis, rows)):
        axis.set_ticks(range(0, size, 1 + size // 21))
        axis.set_ticks(np.arange(size + 1) - 0.5, minor=True)
    ax.grid(which="minor", color=PALE)
    ax.tick_params(which="both", length=0, labelsize=8, labelcolor=GREY)
    ax.spines[:].set(visible=True, color=PALE)
    label(ax, title or _title(grid, drawn, paths), "Column", "Row")
    return figure


def board_spread(
    boards: pd.DataFrame,
    measure: str = "points",
    *,
    mark: float | None = None,
    by: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A histogram of the points, words, familiar, blocked or cells_used of `grids.sample_boards`.

    `mark` points out a value, such as that of your own board. `by` is as in `histogram`.
    """
    columns(boards, [_checks.one_of("measure", measure, _MEASURES)], "grids.sample_boards(lexicon)")
    figure, ax = canvas(ax)
    spread(boards, measure, by, ax, "random board", f"{measure.title()} words" * (measure in ("familiar", "blocked")))
    if mark is not None:
        ax.axvline(_checks.real_number("mark", mark), color=ORANGE, linewidth=2.5, label=f"Marked: {mark:,}")
        legend(ax)
    return figure


def _as_heat(heat: object, rows: int, cols: int) -> np.ndarray:
    with suppress(TypeError, ValueError):
        if (counts := np.asarray(heat, float)).shape == (rows, cols):
            return counts
    raise WordlabError(f"heat must be {rows} by {cols} numbers, like the grid. Use grids.heat(grid, lexicon).")


def _as_paths(paths: Any, grid: Grid) -> list[Path]:
    """From a table, one of its rows, a list of paths, or one path."""
    if isinstance(paths, pd.Series) and "word" in paths:
        paths = paths.to_frame().T
    if not isinstance(paths, pd.DataFrame) or "path" in paths:
        given = _checks.several("paths", paths["path"] if isinstance(paths, pd.DataFrame) else paths)
        found_paths = [tuple(_checks.several("Each path", path)) for path in given]
        is_one = bool(found_paths and found_paths[0]) and isinstance(found_paths[0][0], Integral)
        return [tuple(found_paths)] if is_one else found_paths
    found = columns(paths, ["word", "row", "col", "direction"], "grids.hunt(grid, lexicon)")
    return [path_of(*row, grid=grid) for row in found.itertuples(index=False)]


def _title(grid: Grid, paths: list[Path], table: Any) -> str:
    spelled: Iterable[str] = ("".join(grid[cell] for cell in path) for path in paths)
    spelled = (word[:-1] + word[-1:].translate(_TO_FINAL) for word in spelled)
    if isinstance(table, pd.DataFrame) and "word" in table:  # it knows that a q stood for qu
        spelled = table["word"]
    words = list(dict.fromkeys(upper(word, grid.language) for word in spelled))
    if 0 < len(", ".join(words)) <= 28:
        return ", ".join(words)
    return counted(len(words), "word") if words else "A grid of {} by {}".format(*grid.shape)
