"""Fill a run of dates with the most related pairs."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any, cast

import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._daily.week import dates_after, run_of_dates
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike
from wordlab._files.source import FileLike
from wordlab._tuning.bands import BANDS
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import EDITABLE, FILTERS, LABELS, OPTIONS, PAIR_FILTERS, Settings, without
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.filters import filters_beside_pairs, most_shared, with_options
from wordlab.ladders._scheduling.grading import Grading, default_measure, fit_week
from wordlab.ladders._scheduling.placing import Placer, fill_dates
from wordlab.ladders._scheduling.pool import build_pool
from wordlab.ladders._scheduling.rating import stamp
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.words._vectors.vectors import Vectors

Concession = tuple[str, bool, str]  # a setting, the value that gives way, and what starts and targets may then be
INFLECTED: Concession = ("allow_inflected", True, "inflected")
UNFAMILIAR: Concession = ("familiar_only", False, "unfamiliar")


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
    max_shared_letters: int | str | None = "auto",
    need_familiar_route: bool | None = None,
    pairs: pd.DataFrame | None = None,
    by: str | None = None,
    higher_is_harder: bool | None = None,
    player: Player | None = None,
    audience: str = "family",
    target: str | None = None,
    themes: Mapping[Any, str | Iterable[str]] | None = None,
    maximise: str | None = None,
    verdicts: Calendar | FileLike | None = None,
) -> Calendar:
    """A calendar of the most related pairs that meet the request. No pair is used twice.

    Where the good pairs run short, it takes pairs with a weaker link, and after those pairs that need an unfamiliar
    word, with a warning. It never takes a word that does not suit the audience: if the days cannot be filled without
    those, or without names and function words, it allows unfamiliar starts and targets instead.

    Parameters
    ----------
    start : str or date
        The first day.
    seed : int or None
        Decides which week each pair falls in, and which of its words is the start. The pairs themselves
        are the best, so the seed changes them only where relatedness is unknown or there is a cooldown.
    weekday_bands : sequence of 7, or None
        The band of each day from Monday to Sunday. None, for one day or for all, takes any band.
    edges : iterable of numbers, optional
        Band edges. The default is the septiles of the eligible pairs.
    cooldown : int, optional
        Let a word return after this many days without it. By default no word is used twice.
    avoid : iterable of str
        Words not to use, such as last year's ``calendar.words``. This does not move the band edges.
    theme : str or iterable of str, optional
        A bundled topic such as "food", or any words. A warning says how many days fit, if not all do.
    vectors : Vectors, optional
        As in `eligible_pairs`. Pairs of unknown relatedness are used last.
    par, words, familiar_only, allow_inflected, allow_blocked, max_shared_letters, audience, target
        Which pairs are eligible; see `eligible_pairs`.
    need_familiar_route : bool, optional
        Whether each day needs a route through familiar words. By default it has one wherever that is possible.
    pairs : DataFrame, optional
        Choose from this table instead: rows of `eligible_pairs` or `Graph.pairs`, filtered as you like.
        They keep their band edges and any similarity column. Of two rows for one pair, the first counts.
    by : str, optional
        What the bands follow: a name in `MEASURES`, or a numeric column of `pairs`. The default is "routes" for
        one par, and "solve_chance" for several. A missing value counts as hardest. With any but "routes", each
        pair keeps the direction that was measured.
    higher_is_harder : bool, optional
        Which way a column of your own runs.
    player : Player, optional
        The simulated player, for the measures that have one.
    themes : dict, optional
        Themes for some dates: ``{"2027-10-31": "halloween", ("2027-12-20", "2027-12-26"): "christmas"}``.
    maximise : str, optional
        The column whose total is to be greatest. The default is "relatedness", and with `pairs` "similarity".
    verdicts : Calendar or path, optional
        An earlier calendar, whose vetoes and approved pairs carry over.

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
    dates, settings = run_of_dates(start, days), first_settings(graph, options, pairs)
    edges = None if edges is None else _checks.several("edges", edges)
    measure = default_measure(graph, settings, edges, pairs) if by is None else by
    grading = Grading.asked(measure, higher_is_harder, player, pairs)
    grading.warn_if_unused(player)
    if outside := [first for first, last, _ in settings.themes if last < str(dates[0]) or first > str(dates[-1])]:
        warn(f"`themes=` names {listed(outside)}, outside these days. It will count if the calendar is extended.")
    graded, earlier = grading.recorded_in(settings), as_verdicts(verdicts)

    def concessions() -> Iterator[Concession]:
        # Outside English so many words are inflected that the rest may not last a year.
        if graph.lexicon.language != "en" and not allow_inflected:
            yield INFLECTED
        lax, can_fill = _any_taste(graph, settings if by is None else graded), False
        with suppress(WordlabError), collect_warnings():
            can_fill = Placer(_empty_scheduler(graph, lax, edges, vectors, None, earlier), ()).can_fill(dates)
        if familiar_only and can_fill:
            yield UNFAMILIAR

    try:
        return new_calendar(graph, dates, graded, edges, vectors, pairs, concessions(), earlier)
    except ImpossibleError:
        # A table that was filtered by par or routes can lack whole bands of the simulated player.
        if pairs is not None and by is None and edges is None and not grading.is_routes:
            bare = pairs.drop(columns="band", errors="ignore")
            bare.attrs = {}
            with suppress(ImpossibleError):
                calendar = new_calendar(graph, dates, settings, None, vectors, bare, (), earlier)
                warn(
                    f"The bands of `pairs=`, by {measure}, cannot fill these days, so new ones follow its route "
                    "counts. To keep its own, change `weekday_bands=`."
                )
                return calendar
        raise


