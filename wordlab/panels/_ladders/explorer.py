"""The pair explorer panel."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError
from wordlab._files.write import csv_text, write_bytes, write_text, xlsx_bytes
from wordlab.ladders import MEASURES, Graph, Rules
from wordlab.panels._base.controls import Entry, Fold, button, menu, row, show, sized, stack
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export
from wordlab.panels._base.table import Table
from wordlab.panels._ladders.builder import CalendarBuilder
from wordlab.panels._ladders.charts import band_key, histogram
from wordlab.panels._ladders.rules import LadderPanel, Source
from wordlab.panels._ladders.scatter import Scatter
from wordlab.words import Vectors, fold

_AXES = {"relatedness": "Relatedness", "familiarity": "Familiarity"} | {
    name: one.label for name, one in MEASURES.items()
}
_ANY = (0.0, 1.0)
_BELONGS = 0.7  # the fit in `ladders.about` from which both words belong to a theme


class PairExplorer(LadderPanel):
    """Slide band, relatedness and familiarity, and see which pairs are left. `result` is their table.

    The pairs and their bands are those of `ladders.eligible_pairs`. Rarer words bring more pairs, under the same band
    edges. Tick some, in the table or the scatter, and one button places them in a calendar, as `ladders.place` does.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.

    Attributes
    ----------
    band, relatedness, familiarity : sliders
        Pairs of unknown relatedness stay only while that slider is fully open.
    theme, word : Text
        A theme that both words must fit, and a word that each pair must have.
    x, y : Dropdown
        The axes of the scatter.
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
        self.band = widgets.IntRangeSlider(value=(1, 7), min=1, max=7, description="Band", **sized("230px"))
        self.relatedness = widgets.FloatRangeSlider(
            value=_ANY, min=0, max=1, step=0.02, description="Relatedness", **sized("330px")
        )
        self.familiarity = widgets.FloatSlider(description="Familiarity from", readout_format=".1f", **sized("300px"))
        self.theme, self.word = (
            Entry("Theme", "such as food, then Enter", "250px"),
            Entry("With the word", "any", "220px"),
        )
        self.x, self.y = (
            menu(name, {title: one for one, title in _AXES.items()}, "340px") for name in ("Across", "Up")
        )
        self.x.value = "routes"
        self._chart, self.ticks = widgets.HTML(), Table(10, ticks=True)
        self._scatter: Scatter | None = None
        self._plot = Fold("Scatter", row(self.x, self.y))
        self._place = button("", "Pin each on a day of its band", lambda: self._edit(self._hand_over))
        self._untick = button("Untick all", "", lambda: self._tick("Untick all", []))
        self._export = Export(self, "pairs", {"CSV": "csv", "Excel": "xlsx"}, self._save)
        figures = widgets.Box([self.ticks, self._chart]).add_class("wordlab-explorer")
        self._view = stack(figures, self._plot, row(self._place, self._untick, self._export))
        sliders = row(self.band, self.relatedness, self.familiarity)
        self.children = [self._setup, sliders, row(self.theme, self.word), self._status, self._view]
        self._clear()
        self._watch(self.x, self.y, self._plot.toggle)
        self._start("band relatedness familiarity theme word ticks", scale=None)

    @property
    def chosen(self) -> pd.DataFrame:
        """The pairs that are ticked, in the order of the ticks. They stay ticked when a slider hides them."""
        self._settle()
        keys, graph = self._document.ticks, self.graph
        pool = self._once(self._pool, graph, True)
        pool = pool if pd.Index(keys).isin(pool.index).all() else self._once(self._pool, graph, False)
        return pool.loc[[key for key in keys if key in pool.index]].reset_index(drop=True)

    # Changes

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"ticks": []} if name == "rules" else {}

    def _tick(self, note: str, keys: list[str]) -> None:
        self._change(note, {"ticks": list(dict.fromkeys(keys))})

    def _hand_over(self) -> str:
        pairs, rules = self.chosen, self._document.rules
        if self.builder is None:
            self.builder = CalendarBuilder(self.picker, rules=rules, vectors=self._vectors)
            self.children = [*self.children, self.builder]
        if self.builder._document.rules != rules:
            raise WordlabError("The calendar has other rules than these pairs. Give the two panels the same `rules`.")
        self.builder._place(pairs)
        calendar = self.builder.wait()
        pinned = {frozenset((calendar[date].start, calendar[date].target)) for date in calendar.pins}
        left = list(
            _keys(pairs)[[frozenset(pair) not in pinned for pair in zip(pairs["start"], pairs["target"], strict=True)]]
        )
        placed = f"Placed {len(pairs) - len(left):,} of {counted(len(pairs), 'pair')}"
        self._tick("Untick the pairs that were placed", left)
        return f"{placed}." + f" No day was found for {listed(left)}, still ticked." * bool(left)

    def _save(self, path: Path) -> None:
        pairs = (
            self.chosen if self._document.ticks else self.result.set_axis(_keys(self.result)).loc[self.ticks.rows.index]
        )
        table = list(pairs.columns), pairs.astype(object).where(pairs.notna(), None).to_numpy().tolist()
        if path.suffix.lower() == ".xlsx":
            write_bytes(path, xlsx_bytes(*table))
        elif path.suffix.lower() == ".csv":
            write_text(path, csv_text(*table))
        else:
            raise WordlabError(f"Pairs are saved as a table. End the name {path.name!r} in .csv or .xlsx.")

    # The result

    def _arrange(self, document: Document) -> None:
        ticks = len(document.ticks)
        self._place.description = f"Place {counted(ticks, 'pair') if ticks else 'ticked pairs'} in a calendar"
        self._place.disabled = not ticks
        show(self._untick, ticks)
        if document.scale:
            low, high, _ = document.scale
            self.familiarity.min, self.familiarity.max = min(low, self.familiarity.min), max(high, self.familiarity.max)
            self.familiarity.min, self.familiarity.max, self.familiarity.step = low, high, 5 if high - low > 20 else 0.1
            self.familiarity.value = document.familiarity

    def _pool(self, graph: Graph, familiar_only: bool) -> pd.DataFrame:
        """All pairs, the best first, indexed by their words."""
        edges = None if familiar_only else self._once(self._pool, graph, True).attrs["edges"]
        pool = ladders.eligible_pairs(graph, familiar_only=familiar_only, edges=edges, vectors=self._vectors)
        pool = pool.sort_values("relatedness", ascending=False, kind="stable")
        return pool.set_axis(_keys(pool))

    def _about(self, pool: pd.DataFrame, theme: str) -> pd.DataFrame:
        themed = ladders.about(pool, theme, self._vectors)
        themed = themed[themed["theme"] >= _BELONGS].sort_values("relatedness", ascending=False, kind="stable")
        return themed.set_axis(_keys(themed))

    def _filter(self, graph: Graph, document: Document) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The pairs that are left, and all that they are among."""
        least, (lowest, _, threshold) = round(document.familiarity, 6), document.scale
        pairs = pool = self._once(self._pool, graph, least >= threshold)
        if theme := document.theme.strip():
            pairs = self._once(self._about, pool, theme)
        keep = pairs["band"].between(*document.band)
        if least not in (threshold, lowest):
            keep &= pairs["familiarity"] >= least
        if (related := tuple(np.round(document.relatedness, 2))) != _ANY:
            keep &= pairs["relatedness"].clip(*_ANY).between(*related)
        if word := fold(document.word, graph.lexicon.language):
            graph.neighbors(word)  # refuses a word that is not in play
            keep &= (pairs["start"] == word) | (pairs["target"] == word)
        return pairs[keep], pool

    def _left(self, document: Document) -> tuple[pd.DataFrame, pd.DataFrame]:
        return self._once(self._filter, self._graph_of(document), document | {"ticks": []})

    def _compute(self, document: Document) -> pd.DataFrame:
        scale, builder = self._once(_familiarity_scale, self._graph_of(document)), self.builder
        if scale != document.scale:
            is_alike = document.scale and document.scale[2] == scale[2]
            least = min(max(document.familiarity, scale[0]), scale[1]) if is_alike else scale[2]
            document = self._fill_in(scale=scale, familiarity=least)
        is_own = builder in self.children
        if builder and is_own and builder._document.calendar is None and builder._document.rules != document.rules:
            builder._change("Follow the explorer's rules", {"rules": document.rules, "placed": None})
        return self._once(pd.DataFrame.reset_index, self._left(document)[0], drop=True)

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        left, pool = self._left(document)
        if result is not self.result:
            hidden = ["similarity", *["par"] * (pool["par"].nunique() == 1)]
            self.ticks.put(left.drop(columns=hidden), self.lexicon.language)
            self._chart.value = _charts(result, pool)
        show(self._view, True)
        if self._plot.toggle.value:
            self._plot_pairs(document, left)
        if not len(result):
            return f"None of the {len(pool):,} pairs is left. Widen a slider."
        order = ", the most related first" * bool(result["relatedness"].notna().any())
        return f"{counted(len(result), 'pair')} of {len(pool):,}{order}. Click a heading to sort."

    def _plot_pairs(self, document: Document, pairs: pd.DataFrame) -> None:
        def tick(keys: list[str]) -> None:
            self._tick(f"Tick {counted(len(keys), 'pair')}", [*self._document.ticks, *keys])

        x, y = ((menu.value, _AXES[menu.value]) for menu in (self.x, self.y))
        if lacking := [name for name in dict([x, y]) if name not in pairs]:
            measured = self._once(ladders.measure, self._graph_of(document), pairs, lacking)
            pairs = pairs.assign(**{name: measured[name].array for name in lacking})
        self._scatter = self._scatter or Scatter(tick)
        self._scatter.put(pairs, x, y, document.ticks)
        body = self._plot.children[1]
        body.children = [body.children[0], self._scatter]

    def _clear(self) -> None:
        show(self._view, False)


def _keys(pairs: pd.DataFrame) -> pd.Index:
    return pd.Index(pairs["start"].astype(str) + " to " + pairs["target"].astype(str))


def _familiarity_scale(graph: Graph) -> tuple[float, float, float]:
    """The ends of the slider, and the value from which words are familiar."""
    threshold, values = graph.lexicon.familiar_from, np.array([graph.lexicon.familiarity(w) for w in graph], float)
    values = np.append(values[np.isfinite(values)], threshold)
    return float(np.floor(values.min())), float(np.ceil(values.max())), float(threshold)


def _charts(pairs: pd.DataFrame, pool: pd.DataFrame) -> str:
    by, known = (
        [name for name in pool if name in MEASURES and name != "par"][-1],
        int(pairs["relatedness"].notna().sum()),
    )
    charts = histogram(pairs, pool, by, f"Difficulty of {counted(len(pairs), 'pair')}", MEASURES[by].label)
    if known:
        charts += histogram(pairs, pool, "relatedness", f"Relatedness of {counted(known, 'pair')}", "Relatedness")
    return charts + band_key(pool)
