"""One day's board, and the settings of a calendar of them."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from wordlab import _checks
from wordlab._checks import counted
from wordlab._daily.week import WEEKDAYS, as_week
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Grid, as_shape
from wordlab.words import AUDIENCES, letters

BANDS = 7
MAX_CELLS = 64


@dataclass(frozen=True, repr=False)
class DailyBoard:
    """One day of a `BoardCalendar`. In a notebook it draws itself, with its words.

    Attributes
    ----------
    date : datetime.date
    band : int
        From 1, with the fewest required words, to 7.
    grid : Grid
    required, bonus : tuple of str
        Between them, every word of the list that is on the board, in alphabetical order.
    """

    date: dt.date
    band: int
    grid: Grid
    required: tuple[str, ...]
    bonus: tuple[str, ...]

    @property
    def longest(self) -> str:
        """The longest required word."""
        return max(self.required, key=lambda word: len(letters(word)), default="")

    def _heading(self) -> str:
        counts = f"{len(self.required):,} required and {counted(len(self.bonus), 'bonus word')}"
        return f"{WEEKDAYS[self.date.weekday()]} {self.date}, band {self.band}: {counts}"

    def __repr__(self) -> str:
        return f"<DailyBoard: {self._heading()}, on {'/'.join(self.grid.rows)}>"

    def _repr_html_(self) -> str:
        lists = (("Required", self.required), ("Bonus", self.bonus))
        words = "".join(f"<p><b>{name}:</b> {escape(', '.join(words)) or 'none'}</p>" for name, words in lists)
        return f"<p>{self._heading()}</p>{self.grid._repr_html_()}{words}"


@dataclass(frozen=True)
class BoardSettings:
    """The options of `schedule`, checked. `BoardMaker` settles those that are None."""

    rows: int
    cols: int
    required: tuple[int, int] | None
    longest_familiar: int | None
    weekday_bands: tuple[int | None, ...]
    min_length: int
    qu: bool
    audience: str
    require: tuple[str, ...]
    bonus: tuple[str, ...]
    seed: int

    def __post_init__(self) -> None:
        rows, cols = as_shape(self.rows, self.cols)
        if not 4 <= rows * cols <= MAX_CELLS:
            raise WordlabError(f"A daily board has 4 to {MAX_CELLS} cells, not {rows} by {cols}. Change `rows=`.")
        longest = self.longest_familiar
        vars(self).update(
            rows=rows,
            cols=cols,
            required=None if self.required is None else _counts(self.required),
            longest_familiar=None if longest is None else _checks.whole_number("longest_familiar", longest),
            weekday_bands=tuple(as_week(self.weekday_bands, BANDS)),
            min_length=_checks.whole_number("min_length", self.min_length, 2, rows * cols),
            qu=_checks.flag("qu", self.qu),
            audience=_checks.one_of("audience", self.audience, AUDIENCES),
            require=as_words("require", self.require),
            bonus=as_words("bonus", self.bonus),
            seed=_checks.whole_number("seed", self.seed),
        )

    @property
    def bands(self) -> list[tuple[int, int]]:
        """The least and the most required words of each band. Each is richer than the last by the same factor."""
        least, most = self.required or (1, BANDS)
        edges = [least]
        for band in range(1, BANDS + 1):
            even = round(least * ((most + 1) / least) ** (band / BANDS))
            edges.append(max(even, edges[-1] + 1))
        return [(low, high - 1) for low, high in pairwise(edges)]

    def moves(self) -> dict[str, bool]:
        return dict.fromkeys(self.require, True) | dict.fromkeys(self.bonus, False)


def as_words(name: str, words: object) -> tuple[str, ...]:
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise WordlabError(f"{name} must be a list of words, not {_checks.brief(words)}.")
    return tuple(sorted(set(words)))


def _counts(span: object) -> tuple[int, int]:
    ends = _checks.several("required", span)
    if len(ends) != 2:
        raise WordlabError(f"`required=` must be the least and the most, such as (20, 70), not {_checks.brief(span)}.")
    least = _checks.whole_number("The least of `required`", ends[0], 1, 10**6)
    most = _checks.whole_number("The most of `required`", ends[1], 1, 10**6)
    if most - least < BANDS - 1:
        raise WordlabError(
            f"Seven bands need seven counts, so `required=` must reach from {least} to {least + 6} or more."
        )
    return least, most
