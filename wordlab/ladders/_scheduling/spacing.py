"""Deal the chosen pairs to the days, keeping the uses of each word apart."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter

ANY_BAND = 0
_ROUNDS = 40
_TRIES = 50_000  # in one round


class _Plan(NamedTuple):
    words: np.ndarray  # by pair: its two words
    bands: np.ndarray  # by pair
    wanted: np.ndarray  # by day: its band
    pair_on: np.ndarray  # by day
    cooldown: int


def deal(bands: np.ndarray, wanted: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random pair of the wanted band for each day."""
    pair_on, pairs = np.full(len(wanted), -1), rng.permutation(len(bands))
    for band in np.unique(wanted[wanted != ANY_BAND]):
        pair_on[wanted == band] = pairs[bands[pairs] == band][: (wanted == band).sum()]
    pair_on[wanted == ANY_BAND] = rng.permutation(np.setdiff1d(pairs, pair_on))
    return pair_on


def space_out(
    words: np.ndarray, bands: np.ndarray, wanted: np.ndarray, cooldown: int, rng: np.random.Generator
) -> np.ndarray | None:
    """A pair for each day, with `cooldown` clear days between the uses of a word. None if annealing finds none."""
    plan = _Plan(words.astype(np.int64), bands.astype(np.int64), wanted, deal(bands, wanted, rng), cooldown)
    with Meter("Spacing repeated words", _ROUNDS) as meter:
        for temperature in np.geomspace(0.3, 0.08, _ROUNDS):
            days = rng.integers(len(wanted), size=(_TRIES, 2))
            if _anneal(plan, days, rng.exponential(temperature, _TRIES)) == 0:
                return plan.pair_on
            meter.advance()
    return None


@kernel
def _clashes(plan: _Plan, day: int) -> int:
    """The other days within the cooldown that share a word with this one."""
    first, second = plan.words[plan.pair_on[day], 0], plan.words[plan.pair_on[day], 1]
    found = -1
    for other in range(max(0, day - plan.cooldown), min(len(plan.pair_on), day + plan.cooldown + 1)):
        third, fourth = plan.words[plan.pair_on[other], 0], plan.words[plan.pair_on[other], 1]
        found += (first == third) | (first == fourth) | (second == third) | (second == fourth)
    return found


@kernel
def _anneal(plan: _Plan, days: np.ndarray, allowances: np.ndarray) -> int:
    """Swap each two days if that adds no more clashes than its allowance. Returns the clashes left."""
    pair_on, left = plan.pair_on, 0
    for day in range(len(pair_on)):
        left += _clashes(plan, day)
    left //= 2
    for turn in range(len(days)):
        one, other = days[turn, 0], days[turn, 1]
        if left == 0:
            break
        if plan.wanted[one] == plan.wanted[other] or plan.bands[pair_on[one]] == plan.bands[pair_on[other]]:
            before = _clashes(plan, one) + _clashes(plan, other)
            pair_on[one], pair_on[other] = pair_on[other], pair_on[one]
            change = _clashes(plan, one) + _clashes(plan, other) - before
            if change <= allowances[turn]:
                left += change
            else:
                pair_on[one], pair_on[other] = pair_on[other], pair_on[one]
    return left
