"""What can be wrong with a calendar. `audit` reports it, and `refill` mends it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._files.dates import DateLike, as_date
from wordlab._tuning.aims import describe, distance
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._candidates import filters
from wordlab.ladders._candidates.reach import has_route
from wordlab.ladders._graph import Graph
from wordlab.ladders._network import referee
from wordlab.ladders._scheduling.scheduler import Figures, Scheduler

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
    "off-aim",
    "filtered",
    "unchecked",
)


class Fault(NamedTuple):
    kind: str
    detail: str
    is_error: bool = False
    binding: bool = False  # whether the day needs another pair
    word: str = ""  # the one at fault
    setting: str = ""  # the one that it breaks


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

    An "error" is something that a player could run into, and a "warning" a matter of quality. The manual's page on
    editing lists the kinds. A frozen day records what was published, so its stale figures and examples, and a later
    veto, are only warnings.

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
        *_of_columns(calendar, first),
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


def pair_faults(scheduler: Scheduler, days: Sequence[Day], figures: Sequence[Figures]) -> list[list[Fault]]:
    """For each day, what is wrong with its pair, whatever the other days have."""
    index, settings, calendar = scheduler.index, scheduler.settings, scheduler.calendar
    found = [list(why_broken(scheduler.graph, day, now)) for day, now in zip(days, figures, strict=True)]

    def report(row: int, rule: filters.Filter, *words: str) -> None:
        day, is_error = days[row], rule.kind == "blocked-word" and rule.is_required
        is_excused = rule.setting in settings.waived or day.date in calendar.pins or calendar._is_approved(day)
        binding, word = is_error or (rule.is_required and not is_excused), words[0] * (len(words) == 1)
        found[row].append(Fault(rule.kind, rule.complaint(*words), is_error, binding, word, rule.setting))

    ends, (pairs, rows) = scheduler.numbers(days), scheduler.block(days, figures)
    avoided = ~filters.mask_of(index, [word for word in settings.avoid if word != settings.target])
    avoid = filters.Filter("avoid", "filtered", "", avoided.take, "{!r} is among the words to avoid.".format)
    for rule in (*filters.word_filters(index, settings), avoid):
        for row, word in dict.fromkeys(
            (row, ends[row, side]) for row, side in np.argwhere(~rule.passes(ends) & (ends >= 0))
        ):
            report(row, rule, index.words[word])
    for rule in filters.pair_filters(index, settings) if rows else ():
        for row in compress(rows, ~rule.passes(pairs)):
            report(row, rule, days[row].start, days[row].target)
    sound = np.ones(len(rows), bool)
    for rule in filters.route_filters(index, settings):
        passes = rule.passes(pairs)
        for row in compress(rows, sound & ~passes):
            report(row, rule, days[row].start, days[row].target)
        sound &= passes | (not rule.is_required)

    printable = has_route(index, pairs, filters.suitable(index, settings) & ~filters.mask_of(index, scheduler.vetoed))
    for row in compress(rows, sound & ~printable):
        found[row].append(Fault("vetoed", f"Every route of {_pair(days[row])} needs a vetoed word.", binding=True))
    for row, day in enumerate(days):
        if veto := calendar._veto_on(day.start, day.target):
            found[row].append(Fault("vetoed", f"There is a veto on {veto}.", not calendar._is_frozen(day.date), True))
    for row, now in zip(range(len(days)), scheduler.with_aims(days, figures), strict=True):
        if figures[row].routes and now.date not in calendar.pins:
            found[row] += _off_week(scheduler, days[row], now, figures[row])
    return found


def why_broken(graph: Graph, day: Day, now: Figures) -> Iterator[Fault]:
    """Why nobody can play the day, if that is so."""
    lexicon, cap = graph.lexicon, graph.rules.max_steps
    if absent := [word for word in dict.fromkeys([day.start, day.target]) if word not in graph]:
        reasons = (
            referee.check_word(lexicon, graph.rules, word).reason
            if word in lexicon
            else f"{word!r} is not in {lexicon.name}."
            for word in absent
        )
        yield Fault("unknown-word", " ".join(reasons), True, True)
    elif now.par == 0:
        yield Fault("same-word", f"{day.start!r} is both the start and the target.", True, True)
    elif now.par is None:
        yield Fault("unsolvable", f"No route leads from {_pair(day)}.", True, True)
    elif not now.routes:
        yield Fault("unsolvable", f"{_pair(day)} takes {now.par} steps, and the cap is {cap}.", True, True)


def _off_week(scheduler: Scheduler, day: Day, aimed: Day, now: Figures) -> Iterator[Fault]:
    """Where it is not as hard as its date asks. `aimed` is the day with the aim and the prediction of today."""
    if routes := scheduler.routes_on(day.date):
        if now.routes != routes:
            detail = f"{_pair(day)} has {counted(now.routes, 'route')}, and the countdown needs {routes}."
            yield Fault("ramp", detail, binding=True)
    elif aimed.aim:
        if aimed.predicted and distance(aimed.aim, aimed.predicted) > 1 and not scheduler.is_holiday(day):
            detail = f"{_pair(day)} is predicted at {describe(aimed.predicted)}, and its aim is {describe(aimed.aim)}."
            # A day that was chosen for this very aim was the nearest that could be had.
            is_new = (
                day.aim != aimed.aim or distance(day.aim, day.predicted) < distance(aimed.aim, aimed.predicted) - 0.1
            )
            yield Fault("off-aim", detail, binding=bool(is_new) and not scheduler.calendar._is_approved(day))
    elif "weekday_bands" not in scheduler.settings.waived and now.band:
        band = scheduler.band_on(day.date)
        if band not in (None, now.band) and not scheduler.is_holiday(day):
            detail = f"{_pair(day)} is in band {now.band}, and a {day.weekday} should be in band {band}."
            yield Fault("ramp", detail, binding=True)


def stored_faults(scheduler: Scheduler, day: Day, now: Figures) -> Iterator[Fault]:
    """What is wrong with the figures and the example routes that a day has stored."""
    graph, calendar, settings, lexicon = (
        scheduler.graph,
        scheduler.calendar,
        scheduler.settings,
        scheduler.graph.lexicon,
    )
    if day.start not in graph or day.target not in graph:
        return
    is_live = not calendar._is_frozen(day.date)
    # Without its edges, a stored band cannot be checked.
    names = ("par", "routes") if calendar.edges is None else ("par", "routes", "band")
    wrong = [
        f"{name} is stored as {stored:,} and is {'none' if actual is None else format(actual, ',')}"
        for name in names
        if (stored := getattr(day, name)) not in (None, actual := getattr(now, name))
    ]
    if day.value is not None and not scheduler.grading.is_routes and not now.has_value(day.value):
        measured = "undefined" if now.value is None else now.value
        wrong.append(f"{scheduler.grading.label} is stored as {day.value} and is {measured}")
    if wrong:
        cause = ""
        if calendar.rules not in (None, graph.rules):
            cause = " The calendar was made under other rules."
        elif calendar.fingerprint not in (None, lexicon.fingerprint):
            cause = f" The words have changed since it was counted on {calendar.wordlist}."
        yield Fault("wrong-figure", f"For {_pair(day)}, {'; '.join(wrong)}.{cause}", is_live)
    for route in day.examples:
        if not (verdict := graph.check_route(route, day.start, day.target)):
            yield Fault("wrong-example", f"The example {' '.join(route)} fails: {verdict.reason}", is_live)
    for word in dict.fromkeys(word for route in day.examples for word in route[1:-1] if word in lexicon):
        uses = f"An example route uses {word!r}, which is"
        if lexicon.is_blocked(word):
            yield from [Fault("blocked-word", f"{uses} blocked.", is_live, word=word)] * (not settings.allow_blocked)
        elif topic := lexicon.objection(word, settings.audience):
            yield Fault("unsuitable", f"{uses} unfit for a {settings.audience} audience ({topic}).", word=word)
        elif word in scheduler.vetoed:
            yield Fault("vetoed", f"{uses} vetoed.", word=word)


def uses(days: Iterable[Day], target: str | None) -> dict[tuple[str, ...], list[int]]:
    """The positions of the days that have each word, as a tuple of one, and each pair, in either direction.

    A target that every day has is no repeat.
    """
    found: dict[tuple[str, ...], list[int]] = {}
    for index, day in enumerate(days):
        words = sorted({day.start, day.target})
        for key in dict.fromkeys([*((word,) for word in words if word != target), tuple(words)]):
            found.setdefault(key, []).append(index)
    return found


def gaps(days: Iterable[Day]) -> Iterator[tuple[dt.date, int]]:
    """The first date and the length of each run of dates without a puzzle."""
    for one, following in pairwise(days):
        if (length := (following.date - one.date).days - 1) > 0:
            yield one.date + dt.timedelta(1), length


def _pair(day: Day) -> str:
    return f"{day.start!r} to {day.target!r}"


def _of_days(scheduler: Scheduler) -> _Findings:
    """A filter is reported only where it binds."""
    days, figures = scheduler.calendar.days, scheduler.figures
    for day, now, faults in zip(days, figures, pair_faults(scheduler, days, figures), strict=True):
        for fault in (*faults, *stored_faults(scheduler, day, now)):
            if fault.binding or fault.kind != "filtered":
                yield day.date, fault


def _of_dates(calendar: Calendar, since: dt.date) -> _Findings:
    for first, length in gaps(calendar):
        last = first + dt.timedelta(length - 1)
        span = f"on {first}" if length == 1 else f"on the {length:,} days from {first} to {last}"
        yield min(max(first, since), last), Fault("gap", f"There is no puzzle {span}.", True)
    for date, days in calendar._by_date.items():
        if len(days) > 1:
            pairs = listed(list(map(_pair, days)))
            yield date, Fault("doubled-date", f"There are {len(days)} puzzles on {date}: {pairs}.", True)


def _of_repeats(scheduler: Scheduler, since: dt.date) -> _Findings:
    """One finding for each word or pair, on the first date that it returns too soon."""
    days = scheduler.calendar.days
    for words, places in uses(days, scheduler.settings.target).items():
        dates = [days[place].date for place in places]
        returns = [(later, (later - earlier).days) for earlier, later in pairwise(dates) if later >= since]
        early = [(date, apart) for date, apart in returns if len(words) == 2 or apart <= scheduler.gap]
        if early:
            kind, subject = ("repeated-word", "") if len(words) == 1 else ("repeated-pair", "The pair ")
            closest = f"{'as little as ' if len(dates) > 2 else ''}{counted(min(n for _, n in early), 'day')} apart"
            detail = f"{subject}{' and '.join(map(repr, words))} comes {len(dates)} times, {closest}: {listed(dates)}."
            yield early[0][0], Fault(kind, detail)


def _of_weeks(scheduler: Scheduler) -> _Findings:
    """Where no setting gives each weekday its band, no day should be easier than the one before it in its week."""
    if "weekday_bands" not in scheduler.settings.waived or scheduler.aims:
        return
    rated = [
        (day, now.band) for day, now in zip(scheduler.calendar, scheduler.figures, strict=True) if now.band and now.par
    ]
    for (earlier, before), (day, band) in pairwise(rated):
        if band < before and 0 < (day.date - earlier.date).days <= day.date.weekday():
            detail = f"{day.weekday} is in band {band}, which is easier than {earlier.weekday} in band {before}."
            yield day.date, Fault("ramp", detail)


def _of_columns(calendar: Calendar, since: dt.date) -> _Findings:
    """A file from elsewhere may have figures under names that wordlab does not know."""
    days = [day for day in calendar if day.extra and day.date >= since]
    if names := list(dict.fromkeys(name for day in days for name in day.extra)):
        detail = f"These columns were not checked: {listed(list(map(repr, names)), 20)}."
        yield days[0].date, Fault("unchecked", f"{detail} To have one checked, name it par, routes or example.")
