import pytest

from wordlab import Lexicon
from wordlab.words import fold, letters
from wordlab.words._alphabets import alphabet
from wordlab.words._text import fault, in_alphabet, is_right_to_left, without_accents


@pytest.mark.parametrize(
    "word, language, cells",
    [
        ("नमस्ते", "hi", "न म स्ते"),
        ("ทำงาน", "th", "ทำ ง า น"),
        ("کتاب\u200cها", "fa", "ک ت ا ب ه ا"),
        ("COL·LE", "ca", "c o l l e"),
        ("М’ЯТА", "uk", "м я т а"),
        ("Ĳsvrij", "nl", "ij s v r ij"),
        ("hijack", "en", "h i j a c k"),
        ("שלום", "he", "ש ל ו מ"),
    ],
)
def test_cells(word, language, cells):
    assert list(letters(fold(word, language), language)) == cells.split()
    assert word in Lexicon([word], language)


def test_the_apostrophe_belongs_to_cyrillic_words_only():
    assert list(Lexicon(["м'ята", "м’ята", "мʼята"], "uk")) == ["м'ята"]
    assert all(map(fault, ["isn't", "a·b", "м'", "ca\u200ct"]))


@pytest.mark.parametrize(
    "language, word, plain",
    [
        ("es", "añoró", "añoro"),
        ("en", "añoró", "anoro"),
        ("sv", "kräftidé", "kräftide"),
        ("da", "søblå", "søblå"),
        ("fr", "cœurélève", "coeureleve"),
        ("de", "grüße", "gruesse"),
        ("vi", "đậu", "đâu"),
        ("ja", "きって", "きつて"),
        ("uk", "їжакй", "їжакй"),
        ("el", "γάτα", "γατα"),
        ("he", "דָּג", "דג"),
    ],
)
def test_without_accents_a_language_keeps_its_own_letters(language, word, plain):
    assert without_accents(word, language) == plain


def test_alphabets():
    assert [len(alphabet(language)) for language in ("en", "de", "uk", "id", "th")] == [26, 30, 33, 26, 0]
    assert in_alphabet("м'ята", "uk") and in_alphabet("οδός", "el") and in_alphabet("ทำ", "th")
    assert not in_alphabet("этого", "uk") and not in_alphabet("andré", "de")


def test_direction():
    assert [is_right_to_left(text) for text in ("שלום", "1. كتاب", "otter", "")] == [True, True, False, False]


def test_traditional_chinese_is_as_familiar_as_simplified():
    words = Lexicon(["學校", "学校"], "zh")
    assert words.familiarity("學校") == words.familiarity("学校") > 4
