import csv
import io
import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import product

import naive
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from wordlab import GaveUpError, ImpossibleError, Lexicon, Vectors, WordlabError, WordlabWarning, grids, plots
from wordlab.grids import Puzzle, generate
from wordlab.grids._wordsearch import packing as _packing

ANIMALS = ["Otter", "Badger", "Hedgehog", "Red deer", "Squirrel", "Weasel", "Beaver", "Dormouse", "Rabbit", "Stoat"]
quietly = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")


def key_of(puzzle):
    return {hit[0]: set(grids.path_of(*hit)) for hit in puzzle.placements.to_numpy()}


def proofread(puzzle, blocked=()):
    """Each word is where the key says. Any other listed or blocked word lies inside a placed one, and is noted."""
    key, rows = key_of(puzzle), puzzle.grid._cells
    for word in {*key, *blocked}:
        places = [set(path) for path in naive.straight_paths(rows, word).values()]
        assert word not in key or key[word] in places
        for cells in places:
            if cells != key.get(word):
                assert any(cells <= host for host in key.values())
                assert any(word in note for note in puzzle.notes)
    assert all(cells.isdisjoint(puzzle.answer_cells) for cells in key.values())
    return key


@quietly
@given(
    st.sampled_from(["ab", "abc", "abcdeж"]).flatmap(
        lambda some: st.tuples(
            *[st.lists(st.text(some, min_size=2, max_size=5), min_size=n, max_size=8) for n in (1, 0)]
        )
    ),
    st.tuples(st.integers(1, 7), st.integers(2, 7)),
    st.sets(st.sampled_from(list(naive.STEPS)), min_size=1),
    st.sampled_from(["uniform", "frequencies", "words", "decoys"]),
    st.sampled_from(["rectangle", "diamond"]),
    st.integers(0, 99),
)
def test_the_guarantees_hold_on_cramped_alphabets(lists, size, directions, filler, shape, seed):
    words, blocked = lists
    options = {
        "directions": directions,
        "filler": filler,
        "shape": shape,
        "lexicon": Lexicon(["a"]).edit(block=blocked),
    }
    puzzle = generate(words, *size, attempts=3, seed=seed, **options)
    key = proofread(puzzle, blocked)
    assert sorted([*key, *puzzle.unplaced]) == sorted(set(words))
    assert set(puzzle.placements["direction"]) <= directions
    for inner, outer in product(key, key):
        if len(inner) < len(outer) and (inner in outer or inner in outer[::-1]):
            assert key[inner].isdisjoint(key[outer])
    assert Puzzle.load(io.StringIO(puzzle.dumps())) == puzzle


@given(st.integers(1, 5), st.integers(1, 5), st.randoms(use_true_random=False))
def test_room_is_the_open_line_from_each_cell(rows, cols, rng):
    cells = _packing.open_cells_of(np.array([[rng.random() < 0.8 for _ in range(cols)] for _ in range(rows)]), ())
    for (way, row, col), room in np.ndenumerate(_packing.room_in(cells)):
        down, across = list(naive.STEPS.values())[way]
        assert room == next(n for n in range(9) if not cells[row + n * down, col + n * across])


def test_a_list_with_more_letters_than_cells_is_placed_alike_on_any_threads():
    words = list(Lexicon.default(20).filter(length=[6, 7], blocked=False, inflected=False))[::60][:17]
    assert sum(map(len, words)) > 105
    puzzle = generate(words, 10, threads=1)
    assert (len(proofread(puzzle)), puzzle.settings["attempts"] > 1) == (17, True)
    assert generate(words, 10, threads=3) == puzzle != generate(words, 10, seed=1)


def test_a_seed_means_one_puzzle_whatever_the_hash_seed():
    code = f"from wordlab import grids; print(grids.generate(set({ANIMALS}), difficulty='expert').dumps(), end='')"
    other = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "5"}, text=True)
    assert other == generate(set(ANIMALS), difficulty="expert").dumps()


def test_words_that_nest_or_mirror():
    puzzle = generate(["rain", "rainbow", "stop", "pots", "kayak", "class"], 8)
    key = proofread(puzzle, ["ass"])
    assert key["stop"] == key["pots"] and key["rain"].isdisjoint(key["rainbow"])
    assert len(puzzle.notes) == 3
    key = proofread(generate(["stop", "pots"], 6, directions=["right", "down"]))
    assert key["stop"].isdisjoint(key["pots"])


