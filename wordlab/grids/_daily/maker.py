"""Make each day's board, in its band or near its aim."""

from __future__ import annotations

import datetime as dt
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from operator import itemgetter

import numpy as np
import pandas as pd

from wordlab._checks import listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError
from wordlab._runtime.work import Meter
from wordlab._tuning.aims import Aims, Forecast, describe
from wordlab.grids._board.grid import from_cells
from wordlab.grids._board.mixes import as_mix
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._daily.records import BANDS, BoardSettings, DailyBoard
from wordlab.grids._daily.words import MEASURES, BoardWords
from wordlab.grids._solve.evolution import Goal, Limit, evolve
from wordlab.grids._solve.kernels import WordValues
from wordlab.grids._solve.laying import Spelling, lay, spell, spell_all
from wordlab.grids._solve.required import stray_forms
from wordlab.grids._solve.runners import tally
from wordlab.grids._solve.trie import TrieIndex
from wordlab.words import Lexicon, letters
from wordlab.words._labels.audience import vouch

_TRIES, _BUDGET = 12, 450  # for each board: long words, and for each of those and each cell, boards
_LAYINGS, _PARENTS = 10, 20
_LONG_WORDS = 2000
_RECENT = 7  # days, whose words should not come back much
_STEM = 5  # letters: long words that start alike, as STATION and STATIONED do, count as one
_SAMPLES = 48  # boards from the poorest to the richest, which show what an aim can reach
_AIMED_TRIES, _MORE_AIMED_TRIES = 40, 200  # boards for an aimed day: to come near its aim, and then to meet it at all
_NEAR = 0.35  # the distance from an aim that is near enough. Over 1 is a miss


