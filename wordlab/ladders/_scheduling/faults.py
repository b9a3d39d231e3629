"""What can be wrong with a calendar's days. `audit` reports these, and `refill` mends them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise
from typing import NamedTuple

from wordlab._checks import counted
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network import referee
from wordlab.ladders._scheduling.figures import Figures, pair_table
from wordlab.ladders._scheduling.filters import complaints, has_route
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.ladders._scheduling.spacing import ANY_BAND


class Fault(NamedTuple):
    kind: str
    detail: str
    is_error: bool = True
    binding: bool = True  # whether the day needs another pair


def pair_faults(scheduler: Scheduler, days: list[Day], figures: list[Figures]) -> list[list[Fault]]:
    """For each day, what is wrong with its pair, whatever the other days have."""
    index, settings = scheduler.index, scheduler.settings
    found = [
        [broken] if (broken := why_broken(scheduler.graph, day, now)) else []
        for day, now in zip(days, figures, strict=True)
    ]
    rows = [row for row, faults in enumerate(found) if not faults]
    playable, pars = [days[row] for row in rows], [figures[row].par or 0 for row in rows]
    table, blocks = pair_table(playable).assign(par=pars), not settings.allow_blocked

    for day, faults in zip(days, found, strict=True):
        for word in filter(index.lexicon.is_blocked, dict.fromkeys([day.start, day.target])):
            faults.append(Fault("blocked-word", f"{word!r} is blocked.", blocks, blocks))
        if veto := scheduler.calendar._veto_on(day.start, day.target):
            faults.append(Fault("vetoed", f"There is a veto on {veto}.", not scheduler.calendar._is_frozen(day.date)))
    for usable, fault in [
        (~index.blocked, Fault("blocked-word", "uses a blocked word", blocks, blocks)),
        (
            index.familiar & ~(index.blocked & blocks),
            Fault("no-familiar-route", "needs an unfamiliar word", False, settings.need_familiar_route),
        ),
    ]:
        for row in compress(rows, ~has_route(index, table, usable)):
            detail = f"Every counted route from {days[row].start!r} to {days[row].target!r} {fault.detail}."
            found[row].append(fault._replace(detail=detail))
    for row, day, details in zip(rows, playable, complaints(scheduler.graph, settings, playable, pars), strict=True):
        if day.date not in scheduler.calendar.pins:
            found[row] += [Fault("ramp", detail, False) for detail in _off_band(scheduler, day, figures[row])]
            found[row] += [Fault("filtered", detail, False) for detail in details]
    return found


def why_broken(graph: Graph, day: Day, now: Figures) -> Fault | None:
    """Why nobody can play the day."""
    if absent := [word for word in dict.fromkeys([day.start, day.target]) if word not in graph]:
        reasons = (
            referee.check_word(graph.lexicon, graph.rules, index_of(graph).fold(word)).reason
            if word in graph.lexicon
            else f"{word!r} is not in {graph.lexicon.name}."
            for word in absent
        )
        return Fault("unknown-word", " ".join(reasons))
    if now.par == 0:
        return Fault("same-word", f"{day.start!r} is both the start and the target.")
    if now.par is None:
        return Fault("unsolvable", f"No route leads from {day.start!r} to {day.target!r}.")
    if not now.routes:
        cap = graph.rules.max_steps
        return Fault("unsolvable", f"{day.start!r} to {day.target!r} takes {now.par} steps, and the cap is {cap}.")
    return None


def stored_faults(scheduler: Scheduler, day: Day, now: Figures) -> Iterator[Fault]:
    """What is wrong with the figures and the example routes that a day has stored."""
    graph, calendar = scheduler.graph, scheduler.calendar
    if day.start not in graph or day.target not in graph:
        return
    is_error = not calendar._is_frozen(day.date)  # a frozen day records what was published
    # Without its edges, a stored band cannot be checked.
    names = ("par", "routes") if calendar.edges is None else ("par", "routes", "band")
    wrong = [
        f"{name} is stored as {stored:,} and is {'none' if actual is None else format(actual, ',')}"
        for name in names
        if (stored := getattr(day, name)) not in (None, actual := getattr(now, name))
    ]
    if day.value is not None and not scheduler.grading.is_routes and not now.has_value(day.value):
        wrong.append(f"{calendar.by} is stored as {day.value} and is {'undefined' if now.value is None else now.value}")
    if wrong:
        cause = ""
        if calendar.rules not in (None, graph.rules):
            cause = " The calendar was made under other rules."
        elif calendar.fingerprint not in (None, graph.lexicon.fingerprint):
            cause = f" The words have changed since it was counted on {calendar.wordlist}."
        yield Fault("wrong-figure", f"For {day.start!r} to {day.target!r}, {'; '.join(wrong)}.{cause}", is_error, False)
    for route in day.examples:
        if not (verdict := graph.check_route(route, day.start, day.target)):
            yield Fault("wrong-example", f"The example {' '.join(route)} fails: {verdict.reason}", is_error, False)
        elif not scheduler.settings.allow_blocked and (
            blocked := next(filter(graph.lexicon.is_blocked, route[1:-1]), None)
        ):
            yield Fault("blocked-word", f"An example route uses {blocked!r}, which is blocked.", is_error, False)


def uses(days: Iterable[Day]) -> dict[tuple[str, ...], list[int]]:
    """The positions of the days that have each word, as a tuple of one, and each pair, in either direction."""
    found: dict[tuple[str, ...], list[int]] = {}
    for index, day in enumerate(days):
        words = sorted({day.start, day.target})
        for key in dict.fromkeys([*zip(words), tuple(words)]):
            found.setdefault(key, []).append(index)
    return found


def gaps(days: Iterable[Day]) -> Iterator[tuple[dt.date, int]]:
    """The first date and the length of each run of dates without a puzzle."""
    for one, following in pairwise(days):
        if (length := (following.date - one.date).days - 1) > 0:
            yield one.date + dt.timedelta(1), length


def _off_band(scheduler: Scheduler, day: Day, now: Figures) -> Iterator[str]:
    pair = f"{day.start!r} to {day.target!r}"
    if routes := scheduler.routes_on(day.date):
        if now.routes != routes:
            yield f"{pair} has {counted(now.routes, 'route')}, and the countdown needs {routes}."
    elif scheduler.sets_bands and now.band and (band := scheduler.band_on(day.date)) not in (ANY_BAND, now.band):
        yield f"{pair} is in band {now.band}, and a {day.weekday} should be in band {band}."
