"""The measures of difficulty, from lists of routes; and the simulated player, from its whole transition matrix."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product, zip_longest

import naive
import numpy as np
from scipy.sparse import csc_array
from scipy.sparse.linalg import splu


def shared(word, target, rules):
    return -naive.changes(word, target, rules)


def moved(word, other):
    in_order = max(n for n in range(len(word) + 1) if set(combinations(word, n)) & set(combinations(other, n)))
    return (Counter(word) & Counter(other)).total() - in_order


def sees(shown, word, who):
    kept = (Counter(shown) & Counter(word)).total()
    displaced = kept - sum(a == b for a, b in zip(shown, word, strict=False))
    if not moved(shown, word) and not (displaced and len(shown) == len(word)):
        return 1.0
    pairs = [
        (Counter(map(way, pairwise(shown))) & Counter(map(way, pairwise(word)))).total() for way in (tuple, frozenset)
    ]
    cost = who.reordered + who.moved * moved(shown, word) + who.displaced * displaced
    cost += who.parted * max(0, 2 * (kept - 1) - sum(pairs))
    return who.rearranging ** (cost + who.vowel_first * (word[0] in "aeiou" and word[0] != shown[0]))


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
    to_target, stays = naive.distances(moves, target), 1 - 1 / who.patience
    in_place, steps = (
        not {"anagram", "add-drop"} & {*rules.moves},
        min(rules.max_steps or math.inf, 2 * to_target[start] + 2),
    )
    states = product(sorted(to_target.keys() - {target}), [None, *range(rules.lengths[-1])], range(steps))
    index = {state: number for number, state in enumerate(states)}
    onward, solves, again = np.zeros((len(index), len(index))), np.zeros(len(index)), index[start, None, 0]

    def appeal(word):
        vowels = (
            -sum(a != b for a, b in zip_longest(*([c in "aeiou" for c in one] for one in (word, target)))) * in_place
        )
        ahead = {1: who.one_away, 2: who.two_away}.get(to_target[word], 1)
        return math.exp(who.pull * shared(word, target, rules)) * who.vowel**vowels * ahead

    @cache
    def move(word, other, last):
        rank = sum((s > scores[other]) + (s == scores[other]) / 2 for s in scores.values())
        weight = appeal(other) * sees(word, other, who)
        weight /= 1 + (rank / who.vocabulary / max(1, len(familiar))) ** 4
        if not in_place:
            return None, weight
        place = next(at for at, (a, b) in enumerate(zip_longest(word, other)) if a != b)
        return place, weight * who.same_place ** (place == last) * who.first_place ** (place == 0)

    for (word, last, used), row in index.items():
        solves[row] = who.spots_the_end * (target in moves[word])
        choices = [(other, *move(word, other, last)) for other in moves[word] if other != target]
        stuck = who.stuck * appeal(word)
        scale = (1 - solves[row]) / (stuck + sum(weight for *_, weight in choices))
        onward[row, again] += scale * stuck * stays**who.stuck_turns
        for other, place, weight in choices:
            onward[row, index.get((other, place, used + 1), again)] += scale * weight * stays
    chain = splu(csc_array(np.eye(len(index)) - onward))
    chances = chain.solve(solves)
    return chances[again], chain.solve(chances)[again] / chances[again]
