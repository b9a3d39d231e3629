"""The difficulty tuner panel."""

from __future__ import annotations

import math
from dataclasses import asdict, replace
from html import escape
from typing import NamedTuple

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted, instance
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.ladders import MEASURES, Calendar, Graph, Player, Rules
from wordlab.panels._charts import band_key, histogram, table_html
from wordlab.panels._controls import checkbox, row, show, sized
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.panels._year_map import YearMap, caption

_ROWS = 10


class _View(NamedTuple):
    by: str
    pairs: pd.DataFrame
    calendar: Calendar


class DifficultyTuner(LadderPanel):
    """Choose a measure, or slide the simulated player, and see which days change band.

    `result` is the table of `ladders.reband`. `schedule` takes the same ``by=`` and ``player=``.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    calendar : Calendar, optional
        The default is twelve weeks that are banded by routes, or one day if the list is too short.
    player : Player, optional
        The default is the one that the calendar's bands follow, and else ``Player()``.
    rules : Rules or str, optional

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
        self._calendar = calendar
        if player is None:
            player = Player() if calendar is None else calendar.settings.player
        instance("player", player, Player, "ladders.Player() or fit.player")
        options = [(one.label, name) for name, one in MEASURES.items() if one.higher_is_harder is not None]
        self.by = widgets.Dropdown(options=options, value="solve_chance", description="Bands by", **sized("380px"))
        self.hold_edges = checkbox("Hold the band edges", False)
        self.vocabulary = _slider(player.vocabulary, 0.2, 2, 0.05, "Vocabulary")
        self.pull = _slider(player.pull, 0, 6, 0.1, "Pull to the target")
        self.rearranging = _slider(player.rearranging, 0.05, 1, 0.05, "Skill at rearranging")
        self.patience = _slider(player.patience, 5, 200, 5, "Patience, in turns")
        self._sliders = row(self.vocabulary, self.pull, self.rearranging, self.patience)
        self._chart, self._map, self._day = widgets.HTML(), YearMap(), widgets.HTML()
        self._map.observe(self._guarded(self._describe_day), "selected")
        self._pooled: tuple[Graph, pd.DataFrame, Calendar] | None = None
        self._view: _View | None = None
        self.children = [
            self._setup,
            row(self.by, self.hold_edges),
            self._sliders,
            self._status,
            self._chart,
            self._map,
            self._day,
        ]
        self._watch(self.by, self.hold_edges, *self._sliders.children)
        self._refresh()

    @property
    def player(self) -> Player:
        """The simulated player that the sliders describe."""
        return Player(**{name: getattr(self, name).value for name in asdict(Player())})

    @property
    def pairs(self) -> pd.DataFrame | None:
        """The eligible pairs, with the measure and its bands."""
        return self._view and self._view.pairs

    def _compute(self) -> pd.DataFrame:
        graph, by, player, before = self.graph, self.by.value, self.player, self._view
        if self._pooled is None or self._pooled[0] is not graph:
            calendar = self._calendar or _example(graph)
            self._pooled, before = (graph, _rivals(graph, calendar), calendar), None
        _, pool, calendar = self._pooled
        same_player = not MEASURES[by].is_estimate or player == calendar.settings.player
        edges = calendar.edges if by == calendar.by and same_player and calendar.rules in (None, graph.rules) else None
        if before and before.by == by and self.hold_edges.value:
            edges = before.pairs.attrs["edges"]
        pairs = ladders.reband(graph, pool, by, player=player, edges=edges)
        days = ladders.reband(graph, calendar, by, player=player, edges=pairs.attrs["edges"])
        values = (None if by == "routes" or pd.isna(value) else float(value) for value in days[by])
        bands = (None if pd.isna(band) else int(band) for band in days["band"])
        banded = [
            replace(day, band=band, value=value) for day, band, value in zip(calendar, bands, values, strict=True)
        ]
        settings = {"by": by, "higher_is_harder": MEASURES[by].higher_is_harder}
        self._view = _View(
            by,
            pairs,
            Calendar(tuple(banded), edges=pairs.attrs["edges"], settings=settings, language=calendar.language),
        )
        return days

    def _show(self, result: pd.DataFrame) -> str:
        assert self._view is not None
        by, pairs, calendar = self._view
        show(self._sliders, MEASURES[by].is_estimate)
        chart = histogram(pairs, pairs, by, counted(len(pairs), "eligible pair"), MEASURES[by].label)
        moved = result[result["change"].fillna(0) != 0]
        farthest = moved.loc[moved["change"].abs().sort_values(ascending=False, kind="stable").index[:_ROWS]]
        shown = farthest.assign(
            day=farthest["date"].dt.strftime("%a %Y-%m-%d"), pair=farthest["start"] + " to " + farthest["target"]
        )
        table = table_html(shown[["day", "pair", "was", "band"]]) if len(moved) else ""
        self._chart.value = f"<div class='wordlab-charts'><div>{chart}{band_key(pairs)}</div><div>{table}</div></div>"
        self._map.paint(calendar, "band", rebanded=set(moved["date"].dt.date))
        self._describe_day()
        show(self._map, True)
        harder, estimate = int((moved["change"] > 0).sum()), " This is a model estimate." * MEASURES[by].is_estimate
        counts = f"{harder:,} of {counted(len(result), 'day')} become harder, and {len(moved) - harder:,} easier."
        if (bands := len(pairs.attrs["edges"]) + 1) < result["was"].fillna(0).max():
            counts += f" But this measure makes only {counted(bands, 'band')} here."
        return counts + " The table has those that move most." * bool(len(moved)) + estimate

    def _describe_day(self) -> None:
        if self._view is not None and self.result is not None:
            calendar = self._view.calendar
            dates = [day.date.isoformat() for day in calendar]
            at = dates.index(self._map.selected) if self._map.selected in dates else 0
            self._map.selected, was = dates[at], self.result["was"].iloc[at]
            earlier = "" if pd.isna(was) else f" It was in band {was}."
            self._day.value = escape(f"{caption(calendar, calendar.days[at])}.{earlier}")

    def _clear(self) -> None:
        self._chart.value = self._day.value = ""
        show(self._map, False)


def _rivals(graph: Graph, calendar: Calendar) -> pd.DataFrame:
    """The pairs that the calendar's bands are drawn over; if none passes its filters, its own."""
    filters = calendar.settings.filters if calendar.rules in (None, graph.rules) else {}
    try:
        # Any measure but routes turns the pairs as `schedule` measures them.
        return ladders.eligible_pairs(graph, by="narrowest", **filters)[["start", "target", "routes"]]
    except ImpossibleError:
        return ladders.reband(graph, calendar, "routes").dropna(subset="band")[["start", "target", "routes"]]


def _example(graph: Graph) -> Calendar:
    """Twelve weeks, or for a short list a day of any band."""
    try:
        return ladders.schedule(graph, "2027-01-04", days=84)
    except (ImpossibleError, GaveUpError):
        return ladders.schedule(graph, "2027-01-04", days=1, weekday_bands=None)


def _slider(value: float, low: float, high: float, step: float, label: str) -> widgets.FloatSlider:
    style = {"layout": {"width": "400px"}, "style": {"description_width": "130px"}}
    ends = {"min": min(low, value), "max": max(high, math.ceil(value))}
    digits = ".0f" if step >= 1 else ".2f"
    return widgets.FloatSlider(value, step=step, description=label, readout_format=digits, **ends, **style)
