import gzip
import io

import openpyxl
import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, WordlabWarning

WORDS = ["café", "nan", "null", "true", "word"]
LINES = "\n".join(WORDS)


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.txt", LINES),
        ("a.txt", "word\ncafé\nnan\nnull\ntrue"),
        ("a.txt", LINES.upper().replace("\n", " \r\n\r\n").encode("utf-8-sig")),
        ("a.txt", LINES.replace("\n", "\r").encode("cp1252")),
        ("a.txt", LINES.encode("utf-16")),
        ("a.txt", "# mine\n“cafe\u0301”\n'nan'\nnull # a remark\n\"true\"\n\u200bword\u00a0"),
        ("a.txt", ", ".join(WORDS)),
        ("a.txt", " ".join(WORDS)),
        ("a.txt", LINES.replace("\n", ",\n")),
        ("a.txt", "\n".join(f"{word} # so common" for word in WORDS)),
        ("a.txt.gz", gzip.compress(LINES.encode())),
        ("a.csv", "Word\n" + LINES),
        ("a.csv", "My list\n\n#;Begriff;Anzahl\n" + "\n".join(f"{n};{word};{n},5" for n, word in enumerate(WORDS))),
        ("a.csv", "sep=|\nclue|word\n" + "\n".join(f"thing|{word}" for word in WORDS)),
        ("a.csv", "word,clue\n" + "\n".join(f'{word},"one ""line""\nanother"' for word in WORDS)),
        ("a.csv", "Details,Figures\nword,count\n" + "\n".join(f"{word},1" for word in WORDS)),
        ("a.tsv", "\n".join(f"{n}\t{word}" for n, word in enumerate(WORDS))),
        ("a.json", '["café", "nan", "null", true, "word"]'),
        ("a.json", '{"title": "mine", "words": ["café", "nan", "null", "true", "word"]}'),
        ("a.json", '{"café": 1, "nan": 2, "null": 3, "true": 4, "word": 5}'),
        ("a.json", "\n".join(f'{{"word": "{word}", "clue": "thing"}}' for word in WORDS)),
    ],
)
@pytest.mark.filterwarnings("ignore:.*read as cp1252")
def test_lists_as_people_save_them(file, name, content):
    assert list(Lexicon.load(file(content, name))) == WORDS


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Word", "Zipf"], ["café", 4.125], [True, 2]]:
        book.active.append(row)
    book.create_sheet("Read me").append(["Made in May"])
    book.save(tmp_path / "a.xlsx")
    assert list(Lexicon.load(tmp_path / "a.xlsx")) == ["café", "true"]
    book.create_sheet("More").append(["otter"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(WordlabError, match="'Sheet', 'Read me', 'More'.*sheet="):
        Lexicon.load(tmp_path / "a.xlsx")
    lexicon = Lexicon.load(tmp_path / "a.xlsx", sheet="Sheet")
    assert [(word, lexicon.familiarity(word)) for word in lexicon] == [("café", 4.125), ("true", 2)]


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.js", 'export const WORDS = [\n  "otter", // "shy"\n  /* "vole", */ "stoat",\n];'),
        ("a.ts", "import x from 'y'\nexport const words: readonly string[] = ['OTTER', 'st\\u006fat'] as const"),
        ("a.txt", "const words = new Set<string>([`otter`, `stoat`])\nconst sizes = [1, 2]"),
        ("a.mjs", 'export default ["otter", "stoat"]'),
        ("a.js", 'module.exports = {"words": ["otter", "stoat"]}'),
        ("a.js", 'var w="otter stoat".split(" "),d={};d["2024-06-08"]={start:"VOLE"}'),
        ("a.txt", "OTTER a river mammal, sleek [n -S]\nSTOAT ermine, summer coat"),
        ("a.txt", "otter a mammal of the river\nstoat an ermine; a weasel"),
        ("a.txt", "1. otter - swimmer\n2. stoat: small, fierce hunter"),
    ],
)
def test_lists_as_they_are_published(file, name, text):
    assert list(Lexicon.load(file(text, name))) == ["otter", "stoat"]


def test_one_of_a_scripts_arrays(file):
    path = file('const englishWords = ["OTTER"];\nconst germanWords = [\n"STRAẞE",\n"R2"];', "words.js")
    with pytest.warns(WordlabWarning, match="line 4 'R2'"):
        assert list(Lexicon.load(path, "de", column="germanWords")) == ["straße"]
    for column in (None, "french"):
        with pytest.raises(WordlabError, match="'englishWords', 'germanWords'.*column="):
            Lexicon.load(path, column=column)
    with pytest.raises(WordlabError, match="no array of words"):
        Lexicon.load(file("let a = 1", "a.js"))


def test_a_column_of_numbers_is_never_ignored_without_a_note():
    notes = Lexicon.load("word,length,Häufigkeitsklasse\notter,5,14\nmink,4,16").notes
    assert "'length', 'häufigkeitsklasse' were not used" in notes[-1]


def test_the_code_page_follows_the_language(file):
    path = file("кішка\nґанок\nїжак".encode("cp1251"))
    with pytest.warns(WordlabWarning, match="read as cp1251"):
        assert "ґанок" in Lexicon.load(path, "uk")
    assert "erdő" in Lexicon.load(file("erdő".encode("cp1250"), "hu.txt"), encoding="cp1250")
    with pytest.raises(WordlabError, match="language='ru'.*encoding='cp1251'"):
        Lexicon.load(path)
    assert list(Lexicon.load(file("otter".encode("utf-16-le")), encoding="utf-16-le")) == ["otter"]


