from collections import Counter
from itertools import product

import naive
import pytest
from naive_word_searches import ANIMALS

from wordlab import Lexicon, WordlabWarning, grids
from wordlab.grids import Grid, Puzzle, generate
from wordlab.grids._wordsearch.difficulty import _runs
from wordlab.grids._wordsearch.record import Placed


def test_levels_separate_and_fillers_differ():
    levels = ["easy", "medium", "hard", "expert"]
    for level, seed in product(levels, range(3)):
        assert generate(ANIMALS, 13, difficulty=level, seed=seed).level == level
    with pytest.warns(WordlabWarning, match="not expert"):
        assert set(generate(ANIMALS, difficulty="expert", directions="right").placements["direction"]) == {"right"}
    plain, own, decoys = (
        generate(ANIMALS, 15, filler=name).rate()["measured"] for name in ("uniform", "words", "decoys")
    )
    assert plain["camouflage"] < own["camouflage"]
    assert plain["false_starts"] < own["false_starts"] < decoys["false_starts"]


@pytest.mark.parametrize("snake", [False, True])
def test_the_runs_that_start_like_a_word(snake):
    puzzle = generate([*ANIMALS, "level"], filler="decoys", snake=snake)
    rows, words = puzzle.grid.rows, [tuple(word) for word in puzzle.words]
    expected = Counter()
    for start in {word[:size] for word in puzzle.words for size in range(2, min(len(word), 5))}:
        straight = [path for way in naive.STEPS for path in naive.straight_paths(rows, start, [way]).values()]
        for *_, (row, col), (r, c) in naive.snaking_paths(rows, start, False) if snake else straight:
            expected[tuple(start), (r - row, c - col)] += 1
    assert _runs(naive.letters_at(rows), words, snake) == expected


def test_the_effort_of_one_word_by_hand():
    def rated(rows, path):
        return Puzzle(Grid(rows), (Placed("cat", "cat", path),))

    across = rated(["catx", "caxx"], ((0, 0), (0, 1), (0, 2)))
    # Half of: one glance, two Cs, and one false start at 2 looks. Then three letters to read.
    assert across.effort == (1 + 2 + 2) / 2 + 3 == across.rate()["looks"].sum()
    down = rated(["cc", "aa", "tx", "xx"], ((0, 0), (1, 0), (2, 0)))
    # The same, with a look down from half of the Cs and two steps down, at 0.4 of 3 looks each.
    assert down.effort == pytest.approx(across.effort + 3 * 1.2)
    assert down.rate({"directions": 0})["looks"].sum() == across.effort


def test_size_and_a_hidden_list_count():
    small, large = generate(ANIMALS[:5], 8), generate(ANIMALS, 28)
    assert large.effort > 5 * small.effort and (small.level, large.level) == ("medium", "expert")
    assert large.rate()["points"].sum() == pytest.approx(large.difficulty)
    clues = dict.fromkeys(ANIMALS, "An animal")
    for snake in (False, True):
        shown, clued, hidden = (generate(clues, snake=snake, word_list=k).effort for k in ("words", "clues", "count"))
        assert shown < clued < hidden


def test_the_measures_of_word_searches():
    snake = Puzzle(Grid(["cx", "ta"]), (Placed("cat", "Cat", ((0, 0), (1, 1), (1, 0))),), settings={"snake": True})
    table = grids.measure(Lexicon.default(), [snake, generate(ANIMALS, directions="down", word_list="count")])
    columns = ["words", "cells", "longest", "turns", "diagonal", "backwards", "listed"]
    assert table[columns].to_numpy().tolist() == [[1, 4, 3, 1, 0.5, 0.5, 1], [10, 144, 8, 0, 0, 0, 0]]
    assert table["rarity"].is_monotonic_increasing and table["effort"][0] == snake.effort
