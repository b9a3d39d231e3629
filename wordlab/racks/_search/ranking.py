"""The best plays so far, and the kernel that offers them new ones."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.arranging import GAVE_UP, arrange
from wordlab.racks._search.index import Index
from wordlab.racks._search.scheme import Scheme
from wordlab.racks._search.stock import JOIN, SHOUT, Stock
from wordlab.racks._search.surveying import Desk, write_word

_STEPS_A_CALL = 1_000_000


class Best(NamedTuple):
    """The best plays so far, as a heap with the worst first."""

    heap: np.ndarray  # score, key, row
    rows: np.ndarray  # the kind in each slot, the number of tiles, and whether a swap takes a typed tile
    state: np.ndarray  # the size of the heap, and the least score wanted


def new_best(top: int, least: int) -> Best:
    return Best(np.empty((top, 3), np.int64), np.empty((top + 1, MAX_TILES + 2), np.uint8), np.array([0, least]))


@inner
def _is_worse(heap: np.ndarray, at: int, score: int, key: int) -> bool:
    return heap[at, 0] < score or (heap[at, 0] == score and heap[at, 1] > key)


@inner
def _keep(best: Best, score: int, key: int) -> None:
    """Put the play in the last row into the heap."""
    heap, size = best.heap, best.state[0]
    if size < len(heap):
        at = row = size
        best.state[0] += 1
        while at and not _is_worse(heap, (at - 1) // 2, score, key):
            for column in range(3):
                heap[at, column] = heap[(at - 1) // 2, column]
            at = (at - 1) // 2
    else:
        at, row = 0, heap[0, 2]
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += child + 1 < size and _is_worse(heap, child + 1, heap[child, 0], heap[child, 1])
            if not _is_worse(heap, child, score, key):
                break
            for column in range(3):
                heap[at, column] = heap[child, column]
            at = child
    heap[at, 0], heap[at, 1], heap[at, 2] = score, key, row
    for column in range(MAX_TILES + 2):
        best.rows[row, column] = best.rows[len(heap), column]


@leaf
def settle(
    index: Index,
    stock: Stock,
    scheme: Scheme,
    desk: Desk,
    best: Best,
    plays: np.ndarray,
    verdicts: np.ndarray,
    order: np.ndarray,
) -> int:
    """Arrange proposed plays, with each number of ! tiles, and keep the best. Return how many of `order` are done."""
    desk.steps[0] = 0
    for done in range(len(order)):
        if desk.steps[0] > _STEPS_A_CALL:
            return done
        play = plays[order[done]]
        length = 0
        for shouts in range(stock.symbols[SHOUT].singles, -1, -1):
            key, need = play.key + shouts, best.state[1]
            if best.state[0] == len(best.heap):
                need = best.heap[0, 0] + (key > best.heap[0, 1])
            if play.bound < need:
                continue
            if not length:
                length = write_word(index, play.first, desk.text, 0)
                if play.second >= 0:
                    desk.text[length] = JOIN
                    length = write_word(index, play.second, desk.text, length + 1)
                for at in range(length, length + shouts):
                    desk.text[at] = SHOUT
            score = arrange(
                stock, scheme, verdicts[order[done]], desk, length + shouts, need, best.rows[len(best.heap)]
            )
            if desk.steps[0] == GAVE_UP:
                return done
            if score >= need:
                _keep(best, score, key)
    return len(order)
