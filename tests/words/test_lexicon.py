import math
import pickle

import pandas as pd
import pytest
import wordfreq

from wordlab import Lexicon, UnknownWordError, WordlabError, WordlabWarning, grids


def test_the_bundled_english():
    lexicon = Lexicon.default()
    assert 115_000 < len(lexicon) < 119_000 < 240_000 < len(Lexicon.default(80))
    assert all(word in lexicon for word in ["color", "COLOUR", "realise", "realize", "cafe", "grey", "gray"])
    assert not any(word in lexicon for word in ["london", "isn't", "b", 5])
    assert lexicon.to_frame().set_index("word").loc["geese", ["level", "lemma"]].tolist() == [35, "goose"]


@pytest.mark.parametrize(
    "inflected, words",
    [
        (True, "takes taken tried geese wrote nicer going women"),
        (False, "glass thing speed bonus news wound water cocoa"),
    ],
)
def test_inflected_forms_come_from_a_table(inflected, words):
    assert [word for word in words.split() if Lexicon.default().is_inflected(word) != inflected] == []


@pytest.mark.parametrize(
    "blocked, words",
    [
        (True, "whore whores raped bitched sluts gypped squaw retards"),
        (False, "spices spiked butcher grape class scatter"),
    ],
)
def test_blocked_words_include_inflections_and_slurs(blocked, words):
    assert [word for word in words.split() if Lexicon.default().is_blocked(word) != blocked] == []


def test_entries_that_are_no_words_are_reported():
    with pytest.warns(WordlabWarning, match="Skipped 3 entries.*line 2 'ice cream'") as caught:
        lexicon = Lexicon(["Otter", "ice cream", "OTTER", "r2d2", math.nan])
    assert caught[0].filename == __file__
    assert list(lexicon) == ["otter"]
    assert list(lexicon.skipped["reason"]) == ["has a space", "duplicate", "'2' is not a letter", "not text"]


def test_case_in_other_alphabets():
    assert list(Lexicon(["Straße", "STRAẞE", "CAFE\u0301"], "de")) == ["café", "straße"]
    assert list(Lexicon(["IŞIK", "İNCİ"], "tr")) == ["inci", "ışık"]
    assert "ҐАНОК" in Lexicon(["ґанок"], "uk")


def test_the_fingerprint_follows_the_words_alone():
    lexicon = Lexicon(["b", "A"])
    assert lexicon.fingerprint == Lexicon(["a", "b", "b"]).edit(block="a").fingerprint == "7e18f737311b2dc3"
    assert lexicon.fingerprint != lexicon.edit(add="c").fingerprint


def test_edits_make_a_new_lexicon():
    before = Lexicon.default()
    after = before.edit(
        add="yeets", remove="otter", familiar="yeets", unfamiliar=["house"], uninflected="takes", inflected="news"
    )
    assert ("yeets" in after, "otter" in after, "otter" in before) == (True, False, True)
    assert (after.is_familiar("yeets"), after.is_familiar("house"), before.is_familiar("house")) == (True, False, True)
    assert (after.is_inflected("takes"), after.filter(length=4).is_inflected("news")) == (False, True)
    assert not pickle.loads(pickle.dumps(after)).is_familiar("house")
    with pytest.warns(WordlabWarning, match="nothing changed for: otterr"):
        before.edit(remove="otterr")
    with pytest.raises(AttributeError):
        before.language = "de"


@pytest.mark.parametrize(
    "language, words", [("en", "house zarf"), ("de", "straße haus"), ("uk", "кішка"), ("id", "rumah")]
)
def test_familiarity_is_the_zipf_frequency(language, words):
    lexicon = Lexicon(words.split(), language)
    for word in lexicon:
        assert lexicon.familiarity(word) == pytest.approx(wordfreq.zipf_frequency(word, language), abs=0.011)
        assert lexicon.is_familiar(word) == (word != "zarf")


def test_a_language_without_data_says_what_it_lacks():
    lexicon = Lexicon(["kaitiaki"], "mi")
    with pytest.warns(WordlabWarning, match="every word counts as familiar"):
        assert lexicon.is_familiar("kaitiaki")
    assert "No words are blocked" in lexicon.notes[0]


def test_save_and_load(tmp_path):
    lexicon = Lexicon(["Straße", "null", "zarf", "häuser"], "de").edit(
        block=["null", "mist"], inflected="häuser", familiar="zarf"
    )
    lexicon.save(tmp_path / "mine.csv")
    again = Lexicon.load(tmp_path / "mine.csv")
    assert (again.language, again.familiar_from, again.is_blocked("mist")) == ("de", 3, True)
    assert list(again.with_familiarity(familiar_from=9).filter(familiar=True)) == ["zarf"]
    assert Lexicon(again).is_blocked("null")
    pd.testing.assert_frame_equal(again.to_frame(), lexicon.to_frame())


