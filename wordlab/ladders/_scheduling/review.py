"""What an editor should look at in a calendar, and how many good days are left to come."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from wordlab import _checks
from wordlab._daily.week import run_of_dates
from wordlab._errors import WordlabError
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.meaning import PLAIN, WEAK
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.audit import Fault, pair_faults, stored_faults
from wordlab.ladders._scheduling.offers import Offers
from wordlab.ladders._scheduling.schedule import following_dates
from wordlab.ladders._scheduling.scheduler import NEVER, Scheduler
from wordlab.words._vectors.vectors import Vectors, no_vectors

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
    "off-theme",
    "off-aim",
    "weak-link",
    "unjudged-link",
)


def review(
    graph: Graph, calendar: Calendar, *, audience: str | None = None, vectors: Vectors | None = None
) -> pd.DataFrame:
    """The days most in need of an editor's look, the worst first. It works on anyone's calendar.

    Matters of taste come first, then days that cannot be played, then words that make a poor start or target, days
    with no route through familiar words, those that miss their date's theme or their aim, and last the pairs whose
    link is weak or cannot be judged. Frozen and approved days are left out.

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

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> theirs = Calendar([Day("2027-01-04", "piano", "flute"), Day("2027-01-05", "those", "bring")])
    >>> review(Graph(Lexicon.default()), theirs)[["start", "kind", "word"]]
       start       kind   word
    0  those  poor-word  those
    """
    own = as_calendar(calendar).settings
    audience = ("family" if "audience" in own.waived else own.audience) if audience is None else audience
    scheduler = Scheduler(graph, calendar, {"audience": audience}, vectors)
    days = [day for day in calendar if not calendar._is_frozen(day.date) and not calendar._is_approved(day)]
    rows, figures, linked = [], scheduler.figures_of(days), _judged_again(scheduler, days)
    for day, now, faults in zip(linked, figures, pair_faults(scheduler, days, figures), strict=True):
        found = [_as_concern(scheduler, one) for one in (*faults, *stored_faults(scheduler, day, now))]
        is_clash = any(one.kind == "unsuitable" and not one.word for one in faults)
        found += _doubts(scheduler, day) if now.routes and not is_clash else ()
        if found := sorted((one for one in found if one.kind in _CONCERNS), key=lambda one: _CONCERNS.index(one.kind)):
            concern, link = " ".join(dict.fromkeys(one.detail for one in found)), day.relatedness
            rows.append((day.date, day.start, day.target, concern, found[0].kind, found[0].word, link))
    rows.sort(key=lambda row: (_CONCERNS.index(row[4]), row[5] not in row[1:3], row[6] or 0))
    kinds = dict.fromkeys(["start", "target", "concern", "kind", "word"], str) | {"relatedness": float}
    return pd.DataFrame(rows, columns=["date", *kinds]).astype({"date": "datetime64[s]", **kinds})


def _judged_again(scheduler: Scheduler, days: list[Day]) -> list[Day]:
    """A doubtful link may have been graded since the day was made. The scores of a user's own table stand."""
    days = scheduler.with_meaning(days)
    if not scheduler.settings.own_pairs:
        with suppress(WordlabError):  # the calendar's vectors are not at hand
            doubted = [replace(day, relatedness=None) if (day.relatedness or 0) < PLAIN else day for day in days]
            again = scheduler.with_meaning(doubted)
            days = [old if new.relatedness is None else new for old, new in zip(days, again, strict=True)]
    return days


def _as_concern(scheduler: Scheduler, fault: Fault) -> Fault:
    """What the labels hold against a word is worth a look, even where it does not bind."""
    is_poor = fault.setting in ("familiar_only", "allow_inflected") or (
        fault.setting == "words" and scheduler.settings.words is None
    )
    return fault._replace(kind="poor-word") if is_poor else fault


def _doubts(scheduler: Scheduler, day: Day) -> Iterator[Fault]:
    (theme, length), words, link = scheduler.theme_on(day.date), f"{day.start!r} and {day.target!r}", day.relatedness
    if length and not scheduler.fits_theme(day):
        yield Fault("off-theme", f"The theme of the day is {theme!r}, which {words} do not fit.")
    if scheduler.settings.target is not None:
        return
    if link is None:
        yield Fault("unjudged-link", f"Without word vectors for them, the link between {words} was not judged.")
    elif link < PLAIN:
        verdict = "Few readers will see a link" if link < WEAK else "It may take a moment to see the link"
        yield Fault("weak-link", f"{verdict} between {words}.")


def stock(
    graph: Graph,
    calendar: Calendar | None = None,
    days: int = 365,
    *,
    cooldowns: Iterable[int | None] = (None, 365, 180, 90, 30),
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """How many good days a graph has, or has left after a calendar, and what each cooldown would buy.

    A good day has a pair of its band that the calendar has not used, which is plainly related or has the editor's
    approval, and which has a route through familiar words. With one target for all days, it needs no link. The count
    is an upper limit, which `extend` comes close to. It counts the links that wordlab knows of, and it knows more
    where pairs have bundled grades. So to choose between rules, use `compare_rules`.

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

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> stock(graph, ladders.schedule(graph, "2027-01-04", days=7), 28, cooldowns=[30])
       cooldown  good_days  days
    0        30         28    28
    """
    if calendar is None:
        calendar, dates = Calendar((), settings=Settings()), run_of_dates(dt.date(2001, 1, 1), days)  # a Monday
    else:
        dates = following_dates(as_calendar(calendar), days)
    scheduler = Scheduler(graph, calendar, None, vectors, pairs).for_editing()
    offers, given = Offers(scheduler, calendar.days, dates), [None] if cooldowns is None else cooldowns
    if offers.by_link and scheduler.pool.vectors is None:
        raise WordlabError(f"Good days cannot be told from others. {no_vectors(scheduler.graph.lexicon.language)}")
    tried = [
        one if one is None else _checks.whole_number("Each cooldown", one)
        for one in _checks.several("cooldowns", given)
    ]
    counts = [offers.good_days(NEVER if one is None else min(one, NEVER)) for one in tried]
    return pd.DataFrame({"cooldown": pd.array(tried, "Int64"), "good_days": counts, "days": len(dates)})
