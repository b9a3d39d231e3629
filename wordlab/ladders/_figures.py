"""Par, routes, value and band for many days at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordlab._errors import ImpossibleError, WordlabError
from wordlab._work import Meter
from wordlab.ladders._bands import Edges, band_edges
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._day import Day
from wordlab.ladders._eligible import Filters, rated_pool
from wordlab.ladders._grading import Grading
from wordlab.ladders._graph import Graph
from wordlab.ladders._pairs import rate_pairs

_BATCH = 200  # pairs; the sweep rates every pair among their words
_default_edges: WeakKeyDictionary[Graph, Edges | None] = WeakKeyDictionary()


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


def count_days(graph: Graph, days: Sequence[Day]) -> list[tuple[int | None, int]]:
    """Each day's par and routes."""
    index, cap = graph._index, graph.rules.max_steps
    ends = [tuple(sorted(index.get(graph._fold(word), -1) for word in (day.start, day.target))) for day in days]
    wanted = sorted({pair for pair in ends if pair[0] >= 0})
    found: dict[tuple[int, ...], tuple[int | None, int]] = {}
    with Meter("Counting routes", len(wanted)) as meter:
        for at in range(0, len(wanted), _BATCH):
            # One sweep settles all whose routes are the shortest ones, far sooner than a search for each.
            batch = np.array(wanted[at : at + _BATCH])
            chosen = np.unique(batch)
            with meter.alone():
                table = rate_pairs(graph, chosen, cap, None, 1)
            starts, targets = (chosen[table[side].cat.codes] for side in ("start", "target"))
            rows = np.flatnonzero(np.isin(starts * len(graph) + targets, batch[:, 0] * len(graph) + batch[:, 1]))
            columns = (np.asarray(one)[rows].tolist() for one in (starts, targets, table["par"], table["routes"]))
            found |= {(start, target): (par, routes) for start, target, par, routes in zip(*columns, strict=True)}
            for pair in wanted[at : at + _BATCH]:
                if pair not in found:
                    start, target = graph._spell(pair)
                    par = graph.par(start, target)
                    found[pair] = par, 0 if par is None or par > (cap or par) else graph.count_routes(start, target)
                meter.advance()
    return [found.get(pair, (None, 0)) for pair in ends]


def edges_of(graph: Graph, calendar: Calendar) -> Edges:
    """The calendar's own edges; else those of the eligible pairs; and if there are none, of its own days."""
    if calendar.edges is not None:
        return calendar.edges
    if calendar.by != "routes":
        raise WordlabError(f"The calendar's bands follow {calendar.by}, but it has no edges. Give rate() edges=.")
    if graph not in _default_edges:
        try:
            _default_edges[graph] = band_edges(rated_pool(graph, Filters())[0]["routes"])
        except ImpossibleError:
            _default_edges[graph] = None
    return _default_edges[graph] or band_edges([n for _, n in count_days(graph, calendar.days) if n] or [1])


def pair_table(days: Sequence[Day]) -> pd.DataFrame:
    return pd.DataFrame({side: pd.Series([getattr(d, side) for d in days], dtype=str) for side in ("start", "target")})
