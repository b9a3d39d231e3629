"""Calendars and play logs as people really save them."""

import csv
import datetime as dt
import io
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import WordlabError, WordlabWarning, ladders
from wordlab._files.write import xlsx_bytes
from wordlab.ladders import Calendar, Day

SAMPLES = Path(__file__).parents[2] / "samples"
ROUTE = ("cat", "cot", "cog", "dog")
LOG = "start,target,chain,seconds,outcome\ncat,dog,cat cot cog dog,75,solved\ncat,dog,cat cot,90,failed\n"


@pytest.mark.parametrize("form", ["```json\n{}\n```", "// from Kim\n{}", "# " + "x" * 200 + "\n\n{}"])
def test_a_saved_file_behind_a_comment_or_a_fence(english, form):
    calendar, plays = SAMPLES / "calendar-v2.json", SAMPLES / "plays-v1.json"
    assert Calendar.load(form.format(calendar.read_text())) == Calendar.load(calendar)
    pasted, saved = (ladders.read_plays(english, one) for one in (form.format(plays.read_text()), plays))
    assert pasted.drop(columns="file").equals(saved.drop(columns="file"))


def test_one_of_wordlabs_files_is_not_taken_for_another(english, tmp_path):
    with pytest.raises(WordlabError, match=r"log of plays.*ladders\.read_plays"):
        Calendar.load(SAMPLES / "plays-v1.json")
    for name in ("plays-v1.json", "calendar-v2.json"):
        (tmp_path / name).write_bytes((SAMPLES / name).read_bytes())
    with pytest.warns(WordlabWarning, match="Passed over.*is a calendar"):
        assert len(ladders.read_plays(english, tmp_path)) == 4


def test_a_workbook_is_as_whole_as_csv(tmp_path):
    whole = Calendar.load(SAMPLES / "calendar-v2.csv")
    assert whole.vetoes and whole.pins and Calendar.load(SAMPLES / "calendar-v2.xlsx") == whole
    huge = Day("1850-01-01", "true", "null", 5, 10**20 + 1, 1, 0.1 + 0.2, extra={"code": "007"}, value=1234.567)
    calendar = replace(whole, days=(huge, *whole.days))
    calendar.save(tmp_path / "year.xlsx")
    assert Calendar.load(tmp_path / "year.xlsx") == calendar
    with pytest.warns(WordlabWarning, match="xlsx does not keep the 1 step of undo"):
        calendar.veto("null").dumps("xlsx")


def test_capitals_typed_into_a_saved_table_follow_its_language():
    text = Calendar([Day("2027-01-04", "kıra", "kira")], language="tr").dumps("csv")
    assert Calendar.load(text.replace("kıra", "KIRA").replace("kira", "KİRA")).words == ("kira", "kıra")


def test_no_column_of_a_calendar_is_lost():
    day = Calendar.load("Date,startWord,endWord,note,note,,example\n2027-01-04,cat,dog,a,b,c,cat>cot>cog>dog").days[0]
    assert list(day.extra.values()) == ["a", "b", "c"] and day.examples == (ROUTE,)


@pytest.mark.parametrize("between", [".", ":", " — ", "➡️", "_", " => ", "\n", "·", " 2. "])
def test_anything_may_part_a_chain(toy, between):
    plays = ladders.read_plays(toy, [{"target": "dog", "chain": between.join(ROUTE)}])
    assert plays.loc[0, ["chain", "fault"]].tolist() == [ROUTE, ""]


@pytest.mark.parametrize(
    "name, cells",
    [
        ("time_ms", [75_000, 90_000]),
        ("elapsedMs", ["75,000", "90,000"]),
        ("Time (min)", [1.25, 1.5]),
        ("duration", ["1m 15s", "PT1M30S"]),
        ("time", ["75000 ms", "1,5 min"]),
        ("time", [dt.time(0, 1, 15), dt.timedelta(seconds=90)]),
        ("time", [pd.Timedelta(seconds=75), "0 days 00:01:30"]),
    ],
)
def test_times_in_any_unit(toy, name, cells):
    table = pd.DataFrame({"target": "dog", "chain": "cat", name: cells})
    for log in (table, table.to_csv()):
        assert ladders.read_plays(toy, log)["seconds"].tolist() == [75, 90]


def test_minutes_that_a_spreadsheet_took_for_hours_are_refused(toy):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["target", "chain", "time"], ["dog", "cat", dt.time(1, 15)], ["dog", "cat", dt.timedelta(hours=25.5)]]:
        book.active.append(row)
    book.save(file)
    with pytest.raises(WordlabError, match=r"time \(m:s\)"):
        ladders.read_plays(toy, io.BytesIO(file.getvalue()))


def test_other_columns_of_a_log_are_kept(toy):
    log = "target,chain,device,thinking_ms\ndog,cat,phone,20000"
    with pytest.warns(WordlabWarning, match="columns={'seconds': 'thinking_ms'}"):
        assert ladders.read_plays(toy, log)["device"].tolist() == ["phone"]
    assert ladders.read_plays(toy, log, columns={"seconds": "thinking_ms"})["seconds"].tolist() == [20]


