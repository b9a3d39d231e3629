"""Give a calendar's days their figures and example routes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import warn
from wordlab._work import Meter
from wordlab.ladders._bands import as_edges, band_of
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._day import Day
from wordlab.ladders._eligible import Filters, add_similarity, as_graph, rated_pool
from wordlab.ladders._graph import Graph
from wordlab.ladders._pairs import add_bands
from wordlab.ladders._routes import best_route
from wordlab.words import Vectors
from wordlab.words._vectors import vectors_for

EXAMPLES = 3


def rate(
    graph: Graph, calendar: Calendar, *, edges: Iterable[int] | None = None, vectors: Vectors | None = None
) -> Calendar:
    """The same dates and pairs, with every figure counted afresh on this graph.

    A day with a word that is not in the graph is left without figures, and named in a warning.

    Parameters
    ----------
    graph : Graph
    calendar : Calendar
    edges : iterable of int, optional
        The default is the calendar's own edges, and else those of `eligible_pairs`.
    vectors : Vectors, optional

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> mine = Calendar([Day("2027-01-04", "ought", "speak")])
    >>> rate(Graph(Lexicon.default()), mine)["2027-01-04"].par
    5
    """
    graph = as_graph(graph)
    _checks.instance("calendar", calendar, Calendar, "Calendar.load(path)")
    if edges is None:
        edges = calendar.edges or add_bands(rated_pool(graph, Filters())[0], None).attrs["edges"]
    limits, meaning = as_edges(edges), vectors_for(graph.lexicon.language, vectors)
    similarities = add_similarity(calendar.to_frame(), meaning)["similarity"]
    days, unknown = [], []
    with Meter("Rating the days", len(calendar)) as meter:
        for day, similarity in zip(calendar, similarities, strict=True):
            absent = [f"{word} ({day.date})" for word in (day.start, day.target) if word not in graph]
            unknown += absent
            bare = Day(day.date, day.start, day.target, extra=day.extra)
            days.append(bare if absent else rated_day(graph, bare, limits, similarity, allow_blocked=False))
            meter.advance()
    if unknown:
        warn(f"Not playable in {graph.lexicon.name} under these rules, so left unrated: {listed(unknown)}.")
    return stamped(graph, days, limits, {**calendar.settings, "vectors": meaning and meaning.name})


def stamped(graph: Graph, days: list[Day], edges: tuple[int, ...], settings: dict[str, Any]) -> Calendar:
    lexicon = graph.lexicon
    return Calendar(
        tuple(days),
        rules=graph.rules,
        edges=edges,
        wordlist=lexicon.name,
        fingerprint=lexicon.fingerprint,
        language=lexicon.language,
        settings=settings,
    )


def rated_day(graph: Graph, day: Day, edges: tuple[int, ...], similarity: float, allow_blocked: bool) -> Day:
    routes = graph.count_routes(day.start, day.target)
    return replace(
        day,
        par=graph.par(day.start, day.target),
        routes=routes,
        band=int(band_of([routes], edges)[0]) if routes else None,
        similarity=None if pd.isna(similarity) else similarity,
        examples=_examples(graph, day, allow_blocked),
    )


def _examples(graph: Graph, day: Day, allow_blocked: bool) -> tuple[tuple[str, ...], ...]:
    """The most familiar route, then the most familiar that share no middle word with those, or failing that few."""
    ends = graph._find(day.start), graph._find(day.target)
    corridor = graph._corridor(*ends, allow_blocked=False) or graph._corridor(*ends, allow_blocked)
    found: list[tuple[int, ...]] = []
    while corridor and len(found) < EXAMPLES:
        middles = [route[1:-1] for route in found]
        # Leaving out one word of each earlier route is enough to get a new one.
        for unused in ([w for middle in middles for w in middle], *zip(*middles, strict=False)):
            inside = corridor.inside.copy()
            inside[list(unused)] = False
            route = best_route(corridor._replace(inside=inside), graph._scores)
            if route and route not in found:
                found.append(route)
                break
        else:
            break
    return tuple(map(graph._spell, found))
