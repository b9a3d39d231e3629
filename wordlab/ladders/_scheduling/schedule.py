"""Fill a run of dates with the most related pairs."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._bands import BANDS
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.settings import first_settings, fit_week, weekly_bands
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._graph import Graph, as_graph
from wordlab.ladders._scheduling.eligible import Filters
from wordlab.ladders._scheduling.filling import Request, fill
from wordlab.ladders._scheduling.pool import build_pool, days_from
from wordlab.ladders._scheduling.rating import stamp
from wordlab.words import Vectors

if TYPE_CHECKING:
    from wordlab.ladders._difficulty.player import Player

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
    graph, dates = as_graph(graph), run_of_dates(start, days)
    filters = Filters(
        par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, need_familiar_route
    )
    options = {"seed": seed, "weekday_bands": weekday_bands, "cooldown": cooldown, "avoid": avoid, "theme": theme}
    grading = Grading.asked(by, higher_is_harder, player, pairs)
    grading.warn_if_unused(player)
    settings = first_settings(graph, options, filters, pairs is not None) | grading.settings
    pool = build_pool(graph, settings, edges, vectors, pairs)

    bands = len(pool.edges) + 1
    if not grading.is_routes and edges is None and settings["weekday_bands"] == list(range(1, BANDS + 1)):
        fit_week(settings, bands, by)
    weekly = weekly_bands(settings["weekday_bands"], bands)
    wanted = np.array([weekly[date.weekday()] for date in dates])
    rng = np.random.default_rng(settings["seed"])
    request = Request(wanted, weekly, pool.edges, settings["cooldown"], pool.origin)
    rows = fill(pool.pairs, pool.scores(rng), request, rng)
    filled = days_from(graph, pool, rows, dates, settings, rng.integers(2, size=len(dates)))
    return Calendar(tuple(filled), edges=pool.edges, settings=settings | {"vectors": pool.vectors_name}, **stamp(graph))


def run_of_dates(start: DateLike, days: int) -> list[dt.date]:
    first, days = as_date("start", start), _checks.whole_number("days", days, 1, MAX_DAYS)
    if (dt.date.max - first).days < days - 1:
        raise WordlabError(f"{days:,} days from {first} run past the year 9999. Start earlier.")
    return [first + dt.timedelta(offset) for offset in range(days)]
