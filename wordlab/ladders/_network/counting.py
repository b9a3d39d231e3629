"""Exact counts of the routes that repeat no word.

The search walks nodes, not words, and only where the target can still be reached. It stops early wherever
the rest of the count is in a table: within two moves of the cap, or with at most one move to spare and every
earlier word too far from the target to be met again.

Counts are kept as floats, which are exact below 2**53. A larger one is counted again by the same code,
uncompiled, on Python's integers.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import Meter
from wordlab.ladders._network.compact import Links, Network, node_steps
from wordlab.ladders._network.detours import MOST_SPARE, Triangles, count_with_detours, triangles_of

EXACT_BELOW = 2**53
DEFAULT_BUDGET = 4_000_000_000
_QUICK_CAP, _FEW = 5, 8  # within both, a search is quicker than finding the triangles
_FAR = 1 << 30
_NO_CAP = -1


class _Tables(NamedTuple):
    """By node, for one target. The target itself is no longer among its node's words."""

    steps: np.ndarray  # the fewest moves to the target
    free: np.ndarray  # words that the route has not used
    exits: np.ndarray  # free words that touch both this node and the target
    shortest: np.ndarray  # routes of `steps` moves
    one_longer: np.ndarray


class _Stack(NamedTuple):
    """The search's state, kept between calls so that it can be cancelled."""

    node: np.ndarray
    cursor: np.ndarray
    ways: np.ndarray  # the routes of words that this route of nodes stands for
    nearest: np.ndarray  # the least `steps` on the route so far
    place: np.ndarray  # the source in hand, the stack's height, the work done on that source, and on all


