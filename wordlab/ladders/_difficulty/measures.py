"""Measures of difficulty, for a whole table of pairs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import in_threads
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._difficulty import player as _player
from wordlab.ladders._difficulty import shortest as _shortest
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._difficulty.player import LANES, Player, as_player
from wordlab.ladders._difficulty.terrain import terrain_of
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._measure_names import ESTIMATES, LABELS
from wordlab.ladders._network import compact as _network
from wordlab.ladders._network import counting as _counting
from wordlab.ladders._pairs.table import word_codes

MEASURES = tuple(LABELS)
_FRACTIONS = ("trap_rate", *ESTIMATES)
Pairs: TypeAlias = pd.DataFrame | Calendar | Iterable[tuple[str, str]]


class _Question(NamedTuple):
    graph: Graph
    names: list[str]
    player: Player
    eases: np.ndarray


def measure(
    graph: Graph,
    pairs: Pairs,
    measures: str | Iterable[str] | None = None,
    *,
    player: Player | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """The table with a column for each measure of difficulty, taken from start to target.

    ================  ==========================================================================================
    par, routes       As in `Graph.par` and `Graph.count_routes`
    familiar_par      The fewest steps through familiar words
    familiar_routes   Of the routes counted, those whose middle words are all familiar
    vocabulary        How many of the words in play, best known first, it takes to make par
    narrowest         The fewest words that the shortest routes offer at one step, which is narrowest_step
    trap_rate         Of the moves that look closer, from words on the shortest routes, the share that cannot
                      finish within the cap, or at par if there is none
    rearranging       The fewest letters that must be moved, in all, to make par
    solve_chance      A model estimate: the chance that the simulated `Player` solves it
    expected_moves    A model estimate: its mean number of turns when it does, false starts included
    ================  ==========================================================================================

    A measure is missing where the pair cannot be solved; its route counts and solve_chance are then 0. A calendar's
    day with a word that is not in play has no measures, and is named in a warning.

    Parameters
    ----------
    graph : Graph
    pairs : DataFrame, Calendar or list of (start, target)
    measures : str or list of str, optional
        The default is all of them.
    player : Player, optional
        The default is the one that a calendar's bands follow, and else ``Player()``.
    threads : int, optional

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> measure(Graph(Lexicon.default()), [("ought", "speak")], ["par", "routes"])
       start target  par  routes
    0  ought  speak    5    4893
    """
    graph, table = as_graph(graph), as_pair_table(pairs)
    names = list(dict.fromkeys(MEASURES if measures is None else _checks.word_list("measures", measures)))
    for name in names:
        if name not in MEASURES:
            near = _checks.did_you_mean(str(name), MEASURES)
            raise WordlabError(f"{_checks.brief(name)} is no measure.{near} They are {', '.join(MEASURES)}.")
    known = in_play(graph, table, "without measures") if isinstance(pairs, Calendar) else slice(None)
    rows = table[known]
    found = measure_indices(graph, *pair_indices(graph, rows), names, player_for(pairs, player), threads)
    columns = {name: _column(name, found[name], rows.index) for name in names}
    if len(rows) < len(table):
        columns = {name: one.astype("Int64") if one.dtype.kind == "i" else one for name, one in columns.items()}
    return table.assign(**columns)


def player_for(pairs: object, player: object) -> Player:
    """The player that was given, or else a calendar's own."""
    if player is None and isinstance(pairs, Calendar):
        return Grading.saved(pairs.settings).simulated()
    return as_player(player)


def in_play(graph: Graph, pairs: pd.DataFrame, fate: str) -> np.ndarray:
    """For each pair, whether the graph has both words. A warning says that the others are left to their `fate`."""
    words, starts, targets = word_codes(pairs)
    present = np.array([word in graph for word in words], bool)
    known = present[starts] & present[targets]
    if len(known) and not known.any():
        raise WordlabError("None of the pairs is in play. Check the word list and the rules.")
    if not known.all():
        warn(f"Not in play, so left {fate}: {_checks.listed([word for word in words if word not in graph])}.")
    return known


def measure_column(graph: Graph, pairs: pd.DataFrame, name: str, player: Player | None = None) -> np.ndarray:
    """One measure as floats, to draw bands over."""
    found = measure_indices(graph, *pair_indices(graph, pairs), [name, "par"], as_player(player))
    values = found[name].astype(float)
    return np.where(found["par"] == 1, len(graph), values) if name == "narrowest" else values  # one move has no neck


def as_pair_table(pairs: object) -> pd.DataFrame:
    if isinstance(pairs, Calendar):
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


