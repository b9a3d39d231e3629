"""What a calibration found, as tables and in words."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from wordlab._checks import counted, listed
from wordlab._files.dates import WEEKDAYS
from wordlab._tuning.fitting import Fitted, Observed
from wordlab._tuning.joining import TOTAL
from wordlab._tuning.model import Model, weekdays_of
from wordlab._tuning.sheets import Sheet

_FEW_DAYS = 28
_COLUMNS = {
    "solve_rate": ("solve_rate", "predicted", "low", "high"),
    "seconds": ("seconds", "predicted_seconds", "seconds_low", "seconds_high"),
}


def describe(value: float) -> str:
    """A solve rate as "90%", or seconds as "2:30"."""
    if value <= 1:
        return f"{round(100 * value, 0 if 0.015 < value < 0.985 else 2):g}%"
    return "{}:{:02}".format(*divmod(round(value), 60))


def measures_table(fit: Fitted, seen: Observed, names: list[str]) -> pd.DataFrame:
    def error(predicted: np.ndarray) -> float:
        return float(np.sqrt(np.mean((predicted - seen.values) ** 2)))

    errors = {name: error(fit.alone.get(name, fit.mean)) for name in names}
    names = sorted(names, key=errors.__getitem__)
    bar = error(fit.mean) * (2 * len(names)) ** (-1 / len(seen.values))  # the best of so much noise seldom passes it
    helps = [errors[name] < bar or fit.evidence[name] > 0.5 for name in names]
    more = ["easier" if fit.rises.get(name) == seen.is_rate else "harder" for name in names]
    return pd.DataFrame(
        {
            "measure": names,
            "error": [errors[name] for name in names],
            "mean_error": error(fit.mean),
            "combined_error": error(fit.combined),
            "effect": np.where(helps, more, "none").tolist(),
            "evidence": [round(fit.evidence[name], 3) for name in names],
            "used": [name in fit.model.columns for name in names],
        }
    )


def days_table(
    labels: dict[str, Any], players: np.ndarray, fits: dict[str, tuple[np.ndarray, Observed, Fitted]]
) -> pd.DataFrame:
    """A day is surprising by its solve rate, or by its time where the results have no rates."""
    columns = labels | {"players": players if np.isnan(players).any() else players.astype(np.int64)}
    for outcome, (rows, seen, fit) in fits.items():
        for name, values in zip(_COLUMNS[outcome], (seen.values, fit.combined, fit.low, fit.high), strict=True):
            columns[name] = np.full(len(rows), np.nan)
            columns[name][rows] = values
    surprising = np.zeros(len(players), bool)
    for rows, _, fit in reversed(fits.values()):
        surprising[rows] = fit.surprising
    return pd.DataFrame(columns | {"surprising": surprising})


def headline(model: Any, measures: pd.DataFrame, days: pd.DataFrame) -> str:
    by = listed(model.columns, 8) or "no measure"
    if measures.empty:
        return f"A calibration that predicts by {by}."
    best, unit = measures.iloc[0], "day" if "date" in days else "puzzle"
    is_rate, odd = "solve_rate" in days, int(days["surprising"].sum())

    misses = days["solve_rate"] - days["predicted"] if is_rate else days["seconds"] - days["predicted_seconds"]

    def amount(error: float) -> str:
        return f"{100 * error:.1f} points" if is_rate else f"{error:,.0f} s"

    return (
        f"Calibrated on {counted(len(days), unit)}, by {by}. On {unit}s that it has not seen, its error in the "
        f"{'solve rate' if is_rate else 'time'} is {amount(best['combined_error'])}, against "
        f"{amount(best['mean_error'])} for the plain mean. Half are within {amount(misses.abs().median())}, and "
        f"{counted(odd, 'is', 'are') if odd else 'none is'} surprising."
    )


def notes(fit: Fitted, seen: Observed, days: np.ndarray, band: np.ndarray | None, leaks: list[str]) -> list[str]:
    model, found = fit.model, []
    if not model.terms:
        found.append("No measure predicts better than chance would, so every puzzle gets the same prediction.")
    elif max(fit.evidence.values()) < 0.9 and np.std(fit.combined - seen.values) > 0.9 * np.std(fit.mean - seen.values):
        found.append("The evidence for these measures is weak: with so many on offer, chance could have done as well.")
    if len(days) < _FEW_DAYS:
        found.append(f"{len(days)} results are few, so the ranking of the measures may well change.")
    found += _on_audience(model, seen)
    if not np.isnan(days).any() and len(days) >= 14:
        if band is not None and _follows_weekday(band, days):
            found.append(_confounded("band"))
        elif model.terms and _follows_weekday(fit.combined, days):
            found.append(_confounded("puzzles' difficulty"))
    if leaks:
        found.append(f"Not measures, since they tell what players did: {listed(leaks, 12)}.")
    return found


def left_out(unmatched: pd.DataFrame, sheet: Sheet) -> str:
    rows = unmatched[unmatched["reason"] != TOTAL]
    parts = [
        f"{'line' if sheet.is_file else 'row'} {part['row'].iloc[0]} {reason}"
        + (f", and {len(part) - 1:,} more likewise" if len(part) > 1 else "")
        for reason, part in rows.groupby("reason", sort=False)
    ]
    return f"Left out {counted(len(rows), 'row')} of {sheet.name}: {'; '.join(parts)}." if parts else ""


def _on_audience(model: Model, seen: Observed) -> list[str]:
    middle = np.median(seen.values)
    level = logit(np.clip(middle, 0.01, 0.99)) if seen.is_rate else np.log(middle)

    def typical(shift: float) -> str:
        return describe(float(seen.natural(level + shift)))

    found = []
    if model.drift:
        drift = np.array(model.drift) - np.mean(model.drift)
        far = int(np.abs(drift - drift[-1]).argmax())
        found.append(
            f"The audience has drifted: a puzzle that got {typical(drift[far])} around "
            f"{np.datetime64(int(model.drift_days[far]), 'D')} would now get {typical(drift[-1])}. Predictions are for "
            "the audience as it is now, and the errors allow for the drift."
        )
    if any(model.weekdays):
        ends = [f"{typical(model.weekdays[day])} on a {WEEKDAYS[day]}" for day in np.argsort(model.weekdays)[[0, -1]]]
        found.append(
            f"The weekday tells something that the measures do not: the same puzzle would get {ends[0]} and {ends[1]}."
        )
    return found


def _confounded(what: str) -> str:
    return (
        f"The weekday cannot be told from the {what}, since each weekday always had much the same. What is put down "
        "to the puzzles may partly be who plays on that day, or the other way round. A few mixed weeks would show it."
    )


def _follows_weekday(values: np.ndarray, days: np.ndarray) -> bool:
    known = ~np.isnan(values)
    values, weekdays = values[known], weekdays_of(days[known])
    if len(values) < 14:
        return False
    means = np.bincount(weekdays, values) / np.maximum(np.bincount(weekdays), 1)
    return bool(np.var(values - means[weekdays], ddof=7) < 0.25 * np.var(values, ddof=1))
