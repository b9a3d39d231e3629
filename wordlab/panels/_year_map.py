"""The heat map of a calendar's days."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection

import anywidget
import numpy as np
import traitlets

from wordlab._checks import counted
from wordlab.ladders import MEASURES, Calendar, Day
from wordlab.panels._charts import ramp
from wordlab.panels._controls import asset
from wordlab.panels._table import heading
from wordlab.words import upper

_FIGURES = {"relatedness": "Relatedness", "similarity": "Similarity", "band": "Band", "routes": "Routes"}


class YearMap(anywidget.AnyWidget):
    """A heat map of days, one of which is selected."""

    _esm = asset("year_map.js")
    _css = asset("year_map.css")
    picture = traitlets.Dict().tag(sync=True)
    selected = traitlets.Unicode().tag(sync=True)

    def paint(self, calendar: Calendar, measure: str, **marked: Collection[dt.date]) -> None:
        """`marked` has the days of each further mark: changed, rebanded or error."""
        values = np.array([getattr(day, measure if measure in _FIGURES else "value") for day in calendar], float)
        known, dark_is_high = values[~np.isnan(values)], measure != "routes"
        low, high = (known.min(), known.max()) if len(known) else (1, 1)
        if measure == "band":
            low, high = 1, max(high, len(calendar.edges or ()) + 1)
        elif measure == calendar.by:
            dark_is_high = calendar.settings.higher_is_harder
        scale = np.log1p if measure == "routes" else np.asarray
        shares = (scale(values) - scale(low)) / (scale(high) - scale(low) or 1)
        marked = {
            "frozen": {day.date for day in calendar if is_frozen(calendar, day)},
            "pinned": calendar.pins,
        } | marked
        self.picture = {
            "days": [
                [str(day.date), colour, caption(calendar, day), [name for name in marked if day.date in marked[name]]]
                for day, colour in zip(calendar, ramp(shares if dark_is_high else 1 - shares), strict=True)
            ],
            "legend": {
                "title": colourings(calendar)[measure],
                "ends": [f"{end:,.0f}" if measure in ("band", "routes") else f"{end:z.2f}" for end in (low, high)],
                "colours": ramp(np.linspace(0, 1, 7))[:: 1 if dark_is_high else -1],
            },
        }


def colourings(calendar: Calendar) -> dict[str, str]:
    """What a calendar can be coloured by, with the titles."""
    return _FIGURES | {calendar.by: MEASURES[calendar.by].label if calendar.by in MEASURES else calendar.by}


def is_kept(calendar: Calendar, day: Day) -> bool:
    return tuple(sorted([day.start, day.target])) in calendar.approved


def is_frozen(calendar: Calendar, day: Day) -> bool:
    return calendar.frozen_until is not None and day.date <= calendar.frozen_until


def caption(calendar: Calendar, day: Day) -> str:
    parts = [f"{day.weekday} {day.date}: {pair_name(calendar, day.start, day.target)}"]
    if day.band is not None:
        parts.append(f"band {day.band}")
    if day.value is not None:
        parts.append(f"{heading(calendar.by).lower()} {day.value:.3g}")
    if day.routes is not None:
        parts.append(counted(day.routes, "route"))
    if day.relatedness is not None:
        parts.append(f"relatedness {day.relatedness:z.2f}")
    return ", ".join(parts)


def pair_name(calendar: Calendar, start: str, target: str) -> str:
    return f"{upper(start, calendar.language)} to {upper(target, calendar.language)}"
