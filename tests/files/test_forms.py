"""Every way of saving a file, against every reader, by path, by upload and as pasted text."""

import gzip
import io
import json
import unicodedata

import pytest

from wordlab import Lexicon, Vectors, WordlabError, WordlabWarning, grids
from wordlab._errors import collect_warnings
from wordlab._files.write import xlsx_bytes
from wordlab.grids import Grid, Puzzle
from wordlab.grids._wordsearch.word_lists import as_word_list
from wordlab.words._stream import batches

WORDS = ["café", "nan", "null", "straße", "true"]


def streamed(source):
    words = Lexicon.load(source) if hasattr(source, "read") else source
    return sorted({word for batch in batches(words, "en") for word in batch})


def counts(source):
    lexicon = Lexicon.load(source)
    return [lexicon.familiarity(word) for word in WORDS]


def entries(source):
    return [entry.lower() for entry in grids.read_words(source)]


def directions(source):
    return Vectors.load(source).matrix(WORDS).round(1).tolist()


COLUMN = [[word] for word in WORDS]
COUNTED = [["word", "count"], *([word, n + 0.5] for n, word in enumerate(WORDS))]
CLUED = [["word", "clue"], ["café au lait", "a drink"], ["null", "none"], ["t-shirt", "worn on top"]]
# The reader, its table, and what it gives
READERS = {
    "list": (lambda source: list(Lexicon.load(source)), COLUMN, WORDS),
    "stream": (streamed, COLUMN, WORDS),
    "streamed table": (streamed, COUNTED, WORDS),
    "counts": (counts, COUNTED, [0.5, 1.5, 2.5, 3.5, 4.5]),
    "entries": (entries, [row[:1] for row in CLUED[1:]], ["café au lait", "null", "t-shirt"]),
    "clues": (entries, CLUED, ["café au lait", "null", "t-shirt"]),
    "grid": (lambda source: Grid.load(source).rows, ["caß", "dég", "pig"], ("caß", "dég", "pig")),
    "vectors": (directions, [[word, -1.5, 2.0] for word in WORDS], [[-0.6, 0.8]] * 5),
}


def table(rows, between=",", cell=str):
    return "".join(between.join(map(cell, row)) + "\n" for row in rows)


