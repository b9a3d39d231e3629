"""A calendar as a heat map: a column for each week, a row for each weekday."""

from __future__ import annotations

import datetime as dt
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, ListedColormap, LogNorm, Normalize
from matplotlib.figure import Figure

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.ladders import Calendar
from wordlab.plots._style import PALE, RAMP, band_colours, canvas, label

MEASURES = {
    "relatedness": "Relatedness",
    "similarity": "Similarity",
    "band": "Band (1 is easiest)",
    "routes": "Routes (fewer is harder)",
}
_WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


class HeatMap(NamedTuple):
    weeks: list[int]  # by day
    values: np.ndarray  # by day, NaN where unknown
    scale: ScalarMappable
    months: list[tuple[int, dt.date]]  # the week in which each month's first puzzle falls


def measures(calendar: Calendar) -> dict[str, str]:
    """What a calendar can be coloured by, with the titles."""
    harder = "higher" if calendar.settings.higher_is_harder else "lower"
    return MEASURES if calendar.by in MEASURES else MEASURES | {calendar.by: f"{calendar.by} ({harder} is harder)"}


def heat_map(calendar: Calendar, measure: str) -> HeatMap:
    if not len(_checks.instance("calendar", calendar, Calendar, "ladders.schedule(graph, start)")):
        raise WordlabError("The calendar has no days to draw. Schedule or load some.")
    _checks.one_of("measure", measure, measures(calendar))
    monday = calendar.days[0].date.toordinal() - calendar.days[0].date.weekday()
    weeks = [(day.date.toordinal() - monday) // 7 for day in calendar]
    values = np.array([getattr(day, measure if measure in MEASURES else "value") for day in calendar], float)
    known = values[~np.isnan(values)]
    if measure == "band":
        bands = max(len(calendar.edges or ()) + 1, int(known.max(initial=1)))
        colours = ListedColormap(band_colours(bands)).with_extremes(bad=PALE)
        scale = ScalarMappable(BoundaryNorm(np.arange(bands + 1) + 0.5, bands), colours)
    elif measure == "routes":
        scale = ScalarMappable(LogNorm(1, known.max(initial=10)), RAMP.reversed())
    else:
        low, high = (known.min(), known.max()) if len(known) else (0, 1)
        rising = measure in MEASURES or calendar.settings.higher_is_harder
        scale = ScalarMappable(Normalize(low, max(high, low + 0.01)), RAMP if rising else RAMP.reversed())
    firsts = {day.date.replace(day=1): week for day, week in reversed(list(zip(calendar, weeks, strict=True)))}
    months = sorted((week, month) for month, week in firsts.items())
    if len(months) > 1 and months[1][0] - months[0][0] < 3:  # no room for both names
        del months[0]
    return HeatMap(weeks, values, scale, months)


def month_name(month: dt.date) -> str:
    return _MONTHS.split()[month.month - 1]


def calendar(calendar: Calendar, measure: str = "similarity", *, ax: Axes | None = None) -> Figure:
    """A heat map of a calendar's days. A day whose figure is unknown is grey.

    Parameters
    ----------
    measure : {"similarity", "relatedness", "band", "routes"}
        Or ``calendar.by``, the measure that its bands follow.

    Raises
    ------
    WordlabError
        If the calendar has no days, or no such measure.
    """
    heat = heat_map(calendar, measure)
    colours = np.ones((7, heat.weeks[-1] + 1, 4))
    colours[[day.date.weekday() for day in calendar], heat.weeks] = heat.scale.to_rgba(
        np.ma.masked_invalid(heat.values)
    )
    figure, ax = canvas(ax, 9.0, 2.4)
    ax.pcolormesh(colours, edgecolors="white", linewidth=0.8 if colours.shape[1] < 160 else 0)
    ax.set(xlim=(0, max(colours.shape[1], 26)), ylim=(7, 0))
    ax.set_yticks(np.arange(7) + 0.5, _WEEKDAYS.split(), fontsize=8)
    months = heat.months[:: 1 + len(heat.months) // 16]
    years = [month.year for _, month in months]
    names = [month_name(m) + (f"\n{m.year}" if years.index(m.year) == at else "") for at, (_, m) in enumerate(months)]
    ax.set_xticks([week + 0.5 for week, _ in months], names, fontsize=8)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    bar = figure.colorbar(heat.scale, ax=ax, pad=0.015, aspect=10)
    bar.set_label(measures(calendar)[measure], fontsize=9, parse_math=False)
    bar.ax.tick_params(labelsize=8)
    if measure == "band":
        bar.set_ticks(range(1, heat.scale.cmap.N + 1, 1 + heat.scale.cmap.N // 10))
        bar.minorticks_off()
        bar.ax.invert_yaxis()
    label(ax, calendar.describe().rstrip("."), "Week", "Weekday")
    return figure
