import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders
from wordlab._errors import collect_warnings
from wordlab.ladders import Graph

CLEAN = "start,target,chain,seconds,outcome\ncat,dog,cat cot cog dog,75.5,solved\ncat,dog,cat cot,90,failed\n"


@pytest.fixture
def sample(root):
    return root / "tests" / "samples" / "plays-v1.json"


def test_a_download_of_format_1(english, sample):
    plays = ladders.read_plays(english, sample)
    assert plays["outcome"].tolist() == ["solved", "skipped", "failed", "unfinished"]
    assert plays.loc[2, ["logged_outcome", "file"]].tolist() == ["gave-up", "plays-v1.json"]
    assert plays.loc[0, ["date", "seconds", "hints", "refused"]].tolist() == ["2027-01-04", 73.1, 1, ("throb", "heras")]
    assert plays["chain"][2] == ("doubt", "about", "boats") and not plays["fault"].any()


def test_a_column_without_a_name_is_kept_only_if_it_holds_something(toy):
    clean, trailing, noted = (
        ladders.read_plays(toy, io.StringIO(text))
        for text in (
            CLEAN,
            CLEAN.replace("\n", ",,\n"),
            CLEAN.replace("\n", ",,\n").replace("failed,,", "failed,,late"),
        )
    )
    pd.testing.assert_frame_equal(trailing, clean)
    assert noted.drop(columns=clean.columns).to_dict("list") == {"column 7": ["", "late"]}


def test_a_later_download_replaces_its_plays(english, sample, tmp_path):
    saved = json.loads(sample.read_text())
    (tmp_path / "b.json").write_text(json.dumps(saved))
    (tmp_path / "c.json").write_text(json.dumps(saved | {"player": "another"}))
    saved["plays"][1] |= {"outcome": "gave-up", "seconds": 60}
    (tmp_path / "a.json").write_text(json.dumps(saved))
    plays = ladders.read_plays(english, tmp_path)
    assert plays["outcome"][1::4].tolist() == ["failed", "skipped"] and len(plays) == 8
    assert ladders.refused_words(english, plays).loc[0, ["word", "players", "puzzles"]].tolist() == ["boots", 2, 1]
    with pytest.warns(WordlabWarning, match="other words or rules"):
        ladders.read_plays(Graph(Lexicon.default(80)), sample)
    (tmp_path / "a.json").write_text(json.dumps(saved | {"format_version": 2}))
    with pytest.raises(WordlabError, match="Upgrade wordlab"):
        ladders.read_plays(english, tmp_path)


@pytest.mark.parametrize(
    "text, options",
    [
        ("Week 1\n\nFrom;To;Path;Time;Result\nCAT;DOG;CAT → COT → COG → DOG;75,5;Won\nCat;Dog;cot;90;Gave up\n", {}),
        ('startWord,endWord,words,duration,success\ncat,dog,"cot,cog",1:15.5,TRUE\ncat,dog,cat->cot,1:30,0\n', {}),
        (
            "goal\ttyped\tt\ndog\tcat|cot|cog|dog\t75.5\ndog\tcat|cot\t90 s\n",
            {"columns": {"chain": "typed", "seconds": "t"}},
        ),
        (
            CLEAN.replace("chain", "typed").replace("failed", "DNF"),
            {"columns": {"typed": "chain"}, "outcomes": {"dnf": "failed"}},
        ),
        (
            '[{"target": "dog", "chain": ["cat", "cot", "cog", "dog"], "seconds": 75.5},'
            '{"target": "dog", "chain": ["cat", "cot"], "seconds": 90}]',
            {},
        ),
    ],
)
def test_logs_as_people_keep_them(toy, file, text, options):
    theirs, clean = ladders.read_plays(toy, file(text, "log.txt"), **options), ladders.read_plays(toy, file(CLEAN))
    assert theirs.loc[:, :"fault"].equals(clean.loc[:, :"fault"])


def test_a_table_of_plays_survives_pandas(english, sample, tmp_path):
    plays = ladders.read_plays(english, sample)
    plays.to_csv(tmp_path / "plays.csv")
    assert ladders.read_plays(english, tmp_path / "plays.csv").equals(plays)
    assert ladders.read_plays(english, pd.read_csv(tmp_path / "plays.csv")).equals(plays)


@pytest.mark.parametrize(
    "chain, seconds, said, outcome, fault",
    [
        ("", 3, "failed", "skipped", ""),
        ("", 60, "failed", "failed", ""),
        ("", None, "failed", "failed", ""),
        ("", 600, "skipped", "skipped", ""),
        ("cat cot", 3, "skipped", "failed", ""),
        ("", 30, "solved", "solved", ""),
        ("cat cot dot cot cog dog", 30, "", "solved", ""),
        ("cat cog dog", 30, "", "solved", "swaps 2 letters"),
        ("cat cut", 30, "", "failed", "not in the word list"),
        ("cat cot", 30, "solved", "solved", "the chain ends at 'cot'"),
        ("cat cot cog dog dot", 30, "", "failed", "over 3 steps"),
    ],
)
def test_skips_failures_and_faults(toy, chain, seconds, said, outcome, fault):
    with collect_warnings() as warnings:
        play = ladders.read_plays(
            toy, [{"start": "cat", "target": "dog", "chain": chain, "seconds": seconds, "outcome": said}]
        ).iloc[0]
    assert (
        play["outcome"] == outcome and fault in play["fault"] and bool(fault) == bool(play["fault"]) == bool(warnings)
    )


