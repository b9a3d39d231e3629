"""What can be wrong with a calendar's days. `audit` reports these, and `refill` mends them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordlab._checks import counted
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network import referee as _referee
from wordlab.ladders._scheduling.eligible import default_pars, has_route
from wordlab.ladders._scheduling.figures import Figures, pair_table
from wordlab.ladders._scheduling.plan import Plan, shared_letters
from wordlab.ladders._scheduling.spacing import ANY_BAND


class Fault(NamedTuple):
    kind: str
    detail: str
    is_error: bool = True
    binding: bool = True  # whether the day needs another pair


def pair_faults(plan: Plan, days: list[Day], figures: list[Figures]) -> list[list[Fault]]:
    """For each day, what is wrong with its pair, whatever the other days have."""
    graph, words = plan.graph, set(plan.settings.get("words") or ())
    clean = _has_route(graph, days, figures, ~index_of(graph).blocked)
    familiar = _has_route(graph, days, figures, index_of(graph).familiar & ~(index_of(graph).blocked & _blocks(plan)))
    found = []
    for day, now, is_clean, is_familiar in zip(days, figures, clean, familiar, strict=True):
        faults = list(_unfit(plan, day, now, is_clean))
        if not is_familiar:
            detail = f"Every counted route from {day.start!r} to {day.target!r} needs an unfamiliar word."
            faults.append(Fault("no-familiar-route", detail, False, plan.settings.get("need_familiar_route", False)))
        if now.routes and now.par and day.date not in plan.calendar.pins:
            faults += [Fault("ramp", detail, False) for detail in _off_band(plan, day, now)]
            faults += [Fault("filtered", detail, False) for detail in _filtered(plan, day, now, words)]
        found.append(faults)
    return found


def why_broken(graph: Graph, day: Day, now: Figures) -> Fault | None:
    """Why nobody can play the day."""
    if absent := [word for word in dict.fromkeys([day.start, day.target]) if word not in graph]:
        reasons = (
            _referee.check_word(graph.lexicon, graph.rules, index_of(graph).fold(word)).reason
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


def stored_faults(plan: Plan, day: Day, now: Figures) -> Iterator[Fault]:
    """What is wrong with the figures and the example routes that a day has stored."""
    graph, calendar = plan.graph, plan.calendar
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
    if day.value is not None and not plan.grading.is_routes and not now.has_value(day.value):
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
        elif _blocks(plan) and (blocked := next(filter(graph.lexicon.is_blocked, route[1:-1]), None)):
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


def _blocks(plan: Plan) -> bool:
    return not plan.settings.get("allow_blocked")


def _has_route(graph: Graph, days: list[Day], figures: list[Figures], usable: np.ndarray) -> np.ndarray:
    """True too for a day with no route at all, which is another fault."""
    found = np.ones(len(days), bool)
    if rows := [index for index, now in enumerate(figures) if now.routes and now.par]:
        table = pair_table([days[row] for row in rows]).assign(par=[figures[row].par for row in rows])
        found[rows] = has_route(graph, table, usable)
    return found


def _unfit(plan: Plan, day: Day, now: Figures, is_clean: bool) -> Iterator[Fault]:
    if broken := why_broken(plan.graph, day, now):
        yield broken
    blocks = _blocks(plan)
    for word in filter(plan.graph.lexicon.is_blocked, dict.fromkeys([day.start, day.target])):
        yield Fault("blocked-word", f"{word!r} is blocked.", blocks, blocks)
    if not is_clean:
        detail = f"Every counted route from {day.start!r} to {day.target!r} uses a blocked word."
        yield Fault("blocked-word", detail, blocks, blocks)
    if veto := plan.calendar._veto_on(day.start, day.target):
        detail = f"There is a veto on {veto}."
        yield Fault("vetoed", detail, not plan.calendar._is_frozen(day.date))


def _off_band(plan: Plan, day: Day, now: Figures) -> Iterator[str]:
    pair = f"{day.start!r} to {day.target!r}"
    if routes := plan.routes_on(day.date):
        if now.routes != routes:
            yield f"{pair} has {counted(now.routes, 'route')}, and the countdown needs {routes}."
    elif plan.sets_bands and now.band and (band := plan.band_on(day.date)) not in (ANY_BAND, now.band):
        yield f"{pair} is in band {now.band}, and a {day.weekday} should be in band {band}."


def _filtered(plan: Plan, day: Day, now: Figures, words: set[str]) -> Iterator[str]:
    settings, lexicon = plan.settings, plan.graph.lexicon
    for word in (day.start, day.target):
        if word in settings.get("avoid", ()):
            yield f"{word!r} is among the words to avoid."
        if settings.get("words") is not None and word not in words:
            yield f"{word!r} is not among the calendar's own words."
        if settings.get("familiar_only") and not lexicon.is_familiar(word):
            yield f"{word!r} is not familiar."
        if not settings.get("allow_inflected", True) and lexicon.is_inflected(word):
            yield f"{word!r} is inflected."
    pair = f"{day.start!r} to {day.target!r}"
    if "par" in settings and now.par not in (pars := settings["par"] or default_pars(plan.graph.rules)):
        yield f"{pair} has par {now.par}, and should have {' or '.join(map(str, pars))}."
    if (most := settings.get("max_shared_letters")) is not None and shared_letters(day) > most:
        yield f"{pair} has {counted(shared_letters(day), 'shared letter')}, and may have {most}."
