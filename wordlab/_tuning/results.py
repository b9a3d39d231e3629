"""What players did: a dashboard with a row a day, or a table of single plays."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.durations import read_seconds
from wordlab._files.numbers import BLANKS
from wordlab._tuning.sheets import Reading, Sheet, as_sheet, distinct_cells, key_of

_SOLVE = "(solved?|solving|win|wins|won|success|completion|completed?|finish|finished|pass|clear)"
_SHARE = "(rate|ratio|share|fraction|pct|percent|percentage)"
_COUNT = "((n|num|number|no|count|total|unique|daily|active)_(of_)?)*"
_UNIT = "(s|secs?|seconds|ms|millis|milliseconds|m|mins?|minutes)"
_TIME = "((solve|solving|completion|play)_)?(time|duration|elapsed|secs|seconds|minutes|ms)(_(taken|spent|to_solve))?"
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
    "failed": (f"{_COUNT}(failed|fails|failures|lost|losses|unsolved|gave_up)",),
    "seconds": (
        f"(median|med|typical|p50)_({_TIME}(_in)?(_{_UNIT}|(_h+)?_m+_s+)?|{_UNIT})|{_TIME}_(median|p50)(_{_UNIT})?",
        f"((mean|avg|average)_)?{_TIME}(_in)?(_{_UNIT}|(_h+)?_m+_s+)?",
    ),
}
FIELDS = ("date", *_NAMES)
_WON = ("1", "1.0", "true", "t", "yes", "y", "solved", "won", "win", "success", "completed", "complete", "finished")
_LOST = ("0", "0.0", "false", "f", "no", "n", "unsolved", "lost", "loss", "lose", "fail", "failed", "failure")
_LEFT = ("gave up", "gave_up", "gave-up", "quit", "abandoned", "timeout", "unfinished", "incomplete", "skipped")
_FLAGS = dict.fromkeys(_WON, 1.0) | dict.fromkeys(_LOST + _LEFT, 0.0) | dict.fromkeys(BLANKS, np.nan)
_TOTAL = re.compile(r"(?i)\W*((grand|sub|week(ly)?|month(ly)?|overall)\W*)?(totals?|sum|average|avg|overall)(\W.*)?")


class Results(NamedTuple):
    sheet: Sheet
    fields: dict[str, str]  # the column of each field that it has
    days: np.ndarray  # for each row, since 1970


class Figures(NamedTuple):
    """For some rows of the results. One that is not known is NaN."""

    players: np.ndarray
    solve_rate: np.ndarray
    seconds: np.ndarray
    are_plays: bool


def field_of(column: str) -> tuple[str, int] | None:
    """The field that a column's name suggests, and how far down the list of its names it is."""
    key = key_of(column)
    fitting = (
        (field, rank) for field, names in _NAMES.items() for rank, one in enumerate(names) if re.fullmatch(one, key)
    )
    return next(fitting, None)


def read_results(results: Any, columns: object, reading: Reading) -> Results:
    named = {} if columns is None else _checks.instance("columns", columns, Mapping, "{'players': 'Visitors'}")  # type: ignore[type-abstract]
    if not named.keys() <= set(FIELDS) and set(map(str, named.values())) <= set(FIELDS):
        named = {field: name for name, field in named.items()}  # as DataFrame.rename has it
    named = {_checks.one_of("A key of `columns`", field, FIELDS): key_of(str(name)) for field, name in named.items()}

    sheet = as_sheet("results", results, reading, lambda name: field_of(name) or key_of(name) in named.values())
    fields = _find_fields(sheet, named)
    days = sheet.days(fields["date"], reading) if "date" in fields else np.full(len(sheet.table), np.nan)
    if "solved" in fields and key_of(fields.get("players", "")) in ("plays", "attempts"):
        # Beside an outcome such as "won", these may be the turns that one play took.
        outcomes = sheet.table[fields["solved"]]
        is_grouped = not np.isnan(days).all() and not outcomes.to_frame().assign(_=days).astype(str).duplicated().any()
        if not is_grouped and sheet.mostly(fields["solved"], lambda cell: cell.lower() in _FLAGS):
            del fields["players"]
    return Results(sheet, fields, days)


