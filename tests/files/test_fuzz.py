"""Whatever a reader is given, it gives a sound result or a WordlabError."""

import gzip
import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, Vectors, WordlabError, grids
from wordlab._files.dates import as_date
from wordlab._files.write import xlsx_bytes
from wordlab.grids import Grid, Puzzle
from wordlab.grids._wordsearch.shapes import as_mask
from wordlab.grids._wordsearch.word_lists import as_word_list

pytestmark = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")

SAMPLES = Path(__file__).parent.parent / "samples"
PUZZLE = (SAMPLES / "word-search-v1.json").read_text()
SEEDS = [
    PUZZLE,
    (SAMPLES / "words-v1.csv").read_text(),
    "Title\n\nWord;Level;Rank\notter;35;1\nmink;50,5;2\nTotal;85,5;3\n",
    "Title\n,0,1\n0,c,Qu\n1,d,.\n",
    "2 2\ncat 0.5 1\ndog 1e-3 -2\n",
    "2\notter/S\nmink\tpo:noun\n",
    '{"cat": [1, 2], "dog": [3, 4]}',
]
PIECES = [
    *",;|\t\n\n\n\r  \"'#[]{}:/\\.-=\0\ufeff\u0301\u2028\u00a0²٣ßİIςﬁｃﾞकि",
    *["a", "b", "Qu", "word", "clue", "count", "level", "rank", "zipf", "blocked", "total", "yes", "nan", "null"],
    *["true", "0", "1", "2", "1,5", "1.234", "1e999", "sep=", "```", "// ", "---"],
    *["format_version", '"grid"', "\\ud800", "9" * 400, "4 Jan 2027"],
]
scraps = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@st.composite
def mutated(draw, seeds, insertions):
    content = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        content = content[:at] + draw(insertions) + content[at + draw(st.integers(0, 12)) :]
    return content


texts = scraps | st.text(max_size=20) | mutated(SEEDS, st.sampled_from(["", *PIECES]))
packed = [
    gzip.compress(SEEDS[2].encode(), mtime=0),
    SEEDS[4].encode("utf-16"),
    (SAMPLES / "words-v1.xlsx").read_bytes(),
]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*PIECES, 10**400, "weights", "right"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*PIECES, "size"]), inner, max_size=3),
    max_leaves=6,
)


def unless_refused(read, *arguments, **options):
    """Only the reading may be refused. What is done with its result may not."""
    try:
        return read(*arguments, **options)
    except WordlabError:
        return None


def check_puzzle(file):
    if (puzzle := unless_refused(Puzzle.load, file)) is not None:
        assert Puzzle.load(puzzle.dumps()).words == puzzle.words
        assert puzzle._repr_html_() and hash(puzzle)
        assert not puzzle.words or (puzzle.dumps("csv").encode() and puzzle.dumps("txt").encode())


def read_all(content, name="a.txt", **options):
    def upload():
        file = io.BytesIO(content)
        file.name = name
        return file

    if (lexicon := unless_refused(Lexicon.load, upload(), **options)) is not None:
        assert len(lexicon) and all(word in lexicon for word in lexicon) and repr(lexicon.notes)
    if (entries := unless_refused(grids.read_words, upload(), column=options.get("column"))) is not None:
        assert entries and all(entries)
    if (grid := unless_refused(Grid.load, upload())) is not None:
        assert len({len(row) for row in grid._cells}) == 1 and str(grid).encode()
    if (vectors := unless_refused(Vectors.load, upload())) is not None:
        assert repr(vectors)
    check_puzzle(upload())


@given(
    texts,
    st.sampled_from(["a.txt", "a.csv", "a.json", "a.dic"]),
    st.fixed_dictionaries({}, optional=dict.fromkeys(["column", "familiarity"], st.sampled_from([0, 1, "*", "count"]))),
)
def test_text(text, name, options):
    read_all(text.encode(), name, **options)
    for read in (Grid, lambda text: as_word_list("words", text), lambda text: as_date("start", text)):
        with suppress(WordlabError):
            read(text)
    with suppress(WordlabError):
        as_mask(text + "\n")(None, None)


@given(st.binary() | mutated(packed, st.binary(max_size=3)))
def test_bytes(content):
    read_all(content)


@given(st.data())
def test_the_inside_of_a_workbook(data):
    out, scrap = io.BytesIO(), st.sampled_from([b"", b"9", b"-1", b'"', b"<c/>", b"<row/>", b' t="d"', b"_x0000_"])
    with zipfile.ZipFile(SAMPLES / "words-v1.xlsx") as sample, zipfile.ZipFile(out, "w") as archive:
        for name in sample.namelist():
            part = sample.read(name)
            archive.writestr(name, data.draw(mutated([part], scrap)) if "sheet1" in name else part)
    lexicon = unless_refused(Lexicon.load, io.BytesIO(out.getvalue()))
    assert lexicon is None or len(lexicon)


def test_a_huge_weight_in_a_saved_puzzle():
    saved = json.loads(PUZZLE)
    saved["settings"]["weights"]["camouflage"] = 10**400
    with pytest.raises(WordlabError, match="damaged"):
        Puzzle.load(io.StringIO(json.dumps(saved)))


@given(values)
def test_json(value):
    read_all(json.dumps(value).encode(), "a.json")
    with suppress(WordlabError):
        Grid(value)


@given(st.data(), values)
def test_a_saved_puzzle_with_one_field_changed(data, value):
    saved = parent = json.loads(PUZZLE)
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not parent[key] or not isinstance(parent[key], dict | list) or data.draw(st.booleans()):
            break
        parent = parent[key]
    parent[key] = value
    check_puzzle(io.StringIO(json.dumps(saved)))


@given(st.lists(st.text(max_size=8) | scraps, min_size=1, max_size=4))
def test_any_text_survives_a_workbook(row):
    from wordlab._files.source import Source
    from wordlab._files.workbook import sheet_values

    found = sheet_values(Source("a.xlsx", xlsx_bytes([*row, "end"], [])), None)
    assert found == [(1, [*row, "end"])]
