"""A calendar of boards, and the editor's changes to it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from html import escape
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._daily.week import dates_after, run_of_dates
from wordlab._errors import UnknownWordError, WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import write_text
from wordlab.grids._daily.files import WRITERS, Contents, read_fields, row, traced
from wordlab.grids._daily.maker import BoardMaker
from wordlab.grids._daily.records import BoardSettings, DailyBoard
from wordlab.grids._solve.required import Names, as_moves, moved
from wordlab.words import Lexicon, letters

_A_LEXICON = "Lexicon.default() or Lexicon.load(path)"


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
    min_length: int = 4,
    qu: bool = True,
    audience: str = "family",
    require: Names = (),
    bonus: Names = (),
    seed: int = 0,
) -> BoardCalendar:
    """A snaking board for each day, with few required words on Monday and many on Sunday.

    Each board is built around a long word of its own. It holds no blocked word, and every cell is in a required word.

    Parameters
    ----------
    start : date or str
        Such as "2027-01-04".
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
    min_length, qu, audience, require, bonus
        As in `split_words`.

    Raises
    ------
    WordlabError
        If an option is out of range.
    ImpossibleError, GaveUpError
        If the list has no suitable words, or no board was found for some day. The message says what to change.

    Examples
    --------
    >>> week = schedule(Lexicon.default(), "2027-01-04", days=7).to_frame()
    >>> list(week["band"]), week["required"].is_monotonic_increasing
    ([1, 2, 3, 4, 5, 6, 7], True)
    """
    dates, moves = (
        run_of_dates(start, days),
        as_moves(_checks.instance("lexicon", lexicon, Lexicon, _A_LEXICON), require, bonus),
    )
    given: Any = rows, cols, required, longest_familiar, weekday_bands, min_length, qu, audience, (), (), seed
    maker = BoardMaker(lexicon, _with_moves(BoardSettings(*given), moves))
    boards = tuple(maker.fill(dates, ()))
    return BoardCalendar(boards, maker.settings, lexicon.language, lexicon.name, lexicon.fingerprint)


@dataclass(frozen=True, repr=False)
class BoardCalendar(Contents):
    """Daily boards, from `schedule` or `BoardCalendar.load`. It is immutable: each edit returns a new one.

    ``calendar["2027-01-04"]`` is that day's `DailyBoard`.

    Attributes
    ----------
    days : tuple of DailyBoard
    language : str
    word_list, fingerprint : str
        The name and the fingerprint of the list that it was made on.
    """

    @property
    def settings(self) -> dict[str, Any]:
        """The options for `schedule` that new days follow, with the words that the editor has moved."""
        return asdict(self._settings)

    @property
    def bands(self) -> dict[int, tuple[int, int]]:
        """By band: the least and the most required words that a board is made with."""
        return dict(enumerate(self._settings.bands, 1))

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[DailyBoard]:
        return iter(self.days)

    def __getitem__(self, date: DateLike) -> DailyBoard:
        wanted = as_date("The date", date)
        for day in self.days:
            if day.date == wanted:
                return day
        raise WordlabError(
            f"There is no board for {wanted}. The days run from {self.days[0].date} to {self.days[-1].date}."
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each day.

        Returns
        -------
        DataFrame
            date, weekday, band, board (which `Grid` reads), the counts of required and bonus words, and the longest
            required word.
        """
        columns = ["date", "weekday", "band", "board", "required", "bonus", "longest"]
        return pd.DataFrame(map(row, self.days), columns=columns).astype({"date": "datetime64[s]"})

    def words(self) -> pd.DataFrame:
        """Each different word once, for an editor to read through.

        Returns
        -------
        DataFrame
            word, required, on how many days, and the first of them. The required words come first, and of those
            the most used.
        """
        uses = [(word, word in day.required, day.date) for day in self.days for word in day.required + day.bonus]
        table = pd.DataFrame(uses, columns=["word", "required", "date"]).astype({"date": "datetime64[s]"})
        table = table.groupby(["word", "required"], as_index=False).agg(days=("date", "size"), first=("date", "min"))
        return table.sort_values(["required", "days", "word"], ascending=[False, False, True], ignore_index=True)

    def move(self, *, require: Names = (), bonus: Names = (), date: DateLike | None = None) -> BoardCalendar:
        """Make bonus words required, and required words a bonus. The boards stay as they are.

        A warning names any day that is left with a cell in no required word, or with the count of another band.

        Parameters
        ----------
        date : date or str, optional
            Move them on this day alone. The default is every day, and the days that are made later too.

        Raises
        ------
        UnknownWordError
            If a word is on none of those boards.
        WordlabError
            If there is no such day, or a word is in both lists.
        """
        moves, chosen = moved(require, bonus, self.language), self.days if date is None else (self[date],)
        present = {word for day in chosen for word in day.required + day.bonus}
        if absent := [word for word in moves if word not in present]:
            where = "any board" if date is None else f"the board of {chosen[0].date}"
            hint = _checks.did_you_mean(absent[0], present) or " Check the spelling."
            raise UnknownWordError(f"{brief(absent[0])} is not on {where}.{hint}")
        changed = {day.date: after for day in chosen if (after := _moved(day, moves)) != day}
        self._warn_of(list(changed.values()))
        settings = _with_moves(self._settings, moves) if date is None else self._settings
        return replace(self, days=tuple(changed.get(day.date, day) for day in self.days), _settings=settings)

    def _warn_of(self, days: list[DailyBoard]) -> None:
        bands, qu = self.bands, self._settings.qu
        faults = {
            "a cell in no required word": [day for day in days if traced(day.grid, set(day.required), qu)[1]],
            "a count of required words outside the band": [
                day for day in days if not bands[day.band][0] <= len(day.required) <= bands[day.band][1]
            ],
        }
        for fault, found in faults.items():
            if found:
                dates = listed([day.date for day in found])
                warn(f"The move leaves {counted(len(found), 'day')} with {fault}: {dates}. A swap makes a new board.")

    def swap(self, lexicon: Lexicon, date: DateLike, *, contains: Names = ()) -> BoardCalendar:
        """Give one day a new board of the same band.

        Parameters
        ----------
        lexicon : Lexicon
            The list that the calendar was made on.
        contains : list of str
            Words to build the board around, as for a holiday. They are required on that day.

        Raises
        ------
        WordlabError
            If there is no such day, or a word is blocked, too short or not in the list.
        ImpossibleError, GaveUpError
            If the words do not fit, or no board was found.
        """
        day, words = self[date], list(map(self._checked(lexicon)._require, _checks.word_list("contains", contains)))
        if short := [word for word in words if len(letters(word)) < self._settings.min_length]:
            raise WordlabError(f"Words count from {self._settings.min_length} letters, so leave out {listed(short)}.")
        maker = BoardMaker(lexicon, _with_moves(self._settings, dict.fromkeys(words, True)))
        return replace(self, days=tuple(maker.fill([day.date], self.days, words)))

    def extend(self, lexicon: Lexicon, days: int) -> BoardCalendar:
        """Add days after the last, with the same settings and new long words.

        Parameters
        ----------
        lexicon : Lexicon
            The list that the calendar was made on.

        Raises
        ------
        WordlabError, GaveUpError
            As in `schedule`.
        """
        dates = dates_after(self.days[-1].date, days)
        return replace(self, days=tuple(BoardMaker(self._checked(lexicon), self._settings).fill(dates, self.days)))

    def _checked(self, lexicon: Lexicon) -> Lexicon:
        if _checks.instance("lexicon", lexicon, Lexicon, _A_LEXICON).language != self.language:
            raise WordlabError(f"The calendar's language is {self.language!r}. Give its own list, {self.word_list}.")
        if lexicon.fingerprint != self.fingerprint:
            warn(
                f"The calendar was made on {self.word_list}. Its new boards use {lexicon.name}, which has other words."
            )
        return lexicon

    @classmethod
    def load(cls, path: FileLike) -> BoardCalendar:
        """Read a calendar that was saved as JSON.

        Raises
        ------
        WordlabError
            If the file is no calendar of boards, or lists a word that is not on its board.
        """
        return cls(**read_fields(read_source(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the calendar in the format that the name ends in.

        Only .json loads again. A .csv is for reading through, and a .js or .mjs is a module for a game.

        Raises
        ------
        WordlabError
            If the name has another ending, or the file cannot be written.
        """
        if (format := as_path(path).suffix.lower()[1:].replace("mjs", "js")) not in WRITERS:
            raise WordlabError(f"Cannot tell the format of {brief(str(path))}. End the name in .json, .csv or .js.")
        write_text(path, self.dumps(format))

    def dumps(self, format: str = "json") -> str:
        """What `save` writes.

        Parameters
        ----------
        format : {"json", "csv", "js"}

        Raises
        ------
        WordlabError
            If the format is unknown.
        """
        return WRITERS[_checks.one_of("format", format, WRITERS)](self)

    def describe(self) -> str:
        """The days and their words in a sentence."""
        counts, settings = [len(day.required) for day in self.days], self._settings
        span = f"{min(counts):,}" + f" to {max(counts):,}" * (min(counts) < max(counts))
        return (
            f"{counted(len(self), 'board')} of {settings.rows} by {settings.cols} from {self.days[0].date} "
            f"to {self.days[-1].date}, with {span} required words."
        )

    def __repr__(self) -> str:
        return f"<BoardCalendar: {self.describe()}>"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.describe())}</p>{self.to_frame().to_html(index=False, max_rows=14, border=0)}"


def _moved(day: DailyBoard, moves: dict[str, bool]) -> DailyBoard:
    is_required = {word: moves.get(word, word in day.required) for word in sorted(day.required + day.bonus)}
    required = tuple(filter(is_required.get, is_required))
    return replace(day, required=required, bonus=tuple(word for word in is_required if not is_required[word]))


def _with_moves(settings: BoardSettings, moves: dict[str, bool]) -> BoardSettings:
    moves = settings.moves() | moves
    return replace(settings, require=tuple(filter(moves.get, moves)), bonus=tuple(w for w in moves if not moves[w]))
