import datetime as dt
import io

import pytest

from wordlab import Lexicon, WordlabError, ladders, panels

MONDAY, WEDNESDAY = "2027-01-04", "2027-01-06"


def press(builder, button):
    button.click()
    return builder.wait()


def upload(builder, text, name):
    file = {
        "name": name,
        "type": "",
        "size": 0,
        "last_modified": dt.datetime.now(),
        "content": memoryview(text.encode()),
    }
    builder._upload.value = (file,)
    return builder.wait()


def hidden(widget):
    return widget.layout.display == "none"


@pytest.fixture
def builder(english):
    builder = panels.CalendarBuilder(english, MONDAY, 14)
    builder.day = WEDNESDAY
    builder.wait()
    return builder


def test_each_press_is_one_call(english, builder):
    day, whole, first = builder._day_controls, builder._controls, builder.result
    day.alternative.index = 2
    expected = ladders.swap(english, first, WEDNESDAY, 2)
    assert press(builder, day.swap) == expected
    assert hidden(builder._options)

    day.vetoed.index, day.reason.value = 1, "<b>dull</b>"
    expected = expected.veto(expected[WEDNESDAY].target, "<b>dull</b>")
    assert press(builder, day.veto) == expected
    assert builder._map.picture["days"][2][3] == ["error"]
    assert "<b>dull" not in day.details.value + builder._review._lists.value
    expected = ladders.refill(english, expected)
    assert press(builder, whole.refill) == expected
    assert builder.message.startswith(f"Refill 1 day: {WEDNESDAY}.")

    day.pair.value = "Ought to speak"
    expected = ladders.pin(english, expected, WEDNESDAY, "ought", "speak")
    assert press(builder, day.pin) == expected
    expected = expected.unpin(WEDNESDAY)
    assert press(builder, day.unpin) == expected
    expected = expected.unveto(expected.vetoes[0].words)
    assert press(builder, builder._review.lift) == expected
    expected = expected.freeze(WEDNESDAY)
    assert press(builder, day.freeze) == expected
    expected = ladders.extend(english, expected, 28)
    assert press(builder, whole.extend) == expected
    assert press(builder, day.unfreeze) == expected.unfreeze()
    for _ in range(9):
        whole.undo.click()
    assert (builder.wait(), whole.undo.disabled) == (first, True)


def test_a_refused_edit_leaves_the_calendar(builder):
    before = builder.result
    for typed, message in [("ought spaek", "Did you mean"), ("ought", "Type a start and a target")]:
        builder._day_controls.pair.value = typed
        with pytest.raises(WordlabError, match=message):
            press(builder, builder._day_controls.pin)
        assert (builder.result, hidden(builder._view), message in builder.message) == (before, False, True)
    assert press(builder, builder._controls.refill) is before


def test_nothing_discards_the_edits(builder):
    edited = press(builder, builder._day_controls.swap)
    builder.seed.value, builder.picker.source.value = 5, "bundled-80"
    assert builder.wait() is edited
    assert "wrong-figure" in set(builder.findings["kind"])
    assert press(builder, builder._restart).settings["seed"] == 5
    assert press(builder, builder._controls.undo) is edited


def test_opening_a_file(builder):
    classic = ladders.Graph(Lexicon.default(), ladders.Rules.preset("classic", length=4, pure_anagrams=True))
    theirs = ladders.schedule(classic, MONDAY, 3)
    assert (upload(builder, theirs.dumps(), "theirs.json"), builder.graph.rules) == (theirs, classic.rules)
    with pytest.raises(WordlabError, match="needs the columns"):
        upload(builder, "otter", "words.txt")
    assert builder.result == theirs

    text = "2027-01-04,cold,warm\n2027-01-04,head,tail\n2027-01-06,xxxx,tail"
    with pytest.warns(match="more than one puzzle"):
        assert upload(builder, text, "messy.csv") == ladders.Calendar.load(io.StringIO(text))
    assert "more than one puzzle" in builder.message
    assert "routes" in builder._map.picture["days"][0][2]
    assert [day.date.day for day in press(builder, builder._controls.refill)] == [4, 5, 6]


def test_saving_as_csv_says_what_is_left_out(english, year, tmp_path):
    builder = panels.CalendarBuilder(english, calendar=year.freeze(WEDNESDAY))
    builder._export.path.value = str(tmp_path / "year.csv")
    builder.wait()
    builder._export.button.click()
    assert "Saved" in builder.message
    assert "does not keep the 1 step of undo" in builder.message


def test_a_doubt_about_the_dates_is_settled_in_the_panel(builder):
    text, order = "date,start,target\n03/04/2027,ought,speak", builder._file.fields["day_first"]
    assert hidden(order)
    for choice, month in ((True, 4), (False, 3)):  # the answer holds for one file
        with pytest.raises(WordlabError, match="could be"):
            upload(builder, text, f"{choice}.csv")
        assert not hidden(order)
        order.value = choice
        assert builder.wait().days[0].date.month == month
