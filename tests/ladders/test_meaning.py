"""One scale for graded and ungraded pairs, and rules compared without the grades."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import Lexicon, Vectors, WordlabError, ladders
from wordlab.ladders._candidates import meaning, pair_labels

WORDS = ["abbey", "abbot", "friar", "black", "white", "zarfs", "board", "abbey"]
GRADES = {frozenset(row[:2]): int(row[2]) for row in pair_labels._rows("pairs.txt") if row[2] != "x"}
PHRASES = pair_labels._rows("phrases.txt")


def test_an_ungraded_pair_has_the_vectors_estimate():
    pairs = pd.DataFrame(
        [("ABBOT", "abbey"), ("bicycle", "motorcycle"), ("abbot", "lemon")], columns=["start", "target"]
    )
    table = ladders.with_similarity(pairs)
    assert table["graded"].tolist() == [True, False, False]
    assert (table["relatedness"] >= meaning.PLAIN).tolist() == [True, True, False]
    assert table["relatedness"][1:].tolist() == [Vectors.default().relatedness(*pair) for pair in pairs.to_numpy()[1:]]


@settings(max_examples=20)
@given(st.lists(st.tuples(*[st.integers(0, len(WORDS) - 1)] * 2), max_size=30))
def test_labels_are_those_of_the_files(pairs):
    starts, targets = np.array(pairs, np.int64).reshape(-1, 2).T
    named = [[WORDS[start], WORDS[target]] for start, target in pairs]
    assert pair_labels.grades_of(WORDS, starts, targets).tolist() == [GRADES.get(frozenset(one), 0) for one in named]
    order = [1 if one in PHRASES else -1 if one[::-1] in PHRASES else np.nan for one in named]
    np.testing.assert_array_equal(pair_labels.phrase_order(WORDS, starts, targets), order)


def test_review_sees_the_link_of_an_ungraded_pair(english):
    found = ladders.review(english, ladders.Calendar([ladders.Day("2027-01-04", "moped", "biker")]))
    assert not found["concern"].str.contains("Few readers").any()


def test_grades_do_not_move_the_comparison(english, monkeypatch):
    before = ladders.compare_rules({"now": english})
    monkeypatch.setattr(meaning, "grades_of", lambda words, starts, targets: np.full(len(starts), 99, np.int8))
    assert ladders.compare_rules({"now": ladders.Graph(english.lexicon)}).equals(before)


def test_good_days_come_near_the_graded_count_where_all_was_read(english):
    row, pairs = ladders.compare_rules({"now": english}).loc["now"], ladders.eligible_pairs(english)
    assert row["puzzles"] == len(pairs) and row["hard_chance"] < row["median_chance"] < row["easy_chance"]
    scarcest = pairs.query("graded and relatedness >= 0.6")["band"].value_counts().min()
    assert row["good_days"] == pytest.approx(7 * scarcest, rel=0.25)


@pytest.mark.filterwarnings("ignore:wordfreq has no data", "ignore:.*inflected")
def test_a_comparison_says_what_it_cannot_judge():
    words = ["cat", "cot", "cog", "dog", "dot", "hog", "hot", "hat", "coat", "boat"]
    growing = ladders.Rules(length=[3, 4], move=["substitute", "add-drop"], max_steps=3)
    graphs = {
        "no vectors": ladders.Graph(Lexicon(words, "xx"), ladders.Rules(length=3, max_steps=3)),
        "growing": ladders.Graph(Lexicon(words), growing),
        "empty": ladders.Graph(Lexicon(["house"])),
    }
    table = ladders.compare_rules(graphs)
    assert table["good_days"].isna().tolist() == [True, False, False]
    assert (table["puzzles"] > 0).tolist() == [True, True, False]
    for note, text in zip(table["note"], ["no word vectors", "not fitted", "No pair"], strict=True):
        assert text in note
    strangers = ladders.compare_rules({"growing": graphs["growing"]}, vectors=Vectors.load("otter 1 0\nstoat 1 1"))
    assert strangers["good_days"].isna().all() and "100%" in strangers["note"].item()


@pytest.mark.parametrize("graphs", [{}, [1], {"now": ladders.Rules()}])
def test_a_comparison_takes_a_dict_of_graphs(graphs):
    with pytest.raises(WordlabError, match=r"(?i)graph"):
        ladders.compare_rules(graphs)


def test_review_does_not_misjudge_the_scale_of_format_3(english):
    """There an ungraded pair has its corrected cosine."""
    vectors = Vectors.load("horse 1 0\nflock 5 12\nbrick 0 1")
    days = [
        ladders.Day("2027-01-04", "horse", "flock", relatedness=0.3846),
        ladders.Day("2027-01-05", "horse", "brick", relatedness=0.0),
    ]
    found = ladders.review(english, ladders.Calendar(days), vectors=vectors)
    assert found.loc[found["concern"].str.contains("Few readers"), "target"].tolist() == ["brick"]
