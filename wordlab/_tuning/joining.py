"""Give each puzzle its results."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.numbers import BLANKS
from wordlab._tuning.measures import ID, Puzzles
from wordlab._tuning.results import Figures, Results, figures_of, is_total
from wordlab._tuning.sheets import as_dates, distinct_cells, key_of

TOTAL = "is a total"
_REMARKS = re.compile(r"weekday|day|day_of_week|dow|example|notes?|comments?|remarks?")


class Joined(NamedTuple):
    """The puzzles that have results, in the order of their dates. A figure that is not known is NaN."""

    rows: np.ndarray  # in the table of puzzles
    days: np.ndarray
    players: np.ndarray
    solve_rate: np.ndarray
    seconds: np.ndarray
    unmatched: pd.DataFrame
    keys: list[str]  # the columns of the puzzles that they were joined by


class _Key(NamedTuple):
    columns: list[str]  # of the puzzles
    ours: np.ndarray  # as text, for each puzzle
    theirs: np.ndarray  # for each row of the results


def join(puzzles: Puzzles, results: Results, on: object) -> Joined:
    keys = _choose_keys(puzzles, results, on)
    ours, theirs = _combined([key.ours for key in keys]), _combined([key.theirs for key in keys])
    row_of = {name: row for row, name in enumerate(ours) if name}
    matched = np.array([row_of.get(name, -1) for name in theirs], int)
    by = " and ".join(column for key in keys for column in key.columns)
    if not (matched >= 0).any():
        raise WordlabError(
            f"No row of {results.sheet.name} matches a puzzle by {by}. It has {_span(theirs)}, and the puzzles have "
            f"{_span(ours)}. Measure the puzzles that were played, or name the columns to join by with `on=`."
        )
    reasons = np.where(matched < 0, f"has no puzzle with its {by}", "").astype(object)
    cells, lost, rows = results.sheet.table, np.flatnonzero(matched < 0), np.flatnonzero(matched >= 0)
    reasons[lost[_any_cell(cells.iloc[lost], is_total)]] = TOTAL
    different = len(np.unique(matched[rows]))
    found = figures_of(results, rows, different)
    reasons[rows[np.isnan(found.solve_rate) & np.isnan(found.seconds)]] = "has no figures"
    reasons[rows[~puzzles.is_measured[matched[rows]]]] = "has a puzzle without measures"
    if not found.are_plays and different < len(rows):
        reasons[rows] = np.where(reasons[rows] == "", _repeats(cells.iloc[rows], matched[rows]), reasons[rows])
    kept, left = reasons[rows] == "", np.flatnonzero(reasons != "")
    unmatched = pd.DataFrame(
        {"row": results.sheet.table.index[left], "puzzle": np.take(theirs, left), "reason": reasons[left].tolist()}
    )
    which, *figures = _summed(matched[rows][kept], results.days[rows], found, kept)
    days = puzzles.days[which] if puzzles.date else figures[0]
    order = np.argsort(days, kind="stable")
    players, rate, seconds = (figure[order] for figure in figures[1:])
    columns = [column for key in keys for column in key.columns]
    return Joined(which[order], days[order], players, rate, seconds, unmatched, columns)


def _repeats(table: pd.DataFrame, puzzles: np.ndarray) -> np.ndarray:
    """Why each row is left out, if it is. A puzzle may have several rows, such as one for each platform."""
    totals = _any_cell(table, lambda cell: is_total(cell) or str(cell).lower().partition(" ")[0] == "all")
    has_parts = np.isin(puzzles, puzzles[~totals])
    return np.where(table.astype(str).duplicated(), "repeats an earlier row", np.where(totals & has_parts, TOTAL, ""))


def _any_cell(table: pd.DataFrame, fits: Callable[[object], bool]) -> np.ndarray:
    found = np.zeros(len(table), bool)
    for codes, cells in (distinct_cells(column) for _, column in table.items() if column.dtype.kind == "O"):
        found |= np.array(list(map(fits, cells)), bool)[codes]
    return found


def _summed(puzzles: np.ndarray, days: np.ndarray, found: Figures, kept: np.ndarray) -> tuple[np.ndarray, ...]:
    """The different puzzles, and for each its last day, its players, its solve rate and its typical time."""
    which, group = np.unique(puzzles, return_inverse=True)
    days, players, rate, seconds = (one[kept] for one in (days, found.players, found.solve_rate, found.seconds))

    def mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        weights = np.where(np.isnan(values), 0, weights)
        total = np.bincount(group, weights)
        return np.bincount(group, np.nan_to_num(values) * weights) / np.where(total > 0, total, np.nan)

    last = np.full(len(which), np.nan)
    np.fmax.at(last, group, days)
    weights = np.nan_to_num(players, nan=1)
    if found.are_plays:
        typical = pd.Series(seconds).groupby(group).median().to_numpy()
    else:
        typical = np.exp(mean(np.log(seconds), weights * np.fmax(np.nan_to_num(rate, nan=1), 1e-9))).round(9)
    return which, last, np.bincount(group, players), mean(rate, weights), typical


def _choose_keys(puzzles: Puzzles, results: Results, on: object) -> list[_Key]:
    """The first that tells the puzzles apart, of: their own text, the date, both, an id, any number in both tables."""
    ours, theirs = puzzles.sheet.table, results.sheet.table
    free = [column for column in theirs if column not in results.fields.values()]
    twins = {key_of(column): column for column in free}

    def key(column: str) -> _Key:
        return _Key([column], _names(ours[column]), _names(theirs[twins[key_of(column)]]))

    has_dates = puzzles.date is not None and "date" in results.fields
    date = [_Key([str(puzzles.date)], _iso(puzzles.days), _iso(results.days))] if has_dates else []
    shared = [column for column in ours if key_of(column) in twins and column != puzzles.date]
    if on is not None:
        known = {key_of(one.columns[0]): one for one in [*map(key, shared), *date]} | (
            {"date": date[0]} if date else {}
        )
        for name in (given := _checks.several("on", on)):
            if key_of(str(name)) not in known:
                raise WordlabError(f"`on` names {brief(name)}, but both tables have only: {listed(list(known), 12)}.")
        options = [[known[key_of(name)] for name in given]]
    else:
        texts = [column for column in puzzles.labels if not _REMARKS.fullmatch(key_of(column))]
        words = [one for one in map(key, filter(texts.__contains__, shared)) if _is_varied(one) or _overlaps(one)]
        words = words or _renamed_key(puzzles, results, texts, free)
        ids = [key(column) for column in shared if ID.fullmatch(key_of(column)) and column not in texts]
        numbers = [key(column) for column in shared if column in puzzles.numbers]
        options = [words, date, date + words, ids, date + words + ids, date + words + numbers]
        if not free and "date" not in results.fields and not results.sheet.is_file and ours.index.equals(theirs.index):
            options.append([_Key(["index"], _names(ours.index.to_series()), _names(theirs.index.to_series()))])
    options = [keys for keys in options if keys]
    if not options:
        raise WordlabError(
            f"The puzzles and {results.sheet.name} share neither a date nor a column that names the puzzle. One has "
            f"{listed(list(ours), 8)}; the other has {listed(list(theirs), 8)}. Give both a date, or the same id."
        )
    for keys in options:
        names = pd.Series([name for name in _combined([one.ours for one in keys]) if name], dtype=object)
        if names.is_unique:
            return keys
    raise WordlabError(
        f"Several puzzles have {brief(names[names.duplicated()].iloc[0])}, so their results cannot be told apart. "
        "Keep one row for each puzzle, or give both tables a column that names it."
    )


def _renamed_key(puzzles: Puzzles, results: Results, texts: list[str], free: list[str]) -> list[_Key]:
    """A column that names the puzzles under another heading, or two of their columns in one, as "cold → warm"."""
    theirs = [_names(cells) for column in free if (cells := results.sheet.table[column]).dtype.kind == "O"]
    ours = {column: _names(puzzles.sheet.table[column]) for column in texts} if theirs else {}
    sides = [([a, b], ours[a] + ours[b]) for a, b in pairwise(ours)] + [([one], ours[one]) for one in ours]
    keys = [_Key(columns, names, other) for columns, names in sides for other in theirs]
    return [key for key in keys if _is_varied(key) and _overlaps(key)][:1]


def _is_varied(key: _Key) -> bool:
    return 2 * len(set(key.ours) - {""}) > len(key.ours)


def _overlaps(key: _Key) -> bool:
    ours, theirs = set(key.ours) - {""}, set(key.theirs) - {""}
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def _names(cells: pd.Series) -> np.ndarray:
    """Each cell as bare letters and digits, so that "AB/CD" is "ab cd", and "#7" is 7.0."""
    codes, distinct = distinct_cells(cells)
    texts = [unicodedata.normalize("NFKC", str(cell)).strip().casefold() for cell in distinct]
    bare = [
        "" if text in BLANKS else re.sub(r"(?<=\d)\.0$|(?!(?<=\d)\.\d)[\s!-/:-@\[-`{-~←-⇿–—]", "", text)
        for text in texts
    ]
    return np.array(bare, object)[codes]


def _iso(days: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(days), "", np.datetime_as_string(as_dates(days), "D")).astype(object)


def _combined(columns: list[np.ndarray]) -> list[str]:
    return [" ".join(parts) if all(parts) else "" for parts in zip(*columns, strict=True)]


def _span(names: list[str]) -> str:
    known = sorted(filter(None, names))
    return f"{brief(known[0])} to {brief(known[-1])}" if known else "none"
