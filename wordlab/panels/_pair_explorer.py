"""The pair explorer panel."""

from __future__ import annotations

from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab._files.write import csv_text, write_bytes, write_text, xlsx_bytes
from wordlab.ladders import MEASURES, Graph, Rules
from wordlab.panels._calendar_builder import CalendarBuilder
from wordlab.panels._charts import band_key, histogram
from wordlab.panels._controls import Entry, button, row, show, sized, stack
from wordlab.panels._export import Export
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.panels._table import Table
from wordlab.words import Lexicon, Vectors, fold

_STOPS = 12


class PairExplorer(LadderPanel):
    """Slide band, similarity and familiarity, and see which pairs are left. `result` is their table.

    The pairs and their bands are those of `ladders.eligible_pairs`. Rarer words bring more pairs, under
    the same band edges. Tick some, and one button places them in a calendar, as `ladders.place` does.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.

    Attributes
    ----------
    band, similarity, familiarity : sliders
        Pairs of unknown similarity stay only while that slider is fully open.
    theme, word : Text
        A theme to sort by, and a word that each pair must have.
    builder : CalendarBuilder or None
        Where the button places the pairs. Set it to a builder of your own; otherwise one opens below the table.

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
        self.builder: CalendarBuilder | None = None
        self._vectors = vectors
        self._pools: dict[tuple[bool, str], pd.DataFrame] = {}  # by familiar_only and theme
        self._pooled: Graph | None = None
        self.band = widgets.IntRangeSlider(value=(1, 7), min=1, max=7, description="Band", **sized("230px"))
        self.similarity = widgets.FloatRangeSlider(
            value=(-1, 1), min=-1, max=1, step=0.02, description="Similarity", **sized("310px")
        )
        self.familiarity = widgets.SelectionSlider(
            options=[("…", 0.0)], description="Familiarity from", **sized("320px")
        )
        self.theme = Entry("Theme", "such as food, then Enter", "250px")
        self.word = Entry("With the word", "any", "220px")
        self._chart, self._table = widgets.HTML(), Table(10, ticks=True)
        self._place = button("", "Pin each on a day of its band", self._guarded(self._hand_over))
        self._untick = button("Untick all", "", lambda: setattr(self._table, "chosen", []))
        self._export = Export(self, "pairs", {"CSV": "csv", "Excel": "xlsx"}, save=self._save)
        figures = widgets.Box([self._table, self._chart]).add_class("wordlab-explorer")
        self._view = stack(figures, row(self._place, self._untick, self._export))
        sliders = row(self.band, self.similarity, self.familiarity)
        self.children = [self._setup, sliders, row(self.theme, self.word), self._status, self._view]
        self._clear()
        self._count_ticks()
        self._table.observe(self._count_ticks, "chosen")
        self._watch(self.band, self.similarity, self.familiarity, self.theme, self.word)
        self._refresh()

    @property
    def chosen(self) -> pd.DataFrame:
        """The pairs that are ticked, in the order of the ticks. They stay ticked when a slider hides them."""
        self.wait()
        keys = self._table.chosen
        rows = pd.concat([pool[pool.index.isin(keys)] for pool in [self._among, *self._pools.values()]])
        chosen = rows[~rows.index.duplicated()].loc[keys, self._among.columns].reset_index(drop=True)
        chosen.attrs = self._among.attrs
        return chosen

    def _count_ticks(self, _: object = None) -> None:
        ticks = len(self._table.chosen)
        self._place.description = f"Place {counted(ticks, 'pair') if ticks else 'ticked pairs'} in a calendar"
        self._place.disabled = not ticks
        show(self._untick, ticks)

    def _hand_over(self) -> None:
        pairs = self.chosen
        if self.builder is None:
            self.builder = CalendarBuilder(self.graph, vectors=self._vectors)
            self.children = [*self.children, self.builder]
        self.builder._place(pairs)
        self._table.chosen = []
        self._tell(f"Handed {counted(len(pairs), 'pair')} to the calendar panel.")

    def _save(self, path: Path) -> None:
        pairs = self.chosen if self._table.chosen else self._left.loc[self._table.rows.index]
        table = list(pairs.columns), pairs.astype(object).where(pairs.notna(), None).to_numpy().tolist()
        if path.suffix.lower() == ".xlsx":
            write_bytes(path, xlsx_bytes(*table))
        elif path.suffix.lower() == ".csv":
            write_text(path, csv_text(*table))
        else:
            raise WordlabError(f"Pairs are saved as a table. End the name {path.name!r} in .csv or .xlsx.")

    def _pool(self, graph: Graph, familiar_only: bool, theme: str = "") -> pd.DataFrame:
        """All pairs, the best first, indexed by their words."""
        if (familiar_only, theme) not in self._pools:
            if theme:
                pool = ladders.about(self._pool(graph, familiar_only), theme, self._vectors)
            else:
                self._status.say("Rating the pairs" + " of rarer words" * (not familiar_only) + "…", "busy")
                edges = None if familiar_only else self._pool(graph, True).attrs["edges"]
                pool = ladders.eligible_pairs(graph, familiar_only=familiar_only, edges=edges, vectors=self._vectors)
                pool = pool.sort_values("relatedness", ascending=False, kind="stable")
            self._pools[familiar_only, theme] = pool.set_axis(
                pool["start"].astype(str) + " to " + pool["target"].astype(str)
            )
        return self._pools[familiar_only, theme]

    def _compute(self) -> pd.DataFrame:
        graph = self.graph
        if graph is not self._pooled:
            self._pools, self._table.chosen = {}, []
            with self._muted():
                self.familiarity.options, self.familiarity.value = _familiarity_stops(graph)
            self._pooled = graph
        least, threshold = self.familiarity.value, graph.lexicon.familiar_from
        self._among = pool = self._pool(graph, least >= threshold, self.theme.value.strip())
        keep = pool["band"].between(*self.band.value)
        if least != threshold:
            keep &= (pool["familiarity"] >= least) | (least == self.familiarity.options[0][1])
        if (similarity := tuple(np.round(self.similarity.value, 2))) != (-1, 1):
            keep &= pool["similarity"].between(*similarity)
        if word := fold(self.word.value, graph.lexicon.language):
            graph.neighbors(word)  # refuses a word that is not in play
            keep &= (pool["start"] == word) | (pool["target"] == word)
        self._left = pool[keep]
        return self._left.reset_index(drop=True)

    def _show(self, result: pd.DataFrame) -> str:
        self._table.put(self._left.drop(columns="par") if self._among["par"].nunique() == 1 else self._left)
        self._chart.value = _charts(result, self._among)
        show(self._view, True)
        if not len(result):
            return f"None of the {len(self._among):,} pairs is left. Widen a slider."
        order = "best fit to the theme" if "theme" in result else "most related"
        return f"{counted(len(result), 'pair')} of {len(self._among):,}, the {order} first. Click a heading to sort."

    def _clear(self) -> None:
        show(self._view, False)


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
    by, known = pool.attrs.get("by", "routes"), int(pairs["similarity"].notna().sum())
    difficulty = histogram(pairs, pool, by, f"Difficulty of {counted(len(pairs), 'pair')}", MEASURES[by].label)
    similarity = histogram(pairs, pool, "similarity", f"Similarity, known for {counted(known, 'pair')}", "Similarity")
    return difficulty + similarity + band_key(pool)
