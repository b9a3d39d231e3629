"""The calendar builder panel."""

from __future__ import annotations

import datetime as dt
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.colors import to_hex

from wordlab import _checks, ladders
from wordlab._checks import counted
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders import Calendar, Day, Rules
from wordlab.ladders._day import ARROW
from wordlab.ladders._schedule import MAX_DAYS
from wordlab.panels._export import Export
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.panels._panel import StillTypingError, asset, checkbox, row, show, sized
from wordlab.plots._calendar import MEASURES, heat_map, month_name
from wordlab.words import Vectors
from wordlab.words._text import upper


class YearMap(anywidget.AnyWidget):
    """A heat map of days, one of which is selected."""

    _esm = asset("year_map.js")
    _css = asset("year_map.css")
    picture = traitlets.Dict().tag(sync=True)
    selected = traitlets.Unicode().tag(sync=True)


class CalendarBuilder(LadderPanel):
    """Schedule a calendar, look through its days and export it. `result` is the Calendar.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    start : str or date, optional
        The default is next Monday.
    days : int
    rules : Rules or str, optional
    vectors : Vectors, optional

    Attributes
    ----------
    start, days, seed, cooldown, theme, avoid : widgets
        Options of `ladders.schedule`. A cooldown of -1 is "never twice".
    graded, familiar_only, need_familiar_route, allow_inflected, share_letters : Checkbox
    measure : Dropdown
        What the colours show.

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
    ) -> None:
        super().__init__(source, rules)
        self._vectors = vectors
        today = dt.date.today()
        first = today + dt.timedelta(7 - today.weekday()) if start is None else as_date("start", start)
        days = _checks.whole_number("days", days, 1, MAX_DAYS)
        returns = [("never", -1), *((f"after {n} days", n) for n in (365, 180, 90, 60, 30, 14, 7)), ("at any time", 0)]
        typed = {"continuous_update": False}

        self.start = widgets.DatePicker(value=first, description="First day", **sized("200px"))
        self.days = widgets.BoundedIntText(days, min=1, max=MAX_DAYS, description="Days", **sized("120px"))
        self.seed = widgets.BoundedIntText(0, min=0, max=2**31, description="Seed", **sized("110px"))
        self.cooldown = widgets.Dropdown(options=returns, description="A word may return", **sized("250px"))
        self.theme = widgets.Text(
            description="Theme", placeholder="such as food, then Enter", **typed, **sized("250px")
        )
        self.avoid = widgets.Text(
            description="Avoid", placeholder="words to keep out, then Enter", **typed, **sized("460px")
        )
        self.graded = checkbox("Harder through the week", True)
        self.familiar_only = checkbox("Familiar words", True)
        self.need_familiar_route = checkbox("With a familiar route", False)
        self.allow_inflected = checkbox("Inflected forms", False)
        self.share_letters = checkbox("Shared letters", False)
        self.measure = widgets.Dropdown(options=list(MEASURES), description="Colour by", **sized("180px"))

        self._map, self._details = YearMap(), widgets.HTML()
        self._export = Export(self, "calendar", {"JSON": "json", "CSV": "csv", "JavaScript": "js"})
        self._view = widgets.VBox([self._map, row(self.measure), self._details, self._export])
        show(self._view, False)
        options = [
            row(self.start, self.days, self.seed, self.cooldown),
            row(self.theme, self.avoid),
            row(self.graded, self.familiar_only, self.need_familiar_route, self.allow_inflected, self.share_letters),
        ]
        self.children = [self._setup, *options, self._status, self._view]
        self._watch(*(control for line in options for control in line.children))
        self.measure.observe(self._guarded(self._paint), "value")
        self._map.observe(self._guarded(self._describe_day), "selected")
        self._refresh()

    @property
    def day(self) -> Day | None:
        """The day that is selected in the heat map."""
        calendar, date = self.result, self._map.selected
        return calendar[date] if calendar and date and date in calendar else None

    def _compute(self) -> Calendar:
        if self.start.value is None:
            raise StillTypingError("Choose the first day.")
        return ladders.schedule(
            self.graph,
            self.start.value,
            self.days.value,
            self.seed.value,
            weekday_bands=range(1, 8) if self.graded.value else None,
            cooldown=None if self.cooldown.value < 0 else self.cooldown.value,
            avoid=self.avoid.value,
            theme=self.theme.value.strip() or None,
            vectors=self._vectors,
            familiar_only=self.familiar_only.value,
            need_familiar_route=self.need_familiar_route.value,
            allow_inflected=self.allow_inflected.value,
            max_shared_letters=None if self.share_letters.value else 0,
        )

    def _show(self, result: Calendar) -> str:
        if self.day is None:
            self._map.selected = result.days[0].date.isoformat()
        self._paint()
        self._describe_day()
        show(self._view, True)
        return result.describe()

    def _clear(self) -> None:
        show(self._view, False)

    def _paint(self) -> None:
        if calendar := self.result:
            self._map.picture = _picture(calendar, self.measure.value)

    def _describe_day(self) -> None:
        calendar, day = self.result, self.day
        if calendar and day:
            routes = "<br>".join(escape(upper(ARROW.join(route), calendar.language)) for route in day.examples)
            self._details.value = f"<b>{escape(_caption(day, calendar.language))}</b><br>{routes}"


def _caption(day: Day, language: str) -> str:
    similarity = "unknown" if day.similarity is None else f"{day.similarity:.2f}"
    return (
        f"{day.weekday} {day.date}: {upper(day.start, language)} to {upper(day.target, language)}, "
        f"band {day.band}, {counted(day.routes or 0, 'route')}, similarity {similarity}"
    )


def _picture(calendar: Calendar, measure: str) -> dict[str, Any]:
    heat = heat_map(calendar, measure)
    colours = heat.scale.to_rgba(np.ma.masked_invalid(heat.values))
    low, high = heat.scale.get_clim()
    ends = {"band": (f"{low + 0.5:.0f}", f"{high - 0.5:.0f}"), "routes": (f"{low:,.0f}", f"{high:,.0f}")}
    return {
        "days": [
            [day.date.isoformat(), week, day.date.weekday(), to_hex(colour), _caption(day, calendar.language)]
            for day, week, colour in zip(calendar, heat.weeks, colours, strict=True)
        ],
        "months": [[week, month_name(month), month.year] for week, month in heat.months],
        "legend": {
            "title": MEASURES[measure],
            "ends": ends.get(measure, (f"{low:.2f}", f"{high:.2f}")),
            "colours": [to_hex(colour) for colour in heat.scale.cmap(np.linspace(0, 1, 7))],
        },
    }
