"""What can be wrong with a calendar's days. `audit` reports these, and `refill` mends them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise
from typing import NamedTuple

from wordlab._checks import counted
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import LABELS, Settings
from wordlab.ladders._candidates.grades import clash
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network import referee
from wordlab.ladders._scheduling.figures import Figures, pair_table
from wordlab.ladders._scheduling.filters import pair_complaints, suitable, word_complaints
from wordlab.ladders._scheduling.reach import has_route
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.ladders._scheduling.spacing import ANY_BAND
from wordlab.words._lexicon import Lexicon


class Fault(NamedTuple):
    kind: str
    detail: str
    is_error: bool = True
    binding: bool = True  # whether the day needs another pair
    word: str = ""  # the one at fault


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
    fine = suitable(index, settings)

    for day, faults in zip(days, found, strict=True):
        faults += _of_taste(scheduler, day)
        if veto := scheduler.calendar._veto_on(day.start, day.target):
            faults.append(Fault("vetoed", f"There is a veto on {veto}.", not scheduler.calendar._is_frozen(day.date)))
    reported: set[int] = set()
    for usable, setting, fault in [
        (~index.blocked, None, Fault("blocked-word", "uses a blocked word", blocks, blocks)),
        (fine, "audience", Fault("unsuitable", f"uses a word unfit for a {settings.audience} audience", False)),
        (fine & index.familiar, "need_familiar_route", Fault("no-familiar-route", "needs an unfamiliar word", False)),
    ]:
        stuck = set(compress(rows, ~has_route(index, table, usable)))
        for row in stuck - reported if setting == "audience" else stuck:
            detail = f"Every counted route from {days[row].start!r} to {days[row].target!r} {fault.detail}."
            binding = _binds(scheduler, days[row], setting) if setting else fault.binding
            found[row].append(fault._replace(detail=detail, binding=binding))
            reported.add(row)

    # A filter that is not set holds nothing against a day.
    lenient = Settings({"familiar_only": False, "allow_inflected": True, "own_pairs": True} | settings)
    if is_old := settings.labels < LABELS:  # names and function words were not left out then
        lenient = Settings(lenient, own_pairs=True)
    for row, day, par in zip(rows, playable, pars, strict=True):
        if day.date not in scheduler.calendar.pins:
            binding = not scheduler.is_relabelled(day, figures[row])
            found[row] += [Fault("ramp", one, False, binding) for one in _off_band(scheduler, day, figures[row])]
        if day.date not in scheduler.calendar.pins and not scheduler.calendar._is_approved(day):
            found[row] += [
                Fault("filtered", one, False) for one in pair_complaints(scheduler.graph, settings, day, par)
            ]
            for word, detail in word_complaints(scheduler.graph, lenient, day):
                found[row].append(Fault("filtered", detail, False, not is_old or _is_marked(index.lexicon, word), word))
    return found


def _is_marked(lexicon: Lexicon, word: str) -> bool:
    """Whether the word is unfamiliar or inflected by the owner's label, and not by one of wordlab's."""
    if lexicon.language != "en" or word not in (bundled := Lexicon.default()):
        return False
    return bundled.is_familiar(word) > lexicon.is_familiar(word) or lexicon.is_inflected(word) > bundled.is_inflected(
        word
    )


def _binds(scheduler: Scheduler, day: Day, setting: str) -> bool:
    """Whether a day must move for a setting that rests on labels. A change in wordlab's own labels moves none."""
    return bool(scheduler.settings.get(setting)) and not (
        scheduler.has_new_labels or scheduler.calendar._is_approved(day)
    )


def _of_taste(scheduler: Scheduler, day: Day) -> Iterator[Fault]:
    lexicon, settings, binding = scheduler.graph.lexicon, scheduler.settings, _binds(scheduler, day, "audience")
    for word in dict.fromkeys([day.start, day.target]):
        if lexicon.is_blocked(word):
            yield Fault(
                "blocked-word", f"{word!r} is blocked.", not settings.allow_blocked, not settings.allow_blocked, word
            )
        elif word != settings.target and (topic := lexicon.objection(word, settings.audience)):
            yield Fault(
                "unsuitable", f"{word!r} is unfit for a {settings.audience} audience ({topic}).", False, binding, word
            )
    if settings.audience != "any" and (reason := clash(lexicon, day.start, day.target)):
        yield Fault("unsuitable", reason, False, binding)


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
        measured = "undefined" if now.value is None else now.value
        wrong.append(f"{scheduler.grading.label} is stored as {day.value} and is {measured}")
    if wrong:
        cause = ""
        if scheduler.is_relabelled(day, now):
            cause, is_error = " wordlab has since improved its labels of which words are familiar.", False
        if calendar.rules not in (None, graph.rules):
            cause = " The calendar was made under other rules."
        elif calendar.fingerprint not in (None, graph.lexicon.fingerprint):
            cause = f" The words have changed since it was counted on {calendar.wordlist}."
        yield Fault("wrong-figure", f"For {day.start!r} to {day.target!r}, {'; '.join(wrong)}.{cause}", is_error, False)
    for route in day.examples:
        if not (verdict := graph.check_route(route, day.start, day.target)):
            detail = f"The example {' '.join(route)} fails: {verdict.reason}"
            yield Fault("wrong-example", detail, not calendar._is_frozen(day.date), False)
    yield from example_faults(scheduler, day)


def example_faults(scheduler: Scheduler, day: Day) -> Iterator[Fault]:
    """The words in a day's example routes that should not be printed."""
    lexicon, settings = scheduler.graph.lexicon, scheduler.settings
    for word in dict.fromkeys(word for route in day.examples for word in route[1:-1] if word in lexicon):
        if not lexicon.is_blocked(word) and (topic := lexicon.objection(word, settings.audience)):
            detail = f"An example route uses {word!r}, which is unfit for a {settings.audience} audience ({topic})."
            yield Fault("unsuitable", detail, False, False, word)
        elif lexicon.is_blocked(word) and not settings.allow_blocked:
            is_error = not scheduler.calendar._is_frozen(day.date)
            yield Fault("blocked-word", f"An example route uses {word!r}, which is blocked.", is_error, False, word)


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


def _off_band(scheduler: Scheduler, day: Day, now: Figures) -> Iterator[str]:
    pair = f"{day.start!r} to {day.target!r}"
    if routes := scheduler.routes_on(day.date):
        if now.routes != routes:
            yield f"{pair} has {counted(now.routes, 'route')}, and the countdown needs {routes}."
    elif scheduler.sets_bands and now.band and (band := scheduler.band_on(day.date)) not in (ANY_BAND, now.band):
        yield f"{pair} is in band {now.band}, and a {day.weekday} should be in band {band}."
