"""Each grid solver against its naive twin."""

from collections import Counter
from itertools import chain

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import GaveUpError, Lexicon, grids
from wordlab.grids import Grid
from wordlab.words import letters

# Words of these letters are on no board, but push the others past the 63 codes of a trie's bit mask.
CROWD = [chr(0x3B1 + n) + chr(0x561 + n) + chr(0x10D0 + n) for n in range(17)] + list("bcdefghijklmnop")


PAIRS, MARKS = ["a", "b", "ab", "aa", "q", "u"], ["क", "कि", "का", "."]


def points(word):
    return naive.boggle_points(letters(word))


@st.composite
def puzzles(draw):
    alphabet = draw(st.sampled_from(["ab", "aqu", "abquж", "一丁七a", "abc.", PAIRS, MARKS]))
    rows, cols = draw(st.sampled_from([(1, 1), (1, 7), (6, 1), (2, 2), (3, 3), (2, 5), (4, 3), (8, 8)]))
    rng = draw(st.randoms(use_true_random=False))
    board = [rng.choices(alphabet, k=cols) for _ in range(rows)]
    longest = 6 if rows * cols < 20 else 3
    cells = [cell for cell in alphabet if cell != "."]
    words = {"".join(rng.choices(cells, k=rng.randint(1, longest))) for _ in range(draw(st.integers(1, 15)))}
    return board, sorted(words | set(CROWD if draw(st.booleans()) else ()))


@given(
    puzzles(), st.integers(1, 5), st.sets(st.sampled_from(list(naive.STEPS)), min_size=1) | st.just(set(naive.STEPS))
)
def test_straight_words(puzzle, min_length, directions):
    rows, words = puzzle
    grid, lexicon = Grid(rows), Lexicon(words)
    paths = {word: naive.straight_paths(rows, word, directions) for word in words}
    expected = [(word, *place) for word in words if len(letters(word)) >= min_length for place in paths[word]]
    found = list(grids.hunt(grid, lexicon, min_length, directions=directions).itertuples(index=False, name=None))
    assert found == sorted(expected, key=lambda hit: (*hit[:3], list(naive.STEPS).index(hit[3])))
    assert all(grids.path_of(*hit, grid=grid) == paths[hit[0]][hit[1:]] for hit in found)
    assert grids.hunt_words(grid, lexicon, min_length, directions=directions) == sorted({hit[0] for hit in expected})
    for word in words:
        assert grids.find(grid, word, directions=directions) == sorted(paths[word].values())

    trace = grids.trace(grid, lexicon, min_length, directions=directions)
    assert Counter(trace["matches"].sum()) == Counter(hit[0] for hit in expected)
    for _, lines in trace.groupby("axis"):
        assert sorted(lines["cells"].sum()) == list(naive.letters_at(rows))
    for line in trace.itertuples():
        backwards = "".join(grid[cell] for cell in line.cells[::-1])
        assert all(word in line.letters or word in backwards for word in line.matches)


@given(puzzles(), st.integers(1, 4), st.booleans())
def test_snaking_words(puzzle, min_length, qu):
    rows, words = puzzle
    grid, lexicon = Grid(rows), Lexicon(words)
    paths = {word: naive.snaking_paths(rows, word, qu) for word in words}
    for word in words:
        assert grids.find(grid, word, snake=True, qu=qu) == paths[word]
        assert grids.contains(grid, word, snake=True, qu=qu) == bool(paths[word])
    expected = {word: points(word) for word in words if paths[word] and len(letters(word)) >= min_length}
    found = grids.boggle(grid, lexicon, min_length, qu=qu)
    assert list(found["word"]) == sorted(expected, key=lambda word: (-expected[word], word))
    assert all(row.points == expected[row.word] and row.path in paths[row.word] for row in found.itertuples())
    scores = grids.score_boards([grid, [list(chain(*rows))]], lexicon, *grid.shape, min_length=min_length, qu=qu)
    assert list(scores) == [sum(expected.values())] * 2


