"""Histograms, of one set of values or of several side by side."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordlab._checks import counted
from wordlab._figures.style import BLUE, GREY, PATH_COLOURS, band_colours, canvas, label, legend, short_number


def draw_histogram(ax: Axes, groups: Mapping[str | None, np.ndarray], title: str, x: str, things: str) -> None:
    """One group, under None, shows counts. Named groups show shares, so that a small one can be seen by a large one."""
    everything = np.concatenate([np.zeros(0), *groups.values()])
    is_whole = bool((everything % 1 == 0).all())
    is_log = len(everything) > 0 and everything.min() >= 0 and everything.max() > 25 * max(np.median(everything), 4)
    bars = int(np.clip(2 * np.sqrt(len(everything) / max(len(groups), 1)), 20, 60))
    edges = _edges(everything, bars, is_whole, is_log)
    styles = zip(cycle((BLUE, *PATH_COLOURS[::2], *PATH_COLOURS[1::2], GREY)), cycle(("-", "--", "-.")))
    for (name, values), (colour, dashes) in zip(groups.items(), styles, strict=False):
        counts = np.histogram(values, edges)[0]
        if name is None:
            ax.stairs(counts, edges, fill=True, color=colour)
            continue
        middle = np.median(values) if len(values) else np.nan
        text = f"{name} ({len(values):,}), median {middle:,.{0 if is_whole or abs(middle) >= 100 else 2}f}"
        shares = 100 * counts / max(len(values), 1)
        ax.stairs(shares, edges, color=colour, linewidth=2, linestyle=dashes, label=text.removesuffix(", median nan"))
        ax.stairs(shares, edges, color=colour, fill=True, alpha=0.3 / len(groups))
    if is_log:
        ax.set_xscale("symlog", linthresh=1, linscale=0.3)
        ax.xaxis.set_major_formatter(short_number)
        ax.set_xlim(edges[0], edges[-1])
    elif is_whole:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(short_number)
    legend(ax, loc="best")
    label(ax, title, x + " (log scale)" * bool(is_log), things if None in groups else f"Share of {things.lower()} (%)")


def _edges(values: np.ndarray, bars: int, is_whole: bool, is_log: bool) -> np.ndarray:
    """Of whole numbers, each bar holds at least one, so that none is a gap."""
    low, high = (values.min(), values.max()) if len(values) else (0.0, 1.0)
    if is_log:
        return np.unique(np.append(np.floor(low), np.ceil(np.geomspace(max(low, 1), high + 1, bars))))
    if is_whole:
        width = 1 + (high - low) // bars
        return low + np.arange((high - low) // width + 2) * width - 0.5
    return np.asarray(MaxNLocator(bars, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high))


def draw_binned_routes(histogram: pd.DataFrame, bands: int, ax: Axes | None) -> Figure:
    """From low, high, band and pairs. The bins differ in width, so a bar's area stands for its pairs."""
    lows = np.array([math.log10(low) for low in histogram["low"]])
    spans = zip(histogram["low"].tolist(), histogram["high"].tolist(), strict=True)
    widths = np.array([math.log1p((high + 1 - low) / low) / math.log(10) for low, high in spans])
    heights = [
        (histogram["pairs"] * (histogram["band"] == band)).to_numpy(float) / widths for band in range(1, bands + 1)
    ]
    edges = np.append(lows, (lows + widths).max(initial=0))
    return draw_bands(ax, edges, heights, int(histogram["pairs"].sum()), "Pairs per tenfold of routes")


def draw_bands(ax: Axes | None, edges: np.ndarray, heights: list[np.ndarray], pairs: int, y_label: str) -> Figure:
    """Stacked bars of routes. The `edges` are powers of ten, and there are `heights` for each band, from the first."""
    figure, ax = canvas(ax)
    base, bands, top = np.zeros(len(edges) - 1), len(heights), max(int(edges[-1]), 1)
    for band, colour in reversed(list(enumerate(band_colours(bands), 1))):
        name = f"{band}{' easy' if band == 1 else ' hard' if band == bands else ''}"
        ax.stairs(
            base + heights[band - 1], edges, baseline=base if len(base) else 0, fill=True, color=colour, label=name
        )
        base = base + heights[band - 1]
    powers = range(0, top + 1, 1 + top // 8)
    ax.set_xticks(powers, [short_number(10.0**power) if power < 300 else f"1e+{power}" for power in powers])
    ax.set_ylim(0, 1.05 * base.max(initial=1))
    ax.yaxis.set_major_formatter(short_number)
    legend(ax, title="Band", loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    label(ax, f"Routes of {counted(pairs, 'pair')}", "Routes (log scale; fewer is harder)", y_label)
    return figure
