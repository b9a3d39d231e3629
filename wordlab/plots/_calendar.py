"""A calendar as a heat map: a column for each week, a row for each weekday."""

from __future__ import annotations

import datetime as dt
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, ListedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wordlab import _checks
from wordlab._daily.calendar import DailyCalendar
from wordlab._errors import WordlabError
from wordlab._figures.style import PALE, RAMP, band_colours, canvas, label
from wordlab._files.dates import WEEKDAYS

_SHARED = {"band": ("Band (1 is easiest)", True), "aim": ("Aim", True), "predicted": ("Predicted", True)}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def _scale(values: np.ndarray, measure: str, is_rising: bool) -> ScalarMappable:
    known = values[~np.isnan(values)]
    if measure == "band":
        bands = int(known.max(initial=7))
        colours = ListedColormap(band_colours(bands)).with_extremes(bad=PALE)
        return ScalarMappable(BoundaryNorm(np.arange(bands + 1) + 0.5, bands), colours)
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    norm = LogNorm(1, max(high, 10)) if measure == "routes" else Normalize(low, max(high, low + 0.01))
    return ScalarMappable(norm, RAMP if is_rising else RAMP.reversed())


def _months(dates: list[dt.date], weeks: list[int]) -> list[tuple[int, dt.date]]:
    """The months to name, each with the week of its first puzzle."""
    firsts = {date.replace(day=1): week for date, week in zip(dates[::-1], weeks[::-1], strict=True)}
    months = sorted((week, month) for month, week in firsts.items())
    if len(months) > 1 and months[1][0] - months[0][0] < 3:  # no room for both names
        del months[0]
    return months[:: 1 + len(months) // 16]


def calendar(calendar: DailyCalendar[Any], measure: str | None = None, *, ax: Axes | None = None) -> Figure:
    """A heat map of a calendar of ladders or of boards. A day whose figure is unknown is grey.

    `measure` is "band", or for aimed days "aim" or "predicted". Ladders also have "relatedness" (the default),
    "similarity", "routes" and ``calendar.by``. Boards have "required" (the default) and "bonus".
    """
    if not len(_checks.instance("calendar", calendar, DailyCalendar, "ladders.schedule(graph, start)")):
        raise WordlabError("The calendar has no days to draw. Schedule or load some.")
    measures, columns = calendar._measures(), calendar._columns() | calendar._aims()
    measures |= {name: about for name, about in _SHARED.items() if name in columns}
    measure = _checks.one_of("measure", next(iter(measures)) if measure is None else measure, measures)
    (title, is_rising), dates = measures[measure], [day.date for day in calendar]
    values = pd.Series(columns[measure]).astype(float).to_numpy()
    is_rate = measure in ("aim", "predicted") and not (values > 1).any()
    scale = _scale(values, measure, is_rising and not is_rate)  # dark is hard, as with bands
    weeks = [(date.toordinal() - dates[0].toordinal() + dates[0].weekday()) // 7 for date in dates]
    colours = np.ones((7, weeks[-1] + 1, 4))
    colours[[date.weekday() for date in dates], weeks] = scale.to_rgba(np.ma.masked_invalid(values))
    figure, ax = canvas(ax, 9.0, 2.4)
    ax.pcolormesh(colours, edgecolors="white", linewidth=0.8 if colours.shape[1] < 160 else 0)
    ax.set(xlim=(0, max(colours.shape[1], 26)), ylim=(7, 0))
    ax.set_yticks(np.arange(7) + 0.5, [name[:3] for name in WEEKDAYS], fontsize=8)
    months = _months(dates, weeks)
    firsts = {month.year: month for _, month in reversed(months)}
    names = [_MONTHS[month.month - 1] + f"\n{month.year}" * (firsts[month.year] == month) for _, month in months]
    ax.set_xticks([week + 0.5 for week, _ in months], names, fontsize=8)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    bar = figure.colorbar(scale, ax=ax, pad=0.015, aspect=10, format=PercentFormatter(1) if is_rate else None)
    bar.set_label(title, fontsize=9, parse_math=False)
    bar.ax.tick_params(labelsize=8)
    if measure == "band":
        bar.set_ticks(range(1, scale.cmap.N + 1, 1 + scale.cmap.N // 10))
        bar.minorticks_off()
        bar.ax.invert_yaxis()
    label(ax, f"{_checks.counted(len(dates), 'day')} from {dates[0]} to {dates[-1]}", "Week", "Weekday")
    return figure
