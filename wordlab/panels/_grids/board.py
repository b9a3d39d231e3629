"""A board of letters as one widget. A widget for each cell would repaint ten times as slowly."""

from __future__ import annotations

import anywidget
import traitlets

from wordlab.grids import Grid
from wordlab.panels._base.controls import asset

MAX_SIDE = 50


class Board(anywidget.AnyWidget):
    """A view of a grid, with paths and shading. It holds no rules: it tells its panel what the user did.

    The messages are ``{"type": text, "cell": [row, col]}``, ``{"paste": text}`` and ``{"choose": cell or None}``.
    While `solving`, the only one is ``{"ends": [cell, cell]}``.
    """

    _esm = asset("_grids/board.js")
    _css = asset("_grids/board.css")
    letters: traitlets.List = traitlets.List().tag(sync=True)  # rows of capitals; a hole is empty
    faint: traitlets.List = traitlets.List().tag(sync=True)  # paths in the background
    lit: traitlets.List = traitlets.List().tag(sync=True)  # paths in front
    heat: traitlets.List = traitlets.List().tag(sync=True)  # rows of counts, or nothing
    chosen: traitlets.List = traitlets.List().tag(sync=True)  # a cell, or nothing
    marked: traitlets.List = traitlets.List().tag(sync=True)  # cells
    qu = traitlets.Bool(False).tag(sync=True)  # whether a typed Q takes the U after it
    solving = traitlets.Bool(False).tag(sync=True)

    def put(self, grid: Grid, qu: bool = False) -> None:
        names = {".": "", "Q": "Qu" if qu else "Q"}
        with self.hold_sync():
            self.letters, self.qu = [[names.get(cell, cell) for cell in row] for row in grid.capitals], qu
