"""Make one day's board, under a calendar's settings."""

from __future__ import annotations

import datetime as dt
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from wordlab._checks import listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import from_cells
from wordlab.grids._board.mixes import as_mix
from wordlab.grids._daily.records import BANDS, BoardSettings, DailyBoard
from wordlab.grids._solve.evolution import Goal, Limit, evolve, with_letters
from wordlab.grids._solve.kernels import WordValues
from wordlab.grids._solve.laying import lay, spell, spell_all
from wordlab.grids._solve.required import required_words
from wordlab.grids._solve.runners import SnakeSearch, tally
from wordlab.grids._solve.trie import TrieIndex, index_of
from wordlab.words import Lexicon, letters

_TRIES, _BUDGET = 12, 12_000  # for each day: long words, and boards around each
_LAYINGS = 20
_LONG_WORDS = 2000
_RECENT = 7  # days, whose words should not come back much
_STEM = 5  # letters: long words that start alike, as STATION and STATIONED do, count as one
_SHORTEST_BLOCKED = 3  # a player sees such a word even where it is too short to count


class BoardMaker:
    """The search knows only the required and the blocked words, which makes it several times as quick."""

    def __init__(self, lexicon: Lexicon, settings: BoardSettings) -> None:
        self.lexicon, self.shape, self.cells = lexicon, (settings.rows, settings.cols), settings.rows * settings.cols
        blocked = {
            w for w in lexicon._blocked_words() if len(letters(w)) >= min(_SHORTEST_BLOCKED, settings.min_length)
        }
        if refused := sorted(blocked.intersection(settings.require)):
            raise WordlabError(f"No board may hold a blocked word: {listed(refused)}. Use lexicon.edit(unblock=...).")
        chosen = required_words(lexicon, settings.audience).union(filter(lexicon.__contains__, settings.require))
        self.required = {w for w in chosen - blocked - set(settings.bonus) if len(letters(w)) >= settings.min_length}
        if not self.required:
            raise ImpossibleError(
                f"{lexicon.name} has no familiar word of {settings.min_length} letters or more. Lower `min_length=`."
            )
        index = TrieIndex(self.required | blocked)
        self.is_required = np.array([word in self.required for word in index.words])
        self.is_blocked = np.array([word in blocked for word in index.words])
        self.is_inflected = self.is_required & lexicon._flags("inflected", index.words)
        self.number = {word: number for number, word in enumerate(index.words)}

        familiar = as_mix("frequencies", lexicon._derive(self.required), lexicon.language)
        self.mix = with_letters(familiar, (cell for word in self.required for cell in spell(word, False) or ()))
        self.index = index.for_cells(self.mix.letters, settings.qu)
        self.everything = SnakeSearch(index_of(lexicon).for_cells(self.mix.letters, settings.qu))
        self.settings = replace(
            settings,
            required=settings.required or self._usual_counts(),
            longest_familiar=self._usual_longest() if settings.longest_familiar is None else settings.longest_familiar,
        )
        self.long_words = self._long_words()

    def _usual_counts(self) -> tuple[int, int]:
        """From a middling random board to one of the richest."""
        boards = self.index.encode(self.mix.letters)[self.mix.roll_many(2000, self.cells, np.random.default_rng(0))]
        sums = WordValues(self.is_required[:, None].astype(np.int64), self.is_required)
        counts = tally(self.index, boards.reshape(-1, *self.shape), sums, True, 1)[:, 0]
        least = max(self.cells // 3, int(np.median(counts)), 1)
        return least, max(least + 2 * BANDS - 1, int(np.quantile(counts, 0.995)))

    def _usual_longest(self) -> int:
        return max(1, min(8, self.cells - 2, int(np.quantile(self.index.lengths[self.is_required], 0.9))))

    def _long_words(self) -> list[str]:
        """The words to build boards around. If there is a choice, they are well known, uninflected and not too long."""
        least, lengths = self.settings.longest_familiar or 0, self.index.lengths
        fits = self.is_required & (lengths >= least) & (lengths <= self.cells)
        plain = fits & ~self.is_inflected & (lengths <= min(least + 2, self.cells - 2))
        words = [self.index.words[number] for number in np.flatnonzero(plain if plain.any() else fits)]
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
                    boards[date] = self._make(date, boards.get(date), unused, recent, contains)
                stems.update(word[:_STEM] for word in self._long_ones(boards[date]))
                meter.advance()
        return [boards[date] for date in sorted(boards)]

    def _long_ones(self, board: DailyBoard) -> list[str]:
        return [word for word in board.required if len(letters(word)) >= (self.settings.longest_familiar or 0)]

    def _make(
        self, date: dt.date, old: DailyBoard | None, long_words: list[str], recent: set[str], contains: Sequence[str]
    ) -> DailyBoard:
        settings = self.settings
        chance = random.Random(f"{settings.seed} {date} {old and old.grid.rows}")
        rng = np.random.default_rng(chance.getrandbits(64))
        band = old.band if old else settings.weekday_bands[date.weekday()] or chance.randint(1, BANDS)
        least, most = settings.bands[band - 1]
        is_recent = np.zeros_like(self.is_required)
        is_recent[[self.number[word] for word in recent if word in self.number]] = True
        limits = [
            Limit("required word", self.is_required, least, most),
            Limit("blocked word", self.is_blocked, most=0, weight=5),
        ]
        # The later tries do without these. The first leaves the editor room to move a word.
        wishes = [
            Limit("required word", self.is_required, least + (most > least + 2), most - (most > least + 2)),
            Limit("recent word", is_recent, most=least // 5),
            Limit("inflected word", self.is_inflected, most=least // 3),
        ]
        given, problem = spell_all(contains, self.shape, True, settings.qu), "no way was found to lay the words"
        for attempt in range(_TRIES):
            # The editor's own words may take the place of the long one, and do if there is no room for both.
            has_long = contains and (attempt >= _TRIES // 3 or max(map(len, given)) >= (settings.longest_familiar or 0))
            long_word = None if has_long or not long_words else spell(chance.choice(long_words), settings.qu)
            words = [*given, long_word] if long_word else given
            layings = list(filter(None, (lay(words, self.shape, True, chance) for _ in range(_LAYINGS))))
            if words and not layings:
                continue
            wanted = [*limits, *wishes] if attempt < _TRIES // 2 else limits
            goal = Goal(self.index, self.shape, True, self.mix, wanted, self.is_required, self.cells)
            bred = evolve(goal._replace(layings=partial(list, layings)), _BUDGET, rng, threads=1)
            if not bred.shortfalls:
                return self._solved(date, band, bred.cells)
            problem = f"the nearest has {'; '.join(bred.shortfalls)}"
        fix = "Give other words in `contains=`" if contains else "Change `required=`, `longest_familiar=` or the size"
        raise GaveUpError(f"No board was found for {date}, in band {band}: {problem}. {fix}.")

    def _solved(self, date: dt.date, band: int, cells: list[str]) -> DailyBoard:
        index = self.everything.index
        found = self.everything.solve(index.encode(cells).reshape(self.shape)).words
        words = [index.words[number] for number in found[index.lengths[found] >= self.settings.min_length]]
        required = tuple(word for word in words if word in self.required)
        bonus = tuple(word for word in words if word not in self.required)
        return DailyBoard(date, band, from_cells(cells, self.shape[1], self.lexicon.language), required, bonus)


def _days_around(date: dt.date) -> range:
    return range(max(1, date.toordinal() - _RECENT), min(dt.date.max.toordinal(), date.toordinal() + _RECENT) + 1)
