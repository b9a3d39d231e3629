"""Boards as other games and people write them."""

import io
import json

import pytest

from wordlab import WordlabError, grids
from wordlab._errors import collect_warnings
from wordlab._files.write import xlsx_bytes
from wordlab.grids import Grid

ROWS = ("cats", "oren", "wild", "spot")
RUN, SPACED, CSV = ("\n".join(gap.join(row.upper()) for row in ROWS) + "\n" for gap in ("", " ", ","))
CELLS = [list(row) for row in ROWS]


@pytest.mark.parametrize("board", [RUN, SPACED, CSV], ids=["run", "spaced", "csv"])
@pytest.mark.parametrize(
    "above, below",
    [
        ("4 4\n", ""),
        ("4x4\n\n", ""),
        ("4\n", ""),
        ("4\n4\n", ""),
        ("4 4\n", "CATS\nWILD\n"),
        ("4 4\n", "\n2\nCATS\nWILD\n"),
        ("", "\nCAT\nWILD\nSPOTS\n"),
        ("", "\ncats, wild, spot\n"),
        ("", "Words:\ncats\nwild\n"),
        ("", "\nFind these words\n\n1. cats\n2. wild\n"),
        ("Animals\n\n", "\nCAT\nWILD\n"),
    ],
)
def test_a_size_above_and_words_below(board, above, below):
    with collect_warnings():
        assert Grid.load(above + board + below).rows == ROWS


@pytest.mark.parametrize(
    "data",
    [
        {"id": "2027-01-04", "size": 4, "board": CELLS, "words": ["cats", "wild"]},
        {"puzzle": {"startingBoard": ROWS, "solutions": ["cats", "wild"]}},
        {"rows": 4, "cols": 4, "letters": "".join(ROWS)},
        {"tiles": list("".join(ROWS))},
        list("".join(ROWS)),
        {"puzzle": ROWS, "words": ["cats", "wild"]},
        {"format_version": 3, "board": CELLS},
        {"board": "cats/oren/wild/spot"},
        {"feld": CELLS, "paths": [[0, 1], [1, 2]]},
        {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1]], "solution": CELLS},
    ],
)
def test_another_games_json(data):
    assert Grid.load(io.StringIO(json.dumps(data))).rows == ROWS


def test_a_board_of_one_row_or_column():
    assert (Grid("1 3\nC  A  Qu").rows, Grid("3 1\nC\nA\nT").rows) == (("caq",), ("c", "a", "t"))


def test_a_size_that_is_no_square():
    for text in ("2 3\ncat\ndog", "3 2\ncat\ndog\nact", '{"board": "catdog", "height": 2}'):
        assert Grid(text).rows == ("cat", "dog")


def test_empty_cells_are_holes():
    cells = [["", "a", ""], ["c", "", "t"], ["d", "o", ""]]
    tables = ["".join(gap.join(row) + "\n" for row in cells) for gap in ",;\t"]
    ipuz = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/wordsearch#1"]}
    ipuz["puzzle"] = [[0, "A", "#"], ["C", "0", "T"], ["D", {"value": "O"}, None]]
    texts = [*tables, json.dumps(cells), json.dumps(cells).replace('""', "null"), json.dumps(ipuz)]
    for source in [*map(io.StringIO, texts), io.BytesIO(xlsx_bytes(cells[0], cells[1:]))]:
        assert Grid.load(source).rows == (".a.", "c.t", "do.")


@pytest.mark.parametrize(
    "format, options",
    [
        *((format, {}) for format in ("ipuz", "json", "csv", "txt")),
        *((format, {"shape": "diamond"}) for format in ("ipuz", "json", "csv")),
    ],
)
def test_the_grid_of_a_saved_word_search(format, options):
    puzzle = grids.generate(["otter", "stoat"], 9, **options)
    with collect_warnings():
        assert Grid.load(io.StringIO(puzzle.dumps(format))) == puzzle.grid


def test_a_zero_stays_a_digit_in_ipuz():
    puzzle = grids.generate(["1000", "otter"], digits=True)
    saved = json.loads(puzzle.dumps("ipuz"))
    assert Grid(json.dumps(saved)) == puzzle.grid and saved.pop("empty") == "."
    assert Grid(json.dumps(saved)) == puzzle.grid


@pytest.mark.parametrize(
    "text, message",
    [
        (RUN + "\nCATS\nWILD", "could be another row"),
        (SPACED + "\n" + SPACED, "another grid"),
        (RUN + "----\nCATS\nWILD", "could be another row"),
        ("Pets\n\n" + SPACED, "'Pets' could be a row or a title"),
        ("3 5\n" + SPACED, "size '3 5'"),
        ("4 4\n" + SPACED * 2, "size '4 4'"),
        ("5 5\n" + SPACED, "size '5 5'"),
        (json.dumps({"easy": CELLS, "hard": CELLS}), "'easy', 'hard'"),
    ],
)
def test_a_board_in_doubt_is_refused(text, message):
    with pytest.raises(WordlabError, match=message):
        Grid(text)