def pair_indices(graph: Graph, pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    words, starts, targets = word_codes(pairs)
    indices = np.array([index_of(graph).find(word) for word in words], np.int64)
    return indices[starts], indices[targets]


def by_targets(targets: np.ndarray) -> list[np.ndarray]:
    """The rows in blocks, each of up to `LANES` different targets."""
    blocks = np.unique(targets, return_inverse=True)[1] // LANES
    order = np.argsort(blocks, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1) if len(order) else []


def measure_indices(
    graph: Graph, starts: np.ndarray, targets: np.ndarray, names: list[str], player: Player, threads: int | None = None
) -> dict[str, np.ndarray]:
    question, blocks = _Question(graph, names, player, _player.ease(terrain_of(graph), player)), by_targets(targets)
    tasks = [(starts[rows], targets[rows]) for rows in blocks]
    parts = list(in_threads(partial(_measure_block, question), tasks, "Measuring pairs", threads))
    order = np.argsort(np.concatenate(blocks)) if blocks else np.empty(0, int)
    return {name: np.concatenate([part[name] for part in parts] or [np.empty(0)])[order] for name in names}


def _measure_block(question: _Question, task: tuple[np.ndarray, np.ndarray]) -> dict[str, np.ndarray]:
    graph, names, player, eases = question
    terrain, cap, starts = terrain_of(graph), graph.rules.max_steps, task[0]
    targets, lanes = np.unique(task[1], return_inverse=True)
    shared = terrain.shared(targets)
    found = {name: np.full(len(starts), np.nan, object if name.endswith("routes") else float) for name in MEASURES}
    for lane, target in enumerate(targets.tolist()):
        rows = np.flatnonzero(lanes == lane)
        found["par"][rows] = _steps(graph, starts[rows], target, None)
        if set(names) & set(_shortest.COLUMNS[1:]):
            limit = _shortest.NO_CAP if cap is None else min(cap, 2 * len(graph))
            surveyed = _shortest.survey(terrain, target, shared[:, lane].copy(), starts[rows], limit)
            for name, values in zip(_shortest.COLUMNS, surveyed.T, strict=True):
                found[name][rows] = values
        if "familiar_par" in names:
            found["familiar_par"][rows] = _steps(graph, starts[rows], target, index_of(graph).familiar)
        for name, usable in [("routes", np.ones(len(graph), bool)), ("familiar_routes", index_of(graph).familiar)]:
            if name in names:
                found[name][rows] = _routes(graph, starts[rows], target, usable)

    if set(ESTIMATES) & set(names):
        par = found["par"]
        rows = np.flatnonzero((par > 0) & (par <= (cap or np.inf)))
        found["solve_chance"][:], found["expected_moves"][par == 0] = par == 0, 0
        if len(rows):
            view = _player.outlook(terrain, player, eases, targets, shared)
            cells = np.stack([starts[rows], lanes[rows], _player.horizon(par[rows], cap)], axis=1)
            solves, again, *turns = _player.attempts(
                terrain.links, eases, view, player, cells, "expected_moves" in names
            ).T
            found["solve_chance"][rows] = solves / (1 - again)
            if turns:
                with np.errstate(invalid="ignore"):
                    found["expected_moves"][rows] = 1 + turns[0] / solves + turns[1] / (1 - again)
    return found


def _steps(graph: Graph, starts: np.ndarray, target: int, usable: np.ndarray | None) -> np.ndarray:
    passable = None if usable is None else _network.nodes_with(index_of(graph).network, usable)
    steps = _network.word_steps(index_of(graph).network, target, passable)[starts]
    return np.where(steps == _network.UNREACHED, np.nan, steps)


def _routes(graph: Graph, starts: np.ndarray, target: int, usable: np.ndarray) -> np.ndarray:
    """The counted routes whose middle words are all usable. A node's weight has to include the route's own ends."""
    network, counts = index_of(graph).network, np.ones(len(starts), object)
    others = np.flatnonzero(starts != target)
    groups = [others[usable[starts[others]]], *others[~usable[starts[others]]][:, None]]
    for rows in filter(len, groups):
        words = usable.copy()
        words[[target, starts[rows[0]]]] = True
        narrowed = network._replace(weight=np.bincount(network.node_of, words).astype(np.int64))
        ends = network.node_of[starts[rows]], network.node_of[target]
        counts[rows] = _counting.count_routes(
            narrowed, index_of(graph).node_links, *ends, graph.rules.max_steps, _counting.DEFAULT_BUDGET
        )
    return counts


def _column(name: str, values: np.ndarray, index: pd.Index) -> pd.Series:
    if name.endswith("routes"):
        return pd.Series(_counting.narrowest(values.astype(object)), index)
    return pd.Series(values, index, float if name in _FRACTIONS else "Int64" if np.isnan(values).any() else "int64")
