"""Give a calendar's vacant dates their pairs: from days and words to the numbers that `filling` works on, and back."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.ladders._calendar.day import WEEKDAYS, Day
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.figures import figures_of
from wordlab.ladders._scheduling.filling import Offer, best_for, fill
from wordlab.ladders._scheduling.rating import rate_days
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.ladders._scheduling.spacing import ANY_BAND, Vacancies


class Placer:
    """The scheduler's pool, less what vetoes rule out and the pairs that the days have. A pair is a row of the pool."""

    def __init__(self, scheduler: Scheduler, staying: Iterable[Day], leaving: Iterable[Day] = ()) -> None:
        self.scheduler, self.rng = scheduler, np.random.default_rng(scheduler.settings.seed)
        self._staying, pool = list(staying), scheduler.pool
        words, starts, targets = word_codes(pool.pairs)
        self._codes = {word: code for code, word in enumerate(words)}
        ends, size = np.column_stack([starts, targets]), len(words) + 1  # the last code is for any other word

        vetoes = [veto.words for veto in scheduler.calendar.vetoes]
        spent = self._coded(
            [*(v for v in vetoes if len(v) == 2), *((d.start, d.target) for d in (*self._staying, *leaving))]
        )
        closed = np.isin(ends @ [size, 1], np.concatenate([spent @ [size, 1], spent @ [1, size]]))
        closed |= np.isin(ends, self._coded([veto * 2 for veto in vetoes if len(veto) == 1])).any(axis=1)
        self._rows = np.flatnonzero(~closed)
        self._offer = Offer(ends, pool.pairs["band"].to_numpy(np.int64), pool.scores(self.rng), size).take(self._rows)

    def best(self, date: dt.date) -> np.ndarray:
        """The pairs that fit a date, the best first."""
        return self._rows[best_for(self._offer, self._vacancies([date]))]

    def fill(self, dates: list[dt.date]) -> list[Day]:
        """A day for each of the dates, which are in order."""
        vacancies = self._vacancies(dates)
        try:
            rows = self._choose(vacancies)
        except (ImpossibleError, GaveUpError):
            if self.scheduler.sets_bands:
                raise
            rows = self._choose(vacancies._replace(bands=np.full(len(dates), ANY_BAND)))
            warn("Too few pairs are left in the bands that the calendar's days have, so the new days took any band.")
        return self.days(rows, dates, self.rng.integers(2, size=len(dates)))

    def days(self, rows: np.ndarray, dates: list[dt.date], flips: Iterable[object]) -> list[Day]:
        """Those pairs as rated days. Only pairs that are banded by routes may be turned round."""
        scheduler = self.scheduler
        pool, grading, days = scheduler.pool, scheduler.grading, []
        chosen = list(pool.pairs.iloc[rows].itertuples())
        for date, pair, flip in zip(dates, chosen, flips, strict=True):
            ends = (pair.target, pair.start) if flip and grading.is_routes else (pair.start, pair.target)
            similarity, value = (None if pd.isna(number) else number for number in (pair.similarity, pair.value))
            days.append(Day(date, *ends, pair.par, pair.routes, pair.band, similarity, value=value))
        figures = figures_of(scheduler.graph, days, grading, pool.edges)
        for day, now in zip(days, figures, strict=True):
            if now.routes != day.routes:
                raise WordlabError(
                    f"`pairs=` gives {day.routes:,} routes for {day.start} and {day.target}, but this graph has "
                    f"{now.routes:,}. Make the table from the same graph."
                )
            if not now.has_value(day.value):
                raise WordlabError(
                    f"`pairs=` gives a {grading.by} of {day.value} from {day.start} to {day.target}, but it measures "
                    f"{now.value}. Use the same graph and `player=`, or give your own column another name."
                )
        figures = [now._replace(band=day.band, value=day.value) for day, now in zip(days, figures, strict=True)]
        if unknown := sum(day.similarity is None for day in days):
            warn(
                f"{counted(unknown, 'day')} had to take a pair of unknown similarity: a word has no vector."
                if pool.vectors
                else f"There are no word vectors for the language {scheduler.graph.lexicon.language!r}, so the pairs "
                "were chosen at random, not by meaning. To change that, pass `vectors=`."
            )
        return rate_days(scheduler.graph, days, figures, scheduler.settings, None)

    def _coded(self, pairs: Sequence[tuple[str, ...]]) -> np.ndarray:
        codes = [self._codes.get(word, len(self._codes)) for pair in pairs for word in pair]
        return np.array(codes, np.int64).reshape(-1, 2)

    def _vacancies(self, dates: list[dt.date]) -> Vacancies:
        return Vacancies(
            np.array([date.toordinal() for date in dates]),
            np.array([self.scheduler.band_on(date) for date in dates]),
            self.scheduler.cooldown,
            np.array([day.date.toordinal() for day in self._staying], np.int64),
            self._coded([(day.start, day.target) for day in self._staying]),
        )

    def _choose(self, vacancies: Vacancies) -> np.ndarray:
        cooldown, origin = self.scheduler.settings.cooldown, self.scheduler.pool.origin
        if shortage := self._shortage(vacancies):
            raise ImpossibleError(f"{shortage}, or loosen the filters. {origin}")
        try:
            return self._rows[fill(self._offer, vacancies, self.rng)]
        except (ImpossibleError, GaveUpError) as error:
            rule, fix = ("no word twice", "let words return with") if cooldown is None else (f"{cooldown=}", "lower")
            message = f"With {rule}, {error}. Ask for fewer days, {fix} `cooldown=`, or loosen the filters. {origin}"
            raise type(error)(message) from None

    def _shortage(self, vacancies: Vacancies) -> str | None:
        """Where there are fewer pairs than days, whatever their words."""
        scheduler, wanted = self.scheduler, vacancies.bands
        supply = np.bincount(self._offer.bands, minlength=wanted.max() + 1)
        for date, band in zip(map(dt.date.fromordinal, vacancies.dates), wanted, strict=True):
            if (routes := scheduler.routes_on(date)) and not supply[band]:
                return (
                    f"In this countdown, no pair with exactly {counted(routes, 'route')} is free for {date}. Shorten it"
                )
        if supply.sum() < len(wanted):
            need = f"{len(wanted):,} days need as many different pairs" if len(wanted) > 1 else "The day needs a pair"
            return (
                f"{need}, and only {supply.sum():,} are {'left' if self._staying else 'eligible'}. Ask for fewer days"
            )
        for band, needed in enumerate(np.bincount(wanted)):
            if band != ANY_BAND and supply[band] < needed:
                weekdays = " and ".join(WEEKDAYS[day] for day in np.unique((vacancies.dates[wanted == band] - 1) % 7))
                return (
                    f"Band {band} ({weekdays}) needs {counted(needed, 'pair')} and has {supply[band]:,}, with the "
                    f"edges {list(scheduler.edges)}. Change `weekday_bands=` or `edges=`"
                )
        return None
