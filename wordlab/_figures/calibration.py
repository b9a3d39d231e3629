"""A calibration: how well each measure predicts, and each day beside its prediction."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wordlab._figures.style import BLUE, GREY, INK, ORANGE, PALE, NotebookFigure, canvas, label, legend

_MOST_MEASURES = 10


def draw_calibration(measures: pd.DataFrame, days: pd.DataFrame) -> Figure:
    is_dated, is_rate = "date" in days, "solve_rate" in days
    figure = NotebookFigure(figsize=(9.0, 5.8 if is_dated else 3.6), layout="constrained")
    layout = [["measures", "days"], ["dates", "dates"]][: 1 + is_dated]
    axes = figure.subplot_mosaic(layout, height_ratios=[3, 2][: 1 + is_dated])  # type: ignore[arg-type]
    for ax in axes.values():
        canvas(ax)
    seen, predicted = ("solve_rate", "predicted") if is_rate else ("seconds", "predicted_seconds")
    name, scale, unit = ("solve rate", 100, "points") if is_rate else ("time (s)", 1, "seconds")
    _ranking(axes["measures"], measures.head(_MOST_MEASURES), scale, unit)

    ax = axes["days"]
    ax.axline((days[seen].median(),) * 2, slope=1, color=PALE, zorder=0)
    _points(ax, days[predicted], days[seen], days["surprising"])
    legend(ax, loc="upper left")
    label(ax, "Each as predicted without it", f"Predicted {name}", f"Real {name}")
    for axis in (ax.xaxis, ax.yaxis) if is_rate else ():
        axis.set_major_formatter(PercentFormatter(1, 0))
    if is_dated:
        ax = axes["dates"]
        ax.axhline(0, color=PALE, zorder=0)
        _points(ax, days["date"], scale * (days[seen] - days[predicted]), days["surprising"])
        ax.xaxis.set_major_locator(locator := AutoDateLocator())
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))
        label(ax, "The misses, by date", "Date", f"Real less predicted\n({unit})")
    return figure


def _ranking(ax: Axes, measures: pd.DataFrame, scale: float, unit: str) -> None:
    best = measures.iloc[0]
    errors = scale * np.array([best["combined_error"], *measures["error"], best["mean_error"]])
    colours = [INK, *np.where(measures["used"], BLUE, PALE), GREY]
    ax.bar_label(ax.barh(range(len(errors)), errors, color=colours), fmt="%.1f", padding=3, fontsize=8)
    names = ["The model", *(name[:28] for name in measures["measure"]), "The plain mean"]
    ax.set_yticks(range(len(errors)), names, fontsize=9, parse_math=False)
    ax.invert_yaxis()
    ax.margins(x=0.12)
    label(ax, "Each measure alone (blue: used)", f"Held-out error ({unit})", "")


def _points(ax: Axes, x: pd.Series, y: pd.Series, is_odd: pd.Series) -> None:
    ax.scatter(x[~is_odd], y[~is_odd], s=12, color=BLUE, alpha=0.6, linewidths=0)
    if is_odd.any():
        ax.scatter(x[is_odd], y[is_odd], s=34, color=ORANGE, marker="D", label="Surprising")
