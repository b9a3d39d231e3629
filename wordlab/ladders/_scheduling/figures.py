"""Par, routes, value and band for many days at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordlab._errors import ImpossibleError, WordlabError
from wordlab._runtime.work import Meter, in_threads
from wordlab._tuning.bands import Edges
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._pairs.table import rate_pairs
from wordlab.ladders._scheduling.filters import banded_rows, passing_pairs
from wordlab.ladders._scheduling.grading import Grading, default_measure

Count = tuple[int | None, int]  # par and routes
_BATCH = 64  # pairs; the sweep rates every pair among their words
_default_edges: WeakKeyDictionary[Graph, dict[Grading, Edges]] = WeakKeyDictionary()


class Figures(NamedTuple):
    """A day with a word that is not in play has no par and 0 routes. One without routes has no band."""

    par: int | None
    routes: int
    band: int | None
    value: float | None

    def has_value(self, value: float | None) -> bool:
        """Whether that is the value, but for rounding."""
        if value is None or self.value is None:
            return value == self.value
        return math.isclose(value, self.value, rel_tol=1e-6, abs_tol=1e-9)


def figures_of(graph: Graph, days: Sequence[Day], grading: Grading, edges: Edges) -> list[Figures]:
    """The values of a user's own measure cannot be counted, so the days keep them."""
    counts = count_days(graph, days)
    solvable = [index for index, (_, routes) in enumerate(counts) if routes]
    values = [day.value if grading.is_own else None for day in days]
    if grading.is_measured:
        measurable = [index for index in solvable if counts[index][0]]
        measured = grading.measure(graph, pair_table([days[index] for index in measurable]))
        for index, value in zip(measurable, measured.tolist(), strict=True):
            values[index] = None if math.isnan(value) else value
    numbers = [routes for _, routes in counts] if grading.is_routes else np.array(values, float)
    figures = []
    for day, (par, routes), value, band in zip(days, counts, values, grading.bands(numbers, edges), strict=True):
        unrated = grading.is_own and value is None and day.band is None  # as a pinned pair may be
        figures.append(Figures(par, routes, int(band) if routes and not unrated else None, value))
    return figures


def count_days(graph: Graph, days: Sequence[Day]) -> list[Count]:
    """Each day's par and routes."""
    ends = [tuple(sorted(pair)) for pair in word_indices(graph, days).tolist()]
    wanted = sorted({pair for pair in ends if pair[0] >= 0})
    batches = [wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH)]
    counts = chain.from_iterable(in_threads(partial(_count_batch, graph), batches, "Counting routes"))
    found = dict(zip(wanted, counts, strict=True))
    return [found.get(pair, (None, 0)) for pair in ends]


def word_indices(graph: Graph, days: Sequence[Day]) -> np.ndarray:
    """Each day's start and target, with -1 for a word that is not in play."""
    index = index_of(graph)
    numbers = [index.positions.get(index.fold(word), -1) for day in days for word in (day.start, day.target)]
    return np.array(numbers, np.int64).reshape(-1, 2)


def _count_batch(graph: Graph, pairs: list[tuple[int, ...]]) -> list[Count]:
    """One sweep settles the pairs whose routes are all shortest ones, far sooner than a search for each."""
    cap, ends = graph.rules.max_steps, np.array(pairs)
    chosen = np.unique(ends)
    with Meter("Counting routes", len(pairs), quiet=True) as meter, meter.alone():
        table = rate_pairs(index_of(graph), chosen, cap, None, 1)
        starts, targets = (chosen[table[side].cat.codes] for side in ("start", "target"))
        rows = np.flatnonzero(np.isin(starts * len(graph) + targets, ends[:, 0] * len(graph) + ends[:, 1]))
        columns = (np.asarray(one)[rows].tolist() for one in (starts, targets, table["par"], table["routes"]))
        found: dict[tuple[int, ...], Count] = {(s, t): (par, n) for s, t, par, n in zip(*columns, strict=True)}
        for pair in pairs:
            if pair not in found:
                start, target = index_of(graph).spell(pair)
                par = graph.par(start, target)
                found[pair] = par, 0 if par is None or par > (cap or par) else graph.count_routes(start, target)
            meter.advance()
    return [found[pair] for pair in pairs]


def settings_in_force(graph: Graph, calendar: Calendar, edges: object = None) -> Settings:
    """The calendar's settings. One that was never banded takes the measure that is usual under the rules."""
    settings = calendar.settings
    if calendar.edges is not None or "by" in settings or "own_pairs" in settings:
        return settings
    return Grading.asked(default_measure(graph, settings, edges), None, None, None).recorded_in(settings)


def edges_of(graph: Graph, calendar: Calendar) -> Edges:
    """The calendar's own edges, or else those of the eligible pairs."""
    if calendar.edges is not None:
        return calendar.edges
    if (grading := Grading.of(settings_in_force(graph, calendar))).is_own:
        raise WordlabError(f"The calendar's bands follow {calendar.by}, but it has no edges. Give rate() `edges=`.")
    known = _default_edges.setdefault(graph, {})
    if grading not in known:
        try:
            known[grading] = _septiles(graph, Settings(), grading)
        except ImpossibleError:
            return _own_septiles(graph, calendar, grading)
    return known[grading]


def edges_under(graph: Graph, calendar: Calendar, grading: Grading) -> Edges:
    """The edges that a calendar would have by a built-in measure: its own, if that is the one it follows.

    They are drawn over the pairs that pass its filters; under other rules, the usual ones; and if none does, its own.
    """
    settings, same_rules = calendar.settings, calendar.rules in (None, graph.rules)
    same_player = not MEASURES[grading.by].is_estimate or settings.player == grading.player
    if calendar.edges is not None and same_rules and settings.by == grading.by and same_player:
        return calendar.edges
    try:
        return _septiles(graph, settings if same_rules else Settings(), grading)
    except ImpossibleError:
        return _own_septiles(graph, calendar, grading)


def _septiles(graph: Graph, settings: Settings, grading: Grading) -> Edges:
    pairs = passing_pairs(graph, settings)[0]
    pairs = grading.directed(pairs[banded_rows(pairs)])
    return grading.edges(None, pairs["routes"] if grading.is_routes else grading.measure(graph, pairs))


def _own_septiles(graph: Graph, calendar: Calendar, grading: Grading) -> Edges:
    counts = count_days(graph, calendar.days)
    solvable = [day for day, (par, routes) in zip(calendar, counts, strict=True) if par and routes]
    values = [n for _, n in counts if n] if grading.is_routes else grading.measure(graph, pair_table(solvable))
    return grading.edges(None, values if len(values) else [1])


def pair_table(days: Sequence[Day]) -> pd.DataFrame:
    return pd.DataFrame({side: pd.Series([getattr(d, side) for d in days], dtype=str) for side in ("start", "target")})
