"""What an editor should look at in a calendar, and how many good days are left to come."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import warn
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import LABELS, Settings
from wordlab.ladders._candidates.grades import clash, thresholds
from wordlab.ladders._candidates.meaning import add_meaning
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.faults import Fault, example_faults, pair_faults
from wordlab.ladders._scheduling.figures import pair_table
from wordlab.ladders._scheduling.filters import word_complaints
from wordlab.ladders._scheduling.placing import Placer
from wordlab.ladders._scheduling.schedule import following_dates
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.words._vectors.vectors import Vectors, vectors_for

# The worst first. The others that `audit` finds are matters of fact, which need no judgement.
_CONCERNS = (
    "blocked-word",
    "unsuitable",
    "unknown-word",
    "unsolvable",
    "same-word",
    "vetoed",
    "poor-word",
    "no-familiar-route",
    "weak-link",
)


def review(
    graph: Graph, calendar: Calendar, *, audience: str | None = None, vectors: Vectors | None = None
) -> pd.DataFrame:
    """The days most in need of an editor's look, the worst first. It works on anyone's calendar.

    Matters of taste come first, then days that cannot be played, then words that make a poor start or target, days
    with no route through familiar words, and last the pairs whose link is weak. Frozen and approved days are left out.

    Parameters
    ----------
    audience : {"family", "general", "any"}, optional
        The default is the one that the calendar was made for, and else "family".
    vectors : Vectors, optional
        For the days that have no relatedness yet.

    Returns
    -------
    DataFrame
        date, start, target, the concern in words, the kind of its worst part, the word at fault if there is one,
        and relatedness.

    Raises
    ------
    WordlabError
        If the audience is unknown, or the calendar's settings are damaged.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> theirs = Calendar([Day("2027-01-04", "piano", "flute"), Day("2027-01-05", "those", "bring")])
    >>> review(Graph(Lexicon.default()), theirs)[["start", "kind", "word"]]
       start       kind   word
    0  those  poor-word  those
    """
    own = as_calendar(calendar).settings
    chosen = own.audience if own.labels == LABELS else "family"
    settings = Settings(own, audience=chosen if audience is None else audience)
    scheduler = Scheduler(graph, replace(calendar, settings=settings), None, vectors)
    days = [day for day in calendar if not calendar._is_frozen(day.date) and not calendar._is_approved(day)]
    scored_by = Vectors.default() if vectors is None and graph.lexicon.language == "en" else vectors
    rows, figures, links = [], scheduler.figures_of(days), _links(scheduler, days)
    unjudged = [day.date for day, now, link in zip(days, figures, links, strict=True) if now.routes and np.isnan(link)]
    if unjudged and settings.target is None:
        warn(f"For lack of word vectors, the link between the two words was not judged on {listed(unjudged, 3)}.")
    for day, faults, link in zip(days, pair_faults(scheduler, days, figures), links, strict=True):
        found = [*faults, *example_faults(scheduler, day), *_doubts(scheduler, day, link, scored_by)]
        if found := sorted((one for one in found if one.kind in _CONCERNS), key=lambda one: _CONCERNS.index(one.kind)):
            concern = " ".join(dict.fromkeys(one.detail for one in found))
            rows.append((day.date, day.start, day.target, concern, found[0].kind, found[0].word, link))
    rows.sort(key=lambda row: (_CONCERNS.index(row[4]), row[5] not in row[1:3], np.nan_to_num(row[6])))
    kinds = dict.fromkeys(["start", "target", "concern", "kind", "word"], str) | {"relatedness": float}
    return pd.DataFrame(rows, columns=["date", *kinds]).astype({"date": "datetime64[s]", **kinds})


def _links(scheduler: Scheduler, days: list[Day]) -> list[float]:
    """Each day's relatedness. What is stored may be that of a pair that has since been typed over."""
    index = scheduler.index
    lacking = [
        day
        for day in days
        if (day.relatedness is None or day._is_retyped) and day.start in index and day.target in index
    ]
    vectors = vectors_for(index.lexicon.language, scheduler.vectors) if lacking else None
    found = dict(zip(lacking, add_meaning(pair_table(lacking), vectors)["relatedness"], strict=True))
    return [found.get(day, np.nan if day.relatedness is None else day.relatedness) for day in days]


def _doubts(scheduler: Scheduler, day: Day, link: float, vectors: Vectors | None) -> Iterator[Fault]:
    for word, detail in word_complaints(scheduler.graph, scheduler.settings, day):
        yield Fault("poor-word", detail, word=word)
    plain, weak = thresholds(vectors)
    settings = scheduler.settings
    clashes = settings.audience != "any" and clash(scheduler.graph.lexicon, day.start, day.target)
    if link < plain and not clashes and settings.target is None and not scheduler.fits_theme(day):
        verdict = "Few readers will see a link" if link < weak else "It may take a moment to see the link"
        yield Fault("weak-link", f"{verdict} between {day.start!r} and {day.target!r}.")


def stock(
    graph: Graph,
    calendar: Calendar,
    days: int = 365,
    *,
    cooldowns: Iterable[int | None] = (None, 365, 180, 90, 30),
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """How many good days are left for extending a calendar, and what a cooldown would buy.

    A good day has a pair of its band that the calendar has not used, which is plainly related or has the editor's
    approval, and which has a route through familiar words. With one target for all days, it needs no link. The count
    is an upper limit, which `extend` comes close to.

    Parameters
    ----------
    days : int
        How far to look beyond the calendar's last day.
    cooldowns : iterable of int or None
        Those to try. None is no word twice.
    vectors, pairs : optional
        As in `refill`.

    Returns
    -------
    DataFrame
        A row for each cooldown: cooldown, good_days, and the days that were looked at.

    Raises
    ------
    WordlabError
        If the calendar has no days, or is a countdown.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> stock(graph, ladders.schedule(graph, "2027-01-04", days=7), 28, cooldowns=[30])
       cooldown  good_days  days
    0        30         28    28
    """
    scheduler = Scheduler(graph, calendar, None, vectors, pairs).for_editing()
    dates, placer = following_dates(scheduler, days), Placer(scheduler, calendar)
    tried = [
        Settings(cooldown=one).cooldown
        for one in ([None] if cooldowns is None else _checks.several("cooldowns", cooldowns))
    ]
    counts = [placer.good_days(dates, dt.date.max.toordinal() if one is None else one) for one in tried]
    return pd.DataFrame({"cooldown": pd.array(tried, "Int64"), "good_days": counts, "days": len(dates)})
