"""Give a calendar's days their figures and example routes."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from wordlab._checks import listed
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import fit_week
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._network.routes import best_route
from wordlab.ladders._scheduling.eligible import add_similarity
from wordlab.ladders._scheduling.figures import Figures, edges_of, edges_under, figures_of, pair_table
from wordlab.words import Vectors
from wordlab.words._vectors import vectors_for

EXAMPLES = 3


def rate(
    graph: Graph,
    calendar: Calendar,
    *,
    edges: Iterable[float] | None = None,
    vectors: Vectors | None = None,
    by: str | None = None,
    player: Player | None = None,
) -> Calendar:
    """The same dates and pairs, with every figure counted afresh on this graph.

    A day with a word that is not in the graph is left without figures, and named in a warning.
    Frozen days are counted too. Values of a measure of your own stay as they are.

    Parameters
    ----------
    graph : Graph
    calendar : Calendar
    edges : iterable of numbers, optional
        The default is the calendar's own edges, and else those of `eligible_pairs`.
    vectors : Vectors, optional
    by : str, optional
    player : Player, optional
        Another built-in measure, or another player, for the bands to follow from now on. They get new edges.
        `refill` then moves the days that are no longer in their weekday's band.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> mine = Calendar([Day("2027-01-04", "ought", "speak")])
    >>> rate(Graph(Lexicon.default()), mine)["2027-01-04"].par
    5
    """
    graph, calendar = as_graph(graph), as_calendar(calendar)
    grading, meaning = Grading.saved(calendar.settings), vectors_for(graph.lexicon.language, vectors)
    settings = {**calendar.settings, "vectors": meaning and meaning.name}
    if regraded := by not in (None, grading.by) or player is not None:
        grading = Grading.asked(by or grading.by, None, grading.simulated() if player is None else player, None)
        grading.warn_if_unused(player)
        settings = {name: value for name, value in settings.items() if name not in Grading._fields} | grading.settings
    if edges is not None:
        limits = grading.edges(edges)
    else:
        limits = edges_under(graph, calendar, grading) if regraded else edges_of(graph, calendar)
    if regraded and "countdown" in settings:
        raise WordlabError("A countdown's bands follow its routes. To see it by another measure, use ladders.reband.")
    if regraded:
        fit_week(settings, len(limits) + 1, grading.by)
    similarities = add_similarity(calendar.to_frame(), meaning)["similarity"]
    days = []
    with Meter("Rating the days", len(calendar)) as meter:
        counted = figures_of(graph, calendar.days, grading, limits)
        for day, figures, similarity in zip(calendar, counted, similarities, strict=True):
            days.append(rated_day(graph, day, figures, similarity, allow_blocked=False))
            meter.advance()
    if unknown := [f"{word} ({d.date})" for d in calendar for word in (d.start, d.target) if word not in graph]:
        warn(f"Not playable in {graph.lexicon.name} under these rules, so left unrated: {listed(unknown)}.")
    changes = {"days": tuple(days), "edges": limits, "settings": settings, **stamp(graph)}
    note = f"Rate by {grading.by}" if regraded else "Rate"
    # Undo could not pass a change that the history lacks.
    return calendar._edited(note, **changes) if calendar.history or regraded else replace(calendar, **changes)


def preview(graph: Graph, calendar: Calendar, vectors: Vectors | None, in_full: dt.date | None) -> Calendar:
    """For display: the days that have no figures get them, quickly, and one of those gets example routes."""
    bare = [day for day in calendar if day.routes is None and day.start in graph and day.target in graph]
    if not bare:
        return calendar
    edges, days = edges_of(graph, calendar), {}
    similarities = add_similarity(pair_table(bare), vectors_for(graph.lexicon.language, vectors))["similarity"]
    counted = figures_of(graph, bare, Grading.saved(calendar.settings), edges)
    for day, figures, similarity in zip(bare, counted, similarities, strict=True):
        days[day] = rated_day(graph, day, figures, similarity, False, examples=day.date == in_full)
    return replace(calendar, days=tuple(days.get(day, day) for day in calendar), edges=edges)


def stamp(graph: Graph) -> dict[str, Any]:
    """The fields of a Calendar that say what its figures were counted on."""
    words = graph.lexicon
    return {"rules": graph.rules, "wordlist": words.name, "fingerprint": words.fingerprint, "language": words.language}


def rated_day(
    graph: Graph, day: Day, figures: Figures, similarity: float | None, allow_blocked: bool, examples: bool = True
) -> Day:
    if day.start not in graph or day.target not in graph:
        return Day(day.date, day.start, day.target, extra=day.extra, value=figures.value)
    return replace(
        day,
        **figures._asdict(),
        similarity=None if pd.isna(similarity) else similarity,
        examples=_examples(graph, day, allow_blocked) if examples else (),
    )


def _examples(graph: Graph, day: Day, allow_blocked: bool) -> tuple[tuple[str, ...], ...]:
    """The most familiar route, then the most familiar that share no middle word with those, or failing that few."""
    ends = index_of(graph).find(day.start), index_of(graph).find(day.target)
    corridor = index_of(graph).corridor(*ends, allow_blocked=False) or index_of(graph).corridor(*ends, allow_blocked)
    found: list[tuple[int, ...]] = []
    while corridor and len(found) < EXAMPLES:
        middles = [route[1:-1] for route in found]
        # Leaving out one word of each earlier route is enough to get a new one.
        for unused in ([w for middle in middles for w in middle], *zip(*middles, strict=False)):
            inside = corridor.inside.copy()
            inside[list(unused)] = False
            route = best_route(corridor._replace(inside=inside), index_of(graph).scores)
            if route and route not in found:
                found.append(route)
                break
        else:
            break
    return tuple(map(index_of(graph).spell, found))
