"""Find pairs for some dates, around the days that stay."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable

import numpy as np

from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.plan import Plan
from wordlab.ladders._scheduling.pool import days_from
from wordlab.ladders._scheduling.selection import Problem, select
from wordlab.ladders._scheduling.spacing import ANY_BAND, deal

_MONTH = 28  # days that are chosen together, where words may return


class Vacancies:
    """The plan's pool, less what vetoes and the days that stay rule out. Dates are ordinals, and pairs are rows."""

    def __init__(self, plan: Plan, staying: Iterable[Day], leaving: Iterable[Day] = ()) -> None:
        self.plan, self.rng = plan, np.random.default_rng(plan.settings.get("seed", 0))
        self.scores, self.bands = plan.pool.scores(self.rng), plan.pool.pairs["band"].to_numpy(np.int64)
        words, self.starts, self.targets = word_codes(plan.pool.pairs)
        self._spare = len(words)  # the code of any word that no pair has
        self._codes = {word: code for code, word in enumerate(words)}
        staying = list(staying)
        self._dates = np.array([day.date.toordinal() for day in staying], np.int64)
        self._words = self._coded([(day.start, day.target) for day in staying])

        vetoes = [veto.words for veto in plan.calendar.vetoes]
        unwanted = [*(words for words in vetoes if len(words) == 2), *((day.start, day.target) for day in leaving)]
        spent = np.concatenate([self._words, self._coded(unwanted)])
        self._open = ~np.isin(self._keys(self.starts, self.targets), self._keys(*spent.T))
        self._open &= self._without(self._coded([words * 2 for words in vetoes if len(words) == 1]))
        self._placed: dict[int, int] = {}

    def best(self, date: dt.date) -> np.ndarray:
        """The pairs that fit a date, the best first."""
        rows = self._free([date.toordinal()], [self.plan.band_on(date)])
        return rows[np.argsort(-self.scores[rows], kind="stable")]

    def days(self, rows: np.ndarray, dates: list[dt.date], flips: Iterable[object]) -> list[Day]:
        plan = self.plan
        return days_from(plan.graph, plan.pool, rows, dates, plan.settings, flips)

    def fill(self, dates: list[dt.date]) -> list[Day]:
        """A day for each of the dates, which are in order."""
        wanted = {date.toordinal(): self.plan.band_on(date) for date in dates}
        try:
            self._place_all(wanted)
        except (ImpossibleError, GaveUpError):
            if self.plan.sets_bands:
                raise
            self._place_all(dict.fromkeys(wanted, ANY_BAND))
            warn("Too few pairs are left in the bands that the calendar's days have, so the new days took any band.")
        rows = np.array([self._placed[date] for date in wanted])
        return self.days(rows, dates, self.rng.integers(2, size=len(dates)))

    def _place_all(self, wanted: dict[int, int]) -> None:
        self._placed, dates, cooldown = {}, list(wanted), self.plan.cooldown
        every = [*dates, *self._dates]
        at_once = cooldown >= max(every) - min(every)  # no word can return, so one choice settles all
        first_of_band = {band: date for date, band in reversed(wanted.items())}
        for date, band in wanted.items():
            if (not at_once or date == first_of_band[band]) and not len(self._free([date], [band])):
                kind = "" if band == ANY_BAND else f" of band {band}"
                if routes := self.plan.routes_on(dt.date.fromordinal(date)):
                    kind = f" with exactly {counted(routes, 'route')}"
                raise ImpossibleError(self._refusal(f"no pair{kind} is free for {dt.date.fromordinal(date)}"))
        with Meter("Filling the days", len(dates)) as meter, meter.alone():
            if at_once:
                if 2 * len(dates) > self._spare:
                    finding = f"{len(dates):,} days need more than the {self._spare:,} words that the pairs have"
                    raise ImpossibleError(self._refusal(finding))
                if (most := self._place_together(wanted)) is not None:
                    if most < len(dates):
                        finding = f"at most {most:,} of the {counted(len(dates), 'day')} to fill can get a pair"
                        raise ImpossibleError(self._refusal(finding))
                    raise self._gave_up(dates)
                return
            while dates:
                month = [date for date in dates[:_MONTH] if date - dates[0] <= min(cooldown, _MONTH)]
                # Days that are chosen together bar each other's neighbours too, so fewer may fit where more do not.
                while self._place_together({date: wanted[date] for date in month}) is not None:
                    if len(month) == 1:
                        raise self._gave_up(month)
                    month = month[: len(month) // 2]
                dates = dates[len(month) :]
                meter.advance(len(month))
            for date, band in wanted.items():
                del self._placed[date]
                self._place_together({date: band})
                meter.advance(0)

    def _place_together(self, wanted: dict[int, int]) -> int | None:
        """Place the best pairs with no word in common. If that fails, return the most days that could have one."""
        bands = np.array(list(wanted.values()))
        free = self._free(list(wanted), list(wanted.values()))
        if not len(free):
            return 0
        if len(wanted) == 1:
            chosen = free[[np.argmax(self.scores[free])]]
        else:
            quotas = np.bincount(bands, minlength=self.bands.max() + 1)
            rows, most = select(
                Problem(self.starts[free], self.targets[free], self.bands[free], self.scores[free], quotas, 1)
            )
            if len(rows) < len(wanted):
                return most
            chosen = free[rows][deal(self.bands[free[rows]], bands, self.rng)]
        self._placed |= zip(wanted, chosen.tolist(), strict=True)
        return None

    def _free(self, dates: list[int], bands: list[int]) -> np.ndarray:
        """The unused pairs of those bands whose words are free from the first of the dates to the last."""
        rows = np.fromiter(self._placed.values(), np.int64)
        when = np.concatenate([self._dates, np.fromiter(self._placed, np.int64)])
        words = np.concatenate([self._words, np.column_stack([self.starts[rows], self.targets[rows]])])
        near = (when >= dates[0] - self.plan.cooldown) & (when <= dates[-1] + self.plan.cooldown)
        free = self._open & self._without(words[near])
        free[rows] = False
        return np.flatnonzero(free if ANY_BAND in bands else free & np.isin(self.bands, bands))

    def _without(self, words: np.ndarray) -> np.ndarray:
        busy = np.zeros(self._spare + 1, bool)
        busy[words] = True
        return ~(busy[self.starts] | busy[self.targets])

    def _coded(self, pairs: Iterable[tuple[str, ...]]) -> np.ndarray:
        return np.array([[self._codes.get(word, self._spare) for word in pair] for pair in pairs], int).reshape(-1, 2)

    def _keys(self, starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return np.minimum(starts, targets).astype(np.int64) * (self._spare + 1) + np.maximum(starts, targets)

    def _gave_up(self, dates: list[int]) -> GaveUpError:
        days = listed([dt.date.fromordinal(date) for date in dates], 3)
        return GaveUpError(self._refusal(f"the search found no pair for {days}, though a choice may exist"))

    def _refusal(self, finding: str) -> str:
        settings, cooldown = self.plan.settings, self.plan.settings.get("cooldown")
        rule = "no word twice" if cooldown is None else f"cooldown={cooldown}"
        fix = "Let words return with cooldown=" if cooldown is None else "Lower cooldown="
        looser = "familiar_only=False" if settings.get("familiar_only", True) else "max_shared_letters=None"
        looser = "" if settings.get("own_pairs") else f", as with {looser}"
        return f"With {rule}, {finding}. {fix}, or loosen the filters{looser}. {self.plan.pool.origin}"
