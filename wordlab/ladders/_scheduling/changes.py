"""Tables of what changes: with other words, or from one calendar to another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import WordlabError, warn
from wordlab.ladders._calendar.calendar import Calendar, as_calendar, count_column
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.faults import why_broken
from wordlab.ladders._scheduling.figures import figures_of, word_indices
from wordlab.ladders._scheduling.scheduler import Scheduler

_COUNTS = ("par", "routes", "band")
_MOST_TO_TRACE = 200  # words; with more, counting every day is quicker


def what_if(
    graph: Graph, calendar: Calendar, ban: str | Iterable[str] | None = (), add: str | Iterable[str] | None = ()
) -> pd.DataFrame:
    """The days whose figures would change if words left the word list or joined it. Nothing is changed.

    The figures are exact: those of a graph of ``graph.lexicon.edit(remove=ban, add=add)``. The band edges stay.

    Returns
    -------
    DataFrame
        date, start and target; par, routes and band, each ``_before`` and ``_after``, and value too where the
        bands follow another measure; broken, for a day that could not be played afterwards; frozen; and the reason
        why it is broken. A day with a word that is not in the list has no par and 0 routes.

    Raises
    ------
    WordlabError
        If a word is both banned and added.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> calendar = Calendar([Day("2027-01-04", "ought", "speak"), Day("2027-01-05", "white", "black")])
    >>> what_if(Graph(Lexicon.default()), calendar, ban="black")[["date", "routes_before", "routes_after", "broken"]]
            date  routes_before  routes_after  broken
    0 2027-01-05            141             0    True
    """
    scheduler = Scheduler(graph, calendar)
    banned, added = ({index_of(graph).fold(w) for w in _checks.word_list(*one)} for one in (("ban", ban), ("add", add)))
    if both := banned & added:
        raise WordlabError(f"Both `ban=` and `add=` name {listed(sorted(both))}. Keep each word in one of them.")
    changed = Graph(graph.lexicon.edit(add=added, remove=banned), graph.rules)
    if idle := sorted(word for word in added if word in graph or word not in changed):
        warn(f"Already in play, or not allowed by the rules, so adding changes nothing: {listed(idle)}.")

    # A measure such as the trap rate also looks at words that no route uses.
    touched = (
        _on_a_route(graph, banned, scheduler) | _on_a_route(changed, added, scheduler) | scheduler.grading.is_measured
    )
    suspects = list(compress(calendar, touched))
    recounted = figures_of(changed, suspects, scheduler.grading, scheduler.edges)
    rows = [
        (day, before, after)
        for day, before, after in zip(suspects, compress(scheduler.figures, touched), recounted, strict=True)
        if before[:3] != after[:3] or not before.has_value(after.value)
    ]
    days, befores, afters = ([row[at] for row in rows] for at in range(3))
    faults = [why_broken(changed, day, after) for day, _, after in rows]
    return pd.DataFrame(
        {
            "date": np.array([day.date for day, _, _ in rows], "datetime64[s]"),
            **{side: _column(days, side) for side in ("start", "target")},
            **_side_by_side(befores, afters, _COUNTS if scheduler.grading.is_routes else (*_COUNTS, "value")),
            "broken": np.array([fault is not None for fault in faults], bool),
            "frozen": np.array([calendar._is_frozen(day.date) for day, _, _ in rows], bool),
            "reason": pd.Series([fault.detail if fault else "" for fault in faults], dtype=str),
        }
    )


def compare(before: Calendar, after: Calendar) -> pd.DataFrame:
    """The dates on which two calendars differ.

    Returns
    -------
    DataFrame
        date and change, then start, target, par, routes and band, each ``_before`` and ``_after``, and value too
        where the bands follow another measure. The change is the first that applies of "added", "removed",
        "replaced", "reversed", "recounted", "pinned" and "unpinned". A figure that only one side has is no change.

    Raises
    ------
    WordlabError
        If either is no Calendar.

    Examples
    --------
    >>> old = Calendar([Day("2027-01-04", "ought", "speak")])
    >>> new = Calendar([Day("2027-01-04", "speak", "ought"), Day("2027-01-05", "white", "black")])
    >>> compare(old, new)["change"].tolist()
    ['reversed', 'added']
    """
    before, after = as_calendar(before, "before"), as_calendar(after, "after")
    rows = []
    for date in sorted({*before._by_date, *after._by_date}):
        pinned = date in after.pins
        pinning = None if pinned == (date in before.pins) else "pinned" if pinned else "unpinned"
        for old, new in _matched(before._by_date.get(date, []), after._by_date.get(date, [])):
            if change := _change(old, new) or pinning:
                rows.append((date, change, old, new))
    dates, changes, olds, news = ([row[at] for row in rows] for at in range(4))
    names = ("start", "target", *_COUNTS, *([] if before.by == after.by == "routes" else ["value"]))
    columns = {"date": np.array(dates, "datetime64[s]"), "change": pd.Series(changes, dtype=str)}
    return pd.DataFrame(columns | _side_by_side(olds, news, names))


def _on_a_route(graph: Graph, words: set[str], scheduler: Scheduler) -> np.ndarray:
    """The days for which one of the words could lie on a route within the cap, or within the day's present par."""
    ends, in_play = word_indices(graph, scheduler.calendar.days), [word for word in words if word in graph]
    if len(in_play) > _MOST_TO_TRACE:
        return np.ones(len(ends), bool)
    limits = np.maximum(
        [np.inf if now.par is None else now.par for now in scheduler.figures], graph.rules.max_steps or 0
    )
    found = np.zeros(len(ends), bool)
    for word in in_play:
        steps = index_of(graph).steps(index_of(graph).find(word))[ends]
        found |= (steps >= 0).all(axis=1) & (steps.sum(axis=1) <= limits)
    return found


def _matched(olds: list[Day], news: list[Day]) -> list[tuple[Day | None, Day | None]]:
    """The puzzles of one date side by side. Where it has several, equal pairs meet."""
    left, unmatched, matched = list(news), [], []
    for old in olds:
        if same := next((new for new in left if (new.start, new.target) == (old.start, old.target)), None):
            left.remove(same)
            matched.append((old, same))
        else:
            unmatched.append(old)
    return [*matched, *zip_longest(unmatched, left)]


def _change(old: Day | None, new: Day | None) -> str | None:
    if old is None or new is None:
        return "added" if old is None else "removed"
    if (old.start, old.target) != (new.start, new.target):
        return "reversed" if (old.target, old.start) == (new.start, new.target) else "replaced"
    figures = ((getattr(old, name), getattr(new, name)) for name in (*_COUNTS, "value"))
    return "recounted" if any(None not in both and both[0] != both[1] for both in figures) else None


def _side_by_side(befores: Sequence[Any], afters: Sequence[Any], names: Iterable[str]) -> dict[str, pd.Series]:
    sides = {"before": befores, "after": afters}
    return {f"{name}_{side}": _column(items, name) for name in names for side, items in sides.items()}


def _column(items: Sequence[Any], name: str) -> pd.Series:
    values = [getattr(item, name, None) for item in items]
    if name in _COUNTS:
        return count_column(values)
    return pd.Series(values, dtype=float) if name == "value" else pd.Series([v or "" for v in values], dtype=str)