FORMS = {
    "clean": table,
    "marked": lambda rows: table(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: table(rows, "\t").encode("utf-16"),
    "utf-32": lambda rows: table(rows).encode("utf-32"),
    "code page": lambda rows: table(rows).encode("cp1252"),
    "crlf": lambda rows: table(rows).replace("\n", "\r\n"),
    "cr": lambda rows: table(rows).replace("\n", "\r"),
    "capitals": lambda rows: table(rows).replace("ß", "ẞ").upper(),
    "spaces": lambda rows: table(rows, cell=" {} ".format),
    "blank rows": lambda rows: "\n" + table(rows).replace("\n", "\n \n"),
    "comments": lambda rows: f"# my file\n// by me\n{table(rows)}# the end",
    "quotes": lambda rows: table(rows, cell='"{}"'.format),
    "decomposed": lambda rows: unicodedata.normalize("NFD", table(rows)),
    "decimal commas": lambda rows: table(rows, ";").replace(".", ","),
    "tabs": lambda rows: table(rows, "\t"),
    "fence": lambda rows: f"```csv\n{table(rows)}```",
    "json": lambda rows: json.dumps([list(row) for row in rows], indent=1),
    "loose json": lambda rows: "// mine\n[\n" + "".join(f"{list(row)},\n" for row in rows) + "]",
    "xlsx": lambda rows: xlsx_bytes(rows[0], rows[1:]),
    "gzip": lambda rows: gzip.compress(table(rows).encode("utf-16")),
    "gzipped xlsx": lambda rows: gzip.compress(xlsx_bytes(rows[0], rows[1:])),
}


def routes(file, content):
    if isinstance(content, bytes):
        return [file(content), io.BytesIO(content)]
    return [file(content), io.BytesIO(content.encode()), io.StringIO(content), content]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(file, form):
    for name, (read, rows, expected) in READERS.items():
        for source in routes(file, FORMS[form](rows)):
            with collect_warnings() as warnings:
                assert read(source) == expected, name
            assert ["read as cp1252" in message for message in warnings] == [True] * (form == "code page"), name


@pytest.mark.parametrize("name", ["streamed table", "counts", "clues", "grid", "vectors"])
def test_a_title_above_the_table(file, name):
    read, rows, expected = READERS[name]
    for content in ("Animals of Wales\n\n" + table(rows), xlsx_bytes(["Animals of Wales"], rows)):
        for source in routes(file, content):
            with collect_warnings() as warnings:
                assert read(source) == expected
            assert len(warnings) == (name == "grid")


@pytest.mark.parametrize("form", [form for form in FORMS if isinstance(FORMS[form](COLUMN), str)])
def test_every_form_typed_into_a_call(form):
    assert Grid(FORMS[form](READERS["grid"][1])).rows == ("caß", "dég", "pig")
    for name in ("entries", "clues"):
        with collect_warnings():
            typed = as_word_list("words", FORMS[form](READERS[name][1]))
        assert [entry.lower() for entry in typed] == READERS[name][2]


def test_a_saved_puzzle_in_every_form(file, root):
    path = root / "tests" / "samples" / "word-search-v1.json"
    text, puzzle = path.read_text(), Puzzle.load(path)
    for content in (text.replace("\n", "\r\n"), f"```json\n{text}```", gzip.compress(text.encode("utf-16"))):
        assert all(Puzzle.load(source) == puzzle for source in routes(file, content))
    with pytest.raises(WordlabError, match="not a saved word search"):
        Puzzle.load(puzzle.dumps("csv"))


def test_a_newer_format_is_refused(root):
    samples = root / "tests" / "samples"
    puzzle = (samples / "word-search-v1.json").read_text().replace('"format_version": 1', '"format_version": 9')
    words = xlsx_bytes(["word", "blocked", "format_version"], [["otter", "a new verdict", 9]])
    for read, source in [(Puzzle.load, puzzle), (Grid.load, puzzle), (Lexicon.load, io.BytesIO(words))]:
        with pytest.raises(WordlabError, match="version 9.*Upgrade"):
            read(source)


@pytest.mark.parametrize(
    "content, expected",
    [
        ("1. Red deer\n2. Otter", ["Red deer", "Otter"]),
        ("- Red deer\n- Otter # shy", ["Red deer", "Otter"]),
        ("#1 fan\nWe're it", ["#1 fan", "We're it"]),
        ("cat; red deer\nhen\npig", ["cat", "red deer", "hen", "pig"]),
        ("1,Red deer\n2,Otter", ["Red deer", "Otter"]),
        ("Animal,Clue\nRed deer,stag\nOtter,swimmer", ["Red deer", "Otter"]),
        ("| Word | Clue |\n|---|---|\n| Red deer | stag |", ["Red deer"]),
        ("word,clue\nOtter,a\nword,clue\nMink,b", ["Otter", "Mink"]),
        (json.dumps(['"This" or "that"', "Otter"], indent=1), ['"This" or "that"', "Otter"]),
    ],
)
def test_puzzle_words(content, expected):
    assert grids.read_words(content) == expected


@pytest.mark.parametrize("content", ["Ice cream,cold\nRed deer,stag", "house,haus\ncat,katze", "word,word\na,b"])
def test_two_columns_that_could_hold_the_words(content):
    with pytest.raises(WordlabError, match="column 0 .* or 1 .*column="):
        grids.read_words(content)


@pytest.mark.parametrize(
    "content, message",
    [
        ("otter,,\nstoat,,\nmink,vole,", "'vole' .outside the columns"),
        ("word,count\notter,1\n#N/A,2", "#N/A"),
        ("IŞIK\nİNCİ", "language='tr'"),
        ("café\nalma".encode("cp1252"), "read as cp1252, as in 'café'.*encoding='cp1250'"),
        ("2\notter/SM\nstoat", "affixes are not expanded"),
        (xlsx_bytes(["word"], [["otter"], [None, "stray"]]), "stray"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_doubts_draw_a_warning(file, content, message):
    with pytest.warns(WordlabWarning, match=message):
        Lexicon.load(file(content))


def test_a_formula_without_a_result_draws_a_warning(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "otter", '=LOWER("MINK")'
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(WordlabWarning, match="formulas without results"):
        Lexicon.load(tmp_path / "a.xlsx")


def test_a_guessed_header_is_reported():
    with pytest.warns(WordlabWarning, match="'otter, few' was taken as a header"):
        assert grids.read_words("otter,few\nstoat,3") == ["stoat"]
    assert "'otter, few'" in Lexicon.load("otter,few\nstoat,3").notes[0]


def test_a_lone_word_on_top(file):
    lexicon = Lexicon.load("Word\notter")
    assert "word" in lexicon and "column='Word'" in lexicon.notes[0]
    assert list(Lexicon.load("My list\nWord\notter", column="Word")) == ["otter"]
    assert list(Lexicon.load(file("Animals\n\nWord\notter", "a.csv"))) == ["otter"]


@pytest.mark.filterwarnings("ignore:.*is not Unicode")
def test_case_and_code_pages_follow_the_language(file):
    content = "IŞIK\nİNCİ".encode("cp1254")
    assert list(Lexicon.load(file(content), "tr")) == ["inci", "ışık"]
    assert Grid.load(file(content), "tr").rows == ("ışık", "inci")
    assert "ışık" in Vectors.load(file("IŞIK 1 2".encode("cp1254")), "tr")
    assert list(Lexicon.load(file("ねこ\nいぬ".encode("cp932")), "ja")) == ["いぬ", "ねこ"]
    assert list(Lexicon.load("café\notter", encoding="cp1252")) == ["café", "otter"]


@pytest.mark.parametrize("size", [1, 3, 7, 100])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_streaming_and_loading_agree_wherever_a_batch_ends(file, monkeypatch, size, encoding):
    monkeypatch.setattr("wordlab.words._stream.BATCH_BYTES", size + 3)
    lines = ["café", "otter # shy", "mink\t# rare", "vole #1", 'hare # "fast"', "#hash", "// no", "ﬁsh", *WORDS * 9]
    path = file("\r\n".join(lines).encode(encoding))
    with collect_warnings() as warnings:
        assert streamed(path) == list(Lexicon.load(path)) == sorted(["fish", "hare", "mink", "otter", *WORDS])
    assert warnings[0] == warnings[1]


@pytest.mark.parametrize(
    "content",
    [
        "word,0,1\ncat,3,4\ndog,0,1",
        ",0,1\ncat,3,4\ndog,0,1",
        "word\tx\ty\ncat\t3\t4\ndog\t0\t1",
        "2 2\ncat 0,3 0,4\n, 1 1\ndog 0 1,5",
        '{"cat": [3, 4],\n"dog": [0, 1]}',
    ],
)
def test_vector_tables(content):
    assert Vectors.load(content).matrix(["cat", "dog", "word"]).round(1).astype(str).tolist() == [
        ["0.6", "0.8"],
        ["0.0", "1.0"],
        ["nan", "nan"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ＣＡＴ\nｄｏｇ",
        "ｃ，ａ，ｔ\nｄ\u3000ｏ\u3000ｇ",
        ",0,1,2\n0,c,a,t\n1,d,o,g",
        "0,1,2\nc,a,t\nd,o,g",
        "  A B C\n1 c a t\n2 d o g",
        "1. cat\n2. dog",
        '{"grid": "cat\\ndog"}',
        '```json\n["cat", "dog",]\n```',
    ],
)
def test_more_grids(text):
    assert Grid(text).rows == ("cat", "dog")


@pytest.mark.parametrize(
    "text, rows, message",
    [
        ("Puzzle 3\n\ncat\ndog", ("cat", "dog"), "title, and left out"),
        ("Pet\nc a t\nd o g", ("pet", "cat", "dog"), "read as part of the grid"),
    ],
)
def test_a_line_above_a_grid(text, rows, message):
    with pytest.warns(WordlabWarning, match=message):
        assert Grid(text).rows == rows


@pytest.mark.parametrize(
    "text",
    [
        "[C] A T\nD O G",
        '[{"a": "c"}, {"a": "d"}]',
        "c a\nd o g\np i g",
    ],
)
def test_grids_that_must_not_be_misread(text):
    with pytest.raises(WordlabError, match="In the grid"):
        Grid(text)
