import datetime as dt
import io

import pandas as pd
import pytest

from wordlab import Lexicon, WordlabError, ladders, panels
from wordlab.panels._base.controls import muted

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
    builder._file.upload.value = (file,)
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
    day, first = builder._day_controls, builder.result
    day.alternative.index = 2
    expected = ladders.swap(english, first, WEDNESDAY, 2)
    assert press(builder, day.swap) == expected
    assert builder.start.disabled

    day.vetoed.value, day.reason.value = expected[WEDNESDAY].target, "<b>dull</b>"
    expected = expected.veto(expected[WEDNESDAY].target, "<b>dull</b>")
    assert press(builder, day.veto) == expected
    assert builder._map.picture["days"][2][3] == ["error"]
    assert "<b>dull" not in day.details.value + builder._edits._edits.value
    expected = ladders.refill(english, expected)
    assert press(builder, builder._refill) == expected
    assert builder.message.endswith(f"Refill 1 day: {WEDNESDAY}.")

    day.pair.value = "Ought to speak"
    expected = ladders.pin(english, expected, WEDNESDAY, "ought", "speak")
    assert press(builder, day.pin) == expected
    expected = expected.unpin(WEDNESDAY)
    assert press(builder, day.unpin) == expected
    expected = expected.unveto(expected.vetoes[0].words)
    assert press(builder, builder._edits.lift) == expected
    expected = expected.freeze(WEDNESDAY)
    assert press(builder, day.freeze) == expected
    expected = ladders.extend(english, expected, 28)
    assert press(builder, builder._extend) == expected
    assert press(builder, day.unfreeze) == expected.unfreeze()
    for _ in range(9):
        builder.undo()
    assert (builder.wait(), builder._status.steps["undo"]) == (first, None)


def test_a_refused_edit_leaves_the_calendar(builder):
    before = builder.result
    for typed, message in [("ought spaek", "Did you mean"), ("ought", "Type a start and a target")]:
        builder._day_controls.pair.value = typed
        with pytest.raises(WordlabError, match=message):
            press(builder, builder._day_controls.pin)
        assert (builder.result, hidden(builder._view), message in builder.message) == (before, False, True)
    assert press(builder, builder._refill) is before


def test_an_option_of_an_edited_calendar_is_one_more_edit(english, builder):
    edited = press(builder, builder._day_controls.swap)
    builder.avoid.value = edited[MONDAY].start
    assert builder.wait() == ladders.refill(english, edited, avoid=edited[MONDAY].start)
    builder.par.value = "x"
    with pytest.raises(WordlabError, match="par"):
        builder.wait()
    assert (builder.par.value, builder.result is None) == ("", False)


def test_another_word_list_changes_no_day_unasked(builder):
    edited = press(builder, builder._day_controls.swap)
    builder.picker.source.value = "bundled-80"
    assert builder.wait() is edited
    assert "made on bundled English (level 70), and the panel has bundled English (level 80)" in builder.message
    assert (press(builder, builder._extend) is edited, "Edit it under" in builder.message) == (True, True)
    builder._answer("yes")
    assert len(builder.wait()) == 42


def test_open_asks_about_placed_pairs_and_undo_goes_through_the_files_edits_first(english, builder):
    theirs, pairs = builder.result, ladders.eligible_pairs(english).head(1)
    builder._place(pairs)
    mine = builder.wait()
    assert (press(builder, builder._restart) is mine, "not saved" in builder.message) == (True, True)
    assert upload(builder, theirs.freeze(MONDAY).dumps(), "other.json") is mine
    builder._answer("yes")
    for expected in (theirs.freeze(MONDAY), theirs, mine):
        assert builder.wait() == expected
        builder.undo()


def test_verdicts_are_counted_and_read_again(builder, tmp_path):
    last, path = builder.result, tmp_path / "last.json"
    last.save(path)
    builder.verdicts.value = str(path)
    word = builder.wait()[MONDAY].start
    last.veto(word).save(path)
    builder.verdicts._enter_again()
    assert word not in builder.wait()
    assert "1 veto and 0 approved pairs from last.json" in builder.message


