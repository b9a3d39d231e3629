"""A linear model for few days and many measures: the average of the small models, each weighed by its evidence.

This knows only numbers. The priors are Zellner and Siow's on the slopes, and Scott and Berger's on how many measures
count, which makes each further measure on offer raise the bar for all.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

MOST_TERMS = 8
_BEAM = 24  # the models of each size that are kept
_WINDOW = 7.0  # the search ends at a size whose best model is this far behind, in log evidence
_FOLLOWER_COST = 3.0  # in log evidence
_NEEDED = 0.35  # a measure with less evidence than this is left out, unless the best model has it
_G = np.exp(np.arange(-3.0, 9.0, 0.75))  # Zellner's g over the number of rows
_G_PRIOR = -0.5 * np.log(_G) - 0.5 / _G
_G_PRIOR -= np.logaddexp.reduce(_G_PRIOR)


class Design(NamedTuple):
    """The columns that may explain an outcome."""

    terms: np.ndarray  # a column for each form of each measure
    groups: np.ndarray  # the measure of each term: a model takes one form of it at most
    follows: np.ndarray  # whether each term may come only with the one before it
    background: np.ndarray  # in every model: first a column of ones, then the drift and the weekdays
    penalty: np.ndarray  # the ridge on each column of the background


class Fit(NamedTuple):
    slopes: np.ndarray  # for the terms, and then for the background
    evidence: np.ndarray  # for each group, the chance that it matters
    variance: float  # of a row of weight 1
    covariance: np.ndarray  # of the slopes


def cross_products(design: Design, outcome: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of the terms, the outcome and the background, in that order. Those of parts of the rows add up."""
    columns = np.column_stack([design.terms, outcome, design.background])
    return columns.T @ (columns * weights[:, None])


def fit(design: Design, products: np.ndarray, rows: int) -> Fit:
    size = len(design.groups)
    inverse = np.linalg.inv(products[size + 1 :, size + 1 :] + np.diag(design.penalty))
    through = inverse @ products[size + 1 :, : size + 1]
    gram = products[: size + 1, : size + 1] - products[: size + 1, size + 1 :] @ through
    gram[-1, -1] = max(gram[-1, -1], 1e-12)
    models, unexplained, prior = _search(gram, design.groups, design.follows, rows)

    by_g = _evidence(models.sum(axis=1)[:, None], unexplained[:, None], rows, rows * _G) + _G_PRIOR
    likelihood = np.logaddexp.reduce(by_g, axis=1)
    shrink = np.exp(by_g - likelihood[:, None]) @ (rows * _G / (1 + rows * _G))
    chance = np.exp(likelihood + prior - (likelihood + prior).max())
    has = models @ np.eye(design.groups.max(initial=-1) + 1, dtype=bool)[design.groups]
    evidence = chance @ has / chance.sum()
    is_needed = (evidence >= _NEEDED) | has[chance.argmax()]
    kept = np.flatnonzero(~has[:, ~is_needed].any(axis=1) & (chance > 0.01))
    models, shrink, chance = models[kept], shrink[kept], chance[kept] / chance[kept].sum()

    used = np.flatnonzero(models.any(axis=0))
    both = models[:, used, None] & models[:, None, used]
    inverses = np.linalg.inv(np.where(both, gram[np.ix_(used, used)], np.eye(len(used)))) * both * shrink[:, None, None]
    each = inverses @ gram[used, -1]
    variances = gram[-1, -1] * (1 - shrink * (1 - unexplained[kept])) / max(rows - 3, 1)
    mean, variance = chance @ each, float(chance @ variances)
    spread = np.tensordot(chance * variances, inverses, 1) + (each - mean).T * chance @ (each - mean)

    carried = np.vstack([np.eye(size)[:, used], -through[:, used]])  # how each slope follows from the terms' own
    slopes, covariance = carried @ mean, carried @ spread @ carried.T
    slopes[size:] += through[:, -1]
    covariance[size:, size:] += variance * inverse
    return Fit(slopes, evidence, variance, covariance)


def background_evidence(products: np.ndarray, penalty: np.ndarray, rows: int) -> float:
    """The log evidence of all the columns together, under a ridge. The last of the products is the outcome's."""
    chosen = products + np.diag(np.append(penalty, 1e-9 + 1e-12 * products[-1, -1]))
    pivots = np.log(np.diag(np.linalg.cholesky(chosen)))
    return 0.5 * np.log(penalty[penalty > 0]).sum() - pivots[:-1].sum() - (rows - 1) * pivots[-1]


def _evidence(terms: np.ndarray | int, unexplained: np.ndarray, rows: int, g: np.ndarray | int) -> np.ndarray:
    """The log of the Bayes factor against the model without measures."""
    return 0.5 * ((rows - 1 - terms) * np.log1p(g) - (rows - 1) * np.log1p(g * unexplained))


def _search(gram: np.ndarray, groups: np.ndarray, follows: np.ndarray, rows: int) -> tuple[np.ndarray, ...]:
    """The best models of each size: their terms, the share of the variance that they leave, and their log prior."""
    size, measures = len(groups), len(set(groups[~follows].tolist()))
    rivals = groups[:, None] == groups
    form_prior = np.where(follows, -_FOLLOWER_COST, -np.log(rivals.sum(axis=1)))
    before = np.arange(size) - 1
    counts = np.arange(measures + 1)
    count_prior = gammaln(counts + 1) + gammaln(measures - counts + 1) - gammaln(measures + 1)
    floor = 1e-6 * np.diag(gram)[:-1] + 1e-9  # under this, a term only repeats those before it
    # For each model of the beam: what it leaves of each column, and the rows of its Cholesky factor
    models, factors = np.zeros((1, size), bool), np.zeros((1, 0, size + 1))
    squares, with_outcome = np.diag(gram)[None], gram[-1:]
    found, best = [(models, np.ones(1), np.zeros(1))], 0.0
    for terms in range(1, min(MOST_TERMS, rows // 4) + 1):
        parents, added = np.nonzero((squares[:, :-1] > floor) & ~(models @ rivals) & (~follows | models[:, before]))
        if not len(parents):
            break
        left = squares[parents, -1] - with_outcome[parents, added] ** 2 / squares[parents, added]
        unexplained = np.maximum(left / gram[-1, -1], 1e-12)
        taken = (models & ~follows).sum(axis=1)[parents] + ~follows[added]
        prior = (models @ form_prior)[parents] + form_prior[added] + count_prior[taken]
        score = _evidence(terms, unexplained, rows, rows) + prior
        top = np.argsort(-score, kind="stable")[: _BEAM * terms]  # a model can come from each of its parents
        grown = models[parents[top]]
        grown[np.arange(len(top)), added[top]] = True
        firsts = np.sort(np.unique(grown.view(f"V{size}").ravel(), return_index=True)[1])[:_BEAM]
        top, models = top[firsts], grown[firsts]
        found.append((models, unexplained[top], prior[top]))
        best = max(best, score[top[0]])
        if terms > 1 and score[top[0]] < best - _WINDOW:
            break
        parents, added = parents[top], added[top]
        row = gram[added] - np.einsum("mk,mkc->mc", factors[parents, :, added], factors[parents])
        row /= np.sqrt(squares[parents, added])[:, None]
        factors = np.concatenate([factors[parents], row[:, None]], axis=1)
        squares, with_outcome = squares[parents] - row**2, with_outcome[parents] - row * row[:, -1:]
    models, unexplained, prior = map(np.concatenate, zip(*found, strict=True))
    return models, unexplained, prior
