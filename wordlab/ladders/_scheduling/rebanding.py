"""The bands that pairs or days would have under another measure."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pandas as pd

from wordlab._checks import listed
from wordlab._errors import warn
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._difficulty.measures import Pairs, as_pair_table, in_play, measure, measure_column, player_for
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._scheduling.figures import count_days, edges_of, edges_under, figures_of, settings_in_force
from wordlab.ladders._scheduling.grading import Grading


def reband(
    graph: Graph, pairs: Pairs, by: str, *, player: Player | None = None, edges: Iterable[float] | None = None
) -> pd.DataFrame:
    """Band pairs, or a calendar's days, by one of the built-in measures. To change the calendar, use `rate`.

    Parameters
    ----------
    by : str
        As in `schedule`.
    player : Player, optional
        The default is the one that a calendar's bands follow, and else ``Player()``.
    edges : iterable of numbers, optional
        The default is the septiles of the table, or of the pairs that pass a calendar's filters. A calendar that
        already follows this measure and player keeps its own.

    Returns
    -------
    DataFrame
        The table with the measure and its band. A band that it had becomes `was`, and `change` is above 0 for
        harder. ``attrs["edges"]`` has the edges.

    Raises
    ------
    WordlabError
        If the measure is unknown, or none of the pairs is in play.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> week = ladders.schedule(graph, "2027-01-04", days=7)
    >>> list(reband(graph, week, "trap_rate", edges=[0.05, 0.2]).columns)
    ['date', 'start', 'target', 'trap_rate', 'was', 'band', 'change']
    """
    graph, player = as_graph(graph), player_for(pairs, player)
    grading, calendar = Grading.asked(by, None, player, None), pairs if isinstance(pairs, Calendar) else None
    table = as_pair_table(pairs)
    known = in_play(index_of(graph), table, "without a band")
    if calendar is not None:
        table = table[["date", "start", "target", "band"]].astype({"band": "Int64"})
        if bare := [row for row, day in enumerate(calendar) if day.routes is None and known[row]]:
            days, own = [calendar.days[row] for row in bare], Grading.of(settings_in_force(graph, calendar))
            table.loc[bare, "band"] = [now.band for now in figures_of(graph, days, own, edges_of(graph, calendar))]
        edges = edges_under(graph, calendar, grading) if edges is None else edges
        solvable = np.array([routes > 0 for _, routes in count_days(graph, calendar.days)], bool)
        if dates := [day.date for day, stuck in zip(calendar, known & ~solvable, strict=True) if stuck]:
            warn(f"No route under these rules, so left without a band: {listed(dates)}.")
        known &= solvable

    rows = table[known]
    values = measure(graph, rows, by)[by].to_numpy() if grading.is_routes else measure_column(graph, rows, by, player)
    limits = grading.edges(edges, values)

    def spread(column: np.ndarray, kind: str | None = None) -> pd.Series:
        return pd.Series(column, np.flatnonzero(known), kind).reindex(range(len(table))).set_axis(table.index)

    table = table.drop(columns=["was", "change"], errors="ignore").assign(**{by: spread(values)})
    if "band" in table:
        table["was"] = table.pop("band").astype("Int64")
    table["band"] = spread(grading.bands(values, limits), "Int64")
    if "was" in table:
        table["change"] = table["band"] - table["was"]
    table.attrs |= {"edges": limits, "by": by}
    return table
