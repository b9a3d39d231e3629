"""Find a pair for each vacant day, around the days that stay. A new calendar is the case where none stays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab._runtime.work import Meter
from wordlab.ladders._scheduling.selection import Problem, select
from wordlab.ladders._scheduling.spacing import ANY_BAND, Vacancies, deal, lay_out, space_out

_LONG = 1100  # days
_MONTH = 28  # days
_UPGRADES = 20_000  # the best pairs of a band that a day is offered


class Offer(NamedTuple):
    """The pairs to choose from."""

    words: np.ndarray  # by pair: its two words, as numbers below `word_count`
    bands: np.ndarray
    scores: np.ndarray
    word_count: int

    def take(self, rows: np.ndarray) -> Offer:
        return Offer(self.words[rows], self.bands[rows], self.scores[rows], self.word_count)

    def problem(self, wanted: np.ndarray, uses: np.ndarray) -> Problem:
        quotas = np.bincount(wanted, minlength=self.bands.max() + 1)
        return Problem(self.words[:, 0].copy(), self.words[:, 1].copy(), self.bands, self.scores, quotas, uses)


def fill(offer: Offer, vacancies: Vacancies, rng: np.random.Generator) -> np.ndarray:
    """The row of the offer for each vacant day. An error has only the finding, for the caller to add the fix."""
    dates, cooldown, days = vacancies.dates, vacancies.cooldown, len(vacancies.dates)
    free = _free_words(offer.word_count, vacancies)
    rows = _fitting(offer, vacancies.bands, free)
    offer = offer.take(rows)
    words = np.count_nonzero(np.bincount(offer.words.ravel()))
    together = int((np.searchsorted(dates, dates + cooldown, "right") - np.arange(days)).max())
    if words < 2 * together:
        need = f"{counted(days, 'day')} need{'s' * (days == 1)} {2 * together:,} different words"
        raise ImpossibleError(
            f"{need}, and the {'free' if len(vacancies.kept_dates) else 'eligible'} pairs have {words:,}"
        )

    if together == days and (free == free[:1]).all():  # no word can return, so one choice settles all
        best = _all_at_once(offer, vacancies, free, rng)
    else:
        # All at once gives evenly good days, but is slow for many years and fails where few words are free.
        methods = [_all_at_once, _month_by_month]
        if (days > _LONG and cooldown) or (2 * days > words and 6 * cooldown > words):
            methods.reverse()
        found = (method(offer, vacancies, free, rng) for method in methods)
        best = next((one for one in found if one is not None), None)
        best = None if best is None else _upgrade(offer, vacancies, free, best)
    if best is None:
        raise GaveUpError("the search found no calendar, though one may exist")
    return rows[best]


def best_for(offer: Offer, vacancy: Vacancies) -> np.ndarray:
    """The rows that fit one vacant day, the best first."""
    rows = _fitting(offer, vacancy.bands, _free_words(offer.word_count, vacancy))
    return rows[np.argsort(-offer.scores[rows], kind="stable")]


def most_days(offer: Offer, vacancies: Vacancies) -> int:
    """No choice from the offer fills more of the days."""
    free = _free_words(offer.word_count, vacancies)
    offer = offer._replace(scores=np.zeros(len(offer.bands))).take(_fitting(offer, vacancies.bands, free))
    return select(offer.problem(vacancies.bands, _most_uses(vacancies, free))).most_days if len(offer.bands) else 0


def _fitting(offer: Offer, wanted: np.ndarray, free: np.ndarray) -> np.ndarray:
    """The rows whose words are both free on some day that takes their band."""
    fits = np.zeros(len(offer.bands), bool)
    for band in np.unique(wanted):
        rows = np.flatnonzero(~fits if band == ANY_BAND else offer.bands == band)
        days = np.packbits(free[wanted == band], axis=0).T[:, : 1 if free.all() else None]
        fits[rows] |= (days[offer.words[rows, 0]] & days[offer.words[rows, 1]]).any(axis=1)
    return np.flatnonzero(fits)


def _free_words(word_count: int, vacancies: Vacancies) -> np.ndarray:
    """By vacant day and word: whether the days that stay leave the word free."""
    dates, _, cooldown, kept_dates, kept_words = vacancies
    free = np.ones((word_count, len(dates)), bool)
    firsts, stops = (
        np.searchsorted(dates, kept_dates - cooldown),
        np.searchsorted(dates, kept_dates + cooldown, "right"),
    )
    for words, first, stop in zip(kept_words, firsts, stops, strict=True):
        free[words, first:stop] = False
    return free.T


def _most_uses(vacancies: Vacancies, free: np.ndarray) -> np.ndarray:
    """By word: how many of the vacant days could have it."""
    uses, ready = np.zeros((2, free.shape[1]), np.int64)
    for date, words in zip(vacancies.dates, free, strict=True):
        used = words & (ready <= date)
        uses += used
        ready[used] = date + vacancies.cooldown + 1
    return uses


def _all_at_once(offer: Offer, vacancies: Vacancies, free: np.ndarray, rng: np.random.Generator) -> np.ndarray | None:
    """Bisect for the most uses of one word that can still be kept apart. With no word twice, that is one."""
    days, limits = len(vacancies.dates), _most_uses(vacancies, free)
    best, low = None, 1
    uses = high = int(limits.max())
    while low <= high:
        chosen, most = select(offer.problem(vacancies.bands, np.minimum(limits, uses)))
        if most < days and uses == limits.max():
            raise ImpossibleError(
                f"at most {most:,} of the {counted(days, 'day')} can get a pair of their band, "
                "since the pairs have too many words in common"
            )
        if len(chosen) < days:
            low = uses + 1
        else:
            words, bands = offer.words[chosen], offer.bands[chosen]
            used = int(np.bincount(words.ravel()).max())
            if (used == 1 or vacancies.cooldown == 0) and free[:, words].all():
                order: np.ndarray | None = deal(bands, vacancies.bands, rng)
            else:
                order = space_out(lay_out(words, bands, vacancies, rng), rng)
            if order is None:
                high = used - 1
            else:
                best, low = chosen[order], uses + 1
        uses = (low + high + 1) // 2
    return best


def _month_by_month(
    offer: Offer, vacancies: Vacancies, free: np.ndarray, rng: np.random.Generator
) -> np.ndarray | None:
    """Fill the first cooldown, then four weeks at a time from the words that have cooled. Early days get the best."""
    dates, cooldown, rows = vacancies.dates, vacancies.cooldown, np.empty(0, np.int64)
    unused, once = np.ones(len(offer.bands), bool), np.ones(offer.word_count, np.int64)
    with Meter("Filling the months", len(dates)) as meter, meter.alone():
        while (first := len(rows)) < len(dates):
            size = int(np.searchsorted(dates, dates[first] + cooldown, "right")) - first
            size = min(size, _MONTH) if first or not free.all() else size
            chosen = rows[:0]
            # Days that are chosen together bar each other's neighbours too, so fewer may fit where more do not.
            while size:
                wanted, cool = vacancies.bands[first : first + size], free[first : first + size].all(axis=0)
                cool[offer.words[rows[np.searchsorted(dates, dates[first] - cooldown) :]]] = False
                among = np.flatnonzero(unused & cool[offer.words[:, 0]] & cool[offer.words[:, 1]])
                if len(among) and len(chosen := among[select(offer.take(among).problem(wanted, once)).pairs]) == size:
                    break
                size //= 2
            else:
                return None
            unused[chosen] = False
            rows = np.concatenate([rows, chosen[deal(offer.bands[chosen], wanted, rng)]])
            meter.advance(size)
    return rows


def _upgrade(offer: Offer, vacancies: Vacancies, free: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Give each day a better pair while the cooldown leaves one free. One limit on uses cannot see those."""
    dates, wanted, cooldown = vacancies[:3]
    ranked = np.argsort(-offer.scores, kind="stable")
    best = {
        band: (ranked if band == ANY_BAND else ranked[offer.bands[ranked] == band])[:_UPGRADES] for band in set(wanted)
    }
    costs = {band: -offer.scores[some] for band, some in best.items()}
    firsts, stops = np.searchsorted(dates, dates - cooldown), np.searchsorted(dates, dates + cooldown, "right")
    taken, changed = np.isin(np.arange(len(ranked)), rows), True
    with Meter("Improving days") as meter:
        while changed:
            changed = False
            for day in np.argsort(offer.scores[rows], kind="stable"):
                busy = ~free[day]
                busy[offer.words[np.concatenate([rows[firsts[day] : day], rows[day + 1 : stops[day]]])]] = True
                better = best[wanted[day]][: np.searchsorted(costs[wanted[day]], -offer.scores[rows[day]])]
                better = better[~taken[better]]
                better = better[~busy[offer.words[better]].any(axis=1)]
                if len(better):
                    taken[rows[day]], taken[better[0]] = False, True
                    rows[day], changed = better[0], True
                meter.advance()
    return rows
