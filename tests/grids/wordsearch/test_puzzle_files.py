import csv
import io
import re
import xml.etree.ElementTree as ET

from hypothesis import given
from hypothesis import strategies as st
from naive_word_searches import proofread
from PIL import Image

from wordlab import WordlabError
from wordlab.grids import Puzzle, generate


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
