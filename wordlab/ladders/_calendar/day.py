"""One day of a calendar."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wordlab import _checks
from wordlab._daily.records import DailyPuzzle, finite
from wordlab._errors import WordlabError

ARROW = " → "
FIGURES = ("par", "routes", "band", "similarity", "relatedness")
RETYPED = "retyped from"  # the remark on a day whose pair was changed in a saved table


@dataclass(frozen=True)
class Day(DailyPuzzle):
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
        super().__post_init__()
        checked: dict[str, object] = {"value": finite("value", self.value)}
        for name, most in (("par", 10**9), ("routes", None)):
            if getattr(self, name) is not None:
                checked[name] = _checks.whole_number(name, getattr(self, name), 0, most)
        for name in ("similarity", "relatedness"):
            checked[name] = score = finite(name, getattr(self, name))
            if score and abs(score) > 1:
                raise WordlabError(f"{name} must lie from -1 to 1, not {score}.")
        examples = tuple(
            tuple(_checks.several("An example", one)) for one in _checks.several("examples", self.examples)
        )
        for word in (self.start, self.target, *(word for one in examples for word in one)):
            _checks.instance("A word", word, str, "'otter'")
        vars(self).update(checked, examples=examples)

    def _puzzle(self) -> tuple[str, ...]:
        return self.start, self.target

    def _own_record(self) -> dict[str, Any]:
        record = {name: getattr(self, name) for name in ("start", "target", *FIGURES, "examples")}
        return record | ({} if self.value is None else {"value": self.value})

    @property
    def _identity(self) -> tuple[object, ...]:
        """The mark of a retyped day is wordlab's own, and no work of an editor's."""
        return tuple(part for part in super()._identity if part != (RETYPED, self.extra.get(RETYPED)))

    @property
    def _is_retyped(self) -> bool:
        """Whether the pair was changed by hand since the day was rated."""
        return any(route[:1] + route[-1:] != (self.start, self.target) for route in self.examples)