@pytest.mark.parametrize("footer", ["Total,,,165,1", ",Average,,82.5,50%", "Total,2,6,165,1", "Kept by Kim"])
def test_a_row_of_totals_is_no_play(toy, footer):
    with pytest.warns(WordlabWarning, match="Skipped 1 row .* line 4"):
        assert ladders.read_plays(toy, LOG + footer).equals(ladders.read_plays(toy, LOG))


def test_words_in_records(toy):
    play = {"target": "dog", "chain": [{"word": word, "at": None} for word in ROUTE], "refused": [{"word": "c't"}]}
    plays = ladders.read_plays(toy, io.StringIO(json.dumps([play])))
    assert plays.loc[0, ["chain", "refused"]].tolist() == [ROUTE, ("c't",)]


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@pytest.mark.parametrize("text", ["</script><i>", "$x^$", "=1+1"])
def test_users_text_stays_text(toy, tmp_path, text):
    day = Day("2027-01-04", "cat", "dog", extra={text: text})
    calendar = replace(Calendar([day], wordlist=text).veto("cut", text), history=())
    for format in ("json", "csv", "xlsx"):
        calendar.save(tmp_path / f"year.{format}")
        assert Calendar.load(tmp_path / f"year.{format}") == calendar
    assert not [cell for row in csv.reader(io.StringIO(calendar.dumps("csv"))) for cell in row if cell[:1] == "="]
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(tmp_path / "year.xlsx").active for cell in row}
    html = calendar._repr_html_()
    assert "tex2jax_ignore mathjax_ignore" in html and "<i>" not in html + calendar.dumps("js")
    ladders.save_game(toy, calendar, tmp_path / "game.html", title=text)
    assert "<i>" not in (tmp_path / "game.html").read_text("utf-8")


# Whatever a reader is given, it gives a sound result or a WordlabError.

SEEDS = [
    *((SAMPLES / name).read_text() for name in ("calendar-v1.json", "calendar-v2.json", "calendar-v2.csv")),
    (SAMPLES / "plays-v1.json").read_text(),
    "Title\ndate;start;target;par;note\n13.1.2027;CAT;DOG;3;a\n14.1.2027;dog;cat;3;b\n",
    LOG,
    'target,chain,time_ms,hints,refused\ndog,cat,1:15,1,"[{""word"": ""x""}]"\n',
    '[{"target": "dog", "chain": ["cat", "cot"], "seconds": 9, "hints": 1, "refused": [{"word": "cut"}]}]',
]
PIECES = [
    *",;\t\n\"'#[]{}:/-.=\0\u0301²٣İ",
    "",
    "0",
    "1.0",
    "1e999",
    "9" * 400,
    "null",
    "true",
    "1:00:00",
    "2 min",
    "cat",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*PIECES, 10**400, "2027-01-04", "tr"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["word", "by"]), inner),
    max_leaves=4,
)


def read_both(graph, content):
    """Either reader may refuse the file, but what it accepts must be sound."""
    calendar = plays = None
    with suppress(WordlabError):
        calendar = Calendar.load(io.BytesIO(content))
    with suppress(WordlabError):
        plays = ladders.read_plays(graph, io.BytesIO(content))
    if calendar is not None:
        assert calendar._repr_html_() and Calendar.load(calendar.dumps()).days == calendar.days
        for format in ("csv", "js"):
            with suppress(WordlabError):
                assert calendar.dumps(format)
        assert not calendar.history or not calendar.undo(len(calendar.history)).history
    if plays is not None:
        assert (
            set(plays["outcome"]) <= {"solved", "failed", "skipped", "unfinished"}
            and plays["seconds"].dropna().between(0, 1e308).all()
        )
        assert (ladders.refused_words(graph, plays)["players"] > 0).all()


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
class TestFuzz:
    @given(
        st.sampled_from(SEEDS),
        st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES)), max_size=3),
    )
    def test_text(self, toy, text, changes):
        for share, cut, piece in changes:
            at = int(share * len(text))
            text = text[:at] + piece + text[at + cut :]
        read_both(toy, text.encode())

    @given(st.sampled_from([seed for seed in SEEDS if seed[0] in "[{"]), st.data(), VALUES)
    def test_json_with_one_field_changed(self, toy, text, data, value):
        saved = nest = json.loads(text)
        while True:
            key = data.draw(st.sampled_from(list(nest) if isinstance(nest, dict) else range(len(nest))))
            if not (nest[key] and isinstance(nest[key], list | dict) and data.draw(st.integers(0, 3))):
                break
            nest = nest[key]
        nest[key] = value
        read_both(toy, json.dumps(saved).encode())

    @settings(max_examples=settings().max_examples // 5)
    @given(st.lists(st.sampled_from(PIECES) | st.floats() | st.dates() | st.booleans(), min_size=4, max_size=4))
    def test_a_row_of_a_workbook(self, toy, cells):
        header = ["start", "target", "chain", "date", "time", "hints", "routes"]
        read_both(toy, xlsx_bytes(header, [["cat", "dog", "cot", *cells]]))
