"""The look that all figures share. The colours are Okabe and Ito's, and viridis: both suit colour-blind eyes."""

from __future__ import annotations

import base64
import io
from html import escape
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordlab._errors import WordlabError

BLUE, ORANGE, GREY, PALE, INK = "#0072B2", "#E69F00", "#8A8F98", "#D9DCE1", "#1F2328"
PATH_COLOURS = (ORANGE, "#56B4E9", "#009E73", "#CC79A7", "#D55E00")
DARK = "{filter: invert(0.93) hue-rotate(180deg)}"
RAMP = colormaps["viridis_r"].with_extremes(bad=PALE)


class NotebookFigure(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        return png(self)

    def _repr_html_(self) -> str:
        return themed(self)


def themed(figure: Figure) -> str:
    """The figure as HTML that turns dark with JupyterLab's theme. Light and dark change places, and hues stay."""
    dark = f"body[data-jp-theme-light=false] .wordlab-plot {DARK} .wordlab-plot {{max-width: 100%}}"
    title = escape(" ".join(ax.get_title("left") for ax in figure.axes).strip())
    source = "data:image/png;base64," + base64.b64encode(png(figure)).decode()
    return f"<style>{dark}</style><img class='wordlab-plot' alt='{title}' src='{source}'>"


def png(figure: Figure) -> bytes:
    out = io.BytesIO()
    figure.savefig(out, format="png", dpi=110, facecolor="white", metadata={"Software": None})
    return out.getvalue()


def canvas(ax: Axes | None = None, width: float = 8.0, height: float = 3.4) -> tuple[Figure, Axes]:
    """A figure and axes for a chart of your own, which follows JupyterLab's theme as the others do.

    Draw with ``table.plot(ax=ax)``, and end the cell with the figure. The sizes are in inches.
    """
    ax = ax or NotebookFigure(figsize=(width, height), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return cast(Figure, ax.figure.figure if ax.figure else None), ax


def label(ax: Axes, title: str, x: str, y: str) -> None:
    # Titles hold users' text, in which a dollar sign is no formula.
    ax.set_title(title, loc="left", fontsize=11, fontweight="bold", parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)


def legend(ax: Axes, **options: Any) -> None:
    """Of what has a label, if anything has. A label is users' text."""
    if ax.get_legend_handles_labels()[0]:
        for text in ax.legend(frameon=False, fontsize=9, **options).get_texts():
            text.set_parse_math(False)


def columns(table: object, names: list[str], example: str) -> pd.DataFrame:
    """The rows of these columns that are complete."""
    if not isinstance(table, pd.DataFrame) or not set(names) <= set(table.columns):
        raise WordlabError(f"This plot needs a table with {' and '.join(names)}, such as {example}.")
    return table[names].dropna()


def band_colours(bands: int) -> np.ndarray:
    """One colour for each band, from light for the easiest to dark for the hardest."""
    return RAMP(np.linspace(0.03, 1, bands))


def short_number(value: float, _: object = None) -> str:
    """1, 20, 300, 4k, 50k, 6M."""
    if value >= 1e12:
        return f"{value:.0e}"
    size, suffix = next(((s, name) for s, name in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if value >= s), (1, ""))
    return f"{value / size:.3g}{suffix}"
