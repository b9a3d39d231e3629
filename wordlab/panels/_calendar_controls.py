"""The controls that edit a calendar. Each press hands the panel one call of `wordlab.ladders`."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab.ladders import Calendar, Day, Graph
from wordlab.panels._controls import button, offer, row, show, sized
from wordlab.panels._file_options import FileOptions
from wordlab.panels._year_map import caption, is_frozen, pair_name
from wordlab.words import upper

Change = Callable[[Graph, Calendar], Calendar]
Submit = Callable[[Change], None]
_MOST_FINDINGS = 300


class DayControls(widgets.VBox):
    """The selected day, with swap, pin, veto and freeze. `sources` are the vectors= and pairs= of the calls."""

    def __init__(self, submit: Submit, sources: dict[str, Any]) -> None:
        self._submit, self._sources = submit, sources
        self._day: Any = None
        self.details = widgets.HTML()
        self.alternative = widgets.Dropdown(description="Instead", **_aligned("400px"))
        self.swap = button("Swap", "Give the day this pair", self._swap, "90px")
        self.pair = widgets.Text(description="Pair", placeholder="start and target", **_aligned("400px"))
        self.pin = button("Pin", "Fix this pair, or one that you type, to the day", self._pin, "90px")
        self.unpin = button("Unpin", "Let the day move again", self._unpin, "90px")
        self.vetoed = widgets.Dropdown(description="Rule out", **_aligned("190px"))
        self.reason = widgets.Text(description="Reason", **sized("192px"))
        self.veto = button("Veto", "Keep it out of the calendar. Refill then moves its days", self._veto, "90px")
        self.freeze = button("Freeze up to here", "Fix this day and all before it", self._freeze)
        self.unfreeze = button("Unfreeze all", "Thaw every day", lambda: submit(lambda _, one: one.unfreeze()))
        self._swapping, self._pinning = row(self.alternative, self.swap), row(self.pair, self.pin)
        vetoing = row(self.vetoed, self.reason, self.veto)
        freezing = row(self.unpin, self.freeze, self.unfreeze).add_class("wordlab-day-holds")
        right = widgets.VBox([self._swapping, self._pinning, vetoing, freezing]).add_class("wordlab-day-edits")
        super().__init__([self.details.add_class("wordlab-day-facts"), right])
        self.add_class("wordlab-day")

    def update(self, calendar: Calendar, day: Day, findings: pd.DataFrame, others: pd.DataFrame | str) -> None:
        """`others` are the day's alternatives, or why there are none."""
        frozen, pinned = is_frozen(calendar, day), day.date in calendar.pins
        routes = [escape(upper(" → ".join(route), calendar.language)) for route in day.examples]
        here = findings[findings["date"] == pd.Timestamp(day.date)]
        notes = [_finding(one.severity, one.detail) for one in here.itertuples()]
        notes += [f"<span class='wordlab-note'>{escape(others)}</span>"] if isinstance(others, str) and others else []
        states = "".join(f", {name}" for name, holds in (("pinned", pinned), ("frozen", frozen)) if holds)
        self.details.value = "<br>".join([f"<b>{escape(caption(calendar, day) + states)}</b>", *routes, *notes])

        rows = [] if isinstance(others, str) else others.itertuples()
        offer(self.alternative, [(_offer_label(calendar, one), (one.start, one.target)) for one in rows])
        words = [(upper(word, calendar.language), (word,)) for word in dict.fromkeys([day.start, day.target])]
        offer(self.vetoed, [*words, ("this pair", (day.start, day.target))])
        if self._day != day:
            self.pair.value = upper(f"{day.start} {day.target}", calendar.language)
        self._day = day
        for control, visible in [
            (self._swapping, self.alternative.options),
            (self._pinning, not frozen),
            (self.unpin, pinned),
            (self.freeze, not frozen),
            (self.unfreeze, frozen),
        ]:
            show(control, visible)

    def _swap(self) -> None:
        date, choice = self._day.date, self.alternative.value
        self._submit(lambda graph, calendar: ladders.swap(graph, calendar, date, choice or 0, **self._sources))

    def _pin(self) -> None:
        date, typed, vectors = self._day.date, self.pair.value, self._sources["vectors"]
        self._submit(lambda graph, calendar: ladders.pin(graph, calendar, date, *_two_words(typed), vectors=vectors))

    def _unpin(self) -> None:
        date = self._day.date
        self._submit(lambda _, calendar: calendar.unpin(date))

    def _veto(self) -> None:
        words, reason, self.reason.value = self.vetoed.value, self.reason.value.strip(), ""
        self._submit(lambda _, calendar: calendar.veto(words, reason))

    def _freeze(self) -> None:
        date = self._day.date
        self._submit(lambda _, calendar: calendar.freeze(date))


