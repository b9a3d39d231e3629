"""A scatter of pairs, in which one zooms, hovers, and draws round pairs to choose them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import anywidget
import numpy as np
import pandas as pd
import traitlets

from wordlab.panels._base.controls import asset
from wordlab.panels._ladders.charts import ramp

_MOST_DRAWN = 3000  # more would need WebGL, which some browsers lack


class Scatter(anywidget.AnyWidget):
    """Of many pairs it draws a sample, which fills in as one zooms. `choose` gets the keys of those drawn round.

    Plotly draws it, and its script is 5 MB, so make one only when it is wanted. Plotly's own widget would stay empty
    inside another.
    """

    picture = traitlets.Dict().tag(sync=True)

    def __init__(self, choose: Callable[[list[str]], None]) -> None:
        from plotly.offline import get_plotlyjs

        self._esm = f"{get_plotlyjs()};\n{asset('_ladders/scatter.js')}"
        super().__init__()
        self._points, self._axes, self._window = pd.DataFrame(), dict[str, Any](), dict[str, Any]()
        self.on_msg(lambda _, sent, __: choose(sent["keys"]) if "keys" in sent else self._draw(sent["window"]))

    def put(self, pairs: pd.DataFrame, x: tuple[str, str], y: tuple[str, str], ticked: list[str]) -> None:
        """`x` and `y` have a column and a title. The index names the pairs."""
        points = pd.DataFrame({"x": pairs[x[0]], "y": pairs[y[0]], "band": pairs["band"]}).astype(float).dropna()
        points["ticked"] = points.index.isin(ticked)
        steady = pd.util.hash_array(points.index.to_numpy(object))  # so that a filter keeps the dots that pass it
        self._points = points.iloc[np.lexsort((steady, ~points["ticked"]))]
        axes = {name: {"title": title, "log": one.endswith("routes")} for name, (one, title) in (("x", x), ("y", y))}
        axes |= {"colours": ramp(np.linspace(0, 1, len(pairs.attrs["edges"]) + 1))}  # type: ignore[dict-item]
        window, self._axes = self._window if axes == self._axes else {}, axes
        self._draw(window)

    def _draw(self, window: dict[str, list[float]]) -> None:
        points, self._window = self._points, window
        for name, ends in window.items():
            points = points[points[name].between(*ends)]
        drawn = points.head(_MOST_DRAWN)[::-1]
        dots = {"keys": list(drawn.index), **drawn.to_dict("list")}
        self.picture = {"axes": self._axes, "dots": dots, "among": len(points)}
