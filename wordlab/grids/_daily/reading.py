"""How boards stand in a table: wordlab's own, or a studio's."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wordlab._daily.reading import DatedTable, Layout
from wordlab._daily.writing import RATED_COLUMN
from wordlab._errors import WordlabError
from wordlab._files.table import Row
from wordlab.grids._board.grid import Grid
from wordlab.words._text import fold

WORD_COLUMNS = {"required": "required_words", "bonus": "bonus_words"}


def _is_board(cell: str) -> bool:
    with suppress(WordlabError):
        return min(Grid(cell, square=True).shape) > 1
    return False


def _day(table: DatedTable) -> Callable[[Row], dict[str, Any]]:
    for name in (*WORD_COLUMNS.values(), *((*WORD_COLUMNS, "longest", RATED_COLUMN) if table.is_ours else ())):
        table.claim(name, fits=lambda cells, name=name: table.is_ours or not any(map(str.isdigit, cells)))  # type: ignore[misc]

    def fields(row: Row) -> dict[str, Any]:
        grid, rated = Grid(table.cell(row, "board"), table.language, square=True), table.cell(row, RATED_COLUMN)
        if min(grid.shape) < 2:
            raise WordlabError(f"the board {grid.rows[0]!r} has one row. Put a slash between its rows.")
        if rated and Grid(rated, table.language) != grid:  # retyped, so its words are another board's
            return {"grid": grid, "band": None, "predicted": None}
        texts = {name: fold(table.cell(row, column), table.language) for name, column in WORD_COLUMNS.items()}
        return {"grid": grid} | {name: re.findall(r"[^\s,;|\[\]\"']+(?:'\w+)*", text) for name, text in texts.items()}

    return fields


LAYOUT = Layout({"board": ("board", "grid", "letters", "cells", "rows")}, _is_board, lambda one: {"board": one}, _day)
