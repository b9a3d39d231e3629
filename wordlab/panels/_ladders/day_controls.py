"""The controls that edit a calendar. Each press hands the panel one change, made of calls of `wordlab.ladders`."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab.ladders import Calendar, Day, Graph
from wordlab.panels._base.controls import Entry, Fold, button, offer, on_enter, row, show, sized
from wordlab.panels._ladders.year_map import YearMap, caption, is_frozen, is_kept, pair_name
from wordlab.words import upper

Change = Callable[[Graph, Calendar], Calendar]
Submit = Callable[[Change], None]


class DayControls(widgets.VBox):
    """The selected day, with swap, pin, veto and freeze. `sources` are the vectors= and pairs= of the calls.

    A press acts on the day that the map has selected, even if that day is not on show here yet.
    """

    def __init__(self, submit: Submit, sources: dict[str, Any], days: YearMap) -> None:
        self._submit, self._sources, self._map = submit, sources, days
        self._date_on_show = ""
        self.details = widgets.HTML()
        self.alternative = widgets.Dropdown(description="Instead", **_aligned("380px"))
        self.swap = button(
            "Swap", "Give the day this pair. To rule out the old one for good, veto it", self._swap, "70px"
        )
        self.pair = widgets.Text(description="Pair", placeholder="this one, or type two words", **_aligned("380px"))
        self.pin = button("Pin", "Fix the pair to the day", self._pin, "70px")
        self.vetoed = widgets.Text(description="Rule out", placeholder="this pair, or type", **_aligned("195px"))
        self.reason = widgets.Text(description="Reason", **sized("175px"))
        self.veto = button("Veto", "Keep this pair, or the word or pair that you type, out", self._veto, "70px")
        on_enter(self.pin, self.pair)
        on_enter(self.veto, self.vetoed, self.reason)
        self.unpin = self._on_day("Unpin", "Let the day move again", Calendar.unpin)
        self.freeze = self._on_day("Freeze up to here", "Fix this day and all before it", Calendar.freeze)
        self.unfreeze = self._on_day("Unfreeze all", "Let every day move again", lambda one, _: one.unfreeze())
        self.theme = Entry("About", "a theme for Instead", "215px")
        self.theme.style.description_width = "56px"
        self._swapping, self._pinning = row(self.alternative, self.swap), row(self.pair, self.pin)
        last = row(self.theme, self.unpin, self.freeze, self.unfreeze)
        super().__init__([self.details, self._swapping, self._pinning, row(self.vetoed, self.reason, self.veto), last])
        self.add_class("wordlab-day")

    def update(self, calendar: Calendar, day: Day, remarks: list[tuple[str, str]], others: pd.DataFrame | None) -> None:
        """`remarks` have a kind and a text, and `others` are the day's alternatives."""
        frozen, pinned, kept = is_frozen(calendar, day), day.date in calendar.pins, is_kept(calendar, day)
        states = "".join(
            f", {name}" for name, holds in {"pinned": pinned, "frozen": frozen, "kept": kept}.items() if holds
        )
        routes = [escape(upper(" → ".join(route), calendar.language)) for route in day.examples]
        notes = [f"<span class='wordlab-{kind}'>{escape(text)}</span>" for kind, text in remarks]
        self.details.value = "<br>".join([f"<b>{escape(caption(calendar, day) + states)}</b>", *routes, *notes])
        rows = [] if others is None else others.itertuples()
        offer(self.alternative, [(_offer_label(calendar, one), (one.start, one.target)) for one in rows])
        self._date_on_show = day.date.isoformat()
        show(self._swapping, self.alternative.options)
        show(self.theme, not frozen and not pinned)
        show(self.unpin, pinned)
        show(self.unfreeze, frozen)
        for control in (self._pinning, self.freeze):
            show(control, not frozen)

    def _on_day(self, label: str, tooltip: str, change: Callable[[Calendar, str], Calendar]) -> widgets.Button:
        def press() -> None:
            date = self._map.selected
            self._submit(lambda _, calendar: change(calendar, date))

        return button(label, tooltip, press)

    def _swap(self) -> None:
        date, options = self._map.selected, {**self._sources, "theme": self.theme.value.strip() or None}
        choice = self.alternative.value if date == self._date_on_show else None
        self._submit(lambda graph, calendar: ladders.swap(graph, calendar, date, choice or 0, **options))

    def _pin(self) -> None:
        date, words, vectors = self._map.selected, _words(self.pair.value), self._sources["vectors"]

        def pin(graph: Graph, calendar: Calendar) -> Calendar:
            if len(words) not in (0, 2):
                raise WordlabError("Type a start and a target to pin, such as GHOST CANDY.")
            calendar, self.pair.value = ladders.pin(graph, calendar, date, *words, vectors=vectors), ""
            return calendar

        self._submit(pin)

    def _veto(self) -> None:
        date, words, reason = self._map.selected, _words(self.vetoed.value), self.reason.value.strip()

        def veto(graph: Graph, calendar: Calendar) -> Calendar:
            for word in words:
                graph.neighbors(word)  # refuses a misspelt word
            calendar = calendar.veto(words or (calendar[date].start, calendar[date].target), reason)
            self.vetoed.value = self.reason.value = ""
            return calendar

        self._submit(veto)


class History(Fold):
    """The vetoes and the edits, under a line that counts them."""

    def __init__(self, submit: Submit) -> None:
        def lift() -> None:
            words = self.veto.value
            submit(lambda _, calendar: calendar.unveto(words))

        self._edits = widgets.HTML()
        self.veto = widgets.Dropdown(description="Vetoes", **sized("400px"))
        self.lift = button("Lift", "Allow it again", lift, "70px")
        self._lifting = row(self.veto, self.lift)
        super().__init__("History", self._lifting, self._edits)

    def update(self, calendar: Calendar) -> None:
        vetoes, edits = calendar.vetoes, calendar.history
        self.toggle.description = f"History: {counted(len(vetoes), 'veto', 'vetoes')}, {counted(len(edits), 'edit')}"
        offer(self.veto, [(str(veto), veto.words) for veto in vetoes])
        show(self._lifting, vetoes)
        lines = [f"{number}. {escape(edit.note)}" for number, edit in enumerate(edits, 1)][::-1]
        self._edits.value = f"<div class='wordlab-scroll' tabindex='0'>{'<br>'.join(lines) or 'No edits.'}</div>"


def _aligned(width: str) -> dict[str, Any]:
    return sized(width) | {"style": {"description_width": "56px"}}


def _offer_label(calendar: Calendar, pair: Any) -> str:
    related = "" if pd.isna(pair.relatedness) else f", relatedness {pair.relatedness:z.2f}"
    return f"{pair_name(calendar, pair.start, pair.target)}{related}"


def _words(text: str) -> list[str]:
    words = re.sub("→|-+>|[,;/]", " ", text).split()
    return words[::2] if len(words) == 3 and words[1].lower() == "to" else words