class BoardMaker:
    """The search knows only the required words and those to keep off, which makes it several times as quick."""

    def __init__(self, lexicon: Lexicon, settings: BoardSettings) -> None:
        vouch(lexicon.language, settings.audience)
        self.lexicon, self.shape, self.cells = lexicon, (settings.rows, settings.cols), settings.rows * settings.cols
        self.aims = Aims(settings.aim, settings.calibration) if settings.aim else None
        if self.aims:
            self.aims.check_columns(MEASURES)
        self.words = words = BoardWords(lexicon, settings)
        if refused := sorted(words.unfit.intersection(settings.require)):
            raise WordlabError(f"No board may hold a blocked word: {listed(refused)}. Use lexicon.edit(unblock=...).")
        if not words.required:
            raise ImpossibleError(
                f"{lexicon.name} has no familiar word of {settings.min_length} letters or more. Lower `min_length=`."
            )
        # From here on a word is spelled as the board spells it, which may be without accents.
        self.plain = plain = words.index.plain
        strays = stray_forms(words.required, lexicon).difference(settings.bonus)
        unfit, required = set(map(plain, words.unfit)), {plain(word): word for word in words.required}
        index = TrieIndex({*required, *unfit, *strays})
        self.is_required, self.is_unfit, self.is_stray = (
            np.array([word in among for word in index.words]) for among in (required, unfit, strays)
        )
        self.listed = [required.get(word, word) for word in index.words]
        self.is_inflected = self.is_required & lexicon._flags("inflected", self.listed)
        self.number = {word: number for number, word in enumerate(self.listed)}

        self.mix = as_mix("frequencies", lexicon._derive(required), lexicon.language)
        self.index = index.for_cells(self.mix.letters, settings.qu)
        self.settings = replace(
            settings,
            required=settings.required or self._usual_counts(),
            longest_familiar=self._usual_longest() if settings.longest_familiar is None else settings.longest_familiar,
        )
        self.long_words = self._long_words()

    def _usual_counts(self) -> tuple[int, int]:
        """From a middling random board to one of the richest."""
        boards = self.index.encode(self.mix.letters)[self.mix.roll_many(2000, self.cells, np.random.default_rng(0))]
        counts = self._counts(boards, self.is_required)
        least = max(self.cells // 3, int(np.median(counts)), 1)
        return least, max(least + 2 * BANDS - 1, int(np.quantile(counts, 0.995)))

    def _usual_longest(self) -> int:
        return max(1, min(8, self.cells - 2, int(np.quantile(self.index.lengths[self.is_required], 0.9))))

    def _long_words(self) -> list[str]:
        """The words to build boards around. If there is a choice, they are well known, uninflected and not too long."""
        least, lengths = self.settings.longest_familiar or 0, self.index.lengths
        fits = self.is_required & (lengths >= least) & (lengths <= self.cells)
        plain = fits & ~self.is_inflected & (lengths <= min(least + 2, self.cells - 2))
        words = [self.listed[number] for number in np.flatnonzero(plain if plain.any() else fits)]
        if not (words := [word for word in words if spell(word, self.settings.qu)]):
            raise ImpossibleError(
                "No required word has {} letters or more and fits {} by {}. ".format(least, *self.shape)
                + "Lower `longest_familiar=`."
            )
        best_known = np.argsort(np.negative(self.lexicon._scores(words)), kind="stable")[:_LONG_WORDS]
        return [words[at] for at in best_known] if least else []

    def fill(
        self, dates: Sequence[dt.date], others: Iterable[DailyBoard], contains: Sequence[str] = ()
    ) -> list[DailyBoard]:
        """A board for each date. `others` are the calendar's boards, with any that are being replaced."""
        boards = {board.date: board for board in others}
        stems = {word[:_STEM] for board in boards.values() for word in self._long_ones(board)}
        with Meter("Making boards", len(dates)) as meter:
            for date in dates:
                near = (boards.get(dt.date.fromordinal(day)) for day in _days_around(date))
                recent = {word for board in near if board for word in board.required}
                if not (unused := [word for word in self.long_words if word[:_STEM] not in stems]):
                    unused, stems = self.long_words, set()
                with meter.alone():
                    boards[date] = self._day(date, boards.get(date), unused, recent, contains)
                stems.update(word[:_STEM] for word in self._long_ones(boards[date]))
                meter.advance()
        return [boards[date] for date in sorted(boards)]

    def _long_ones(self, board: DailyBoard) -> list[str]:
        return [word for word in board.required if len(letters(word)) >= (self.settings.longest_familiar or 0)]

    def _day(
        self, date: dt.date, old: DailyBoard | None, long_words: list[str], recent: set[str], contains: Sequence[str]
    ) -> DailyBoard:
        settings, weekday = self.settings, date.weekday()
        chance = random.Random(f"{settings.seed} {date} {old and old.grid.rows}")
        make = partial(self._board, date, chance, long_words, recent, contains)
        if self.aims and (aim := self.aims.week[weekday]):
            board = self._aimed(self.aims, aim, date, make, bool(contains))
        else:
            band = settings.weekday_bands[weekday] or (old and old.band) or chance.randint(1, BANDS)
            board = make(*settings.bands[min(band, BANDS)])
        return self.predicted(replace(board, extra=old.extra if old else {}))

    def _aimed(
        self, aims: Aims, aim: float, date: dt.date, make: Callable[..., DailyBoard], has_given: bool
    ) -> DailyBoard:
        """Boards are made as rich as the samples that come nearest, until one is near enough in all its measures."""
        (counts, forecast), weekday, tried = self._samples, date.weekday(), []
        aims.check_reach(forecast, [date])
        nearest = counts[np.argsort(forecast.cost[:, weekday], kind="stable")]
        for count in [*np.resize(nearest[:4], _AIMED_TRIES), *np.resize(nearest[:12], _MORE_AIMED_TRIES)]:
            board = make(*self._around(int(count)))
            one = aims.forecast(pd.DataFrame([self.words.measures(board)]))
            tried.append((one.distance[0, weekday], one.predicted[0, weekday], board))
            distance, predicted, board = min(tried, key=itemgetter(0))
            if distance <= (_NEAR if len(tried) < _AIMED_TRIES else 1):
                return board
        raise GaveUpError(
            f"No board was found for {board.weekday} {date} near its aim of {describe(aim)}: the "
            f"nearest has {describe(predicted)}. Change `aim`{', or `contains=`' * has_given}."
        )

    def predicted(self, day: DailyBoard) -> DailyBoard:
        """The day with its aim and what is predicted for it, if the calendar is aimed."""
        if not self.aims:
            return replace(day, aim=None, predicted=None)
        (aim,), (predicted,) = self.aims.on_days(pd.DataFrame([self.words.measures(day)]), [day.date])
        return replace(day, aim=aim, predicted=predicted)

    @cached_property
    def _samples(self) -> tuple[np.ndarray, Forecast]:
        """The counts of required words of some boards, and what is predicted for them."""
        assert self.aims and self.settings.required
        chance, boards = random.Random(self.settings.seed), []
        for count in np.geomspace(*self.settings.required, _SAMPLES).round().astype(int).tolist():
            with suppress(GaveUpError):
                boards.append(self._board(dt.date.min, chance, self.long_words, set(), (), *self._around(count)))
        table = pd.DataFrame(map(self.words.measures, boards), columns=list(MEASURES))
        return table["required"].to_numpy(), self.aims.forecast(table)

    def _around(self, count: int) -> tuple[int, int]:
        least, most = self.settings.required or (count, count)
        return max(least, count - 1), min(most, count + 1)

    def _board(
        self,
        date: dt.date,
        chance: random.Random,
        long_words: list[str],
        recent: set[str],
        contains: Sequence[str],
        least: int,
        most: int,
    ) -> DailyBoard:
        """A board with so many required words."""
        settings, rng = self.settings, np.random.default_rng(chance.getrandbits(64))
        is_recent = np.zeros_like(self.is_required)
        is_recent[[self.number[word] for word in recent if word in self.number]] = True
        limits = [
            Limit("required word", self.is_required, least, most),
            Limit("unfit word", self.is_unfit, most=0, weight=5),
        ]
        rule = Limit("rare form of a required word", self.is_stray, most=0, plural="rare forms of required words")
        # The later tries do without these. The first leaves the editor room to move a word.
        wishes = [
            Limit("required word", self.is_required, least + (most > least + 2), most - (most > least + 2)),
            Limit("recent word", is_recent, most=least // 5),
            Limit("inflected word", self.is_inflected, most=least // 3),
        ]
        given = spell_all(list(map(self.plain, contains)), self.shape, True, settings.qu)
        problem = "no way was found to lay the words without spelling an unfit one"
        for attempt in range(_TRIES):
            # The editor's own words may take the place of the long one, and do if there is no room for both.
            has_long = contains and (attempt >= _TRIES // 3 or max(map(len, given)) >= (settings.longest_familiar or 0))
            long_word = (
                None if has_long or not long_words else spell(self.plain(chance.choice(long_words)), settings.qu)
            )
            words = [*given, long_word] if long_word else given
            keeps_rule = attempt < _TRIES - 2  # the editor's own words may hold such a form
            wanted = [*limits, *[rule] * keeps_rule, *wishes * (attempt < _TRIES // 2)]
            layings = self._layings(words, self.is_unfit | self.is_stray & keeps_rule, chance)
            if words and not layings:
                continue
            goal = Goal(self.index, self.shape, True, self.mix, wanted, self.is_required, self.cells)
            bred = evolve(goal._replace(layings=layings.copy, parents=_PARENTS), _BUDGET * max(16, self.cells), rng, 1)
            if not bred.shortfalls:
                board = self.words.solved(
                    DailyBoard(date, None, from_cells(bred.cells, self.shape[1], self.lexicon.language))
                )
                return replace(board, band=settings.band_of(len(board.required)))
            problem = f"the nearest has {'; '.join(bred.shortfalls)}"
        fix = "Give other words in `contains=`" if contains else "Change `required=`, `longest_familiar=` or the size"
        raise GaveUpError(f"No board was found for {date}, in band {settings.band_of(least)}: {problem}. {fix}.")

    def _layings(self, words: list[Spelling], barred: np.ndarray, chance: random.Random) -> list[dict[int, str]]:
        """Ways to lay the words in which their own letters spell no barred word, which no search could mend."""
        layings = list(filter(None, (lay(words, self.shape, True, chance) for _ in range(_LAYINGS))))
        codes = self.index.encode([laying.get(cell, HOLE) for laying in layings for cell in range(self.cells)])
        counts = self._counts(codes, barred)
        return [laying for laying, count in zip(layings, counts, strict=True) if not count]

    def _counts(self, codes: np.ndarray, among: np.ndarray) -> np.ndarray:
        """For each board: how many of these words it holds."""
        sums = WordValues(among[:, None].astype(np.int64), among)
        return tally(self.index, codes.reshape(-1, *self.shape), sums, True, 1)[:, 0]


def _days_around(date: dt.date) -> range:
    return range(max(1, date.toordinal() - _RECENT), min(dt.date.max.toordinal(), date.toordinal() + _RECENT) + 1)
