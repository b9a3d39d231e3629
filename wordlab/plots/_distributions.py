"""How words and pairs are spread."""

from __future__ import annotations

import math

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


def band_name(band: int, bands: int) -> str:
    return f"{band}{' easy' if band == 1 else ' hard' if band == bands else ''}"


def word_lengths(lexicon: Lexicon, *, ax: Axes | None = None) -> Figure:
    """The number of words of each length, familiar and not.

    Raises
    ------
    WordlabError
        If it is no Lexicon.
    """
    words = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default()").to_frame()
    figure, ax = canvas(ax)
    _stack_by_familiarity(ax, words, "length")
    label(ax, f"The words of {lexicon.name}, by length", "Letters", "Words")
    return figure


def degrees(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """How many moves the words have, familiar and not.

    Raises
    ------
    WordlabError
        If it is no Graph.
    """
    figure, ax = canvas(ax)
    _stack_by_familiarity(ax, as_graph(graph).to_frame(), "degree")
    label(ax, f"Moves from each of {counted(len(graph), 'word')}", "Moves (degree)", "Words")
    return figure


def distances(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """The number of pairs at each par, with the cap marked.

    Raises
    ------
    WordlabError
        If it is no Graph.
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
    top = np.log10(float(rated["routes"].to_numpy().max(initial=9)) + 1)
    bins = np.log10(np.unique(np.ceil(np.logspace(0, top + 1e-9, 46))))  # each holds a whole number, so none is a gap
    bands = max(int(rated["band"].to_numpy().max(initial=1)), len(rated.attrs.get("edges", ())) + 1)
    logs, base = np.log10(np.maximum(rated["routes"].to_numpy(float), 1)), np.zeros(len(bins) - 1)
    figure, ax = canvas(ax)
    for band, colour in reversed(list(enumerate(band_colours(bands), 1))):
        heights = base + np.histogram(logs[rated["band"] == band], bins)[0]
        ax.stairs(heights, bins, baseline=base, fill=True, color=colour, label=band_name(band, bands))
        base = heights
    ax.set_ylim(0, max(1.0, base.max()) * 1.05)
    _route_axes(ax, int(top), len(rated), "Pairs")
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
    _route_axes(ax, int((lows + widths).max(initial=1)), int(histogram["pairs"].sum()), "Pairs per tenfold of routes")
    return figure


def similarity(pairs: pd.DataFrame, *, among: pd.DataFrame | None = None, ax: Axes | None = None) -> Figure:
    """A histogram of similarity.

    Parameters
    ----------
    pairs : DataFrame
        With a similarity column. Unknown similarities are counted in the title, and not drawn.
    among : DataFrame, optional
        The table that the pairs were taken from, drawn behind them. Both then show shares.

    Raises
    ------
    WordlabError
        If the table lacks that column.
    """
    known = _columns(pairs, "similarity")["similarity"].to_numpy(float)
    whole = known if among is None else _columns(among, "similarity")["similarity"].to_numpy(float)
    low, high = int(np.floor(whole.min(initial=0) * 5)), int(np.ceil(whole.max(initial=0.5) * 5))
    bins = np.linspace(low / 5, high / 5, 10 * (high - low) + 1)
    figure, ax = canvas(ax)
    if among is None:
        ax.stairs(np.histogram(known, bins)[0], bins, fill=True, color=BLUE)
        ax.yaxis.set_major_formatter(short_number)
    else:
        for values, colour, name in ((whole, GREY, "All"), (known, BLUE, "These")):
            shares = 100 * np.histogram(values, bins)[0] / max(1, len(values))
            ax.stairs(shares, bins, fill=True, color=colour, alpha=0.65, label=f"{name} {len(values):,}")
        ax.legend(frameon=False)
    unknown = len(pairs) - len(known)
    title = f"Similarity of {counted(len(known), 'pair')}" + (f" ({unknown:,} unknown)" if unknown else "")
    label(ax, title, "Similarity (cosine)", "Pairs" if among is None else "Share of pairs (%)")
    return figure


def _route_axes(ax: Axes, top: int, pairs: int, y_label: str) -> None:
    powers = range(0, top + 1, 1 + top // 8)
    ax.set_xticks(powers, [short_number(10.0**power) if power < 300 else f"1e+{power}" for power in powers])
    ax.yaxis.set_major_formatter(short_number)
    if ax.patches:
        ax.legend(title="Band", frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9, handlelength=1)
    label(ax, f"Routes of {counted(pairs, 'pair')}", "Routes (log scale; fewer is harder)", y_label)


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
