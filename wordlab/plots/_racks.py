"""The scores of random racks, and what modifiers and tiles are worth."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wordlab import _checks
from wordlab._checks import counted
from wordlab._figures.style import BLUE, GREY, INK, ORANGE, PALE, canvas, columns, label, legend
from wordlab.plots._distributions import spread


def rack_scores(
    drawn: pd.DataFrame, *, target: float | None = None, by: str | None = None, ax: Axes | None = None
) -> Figure:
    """How the best scores of `racks.simulate` are spread, with a `target` score marked.

    All words and familiar ones are set side by side, or else the groups of the column `by`.
    """
    scores = columns(drawn, ["score", "familiar_score"], "racks.simulate(lexicon)")
    figure, ax = canvas(ax)
    groups = {"All words": scores, "Familiar words": scores.assign(score=scores["familiar_score"])}
    spread(groups if by is None else drawn, "score", by, ax, "rack")
    if target is not None:
        ax.axvline(_checks.real_number("target", target), color=INK, linestyle="--", label=f"Target {target:,}")
    legend(ax)
    label(ax, f"The best play of {counted(len(scores), 'random rack')}", ax.get_xlabel(), ax.get_ylabel())
    return figure


def worth(table: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """Bars for the first 60 rows of `racks.modifier_worth`, `racks.tile_worth` or `racks.pair_worth`."""
    if isinstance(table, pd.DataFrame) and {"first", "second"} <= set(table.columns):
        table = table.assign(name=table["first"] + " + " + table["second"])
    rows = columns(table, ["name", "gain", "low", "high"], "racks.modifier_worth(lexicon)").head(60)
    figure, ax = canvas(ax, height=1.1 + 0.21 * max(len(rows), 4))
    places = np.arange(len(rows))
    errors = [rows["gain"] - rows["low"], rows["high"] - rows["gain"]]
    ax.barh(places, rows["gain"], color=BLUE, xerr=errors, ecolor=INK)
    ax.set_yticks(places, rows["name"], parse_math=False)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.grid(axis="x", color=PALE)
    ax.set_axisbelow(True)
    base = f", which is {table.attrs['baseline']:,.0f} without" if "baseline" in table.attrs else ""
    first = f" (the first {len(rows)})" if len(rows) < len(table) else ""
    label(ax, f"Gain in the mean best score{base}", "Points, with 95% interval", f"With{first}")
    return figure


def synergy(pairs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A heat map of what two modifiers gain together, beyond what they gain alone, from `racks.pair_worth`."""
    rows = columns(pairs, ["first", "second", "synergy"], "racks.pair_worth(lexicon)")
    names = pd.Index(pd.unique(rows[["first", "second"]].to_numpy().ravel()))
    grid = np.full((max(len(names), 1),) * 2, np.nan)
    firsts, seconds = names.get_indexer(rows["first"]), names.get_indexer(rows["second"])
    grid[firsts, seconds] = grid[seconds, firsts] = rows["synergy"]
    side, most = min(2.4 + 0.45 * len(names), 10), np.abs(rows["synergy"].to_numpy()).max(initial=1)
    figure, ax = canvas(ax, side + 1.4, side)
    image = ax.imshow(grid, cmap="RdBu", vmin=-most, vmax=most)
    figure.colorbar(image, ax=ax, label="Points beyond the two gains alone")
    for (row, col), value in np.ndenumerate(grid if len(names) <= 14 else grid[:0]):
        if not np.isnan(value):
            colour = "white" if abs(value) > 0.6 * most else INK
            ax.text(col, row, f"{round(value):,}", ha="center", va="center", fontsize=8, color=colour)
    ax.set_xticks(range(len(names)), names, rotation=45, ha="right", parse_math=False)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    label(ax, "Which modifiers feed each other", "Second modifier", "First modifier")
    return figure


def survival(runs: pd.DataFrame | Mapping[str, pd.DataFrame], *, ax: Axes | None = None) -> Figure:
    """The share of `racks.simulate_runs` still going after each round. The tables of a dict are compared."""
    tables = dict(runs) if isinstance(runs, Mapping) and runs else {"": runs}
    figure, ax = canvas(ax)
    targets = set()
    for (name, table), colour, marker in zip(tables.items(), cycle([BLUE, ORANGE, INK]), cycle("os^D"), strict=False):
        rows = columns(table, ["won", "round"], "racks.simulate_runs(lexicon, targets)")
        targets.add(goals := tuple(table.attrs.get("targets", ())))
        rounds = np.arange(max(len(goals), rows["round"].to_numpy().max(initial=0)) + 1)
        going = [100 * (rows["won"] | (rows["round"] > number)).mean() for number in rounds]
        won = f"{rows['won'].mean():.0%} of {counted(len(rows), 'run')} won"
        ax.plot(rounds, going, color=colour, marker=marker, clip_on=False, label=f"{name}: {won}" if name else won)
    is_labelled = len(targets) == 1 and 0 < len(goals) <= 14
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if is_labelled:
        ax.set_xticks(rounds, ["Start", *(f"{number}\n{goal:,}" for number, goal in enumerate(goals, 1))])
    ax.set_ylim(0, 100)
    ax.grid(axis="y", color=PALE)
    ax.legend(frameon=False, loc="lower left")
    label(ax, "How many simulated runs survive", "Round" + ", with its target" * is_labelled, "Runs still going (%)")
    return figure
