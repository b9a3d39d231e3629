"""The difficulty tuner panel."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted, instance
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.ladders import MEASURES, Calendar, Graph, Player, Rules
from wordlab.panels._charts import band_key, histogram
from wordlab.panels._controls import checkbox, row, show, sized, stack
from wordlab.panels._export import Export
from wordlab.panels._ladder_panel import CALENDAR_FORMATS, LadderPanel, Source
from wordlab.panels._table import Table
from wordlab.panels._year_map import YearMap, caption

_SAMPLE_TARGETS = 16  # the work grows with the number of targets, and hardly with that of pairs


class _Slider(widgets.FloatSlider):
    def __init__(self, value: float, low: float, high: float, step: float, label: str) -> None:
        ends = {"min": min(low, value), "max": max(high, math.ceil(value))}
        style = {"layout": {"width": "420px"}, "style": {"description_width": "130px"}}
        super().__init__(
            value, step=step, description=label, readout_format=".0f" if step >= 1 else ".2f", **ends, **style
        )

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # On being shown, the browser's slider sends back the value rounded to a step. That is no move.
        if abs((value := sync_data.get("value", math.inf)) - self.value) > self.step * 0.501:
            super().set_state(sync_data | ({"value": round(value, 6)} if "value" in sync_data else {}))


@dataclass
class _Banding:
    """A calendar and its rival pairs, by one measure and one player."""

    graph: Graph
    original: Calendar
    by: str
    player: Player
    pairs: pd.DataFrame

    @cached_property
    def calendar(self) -> Calendar:
        player = self.player if MEASURES[self.by].is_estimate else None
        return ladders.rate(self.graph, self.original, by=self.by, player=player, edges=self.pairs.attrs["edges"])


class DifficultyTuner(LadderPanel):
    """Choose a measure, or slide the simulated player, and see which days change band.

    `result` is the table of `ladders.reband`, and `calendar` is the calendar with those bands, which Save writes.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    calendar : Calendar, optional
        The panel opens on its measure. The default is twelve weeks, or one day if the list is too short.
    player : Player, optional
        The default is the one that the calendar's bands follow, and else ``Player()``.
        If one is given, the panel opens on a measure that uses it.

    Attributes
    ----------
    by : Dropdown
    vocabulary, pull, rearranging, patience : sliders
    hold_edges : Checkbox
        Keeps the band edges where they are, so that a weaker player makes every day harder.

    Examples
    --------
    >>> tuner = DifficultyTuner()
    >>> tuner.by.value = "routes"
    >>> int(tuner.wait()["change"].abs().sum())
    0
    """

    def __init__(
        self,
        source: Source = None,
        calendar: Calendar | None = None,
        player: Player | None = None,
        *,
        rules: Rules | str | None = None,
    ) -> None:
        super().__init__(source, rules, calendar)
        options = {one.label: name for name, one in MEASURES.items() if one.higher_is_harder is not None}
        by = "solve_chance"
        if calendar is not None and calendar.by in options.values():
            by = calendar.by if player is None or MEASURES[calendar.by].is_estimate else by
        if player is None:
            player = Player() if calendar is None else calendar.settings.player
        self._calendar = calendar
        self._player = self._held = instance("player", player, Player, "ladders.Player() or fit.player")
        self._pooled: tuple[Graph, Calendar, pd.DataFrame, pd.DataFrame] | None = None
        self._edges: dict[tuple[str, Player | None], Any] = {}
        self._banding: _Banding | None = None

        self.by = widgets.Dropdown(options=list(options.items()), value=by, description="Bands by", **sized("380px"))
        self.hold_edges = checkbox("Hold the band edges", False)
        self.vocabulary = _Slider(player.vocabulary, 0.2, 2, 0.02, "Vocabulary")
        self.pull = _Slider(player.pull, 0, 6, 0.05, "Pull to the target")
        self.rearranging = _Slider(player.rearranging, 0.05, 1, 0.05, "Skill at rearranging")
        self.patience = _Slider(player.patience, 2, 200, 1, "Patience, in turns")
        self._sliders = row(self.vocabulary, self.pull, self.rearranging, self.patience)
        self._chart, self._table, self._map, self._day = widgets.HTML(), Table(7), YearMap(), widgets.HTML()
        self._export = Export(self, "calendar", CALENDAR_FORMATS, save=self._save)
        self._view = stack(self._map, self._day, self._export)
        self._figures = widgets.Box([self._chart, self._table]).add_class("wordlab-charts")
        controls = [self._setup, row(self.by, self.hold_edges), self._sliders]
        self.children = [*controls, self._status, self._figures, self._view]
        self._clear()

        self._table.observe(lambda change: setattr(self._map, "selected", change.new[:10]), "selected")
        self._map.observe(self._guarded(self._describe_day), "selected")
        self.hold_edges.observe(lambda _: setattr(self, "_held", self.player), "value")
        self._watch(self.by, self.hold_edges, *self._sliders.children)
        self._refresh()

    @property
    def player(self) -> Player:
        """The simulated player that the sliders describe."""
        names = ("vocabulary", "pull", "rearranging", "patience")
        return replace(self._player, **{name: getattr(self, name).value for name in names})

    @property
    def pairs(self) -> pd.DataFrame | None:
        """The eligible pairs, with the measure and its bands."""
        return self._banding and self._banding.pairs

    @property
    def calendar(self) -> Calendar | None:
        """The calendar with the bands on show. `ladders.refill` moves the days that have left their weekday's band."""
        self._settle()
        return self._banding.calendar if self._banding else None

    def _save(self, path: Path) -> None:
        assert self._banding is not None
        self._banding.calendar.save(path)

    def _compute(self) -> pd.DataFrame:
        graph, by, player = self.graph, self.by.value, self.player
        show(self._sliders, MEASURES[by].is_estimate)
        if self._pooled is None or self._pooled[0] is not graph:
            calendar = self._calendar or _example(graph)
            pool = _rivals(graph, calendar)
            targets = pool["target"].drop_duplicates().sample(frac=1, random_state=0).head(_SAMPLE_TARGETS)
            self._pooled, self._edges = (graph, calendar, pool, pool[pool["target"].isin(targets)]), {}
            if calendar.by in MEASURES and calendar.edges is not None and calendar.rules in (None, graph.rules):
                self._edges[_key(calendar.by, calendar.settings.player)] = calendar.edges
        _, calendar, pool, sample = self._pooled

        drawn_for = self._held if self.hold_edges.value else player
        edges = self._edges.get(key := _key(by, drawn_for))
        self._draw(_banded(graph, sample, by, player, edges), by, "A first look: ")
        self._view.add_class("wordlab-stale")
        if edges is None and key != _key(by, player):
            edges = _banded(graph, pool, by, drawn_for, None).attrs["edges"]
        pairs = _banded(graph, pool, by, player, edges)
        edges = self._edges[key] = pairs.attrs["edges"]
        days = ladders.reband(graph, calendar, by, player=player, edges=edges)
        self._banding = _Banding(graph, calendar, by, player, pairs)
        return days

    def _draw(self, pairs: pd.DataFrame, by: str, lead: str = "") -> None:
        title = lead + counted(len(pairs), "eligible pair")
        self._chart.value = histogram(pairs, pairs, by, title, MEASURES[by].label) + band_key(pairs)
        show(self._figures, True)

    def _show(self, result: pd.DataFrame) -> str:
        assert self._banding is not None
        by, edges = self._banding.by, self._banding.pairs.attrs["edges"]
        self._draw(self._banding.pairs, by)
        moved = result[result["change"].fillna(0) != 0].sort_values("change", key=lambda n: -n.abs(), kind="stable")
        keys = [f"{date.date()} {number}" for number, date in moved["date"].items()]
        self._table.put(moved[["date", "start", "target", "was", "band"]].set_axis(keys), "No day changes band.")

        # Enough of `calendar` to draw, and far quicker to make
        figures = result[[by, "band"]].astype(object).where(result[[by, "band"]].notna(), None).to_numpy()
        days = zip(self._banding.original, figures, strict=True)
        self._shown = Calendar(
            tuple(replace(day, band=band, value=None if by == "routes" else value) for day, (value, band) in days),
            edges=edges,
            settings=ladders.Settings(by=by),
            language=self._banding.original.language,
        )
        self._map.paint(self._shown, "band", rebanded=set(moved["date"].dt.date))
        self._describe_day()
        show(self._view.remove_class("wordlab-stale"), True)

        harder = int((moved["change"] > 0).sum())
        counts = f"{harder:,} of {counted(len(result), 'day')} become harder, and {len(moved) - harder:,} easier."
        if len(edges) + 1 < result["was"].fillna(0).max():
            counts += f" But this measure makes only {counted(len(edges) + 1, 'band')} here."
        if MEASURES[by].is_estimate:
            return f"{counts} This is a model estimate."
        return f"{counts} To move the simulated player, choose a model estimate under `by`."

    def _describe_day(self) -> None:
        if self.result is not None:
            dates = [day.date.isoformat() for day in self._shown]
            at = dates.index(self._map.selected) if self._map.selected in dates else 0
            self._map.selected, was = dates[at], self.result["was"].iloc[at]
            earlier = "" if pd.isna(was) else f" It was in band {was}."
            self._day.value = escape(f"{caption(self._shown, self._shown.days[at])}.{earlier}")

    def _clear(self) -> None:
        self._banding = None
        show(self._figures, False)
        show(self._view, False)


