"""What players did: a dashboard with a row a day, or a table of single plays."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.durations import read_seconds
from wordlab._files.numbers import BLANKS
from wordlab._tuning.sheets import Sheet, by_cell, distinct_cells, key_of

_SOLVE = "(solved?|solving|win|wins|won|success|completion|completed?|finish|finished|pass|clear)"
_SHARE = "(rate|ratio|share|fraction|pct|percent|percentage)"
_COUNT = "((n|num|number|no|count|total|unique|daily|active)_(of_)?)*"
_UNIT = "(s|secs?|seconds|ms|millis|milliseconds|m|mins?|minutes)"
_TIME = (
    "((solve|solving|completion|play)_)?(time|duration|elapsed|secs|seconds|minutes|ms)(_(taken|spent|to_solve))?"
    f"(_in)?(_{_UNIT}|(_h+)?_m+_s+)?"
)
_MEDIAN = "(median|med|typical|p50)"
# The names that each field goes by, the likeliest first
_NAMES = {
    "players": (
        f"{_COUNT}players?_count|{_COUNT}players",
        f"{_COUNT}((players_)?started|starts|plays|played|games(_played|_started)?)(_count)?",
        f"{_COUNT}(users|dau|participants|sessions|attempts|attempted)|n|count|total",
    ),
    "solved": (
        f"{_COUNT}(players_|users_|games_)?(solved|solvers|solves|wins?|won|winners)(_count|_by)?",
        f"{_COUNT}(players_|users_|games_|is_)?(solved|completed|completions|finished|success|successes)(_count)?",
        "outcome|result|status",
    ),
    "solve_rate": (f"{_SOLVE}_?({_SHARE}_?)+(in_pct)?|{_SHARE}_(of_players_)?{_SOLVE}", "rate"),
    "failed": (f"{_COUNT}(failed|fails|failures|lost|losses|unsolved|gave_up)", f"(fail|failure|loss)_{_SHARE}"),
    "seconds": (
        f"{_MEDIAN}_({_TIME}|{_UNIT})|{_TIME}_{_MEDIAN}(_{_UNIT})?",
        f"((mean|avg|average)_)?{_TIME}",
        rf"({_MEDIAN}|mean|avg|average)_(\w+_)?(time|duration)(_\w+)?",
    ),
}
_FIELDS = ("date", *_NAMES)
_WON = ("1", "1.0", "true", "t", "yes", "y", "solved", "won", "win", "success", "completed", "complete", "finished")
_LOST = ("0", "0.0", "false", "f", "no", "n", "unsolved", "lost", "loss", "lose", "fail", "failed", "failure")
_LEFT = ("gave up", "gave_up", "gave-up", "quit", "abandoned", "timeout", "unfinished", "incomplete", "skipped")
_FLAGS = dict.fromkeys(_WON, 1.0) | dict.fromkeys(_LOST + _LEFT, 0.0) | dict.fromkeys(BLANKS, np.nan)


def field_of(column: str) -> tuple[str, int] | None:
    """The field that a column's name suggests, and how far down the list of its names it is."""
    key = key_of(column)
    for field, names in _NAMES.items():
        for rank, name in enumerate((field, *names)):
            if re.fullmatch(name, key):
                return field, rank
    return None


