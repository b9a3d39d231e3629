"""A table to sort, page through and choose from. Only the page on show goes to the browser."""

from __future__ import annotations

import threading
from typing import Any

import anywidget
import pandas as pd
import traitlets

from wordlab.ladders import MEASURES
from wordlab.panels._base.controls import asset
from wordlab.words import upper


class Table(anywidget.AnyWidget):
    """Rows are known by the table's index, which is text.

    With `ticks`, any rows can be ticked, and `value` lists them. Without, a click makes one row `selected`.
    A letter of `hotkeys` that is pressed in the table comes as a message.
    """

    _esm = asset("_base/table.js")
    page = traitlets.Dict().tag(sync=True)
    ticks = traitlets.Bool().tag(sync=True)
    value = traitlets.List(traitlets.Unicode()).tag(sync=True)
    selected = traitlets.Unicode().tag(sync=True)
    hotkeys = traitlets.Unicode().tag(sync=True)

    def __init__(self, size: int, ticks: bool = False) -> None:
        super().__init__(ticks=ticks)
        self.rows = self._given = pd.DataFrame()  # sorted, and as given
        self._size, self._first, self._language, self._empty = size, 0, "en", ""
        self._order: tuple[str, bool] | None = None  # a column, and whether it rises
        self._lock = threading.RLock()
        self.on_msg(self._obey)
        self.observe(lambda _: self._turn(), "selected")

    def put(self, rows: pd.DataFrame, language: str, empty: str = "") -> None:
        """Show these rows, or the text `empty`. The page is that of the selected row, or else the first."""
        with self._lock:
            self.rows = self._given = rows
            self._first, self._language, self._empty = 0, language, empty
            if self._order and self._order[0] in rows:
                self.rows = rows.sort_values(self._order[0], ascending=self._order[1], kind="stable")
            self._turn()

    def step(self, rows: int) -> None:
        """Select a later or an earlier row."""
        if keys := list(self.rows.index):
            at = keys.index(self.selected) + rows if self.selected in keys else 0
            self.selected = keys[max(0, min(at, len(keys) - 1))]

    def _obey(self, _: object, message: dict[str, Any], __: object) -> None:
        if "sort" in message:  # rising, then falling, then as given
            column = message["sort"]
            self._order = {(column, True): (column, False), (column, False): None}.get(self._order, (column, True))  # type: ignore[arg-type]
            self.put(self._given, self._language, self._empty)
            self._turn(0)
        elif "turn" in message:
            self._turn(self._first + message["turn"] * self._size)
        elif "step" in message:
            self.step(message["step"])

    def _turn(self, first: int | None = None) -> None:
        with self._lock:
            rows = self.rows
            if first is None:
                first = (
                    int(rows.index.get_loc(self.selected))
                    if self.selected and self.selected in rows.index
                    else self._first
                )
            self._first = first = max(0, min(first, len(rows) - 1)) // self._size * self._size
            shown = rows.iloc[first : first + self._size]
            words = shown.columns.intersection(["start", "target"])
            shown = shown.assign(**{name: [upper(word, self._language) for word in shown[name]] for name in words})
            self.page = {
                "columns": [[name, heading(name), pd.api.types.is_numeric_dtype(rows[name])] for name in rows],
                "rows": [[key, *map(_text, cells)] for key, *cells in shown.itertuples()],
                "order": self._order,
                "span": [first, len(rows), self._size],
                "empty": self._empty,
            }


def heading(column: str) -> str:
    """A column's name for people."""
    return MEASURES[column].label.partition(" (")[0] if column in MEASURES else column.replace("_", " ").capitalize()


def _text(value: Any) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, pd.Timestamp):
        return f"{value:%a %Y-%m-%d}"
    if pd.api.types.is_bool(value):
        return "yes" if value else ""
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value % 1 == 0 else f"{value:z.2f}"
