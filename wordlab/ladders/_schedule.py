"""Fill a run of dates with the most related pairs."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._work import Meter
from wordlab.ladders._bands import BANDS, band_of
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._day import Day
from wordlab.ladders._eligible import Filters, add_similarity, as_graph, has_route, rated_pool
from wordlab.ladders._filling import Request, fill
from wordlab.ladders._graph import Graph
from wordlab.ladders._meaning import theme_fit
from wordlab.ladders._pairs import add_bands, word_codes
from wordlab.ladders._rating import rated_day, stamped
from wordlab.ladders._spacing import ANY_BAND
from wordlab.words import Vectors
from wordlab.words._vectors import theme_vectors, vectors_for

MAX_DAYS = 36_600
THEME_WEIGHT = 0.8


def schedule(
    graph: Graph,
    start: DateLike,
    days: int = 365,
    seed: int | None = 0,
    *,
    weekday_bands: Sequence[int | None] | None = (1, 2, 3, 4, 5, 6, 7),
    edges: Iterable[int] | None = None,
    cooldown: int | None = None,
    avoid: Iterable[str] | None = None,
    theme: str | Iterable[str] | None = None,
    vectors: Vectors | None = None,
    par: int | Iterable[int] | None = None,
    words: Iterable[str] | None = None,
    familiar_only: bool = True,
    allow_inflected: bool = False,
    allow_blocked: bool = False,
    max_shared_letters: int | None = 0,
    need_familiar_route: bool = False,
    pairs: pd.DataFrame | None = None,
) -> Calendar:
    """A calendar of the most related pairs that meet the request. No pair is used twice.

    Parameters
    ----------
    graph : Graph
    start : str or date
        The first day.
    days : int
    seed : int or None
        Decides which week each pair falls in, and which of its words is the start. The pairs themselves
        are the best, so the seed changes them only where similarity is unknown or there is a cooldown.
    weekday_bands : sequence of 7, or None
        The band of each day from Monday to Sunday. None, for one day or for all, takes any band.
    edges : iterable of int, optional
        Band edges. The default is the septiles of the eligible pairs.
    cooldown : int, optional
        Let a word return after this many days without it. By default no word is used twice.
    avoid : iterable of str
        Words not to use, such as last year's ``calendar.words``. This does not move the band edges.
    theme : str or iterable of str, optional
        Prefer the pairs that are `about` this: fit to the theme counts 80%, and similarity 20%.
    vectors : Vectors, optional
        The default is `Vectors.default` for English. Pairs of unknown similarity are used last.
    par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, need_familiar_route
        Which pairs are eligible; see `eligible_pairs`.
    pairs : DataFrame, optional
        Choose from this table instead: rows of `eligible_pairs` or `Graph.pairs`, filtered as you like.
        They keep their band edges and any similarity column.

    Raises
    ------
    ImpossibleError
        If no calendar meets the request. The message names the constraint that fails.
    GaveUpError
        If the search found none, but could not rule one out.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> calendar = schedule(Graph(Lexicon.default()), "2027-01-04", days=14, weekday_bands=[1, 1, 2, 2, 3, 7, 7])
    >>> len(calendar.words), calendar["2027-01-09"].band
    (28, 7)
    """
    graph, dates = as_graph(graph), _dates(start, days)
    seed = _checks.seed(seed)
    rng = np.random.default_rng(seed)
    cooldown = None if cooldown is None else _checks.whole_number("cooldown", cooldown)
    avoided = sorted({graph._fold(word) for word in _checks.word_list("avoid", avoid)})
    if absent := [word for word in avoided if word not in graph.lexicon]:
        warn(f"Not in {graph.lexicon.name}, so there is nothing to avoid: {listed(absent)}.")
    theme = theme if theme is None or isinstance(theme, str) else _checks.several("theme", theme)
    par = None if par is None else [_checks.whole_number("par", one, 1) for one in _checks.several("par", par)]
    filters = Filters(
        par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, need_familiar_route
    )
    meaning = (vectors_for if theme is None else theme_vectors)(graph.lexicon.language, vectors)

    if pairs is None:
        pool, funnel = rated_pool(graph, filters)
    else:
        pool, funnel = _own_pool(graph, pairs, filters), "They come from pairs=."
        edges = _own_edges(pairs) if edges is None else edges
    limits = add_bands(pool, edges).attrs["edges"]
    weekly = _weekly_bands(weekday_bands, len(limits) + 1)
    if avoided:
        pool = pool[~(pool["start"].isin(avoided) | pool["target"].isin(avoided))]
        funnel += f" avoid= names {counted(len(avoided), 'word')}."
    own_similarity = "similarity" in pool and vectors is None
    if not own_similarity:
        pool = add_similarity(pool, meaning)

    wanted = np.array([weekly[date.weekday()] for date in dates])
    rows = fill(pool, _scores(pool, theme, meaning, rng), Request(wanted, weekly, limits, cooldown, funnel), rng)

    chosen, filled = pool.iloc[rows], []
    with Meter("Rating the days", len(dates)) as meter:
        for date, pair, flip in zip(dates, chosen.itertuples(), rng.integers(2, size=len(dates)), strict=True):
            first, last = (pair.target, pair.start) if flip else (pair.start, pair.target)
            filled.append(rated_day(graph, Day(date, first, last), limits, pair.similarity, allow_blocked))
            if filled[-1].routes != pair.routes:
                raise WordlabError(
                    f"pairs= gives {pair.routes:,} routes for {first} and {last}, but this graph has "
                    f"{filled[-1].routes:,}. Make the table from the same graph."
                )
            meter.advance()
    _warn_of_unknown_meaning(filled, meaning, graph)

    settings: dict[str, Any] = {
        "seed": seed,
        "weekday_bands": [band or None for band in weekly],
        "cooldown": cooldown,
        "avoid": avoided,
        "theme": theme,
        "vectors": None if own_similarity or meaning is None else meaning.name,
        "allow_blocked": bool(allow_blocked),
        "own_pairs": pairs is not None,
    }
    if pairs is None:
        settings |= filters._asdict() | {"own_words": words is not None}
        del settings["words"]
    return stamped(graph, filled, limits, settings)


def _dates(start: DateLike, days: int) -> list[dt.date]:
    first, days = as_date("start", start), _checks.whole_number("days", days, 1, MAX_DAYS)
    if (dt.date.max - first).days < days - 1:
        raise WordlabError(f"{days:,} days from {first} run past the year 9999. Start earlier.")
    return [first + dt.timedelta(offset) for offset in range(days)]


def _weekly_bands(weekday_bands: Sequence[int | None] | None, bands: int) -> list[int]:
    weekly = [None] * 7 if weekday_bands is None else _checks.several("weekday_bands", weekday_bands)
    if len(weekly) != 7:
        raise WordlabError(f"weekday_bands needs 7 bands, Monday to Sunday, not {len(weekly)}.")
    name = f"With {counted(bands - 1, 'edge')}, each band in weekday_bands"
    return [ANY_BAND if band is None else _checks.whole_number(name, band, 1, bands) for band in weekly]


def _own_pool(graph: Graph, pairs: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    words, starts, targets = word_codes(pairs)
    if "routes" not in pairs or "par" not in pairs:
        raise WordlabError("pairs= needs par and routes columns. Start from ladders.eligible_pairs(graph).")
    for column in {"par", "routes", "band", "similarity"}.intersection(pairs.columns):
        if pairs[column].dtype.kind not in "iuf" and not all(isinstance(value, int) for value in pairs[column]):
            raise WordlabError(f"The {column} column of pairs= must hold numbers. Convert it with pd.to_numeric.")
    if pairs[["par", "routes"]].isna().any(axis=None):
        raise WordlabError("Some rows of pairs= lack par or routes. Drop those rows first.")
    unset = Filters(allow_blocked=filters.allow_blocked)
    if filters.words is not None or filters != unset:
        raise WordlabError("pairs= replaces the filters on pairs. Give those to ladders.eligible_pairs() instead.")
    indices = np.array([graph._find(word) for word in words], int)
    starts, targets = indices[starts], indices[targets]
    keys = pd.Series(np.minimum(starts, targets) * len(graph) + np.maximum(starts, targets))
    keep = ~keys.duplicated().to_numpy() & (starts != targets) & (pairs["routes"] > 0).to_numpy()
    spelled = np.array(graph.words, object)
    pool = pairs.assign(start=spelled[starts], target=spelled[targets])
    if not filters.allow_blocked and len(pool):
        keep &= ~graph._blocked[starts] & ~graph._blocked[targets] & has_route(graph, pool, ~graph._blocked)
    if not keep.any():
        raise ImpossibleError("pairs= has no pair that can be a puzzle. Loosen the filter that made it.")
    return pool[keep].reset_index(drop=True)


def _own_edges(pairs: pd.DataFrame) -> tuple[int, ...] | None:
    """The edges that give the table's bands. A merge drops them from its attrs, but the bands still show them."""
    if "band" not in pairs or pairs["band"].isna().any():
        return pairs.attrs.get("edges")
    routes, bands = pairs["routes"].to_numpy(), pairs["band"].to_numpy()
    shown = tuple(routes[bands >= band].max(initial=0) for band in range(max(BANDS, int(bands.max())), 1, -1))
    for edges in (pairs.attrs.get("edges", shown), shown):
        if (band_of(routes, edges) == bands).all():
            return edges
    raise WordlabError("The bands of pairs= do not follow its route counts. Drop the band column, or pass edges=.")


def _scores(
    pool: pd.DataFrame, theme: str | Iterable[str] | None, vectors: Vectors | None, rng: np.random.Generator
) -> np.ndarray:
    scores = pool["similarity"].to_numpy(float, na_value=np.nan)
    if np.abs(scores[~np.isnan(scores)]).max(initial=0) > 1:
        raise WordlabError("The similarity column of pairs= must lie from -1 to 1. Scale it, or drop it.")
    if theme is not None and vectors is not None:
        scores = THEME_WEIGHT * theme_fit(pool, theme, vectors) + (1 - THEME_WEIGHT) * scores
    return np.where(np.isnan(scores), -1 - rng.random(len(scores)), scores)


def _warn_of_unknown_meaning(days: list[Day], vectors: Vectors | None, graph: Graph) -> None:
    unknown = sum(day.similarity is None for day in days)
    if unknown and vectors is None:
        warn(
            f"There are no word vectors for the language {graph.lexicon.language!r}, so the pairs were chosen "
            "at random, not by meaning. To change that, pass vectors=."
        )
    elif unknown:
        warn(f"{counted(unknown, 'day')} had to take a pair of unknown similarity: a word has no vector.")
