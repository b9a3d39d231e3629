import pytest
from naive_word_searches import proofread

from wordlab import Vectors, WordlabError, WordlabWarning, grids
from wordlab.grids import generate


def test_entries_keep_their_text_and_one_letter_fills_one_cell():
    entries = ["Ice cream", "T-shirt", "o’clock", "Cafe\u0301", "CAFÉ", "Straße", "Łódź"]
    puzzle = generate(entries)
    assert list(puzzle.words) == ["café", "icecream", "oclock", "straße", "tshirt", "łódź"]
    assert (puzzle.words["tshirt"], len(proofread(puzzle)["straße"])) == ("T-shirt", 6)
    assert "listed once" in puzzle.notes[0]
    assert list(generate([*entries, "йод"], accents=False).words) == [
        "cafe",
        "icecream",
        "lodz",
        "oclock",
        "straße",
        "tshirt",
        "йод",
    ]
    assert list(generate("sea otter, mink").words) == ["mink", "seaotter"]


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.txt", "# mine\r\nIce cream\r\n\r\nT-shirt\r\n".encode("utf-16")),
        ("a.txt", "Ice cream, T-shirt"),
        ("a.csv", "Word;Clue\nIce cream;cold\nT-shirt;worn"),
        ("a.json", '["Ice cream", "T-shirt"]'),
    ],
)
def test_reading_phrases(file, name, content):
    assert grids.read_words(file(content, name)) == ["Ice cream", "T-shirt"]


def test_awkward_entries_are_cleaned_or_named():
    with pytest.warns(WordlabWarning, match="4 words left out"):
        puzzle = generate('"Oh, no", cat❤️, oﬃce, we’re, were, C++, C#, σοφος, σοφοσ')
    assert list(puzzle.words) == ["cat", "office", "ohno", "were", "σοφος"]
    assert set(puzzle.unplaced) == {"we’re", "c++", "c#", "σοφοσ"}


def test_a_ragged_file_of_entries_loses_none(file):
    assert grids.read_words(file('#hash\ncat, dog\n"Oh, no"\nhen\nice cream')) == [
        "#hash",
        "cat",
        "dog",
        "Oh, no",
        "hen",
        "ice cream",
    ]
    assert grids.read_words(file("Animal,Clue\notter,river animal\nstoat,small hunter", "a.csv")) == ["otter", "stoat"]


def test_a_theme_keeps_away_from_sexual_words():
    assert "naked" in set(Vectors.default().nearest("bare", top=40)["word"])
    assert "naked" not in grids.theme_words("bare", 40)
    with pytest.raises(WordlabError, match="sexual words"):
        grids.theme_words("teen")
