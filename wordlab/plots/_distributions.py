"""How words and pairs are spread."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordlab import _checks
from wordlab._checks import counted
from wordlab.ladders import Graph
from wordlab.ladders._graph import as_graph
from wordlab.plots._style import BLUE, GREY, ORANGE, PALE, band_colours, canvas, columns, label, short_number
from wordlab.words import Lexicon

ROUTES_AXIS = "Routes (log scale; fewer is harder)"
_BESIDE = {"frameon": False, "loc": "upper left", "bbox_to_anchor": (1, 1), "fontsize": 9, "handlelength": 1}
SIMILARITY_AXIS = "Similarity (cosine)"


class Histogram(NamedTuple):
    edges: np.ndarray
    tally: np.ndarray  # by band, or in one row, and then by bin
    ticks: dict[float, str]


def route_histogram(pairs: pd.DataFrame, whole: pd.DataFrame) -> Histogram:
    """The pairs by band and by the logarithm of their routes, over the range of the whole table."""
    top = np.log10(float(whole["routes"].to_numpy().max(initial=9)) + 1)
    # Every bin holds a whole number, or the low ones would comb.
    edges = np.log10(np.unique(np.ceil(np.logspace(0, top + 1e-9, 46))))
    bands = max(int(whole["band"].to_numpy().max(initial=1)), len(whole.attrs.get("edges", ())) + 1)
    logs = np.log10(np.maximum(pairs["routes"].to_numpy(float), 1))
    cells = (pairs["band"].to_numpy(np.int64) - 1) * len(edges) + np.searchsorted(edges, logs, side="right") - 1
    tally = np.bincount(cells, minlength=bands * len(edges)).reshape(bands, -1)[:, :-1]
    return Histogram(edges, tally, {n: short_number(10.0**n) for n in range(0, int(top) + 1, 1 + int(top) // 8)})


def measure_histogram(pairs: pd.DataFrame, by: str) -> Histogram:
    """The pairs by band and by a measure. Counts of routes are on a log scale, and shares run from 0 to 1."""
    pairs = pairs.dropna(subset=[by, "band"])
    values = pairs[by].to_numpy(float)
    top = 1 if by in ("trap_rate", "solve_chance") else max(1, values.max(initial=1))
    if by.endswith("routes"):
        edges = np.log10(np.append(0.5, np.unique(np.ceil(np.geomspace(1, top + 1, 46)))))
        ticks = {np.log10(0.5): "0"} | {n: short_number(10.0**n) for n in range(1, int(np.log10(top)) + 1)}
        values = np.log10(values.clip(0.5))
    else:
        is_whole = top <= 60 and by not in ("trap_rate", "solve_chance") and not (values % 1).any()
        edges = np.arange(top + 2) - 0.5 if is_whole else np.linspace(0, top, 51)
        marks = MaxNLocator(6, integer=is_whole).tick_values(0, top)
        ticks = {mark: f"{mark:.0%}" if top == 1 and not is_whole else f"{mark:,g}" for mark in marks if mark <= top}
    bands = np.arange(len(pairs.attrs.get("edges", ())) + 2) + 0.5
    return Histogram(edges, np.histogram2d(pairs["band"].to_numpy(float), values, [bands, edges])[0], ticks)


def similarity_histogram(values: np.ndarray, whole: np.ndarray) -> Histogram:
    low, high = int(np.floor(np.nanmin(whole, initial=0) * 5)), int(np.ceil(np.nanmax(whole, initial=0.5) * 5))
    tally, edges = np.histogram(values, 10 * (high - low), (low / 5, high / 5))
    return Histogram(edges, tally[None], {n / 5: f"{n / 5:g}" for n in range(low, high + 1)})


def similarity_title(pairs: pd.DataFrame) -> str:
    unknown = int(pairs["similarity"].isna().sum())
    return f"Similarity of {counted(len(pairs) - unknown, 'pair')}" + (f" ({unknown:,} unknown)" if unknown else "")


def band_name(band: int, bands: int) -> str:
    return f"{band}{' easy' if band == 1 else ' hard' if band == bands else ''}"


def word_lengths(lexicon: Lexicon, *, ax: Axes | None = None) -> Figure:
    """The number of words of each length, familiar and not.

    Parameters
    ----------
    lexicon : Lexicon
    ax : Axes, optional

    Returns
    -------
    Figure
    """
    words = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default()").to_frame()
    figure, ax = canvas(ax)
    _stack_by_familiarity(ax, words, "length")
    label(ax, f"The words of {lexicon.name}, by length", "Letters", "Words")
    return figure


def degrees(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """How many moves the words have, familiar and not.

    Parameters
    ----------
    graph : Graph
    ax : Axes, optional

    Returns
    -------
    Figure
    """
    figure, ax = canvas(ax)
    _stack_by_familiarity(ax, as_graph(graph).to_frame(), "degree")
    label(ax, f"Moves from each of {counted(len(graph), 'word')}", "Moves (degree)", "Words")
    return figure


def distances(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """The number of pairs at each par, with the cap marked.

    Parameters
    ----------
    graph : Graph
    ax : Axes, optional

    Returns
    -------
    Figure
    """
    spread, cap = as_graph(graph).distances(), graph.rules.max_steps
    figure, ax = canvas(ax)
    at_cap = spread["par"] == cap
    ax.bar(spread["par"][~at_cap], spread["pairs"][~at_cap], color=BLUE)
    if at_cap.any():
        ax.bar(spread["par"][at_cap], spread["pairs"][at_cap], color=ORANGE, label=f"At the cap of {cap} steps")
        ax.legend(frameon=False)
    _count_axes(ax)
    label(
        ax,
        f"Par over {counted(int(spread['pairs'].sum()), 'connected pair')}, by {graph.rules.move} moves",
        "Par (fewest steps)",
        "Pairs",
    )
    return figure


def route_counts(pairs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A histogram of route counts on a log scale, coloured by band.

    Parameters
    ----------
    pairs : DataFrame
        With routes and band columns.
    ax : Axes, optional

    Returns
    -------
    Figure

    Raises
    ------
    WordlabError
        If the table lacks those columns.

    Examples
    --------
    >>> figure = route_counts(pd.DataFrame({"routes": [3, 40, 500], "band": [3, 2, 1]}))
    >>> figure.axes[0].get_title("left")
    'Routes of 3 pairs'
    """
    rated = _columns(pairs, "routes", "band")
    bins, heights, ticks = route_histogram(rated, rated)
    bands = len(heights)
    figure, ax = canvas(ax)
    base = np.zeros(len(bins) - 1)
    for band, colour in reversed(list(enumerate(band_colours(bands), 1))):
        name = band_name(band, bands)
        ax.stairs(base + heights[band - 1], bins, baseline=base, fill=True, color=colour, label=name)
        base = base + heights[band - 1]
    ax.set_xticks(list(ticks), list(ticks.values()))
    ax.set_ylim(0, max(1.0, base.max()) * 1.05)
    ax.yaxis.set_major_formatter(short_number)
    ax.legend(title="Band", **_BESIDE)
    label(ax, f"Routes of {counted(len(rated), 'pair')}", ROUTES_AXIS, "Pairs")
    return figure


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
        ax.legend(title="Band", **_BESIDE)
    label(ax, f"Routes of {counted(int(histogram['pairs'].sum()), 'pair')}", ROUTES_AXIS, "Pairs per tenfold of routes")
    return figure


