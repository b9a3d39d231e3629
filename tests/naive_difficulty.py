"""The measures of difficulty, from lists of routes; and the simulated player, from its whole transition matrix."""

import math
from collections import Counter
from itertools import combinations, pairwise

import naive
import numpy as np


def shared(word, target, rules):
    if rules.move == "anagram":
        return (Counter(word) & Counter(target)).total()
    return sum(a == b for a, b in zip(word, target, strict=True))


def moved(word, other):
    in_order = max(n for n in range(len(word) + 1) if set(combinations(word, n)) & set(combinations(other, n)))
    return (Counter(word) & Counter(other)).total() - in_order


def measures(moves, rules, scores, familiar, start, target):
    """None for a pair that cannot be solved."""
    routes, shortest = naive.routes(moves, start, target, rules.max_steps), naive.routes(moves, start, target, None)
    if not routes:
        return None
    par, to_target = len(shortest[0]) - 1, naive.distances(moves, target)
    kept = familiar | {start, target}
    known = {word: [other for other in moves[word] if other in kept] for word in kept}
    widths = [len({route[step] for route in shortest}) for step in range(1, par)]
    places = {(step, word) for route in shortest for step, word in enumerate(route[:-1])}
    tempting = [
        (step + 1, word, other)
        for step, word in places
        for other in moves[word]
        if shared(other, target, rules) > shared(word, target, rules)
    ]
    traps = sorted(move for move in tempting if move[0] + to_target[move[2]] > (rules.max_steps or par))
    return {
        "par": par,
        "routes": len(routes),
        "familiar_par": naive.distances(known, start).get(target),
        "familiar_routes": sum(set(route) <= kept for route in routes),
        "vocabulary": min(
            max((sum(s >= scores[word] for s in scores.values()) for word in route[1:-1]), default=0)
            for route in shortest
        ),
        "narrowest": min(widths, default=None),
        "narrowest_step": widths.index(min(widths)) + 1 if widths else None,
        "trap_rate": len(traps) / max(len(tempting), 1),
        "rearranging": min(sum(moved(*move) for move in pairwise(route)) for route in shortest),
        "needed": set.intersection(*(set(route[1:-1]) for route in routes)),
        "traps": traps,
    }


def player(moves, rules, scores, familiar, start, target, who):
    """The chance to solve, and the mean turns when it does."""
    steps = min(rules.max_steps or math.inf, 2 * naive.distances(moves, start)[target] + 2)
    states = {(word, used): None for word in moves if word != target for used in range(steps)}
    index = {state: number for number, state in enumerate(states)}
    onward, solves = np.zeros((len(index), len(index))), np.zeros(len(index))

    def weight(word, other):
        rank = sum((s > scores[other]) + (s == scores[other]) / 2 for s in scores.values())
        known = 1 / (1 + (rank / who.vocabulary / max(1, len(familiar))) ** 4)
        nearer = shared(other, target, rules) - shared(word, target, rules)
        return known * who.rearranging ** moved(word, other) * math.exp(who.pull * nearer)

    for (word, used), row in index.items():
        solves[row] = 0.9 * (target in moves[word])
        choices = [((other, used + 1), weight(word, other)) for other in moves[word] if other != target] + [(None, 0.2)]
        for state, share in choices:
            chance = (1 - solves[row]) * share / sum(share for _, share in choices)
            onward[row, index.get(state, index[start, 0])] += chance * (1 - 1 / who.patience)
    visits = np.linalg.inv(np.eye(len(index)) - onward)
    chance = (visits @ solves)[index[start, 0]]
    return chance, (visits @ visits @ solves)[index[start, 0]] / chance
