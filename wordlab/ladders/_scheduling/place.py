"""Put pairs that an editor has chosen on days of their bands."""

from __future__ import annotations

from dataclasses import replace

from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._difficulty.measures import Pairs, as_pair_table, pair_indices
from wordlab.ladders._graph import Graph
from wordlab.ladders._scheduling.faults import pair_faults, uses
from wordlab.ladders._scheduling.rating import stamp
from wordlab.ladders._scheduling.refill import refill
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.ladders._scheduling.spacing import ANY_BAND
from wordlab.words._vectors.vectors import Vectors


def place(
    graph: Graph, calendar: Calendar, pairs: Pairs, *, since: DateLike | None = None, vectors: Vectors | None = None
) -> Calendar:
    """Pin each pair to the first free day of its band, and refill the days that had its words. It is one edit.

    A pair that the calendar already has is pinned where it is. A warning names any that found no day.

    Parameters
    ----------
    since : str or date, optional
        The first date to use.

    Raises
    ------
    ImpossibleError
        If none of the pairs can be placed.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default())
    >>> month = place(graph, ladders.schedule(graph, "2027-01-04", days=28), [("ghost", "candy")])
    >>> [month[date].start for date in month.pins]
    ['ghost']
    """
    scheduler = Scheduler(graph, calendar, None, vectors).for_editing()
    if not calendar.days:
        raise ImpossibleError("The calendar has no days to put the pairs on. Start one with ladders.schedule.")
    first = calendar.days[0].date if since is None else as_date("since", since)
    ends = map(scheduler.index.spell, zip(*pair_indices(scheduler.index, as_pair_table(pairs)), strict=True))
    chosen = [Day(first, start, target) for start, target in {frozenset(words): words for words in ends}.values()]
    present = {frozenset([day.start, day.target]): day.date for day in calendar}
    held = {present.get(frozenset([day.start, day.target])) for day in chosen}
    free = [date for date in calendar._by_date if date >= first and not calendar._is_fixed(date) and date not in held]

    figures, placed, refused = scheduler.figures_of(chosen), {}, []
    for day, now, faults in zip(chosen, figures, pair_faults(scheduler, chosen, figures), strict=True):
        fitting = (date for date in free if date not in placed and scheduler.band_on(date) in (now.band, ANY_BAND))
        if errors := [fault.detail.rstrip(".") for fault in faults if fault.is_error]:
            refused.append(f"{day.start} to {day.target} ({errors[0]})")
        elif frozenset([day.start, day.target]) in present:
            continue
        elif date := next(fitting, None):
            (placed[date],) = scheduler.rated([replace(day, date=date, extra=calendar._by_date[date][0].extra)], [now])
        else:
            refused.append(f"{day.start} to {day.target} (no day of band {now.band} is free)")
    pins = {*placed, *filter(None, held)}
    if not pins:
        raise ImpossibleError(
            f"No pair can be placed: {listed(refused) or 'there are none'}. Choose others, or extend."
        )
    if refused:
        warn(f"Not placed: {listed(refused)}.")
    repeats = uses(placed.values(), scheduler.settings.target)
    if twice := [words[0] for words, places in repeats.items() if len(places) > 1]:
        warn(f"These words are in more than one of the placed pairs: {listed(twice)}.")

    days = (*(day for day in calendar if day.date not in placed), *placed.values())
    after = replace(calendar, days=days, pins=(*calendar.pins, *pins))
    note = f"Place {counted(len(pins), 'pair')}"
    if scheduler.settings.own_pairs:
        warn("No other day was changed. To move those that repeat a word, refill with the calendar's table of pairs.")
        return scheduler.edited(note, days=days, pins=after.pins)
    days = refill(graph, after, fill_gaps=False, vectors=vectors).days
    return scheduler.edited(note, days=days, pins=after.pins, **stamp(graph))
