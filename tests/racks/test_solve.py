import gc
import tracemalloc

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import wordlab
from wordlab import GaveUpError, Lexicon, WordlabError, WordlabWarning, racks
from wordlab.cli._rack import rack as command
from wordlab.racks import Modifier, Rack

WORDS = Lexicon(["cage", "bird", "peel", "quiz", "sing", "zaps", "level", "singing"])


def best(tiles, *modifiers, **options):
    return tuple(racks.solve(tiles, WORDS, 1, modifiers, **options).loc[0, ["word", "score", "tiles"]])


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"tiles": "A B IGN D"}, "Did you mean 'ING'"),
        ({"tiles": "ABC?"}, r"Did you mean '\*'"),
        ({"tiles": "ABCÉ"}, "Did you mean 'E'"),
        ({"tiles": "A B C E5"}, r"Did you mean 'E\+5'"),
        ({"tiles": "A B C S:gold"}, "Did you mean 'golden'"),
        ({"tiles": "A B C S:golden:dot"}, "a tile has one"),
        ({"tiles": "A B C *(i)"}, "In a rack, write"),
        ({"tiles": "A" * 21}, "up to 20"),
        ({"tiles": " "}, "no tiles"),
        ({"tiles": None}, "A rack is text"),
        ({"lexicon": ["cage"]}, "must be a Lexicon"),
        ({"tiles": WORDS}, "A rack is text"),
        ({"tiles": "A B C golden"}, "as in 'S:golden'"),
        ({"modifiers": ["times:1,000"]}, "needs a number"),
        ({"top": 0}, "top must be"),
        ({"modifiers": ["no-ee"]}, "Did you mean 'no-e'"),
        ({"modifiers": ["ends-bonus"]}, "'ends-bonus:ed'"),
        ({"modifiers": ["no-e:2"]}, "takes no argument"),
        ({"modifiers": ["times:nan"]}, "needs a number"),
        ({"modifiers": ["bonus:1.5"]}, "whole number"),
        ({"modifiers": ["letter-count:re"]}, "one letter"),
        ({"modifiers": ["times:999999"] * 3}, "counted exactly"),
        ({"modifiers": [3]}, "A modifier is a name"),
        ({"min_length": 6, "max_length": 5}, "is over max_length"),
        ({"prefix": "c*"}, "letters from A to Z"),
        ({"emerald": "lucky"}, "'mean', 'worst', 'best'"),
        ({"first_tile": "Z"}, "the rack has none"),
        ({"must_play": "CC"}, "no more"),
    ],
)
def test_bad_input_names_its_fix(arguments, message):
    with pytest.raises(WordlabError, match=message):
        racks.solve(**{"tiles": "CAGE", "lexicon": WORDS, **arguments})


@given(st.text("aeEgq ING*!+=,./:()59 golden\n\0İ٣", max_size=30) | st.text(max_size=8), st.booleans())
def test_any_text_gives_an_answer_or_a_wordlab_error(text, as_play):
    for attempt in (
        lambda: racks.score(text, "CAGE*=!" if as_play else None).score >= 0,
        lambda: Rack(str(Rack(text))) == Rack(text),
        lambda: len(racks.solve("CAGE", WORDS, modifiers=["times:" + text if as_play else text])) == 1,
    ):
        try:
            answer = attempt()
        except WordlabError as error:
            answer = len(str(error)) < 400
        assert answer


def test_the_rules_by_example():
    assert best("E+5 E P L", "second-tile") == ("peel", 23, "P E+5 E L")
    assert best("*QUIZ") == ("quiz", 22, "Q U I Z")
    assert best("L E+4 V = E * X", prefix="lev") == ("level", 16, "L E V E+4 *(l)")
    assert best("P E+4 = L") == ("peel", 14, "P E+4 = L")
    assert best("S ING = X I N G") == ("singing", 18, "S ING I N G")
    assert best("SAPZ", "s-is-z", "fourth-tile") == ("zaps", 35, "S(z) A P Z(s)")
    assert best("CAGE+BIRD!X") == ("bird+cage!", 65, "B I R D + C A G E !")
    assert best("CAGERE", "re-prefix")[:2] == ("recage", 19)
    assert [best("C:emerald A G E", emerald=case)[1] for case in ("worst", "mean", "best")] == [7, 10, 19]
    assert best("CAGE", "times:1.15", "bonus:93")[1] == 115  # 114.99… in floats
    assert best("CAGE", *["times:1.33"] * 6)[1] == 38


