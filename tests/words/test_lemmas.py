import pytest

from wordlab import Lexicon, WordlabWarning


@pytest.mark.parametrize(
    "language, plain, left_out",
    [
        ("de", "tisch leben dick", "tische:inflected vince:name andré:foreign flair: https:inflected nicht:function"),
        ("uk", "армія м'ята", "армію:inflected этого:foreign олена:name навіть:function"),
        ("id", "makan dapur", "dimakan:inflected happy:foreign yang:function"),
    ],
)
def test_what_is_left_out_of_starts_and_targets(language, plain, left_out):
    pytest.importorskip("simplemma")
    expected = dict.fromkeys(plain.split(), "") | dict(entry.split(":") for entry in left_out.split())
    words = Lexicon(expected, language)
    found = {
        word: "inflected" if words.is_inflected(word) else (words.kind(word) or "").split(" ")[0] for word in words
    }
    assert found == expected
    assert all(map(words.suits, plain.split())) and not words.notes


def test_a_form_has_the_kind_of_its_lemma():
    pytest.importorskip("simplemma")
    german = Lexicon(["pauls", "ihrem", "berge", "gabel"], "de")
    assert [german.kind(word) for word in ("pauls", "ihrem", "berge")] == ["name", "function word", None]
    assert not german.is_inflected("gabel")


def test_audience_labels_in_other_languages():
    pytest.importorskip("simplemma")
    german, ukrainian, indonesian = (Lexicon(["a"], language) for language in ("de", "uk", "id"))
    assert german.is_blocked("pussy") and not german.suits("leichen") and german.clash("pilot", "absturz")
    assert not ukrainian.suits("гетто") and not indonesian.suits("jihad") and indonesian.suits("jihad", "general")
    assert not ukrainian.suits("курвою", "general") and Lexicon(["amsel"], "de").is_familiar("amsel")
    assert not Lexicon(["holtz"], "de").is_familiar("holtz")
    assert "none is labelled for an audience" in Lexicon(["chat"], "fr").notes[0]


def test_without_the_lemmatiser_the_user_is_told(monkeypatch):
    monkeypatch.setattr("wordlab.words._labels.lemmas.has_lemmatiser", lambda: False)
    words = Lexicon(["kaitiaki"], "mi")
    with pytest.warns(WordlabWarning, match="simplemma") as caught:
        assert words.kind("kaitiaki") is words.kind("kaitiaki") is None
    assert len(caught) == 1 and "simplemma" in words.notes[-1]
