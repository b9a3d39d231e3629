import pytest

from wordlab.racks import Rack, Tile


@pytest.mark.parametrize(
    "text, expected",
    [
        ("et,./*", "E T ING ERS QU *"),
        (" qu\tING\n, e+5 ", "QU ING ING E+5"),
        ("E+5S:goldenA+*:dot:locked", "E+5 S:golden A + *:dot:locked"),
        ("S:Golden+2+3 ++1 !", "S+5:golden ++1 !"),
        ("ＡＢ＊", "A B *"),
        (["ing", Tile("e", 1)], "ING E+1"),
    ],
)
def test_racks_are_read_and_written(text, expected):
    assert str(Rack(text)) == expected
    assert Rack(expected) == Rack(text)


@pytest.mark.parametrize("tile", ["ING", "QU:golden", "ERS+5"])
def test_a_rack_of_one_wide_tile_survives_its_text(tile):
    assert [str(one) for one in Rack(str(Rack([tile])))] == [tile]


def test_diamonds_gain_by_sitting_out():
    assert str(Rack("A:diamond B:diamond C").after([0])) == "B+5:diamond C"
