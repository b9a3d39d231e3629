import io
from contextlib import nullcontext

import pytest
from naive_word_searches import proofread

from wordlab import Lexicon, WordlabError, WordlabWarning, grids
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
        "strasse",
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


def test_a_theme_suits_its_audience():
    lexicon = Lexicon(["cancer", "nurse", "brick"])
    assert "cancer" in grids.theme_words("clinic", 2, lexicon=lexicon, audience="any")
    assert grids.theme_words("clinic", 2, lexicon=lexicon) == ["nurse", "brick"]
    with pytest.raises(WordlabError, match="sexual words"):
        grids.theme_words("teen")


@pytest.mark.parametrize(
    "text, title, entries",
    [
        ("Spelling list\n\ncat\ndog", "Spelling list", ["cat", "dog"]),
        ("Week 3\r\n\r\n\r\n1. cat\r\n2. dog\r\n3. hen", "Week 3", ["cat", "dog", "hen"]),
        ("Pets\n\ncat, dog, hen", "Pets", ["cat", "dog", "hen"]),
        ("cat\n\ndog\n\nhen", "", ["cat", "dog", "hen"]),
        ("cat\n# birds\nemu\nhen", "", ["cat", "emu", "hen"]),
    ],
)
def test_a_lone_first_row_is_a_title(file, text, title, entries):
    for read in (lambda: grids.read_words(file(text)), lambda: text):
        with pytest.warns(WordlabWarning, match="taken as the title") if title and "1." not in text else nullcontext():
            puzzle = generate(read())
        assert (puzzle.title, list(puzzle.words)) == (title or "Word search", entries)


def test_digits_when_asked_for():
    puzzle = generate(["R2D2", "1066", "otter"], digits=True)
    assert list(proofread(puzzle)) == ["1066", "otter", "r2d2"] and len(grids.find(puzzle.grid, "R2-D2")) == 1
    assert "".join(generate(["1066", "1789"], digits=True).grid.rows).isdigit()


@pytest.mark.parametrize(
    "entry, options, cells",
    [
        ("Años", {"language": "es", "accents": False}, "a ñ o s"),
        ("Grüße", {"language": "de", "accents": False}, "g r u e s s e"),
        ("नमस्ते", {"language": "hi"}, "न म स्ते"),
        ("ทำงาน", {}, "ทำ ง า น"),
        ("ĳsbeer", {"language": "nl"}, "ij s b e e r"),
        ("м’ята", {"language": "uk"}, "м я т а"),
    ],
)
@pytest.mark.filterwarnings("ignore:No words are blocked")
def test_a_cell_is_a_letter_as_its_readers_count_them(entry, options, cells):
    for snake in (False, True):
        puzzle = generate([entry], 8, snake=snake, audience="general", **options)
        (path,) = puzzle.paths.values()
        assert [puzzle.grid[cell] for cell in path] == cells.split()
        reopened = grids.Puzzle.load(io.StringIO(puzzle.dumps()))
        assert reopened == puzzle and path in grids.find(reopened.grid, entry, snake)


def test_one_accent_stays_out_of_the_filler():
    for filler in ("uniform", "frequencies", "words"):
        assert "".join(generate("café tea milk", 30, filler=filler).grid.rows).count("é") == 1
    assert "".join(generate("café été thé", 30).grid.rows).count("é") > 10


def test_hebrew_reads_from_the_right():
    words = ["שלום", "ספרים", "חתול", "גשר", "תפוח", "עיפרון"]
    with pytest.warns(WordlabWarning, match="cannot tell"):
        puzzle, across = generate(words, 10, answer="כן", difficulty="easy"), generate(words, directions="across")
        backwards = generate(words, directions="right")
    assert puzzle.level == "easy" and set(puzzle.placements["direction"]) <= {"left", "down", "up-left", "down-left"}
    assert puzzle.answer_cells == ((0, 9), (5, 9)) and set(across.placements["direction"]) == {"left"}
    assert [one.rate()["measured"]["backwards"] > 0 for one in (across, backwards)] == [False, True]


def test_a_theme_starts_with_its_topic(no_model):
    words = grids.theme_words("kitchen", 12)
    assert set(words) <= set(Lexicon.default().topic("kitchen")) and len(words) == 12


def test_a_theme_leads_with_its_own_words_fits_its_grid_and_varies_by_seed(no_model):
    assert {"triceratops", "stegosaurus", "diplodocus"} <= set(grids.theme_words("dinosaurs"))
    assert "santa" in grids.theme_words("xmas")
    for rows in (8, 12):
        words = grids.theme_words("dinosaurs", rows=rows)
        assert len(words) >= 10 and not generate(words, rows).unplaced
    one, other = (grids.theme_words("food", seed=seed) for seed in (1, 2))
    assert len(set(one) & set(other)) < 8 and one == grids.theme_words("food", seed=1)


def test_what_is_drawn_from_a_pool_suits_the_audience():
    options = {"rows": 2, "cols": 9, "answer": "abcd", "answer_mode": "leftover", "pool": ["terrorism"], "attempts": 3}
    assert "terrorism" in generate(["otter"], audience="any", **options).words
    with pytest.raises(WordlabError, match="misses"):
        generate(["otter"], **options)
