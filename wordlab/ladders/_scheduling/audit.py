"""Check a calendar against a word list and its own settings."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.faults import Fault, gaps, pair_faults, stored_faults, uses
from wordlab.ladders._scheduling.scheduler import Scheduler

KINDS = (
    "unknown-word",
    "unsolvable",
    "same-word",
    "gap",
    "doubled-date",
    "blocked-word",
    "vetoed",
    "wrong-figure",
    "wrong-example",
    "unsuitable",
    "repeated-pair",
    "repeated-word",
    "no-familiar-route",
    "ramp",
    "filtered",
)
_Findings = Iterator[tuple[dt.date, Fault]]


def audit(
    graph: Graph,
    calendar: Calendar,
    *,
    since: DateLike | None = None,
    cooldown: int | None = None,
    ignore: str | Iterable[str] | None = None,
) -> pd.DataFrame:
    """What is wrong with a calendar.

    An "error" is something that a player could run into: "unknown-word", "unsolvable", "same-word", "gap",
    "doubled-date", "blocked-word", "vetoed", "wrong-figure" or "wrong-example". A "warning" is a matter of quality:
    "unsuitable", "repeated-pair", "repeated-word", "no-familiar-route", "ramp" or "filtered". A frozen day records
    what was published, so its stale figures and examples, and a later veto, are only warnings. So is a figure that is
    stale only because wordlab's own labels have improved.

    Parameters
    ----------
    since : str or date, optional
        Leave out the findings before this date. Earlier days still count as uses of their words.
    cooldown : int, optional
        Accept a word that returns after this many days without it. The default is the calendar's own setting.
    ignore : str or iterable of str, optional
        Kinds to leave out.

    Returns
    -------
    DataFrame
        date, kind, severity and detail, with the errors first.

    Raises
    ------
    WordlabError
        If a kind to ignore is unknown, or the calendar's settings are damaged.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> from wordlab.ladders import Day
    >>> calendar = Calendar([Day("2027-01-04", "ought", "speak"), Day("2027-01-06", "spaek", "might")])
    >>> audit(Graph(Lexicon.default()), calendar)[["date", "kind", "severity"]]
            date          kind severity
    0 2027-01-05           gap    error
    1 2027-01-06  unknown-word    error
    """
    scheduler = Scheduler(graph, calendar, {} if cooldown is None else {"cooldown": cooldown})
    first = dt.date.min if since is None else as_date("since", since)
    ignored = {_checks.one_of("Each kind to ignore", kind, KINDS) for kind in _checks.word_list("ignore", ignore)}
    everything = [
        *_of_days(scheduler),
        *_of_dates(calendar, first),
        *_of_repeats(scheduler, first),
        *_of_weeks(scheduler),
    ]
    found = [(date, fault) for date, fault in everything if date >= first and fault.kind not in ignored]
    found.sort(key=lambda one: (not one[1].is_error, one[0], KINDS.index(one[1].kind)))
    return pd.DataFrame(
        {
            "date": np.array([date for date, _ in found], "datetime64[s]"),
            "kind": pd.Series([fault.kind for _, fault in found], dtype=str),
            "severity": pd.Series(["error" if fault.is_error else "warning" for _, fault in found], dtype=str),
            "detail": pd.Series([fault.detail for _, fault in found], dtype=str),
        }
    )


def _of_days(scheduler: Scheduler) -> _Findings:
    days = list(scheduler.calendar)
    for day, now, faults in zip(days, scheduler.figures, pair_faults(scheduler, days, scheduler.figures), strict=True):
        for fault in (*faults, *stored_faults(scheduler, day, now)):
            yield day.date, fault


def _of_dates(calendar: Calendar, since: dt.date) -> _Findings:
    for first, length in gaps(calendar):
        last = first + dt.timedelta(length - 1)
        span = f"on {first}" if length == 1 else f"on the {length:,} days from {first} to {last}"
        yield min(max(first, since), last), Fault("gap", f"There is no puzzle {span}.")
    for date, days in calendar._by_date.items():
        if len(days) > 1:
            pairs = listed([f"{day.start!r} to {day.target!r}" for day in days])
            yield date, Fault("doubled-date", f"There are {len(days)} puzzles on {date}: {pairs}.")


def _of_repeats(scheduler: Scheduler, since: dt.date) -> _Findings:
    """One finding for each word or pair, on the first date that it returns too soon."""
    days = scheduler.calendar.days
    for words, places in uses(days, scheduler.settings.target).items():
        dates = [days[place].date for place in places]
        returns = [(later, (later - earlier).days) for earlier, later in pairwise(dates) if later >= since]
        early = [(date, apart) for date, apart in returns if len(words) == 2 or apart <= scheduler.cooldown]
        if early:
            kind, subject = ("repeated-word", "") if len(words) == 1 else ("repeated-pair", "The pair ")
            closest = f"{'as little as ' if len(dates) > 2 else ''}{counted(min(n for _, n in early), 'day')} apart"
            detail = f"{subject}{' and '.join(map(repr, words))} comes {len(dates)} times, {closest}: {listed(dates)}."
            yield early[0][0], Fault(kind, detail, False)


def _of_weeks(scheduler: Scheduler) -> _Findings:
    """Where no setting gives each weekday its band, no day should be easier than the one before it in its week."""
    if scheduler.sets_bands:
        return
    rated = [
        (day, now.band) for day, now in zip(scheduler.calendar, scheduler.figures, strict=True) if now.band and now.par
    ]
    for (earlier, before), (day, band) in pairwise(rated):
        if band < before and 0 < (day.date - earlier.date).days <= day.date.weekday():
            detail = f"{day.weekday} is in band {band}, which is easier than {earlier.weekday} in band {before}."
            yield day.date, Fault("ramp", detail, False)