def test_the_filler_spells_nothing_blocked_and_always_ends():
    blocked = Lexicon.default()._blocked_words()
    for seed in range(20):
        grid = generate(["tea", "sat", "six", "pears"], 25, filler="words", seed=seed).grid
        assert grids.hunt_words(grid, Lexicon(blocked)) == []
    puzzle = generate(["aa", "ab", "bb"], 12, filler="words")
    assert len(proofread(puzzle)) == 3
    assert "filler also uses" in puzzle.notes[-1]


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
    "words, pattern", [("кішка їжак", "[а-щьюяєіїґ]+"), ("γάτα σκύλος", "[ά-ώΐ]+"), ("पानी किताब", "[ऀ-ॿ]+")]
)
def test_the_filler_is_in_the_words_script(words, pattern):
    puzzle = generate(words, 8)
    assert re.fullmatch(pattern, "".join(puzzle.grid.rows))
    assert (len(puzzle.placements), puzzle.grid.shape) == (2, (8, 8))


def test_each_word_left_out_has_its_reason():
    words = ["hippopotamus", "R2D2", "x", "abcde", "fghij", "klmno"]
    with pytest.warns(WordlabWarning, match="4 words left out"):
        reasons = generate(words, 2, 5, attempts=5).unplaced
    assert ("at least 12 rows or columns" in reasons["hippopotamus"], "digit" in reasons["r2d2"]) == (True, True)
    with pytest.raises(ImpossibleError, match="at least 12 columns"):
        generate(["hippopotamus"], 20, 5, directions="right", strict=True)
    with pytest.raises(GaveUpError, match="no room"):
        generate(words[3:], 2, 5, attempts=5, strict=True)


def test_directions_follow_their_weights():
    def used(**options):
        return Counter(
            way for seed in range(10) for way in generate(ANIMALS, 15, seed=seed, **options).placements["direction"]
        )

    assert 40 <= sum(count for way, count in used().items() if "-" in way) <= 60
    assert used(directions={"up": 4, "left": 1, "down": 0}) == {"up": 80, "left": 20}


