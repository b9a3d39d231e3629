"""The compact form of a ladder graph, which the kernels work on.

Words that have the same moves are *twins* and share a *node*: those with the same letters in the same order, as
CELLA and CEL·LA have, and in any order where every move rearranges.
Nodes that are all one move apart share a *bucket*, such as those that leave the same four letters when one is
taken out. Two nodes share at most one bucket, so a step is a sum into the buckets and a sum back.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel, leaf, popcount

UNREACHED = -1


class Network(NamedTuple):
    node_of: np.ndarray  # by word
    weight: np.ndarray  # by node: its words
    degree: np.ndarray  # by node: the words of other nodes that are one move away
    member_start: np.ndarray  # bucket b holds members[member_start[b] : member_start[b + 1]]
    members: np.ndarray
    bucket_start: np.ndarray  # node v lies in buckets[bucket_start[v] : bucket_start[v + 1]]
    buckets: np.ndarray
    twins_touch: bool  # whether twins are one move apart


class Links(NamedTuple):
    """Adjacency lists: v touches others[start[v] : start[v + 1]], in rising order."""

    start: np.ndarray
    others: np.ndarray

    def of(self, vertex: int) -> np.ndarray:
        return self.others[self.start[vertex] : self.start[vertex + 1]]

    def matrix(self, number: type = np.int64) -> Any:
        from scipy.sparse import csr_array

        start, others = (part.astype(np.int64) for part in self)
        return csr_array((np.ones_like(others, number), others, start), shape=(len(start) - 1,) * 2)


def network_of(node_of: np.ndarray, bucket: np.ndarray, nodes: np.ndarray, twins_touch: bool) -> Network:
    """From each word's node, and the rows (bucket, node) that say which nodes each bucket holds."""
    sizes = np.bincount(bucket)
    members = nodes[np.argsort(bucket, kind="stable")][np.repeat(sizes > 1, sizes)].astype(np.uint32)
    sizes = sizes[sizes > 1]
    bucket_of = np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)
    network = Network(
        node_of=node_of,
        weight=node_of,  # `restricted` works out these two
        degree=node_of,
        member_start=_starts(sizes),
        members=members,
        bucket_start=_starts(np.bincount(members, minlength=int(node_of.max()) + 1)),
        buckets=bucket_of[np.argsort(members, kind="stable")],
        twins_touch=twins_touch,
    )
    return restricted(network, np.ones(len(node_of), bool))


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.uint32)


def restricted(network: Network, words: np.ndarray) -> Network:
    """The network with only the words that a mask picks. Its nodes stay, though some have no word."""
    weight = np.bincount(network.node_of, words).astype(np.int64)
    return network._replace(weight=weight, degree=_degrees(network, weight))


def _degrees(network: Network, weight: np.ndarray) -> np.ndarray:
    bucket_of = np.repeat(np.arange(len(network.member_start) - 1), np.diff(network.member_start))
    others = np.bincount(bucket_of, weight[network.members])[bucket_of] - weight[network.members]
    return np.bincount(network.members, others, len(weight)).astype(np.int64)


def node_links(network: Network) -> Links:
    """Which nodes touch. Where twins do, a node touches itself."""
    return _links(network, np.arange(len(network.weight)), with_itself=True)


def word_links(network: Network) -> Links:
    return _links(network, network.node_of.astype(np.int64), with_itself=False)


def _links(network: Network, node_of: np.ndarray, with_itself: bool) -> Links:
    sizes = np.bincount(node_of, minlength=len(network.weight))
    degrees = _degrees(network, sizes) + network.twins_touch * (sizes - 1 + with_itself)
    start = np.concatenate([[0], np.cumsum(degrees[node_of])]).astype(np.uint64)
    links = Links(start, np.empty(start[-1], np.uint32))
    _fill_links(network, node_of, _starts(sizes), np.argsort(node_of), with_itself, start.copy(), links.others)
    return links


@leaf
def _fill_links(
    network: Network,
    node_of: np.ndarray,
    first: np.ndarray,
    by_node: np.ndarray,
    with_itself: bool,
    ends: np.ndarray,
    others: np.ndarray,
) -> None:
    """Each vertex in turn joins the lists of those that it touches, which so come out in order."""
    for vertex, node in enumerate(node_of):
        for bucket in network.buckets[network.bucket_start[node] : network.bucket_start[node + 1]]:
            for member in network.members[network.member_start[bucket] : network.member_start[bucket + 1]]:
                for other in by_node[first[member] : first[member + (member != node)]]:
                    others[ends[other]] = vertex
                    ends[other] += 1
        for twin in by_node[first[node] : first[node + network.twins_touch]]:
            if with_itself or twin != vertex:
                others[ends[twin]] = vertex
                ends[twin] += 1


@kernel
def node_steps(network: Network, source: int, passable: np.ndarray) -> np.ndarray:
    """The fewest moves to each node, through the passable ones, by a search that opens each bucket once."""
    steps = np.full(len(network.weight), UNREACHED, np.int32)
    opened = np.zeros(len(network.member_start), np.bool_)
    queue = np.empty(len(steps), np.uint32)
    steps[source], queue[0] = 0, source
    head, tail = 0, 1
    while head < tail:
        node = queue[head]
        head += 1
        for at in range(network.bucket_start[node], network.bucket_start[node + 1]):
            bucket = network.buckets[at]
            if not opened[bucket]:
                opened[bucket] = True
                for place in range(network.member_start[bucket], network.member_start[bucket + 1]):
                    other = network.members[place]
                    if steps[other] == UNREACHED:
                        steps[other] = steps[node] + 1
                        queue[tail] = other
                        tail += passable[other]
    return steps


@kernel
def steps_from_each(network: Network, sources: np.ndarray, passable: np.ndarray, depth: int) -> np.ndarray:
    """[node, source]: breadth-first search from 64 sources at a time, a bit for each. A source has its twins' steps."""
    size, none, one = len(network.weight), np.uint64(0), np.uint64(1)
    steps = np.full((size, len(sources)), UNREACHED, np.int32)
    for first in range(0, len(sources), 64):
        front, around, way_back = np.zeros(size, np.uint64), np.zeros(size, np.uint64), none
        for lane, source in enumerate(sources[first : first + 64]):
            front[source] |= one << np.uint64(lane)
        reached = front.copy()
        for step in range(1, depth + 1):
            for bucket in range(len(network.member_start) - 1):
                pooled = none
                for at in range(network.member_start[bucket], network.member_start[bucket + 1]):
                    pooled |= front[network.members[at]]
                for at in range(network.member_start[bucket], network.member_start[bucket + (pooled != none)]):
                    around[network.members[at]] |= pooled
            going = none
            for node in range(size):
                fresh = around[node] & ~reached[node]
                reached[node] |= fresh
                front[node] = fresh if passable[node] else none
                going |= front[node]
                while fresh:
                    steps[node, np.uint64(first) + popcount(~fresh & (fresh - one))] = step
                    fresh &= fresh - one
            way_back |= going
            if going == none:
                break
        for lane, source in enumerate(sources[first : first + 64]):
            if network.twins_touch or (way_back >> np.uint64(lane)) & one:
                steps[source, first + lane] = 1 if network.twins_touch else 2
    return steps
