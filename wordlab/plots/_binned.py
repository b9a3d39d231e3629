"""Route counts that are already in bins."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordlab._checks import counted
from wordlab.plots._distributions import ROUTES_AXIS, band_name
from wordlab.plots._style import band_colours, canvas, label, short_number


def binned_routes(histogram: pd.DataFrame, bands: int, ax: Axes | None) -> Figure:
    """A `PairFolder`'s histogram. Its bins differ in width, so a bar's area stands for its pairs."""
    figure, ax = canvas(ax)
    lows = np.array([math.log10(low) for low in histogram["low"]])
    spans = zip(histogram["low"].tolist(), histogram["high"].tolist(), strict=True)
    widths = np.array([math.log1p((high + 1 - low) / low) / math.log(10) for low, high in spans])
    heights = histogram["pairs"].to_numpy() / widths
    for band, colour in reversed(list(enumerate(band_colours(bands), 1))):
        if (rows := (histogram["band"] == band).to_numpy()).any():
            sides = np.append(lows[rows], (lows + widths)[rows][-1])
            ax.stairs(heights[rows], sides, fill=True, color=colour, label=band_name(band, bands))
    top = int((lows + widths).max(initial=1))
    powers = range(0, top + 1, 1 + top // 8)
    ax.set_xticks(powers, [short_number(10.0**power) if power < 300 else f"1e+{power}" for power in powers])
    ax.yaxis.set_major_formatter(short_number)
    if len(histogram):
        ax.legend(title="Band", frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9, handlelength=1)
    label(ax, f"Routes of {counted(int(histogram['pairs'].sum()), 'pair')}", ROUTES_AXIS, "Pairs per tenfold of routes")
    return figure
