"""Fit one outcome, allowing for sampling, odd days, the drift and the weekday, and predict each day without it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, stdtrit

from wordlab._tuning import regression
from wordlab._tuning.model import TIME_VARIANCE, Model, Term, interval, rounded, terms_of, weekdays_of
from wordlab._tuning.regression import Design

_FOLDS = 10  # no multiple of 7, so that each has every weekday
_KNOTS = 26  # the drift is straight between so many dates at most
_STRENGTHS = (0.0, 0.3, 3.0, 30.0, 300.0)  # variances tried for the drift and the weekdays, in days' luck
_DRIFT_COST, _WEEKDAY_COST = 2.0, 3.0  # the log evidence that each must gain to be believed
_ODD = 2.5  # a day that is more spreads than this from the model counts for less
_LEAST_LUCK = 1e-4


class Observed(NamedTuple):
    values: np.ndarray  # solve rates, or seconds
    counts: np.ndarray  # the plays behind each
    is_rate: bool

    def natural(self, values: np.ndarray) -> np.ndarray:
        return expit(values) if self.is_rate else np.exp(values)

    def working(self, expected: np.ndarray | None = None, luck: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
        """The outcome on the model's scale, and its variance from sampling.

        The log odds of few plays are biased, so a rate is made linear about the day's likeliest true rate.
        """
        rate, plays = self.values, self.counts
        if not self.is_rate:
            return np.log(self.values), TIME_VARIANCE / plays
        likeliest = logit((rate * plays + 0.5) / (plays + 1))
        for _ in range(0 if expected is None else 3):
            chance = expit(likeliest)
            slope = plays * (rate - chance) - (likeliest - expected) / luck
            likeliest = likeliest + np.clip(slope / (plays * chance * (1 - chance) + 1 / luck), -2, 2)
        chance = np.clip(expit(likeliest), 1e-7, 1 - 1e-7)
        return logit(chance) + (rate - chance) / (chance * (1 - chance)), 1 / (plays * chance * (1 - chance))


class Fitted(NamedTuple):
    """A model, and what was predicted for each row without it, as rates or seconds."""

    model: Model
    evidence: dict[str, float]
    combined: np.ndarray
    low: np.ndarray
    high: np.ndarray
    surprising: np.ndarray
    mean: np.ndarray  # by no measure
    alone: dict[str, np.ndarray]  # by each measure
    rises: dict[str, bool]  # whether the outcome rises with the measure


def fit_outcome(measures: Mapping[str, np.ndarray], seen: Observed, days: np.ndarray) -> Fitted:
    """`days` since 1970 are rising, or NaN."""
    terms = [term for name, values in measures.items() for term in terms_of(name, values)]
    rows, size = len(days), len(terms)
    scaled = np.reshape([term.scaled(measures[term.measure]) for term in terms], (size, rows)).T
    groups = np.unique([f"{term.form == 'missing'} {term.measure}" for term in terms], return_inverse=True)[1]
    knots, ramps, week = _audience_columns(days)
    design = Design(scaled, groups, np.column_stack([np.ones(rows), ramps, week]), np.zeros(0))
    columns = np.column_stack([scaled, design.background])

    # The weights, the background and the choice of measures each depend on the others, and settle in a few rounds.
    outcome, sampling = seen.working()
    weights, strengths, used = np.ones(rows), (3.0, 0.0), np.zeros(0, int)
    for turn in range(3):
        products = regression.cross_products(design, outcome, weights)
        if turn:
            strengths = _best_strengths(products, used, size, ramps.shape[1], week.shape[1], rows)
        design = design._replace(penalty=_penalty(strengths, ramps.shape[1], week.shape[1]))
        fit = regression.fit(design, products, rows)
        used, expected = np.flatnonzero(fit.slopes[:size]), columns @ fit.slopes
        if turn < 2:
            luck = _luck((outcome - expected) * np.sqrt(rows / max(rows - 1 - len(set(groups[used])), 1)), sampling)
            outcome, sampling = seen.working(expected, luck)
            distance = np.abs(outcome - expected) / np.sqrt(luck + sampling)
            weights = (_ODD / np.maximum(distance, _ODD)) ** (1 if seen.counts.mean() < 20 else 2) / (luck + sampling)
            weights /= weights.mean()

    folds = np.arange(rows) % _FOLDS
    held, doubt, drifted = np.zeros((3, rows))
    drift = slice(size + 1, size + 1 + ramps.shape[1])
    for fold in np.unique(folds):
        out = np.flatnonzero(folds == fold)
        part = design._replace(terms=scaled[out], background=design.background[out])
        rest = products - regression.cross_products(part, outcome[out], weights[out])
        without = regression.fit(design, rest, rows - len(out))
        held[out], drifted[out] = columns[out] @ without.slopes, ramps[out] @ without.slopes[drift]
        doubt[out] = (columns[out] @ without.covariance * columns[out]).sum(axis=1)

    # The held-out errors set the width of the intervals. The model's own doubt only says where they are wider.
    luck = max(_luck(outcome - held, sampling + doubt, 3.5), _luck(outcome - expected, sampling, 3.5))
    freedom = max(rows - 1 - len(set(groups[used])), 2)
    margin = stdtrit(freedom, 0.95) * np.sqrt(luck + doubt)
    usual = np.sqrt(_luck(outcome - held, sampling) + sampling + doubt)
    surprising = np.abs(outcome - held) > stdtrit(freedom, 0.995) * usual

    kept = np.append(used, size)
    model = Model(
        tuple(terms[at] for at in used),
        rounded(fit.slopes[kept]),
        rounded(fit.covariance[np.ix_(kept, kept)].ravel()),
        rounded(fit.slopes[-7:] if strengths[1] else np.zeros(7)),
        rounded(knots if strengths[0] else (), 9),
        rounded(np.append(np.cumsum(fit.slopes[drift][::-1])[::-1], 0) if strengths[0] and len(knots) else ()),
        *rounded(
            [fit.variance * strengths[0] / np.ptp(knots) if len(knots) else 0, luck, freedom, np.median(seen.counts)]
        ),
    )
    evidence = dict.fromkeys(measures, 0.0)
    for term, group in zip(terms, groups, strict=True):
        evidence[term.measure] = max(evidence[term.measure], float(fit.evidence[group]))
    mean, alone, rises = _each_alone(terms, scaled, seen, outcome, drifted, weights, folds)
    ends = interval(held, margin, seen.counts, seen.is_rate)
    return Fitted(model, evidence, ends[0], ends[1], ends[2], surprising, mean, alone, rises)


def _audience_columns(days: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The knots of the drift; a ramp for each step between them, which is 0 now; and a column for each weekday."""
    if np.isnan(days).any() or len(np.unique(days)) < 14:
        return np.zeros(0), np.zeros((len(days), 0)), np.zeros((len(days), 0))
    knots = np.linspace(days[0], days[-1], min(_KNOTS, int(np.ptp(days)) // 7 + 2))
    ramps = np.clip((knots[1:] - days[:, None]) / np.diff(knots), 0, 1)
    return knots, ramps, np.eye(7)[weekdays_of(days)] - 1 / 7


def _penalty(strengths: tuple[float, float], steps: int, weekdays: int) -> np.ndarray:
    drift, week = np.maximum(strengths, 1e-12)
    return np.concatenate([[0.0], np.full(steps, steps / drift), np.full(weekdays, 1 / week)])


def _best_strengths(
    products: np.ndarray, used: np.ndarray, size: int, steps: int, weekdays: int, rows: int
) -> tuple[float, float]:
    """How much drift and how much of the weekday the evidence supports, beside the terms that are used."""
    columns = np.concatenate([used, np.arange(size + 1, len(products)), [size]])

    def evidence(strengths: tuple[float, float]) -> float:
        penalty = np.append(np.full(len(used), 0.01), _penalty(strengths, steps, weekdays))
        cost = _DRIFT_COST * bool(strengths[0]) + _WEEKDAY_COST * bool(strengths[1])
        return regression.background_evidence(columns, products, penalty, rows) - cost

    return max(product(_STRENGTHS, _STRENGTHS[:4]), key=evidence) if steps else (0.0, 0.0)


def _luck(errors: np.ndarray, known: np.ndarray, cap: float = _ODD) -> float:
    """The variance of the errors beyond what is known. None counts for more than `cap` spreads."""
    squares = errors**2
    luck = max(np.median(squares) / 0.455 - np.median(known), _LEAST_LUCK)
    kept = 0.978 if cap == _ODD else 1.0  # of a normal variance, under the cap
    for _ in range(6):
        total = luck + known
        luck = max((np.minimum(squares, cap**2 * total) / kept - known) @ total**-2 / (total**-2).sum(), _LEAST_LUCK)
    return float(luck)


def _each_alone(
    terms: list[Term],
    scaled: np.ndarray,
    seen: Observed,
    outcome: np.ndarray,
    drifted: np.ndarray,
    weights: np.ndarray,
    folds: np.ndarray,
) -> tuple[np.ndarray, dict[str, np.ndarray], dict[str, bool]]:
    """Held-out predictions by the mean and by each measure in its best form. All are given the drift."""
    others = (folds != np.arange(_FOLDS)[:, None]) * weights
    others /= others.sum(axis=1, keepdims=True)
    outcome = outcome - drifted
    level, centres = others @ outcome, others @ scaled
    moments = others @ (scaled * outcome[:, None]) - centres * level[:, None]
    slopes = moments / (others @ scaled**2 - centres**2 + 1e-6)
    lines = seen.natural((level[folds] + drifted)[:, None] + slopes[folds] * (scaled - centres[folds]))
    best = {terms[at].measure: at for at in np.argsort((slopes * moments).sum(axis=0), kind="stable")}
    steady = seen.values - seen.natural(level[folds] + drifted) if drifted.any() else seen.values
    rest = (folds != np.arange(_FOLDS)[:, None]) * 1.0
    mean = seen.values - steady + (rest @ steady / rest.sum(axis=1))[folds]
    rises = {name: bool(slopes[:, at].mean() > 0) for name, at in best.items()}
    return mean, {name: lines[:, at] for name, at in best.items()}, rises
