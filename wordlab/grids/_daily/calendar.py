"""A calendar of boards, and the editor's changes to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._daily.calendar import DailyCalendar, count_column
from wordlab._daily.reading import read_calendar
from wordlab._daily.records import Options, is_within
from wordlab._daily.week import dates_after, run_of_dates
from wordlab._daily.writing import RATED_COLUMN, game_module
from wordlab._errors import UnknownWordError, WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike
from wordlab._files.source import FileLike, Source, read_source
from wordlab._tuning.aims import distance
from wordlab.grids._daily.maker import BoardMaker
from wordlab.grids._daily.reading import LAYOUT, WORD_COLUMNS
from wordlab.grids._daily.records import MAX_CELLS, BoardSettings, DailyBoard
from wordlab.grids._daily.words import BoardWords, traced
from wordlab.grids._solve.required import Names, as_moves, moved, with_forms
from wordlab.words import Lexicon, letters
from wordlab.words._labels.audience import vouch
from wordlab.words._lexicon import as_lexicon
from wordlab.words._text import language_code
from wordlab.words._unfit import unfit_words

_MODULE_VERSION = 1  # games read this format, so it only ever gains fields
_EDITABLE = tuple(name for name in vars(BoardSettings()) if name not in ("rows", "cols", "require", "bonus"))


def schedule(
    lexicon: Lexicon,
    start: DateLike,
    days: int = 365,
    *,
    rows: int = 4,
    cols: int | None = None,
    required: tuple[int, int] | None = None,
    longest_familiar: int | None = None,
    weekday_bands: Sequence[int | None] | None = (1, 2, 3, 4, 5, 6, 7),
    aim: object = None,
    calibration: object = None,
    min_length: int = 4,
    qu: bool = True,
    accents: bool = True,
    audience: str = "family",
    spelling: str = "american",
    require: Names = (),
    bonus: Names = (),
    seed: int = 0,
) -> BoardCalendar:
    """A snaking board for each day, with few required words on Monday and many on Sunday.

    Each board is built around a long word of its own. It holds no word that is blocked or suits no audience, and
    every cell is in a required word. The options from `min_length` to `bonus` are as in `split_words`.

    Parameters
    ----------
    rows, cols : int
        Up to 64 cells. The default is a square.
    required : (least, most), optional
        The required words of the poorest board of band 1, and of the richest of band 7. The default reaches from a
        middling random board of this size to the richest in two hundred.
    longest_familiar : int, optional
        The fewest letters of each board's long word, or 0 for none. The default is 8, and less for a small board or
        a list of short words.
    weekday_bands : sequence of 7, or None
        The bands from Monday to Sunday, each from 1 to 7. None is any band.
    aim : float, str or sequence of 7, optional
        In place of bands: a solve rate such as 0.8, or a time such as "2:30", for each weekday or for all.
    calibration : Calibration or path, optional
        What predicts those, from `wordlab.calibrate` on the table that `measure` gives.

    Examples
    --------
    >>> week = schedule(Lexicon.default(), "2027-01-04", days=7).to_frame()
    >>> list(week["band"]), week["required"].is_monotonic_increasing
    ([1, 2, 3, 4, 5, 6, 7], True)
    """
    dates, moves = run_of_dates(start, days), as_moves(as_lexicon(lexicon), require, bonus)
    given: Any = rows, cols, required, longest_familiar, weekday_bands, aim, calibration, min_length, qu, accents
    maker = BoardMaker(
        lexicon, replace(BoardSettings(*given), audience=audience, spelling=spelling, seed=seed).with_moves(moves)
    )
    about: Any = {"wordlist": lexicon.name, "fingerprint": lexicon.fingerprint, "language": lexicon.language}
    return BoardCalendar(tuple(maker.fill(dates, ())), settings=maker.settings, word_edits=lexicon.edits, **about)


@dataclass(frozen=True, repr=False)
class BoardCalendar(DailyCalendar[DailyBoard]):
    """Daily boards, from `schedule` or `BoardCalendar.load`. It is immutable: each edit returns a new one.

    ``calendar["2027-01-04"]`` is that day's `DailyBoard`, and a loop gives the `days` in order. ``in`` asks whether it
    has a date, or a word on some board. `settings` has the options of `schedule` that new boards follow, with the
    words that the editor has moved. Its other fields are as in `ladders.Calendar`.
    """

    _FORMAT = "wordlab-board-calendar", 2
    _DAY = DailyBoard
    _RECORDS = {"settings": BoardSettings.from_record}  # noqa: RUF012

    _: KW_ONLY
    settings: BoardSettings = field(default_factory=BoardSettings)

    def _settle(self) -> None:
        _checks.instance("settings", self.settings, BoardSettings, "another calendar's settings")

    @classmethod
    def load(
        cls,
        path: FileLike,
        language: str | None = None,
        *,
        day_first: bool | None = None,
        timezone: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> BoardCalendar:
        """Read a saved calendar, or a CSV, xlsx or JSON table of date and board, whose words `rate` then finds.

        The options are as in `ladders.Calendar.load`. A file that lists a word which is not on its board is refused.
        """
        options = Options(day_first=day_first, timezone=timezone, encoding=encoding, sheet=sheet)
        return cls._read(read_source(path), options | {"language": language_code(language or "en")})

    @classmethod
    def _read(cls, source: Source, options: Options) -> BoardCalendar:
        calendar = read_calendar(cls, LAYOUT, source, options)
        for day in calendar:
            words = set(day._all_words)
            if words and (absent := sorted(words - traced(day, words, calendar.settings)[0])):
                raise WordlabError(
                    f"In {source.name}, the board of {day.date} does not hold {listed(absent)}. Mend it."
                )
        if calendar.days and calendar.settings.required is None:  # made elsewhere, so new boards follow its last
            rows, cols = calendar.days[-1].grid.shape
            if 4 <= rows * cols <= MAX_CELLS:
                return replace(calendar, settings=replace(calendar.settings, rows=rows, cols=cols))
        return calendar

    @classmethod
    def _upgraded(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        if version > 1:
            return saved
        return saved | {
            "wordlist": saved["word_list"],
            "pins": [],
            "frozen_until": None,
            "word_edits": {},
            "history": [],
        }

    @property
    def bands(self) -> dict[int, tuple[int, int]]:
        """By band: the least and the most required words that a board is made with."""
        return self.settings.bands

    def describe(self) -> str:
        """The days and their words in a sentence."""
        if not self.days:
            return "No days."
        shapes, counts = {day.grid.shape for day in self}, [len(day.required) for day in self if day._all_words]
        size = " of {} by {}".format(*shapes.pop()) if len(shapes) == 1 else ""
        ends = " to ".join(f"{count:,}" for count in sorted({min(counts, default=0), max(counts, default=0)}))
        words = f", with {ends} required words" if counts else ", not yet rated"
        return f"{counted(len(self), 'board')}{size} from {self.days[0].date} to {self.days[-1].date}{words}."

    def words(self) -> pd.DataFrame:
        """Each word once, with its days and the first of them. Required words come first, the most used on top."""
        uses = [(word, word in day.required, day.date) for day in self for word in day._all_words]
        table = pd.DataFrame(uses, columns=["word", "required", "date"]).astype({"date": "datetime64[s]"})
        table = table.groupby(["word", "required"], as_index=False).agg(days=("date", "size"), first=("date", "min"))
        return table.sort_values(["required", "days", "word"], ascending=[False, False, True], ignore_index=True)

    # Edits

    def move(self, *, require: Names = (), bonus: Names = (), date: DateLike | None = None) -> BoardCalendar:
        """Make bonus words required, and required words a bonus, each with its plain forms. No board changes.

        They move on the `date` alone, or else on every day that is not frozen, and on those made later too.
        A warning names any day that `refill` would then give a new board.
        """
        moves, chosen = moved(require, bonus, self.language), self.days if date is None else (self._thawed(date),)
        present = {word for day in chosen for word in day._all_words}
        if absent := [word for word in moves if word not in present]:
            where = "any board" if date is None else f"the board of {chosen[0].date}"
            hint = _checks.did_you_mean(absent[0], present) or " Check the spelling."
            raise UnknownWordError(f"{brief(absent[0])} is not on {where}.{hint}")
        if not moves:
            return self
        every = with_forms(moves, Lexicon(present, self.language))
        changed = {day: new for day in chosen if not self._is_frozen(day.date) and (new := _moved(day, every)) != day}
        for fault, days in self._faults(changed.values(), self.settings).items():
            if days:
                dates = listed([day.date for day in days])
                warn(f"The move leaves {counted(len(days), 'day')} with {fault}: {dates}. A refill makes new boards.")
        settings = self.settings.with_moves(moves) if date is None else self.settings
        days_now = tuple(changed.get(day, day) for day in self)
        return self._edited(f"Move {listed(list(moves))}", days=days_now, settings=settings)

    def swap(self, lexicon: Lexicon, date: DateLike, *, contains: Names = ()) -> BoardCalendar:
        """Give one day a new board, in its band or near its aim.

        `contains` has words to build it around, as for a holiday. They are required on that day, which is then pinned.
        """
        day, lexicon = self._thawed(date), self._own_list(lexicon)
        words = list(map(lexicon._require, _checks.word_list("contains", contains)))
        if short := [word for word in words if len(letters(word)) < self.settings.min_length]:
            raise WordlabError(f"Words count from {self.settings.min_length} letters, so leave out {listed(short)}.")
        maker = BoardMaker(lexicon, self.settings.with_moves(dict.fromkeys(words, True)))
        pins = {*self.pins, day.date} if words else set(self.pins) - {day.date}
        return self._filled(f"Swap {day.date}", maker, maker.fill([day.date], self.days, words), pins=pins)

    def extend(self, lexicon: Lexicon, days: int, **options: Any) -> BoardCalendar:
        """Add days after the last. Options of `schedule`, such as `aim` and `calibration`, hold from here on."""
        if not self.days:
            raise WordlabError("The calendar has no last day to go on from. Make one with grids.schedule.")
        dates, maker = dates_after(self.days[-1].date, days), BoardMaker(self._own_list(lexicon), self._with(options))
        return self._filled(f"Extend by {counted(len(dates), 'day')}", maker, maker.fill(dates, self.days))

    def refill(self, lexicon: Lexicon, **options: Any) -> BoardCalendar:
        """Give a new board to each day that needs one, unless it is frozen or pinned.

        Those are the days that hold an unfit word, have a cell in no required word, or miss their band or their aim.
        Options of `schedule`, such as `aim` and `calibration`, hold from here on.
        """
        maker = BoardMaker(self._own_list(lexicon), self._with(options))
        settings, days = maker.settings, self._rated(maker.words)
        days = [day if self._is_frozen(day.date) else maker.predicted(day) for day in days]
        free = [day for day in days if not self._is_fixed(day.date)]
        stale = {day.date for found in self._faults(free, settings).values() for day in found}
        for day in free:
            band = settings.weekday_bands[day.date.weekday()]
            misses = distance(day.aim, day.predicted) > 1 if day.aim else day.band and band not in (None, day.band)
            if misses or traced(day, maker.words.unfit, settings)[0]:
                stale.add(day.date)
        return self._filled(f"Refill {counted(len(stale), 'day')}", maker, maker.fill(sorted(stale), days))

    def rate(self, lexicon: Lexicon, **options: Any) -> BoardCalendar:
        """Find the words of each board in the list, and split them as `split_words` does. No board changes.

        A frozen day that has words keeps them. The options are those of `schedule`, such as `min_length`.
        """
        lexicon, settings = self._own_list(lexicon), self._with(options)
        vouch(self.language, settings.audience)
        days = self._rated(BoardWords(lexicon, settings))
        return self._edited("Rate", days=days, settings=settings, **self._about(lexicon))

    def _rated(self, words: BoardWords) -> list[DailyBoard]:
        """The editor's moves on single days last, unless the rule for required words has changed."""
        same_rule = all(
            getattr(words.settings, name) == getattr(self.settings, name) for name in ("audience", "spelling")
        )
        return [
            day
            if self._is_frozen(day.date) and day._all_words
            else words.solved(day if same_rule else replace(day, required=(), bonus=()))
            for day in self
        ]

    def _faults(self, days: Iterable[DailyBoard], settings: BoardSettings) -> dict[str, list[DailyBoard]]:
        """Of the boards that wordlab made."""
        made = [day for day in days if day.band]
        return {
            "a cell in no required word": [day for day in made if traced(day, day.required, settings)[1]],
            "a count of required words outside the band": [
                day
                for day in made
                if not day.aim and settings.bands and settings.band_of(len(day.required)) != day.band
            ],
        }

    def _thawed(self, date: DateLike) -> DailyBoard:
        if self._is_frozen((day := self[date]).date):
            raise WordlabError(f"{day.date} is frozen. Choose a day after {self.frozen_until}, or unfreeze first.")
        return day

    def _with(self, options: dict[str, Any]) -> BoardSettings:
        for name in options:
            _checks.one_of("An option", name, _EDITABLE)
        return replace(self.settings, **options)

    def _filled(self, note: str, maker: BoardMaker, days: list[DailyBoard], **changes: Any) -> BoardCalendar:
        if doubled := self._doubled_dates():
            raise WordlabError(f"The calendar has more than one board on {listed(doubled)}. Keep one in its file.")
        settings = replace(maker.settings, require=self.settings.require, bonus=self.settings.bonus)
        return self._edited(note, days=days, settings=settings, **self._about(maker.lexicon), **changes)

    def _own_list(self, lexicon: Lexicon) -> Lexicon:
        """The list with the changes that the editor made to it earlier. Its own changes come last."""
        if as_lexicon(lexicon).language != self.language:
            raise WordlabError(f"The calendar's language is {self.language!r}. Give a list in that language.")
        if not is_within(self.word_edits, lexicon.edits):
            with collect_warnings():
                lexicon = lexicon.edit(**self.word_edits).edit(**lexicon.edits)
        if self.fingerprint not in (None, lexicon.fingerprint) and lexicon.edits == self.word_edits:
            warn(f"The calendar was made on {self.wordlist}. This uses {lexicon.name}, which has other words.")
        return lexicon

    def _about(self, lexicon: Lexicon) -> dict[str, Any]:
        return {"wordlist": lexicon.name, "fingerprint": lexicon.fingerprint, "word_edits": lexicon.edits}

    # Tables and exports

    def _has_word(self, word: str) -> bool:
        return any(word in day._all_words for day in self)

    def _figures(self) -> dict[str, list[Any]]:
        return {
            "band": [day.band for day in self],
            "board": [day._board for day in self],
            **{name: [len(getattr(day, name)) if day._all_words else None for day in self] for name in WORD_COLUMNS},
            "longest": [day.longest for day in self],
        }

    def _columns(self) -> dict[str, Any]:
        texts = ("board", "longest")
        return {
            name: pd.Series(cells, dtype=str) if name in texts else count_column(cells)
            for name, cells in self._figures().items()
        }

    def _measures(self) -> dict[str, tuple[str, bool]]:
        return {"required": ("Required words", True), "bonus": ("Bonus words", True)}

    def _cells(self) -> dict[str, list[Any]]:
        words = {column: [" ".join(getattr(day, name)) for day in self] for name, column in WORD_COLUMNS.items()}
        return self._figures() | words | {RATED_COLUMN: [day._board * bool(day._all_words) for day in self]}

    def _objections(self, lexicon: Lexicon | None) -> dict[str, list[DailyBoard]]:
        words = {word for day in self for word in day._all_words}
        labels = Lexicon(words or ["a"], self.language)
        unfit = (unfit_words(labels, self.settings.audience, snake=True) & words) - {
            *self.word_edits.get("unblock", ())
        }
        unfit |= self._blocked(words, lexicon)
        days = [day for day in self if not unfit.isdisjoint(day._all_words) and not self._is_frozen(day.date)]
        found = listed(sorted({word for day in days for word in unfit.intersection(day._all_words)}))
        return {
            "The words of {} are not known. Use calendar.rate(lexicon) first.": [d for d in self if not d._all_words],
            f"A word that is blocked or suits no audience is on {{}}: {found}. Refill, or swap those days.": days,
        }

    def _module(self, days: Iterable[DailyBoard]) -> str:
        settings = self.settings

        def puzzle(day: DailyBoard) -> dict[str, Any]:
            cells = [["qu" if settings.qu and cell == "q" else cell for cell in row] for row in day.grid.cells]
            return {"band": day.band, "cells": cells, "required": day.required, "bonus": day.bonus}

        rules = {
            "rows": settings.rows,
            "cols": settings.cols,
            "minLength": settings.min_length,
            "accents": settings.accents,
        }
        facts = {"language": self.language, "rules": rules, "bands": list(self.bands.values())}
        return game_module(
            "letter boards", {"formatVersion": _MODULE_VERSION, **facts}, ((day.date, puzzle(day)) for day in days)
        )


def _moved(day: DailyBoard, moves: dict[str, bool]) -> DailyBoard:
    required = {word for word in day._all_words if moves.get(word, word in day.required)}
    return replace(day, required=tuple(required), bonus=tuple(set(day._all_words) - required))
