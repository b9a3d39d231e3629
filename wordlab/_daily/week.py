"""The dates of a calendar, and a band for each weekday."""

from __future__ import annotations

import datetime as dt

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date

MAX_DAYS = 36_600


def run_of_dates(start: DateLike, days: int) -> list[dt.date]:
    first, days = as_date("start", start), _checks.whole_number("days", days, 1, MAX_DAYS)
    if (dt.date.max - first).days < days - 1:
        raise WordlabError(f"{days:,} days from {first} run past the year 9999. Start earlier.")
    return [first + dt.timedelta(offset) for offset in range(days)]


def dates_after(last: dt.date, days: int) -> list[dt.date]:
    if last == dt.date.max:
        raise WordlabError("The calendar already ends with the year 9999. Check its last date.")
    return run_of_dates(last + dt.timedelta(1), days)


def as_week(bands: object, highest: int) -> list[int | None]:
    """The option `weekday_bands`: a band for each day from Monday on, where None is any."""
    week = [None] * 7 if bands is None else _checks.several("weekday_bands", bands)
    if len(week) != 7:
        raise WordlabError(f"`weekday_bands` needs 7 bands, Monday to Sunday, not {len(week)}.")
    return [None if b is None else _checks.whole_number("Each band in `weekday_bands`", b, 1, highest) for b in week]
