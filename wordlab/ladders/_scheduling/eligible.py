"""The pairs that are fit to be puzzles."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from wordlab import _checks
from wordlab.ladders._calendar.settings import FILTERS, Settings
from wordlab.ladders._candidates.meaning import add_meaning
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.filters import banded_rows, passing_pairs, with_options
from wordlab.ladders._scheduling.grading import Grading, default_measure
from wordlab.ladders._scheduling.pool import least_familiarity
from wordlab.words._vectors.vectors import Vectors, vectors_for


def eligible_pairs(
    graph: Graph,
    *,
    par: int | Iterable[int] | None = None,
    words: Iterable[str] | None = None,
    familiar_only: bool = True,
    allow_inflected: bool = False,
    allow_blocked: bool = False,
    max_shared_letters: int | str | None = "auto",
    need_familiar_route: bool | None = None,
    edges: Iterable[float] | None = None,
    vectors: Vectors | None = None,
    by: str | None = None,
    player: Player | None = None,
    audience: str = "family",
    target: str | None = None,
) -> pd.DataFrame:
    """The pairs that `schedule` chooses from, with bands drawn over them.

    Parameters
    ----------
    par : int or iterable of int, optional
        The default is the cap, or the word length if that is less and moves rearrange. Without a cap, it is the
        word length and the two numbers above it.
    words : iterable of str, optional
        The words that may start or end a pair. Without it, names and function words such as THOSE may not.
    familiar_only, allow_inflected, allow_blocked : bool
        Which words may start or end a pair. Unless blocked words are allowed, it also needs a route without them.
    max_shared_letters : int, "auto" or None
        The most different letters that start and target may have in common, or None for any. "auto" is as few
        as the rules and the par allow: none under the default rules.
    need_familiar_route : bool, optional
        Whether a pair needs a route whose middle words are all familiar. By default it does, unless very few have one.
    edges : iterable of numbers, optional
        Band edges. The default cuts these pairs into seven equal parts.
    vectors : Vectors, optional
        The default is `Vectors.default` for English, and else the language's spaCy model if it is installed.
    by : str, optional
        The built-in measure that the bands follow. The default is "routes" for one par, and "solve_chance" for
        several. Another than "routes" gets a column. It is measured from start to target, and about half of the
        pairs are turned round first, always the same ones.
    player : Player, optional
        The simulated player, for the measures that have one.
    audience : {"family", "general", "any"}
        Whom the start, the target and some route must suit; see `Lexicon.suits`. Unless it is "any", pairs whose
        words are harmless alone and not together are left out too.
    target : str, optional
        The one word that every pair ends in.

    Returns
    -------
    DataFrame
        The columns of `Graph.pairs`, then similarity, the familiarity of the less known word, and relatedness.

    Raises
    ------
    ImpossibleError
        If no pair is left. The message names the filter that removed the last.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> list(eligible_pairs(Graph(Lexicon.default())).columns)
    ['start', 'target', 'par', 'routes', 'band', 'similarity', 'familiarity', 'relatedness']
    """
    filters = {name: value for name, value in locals().items() if name in FILTERS}
    settings = with_options(graph, Settings(), filters)
    edges = None if edges is None else _checks.several("edges", edges)
    by = default_measure(graph, settings, edges) if by is None else by
    grading, pairs = Grading.asked(by, None, player, None), passing_pairs(graph, settings)[0]
    pairs = grading.directed(pairs[banded_rows(pairs)].drop(columns="fair").reset_index(drop=True))
    if not grading.is_routes:
        pairs[by] = grading.measure(graph, pairs)
    limits = grading.edges(edges, pairs[by])
    pairs.insert(4, "band", grading.bands(pairs[by], limits))
    pairs.attrs |= {"edges": limits, "language": graph.lexicon.language} | ({} if grading.is_routes else {"by": by})
    pairs = add_meaning(pairs, vectors_for(graph.lexicon.language, vectors))
    relatedness = pairs.pop("relatedness")
    return pairs.assign(familiarity=least_familiarity(index_of(graph), pairs), relatedness=relatedness)
