"""Give each puzzle its results."""

from __future__ import annotations

import re
import unicodedata
from copy import copy
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.numbers import BLANKS
from wordlab._tuning.measures import ID, Puzzles
from wordlab._tuning.results import Results
from wordlab._tuning.sheets import by_cell, key_of

TOTAL = "is a total"
_TOTALS = r"\W*((grand|sub|week(ly)?|month(ly)?|overall)\W*)?(totals?|sum|average|avg|overall)(\W.*)?"
_REMARKS = re.compile(r"weekday|day|day_of_week|dow|example|notes?|comments?|remarks?")


class _Key(NamedTuple):
    columns: list[str]  # of the puzzles
    ours: np.ndarray  # as text, for each puzzle
    theirs: np.ndarray  # for each row of the results

    @property
    def is_varied(self) -> bool:
        return 2 * len(set(self.ours) - {""}) > len(self.ours)

    @property
    def overlaps(self) -> bool:
        ours, theirs = set(self.ours) - {""}, set(self.theirs) - {""}
        return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def join(
    puzzles: Puzzles, results: Results, on: object, is_measured: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """The figures by the puzzles' row, in the order of their dates; the rows left out; and the columns joined by."""
    columns, ours, theirs = _choose_key(puzzles, results, on)
    row_of = {name: row for row, name in enumerate(ours) if name}
    matched, by = np.array([row_of.get(name, -1) for name in theirs]), " and ".join(columns)
    lost, rows = np.flatnonzero(matched < 0), np.flatnonzero(matched >= 0)
    if not len(rows):
        if columns == [puzzles.date] and not any(theirs):
            results.refuse(results.fields["date"], matched < 0, "which is no date. Write it like 2027-01-04.")
        raise WordlabError(
            f"No row of {results.name} matches a puzzle by {by}. It has {_span(theirs)}, and the puzzles have "
            f"{_span(ours)}. Measure the puzzles that were played, or name the columns to join by with `on=`."
        )
    part, which = copy(results), matched[rows]
    part.table = results.table.iloc[rows]  # only these are read, so a footer does no harm
    different = len(np.unique(which))
    players, rate, seconds, are_plays = part.figures(len(rows) > 1.5 * different)

    reasons = np.full(len(matched), "", object)
    reasons[lost] = np.where(_any_cell(results.table.iloc[lost], _TOTALS), TOTAL, f"has no puzzle with its {by}")
    if not are_plays and different < len(rows):  # a puzzle may have several rows, such as one for each platform
        totals = _any_cell(part.table, f"{_TOTALS}|all( .*)?")
        reasons[rows[totals & np.isin(which, which[~totals])]] = TOTAL
        reasons[rows[part.table.astype(str).duplicated()]] = "repeats an earlier row"
    reasons[rows[np.isnan(rate) & np.isnan(seconds)]] = "has no figures"
    reasons[rows[~is_measured[which]]] = "has a puzzle without measures"
    unmatched = pd.DataFrame({"row": results.table.index, "puzzle": theirs, "reason": reasons})[reasons != ""]

    days = puzzles.days[which] if puzzles.date else results.days[rows]
    found = pd.DataFrame({"day": days, "players": players, "solve_rate": rate, "seconds": seconds}, which)
    found = found[reasons[rows] == ""]
    found = found.sort_index() if found.index.is_unique else _summed(found, are_plays)
    return found.sort_values("day", kind="stable"), unmatched.reset_index(drop=True), columns


def _any_cell(table: pd.DataFrame, pattern: str) -> np.ndarray:
    found = [by_cell(cells, re.compile(pattern).fullmatch) for _, cells in table.items() if cells.dtype.kind == "O"]
    return np.any([np.zeros(len(table), bool), *found], axis=0)


def _summed(rows: pd.DataFrame, are_plays: bool) -> pd.DataFrame:
    """One row for each puzzle, with its last day and its typical time."""

    def mean(values: pd.Series, weights: pd.Series) -> pd.Series:
        return (values * weights).groupby(level=0).sum() / (values.notna() * weights).groupby(level=0).sum()

    groups, players = rows.groupby(level=0), rows["players"].fillna(1)
    solvers = players * rows["solve_rate"].fillna(1).clip(1e-9)
    return (
        groups[["day"]]
        .max()
        .assign(
            players=groups["players"].sum(min_count=1),
            solve_rate=mean(rows["solve_rate"], players),
            seconds=groups["seconds"].median()
            if are_plays
            else np.exp(mean(np.log(rows["seconds"]), solvers)).round(9),
        )
    )


def _choose_key(puzzles: Puzzles, results: Results, on: object) -> _Key:
    """The first that tells the puzzles apart, of: their own text, the date, both, an id, any number in both tables."""
    ours, theirs = puzzles.table, results.table
    free = {key_of(column): theirs[column] for column in theirs if column not in results.fields.values()}
    shared = {
        column: _Key([column], _names(ours[column]), _names(free[key_of(column)]))
        for column in ours
        if key_of(column) in free and column != puzzles.date
    }
    has_dates = puzzles.date is not None and "date" in results.fields
    date = [_Key([str(puzzles.date)], _iso(puzzles.days), _iso(results.days))] if has_dates else []
    if on is not None:
        known = {key_of(key.columns[0]): key for key in [*shared.values(), *date]}
        known |= {"date": date[0]} if date else {}
        for name in (given := _checks.several("on", on)):
            if key_of(str(name)) not in known:
                raise WordlabError(f"`on` names {brief(name)}, but both tables have only: {listed(list(known), 12)}.")
        options = [[known[key_of(name)] for name in given]]
    else:
        texts = [column for column in puzzles.labels if not _REMARKS.fullmatch(key_of(column))]
        words = [key for column, key in shared.items() if column in texts and (key.is_varied or key.overlaps)]
        words = words or _renamed_key(ours[texts], [cells for cells in free.values() if cells.dtype.kind == "O"])
        ids = [key for column, key in shared.items() if ID.fullmatch(key_of(column)) and column not in texts]
        numbers = [key for column, key in shared.items() if column in puzzles.numbers]
        options = [words, date, date + words, ids, date + words + ids, date + words + numbers]
        if not free and "date" not in results.fields and not results.is_file and ours.index.equals(theirs.index):
            options.append([_Key(["index"], _names(ours.index.to_series()), _names(theirs.index.to_series()))])
    if not any(options):
        raise WordlabError(
            f"The puzzles and {results.name} share neither a date nor a column that names the puzzle. One has "
            f"{puzzles.headings()}; the other has {results.headings()}. Give both a date, or the same id."
        )
    for key in map(_combined, filter(None, options)):
        names = pd.Index(key.ours[key.ours != ""])
        if names.is_unique:
            return key
    raise WordlabError(
        f"Several puzzles have {brief(names[names.duplicated()][0])}, so their results cannot be told apart. "
        "Keep one row for each puzzle, or give both tables a column that names it."
    )


def _renamed_key(texts: pd.DataFrame, others: list[pd.Series]) -> list[_Key]:
    """A column that names the puzzles under another heading, or two of their columns in one, as "cold → warm"."""
    ours, theirs = {column: _names(texts[column]) for column in texts if others}, list(map(_names, others))
    sides = [([a, b], ours[a] + ours[b]) for a, b in pairwise(ours)] + [([one], ours[one]) for one in ours]
    keys = [_Key(columns, names, other) for columns, names in sides for other in theirs]
    return [key for key in keys if key.is_varied and key.overlaps][:1]


def _names(cells: pd.Series) -> np.ndarray:
    """Each cell as bare letters and digits, so that "AB/CD" is "ab cd", and "#7" is 7.0."""

    def bare(text: str) -> str:
        text = "" if text in BLANKS else unicodedata.normalize("NFKC", text).casefold()
        return re.sub(r"(?<=\d)\.0$|(?!(?<=\d)\.\d)[\s!-/:-@\[-`{-~←-⇿–—]", "", text)

    return by_cell(cells, bare, object)


def _iso(days: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(days), "", np.datetime_as_string(days.astype("datetime64[D]"))).astype(object)


def _combined(keys: list[_Key]) -> _Key:
    columns, *sides = zip(*keys, strict=True)
    ours, theirs = ([" ".join(parts) if all(parts) else "" for parts in zip(*side, strict=True)] for side in sides)
    return _Key([name for names in columns for name in names], np.array(ours, object), np.array(theirs, object))


def _span(names: np.ndarray) -> str:
    known = sorted(filter(None, names))
    return f"{brief(known[0])} to {brief(known[-1])}" if known else "none"
