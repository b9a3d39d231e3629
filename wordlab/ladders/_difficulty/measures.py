"""Measures of difficulty, for a whole table of pairs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import in_threads
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.chain import Chain, Goals, goals_of
from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.lanes import LANES
from wordlab.ladders._difficulty.player import Player, as_player
from wordlab.ladders._difficulty.shortest import COLUMNS, measure_shortest
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.compact import UNREACHED
from wordlab.ladders._network.counting import EXACT_BELOW, fit_int64
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._pairs.table import word_codes


@runtime_checkable
class CalendarLike(Protocol):
    """A Calendar, to the modules that come before it."""

    @property
    def settings(self) -> Any: ...
    def to_frame(self) -> pd.DataFrame: ...


Pairs: TypeAlias = pd.DataFrame | CalendarLike | Iterable[tuple[str, str]]


def measure(
    graph: Graph,
    pairs: Pairs,
    measures: str | Iterable[str] | None = None,
    *,
    player: Player | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """The table with a column for each measure of difficulty, or each of those named, taken from start to target.

    ``ladders.MEASURES`` says what each one means. The default `player` is the one that a calendar's bands follow, and
    else ``Player()``.

    A measure is missing where the pair cannot be solved; its route counts and solve_chance are then 0. A word that is
    not in play raises `UnknownWordError`, but a calendar's day with one has no measures, and is named in a warning.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> measure(Graph(Lexicon.default()), [("ought", "speak")], ["par", "routes"])
       start target  par  routes
    0  ought  speak    5    4893
    """
    index, table = index_of(graph), as_pair_table(pairs)
    names = list(dict.fromkeys(MEASURES if measures is None else _checks.word_list("measures", measures)))
    for name in names:
        if name not in MEASURES:
            near = _checks.did_you_mean(str(name), MEASURES)
            raise WordlabError(f"{_checks.brief(name)} is no measure.{near} They are {', '.join(MEASURES)}.")
    known = in_play(index, table, "without measures") if isinstance(pairs, CalendarLike) else slice(None)
    rows = table[known]
    found = measure_indices(index, *pair_indices(index, rows), names, player_for(pairs, player), threads)
    columns = {name: _column(name, found[name], rows.index) for name in names}
    if len(rows) < len(table):
        columns = {name: one.astype("Int64") if one.dtype.kind == "i" else one for name, one in columns.items()}
    return table.assign(**columns)


def player_for(pairs: object, player: object) -> Player:
    """The player that was given, or else a calendar's own."""
    return pairs.settings.player if player is None and isinstance(pairs, CalendarLike) else as_player(player)


def in_play(index: WordIndex, pairs: pd.DataFrame, fate: str) -> np.ndarray:
    """For each pair, whether the graph has both words. A warning says that the others are left to their `fate`."""
    words, starts, targets = word_codes(pairs)
    present = np.array([word in index for word in words], bool)
    known = present[starts] & present[targets]
    if len(known) and not known.any():
        raise WordlabError("None of the pairs is in play. Check the word list and the rules.")
    if not known.all():
        warn(f"Not in play, so left {fate}: {_checks.listed([word for word in words if word not in index])}.")
    return known


def as_pair_table(pairs: object) -> pd.DataFrame:
    if isinstance(pairs, CalendarLike):
        return pairs.to_frame()
    if isinstance(pairs, pd.DataFrame):
        return pairs
    rows = [] if isinstance(pairs, str) else _checks.several("pairs", pairs)
    rows = [rows] if len(rows) == 2 and all(isinstance(word, str) for word in rows) else rows
    if isinstance(pairs, str) or not all(isinstance(row, tuple | list) and len(row) == 2 for row in rows):
        raise WordlabError(
            "pairs must be a table with start and target, a Calendar, or a list such as [('ought', 'speak')]."
        )
    return pd.DataFrame(rows, columns=["start", "target"])