class Results(Sheet):
    """`fields` has the column of each field that there is. A figure that is not known is NaN."""

    def __init__(self, given: Any, columns: Any, dates: dict[str, Any], **options: Any) -> None:
        columns = _checks.instance("columns", {} if columns is None else columns, Mapping, "{'players': 'Visitors'}")  # type: ignore[type-abstract]
        named = {_checks.one_of("A key of `columns`", field, _FIELDS): str(name) for field, name in columns.items()}
        keys = set(map(key_of, named.values()))
        super().__init__("results", given, lambda name: field_of(name) or key_of(name) in keys, **options)
        self.fields = {field: self.column(name) for field, name in named.items()}
        self._guess_fields()
        self.days = self.read_days(self.fields.get("date"), **dates)
        if "solved" in self.fields and key_of(self.fields.get("players", "")) in ("plays", "attempts"):
            # Beside an outcome such as "won", these may be the turns that one play took.
            outcomes = self.table[self.fields["solved"]]
            is_grouped = "date" in self.fields and not outcomes.to_frame().assign(_=self.days).duplicated().any()
            if not is_grouped and by_cell(outcomes, _FLAGS.__contains__).mean() >= 0.5:
                del self.fields["players"]

    def _guess_fields(self) -> None:
        fields = self.fields
        if "date" not in fields and (date := self.date_column()):
            fields["date"] = date
        guesses = sorted((guess, one) for one in self.table if one not in fields.values() and (guess := field_of(one)))
        for (field, rank), column in guesses:
            rivals = [other for guess, other in guesses if guess == (field, rank) and other != column]
            if rivals and field not in (*fields, "failed"):
                raise WordlabError(
                    f"In {self.name}, both {rivals[0]!r} and {column!r} could be the {field}. "
                    f"Choose, as in `columns={ {field: column} }`."
                )
            if not rivals:
                fields.setdefault(field, column)
        if not fields.keys() & {"solved", "solve_rate", "seconds"} and not fields.keys() >= {"players", "failed"}:
            raise WordlabError(
                f"Results need players and solved, or a solve_rate, or seconds, and {self.name} has {self.headings()}. "
                "Say which is which, as in `columns={'players': 'Visitors', 'solved': 'Winners'}`."
            )

    def figures(self, is_repeated: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
        """Each row's players, solve rate and seconds, and whether the rows are single plays.

        `is_repeated` says that most puzzles have several rows.
        """
        players, seconds, flags = self._counts("players"), self._seconds(), self._flags()
        are_plays = not (players > 1).any()
        if flags is not None and (are_plays or is_repeated):  # else a row for each outcome, with its players
            rate, seconds = flags, np.where(flags == 1, seconds, np.nan)
        else:
            players, rate = self._rate(players)
            are_plays = is_repeated and self.fields.keys() <= {"date", "seconds"}
        players = np.ones(len(players)) if are_plays else players
        return players, np.where(players == 0, np.nan, rate), np.where(players == 0, np.nan, seconds), are_plays

    def _rate(self, players: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The players, where other columns tell them, and the share of them who solved."""
        fields, stated = self.fields, self._shares("solve_rate")
        field = "solved" if "solved" in fields or "solve_rate" in fields else "failed"
        if field not in fields:
            return players, stated
        loose = self.numbers_in(fields[field], False)[0]
        if self._has_percent_sign(field).any() or (np.nan_to_num(loose).max() <= 1 and (loose % 1 > 0).any()):
            return players, self._shares(field) if field == "solved" else 1 - self._shares(field)
        counts = self._counts(field)
        if "players" not in fields and fields.keys() >= {"solved", "failed"}:
            players = counts + self._counts("failed")
        elif "players" not in fields and "solve_rate" in fields:
            return np.round(counts / np.where(stated > 0, stated, np.nan)), stated
        elif "players" not in fields and field == "solved":
            raise WordlabError(
                f"{fields[field]!r} in {self.name} counts who solved, but no column counts who played. "
                "Name it, as in `columns={'players': 'Visitors'}`."
            )
        self._check(field, counts > players, "which is more than its players. Mend it, or name the right `columns=`.")
        rate = (counts if field == "solved" else players - counts) / np.where(players > 0, players, np.nan)
        cause = f"which is not its {fields[field]!r} over its players. Leave one of the two columns out."
        self._check("solve_rate", np.abs(rate - stated) > 0.011, cause)
        return players, np.where(np.isnan(rate), stated, rate)

    def _check(self, field: str, wrong: np.ndarray, cause: str) -> None:
        self.refuse(self.fields.get(field), wrong, cause)

    def _numbers(self, field: str, whole: bool) -> np.ndarray:
        if field not in self.fields:
            return np.full(len(self.table), np.nan)
        numbers, is_text = self.numbers_in(self.fields[field], whole)
        self._check(field, is_text, "which is no number. Mend it, or leave the cell empty.")
        self._check(field, (numbers < 0) | (numbers > 1e12), "which cannot be. Mend it, or leave the cell empty.")
        return numbers

    def _counts(self, field: str) -> np.ndarray:
        counts = self._numbers(field, True)
        cause = "which is no whole number. If a point parts its thousands, give calibrate the file itself."
        self._check(field, counts % 1 > 0, cause)
        return counts

    def _has_percent_sign(self, field: str) -> np.ndarray:
        if field not in self.fields or self.table[self.fields[field]].dtype.kind != "O":
            return np.zeros(len(self.table), bool)
        return by_cell(self.table[self.fields[field]], lambda text: "%" in text)

    def _shares(self, field: str) -> np.ndarray:
        """From 0 to 1. Numbers without a sign are percentages if most of them are over 1."""
        numbers, signed = self._numbers(field, False), self._has_percent_sign(field)
        is_bare = ~signed & (numbers > 0)
        middle = np.median(numbers[is_bare]) if is_bare.any() else 0
        shares = np.where(signed | (middle > 1), numbers / 100, numbers)
        cause = "among percentages. Write them all in one way, or give it a % sign."
        self._check(field, is_bare & (numbers < 1) & (middle > 20), cause)
        self._check(field, shares > 1, "which is over 100%. Write all the rates in one way, such as 0.85 or 85%.")
        return shares

    def _flags(self) -> np.ndarray | None:
        """1 for a play that was solved and 0 for one that was not, or None if the results hold other numbers."""
        if "solved" not in self.fields or "solve_rate" in self.fields:
            return None
        flags = by_cell(self.table[self.fields["solved"]], lambda text: _FLAGS.get(text, -1), float)
        if (flags < 0).any() and np.isnan(self.numbers_in(self.fields["solved"])[0][flags < 0]).all():
            self._check("solved", flags < 0, "which is neither a count nor an outcome such as 'failed'. Mend it.")
        return None if (flags < 0).any() or np.isnan(flags).all() else flags

    def _seconds(self) -> np.ndarray:
        if (column := self.fields.get("seconds")) is None:
            return np.full(len(self.table), np.nan)
        cells = self.table[column]
        if cells.dtype.kind == "m":
            cells, column = cells.dt.total_seconds(), "seconds"
        codes, distinct, firsts = distinct_cells(cells)
        where = f"the column {column!r} of {self.name}"
        seconds = np.array(read_seconds(distinct, list(map(self.place, firsts)), where, column), float)[codes]
        return np.where(seconds > 0, seconds, np.nan)
