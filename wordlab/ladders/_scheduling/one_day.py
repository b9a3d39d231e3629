"""Change one day of a calendar: pin a pair to it, or swap it for an alternative."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.faults import pair_faults
from wordlab.ladders._scheduling.placing import Placer
from wordlab.ladders._scheduling.scheduler import Scheduler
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
    (day,) = scheduler.rated([day], [now])
    if doubts := [fault.detail for fault in faults if fault.kind == "unsuitable"]:
        warn(f"Pinned, although {' '.join(doubts)}")

    others = [other for other in calendar if other.date != when]
    _warn_of_neighbours(scheduler, day, others)
    scheduler.warn_of_other_words()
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

    Each fits the day's band, the calendar's settings and its vetoes, and needs no other day to move.

    Parameters
    ----------
    vectors, pairs : optional
        As in `refill`.
    theme : str or iterable of str, optional
        The default is the date's own theme, if it has one.

    Returns
    -------
    DataFrame
        start, target, par, routes, band, similarity and relatedness, with the best first.

    Raises
    ------
    WordlabError
        If the date lies outside the calendar.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> alternatives(graph, ladders.schedule(graph, "2027-01-04", days=7), "2027-01-06", top=3)["band"].tolist()
    [3, 3, 3]
    """
    scheduler = Scheduler(graph, calendar, None, vectors, pairs).for_editing()
    top = _checks.whole_number("top", top, 1)
    rows = _offers(scheduler, as_date("The date", date), theme)[1][:top]
    table = scheduler.pool.pairs.iloc[rows].reset_index(drop=True).astype({"start": str, "target": str})
    shown = table[["start", "target", "par", "routes", "band", "similarity", "relatedness"]]
    return shown if (by := scheduler.grading.by) in shown else shown.assign(**{by: table["value"]})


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
    placer, rows = _offers(scheduler, when, theme)
    if not len(rows):
        raise ImpossibleError(f"No other pair fits {when}. Pin a pair of your own, or loosen the calendar's settings.")
    if isinstance(choice, Iterable):
        row, turned = _row_of(scheduler, rows, choice, when)
    else:
        row, turned = rows[_checks.whole_number("choice", choice, 0, len(rows) - 1)], False
    present = calendar._by_date.get(when, [])
    day = replace(placer.days(np.array([row]), [when], [turned])[0], extra=present[0].extra if present else {})
    scheduler.warn_of_other_words()
    others = (other for other in calendar if other.date != when)
    return scheduler.edited(f"Swap {when} for {day.start} to {day.target}", days=(*others, day))


def _unfrozen(calendar: Calendar, date: DateLike) -> dt.date:
    when = as_date("The date", date)
    if calendar._is_frozen(when):
        raise WordlabError(f"The days up to {calendar.frozen_until} are frozen. Choose a later one, or unfreeze them.")
    return when


def _offers(scheduler: Scheduler, date: dt.date, theme: str | Iterable[str] | None) -> tuple[Placer, np.ndarray]:
    calendar = scheduler.calendar
    if not calendar.days or not calendar.days[0].date <= date <= calendar.days[-1].date:
        raise WordlabError(f"{date} lies outside the calendar. Extend it first. It has {calendar.describe()}")
    others = (day for day in calendar if day.date != date)
    theme = scheduler.theme_on(date) if theme is None else Settings(theme=theme).theme
    placer = Placer(scheduler, others, calendar._by_date.get(date, []), theme)
    return placer, placer.best(date)


def _row_of(scheduler: Scheduler, rows: np.ndarray, choice: Iterable[str], date: dt.date) -> tuple[int, bool]:
    """The row that has the two words, and whether it has them the other way round."""
    if isinstance(choice, pd.Series) and "start" in choice and "target" in choice:
        choice = choice[["start", "target"]]
    words = [scheduler.index.fold(word) for word in _checks.word_list("choice", choice)]
    if len(words) != 2:
        raise WordlabError(f"choice must be a row's number, or a start and a target, not {_checks.brief(words)}.")
    offers = scheduler.pool.pairs.iloc[rows]
    for start, target in [words, words[::-1]] if scheduler.may_turn else [words]:
        if len(found := rows[(offers["start"] == start) & (offers["target"] == target)]):
            return found[0], start != words[0]
    raise WordlabError(f"{words[0]!r} to {words[1]!r} is not among the alternatives for {date}. To insist, pin it.")


def _warn_of_neighbours(scheduler: Scheduler, day: Day, others: list[Day]) -> None:
    calendar, words = scheduler.calendar, {day.start, day.target}
    clashes = [
        other.date
        for other in others
        if (shared := words & {other.start, other.target}) - {scheduler.settings.target}
        and (len(shared) == 2 or abs((other.date - day.date).days) <= scheduler.cooldown)
    ]
    movable = [date for date in clashes if "cooldown" in scheduler.settings and not calendar._is_fixed(date)]
    if movable:
        warn(f"A word of the pinned pair is also on {listed(movable)}. A refill gives those days other pairs.")
    if fixed := [date for date in clashes if date not in movable]:
        warn(f"A word of the pinned pair is also on {listed(fixed)}, where a refill will leave it.")
    if calendar.days:
        empty = max((day.date - calendar.days[-1].date).days, (calendar.days[0].date - day.date).days) - 1
        if empty > 0:
            warn(f"{day.date} lies outside the calendar, past {counted(empty, 'empty day')}. A refill fills those.")
