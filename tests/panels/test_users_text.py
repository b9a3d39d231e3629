"""Users' text stays text, and a panel offers the option that a message names."""

import csv
import datetime as dt
import io
import json
from xml.etree import ElementTree

import openpyxl
import pytest

from wordlab import Lexicon, WordlabError, grids, panels, plots

TITLES = ["</script><b>", "$x^$", "=1+1", "bell\x07 \\alpha"]


def upload(control, name, content):
    now = dt.datetime.now(dt.UTC)
    control.value = [{"name": name, "type": "", "size": 1, "content": memoryview(content), "last_modified": now}]


@pytest.mark.parametrize("title", TITLES)
def test_in_every_output_of_a_word_search(title):
    entry = "=<i>$^$ (5)"
    puzzle = grids.generate({"otter": "=<i>$^$"}, 8, title=title, answer="<b>$^$")
    svg = ElementTree.fromstring(puzzle.dumps("svg"))
    assert {title.replace("\x07", ""), entry} <= {" ".join(text.split()) for text in svg.itertext()}
    assert json.loads(puzzle.dumps("json"))["title"] == title
    assert not [cell for row in csv.reader(io.StringIO(puzzle.dumps("csv"))) for cell in row if cell.startswith("=")]
    assert puzzle.dumps("pdf").startswith(b"%PDF") and puzzle.dumps("png").startswith(b"\x89PNG")
    html = puzzle._repr_html_()
    assert "<i>" not in html and "</script>" not in html and "mathjax_ignore" in html


def test_in_plots():
    title = " ".join(TITLES[:3])
    for figure in (plots.board(grids.Grid("cat"), title=title), plots.word_lengths(Lexicon(["otter"], name=title))):
        figure.savefig(io.BytesIO())
        assert title in figure.axes[0].get_title("left")


def test_in_the_panels():
    maker = panels.PuzzleMaker("otter: <i>swims")
    maker.answer.value, maker.word_list.value = "<u>", "clues"
    maker.wait()
    assert "&lt;i&gt;" in maker._list.value
    maker.key.value = True
    maker.wait()
    assert "<i>" not in maker._list.value and "<u>" not in maker._list.value
    solver = panels.GridSolver(Lexicon(["cat"]), "cat")
    solver.word.value = "</script>"
    solver.wait()
    assert "&lt;/SCRIPT&gt;" in solver._note.value


def test_the_fields_that_settle_an_upload_show_when_they_are_asked_for():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["notes"])
    more = book.create_sheet("More")
    for row in [["house", "haus"], ["cat", "katze"]]:
        more.append(row)
    book.save(content)
    picker, maker = panels.WordListPicker(), panels.PuzzleMaker()
    picker.source.value = "upload"
    for panel in (picker, maker):
        upload(panel.upload, "a.xlsx", content.getvalue())
        for name, value in [("sheet", "more"), ("column", "1")]:
            with pytest.raises(WordlabError, match=f"{name}="):
                panel.wait()
            assert (getattr(panel, name).layout.display, panel.encoding.layout.display) == (None, "none")
            getattr(panel, name).value = value
    assert list(picker.wait()) == list(maker.wait().words) == ["haus", "katze"]


def test_an_equal_list_of_another_name_reaches_the_panels():
    picker, seen = panels.WordListPicker(), []
    picker.source.value = "upload"
    picker.wait()
    picker.observe(lambda change: seen.append(change["new"].name), "result")
    for name in ("a.txt", "b.txt"):
        upload(picker.upload, name, b"otter")
        picker.wait()
    assert seen == ["a.txt", "b.txt"]
