import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive_word_searches import proofread
from PIL import Image

from wordlab import WordlabError
from wordlab.grids import Puzzle, generate


def test_every_format_keeps_text_as_text(tmp_path):
    title = "=1+1 </script> $x^$"
    puzzle = generate(["żółć", "кошка", "Ελλάδα", "-minus"], title=title, answer="yes")
    for suffix in ("txt", "json", "csv", "html", "ipuz", "svg", "png", "pdf"):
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
    assert "</script>" not in puzzle._repr_html_() + puzzle.dumps("ipuz") and title not in puzzle.dumps("html")
    assert puzzle.dumps("pdf") == (tmp_path / "a.pdf").read_bytes()


def test_version_1_files_still_open(root):
    puzzle = Puzzle.load(root / "tests" / "samples" / "word-search-v1.json")
    assert (puzzle.words, puzzle.answer) == ({"mink": "Mink", "seaotter": "Sea otter"}, "Hi")
    assert len(proofread(puzzle)) == 2


@given(st.data())
def test_a_damaged_file_raises_only_our_error(root, data):
    lines = (root / "tests" / "samples" / f"word-search-v{data.draw(st.integers(1, 2))}.json").read_text().splitlines()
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


def test_version_1_keeps_its_cells_and_its_rating(root):
    puzzle = Puzzle.load(root / "tests" / "samples" / "word-search-v1-hindi.json")
    assert [puzzle.grid[cell] for cell in puzzle.paths["नमस्ते"]] == ["न", "म", "स्", "ते"]
    assert Puzzle.load(io.StringIO(puzzle.dumps())) == puzzle and puzzle.level == "easy"


def test_version_2_and_ipuz(root):
    puzzle = Puzzle.load(root / "tests" / "samples" / "word-search-v2.json")
    assert list(puzzle.printed_list.values()) == ["A droid (4)", "Floats on its back (3, 5)"]
    assert puzzle.paths["seaotter"] in naive.snaking_paths(puzzle.grid.rows, "seaotter", False)
    saved = json.loads(puzzle.dumps("ipuz"))
    sample = json.loads((root / "tests" / "samples" / "word-search-v2.ipuz").read_text())
    assert saved == sample | {"origin": "wordlab", "empty": "."}
    assert ([*saved["solution"]], saved["zigzag"], saved["puzzle"][1]) == (
        ["r2d2", "seaotter"],
        True,
        [*puzzle.grid.rows[1]],
    )


@pytest.mark.parametrize("word_list, shown", [("count", "Find the 2 hidden words"), ("clues", "Swims (5)")])
def test_a_list_that_hides_its_words_does_so_in_every_format(word_list, shown):
    puzzle = generate({"otter": "Swims", "stoat": "Hunts"}, word_list=word_list)
    for text in [puzzle._repr_html_(), *(puzzle.dumps(format, key=False) for format in ("txt", "csv", "svg"))]:
        assert shown in text and "otter" not in text
