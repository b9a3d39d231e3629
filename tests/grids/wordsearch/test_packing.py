import io
import re
from itertools import product
from unittest import mock

import naive
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive_word_searches import proofread

from wordlab import Lexicon, WordlabWarning, grids
from wordlab.grids import Puzzle, generate
from wordlab.grids._wordsearch.packing import coding, jostling, kernels, straight

# With an entry from Python
start_round, cost_of_pushing, cheapest_spot = (
    numba.njit(kernel.py_func) for kernel in (jostling._start_round, jostling._cost_of_pushing, kernels.cheapest_spot)
)
quietly = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")


@quietly
@given(
    st.sampled_from(["ab", "abc", "abcdeж"]).flatmap(
        lambda some: st.tuples(
            *[st.lists(st.text(some, min_size=2, max_size=5), min_size=n, max_size=8) for n in (1, 0)]
        )
    ),
    st.tuples(st.integers(1, 7), st.integers(2, 7)),
    st.sets(st.sampled_from(list(naive.STEPS)), min_size=1),
    st.sampled_from(["uniform", "frequencies", "words", "decoys"]),
    st.sampled_from(["rectangle", "diamond"]),
    st.integers(0, 99),
)
def test_the_guarantees_hold_on_cramped_alphabets(lists, size, directions, filler, shape, seed):
    words, blocked = lists
    options = {
        "directions": directions,
        "filler": filler,
        "shape": shape,
        "lexicon": Lexicon(["a"]).edit(block=blocked),
    }
    puzzle = generate(words, *size, attempts=3, seed=seed, **options)
    key = proofread(puzzle, blocked)
    assert sorted([*key, *puzzle.unplaced]) == sorted(set(words))
    assert set(puzzle.placements["direction"]) <= directions
    for inner, outer in product(key, key):
        if len(inner) < len(outer) and (inner in outer or inner in outer[::-1]):
            assert key[inner].isdisjoint(key[outer])
    assert Puzzle.load(io.StringIO(puzzle.dumps())) == puzzle


@given(st.integers(1, 5), st.integers(1, 5), st.randoms(use_true_random=False))
def test_the_longest_line_in_each_direction(rows, cols, rng):
    cells = coding.open_cells_of(np.array([[rng.random() < 0.8 for _ in range(cols)] for _ in range(rows)]), ())
    for longest, (down, across) in zip(straight.longest_lines(cells), naive.STEPS.values(), strict=True):
        runs = (next(n for n in range(9) if not cells[r + n * down, c + n * across]) for r, c in np.argwhere(cells))
        assert longest == max(runs, default=0)


@quietly
@given(st.lists(st.text("abcd", min_size=2, max_size=4), min_size=6, max_size=9, unique=True), st.integers(0, 99))
def test_jostling_keeps_a_true_layout_and_finds_the_cheapest_spot(words, seed):
    with mock.patch.object(straight, "_search", wraps=straight._search) as search:
        generate(words, 4, attempts=1)
    problem, grid, *_ = search.call_args_list[0].args
    layout = kernels.blank_layout(problem, grid, np.array([seed], np.uint64))
    memory = jostling.blank_memory(layout)
    jostling.jostle(problem, layout, memory, 1, 40)

    def cells(word, spot, way):
        return [(spot + at * problem.strides[way], problem.letters[word, at]) for at in range(problem.sizes[word])]

    laid = [pair for w in np.flatnonzero(layout.spot >= 0) for pair in cells(w, layout.spot[w], layout.way[w])]
    assert {(cell, letter) for cell, letter in enumerate(layout.grid) if letter > 0} == set(laid) != set()
    assert layout.cover.sum() == len(laid)

    start_round(problem, layout, memory)
    covered = {w: dict(cells(w, layout.spot[w], layout.way[w])) for w in np.flatnonzero(layout.spot >= 0)}

    def cost(spot, way):
        """Each changed cell, and each word that is displaced, once for each run of its changed cells."""
        path = cells(0, spot, way)
        if not problem.weights[0, way] or not all(cell >= 0 and grid[cell] == kernels.EMPTY for cell, _ in path):
            return None
        changed = [cell for cell, own in path if layout.grid[cell] != own]
        total = sum(
            int(jostling._CELL - jostling._IDLE_DISCOUNT * float(memory.idle[c - problem.first])) for c in changed
        )
        for word, its in covered.items():
            hit = {cell for cell in changed if cell in its}
            total += int(memory.worth[word]) * sum(cell - problem.strides[way] not in hit for cell in hit)
        return total + jostling._RETURN * ((spot - problem.first, way) == (memory.last[0], layout.way[0]))

    cost_of_pushing(problem, layout, memory, 0)
    costs = {(spot, way): cost(spot, way) for spot in np.flatnonzero(grid == kernels.EMPTY) for way in range(8)}
    for (spot, way), expected in costs.items():
        found = layout.costs[way, spot - problem.first]
        assert (None if found & kernels.CLASH else found) == expected
    assert costs[cheapest_spot(problem, layout, 0.0)] == min(filter(None, costs.values()))


def test_a_list_with_more_letters_than_cells_is_placed_alike_on_any_threads():
    words = list(Lexicon.default(20).filter(length=[6, 7], blocked=False, inflected=False))[::60][:17]
    assert sum(map(len, words)) > 105
    puzzle = generate(words, 10, threads=1)
    assert (len(proofread(puzzle)), puzzle.settings["attempts"] > 2) == (17, True)
    assert generate(words, 10, threads=3) == puzzle != generate(words, 10, seed=1)


def test_words_that_nest_or_mirror():
    puzzle = generate(["rain", "rainbow", "stop", "pots", "kayak", "class"], 8)
    key = proofread(puzzle, ["ass"])
    assert key["stop"] == key["pots"] and key["rain"].isdisjoint(key["rainbow"])
    assert len(puzzle.notes) == 3
    key = proofread(generate(["stop", "pots"], 6, directions=["right", "down"]))
    assert key["stop"].isdisjoint(key["pots"])


def test_the_filler_spells_nothing_blocked_and_always_ends():
    blocked = Lexicon.default()._blocked_words()
    for seed in range(20):
        grid = generate(["tea", "sat", "six", "pears"], 25, filler="words", seed=seed).grid
        assert grids.hunt_words(grid, Lexicon(blocked)) == []
    puzzle = generate(["aa", "ab", "bb"], 12, filler="words")
    assert len(proofread(puzzle)) == 3
    assert "filler also uses" in puzzle.notes[-1]


def test_a_list_that_cannot_fit_ends_early_and_names_a_size_that_takes_it():
    words = list(Lexicon.default(20).filter(length=[5, 6, 7], blocked=False))[::20][:80]
    with pytest.warns(WordlabWarning, match="would take them all") as caught:
        puzzle = generate(words, 7)
    assert puzzle.settings["attempts"] < 300 and len(proofread(puzzle)) >= 9
    rows, cols = map(int, re.search(r"A grid of (\d+) by (\d+)", str(caught[0].message)).groups())
    assert len(generate(words, rows, cols).words) == 80 and rows <= 24
