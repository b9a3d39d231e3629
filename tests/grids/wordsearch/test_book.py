from itertools import repeat

import pytest
from naive_word_searches import ANIMALS

from wordlab import ImpossibleError, WordlabError, WordlabWarning, grids

PETS = ["cat", "dog", "mouse"]


def test_each_puzzle_has_its_own_seed():
    book = grids.generate_book([PETS] * 4, rows=7, seed=5, directions=iter(["right", "down"]))
    assert len({puzzle.grid for puzzle in book}) == 4
    assert book[:2] == grids.generate_book([PETS] * 2, rows=7, seed=5, directions=["right", "down"], threads=1)
    assert book[3] == grids.generate(PETS, rows=7, seed=book[3].settings["seed"], directions=["right", "down"])
    assert book[0] != grids.generate_book([PETS], rows=7, seed=6, directions=["right", "down"])[0]


def test_trouble_names_its_puzzle():
    lists = {"Pets": PETS, "Zoo": {"words": "cat hippopotamus", "rows": 5}}
    with pytest.warns(WordlabWarning, match=r"Puzzle 2 \(Zoo\): 1 word left out"):
        assert [puzzle.title for puzzle in grids.generate_book(lists)] == ["Pets", "Zoo"]
    with pytest.raises(ImpossibleError, match=r"Puzzle 2 \(Zoo\)"):
        grids.generate_book(lists, strict=True)


@pytest.mark.parametrize(
    "lists, options, message",
    [([], {}, "empty"), (PETS, {}, "for each puzzle"), ([PETS], {"row": 5}, "'row'"), ([{"rows": 5}], {}, "its words")],
)
def test_bad_books(lists, options, message):
    with pytest.raises(WordlabError, match=message):
        grids.generate_book(lists, **options)


def test_a_sheet_gives_a_puzzle_for_each_theme(file):
    rows = ["Theme;Word;Clue", "Pets;cat;Purrs", ";dog;Barks", "Zoo;;", ";hippopotamuses;", ";lion;", "pets;hen;Clucks"]
    pets, zoo = grids.generate_book(file("\n".join(rows), "book.csv"))
    assert (pets.title, list(pets.printed_list.values())) == ("Pets", ["Barks (3)", "Clucks (3)", "Purrs (3)"])
    assert (pets.grid.shape, zoo.grid.shape, list(zoo.printed_list)) == ((12, 12), (14, 14), ["hippopotamuses", "lion"])
    with pytest.raises(WordlabError, match="no column named Theme"):
        grids.generate_book(file("otter\n" * 101))


def test_levels_rise_through_copies():
    book = grids.generate_book([ANIMALS], copies=6, rows=13, difficulty=["easy", "medium", "hard"])
    assert [puzzle.level for puzzle in book] == ["easy", "easy", "medium", "medium", "hard", "hard"]
    with pytest.warns(WordlabWarning, match="same key"):
        grids.generate_book([["cat"]], copies=3, rows=1, cols=3)


def test_a_class_set_has_one_level():
    book = grids.generate_book([ANIMALS[:6], ANIMALS[4:]], copies=8, rows=11)
    assert [len({puzzle.level for puzzle in book[at : at + 8]}) for at in (0, 8)] == [1, 1]
    book = grids.generate_book([ANIMALS] * 3, copies=2, difficulty=["easy", "hard"])
    assert [puzzle.level for puzzle in book] == ["easy"] * 4 + ["hard"] * 2


def test_a_book_of_bundled_topics():
    book = grids.generate_book(["dinosaurs", "mother's day", "dinosaurs"])
    assert [puzzle.title for puzzle in book] == ["Dinosaurs", "Mother's Day", "Dinosaurs"]
    assert "triceratops" in book[0].words and book[0].words != book[2].words
    assert book[:1] == grids.generate_book("dinosaurs,ocean")[:1]
    assert grids.generate_book("dinosaurs", seed=1)[0].words != book[0].words


def test_a_name_that_is_no_topic():
    with pytest.raises(WordlabError, match="'dinosors' is neither a file nor a bundled topic.*dinosaurs"):
        grids.generate_book("ocean,dinosors")
    assert len(grids.generate_book(",".join(["transportation"] * 20))) == 20  # too long for a file's name


def test_a_warning_about_many_puzzles_comes_once():
    with pytest.warns(WordlabWarning, match="Puzzle 1, Puzzle 2, Puzzle 3 and 2 more: 1 word left out") as caught:
        grids.generate_book([["cat", "x"]] * 5)
    assert len(caught) == 1


@pytest.mark.parametrize("lists, copies", [(repeat(PETS), 1), ([PETS] * 11, 1000), ([["cat"] * 2000], 501)])
def test_a_book_past_the_limits_is_refused(lists, copies):
    with pytest.raises(WordlabError, match="which is the limit"):
        grids.generate_book(lists, copies=copies)