def is_total(cell: object) -> bool:
    return isinstance(cell, str) and _TOTAL.fullmatch(cell) is not None


def figures_of(results: Results, rows: np.ndarray, puzzles: int) -> Figures:
    """Only these rows are read, so a footer does no harm. They belong to so many puzzles."""
    sheet, fields = results.sheet._replace(table=results.sheet.table.iloc[rows]), results.fields
    nothing = np.full(len(rows), np.nan)
    players = _counts(sheet, fields["players"]) if "players" in fields else nothing
    seconds = _seconds(sheet, fields["seconds"]) if "seconds" in fields else nothing
    rate = _shares(sheet, fields["solve_rate"]) if "solve_rate" in fields else nothing
    flags = _flags(sheet, fields["solved"]) if "solved" in fields and "solve_rate" not in fields else None
    is_counted, is_repeated = bool((players > 1).any()), len(rows) > 1.5 * puzzles
    if flags is not None and not is_counted:
        return Figures(np.ones(len(rows)), flags, np.where(flags == 1, seconds, np.nan), True)
    if fields.keys() <= {"date", "seconds"} and is_repeated:
        return Figures(np.ones(len(rows)), nothing, seconds, True)
    if flags is not None and is_repeated:  # a row for each outcome, with its players
        rate, seconds = flags, np.where(flags == 1, seconds, np.nan)
    elif "solved" in fields:
        players, rate = _from_solved(sheet, fields, players, rate)
    elif "failed" in fields and "solve_rate" not in fields:
        failed = _counts(sheet, fields["failed"])
        sheet.refuse(fields["failed"], failed > players, "which is more than its players. Mend it.")
        rate = 1 - failed / np.where(players > 0, players, np.nan)
    return Figures(players, np.where(players == 0, np.nan, rate), np.where(players == 0, np.nan, seconds), False)


