"""Fill a run of dates with the most related pairs: a new calendar, a countdown, or more days for one."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._daily.week import dates_after, run_of_dates
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike
from wordlab._files.source import FileLike
from wordlab._tuning.bands import MAX_BANDS
from wordlab._tuning.calibration import Calibration
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.settings import EDITABLE, PAIR_FILTERS, Settings
from wordlab.ladders._candidates.pool import checked_edges, graded
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.fill import fill
from wordlab.ladders._scheduling.scheduler import Scheduler, stamp
from wordlab.words._lexicon import Lexicon
from wordlab.words._vectors.vectors import Vectors


def schedule(
    graph: Graph,
    start: DateLike,
    days: int = 365,
    seed: int | None = 0,
    *,
    weekday_bands: Sequence[int | None] | None = (1, 2, 3, 4, 5, 6, 7),
    edges: Iterable[float] | None = None,
    cooldown: int | str | None = "auto",
    avoid: Iterable[str] | None = None,
    theme: str | Iterable[str] | None = None,
    vectors: Vectors | None = None,
    par: int | Iterable[int] | None = None,
    words: Iterable[str] | None = None,
    familiar_only: bool = True,
    allow_inflected: bool = False,
    allow_blocked: bool = False,
    max_shared_letters: int | str | None = "auto",
    need_familiar_route: bool | None = None,
    pairs: pd.DataFrame | None = None,
    by: str | None = None,
    higher_is_harder: bool | None = None,
    player: Player | None = None,
    audience: str = "family",
    target: str | None = None,
    themes: Mapping[Any, str | Iterable[str]] | None = None,
    maximise: str | None = "relatedness",
    verdicts: Calendar | FileLike | None = None,
    aim: object = None,
    calibration: Calibration | str | os.PathLike[str] | None = None,
    spelling: str = "american",
) -> Calendar:
    """A calendar of the most related pairs that meet the request. No pair is used twice.

    Where the good pairs run short, words return sooner. Then it takes pairs with a weaker link, and after those
    pairs that need an unfamiliar word, with a warning. It never takes a word that does not suit the audience.

    Parameters
    ----------
    start : str or date
        The first day.
    seed : int or None
        Another seed deals the pairs to other weeks, and may take a few other pairs.
    weekday_bands : sequence of 7, or None
        The band of each day from Monday to Sunday. None, for one day or for all, takes any band.
    edges : iterable of numbers, optional
        Band edges. The default is the septiles of the eligible pairs.
    cooldown : int, "auto" or None
        The days that must lie between two uses of a word. None is no word twice. "auto" takes the longest gap that
        keeps the links plain, and ``calendar.settings.gap`` has it.
    avoid : iterable of str
        Words not to use, such as last year's ``calendar.words``. This does not move the band edges.
    theme : str or iterable of str, optional
        A bundled topic such as "food", or any words. A warning says how many days fit, if not all do.
    vectors : Vectors, optional
        As in `eligible_pairs`. Pairs of unknown relatedness are used last.
    par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, audience, target, spelling
        Which pairs are eligible; see `eligible_pairs`.
    need_familiar_route : bool, optional
        Whether each day needs a route through familiar words. By default it has one wherever that is possible.
    pairs : DataFrame, optional
        Choose from this table instead: rows of `eligible_pairs` or `Graph.pairs`, filtered as you like.
        They keep their bands, similarity and relatedness. Of two rows for one pair, the first counts.
    by : str, optional
        What the bands follow: a name in `MEASURES`, or a numeric column of `pairs`. The default is "routes" for
        one par, and "solve_chance" for several. A missing value counts as hardest. With any but "routes", each
        pair keeps the direction that was measured.
    higher_is_harder : bool, optional
        Which way a column of your own runs.
    player : Player, optional
        The simulated player. Within bands by route count, it orders the days of each week.
    themes : dict, optional
        Themes for some dates: ``{"2027-10-31": "halloween", ("2027-12-20", "2027-12-26"): "christmas"}``.
        A single date takes its best themed pair, whatever its band.
    maximise : str
        The column whose total is to be greatest.
    verdicts : Calendar or path, optional
        An earlier calendar, whose vetoes, approved pairs and changes to the word list carry over. The pairs
        that it has on other dates do not return.
    aim : number, text, or seven of them
        A solve rate such as 0.8, or a time such as "2:30", for all days or from Monday to Sunday. It takes the
        place of `weekday_bands`.
    calibration : Calibration or path, optional
        From `wordlab.calibrate`, to predict what `aim` names. Without it, the simulated player is aimed at.

    Raises
    ------
    ImpossibleError
        If no calendar meets the request, or an aim is out of reach. The message names the constraint that fails.
    GaveUpError
        If the search found none, but could not rule one out.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> calendar = schedule(Graph(Lexicon.default()), "2027-01-04", days=14, weekday_bands=[1, 1, 2, 2, 3, 7, 7])
    >>> len(calendar.words), calendar["2027-01-09"].band
    (28, 7)
    """
    maximise = maximise or "relatedness"
    given = {name: value for name, value in locals().items() if name in EDITABLE}
    asked, usual = Settings(**given, player=player), Settings()  # type: ignore[arg-type]
    options = {name: getattr(asked, name) for name in given if getattr(asked, name) != getattr(usual, name)}
    options |= {"words": words} if isinstance(words, Lexicon) else {}  # it may well have words that the graph lacks
    settings = graded(index_of(graph), asked, by, higher_is_harder, pairs)
    return _new(graph, run_of_dates(start, days), settings, options, edges, vectors, pairs, verdicts)


def countdown(
    graph: Graph,
    start: DateLike,
    days: int = 24,
    seed: int | None = 0,
    *,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    verdicts: Calendar | FileLike | None = None,
    **options: Any,
) -> Calendar:
    """A calendar whose pairs have exactly 24, 23, ... 1 routes, as for Advent. Each day is a band of its own.

    It takes the most related pairs, with no word twice. Pairs with so few routes are scarce. If the usual words
    are not enough it allows inflected ones, and then unfamiliar ones, with a warning, unless you set those options.

    Parameters
    ----------
    start : str or date
        The first day.
    days : int
        Also the routes of the first day; at most 100.
    seed, vectors, pairs, verdicts, **options
        As in `schedule`. The options are cooldown, avoid, the themes, maximise and the filters.

    Raises
    ------
    ImpossibleError
        If some count has no pair, or the pairs have too many words in common.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> [day.routes for day in countdown(Graph(Lexicon.default()), "2027-12-20", days=5)]
    [5, 4, 3, 2, 1]
    """
    dates = run_of_dates(start, _checks.whole_number("days", days, 1, MAX_BANDS))
    for name in options.keys() & {"weekday_bands", "aim"}:
        raise WordlabError(f"A countdown gives each day its own number of routes. Leave out `{name}=`.")
    settings = Settings(seed=seed, cooldown=None, by="routes", countdown=(dates[0], len(dates)))  # type: ignore[arg-type]
    return _new(graph, dates, settings, options, range(1, len(dates)), vectors, pairs, verdicts)


def _new(
    graph: Graph,
    dates: list[dt.date],
    settings: Settings,
    options: Mapping[str, Any],
    edges: Iterable[float] | None,
    vectors: Vectors | None,
    pairs: pd.DataFrame | None,
    verdicts: Calendar | FileLike | None,
) -> Calendar:
    is_file = isinstance(verdicts, str | bytes | os.PathLike) or hasattr(verdicts, "read")
    earlier = Calendar.load(cast(FileLike, verdicts)) if is_file else Calendar(()) if verdicts is None else verdicts
    others = [day for day in as_calendar(earlier, "verdicts") if not dates[0] <= day.date <= dates[-1]]
    head = {name: getattr(earlier, name) for name in ("vetoes", "approved", "word_edits")}
    head["past"] = (*cast(Calendar, earlier).past, *((day.start, day.target) for day in others))
    if pairs is not None:
        settings = replace(settings, own_pairs=True, waived=PAIR_FILTERS)
    limits = None if edges is None else checked_edges(edges, settings)
    empty = Calendar((), edges=limits, settings=settings, language=index_of(graph).lexicon.language, **head)

    scheduler = Scheduler(graph, empty, options, vectors, pairs)
    if outside := [first for first, last, _ in scheduler.settings.themes if last < dates[0] or first > dates[-1]]:
        warn(f"`themes=` names {listed(outside)}, outside these days. It will count if the calendar is extended.")
    # "No word twice" is about this calendar alone.
    scheduler, days = fill(scheduler, [] if scheduler.settings.cooldown is None else others, dates)
    scheduler.warn_of_few_bands()
    settings, pool = scheduler.settings, scheduler.pool
    has_own = pool.table is not None and vectors is None and "similarity" in pool.table
    settings = replace(settings, vectors=None if has_own or pool.vectors is None else pool.vectors.name)
    return replace(empty, days=tuple(days), edges=scheduler.edges, settings=settings, **stamp(scheduler.graph))


def extend(
    graph: Graph,
    calendar: Calendar,
    days: int,
    *,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    **options: Any,
) -> Calendar:
    """Add days after the last, under the calendar's settings and vetoes. No day that it has changes.

    Parameters
    ----------
    days : int
        How many to add.
    vectors, pairs, **options
        As in `refill`.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> fortnight = extend(graph, ladders.schedule(graph, "2027-01-04", days=7), 7)
    >>> len(fortnight.words), fortnight["2027-01-17"].band
    (28, 7)
    """
    scheduler = Scheduler(graph, calendar, options, vectors, pairs).for_editing()
    dates = following_dates(calendar, days)
    scheduler, new = fill(scheduler, calendar.days, dates)
    return scheduler.edited(f"Extend to {dates[-1]}", days=(*calendar.days, *new))


def following_dates(calendar: Calendar, days: int) -> list[dt.date]:
    if not calendar.days:
        raise WordlabError("The calendar has no last day to go on from. Start one with ladders.schedule.")
    if calendar.settings.countdown:
        raise WordlabError("A countdown ends at one route. For a longer one, give ladders.countdown more `days=`.")
    return dates_after(calendar.days[-1].date, days)
