"""How large and how slow a run over every pair will be, from a seeded sample of its words."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from wordlab._errors import warn
from wordlab._runtime.work import Meter
from wordlab.ladders._network.detours import MOST_SPARE
from wordlab.ladders._network.sweep import Block
from wordlab.ladders._pairs.counter import PairCounter

MOVES_A_MINUTE = 10_000_000_000  # roughly, on one core
_LEAST_WORDS, _MOST_WORDS = 32, 512
_CELLS_A_ROUND = 1 << 20
_TRIED_PAIRS, _MOST_MOVES = 24, 20_000_000


def estimate_pairs(counter: PairCounter, near: int) -> float:
    """The number of pairs. The sample grows until it is clear on which side of `near` that lies."""
    size, partners = len(counter.ends.node), np.empty(0)
    for words, block in _samples(counter):
        partners = np.append(partners, np.bincount(block.starts, minlength=size)[words])
        guesses = partners * size / 2
        if len(guesses) >= _LEAST_WORDS and abs(guesses.mean() - near) > 4 * guesses.std() / len(guesses) ** 0.5:
            break
    return float(partners.mean() * size / 2)


def warn_if_slow(counter: PairCounter) -> None:
    """Say so before the work, where the searches for routes far above par will take over a minute."""
    node = counter.ends.node
    if not counter.searches or len(node) < 2:
        return
    words, block = next(_samples(counter))
    far = np.flatnonzero(block.pars < counter.cap - MOST_SPARE)
    if not len(far):
        return
    tried, moves = np.random.default_rng(0).permutation(far)[:_TRIED_PAIRS], 0
    with Meter("Sampling pairs", len(tried), quiet=True) as meter:
        for row in tried:
            ends = node[block.targets[row]], node[block.starts[row]]
            # Twins share one search.
            sharing = np.count_nonzero(node == ends[0]) * np.count_nonzero(node == ends[1])
            moves += counter.routes.moves_to_count(*ends, _MOST_MOVES) // int(sharing)
            meter.advance()
    pairs = len(far) * len(node) / len(words) / 2
    minutes = pairs * moves / len(tried) / MOVES_A_MINUTE
    if minutes >= 1:
        time = f"{minutes:.0f} min" if minutes < 120 else f"{minutes / 60:,.0f} hours"
        warn(
            f"About {int(float(f'{pairs:.2g}')):,} pairs have a par of {counter.cap - MOST_SPARE - 1} or less, "
            f"so with `max_steps={counter.cap}` each needs a search: roughly {time} on one core, or more. "
            f"A par within {MOST_SPARE} of the cap needs none, so raise `par=`, lower the cap, or choose fewer words."
        )


def _samples(counter: PairCounter) -> Iterator[tuple[np.ndarray, Block]]:
    """A few random words at a time, with all of their pairs."""
    drawn = np.random.default_rng(0).permutation(len(counter.ends.node))[:_MOST_WORDS]
    size = min(_LEAST_WORDS, 1 + _CELLS_A_ROUND // len(counter.network.node_of))
    for at in range(0, len(drawn), size):
        yield drawn[at : at + size], counter.partners(drawn[at : at + size])
