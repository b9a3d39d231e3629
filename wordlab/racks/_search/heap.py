"""The best plays so far, and the kernel that offers them new ones."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.arrangement import GAVE_UP, arrange
from wordlab.racks._search.candidates import Workspace, write_word
from wordlab.racks._search.index import Index
from wordlab.racks._search.rack_arrays import BANG_CODE, PLUS_CODE, RackArrays
from wordlab.racks._search.rule_arrays import RuleArrays

_STEPS_A_CALL = 1_000_000


# kinds: the kind of tile in each slot; takes_typed: whether a swap uses up a typed tile
_ENTRY = np.dtype([("score", "i8"), ("key", "i8"), ("tiles", "u2"), ("takes_typed", "u2"), ("kinds", "u1", MAX_TILES)])


class Best(NamedTuple):
    """The best plays so far, as a heap with the worst first. The entry after the heap is the play being tried."""

    heap: np.ndarray
    state: np.ndarray  # the size of the heap, and the least score wanted


def new_best(top: int, least: int) -> Best:
    return Best(np.empty(top + 1, _ENTRY), np.array([0, least]))


@inner
def _to_beat(entry: Any, key: int) -> int:
    """The order of plays: the higher score is the better, and of equal scores the lower key."""
    return entry.score + (key > entry.key)


@leaf
def score_needed(best: Best, key: int) -> int:
    """The least score with which a play of this key is among the best."""
    return _to_beat(best.heap[0], key) if best.state[0] == len(best.heap) - 1 else best.state[1]


@inner
def _beats(one: Any, other: Any) -> bool:
    return one.score >= _to_beat(other, one.key)


@inner
def _keep(best: Best) -> None:
    """Put the play being tried into the heap."""
    heap, size, new, at = best.heap, best.state[0], best.heap[len(best.heap) - 1], 0
    if size < len(heap) - 1:
        at, best.state[0] = size, size + 1
        while at and _beats(heap[(at - 1) // 2], new):
            heap[at] = heap[(at - 1) // 2]
            at = (at - 1) // 2
    else:
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += child + 1 < size and _beats(heap[child], heap[child + 1])
            if _beats(heap[child], new):
                break
            heap[at] = heap[child]
            at = child
    heap[at] = new


@leaf
def arrange_batch(
    index: Index,
    rack: RackArrays,
    scoring: RuleArrays,
    work: Workspace,
    best: Best,
    plays: np.ndarray,
    verdicts: np.ndarray,
    order: np.ndarray,
) -> int:
    """Arrange proposed plays, with each number of ! tiles, and keep the best. Return how many of `order` are done."""
    work.steps[0], new = 0, best.heap[len(best.heap) - 1]
    for done in range(len(order)):
        if work.steps[0] > _STEPS_A_CALL:
            return done
        play = plays[order[done]]
        length = 0
        for bangs in range(rack.symbols[BANG_CODE].singles, -1, -1):
            need = score_needed(best, play.key + bangs)
            if play.bound < need:
                continue
            if not length:
                length = write_word(index, play.first, work.text, 0)
                if play.second >= 0:
                    work.text[length] = PLUS_CODE
                    length = write_word(index, play.second, work.text, length + 1)
                for at in range(length, length + bangs):
                    work.text[at] = BANG_CODE
            new.key = play.key + bangs
            new.score = arrange(rack, scoring, verdicts[order[done]], work, length + bangs, need, new)
            if work.steps[0] == GAVE_UP:
                return done
            if new.score >= need:
                _keep(best)
    return len(order)