def test_a_press_is_for_the_day_that_was_clicked_last(builder):
    with muted():  # as when the click has not been drawn yet
        builder._map.selected = "2027-01-08"
    assert str(press(builder, builder._day_controls.freeze).frozen_until) == "2027-01-08"


def test_the_options_are_those_of_schedule(english, tmp_path):
    builder, last = panels.CalendarBuilder(english, MONDAY, 7), ladders.schedule(english, MONDAY, 7)
    last.veto(last[MONDAY].start).save(tmp_path / "last.json")
    builder.audience.value, builder.themes.value = "general", f"{MONDAY} to {WEDNESDAY}: food; 2027-01-08: sport"
    builder.need_familiar_route.value, builder.par.value, builder.graded.value = True, "4, 5", False
    builder.verdicts.value = str(tmp_path / "last.json")
    options = {"audience": "general", "need_familiar_route": True, "par": [4, 5], "weekday_bands": None}
    themes = {(MONDAY, WEDNESDAY): "food", "2027-01-08": "sport"}
    assert builder.wait() == ladders.schedule(
        english, MONDAY, 7, themes=themes, verdicts=tmp_path / "last.json", **options
    )
    builder.seed.value = -1
    with pytest.raises(WordlabError, match="^seed must"):
        builder.wait()
    assert builder.message.startswith("“Seed” must")


def test_the_explorer_hands_its_pairs_over(english, builder, tmp_path):
    explorer, first = panels.PairExplorer(english), builder.result
    explorer.builder, explorer.band.value = builder, (6, 7)
    top = explorer.wait().head(2)
    explorer.ticks.value = list(explorer.ticks.rows.index[:2])
    explorer.band.value = (1, 2)
    assert explorer.chosen.equals(top)
    explorer._export.path.value = str(tmp_path / "pairs.csv")
    explorer._export.button.click()
    explorer.wait()
    assert pd.read_csv(tmp_path / "pairs.csv")["start"].tolist() == top["start"].tolist()
    press(explorer, explorer._place)
    assert builder.wait() == ladders.place(english, first, top)
    assert panels.CalendarBuilder(english, MONDAY, 14, pairs=top).wait() == builder.result


def test_opening_a_file(builder):
    classic = ladders.Graph(Lexicon.default(), ladders.Rules.preset("classic", length=3, pure_anagrams=True))
    theirs = ladders.schedule(classic, MONDAY, 3, par=3, by="routes")
    assert (upload(builder, theirs.dumps(), "theirs.json"), builder.graph.rules) == (theirs, classic.rules)
    with pytest.raises(WordlabError, match="needs the columns"):
        upload(builder, "otter", "words.txt")
    assert builder.result == theirs

    text = "2027-01-04,cat,dog\n2027-01-04,hen,egg\n2027-01-06,xxx,egg"
    with pytest.warns(match="more than one puzzle"):
        assert upload(builder, text, "messy.csv") == ladders.Calendar.load(io.StringIO(text))
    assert "more than one puzzle" in builder.message
    assert "routes" in builder._map.picture["days"][0][2]
    assert [day.date.day for day in press(builder, builder._refill)] == [4, 5, 6]


def test_saving_as_csv_says_what_is_left_out(english, year, tmp_path):
    builder = panels.CalendarBuilder(english, calendar=year.freeze(WEDNESDAY))
    builder._export.path.value = str(tmp_path / "year.csv")
    builder.wait()
    press(builder, builder._export.button)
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


@pytest.mark.parametrize("verdict", "kn")
def test_undoing_a_verdict_goes_back_to_its_day(builder, verdict):
    builder._judge(verdict)
    builder.day = MONDAY
    builder.wait()
    assert list(builder._list.table.rows["state"][:3]) == ["", "", "kept" * (verdict == "k")]
    builder.undo()
    builder.wait()
    assert str(builder.day.date) == WEDNESDAY
