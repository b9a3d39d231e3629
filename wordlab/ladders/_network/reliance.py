"""How much the routes to one target rest on each word, for many starts at once.

With at most one step to spare no walk can repeat a word, so the shares are sums over the layers round the target, as
in Brandes's betweenness. With more, the routes are walked one by one. Only a word that lies on all of a pair's
shortest routes can break it, and those words are its dominators in the layers.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import kernel
from wordlab.ladders._network.compact import Links

FAR = 1 << 30


class Layers(NamedTuple):
    steps: np.ndarray  # by word: to the target, or FAR
    order: np.ndarray  # the words that reach the target, nearest first
    nearer: Links  # by place in `order`: the word's moves toward the target


def layers_of(links: Links, steps: np.ndarray) -> Layers:
    """From each word's steps to the target, which are negative where it is out of reach."""
    order = np.argsort(steps.astype(np.int16) if steps.max() < 2**15 else steps, kind="stable")  # few bits sort fast
    order, steps = order[steps[order] >= 0], np.where(steps < 0, FAR, steps).astype(np.int32)
    return Layers(steps, order, _nearer(links, steps, order))


@kernel
def _nearer(links: Links, steps: np.ndarray, order: np.ndarray) -> Links:
    start, others = np.zeros(len(order) + 1, np.uint64), np.empty(len(links.others) // 2 + 1, np.uint32)
    filled = np.uint64(0)
    for place, word in enumerate(order):
        for link in range(links.start[word], links.start[word + 1]):
            other = others[filled] = links.others[link]
            filled += np.uint64(steps[other] < steps[word])  # no branch: many would be mispredicted
        start[place + 1] = filled
    return Links(start, others)


@kernel
def add_shares(links: Links, layers: Layers, starts: np.ndarray, spare: np.ndarray, shares: np.ndarray) -> None:
    """Add each word's share of the routes of each start, which has 0 or 1 steps to spare."""
    steps, order, nearer = layers
    rounds = spare.max() + 1
    routes = np.zeros((2, len(steps)))  # [spare steps, word]: the ways on to the target
    routes[:, order[0]] = 1
    for left in range(rounds):
        for place in range(1, len(order)):
            word, ways = order[place], 0.0
            for link in range(nearer.start[place], nearer.start[place + 1]):
                ways += routes[left, nearer.others[link]]
            if left:
                for other in links.others[links.start[word] : links.start[word + 1]]:
                    ways += routes[0, other] * (steps[other] == steps[word])
            routes[left, word] = ways

    begun, arrived = np.zeros_like(routes), np.zeros_like(routes)  # each way counts as one over its pair's routes
    for row, start in enumerate(starts):
        begun[spare[row], start] += 1 / routes[spare[row], start]
    for left in range(rounds - 1, -1, -1):
        for place in range(len(order) - 1, 0, -1):
            word = order[place]
            shares[word] += arrived[left, word] * routes[left, word]
            leaving = begun[left, word] + arrived[left, word]
            if leaving:
                for link in range(nearer.start[place], nearer.start[place + 1]):
                    arrived[left, nearer.others[link]] += leaving
                if left:
                    for other in links.others[links.start[word] : links.start[word + 1]]:
                        arrived[0, other] += leaving * (steps[other] == steps[word])


@kernel
def add_walked_shares(links: Links, steps: np.ndarray, start: int, cap: int, shares: np.ndarray) -> None:
    """The same for one start with any number of steps to spare, by a depth-first search."""
    through, used = np.zeros(len(steps), np.int64), np.zeros(len(steps), np.bool_)
    route, cursor, found = np.zeros(cap, np.int64), np.zeros(cap, np.int64), np.zeros(cap, np.int64)
    route[0], cursor[0], used[start], top = start, links.start[start], True, 0
    while True:
        word = route[top]
        if cursor[top] < links.start[word + 1]:
            other, left = links.others[cursor[top]], cap - top - 1
            cursor[top] += 1
            if used[other] or steps[other] > left:
                continue
            if steps[other] == 0:
                found[top] += 1
            elif left == 1:
                found[top] += 1
                through[other] += 1
            else:
                top += 1
                route[top], cursor[top], found[top], used[other] = other, links.start[other], 0, True
        elif top:
            through[word] += found[top]
            found[top - 1] += found[top]
            used[word], top = False, top - 1
        else:
            break
    for word in range(len(steps)):
        shares[word] += through[word] / found[0]


@kernel
def add_losses(
    links: Links, layers: Layers, starts: np.ndarray, cap: int, broken: np.ndarray, longer: np.ndarray
) -> None:
    """Count for each word the starts that, without it, have no route within the cap, or only longer ones."""
    steps, order, nearer = layers
    target = order[0]
    gate = np.full(len(steps), target)  # the first word that all of a word's shortest routes pass
    for place in range(1, len(order)):
        common = np.int64(nearer.others[nearer.start[place]])
        for link in range(nearer.start[place], nearer.start[place + 1]):
            other = np.int64(nearer.others[link])
            while other != common and common != target:
                if steps[other] > steps[common]:
                    other = gate[other]
                else:
                    common = gate[common]
            if common == target:
                break
        gate[order[place]] = common

    hopeful, in_doubt = np.zeros(len(steps), np.int64), np.zeros(len(steps), np.bool_)
    for start in starts:
        hopeful[start] += steps[start] < cap
        word = gate[start]
        while word != target:
            broken[word] += 1
            in_doubt[word] |= steps[start] < cap
            word = gate[word]

    without, behind = steps.copy(), np.empty(len(steps), np.int64)
    for word in np.flatnonzero(in_doubt):
        count = _steps_without(links, gate, word, without, behind)
        for other in behind[:count]:
            if without[other] <= cap:
                broken[word] -= hopeful[other]
                longer[word] += hopeful[other]
            without[other] = steps[other]


@kernel
def _steps_without(links: Links, gate: np.ndarray, word: int, steps: np.ndarray, behind: np.ndarray) -> int:
    """Mend `steps` for the loss of a word. List it, and the words whose steps change, in `behind`, and count them."""
    behind[0], steps[word], head, tail = word, FAR + 1, 0, 1
    while head < tail:
        for other in links.others[links.start[behind[head]] : links.start[behind[head] + 1]]:
            if steps[other] < FAR and steps[gate[other]] > FAR:
                behind[tail], steps[other] = other, FAR + 1
                tail += 1
        head += 1
    changed = True
    while changed:
        changed = False
        for lost in behind[1:tail]:
            for other in links.others[links.start[lost] : links.start[lost + 1]]:
                if steps[other] < FAR and steps[other] + 1 < steps[lost]:
                    steps[lost], changed = steps[other] + 1, True
    return tail
