"""Boards around given words."""

import random

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import GaveUpError, ImpossibleError, Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids._solve.laying import lay

ENGLISH = Lexicon.default()


@given(st.lists(st.text("abc", min_size=1, max_size=3), min_size=1, max_size=3), st.booleans(), st.integers(0, 99))
def test_laid_words_can_be_traced(words, snake, seed):
    board = lay(words, (3, 3), snake, random.Random(seed))
    rows = [[board.get(3 * row + col, ".") for col in range(3)] for row in range(3)]
    assert all((naive.snaking_paths if snake else naive.straight_paths)(rows, word) for word in words)


@pytest.mark.parametrize(
    "words, size, snake",
    [
        (["Lighthouse"], 4, True),
        (["otter", "stoat", "weasel", "mink"], 4, True),
        (["misunderstanding"], 4, True),
        (["quarter", "square"], 3, True),
        (["otter", "stoat", "weasel"], 6, False),
    ],
)
def test_a_board_holds_the_given_words(words, size, snake):
    found = grids.search_boards(ENGLISH, size, contains=words, snake=snake, threads=1)
    assert found.met and all(grids.contains(found.grid, word, snake, qu=snake) for word in words)
    assert grids.search_boards(ENGLISH, size, contains=words, snake=snake, threads=3) == found


def test_a_long_word_and_a_count_of_required_words():
    request = {"contains": ["snow"], "longest_familiar": 11, "required": (40, 45), "every_cell": True}
    found = grids.search_boards(ENGLISH, min_length=4, **request)
    required = grids.split_words(found.grid, ENGLISH).query("required")["word"]
    assert found.met and 40 <= len(required) == found.figures["required"] <= 45
    assert required.str.len().max() >= 11 and grids.heat(found.grid, Lexicon(required)).all()


def test_a_word_that_the_list_lacks():
    with pytest.warns(WordlabWarning, match="not counted: señor ñu"):
        assert grids.contains(grids.search_boards(ENGLISH, contains=["Señor Ñu"]).grid, "señorñu", snake=True)


@pytest.mark.parametrize(
    "request_, error, message",
    [
        ({"rows": 3, "contains": "lighthouse"}, ImpossibleError, "at least 10 cells"),
        ({"contains": "otter", "snake": False}, ImpossibleError, "too long"),
        ({"rows": 1, "cols": 3, "contains": "tea eta"}, GaveUpError, "No way was found"),
        ({"longest_familiar": 18}, ImpossibleError, "longest_familiar"),
        ({"contains": "qatar"}, WordlabError, "qu=False"),
        ({"contains": "r2d2"}, WordlabError, "no word"),
        ({"contains": "shit"}, WordlabError, "allow_blocked"),
    ],
)
def test_requests_that_cannot_be_met(request_, error, message):
    with pytest.raises(error, match=message):
        grids.search_boards(ENGLISH, **request_)
