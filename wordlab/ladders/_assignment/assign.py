"""Find a pair for each vacant day, around the days that stay. A new calendar is the case where none stays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab._runtime.work import Meter
from wordlab.ladders._assignment.annealing import EMPTY, WRONG_STEP, Layout, anneal, new_trail, put_all, take_best
from wordlab.ladders._assignment.selection import Problem, select

_ROUNDS = 24
_TRIES = 5  # for each day, in one round
_WARM, _COLD = 0.01, 0.001


class Offer(NamedTuple):
    """The pairs to choose from. One pair may have a row for each direction, and for each group of days."""

    words: np.ndarray  # by row: its two words, as numbers from 0
    pair: np.ndarray
    group: np.ndarray
    score: np.ndarray  # from -5 to 3
    ease: np.ndarray  # what should fall from day to day, or NaN

    def take(self, rows: np.ndarray) -> Offer:
        return Offer(*(column[rows] for column in self))


class Days(NamedTuple):
    """The vacant days, in order, and after them those that stay."""

    group: np.ndarray  # by vacant day
    date: np.ndarray  # by day: its ordinal
    easier: np.ndarray  # by day: the one that should be easier, or -1
    kept_words: np.ndarray  # by day that stays
    kept_ease: np.ndarray


def assign(offer: Offer, days: Days, cooldown: int, rng: np.random.Generator) -> np.ndarray:
    """The row of the offer for each vacant day. An error has only the finding, for the caller to add the fix."""
    free = _free_words(offer, days, cooldown)
    rows, count = _fitting(offer, days, free), len(days.group)
    offer, dates = offer.take(rows), days.date[:count]
    words = np.count_nonzero(np.bincount(offer.words.ravel()))
    together = int((np.searchsorted(dates, dates + cooldown, "right") - np.arange(count)).max())
    if words < 2 * together:
        need = f"{counted(together, 'day')} need{'s' * (together == 1)} {2 * together:,} different words"
        raise ImpossibleError(f"{need}, and the {'free' if len(days.kept_words) else 'eligible'} pairs have {words:,}")

    layout, most = _lay_out(offer, days, cooldown), None
    if together == count and (free == free[:1]).all():  # no word can return, so one exact choice settles all
        chosen, most = _select(offer, days, np.ones(free.shape[1]))
        if len(chosen) == count:
            by_group = np.lexsort([rng.random(count), days.group])
            put_all(layout, by_group, chosen)
            if (days.easier >= 0).any():
                _anneal(layout, rng)
    else:
        # The days that stand to gain most, as from a theme, choose first.
        take_best(layout, np.argsort(-layout.score[layout.first].round(), kind="stable"))
        _anneal(layout, rng)
    if (layout.row_on != EMPTY).all():
        return rows[layout.row_on[:count]]
    if (most := most_days(offer, days, cooldown) if most is None else most) < count:
        raise ImpossibleError(
            f"at most {most:,} of the {counted(count, 'day')} can get a pair of their band, "
            "since the pairs have too many words in common"
        )
    raise GaveUpError("the search found no calendar, though one may exist")


def best_for(offer: Offer, day: Days, cooldown: int) -> np.ndarray:
    """For the one vacant day, the best row of each pair that is free, the best first."""
    rows = _fitting(offer, day, _free_words(offer, day, cooldown))
    ease, scores = offer.ease[rows], offer.score[rows]
    if day.easier[0] > 0:
        scores -= WRONG_STEP * (day.kept_ease[day.easier[0] - 1] <= ease)
    for harder in np.flatnonzero(day.easier == 0):
        scores -= WRONG_STEP * (day.kept_ease[harder - 1] >= ease)
    rows = rows[np.argsort(-scores, kind="stable")]
    return rows[np.sort(np.unique(offer.pair[rows], return_index=True)[1])]


def some_days(offer: Offer, days: Days, cooldown: int, rng: np.random.Generator) -> int:
    """How many of the days a short search fills."""
    offer = offer._replace(score=np.zeros(len(offer.score)), ease=np.full(len(offer.score), np.nan))
    offer = offer.take(rng.permutation(len(offer.score)))
    layout = _lay_out(offer.take(_fitting(offer, days, _free_words(offer, days, cooldown))), days, cooldown)
    take_best(layout, np.arange(len(days.group)))
    for _ in range(_ROUNDS // 2):
        if len(empty := np.flatnonzero(layout.row_on == EMPTY)):
            tried = rng.choice(empty, len(days.group) // 4 + 1)
            anneal(layout, tried, rng.random(len(tried)), np.zeros(len(tried)), new_trail())
    return len(days.group) - int((layout.row_on == EMPTY).sum())


def most_days(offer: Offer, days: Days, cooldown: int) -> int:
    """No choice from the offer fills more of the days."""
    free = _free_words(offer, days, cooldown)
    offer = offer._replace(score=np.zeros(len(offer.score))).take(_fitting(offer, days, free))
    uses, ready = np.zeros((2, free.shape[1]), np.int64)  # by word: how many of the vacant days could have it
    for date, words in zip(days.date, free, strict=False):
        used = words & (ready <= date)
        uses += used
        ready[used] = date + cooldown + 1
    return _select(offer, days, uses)[1] if len(offer.score) else 0


def _select(offer: Offer, days: Days, uses: np.ndarray) -> tuple[np.ndarray, int]:
    """The best rows, by group, and the most days that any choice fills."""
    rows = np.flatnonzero(_twins(offer) >= np.arange(len(offer.pair)))  # the better direction
    starts, targets = offer.words[rows].T.copy()
    chosen, most = select(Problem(starts, targets, offer.group[rows], offer.score[rows], np.bincount(days.group), uses))
    return rows[np.sort(chosen)], most


def _anneal(layout: Layout, rng: np.random.Generator) -> None:
    count = len(layout.first)
    with Meter("Dealing the pairs to the days", _ROUNDS) as meter:
        for temperature in np.geomspace(_WARM, _COLD, _ROUNDS):
            # Of two days the poorer is tried, since it has more to gain.
            one, other = rng.integers(count, size=(2, max(_TRIES * count, 200)))
            scores = np.where(layout.row_on == EMPTY, -np.inf, layout.score[layout.row_on])
            tried = np.where(scores[one] < scores[other], one, other)
            anneal(layout, tried, rng.random(len(tried)), rng.exponential(temperature, len(tried)), new_trail())
            meter.advance()
        while take_best(layout, np.arange(count)) > 1e-6:
            meter.advance(0)


def _lay_out(offer: Offer, days: Days, cooldown: int) -> Layout:
    """With every vacant day empty. The offer is in the order of `_fitting`."""
    size, count, kept = len(offer.pair), len(days.group), np.arange(len(days.kept_words))
    first, stop = np.searchsorted(offer.group, [days.group, days.group + 1])
    reach = np.minimum(stop - first, 6 * np.bincount(days.group)[days.group] + 40)
    harder = np.full(len(days.date), -1)
    harder[days.easier[days.easier >= 0]] = np.flatnonzero(days.easier >= 0)
    words = np.concatenate([offer.words, days.kept_words]).astype(np.int64)
    pair = np.concatenate([offer.pair, offer.pair.max(initial=0) + 1 + kept]).astype(np.int64)
    score, ease = np.append(offer.score, np.zeros(len(kept) + 1)), np.concatenate([offer.ease, days.kept_ease])
    state = (np.full(n, -1) for n in (len(harder), pair.max(initial=0) + 1, words.max(initial=0) + 1, 2 * len(harder)))
    layout = Layout(
        words, pair, score, ease, _twins(offer), first, stop, reach, days.date, days.easier, harder, cooldown, *state
    )
    put_all(layout, count + kept, size + kept)
    return layout


def _twins(offer: Offer) -> np.ndarray:
    """By row: the same pair in the same group, the other way round; or else the row itself."""
    keys, twins = offer.group * (int(offer.pair.max(initial=0)) + 1) + offer.pair, np.arange(len(offer.pair))
    order = np.argsort(keys)
    at = np.flatnonzero(np.diff(keys[order]) == 0)
    twins[order[at]], twins[order[at + 1]] = order[at + 1], order[at]
    return twins


def _fitting(offer: Offer, days: Days, free: np.ndarray) -> np.ndarray:
    """The rows whose words are both free on some day of their group: by group, and the best first."""
    found = []
    for group in np.unique(days.group):
        rows = np.flatnonzero(offer.group == group)
        if not (some := free[days.group == group]).all():
            when = np.packbits(some, axis=0).T
            rows = rows[(when[offer.words[rows, 0]] & when[offer.words[rows, 1]]).any(axis=1)]
        found.append(rows[np.argsort(-offer.score[rows], kind="stable")])
    return np.concatenate(found)


def _free_words(offer: Offer, days: Days, cooldown: int) -> np.ndarray:
    """By vacant day and word: whether the days that stay leave the word free."""
    dates, kept = np.split(days.date, [len(days.group)])
    free = np.ones((max(offer.words.max(initial=0), days.kept_words.max(initial=0)) + 1, len(dates)), bool)
    firsts, stops = np.searchsorted(dates, kept - cooldown), np.searchsorted(dates, kept + cooldown, "right")
    for words, first, stop in zip(days.kept_words, firsts, stops, strict=True):
        free[words, first:stop] = False
    return free.T
