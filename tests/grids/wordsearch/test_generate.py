import os
import re
import subprocess
import sys
from collections import Counter

import naive
import pytest
from naive_word_searches import ANIMALS, proofread
from PIL import Image, ImageDraw

from wordlab import GaveUpError, ImpossibleError, Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids import generate


def test_a_seed_means_one_puzzle_whatever_the_hash_seed():
    code = f"from wordlab import grids; print(grids.generate(set({ANIMALS}), difficulty='expert').dumps(), end='')"
    other = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "5"}, text=True)
    assert other == generate(set(ANIMALS), difficulty="expert").dumps()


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
    heart = generate(ANIMALS, smallest=True, shape="heart", difficulty="easy")
    assert (heart.level, len(heart.words)) == ("easy", 10)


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
        ({"word_list": "clues"}, "no clues"),
        ({"audience": "kids"}, "'family'"),
        ({"smallest": True, "rows": 5}, "Leave out"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(WordlabError, match=message):
        generate(**{"words": ["otter", "ott"], **options})


def test_a_language_without_labels_says_so_and_spells_none_of_its_words():
    with pytest.warns(WordlabWarning, match="cannot tell which words of the language 'es'"):
        puzzle = generate("perro gato caballo vaca cerdo", 30, filler="words")
    assert grids.hunt_words(puzzle.grid, Lexicon(["caca", "pedo", "cara", "toro", "poco", "loca"])) == []
    with pytest.warns(WordlabWarning, match="'cy' suit a family, and keeps only the blocked"):
        assert not grids.contains(generate(["sad", "sands"], 20, language="cy", filler="words").grid, "ass")
    for options in ({"snake": True}, {"answer": "hola", "answer_mode": "leftover", "pool": ["mesa"]}):
        with pytest.raises(WordlabError, match="audience='general'"):
            generate("perro gato caballo", 6, **options)
    assert generate("perro gato caballo", 6, snake=True, audience="general").words


@pytest.mark.parametrize(
    "words, language, unfit",
    [
        ("lake milk skull like", "en", ["kill", "kills"]),
        ("Rohr Horn Ohr Mohn Möhre", "de", ["mohr"]),
        ("Gegner Ernte Genre Ärger Regel", "de", ["neger"]),
        ("poule tulipe poutre peuplier", "fr", ["pute"]),
        ("суд кут їжак каса", "uk", ["сука"]),
    ],
)
def test_a_grid_spells_nothing_unfit_in_the_language_of_its_words(words, language, unfit):
    def spelled(**options):
        grid = generate(words, 90, filler="words", **options).grid
        return [word for word in unfit if grids.contains(grid, word)]

    assert spelled() == []
    assert spelled(language="is", audience="any") or language == "uk"  # which shows that chance would spell them


def test_your_own_words_and_verdicts_hold():
    assert "cancer" in generate(["Cancer", "Leo"]).words
    mine = Lexicon(["a"]).edit(unblock="kill")
    assert grids.contains(generate("lake milk skull like", 90, filler="words", lexicon=mine).grid, "kill")


def test_a_puzzle_keeps_what_was_asked():
    puzzle = generate(ANIMALS, 14, shape="heart", difficulty="easy")
    assert puzzle.settings["asked"] == {"shape": "heart", "difficulty": "easy"}


def test_a_list_that_may_be_foreign_gets_that_languages_care():
    german = Lexicon(Lexicon(["a"], "de")._blocked_words() | {"mohr", "shoah"}, "de")
    for seed in range(8):
        grid = generate("Hand Arm Finger Kopf Bein", 20, snake=True, seed=seed).grid
        assert grids.boggle(grid, german, qu=False).empty