@pytest.mark.parametrize(
    "column, values",
    [
        ("count", "1,200 30 4"),
        ("frequency", "12.000 900 3"),
        ("count", "900 0 0"),
        ("FREQcount", "9,000 30 10"),
        ("Häufigkeit", "900 3 2"),
        ("LogFreq(Zipf)", "3.5 2.9 1"),
        ("familiar", "1.0 0.0 0.0"),
        ("Zipf", "3,0 2,9 1"),
        ("level", "35 50 70"),
        ("rank", "1 2 3"),
        ("familiar", "yes no 0"),
    ],
)
def test_familiarity_from_a_column(file, column, values):
    rows = zip(["zarf", "house", "otter"], values.split(), strict=True)
    lexicon = Lexicon.load(file(f"word;{column}\n" + "\n".join(map(";".join, rows))))
    assert list(lexicon.filter(familiar=True)) == ["zarf"]


def test_the_options_choose_columns_and_threshold(file):
    path = file("english,german,score\nhouse,haus,9\notter,otter,2")
    with pytest.raises(WordlabError, match="'english' or 'german'.*column="):
        Lexicon.load(path)
    lexicon = Lexicon.load(path, "de", column="German", familiarity=2, familiar_from=2)
    assert list(lexicon.filter(familiar=True)) == ["haus", "otter"]


def test_numbers_without_a_header_are_not_guessed_at(file):
    path = file("house NA\nzarf 900,5\notter 20\nZarf 1\nmink 3")
    with pytest.warns(WordlabWarning, match="familiarity=1"):
        assert len(Lexicon.load(path)) == 4
    assert list(Lexicon.load(path, familiarity=1).filter(familiar=True)) == ["zarf"]


def test_an_object_of_numbers_gives_familiarity_unless_all_are_equal(file):
    assert Lexicon.load(file('{"zarf": 900, "house": 1}', "a.json")).is_familiar("zarf")
    assert not Lexicon.load(file('{"zarf": 1, "house": 1}', "a.json")).is_familiar("zarf")


def test_rows_of_several_words_are_not_taken_for_definitions(file):
    path = file("house otter mink\nstoat badger vole")
    with pytest.raises(WordlabError, match="column="):
        Lexicon.load(path)
    assert list(Lexicon.load(path, column=0)) == ["house", "stoat"]


@pytest.mark.parametrize("code", ["de", "es", "uk"])
def test_a_foreign_list_is_read_in_its_own_language(file, code):
    path = file("\n".join(filter(str.isalpha, wordfreq.top_n_list(code, 3000))))
    with pytest.warns(WordlabWarning, match=f"read in the language '{code}'"):
        assert Lexicon.load(path).language == code
    assert Lexicon.load(path, "en").language == "en"


def test_a_foreign_list_with_many_english_words_needs_its_language_too(file):
    english, german = (list(filter(str.isalpha, wordfreq.top_n_list(code, 2000))) for code in ("en", "de"))
    with pytest.warns(WordlabWarning, match="are not English"):
        Lexicon.load(file("\n".join(english + german)))
    assert "café" in Lexicon.load(file("\n".join([*english, "café", "naïve", "résumé", "piñata"])))


def test_a_total_row_is_no_word(file):
    with pytest.warns(WordlabWarning, match="sum of the rows"):
        assert list(Lexicon.load(file("word,count\notter,2\nmink,3\nTotal,5"))) == ["mink", "otter"]
    assert "total" in Lexicon.load(file("word,count\notter,2\nmink,3\nTotal,1"))


def test_skipped_lines_keep_their_numbers(file):
    with pytest.warns(WordlabWarning, match="Skipped 2 entries"):
        lexicon = Lexicon.load(file('word,count\n\notter,1\n"stoat,2\nmink,3,vole\nvole,4'))
    assert list(lexicon) == ["mink", "otter", "vole"]
    assert list(lexicon.skipped["line"]) == [1, 4, 5]


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "no words"),
        ("otter".encode("utf-16-le"), "encoding='utf-16-le'"),
        ("word,count,blocked", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"),
        (b"\x1f\x8b\x08 broken", "damaged gzip"),
        (b"PK\x03\x04 broken", "xlsx"),
        ('["otter", ', "not valid JSON"),
        ("word,count\notter,1\nstoat,2\nmink,few", "Line 4.*'few'"),
        ("word,blocked\notter,maybe", "yes or no"),
        ("word,format_version\notter,3", "Upgrade wordlab"),
    ],
)
def test_bad_files(file, content, message):
    with pytest.raises(WordlabError, match=message):
        Lexicon.load(file(content))


def test_a_missing_file_gets_a_suggestion(file):
    with pytest.raises(WordlabError, match="no file.*Did you mean 'words.txt'"):
        Lexicon.load(file("otter").with_name("word.txt"))


def test_a_file_that_unpacks_past_the_limit(file, monkeypatch):
    monkeypatch.setattr("wordlab._files.limits.MAX_BYTES", 10**6)
    with pytest.raises(WordlabError, match="limit"):
        Lexicon.load(file(gzip.compress(b"otter\n" * 200_000)))


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@given(st.binary() | st.lists(st.sampled_from([*',;\t\n\n "#[]{}:', "word", "count", "é", "1,5", "1"])).map("".join))
def test_any_content_gives_words_or_our_error(content):
    try:
        lexicon = Lexicon.load(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content))
    except WordlabError:
        return
    assert len(lexicon) and all(word in lexicon for word in lexicon)
