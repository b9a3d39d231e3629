"""Deal the chosen pairs to the days, keeping the uses of each word apart."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter

ANY_BAND = 0
_ROUNDS = 40
_TRIES = 50_000  # in one round


class Vacancies(NamedTuple):
    """The days to fill, and those that stay. Dates are ordinals, and words are numbers."""

    dates: np.ndarray  # rising
    bands: np.ndarray  # by date: the band that it wants
    cooldown: int  # the days that must lie between two uses of a word
    kept_dates: np.ndarray
    kept_words: np.ndarray  # by day that stays: its two words


class Layout(NamedTuple):
    """The chosen pairs, and after them those of the days that stay."""

    words: np.ndarray  # by pair: its two words
    bands: np.ndarray  # by chosen pair
    date_of: np.ndarray  # by pair
    first_use: np.ndarray  # by word: where its pairs begin in `uses`
    uses: np.ndarray
    wanted: np.ndarray  # by vacant day: its band
    pair_on: np.ndarray  # by vacant day
    cooldown: int


def deal(bands: np.ndarray, wanted: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random pair of the wanted band for each day."""
    pair_on, pairs = np.full(len(wanted), -1), rng.permutation(len(bands))
    for band in np.unique(wanted[wanted != ANY_BAND]):
        pair_on[wanted == band] = pairs[bands[pairs] == band][: (wanted == band).sum()]
    pair_on[wanted == ANY_BAND] = rng.permutation(np.setdiff1d(pairs, pair_on))
    return pair_on


def lay_out(words: np.ndarray, bands: np.ndarray, vacancies: Vacancies, rng: np.random.Generator) -> Layout:
    words, pair_on = np.concatenate([words, vacancies.kept_words]).astype(np.int64), deal(bands, vacancies.bands, rng)
    date_of = np.concatenate([vacancies.dates[np.argsort(pair_on)], vacancies.kept_dates])
    first_use = np.concatenate([[0], np.cumsum(np.bincount(words.ravel()))])
    uses = np.argsort(words.ravel(), kind="stable") // 2
    return Layout(words, bands, date_of, first_use, uses, vacancies.bands, pair_on, vacancies.cooldown)


def space_out(layout: Layout, rng: np.random.Generator) -> np.ndarray | None:
    """A pair for each day, with the cooldown between the uses of each word. None if annealing finds none."""
    with Meter("Spacing repeated words", _ROUNDS) as meter:
        for temperature in np.geomspace(0.3, 0.08, _ROUNDS):
            days = rng.integers(len(layout.wanted), size=(_TRIES, 2))
            if anneal(layout, days, rng.exponential(temperature, _TRIES)) == 0:
                return layout.pair_on
            meter.advance()
    return None


@kernel
def _clashes(layout: Layout, pair: int, least: int) -> int:
    """The other pairs, from `least` on, that use one of this pair's words within the cooldown."""
    found = 0
    for side in range(2):
        word = layout.words[pair, side]
        for use in range(layout.first_use[word], layout.first_use[word + 1]):
            other = layout.uses[use]
            near = abs(layout.date_of[other] - layout.date_of[pair]) <= layout.cooldown
            found += near & (other != pair) & (other >= least)
    return found


@kernel
def anneal(layout: Layout, days: np.ndarray, allowances: np.ndarray) -> int:
    """Swap the pairs of each two days if that adds no more clashes than its allowance. Returns the clashes left."""
    pair_on, date_of, left = layout.pair_on, layout.date_of, 0
    for pair in range(len(pair_on)):
        left += _clashes(layout, pair, pair)
    for turn in range(len(days)):
        day, other_day = days[turn, 0], days[turn, 1]
        one, other = pair_on[day], pair_on[other_day]
        if left == 0:
            break
        if layout.wanted[day] == layout.wanted[other_day] or layout.bands[one] == layout.bands[other]:
            before = _clashes(layout, one, 0) + _clashes(layout, other, 0)
            date_of[one], date_of[other] = date_of[other], date_of[one]
            change = _clashes(layout, one, 0) + _clashes(layout, other, 0) - before
            if change <= allowances[turn]:
                left += change
                pair_on[day], pair_on[other_day] = other, one
            else:
                date_of[one], date_of[other] = date_of[other], date_of[one]
    return left
