"""Kernels for a list that nearly fits: push a word in where it displaces least, and let the displaced do the same.

A word that crosses others, or is often pushed out, costs more to displace. A cell that has long been empty is cheap.
Strays are looked for only at the end. The constants were tuned on random lists at a load of 1.2.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.grids._wordsearch.packing.kernels import (
    CLASH,
    EMPTY,
    NOWHERE,
    Layout,
    Problem,
    cheapest_spot,
    copy_array,
    count_missing,
    covers,
    has_stray,
    lay,
    lift,
    mark,
    meets_nested,
    random,
)

_CELL, _IDLE_DISCOUNT = 33, 28  # the price of a cell, before the words on it
_LETTER, _CROSSING, _LUCK, _PUSHED, _HIGHEST_WORTH = 1.4, 15, 22, 3.7, 255  # the worth of a word
_CLAIM_KEPT, _IDLE_KEPT, _ROUND = 0.96, 0.88, 5  # after each round, of so many steps
_RETURN, _NOISE = 48, 4.0  # against the spot that a word last had, and between directions


class Memory(NamedTuple):
    claim: np.ndarray  # by word: how often it has lately been pushed out
    worth: np.ndarray  # by word: the price of displacing it
    last: np.ndarray  # by word: where it last stood, counted as in `costs`
    idle: np.ndarray  # by cell: the share of recent rounds in which it was empty
    along: np.ndarray  # by axis and cell, as in `marks`: the worth of the words on both that cell and the next


def blank_memory(layout: Layout) -> Memory:
    words, idle = len(layout.spot), np.zeros(len(layout.prices), np.float32)
    along = np.zeros((4, layout.marks.shape[1]), np.uint16)
    return Memory(np.zeros(words), np.zeros(words, np.int16), np.zeros(words, np.int64), idle, along)


@inner
def _charge(problem: Problem, layout: Layout, memory: Memory, word: int, worth: int) -> None:
    """Set a placed word's worth, and with it the prices of its cells."""
    change, way, first = worth - memory.worth[word], layout.way[word], layout.spot[word] - problem.first
    stride, along = problem.strides[way], memory.along[way % 4, len(layout.marks) * problem.first :]
    memory.worth[word], memory.last[word] = worth, first
    layout.prices[first] += change
    for at in range(1, problem.sizes[word]):
        layout.prices[first + at * stride] += change
        along[first + at * stride - max(stride, 0)] += change


@inner
def _value(problem: Problem, layout: Layout, memory: Memory, word: int) -> None:
    worth = _LETTER * problem.sizes[word] + memory.claim[word] + _LUCK * random(layout.state)
    for at in range(problem.sizes[word]):
        worth += _CROSSING * (layout.cover[layout.spot[word] + at * problem.strides[layout.way[word]]] > 1)
    _charge(problem, layout, memory, word, int(min(worth, _HIGHEST_WORTH)))


@inner
def _start_round(problem: Problem, layout: Layout, memory: Memory) -> None:
    grid, idle = layout.grid[problem.first :], memory.idle
    for cell in range(len(idle)):
        idle[cell] = _IDLE_KEPT * idle[cell] + (1 - _IDLE_KEPT) * (grid[cell] == EMPTY)
        layout.prices[cell] = _CELL - _IDLE_DISCOUNT * idle[cell]
    memory.along[:], memory.worth[:], layout.liking[:] = 0, 0, 0
    for word in range(problem.required):
        memory.claim[word] *= _CLAIM_KEPT
        if layout.spot[word] != NOWHERE:
            _value(problem, layout, memory, word)


@inner
def _cost_of_pushing(problem: Problem, layout: Layout, memory: Memory, word: int) -> None:
    """Fill `costs`. A word that lies along the new one is paid for once, and not at each of its cells."""
    marks, margin = layout.marks, mark(problem, layout, word, problem.sizes[word])
    for way in range(8):
        costs, stride = layout.costs[way], problem.strides[way]
        copy_array(marks[0, margin : margin + len(costs)], costs)
        if not problem.weights[word, way]:
            costs[:] = CLASH
        costs[memory.last[word]] += _RETURN * (way == layout.way[word])
        for at in range(1, problem.sizes[word]):
            start = margin + at * stride
            before, here = marks[at - 1, start - stride :], marks[at, start:]
            along = memory.along[way % 4, start - max(stride, 0) :]
            for cell in range(len(costs)):
                paid = min(along[cell], before[cell], here[cell])
                costs[cell] = costs[cell] + here[cell] - paid | (costs[cell] | here[cell]) & CLASH


@inner
def _push_in(problem: Problem, layout: Layout, memory: Memory, word: int) -> None:
    _cost_of_pushing(problem, layout, memory, word)
    spot, way = cheapest_spot(problem, layout, _NOISE)
    if spot == NOWHERE:
        return
    for at in range(problem.sizes[word]):
        cell, other = spot + at * problem.strides[way], 0
        while layout.grid[cell] != EMPTY and layout.grid[cell] != problem.letters[word, at]:
            if covers(problem, layout, other, cell):
                _charge(problem, layout, memory, other, 0)
                lift(problem, layout, other)
                memory.claim[other] += _PUSHED
            other += 1
    lay(problem, layout, word, spot, way)
    _value(problem, layout, memory, word)


@inner
def _tidy(problem: Problem, layout: Layout) -> None:
    """Lift the words that are part of a stray, or share a cell with one that they nest with."""
    for word in range(problem.required):
        for at in range(problem.sizes[word] if layout.spot[word] != NOWHERE else 0):
            cell = layout.spot[word] + at * problem.strides[layout.way[word]]
            if has_stray(problem, layout, cell, problem.longest) or (at == 0 and meets_nested(problem, layout, word)):
                lift(problem, layout, word)
                break


@leaf
def jostle(problem: Problem, layout: Layout, memory: Memory, record: int, steps: int) -> bool:
    """Whether a layout was reached with fewer missing words than the record. If so, it is tidied."""
    for step in range(steps):
        missing = count_missing(problem, layout)
        if missing < record:
            _tidy(problem, layout)
            return True
        if step % _ROUND == 0:
            _start_round(problem, layout, memory)
        word, left = -1, int(missing * random(layout.state) ** 3)  # mostly the longest, which come first
        while left >= 0:
            word += 1
            left -= layout.spot[word] == NOWHERE
        _push_in(problem, layout, memory, word)
    return False
