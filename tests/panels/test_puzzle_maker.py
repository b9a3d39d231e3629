import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import grids, ladders, panels
from wordlab.grids._wordsearch.word_lists import as_word_list
from wordlab.panels._grids.puzzle_maker import _as_text

ENTRIES = ["word", "clue", "red deer", "Oh, sea", "o'clock", "T-shirt", "R2D2", "1066", "St. Paul", "été", "a"]


@given(st.lists(st.sampled_from(ENTRIES), min_size=1, unique=True))
def test_entries_survive_the_text_box(entries):
    entries = as_word_list("words", entries)
    assert not entries or as_word_list("words", _as_text(entries)) == entries


def test_a_class_set_takes_the_title_and_the_next_sheet_is_read_afresh(file):
    binder = panels.BookMaker(file("katze\nhund", "tiere.txt"))
    binder.language.value, binder.title.value, binder.copies.value = "de", "Tiere", 2
    assert [(puzzle.title, puzzle.grid.language) for puzzle in binder.wait()] == [("Tiere", "de")] * 2
    binder.upload.value = ({"name": "pets.txt", "content": b"cat\ndog"},)
    assert (binder.wait()[0].grid.language, binder.path.value) == ("en", "")
    assert binder.message.startswith("pets.txt: 2 puzzles")


@pytest.mark.parametrize("is_older", [False, True])
def test_a_reopened_easy_heart_stays_one(is_older):
    puzzle, maker = grids.generate("otter, stoat, mink", 12, shape="heart", difficulty="easy"), panels.PuzzleMaker()
    saved = json.loads(puzzle.dumps("json"))
    if is_older:
        del saved["settings"]["asked"]
    maker.upload.value = ({"name": "heart.json", "content": json.dumps(saved).encode()},)
    maker.wait()
    maker.title.value = "Mine"
    assert (maker.wait().grid, maker.result.title) == (puzzle.grid, "Mine")
    maker.seed.value = 1
    holes = [[cell == "." for line in one.grid.cells for cell in line] for one in (maker.wait(), puzzle)]
    assert (holes[0], maker.result.level) == (holes[1], "easy")


def test_a_book_of_ladders(english, tmp_path):
    week = ladders.schedule(english, "2027-01-04", 7)
    week.save(tmp_path / "week.csv")
    for binder in (panels.BookMaker(week), panels.BookMaker(tmp_path / "week.csv")):
        binder.last.value, binder.given_letters.value = week.days[2].date, 1
        assert (binder.wait().days, "3 ladders" in binder.message) == (week.days, True)


def test_large_print_fits_the_smallest_book(file):
    binder = panels.BookMaker(file("\n".join(grids.theme_words("garden"))))
    binder.paper.value, binder.large_print.value = "6x9", True
    assert len(binder.wait()) == 1
