"""Kernels for a list that nearly fits: push a word in where it displaces least, and let the displaced do the same.

A word that crosses others, or is often pushed out, costs more to displace. A cell that has long been empty is cheap.
Strays are looked for only at the end. The constants were tuned on random lists at a load of 1.2.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.grids._wordsearch.kernels import (
    EMPTY,
    NOWHERE,
    Layout,
    Problem,
    count_missing,
    covers,
    has_stray,
    lay,
    lift,
    meets_nested,
    random,
    tightest_spot,
)

_CELL, _IDLE_DISCOUNT, _HIGHEST_PRICE = 64, 48, 255  # of a cell, before the words on it
_WORD, _LETTER, _CROSSING, _LUCK = 2.5, 1.2, 35, 11  # the worth of a word
_PUSHED, _WAITING = 0.3, 0.15  # what adds to its claim
_CLAIM_KEPT, _IDLE_KEPT, _ROUND = 0.97, 0.85, 16  # after each round, of so many steps
_SAME_WAY, _NOISE = 22.0, 6.0  # against a word's last direction, and between directions


class Memory(NamedTuple):
    claim: np.ndarray  # by word: how hard it has lately been to keep in
    worth: np.ndarray  # by word: the price of displacing it
    idle: np.ndarray  # by cell: the share of recent rounds in which it was empty
    burden: np.ndarray  # by cell: its price, with the worth of the words on it


def blank_memory(layout: Layout) -> Memory:
    words, cells = len(layout.spot), len(layout.grid)
    return Memory(np.zeros(words), np.zeros(words, np.int16), np.zeros(cells), np.zeros(cells, np.int16))


@inner
def _burden(problem: Problem, layout: Layout, memory: Memory, word: int, sign: int) -> None:
    for at in range(problem.sizes[word]):
        memory.burden[layout.spot[word] + at * problem.strides[layout.way[word]]] += sign * memory.worth[word]


@inner
def _value(problem: Problem, layout: Layout, memory: Memory, word: int) -> None:
    worth = _WORD + _LETTER * problem.sizes[word] + memory.claim[word] + _LUCK * random(layout.state)
    for at in range(problem.sizes[word]):
        worth += _CROSSING * (layout.cover[layout.spot[word] + at * problem.strides[layout.way[word]]] > 1)
    memory.worth[word] = min(worth, _HIGHEST_PRICE)
    _burden(problem, layout, memory, word, 1)


@inner
def _start_round(problem: Problem, layout: Layout, memory: Memory) -> None:
    for cell in range(len(layout.grid)):
        memory.idle[cell] = _IDLE_KEPT * memory.idle[cell] + (1 - _IDLE_KEPT) * (layout.grid[cell] == EMPTY)
        memory.burden[cell] = _CELL - _IDLE_DISCOUNT * memory.idle[cell]
    for word in range(problem.required):
        memory.claim[word] = _CLAIM_KEPT * memory.claim[word] + _WAITING * (layout.spot[word] == NOWHERE)
        if layout.spot[word] != NOWHERE:
            _value(problem, layout, memory, word)


@inner
def _push_in(problem: Problem, layout: Layout, memory: Memory, word: int) -> None:
    if layout.spot[word] != NOWHERE:
        _burden(problem, layout, memory, word, -1)
        lift(problem, layout, word)
    burden = memory.burden[problem.first :]
    for cell in range(len(layout.prices)):
        layout.prices[cell] = min(burden[cell], np.int16(_HIGHEST_PRICE))
    for way in range(8):
        layout.liking[way] = -_SAME_WAY * (way == layout.way[word])
    spot, way = tightest_spot(problem, layout, word, _NOISE)
    if spot == NOWHERE:
        return
    for at in range(problem.sizes[word]):
        cell, other = spot + at * problem.strides[way], 0
        while layout.grid[cell] != EMPTY and layout.grid[cell] != problem.letters[word, at]:
            if covers(problem, layout, other, cell):
                _burden(problem, layout, memory, other, -1)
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
            if has_stray(problem, layout, cell) or (at == 0 and meets_nested(problem, layout, word)):
                lift(problem, layout, word)
                break


@leaf
def jostle(problem: Problem, layout: Layout, memory: Memory, record: int, steps: int, unrest: float) -> bool:
    """Whether a layout was reached with fewer missing words than the record. If so, it is tidied.

    `unrest` is the share of the steps that move any word, and not a missing one.
    """
    for step in range(steps):
        missing = count_missing(problem, layout)
        if missing < record:
            _tidy(problem, layout)
            return True
        if step % _ROUND == 0:
            _start_round(problem, layout, memory)
        if random(layout.state) < unrest:
            word = int(problem.required * random(layout.state))
        else:
            word, left = -1, int(missing * random(layout.state))
            while left >= 0:
                word += 1
                left -= layout.spot[word] == NOWHERE
        _push_in(problem, layout, memory, word)
    return False
