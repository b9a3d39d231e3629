"""Whether pairs have a route through some of the words, for 64 starts at a time."""

from __future__ import annotations

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import Block

_LANES = 64  # one bit each


def has_route(index: WordIndex, pairs: Block, usable: np.ndarray) -> np.ndarray:
    """For each pair, whether one of its counted routes has only usable words in the middle."""
    found, cap = np.ones(len(pairs.starts), bool), index.rules.max_steps
    if usable.all() or not len(found):
        return found
    is_source = np.bincount(pairs.starts) > 0
    sources, lanes = np.flatnonzero(is_source), (np.cumsum(is_source) - 1)[pairs.starts]
    limits = np.full(len(found), min(cap, len(index))) if cap else pairs.pars.astype(np.int64)
    order = np.argsort((lanes // _LANES).astype(np.uint16), kind="stable")  # few bits sort fast
    batches = np.split(order, np.cumsum(np.bincount(lanes // _LANES))[:-1])
    with Meter("Checking routes", len(batches)) as meter:
        for batch, rows in enumerate(batches):
            reached = _reached(index.word_links, usable, sources[batch * _LANES :][:_LANES], limits[rows].max())
            bits = reached[np.minimum(limits[rows], len(reached) - 1), pairs.targets[rows]]
            found[rows] = (bits >> (lanes[rows] % _LANES).astype(np.uint64)) & np.uint64(1)
            meter.advance()
    return found


@kernel
def _reached(links: Links, usable: np.ndarray, sources: np.ndarray, depth: int) -> np.ndarray:
    """By number of moves and by word: a bit for each source that gets there within so many."""
    front = np.zeros(len(usable), np.uint64)
    for lane in range(len(sources)):
        front[sources[lane]] = np.uint64(1) << np.uint64(lane)
    reached = np.empty((depth + 1, len(usable)), np.uint64)
    reached[0] = front
    for step in range(1, depth + 1):
        reached[step] = reached[step - 1]
        for word, bits in enumerate(front):
            for other in links.others[links.start[word] : links.start[word + (bits != 0)]]:
                reached[step, other] |= bits
        has_grown = False
        for word in range(len(front)):
            front[word] = reached[step, word] & ~reached[step - 1, word] if usable[word] else np.uint64(0)
            has_grown |= front[word] != 0
        if not has_grown:
            return reached[: step + 1]
    return reached
