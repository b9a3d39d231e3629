import pytest

from wordlab import ImpossibleError, Lexicon, UnknownWordError, WordlabError, racks
from wordlab.racks import Modifier

WORDS = Lexicon(["cage", "bird", "peel", "quiz", "sing", "zaps", "level", "singing"])


def test_the_breakdown_adds_up_and_keeps_text_as_text():
    mine = Modifier("<b>mine</b>", bonus=4)
    play = racks.score("cage", "C:golden A:potion G:golden E:dot X", WORDS, ["second-tile", "no-repeats", mine])
    assert (play.word_score, play.bonus, play.multiplier, play.score) == (36, 4, 1.5, 60)
    assert play.to_frame()["score"].tolist() == [3, 3, 2, 1]
    assert [effect for _, effect in play.steps] == ["9", "× 2", "× 2", "+ 4", "× 1.5"]
    assert play.notes == ("A:potion grants 3 plays.", "A:potion breaks.")
    assert "<b>mine" not in play._repr_html_()


@pytest.mark.parametrize(
    "play, rack, error, message",
    [
        ("cagy", None, UnknownWordError, "Did you mean 'cage'"),
        ("cage", "CAGX", ImpossibleError, "cannot play 'CAGE'"),
        ("sing", "S ING X Y", ImpossibleError, "4 tiles of its own"),
        ("S ING", None, ImpossibleError, "4 tiles or more"),
        ("cage + cage", None, ImpossibleError, "two different words"),
        ("= A G E", None, ImpossibleError, "A mirror"),
        ("C A ! G E", None, ImpossibleError, "comes last"),
        ("C * G E", None, WordlabError, "which letter"),
        ("S(z) A P S", None, ImpossibleError, "cannot play Z"),
        ("C A G E", "C A G E:locked", WordlabError, "none that can be played"),
    ],
)
def test_a_refused_play_says_why(play, rack, error, message):
    with pytest.raises(error, match=message):
        racks.score(play, rack, WORDS)


def test_a_given_arrangement_is_held_to_the_round():
    assert racks.score("P E E+5 L", "E+5 E P L", modifiers="second-tile").score == 13
    with pytest.raises(ImpossibleError, match="vowel_slot="):
        racks.score("C *(a) G E", vowel_slot=2)
    with pytest.raises(ImpossibleError, match="meets max_score="):
        racks.score("cage", max_score=3)
    with pytest.raises(WordlabError, match="Did you mean 'zero_vowels'"):
        racks.score("cage", zero_vowel=True)


def test_the_breakdown_marks_special_tiles_and_idle_modifiers():
    mine = Modifier("mine", per="golden", at_least=2, bonus=5)
    held = ["no-e", "five-tiles", "second-tile", "ends-bonus:ed", "long-words", "y-vowel", "dot-boost", mine]
    play = racks.score("cage", "C:golden * G E+2 X:diamond", modifiers=held)
    assert dict(play.idle) == {
        "no-e": "it has an E",
        "five-tiles": "it needs exactly 5 tiles, not 4",
        "ends-bonus:ed": "it does not end with ED",
        "long-words": "four tiles have no length bonus",
        "dot-boost": "the last tile is no dot",
        "mine": "its count (golden) is 1, and it needs 2",
    }
    assert all(f"<small>{mark}</small>" in play._repr_html_() for mark in ("golden", "wild × 3", "+2"))
    assert "no-e did nothing: it has an E." in str(play) and str(play.left) == "X+5:diamond"


def test_the_games_own_names():
    held = Modifier.parse("No E Boost, tile multi part 2; R Multi Tile Multi Specific Last Letter: ed")
    assert [one.name for one in held] == ["no-e", "fourth-tile", "letter-count:r", "second-tile", "ends-times:ed"]
    with pytest.raises(WordlabError, match="Did you mean 'Long Word Booster'"):
        racks.score("cage", modifiers=["Long Word Boost"])


def test_a_struck_out_word_is_never_played():
    assert [play.word for play in racks.plays("CAGE+BIRD", WORDS, without="Bird")] == ["cage"]
    with pytest.raises(UnknownWordError, match="struck out"):
        racks.score("bird", without=["bird"])
