"""Live histograms and tables. matplotlib takes too long to follow a slider, and does not follow the theme."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator

from wordlab.plots._distributions import Histogram, band_name
from wordlab.plots._style import short_number

_WIDTH, _HEIGHT = 460, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 440, 26, 160


def histogram_svg(histogram: Histogram, title: str, x_label: str, colours: Iterable[object]) -> str:
    """Bars of pairs, stacked by the rows of the tally, each row in its colour."""
    edges, tally, ticks = histogram
    tops = np.cumsum(tally[::-1], axis=0)[::-1]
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
        parts.append(text(_LEFT - 6, y(level) + 4, short_number(level), "end"))
    for heights, top, colour in zip(tally, tops, colours, strict=True):
        bars = (
            f"M{x(edges[at])} {y(top[at] - heights[at])}V{y(top[at])}H{x(edges[at + 1])}V{y(top[at] - heights[at])}Z"
            for at in np.flatnonzero(heights)
        )
        parts.append(f"<path d='{''.join(bars)}' fill='{to_hex(colour)}'/>")  # type: ignore[arg-type]
    parts += [text(x(value), _BOTTOM + 15, name) for value, name in ticks.items()]
    parts.append(text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, x_label))
    parts.append(text(-(_TOP + _BOTTOM) / 2, 12, "Pairs", more="transform='rotate(-90)'"))
    return f"<svg viewBox='0 0 {_WIDTH} {_HEIGHT}' role='img' aria-label='{escape(title)}'>{''.join(parts)}</svg>"


def band_key(colours: np.ndarray) -> str:
    key = (f"<i style='background: {to_hex(c)}'></i>{band_name(n, len(colours))}" for n, c in enumerate(colours, 1))
    return f"<div class='wordlab-key'>Band{''.join(key)}</div>"


def table_html(pairs: pd.DataFrame) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return "unknown" if np.isnan(value) else f"{value:.3f}" if abs(value) < 1 else f"{value:g}"
        return f"{value:,}" if isinstance(value, int) else escape(str(value))

    head = "".join(f"<th scope='col'>{name}</th>" for name in pairs.columns)
    rows = ("".join(f"<td>{cell(value)}</td>" for value in values) for values in pairs.itertuples(index=False))
    return (
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(f'<tr>{cells}</tr>' for cells in rows)}</tbody></table>"
    )
