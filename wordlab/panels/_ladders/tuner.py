"""The difficulty tuner panel."""

from __future__ import annotations

from html import escape
from typing import Any, cast

import ipywidgets as widgets
import pandas as pd

import wordlab
from wordlab import ladders
from wordlab._checks import counted, instance
from wordlab._errors import GaveUpError, ImpossibleError, collect_warnings, warn
from wordlab._tuning.aims import describe
from wordlab.ladders import MEASURES, Calendar, Graph, Player, Rules
from wordlab.panels._base.controls import Fold, checkbox, menu, muted, number, row, show, stack
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._ladders.charts import band_key, histogram
from wordlab.panels._ladders.options import BANDABLE
from wordlab.panels._ladders.rules import CALENDAR_FORMATS, CALENDAR_OPTIONS, LadderPanel, Source, with_days
from wordlab.panels._ladders.tuner_controls import PlayerSliders, Tables, WeekOfAims
from wordlab.panels._ladders.year_map import YearMap, caption

_SAMPLE_TARGETS = 16  # for a first look: the work grows with the number of targets, and hardly with that of pairs
_BEST_PAIRS = 1000  # the most related ones, which show what is in reach


class DifficultyTuner(LadderPanel):
    """Give it a calendar and its dashboard, set an aim for each weekday, and see which days would change.

    It also shows how the bands change under another measure or another simulated player.
    `result` has a row for each day, and `calendar` is the calendar on show, which Save writes.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    calendar : Calendar, optional
        The panel opens on its aims and its measure. The default is twelve weeks.
    player : Player, optional
        The default is the calendar's. If one is given, the panel opens on a measure that uses it.

    Attributes
    ----------
    dashboard : widget
        Its ``upload`` or its ``path`` takes the results, as in `wordlab.calibrate`. Their days are frozen.
    aim : widget
        Its `value` is seven texts, Monday first, such as "90%", "2:30" or "".
    more_days, by, hold_edges, vocabulary, pull, rearranging, patience : widgets
        Held band edges stay where they are, so that a weaker player makes every day harder.
    pairs : DataFrame
        The eligible pairs, with the measure and its bands.

    Examples
    --------
    >>> tuner = DifficultyTuner()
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
        self.pairs: pd.DataFrame | None = None
        self._file = FileChooser("Open a calendar…", CALENDAR_OPTIONS)
        self.dashboard = FileChooser("Upload its dashboard…", f"columns {CALENDAR_OPTIONS}", "or its path")
        self.aim, self.more_days = WeekOfAims(), number("More days", 0, 0, 3660, "135px")
        self.by, self.hold_edges = menu("Bands by", BANDABLE, "380px"), checkbox("Hold the band edges", False)
        self.sliders = PlayerSliders()
        self.vocabulary, self.pull, self.rearranging, self.patience = self.sliders.parts
        self._named |= {
            "calibration": "calibration",
            "results": "the dashboard",
            "days": self.more_days,
        }
        self._named |= self.dashboard.fields
        self._banding = Fold("Bands, and the simulated player", row(self.by, self.hold_edges), self.sliders)
        self._chart, self._tables, self._map, self._day = widgets.HTML(), Tables(), YearMap(), widgets.HTML()
        self._export = Export(self, "calendar", CALENDAR_FORMATS, lambda path: self._tuned.save(path))
        self._view = stack(self._map, self._day, self._export)
        self._figures = widgets.Box([self._chart, self._tables]).add_class("wordlab-charts")
        controls = [self._setup, row(self._file, self.dashboard), row(self.aim, self.more_days), self._banding]
        self.children = [*controls, self._status, self._figures, self._view]
        self._clear()

        self._file.opens(self._edit, self._open)
        self._tables.table.observe(lambda change: setattr(self._map, "selected", change.new[:10]), "selected")
        self._watch(self._map, name="selected")
        values = self._holding(None if calendar is None else with_days(calendar))
        if player is not None:
            values["sliders"] = instance("player", player, Player, "ladders.Player() or fit.player")
            is_estimate = values["by"] in MEASURES and MEASURES[values["by"]].is_estimate
            values |= {"by": values["by"] if is_estimate else "solve_chance", "edges": None}
            self._banding.toggle.value = True
        self._start("dashboard aim more_days by hold_edges sliders", **values)

    @property
    def player(self) -> Player:
        """The simulated player that the sliders describe."""
        return self._document.sliders

    @property
    def calendar(self) -> Calendar | None:
        """The calendar on show."""
        self._settle()
        return None if self.result is None else self._tuned

    @property
    def calibration(self) -> wordlab.Calibration | None:
        """What the dashboard showed, or else the calibration that the calendar came with."""
        self._settle()
        return None if self.result is None else self._calibration(self._in_hand)

    # Changes

    def _holding(self, calendar: Calendar | None) -> dict[str, Any]:
        """`edges` are those to keep. Whether a calendar's own were held shows once new ones have been drawn."""
        settings = ladders.Settings() if calendar is None else calendar.settings
        values = {
            "calendar": calendar,
            "dashboard": Chosen(),
            "aim": WeekOfAims.texts(settings.aim),
            "more_days": 0,
        }
        by, edges = (calendar.by, calendar.edges) if calendar and calendar.by in MEASURES else ("routes", None)
        return values | {"by": by, "sliders": settings.player, "hold_edges": False, "edges": edges}

    def _open(self, file: Chosen) -> str:
        opened = self._read_calendar(self._file, file)
        self._change(f"Open {file.name}", self._holding(opened["calendar"]) | opened)
        return f"Opened {file.name}."

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        if name == "sliders" and not MEASURES[document.by].is_estimate:  # which alone would keep the player
            return {"by": "solve_chance", "edges": None, "hold_edges": False}
        if name == "hold_edges":
            return {"edges": self._tuned.edges if document.hold_edges and self.result is not None else None}
        if name == "by" and not MEASURES[document.by].is_estimate:
            return {"edges": None, "hold_edges": False, "sliders": self._holding(document.calendar)["sliders"]}
        if name in ("by", "rules") or (name == "sliders" and not document.hold_edges):
            return {"edges": None, "hold_edges": False}
        return {}

    def _arrange(self, document: Document) -> None:
        show(self.sliders, MEASURES[document.by].is_estimate)
        show(self.hold_edges, MEASURES[document.by].is_estimate)
        self._banding.toggle.value |= self.result is not None and document.by != self._in_hand.by

    # The result

    def _original(self, document: Document) -> Calendar:
        return document.calendar or self._once(_example, self._graph_of(document))

    def _calibration(self, document: Document) -> wordlab.Calibration | None:
        calendar = self._original(document)
        if not document.dashboard:
            return calendar.settings.calibration
        return self._once(self._calibrate, self._graph_of(document), calendar, document.dashboard)

    def _calibrate(self, graph: Graph, calendar: Calendar, dashboard: Chosen) -> wordlab.Calibration:
        measured = self._once(ladders.measure, graph, calendar)
        return self.dashboard.read(dashboard, lambda file, **options: wordlab.calibrate(measured, file, **options))

    def _compute(self, document: Document) -> pd.DataFrame:
        graph, calendar = self._graph_of(document), self._original(document)
        self._view.add_class("wordlab-stale")
        calibration, self._reach = self._calibration(document), ""
        self._tables.update_findings(calibration, calendar.language)
        if calendar.rules not in (None, graph.rules):
            calendar = self._once(ladders.rate, graph, calendar)
        if document.dashboard and calibration is not None:  # those days have been published
            with collect_warnings():
                calendar = calendar.freeze(calibration.days["date"].max())
        is_aimed = any(document.aim)
        if calendar.settings.aim is not None and not is_aimed:  # they were rubbed out
            calendar = self._once(ladders.refill, graph, calendar, aim=None)
        self._tuned = self._banded(document, graph, calendar, draws=not is_aimed and calibration is None)
        if is_aimed or calibration is not None:
            self._show_reach(document, graph, self._tuned, calibration)
        if is_aimed:
            options = {"aim": WeekOfAims.aims(document.aim), "calibration": calibration}
            self._tuned = self._once(ladders.refill, graph, self._tuned, **options)
        if document.more_days:
            self._tuned = self._once(ladders.extend, graph, self._tuned, document.more_days)
        return _days(self._original(document), self._tuned)

    def _banded(self, document: Document, graph: Graph, calendar: Calendar, draws: bool) -> Calendar:
        by, edges = document.by, document.edges
        player = document.sliders if MEASURES[by].is_estimate else None

        def draw(pairs: pd.DataFrame, lead: str = "") -> None:
            title = lead + counted(len(pairs), "eligible pair")
            self._chart.value = histogram(pairs, pairs, by, title, MEASURES[by].label) + band_key(pairs)
            show(self._figures, True)

        if player and draws:
            pool = self._once(_rivals, graph, calendar.settings)
            draw(ladders.reband(graph, self._once(_sample, pool), by, player=player, edges=edges), "A first look: ")
        pairs = self._once(_rivals, graph, calendar.settings, by=by, player=player)
        if edges is None or tuple(edges) == tuple(pairs.attrs["edges"]):
            edges = pairs.attrs["edges"]
        else:
            pairs = self._once(_rivals, graph, calendar.settings, by=by, player=player, edges=edges)
            self._fill_in(hold_edges=True)
        if draws:
            draw(pairs)
        self.pairs = pairs
        if (by, player or calendar.settings.player, edges) == (calendar.by, calendar.settings.player, calendar.edges):
            return calendar
        return self._once(ladders.rate, graph, calendar, by=by, player=player, edges=edges)

    def _show_reach(self, document: Document, graph: Graph, calendar: Calendar, calibration: Any) -> None:
        """It stays on show if an aim is refused."""
        best = self._once(_best_measured, graph, calendar.settings)
        column, label = "solve_chance", "Solve chance of the simulated player"
        if calibration is not None:
            wants_times = calibration.has_times and any(aim and aim > 1 for aim in WeekOfAims.aims(document.aim))
            column, label = ("seconds", "Predicted seconds") if wants_times else ("solve_rate", "Predicted solve rate")
            with collect_warnings():  # that some lie outside what was seen
                best = best.assign(**{column: calibration.predict(best)[column].to_numpy()})
        low, high = map(describe, best[column].quantile([0.01, 0.99]))
        title = f"In reach of the {counted(len(best), 'most related pair')}"
        self._chart.value, self._reach = (
            histogram(best, best, column, title, label),
            f"Nearly all good pairs lie from {low} to {high}.",
        )
        show(self._figures, True)

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        tuned, is_aimed, calibration = self._tuned, any(document.aim), self._calibration(document)
        changed = result[result["before"] != ""] if is_aimed else result[result["change"].fillna(0) != 0]
        if result is not self.result:
            self._tables.update_days(changed, is_aimed, tuned.language)
            mark = {"changed" if is_aimed else "rebanded": set(changed["date"].dt.date)}
            self._map.paint(tuned, "predicted" if any(day.predicted for day in tuned) and is_aimed else "band", **mark)
        at = next((at for at, day in enumerate(tuned) if str(day.date) == self._map.selected), 0)
        with muted():
            self._map.selected, row = str(tuned.days[at].date), result.iloc[at]
        was = (
            f" Before: {row['before']}."
            if row["before"]
            else ""
            if pd.isna(row["change"]) or not row["change"]
            else f" It was in band {row['was']}."
        )
        self._day.value = escape(f"{caption(tuned, tuned.days[at])}.{was}")
        show(self._view.remove_class("wordlab-stale"), True)
        for note in calibration.notes if calibration is not None and document.dashboard else ():
            warn(note)
        return self._aimed_text(document, result, changed) if is_aimed else self._banded_text(document, result)

    def _aimed_text(self, document: Document, days: pd.DataFrame, changed: pd.DataFrame) -> str:
        added, frozen = int((days["before"] == "new").sum()), self._tuned.frozen_until
        is_all_frozen = frozen is not None and frozen >= self._tuned.days[-1].date
        if is_all_frozen:
            return f"Every day is frozen. Raise `days` to plan the next ones. {self._reach}"
        changes = f"{counted(len(changed) - added, 'day')} would get another pair" + f", and {added:,} are new" * bool(
            added
        )
        basis = "" if self._calibration(document) else " Without a dashboard, the aims are for a simulated player."
        return f"{changes}." + f" Up to {frozen} they are frozen." * bool(frozen) + f" {self._reach}{basis}"

    def _banded_text(self, document: Document, days: pd.DataFrame) -> str:
        harder, easier, bands = (days["change"] > 0).sum(), (days["change"] < 0).sum(), len(self._tuned.edges or ()) + 1
        if document.dashboard and not (harder or easier):
            best = cast(wordlab.Calibration, self._calibration(document)).measures.iloc[0]
            errors = f"{best['combined_error']:.1%}, against {best['mean_error']:.1%} for the plain mean"
            return f"The measures predict a day with an error of {errors}. {self._reach} Now set the aims."
        if document.by == self._original(document).by and not (harder or easier):
            return f"{self._tuned.describe()} Upload its dashboard, or set aims."
        text = f"{harder:,} of {counted(len(days), 'day')} become harder, and {easier:,} easier."
        text += f" But this measure makes only {counted(bands, 'band')} here." * bool(
            bands < days["was"].fillna(0).max()
        )
        return text + " This is a model estimate." * MEASURES[document.by].is_estimate

    def _clear(self) -> None:
        show(self._figures, getattr(self, "_reach", ""))
        show(self._view, False)
        self._tables.drop_days()


