"""Find a pair for each day, or name the constraint that prevents it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab._runtime.work import Meter
from wordlab.ladders._bands import Edges
from wordlab.ladders._calendar.day import WEEKDAYS
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.selection import Problem, select
from wordlab.ladders._scheduling.spacing import ANY_BAND, deal, space_out

_LONG = 1100  # days
_UPGRADES = 20_000  # the best pairs of a band that a day is offered


class Request(NamedTuple):
    wanted: np.ndarray  # by day: its band
    weekly: list[int]
    edges: Edges
    cooldown: int | None
    origin: str  # a sentence on where the pairs came from, for errors

    @property
    def gap(self) -> int:
        """The days that must lie between two uses of a word."""
        return len(self.wanted) if self.cooldown is None else min(self.cooldown, len(self.wanted))

    def refusal(self, finding: str) -> str:
        rule, fix = ("no word twice", "let words return with")
        if self.cooldown is not None:
            rule, fix = f"cooldown={self.cooldown}", "lower"
        return f"With {rule}, {finding}. Ask for fewer days, {fix} cooldown=, or loosen the filters. {self.origin}"


def fill(pool: pd.DataFrame, scores: np.ndarray, request: Request, rng: np.random.Generator) -> np.ndarray:
    """The row of the pool for each day."""
    words, starts, targets = word_codes(pool)
    days, bands = len(request.wanted), pool["band"].to_numpy(np.int64)
    _check_supply(bands, len(words), request)
    problem = Problem(starts, targets, bands, scores, np.bincount(request.wanted, minlength=bands.max() + 1), 1)

    if request.gap >= days - 1:
        best = _all_at_once(problem, request, rng)
    else:
        # All at once gives evenly good days, but is slow for many years and fails where few words are free.
        methods = [_all_at_once, _month_by_month]
        if (days > _LONG and request.gap) or (2 * days > len(words) and 6 * request.gap > len(words)):
            methods.reverse()
        best = next((rows for method in methods if (rows := method(problem, request, rng)) is not None), None)
        best = None if best is None else _upgrade(problem, best, request)
    if best is None:
        raise GaveUpError(request.refusal("the search found no calendar, though one may exist"))
    return best


def _all_at_once(problem: Problem, request: Request, rng: np.random.Generator) -> np.ndarray | None:
    """Bisect for the most uses of one word that can still be kept apart. With no word twice, that is one."""
    starts, targets, bands, days = problem.starts, problem.targets, problem.bands, len(request.wanted)
    best, low = None, 1
    uses = high = most_uses = (days - 1) // (request.gap + 1) + 1
    while low <= high:
        chosen, most_days = select(problem._replace(uses=uses))
        if most_days < days and uses == most_uses:
            finding = f"at most {most_days:,} of the {days:,} days can get a pair of their band"
            raise ImpossibleError(request.refusal(f"{finding}, since the pairs have too many words in common"))
        if len(chosen) < days:
            low = uses + 1
        else:
            pairs = np.column_stack([starts[chosen], targets[chosen]])
            used = int(np.bincount(pairs.ravel()).max())
            if used == 1 or request.gap == 0:
                order: np.ndarray | None = deal(bands[chosen], request.wanted, rng)
            else:
                order = space_out(pairs, bands[chosen], request.wanted, request.gap, rng)
            if order is None:
                high = used - 1
            else:
                best, low = chosen[order], uses + 1
        uses = (low + high + 1) // 2
    return best


def _month_by_month(problem: Problem, request: Request, rng: np.random.Generator) -> np.ndarray | None:
    """Fill the first cooldown, then four weeks at a time from the words that have cooled. Early days get the best."""
    starts, targets, bands, scores = problem[:4]
    rows, days = np.empty(0, np.int64), len(request.wanted)
    unused = np.ones(len(scores), bool)
    with Meter("Filling the months", days) as meter:
        while len(rows) < days:
            wanted = request.wanted[len(rows) :][: min(request.gap + 1, 28 if len(rows) else days)]
            recent = rows[max(0, len(rows) - request.gap) :]
            warm = np.concatenate([starts[recent], targets[recent]])
            free = np.flatnonzero(unused & ~np.isin(starts, warm) & ~np.isin(targets, warm))
            if not len(free):
                return None
            quotas = np.bincount(wanted, minlength=len(problem.quotas))
            with meter.alone():
                chosen = free[select(Problem(starts[free], targets[free], bands[free], scores[free], quotas, 1)).pairs]
            if len(chosen) < len(wanted):
                return None
            unused[chosen] = False
            rows = np.concatenate([rows, chosen[deal(bands[chosen], wanted, rng)]])
            meter.advance(len(wanted))
    return rows


def _check_supply(bands: np.ndarray, words: int, request: Request) -> None:
    days = len(request.wanted)
    if len(bands) < days:
        raise ImpossibleError(
            f"{days:,} days need as many different pairs, and only {len(bands):,} are eligible. "
            f"Ask for fewer days, or loosen the filters. {request.origin}"
        )
    for band in sorted(set(request.weekly) - {ANY_BAND}):
        needed, there = int((request.wanted == band).sum()), int((bands == band).sum())
        if there < needed:
            weekdays = " and ".join(name for name, one in zip(WEEKDAYS, request.weekly, strict=True) if one == band)
            raise ImpossibleError(
                f"Band {band} ({weekdays}) needs {counted(needed, 'pair')} and has {there:,}, with the edges "
                f"{list(request.edges)}. Change weekday_bands= or edges=, or loosen the filters. {request.origin}"
            )
    needed = 2 * min(days, request.gap + 1)
    if words < needed:
        finding = f"{days:,} days need {needed:,} different words, and the eligible pairs have {words:,}"
        raise ImpossibleError(request.refusal(finding))


def _upgrade(problem: Problem, rows: np.ndarray, request: Request) -> np.ndarray:
    """Give each day a better pair while the cooldown leaves one free. One limit on uses cannot see those."""
    ranked = np.argsort(-problem.scores, kind="stable")
    offers = {
        band: (ranked if band == ANY_BAND else ranked[problem.bands[ranked] == band])[:_UPGRADES]
        for band in set(request.weekly)
    }
    taken = np.isin(np.arange(len(ranked)), rows)
    words, changed = int(max(problem.starts.max(), problem.targets.max())) + 1, True
    with Meter("Improving days") as meter:
        while changed:
            changed = False
            for day in np.argsort(problem.scores[rows], kind="stable"):
                near = np.concatenate([rows[max(0, day - request.gap) : day], rows[day + 1 : day + request.gap + 1]])
                busy = np.zeros(words, bool)
                busy[problem.starts[near]] = busy[problem.targets[near]] = True
                offer = offers[request.wanted[day]]
                offer = offer[problem.scores[offer] > problem.scores[rows[day]]]
                free = offer[~(taken[offer] | busy[problem.starts[offer]] | busy[problem.targets[offer]])]
                if len(free):
                    taken[rows[day]], taken[free[0]] = False, True
                    rows[day], changed = free[0], True
                meter.advance()
    return rows
