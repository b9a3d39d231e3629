"""Several sets of rules, or several word lists, on one yardstick."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import ImpossibleError, WordlabError
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.filters import coded, take
from wordlab.ladders._candidates.meaning import plain_chance
from wordlab.ladders._difficulty.measures import measure
from wordlab.ladders._difficulty.player import Player, as_player, unfitted
from wordlab.ladders._graph import Graph
from wordlab.ladders._pairs.table import pair_table, word_kind
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.words._vectors.vectors import Vectors, no_vectors

_SAMPLE, _DRAWS = 4000, 20_000  # pairs for the spread of a measure, and for the bands of the related ones
_SPREAD = {"hard_chance": 0.1, "median_chance": 0.5, "easy_chance": 0.9}


def compare_rules(
    graphs: Mapping[str, Graph], *, vectors: Vectors | None = None, player: Player | None = None
) -> pd.DataFrame:
    """What each graph would give a daily game. `plots.comparison` draws the same dict.

    Returns
    -------
    DataFrame
        A row for each name.

        - puzzles: the pairs of `eligible_pairs`. words: the starts and targets among them.
        - hard_chance, median_chance, easy_chance: the simulated player's chance to solve, at the 10th, 50th and
          90th percentile of up to 4,000 of the puzzles.
        - good_days: how long the plainly related pairs would last, if each week takes one from every band and words
          may return. It is an expected number, from the vectors alone, so the bundled grades favour no rules. An
          editor would have to find some of those pairs; `stock` counts the ones that `schedule` can find itself.
        - note: why a figure is missing, or is to be doubted.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> from wordlab.ladders import Rules
    >>> graphs = {f"cap {cap}": Graph(Lexicon.default(), Rules(max_steps=cap)) for cap in (4, 5)}
    >>> compare_rules(graphs)["good_days"].idxmax()
    'cap 4'
    """
    rows = {name: _row(graph, vectors, player) for name, graph in named_graphs(graphs).items()}
    kinds = {"puzzles": int, "words": int, **dict.fromkeys(_SPREAD, float), "good_days": "Int64", "note": str}
    return pd.DataFrame(list(rows.values()), list(rows), list(kinds)).astype(kinds)


def named_graphs(graphs: object) -> Mapping[str, Graph]:
    if not isinstance(graphs, Mapping) or not graphs:
        raise WordlabError(f"Give a dict of graphs, such as {{'now': graph}}, not {_checks.brief(graphs)}.")
    for name, graph in graphs.items():
        _checks.instance(repr(name), graph, Graph, "ladders.Graph(lexicon, rules)")
    return graphs


def sampled_pairs(graph: Graph) -> pd.DataFrame:
    """Some of the eligible pairs, always the same, with their par and routes. There may be none."""
    try:
        pool = _scheduler(graph).pool
    except ImpossibleError:
        return pd.DataFrame(columns=["start", "target", "par", "routes"])
    rows = np.flatnonzero(pool.banded)
    pairs = take(pool.pairs, np.random.default_rng(0).choice(rows, min(len(rows), _SAMPLE), replace=False))
    words, starts, targets = coded(pool.index, pairs)
    return pair_table(pairs._replace(starts=starts, targets=targets), word_kind(words))


def _scheduler(graph: Graph, vectors: Vectors | None = None, player: Player | None = None) -> Scheduler:
    return Scheduler(graph, Calendar((), settings=Settings(player=as_player(player))), None, vectors)


def _row(graph: Graph, vectors: Vectors | None, player: Player | None) -> dict[str, Any]:
    scheduler = _scheduler(graph, vectors, player)
    try:
        pool = scheduler.pool
    except ImpossibleError as error:
        return {"puzzles": 0, "words": 0, "good_days": 0, "note": str(error)}
    words, starts, targets = coded(pool.index, take(pool.pairs, rows := np.flatnonzero(pool.banded)))
    chances = measure(graph, sampled_pairs(graph), ["solve_chance"], player=player)["solve_chance"]
    row: dict[str, Any] = {"puzzles": len(rows), "words": len(words)}
    row |= {name: round(chances.quantile(share), 3) for name, share in _SPREAD.items()}
    notes = [unfitted(graph.rules)]
    if pool.vectors is None:
        notes.append(f"Good days cannot be told from others. {no_vectors(graph.lexicon.language)}")
    else:
        plain = plain_chance(words, starts, targets, pool.vectors)
        if (unknown := np.isnan(plain).mean()) < 1:
            row["good_days"] = _good_days(scheduler, rows, np.nan_to_num(plain))
        if unknown > 0.05:
            notes.append(f"The link of {unknown:.0%} of the puzzles cannot be judged, since a word has no vector.")
    return row | {"note": " ".join(filter(None, notes))}


def _good_days(scheduler: Scheduler, rows: np.ndarray, plain: np.ndarray) -> int:
    """Until the first band runs out. Pairs are drawn in proportion to their chance, so that few need be measured."""
    total = np.cumsum(plain)
    drawn = rows[np.searchsorted(total, (np.arange(_DRAWS) + 0.5) / _DRAWS * total[-1])]
    drawn, times = np.unique(drawn, return_counts=True)
    bands = scheduler.grading.bands(scheduler.pool.values(drawn), scheduler.edges)
    weeks = min(times[bands == band].sum() / days for band, days in Counter(scheduler.week).items())
    return round(7 * weeks * total[-1] / _DRAWS)
