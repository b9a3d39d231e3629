"""The calendar builder panel."""

from __future__ import annotations

import datetime as dt
from collections import deque
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import listed
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike
from wordlab.ladders import Calendar, Day, Rules
from wordlab.panels._calendar_controls import CalendarControls, CalendarFile, Change, DayControls, Review
from wordlab.panels._controls import Upload, button, offer, row, show, sized, uploaded
from wordlab.panels._export import Export
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.panels._schedule_options import ScheduleOptions
from wordlab.panels._year_map import YearMap, colourings, is_frozen
from wordlab.words import Vectors


class CalendarBuilder(LadderPanel):
    """Schedule a calendar or open one, edit it by clicking its days, and save it. `result` is the Calendar.

    After the first edit the options of a new calendar are put away, so that none of them can discard your work.
    Another word list then leaves the days as they are, and the audit shows what Refill would mend.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    start : str or date, optional
        The default is next Monday.
    days : int
    rules : Rules or str, optional
    vectors : Vectors, optional
    calendar : Calendar, optional
        One to edit, in place of a new one.
    pairs : DataFrame, optional
        The table that `calendar` was made from, if any, for swapping, refilling and extending.

    Attributes
    ----------
    start, days, seed, cooldown, theme, avoid : widgets
        Options of `ladders.schedule`. A cooldown of -1 is "never twice".
    graded, familiar_only, need_familiar_route, allow_inflected, share_letters : Checkbox
    measure : Dropdown
        What the colours show.
    findings : DataFrame
        The `ladders.audit` of the result.

    Examples
    --------
    >>> builder = CalendarBuilder(start="2027-01-04", days=14)
    >>> len(builder.wait()), builder.day.band
    (14, 1)
    """

    def __init__(
        self,
        source: Source = None,
        start: DateLike | None = None,
        days: int = 365,
        *,
        rules: Rules | str | None = None,
        vectors: Vectors | None = None,
        calendar: Calendar | None = None,
        pairs: pd.DataFrame | None = None,
    ) -> None:
        super().__init__(source, rules, calendar)
        if calendar is not None:
            _with_days(calendar)
        self.findings: pd.DataFrame | None = None
        self._sources: dict[str, Any] = {"vectors": vectors}
        self._pairs = pairs
        self._live = calendar  # the calendar being edited; None while the options describe it
        self._set_aside: list[Calendar] = []  # by Start over and Open, for Undo
        self._changes: deque[Change] = deque()
        self._refusal: Exception | None = None
        self._memory: dict[str, tuple[tuple, Any, list[str]]] = {}
        self._moved: list[dt.date] = []
        self._news = ""
        self._shown: Calendar | None = None  # the result, with any figures that it lacks

        self._options = ScheduleOptions(start, days)
        for name, control in self._options.controls.items():
            setattr(self, name, control)
        self.measure = widgets.Dropdown(
            options=["similarity", "band", "routes"], description="Colour by", **sized("180px")
        )
        self._map, self._review = YearMap(), Review(self._submit)
        self._day_controls = DayControls(self._submit, self._sources)
        self._controls = CalendarControls(self._submit, self._sources, self._undo)
        self._upload = Upload("Open")
        self._file = CalendarFile()
        self._uploaded: BytesIO | None = None
        self._restart = button("Start over", "Make a new calendar. Undo brings this one back", self._start_over)
        self._export = Export(self, "calendar", {"JSON": "json", "CSV": "csv", "Excel": "xlsx", "JavaScript": "js"})
        parts = [self._map, row(self.measure, self._controls), self._day_controls, self._review]
        self._view = widgets.VBox(parts).add_class("wordlab-stack")
        self.children = [
            self._setup,
            self._options,
            self._status,
            self._view,
            row(self._export, self._upload, *self._file.fields.values(), self._restart),
        ]
        self._clear()

        self._watch(*self._options.controls.values())
        self._upload.observe(self._guarded(self._open_new), "value")
        for field in self._file.fields.values():
            field.observe(self._guarded(self._open), "value")
        self.measure.observe(self._guarded(self._paint), "value")
        self._watch(self._map, name="selected")
        self._refresh()

    @property
    def day(self) -> Day | None:
        """The day that is selected in the heat map. Set it to a date to select that."""
        return self._selected_in(self.result) if self.result else None

    @day.setter
    def day(self, date: DateLike) -> None:
        self._settle()
        self._map.selected = (self.result or self.wait())[date].date.isoformat()

    # Presses

    def _submit(self, change: Change) -> None:
        self._changes.append(change)
        self._refresh()

    def _undo(self) -> None:
        self._submit(
            lambda _, calendar: calendar.undo() if calendar.history or not self._set_aside else self._set_aside.pop()
        )

    def _start_over(self) -> None:
        self._take_up(None)

    def _open_new(self) -> None:
        self._uploaded = uploaded(self._upload) if self._upload.value else None
        self._open()

    def _open(self) -> None:
        if self._uploaded is not None and not self._is_muted:
            self._uploaded.seek(0)
            with collect_warnings() as warnings:
                calendar = _with_days(self._file.load(self._uploaded, self.lexicon.language))
            self._take_up(calendar, " ".join(warnings))

    def _take_up(self, calendar: Calendar | None, news: str = "") -> None:
        self.cancel()
        self._settle()
        self._changes.clear()
        self._refusal = None
        if self._live is not None:
            self._set_aside.append(self._live)
        self._live, self._moved, self._news = calendar, [], news
        self._adopt_rules(calendar)
        self._refresh()

    def _adopt_rules(self, calendar: Calendar | None) -> None:
        if calendar is not None and calendar.rules is not None:
            self._set_rules(calendar.rules)

    # Work

    def _attempt(self, request: int) -> None:
        super()._attempt(request)
        if request == self._request:
            # An edit that is refused leaves the calendar on show.
            refusal, self._refusal = self._refusal, None
            if refusal is not None and self.error is None:
                self._refuse(refusal)

    def _compute(self) -> Calendar:
        if self._live is None:
            options = self._options.arguments()
            calendar = self._once(ladders.schedule, self.graph, vectors=self._sources["vectors"], **options)
        else:
            calendar = self._live
        self._sources["pairs"] = self._pairs if calendar.settings.own_pairs else None
        while self._changes:
            calendar = self._apply(self._changes[0], calendar)
            self._changes.popleft()
        self.findings = self._once(ladders.audit, self.graph, calendar)
        return calendar

    def _apply(self, change: Change, calendar: Calendar) -> Calendar:
        request, aside = self._request, len(self._set_aside)
        try:
            changed = change(self.graph, calendar)
        except Exception as error:  # whatever it is, the calendar must stay in reach of Save
            if isinstance(error, CancelledError) and request != self._cancelled_request:
                raise  # only overtaken, so the next attempt makes the change
            self._refusal, self._cancelled_request = error, 0
            return calendar
        differences = ladders.compare(calendar, changed).query("change in ['added', 'replaced', 'reversed']")
        self._moved = [date.date() for date in differences["date"]]
        self._news = _news(calendar, changed, self._moved)
        if len(self._set_aside) < aside:
            self._moved, self._news = [], "Back to the earlier calendar."
        if changed is not calendar:
            self._live = changed
            if changed.rules != calendar.rules:
                self._adopt_rules(changed)
        return changed

    def _once(self, call: Any, *arguments: Any, **options: Any) -> Any:
        """The call's last result if nothing has changed, as when only another day is selected."""
        last = self._memory.get(call.__name__)
        if last is None or last[0] != (arguments, options):
            with collect_warnings() as warnings:
                last = self._memory[call.__name__] = (arguments, options), call(*arguments, **options), warnings
        for message in last[2]:
            warn(message)
        return last[1]

    # The view

    def _selected_in(self, calendar: Calendar) -> Day | None:
        return next((day for day in calendar if day.date.isoformat() == self._map.selected), None)

    def _show(self, result: Calendar) -> str:
        day = self._selected_in(result)
        if day is None:
            day = result.days[0]
            with self._muted():
                self._map.selected = day.date.isoformat()
        self._shown = result
        if any(one.routes is None for one in result):  # as in a file of bare pairs
            with collect_warnings():  # the audit says the same
                self._shown = self._once(ladders.rate, self.graph, result, vectors=self._sources["vectors"])
        day = self._selected_in(self._shown) or day
        offer(self.measure, [(title, name) for name, title in colourings(result).items()])
        self._paint()
        self._review.update(result, self.findings)
        self._day_controls.update(result, day, self.findings, self._alternatives(result, day))
        undone = result.history[-1].note if result.history else "the change of calendar" if self._set_aside else None
        self._controls.undo.disabled, self._controls.undo.tooltip = not undone, f"Take back: {undone or 'nothing'}"
        self._arrange(True)
        news, self._news = self._news, ""
        return f"{news} {result.describe()}".strip()

    def _alternatives(self, calendar: Calendar, day: Day) -> pd.DataFrame | str:
        if is_frozen(calendar, day) or day.date in calendar.pins:
            return ""
        try:
            others = ladders.alternatives(self.graph, calendar, day.date, **self._sources)
        except CancelledError:
            return ""
        except WordlabError as error:
            return self._worded(f"No alternatives: {error.marked}")
        return others if len(others) else "No other pair fits this day."

    def _clear(self) -> None:
        self._arrange(False)

    def _arrange(self, has_result: bool) -> None:
        show(self._view, has_result)
        show(self._export, has_result)
        show(self._options, self._live is None)
        show(self._restart, self._live is not None)

    def _paint(self) -> None:
        calendar, findings = self._shown, self.findings
        if calendar and findings is not None and self.measure.value in colourings(calendar):
            faulty = {date.date() for date in findings.query("severity == 'error'")["date"]}
            self._map.paint(calendar, self.measure.value, changed=set(self._moved), error=faulty)


def _with_days(calendar: Calendar) -> Calendar:
    if not calendar.days:
        raise WordlabError("The calendar has no days to edit. Schedule or load some.")
    return calendar


def _news(before: Calendar, after: Calendar, moved: list[dt.date]) -> str:
    if after is before:
        return "Nothing had to change."
    if after.history[:-1] == before.history and after.history:
        note = after.history[-1].note
        if len(after.vetoes) > len(before.vetoes):
            return f"{note}. Refill moves the days that have it."
        return f"{note}: {listed(moved, 4)}." if moved and note.startswith("Refill") else f"{note}."
    return f"Undone: {before.history[-1].note}." if before.history else ""
