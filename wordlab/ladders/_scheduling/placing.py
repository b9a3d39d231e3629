"""Give a calendar's vacant dates their pairs: from days and words to the numbers that `filling` works on, and back."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._daily.week import WEEKDAYS
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._candidates.grades import has_grades, thresholds, to_turn
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.figures import Figures, figures_of
from wordlab.ladders._scheduling.filling import Offer, best_for, fill, most_days
from wordlab.ladders._scheduling.filters import mixes_spellings
from wordlab.ladders._scheduling.rating import rate_days
from wordlab.ladders._scheduling.scheduler import Scheduler
from wordlab.ladders._scheduling.spacing import ANY_BAND, Vacancies
from wordlab.ladders._scheduling.themes import themed_scores, word_fit
from wordlab.words._vectors.vectors import no_vectors

_APPROVED = 0.9  # the least that a pair is worth once the editor has passed it
_OTHER_SPELLING = 0.08  # what a pair loses for a British spelling: about what a plain link gains over a doubtful one
_UNFAIR = 3  # what a pair loses for needing a rare word: more than any gain in meaning


def fill_dates(
    scheduler: Scheduler, staying: Iterable[Day], dates: list[dt.date], conceded: Sequence[str] = ()
) -> list[Day]:
    """A day for each of the dates, which are in order. Those with a theme of their own choose first.

    `conceded` says what the caller has already let starts and targets be, for the one warning.
    """
    staying, new, groups = list(staying), list[Day](), dict[str, list[dt.date]]()
    for date in sorted(dates, key=lambda date: scheduler.theme_on(date) == scheduler.settings.theme):
        groups.setdefault(repr(scheduler.theme_on(date)), []).append(date)
    unfair, unthemed = 0, []
    for some in groups.values():
        placer = Placer(scheduler, [*staying, *new], theme=(theme := scheduler.theme_on(some[0])))
        rows = placer.choose(some)
        flips = to_turn(*word_codes(scheduler.pool.pairs.iloc[rows]), placer.rng.integers(2, size=len(some)) == 1)
        days = placer.days(rows, some, flips)
        new += days
        unfair += int((~scheduler.pool.pairs["fair"].iloc[rows]).sum())
        if theme is not None and (fitting := sum(map(scheduler.fits_theme, days))) < len(days):
            unthemed.append(f"{theme!r} fits {fitting:,} of its {counted(len(days), 'day')}")
    if unthemed:
        settings = scheduler.settings
        bands = ", or `pass weekday_bands=None`" * (any(settings.weekday_bands) and not settings.countdown)
        warn(
            f"The theme {', and '.join(unthemed)}. The others have a related pair, with one word of the theme where "
            f"they can. For more, name several topics{bands}.{_cooldown_advice(scheduler)}"
        )
    costs = [f"starts and targets may be {' or '.join(conceded)}"] if conceded else []
    _warn_of_concessions(scheduler, new, unfair, costs)
    return sorted(new, key=lambda day: day.date)


def _warn_of_concessions(scheduler: Scheduler, days: list[Day], unfair: int, costs: list[str]) -> None:
    settings, vectors, language = scheduler.settings, scheduler.pool.vectors, scheduler.graph.lexicon.language
    by_meaning = settings.maximise in ("similarity", "relatedness")
    if by_meaning and (unknown := sum(getattr(day, settings.maximise) is None for day in days)):
        warn(
            f"{counted(unknown, 'day')} had to take a pair of unknown {settings.maximise}: a word has no vector."
            if vectors
            else f"The pairs were chosen at random, not by meaning. {no_vectors(language)}"
        )
    loose = [day for day in days if (day.relatedness or 1) < thresholds(vectors)[1] and not scheduler.fits_theme(day)]
    is_wanted = settings.maximise == "relatedness" and (has_grades(vectors) or language != "en")
    if is_wanted and settings.target is None and len(loose) > max(len(days) / 20, 2):
        costs.append(f"{len(loose):,} of the {len(days):,} days have only a weak link in meaning")
    if unfair and settings.familiar_only:
        costs.append(f"{counted(unfair, 'day')} cannot be solved with familiar words alone")
    if costs:
        warn(f"The good pairs ran short, so {', and '.join(costs)}. Review those days.{_cooldown_advice(scheduler)}")


def _cooldown_advice(scheduler: Scheduler) -> str:
    """Nothing where a word may already come every day, or can have only one pair."""
    if scheduler.cooldown == 0 or scheduler.settings.target is not None:
        return ""
    return f" {'A' if scheduler.settings.cooldown is None else 'A shorter'} `cooldown=` may help."


class Placer:
    """The scheduler's pool, less what vetoes rule out and the pairs that the days have. A pair is a row of the pool."""

    def __init__(
        self,
        scheduler: Scheduler,
        staying: Iterable[Day],
        leaving: Iterable[Day] = (),
        theme: str | Iterable[str] | None = None,
    ) -> None:
        self.scheduler, self.rng = scheduler, np.random.default_rng(scheduler.settings.seed)
        self._staying, pool, calendar = list(staying), scheduler.pool, scheduler.calendar
        words, starts, targets = word_codes(pool.pairs)
        self._codes = {word: code for code, word in enumerate(words)}
        ends, size = np.column_stack([starts, targets]), len(words) + 1  # the last code is for any other word

        def among(pairs: Sequence[tuple[str, ...]]) -> np.ndarray:
            coded = self._coded(pairs)
            return np.isin(ends @ [size, 1], np.concatenate([coded @ [size, 1], coded @ [1, size]]))

        vetoes = [veto.words for veto in calendar.vetoes]
        closed = among(
            [*(v for v in vetoes if len(v) == 2), *((d.start, d.target) for d in (*self._staying, *leaving))]
        )
        closed |= np.isin(ends, self._coded([veto * 2 for veto in vetoes if len(veto) == 1])).any(axis=1)
        approved, fair, scores = among(calendar.approved), pool.pairs["fair"].to_numpy(), pool.scores(self.rng)
        scores[approved] = np.maximum(scores[approved], _APPROVED)
        is_plain = approved | (pool.pairs["relatedness"] >= thresholds(pool.vectors)[0]).to_numpy()
        mixed = np.zeros(len(ends), bool)
        if theme is not None:
            fits = word_fit(words, theme, scheduler.graph.lexicon.language, scheduler.vectors)[ends]
            scores = themed_scores(fits if scheduler.settings.target is None else fits[:, :1], scores, is_plain)
        elif scheduler.settings.maximise == "relatedness":  # two fair links beat a strong one and a weak one
            scores = np.where(scores > 0, 1 - (1 - scores) ** 3, scores)
            if len(rows := np.flatnonzero(is_plain & ~approved)) and has_grades(pool.vectors):
                mixed[rows] = mixes_spellings(scheduler.index, scheduler.settings, pool.pairs.iloc[rows])
        if scheduler.settings.target is not None:  # it may come every day, so each pair counts as having its own
            ends[:, 1], size = size + np.arange(len(ends)), size + len(ends)
        self._rows = np.flatnonzero(~closed)
        self._good = (fair & (is_plain | (scheduler.settings.target is not None)))[self._rows]
        bands = pool.pairs["band"].to_numpy(np.int64)
        self._offer = Offer(ends, bands, scores - _UNFAIR * ~fair, size).take(self._rows)
        self._to_fill = self._offer._replace(scores=self._offer.scores - _OTHER_SPELLING * mixed[self._rows])

    def good_days(self, dates: list[dt.date], cooldown: int) -> int:
        """At most this many of the dates can have a fair pair that is plainly related."""
        return most_days(self._offer.take(self._good), self._vacancies(dates)._replace(cooldown=cooldown))

    def can_fill(self, dates: list[dt.date]) -> bool:
        """False only where no choice of pairs fills the run of dates."""
        together = min(len(dates), self.scheduler.cooldown + 1)
        has_words = len(np.unique(self._offer.words)) >= 2 * together
        return has_words and most_days(self._offer, self._vacancies(dates)) == len(dates)

    def best(self, date: dt.date) -> np.ndarray:
        """The pairs that fit a date, the best first."""
        return self._rows[best_for(self._offer, self._vacancies([date]))]

    def choose(self, dates: list[dt.date]) -> np.ndarray:
        """A pair for each of the dates, which are in order."""
        vacancies = self._vacancies(dates)
        try:
            rows = self._choose(vacancies)
        except (ImpossibleError, GaveUpError):
            if self.scheduler.sets_bands:
                raise
            rows = self._choose(vacancies._replace(bands=np.full(len(dates), ANY_BAND)))
            warn("Too few pairs are left in the bands that the calendar's days have, so the new days took any band.")
        return rows

    def days(self, rows: np.ndarray, dates: list[dt.date], flips: Iterable[object]) -> list[Day]:
        """Those pairs as rated days."""
        scheduler = self.scheduler
        pool, days = scheduler.pool, []
        chosen = list(pool.pairs.iloc[rows].itertuples())
        for date, pair, flip in zip(dates, chosen, flips, strict=True):
            ends = (pair.target, pair.start) if flip and scheduler.may_turn else (pair.start, pair.target)
            known = {
                name: one for name in ("similarity", "relatedness", "value") if pd.notna(one := getattr(pair, name))
            }
            days.append(Day(date, *ends, pair.par, pair.routes, pair.band, **known))
        if pool.is_own:
            _check_figures(scheduler, days)
        figures = [Figures(day.par, day.routes or 0, day.band, day.value) for day in days]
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
        if (target := self.scheduler.settings.target) and self.scheduler.calendar._veto_on(target, target):
            raise ImpossibleError(f"There is a veto on the target {target!r}. Lift it, or change `target=`.")
        if shortage := self._shortage(vacancies):
            more = ", name more pars with `par=`" * (target is not None and not self.scheduler.pool.is_own)
            raise ImpossibleError(f"{shortage}{more}, or loosen the filters. {origin}")
        try:
            return self._rows[fill(self._to_fill, vacancies, self.rng)]
        except (ImpossibleError, GaveUpError) as error:
            rule, fix = ("no word twice", "let words return with") if cooldown is None else (f"{cooldown=}", "lower")
            message = (
                f"With {rule}, {error.marked}. Ask for fewer days, {fix} `cooldown=`, or loosen the filters. {origin}"
            )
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
        for band, needed in enumerate(np.bincount(wanted).tolist()):
            if band != ANY_BAND and supply[band] < needed:
                weekdays = " and ".join(WEEKDAYS[day] for day in np.unique((vacancies.dates[wanted == band] - 1) % 7))
                return (
                    f"Band {band} ({weekdays}) needs {counted(needed, 'pair')} and has {supply[band]:,}, with the "
                    f"edges {[round(edge, 4) for edge in scheduler.edges]}. Change `weekday_bands=` or `edges=`"
                )
        return None


def _check_figures(scheduler: Scheduler, days: list[Day]) -> None:
    """A table of the user's may come from another graph."""
    figures = figures_of(scheduler.graph, days, scheduler.grading, scheduler.pool.edges)
    for day, now in zip(days, figures, strict=True):
        if now.routes != day.routes:
            raise WordlabError(
                f"`pairs=` gives {day.routes:,} routes for {day.start} and {day.target}, but this graph has "
                f"{now.routes:,}. Make the table from the same graph."
            )
        if not now.has_value(day.value):
            raise WordlabError(
                f"`pairs=` gives a {scheduler.grading.by} of {day.value} from {day.start} to {day.target}, but it "
                f"measures {now.value}. Use the same graph and `player=`, or give your own column another name."
            )
