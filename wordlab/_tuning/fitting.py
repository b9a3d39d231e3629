"""Fit one outcome, allowing for sampling, odd days, the drift and the weekday, and predict each day without it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit, stdtrit

from wordlab._tuning import regression
from wordlab._tuning.audience import Audience, Strengths
from wordlab._tuning.model import TIME_VARIANCE, Model, interval, natural, rounded, terms_of
from wordlab._tuning.regression import Design

_FOLDS = 10  # no multiple of 7, so that each has every weekday
_ODD = 2.5  # a day that is more spreads than this from the model counts for less
_WILD = 3.5  # and one that is more than this widens the intervals no further
_LEAST_LUCK = 1e-4
_RANKING = ("measure", "error", "mean_error", "combined_error", "effect", "evidence", "used")


class Observed(NamedTuple):
    values: np.ndarray  # solve rates, or seconds
    counts: np.ndarray  # the plays behind each
    is_rate: bool

    def natural(self, values: np.ndarray) -> np.ndarray:
        return natural(values, self.is_rate)

    def error(self, predicted: np.ndarray) -> float:
        return float(np.sqrt(np.mean((predicted - self.values) ** 2)))

    def working(self, expected: np.ndarray | None = None, luck: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
        """The outcome on the model's scale, and its variance from sampling.

        The log odds of few plays are biased, so a rate is made linear about the day's likeliest true rate.
        """
        rate, plays = self.values, self.counts
        if not self.is_rate:
            return np.log(self.values), TIME_VARIANCE / plays
        if (np.round(rate, 2) == rate).all():  # in whole percent, where 100% of many players is not all of them
            rate = np.where(plays > 200, np.clip(rate, 0.003, 0.997), rate)
        likeliest = logit((rate * plays + 0.5) / (plays + 1))
        for _ in range(0 if expected is None else 3):
            chance = expit(likeliest)
            slope = plays * (rate - chance) - (likeliest - expected) / luck
            likeliest = likeliest + np.clip(slope / (plays * chance * (1 - chance) + 1 / luck), -2, 2)
        chance = np.clip(expit(likeliest), 1e-7, 1 - 1e-7)
        return logit(chance) + (rate - chance) / (chance * (1 - chance)), 1 / (plays * chance * (1 - chance))


class Fitted(NamedTuple):
    model: Model
    measures: pd.DataFrame  # as a `Calibration` has them
    held_out: tuple[np.ndarray, ...]  # what was predicted for each row without it, and the ends of the interval
    surprising: np.ndarray


def fit_outcome(measures: Mapping[str, np.ndarray], seen: Observed, days: np.ndarray) -> Fitted:
    """`days` since 1970 are rising, or NaN."""
    terms = [term for name, values in measures.items() for term in terms_of(name, values)]
    rows, size, audience = len(days), len(terms), Audience(days)
    scaled = np.reshape([term.scaled(measures[term.measure]) for term in terms], (size, rows)).T
    kinds = [f"{term.form == 'missing'} {term.power} {term.measure}" for term in terms]
    groups, follows = np.unique(kinds, return_inverse=True)[1], np.array([term.power > 1 for term in terms], bool)
    strengths = Strengths(trend=30, walk=1)  # at first, so that no measure is chosen for following the date
    design = Design(scaled, groups, follows, audience.columns, audience.penalty(strengths))
    columns = np.column_stack([scaled, audience.columns])

    # The weights, the audience and the choice of measures each depend on the others, and settle in a few rounds.
    (outcome, sampling), weights = seen.working(), np.ones(rows)
    fit = regression.fit(design, regression.cross_products(design, outcome, weights), rows)
    for _ in range(2):
        used, expected = np.flatnonzero(fit.slopes[:size]), columns @ fit.slopes
        luck = _luck((outcome - expected) * np.sqrt(rows / (rows - 1 - min(len(used), rows // 4))), sampling)
        outcome, sampling = seen.working(expected, luck)
        distance = np.abs(outcome - expected) / np.sqrt(luck + sampling)
        weights = (_ODD / np.maximum(distance, _ODD)) ** 2 / (luck + sampling)
        weights /= weights.mean()
        products = regression.cross_products(design, outcome, weights)
        strengths = audience.likeliest(products, used, rows)
        design = design._replace(penalty=audience.penalty(strengths))
        fit = regression.fit(design, products, rows)

    # Each fold chooses its measures anew, so the luck of choosing among many shows in its errors.
    folds = np.arange(rows) % _FOLDS
    held, doubt, drifted = np.zeros((3, rows))
    for out in (folds == fold for fold in np.unique(folds)):
        part = design._replace(terms=scaled[out], background=audience.columns[out])
        rest = products - regression.cross_products(part, outcome[out], weights[out])
        slopes, _, _, covariance = regression.fit(design, rest, rows - out.sum())
        held[out], doubt[out] = columns[out] @ slopes, (columns[out] @ covariance * columns[out]).sum(axis=1)
        drifted[out] = part.background[:, audience.drift] @ slopes[size:][audience.drift]

    # Those errors set the width of the intervals. The model's own doubt only says where they are wider.
    used = np.flatnonzero(fit.slopes[:size])
    luck = max(_luck(outcome - held, sampling + doubt, _WILD), _luck(outcome - columns @ fit.slopes, sampling, _WILD))
    freedom = rows - 1 - min(len(set(groups[used])), rows // 4)
    held_out = interval(held, stdtrit(freedom, 0.95) * np.sqrt(luck + doubt), seen.counts, seen.is_rate)
    usual = np.sqrt(_luck(outcome - held, sampling) + sampling + doubt)
    surprising = np.abs(outcome - held) > stdtrit(freedom, 0.995) * usual

    kept = np.append(used, size)
    model = Model(
        terms=tuple(terms[at] for at in used),
        slopes=rounded(fit.slopes[kept]),
        covariance=rounded(fit.covariance[np.ix_(kept, kept)].ravel()),
        luck=rounded([luck])[0],
        freedom=float(freedom),
        plays=float(np.median(seen.counts)),
        **audience.fields(strengths, fit.slopes[size:], fit.variance),
    )
    errors, rises, mean_error = _each_alone(scaled, seen, outcome, drifted, weights)
    bar = mean_error * (2 * len(measures)) ** (-1 / rows)  # the best of so much noise seldom passes it
    ranked = []
    for name in measures:
        own = [at for at, term in enumerate(terms) if term.measure == name]
        best = min((at for at in own if not follows[at]), key=errors.__getitem__, default=None)
        error, evidence = mean_error if best is None else errors[best], fit.evidence[groups[own]].max(initial=0)
        effect = "none" if error >= bar and evidence <= 0.5 else "easier" if rises[best] == seen.is_rate else "harder"
        ranked.append(
            (name, error, mean_error, seen.error(held_out[0]), effect, round(evidence, 3), name in model.columns)
        )
    ranked.sort(key=lambda row: row[1])
    return Fitted(model, pd.DataFrame(ranked, columns=_RANKING), held_out, surprising)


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
    scaled: np.ndarray, seen: Observed, outcome: np.ndarray, drifted: np.ndarray, weights: np.ndarray
) -> tuple[list[float], np.ndarray, float]:
    """Leaving out one row at a time: each term's error, whether the outcome rises with it, and the mean's error.

    All are given the drift.
    """
    shares = weights / weights.sum()
    level = drifted + shares @ (outcome - drifted)
    x, y = (scaled - shares @ scaled).T, outcome - level
    spreads = (x**2 @ shares + 1e-6)[:, None]
    slopes = (x @ (shares * y))[:, None] / spreads
    predicted = seen.natural(outcome - (y - slopes * x) / (1 - shares * (1 + x**2 / spreads)))
    mean_error = np.std(seen.values - seen.natural(level)) * len(y) / (len(y) - 1)
    return list(map(seen.error, predicted)), slopes[:, 0] > 0, float(mean_error)
