"""Par and the number of shortest routes, from many sources at once to every word."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Network

LANES = 64  # sources side by side, so that the inner loops are vector additions


class Block(NamedTuple):
    """The pairs of some start words, by start and then by target. Words are positions among the ends."""

    starts: np.ndarray
    targets: np.ndarray
    pars: np.ndarray
    routes: np.ndarray


class Ends(NamedTuple):
    """The words that may start or end a pair, and the pars that are wanted."""

    node: np.ndarray
    twin_par: np.ndarray  # by node
    twin_routes: np.ndarray
    wanted: np.ndarray  # by par


def sweep(network: Network, ends: Ends, sources: np.ndarray, stop: int | None = None) -> Block:
    """The wanted pairs that start in up to `LANES` nodes, and before the word at `stop`.

    Counts that may pass 32 bits come as floats.
    """
    routes, pars = shortest_routes(network, sources, len(ends.wanted) - 1)
    words: np.ndarray = np.arange(len(ends.node), dtype=code_type(max(len(ends.node), len(ends.wanted))))
    return Block(*_list_pairs(ends, sources, words[:stop], routes, pars))


def code_type(words: int) -> type:
    """Holds a word's position, and a par. Fresh memory is much of what a table of pairs costs."""
    return np.int16 if words < 2**15 - 1 else np.int32


def shortest_routes(network: Network, sources: np.ndarray, depth: int) -> tuple[np.ndarray, np.ndarray]:
    """[node, source]: the number of shortest routes, and their steps, which are 0 if more than `depth`."""
    nodes, lanes = len(network.weight), max(1, len(sources))
    ceiling = (2**32 - 1) // max(1, int(network.degree.max()))
    for number, most in ((np.uint32, ceiling), (np.float64, np.inf)):
        routes, pars = aligned((nodes, lanes), number), aligned((nodes, lanes), np.int32)
        scratch = aligned((nodes + len(network.member_start) + 1, lanes), number)
        if _count_shortest(network, sources, depth, most, routes, pars, scratch):
            break
    return routes, pars


def aligned(shape: tuple[int, ...], number: DTypeLike) -> np.ndarray:
    """Zeros that start a line of the CPU's cache, so that no vector of them straddles two."""
    size = math.prod(shape) * np.dtype(number).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(number).reshape(shape)


@kernel
def _count_shortest(
    network: Network,
    sources: np.ndarray,
    depth: int,
    ceiling: float,
    routes: np.ndarray,
    pars: np.ndarray,
    scratch: np.ndarray,
) -> bool:
    """Fill routes and pars by node and lane. Give up if a count that is yet to be summed passes the ceiling."""
    number = routes.dtype.type
    zero = number(0)
    # Not the constant: LLVM would unroll so short a loop before it could vectorise it.
    lanes = routes.shape[1]
    front, pooled, total, peak = scratch[: len(routes)], scratch[len(routes) : -2], scratch[-2], scratch[-1]
    begun = np.zeros(len(pooled), np.bool_)  # the buckets that some source has reached; the others are passed over
    seen = np.zeros(len(routes), np.bool_)
    for lane in range(len(sources)):
        front[sources[lane], lane] = routes[sources[lane], lane] = seen[sources[lane]] = 1

    for step in range(1, depth + 1):
        for bucket in range(len(pooled)):
            first = network.member_start[bucket]
            for at in range(first, first if begun[bucket] else network.member_start[bucket + 1]):
                begun[bucket] |= seen[network.members[at]]
            if not begun[bucket]:
                continue
            one, two = network.members[first], network.members[first + 1]
            for lane in range(lanes):
                pooled[bucket, lane] = front[one, lane] + front[two, lane]
            for at in range(first + 2, network.member_start[bucket + 1]):
                node = network.members[at]
                for lane in range(lanes):
                    pooled[bucket, lane] += front[node, lane]
        peak[:] = 0
        for node in range(len(routes)):
            for at in range(network.bucket_start[node], network.bucket_start[node + 1]):
                bucket = network.buckets[at]
                if begun[bucket]:
                    seen[node] = True
                    for lane in range(lanes):
                        total[lane] += pooled[bucket, lane]
            if not seen[node]:
                continue
            # A node that is reached only now was not in the front, so it has no share of its own in the total.
            weight, par = number(network.weight[node]), np.int32(step)
            for lane in range(lanes):
                known, fresh = routes[node, lane], total[lane]
                fresh = fresh if known == zero else zero
                routes[node, lane] = known + fresh
                pars[node, lane] += par if fresh != zero else np.int32(0)
                front[node, lane] = fresh * weight
                peak[lane] = max(peak[lane], fresh)
                total[lane] = zero
        highest = max(peak)
        if highest == zero:
            break
        if step < depth and highest > ceiling:
            return False
    return True


@kernel
def _list_pairs(
    ends: Ends, sources: np.ndarray, words: np.ndarray, routes: np.ndarray, pars: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    size = len(ends.node)
    lane_of = np.full(len(routes), -1, np.int32)
    for lane in range(len(sources)):
        source = sources[lane]
        lane_of[source] = lane
        par = ends.twin_par[source]
        pars[source, lane] = par if 0 < par < len(ends.wanted) else 0
        routes[source, lane] = ends.twin_routes[source]
    keep = np.zeros(len(routes), np.uint64)  # a bit for each lane
    for node in range(len(routes)):
        bits = np.uint64(0)
        for lane in range(len(sources)):
            bits |= np.uint64(ends.wanted[np.uint32(pars[node, lane])]) << np.uint64(lane)
        keep[node] = bits
    keep = keep[ends.node]

    words = words[lane_of[ends.node[: len(words)]] >= 0]
    rows = np.uint64(0)
    for start in words:
        bit = np.uint64(lane_of[ends.node[start]])
        for target in range(np.uint32(start + 1), np.uint32(size)):
            rows += (keep[target] >> bit) & np.uint64(1)
    starts, targets = np.empty(rows, words.dtype), np.empty(rows + np.uint64(1), words.dtype)
    pair_pars, pair_routes = np.empty(rows, words.dtype), np.empty(rows, routes.dtype)
    found = np.uint64(0)
    for start in words:
        first, bit = found, np.uint64(lane_of[ends.node[start]])
        for target in range(np.uint32(start + 1), np.uint32(size)):  # no branch: most would be mispredicted
            targets[found] = target
            found += (keep[target] >> bit) & np.uint64(1)
        for pair in range(first, found):
            end = ends.node[np.uint32(targets[pair])]
            starts[pair], pair_pars[pair], pair_routes[pair] = start, pars[end, bit], routes[end, bit]
    return starts, targets[:rows], pair_pars, pair_routes