def similarity(pairs: pd.DataFrame, *, among: pd.DataFrame | None = None, ax: Axes | None = None) -> Figure:
    """A histogram of similarity.

    Parameters
    ----------
    pairs : DataFrame
        With a similarity column. Unknown similarities are counted in the title, and not drawn.
    among : DataFrame, optional
        The table that the pairs were taken from, drawn behind them. Both then show shares.
    ax : Axes, optional

    Returns
    -------
    Figure

    Raises
    ------
    WordlabError
        If the table lacks that column.
    """
    known = _columns(pairs, "similarity")["similarity"].to_numpy(float)
    whole = known if among is None else _columns(among, "similarity")["similarity"].to_numpy(float)
    figure, ax = canvas(ax)
    if among is None:
        bins, (tally,), _ = similarity_histogram(known, whole)
        ax.stairs(tally, bins, fill=True, color=BLUE)
        ax.yaxis.set_major_formatter(short_number)
    else:
        for values, colour, name in ((whole, GREY, "All"), (known, BLUE, "These")):
            bins, (tally,), _ = similarity_histogram(values, whole)
            shares = 100 * tally / max(1, len(values))
            ax.stairs(shares, bins, fill=True, color=colour, alpha=0.65, label=f"{name} {len(values):,}")
        ax.legend(frameon=False)
    label(ax, similarity_title(pairs), SIMILARITY_AXIS, "Pairs" if among is None else "Share of pairs (%)")
    return figure


def _columns(table: object, *names: str) -> pd.DataFrame:
    return columns(table, list(names), "ladders.eligible_pairs(graph)")


def _stack_by_familiarity(ax: Axes, words: pd.DataFrame, column: str) -> None:
    values = words[column].to_numpy(np.int64)
    width = 1 + int(values.max(initial=0)) // 60
    total = np.bincount(values // width)
    familiar = np.bincount(values // width, words["familiar"], len(total))
    centres = np.arange(len(total)) * width + (width - 1) / 2
    ax.bar(centres, familiar, 0.85 * width, color=BLUE, label="Familiar")
    ax.bar(centres, total - familiar, 0.85 * width, bottom=familiar, color=PALE, label="Other words")
    ax.legend(frameon=False)
    _count_axes(ax)


def _count_axes(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(short_number)