def _from_solved(
    sheet: Sheet, fields: dict[str, str], players: np.ndarray, rate: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    column = fields["solved"]
    loose = sheet.numbers(column, False)[0]
    if _has_percent_sign(sheet, column).any() or (np.nan_to_num(loose).max() <= 1 and (loose % 1 > 0).any()):
        return players, _shares(sheet, column)
    solved = _counts(sheet, column)
    if "players" not in fields and "failed" in fields:
        players = solved + _counts(sheet, fields["failed"])
    elif "players" not in fields and "solve_rate" in fields:
        return np.round(solved / np.where(rate > 0, rate, np.nan)), rate
    elif "players" not in fields:
        raise WordlabError(
            f"{column!r} in {sheet.name} counts who solved, but no column counts who played. "
            "Name it, as in `columns={'players': 'Visitors'}`."
        )
    sheet.refuse(column, solved > players, "which is more than its players. Mend it, or name the right `columns=`.")
    counted = solved / np.where(players > 0, players, np.nan)
    if "solve_rate" in fields:
        cause = f"which is not its {column!r} over its players. Leave one of the two columns out."
        sheet.refuse(fields["solve_rate"], np.abs(counted - rate) > 0.011, cause)
    return players, np.where(np.isnan(counted), rate, counted)


def _find_fields(sheet: Sheet, named: dict[str, str]) -> dict[str, str]:
    have, fields = listed([brief(column) for column in sheet.table], 12), {}
    for field, key in named.items():
        if not (found := [column for column in sheet.table if key_of(column) == key]):
            raise WordlabError(f"There is no column {key!r} in {sheet.name}, which has {have}. Mend `columns=`.")
        fields[field] = found[0]
    if "date" not in fields and (date := sheet.date_column()):
        fields["date"] = date
    guesses = {column: guess for column in sheet.table if column not in fields.values() and (guess := field_of(column))}
    for field in [field for field in _NAMES if field not in fields]:
        ranks = {column: -(key_of(column) == field) or rank for column, (one, rank) in guesses.items() if one == field}
        best = [column for column, rank in ranks.items() if rank == min(ranks.values())]
        if len(best) > 1 and field != "failed":
            raise WordlabError(
                f"In {sheet.name}, both {best[0]!r} and {best[1]!r} could be the {field}. "
                f"Choose, as in `columns={ {field: best[0]} }`."
            )
        fields |= dict.fromkeys([field][: len(best)], best[0]) if len(best) == 1 else {}
    if not fields.keys() & {"solved", "solve_rate", "seconds"} and not fields.keys() >= {"players", "failed"}:
        raise WordlabError(
            f"Results need players and solved, or a solve_rate, or seconds. The columns of {sheet.name} are {have}. "
            "Say which is which, as in `columns={'players': 'Visitors', 'solved': 'Winners'}`."
        )
    return fields


def _numbers(sheet: Sheet, column: str, whole: bool) -> np.ndarray:
    numbers, is_text = sheet.numbers(column, whole)
    sheet.refuse(column, is_text, "which is no number. Mend it, or leave the cell empty.")
    sheet.refuse(column, (numbers < 0) | (numbers > 1e12), "which cannot be. Mend it, or leave the cell empty.")
    return numbers


def _counts(sheet: Sheet, column: str) -> np.ndarray:
    counts = _numbers(sheet, column, True)
    cause = "which is no whole number. If a point parts its thousands, give calibrate the file itself."
    sheet.refuse(column, counts % 1 > 0, cause)
    return counts


def _has_percent_sign(sheet: Sheet, column: str) -> np.ndarray:
    if sheet.table[column].dtype.kind in "biuf":
        return np.zeros(len(sheet.table), bool)
    codes, cells = distinct_cells(sheet.table[column])
    return np.array(["%" in str(cell) for cell in cells], bool)[codes]


def _shares(sheet: Sheet, column: str) -> np.ndarray:
    """From 0 to 1. Numbers without a sign are percentages if most of them are over 1."""
    numbers, signed = _numbers(sheet, column, False), _has_percent_sign(sheet, column)
    bare = numbers[~signed & (numbers > 0)]
    in_percent = len(bare) > 0 and np.median(bare) > 1
    shares = np.where(signed | in_percent, numbers / 100, numbers)
    is_mixed = ~signed & (numbers > 0) & (numbers < 1) & (in_percent and np.median(bare) > 20)
    sheet.refuse(column, is_mixed, "among percentages. Write them all in one way, or give it a % sign.")
    sheet.refuse(column, shares > 1, "which is over 100%. Write all the rates in one way, such as 0.85 or 85%.")
    return shares


def _flags(sheet: Sheet, column: str) -> np.ndarray | None:
    """1 for a play that was solved and 0 for one that was not, or None if the column holds other numbers."""
    codes, cells = distinct_cells(sheet.table[column])
    flags = np.array([_FLAGS.get(str(cell).strip().lower(), -1) for cell in cells])[codes]
    if (flags < 0).any() and np.isnan(sheet.numbers(column)[0][flags < 0]).all():
        sheet.refuse(
            column, flags < 0, "which is neither a count nor an outcome such as 'solved' or 'failed'. Mend it."
        )
    return None if (flags < 0).any() or np.isnan(flags).all() else flags


def _seconds(sheet: Sheet, column: str) -> np.ndarray:
    if sheet.table[column].dtype.kind == "m":
        seconds = sheet.table[column].dt.total_seconds().to_numpy()
    else:
        codes, cells = distinct_cells(sheet.table[column])
        places = [sheet.place(row) for row in np.unique(codes, return_index=True)[1]]
        seconds = np.array(read_seconds(cells, places, f"the column {column!r} of {sheet.name}", column), float)[codes]
    return np.where(seconds > 0, seconds, np.nan)
