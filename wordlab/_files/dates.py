"""Dates as people write them. A date that could be read two ways is refused, never guessed."""

from __future__ import annotations

import datetime as dt
import re
import unicodedata
import zoneinfo
from contextlib import suppress
from email.utils import parsedate_to_datetime

from wordlab._checks import brief
from wordlab._errors import WordlabError

DateLike = str | dt.date

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?"
_TIME = r"(t|\s+)\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]m)?\s*(z|utc|gmt|[-+]\d\d(:?\d\d)?)?$"
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)


def as_date(name: str, value: object) -> dt.date:
    """One date, from a date, a timestamp or text that has only one reading."""
    if isinstance(value, dt.date) and value == value:  # NaT is a datetime too
        return dt.date(value.year, value.month, value.day)
    found = set(readings(str(value)).values())
    if len(found) == 1:
        return found.pop()
    cause = "could be day-first or month-first" if found else "is not a date"
    raise WordlabError(f"{name} {brief(value)} {cause}. Write it as year-month-day, such as 2027-01-04.")


def parse_dates(cells: list[tuple[int, str]], name: str, day_first: bool | None) -> list[dt.date]:
    """A column of (line, text), in the one order of day and month that fits all of it."""
    options = [readings(text) for _, text in cells]
    for (line, text), option in zip(cells, options, strict=True):
        if not option:
            raise WordlabError(f"Line {line} of {name}: {brief(text)} is not a date. Write it like 2027-01-04.")
    orders = [True, False] if day_first is None else [day_first]
    fitting = [[option[order] for option in options] for order in orders if all(order in o for o in options)]
    if not fitting:
        line, text = next(cell for cell, option in zip(cells, options, strict=True) if orders[0] not in option)
        raise WordlabError(
            f"Line {line} of {name}: {brief(text)} does not fit the order of day and month "
            f"{'in the other dates' if day_first is None else 'that `day_first=` gives'}. Write it like 2027-01-04."
        )
    for (line, text), one, other in zip(cells, fitting[0], fitting[-1], strict=True):
        if one != other:
            raise WordlabError(
                f"Line {line} of {name}: {brief(text)} could be {one} or {other}. "
                "`Pass day_first=True` or `day_first=False`."
            )
    return fitting[0]


def local_dates(cells: list[tuple[int, str]], name: str, timezone: str | None) -> list[tuple[int, str]]:
    """A column of (line, text), with each time in UTC as the date that it is in a time zone.

    Without a zone, a time that is midnight somewhere east of Greenwich is refused: there it is the next day.
    """
    try:
        zone = None if timezone is None else zoneinfo.ZoneInfo(timezone)
    except (KeyError, OSError, TypeError, ValueError):
        raise WordlabError(f"There is no time zone {brief(timezone)}. Try `timezone='Europe/Berlin'`.") from None
    local = []
    for line, text in cells:
        date = text
        with suppress(OverflowError, ValueError):
            is_mail = re.match(r"[A-Z][a-z]{2}, ", text)  # as JavaScript's toUTCString writes it
            iso = parsedate_to_datetime(text).isoformat() if is_mail else re.sub(r" ?(UTC|GMT)$", "Z", text.upper())
            moment = dt.datetime.fromisoformat(iso)
            if moment.utcoffset() != dt.timedelta(0) or moment.time() == dt.time(0):
                pass  # it names its own day
            elif zone:
                date = str(moment.astimezone(zone).date())
            elif moment.hour > 10 and moment.time() != dt.time(12) and not (moment.minute % 15 or moment.second):
                date = ""
        if text and not date:
            raise WordlabError(
                f"Line {line} of {name}: {brief(text)} may be the midnight that starts the next day, where the game is "
                "made. Name its time zone, as in `timezone='Europe/Berlin'`, or 'UTC' to keep the dates as written."
            )
        local.append((line, date))
    return local


def readings(text: str) -> dict[bool, dt.date]:
    """What the text means if the day comes first (True) and if the month does (False)."""
    if len(text := unicodedata.normalize("NFKC", text.strip()[:101])) > 100:
        return {}
    text = re.sub(_WEEKDAY, "", re.sub(_TIME, "", text.lower()))
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|[年月日]", " ", text)
    if not re.fullmatch(r"[a-z0-9\s,./'-]{5,40}", text):
        return {}
    parts = re.findall(r"\d+|[a-z]+", text)
    if len(parts) == 1 and re.fullmatch(r"\d{8}", parts[0]):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if re.fullmatch(r"[3-7]\d{4}(\.0+)?", text):  # a spreadsheet's day number, 1982 to 2119
        return dict.fromkeys((True, False), _SPREADSHEET_EPOCH + dt.timedelta(int(parts[0])))
    if len(parts) != 3 or re.fullmatch(r"\d\d-\d\d?-\d\d?", text):  # there the year could be first or last
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        layouts = dict.fromkeys((True, False), (first, second, third))
    elif first.isalpha():
        layouts = dict.fromkeys((True, False), (third, first, second))
    elif second.isalpha() or re.fullmatch(r"\d+\. ?\d+\. ?\d+\.?", text):  # dots are always day-first
        layouts = dict.fromkeys((True, False), (third, second, first))
    else:
        layouts = {True: (third, second, first), False: (third, first, second)}
    return {order: date for order, layout in layouts.items() if (date := _build(*layout))}


def _build(year: str, month: str, day: str) -> dt.date | None:
    named = [n for n, full in enumerate(_MONTHS.split(), 1) if len(month) >= 3 and full.startswith(month)]
    try:
        full_year = {2: 2000, 4: 0}[len(year)] + int(year)
        return dt.date(full_year, named[0] if named else int(month), int(day))
    except (KeyError, ValueError, OverflowError):
        return None
