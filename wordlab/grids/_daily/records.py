"""One day's board, and the settings of a calendar of them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import escape
from itertools import pairwise
from typing import Any

from wordlab import _checks
from wordlab._checks import counted
from wordlab._daily.records import DailyPuzzle, plain
from wordlab._daily.week import as_week
from wordlab._errors import WordlabError
from wordlab._tuning.aims import as_aim, as_calibration
from wordlab._tuning.calibration import Calibration
from wordlab.grids._board.grid import Grid, as_shape
from wordlab.words import AUDIENCES, letters
from wordlab.words._labels.bundled import SPELLINGS
from wordlab.words._text import as_word

BANDS = 7
MAX_CELLS = 64


@dataclass(frozen=True, repr=False)
class DailyBoard(DailyPuzzle):
    """One day of a `BoardCalendar`. In a notebook it draws itself, with its words.

    `band` runs from 1, with the fewest required words, to 7. `required` and `bonus` have between them every word of
    the list that is on the board, sorted. A board made elsewhere has no band, and no words until `BoardCalendar.rate`.
    `aim` and `predicted` are solve rates or seconds. `extra` has the other columns of a file that it was read from.
    """

    date: dt.date
    band: int | None
    grid: Grid
    required: tuple[str, ...] = ()
    bonus: tuple[str, ...] = ()
    aim: float | None = None
    predicted: float | None = None
    extra: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.instance("grid", self.grid, Grid, "Grid('pers/latg/sine/ters')")
        vars(self).update(required=_words("required", self.required), bonus=_words("bonus", self.bonus))
        if both := sorted(set(self.required).intersection(self.bonus)):
            raise WordlabError(f"{self.date} has {_checks.listed(both)} as both required and bonus.")

    @property
    def longest(self) -> str:
        """The longest required word."""
        return max(self.required, key=lambda word: len(letters(word)), default="")

    @property
    def _board(self) -> str:
        return "/".join(self.grid.rows)

    @property
    def _all_words(self) -> tuple[str, ...]:
        return self.required + self.bonus

    def _puzzle(self) -> tuple[str, ...]:
        return self._board, *self.required

    def _own_record(self) -> dict[str, Any]:
        return {"band": self.band, "grid": self.grid.cells, "required": self.required, "bonus": self.bonus}

    @classmethod
    def _from_record(cls, record: dict[str, Any], language: str) -> DailyBoard:
        words: Any = {
            name: [as_word(w, language) for w in _words(name, record[name])] for name in ("required", "bonus")
        }
        return cls(**record | words | {"grid": Grid(record["grid"], language)})

    def _heading(self) -> str:
        counts = f": {len(self.required):,} required and {counted(len(self.bonus), 'bonus word')}"
        return f"{self.weekday} {self.date}" + f", band {self.band}" * bool(self.band) + counts * bool(self._all_words)

    def __repr__(self) -> str:
        return f"<DailyBoard: {self._heading()}, on {self._board}>"

    def _repr_html_(self) -> str:
        lists = (("Required", self.required), ("Bonus", self.bonus))
        words = "".join(f"<p><b>{name}:</b> {escape(', '.join(words))}</p>" for name, words in lists if words)
        return f"<p>{self._heading()}</p>{self.grid._repr_html_()}{words}"


@dataclass(frozen=True)
class BoardSettings:
    """The options of `schedule`, checked. `BoardMaker` settles `required` and `longest_familiar` if they are None."""

    rows: int = 4
    cols: int = 4
    required: tuple[int, int] | None = None
    longest_familiar: int | None = None
    weekday_bands: tuple[int | None, ...] = (1, 2, 3, 4, 5, 6, 7)
    aim: tuple[float | None, ...] | None = None
    calibration: Calibration | None = None
    min_length: int = 4
    qu: bool = True
    accents: bool = True
    audience: str = "family"
    spelling: str = "american"
    require: tuple[str, ...] = ()
    bonus: tuple[str, ...] = ()
    seed: int = 0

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
            aim=as_aim(self.aim),
            calibration=as_calibration(self.calibration),
            min_length=_checks.whole_number("min_length", self.min_length, 2, rows * cols),
            qu=_checks.flag("qu", self.qu),
            accents=_checks.flag("accents", self.accents),
            audience=_checks.one_of("audience", self.audience, AUDIENCES),
            spelling=_checks.one_of("spelling", self.spelling, SPELLINGS),
            require=_words("require", self.require),
            bonus=_words("bonus", self.bonus),
            seed=_checks.whole_number("seed", self.seed),
        )

    def to_record(self) -> dict[str, Any]:
        return plain(vars(self))

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> BoardSettings:
        calibration: Any = record.get("calibration") and Calibration.from_record(record["calibration"])
        return cls(**record | {"calibration": calibration})

    @property
    def bands(self) -> dict[int, tuple[int, int]]:
        """The least and the most required words of each band. Each is richer than the last by the same factor."""
        if self.required is None:
            return {}
        least, most = self.required
        edges = [least]
        for band in range(1, BANDS + 1):
            even = round(least * ((most + 1) / least) ** (band / BANDS))
            edges.append(max(even, edges[-1] + 1))
        return {band: (low, high - 1) for band, (low, high) in enumerate(pairwise(edges), 1)}

    def band_of(self, count: int) -> int | None:
        return next((band for band, (least, most) in self.bands.items() if least <= count <= most), None)

    def moves(self) -> dict[str, bool]:
        return dict.fromkeys(self.require, True) | dict.fromkeys(self.bonus, False)

    def with_moves(self, moves: dict[str, bool]) -> BoardSettings:
        moves = self.moves() | moves
        return replace(self, require=tuple(filter(moves.get, moves)), bonus=tuple(w for w in moves if not moves[w]))


def _words(name: str, words: object) -> tuple[str, ...]:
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
