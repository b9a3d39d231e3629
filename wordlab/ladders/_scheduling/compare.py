"""Tables of what changes: with other words, under another measure, or from one calendar to another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._daily.calendar import count_column
from wordlab._errors import WordlabError, warn
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.pool import checked_edges, graded
from wordlab.ladders._difficulty.measures import Pairs, as_pair_table, in_play, pair_indices
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.audit import why_broken
from wordlab.ladders._scheduling.refill import regraded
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

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> calendar = Calendar([Day("2027-01-04", "ought", "speak"), Day("2027-01-05", "white", "black")])
    >>> what_if(Graph(Lexicon.default()), calendar, ban="black")[["date", "routes_before", "routes_after", "broken"]]
            date  routes_before  routes_after  broken
    0 2027-01-05            141             0    True
    """
    scheduler = Scheduler(graph, calendar)
    graph = scheduler.graph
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
    recounted = Scheduler(changed, replace(calendar, settings=scheduler.settings)).figures_of(suspects, scheduler.edges)
    rows = [
        (day, before, after)
        for day, before, after in zip(suspects, compress(scheduler.figures, touched), recounted, strict=True)
        if before[:3] != after[:3] or not before.has_value(after.value)
    ]
    days, befores, afters = ([row[at] for row in rows] for at in range(3))
    faults = [next(why_broken(changed, day, after), None) for day, _, after in rows]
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


def reband(
    graph: Graph, pairs: Pairs, by: str, *, player: Player | None = None, edges: Iterable[float] | None = None
) -> pd.DataFrame:
    """Band pairs, or a calendar's days, by one of the built-in measures. To change the calendar, use `rate`.

    Parameters
    ----------
    by : str
        As in `schedule`.
    player : Player, optional
        The default is the one that a calendar's bands follow, and else ``Player()``.
    edges : iterable of numbers, optional
        The default is the septiles of the table, or of the pairs that pass a calendar's filters. A calendar that
        already follows this measure and player keeps its own.

    Returns
    -------
    DataFrame
        The table with the measure and its band. A band that it had becomes `was`, and `change` is above 0 for
        harder. ``attrs["edges"]`` has the edges.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> week = ladders.schedule(graph, "2027-01-04", days=7)
    >>> list(reband(graph, week, "trap_rate", edges=[0.05, 0.2]).columns)
    ['date', 'start', 'target', 'trap_rate', 'was', 'band', 'change']
    """
    index, table = index_of(graph), as_pair_table(pairs)
    known = in_play(index, table, "without a band")
    if isinstance(pairs, Calendar):
        scheduler = regraded(graph, pairs, by, player, edges)
        figures, limits = scheduler.figures, scheduler.edges
        if dates := [day.date for day, now in compress(zip(pairs, figures, strict=True), known) if not now.routes]:
            warn(f"No route under these rules, so left without a band: {listed(dates)}.")
        own = Scheduler(graph, pairs)
        was = [own.figures[row].band if day.routes is None else day.band for row, day in enumerate(pairs)]
        table = table[["date", "start", "target"]].assign(band=pd.array(was, "Int64"))
        values = _column(figures, "routes" if by == "routes" else "value").where(known)
        bands = pd.array([now.band for now in figures], "Int64")
    else:
        settings = graded(index, Settings(player=player), by)  # type: ignore[arg-type]
        found = settings._grading.measure(index, *pair_indices(index, table[known]))
        limits = settings._grading.edges(found) if edges is None else checked_edges(edges, settings)
        values, bands = (
            pd.Series(column, np.flatnonzero(known), kind).reindex(range(len(table))).array
            for column, kind in [(found, None), (settings._grading.bands(found, limits), "Int64")]
        )
    table = table.drop(columns=["was", "change"], errors="ignore").assign(**{by: values})
    if "band" in table:
        table["was"] = table.pop("band").astype("Int64")
    table["band"] = bands
    if "was" in table:
        table["change"] = table["band"] - table["was"]
    table.attrs["edges"] = limits
    return table


def _on_a_route(graph: Graph, words: set[str], scheduler: Scheduler) -> np.ndarray:
    """The days for which one of the words could lie on a route within the cap, or within the day's present par."""
    known = index_of(graph).positions
    ends = np.array([[known.get(day.start, -1), known.get(day.target, -1)] for day in scheduler.calendar]).reshape(
        -1, 2
    )
    present = [word for word in words if word in graph]
    if len(present) > _MOST_TO_TRACE:
        return np.ones(len(ends), bool)
    limits = np.maximum(
        [np.inf if now.par is None else now.par for now in scheduler.figures], graph.rules.max_steps or 0
    )
    found = np.zeros(len(ends), bool)
    for word in present:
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
