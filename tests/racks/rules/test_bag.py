import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, racks
from wordlab.racks import Bag

SPANISH = "A0107\nÑ0801\nO0105\nS0204\nU0300\n"


@pytest.mark.parametrize(
    "content",
    [
        SPANISH,
        SPANISH.lower().replace("ñ", "n\u0303"),
        "\n" + SPANISH.replace("\n", " \r\n\r\n"),
        SPANISH.encode("utf-16"),
    ],
)
def test_the_games_file(file, content):
    bag = Bag.load(file(content))
    assert bag.to_frame().to_numpy().tolist() == [["A", 7, 1], ["O", 5, 1], ["S", 4, 2], ["Ñ", 1, 8]]
    assert (bag.values["u"], bag["ñ"], bag.edit({"*": 2}).values) == (3, 1, bag.values)


@pytest.mark.parametrize(
    "content, message",
    [
        ("A0107\n\nB17", "Line 3 of words.txt is 'B17'"),
        ("A0107\nCH0401", "Line 2"),
        ("A0107\na0201", "a second value"),
        ("A0107\nQ1001\nQU1001", "The tile QU needs a value for each of its letters. Add U"),
        ("", "no tiles"),
        ("".join(f"{chr(0x4E00 + n)}0101\n" for n in range(61)), "1 to 60 different letters"),
    ],
)
def test_bad_files(file, content, message):
    with pytest.raises(WordlabError, match=message):
        Bag.load(file(content))


def test_every_call_takes_the_bags_letters():
    bag, words = Bag.load(SPANISH), Lexicon(["años", "unas", "usas", "osas"], "es")
    with pytest.warns(WordlabWarning, match="only AOSUÑ, which leaves out 1 word: unas"):
        assert racks.solve("AÑO*", words, bag=bag).loc[0, ["score", "tiles"]].tolist() == [10, "A Ñ O *(s)"]
    words = words.edit(remove="unas")
    assert racks.score("A *(ñ) O S", bag=bag).score == 4 and racks.score("años", bag.rack("SOÑA")).score == 12
    assert racks.swaps("SASA", words, bag=bag)["word"].tolist() == ["osas"]  # the bag has no U
    assert set(racks.simulate(words, 9, bag=bag, size=16)["score"]) <= {12, 6}
    assert "ING" not in racks.tile_worth(words, samples=2, bag=bag)["name"].tolist()
    with pytest.raises(WordlabError, match="The tiles are AOSUÑ and"):
        racks.solve("AÑOK", words, bag=bag)
    with pytest.raises(WordlabError, match="give a bag="):
        racks.solve("AÑOS", words)


@pytest.mark.parametrize(
    "letters, word, language",
    [("ΛΟΓΟΣ", "λογος", "el"), ("KIRMİZ", "kırmiz", "tr"), ("FUßE", "fuße", "de"), ("שלומ", "שלום", "he")],
)
def test_capitals_and_final_forms(letters, word, language):
    bag, words = Bag.load("".join(f"{letter}0201\n" for letter in letters)), Lexicon([word], language)
    best = racks.solve(letters, words, bag=bag, suffix=word[-2:]).iloc[0]
    assert (best["word"], best["tiles"]) == (word, " ".join(letters))
    assert racks.score(best["tiles"], None, words, bag=bag) == racks.score(word, letters, words, bag=bag)
    assert racks.score(word, bag=bag, modifiers=f"ends-bonus:{word[-1]}").bonus >= 20
