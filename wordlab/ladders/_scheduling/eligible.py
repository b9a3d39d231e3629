"""The pairs that are fit to be puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import ImpossibleError
from wordlab._runtime.work import Meter
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._network import compact as _network
from wordlab.ladders._pairs.table import rate_pairs, word_codes
from wordlab.ladders._rules import Rules
from wordlab.ladders._scheduling.meaning import with_similarity
from wordlab.words import Vectors
from wordlab.words._vectors import vectors_for

if TYPE_CHECKING:
    from wordlab.ladders._difficulty.player import Player


class Filters(NamedTuple):
    par: int | Iterable[int] | None = None
    words: Iterable[str] | None = None
    familiar_only: bool = True
    allow_inflected: bool = False
    allow_blocked: bool = False
    max_shared_letters: int | None = 0
    need_familiar_route: bool = False


def eligible_pairs(
    graph: Graph,
    *,
    par: int | Iterable[int] | None = None,
    words: Iterable[str] | None = None,
    familiar_only: bool = True,
    allow_inflected: bool = False,
    allow_blocked: bool = False,
    max_shared_letters: int | None = 0,
    need_familiar_route: bool = False,
    edges: Iterable[float] | None = None,
    vectors: Vectors | None = None,
    by: str = "routes",
    player: Player | None = None,
) -> pd.DataFrame:
    """The pairs that `schedule` chooses from, with bands drawn over them.

    The columns are those of `Graph.pairs`, then similarity, and the familiarity of the less known word.

    Parameters
    ----------
    graph : Graph
    par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, edges
        As in `Graph.pairs`, with a puzzle's defaults. Unless blocked words are allowed, a pair also needs a
        route that avoids them. Without a cap, `par` defaults to the word length and the two numbers above it.
    need_familiar_route : bool
        Whether a pair needs a route whose middle words are all familiar.
    vectors : Vectors, optional
        The default is `Vectors.default` for English, and else none.
    by : str
        The built-in measure that the bands follow. Another than "routes" gets a column. It is measured from
        start to target, and about half of the pairs are turned round first, always the same ones.
    player : Player, optional
        The simulated player, for the measures that have one.

    Raises
    ------
    ImpossibleError
        If no pair is left. The message names the filter that removed the last.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> list(eligible_pairs(Graph(Lexicon.default())).columns)
    ['start', 'target', 'par', 'routes', 'band', 'similarity', 'familiarity']
    """
    filters = Filters(
        par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, need_familiar_route
    )
    grading = Grading.asked(by, None, player, None)
    pairs = rated_pool(as_graph(graph), filters)[0]
    if not grading.is_routes:
        pairs = mixed_directions(pairs)
        pairs[by] = grading.measure(graph, pairs)
    limits = grading.edges(edges, pairs[by])
    pairs.insert(4, "band", grading.bands(pairs[by], limits))
    pairs.attrs |= {"edges": limits} | ({} if grading.is_routes else {"by": by})
    pairs = add_similarity(pairs, vectors_for(graph.lexicon.language, vectors))
    used, starts, targets = word_codes(pairs)
    familiarity = index_of(graph).familiarity[[index_of(graph).find(word) for word in used]]
    return pairs.assign(familiarity=np.minimum(familiarity[starts], familiarity[targets]))


def add_similarity(pairs: pd.DataFrame, vectors: Vectors | None) -> pd.DataFrame:
    return with_similarity(pairs, vectors) if vectors else pairs.assign(similarity=np.nan)


def mixed_directions(pairs: pd.DataFrame) -> pd.DataFrame:
    """Turn about half of the pairs round, by their spelling alone. Else each start would precede its target."""
    words, starts, targets = word_codes(pairs)
    odd = np.array([crc32(word.encode()) % 2 for word in words])
    kept, start, target = odd[starts] == odd[targets], pairs["start"], pairs["target"]
    return pairs.assign(start=start.where(kept, target), target=target.where(kept, start))


def default_pars(rules: Rules) -> list[int]:
    return [rules.max_steps] if rules.max_steps else list(range(rules.length, rules.length + 3))


def rated_pool(graph: Graph, filters: Filters) -> tuple[pd.DataFrame, str]:
    """The pairs that pass the filters, and a sentence on how many words each filter left."""
    stages = index_of(graph).choose(
        filters.words, filters.familiar_only, filters.allow_inflected, filters.allow_blocked
    )
    left = "".join(f", {int(kept.sum()):,} after {name}" for name, kept in stages[1:])
    funnel = f"The rules allow {counted(len(graph), 'word')} of {graph.lexicon.name}{left}."
    chosen = np.flatnonzero(stages[-1][1])
    pars = default_pars(graph.rules) if filters.par is None else _checks.several("par", filters.par)

    pairs = rate_pairs(graph, chosen, pars, filters.max_shared_letters, None)
    if not len(pairs):
        raise ImpossibleError(
            f"No pair is eligible: {_why_none(graph, stages, pars, filters.max_shared_letters)} {funnel}"
        )
    usable = np.ones(len(graph), bool)
    for wanted, words, cause in [
        (
            not filters.allow_blocked,
            ~index_of(graph).blocked,
            "uses a blocked word. Pass allow_blocked=True, or unblock some",
        ),
        (
            _checks.flag("need_familiar_route", filters.need_familiar_route),
            index_of(graph).familiar,
            "uses a rare word. Pass need_familiar_route=False",
        ),
    ]:
        if wanted:
            usable &= words
            pairs = pairs[has_route(graph, pairs, usable)].reset_index(drop=True)
        if not len(pairs):
            raise ImpossibleError(f"No pair is eligible: every route of each {cause}. {funnel}")
    return pairs, funnel


def has_route(graph: Graph, pairs: pd.DataFrame, usable: np.ndarray) -> np.ndarray:
    """For each pair, whether one of its counted routes has only usable words in the middle."""
    found, passable = np.ones(len(pairs), bool), _network.nodes_with(index_of(graph).network, usable)
    if passable.all():
        return found
    words, starts, targets = word_codes(pairs)
    indices = np.array([index_of(graph).find(word) for word in words])
    pars, order = pairs["par"].to_numpy(), np.argsort(starts, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(starts[order])) + 1)
    with Meter("Checking routes", len(groups)) as meter:
        for rows in groups:
            steps = _network.word_steps(index_of(graph).network, indices[starts[rows[0]]], passable)
            steps = steps[indices[targets[rows]]]
            found[rows] = (steps > 0) & (steps <= (graph.rules.max_steps or pars[rows]))
            meter.advance()
    return found


def _why_none(graph: Graph, stages: list[tuple[str, np.ndarray]], pars: list[int], max_shared: int | None) -> str:
    at_par = f"par {' or '.join(map(str, pars))}"
    if max_shared is not None and len(rate_pairs(graph, np.flatnonzero(stages[-1][1]), pars, None, None)):
        return f"each pair of {at_par} has more letters in common than max_shared_letters={max_shared}. Raise it."
    for (_, kept), (name, _) in zip(stages[-2::-1], stages[:0:-1], strict=True):
        if len(rate_pairs(graph, np.flatnonzero(kept), pars, None, None)):
            return f"{name} removes the last pair of {at_par}. Change that option."
    return (
        f"none has {at_par}; the greatest par here is {graph.stats()['diameter']}. "
        "Choose another with par= or max_steps, or use a larger word list."
    )