def _days(before: Calendar, after: Calendar) -> pd.DataFrame:
    """The days on show, with the band that each was in, its change, and the pair that it had, if that was another."""
    days, earlier = after.to_frame().drop(columns="example"), {day.date: day for day in before}
    olds = [earlier.get(day.date) for day in after]
    days["was"] = pd.array([old and old.band for old in olds], "Int64")
    days["change"] = days["band"].astype("Int64") - days["was"]
    days["before"] = [
        "new" if old is None else f"{old.start} to {old.target}" * ((old.start, old.target) != (day.start, day.target))
        for old, day in zip(olds, after, strict=True)
    ]
    return days


def _rivals(graph: Graph, settings: ladders.Settings, **banding: Any) -> pd.DataFrame:
    return ladders.eligible_pairs(graph, **settings.filters, **banding)


def _sample(pairs: pd.DataFrame) -> pd.DataFrame:
    targets = pairs["target"].drop_duplicates().sample(frac=1, random_state=0).head(_SAMPLE_TARGETS)
    return pairs.loc[pairs["target"].isin(targets), ["start", "target", "routes"]]


def _best_measured(graph: Graph, settings: ladders.Settings) -> pd.DataFrame:
    best = _rivals(graph, settings).sort_values("relatedness", ascending=False, kind="stable").head(_BEST_PAIRS)
    best = ladders.measure(graph, best, player=settings.player).assign(band=1)
    best.attrs = {}
    return best


def _example(graph: Graph) -> Calendar:
    """Twelve weeks, or for a short list a day of any band."""
    try:
        return ladders.schedule(graph, "2027-01-04", days=84)
    except (ImpossibleError, GaveUpError):
        return ladders.schedule(graph, "2027-01-04", days=1, weekday_bands=None)