@given(puzzles(), st.integers(1, 4), st.booleans())
def test_heat_and_figures(puzzle, min_length, snake):
    rows, words = puzzle
    lexicon = Lexicon(words).with_familiarity({}).edit(familiar=words[::2], block=words[::5])
    options = {"snake": snake, "min_length": min_length}

    def used_cells(board):
        long = (word for word in words if len(letters(word)) >= min_length)
        paths = {
            w: naive.snaking_paths(board, w, True) if snake else naive.straight_paths(board, w).values() for w in long
        }
        return {word: {cell for path in some for cell in path} for word, some in paths.items() if some}

    def figures(used):
        counts = [sum(map(test, used)) for test in (bool, points, lexicon.is_familiar, lexicon.is_blocked)]
        return [*counts, len(set().union(*used.values()))]

    used = used_cells(rows)
    triples = [(word, *cell) for word in used for cell in sorted(used[word])]
    assert list(grids.cell_words(rows, lexicon, **options).itertuples(index=False, name=None)) == triples
    heat = grids.heat(rows, lexicon, **options)
    assert {cell: n for cell, n in np.ndenumerate(heat) if n} == Counter(triple[1:] for triple in triples)
    assert list(grids.rate(rows, lexicon, samples=0, **options))[:5] == figures(used)
    mix = dict.fromkeys({"a", *chain(*rows)} - {"."}, 1)
    for board, *counts in grids.sample_boards(lexicon, *Grid(rows).shape, samples=2, letters=mix, **options).to_numpy():
        cells = [row.split() if {"aa", "ab"} & set(mix) else letters(row) for row in board.split("/")]
        assert counts == figures(used_cells(cells))


def test_a_board_too_crowded_for_the_quick_kernel():
    lexicon = Lexicon(["a" * 9, "a" * 8 + "b", "aab"])
    assert list(grids.score_boards(["a" * 16, "b" * 16, "a" * 15 + "b"], lexicon)) == [11, 0, 23]


def test_large_grids_do_not_depend_on_threads_or_on_streaming(file, monkeypatch):
    lexicon = Lexicon.default(35)
    grid = Grid.random(300, 420, letters="frequencies", seed=0)
    found = grids.hunt(grid, lexicon, 4, threads=1)
    pd.testing.assert_frame_equal(grids.hunt(grid, lexicon, 4, threads=3), found)
    for word in found["word"].sample(20, random_state=0):
        assert grids.find(grid, word) == sorted(grids.path_of(*hit) for hit in found[found["word"] == word].to_numpy())
    monkeypatch.setattr("wordlab.words._stream.BATCH_BYTES", 50_000)
    pd.testing.assert_frame_equal(grids.hunt(grid, file("\n".join(lexicon)), 4), found)


def test_a_large_boggle_board_spans_many_calls_of_the_kernel():
    grid, lexicon = Grid.random(110, letters="frequencies", seed=0), Lexicon.default(35)
    found = grids.boggle(grid, lexicon, qu=False)
    assert all(
        "".join(map(grid.__getitem__, row.path)) == row.word for row in found.sample(200, random_state=0).itertuples()
    )
    for word in list(lexicon.filter(length=9))[::150]:
        assert grids.contains(grid, word, snake=True) == found["word"].eq(word).any()


@pytest.mark.parametrize(
    "rows, word, expected",
    [
        (["a" * 30] * 30, "a" * 40 + "b", False),
        (["a" * 30] * 28 + ["a" * 28 + "cc", "a" * 28 + "cb"], "a" * 40 + "b", False),
        (["a" * 30] * 29 + ["a" * 29 + "b"], "a" * 40 + "b", True),
        (["a" * 30] * 29 + ["a" * 29 + "b"], "a" * 20 + "b" + "a" * 20, True),
        (["a" * 5] * 5, "a" * 26, False),
    ],
)
def test_searches_that_look_hopeless_take_few_steps(rows, word, expected):
    assert grids.contains(rows, word, snake=True, budget=1) == expected


def test_budgets(monkeypatch):
    with pytest.raises(GaveUpError, match="budget of 1,000 steps.*limit="):
        grids.find(["a" * 6] * 6, "a" * 20, snake=True, budget=1000)
    assert len(grids.find(["a" * 6] * 6, "a" * 20, snake=True, limit=5)) == 5
    monkeypatch.setattr("wordlab.grids._solve.runners.STEPS_A_CELL", 10_000)
    with pytest.raises(GaveUpError, match="budget"):
        grids.boggle(["a" * 6] * 6, Lexicon(["a" * 30 + "b"]))
