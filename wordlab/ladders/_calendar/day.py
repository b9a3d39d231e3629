"""One day of a calendar."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from wordlab import _checks
from wordlab._daily.week import WEEKDAYS
from wordlab._errors import WordlabError
from wordlab._files.dates import as_date

ARROW = " → "


@dataclass(frozen=True)
class Day:
    """One day's puzzle. A figure that is not known is None.

    Attributes
    ----------
    date : datetime.date
    start, target : str
    par, routes, band : int or None
    similarity : float or None
    examples : tuple of routes
        Up to three, the most familiar first, and as unlike each other as the pair allows.
    extra : dict of str
        The other columns of a file that the day was read from.
    value : float or None
        The measure that the band follows, where that is not the route count. See `Calendar.by`.
    relatedness : float or None
        How plain the link between the two words is. From 0.6, most readers see it at once.
    aim, predicted : float or None
        The solve rate that the day was aimed at, and the one that the calibration predicts for its pair.
    """

    date: dt.date
    start: str
    target: str
    par: int | None = None
    routes: int | None = None
    band: int | None = None
    similarity: float | None = None
    examples: tuple[tuple[str, ...], ...] = ()
    extra: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    value: float | None = field(default=None, repr=False)
    relatedness: float | None = field(default=None, repr=False)
    aim: float | None = field(default=None, repr=False)
    predicted: float | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        checked: dict[str, object] = {"date": as_date("The date", self.date)}
        for name, most in (("par", 10**9), ("routes", None), ("band", 100)):
            if getattr(self, name) is not None:
                checked[name] = _checks.whole_number(name, getattr(self, name), 0, most)
        for name in ("similarity", "relatedness"):
            if getattr(self, name) is not None:
                checked[name] = score = _checks.real_number(name, getattr(self, name))
                if abs(score) > 1:
                    raise WordlabError(f"{name} must lie from -1 to 1, not {score}.")
        for name in ("value", "aim", "predicted"):
            if getattr(self, name) is not None:
                checked[name] = value = _checks.real_number(name, getattr(self, name))
                if math.isinf(value):
                    raise WordlabError(f"{name} must be finite. Give None where it is not known.")
        examples = tuple(
            tuple(_checks.several("An example", one)) for one in _checks.several("examples", self.examples)
        )
        extra = dict(_checks.instance("extra", self.extra, Mapping, "{'note': 'text'}"))  # type: ignore[type-abstract]
        for text in (self.start, self.target, *(word for one in examples for word in one), *extra, *extra.values()):
            _checks.instance("A word or a remark", text, str, "'otter'")
        for name, settled in (checked | {"examples": examples, "extra": extra}).items():
            object.__setattr__(self, name, settled)

    @property
    def weekday(self) -> str:
        """The English name of the day of the week."""
        return WEEKDAYS[self.date.weekday()]

    @property
    def _is_retyped(self) -> bool:
        """Whether the pair was changed by hand since the day was rated."""
        return any(route[:1] + route[-1:] != (self.start, self.target) for route in self.examples)
