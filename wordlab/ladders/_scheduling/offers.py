"""What each pair is worth on each vacant date: from days and words to the numbers of `_assignment`, and back."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordlab._errors import ImpossibleError, WordlabError
from wordlab._tuning.aims import Forecast
from wordlab.ladders._assignment.annealing import WRONG_STEP
from wordlab.ladders._assignment.assign import Days, Offer, best_for, most_days
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Theme
from wordlab.ladders._candidates.filters import keys_of, mask_of, take, turned
from wordlab.ladders._candidates.meaning import PLAIN, WEAK
from wordlab.ladders._candidates.reach import has_route
from wordlab.ladders._candidates.themes import FITS, word_fit
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.measures import measure_indices
from wordlab.ladders._scheduling.scheduler import Figures, Scheduler, known
from wordlab.words._labels.audience import unpleasant, vouch

# What a pair's score, which is about 1 for a plain link, loses or gains
_FAINT, _UNPLEASANT, _FAR_HARDER, _MISS, _NOT_PLAIN, _OTHER_BAND, _UNFAIR = 0.15, 0.2, 0.3, 0.45, 0.35, 1.5, 2.5
_THEMED, _HALF_THEMED = 1.0, 0.2
CLEAR = 0.65  # a link under this is faint: only just plain
_APPROVED = 0.9  # the least relatedness of a pair that the editor has passed
_FAR = 0.65  # of the weekday's usual chance to solve
_MOST_ROWS = 30_000  # the best that a group of days is offered


class Want(NamedTuple):
    """What a day asks for. Days that ask for the same are one group."""

    band: int | None
    weekday: int | None  # if it has an aim
    theme: Theme | None
    is_holiday: bool
    is_opening: bool


class Part(NamedTuple):
    """The pairs for one group of days, the best first."""

    rows: np.ndarray
    scores: np.ndarray
    is_free: np.ndarray  # whether the week does not bind it, since it fits a holiday


class Offers:
    """The scheduler's pool as it is offered to some dates. `rows` has the pair of each row of the `offer`."""

    def __init__(
        self,
        scheduler: Scheduler,
        staying: Sequence[Day],
        dates: list[dt.date],
        leaving: Sequence[Day] = (),
        theme: Theme | None = None,
        shortlist: int | None = None,
    ) -> None:
        vouch(scheduler.graph.lexicon.language, scheduler.settings.audience)
        self.scheduler, self.staying, self.dates = scheduler, staying, dates
        self.pool, self.settings, self.index = scheduler.pool, scheduler.settings, scheduler.index
        self.rng, self.bands = np.random.default_rng(self.settings.seed), np.zeros(len(self.pool), np.int8)
        self.by_link = self.settings.maximise == "relatedness" and self.settings.target is None
        wants = [self._want(date, theme) for date in dates]
        self.wants = Counter(wants)
        self.groups = np.array([*map({want: group for group, want in enumerate(self.wants)}.get, wants)])
        self._score_pairs(leaving)
        if shortlist and self.pool.vectors and shortlist < self.open.sum():  # so that only these need be measured
            self.open &= self.scores >= np.partition(self.scores[self.open], -shortlist)[-shortlist]
        self.bands[self.open] = scheduler.grading.bands(self.pool.values(np.flatnonzero(self.open)), scheduler.edges)
        self._measure_the_best(plain := [self._rows_for(want) for want in self.wants])
        parts = list(map(self._aimed, self.wants, plain))
        self.rows, self.turn, scores, ease, self.good = (np.concatenate(column) for column in zip(*parts, strict=True))
        words = np.column_stack(turned(take(self.pool.pairs, self.rows), self.turn)[:2]).astype(np.int64)
        if self.settings.target is not None:  # it may come every day, so each pair counts as having its own
            words[:, 1] = len(self.index) + 1 + self.rows
        groups = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
        self.offer = Offer(words, self.rows, groups, scores, ease)

    def _want(self, date: dt.date, theme: Theme | None) -> Want:
        scheduler = self.scheduler
        theme, length = scheduler.theme_on(date) if theme is None else (theme, None)
        first = scheduler.calendar.days[0].date if scheduler.calendar.days else self.dates[0]
        is_opening = (date - first).days < 7 and self.settings.maximise == "relatedness" and theme is None
        weekday = date.weekday() if scheduler.aim_on(date) else None
        return Want(scheduler.band_on(date), weekday, theme, length == 1 and not self.settings.countdown, is_opening)

    @cached_property
    def _climbs(self) -> bool:
        """Whether the simulated player orders the days of a week. Bands by another measure are order enough."""
        is_graded = self.by_link and self.scheduler.grading.is_routes and not self.settings.countdown
        return is_graded and len({want.band for want in self.wants} | set(self.scheduler.week)) > 1

    def _score_pairs(self, leaving: Sequence[Day]) -> None:
        """Whether each pair may be used, its link, and its worth on any day."""
        pool, settings, calendar, vetoed = self.pool, self.settings, self.scheduler.calendar, self.scheduler.vetoed
        if settings.target in vetoed:
            raise ImpossibleError(f"There is a veto on the target {settings.target!r}. Lift it, or change `target=`.")
        spent = [(day.start, day.target) for day in (*self.staying, *leaving)]
        barred = mask_of(self.index, [word for word in (*vetoed, *settings.avoid) if word != settings.target])
        self.open = ~(barred[pool.pairs.starts] | barred[pool.pairs.targets])
        self.open &= ~self._among([*spent, *calendar.past, *(v.words for v in calendar.vetoes if len(v.words) == 2)])
        if settings.countdown:  # its first band has no upper edge
            self.open &= pool.pairs.routes <= settings.countdown[1]
        fair = pool.fair
        if vetoed:  # its printed answer must do without them
            fair = fair & has_route(self.index, pool.pairs, pool.fair_words & ~mask_of(self.index, vetoed))
            self.open &= fair | ~pool.fair

        approved = self._among(calendar.approved)
        self.link = np.where(approved, np.fmax(pool.meaning["relatedness"], _APPROVED), pool.meaning["relatedness"])
        self.is_good = fair & (self.link >= PLAIN if self.by_link and pool.vectors else True)
        if settings.maximise == "relatedness":  # two fair links beat a strong one and a weak one
            scores = np.where(self.link > 0, 1 - (1 - self.link) ** 3, self.link)
            scores -= _NOT_PLAIN * (self.link < PLAIN) + _FAINT * np.clip((CLEAR - self.link) / (CLEAR - PLAIN), 0, 1)
        else:
            scores = pool.column(settings.maximise)
            scores = scores / np.abs(scores[~np.isnan(scores)]).max(initial=1)
            scores[approved] = np.fmax(scores[approved], _APPROVED)
        unknown = np.isnan(scores)  # they come last, in random order
        scores[unknown] = -1.5 - self.rng.random(unknown.sum()) / 50
        self.scores = scores - _UNFAIR * ~fair
        if self.by_link and len(self.index.rules.lengths) > 1:
            self.scores += self._for_unlike_lengths()

    def _for_unlike_lengths(self) -> np.ndarray:
        """What brings good pairs of unlike length level with the others, so that about half of the days have one."""
        lengths, good = self.index.lengths, self.open & self.is_good
        unlike = good & (lengths[self.pool.pairs.starts] != lengths[self.pool.pairs.targets])
        ranked = [np.sort(self.scores[rows]) for rows in (good & ~unlike, unlike)]
        count = min(2 * len(self.dates) // 3, *map(len, ranked))
        return unlike * (max(0, ranked[0][-count] - ranked[1][-count]) if count else 0)

    def _among(self, pairs: Iterable[Sequence[str]]) -> np.ndarray:
        known = self.index.positions
        ends = np.array([[known[word] for word in pair] for pair in pairs if known.keys() >= set(pair)], np.int64)
        return np.isin(self.pool.keys, keys_of(self.index, *ends.T)) if len(ends) else np.zeros(len(self.pool), bool)

    def _rows_for(self, want: Want) -> Part:
        in_band = self.open & (self.bands == want.band) if want.band else self.open
        is_loose = "weekday_bands" in self.settings.waived
        rows = np.flatnonzero(self.open if is_loose or want.is_holiday else in_band)
        scores, ends = self.scores[rows], take(self.pool.pairs, rows)[:2]
        is_free = np.zeros(len(rows), bool)
        if want.theme is not None:
            words, *places = self.pool.coded
            fit = word_fit(words, want.theme, self.index.lexicon.language, self.scheduler.vectors)
            fits = np.stack([fit[side[rows]] for side in places[: 1 if self.settings.target else 2]])
            themed = (fits.min(axis=0) >= FITS) & ((self.link[rows] >= WEAK) | (self.settings.target is not None))
            half = ~themed & (fits.max(axis=0) >= FITS) & (self.link[rows] >= PLAIN) & (not want.is_holiday)
            scores += themed * (_THEMED + fits.min(axis=0) / 2) + half * _HALF_THEMED * fits.max(axis=0)
            is_free = themed & want.is_holiday
        if want.is_opening or want.is_holiday:  # though Halloween may well be SCARY
            gloomy = mask_of(self.index, unpleasant(self.index.lexicon.language))
            scores -= _UNPLEASANT * ((gloomy[ends[0]] | gloomy[ends[1]]) & ~is_free)
        fitting = in_band[rows] | is_free
        scores -= _OTHER_BAND * ~fitting
        best = np.flatnonzero(fitting | is_loose)
        best = best[np.argsort(-scores[best], kind="stable")[:_MOST_ROWS]]
        return Part(rows[best], scores[best], is_free[best])

    def _measure_the_best(self, parts: list[Part]) -> None:
        """Measure each group's best pairs, in both directions. `_place[turned, pair]` is its row of the figures."""
        pool, aims, count = self.pool, self.scheduler.aims, len(self.dates)
        names = [*(aims.columns if aims else ()), *["solve_chance"] * self._climbs]
        is_own = any(name not in (*MEASURES, *pool.meaning, "familiarity") for name in names)
        may_turn = not (self.settings.target or self.scheduler.grading.is_own or is_own)
        is_free = np.isnan(pool.phrase_order) & may_turn  # a phrase keeps its order
        self._drawn = np.where(is_free, self.rng.random(len(pool)) < 0.5, (pool.phrase_order < 0) & may_turn)
        sizes = [
            max(1500, 4 * count) if want.weekday is not None else max(120, 5 * days // 2) * self._climbs
            for want, days in self.wants.items()
        ]
        best = np.unique(np.concatenate([part.rows[:size] for part, size in zip(parts, sizes, strict=True)]))
        others = best[is_free[best]]
        rows, turn = np.concatenate([best, others]), np.concatenate([self._drawn[best], ~self._drawn[others]])
        self._place = np.full((2, len(pool)), -1, np.int32)
        self._place[turn.astype(int), rows] = np.arange(len(rows))
        self._figures = pool.columns(rows, turn, ["par", *names])
        if aims:
            self._forecast = aims.forecast(self._figures)
            usable = self.is_good[rows] if self.is_good[rows].sum() >= count else slice(None)
            aims.check_reach(Forecast(*(column[usable] for column in self._forecast)), self.dates, rows[usable])

    def _aimed(self, want: Want, part: Part) -> tuple[np.ndarray, ...]:
        """A group's pairs, whether each is turned round, and their scores, ease and goodness.

        A pair loses for its distance from the day's aim. Without one, it loses for being far harder than its band.
        """
        grading, is_aimed = self.scheduler.grading, want.weekday is not None
        turn = self._drawn[part.rows] & (is_aimed or grading.is_routes)
        twins = np.flatnonzero((self._place[1 - turn, part.rows] >= 0) & (is_aimed or self._climbs))
        rows, scores, is_free = (np.concatenate([column, column[twins]]) for column in part)
        turn = np.concatenate([turn, ~turn[twins]])
        at, good, ease = self._place[turn.astype(int), rows], self.is_good[rows], np.full(len(rows), np.nan)
        if is_aimed:
            cost, gap = (
                np.append(one[:, want.weekday], np.inf)[at] for one in (self._forecast.cost, self._forecast.distance)
            )
            loss, good = _MISS - _MISS / (1 + cost**2 / 12), good & (gap <= 1)
            loss *= 1 if self.by_link else 4  # only a plain link that is needed counts for more than the aim
        else:
            if self._climbs:
                ease = np.where(is_free, np.nan, np.append(self._figures["solve_chance"], np.nan)[at])
            chance = self.pool.values(rows) if self.by_link and grading.by == "solve_chance" else ease
            known = chance[good & ~np.isnan(chance)]
            is_far = chance < _FAR * (np.median(known) if len(known) and want.band else 0)
            loss, good = _FAR_HARDER * is_far + 2 * WRONG_STEP * (np.isnan(ease) & self._climbs), good & ~is_far
        return rows, turn, scores - loss * ~is_free, ease, good | is_free

    @cached_property
    def vacancies(self) -> Days:
        scheduler, dates = self.scheduler, [*self.dates, *(day.date for day in self.staying)]
        words, ease = scheduler.numbers(self.staying), np.full(len(self.staying), np.nan)
        easier, vacant = np.full(len(dates), -1), len(self.dates)
        if self._climbs:
            places = {date.toordinal(): at for at, date in enumerate(dates)}
            for at, date in enumerate(dates):
                before = places.get(date.toordinal() - 1, at)
                if min(at, before) < vacant and places[date.toordinal()] == at:
                    lower, higher = scheduler.band_on(dates[before]), scheduler.band_on(date)
                    easier[at] = before if lower and higher and lower < higher else -1
            linked = np.union1d(easier, np.flatnonzero(easier >= 0)) - vacant
            beside = [at for at in linked[linked >= 0] if words[at].min() >= 0]
            beside = [at for at in beside if not scheduler.is_holiday(self.staying[at])]
            starts, targets = words[beside].T
            found = measure_indices(self.index, starts, targets, ["solve_chance"], self.settings.player)
            ease[beside] = found["solve_chance"]
        ordinals = np.array([date.toordinal() for date in dates])
        return Days(self.groups, ordinals, easier, np.where(words < 0, len(self.index), words), ease)

    def good_days(self, gap: int) -> int:
        """At most this many of the dates can have a fair pair that is plainly related."""
        return most_days(self.offer.take(self.good), self.vacancies, gap)

    def best(self) -> np.ndarray:
        """The rows that fit the one date, the best first."""
        return best_for(self.offer, self.vacancies, self.scheduler.gap)

    def bare_days(self, chosen: np.ndarray, dates: Iterable[dt.date]) -> tuple[list[Day], list[Figures]]:
        """Those rows as days that have only their words and their meaning, and the figures of each."""
        scheduler, pool, rows = self.scheduler, self.pool, self.rows[chosen]
        pairs, words = turned(take(pool.pairs, rows), self.turn[chosen]), self.index.words
        values = known(np.full(len(rows), np.nan) if scheduler.grading.is_routes else pool.values(rows))
        meanings = (known(pool.meaning[name][rows]) for name in ("similarity", "relatedness"))
        days = [
            Day(date, words[start], words[target], value=value, similarity=similarity, relatedness=link)
            for date, start, target, value, similarity, link in zip(dates, *pairs[:2], values, *meanings, strict=False)
        ]
        stated = map(Figures, pairs.pars.tolist(), pairs.routes.tolist(), self.bands[rows].tolist(), values)
        if scheduler.pairs is None and not (scheduler.grading.is_measured and self.turn[chosen].any()):
            return days, list(stated)
        figures = scheduler.figures_of([replace(day, band=0) for day in days])
        for day, said, now, turn in zip(days, stated, figures, self.turn[chosen], strict=True):
            if said.routes != now.routes or not (turn or now.has_value(said.value)):
                raise WordlabError(
                    f"`pairs=` has other figures for {day.start} to {day.target} than are measured here. Make the "
                    "table from the same graph and `player=`, or give your own column another name."
                )
        return days, figures

    def days(self, rows: np.ndarray) -> list[Day]:
        """Those rows as rated days."""
        return self.scheduler.rated(*self.bare_days(rows, self.dates), self.staying)
