"""Which columns of a table of puzzles are measures: numbers that are known before anybody plays."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from scipy.special import chdtr, logit, ndtr

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files.limits import check_limit
from wordlab._files.numbers import is_number
from wordlab._files.table import mostly
from wordlab._tuning.results import Results, field_of
from wordlab._tuning.sheets import Sheet, key_of

MAX_MEASURES = 500
_HUGE = 1e100  # its square must fit a float
_ALLOWANCES = ("plays", "attempts", "n", "count", "total")  # in a table of puzzles, what a level allows
ID = re.compile(r"(\w+_)?(id|uid|key)|((puzzle|game|day|contest|level)_)?(number|num|no|nr)|puzzle|level|round|day")
_BOOKKEEPING = re.compile(
    r"((row|day|puzzle)_)?index|(\w+_)?(seed|version|date|timestamp)|format(_\w+)?|unnamed_\d+|column_\d+|row|week|month|year|weekday|dow"
    r"|day_of_\w+|aim|(\w+_)?predicted(_\w+)?|(seconds_)?(low|high)|outside|surprising|graded|frozen|pinned|band"
    f"|{ID.pattern}"
)
_OUTCOMES = re.compile(
    r"(\w+_)?((fail|failure|loss|quit|give_up|abandon|abandonment|drop_?off|churn|retention|hint|skip)_(rate|pct|share)"
    r"|(hints|guesses|moves|tries)_(used|taken|made)|solve_rate|solved|solvers|players|gave_up|abandoned|quits)(_\w+)?"
    r"|(avg|mean|average|median)_(hints|guesses|moves|tries|attempts)|hints|(actual|observed)(_\w+)?"
)


class Puzzles(Sheet):
    """Its columns are the `date`, the `numbers` (of which `only` some may be needed), and the `labels`, of text."""

    def __init__(self, given: Any, only: Collection[str] | None = None, **dates: Any) -> None:
        super().__init__("puzzles", given)
        self.date, self.numbers, self.labels = self.date_column(), dict[str, np.ndarray](), list[str]()
        self.days = self.read_days(self.date, **dates)
        for column, kind in self.table.dtypes.items():
            if column == self.date or kind.kind in "Mm":
                continue
            if kind.kind not in "biuf" and mostly([not is_number(text) for text in self.sample(column)]):
                self.labels.append(column)
            elif only is None or column in only:
                values, is_text = self.numbers_in(column, False if self.is_file else None)
                self.refuse(column, is_text, "among numbers. Mend it, or leave the cell empty.")
                self.numbers[column] = np.where(np.isinf(values), np.nan, np.clip(values, -_HUGE, _HUGE))

    def named(self, rows: Any, days: np.ndarray, keys: Iterable[str] = ()) -> dict[str, Any]:
        """The columns that say which puzzle each of the rows is."""
        dates = {} if np.isnan(days).all() else {"date": days.astype("datetime64[D]").astype("datetime64[s]")}
        wanted = {*self.labels, *keys} - {"example", self.date}
        return dates | {name: self.table[name].array[rows] for name in self.table if name in wanted}


def chosen(puzzles: Puzzles, results: Results, wanted: object) -> list[str]:
    """The measures that the user names."""
    names = list(dict.fromkeys(_checks.word_list("measures", wanted)))
    for name in names:
        if name not in puzzles.numbers:
            near = _checks.did_you_mean(str(name), puzzles.numbers)
            raise WordlabError(f"`measures` names {brief(name)}, which is no column of numbers in the puzzles.{near}")
        if key_of(name) in map(key_of, results.fields.values()):
            raise WordlabError(f"{name!r} is what players did, so it cannot predict. Take it out of `measures`.")
    if not names:
        raise WordlabError("`measures` is empty. Name some columns, or leave it out.")
    return names


def candidates(puzzles: Puzzles, results: Results) -> tuple[list[str], list[str]]:
    """The columns that may be measures, and those whose names say that they tell what players did."""
    keys = {name: key for name in puzzles.numbers if not _BOOKKEEPING.fullmatch(key := key_of(name))}
    # A column in both tables came from the results, unless those were made by adding to a table of the puzzles.
    theirs = set(map(key_of, results.table))
    if any(part and theirs >= set(map(key_of, part)) for part in (puzzles.labels, keys)):
        theirs = set(map(key_of, results.fields.values()))
    leaks = [
        name
        for name, key in keys.items()
        if key in theirs or _OUTCOMES.fullmatch(key) or (field_of(name) and key not in _ALLOWANCES)
    ]
    names = [one for one in keys if one not in leaks] or [one for one in puzzles.numbers if key_of(one) == "band"]
    check_limit("The table of puzzles", len(names), MAX_MEASURES, "measures")
    if not names:
        raise WordlabError(
            "The puzzles have no measure: a column of numbers that is known before they are played. They have "
            f"{puzzles.headings()}. Add some, as ladders.measure and grids.measure do."
        )
    return names, leaks


def counts_the_days(values: np.ndarray, days: np.ndarray) -> bool:
    """Whether a column is a serial number under some other name."""
    steps = np.diff(values)
    return len(values) > 7 and steps[0] != 0 and bool((steps == np.diff(days)).all())


def tells_the_outcome(values: np.ndarray, players: np.ndarray, rate: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """For each column, whether it follows the results more closely than sampling lets any true measure.

    A column of whole numbers must be a copy of a result, on some scale, since made-up results may follow one exactly.
    """
    is_whole, found = ~(values % 1 > 0).any(axis=0), np.zeros(values.shape[1], bool)
    rated, timed = ~np.isnan(rate), ~np.isnan(seconds)
    if rated.sum() >= 7:
        plays, rate, columns = players[rated], rate[rated], values[rated]
        smooth = (rate * plays + 0.5) / (plays + 1)
        noise = np.sqrt(smooth * (1 - smooth) / plays)
        versions = [(share * scale, noise * scale) for share in (rate, 1 - rate) for scale in (1, plays)]
        for outcome, spread in [*versions, (logit(smooth), 1 / (plays * noise))]:
            found |= _is_too_close(columns, outcome, spread, is_whole)
        # Any function of the rate keeps its order, even between days that are too close for a true measure to part.
        order = np.argsort(rate, kind="stable")
        gaps, steps = np.diff(rate[order]), np.diff(columns[order], axis=0)
        if np.log(ndtr(gaps / noise[order][1:] / np.sqrt(2))[gaps > 0]).sum() < -12:
            keeps_order = (steps[gaps > 0] > 0).all(axis=0) | (steps[gaps > 0] < 0).all(axis=0)
            found |= keeps_order & (~is_whole | (np.ptp(columns, axis=0) < len(rate)))  # the latter is a rank
    if timed.sum() >= 7:
        seconds, spread = seconds[timed], 0.1 / np.sqrt(players[timed])
        for outcome, scale in ((seconds, seconds), (np.log(seconds), 1)):
            found |= _is_too_close(values[timed], outcome, spread * scale, is_whole)
    return found


def _is_too_close(columns: np.ndarray, outcome: np.ndarray, spread: np.ndarray, through_zero: np.ndarray) -> np.ndarray:
    """Whether a straight line leaves far less than the noise, which is a chi-squared test from below."""
    weights, columns = ~np.isnan(columns) / spread[:, None] ** 2, np.nan_to_num(columns)
    columns, total = columns / (np.abs(columns).max(axis=0) + 1e-300), weights.sum(axis=0) + 1e-300
    x, y = (one - (weights * one).sum(axis=0) / total for one in (columns, outcome[:, None]))
    variation = (weights * y * y).sum(axis=0)
    x, y = np.where(through_zero, columns, x), np.where(through_zero, outcome[:, None], y)
    slope = (weights * x * y).sum(axis=0) / ((weights * x * x).sum(axis=0) + 1e-300)
    left, freedom = (weights * (y - slope * x) ** 2).sum(axis=0), np.count_nonzero(weights, axis=0) - 2
    is_close = (freedom >= 5) & (left < 0.5 * freedom) & (left < 0.2 * variation) & (variation > 1e-6)
    return is_close & (chdtr(np.maximum(freedom, 1), left) < 1e-5)
