"""Mend a calendar with the fewest moves, or count it again."""

from __future__ import annotations

import datetime as dt
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
import scipy

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._candidates.pool import checked_edges, graded
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.audit import gaps, pair_faults, stored_faults, uses
from wordlab.ladders._scheduling.fill import fill
from wordlab.ladders._scheduling.scheduler import Scheduler, stamp
from wordlab.words._vectors.vectors import Vectors, vectors_for

_NODE_LIMIT = 20_000


def refill(
    graph: Graph,
    calendar: Calendar,
    *,
    fill_gaps: bool = True,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    **options: Any,
) -> Calendar:
    """Give new pairs to the days that must have them, and to no others. Frozen and pinned days never move.

    A day must move if it cannot be played on this graph, is vetoed, or breaks one of the calendar's settings.
    Of days that repeat a word too soon, as few as possible move, the later for choice. The days that stay get their
    figures brought up to date, unless they are frozen. Of two puzzles on one date, one is kept.

    Of a calendar from elsewhere only the unplayable, blocked and vetoed days move, until you name a setting.

    Parameters
    ----------
    graph : Graph
        With the calendar's rules, and the word list as it is now.
    fill_gaps : bool
        Whether the dates between the first and the last that have no puzzle get one.
    vectors, pairs : optional
        As in `schedule`. A calendar does not hold them, so give those that it was made with.
    **options
        Settings to change from now on: seed, weekday_bands, cooldown, avoid, the themes, maximise, aim,
        calibration and the filters of `schedule`.
        Naming `themes` also moves the days on those dates that do not fit their theme.

    Raises
    ------
    ImpossibleError, GaveUpError
        As `schedule` does, if the days that must move cannot all be filled around those that stay.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> week = ladders.schedule(graph, "2027-01-04", days=7)
    >>> mended = refill(graph, week.veto(week["2027-01-06"].start, "too gloomy"))
    >>> ladders.compare(week, mended)[["date", "change"]]
            date    change
    0 2027-01-06  replaced
    """
    scheduler = Scheduler(graph, calendar, options, vectors, pairs).for_editing()
    days = list(calendar)
    faults = pair_faults(scheduler, days, scheduler.figures)
    movable = [not calendar._is_fixed(day.date) for day in days]
    broken = [
        any(fault.binding for fault in found) or ("themes" in options and _lacks_its_theme(scheduler, day))
        for day, found in zip(days, faults, strict=True)
    ]
    sound = [at for at in range(len(days)) if not (movable[at] and broken[at])]
    staying = _most_that_can_stay(scheduler, sound, movable)

    dates = {day.date for day in days} - {days[at].date for at in staying}
    missing = _missing_dates(calendar) if _checks.flag("fill_gaps", fill_gaps) else set()
    kept = _brought_up_to_date(scheduler, staying)
    try:
        scheduler, new = fill(scheduler, kept, sorted(dates | missing)) if dates or missing else (scheduler, [])
    except (ImpossibleError, GaveUpError) as error:
        if not missing:
            raise
        lacking = f"The calendar has no puzzle on {counted(len(missing), 'date')} from {min(missing)} to {max(missing)}"
        raise type(error)(f"{lacking}: check its dates, or `pass fill_gaps=False`. {error.marked}") from None
    new = [replace(day, extra=calendar._by_date[day.date][0].extra) if day.date in calendar else day for day in new]

    errors = ((days[at].date, fault) for at in staying for fault in faults[at] if fault.is_error)
    if stuck := [f"{date} ({fault.detail.rstrip('.')})" for date, fault in errors]:
        warn(f"Frozen or pinned, so left as they are: {listed(stuck, 3)}.")
    left = set(staying)
    doubled = (day for at, day in enumerate(days) if at not in left and len(calendar._by_date[day.date]) > 1)
    if dropped := [f"{day.start} to {day.target} ({day.date})" for day in doubled]:
        warn(f"A date keeps one puzzle, so these were taken out: {listed(dropped)}. undo() brings them back.")
    return scheduler.edited(f"Refill {counted(len(new), 'day')}", True, days=(*kept, *new))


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
    by, player : optional
        Another built-in measure, or another player, for the bands to follow from now on. They get new edges.
        A calendar that was never banded follows the default of `eligible_pairs`.
        `refill` then moves the days that are no longer in their weekday's band.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> mine = Calendar([Day("2027-01-04", "ought", "speak")])
    >>> rate(Graph(Lexicon.default()), mine)["2027-01-04"].par
    5
    """
    meaning = vectors_for(index_of(graph).lexicon.language, vectors)
    scheduler = regraded(graph, calendar, by, player, edges, vectors)
    if calendar.settings.countdown and scheduler.grading.by != "routes":
        raise WordlabError("A countdown's bands follow its routes. To see it by another measure, use ladders.reband.")
    scheduler.settings = replace(scheduler.settings, vectors=meaning.name if meaning else None)
    bare = [replace(day, similarity=None, relatedness=None) for day in calendar]
    days, graph = scheduler.rated(bare, scheduler.figures), scheduler.graph
    if unknown := [f"{word} ({d.date})" for d in calendar for word in (d.start, d.target) if word not in graph]:
        warn(f"Not playable in {graph.lexicon.name} under these rules, so left unrated: {listed(unknown)}.")
    changes = {"days": tuple(days), "edges": scheduler.edges, "settings": scheduler.settings, **stamp(graph)}
    if by not in (None, calendar.by) or player is not None:
        scheduler.warn_of_few_bands()
        return calendar._edited(f"Rate by {scheduler.grading.label}", **changes)
    # Undo could not pass a change that the history lacks.
    return calendar._edited("Rate", **changes) if calendar.history else replace(calendar, **changes)


def regraded(
    graph: Graph,
    calendar: Calendar,
    by: str | None,
    player: Player | None,
    edges: object,
    vectors: Vectors | None = None,
) -> Scheduler:
    """The calendar under another measure or player. It keeps its edges only if its values stay as they are."""
    own = as_calendar(calendar).settings
    settings = own if player is None else replace(own, player=player)
    if by is not None or (own.by is None and calendar.edges is None):
        settings = graded(index_of(graph), settings, by) if by != own.by or by is None else settings
    grading = settings._grading
    is_same = grading.by == calendar.by and (
        settings.player == own.player or not (grading.is_measured and MEASURES[grading.by].is_estimate)
    )
    limits = checked_edges(edges, settings) if edges is not None else calendar.edges if is_same else None
    if limits is None and calendar.rules not in (None, graph.rules):  # its pars need not suit the new rules
        settings = replace(settings, par=None, max_shared_letters="auto")
    settings = replace(settings, waived=tuple(set(settings.waived) - {"by"}))
    return Scheduler(graph, replace(calendar, settings=settings, edges=limits), None, vectors)


def _lacks_its_theme(scheduler: Scheduler, day: Day) -> bool:
    """Whether the date has a theme of its own, which its pair does not fit."""
    is_themed = scheduler.theme_on(day.date)[1] is not None
    return is_themed and not scheduler.calendar._is_approved(day) and not scheduler.fits_theme(day)


def _missing_dates(calendar: Calendar) -> set[dt.date]:
    runs = list(gaps(calendar))
    if (missing := sum(length for _, length in runs)) > max(len(calendar), 366):  # a year was mistyped
        raise WordlabError(
            f"The calendar lacks {missing:,} days. Check its first and last date, or `pass fill_gaps=False`."
        )
    dates = (first + dt.timedelta(offset) for first, length in runs for offset in range(length))
    return {date for date in dates if not calendar._is_frozen(date)}


def _most_that_can_stay(scheduler: Scheduler, sound: list[int], movable: list[bool]) -> list[int]:
    """The largest set of the sound days, with all the fixed ones, in which no movable day clashes with another."""
    days = [scheduler.calendar.days[at] for at in sound]
    clashes = [[sound[place] for place in group] for group in _clashes(scheduler, days) if len(group) > 1]
    ousted = {at for group in clashes if not all(movable[at] for at in group) for at in group if movable[at]}
    groups = [rest for group in clashes if len(rest := [at for at in group if movable[at] and at not in ousted]) > 1]
    if groups:
        rivals, columns = np.unique(np.concatenate(groups), return_inverse=True)
        rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        # All the bonuses for being early come to less than one day.
        worth = len(rivals) ** 2 + np.arange(len(rivals), 0, -1)
        result = scipy.optimize.milp(
            -worth,
            constraints=scipy.optimize.LinearConstraint(
                scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns))), ub=1
            ),
            integrality=np.ones(len(rivals)),
            bounds=scipy.optimize.Bounds(0, 1),
            options={"mip_rel_gap": 0, "node_limit": _NODE_LIMIT},
        )
        if result.x is None:
            raise GaveUpError("The repeats are too tangled to tell which days must move. Lower `cooldown=`.")
        if not result.success:
            warn("The repeats are so tangled that a few more days may have moved than had to.")
        ousted |= set(rivals[result.x < 0.5].tolist())
    return [at for at in sound if at not in ousted]


def _clashes(scheduler: Scheduler, days: list[Day]) -> list[list[int]]:
    """Groups of days of which only one may stay."""
    dates = [day.date.toordinal() for day in days]
    groups = [list(places) for _, places in groupby(range(len(dates)), dates.__getitem__)]
    if "cooldown" not in scheduler.settings.waived:
        for words, places in uses(days, scheduler.settings.target).items():
            when = [dates[place] for place in places]
            ends = [len(when) if len(words) == 2 else bisect_right(when, date + scheduler.gap) for date in when]
            groups += [places[at:end] for at, end in enumerate(ends) if at == 0 or end > ends[at - 1]]
    return groups


def _brought_up_to_date(scheduler: Scheduler, staying: list[int]) -> list[Day]:
    calendar, figures = scheduler.calendar, [scheduler.figures[at] for at in staying]
    days, stale = scheduler.with_aims([calendar.days[at] for at in staying], figures), {}
    for at, (day, now) in enumerate(zip(days, figures, strict=True)):
        differs = (day.par, day.routes, day.band) != now[:3] or not now.has_value(day.value)
        if not calendar._is_frozen(day.date) and (differs or any(stored_faults(scheduler, day, now))):
            stale[at] = now
    others = [day for at, day in enumerate(days) if at not in stale]
    return [*others, *scheduler.rated([days[at] for at in stale], list(stale.values()), others)]