@pytest.mark.parametrize(
    "text, message",
    [
        ("a,b\ncat,dog\n", "columns={'target'"),
        ("target,path,words\ndog,cat,3\n", "both 'path' and 'words' could be the chain"),
        (CLEAN.replace("failed", "meh"), "Line 3 of log.csv: the outcome 'meh'"),
        (CLEAN.replace("90", "soon"), "'soon', which is no number of seconds"),
        (CLEAN.replace("cat cot cog", "cat,cot,cog"), "more cells than the header"),
        ("", "empty"),
    ],
)
def test_an_unclear_log_names_its_fix(toy, file, text, message):
    with pytest.raises(WordlabError, match=message):
        ladders.read_plays(toy, file(text, "log.csv"))


JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text("catdog ,{}'", max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("word"), inner),
)


@given(
    st.sampled_from(["start", "target", "chain", "moves", "refused", "hints", "seconds", "outcome", "date"]),
    JUNK,
    st.booleans(),
)
def test_a_damaged_download_gives_plays_or_a_wordlab_error(root, english, field, junk, is_own):
    saved = json.loads((root / "tests" / "samples" / "plays-v1.json").read_text())
    saved["plays"][0][field] = junk
    with collect_warnings():
        try:
            assert len(ladders.read_plays(english, io.StringIO(json.dumps(saved if is_own else saved["plays"])))) == 4
        except WordlabError as error:
            assert "the text" in str(error)


def test_an_edited_table_is_checked_again(toy, file):
    plays = ladders.read_plays(toy, file(CLEAN, "log.csv"))
    plays.at[0, "chain"] = ("cat", "cog", "dog")
    with pytest.warns(WordlabWarning, match="swaps 2 letters"):
        faulty = ladders.read_plays(toy, plays)
    faulty.at[0, "chain"] = ("cat", "cot", "dot", "dog")
    assert not ladders.read_plays(toy, faulty)["fault"].any()


def test_reading_twice_changes_nothing(toy):
    log = [
        {"target": "dog", "chain": "cat", "moves": [["cat", "cot"]], "seconds": 3, "outcome": "gave-up"},
        {"target": "dog", "chain": "cat cot cog dog", "moves": [], "seconds": 9, "outcome": "failed"},
    ]
    with pytest.warns(WordlabWarning, match="logged as failed"):
        plays = ladders.read_plays(toy, log).drop(columns="moves")
    assert plays["outcome"][0] == "failed" and ladders.read_plays(toy, plays).equals(plays)


@pytest.mark.parametrize(
    "time", ["1:30", "0:01:30", "1m 30s", "1 mins 30 secs", "1,5 min", "90,000 ms", "PT1M30S", "0 days 00:01:30"]
)
def test_times_as_people_write_them(toy, time):
    assert ladders.read_plays(toy, [{"target": "dog", "chain": "cat cot", "time": time}])["seconds"][0] == 90


def test_a_time_never_depends_on_its_neighbours(toy):
    def seconds(name, *times):
        return ladders.read_plays(toy, [{"target": "dog", "chain": "cat cot", name: one} for one in times])["seconds"]

    assert seconds("time", "0:45:00")[0] == seconds("time", "0:45:00", "1:15:07")[0] == 2700
    assert seconds("time (h:m:s)", "0:45:00", "1:15:00").tolist() == [2700, 4500]
    assert seconds("time (m:s)", "0:45:00", "1:15:00", "1:15", 30).tolist() == [45, 75, 75, 30]
    with pytest.raises(WordlabError, match=r"1:15:00, and every time there is in whole minutes.*'time \(m:s\)'"):
        seconds("time", "0:45:00", "1:15:00")


def test_a_folder_may_hold_other_files(toy, file, tmp_path):
    for name, text in {
        "notes.txt": "Ask Ann, then Bo\nLater, maybe, no",
        "empty.csv": "",
        "a.json": '{"a": {"b": 1}}',
    }.items():
        file(text, name)
    with pytest.raises(WordlabError, match="a.json"):
        ladders.read_plays(toy, tmp_path)
    file(CLEAN, "log.csv")
    with collect_warnings() as warnings:
        assert ladders.read_plays(toy, tmp_path)["file"].tolist() == ["log.csv"] * 2
    assert [("no play log" in warning) for warning in warnings] == [True] * 3
