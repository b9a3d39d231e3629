import io
from itertools import pairwise

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_word_searches import ANIMALS

from wordlab import Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids import Puzzle, generate

MEASURES = ["measurements", "teaspoon", "gallon", "ounce", "pint", "litre", "gram", "inch"]


def proofread(puzzle, blocked=()):
    """The cells in use, after a check that a word is traced only over its own cells, or along a word that holds it."""
    paths = puzzle.paths
    for word in {*paths, *blocked}:
        traces = naive.snaking_paths(puzzle.grid.rows, word, False)
        assert word not in paths or paths[word] in traces
        hosts = [set(path) for host, path in paths.items() if word in host or word in host[::-1]]
        assert all(any(host >= set(trace) for host in hosts) for trace in traces)
    cells = [cell for path in paths.values() for cell in path]
    diagonals = [(a + c, b + d) for path in paths.values() for (a, b), (c, d) in pairwise(path) if a != c and b != d]
    assert len(cells) == len(set(cells)) and len(diagonals) == len(set(diagonals))
    return set(cells)


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@settings(max_examples=60)
@given(
    st.lists(st.text("abcd", min_size=2, max_size=5), min_size=1, max_size=4),
    st.lists(st.text("abcd", min_size=3, max_size=4), max_size=3),
    st.tuples(st.integers(1, 5), st.integers(2, 5)),
    st.sets(st.sampled_from(list(naive.STEPS)), min_size=2),
)
def test_the_guarantees_hold_on_a_cramped_alphabet(words, blocked, size, directions):
    lexicon = Lexicon(["a"]).edit(block=blocked)
    puzzle = generate(words, *size, snake=True, attempts=1, directions=directions, filler="words", lexicon=lexicon)
    proofread(puzzle, blocked)
    assert sorted([*puzzle.words, *puzzle.unplaced]) == sorted(set(words))
    assert {way for placed in puzzle._placed for way in placed.directions} <= directions
    assert Puzzle.load(io.StringIO(puzzle.dumps())) == puzzle


def test_words_whose_letters_add_up_tile_the_board():
    puzzle = generate(MEASURES, 8, 6, snake=True)
    assert len(proofread(puzzle)) == 48 and puzzle == generate(MEASURES, 8, 6, snake=True, threads=1)
    assert list(puzzle.placements["path"]) == list(puzzle.paths.values())


def test_a_tiling_is_found_under_any_seed():
    assert all(not generate(MEASURES, 8, 6, snake=True, seed=seed).unplaced for seed in range(6))


def test_no_blocked_word_snakes_through_the_filler():
    puzzle = generate(ANIMALS, 14, snake=True, shape="circle", answer="wild")
    assert proofread(puzzle).isdisjoint(puzzle.answer_cells)
    assert grids.boggle(puzzle.grid, Lexicon(Lexicon.default()._blocked_words()), qu=False).empty


def test_a_leftover_answer_between_snakes():
    puzzle = generate(ANIMALS[:3], 6, snake=True, answer="wild", answer_mode="leftover", pool=Lexicon.default(20))
    assert len(proofread(puzzle)) == 32 and "".join(puzzle.grid[cell] for cell in puzzle.answer_cells) == "wild"


def test_no_word_that_suits_nobody_snakes_through_a_grid():
    english = Lexicon.default()
    unfit = Lexicon(word for word in english if not english.suits(word, "general") and not english.is_blocked(word))
    assert all(grids.boggle(generate(ANIMALS, snake=True, seed=seed).grid, unfit, qu=False).empty for seed in range(5))


def test_words_of_two_letters_end():
    with pytest.warns(WordlabWarning, match="left out"):
        assert generate(["a" * 30, "a" * 20 + "b", "ab" * 20], 10, snake=True, filler="words", attempts=5).unplaced


def test_the_limit():
    with pytest.raises(WordlabError, match="up to 50 rows"):
        generate(ANIMALS, 51, snake=True)
