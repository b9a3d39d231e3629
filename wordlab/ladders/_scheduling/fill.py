"""Give vacant dates their pairs.

Where not all can be had, these give way in turn, and nothing else ever does:

1. the gap before a word returns, if the cooldown is "auto";
2. the order of days within a week, and a pleasant opening;
3. a day's aim, and then its link in meaning;
4. the bands that a calendar from elsewhere happens to have;
5. a route through familiar words;
6. for a countdown, or outside English, what starts and targets may be.

The first is a search, the last a new try, and those between are the costs in `offers`.
"""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError, warn
from wordlab._tuning.aims import WEEKDAYS, distance
from wordlab._tuning.bands import MAX_BANDS
from wordlab.ladders._assignment.assign import assign, some_days
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._candidates.meaning import WEAK
from wordlab.ladders._scheduling.offers import CLEAR, Offers
from wordlab.ladders._scheduling.scheduler import NEVER, Scheduler
from wordlab.words._vectors.vectors import no_vectors

GAPS = (NEVER, 365, 180, 120, 90, 60, 30)  # each must win one good day in `_WORTH_A_GAP` over the one before
_WORTH_A_GAP = 120
_USUAL = 180  # once words return, no longer gap is tried, and no shorter one is taken for granted


def fill(scheduler: Scheduler, staying: Sequence[Day], dates: list[dt.date]) -> tuple[Scheduler, list[Day]]:
    """A day for each of the dates, which are in order, and the scheduler with what gave way."""
    tries = _tries(scheduler, len(dates) + len(staying) // 8)
    scheduler, shortlist, conceded = next(tries)
    while True:
        try:
            rows = _choose(offers := Offers(scheduler, staying, dates, shortlist=shortlist))
            break
        except (ImpossibleError, GaveUpError):
            if (following := next(tries, None)) is None:
                raise
            scheduler, shortlist, conceded = following
    days = offers.days(rows)
    _report(scheduler, days, int((~scheduler.pool.fair[offers.rows[rows]]).sum()), conceded)
    return scheduler, days


def _tries(scheduler: Scheduler, days: int) -> Iterator[tuple[Scheduler, int | None, list[str]]]:
    """A scheduler, how many of its best pairs to offer, and what starts and targets may then be."""
    settings, conceded = scheduler.settings, list[str]()
    is_plain = not (settings.theme or settings.themes or settings.target or settings.countdown)
    # Where words may return, the best few nearly always do, and spare measuring the rest.
    if settings.maximise == "relatedness" and settings.cooldown is not None and is_plain:
        yield scheduler, (500 + 5 * days) * (1 if scheduler.grading.is_measured else 4), conceded
    yield scheduler, None, conceded
    # Outside English so many words are inflected that the rest may not last a year. Pairs of few routes are scarce.
    for option, value, words, applies in [
        ("allow_inflected", True, "inflected", settings.countdown or scheduler.graph.lexicon.language != "en"),
        ("familiar_only", False, "unfamiliar", settings.countdown),
    ]:
        if (
            applies
            and getattr(settings, option) != value
            and option not in scheduler.options
            and scheduler.pairs is None
        ):
            scheduler, conceded = scheduler.conceding(option, value), [*conceded, words]
            yield scheduler, None, conceded


def _choose(offers: Offers) -> np.ndarray:
    """A row for each date. The scheduler's settings get the shortest gap that has been taken."""
    _check_supply(offers)
    gap = _longest_gap(offers) if offers.settings.cooldown == "auto" else offers.scheduler.gap
    try:
        rows = assign(offers.offer, offers.vacancies, gap, offers.rng)
    except (ImpossibleError, GaveUpError) as error:
        rule, fix = ("no word twice", "let words return with") if gap == NEVER else (f"cooldown={gap}", "lower")
        advice = f"Ask for fewer days, {fix} `cooldown=`, or loosen the filters. {offers.pool.origin}"
        raise type(error)(f"With {rule}, {error.marked}. {advice}") from None
    shortest = min(gap, offers.scheduler.gap)
    offers.scheduler.settings = replace(offers.settings, gap=None if shortest == NEVER else shortest)
    return rows


def _longest_gap(offers: Offers) -> int:
    """The longest of the `GAPS` that leaves about as many good days as any."""
    days, count, longest = offers.vacancies, len(offers.dates), max(offers.scheduler.gap, _USUAL)
    gaps = [longest, *(gap for gap in GAPS if gap < min(longest, np.ptp(days.date)))]
    price, good, losses = max(count / _WORTH_A_GAP, 0.25), offers.offer.take(offers.good), list[float]()
    clear = good.take(~(offers.link[good.pair] < CLEAR)) if offers.by_link else good
    for step, gap in enumerate(gaps):
        if min(losses, default=np.inf) <= step * price:
            break
        faint = count - some_days(clear, days, gap, offers.rng)
        poor = faint and count - some_days(good, days, gap, offers.rng)
        empty = poor and count - some_days(offers.offer, days, gap, offers.rng)
        losses.append(step * price + faint / 5 + poor + 10 * len(days.date) * empty)  # five faint for one poor
    return gaps[int(np.argmin(losses))]


def _check_supply(offers: Offers) -> None:
    """Refuse where there are fewer pairs than days, whatever their words."""
    scheduler, count = offers.scheduler, len(offers.dates)
    supply = np.bincount(offers.bands[offers.open], minlength=MAX_BANDS + 1)
    needed = Counter(want.band for want in offers.wants.elements() if not want.is_holiday)
    short = next((band for band, days in needed.items() if band and supply[band] < days), None)
    dates = [date for date in offers.dates if short and scheduler.band_on(date) == short]
    if dates and (routes := scheduler.routes_on(dates[0])):
        cause = f"In this countdown, no pair with exactly {counted(routes, 'route')} is free for {dates[0]}. Shorten it"
    elif supply.sum() < count:
        need = f"{count:,} days need as many different pairs" if count > 1 else "The day needs a pair"
        cause = f"{need}, and only {supply.sum():,} are {'left' if offers.staying else 'eligible'}. Ask for fewer days"
    elif short and "weekday_bands" not in offers.settings.waived:
        weekdays = " and ".join(WEEKDAYS[day] for day in sorted({date.weekday() for date in dates}))
        cause = (
            f"Band {short} ({weekdays}) needs {counted(needed[short], 'pair')} and has {supply[short]:,}. "
            "Give the week other bands with `weekday_bands=`"
        )
    else:
        return
    more = ", name more pars with `par=`" * (offers.settings.target is not None and scheduler.pairs is None)
    raise ImpossibleError(f"{cause}{more}, or loosen the filters. {offers.pool.origin}")


def _report(scheduler: Scheduler, days: list[Day], unfair: int, conceded: list[str]) -> None:
    """Say what gave way."""
    settings, vectors, costs = scheduler.settings, scheduler.pool.vectors, []
    can_return = settings.cooldown != "auto" and scheduler.gap > GAPS[-1] and settings.target is None
    advice = " Letting words return sooner may help: see `cooldown=`." * can_return
    themes = Counter(theme for day in days if (theme := scheduler.theme_on(day.date)[0]))
    fitting = Counter(scheduler.theme_on(day.date)[0] for day in days if themes and scheduler.fits_theme(day))
    if short := [
        f"{theme!r} fits {fitting[theme]:,} of its {counted(n, 'day')}"
        for theme, n in themes.items()
        if fitting[theme] < n
    ]:
        warn(
            f"The theme {', and '.join(short)}. The others have an ordinary pair. For more that fit, name several "
            f"topics.{advice}"
        )
    if settings.maximise in ("similarity", "relatedness"):
        if not vectors and days[0].similarity is None:
            warn(f"The pairs were chosen at random, not by meaning. {no_vectors(scheduler.graph.lexicon.language)}")
        elif unknown := sum(getattr(day, settings.maximise) is None for day in days):
            warn(f"{counted(unknown, 'day')} had to take a pair of unknown {settings.maximise}: a word has no vector.")

    few = max(len(days) / 20, 2)
    weak = sum(day.relatedness is not None and day.relatedness < WEAK for day in days)
    if conceded:
        costs.append(f"starts and targets may be {' or '.join(conceded)}")
    if settings.maximise == "relatedness" and settings.target is None and weak > few and not settings.countdown:
        costs.append(f"{weak:,} of the {len(days):,} days have only a weak link in meaning")
    if (missed := sum(distance(day.aim, day.predicted) > 1 for day in days if day.aim)) > few:
        costs.append(f"{missed:,} of the {len(days):,} days miss their aim")
    if unfair and settings.familiar_only:
        costs.append(f"{counted(unfair, 'day')} cannot be solved with familiar words alone")
    if costs:
        warn(f"The good pairs ran short, so {', and '.join(costs)}. Review those days.{advice}")
