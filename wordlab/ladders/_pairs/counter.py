"""Rate the pairs of a few start words at a time."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter
from wordlab.ladders._network.compact import UNREACHED, node_links
from wordlab.ladders._network.counting import EXACT_BELOW, RouteCounter
from wordlab.ladders._network.detours import MOST_SPARE
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.spelling import in_common
from wordlab.ladders._network.sweep import Block, Ends, sweep
from wordlab.words._text import MAX_WORD_LENGTH


class PairCounter:
    """All that it takes to rate the pairs among the chosen words. It is only arrays, so that it travels lightly."""

    def __init__(
        self, index: WordIndex, chosen: np.ndarray, par: int | Iterable[int] | None, max_shared: int | None
    ) -> None:
        self.network = network = index.network
        self.chosen, self.cap = chosen, index.rules.max_steps or 0
        twin_par = np.where(network.twins_touch, 1, np.where(network.degree > 0, 2, UNREACHED)).astype(np.int32)
        twin_routes = np.ones_like(network.degree) if network.twins_touch else network.degree
        self.ends = Ends(network.node_of[chosen], twin_par, twin_routes, _wanted_pars(index, par))
        self.max_shared = None if max_shared is None else _checks.whole_number("max_shared_letters", max_shared)
        self._masks = None if max_shared is None else index.letter_sets[chosen]
        spare = self.cap - int(np.flatnonzero(self.ends.wanted).min(initial=min(self.cap, len(self.ends.wanted))))
        self.searches = spare > MOST_SPARE  # whether some pairs need a search each

    @cached_property
    def routes(self) -> RouteCounter:
        return RouteCounter(self.network, node_links(self.network), self.cap or None)

    def from_nodes(self, sources: np.ndarray) -> Block:
        """The pairs that start in these nodes."""
        return self.exact(self._without_shared(sweep(self.network, self.ends, sources)))

    def shortest_from(self, first: int, stop: int) -> Block:
        """The pairs that start in a run of words, with the counts that `exact` has yet to finish."""
        node = self.ends.node[first:]
        block = sweep(self.network, self.ends._replace(node=node), np.unique(node[: stop - first]), stop - first)
        starts, targets = (positions + np.int32(first) for positions in block[:2])
        return self._without_shared(block._replace(starts=starts, targets=targets))

    def partners(self, words: np.ndarray) -> Block:
        """As `shortest_from`, for any words, each with its partners both before and after it."""
        order = np.concatenate([words, np.arange(len(self.ends.node))])
        node = self.ends.node[order]
        block = sweep(self.network, self.ends._replace(node=node), np.unique(node[: len(words)]), len(words))
        starts, targets = order[block.starts], order[block.targets]
        keep = (block.targets >= len(words)) & (starts != targets)
        return self._without_shared(Block(starts[keep], targets[keep], block.pars[keep], block.routes[keep]))

    def exact(self, block: Block) -> Block:
        """The sweep counts shortest routes, and in floats where they are many. Count the other cases again."""
        routes = block.routes
        if routes.dtype.kind != "f" and block.pars.min(initial=len(self.ends.wanted)) >= self.cap:
            return block
        again = np.flatnonzero(~(routes < EXACT_BELOW) | (block.pars < self.cap))
        routes[again] = 0
        routes = routes.astype(np.int64)
        sources = self.ends.node[block.starts[again]]
        with Meter("Counting routes", len(again), quiet=True) as meter, meter.alone():
            for source in np.unique(sources):
                rows = again[sources == source]
                counts = self.routes.count(self.ends.node[block.targets[rows]], source)
                if counts.dtype == object:
                    routes = routes.astype(object, copy=False)
                routes[rows] = counts
                meter.advance(len(rows))
        return block._replace(routes=routes)

    def _without_shared(self, block: Block) -> Block:
        if self._masks is None:
            return block
        keep = in_common(self._masks, block.starts, block.targets) <= min(self.max_shared or 0, MAX_WORD_LENGTH)
        return Block(*(column[keep] for column in block))


def _wanted_pars(index: WordIndex, par: int | Iterable[int] | None) -> np.ndarray:
    cap, longest = index.rules.max_steps, len(index.network.weight) + 1
    if par is None and cap is None:
        return np.arange(longest + 1) > 0
    if par is None and cap is not None:
        usual = index.rules.usual_pars[0]
        par = range(usual, cap + 1) if cap - usual <= MOST_SPARE else cap
    pars = [_checks.whole_number("par", one, 1) for one in _checks.several("par", par)]
    if not pars:
        raise WordlabError("par is empty. Give a number of steps, or several.")
    if cap is not None and max(pars) > cap:
        raise WordlabError(f"A pair of par {max(pars)} cannot be solved in {cap} steps or fewer. Raise `max_steps`.")
    return np.isin(np.arange(min(max(pars), longest) + 1), pars)
