"""Time and memory of each job at its usual size, and at ten times that.

python run.py python benchmarks/growth.py [PART_OF_A_NAME]
"""

from __future__ import annotations

import io
import math
import random
import sys
from collections.abc import Callable
from functools import partial
from itertools import product
from string import ascii_lowercase

from timing import best_time

from wordlab import Lexicon, grids, ladders, racks

Job = Callable[[], object]
ENGLISH = Lexicon.default()
GRAPH = ladders.Graph(ENGLISH)
PUZZLE_WORDS = list(Lexicon.default(35).filter(length=range(4, 11), blocked=False))


def many_words(times: int) -> list[str]:
    """English, and as many more lists of its words with a letter added."""
    return [word + ending for word, ending in product(ENGLISH, ["", *ascii_lowercase][:times])]


def load(times: int) -> Job:
    text = "\n".join(dict.fromkeys(many_words(times)))
    return lambda: Lexicon.load(io.StringIO(text), "en")


def first_use(solve: Callable[[Lexicon], object], times: int) -> Job:
    words = Lexicon(many_words(times))
    fresh = iter([words.edit(add="z" * (30 + number)) for number in range(3)])  # so that no index is kept
    return lambda: solve(next(fresh))


def all_pairs(times: int) -> Job:
    words = Lexicon(random.Random(0).sample(GRAPH.words, len(GRAPH) * times // 10))
    return lambda: ladders.Graph(words).pairs()


def word_search(times: int) -> Job:
    words = random.Random(0).sample(PUZZLE_WORDS, 20 * times)
    return partial(grids.generate, words, math.ceil((sum(map(len, words)) / 0.7) ** 0.5))


def fit(times: int) -> Job:
    plays = ladders.simulate_plays(GRAPH, ladders.schedule(GRAPH, "2027-01-04", 14), plays=20 * times)
    return partial(ladders.fit_player, GRAPH, plays)


def days(times: int) -> ladders.Calendar:
    return ladders.schedule(GRAPH, "2027-01-04", 365 * times, cooldown=90)


JOBS: dict[str, Callable[[int], Job]] = {
    "Load a list of 116,000 words": load,
    "A first hunt with that list": partial(first_use, partial(grids.hunt, grids.Grid.random(15, seed=0))),
    "A first rack with that list": partial(first_use, partial(racks.solve, "ETAOINSHRDLCUMW*")),
    "Every pair of 434 words": all_pairs,
    "Hunt in a million cells": lambda n: partial(grids.hunt, grids.Grid.random(1000 * n, 1000, seed=0), ENGLISH, 4),
    "Boggle on 100 cells": lambda n: partial(
        grids.boggle, grids.Grid.random(10 * n, 10, letters="dice", seed=0), ENGLISH
    ),
    "Sample 20,000 boards": lambda n: partial(grids.sample_boards, ENGLISH, samples=20_000 * n),
    "Schedule 365 days with a cooldown": lambda n: partial(days, n),
    "Audit 365 days": lambda n: partial(ladders.audit, GRAPH, days(n)),
    "Hide 20 words at a load of 0.7": word_search,
    "Simulate 500 racks": lambda n: partial(racks.simulate, ENGLISH, 500 * n),
    "Fit 280 plays": fit,
}

if __name__ == "__main__":
    for name, make in JOBS.items():
        if "".join(sys.argv[1:]) in name:
            small, large = (best_time(make(times), repeats=1) for times in (1, 10))
            times = f"{small.seconds:.2g} s, × {large.seconds / small.seconds:.1f}"
            print(f"{name}: {times}; {small.megabytes:.1f} MB, × {large.megabytes / small.megabytes:.1f}", flush=True)
