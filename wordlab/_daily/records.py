"""What a calendar is made of: a day's puzzle, and a step of its history."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypedDict

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import WEEKDAYS, as_date

AIMS = ("aim", "predicted")


class Options(TypedDict, total=False):
    """How to read a file."""

    language: str
    day_first: bool | None
    timezone: str | None
    encoding: str | None
    sheet: str | None


class DailyPuzzle:
    """The base of a family's day, which is a frozen dataclass with these fields among its own."""

    date: dt.date
    band: int | None
    extra: Mapping[str, str]
    aim: float | None
    predicted: float | None

    def __post_init__(self) -> None:
        extra = dict(_checks.instance("extra", self.extra, Mapping, "{'note': 'text'}"))  # type: ignore[type-abstract]
        for text in (*extra, *extra.values()):
            _checks.instance("A remark", text, str, "'otter'")
        vars(self).update(
            {name: finite(name, getattr(self, name)) for name in AIMS},
            date=as_date("The date", self.date),
            band=None if self.band is None else _checks.whole_number("band", self.band, 0, 100),
            extra=extra,
        )

    @property
    def weekday(self) -> str:
        """The English name of the day of the week."""
        return WEEKDAYS[self.date.weekday()]

    def _puzzle(self) -> tuple[str, ...]:
        """What the player is given. Figures, which can be counted again, are no part of it."""
        raise NotImplementedError

    def _own_record(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _from_record(cls, record: dict[str, Any], language: str) -> Self:
        return cls(**record)

    def _record(self) -> dict[str, Any]:
        aims = {name: getattr(self, name) for name in AIMS if getattr(self, name) is not None}
        return {"date": str(self.date), **self._own_record(), **aims} | ({"extra": self.extra} if self.extra else {})

    @property
    def _identity(self) -> tuple[object, ...]:
        return str(self.date), self._puzzle(), *sorted(self.extra.items())


@dataclass(frozen=True)
class Edit:
    """One step of a calendar's history. `note` says what was done; the rest is what stood before it."""

    note: str
    _dates: tuple[dt.date, ...] = field(repr=False)  # those whose days changed
    _days: tuple[Any, ...] = field(repr=False)
    _head: Mapping[str, Any] = field(repr=False, hash=False)  # the other fields that changed, as JSON holds them

    def __post_init__(self) -> None:
        _checks.instance("An edit's note", self.note, str, "'Refill'")
        vars(self).update(_dates=tuple(as_date("An edit's date", date) for date in self._dates), _head=dict(self._head))

    def _record(self) -> dict[str, Any]:
        days = [day._record() for day in self._days]
        return {"note": self.note, "dates": plain(self._dates), "days": days, "head": self._head}


def finite(name: str, value: object) -> float | None:
    number = None if value is None else _checks.real_number(name, value)
    if number is not None and math.isinf(number):
        raise WordlabError(f"{name} must be finite. Give None where it is not known.")
    return number


def plain(value: Any) -> Any:
    """A value as JSON holds it."""
    if hasattr(value, "to_record"):
        return value.to_record()
    if isinstance(value, Mapping):
        return {name: plain(one) for name, one in value.items()}
    if isinstance(value, tuple | list):
        return [plain(one) for one in value]
    return value.isoformat() if isinstance(value, dt.date) else value


def is_within(part: Any, whole: Any) -> bool:
    """For two `plain` values: whether the second has every item of the first."""
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(is_within(value, whole.get(name)) for name, value in part.items())
    return all(item in whole for item in part) if isinstance(part, list) and isinstance(whole, list) else part == whole