def _key(by: str, player: Player) -> tuple[str, Player | None]:
    return by, player if MEASURES[by].is_estimate else None


def _banded(graph: Graph, pairs: pd.DataFrame, by: str, player: Player, edges: Any) -> pd.DataFrame:
    if by != "routes":
        return ladders.reband(graph, pairs, by, player=player, edges=edges)
    edges = ladders.band_edges(pairs["routes"]) if edges is None else edges  # the routes are counted already
    pairs = pairs.assign(band=ladders.band_of(pairs["routes"], edges))
    pairs.attrs = {"edges": edges, "by": by}
    return pairs


def _rivals(graph: Graph, calendar: Calendar) -> pd.DataFrame:
    """The pairs that the calendar's bands are drawn over; if none passes its filters, its own."""
    filters = calendar.settings.filters if calendar.rules in (None, graph.rules) else {}
    try:
        # Any measure but routes turns the pairs as `schedule` measures them.
        return ladders.eligible_pairs(graph, by="solve_chance", **filters)[["start", "target", "routes"]]
    except ImpossibleError:
        return ladders.reband(graph, calendar, "routes").dropna(subset="band")[["start", "target", "routes"]]


def _example(graph: Graph) -> Calendar:
    """Twelve weeks, or for a short list a day of any band."""
    try:
        return ladders.schedule(graph, "2027-01-04", days=84)
    except (ImpossibleError, GaveUpError):
        return ladders.schedule(graph, "2027-01-04", days=1, weekday_bands=None)