class RouteCounter:
    """Counts routes by the quickest exact way. It is only arrays, so that it travels lightly to a cluster."""

    def __init__(self, network: Network, links: Links, cap: int | None) -> None:
        self.network, self.links, self.cap = network, links, cap

    @cached_property
    def _triangles(self) -> Triangles:
        return triangles_of(self.network, self.links)

    def count(self, sources: np.ndarray, target: int, budget: int = DEFAULT_BUDGET) -> np.ndarray:
        """The routes from a word of each source node to another word, of the target node."""
        counts, target = np.full(len(sources), -1, np.int64), int(target)
        if self.cap and (self.cap > _QUICK_CAP or len(sources) > _FEW):
            spare = min(self.cap, _FAR) - node_steps(self.network, target, self.network.weight > 0)[sources]
            if ((spare > 1) & (spare <= MOST_SPARE) & (spare < self.cap)).any():
                counts = count_with_detours(self.network, self.links, self._triangles, target, self.cap)[sources]
        if (left := counts < 0).any():
            nodes, place = np.unique(sources[left], return_inverse=True)
            found = self._search(nodes.astype(np.int64), target, budget)
            counts = counts.astype(found.dtype)
            counts[left] = found[place]
        return counts

    def moves_to_count(self, source: int, target: int, most: int) -> int:
        """The moves that a search for one pair tries, up to about `most`."""
        tables, stack, limit = self._prepare(int(target), compiled=True)
        sources = np.array([source], np.int64)
        _search(self.links, tables, stack, sources, np.zeros(1), limit, self.network.twins_touch, most)
        return int(stack.place[3])

    def _search(self, sources: np.ndarray, target: int, budget: int) -> np.ndarray:
        counts = self._count(sources, target, budget, compiled=True)
        huge = ~(counts < EXACT_BELOW)
        if not huge.any():
            return counts.astype(np.int64)
        exact = np.where(huge, 0, counts).astype(np.int64).astype(object)
        exact[huge] = self._count(sources[huge], target, budget // 100, compiled=False)
        return fit_int64(exact)

    def _count(self, sources: np.ndarray, target: int, budget: int, compiled: bool) -> np.ndarray:
        tables, stack, limit = self._prepare(target, compiled)
        counts = np.zeros(len(sources), stack.ways.dtype)
        search, quota = (_search, 20_000_000) if compiled else (_search.py_func, 50_000)
        arguments = self.links, tables, stack, sources, counts, limit, self.network.twins_touch, min(quota, budget)
        if search(*arguments):
            return counts
        with Meter("Counting routes") as meter:
            while stack.place[2] <= budget:
                if search(*arguments):
                    return counts
                meter.advance()
        raise GaveUpError(
            f"There are too many routes of up to {self.cap} steps to count within the budget of {budget:,} moves "
            "tried. Lower `max_steps`, set it to None to count only the shortest routes, or raise `budget=`."
        )

    def _prepare(self, target: int, compiled: bool) -> tuple[_Tables, _Stack, int]:
        number = np.float64 if compiled else object
        network, cap, size = self.network, self.cap, len(self.network.weight)
        limit = _NO_CAP if cap is None else min(cap, len(network.node_of))
        free = network.weight.astype(number)
        free[target] -= 1
        tables = _Tables(np.full(size, _FAR, np.int32), free, *np.zeros((3, size), number))
        (_fill if compiled else _fill.py_func)(self.links, tables, target, _FAR if cap is None else limit)

        height = max(limit, 1)
        node, cursor, nearest = np.zeros((3, height), np.int64)
        return tables, _Stack(node, cursor, np.zeros(height, number), nearest, np.zeros(4, np.int64)), limit


def fit_int64(counts: np.ndarray) -> np.ndarray:
    """64-bit integers where they hold every count, and else Python's."""
    return counts.astype(np.int64) if counts.max(initial=0) < 2**63 else counts


@kernel
def _fill(links: Links, tables: _Tables, target: int, cap: int) -> None:
    steps, free, exits, shortest, one_longer = tables
    queue = np.empty(len(steps), np.int64)
    tail = 0
    for node in links.others[links.start[target] : links.start[target + 1]]:
        steps[node], shortest[node], queue[tail] = 1, 1, node
        tail += 1
    head = 0
    while head < tail and steps[queue[head]] < cap:
        layer_end = tail
        # A layer's routes with one move to spare are complete only after its sideways moves.
        for node in queue[head:layer_end]:
            for other in links.others[links.start[node] : links.start[node + 1]]:
                if steps[other] == steps[node]:
                    one_longer[node] += (free[other] - (1 if other == node else 0)) * shortest[other]
                if steps[node] == 1:
                    exits[other] += free[node]
        for node in queue[head:layer_end]:
            for other in links.others[links.start[node] : links.start[node + 1]]:
                if steps[other] == _FAR:
                    steps[other], queue[tail] = steps[node] + 1, other
                    tail += 1
                if steps[other] > steps[node]:
                    shortest[other] += free[node] * shortest[node]
                    one_longer[other] += free[node] * one_longer[node]
        head = layer_end


@kernel
def _search(
    links: Links,
    tables: _Tables,
    stack: _Stack,
    sources: np.ndarray,
    counts: np.ndarray,
    cap: int,
    twins_touch: bool,
    quota: int,
) -> bool:
    """Try about `quota` more moves, and tell whether every source is done."""
    steps, free, exits, shortest, one_longer = tables
    source, height, spent = stack.place[0], stack.place[1], stack.place[2]
    granted = quota
    while source < len(sources) and quota > 0:
        if height == 0:
            node = sources[source]
            spare = 0 if cap == _NO_CAP else cap - steps[node]
            if spare <= 1:
                if spare >= 0:
                    counts[source] = shortest[node] + (one_longer[node] if spare == 1 else 0)
                source += 1
                continue
            stack.ways[0], stack.nearest[0], spent = 1, steps[node], 0
        else:
            # Go through the top node's neighbours until one needs a search of its own.
            top, left = stack.node[height - 1], cap - height
            ways, nearest = stack.ways[height - 1], stack.nearest[height - 1]
            first, end = stack.cursor[height - 1], np.int64(links.start[top + 1])
            at, node = first, -1
            while at < end and node < 0:
                other = np.int64(links.others[at])
                at += 1
                spare = left - steps[other]
                if spare < 0 or free[other] == 0:
                    continue
                if left == 2:
                    # Where twins touch, `exits` has the word itself, which stands for the direct move.
                    direct = 1 if steps[other] == 1 and not twins_touch else 0
                    counts[source] += ways * free[other] * (direct + exits[other])
                elif spare == 0 and nearest >= steps[other]:
                    counts[source] += ways * free[other] * shortest[other]
                elif spare == 1 and nearest > steps[other]:
                    counts[source] += ways * free[other] * (shortest[other] + one_longer[other])
                else:
                    node = other
            stack.cursor[height - 1] = at
            quota -= at - first + 1
            spent += at - first + 1
            if node < 0:
                free[top] += 1
                if steps[top] == 1:
                    for other in links.others[links.start[top] : links.start[top + 1]]:
                        exits[other] += 1
                height -= 1
                if height == 0:
                    source, spent = source + 1, 0
                continue
            stack.ways[height], stack.nearest[height] = ways * free[node], min(nearest, steps[node])

        stack.node[height], stack.cursor[height] = node, links.start[node]
        free[node] -= 1
        if steps[node] == 1:
            counts[source] += stack.ways[height]
            for other in links.others[links.start[node] : links.start[node + 1]]:
                exits[other] -= 1
        height += 1
    stack.place[0], stack.place[1], stack.place[2] = source, height, spent
    stack.place[3] += granted - quota
    return source == len(sources)