def test_version_1_files_still_open(root):
    frame = Lexicon.load(root / "tests" / "samples" / "words-v1.csv").to_frame()
    assert frame[["word", "familiar", "inflected", "blocked"]].to_numpy().tolist() == [
        ["geese", True, True, False],
        ["otter", True, False, True],
        ["zarf", False, False, False],
    ]


def test_version_2_files_still_open(root):
    words = Lexicon.load(root / "tests" / "samples" / "words-v2.csv")
    assert (words.kind("tarka"), words.suits("vodka"), words.suits("vomit")) == ("name", True, False)
    assert Lexicon.load(root / "tests" / "samples" / "words-v2.xlsx") == words


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Lexicon([]), "no words"),
        (lambda: Lexicon(["123"]), "no words.*'123'"),
        (lambda: Lexicon("words.txt"), r"Lexicon\.load"),
        (lambda: Lexicon(pd.DataFrame({"word": ["a"]})), "one column"),
        (lambda: Lexicon(["a"], "English"), "code such as"),
        (lambda: Lexicon.default(95), "from 10 to 80"),
        (lambda: Lexicon(["a"]).filter(5), "length=5"),
        (lambda: Lexicon(["a"]).edit(add="ice cream"), "has a space"),
        (lambda: Lexicon(["a"]).edit(block="a", unblock="A"), "Both"),
        (lambda: Lexicon(["a"]).with_familiarity({"a": "high"}), "must be a number"),
        (lambda: Lexicon(["a"]).edit(block=pd.DataFrame({"word": ["a"]})), "whole table"),
        (lambda: Lexicon(["a"]).with_familiarity(pd.DataFrame({"word": ["a"]})), "set_index"),
        (lambda: Lexicon(["a"]).save("words.txt"), r"\.csv"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(WordlabError, match=message):
        call()


def test_an_unknown_word_gets_a_suggestion():
    with pytest.raises(UnknownWordError, match="Did you mean 'otter'"):
        Lexicon(["otter"]).familiarity("ottre")


def test_equal_lexicons():
    one, other = Lexicon(["otter", "Mink"], name="one"), Lexicon(["MINK", "otter"])
    assert one == other == one.edit(block="mink").edit(unblock="mink") and len({one, other}) == 1
    changed = [one.edit(block="vole"), one.edit(inflected="mink"), one.with_familiarity({"mink": 1})]
    assert all(one != unlike for unlike in [*changed, Lexicon(one, "de"), one.edit(add="nutria"), list(one)])


def test_caches_tell_lexicons_apart_by_their_flags():
    words = Lexicon(["cat", "cot"])
    assert [grids.rate("cato", one, samples=5)["blocked"] for one in (words, words.edit(block="cat"))] == [0, 1]


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_a_saved_list_equals_the_original(tmp_path, root, name):
    scores = {"true": 0.1 + 0.2, "null": 1.234, "word": 900}
    mine = Lexicon(["true", "null", "word", "straße"], "de").edit(block=["null", "mist"], inflected="word")
    for lexicon in (mine, mine.with_familiarity(scores).edit(familiar="true"), Lexicon.default(10).filter(length=3)):
        lexicon.save(tmp_path / name)
        assert Lexicon.load(tmp_path / name) == lexicon
        (tmp_path / name).unlink()
    samples = root / "tests" / "samples"
    assert Lexicon.load(samples / "words-v1.xlsx") == Lexicon.load(samples / "words-v1.csv")


def test_the_edits_add_up_and_can_be_made_again():
    plain = Lexicon(["otter", "stoat", "mink", "vodka"])
    mine = plain.edit(add=["vole", "shrew"], remove=["mink", "stoat"], block=["otter", "vodka"], familiar="shrew")
    mine = mine.edit(add="stoat", remove="shrew", unblock="vodka", unfamiliar="vole")
    edits = {"add": ["vole"], "remove": ["mink"], "block": ["otter"], "unblock": ["vodka"], "unfamiliar": ["vole"]}
    assert mine.edits == mine.filter(length=5).edits == edits and plain.edits == {}
    assert plain.edit(**edits) == mine


def test_a_list_in_one_spelling():
    american, british = map(Lexicon.default().spelled, ("american", "british"))
    for ours, theirs in [("color", "colour"), ("centers", "centres"), ("organize", "organise"), ("gray", "grey")]:
        assert (ours in american, theirs in american, ours in british, theirs in british) == (True, False, False, True)
    assert all(word in american and word in british for word in ("axe", "meter", "size", "advise", "tire"))
    assert "grey" in Lexicon.default().edit(unblock="grey").spelled("american")
    assert list(Lexicon(["centre"], "fr").spelled("american")) == ["centre"]
    with pytest.raises(WordlabError, match="british"):
        american.spelled("english")
