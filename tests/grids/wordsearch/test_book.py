import pytest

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
