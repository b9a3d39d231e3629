"""The bands that pairs or days would have under another measure."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pandas as pd

from wordlab._checks import listed
from wordlab._errors import WordlabError, warn
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._eligible import as_graph, eligible_pairs
from wordlab.ladders._grading import Grading
from wordlab.ladders._graph import Graph
from wordlab.ladders._measures import Pairs, as_pair_table, measure, measure_column
from wordlab.ladders._pairs import word_codes
from wordlab.ladders._player import Player
from wordlab.ladders._rating import preview


def reband(
    graph: Graph, pairs: Pairs, by: str, *, player: Player | None = None, edges: Iterable[float] | None = None
) -> pd.DataFrame:
    """Band pairs, or a calendar's days, by one of the built-in measures. The calendar itself does not change.

    The table gains the measure and its band. A band that it had becomes `was`, and `change` is above 0 for harder.
    ``attrs["edges"]`` has the edges.

    Parameters
    ----------
    graph : Graph
    pairs : DataFrame or Calendar
    by : str
        As in `schedule`.
    player : Player, optional
    edges : iterable of numbers, optional
        The default is the septiles of the table, or for a calendar those of `eligible_pairs`.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> week = ladders.schedule(graph, "2027-01-04", days=7)
    >>> list(reband(graph, week, "trap_rate", edges=[0.05, 0.2]).columns)
    ['date', 'start', 'target', 'trap_rate', 'was', 'band', 'change']
    """
    graph, grading = as_graph(graph), Grading.asked(by, None, player, None)
    if isinstance(pairs, Calendar):
        edges = eligible_pairs(graph, by=by, player=player).attrs["edges"] if edges is None else edges
        pairs = preview(graph, pairs, None, None).to_frame()[["date", "start", "target", "band"]]
    table = as_pair_table(pairs)
    words, starts, targets = word_codes(table)
    in_play = np.array([word in graph for word in words], bool)
    known = in_play[starts] & in_play[targets]
    if not known.any():
        raise WordlabError("None of the pairs is in play. Check the word list and the rules.")
    if not known.all():
        warn(f"Not in play, so left without a band: {listed([word for word in words if word not in graph])}.")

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
