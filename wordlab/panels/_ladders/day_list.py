"""A calendar's days as a list: all of them, those to review, or the audit's findings."""

from __future__ import annotations

from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab._checks import counted
from wordlab.ladders import Calendar
from wordlab.panels._base.controls import is_muted, offer, row, show, sized
from wordlab.panels._base.table import Table
from wordlab.panels._ladders.year_map import YearMap, is_kept
from wordlab.words import fold

_DAY = ["date", "start", "target"]


class DayList(widgets.VBox):
    """A row's key starts with its date. Selecting a row selects its day in the map, and the other way round."""

    def __init__(self, days: YearMap, reviewing: widgets.Widget) -> None:
        self._map, self._reviewing = days, reviewing
        self._lists: dict[str, pd.DataFrame] = {}
        self._calendar: Calendar | None = None
        self._findings: pd.DataFrame | None = None
        self.view = widgets.Dropdown(description="Show", **sized("250px"))
        self.search = widgets.Text(description="Find", placeholder="word or date", **sized("150px"))
        self.table = Table(7)
        super().__init__([row(self.view, self.search), self.table, reviewing])
        self.add_class("wordlab-days")
        for control in (self.view, self.search):
            control.observe(self._filter, "value")
        self.view.observe(self._begin_review, "value")
        self.table.observe(
            lambda change: days.set_trait("selected", change.new[:10]) if change.new else None, "selected"
        )
        days.observe(self._follow, "selected")

    def update(self, calendar: Calendar, findings: pd.DataFrame, concerns: pd.DataFrame) -> None:
        if calendar is self._calendar and findings is self._findings:  # as when only another day is selected
            return
        self._calendar, self._findings, days = calendar, findings, calendar.to_frame()
        days = days.assign(routes=[" ".join(word for route in day.examples for word in route) for day in calendar])
        days["state"] = ["pinned" if day.date in calendar.pins else "kept" * is_kept(calendar, day) for day in calendar]
        findings = findings.assign(finding=findings["severity"].str.title() + ": " + findings["detail"])
        is_error = findings["severity"] == "error"
        lists = {
            "days": ("All days", days[[*_DAY, "band", "state", "routes"]]),
            "pinned": ("Pinned days", days.loc[days["state"] == "pinned", [*_DAY, "band"]]),
            "review": ("To review, worst first", concerns[_DAY].assign(concern=concerns["kind"].str.replace("-", " "))),
            "audit": ("Audit: all", findings[["date", "finding"]]),
            "errors": ("Audit: errors", findings.loc[is_error, ["date", "finding"]]),
        }
        for kind, rows in findings.groupby("kind"):
            lists[f"audit {kind}"] = (f"Audit: {str(kind).replace('-', ' ')}", rows[["date", "finding"]])
        self._lists = {name: _keyed(rows) for name, (_, rows) in lists.items()}
        offer(self.view, [(f"{label} ({len(rows):,})", name) for name, (label, rows) in lists.items()])
        self._filter()

    def _filter(self, _: object = None) -> None:
        if self._calendar is None or self.view.value not in self._lists:
            return
        rows, text = self._lists[self.view.value], fold(self.search.value, self._calendar.language)
        if text and len(rows):
            lines = rows.select_dtypes(exclude="number").astype(str).agg(" ".join, axis=1).str.lower()
            rows = rows[lines.str.contains(text, regex=False)]
        self.table.put(
            rows.drop(columns="routes", errors="ignore"), self._calendar.language, "Nothing found." if text else "None."
        )
        self.table.hotkeys = "knx" * (self.view.value == "review")
        show(self._reviewing, self.view.value == "review")
        self._follow()

    def _begin_review(self, change: Any) -> None:
        if change.new == "review" and not is_muted() and len(self.table.rows):
            self.table.selected = self.table.rows.index[0]

    def _follow(self, _: object = None) -> None:
        if not self.table.selected.startswith(date := self._map.selected):
            self.table.selected = next((key for key in self.table.rows.index if key.startswith(date)), "")

    def next_date(self) -> str | None:
        """The date of the row after the selected day's; failing that, of the first other row."""
        dates, date = [key[:10] for key in self.table.rows.index], self._map.selected
        at = dates.index(date) if date in dates else 0
        return next((one for one in dates[at:] + dates[:at] if one != date), None)


def _keyed(rows: pd.DataFrame) -> pd.DataFrame:
    dates = rows["date"].astype(str).str[:10]
    return rows.set_axis(dates + " " + dates.groupby(dates).cumcount().astype(str))


def tally(findings: pd.DataFrame) -> str:
    errors = int((findings["severity"] == "error").sum())
    found = [counted(n, name) for n, name in ((errors, "error"), (len(findings) - errors, "warning")) if n]
    return f"The audit finds {' and '.join(found) or 'nothing'}."
