"""How words and pairs are spread."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordlab import _checks, ladders
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab._figures.histograms import draw_bands, draw_histogram
from wordlab._figures.style import BLUE, ORANGE, PALE, canvas, columns, label, short_number
from wordlab.ladders import Graph
from wordlab.ladders._comparison import named_graphs, sampled_pairs
from wordlab.ladders._graph import as_graph
from wordlab.words import Lexicon

_MOST_GROUPS = 12


def histogram(
    table: pd.DataFrame | Mapping[str, pd.DataFrame], column: str, *, by: str | None = None, ax: Axes | None = None
) -> Figure:
    """How any column of numbers is spread. One that spans many powers of ten gets a log scale.

    The tables of a dict are set side by side under their keys, and so are the groups of the column `by`.

    Examples
    --------
    >>> table = pd.DataFrame({"par": [4, 5, 5], "weekday": ["Monday", "Sunday", "Sunday"]})
    >>> histogram(table, "par", by="weekday").axes[0].get_legend_handles_labels()[1]
    ['Monday (1), median 4', 'Sunday (2), median 5']
    """
    first = next(iter(table.values()), None) if isinstance(table, Mapping) else table
    return spread(table, column, by, ax, "pair" if "target" in getattr(first, "columns", ()) else "row")


def spread(table: object, column: str, by: str | None, ax: Axes | None, thing: str, name: str = "") -> Figure:
    """The histogram behind all that take ``by=``."""
    if isinstance(table, Mapping) and by is not None:
        raise WordlabError("The tables of a dict are the groups already. Leave out `by`, or give one table.")
    tables: dict[Any, Any] = (
        {str(key): one for key, one in table.items()} if isinstance(table, Mapping) else {None: table}
    )
    for one in tables.values():
        _columns(one, *dict.fromkeys([column] if by is None else [column, by]))
    if by is not None:
        is_number = tables[None][by].dtype.kind in "biuf"
        parts = tables[None].groupby(by, sort=is_number, dropna=False, observed=True)
        tables = {f"{by} {key}" if is_number else str(key): part for key, part in parts}
    if len(tables) > _MOST_GROUPS:
        raise WordlabError(f"There are {len(tables):,} groups, and {_MOST_GROUPS} can be told apart. Try pandas.qcut.")
    try:
        groups = {key: one[column].to_numpy(float, na_value=np.nan) for key, one in tables.items()}
    except (TypeError, ValueError, OverflowError):
        raise WordlabError(f"A histogram needs numbers of up to 300 digits, and {column!r} has others.") from None
    known = {key: values[np.isfinite(values)] for key, values in groups.items()}
    rows, drawn = (sum(map(len, one.values())) for one in (groups, known))
    name = name or str(column).replace("_", " ").capitalize()
    title = f"{name} of {thing + 's' if isinstance(table, Mapping) else counted(drawn, thing)}"
    title += f" ({rows - drawn:,} unknown)" * (rows > drawn)
    figure, ax = canvas(ax)
    draw_histogram(ax, known, title, name, thing.split()[-1].capitalize() + "s")
    return figure


def comparison(graphs: Mapping[str, Graph], measure: str = "solve_chance", *, ax: Axes | None = None) -> Figure:
    """How a measure is spread over the pairs that could be puzzles, under each set of rules.

    It takes the dict that `ladders.compare_rules` does, and measures the same sample of each graph's pairs.
    """
    tables = {name: ladders.measure(one, sampled_pairs(one), [measure]) for name, one in named_graphs(graphs).items()}
    return spread(tables, measure, None, ax, "sampled pair")


def word_lengths(lexicon: Lexicon, *, ax: Axes | None = None) -> Figure:
    """The number of words of each length, familiar and not."""
    words = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default()").to_frame()
    return _by_familiarity(ax, words, "length", f"Word lengths in {lexicon.name}", "Letters")


def degrees(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """How many moves the words have, familiar and not."""
    words = as_graph(graph).to_frame()
    return _by_familiarity(ax, words, "degree", f"Moves from each of {counted(len(words), 'word')}", "Moves (degree)")


def distances(graph: Graph, *, ax: Axes | None = None) -> Figure:
    """The number of pairs at each par, with the cap marked."""
    pars, cap = as_graph(graph).distances(), graph.rules.max_steps
    figure, ax = canvas(ax)
    at_cap = pars["par"] == cap
    ax.bar(pars["par"][~at_cap], pars["pairs"][~at_cap], color=BLUE)
    if at_cap.any():
        ax.bar(pars["par"][at_cap], pars["pairs"][at_cap], color=ORANGE, label=f"At the cap of {cap} steps")
        ax.legend(frameon=False)
    _count_axes(ax)
    label(ax, f"Par over {counted(int(pars['pairs'].sum()), 'connected pair')}", "Par (fewest steps)", "Pairs")
    return figure


def route_counts(pairs: pd.DataFrame, *, by: str | None = None, ax: Axes | None = None) -> Figure:
    """A histogram of a table's routes on a log scale, coloured by its band column, or grouped as in `histogram`.

    Examples
    --------
    >>> figure = route_counts(pd.DataFrame({"routes": [3, 40, 500], "band": [3, 2, 1]}))
    >>> figure.axes[0].get_title("left")
    'Routes of 3 pairs'
    """
    if by is not None:
        return spread(pairs, "routes", by, ax, "pair")
    rated = _columns(pairs, "routes", "band")
    top = np.log10(float(rated["routes"].to_numpy().max(initial=9)) + 1)
    bins = np.log10(np.unique(np.ceil(np.logspace(0, top + 1e-9, 46))))  # each holds a whole number, so none is a gap
    bands = max(int(rated["band"].to_numpy().max(initial=1)), len(rated.attrs.get("edges", ())) + 1)
    logs = np.log10(np.maximum(rated["routes"].to_numpy(float), 1))
    heights = [np.histogram(logs[rated["band"] == band], bins)[0] for band in range(1, bands + 1)]
    return draw_bands(ax, bins, heights, len(rated), "Pairs")


def similarity(
    pairs: pd.DataFrame, *, among: pd.DataFrame | None = None, by: str | None = None, ax: Axes | None = None
) -> Figure:
    """A histogram of how related the pairs are: their relatedness, or their similarity in a table without it.

    `among` is the table that they were taken from, to draw beside them. `by` is as in `histogram`.
    """
    tables = {"These": pairs} | ({} if among is None else {"All": among})
    is_related = all("relatedness" in getattr(one, "columns", ()) for one in tables.values())
    return spread(pairs if among is None else tables, "relatedness" if is_related else "similarity", by, ax, "pair")


def _columns(table: object, *names: str) -> pd.DataFrame:
    return columns(table, list(names), "ladders.eligible_pairs(graph)")


def _by_familiarity(ax: Axes | None, words: pd.DataFrame, column: str, title: str, x: str) -> Figure:
    figure, ax = canvas(ax)
    values = words[column].to_numpy(np.int64)
    width = 1 + int(values.max(initial=0)) // 60
    total = np.bincount(values // width)
    familiar = np.bincount(values // width, words["familiar"], len(total))
    centres = np.arange(len(total)) * width + (width - 1) / 2
    ax.bar(centres, familiar, 0.85 * width, color=BLUE, label="Familiar")
    ax.bar(centres, total - familiar, 0.85 * width, bottom=familiar, color=PALE, label="Other words")
    ax.legend(frameon=False)
    _count_axes(ax)
    label(ax, title, x, "Words")
    return figure


def _count_axes(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(short_number)
