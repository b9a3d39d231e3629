"""The pair explorer panel."""

from __future__ import annotations

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted
from wordlab.ladders import Graph, Rules
from wordlab.panels._charts import band_key, histogram, table_html
from wordlab.panels._controls import row, sized
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.words import Lexicon, Vectors, fold

_ROWS = 10
_STOPS = 12


class PairExplorer(LadderPanel):
    """Slide band, similarity and familiarity, and see which pairs are left. `result` is their table.

    The pairs and their bands are those of `ladders.eligible_pairs`. Rarer words bring more pairs, under
    the same band edges. Give the result to ``ladders.schedule(graph, start, pairs=...)``.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    rules : Rules or str, optional
    vectors : Vectors, optional

    Attributes
    ----------
    band, similarity, familiarity : sliders
        Pairs of unknown similarity stay only while that slider is fully open.
    theme, word : Text
        A theme to sort by, and a word that each pair must have.

    Examples
    --------
    >>> explorer = PairExplorer()
    >>> explorer.band.value = (7, 7)
    >>> set(explorer.wait()["band"])
    {7}
    """

    def __init__(
        self, source: Source = None, *, rules: Rules | str | None = None, vectors: Vectors | None = None
    ) -> None:
        super().__init__(source, rules)
        self._vectors = vectors
        self._pools: dict[bool, pd.DataFrame] = {}  # by familiar_only
        self._pooled: Graph | None = None
        self.band = widgets.IntRangeSlider(value=(1, 7), min=1, max=7, description="Band", **sized("250px"))
        self.similarity = widgets.FloatRangeSlider(
            value=(-1, 1), min=-1, max=1, step=0.02, description="Similarity", **sized("320px")
        )
        self.familiarity = widgets.SelectionSlider(
            options=[("…", 0.0)], description="Familiarity from", **sized("340px")
        )
        self.theme = widgets.Text(
            description="Theme", placeholder="such as food, then Enter", continuous_update=False, **sized("250px")
        )
        self.word = widgets.Text(
            description="With the word", placeholder="any", continuous_update=False, **sized("220px")
        )
        self._chart, self._table = widgets.HTML(), widgets.HTML()
        sliders = row(self.band, self.similarity, self.familiarity)
        self.children = [self._setup, sliders, row(self.theme, self.word), self._status, self._chart, self._table]
        self._watch(self.band, self.similarity, self.familiarity, self.theme, self.word)
        self._refresh()

    def _pool(self, graph: Graph, familiar_only: bool) -> pd.DataFrame:
        if familiar_only not in self._pools:
            edges = None if familiar_only else self._pool(graph, True).attrs["edges"]
            pool = ladders.eligible_pairs(graph, familiar_only=familiar_only, edges=edges, vectors=self._vectors)
            self._pools[familiar_only] = pool.sort_values(
                "similarity", ascending=False, kind="stable", ignore_index=True
            )
        return self._pools[familiar_only]

    def _compute(self) -> pd.DataFrame:
        graph = self.graph
        if graph is not self._pooled:
            self._pools = {}
            with self._muted():
                self.familiarity.options, self.familiarity.value = _familiarity_stops(graph)
            self._pooled = graph
        least, threshold = self.familiarity.value, graph.lexicon.familiar_from
        self._among = pool = self._pool(graph, least >= threshold)
        keep = pool["band"].between(*self.band.value)
        if least != threshold:
            keep &= (pool["familiarity"] >= least) | (least == self.familiarity.options[0][1])
        if self.similarity.value != (-1, 1):
            keep &= pool["similarity"].between(*np.round(self.similarity.value, 2))
        if self.word.value.strip():
            word = fold(self.word.value, graph.lexicon.language)
            graph.neighbors(word)  # refuses a word that is not in play
            keep &= (pool["start"] == word) | (pool["target"] == word)
        pairs = pool[keep].reset_index(drop=True)
        if self.theme.value.strip():
            pairs = ladders.about(pairs, self.theme.value, self._vectors)
        return pairs

    def _show(self, result: pd.DataFrame) -> str:
        self._chart.value = _charts(result, self._among)
        self._table.value = table_html(result.head(_ROWS)) if len(result) else ""
        if not len(result):
            return f"None of the {len(self._among):,} pairs is left. Widen a slider."
        order = "best fit to the theme" if "theme" in result else "most related"
        return f"{counted(len(result), 'pair')} of {len(self._among):,}. The table starts with the {order}."

    def _clear(self) -> None:
        self._chart.value = self._table.value = ""


def _familiarity_stops(graph: Graph) -> tuple[list[tuple[str, float]], float]:
    """The slider's labels and values, and the one at which words are familiar."""
    threshold, values = graph.lexicon.familiar_from, np.array([graph.lexicon.familiarity(w) for w in graph], float)
    values = values[np.isfinite(values)]
    stops = np.unique(values)
    if len(stops) > _STOPS:
        stops = np.quantile(values, np.arange(_STOPS) / _STOPS, method="lower")
    by_level = graph.lexicon.familiarity_scale == Lexicon.default().familiarity_scale
    ordered = sorted({*stops.tolist(), threshold})
    return [(f"{stop:g} (level {100 - stop:g})" if by_level else f"{stop:g}", stop) for stop in ordered], threshold


def _charts(pairs: pd.DataFrame, pool: pd.DataFrame) -> str:
    known = int(pairs["similarity"].notna().sum())
    left = histogram(pairs, pool, "routes", f"Routes of {counted(len(pairs), 'pair')}", "Routes (fewer is harder)")
    right = histogram(pairs, pool, "similarity", f"Similarity, known for {counted(known, 'pair')}", "Similarity")
    return f"<div class='wordlab-charts'><div>{left}{band_key(pool)}</div>{right}</div>"
