"""The best plays so far, and the queue of plays that may join them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.arrangement import GAVE_UP, arrange
from wordlab.racks._search.index import CHUNK, Index, write_word
from wordlab.racks._search.records import (
    BANG_CODE,
    MAX_RULES,
    PLUS_CODE,
    RackRecord,
    RulesRecord,
    Workspace,
    new,
    record,
)

# A key orders plays as their spellings: the first word's number, the second's plus one, and the number of ! tiles.
FIRST_SHIFT, SECOND_SHIFT = 34, 5
STEPS_A_CALL = 1_000_000


@record
class Entry:
    score: int
    key: int
    size: int
    loses_typed: int  # whether a swap uses up a typed tile
    positions: Any = (np.uint8, MAX_TILES)  # of the tile in each slot


@record
class _Proposal:
    key: int
    bound: int
    verdicts: Any = (np.int16, MAX_RULES)


@record
class _State:
    kept: int  # in the heap
    least: int  # the least score wanted
    queued: int
    arranged: int  # of those
    cursor: int  # how far the proposing has come
    node: int  # and in a tree, where it goes on
    picked: Any = (np.int64, CHUNK + 1)  # room for `pick_words`
    loose: Any = _Proposal  # room for the verdicts on many plays at once


class Best(NamedTuple):
    heap: np.ndarray  # with the worst first; the entry after the heap is the play being tried
    queue: np.ndarray
    state: Any


def new_best(top: int, least: int = 0) -> Best:
    best = Best(np.empty(top + 1, Entry), np.empty(2 * CHUNK, _Proposal), new(_State))
    best.state["least"] = least
    return best


@inner
def _to_beat(entry: Entry, key: int) -> int:
    """The order of plays: the higher score is the better, and of equal scores the lower key."""
    return entry.score + (key > entry.key)


@inner
def _beats(one: Entry, other: Entry) -> bool:
    return one.score >= _to_beat(other, one.key)


@inner
def score_needed(best: Best, key: int) -> int:
    """The least score with which a play of this key is among the best."""
    return max(_to_beat(best.heap[0], key) if best.state.kept == len(best.heap) - 1 else 0, best.state.least)


@inner
def _keep(best: Best) -> None:
    """Put the play being tried into the heap."""
    heap, size, tried, at = best.heap, best.state.kept, best.heap[len(best.heap) - 1], 0
    if size < len(heap) - 1:
        at, best.state.kept = size, size + 1
        while at and _beats(heap[(at - 1) // 2], tried):
            heap[at] = heap[(at - 1) // 2]
            at = (at - 1) // 2
    else:
        while 2 * at + 1 < size:
            child = 2 * at + 1
            child += child + 1 < size and _beats(heap[child], heap[child + 1])
            if _beats(heap[child], tried):
                break
            heap[at] = heap[child]
            at = child
    heap[at] = tried


@leaf
def arrange_queue(index: Index, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best) -> bool:
    """Arrange the queued plays, with each number of ! tiles, and keep the best. Return whether all are done."""
    state, tried, work.steps = best.state, best.heap[len(best.heap) - 1], 0
    while state.arranged < state.queued:
        play = best.queue[state.arranged]
        second = play.key % (1 << FIRST_SHIFT) >> SECOND_SHIFT
        for bangs in range(rack.symbols[BANG_CODE].singles, -1, -1):
            tried.key, need = play.key + bangs, score_needed(best, play.key + bangs)
            if play.bound < need:
                continue
            length = write_word(index, play.key >> FIRST_SHIFT, work.text, 0)
            if second:
                work.text[length] = PLUS_CODE
                length = write_word(index, second - 1, work.text, length + 1)
            for at in range(length, length + bangs):
                work.text[at] = BANG_CODE
            tried.score = arrange(rack, scoring, play.verdicts, work, length + bangs, need, tried)
            if work.steps == GAVE_UP:
                return False
            if tried.score >= need:
                _keep(best)
        state.arranged += 1
        if work.steps > STEPS_A_CALL:
            return False
    state.arranged = state.queued = 0
    return True
