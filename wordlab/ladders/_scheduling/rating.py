"""Give a calendar's days their figures and example routes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from typing import Any

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.meaning import add_meaning
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._scheduling.examples import examples_of
from wordlab.ladders._scheduling.figures import (
    Figures,
    edges_of,
    edges_under,
    figures_of,
    pair_table,
    settings_in_force,
    word_indices,
)
from wordlab.ladders._scheduling.filters import one_spelling, suitable, well_known
from wordlab.ladders._scheduling.grading import Grading, fit_week
from wordlab.words._labels.audience import clash
from wordlab.words._vectors.vectors import Vectors, vectors_for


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
    edges : iterable of numbers, optional
        The default is the calendar's own edges, and else those of `eligible_pairs`.
    player : Player, optional
        Another built-in measure, or another player, for the bands to follow from now on. They get new edges.
        A calendar that was never banded follows the default of `eligible_pairs`.
        `refill` then moves the days that are no longer in their weekday's band.

    Raises
    ------
    WordlabError
        If the measure is unknown, or the calendar is a countdown and is given another.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> mine = Calendar([Day("2027-01-04", "ought", "speak")])
    >>> rate(Graph(Lexicon.default()), mine)["2027-01-04"].par
    5
    """
    graph, calendar = as_graph(graph), as_calendar(calendar)
    edges = None if edges is None else _checks.several("edges", edges)
    meaning = vectors_for(graph.lexicon.language, vectors)
    settings = Settings(settings_in_force(graph, calendar, edges), vectors=meaning and meaning.name)
    grading = Grading.of(settings)
    if regraded := by not in (None, grading.by) or player is not None:
        if "countdown" in settings:
            raise WordlabError(
                "A countdown's bands follow its routes. To see it by another measure, use ladders.reband."
            )
        grading = Grading.asked(by or grading.by, None, grading.player if player is None else player, None)
        grading.warn_if_unused(player)
    if edges is not None:
        limits = grading.edges(edges)
    else:
        limits = edges_under(graph, calendar, grading) if regraded else edges_of(graph, calendar)
    if regraded:
        settings = fit_week(grading.recorded_in(settings), len(limits) + 1)
    bare = [replace(day, similarity=None, relatedness=None) for day in calendar]
    days = rate_days(graph, bare, figures_of(graph, bare, grading, limits), settings, meaning)
    if unknown := [f"{word} ({d.date})" for d in calendar for word in (d.start, d.target) if word not in graph]:
        warn(f"Not playable in {graph.lexicon.name} under these rules, so left unrated: {listed(unknown)}.")
    changes = {"days": tuple(days), "edges": limits, "settings": settings, **stamp(graph)}
    note = f"Rate by {grading.label}" if regraded else "Rate"
    # Undo could not pass a change that the history lacks.
    return calendar._edited(note, **changes) if calendar.history or regraded else replace(calendar, **changes)


def stamp(graph: Graph) -> dict[str, Any]:
    """The fields of a Calendar that say what its figures were counted on."""
    words = graph.lexicon
    return {"rules": graph.rules, "wordlist": words.name, "fingerprint": words.fingerprint, "language": words.language}


def rate_days(
    graph: Graph, days: Sequence[Day], figures: Sequence[Figures], settings: Settings, vectors: Vectors | None
) -> list[Day]:
    """The days with those figures, with example routes, and with the vectors' scores where they have no similarity."""
    index, rated, ends = index_of(graph), [], word_indices(graph, days)
    known = (ends >= 0).all(axis=1)
    lacking = [day for day in compress(days, known) if vectors and day.similarity is None]
    table = add_meaning(pair_table(lacking), vectors)[["similarity", "relatedness"]]
    scores = dict(zip(lacking, table.astype(object).where(table.notna(), None).to_dict("records"), strict=True))
    fine = suitable(index, settings)
    clean = fine & ~index.blocked
    best = clean & well_known(index)
    preferred = [best & one_spelling(index), best, clean & index.familiar, clean, fine]
    examples = examples_of(index, ends[known], preferred)
    if settings.audience != "any":
        examples = (_harmless(graph.lexicon.language, routes) or routes for routes in examples)
    with Meter("Rating the days", len(days)) as meter:
        for day, now, is_known in zip(days, figures, known, strict=True):
            if is_known:
                rated.append(replace(day, **now._asdict(), **scores.get(day, {}), examples=next(examples)))
            else:
                rated.append(Day(day.date, day.start, day.target, extra=day.extra, value=now.value))
            meter.advance()
    return rated


def _harmless(language: str, routes: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    """The routes in which no word follows one that it clashes with, as OWNER would WOMEN."""
    return tuple(route for route in routes if not any(clash(*step, language) for step in pairwise(route)))
