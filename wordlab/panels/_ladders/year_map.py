"""The heat map of a calendar's days."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection

import anywidget
import numpy as np
import traitlets

from wordlab._checks import counted
from wordlab._tuning.aims import describe
from wordlab.ladders import MEASURES, Calendar, Day
from wordlab.panels._base.controls import asset
from wordlab.panels._base.table import heading
from wordlab.panels._ladders.charts import ramp
from wordlab.words import upper

_FIGURES = {"relatedness": "Relatedness", "band": "Band", "routes": "Routes", "predicted": "Predicted"}


class YearMap(anywidget.AnyWidget):
    """A heat map of days, one of which is selected."""

    _esm = asset("_ladders/year_map.js")
    _css = asset("_ladders/year_map.css")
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
            dark_is_high = bool(calendar.settings.higher_is_harder)
        elif measure == "predicted":  # seconds, or else a solve rate
            dark_is_high = high > 1
        scale = np.log1p if measure == "routes" else np.asarray
        shares = (scale(values) - scale(low)) / (scale(high) - scale(low) or 1)
        ends = {"band": "{:.0f}".format, "routes": "{:,.0f}".format, "predicted": describe}.get(
            measure, "{:z.2f}".format
        )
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
                "ends": [ends(end) for end in (low, high)],
                "colours": ramp(np.linspace(0, 1, 7))[:: 1 if dark_is_high else -1],
            },
        }


def colourings(calendar: Calendar) -> dict[str, str]:
    """What a calendar can be coloured by, with the titles."""
    known = {name: title for name, title in _FIGURES.items() if any(getattr(day, name) is not None for day in calendar)}
    return known | {calendar.by: MEASURES[calendar.by].label if calendar.by in MEASURES else calendar.by}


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
    if day.predicted is not None:
        parts.append(
            f"predicted {describe(day.predicted)}" + (f" for an aim of {describe(day.aim)}" if day.aim else "")
        )
    if day.routes is not None:
        parts.append(counted(day.routes, "route"))
    if day.relatedness is not None:
        parts.append(f"relatedness {day.relatedness:z.2f}")
    return ", ".join(parts)


def pair_name(calendar: Calendar, start: str, target: str) -> str:
    return f"{upper(start, calendar.language)} to {upper(target, calendar.language)}"