class CalendarControls(widgets.Box):
    """Refill, extend and undo, which concern the whole calendar."""

    def __init__(self, submit: Submit, sources: dict[str, Any], undo: Callable[[], None]) -> None:
        def refill() -> None:
            submit(lambda graph, calendar: ladders.refill(graph, calendar, **sources))

        def extend() -> None:
            days = self.more.value
            submit(lambda graph, calendar: ladders.extend(graph, calendar, days, **sources))

        self.undo = button("Undo", "", undo)
        self.refill = button("Refill", "Give new pairs to the days that must move, and to no others", refill)
        self.more = widgets.IntText(28, description="Add", **sized("95px"))
        self.extend = button("Extend", "Add that many days after the last", extend)
        super().__init__([self.undo, self.refill, self.more, self.extend])
        self.add_class("wordlab-row")


class CalendarFile(FileOptions):
    """Reads an upload, with the fields that settle a doubt about it."""

    def __init__(self) -> None:
        super().__init__("sheet", "encoding")
        orders = [("in which order?", ""), ("day first", True), ("month first", False)]
        self.fields["day_first"] = widgets.Dropdown(options=orders, description="Dates", **sized("190px"))
        self.hide()

    def load(self, file: BytesIO, language: str) -> Calendar:
        return self.read(Calendar.load, file, language)


class Review(widgets.VBox):
    """The audit, the vetoes and the history, folded away under a line that counts them."""

    def __init__(self, submit: Submit) -> None:
        def lift() -> None:
            words = self.veto.value
            submit(lambda _, calendar: calendar.unveto(words))

        self._lists = widgets.HTML()
        self.veto = widgets.Dropdown(description="Vetoes", **sized("400px"))
        self.lift = button("Lift", "Allow it again", lift, "90px")
        self._lifting = row(self.veto, self.lift)
        # An Accordion cannot be opened by keyboard.
        self.unfolded = widgets.ToggleButton(icon="caret-right", layout={"width": "auto"})
        self._body = widgets.VBox([self._lifting, self._lists])
        super().__init__([self.unfolded, self._body])
        self.add_class("wordlab-review")
        self.unfolded.observe(self._fold, "value")
        self._fold()

    def _fold(self, _: object = None) -> None:
        show(self._body, self.unfolded.value)
        self.unfolded.icon = "caret-down" if self.unfolded.value else "caret-right"

    def update(self, calendar: Calendar, findings: pd.DataFrame) -> None:
        tallies = f"{counted(len(calendar.vetoes), 'veto', 'vetoes')}, {counted(len(calendar.history), 'edit')}"
        errors = int((findings["severity"] == "error").sum())
        found = f"{counted(errors, 'error')} and {counted(len(findings) - errors, 'warning')}"
        self.unfolded.description = f"Audit: {found}. {tallies}."
        offer(self.veto, [(str(veto), veto.words) for veto in calendar.vetoes])
        show(self._lifting, calendar.vetoes)
        shown = findings.head(_MOST_FINDINGS).itertuples()
        lines = [f"{one.date.date()} {_finding(one.severity, one.detail)}" for one in shown]
        if len(findings) > _MOST_FINDINGS:
            lines.append(f"The panel's findings has the other {len(findings) - _MOST_FINDINGS:,}.")
        edits = [f"{number}. {escape(edit.note)}" for number, edit in enumerate(calendar.history, 1)][::-1]
        blocks = (("Findings", lines), ("Edits", edits))
        self._lists.value = "".join(
            f"<b>{title}</b><div class='wordlab-scroll' tabindex='0'>{'<br>'.join(items) or 'None.'}</div>"
            for title, items in blocks
        )


def _aligned(width: str) -> dict[str, Any]:
    return sized(width) | {"style": {"description_width": "56px"}}


def _finding(severity: str, detail: str) -> str:
    return f"<span class='wordlab-{severity}'>{severity.title()}:</span> {escape(detail)}"


def _offer_label(calendar: Calendar, pair: Any) -> str:
    similarity = "" if pd.isna(pair.similarity) else f", similarity {pair.similarity:z.2f}"
    return f"{pair_name(calendar, pair.start, pair.target)}, {counted(pair.routes, 'route')}{similarity}"


def _two_words(text: str) -> list[str]:
    words = re.sub("→|-+>|[,;/]", " ", text).split()
    if len(words) == 3 and words[1].lower() == "to":
        del words[1]
    if len(words) != 2:
        raise WordlabError("Type a start and a target to pin, such as GHOST CANDY.")
    return words
