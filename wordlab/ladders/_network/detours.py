"""Count routes without a search, where the cap is at most three above par.

Walks that never turn straight back follow a linear recurrence. With two moves to spare or fewer, such a walk repeats
no word: any loop has three moves, and cutting it out would beat par. With three to spare, the walks that do repeat a
word are a shortest route with one triangle on it, and those are counted along the shortest routes and taken off.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links, Network

MOST_SPARE = 3


class Triangles(NamedTuple):
    on_link: np.ndarray  # in the order of the links: the words that touch both of its ends
    at_node: np.ndarray  # the ways from a word round a triangle and back


@kernel
def triangles_of(network: Network, links: Links) -> Triangles:
    weight, twins_touch = network.weight, network.twins_touch
    on_link, at_node, near = np.zeros(len(links.others), np.int64), np.zeros_like(weight), np.zeros_like(weight)
    for node in range(len(weight)):
        others = links.others[links.start[node] : links.start[node + 1]]
        for other in others:
            near[other] = weight[other]
        for at in range(links.start[node], links.start[node + 1]):
            other = links.others[at]
            common = -2 if twins_touch else 0  # there a node links to itself, so the two ends get counted
            for third in links.others[links.start[other] : links.start[other + 1]]:
                common += near[third]
            on_link[at] = common
            at_node[node] += common * (weight[other] - (1 if other == node else 0))
        for other in others:
            near[other] = 0
    return Triangles(on_link, at_node)


@kernel
def count_with_detours(network: Network, links: Links, triangles: Triangles, source: int, cap: int) -> np.ndarray:
    """By node, the routes from a word of the source node to another word there. -1 where this method cannot tell."""
    # The start word has a place of its own, after the nodes, since its twins are other words.
    size, touch, free = len(network.weight), 1 if network.twins_touch else 0, network.weight.copy()
    free[source] -= 1
    before, walks = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)
    total, pars, shortest, looped = np.zeros_like(free), np.zeros_like(free), np.zeros_like(free), np.zeros_like(free)
    mass, around = np.empty_like(free), np.empty_like(free)
    safe = 2**62 // (cap * (network.degree.max() + free.max() + 1))  # so that no sum passes 64 bits
    walks[size] = 1
    for step in range(1, cap + 1):
        if walks.max() > safe:
            return np.full(size, -1, np.int64)
        for node in range(size):
            mass[node] = free[node] * walks[node]
        mass[source] += walks[size]
        _gather(network, mass, around)
        for place in range(size + 1):
            node = source if place == size else place
            moves = network.degree[node] + touch * (network.weight[node] - 1)
            turning_back = (moves - (0 if step == 2 else 1)) * before[place]
            before[place] = around[node] + touch * (mass[node] - walks[place]) - turning_back
        before, walks = walks, before
        if free[source] == 0:
            walks[source] = 0

        for node in range(size):
            total[node] += walks[node]
            if pars[node] == 0 and walks[node] > 0:
                pars[node], shortest[node] = step, walks[node]
                if step <= cap - MOST_SPARE:
                    # Each word of a route adds its triangles. Each move takes off three for each triangle on it:
                    # two that would turn straight back, and one that both of its ends have counted.
                    loops = triangles.at_node[node] * walks[node]
                    for at in range(links.start[node], links.start[node + 1]):
                        other, fewer = links.others[at], 3 * triangles.on_link[at]
                        if step == 1 and other == source:
                            loops += triangles.at_node[source] - fewer
                        elif step > 1 and pars[other] == step - 1:
                            loops += free[other] * (looped[other] - fewer * shortest[other])
                    looped[node] = loops

    counts = np.full(size, -1, np.int64)
    for node in range(size):
        if pars[node] > 0 and cap - pars[node] <= MOST_SPARE:
            counts[node] = total[node] - looped[node]
    return counts


@kernel
def _gather(network: Network, mass: np.ndarray, around: np.ndarray) -> None:
    """For each node, the sum of the mass of the other nodes that are one move away."""
    around[:] = 0
    for bucket in range(len(network.member_start) - 1):
        first, end = network.member_start[bucket], network.member_start[bucket + 1]
        pooled = 0
        for at in range(first, end):
            pooled += mass[network.members[at]]
        for at in range(first, end):
            around[network.members[at]] += pooled - mass[network.members[at]]
