"""The heat map of a calendar's days."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.colors import to_hex

from wordlab._checks import counted
from wordlab.ladders import Calendar, Day
from wordlab.panels._panel import asset
from wordlab.plots._calendar import heat_map, measures, month_name
from wordlab.words._text import upper


class YearMap(anywidget.AnyWidget):
    """A heat map of days, one of which is selected."""

    _esm = asset("year_map.js")
    _css = asset("year_map.css")
    picture = traitlets.Dict().tag(sync=True)
    selected = traitlets.Unicode().tag(sync=True)

    def paint(self, calendar: Calendar, measure: str, **marked: Collection[dt.date]) -> None:
        """`marked` has the days of each further mark: changed, rebanded or error."""
        heat = heat_map(calendar, measure)
        colours = heat.scale.to_rgba(np.ma.masked_invalid(heat.values))
        low, high = heat.scale.get_clim()
        ends = {"band": (f"{low + 0.5:.0f}", f"{high - 0.5:.0f}"), "routes": (f"{low:,.0f}", f"{high:,.0f}")}
        days: list[list[Any]] = []
        for day, week, colour in zip(calendar, heat.weeks, colours, strict=True):
            states = {
                "frozen": calendar._is_frozen(day.date),
                "pinned": day.date in calendar.pins,
                **{name: day.date in dates for name, dates in marked.items()},
            }
            marks = [name for name, holds in states.items() if holds]
            days.append([day.date.isoformat(), week, day.date.weekday(), to_hex(colour), caption(calendar, day), marks])
        self.picture = {
            "days": days,
            "months": [[week, month_name(month), month.year] for week, month in heat.months],
            "legend": {
                "title": measures(calendar)[measure],
                "ends": ends.get(measure, (f"{low:z.2f}", f"{high:z.2f}")),
                "colours": [to_hex(colour) for colour in heat.scale.cmap(np.linspace(0, 1, 7))],
            },
        }


def caption(calendar: Calendar, day: Day) -> str:
    parts = [f"{day.weekday} {day.date}: {pair_name(calendar, day.start, day.target)}"]
    if day.band is not None:
        parts.append(f"band {day.band}")
    if day.value is not None:
        parts.append(f"{calendar.by} {day.value:.4g}")
    if day.routes is not None:
        parts.append(counted(day.routes, "route"))
        parts.append("similarity " + ("unknown" if day.similarity is None else f"{day.similarity:z.2f}"))
    return ", ".join(parts)


def pair_name(calendar: Calendar, start: str, target: str) -> str:
    return f"{upper(start, calendar.language)} to {upper(target, calendar.language)}"
