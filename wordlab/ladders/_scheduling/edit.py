"""An editor's own choices: pin a pair to a day, swap a day for an alternative, or place chosen pairs."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.filters import keys_of
from wordlab.ladders._difficulty.measures import Pairs, as_pair_table, pair_indices
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.audit import pair_faults, uses
from wordlab.ladders._scheduling.offers import Offers
from wordlab.ladders._scheduling.refill import refill
from wordlab.ladders._scheduling.scheduler import Scheduler, stamp
from wordlab.words._vectors.vectors import Vectors


def pin(
    graph: Graph,
    calendar: Calendar,
    date: DateLike,
    start: str | None = None,
    target: str | None = None,
    *,
    value: float | None = None,
    vectors: Vectors | None = None,
) -> Calendar:
    """Put a pair on a date, where `refill` will leave it. No other day changes.

    The pair must be playable, and neither vetoed nor blocked, but it need not fit the day's band or the filters.
    If other days use its words, a warning names them, and `refill` moves them.

    Parameters
    ----------
    start, target : str, optional
        The default is the pair that the day has.
    value : float, optional
        Where the bands follow a column of your own, the pair's value. Without it the day has no band.

    Raises
    ------
    WordlabError
        If the date is frozen, or the pair cannot be played, is vetoed or is blocked.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> pin(Graph(Lexicon.default()), Calendar([]), "2027-10-31", "ghost", "candy").pins
    (datetime.date(2027, 10, 31),)
    """
    scheduler = Scheduler(graph, calendar, vectors=vectors).for_editing()
    when = _unfrozen(calendar, date)
    if (start is None) != (target is None):
        raise WordlabError("Give both start and target, or neither to pin the pair that the day has.")
    if value is not None and not scheduler.grading.is_own:
        raise WordlabError(
            f"`value=` is for a measure of your own, and these bands follow {calendar.by}. Leave it out."
        )
    present = calendar._by_date.get(when, [])
    words = (calendar[when].start, calendar[when].target) if start is None else (start, target)
    first, last = scheduler.index.spell(map(scheduler.index.find, words))
    day = next((day for day in present if (day.start, day.target) == (first, last)), None)
    day = day or Day(when, first, last, extra=present[0].extra if present else {})
    day = day if value is None else replace(day, value=value)

    (now,) = scheduler.figures_of([day])
    (faults,) = pair_faults(scheduler, [day], [now])
    if errors := [fault for fault in faults if fault.is_error]:
        fix = {"vetoed": "Lift the veto", "blocked-word": "Unblock the word"}.get(errors[0].kind)
        raise ImpossibleError(f"{errors[0].detail} {f'{fix}, or pin' if fix else 'Pin'} another pair.")
    others = [other for other in calendar if other.date != when]
    (day,) = scheduler.rated([day], [now], others)
    if doubts := [fault.detail for fault in faults if fault.kind == "unsuitable"]:
        warn(f"Pinned, although {' '.join(doubts)}")
    _warn_of_neighbours(scheduler, day, others)
    return scheduler.edited(f"Pin {first} to {last} on {when}", days=(*others, day), pins=(*calendar.pins, when))


def alternatives(
    graph: Graph,
    calendar: Calendar,
    date: DateLike,
    top: int = 10,
    *,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    theme: str | Iterable[str] | None = None,
) -> pd.DataFrame:
    """The best other pairs for a date.

    Each fits the day's band or aim, the calendar's settings and its vetoes, and needs no other day to move.

    Parameters
    ----------
    vectors, pairs : optional
        As in `refill`.
    theme : str or iterable of str, optional
        The default is the date's own theme, if it has one.

    Returns
    -------
    DataFrame
        start, target, par, routes, band, similarity and relatedness, with the best first. A day with an aim also
        has what is predicted.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> alternatives(graph, ladders.schedule(graph, "2027-01-04", days=7), "2027-01-06", top=3)["band"].tolist()
    [3, 3, 3]
    """
    scheduler, when = Scheduler(graph, calendar, None, vectors, pairs).for_editing(), as_date("The date", date)
    offers = _offers(scheduler, when, theme)
    days, figures = offers.bare_days(offers.best()[: _checks.whole_number("top", top, 1)], repeat(when))
    days = [replace(day, **now._asdict()) for day, now in zip(scheduler.with_aims(days, figures), figures, strict=True)]
    kinds = dict.fromkeys(["start", "target"], str) | dict.fromkeys(["par", "routes", "band"], None)
    kinds |= dict.fromkeys(["similarity", "relatedness", *["predicted"] * bool(scheduler.aim_on(when))], float)
    table = pd.DataFrame(
        {name: pd.Series([getattr(day, name) for day in days], dtype=kind) for name, kind in kinds.items()}
    )
    return table if (by := scheduler.grading.by) in table else table.assign(**{by: [day.value for day in days]})


def swap(
    graph: Graph,
    calendar: Calendar,
    date: DateLike,
    choice: int | Iterable[str] = 0,
    *,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    theme: str | Iterable[str] | None = None,
) -> Calendar:
    """Give a date one of its `alternatives`. No other day changes.

    Parameters
    ----------
    choice : int, or two words
        A row of `alternatives`, where 0 is the best, or its start and target.
    vectors, pairs : optional
        As in `refill`.
    theme : str or iterable of str, optional
        The default is the date's own theme, if it has one.

    Raises
    ------
    WordlabError
        If the day is frozen or pinned, or the choice is not among its alternatives.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> week = ladders.schedule(graph, "2027-01-04", days=7)
    >>> swap(graph, week, "2027-01-06")["2027-01-06"].start == alternatives(graph, week, "2027-01-06")["start"][0]
    True
    """
    scheduler = Scheduler(graph, calendar, None, vectors, pairs).for_editing()
    when = _unfrozen(calendar, date)
    if when in calendar.pins:
        raise WordlabError(f"{when} is pinned. Unpin it first, or pin another pair.")
    offers = _offers(scheduler, when, theme)
    if not len(rows := offers.best()):
        raise ImpossibleError(f"No other pair fits {when}. Pin a pair of your own, or loosen the calendar's settings.")
    if isinstance(choice, Iterable):
        row = _row_of(offers, rows, choice)
    else:
        row = rows[_checks.whole_number("choice", choice, 0, len(rows) - 1)]
    present = calendar._by_date.get(when, [])
    day = replace(offers.days(np.array([row]))[0], extra=present[0].extra if present else {})
    note = f"Swap {when} for {day.start} to {day.target}"
    return scheduler.edited(note, days=(*offers.staying, day))


def place(
    graph: Graph, calendar: Calendar, pairs: Pairs, *, since: DateLike | None = None, vectors: Vectors | None = None
) -> Calendar:
    """Pin each pair to the first free day of its band, and refill the days that had its words. It is one edit.

    A pair that the calendar already has is pinned where it is. A warning names any that found no day.

    Parameters
    ----------
    since : str or date, optional
        The first date to use.

    Raises
    ------
    ImpossibleError
        If none of the pairs can be placed.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> month = place(graph, ladders.schedule(graph, "2027-01-04", days=28), [("ghost", "candy")])
    >>> [month[date].start for date in month.pins]
    ['ghost']
    """
    scheduler = Scheduler(graph, calendar, None, vectors).for_editing()
    if not calendar.days:
        raise ImpossibleError("The calendar has no days to put the pairs on. Start one with ladders.schedule.")
    first = calendar.days[0].date if since is None else as_date("since", since)
    ends = map(scheduler.index.spell, zip(*pair_indices(scheduler.index, as_pair_table(pairs)), strict=True))
    chosen = [Day(first, start, target) for start, target in {frozenset(words): words for words in ends}.values()]
    present = {frozenset([day.start, day.target]): day.date for day in calendar}
    held = {present.get(frozenset([day.start, day.target])) for day in chosen}
    free = [date for date in calendar._by_date if date >= first and not calendar._is_fixed(date) and date not in held]

    figures, placed, refused = scheduler.figures_of(chosen), {}, []
    for day, now, faults in zip(chosen, figures, pair_faults(scheduler, chosen, figures), strict=True):
        fitting = (date for date in free if date not in placed and scheduler.band_on(date) in (now.band, None))
        if errors := [fault.detail.rstrip(".") for fault in faults if fault.is_error]:
            refused.append(f"{day.start} to {day.target} ({errors[0]})")
        elif frozenset([day.start, day.target]) in present:
            continue
        elif date := next(fitting, None):
            dated = replace(day, date=date, extra=calendar._by_date[date][0].extra)
            (placed[date],) = scheduler.rated([dated], [now], calendar)
        else:
            refused.append(f"{day.start} to {day.target} (no day of band {now.band} is free)")
    pins = {*placed, *filter(None, held)}
    if not pins:
        raise ImpossibleError(
            f"No pair can be placed: {listed(refused) or 'there are none'}. Choose others, or extend."
        )
    if refused:
        warn(f"Not placed: {listed(refused)}.")
    repeats = uses(placed.values(), scheduler.settings.target)
    if twice := [words[0] for words, places in repeats.items() if len(places) > 1]:
        warn(f"These words are in more than one of the placed pairs: {listed(twice)}.")

    days = (*(day for day in calendar if day.date not in placed), *placed.values())
    after = replace(calendar, days=days, pins=(*calendar.pins, *pins))
    note = f"Place {counted(len(pins), 'pair')}"
    if scheduler.settings.own_pairs:
        warn("No other day was changed. To move those that repeat a word, refill with the calendar's table of pairs.")
        return scheduler.edited(note, days=days, pins=after.pins)
    mended = refill(graph, after, fill_gaps=False, vectors=vectors)
    head = {"edges": mended.edges, "settings": mended.settings, **stamp(scheduler.graph)}
    return calendar._edited(note, days=mended.days, pins=after.pins, **head)


def _unfrozen(calendar: Calendar, date: DateLike) -> dt.date:
    when = as_date("The date", date)
    if calendar._is_frozen(when):
        raise WordlabError(f"The days up to {calendar.frozen_until} are frozen. Choose a later one, or unfreeze them.")
    return when


def _offers(scheduler: Scheduler, date: dt.date, theme: str | Iterable[str] | None) -> Offers:
    calendar = scheduler.calendar
    if not calendar.days or not calendar.days[0].date <= date <= calendar.days[-1].date:
        raise WordlabError(f"{date} lies outside the calendar. Extend it first. It has {calendar.describe()}")
    others = [day for day in calendar if day.date != date]
    return Offers(scheduler, others, [date], calendar._by_date.get(date, []), Settings(theme=theme).theme)  # type: ignore[arg-type]


def _row_of(offers: Offers, rows: np.ndarray, choice: Iterable[str]) -> int:
    """The row that has the two words. It is turned round, if it has them the other way and may be."""
    if isinstance(choice, pd.Series) and "start" in choice and "target" in choice:
        choice = choice[["start", "target"]]
    index, pool = offers.index, offers.pool
    words = [index.fold(word) for word in _checks.word_list("choice", choice)]
    if len(words) != 2:
        raise WordlabError(f"choice must be a row's number, or a start and a target, not {_checks.brief(words)}.")
    start, target = np.array([index.positions.get(word, -1) for word in words])
    for row in rows[pool.keys[offers.rows[rows]] == keys_of(index, start, target)]:
        is_turned = pool.pairs.starts[offers.rows[row]] != start
        if is_turned == offers.turn[row] or (pool.grading.is_routes and offers.settings.target is None):
            offers.turn[row] = is_turned
            return row
    raise WordlabError(
        f"{words[0]!r} to {words[1]!r} is not among the alternatives for {offers.dates[0]}. To insist, pin it."
    )


def _warn_of_neighbours(scheduler: Scheduler, day: Day, others: list[Day]) -> None:
    calendar, words = scheduler.calendar, {day.start, day.target}
    clashes = [
        other.date
        for other in others
        if (shared := words & {other.start, other.target}) - {scheduler.settings.target}
        and (len(shared) == 2 or abs((other.date - day.date).days) <= scheduler.gap)
    ]
    is_held = "cooldown" not in scheduler.settings.waived
    movable = [date for date in clashes if is_held and not calendar._is_fixed(date)]
    if movable:
        warn(f"A word of the pinned pair is also on {listed(movable)}. A refill gives those days other pairs.")
    if fixed := [date for date in clashes if date not in movable]:
        warn(f"A word of the pinned pair is also on {listed(fixed)}, where a refill will leave it.")
    if calendar.days:
        empty = max((day.date - calendar.days[-1].date).days, (calendar.days[0].date - day.date).days) - 1
        if empty > 0:
            warn(f"{day.date} lies outside the calendar, past {counted(empty, 'empty day')}. A refill fills those.")
