"""A fitted model of one outcome: the log odds of solving, or the log of a time."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit, stdtrit

from wordlab import _checks
from wordlab._errors import WordlabError

FORMS = ("plain", "log", "odds", "missing")
_NUMBERS = ("shift", "centre", "scale", "least", "most")  # of a term
_EDGE = 0.005  # a share is kept this far from 0 and 1, whose odds are endless
TIME_VARIANCE = 0.6  # of the log of a median time, times the plays: single times spread by a factor of about 1.9
_TO_BEND = 40  # days
_Z = 1.645  # nine in ten lie within so many spreads
_MARGIN = 0.1  # of the range that was seen: so far past it is not yet outside


@dataclass(frozen=True)
class Term:
    """One form of one measure, centred and scaled. A missing value counts as the average."""

    measure: str
    form: str
    shift: float  # added before a log
    centre: float = 0.0
    scale: float = 1.0
    least: float = 0.0  # of the scaled values that were seen
    most: float = 0.0
    had_gaps: bool = False
    power: int = 1  # the square and the cube bend the line, but only within what was seen

    @property
    def is_sound(self) -> bool:
        is_known = isinstance(self.measure, str) and self.form in FORMS and self.power in (1, 2, 3)
        return (
            is_known and isinstance(self.had_gaps, bool) and self.scale > 0 and (self.form != "log" or self.shift > 0)
        )

    def shaped(self, values: np.ndarray) -> np.ndarray:
        if self.form == "log":
            return np.log(np.maximum(values, 0) + self.shift)
        if self.form == "odds":
            return logit(np.clip(values, _EDGE, 1 - _EDGE))
        return np.isnan(values) * 1.0 if self.form == "missing" else values

    def scaled(self, values: np.ndarray) -> np.ndarray:
        shaped = (self.shaped(values) - self.centre) / self.scale
        shaped = shaped if self.power == 1 else np.clip(shaped, self.least, self.most) ** self.power
        return np.where(np.isnan(shaped), 0.0, shaped)


def terms_of(measure: str, values: np.ndarray) -> list[Term]:
    """The forms worth trying: the log of what is skewed, the log odds of a share, and whether it is missing.

    Each power follows the one before it.
    """
    known = np.sort(values[~np.isnan(values)])
    if 2 * len(known) < len(values):
        return []
    low, middle, high = known[0], known[len(known) // 2], known[-1]
    forms, shift, distinct = ["plain"], 0.0, 1 + np.count_nonzero(np.diff(known))
    if low >= 0 and distinct > 2:
        smallest = known[known > 0][0]
        shift = 1.0 if (known % 1 == 0).all() else smallest if low == 0 else smallest / 100
        if high > 30 * max(middle, smallest) and high > 1:  # a few days would decide a straight line
            forms = ["log"]
        elif high <= 1:
            forms.append("odds")
        elif high > 3 * low:
            forms.append("log")
    if len(values) - len(known) >= 3:
        forms.append("missing")
    terms = []
    for form in forms:
        shaped = Term(measure, form, shift).shaped(values if form == "missing" else known)
        centre, scale = shaped.mean(), shaped.std()
        if scale > 1e-9 * abs(centre):
            least, most = (shaped.min() - centre) / scale, (shaped.max() - centre) / scale
            numbers = dict(zip(_NUMBERS, rounded([shift, centre, scale, least, most], 12), strict=True))
            terms.append(Term(measure, form, had_gaps=len(known) < len(values), **numbers))
            if form != "missing" and len(values) >= _TO_BEND and distinct >= 5:
                terms += [replace(terms[-1], power=power) for power in (2, 3)]
    return terms


def rounded(numbers: Any, digits: int = 6) -> tuple[Any, ...]:
    """So that a record is short, and the same on every machine."""
    return tuple(float(f"{number:.{digits}g}") for number in numbers)


class Estimate(NamedTuple):
    """For each puzzle, on an average weekday, with the audience as it is now."""

    value: np.ndarray  # NaN for a puzzle that has none of the measures
    doubt: np.ndarray  # the variance that comes from not knowing the slopes
    outside: np.ndarray


@dataclass(frozen=True)
class Model:
    terms: tuple[Term, ...]
    slopes: tuple[float, ...]  # for each term, and then the level now
    covariance: tuple[float, ...]  # of the slopes, row by row
    weekdays: tuple[float, ...]  # what each adds, from Monday
    drift_days: tuple[float, ...]  # days since 1970, up to the last that had results
    drift: tuple[float, ...]  # the level then, less the level now
    wander: float  # the variance that the drift gains in a day
    luck: float  # the variance of a day that no measure explains
    freedom: float  # the degrees of freedom of that variance
    plays: float  # on a typical day

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(term.measure for term in self.terms))

    def estimate(self, values: Mapping[str, np.ndarray], rows: int) -> Estimate:
        scaled = np.ones((len(self.slopes), rows))
        outside, unknown = np.zeros(rows, bool), np.full(rows, bool(self.terms))
        for row, term in zip(scaled, self.terms, strict=False):
            row[:], margin = term.scaled(values[term.measure]), _MARGIN * (term.most - term.least)
            new_gap = np.isnan(values[term.measure]) & (not term.had_gaps)
            if term.power == 1:
                outside |= (row < term.least - margin) | (row > term.most + margin) | new_gap
            unknown &= new_gap
        doubt = (np.reshape(self.covariance, (len(scaled), -1)) @ scaled * scaled).sum(axis=0)
        return Estimate(np.where(unknown, np.nan, self.slopes @ scaled), np.maximum(doubt, 0), outside)

    def audience(self, days: np.ndarray) -> np.ndarray:
        """What the weekday and the drift add on these days since 1970. The drift is not carried past the last."""
        dated = ~np.isnan(days)
        added = np.take(self.weekdays, weekdays_of(np.where(dated, days, 0)))
        return np.where(dated, added + (np.interp(days, self.drift_days, self.drift) if self.drift else 0), 0)

    def margin(self, doubt: np.ndarray, days: np.ndarray) -> np.ndarray:
        """Half the width of the 90% interval, if there were no end of players."""
        ahead = np.fmax(days - self.drift_days[-1], 0) if self.drift else 0
        variance = self.luck + doubt + self.wander * ahead + np.isnan(days) * np.var(self.weekdays)
        return stdtrit(self.freedom, 0.95) * np.sqrt(variance)

    def to_record(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Model:
        terms = tuple(Term(**one) for one in record["terms"])
        rest: list[Any] = [record[one.name] for one in fields(cls)[1:]]
        rest = [tuple(value) if isinstance(value, list) else value for value in rest]
        model = cls(terms, *rest)
        lists, size = (model.slopes, model.covariance, model.weekdays, model.drift_days, model.drift), len(terms) + 1
        sizes = (model.wander, model.luck, model.freedom, model.plays)
        numbers = [*chain(sizes, *lists), *(getattr(term, name) for term in terms for name in _NUMBERS)]
        if not (
            np.isfinite([_checks.real_number("Each number of a model", number) for number in numbers]).all()
            and list(map(len, lists[:4])) == [size, size**2, 7, len(model.drift)]
            and min(sizes) >= 0 < min(model.freedom, model.plays)
            and all(term.is_sound for term in terms)
        ):
            raise WordlabError("The numbers of its model do not fit each other.")
        return model


def natural(values: np.ndarray, is_rate: bool) -> np.ndarray:
    """Solve rates or seconds, from a model's own scale."""
    return expit(values) if is_rate else np.exp(np.minimum(values, 30))


def interval(middle: np.ndarray, margin: np.ndarray, plays: Any, is_rate: bool) -> tuple[np.ndarray, ...]:
    """The rate or the time, and the ends of its 90% interval once the sampling of so many plays is added."""
    if not is_rate:
        margin = np.sqrt(margin**2 + _Z**2 * TIME_VARIANCE / plays)
        return tuple(natural(middle + side * margin, is_rate) for side in (0, -1, 1))
    # On this scale sampling spreads all rates alike.
    low, centre, high = (np.arcsin(np.sqrt(expit(middle + side * margin))) for side in (-1, 0, 1))
    ends = (centre + side * np.hypot(end - centre, _Z / np.sqrt(4 * plays)) for side, end in ((-1, low), (1, high)))
    low, high = (np.sin(np.clip(end, 0, np.pi / 2)) ** 2 for end in ends)
    return expit(middle), np.where(low * plays < 0.5, 0, low), np.where((1 - high) * plays < 0.5, 1, high)


def weekdays_of(days: np.ndarray) -> np.ndarray:
    """From days since 1970, which began on a Thursday. Monday is 0."""
    return (days.astype(np.int64) + 3) % 7
