"""Par and routes for a list of pairs, such as a calendar's."""

from __future__ import annotations

from functools import partial
from itertools import chain

import numpy as np

from wordlab._runtime.work import Meter, in_threads
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._pairs.table import find_pairs

Count = tuple[int | None, int]  # par and routes
_BATCH = 64  # pairs; the sweep rates every pair among their words


def count_pairs(index: WordIndex, ends: np.ndarray) -> list[Count]:
    """For each row of a start and a target. One with the word -1 has no par."""
    pairs = [tuple(pair) for pair in np.sort(ends, axis=1).tolist()]
    wanted = sorted({pair for pair in pairs if pair[0] >= 0})
    batches = [wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH)]
    counts = chain.from_iterable(in_threads(partial(_count_batch, index), batches, "Counting routes"))
    found = dict(zip(wanted, counts, strict=True))
    return [found.get(pair, (None, 0)) for pair in pairs]


def _count_batch(index: WordIndex, pairs: list[tuple[int, ...]]) -> list[Count]:
    """One sweep settles the pairs whose routes are all shortest ones, far sooner than a search for each."""
    cap, ends = index.rules.max_steps, np.array(pairs)
    with Meter("Counting routes", len(pairs), quiet=True) as meter, meter.alone():
        block = find_pairs(index, np.unique(ends), cap, None, 1)
        rows = np.isin(block.starts.astype(np.int64) * len(index) + block.targets, ends @ [len(index), 1])
        found = {(s, t): (par, n) for s, t, par, n in zip(*(column[rows].tolist() for column in block), strict=True)}
        for start, target in pairs:
            if (start, target) not in found:
                par = index.par(start, target)
                found[start, target] = (
                    par,
                    0 if par is None or par > (cap or par) else index.count_routes(start, target),
                )
            meter.advance()
    return [found[start, target] for start, target in pairs]
