"""The pairs that a calendar's settings allow, with their bands and their worth."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._bands import BANDS, Edges, band_of
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import PAIR_FILTERS, filters_of
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.eligible import add_similarity, has_route, mixed_directions, rated_pool
from wordlab.ladders._scheduling.figures import figures_of
from wordlab.ladders._scheduling.meaning import theme_fit
from wordlab.ladders._scheduling.rating import rated_day
from wordlab.words import Vectors
from wordlab.words._vectors import theme_vectors, vectors_for

THEME_WEIGHT = 0.8


class Pool(NamedTuple):
    pairs: pd.DataFrame  # start, target, par, routes, value, band, similarity, and score, which may be NaN
    edges: Edges
    origin: str  # a sentence on where the pairs came from, for errors
    meaning: Vectors | None
    own_similarity: bool

    def scores(self, rng: np.random.Generator) -> np.ndarray:
        """The pairs of unknown worth come last, in random order."""
        scores = self.pairs["score"].to_numpy()
        return np.where(np.isnan(scores), -1 - rng.random(len(scores)), scores)

    @property
    def vectors_name(self) -> str | None:
        return None if self.own_similarity or self.meaning is None else self.meaning.name


def build_pool(
    graph: Graph,
    settings: Mapping[str, Any],
    edges: Iterable[float] | None,
    vectors: Vectors | None,
    pairs: pd.DataFrame | None,
) -> Pool:
    grading, theme = Grading.saved(settings), settings.get("theme")
    meaning = (vectors_for if theme is None else theme_vectors)(graph.lexicon.language, vectors)
    filters = filters_of(graph, settings)
    if pairs is None:
        pool, origin = rated_pool(graph, filters)
        pool = pool if grading.is_routes else mixed_directions(pool)
    else:
        pool, origin = _own_pool(graph, pairs, filters.allow_blocked), "They come from pairs=."
        if any(name in settings for name in PAIR_FILTERS):  # a table offered to a calendar that has filters of its own
            pool = pool[np.isin(_pair_keys(graph, pool), _pair_keys(graph, rated_pool(graph, filters)[0]))]
        banded_by = pairs.attrs.get("by", "routes")
        if edges is None and grading.is_routes and banded_by != "routes":
            warn(
                f"The bands of pairs= follow {banded_by}, but these follow routes. To keep them, pass by={banded_by!r}."
            )
        if edges is None and banded_by == grading.by:
            edges = _own_edges(pairs) if grading.is_routes else pairs.attrs.get("edges")
    if "countdown" in settings:
        pool = pool[pool["routes"] <= settings["countdown"]["routes"]]

    if grading.is_routes:
        values = pool["routes"].to_numpy()
    else:
        values = grading.column(pool) if grading.is_own or grading.by in pool else grading.measure(graph, pool)
    limits = grading.edges(edges, values)
    pool = pool.filter(["start", "target", "par", "routes", "similarity"])
    pool = pool.assign(value=np.nan if grading.is_routes else values, band=grading.bands(values, limits))
    if avoided := settings.get("avoid"):
        pool = pool[~(pool["start"].isin(avoided) | pool["target"].isin(avoided))]
        origin += f" avoid= names {counted(len(avoided), 'word')}."
    own_similarity = "similarity" in pool and vectors is None
    if not own_similarity:
        pool = add_similarity(pool, meaning)
    pool = pool.assign(score=_scores(pool, theme, meaning)).reset_index(drop=True)
    return Pool(pool, limits, origin, meaning, own_similarity)


def days_from(
    graph: Graph,
    pool: Pool,
    rows: np.ndarray,
    dates: list[dt.date],
    settings: Mapping[str, Any],
    flips: Iterable[object],
) -> list[Day]:
    """Those rows of the pool as rated days. Only pairs that are banded by routes may be turned round."""
    grading, chosen = Grading.saved(settings), pool.pairs.iloc[rows]
    bare = []
    for date, pair, flip in zip(dates, chosen.itertuples(), flips, strict=True):
        start, target = (pair.target, pair.start) if flip and grading.is_routes else (pair.start, pair.target)
        bare.append(Day(date, start, target, band=pair.band, value=None if pd.isna(pair.value) else pair.value))
    days = []
    with Meter("Rating the days", len(bare)) as meter:
        counted_afresh = figures_of(graph, bare, grading, pool.edges)
        for day, pair, figures in zip(bare, chosen.itertuples(), counted_afresh, strict=True):
            if figures.routes != pair.routes:
                raise WordlabError(
                    f"pairs= gives {pair.routes:,} routes for {day.start} and {day.target}, but this graph has "
                    f"{figures.routes:,}. Make the table from the same graph."
                )
            if not figures.has_value(day.value):
                raise WordlabError(
                    f"pairs= gives a {grading.by} of {day.value} from {day.start} to {day.target}, but it measures "
                    f"{figures.value}. Use the same graph and player=, or give your own column another name."
                )
            figures = figures._replace(band=day.band, value=day.value)
            days.append(rated_day(graph, day, figures, pair.similarity, settings.get("allow_blocked", False)))
            meter.advance()
    _warn_of_unknown_meaning(days, pool.meaning, graph)
    return days


def _own_pool(graph: Graph, pairs: pd.DataFrame, allow_blocked: bool) -> pd.DataFrame:
    words, starts, targets = word_codes(pairs)
    if "routes" not in pairs or "par" not in pairs:
        raise WordlabError("pairs= needs par and routes columns. Start from ladders.eligible_pairs(graph).")
    for column in {"par", "routes", "band", "similarity"}.intersection(pairs.columns):
        if pairs[column].dtype.kind not in "iuf" and not all(isinstance(value, int) for value in pairs[column]):
            raise WordlabError(f"The {column} column of pairs= must hold numbers. Convert it with pd.to_numeric.")
    if pairs[["par", "routes"]].isna().any(axis=None):
        raise WordlabError("Some rows of pairs= lack par or routes. Drop those rows first.")
    indices = np.array([index_of(graph).find(word) for word in words], int)
    starts, targets = indices[starts], indices[targets]
    keys = pd.Series(_pair_keys(graph, pairs))
    keep = ~keys.duplicated().to_numpy() & (starts != targets) & (pairs["routes"] > 0).to_numpy()
    spelled = np.array(graph.words, object)
    pool = pairs.assign(start=spelled[starts], target=spelled[targets])
    if not allow_blocked and len(pool):
        keep &= (
            ~index_of(graph).blocked[starts]
            & ~index_of(graph).blocked[targets]
            & has_route(graph, pool, ~index_of(graph).blocked)
        )
    if not keep.any():
        raise ImpossibleError("pairs= has no pair that can be a puzzle. Loosen the filter that made it.")
    return pool[keep].reset_index(drop=True)


def _pair_keys(graph: Graph, pairs: pd.DataFrame) -> np.ndarray:
    """A number for each pair, the same in either direction."""
    words, starts, targets = word_codes(pairs)
    indices = np.array([index_of(graph).find(word) for word in words], int)
    return np.minimum(indices[starts], indices[targets]) * len(graph) + np.maximum(indices[starts], indices[targets])


def _own_edges(pairs: pd.DataFrame) -> Edges | None:
    """The edges that give the table's bands. A merge drops them from its attrs, but the bands still show them."""
    if "band" not in pairs or pairs["band"].isna().any():
        return pairs.attrs.get("edges")
    routes, bands = pairs["routes"].to_numpy(), pairs["band"].to_numpy()
    shown = tuple(routes[bands >= band].max(initial=0) for band in range(max(BANDS, int(bands.max())), 1, -1))
    for edges in (pairs.attrs.get("edges", shown), shown):
        if (band_of(routes, edges) == bands).all():
            return edges
    raise WordlabError("The bands of pairs= do not follow its route counts. Drop the band column, or pass edges=.")


def _scores(pool: pd.DataFrame, theme: str | Iterable[str] | None, vectors: Vectors | None) -> np.ndarray:
    scores = pool["similarity"].to_numpy(float, na_value=np.nan)
    if np.abs(scores[~np.isnan(scores)]).max(initial=0) > 1:
        raise WordlabError("The similarity column of pairs= must lie from -1 to 1. Scale it, or drop it.")
    if theme is not None and vectors is not None:
        scores = THEME_WEIGHT * theme_fit(pool, theme, vectors) + (1 - THEME_WEIGHT) * scores
    return scores


def _warn_of_unknown_meaning(days: list[Day], vectors: Vectors | None, graph: Graph) -> None:
    unknown = sum(day.similarity is None for day in days)
    if unknown and vectors is None:
        warn(
            f"There are no word vectors for the language {graph.lexicon.language!r}, so the pairs were chosen "
            "at random, not by meaning. To change that, pass vectors=."
        )
    elif unknown:
        warn(f"{counted(unknown, 'day')} had to take a pair of unknown similarity: a word has no vector.")
