"""A scatter of pairs, in which one zooms, hovers, and draws round pairs to choose them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab.panels._ladders.charts import ramp

MOST_DRAWN = 3000  # more would need WebGL, which some browsers lack


class Scatter(widgets.Box):
    """Of many pairs it draws a sample, which fills in as one zooms. `choose` gets the keys of those drawn round."""

    def __init__(self, choose: Callable[[list[str]], None]) -> None:
        super().__init__()
        self.add_class("wordlab-scatter")
        self._choose, self._points = choose, pd.DataFrame(columns=["x", "y", "band"])
        self._drawn, self._colours = self._points, np.array([])
        self.figure: Any = None  # made at first need, since its script is large

    def put(self, pairs: pd.DataFrame, x: tuple[str, str], y: tuple[str, str], ticked: list[str]) -> None:
        """`x` and `y` have a column and a title. The index names the pairs."""
        figure = self.figure or self._build()
        points = pd.DataFrame({"x": pairs[x[0]], "y": pairs[y[0]], "band": pairs["band"]}).astype(float).dropna()
        self._points = points.iloc[np.argsort(pd.util.hash_array(points.index.to_numpy(object)))]  # a steady order
        self._ticked, self._colours = ticked, np.array(ramp(np.linspace(0, 1, len(pairs.attrs["edges"]) + 1)))
        with figure.batch_update():
            for axis, (column, title) in zip((figure.layout.xaxis, figure.layout.yaxis), (x, y), strict=True):
                if axis.title.text != title:
                    axis.update(title=title, type="log" if column.endswith("routes") else "linear", autorange=True)
        self._draw()

    def _build(self) -> Any:
        from plotly.graph_objects import FigureWidget, Scatter

        axis = {"gridcolor": "#8884", "zeroline": False, "automargin": True}
        layout = {"template": "none", "dragmode": "lasso", "height": 300, "margin": dict.fromkeys("lrtb", 24)}
        layout |= {"xaxis": axis, "yaxis": axis, "paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}
        layout["modebar"] = {
            "bgcolor": "rgba(0,0,0,0)",
            "color": "#888",
            "activecolor": "#1b8fd0",
            "remove": ["toImage"],
        }
        dots = Scatter(mode="markers", hovertemplate="%{text}: %{x:.3~g}, %{y:.3~g}<extra></extra>")
        self.figure = figure = FigureWidget([dots], layout)
        figure._config |= {"displaylogo": False, "displayModeBar": True, "responsive": True}
        for listen in (figure.data[0].on_selection, figure.data[0].on_click):
            listen(lambda _, points, __: self._choose(list(self._drawn.index[points.point_inds])))
        figure.layout.on_change(lambda *_: self._draw(), "xaxis.range", "yaxis.range", "xaxis.autorange")
        self.children = [figure]
        return figure

    def _draw(self) -> None:
        points, layout = self._points, self.figure.layout
        for name, axis in (("x", layout.xaxis), ("y", layout.yaxis)):
            if axis.autorange is False and axis.range:
                points = points[(np.log10(points[name]) if axis.type == "log" else points[name]).between(*axis.range)]
        self._drawn = drawn = points.head(MOST_DRAWN)
        is_ticked = drawn.index.isin(self._ticked)
        sample = f"{len(drawn):,} of {len(points):,} pairs. Zoom in for more. " * (len(drawn) < len(points))
        marker = {"color": list(self._colours[drawn["band"].astype(int) - 1]), "size": (5 + 5 * is_ticked).tolist()}
        marker["line"] = {
            "width": (0.4 + 1.6 * is_ticked).tolist(),
            "color": np.where(is_ticked, "#d55e00", "#888").tolist(),
        }
        with self.figure.batch_update():
            self.figure.data[0].update(x=list(drawn["x"]), y=list(drawn["y"]), text=list(drawn.index), marker=marker)
            self.figure.data[0].selectedpoints, layout.selections = None, []
            layout.title = {"text": f"{sample}Draw round pairs to tick them.", "x": 0.01, "font": {"size": 12}}
