from itertools import product

import naive
import pytest
from naive_word_searches import ANIMALS

from wordlab import WordlabWarning, grids
from wordlab.grids import generate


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


def test_the_rating_is_what_it_says():
    puzzle = generate([*ANIMALS, "level"], filler="decoys")
    table, rows = puzzle.rate(), puzzle.grid.rows
    starts = (word[:size] for word in puzzle.words for size in range(2, len(word)))
    runs = sum(len(naive.straight_paths(rows, start, [way])) for start in starts for way in naive.STEPS)
    own = sum(len(word) - 2 for word in [*puzzle.words, "level"])
    assert table["measured"]["false_starts"] == (runs - own) / 11
    assert table["measured"]["cells_per_word"] == 144 / 11
    assert table["points"].sum() == pytest.approx(puzzle.difficulty, abs=0.05)
    only_backwards = dict.fromkeys(grids.DIFFICULTY_WEIGHTS, 0) | {"backwards": 1}
    backwards = puzzle.placements["direction"].isin(["left", "up", "up-left", "down-left"]).mean()
    assert puzzle.rate(only_backwards)["points"].sum() == pytest.approx(100 * backwards)
