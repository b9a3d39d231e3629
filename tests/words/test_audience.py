import pytest

from wordlab import Lexicon, WordlabError
from wordlab.words import AUDIENCES, topics
from wordlab.words._labels.audience import unpleasant, vouch
from wordlab.words._unfit import unfit_words


@pytest.mark.parametrize(
    "words, suited",
    [
        ("ghost sword child pilot ebony zarf", [True, True, True]),
        ("vomit vomited Abuse tumors gayer terrorism", [False, True, True]),
        ("genocide whores", [False, False, True]),
    ],
)
def test_each_audience_takes_more_than_the_one_before(words, suited):
    english = Lexicon(["otter"])
    assert {word: [english.suits(word, one) for one in AUDIENCES] for word in words.split()} == dict.fromkeys(
        words.split(), suited
    )


def test_objections_and_the_filter():
    words = Lexicon(["otter", "tumors", "whore"])
    assert [words.objection(word) for word in words] == [None, "disease", "a blocked word"]
    assert [len(words.filter(audience=audience)) for audience in AUDIENCES] == [1, 2, 3]
    with pytest.raises(WordlabError, match="'family', 'general', 'any'"):
        words.suits("otter", "kids")


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_the_users_verdicts_overrule_the_labels_and_are_saved(tmp_path, name):
    words = Lexicon(["vodka", "vomit", "smith", "otter", "stoat", "Tarka"])
    words = words.edit(unblock=["vodka", "smith", "vomit"]).edit(block=["otter", "vomit"]).edit(unblock="otter")
    words.save(tmp_path / name)
    for lexicon in (words, Lexicon.load(tmp_path / name)):
        assert lexicon == words
        assert [word for word in lexicon if not lexicon.suits(word)] == ["vomit"]
        assert [word for word in lexicon if lexicon.kind(word)] == ["tarka"]


def test_a_column_that_blocks_nothing_does_not_lift_the_labels():
    assert not Lexicon.load("word,blocked\nvomit,no\notter,no").suits("vomit")


@pytest.mark.parametrize(
    "entries, language, names",
    [
        ("otter stoat mink bill Bill Tarka pedro", "en", ["pedro", "tarka"]),
        ("Otter Stoat Mink Tarka", "en", []),
        ("OTTER STOAT JERRY", "en", ["jerry"]),
        ("laufen gehen schnell Tisch", "de", []),
    ],
)
@pytest.mark.filterwarnings("ignore:.*simplemma")
def test_names(entries, language, names):
    for words in (Lexicon(entries.split(), language), Lexicon.load(entries.replace(" ", "\n"), language)):
        assert [word for word in words if words.kind(word) == "name"] == names


def test_clashes_agree_with_clash():
    english = Lexicon.default()
    words = [
        "ebony",
        "adult",
        "crash",
        "pilots",
        "crime",
        "youth",
        "wheat",
        *list(english.filter(familiar=True))[::400],
    ]
    matrix = english.clashes(words)
    assert matrix.tolist() == [[english.clash(one, other) is not None for other in words] for one in words]
    assert matrix[0, 1] and matrix[2, 3] and matrix[5, 4] and not matrix[6].any()
    assert english.clashes(words[:2], words).tolist() == matrix[:2].tolist()


def test_topics_by_name_alias_and_plural():
    english = Lexicon.default()
    assert english.topic("Christmas") == english.topic("xmas") and "carol" in english.topic("christmas")
    assert english.topic("St. Patrick’s Day") and english.topic("the zoos") == english.topic("zoo")
    assert english.topic("zarf") is Lexicon(["brot"], "de").topic("food") is None
    assert Lexicon(["brie", "feta", "otter"]).edit(block="feta").topic("cheeses") == ("brie",)
    assert [word for words in topics().values() for word in words if not english.suits(word)] == []


def test_the_bundled_levels_decide_for_an_english_list_without_scores():
    text = "whisk\ndiode\nlondon"
    for words in (Lexicon(text.split()), Lexicon.load(text)):
        assert list(words.filter(familiar=True)) == ["london", "whisk"]
        assert words.with_familiarity(familiar_from=3).is_familiar("diode")
    assert Lexicon.load(text, familiarity="wordfreq").is_familiar("diode")


def test_corrected_levels_change_no_list_of_words():
    english = Lexicon.default()
    assert all(map(english.is_familiar, ["pixel", "pixels", "sushi", "ninja", "dejected"]))
    assert not any(map(english.is_familiar, ["infix", "dimer", "slake", "slaked"]))
    assert (english.fingerprint, len(Lexicon.default(35))) == ("749d847386dc7db8", 40443)


def test_a_grid_keeps_out_more_in_straight_lines_than_in_snakes():
    english = Lexicon.default()
    straight, snaking = (unfit_words(english, "family", snake=snake) for snake in (False, True))
    assert {"vodka", "tumors", "genocide"} <= straight and not {"gin", "otter", "plagued"} & straight
    assert snaking == unfit_words(english, "general", snake=False) and "vodka" not in snaking
    assert {word for word in english if not english.suits(word, "general")} <= snaking
    assert {word for word in english if len(word) > 3 and not english.suits(word)} <= straight
    mine = unfit_words(english.edit(unblock="vodka", block="otter"), "family", snake=False)
    assert mine ^ straight == {"vodka", "otter"}


def test_a_language_without_labels_is_refused_for_a_family_only():
    vouch("de", "family")
    vouch("fi", "general")
    with pytest.raises(WordlabError, match="'fi' suit a family.*audience='general'"):
        vouch("fi", "family")


@pytest.mark.parametrize(
    "why, words",
    [
        ("serious crime", "arson felons blackmailed mobster"),
        ("weapons or terror", "bomb grenades landmine"),
        ("an insult or swearing", "tubby pudgy runt"),
        ("a blocked word", "shitheel pooftah jiveass sumbitch"),
    ],
)
def test_crimes_weapons_jibes_and_respellings(why, words):
    assert {Lexicon.default().objection(word) for word in words.split()} == {why}


def test_two_words_with_a_second_sense_do_not_meet():
    english = Lexicon.default()
    assert english.clash("grass", "weed") and english.clash("moan", "groan")
    assert not english.clash("grass", "lawn") and not english.clash("weed", "garden")


def test_unpleasant_words_are_still_fit():
    assert {"abhor", "spite", "grief", "hates", "thief"} <= unpleasant("en") and "angst" in unpleasant("de")
    assert Lexicon.default().suits("grief") and not {"otter", "smile"} & unpleasant("en") and not unpleasant("fi")


@pytest.mark.parametrize(
    "holiday",
    ["new year", "valentine", "easter", "halloween", "thanksgiving", "christmas", "independence day", "st patrick",
     "mother's day", "fathers day"],
)  # fmt: skip
def test_each_holiday_has_short_words_that_belong(holiday):
    words = Lexicon.default().filter(length=range(3, 7), audience="family").topic(holiday)
    assert len(words) >= 25 and not {"light", "sound", "black", "white"} & set(words)
