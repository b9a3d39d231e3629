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
