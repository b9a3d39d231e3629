import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import example, given
from hypothesis import strategies as st

from wordlab import WordlabError
from wordlab._files.source import Source, decode
from wordlab._files.table import read_table
from wordlab._files.write import csv_text, xlsx_bytes


@pytest.mark.parametrize(
    "text, last",
    [
        ("word,clue\notter,swims; eats fish", ["otter", "swims; eats fish"]),
        ("word,clue\notter,swims\teats", ["otter", "swims\teats"]),
        ("otter,noun;verb\nstoat,noun;verb", ["stoat", "noun;verb"]),
        ("otter;noun,verb\nstoat;noun,verb", ["stoat", "noun,verb"]),
        ("clue;word\nswims,eats;otter", ["swims,eats", "otter"]),
        ("swims, eats;otter", ["swims, eats", "otter"]),
        ("Mammals, 2027\n1,5;otter\n2,5;stoat", ["2,5", "stoat"]),
        ("deer,red\tstag", ["deer,red", "stag"]),
        ("1,2\n3,4", ["3", "4"]),
    ],
)
def test_cells_that_hold_another_separator(text, last):
    assert read_table(Source("a.csv", text.encode())).rows[-1].cells == last


@given(st.lists(st.sampled_from([*"a ,;|\t\n\"'“”=+#-é", "<r>", "</r>"]), max_size=6).map("".join).map(str.strip))
@example('"Pets"')
@example("'=1+1")
@example("<r>a</r>")
def test_a_note_comes_back_as_it_was_written(note):
    header, rows = ["word", "note"], [["otter", note]] * 2
    for content in (csv_text(header, rows).encode(), xlsx_bytes(header, rows)):
        assert [row.written(1) for row in read_table(Source("notes", content)).rows] == ["note", note, note]


@given(st.text(st.sampled_from('aZ1#` ,"{}[]:\néÜßőяҐ猫—'), max_size=60))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(Source("a.txt", text.encode())) == (text, [])


def test_tabs_in_every_row_of_a_saved_table():
    content = csv_text(["word", "a\tb", "format_version"], [["otter", "c\td" + "\nmore" * 60, 1]])
    assert [row.cell(0) for row in read_table(Source("a.csv", content.encode())).rows] == ["word", "otter"]


def test_an_escape_that_was_typed_stays_as_it_is():
    cells = ["gloomy_x000D_", "a\rb", "_x0041_"]
    assert read_table(Source("a.xlsx", xlsx_bytes(cells, []))).rows[0].cells == cells


def test_a_time_is_read_as_its_own_cell_shows_it():
    shown = {
        "0:45:00": (2700, "h:mm:ss"),
        "0:45": (2700, "h:mm"),
        "25:30": (91_800, "[h]:mm"),
        "25:30:00": (91_800, "[h]:mm:ss"),
        "26:00:01": (93_601, "h:mm:ss"),
        "0:01:15.500": (75.5, "mm:ss.0"),
        "2027-01-04 23:00:00": (46_391 * 86_400 + 82_800, "yyyy-mm-dd hh:mm"),
    }
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, (seconds, format) in enumerate(shown.values()):
            sheet.write(at + 1, 1, seconds / 86_400, book.add_format({"num_format": format}))
    rows = read_table(Source("a.xlsx", out.getvalue())).rows
    assert [(row.line, row.cells) for row in rows] == [(line, ["", text]) for line, text in enumerate(shown, 2)]


@pytest.mark.parametrize(
    "text, encoding",
    [
        *((text, "cp1251") for text in ("собака\nлев", "К О Т\nД О М")),
        *((text, "cp1250") for text in ("erdő", "tűz", "kočka", "řeka\nřád", "żaba", "koło", "květ", "peşte")),
        *((text, "cp1254") for text in ("ağaç", "kuş", "kapı")),
        ("γάτα", "cp1253"),
        ("ספר", "cp1255"),
    ],
)
def test_another_code_page_is_never_read_as_the_western_one(text, encoding):
    with pytest.raises(WordlabError, match="language=.*encoding="):
        decode(Source("a.txt", text.encode(encoding)))


@pytest.mark.parametrize("part, kind", [("word/document.xml", "a Word document"), ("words.txt", "a zip archive")])
def test_another_programs_archive_is_named(part, kind):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(part, "otter")
    with pytest.raises(WordlabError, match=kind):
        read_table(Source("list", out.getvalue()))


def test_western_words_are_read_in_their_code_page():
    text = "café, Größe, piñata, crème brûlée, œuf, où, così, limões, irmã, smørrebrød, æble, història, £5, nº 1, ½"
    with pytest.warns(UserWarning, match="read as cp1252"):
        assert decode(Source("a.txt", text.encode("cp1252")))[0] == text