def as_verdicts(verdicts: Calendar | FileLike | None) -> dict[str, Any]:
    """The fields that a new calendar takes from an earlier one."""
    if verdicts is None:
        return {}
    is_file = isinstance(verdicts, str | bytes | os.PathLike) or hasattr(verdicts, "read")
    earlier = as_calendar(Calendar.load(cast(FileLike, verdicts)) if is_file else verdicts, "verdicts")
    return {"vetoes": earlier.vetoes, "approved": earlier.approved}


def first_settings(graph: Graph, options: Mapping[str, Any], pairs: pd.DataFrame | None) -> Settings:
    """A new calendar is held to every filter, named or not, unless a table of pairs replaces them."""
    options = {**options, **{name: OPTIONS[name].default for name in FILTERS if name not in options}}
    if options.get("maximise") is None:
        options["maximise"] = "relatedness" if pairs is None else "similarity"
    settings = Settings(with_options(graph, Settings(), options), own_pairs=pairs is not None, labels=LABELS)
    if pairs is None:
        return Settings(settings, max_shared_letters=most_shared(graph.rules, settings))
    harmless = {"max_shared_letters": 0, "need_familiar_route": False}
    if any(
        settings[name] not in (default := OPTIONS[name].default, harmless.get(name, default)) for name in PAIR_FILTERS
    ):
        raise filters_beside_pairs()
    return without(settings, *PAIR_FILTERS, "own_words")


def new_calendar(
    graph: Graph,
    dates: list[dt.date],
    settings: Settings,
    edges: Iterable[float] | None,
    vectors: Vectors | None,
    pairs: pd.DataFrame | None,
    concessions: Iterable[Concession],
    verdicts: dict[str, Any],
) -> Calendar:
    """Make the concessions in turn, until the days can be filled. A table of pairs leaves none to make."""
    left, made = iter(concessions if pairs is None else ()), list[Concession]()
    while True:
        try:
            scheduler = _empty_scheduler(graph, settings, edges, vectors, pairs, verdicts)
            days = fill_dates(scheduler, (), dates, [cost for _, _, cost in made])
            return replace(scheduler.calendar, days=tuple(days))
        except (ImpossibleError, GaveUpError):
            if (concession := next(left, None)) is None:
                raise
        settings, made = Settings(settings | {concession[0]: concession[1]}), [*made, concession]


def _empty_scheduler(
    graph: Graph,
    settings: Settings,
    edges: Iterable[float] | None,
    vectors: Vectors | None,
    pairs: pd.DataFrame | None,
    verdicts: dict[str, Any],
) -> Scheduler:
    pool = build_pool(graph, settings, edges, vectors, pairs)
    settings = Settings(settings, vectors=pool.vectors_name)
    if settings.by != "routes" and edges is None and max(filter(None, settings.weekday_bands), default=0) <= BANDS:
        settings = fit_week(settings, len(pool.edges) + 1)
    empty = Calendar((), edges=pool.edges, settings=settings, **verdicts, **stamp(graph))
    scheduler = Scheduler(graph, empty, None, vectors, pairs)
    scheduler.pool = pool
    return scheduler


def fill_around(scheduler: Scheduler, staying: Sequence[Day], dates: list[dt.date]) -> list[Day]:
    """New days for a calendar that has some. The scheduler's settings record any concession."""
    try:
        return fill_dates(scheduler, staying, dates)
    except (ImpossibleError, GaveUpError):
        lax = copy(scheduler).settle(_any_taste(scheduler.graph, scheduler.settings))
        if scheduler.pool.is_own or not scheduler.settings.familiar_only or not Placer(lax, staying).can_fill(dates):
            raise
    return fill_dates(
        scheduler.settle(Settings(scheduler.settings, familiar_only=False)), staying, dates, [UNFAMILIAR[2]]
    )


def _any_taste(graph: Graph, settings: Settings) -> Settings:
    """With names, function words and the words of any audience. A request that this meets earns a concession."""
    words = list(graph.words) if settings.words is None else settings.words
    return Settings(settings, audience="any", words=words, need_familiar_route=bool(settings.need_familiar_route))


def following_dates(scheduler: Scheduler, days: int) -> list[dt.date]:
    calendar = scheduler.calendar
    if not calendar.days:
        raise WordlabError("The calendar has no last day to go on from. Start one with ladders.schedule.")
    if "countdown" in scheduler.settings:
        raise WordlabError("A countdown ends at one route. For a longer one, give ladders.countdown more `days=`.")
    return dates_after(calendar.days[-1].date, days)
