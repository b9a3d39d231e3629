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


def describe(value: float) -> str:
    """A solve rate as "90%", or seconds as "2:30"."""
    if value <= 1:
        return f"{round(100 * value, 0 if 0.015 < value < 0.985 else 2):g}%"
    return "{}:{:02}".format(*divmod(round(value), 60))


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
    model, best, found = fit.model, fit.measures.iloc[0], []
    if not model.terms:
        found.append("No measure predicts better than chance would, so every puzzle gets the same prediction.")
    elif fit.measures["evidence"].max() < 0.9 and best["combined_error"] > 0.9 * best["mean_error"]:
        found.append("The evidence for these measures is weak: with so many on offer, chance could have done as well.")
    elif doubtful := [row.measure for row in fit.measures.itertuples() if row.used and row.evidence < 0.5]:
        found.append(f"These may be chance, and get little weight: {listed(doubtful, 8)}.")
    if len(days) < _FEW_DAYS:
        found.append(f"{len(days)} results are few, so the ranking of the measures may well change.")
    found += _on_audience(model, seen)
    by_band = band is not None and _follows_weekday(band, days)
    if by_band or (model.terms and _follows_weekday(fit.held_out[0], days)):
        found.append(
            f"The weekday cannot be told from the {'band' if by_band else 'difficulty'}, since each weekday always had "
            "much the same. What is put down to the puzzles may partly be who plays on that day, or the other way "
            "round. A few mixed weeks would show it."
        )
    if leaks:
        found.append(f"Not measures, since they tell what players did: {listed(leaks, 12)}.")
    return found


def left_out(unmatched: pd.DataFrame, sheet: Sheet) -> str:
    rows = unmatched[unmatched["reason"] != TOTAL]
    if rows.empty:
        return ""
    parts = [
        f"{'line' if sheet.is_file else 'row'} {part['row'].iloc[0]} {reason}"
        + (f", and {len(part) - 1:,} more likewise" if len(part) > 1 else "")
        for reason, part in rows.groupby("reason", sort=False)
    ]
    return f"Left out {counted(len(rows), 'row')} of {sheet.name}: {'; '.join(parts)}."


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


def _follows_weekday(values: np.ndarray, days: np.ndarray) -> bool:
    known = ~np.isnan(values + days)
    values, weekdays = values[known], weekdays_of(days[known])
    if len(values) < 14:
        return False
    means = np.bincount(weekdays, values) / np.maximum(np.bincount(weekdays), 1)
    return bool(np.var(values - means[weekdays], ddof=7) < 0.25 * np.var(values, ddof=1))
