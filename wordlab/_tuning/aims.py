"""What ``aim=`` means in any family: a solve rate or a time for each weekday, and how near a puzzle comes to it.

An aim is a float: under 1 a solve rate, and over 1 seconds.
"""

from __future__ import annotations

import datetime as dt
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._files.dates import WEEKDAYS
from wordlab._files.durations import span_seconds
from wordlab._files.numbers import BLANKS
from wordlab._tuning.calibration import Calibration, check_columns
from wordlab._tuning.findings import describe as describe
from wordlab._tuning.model import natural

Week = tuple[float | None, ...]

_POINTS = 0.03  # a predicted rate may be so far from its aim,
_OF_THE_REST = 0.3  # or this share of the way to 0 or 1, if that is less
_TIMES = 1.1  # and a time may be off by this factor
_LONGEST = 86_400


def as_aim(aim: object) -> Week | None:
    """Seven aims from Monday on, of which some may be None. None if there is no aim at all."""
    if isinstance(aim, Mapping):
        named = {_checks.one_of("A weekday in `aim`", str(day).title(), WEEKDAYS): one for day, one in aim.items()}
        given = [named.get(day) for day in WEEKDAYS]
    elif isinstance(aim, str):
        given = [one.strip() for one in re.split(r"[,;]", aim)] if len(re.findall("[,;]", aim)) > 1 else [aim]
    else:
        given = [aim] if aim is None or isinstance(aim, dt.timedelta) else _checks.several("aim", aim)
    if len(given) not in (1, 7):
        raise WordlabError(f"`aim` takes one value, or seven from Monday to Sunday, not {len(given)}.")
    week = tuple(map(_one_aim, given)) * (7 // len(given))
    kinds = {one < 1 for one in week if one is not None}
    if len(kinds) > 1:
        raise WordlabError("`aim` mixes solve rates, which are under 1, with seconds. Give all of one kind.")
    return week if kinds else None


def _one_aim(aim: object) -> float | None:
    text = str(aim).strip().lower().replace(",", ".")
    if text in (*BLANKS, "any"):
        return None
    value, least, most = span_seconds(text) or 0, 1, _LONGEST
    with suppress(ValueError):
        value, least = float(text.removesuffix("%")), 0
    if text.endswith("%"):
        value, most = round(value / 100, 12), 1
    if not least < value < most or value == 1:
        raise WordlabError(
            f"`aim` takes a solve rate between 0 and 1, such as 0.8 or '80%', or a time, such as '2:30', "
            f"not {brief(aim)}."
        )
    return value


def as_calibration(calibration: object) -> Calibration | None:
    if isinstance(calibration, str | os.PathLike):
        return Calibration.load(calibration)
    example = "wordlab.calibrate(puzzles, results)"
    return None if calibration is None else _checks.instance("calibration", calibration, Calibration, example)


def distance(aim: Any, predicted: Any) -> Any:
    """How far a prediction is from its aim, where over 1 is a miss. It is 0 without an aim, and inf without a guess."""
    aim, predicted = np.asarray(aim, float), np.asarray(predicted, float)
    if (aim > 1).any():
        gap = np.abs(np.log(np.maximum(predicted, 1e-9) / aim)) / np.log(_TIMES)
    else:
        gap = np.abs(predicted - aim) / np.minimum(_POINTS, _OF_THE_REST * np.minimum(aim, 1 - aim))
    return np.where(np.isnan(aim), 0, np.where(np.isnan(gap), np.inf, gap))[()]


def _reaches(aim: float, predicted: np.ndarray, puzzles: np.ndarray | None, days: int) -> bool:
    """Whether some puzzle hits the aim, and enough for most of the days come within twice the tolerance."""
    gaps = distance(aim, predicted)
    if puzzles is None:
        return bool((gaps <= 1).any() or ((predicted < aim).any() and (predicted > aim).any()))
    return bool((gaps <= 1).any()) and len(np.unique(puzzles[gaps <= 2])) >= 0.8 * days


class Forecast(NamedTuple):
    """A row for each puzzle, and a column for each weekday on which it might run."""

    predicted: np.ndarray
    distance: np.ndarray
    cost: np.ndarray  # the distance to expect, given the model's doubt about that puzzle


class Aims:
    """A week of aims, and what predicts them: a calibration, or else the column `stand_in` of the puzzles."""

    def __init__(self, aim: object, calibration: object = None, stand_in: str | None = None) -> None:
        week, fitted = as_aim(aim), as_calibration(calibration)
        if week is None:
            raise WordlabError("There is nothing to aim at. `Pass aim=0.8`, or seven solve rates from Monday on.")
        self.week, self._aims = week, np.array(week, float)
        first = next(filter(None, week))
        self._is_rate = first < 1
        self._model = None if fitted is None else fitted._rate if self._is_rate else fitted._time
        if self._model is None and not self._is_rate:
            rate = f" For a solve rate of {first:g}%, write {first / 100:g}." if first < 100 else ""
            raise WordlabError(f"An `aim` of {first:g} seconds needs a `calibration` on results that have times.{rate}")
        if self._model is None and fitted is not None:
            raise WordlabError("The `calibration` was made on times alone. Give `aim` as a time, such as '2:30'.")
        if self._model is None and stand_in is None:
            raise WordlabError(
                "An `aim` needs a `calibration` here. Make one with wordlab.calibrate(puzzles, results)."
            )
        self.columns: tuple[str, ...] = self._model.columns if self._model else (str(stand_in),)

    def check_columns(self, present: Iterable[str]) -> None:
        check_columns(self.columns, present)

    def forecast(self, table: pd.DataFrame | Mapping[str, Any]) -> Forecast:
        """For puzzles that have no date yet, and the audience as it is now."""
        values, rows = self._values(table)
        if self._model is None:
            predicted = np.repeat(values[self.columns[0]][:, None], 7, axis=1)
            gap = distance(self._aims, predicted)
            return Forecast(predicted, gap, gap)
        estimate = self._model.estimate(values, rows)
        predicted = natural(estimate.value[:, None] + self._model.weekdays, self._is_rate)
        gap = distance(self._aims, predicted)
        # A spread of doubt counts as a gap of that size would, and going outside what was seen as half a miss.
        centre = np.log(self._aims / (1 - self._aims) if self._is_rate else self._aims)
        slope = distance(self._aims, natural(centre + 0.01, self._is_rate)) / 0.01
        doubt = estimate.doubt[:, None] * slope**2 + 0.25 * np.outer(estimate.outside, slope > 0)
        return Forecast(predicted, gap, np.sqrt(gap**2 + doubt))

    def on_days(
        self, table: pd.DataFrame | Mapping[str, Any], dates: Sequence[dt.date]
    ) -> tuple[list[float | None], list[float | None]]:
        """The aim and the prediction of each day, for puzzles that have their dates."""
        values, rows = self._values(table)
        if self._model is None:
            predicted = values[self.columns[0]]
        else:
            days = np.array(dates, "datetime64[D]").astype(float)
            predicted = natural(self._model.estimate(values, rows).value + self._model.audience(days), self._is_rate)
        aims = [self.week[date.weekday()] for date in dates]
        return aims, [None if np.isnan(one) else round(one, 4) for one in predicted.tolist()]

    def check_reach(self, forecast: Forecast, dates: Sequence[dt.date], puzzles: np.ndarray | None = None) -> None:
        """Refuse if some weekday's aim is out of reach.

        `puzzles` tells which rows are one puzzle. Without it the rows are only a sample, and what lies between them
        can be reached too.
        """
        for day in sorted({date.weekday() for date in dates}):
            if (aim := self.week[day]) is None:
                continue
            predicted, days = forecast.predicted[:, day], sum(self.week[date.weekday()] == aim for date in dates)
            if _reaches(aim, predicted, puzzles, days):
                continue
            known = np.sort(predicted[~np.isnan(predicted)])
            start = f"{WEEKDAYS[day]}'s aim of {describe(aim)} is out of reach"
            if not len(known):
                raise ImpossibleError(f"{start}: there is no puzzle to predict. Loosen the other options.")
            if not self.columns:
                raise ImpossibleError(
                    f"{start}: the `calibration` found no measure that predicts, so it gives every puzzle "
                    f"{describe(known[0])}. Calibrate on more days, or on other measures."
                )
            tried = np.unique(known.round(2).clip(0.01, 0.99) if self._is_rate else known.round())  # as they are shown
            reached = [one for one in tried if _reaches(one, predicted, puzzles, days)] or list(known)
            nearest = min(reached, key=lambda one: abs(one - aim))
            hole = f", but none nearer than {describe(nearest)}" * bool(reached[0] < aim < reached[-1])
            few = f" for {days:,} days, since only a few good puzzles come near it" * _reaches(
                aim, predicted, puzzles, 1
            )
            raise ImpossibleError(
                f"{start}{few}: the puzzles on offer reach {describe(reached[0])} to {describe(reached[-1])}{hole}. "
                "Change `aim`, or loosen the other options."
            )

    def _values(self, table: Any) -> tuple[dict[str, np.ndarray], int]:
        self.check_columns(table.keys())
        values = {name: pd.Series(table[name]).to_numpy(float, na_value=np.nan) for name in self.columns}
        return values, len(table) if isinstance(table, pd.DataFrame) else len(next(iter(table.values()), ()))
