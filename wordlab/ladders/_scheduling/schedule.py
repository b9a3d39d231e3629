"""Fill a run of dates with the most related pairs."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.settings import EDITABLE, FILTERS, OPTIONS, PAIR_FILTERS, Settings, without
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.filters import filters_beside_pairs, with_options
from wordlab.ladders._scheduling.grading import Grading, fit_week
from wordlab.ladders._scheduling.placing import Placer
from wordlab.ladders._scheduling.pool import build_pool
from wordlab.ladders._scheduling.rating import stamp
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.words._vectors import Vectors

MAX_DAYS = 36_600


def schedule(
    graph: Graph,
    start: DateLike,
    days: int = 365,
    seed: int | None = 0,
    *,
    weekday_bands: Sequence[int | None] | None = (1, 2, 3, 4, 5, 6, 7),
    edges: Iterable[float] | None = None,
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
    by: str = "routes",
    higher_is_harder: bool | None = None,
    player: Player | None = None,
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
    edges : iterable of numbers, optional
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
        They keep their band edges and any similarity column. Of two rows for one pair, the first counts.
    by : str
        What the bands follow: "routes", "familiar_routes", "vocabulary", "narrowest", "trap_rate",
        "rearranging", "solve_chance", "expected_moves", or a numeric column of `pairs`. A missing value counts
        as hardest. With any but "routes", each pair keeps the direction that was measured.
    higher_is_harder : bool, optional
        Which way a column of your own runs.
    player : Player, optional
        The simulated player, for the measures that have one.

    Returns
    -------
    Calendar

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
    options = {name: value for name, value in locals().items() if name in EDITABLE}
    dates, grading = run_of_dates(start, days), Grading.asked(by, higher_is_harder, player, pairs)
    grading.warn_if_unused(player)
    return new_calendar(graph, dates, grading.recorded_in(first_settings(graph, options, pairs)), edges, vectors, pairs)


def first_settings(graph: Graph, options: Mapping[str, Any], pairs: pd.DataFrame | None) -> Settings:
    """A new calendar is held to every filter, named or not, unless a table of pairs replaces them."""
    defaults = {name: OPTIONS[name].default for name in FILTERS if name not in options}
    settings = Settings(with_options(graph, Settings(), {**options, **defaults}), own_pairs=pairs is not None)
    if pairs is None:
        return settings
    if any(settings[name] != OPTIONS[name].default for name in PAIR_FILTERS):
        raise filters_beside_pairs()
    return without(settings, *PAIR_FILTERS, "own_words")


def new_calendar(
    graph: Graph,
    dates: list[dt.date],
    settings: Settings,
    edges: Iterable[float] | None,
    vectors: Vectors | None,
    pairs: pd.DataFrame | None,
) -> Calendar:
    pool = build_pool(graph, settings, edges, vectors, pairs)
    if settings.by != "routes" and edges is None and settings.weekday_bands == OPTIONS["weekday_bands"].default:
        settings = fit_week(settings, len(pool.edges) + 1)
    empty = Calendar((), edges=pool.edges, settings=Settings(settings, vectors=pool.vectors_name), **stamp(graph))
    scheduler = Scheduler(graph, empty, None, vectors, pairs)
    scheduler.pool = pool
    return replace(empty, days=tuple(Placer(scheduler, ()).fill(dates)))


def run_of_dates(start: DateLike, days: int) -> list[dt.date]:
    first, days = as_date("start", start), _checks.whole_number("days", days, 1, MAX_DAYS)
    if (dt.date.max - first).days < days - 1:
        raise WordlabError(f"{days:,} days from {first} run past the year 9999. Start earlier.")
    return [first + dt.timedelta(offset) for offset in range(days)]
