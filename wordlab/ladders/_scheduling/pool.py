"""The pairs that a calendar's settings allow, with their bands and their worth."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab.ladders._bands import BANDS, Edges
from wordlab.ladders._calendar.settings import PAIR_FILTERS, Settings, without
from wordlab.ladders._difficulty.banding import band_of
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.filters import has_route, passing_pairs
from wordlab.ladders._scheduling.grading import Grading
from wordlab.ladders._scheduling.meaning import add_similarity, theme_fit
from wordlab.words._vectors import Vectors, theme_vectors, vectors_for

THEME_WEIGHT = 0.8
_last: WeakKeyDictionary[Graph, tuple[object, Pool]] = WeakKeyDictionary()  # so that a run of edits is quick


class Pool(NamedTuple):
    pairs: pd.DataFrame  # start, target, par, routes, value, band, similarity, and score, which may be NaN
    edges: Edges
    origin: str  # a sentence on where the pairs came from, for errors
    vectors: Vectors | None
    own_similarity: bool

    def scores(self, rng: np.random.Generator) -> np.ndarray:
        """The pairs of unknown worth come last, in random order."""
        scores = self.pairs["score"].to_numpy()
        return np.where(np.isnan(scores), -1 - rng.random(len(scores)), scores)

    @property
    def vectors_name(self) -> str | None:
        return None if self.own_similarity or self.vectors is None else self.vectors.name


def build_pool(
    graph: Graph, settings: Settings, edges: Iterable[float] | None, vectors: Vectors | None, pairs: pd.DataFrame | None
) -> Pool:
    if pairs is not None:
        return _build(graph, settings, edges, vectors, pairs)
    key, last = (without(settings, "seed", "weekday_bands", "cooldown", "vectors"), vectors), _last.get(graph)
    if last is None or last[0] != key or not isinstance(edges, tuple) or last[1].edges != edges:
        last = _last[graph] = key, _build(graph, settings, edges, vectors, None)
    return last[1]


def _build(
    graph: Graph, settings: Settings, edges: Iterable[float] | None, vectors: Vectors | None, pairs: pd.DataFrame | None
) -> Pool:
    index, grading, theme = index_of(graph), Grading.of(settings), settings.theme
    meaning = (vectors_for if theme is None else theme_vectors)(graph.lexicon.language, vectors)
    if pairs is None:
        pool, origin = passing_pairs(graph, settings)
        pool = pool if grading.is_routes else grading.directed(pool)
    else:
        pool, origin = _own_pool(index, pairs, settings.allow_blocked), "They come from `pairs=`."
        if settings.keys() & PAIR_FILTERS:  # a table offered to a calendar that has filters of its own
            pool = pool[np.isin(_pair_keys(index, pool), _pair_keys(index, passing_pairs(graph, settings)[0]))]
        banded_by = pairs.attrs.get("by", "routes")
        if edges is None and grading.is_routes and banded_by != "routes":
            warn(f"The bands of `pairs=` follow {banded_by}, not routes. To keep them, `pass by={banded_by!r}`.")
        if edges is None and banded_by == grading.by:
            edges = _own_edges(pairs) if grading.is_routes else pairs.attrs.get("edges")
    if settings.countdown:
        pool = pool[pool["routes"] <= settings.countdown["routes"]]

    if grading.is_routes:
        values = pool["routes"].to_numpy()
    else:
        values = grading.column(pool) if grading.is_own or grading.by in pool else grading.measure(graph, pool)
    limits = grading.edges(edges, values)
    pool = pool.filter(["start", "target", "par", "routes", "similarity"])
    pool = pool.assign(value=np.nan if grading.is_routes else values, band=grading.bands(values, limits))
    if avoided := set(map(index.fold, settings.avoid)):
        pool = pool[~(pool["start"].isin(avoided) | pool["target"].isin(avoided))]
        origin += f" `avoid=` names {counted(len(avoided), 'word')}."
    own_similarity = "similarity" in pool and vectors is None
    if not own_similarity:
        pool = add_similarity(pool, meaning)
    pool = pool.assign(score=_scores(pool, theme, meaning)).reset_index(drop=True)
    return Pool(pool, limits, origin, meaning, own_similarity)


def _own_pool(index: WordIndex, pairs: pd.DataFrame, allow_blocked: bool) -> pd.DataFrame:
    words, starts, targets = word_codes(pairs)
    if "routes" not in pairs or "par" not in pairs:
        raise WordlabError("`pairs=` needs par and routes columns. Start from ladders.eligible_pairs(graph).")
    for column in {"par", "routes", "band", "similarity"}.intersection(pairs.columns):
        if pairs[column].dtype.kind not in "iuf" and not all(isinstance(value, int) for value in pairs[column]):
            raise WordlabError(f"The {column} column of `pairs=` must hold numbers. Convert it with pd.to_numeric.")
    if pairs[["par", "routes"]].isna().any(axis=None):
        raise WordlabError("Some rows of `pairs=` lack par or routes. Drop those rows first.")
    indices = index.find_all(words)
    starts, targets = indices[starts], indices[targets]
    keys = pd.Series(_pair_keys(index, pairs))
    keep = ~keys.duplicated().to_numpy() & (starts != targets) & (pairs["routes"] > 0).to_numpy()
    spelled = np.array(index.words, object)
    pool = pairs.assign(start=spelled[starts], target=spelled[targets])
    if not allow_blocked and len(pool):
        keep &= ~index.blocked[starts] & ~index.blocked[targets] & has_route(index, pool, ~index.blocked)
    if not keep.any():
        raise ImpossibleError("`pairs=` has no pair that can be a puzzle. Loosen the filter that made it.")
    return pool[keep].reset_index(drop=True)


def _pair_keys(index: WordIndex, pairs: pd.DataFrame) -> np.ndarray:
    """A number for each pair, the same in either direction."""
    words, starts, targets = word_codes(pairs)
    indices = index.find_all(words)
    return np.minimum(indices[starts], indices[targets]) * len(index) + np.maximum(indices[starts], indices[targets])


def _own_edges(pairs: pd.DataFrame) -> Edges | None:
    """The edges that give the table's bands. A merge drops them from its attrs, but the bands still show them."""
    if "band" not in pairs or pairs["band"].isna().any():
        return pairs.attrs.get("edges")
    routes, bands = pairs["routes"].to_numpy(), pairs["band"].to_numpy()
    shown = tuple(routes[bands >= band].max(initial=0) for band in range(max(BANDS, int(bands.max())), 1, -1))
    for edges in (pairs.attrs.get("edges", shown), shown):
        if (band_of(routes, edges) == bands).all():
            return edges
    raise WordlabError("The bands of `pairs=` do not follow its route counts. Drop the band column, or pass `edges=`.")


def _scores(pool: pd.DataFrame, theme: str | Iterable[str] | None, vectors: Vectors | None) -> np.ndarray:
    scores = pool["similarity"].to_numpy(float, na_value=np.nan)
    if np.abs(scores[~np.isnan(scores)]).max(initial=0) > 1:
        raise WordlabError("The similarity column of `pairs=` must lie from -1 to 1. Scale it, or drop it.")
    if theme is not None and vectors is not None:
        scores = THEME_WEIGHT * theme_fit(pool, theme, vectors) + (1 - THEME_WEIGHT) * scores
    return scores
