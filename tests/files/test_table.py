import pytest
from hypothesis import example, given
from hypothesis import strategies as st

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
