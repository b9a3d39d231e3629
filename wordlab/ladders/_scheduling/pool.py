"""The pairs that a calendar's settings allow, with their bands and their worth."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._tuning.bands import BANDS, Edges
from wordlab.ladders._calendar.settings import PAIR_FILTERS, Settings, without
from wordlab.ladders._candidates.grades import clashing
from wordlab.ladders._candidates.meaning import add_meaning
from wordlab.ladders._difficulty.banding import band_of
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.filters import banded_rows, passing_pairs, suitable, turned_to
from wordlab.ladders._scheduling.grading import Grading
from wordlab.ladders._scheduling.reach import has_route
from wordlab.words._vectors.vectors import Vectors, vectors_for

_MEANING = ("similarity", "relatedness")
_last: WeakKeyDictionary[Graph, tuple[object, Pool]] = WeakKeyDictionary()  # so that a run of edits is quick


class Pool(NamedTuple):
    pairs: pd.DataFrame  # start, target, par, routes, value, band, fair, similarity, relatedness and score
    edges: Edges
    origin: str  # a sentence on where the pairs came from, for errors
    vectors: Vectors | None
    is_own: bool  # whether the user gave the table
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
    key, last = (
        (without(settings, "seed", "weekday_bands", "cooldown", "theme", "themes", "vectors"), vectors),
        _last.get(graph),
    )
    if last is None or last[0] != key or not isinstance(edges, tuple) or last[1].edges != edges:
        last = _last[graph] = key, _build(graph, settings, edges, vectors, None)
    return last[1]


def _build(
    graph: Graph, settings: Settings, edges: Iterable[float] | None, vectors: Vectors | None, pairs: pd.DataFrame | None
) -> Pool:
    index, grading, maximise = index_of(graph), Grading.of(settings), settings.maximise
    if pairs is None:
        pool, origin = passing_pairs(graph, settings)
        pool = grading.directed(pool)
    else:
        pool, origin = _own_pool(index, pairs, settings).assign(fair=True), "They come from `pairs=`."
        if settings.keys() & PAIR_FILTERS:  # a table offered to a calendar that has filters of its own
            passing = passing_pairs(graph, settings)[0]
            pool = pool[np.isin(_pair_keys(index, pool), _pair_keys(index, passing[banded_rows(passing)]))]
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
    limits = grading.edges(edges, values[banded_rows(pool)])
    pool = pool.filter(list(dict.fromkeys(["start", "target", "par", "routes", "fair", *_MEANING, maximise])))
    pool = pool.assign(value=np.nan if grading.is_routes else values, band=grading.bands(values, limits))
    if avoided := set(map(index.fold, settings.avoid)) - {settings.target}:
        pool = pool[~(pool["start"].isin(avoided) | pool["target"].isin(avoided))]
        origin += f" `avoid=` names {counted(len(avoided), 'word')}."

    # A table's own scores stand, unless vectors are given.
    own = {name: pool[name] for name in _MEANING if name in pool and vectors is None}
    is_enough = "similarity" in own and (maximise != "relatedness" or maximise in own)
    meaning = vectors_for(graph.lexicon.language, vectors)
    pool = add_meaning(pool, None if is_enough else meaning).assign(**own).reset_index(drop=True)
    return Pool(
        pool.assign(score=_scores(index, pool, maximise)),
        limits,
        origin,
        meaning,
        pairs is not None,
        "similarity" in own,
    )


def _own_pool(index: WordIndex, pairs: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    words, starts, targets = word_codes(pairs)
    if "routes" not in pairs or "par" not in pairs:
        raise WordlabError("`pairs=` needs par and routes columns. Start from ladders.eligible_pairs(graph).")
    for column in {"par", "routes", "band", *_MEANING}.intersection(pairs.columns):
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
    if len(pool):
        fine = suitable(index, settings)
        ends = fine if settings.target is None else fine | (spelled == settings.target)
        keep &= ends[starts] & ends[targets] & has_route(index, pool, fine)
        if settings.audience != "any":
            keep &= ~clashing(index.lexicon, *word_codes(pool))
    if not keep.any():
        raise ImpossibleError(
            "`pairs=` has no pair that can be a puzzle and suits the audience. "
            "Loosen the filter that made it, or `audience=`."
        )
    if (target := settings.target) is not None:
        pool = turned_to(pool, target) if settings.by == "routes" else pool  # other measures have a direction
        if not (keep := keep & pool["target"].eq(target).to_numpy()).any():
            raise ImpossibleError(f"No pair of `pairs=` ends in {target!r}. Give ladders.eligible_pairs() that target.")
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


def _scores(index: WordIndex, pool: pd.DataFrame, maximise: str) -> np.ndarray:
    """The column to maximise, from -1 to 1."""
    for name in _MEANING:
        if pool[name].abs().max() > 1:
            raise WordlabError(f"The {name} column of `pairs=` must lie from -1 to 1. Scale it, or drop it.")
    if maximise == "familiarity" and maximise not in pool:
        pool = pool.assign(familiarity=least_familiarity(index, pool))
    if maximise not in pool or maximise in ("value", "fair") or pool[maximise].dtype.kind not in "iufb":
        raise WordlabError(
            "`maximise` must be relatedness, similarity, familiarity, or a column of numbers in `pairs=`, "
            f"not {_checks.brief(maximise)}."
        )
    scores = pool[maximise].to_numpy(float, na_value=np.nan)
    scores = np.where(np.isfinite(scores), scores, np.nan)
    return scores / np.abs(scores[~np.isnan(scores)]).max(initial=1)


def least_familiarity(index: WordIndex, pairs: pd.DataFrame) -> np.ndarray:
    words, starts, targets = word_codes(pairs)
    familiarity = index.familiarity[index.find_all(words)]
    return np.minimum(familiarity[starts], familiarity[targets])