def pair_indices(index: WordIndex, pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    words, starts, targets = word_codes(pairs)
    numbers = index.find_all(words)
    return numbers[starts], numbers[targets]


def pairs_in_play(index: WordIndex, pairs: object) -> tuple[np.ndarray, np.ndarray]:
    """Starts and targets as numbers. A calendar's days that are not in play are left out, with a warning."""
    table = as_pair_table(pairs)
    return pair_indices(index, table[in_play(index, table, "out")] if isinstance(pairs, CalendarLike) else table)


def by_targets(targets: np.ndarray) -> list[np.ndarray]:
    """The rows in blocks, each of up to `LANES` different targets."""
    blocks = ((np.cumsum(np.bincount(targets) > 0) - 1) // LANES).astype(np.uint16)[targets]  # few bits sort fast
    order = np.argsort(blocks, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1) if len(order) else []


def measure_indices(
    index: WordIndex,
    starts: np.ndarray,
    targets: np.ndarray,
    names: list[str],
    player: Player,
    threads: int | None = None,
) -> dict[str, np.ndarray]:
    chain = Chain(index, player, quick=True) if any(MEASURES[name].is_estimate for name in names) else None
    job, blocks = partial(_measure_block, index, names, chain), by_targets(targets)
    tasks = [(starts[rows], targets[rows]) for rows in blocks]
    parts = list(in_threads(job, tasks, "Measuring pairs", threads))
    order = np.empty(len(starts), np.int64)
    order[np.concatenate(blocks or [order])] = np.arange(len(starts))
    return {name: np.concatenate([part[name] for part in parts] or [np.empty(0)])[order] for name in names}


def _measure_block(
    index: WordIndex, names: list[str], chain: Chain | None, task: tuple[np.ndarray, np.ndarray]
) -> dict[str, np.ndarray]:
    cap, starts = index.rules.max_steps, task[0]
    targets, lanes = np.unique(task[1], return_inverse=True)
    goals = goals_of(index, targets, None if "par" in names else cap)
    par = _reached(goals.steps[starts, lanes])
    rows = np.flatnonzero((par > 0) & (par <= (cap or np.inf)))  # those that can be solved
    found = {name: np.full(len(starts), np.nan) for name in names} | {"par": par}
    if wanted := [name for name in names if name in COLUMNS]:
        spare = np.minimum(min(cap, 2 * len(index)) - par[rows], 2).astype(np.int64) if cap else np.zeros_like(rows)
        table = _shortest(index, goals, np.stack([starts[rows], lanes[rows], spare], axis=1))
        for name in wanted:
            found[name][rows] = table[:, COLUMNS.index(name)]
        for name, usable in [("routes", None), ("familiar_routes", index.familiar)]:
            if name in names:  # with steps to spare, or past what a float holds, the routes at par do not tell
                unsure = rows[(spare > 0) | ~(found[name][rows] < EXACT_BELOW)]
                found[name][unsure] = 0
                counts = found[name] = np.nan_to_num(found[name]).astype(np.int64).astype(object)
                counts[par == 0] = 1
                for lane in np.unique(lanes[unsure]):
                    own = unsure[lanes[unsure] == lane]
                    counts[own] = index.count_routes_to(starts[own], int(targets[lane]), usable)
    if "familiar_par" in names:
        found["familiar_par"] = _reached(index.steps_to(targets, usable=index.familiar)[starts, lanes])
    if chain is not None:
        chance, moves = found["solve_chance"], found["expected_moves"] = (par == 0) * 1.0, np.where(par == 0, 0, np.nan)
        if len(rows):
            cells = np.stack([starts[rows], lanes[rows], chain.horizon(par[rows])], axis=1)
            chance[rows], moves[rows] = chain.outcomes(goals, cells, "expected_moves" in names)
    return found


def _shortest(index: WordIndex, goals: Goals, pairs: np.ndarray) -> np.ndarray:
    features, order = features_of(index), np.argsort(pairs[:, 1], kind="stable")
    steps, shared = (np.ascontiguousarray(one.T) for one in (goals.steps.view(np.uint32), goals.shared))
    table = measure_shortest(features.links, features.moved, features.rank, index.familiar, steps, shared, pairs[order])
    return table[np.argsort(order)]


def _reached(steps: np.ndarray) -> np.ndarray:
    return np.where(steps == UNREACHED, np.nan, steps)


def _column(name: str, values: np.ndarray, index: pd.Index) -> pd.Series:
    if (kind := MEASURES[name].kind) == "routes":
        return pd.Series(fit_int64(values.astype(object)), index)
    return pd.Series(values, index, float if kind != "count" else "Int64" if np.isnan(values).any() else "int64")
