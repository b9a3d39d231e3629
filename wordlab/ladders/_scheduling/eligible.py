"""The pairs that are fit to be puzzles."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pandas as pd

from wordlab.ladders._calendar.settings import FILTERS, Settings
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.filters import passing_pairs, with_options
from wordlab.ladders._scheduling.grading import Grading
from wordlab.ladders._scheduling.meaning import add_similarity
from wordlab.words._vectors import Vectors, vectors_for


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

    Returns
    -------
    DataFrame
        The columns of `Graph.pairs`, then similarity, and the familiarity of the less known word.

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
    filters = {name: value for name, value in locals().items() if name in FILTERS}
    grading = Grading.asked(by, None, player, None)
    pairs = passing_pairs(graph, with_options(graph, Settings(), filters))[0]
    if not grading.is_routes:
        pairs = grading.directed(pairs)
        pairs[by] = grading.measure(graph, pairs)
    limits = grading.edges(edges, pairs[by])
    pairs.insert(4, "band", grading.bands(pairs[by], limits))
    pairs.attrs |= {"edges": limits, "language": graph.lexicon.language} | ({} if grading.is_routes else {"by": by})
    pairs = add_similarity(pairs, vectors_for(graph.lexicon.language, vectors))
    used, starts, targets = word_codes(pairs)
    familiarity = index_of(graph).familiarity[index_of(graph).find_all(used)]
    return pairs.assign(familiarity=np.minimum(familiarity[starts], familiarity[targets]))