@pytest.mark.parametrize("shape", grids.SHAPES)
def test_the_answer_is_spread_over_the_cells_of_any_shape(shape):
    puzzle = generate(ANIMALS[:4], 15, shape=shape, answer="Well done!")
    cells = [cell for cell, letter in naive.letters_at(puzzle.grid.rows).items() if letter != "."]
    assert puzzle.answer_cells == tuple(cells[n * len(cells) // 8] for n in range(8))
    assert "".join(puzzle.grid[cell] for cell in puzzle.answer_cells) == "welldone"
    assert len(proofread(puzzle)) == 4 and "[W]" in str(puzzle)


def test_drawn_shapes(file, tmp_path):
    drawing = "####\n#  #\n####"
    for shape in (drawing, file(drawing), [[1] * 4, [1, 0, 0, 1], [1] * 4]):
        assert [row.count(".") for row in generate(["cat"], shape=shape).grid.rows] == [0, 2, 0]
    image = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(image).polygon([(50, 50), (250, 50), (50, 150)], "navy")
    image.save(tmp_path / "flag.png")
    rows = generate(["cat"], shape=str(tmp_path / "flag.png")).grid.rows
    assert (len(rows), len(rows[0])) == (6, 12)
    assert [row.count(".") for row in rows] == [1, 3, 5, 7, 9, 11]


def test_the_smallest_size():
    assert generate(["hedgehog", "mole"], smallest=True).grid.shape == (8, 8)
    assert generate(["cat", "dog", "emu"], smallest=True).grid.shape == (3, 3)


@pytest.mark.parametrize(
    "rows, answer, pool", [(9, "wild things are hiding", None), (12, "secret", Lexicon.default(20))]
)
def test_the_leftover_cells_spell_the_message(rows, answer, pool):
    puzzle = generate(ANIMALS, rows, answer=answer, answer_mode="leftover", pool=pool)
    used = set().union(*proofread(puzzle).values())
    left = [letter for cell, letter in naive.letters_at(puzzle.grid.rows).items() if cell not in used]
    assert "".join(left) == answer.replace(" ", "")
    assert (len(puzzle.words) > len(ANIMALS), puzzle.mark_answer) == (pool is not None, False)


def test_a_message_says_by_how_many_cells_it_misses():
    with pytest.raises(ImpossibleError, match="at least 19 cells"):
        generate(["cat"], 5, answer="dog", answer_mode="leftover")
    with pytest.raises(GaveUpError, match="misses by 2 cells"):
        generate(["cat", "dog"], 3, answer="hello", answer_mode="leftover", attempts=5)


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


def test_every_format_keeps_text_as_text(tmp_path):
    title = "=1+1 </script> $x^$"
    puzzle = generate(["żółć", "кошка", "Ελλάδα", "-minus"], title=title, answer="yes")
    for suffix in ("txt", "json", "csv", "svg", "png", "pdf"):
        puzzle.save(tmp_path / f"a.{suffix}")
    assert Puzzle.load(tmp_path / "a.json") == puzzle
    assert (
        "кошка: row" in (tmp_path / "a.txt").read_text("utf-8")
        and "row " not in puzzle.dumps("txt", key=False).split("The")[0]
    )
    cells = [cell for row in csv.reader(io.StringIO((tmp_path / "a.csv").read_text("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "-")) for cell in cells)
    assert title in ET.parse(tmp_path / "a.svg").getroot().itertext()
    assert Image.open(tmp_path / "a.png").size == (1240, 1753)
    assert "</script>" not in puzzle._repr_html_()
    assert puzzle.dumps("pdf") == (tmp_path / "a.pdf").read_bytes()


def test_pages_keys_and_books(tmp_path):
    def pages(content):
        return re.findall(rb"/MediaBox \[ 0 0 (\d+)", content)

    puzzle = generate(ANIMALS)
    assert (pages(puzzle.dumps("pdf")), pages(puzzle.dumps("pdf", key=False, paper="letter"))) == (
        [b"595"] * 2,
        [b"612"],
    )
    assert len(plots.page(puzzle, key=True).axes[0].patches) == len(plots.page(puzzle).axes[0].patches) + len(ANIMALS)
    plots.save_book([puzzle] * 3, tmp_path / "book.pdf", title="Animals")
    assert len(pages((tmp_path / "book.pdf").read_bytes())) == 7
    with pytest.raises(WordlabError, match=r"no glyph for .*猫 \(U\+732B\).*font="):
        generate(["猫咪"]).save(tmp_path / "cat.pdf")
    assert not (tmp_path / "cat.pdf").exists()


def test_version_1_files_still_open(root):
    puzzle = Puzzle.load(root / "tests" / "samples" / "word-search-v1.json")
    assert (puzzle.words, puzzle.answer) == ({"mink": "Mink", "seaotter": "Sea otter"}, "Hi")
    assert len(proofread(puzzle)) == 2


@given(st.data())
def test_a_damaged_file_raises_only_our_error(root, data):
    lines = (root / "tests" / "samples" / "word-search-v1.json").read_text().splitlines()
    at, junk = (
        data.draw(st.integers(0, len(lines) - 1)),
        data.draw(st.sampled_from(["null", "[]", "-1", '"x"', "{}", "9"])),
    )
    lines[at] = re.sub(r'("[^"]*"|[\d.]+|true)(?=,?$)', junk, lines[at])
    try:
        puzzle = Puzzle.load(io.StringIO("\n".join(lines)))
    except WordlabError:
        return
    assert puzzle.describe() and puzzle.dumps("txt")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"words": []}, "from 1 to"),
        ({"words": ["!", "42"]}, "No entry"),
        ({"words": "words.txt"}, "read_words"),
        ({"words": [None]}, "Each of words"),
        ({"rows": 0}, "rows must be"),
        ({"cols": 999}, "cols must be"),
        ({"answer": "r2d2"}, "made of letters"),
        ({"answer": "x" * 200}, "leaves none"),
        ({"answer": "otter", "rows": 1, "cols": 6}, "answer's own letters"),
        ({"answer_mode": "leftover"}, "needs a message"),
        ({"pool": ["mink"]}, "leftover"),
        ({"shape": "blob"}, "'heart'"),
        ({"shape": "...\n..."}, "no cell"),
        ({"shape": "absent.png"}, "no file"),
        ({"shape": 5}, "a name, a drawing"),
        ({"directions": {"up": 0}}, "not all 0"),
        ({"difficulty": "fiendish"}, "'expert'"),
        ({"weights": {"luck": 1}}, "'camouflage'"),
        ({"smallest": True, "rows": 5}, "Leave out"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(WordlabError, match=message):
        generate(**{"words": ["otter", "ott"], **options})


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


def test_other_languages_block_words_or_warn():
    assert not grids.contains(generate(["суд", "кут", "їжак", "каса"], 40, filler="words").grid, "сука")
    with pytest.warns(WordlabWarning, match="No words are blocked for the language 'cy'"):
        assert not grids.contains(generate(["sad", "sands"], 20, language="cy", filler="words").grid, "ass")


def test_a_theme_keeps_away_from_sexual_words():
    assert "naked" in set(Vectors.default().nearest("bare", top=40)["word"])
    assert "naked" not in grids.theme_words("bare", 40)
    with pytest.raises(WordlabError, match="sexual words"):
        grids.theme_words("teen")