def test_a_greatest_score_takes_a_worse_arrangement():
    assert best("QUIZ*", max_score=21) == ("quiz", 21, "Q U *(i) Z")
    assert racks.solve("QUIZ", WORDS, max_score=21).empty


def test_equal_arrangements_spare_the_better_tile():
    assert best("C:glass C A G E *+3") == ("cage", 9, "C A G *(e)+3")
    assert best("C:glass C A G E")[2] == "C A G E"


def test_no_play_is_an_empty_table_of_the_same_kinds():
    assert racks.solve("XYZ", WORDS).dtypes.equals(racks.solve("CAGE", WORDS).dtypes)
    assert racks.solve("C:locked", WORDS).empty


def test_modifiers_may_be_one_string():
    assert racks.solve("CAGE", WORDS, modifiers="No Repeats".replace(" ", "_") + ", times: 1,5")["score"][0] == 15


def test_familiar_and_blocked_words():
    words = WORDS.edit(familiar=["cage", "bird"], unfamiliar="quiz", block="bird")
    spelled = lambda **options: set(racks.solve("CAGEBIRDQUZ", words, None, **options)["word"])  # noqa: E731
    assert spelled() - spelled(familiar_only=True) == {"quiz"}
    assert spelled() - spelled(allow_blocked=False) == {"bird"}


def test_the_command_suggests_no_blocked_word_unless_asked():
    shown = lambda *more: CliRunner().invoke(command, ["SHIT", *more]).output  # noqa: E731
    assert "SHIT" not in shown() and "THIS" in shown()
    assert "SHIT" in shown("--allow-blocked") and "SHIT:" in shown("--play", "shit")


def test_words_that_no_tile_spells_are_reported():
    with pytest.warns(WordlabWarning, match="leaves out 1 word: café"):
        assert racks.solve("CAF*GE", Lexicon(["café", "cage"]))["word"].tolist() == ["cage"]


def test_a_modifier_of_your_own():
    assert best("CAGE", Modifier("lite", when="no-repeats", times=1.2))[1] == 8
    assert best("CAGE", Modifier("vowels", tile_times=10, vowels_only=True))[1] == 25
    assert best("CAGE+BIRD", Modifier("joint", when=lambda word: "eb" in word, bonus=1))[:2] == ("cage+bird", 50)
    with pytest.raises(WordlabError, match="'broken' failed on 'cage' with IndexError"):
        best("CAGE", Modifier("broken", when=lambda word: word[9], bonus=1))
    for arguments in [
        {"slots": 0, "tile_times": 2},
        {"slots": 1},
        {"when": "second-tile"},
        {"times": -1},
        {"tiles": 2},
    ]:
        with pytest.raises(WordlabError):
            Modifier("bad", **arguments)


def test_a_swap_gives_up_the_tile_least_missed():
    advice = racks.swaps("Q U I * V X E+5", WORDS, to="consonant").iloc[0]
    assert advice[["swap", "letter", "word", "gain"]].tolist() == ["X", "z", "quiz", 10]
    assert racks.swaps("QUIZ", WORDS).empty and len(racks.swaps("CAGX", WORDS, to="all")) == 1
    with pytest.raises(WordlabError, match="Did you mean 'vowel'"):
        racks.swaps("QUIZ", WORDS, to="vowl")


def test_a_search_gives_up_rather_than_guess(monkeypatch):
    monkeypatch.setattr("wordlab.racks._search.search.BUDGET", 50)
    with pytest.raises(GaveUpError, match="too many ways"):
        racks.solve("*+2 *+4 *+8 *+16 *+32 *+64 *+128", WORDS, modifiers=["second-tile"], max_score=99)


def test_a_long_search_can_be_cancelled():
    def stop(label, done, total):
        if label == "Joining words" and done:
            assert done <= total
            raise wordlab.CancelledError

    with wordlab.progress(stop), pytest.raises(wordlab.CancelledError):
        racks.solve("ETAOINSHRDLCUM+*", Lexicon.default())


def test_the_index_is_small():
    words = Lexicon.default(80)
    racks.solve("CAGE", WORDS)
    tracemalloc.start()
    racks.solve("ETAOINSHRDLCUMW*", words)
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(words) > 200_000 and kept < 10e6 and peak < 30e6
