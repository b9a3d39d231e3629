import io
import sys

import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning

AFFIXES = """SET ISO8859-2
FORBIDDENWORD !
NEEDAFFIX ?
ONLYINCOMPOUND o
CIRCUMFIX X
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX E N 1
SFX E 0 er/S .
SFX J Y 1
SFX J 0 s/o .
PFX U Y 1
PFX U 0 un .
PFX G Y 1
PFX G 0 ge/X .
SFX T Y 1
SFX T en t/XG en
"""
STEMS = "8\npony/S\nźdźbło\nscissor/S?\nlock/SUE\nunlocks/!\narbeit/J\nhaus/oS\nsagen/T\n"
FORMS = ["gesagt", "locker", "lockers", "locks", "ponies", "scissors", "unlock", "unlocker", "unlockers"]


@pytest.fixture
def dictionary(file):
    file(AFFIXES, "xx.aff")
    return file(STEMS.encode("iso8859-2"), "xx.dic")


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_the_words_are_those_that_the_spell_checker_accepts(dictionary):
    spylls = pytest.importorskip("spylls.hunspell")
    words = Lexicon.load(dictionary, "xx")
    assert list(words.filter(inflected=False)) == ["arbeit", "lock", "pony", "sagen", "źdźbło"]
    checker = spylls.Dictionary.from_files(str(dictionary.with_suffix("")))
    tried = [*FORMS, "ponys", "scissor", "unlocks", "arbeits", "haus", "hauss", "sagt", "gesagen"]
    assert list(words.filter(inflected=True)) == sorted(filter(checker.lookup, tried))
    assert {"gesagt", "lockers", "ponies", "scissors", "unlock"} <= set(words)


def test_common_compounds_are_taken(file, monkeypatch):
    pytest.importorskip("spylls")
    monkeypatch.setattr("wordlab.words._readers.hunspell._COMMON", 3000)
    file("SET UTF-8\nCOMPOUNDFLAG c\n", "xx.aff")
    words = Lexicon.load(file("4\nbahn/c\nhof/c\nfuß/c\nball/c", "xx.dic"), "de")
    assert list(words) == ["bahn", "bahnhof", "ball", "fuß", "fußball", "hof"] and "compound" in words.notes[0]


def test_without_the_affixes_the_stems_are_read(dictionary, monkeypatch):
    with pytest.warns(WordlabWarning, match=r"not expanded.*\.aff file beside"):
        assert list(Lexicon.load(io.StringIO("2\notter/SM\nstoat\tpo:noun"))) == ["otter", "stoat"]
    monkeypatch.setitem(sys.modules, "spylls.hunspell", None)
    with pytest.warns(WordlabWarning, match=r"not expanded.*\[languages\]"):
        assert "pony" in Lexicon.load(dictionary, encoding="iso8859-2")


def test_a_damaged_affix_file(dictionary, file):
    pytest.importorskip("spylls")
    file("SFX S Y many\n", "xx.aff")
    with pytest.raises(WordlabError, match=r"xx\.dic with its \.aff"):
        Lexicon.load(dictionary)


def test_a_circumfix_holds_under_a_second_suffix(file):
    pytest.importorskip("spylls")
    file("CIRCUMFIX X\nPFX P Y 1\nPFX P 0 per/X .\nSFX A Y 1\nSFX A 0 an/PMX .\nSFX M Y 1\nSFX M 0 mu .\n", "xx.aff")
    assert list(Lexicon.load(file("1\nmain/A", "xx.dic"), "id")) == ["main", "permainan", "permainanmu"]


@pytest.mark.parametrize(
    "rules, stems, message",
    [(400, "cat/AP", "500,000 forms of 'cat'"), (1, "cat\n" * 1_000_001, "1,000,000 lines")],
    ids=["forms", "stems"],
)
def test_a_dictionary_past_a_limit(file, rules, stems, message):
    pytest.importorskip("spylls")
    kinds = [("SFX A", "/B"), ("SFX B", ""), ("PFX P", "")]
    lines = (f"{kind} Y {rules}\n" + f"{kind} 0 a{more} .\n" * rules for kind, more in kinds)
    file("".join(lines), "xx.aff")
    with pytest.raises(WordlabError, match=message):
        Lexicon.load(file(f"1\n{stems}", "xx.dic"))
