"""Live histograms. matplotlib takes too long to follow a slider, and does not follow the theme."""

from __future__ import annotations

from html import escape

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.ticker import EngFormatter, MaxNLocator

_WIDTH, _HEIGHT = 380, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 360, 26, 132
_short = EngFormatter(sep="")  # 300, 4k, 6M


def ramp(shares: np.ndarray) -> list[str]:
    """Colours from light at 0 to dark at 1, and grey for NaN."""
    return [to_hex(colour) for colour in colormaps["viridis_r"].with_extremes(bad="#D9DCE1")(0.03 + 0.97 * shares)]


def histogram(pairs: pd.DataFrame, whole: pd.DataFrame, column: str, title: str, x_label: str) -> str:
    """The pairs by one column, stacked by band, over the range that the column has in the whole table."""
    bands = len(whole.attrs.get("edges", ())) + 1
    values, (edges, ticks) = pairs[column].to_numpy(float), _bins(whole[column].to_numpy(float), column)
    if column.endswith("routes"):
        values = np.log10(values.clip(0.5))
    tally = np.histogram2d(pairs["band"].to_numpy(float, na_value=0), values, [np.arange(bands + 1) + 0.5, edges])[0]
    tops, colours = (
        np.cumsum(tally[::-1], axis=0)[::-1],
        ramp(np.linspace(0, 1, bands) if bands > 1 else np.array([0.6])),
    )
    levels = MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(0, max(4, tops.max()))

    def x(value: float) -> float:
        return round(_LEFT + (value - edges[0]) / (edges[-1] - edges[0]) * (_RIGHT - _LEFT), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - value / levels[-1] * (_BOTTOM - _TOP), 1)

    def text(left: float, top: float, content: str, anchor: str = "middle", more: str = "") -> str:
        return f"<text x='{left}' y='{top}' text-anchor='{anchor}' {more}>{escape(content)}</text>"

    parts = [text(_LEFT, 14, title, "start", "font-weight='bold'")]
    for level in levels:
        parts.append(f"<line x1='{_LEFT}' x2='{_RIGHT}' y1='{y(level)}' y2='{y(level)}'/>")
        parts.append(text(_LEFT - 6, y(level) + 4, _short(level), "end"))
    for heights, top, colour in zip(tally, tops, colours, strict=True):
        bars = (
            f"M{x(edges[at])} {y(top[at] - heights[at])}V{y(top[at])}H{x(edges[at + 1])}V{y(top[at] - heights[at])}Z"
            for at in np.flatnonzero(heights)
        )
        parts.append(f"<path d='{''.join(bars)}' fill='{colour}'/>")
    parts += [text(x(value), _BOTTOM + 15, name) for value, name in ticks.items()]
    parts.append(text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, x_label))
    parts.append(text(-(_TOP + _BOTTOM) / 2, 12, "Pairs", more="transform='rotate(-90)'"))
    frame = f"class='wordlab-chart' viewBox='0 0 {_WIDTH} {_HEIGHT}' role='img' aria-label='{escape(title)}'"
    return f"<svg {frame}>{''.join(parts)}</svg>"


def _bins(values: np.ndarray, column: str) -> tuple[np.ndarray, dict[float, str]]:
    """The edges of the bars, and the axis's labels by position. Counts of routes are on a log scale."""
    values = values[np.isfinite(values)]
    low, top = values.min(initial=0), values.max(initial=1)
    if column.endswith("routes"):
        # Every bar holds a whole number, or the low ones would be a comb.
        edges = np.log10(np.append(0.5, np.unique(np.ceil(np.geomspace(1, top + 1, 46)))))
        return edges, {n: _short(10.0**n) for n in range(0, int(edges[-1]) + 1, 1 + int(edges[-1]) // 8)}
    is_share = column in ("trap_rate", "solve_chance", "solve_rate")
    is_whole = top <= 60 and not is_share and not (values % 1).any()
    marks = MaxNLocator(6, integer=is_whole, steps=[1, 2, 5, 10]).tick_values(low, top)
    ticks = {mark: f"{mark:.0%}" if is_share else f"{round(mark, 9):z,g}" for mark in marks if low <= mark <= top}
    return np.arange(top + 2) - 0.5 if is_whole else np.linspace(low, top, 51), ticks


def band_key(pairs: pd.DataFrame) -> str:
    colours = ramp(np.linspace(0, 1, len(pairs.attrs["edges"]) + 1))
    key = (f"<i style='background: {colour}'></i>{n}" for n, colour in enumerate(colours, 1))
    return f"<div class='wordlab-key'>Easy{''.join(key)} hard</div>"
