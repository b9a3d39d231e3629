"""Improve a choice of pairs by annealing. No state that it passes has a pair twice, or a word back too soon."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf

EMPTY = -1
EMPTY_COST = 8.0  # more than any two scores differ
WRONG_STEP = 0.04  # for a day that is not harder than the one before it
_MOST_OUSTED = 4
_LOOK = 300  # rows, for a day that has lost its pair


class Layout(NamedTuple):
    """The vacant days come first, and then those that stay. A row is a pair as it is offered to one group of days."""

    words: np.ndarray  # by row: its two words
    pair: np.ndarray  # by row: the same for either direction and any group
    score: np.ndarray  # by row: falling within each group
    ease: np.ndarray  # by row: NaN where it is not known
    twin: np.ndarray  # by row: the other direction, or itself
    first: np.ndarray  # by vacant day: its group has the rows first : stop
    stop: np.ndarray
    reach: np.ndarray  # by vacant day: how many of those are worth trying
    date: np.ndarray  # by day
    easier: np.ndarray  # by day: the one that should be easier, or -1
    harder: np.ndarray
    cooldown: int
    # The state
    row_on: np.ndarray  # by day
    day_of: np.ndarray  # by pair
    first_use: np.ndarray  # by word: a use, which is 2 * day + side, or -1
    next_use: np.ndarray  # by use: another of the same word


@inner
def _worth(layout: Layout, day: int) -> float:
    row = layout.row_on[day]
    if row == EMPTY:
        return -EMPTY_COST
    worth, before, after = layout.score[row], layout.easier[day], layout.harder[day]
    if before >= 0 and layout.row_on[before] != EMPTY and layout.ease[layout.row_on[before]] <= layout.ease[row]:
        worth -= WRONG_STEP
    if after >= 0 and layout.row_on[after] != EMPTY and layout.ease[layout.row_on[after]] >= layout.ease[row]:
        worth -= WRONG_STEP
    return worth


@inner
def _put(layout: Layout, day: int, row: int) -> float:
    """Give the day another row, or none. Returns the gain."""
    old, before = layout.row_on[day], _worth(layout, day)
    for side in range(2):
        use = 2 * day + side
        if old != EMPTY:
            layout.day_of[layout.pair[old]] = -1
            at = layout.first_use[layout.words[old, side]]
            if at == use:
                layout.first_use[layout.words[old, side]] = layout.next_use[use]
            else:
                while layout.next_use[at] != use:
                    at = layout.next_use[at]
                layout.next_use[at] = layout.next_use[use]
    for side in range(2):
        if row != EMPTY:
            layout.day_of[layout.pair[row]] = day
            layout.next_use[2 * day + side] = layout.first_use[layout.words[row, side]]
            layout.first_use[layout.words[row, side]] = 2 * day + side
    layout.row_on[day] = row
    return _worth(layout, day) - before


@inner
def _rival(layout: Layout, day: int, row: int) -> int:
    """A day that has the row's pair, or one of its words too near this day. -1 if the row is free."""
    if layout.day_of[layout.pair[row]] >= 0:
        return layout.day_of[layout.pair[row]]
    for side in range(2):
        use = layout.first_use[layout.words[row, side]]
        while use >= 0:
            if abs(layout.date[use // 2] - layout.date[day]) <= layout.cooldown:
                return use // 2
            use = layout.next_use[use]
    return -1


@inner
def _put_best(layout: Layout, day: int, stop: int, least: float) -> float:
    """Give an empty day the best free row before `stop`, if one gains over `least`. Returns the gain."""
    best, most = EMPTY, max(least, 0.0) - EMPTY_COST
    for row in range(layout.first[day], stop):
        if layout.score[row] <= most:
            break
        if _rival(layout, day, row) < 0:
            layout.row_on[day] = row
            if _worth(layout, day) > most:
                best, most = row, _worth(layout, day)
    layout.row_on[day] = EMPTY
    return _put(layout, day, best)


@leaf
def put_all(layout: Layout, days: np.ndarray, rows: np.ndarray) -> None:
    for at in range(len(days)):
        _put(layout, days[at], rows[at])


@leaf
def take_best(layout: Layout, days: np.ndarray) -> float:
    """Give each of the days in turn the best row that is free for it. Returns the gain."""
    gain = 0.0
    for day in days:
        gain += _put(layout, day, EMPTY) + _put_best(layout, day, layout.stop[day], 0.0)
    return gain


@leaf
def anneal(layout: Layout, days: np.ndarray, draws: np.ndarray, allowances: np.ndarray, trail: np.ndarray) -> float:
    """Try a random row on each of the days, and find others for the days in its way. Returns the gain.

    A change stands unless it loses more than its allowance. `trail` is room for the days and rows to put back.
    """
    total = 0.0
    for turn in range(len(days)):
        day = days[turn]
        old, row = layout.row_on[day], layout.first[day] + int(draws[turn] * layout.reach[day])
        if row == old or row >= layout.stop[day]:
            continue
        trail[0, 0], trail[0, 1], moved = day, old, 1
        gain, rival = _put(layout, day, EMPTY), _rival(layout, day, row)
        while 0 <= rival < len(layout.first) and moved <= _MOST_OUSTED:
            trail[moved, 0], trail[moved, 1] = rival, layout.row_on[rival]
            gain += _put(layout, rival, EMPTY)
            rival, moved = _rival(layout, day, row), moved + 1
        if rival < 0:
            gain += _put(layout, day, row)
            for at in range(1, moved):
                other = trail[at, 0]
                if layout.first[other] <= old < layout.stop[other] and _rival(layout, other, old) < 0:
                    gain += _put(layout, other, old)  # the two days swap
                    turned = _put(layout, other, layout.twin[old])
                    gain += turned + (_put(layout, other, old) if turned < 0 else 0)
                else:  # the search ends where the change would fail even if the days to come got their best
                    least = -allowances[turn] - gain
                    for later in range(at + 1, moved):
                        least -= EMPTY_COST + layout.score[layout.first[trail[later, 0]]]
                    gain += _put_best(layout, other, min(layout.stop[other], layout.first[other] + _LOOK), least)
        if rival < 0 and gain >= -allowances[turn]:
            total += gain
            continue
        for at in range(moved):
            _put(layout, trail[at, 0], EMPTY)
        for at in range(moved):
            _put(layout, trail[at, 0], trail[at, 1])
    return total


def new_trail() -> np.ndarray:
    return np.empty((_MOST_OUSTED + 1, 2), np.int64)
