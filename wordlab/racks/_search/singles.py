"""The kernels for plays of one word."""

from __future__ import annotations

import numpy as np

from wordlab._runtime.compiled import leaf
from wordlab.racks._rules.conditions import Form
from wordlab.racks._search.bounds import assume_the_best, boost_of, judge, upper_bound
from wordlab.racks._search.heap import FIRST_SHIFT, Best, arrange_queue, score_needed
from wordlab.racks._search.index import CHUNK, Index, pick_words, write_word
from wordlab.racks._search.records import PLUS_CODE, RackRecord, RulesRecord, Workspace
from wordlab.racks._search.supply import lay_out, measure_play

UNSOLVED = -1


@leaf
def propose_words(
    index: Index, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best, enough: int
) -> None:
    """Queue words whose bound could reach the best plays so far, the longest first, until there are `enough`."""
    state, places = best.state, len(index.numbers)
    if rack.needed >> PLUS_CODE & 1:
        state.cursor = places
    while state.cursor < places and state.queued < enough:
        start, state.cursor = state.cursor, min(state.cursor + CHUNK, places)
        assume_the_best(rack, work.word, index.lengths[start], index.lengths[state.cursor - 1])
        for number in range(scoring.size):
            state.loose.verdicts[number] = -1 - index.lengths[start]
        boost = boost_of(rack, scoring, work.word, state.loose.verdicts)
        if upper_bound(rack, scoring, work.word, boost) < score_needed(best, 0):
            continue
        for at in range(pick_words(index, rack, start, state.picked)):
            place, play = state.picked[at], best.queue[state.queued]
            play.key = np.int64(index.numbers[place]) << FIRST_SHIFT
            length, need = write_word(index, index.numbers[place], work.text, 0), score_needed(best, play.key)
            if not judge(rack, scoring, work, length, index.signatures[place] & index.all_letters, play.verdicts):
                continue
            assume_the_best(rack, work.word, length, length)
            boost = boost_of(rack, scoring, work.word, play.verdicts)
            if upper_bound(rack, scoring, work.word, boost) >= need and measure_play(rack, scoring, work, length) >= 0:
                play.bound = upper_bound(rack, scoring, work.word, boost)
                state.queued += play.bound >= need


@leaf
def solve_racks(
    index: Index,
    racks: np.ndarray,
    sizes: np.ndarray,
    seeds: np.ndarray,
    rack: RackRecord,
    scoring: RulesRecord,
    work: Workspace,
    best: Best,
    found: np.ndarray,
) -> None:
    """Write each rack's best play, if it has one. A rack with a +, a rule in Python or a long search is UNSOLVED."""
    state, needs_python = best.state, False
    for number in range(scoring.size):
        needs_python |= scoring.rules[number].form == Form.OWN
    for row in range(len(racks)):
        rack.seed = seeds[row]
        state.kept = state.queued = state.arranged = state.cursor = 0
        fits = lay_out(index, racks[row, : sizes[row]], scoring, rack)
        is_quick = fits and not needs_python and not rack.symbols[PLUS_CODE].singles
        while is_quick and state.cursor < len(index.numbers):
            propose_words(index, rack, scoring, work, best, np.int64(1))
            is_quick = arrange_queue(index, rack, scoring, work, best)
        if not is_quick:
            found[row].score = UNSOLVED
        elif state.kept:
            found[row] = best.heap[0]
