import gzip
import io
import math
import pickle
import sys
import types
import zipfile

import numpy as np
import pandas as pd
import pytest

from wordlab import Lexicon, Vectors, WordlabError, WordlabWarning, ladders
from wordlab._files.write import xlsx_bytes
from wordlab.words._vectors import sentence_model as _sentence_model
from wordlab.words._vectors import sources as _vector_sources
from wordlab.words._vectors import vectors as _vectors

GLOVE = "the 1 0 0\n, 0 0 1\nCat 0 0 1\ncat 3 4 0\ndog 0 1 0\n. . . 1 1 1\nat name@example.com 1 1 1\nvoid 0 0 0\n"


@pytest.fixture
def small_model(tmp_path, monkeypatch):
    spacy = pytest.importorskip("spacy")
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "cache"))
    model = spacy.blank("de")
    for word, vector in [("Katze", [3, 4]), ("Hund", [1, 0]), ("hund", [0, 1])]:
        model.vocab.set_vector(word, np.array(vector, np.float32))
    model.vocab.vectors.add(model.vocab.strings.add("Kater"), row=0)  # as a medium model does for rare words
    model.to_disk(tmp_path / "model")
    return tmp_path / "model"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_the_bundled_rows_and_correction_are_the_models():
    pytest.importorskip("en_core_web_lg")
    words, model = list(Lexicon.default().filter(length=5, familiar=True)), Vectors.from_spacy("en_core_web_lg")
    np.testing.assert_array_equal(Vectors.bundled().matrix(words), model.matrix(words))
    rows = [_vectors.relatedness_rows(vectors, words) for vectors in (Vectors.bundled(), model)]
    np.testing.assert_allclose(*rows, atol=1e-6)


def test_similarity_is_spacys():
    vocab = pytest.importorskip("en_core_web_lg").load().vocab
    for pair in [("lemon", "fruit"), ("piano", "banjo"), ("food", "philosophy")]:
        assert Vectors.default().similarity(*pair) == pytest.approx(vocab[pair[0]].similarity(vocab[pair[1]]), abs=2e-4)


@pytest.mark.parametrize(
    "content", [GLOVE.encode(), gzip.compress(GLOVE.encode()), f"8 3\n{GLOVE}".replace("\n", " \r\n").encode("utf-16")]
)
def test_text_files(file, content):
    vectors = Vectors.load(file(content))
    assert vectors.similarity("CAT", "dog") == pytest.approx(0.8, abs=1e-3)
    assert math.isnan(vectors.similarity("cat", "void"))
    assert ("cat" in vectors, "otter" in vectors) == (True, False)
    assert list(vectors.nearest("cat")["word"]) == ["dog", "the"]


def test_another_spacy_model_and_its_cache(small_model, tmp_path):
    for damage in (None, lambda old: b"", lambda old: b"junk", lambda old: old[:128] + bytes(len(old) - 128)):
        if damage is not None:
            path = next((tmp_path / "cache").glob("*.npy"))
            path.write_bytes(damage(path.read_bytes()))
        _vector_sources._model_table.cache_clear()
        assert Vectors.from_spacy(small_model).similarity("katze", "HUND") == pytest.approx(0.6, abs=1e-3)


def test_without_the_model(no_model):
    assert Vectors.default().similarity("lemon", "fruit") > 0.5
    assert Vectors.default().relatedness("sheep", "flock") == 0.7638
    assert Vectors.default().known(["pixel", "slake", "donut"]).all()  # familiar, familiar once, and in a user's list
    with pytest.raises(WordlabError, match=r"food.*Vectors\.bundled.*spacy download en_core_web_lg"):
        Vectors.default().similarity("lemon", "food")


def test_nearest_offers_no_blocked_word():
    among = Lexicon(["melon", "mango", "brick"]).edit(block="mango")
    assert list(Vectors.bundled().nearest("lemon", among)["word"]) == ["melon", "brick"]


def test_nearest_suits_the_audience():
    among = ["vomit", "cough", "piano"]
    assert "vomit" not in set(Vectors.bundled().nearest("belch", among)["word"])
    assert Vectors.bundled().nearest("belch", among, audience="any")["word"][0] == "vomit"
    assert all(word in Lexicon.default() for word in Vectors.bundled().nearest("jerry")["word"])


def test_german_takes_the_first_spelling():
    text = "Katze 3 4\nHund 1 0\nhund 0 1"
    assert [round(Vectors.load(text, code).similarity("katze", "hund"), 1) for code in ("de", "en")] == [0.6, 0.8]


def test_a_floret_model_has_a_vector_for_any_word(tmp_path, monkeypatch):
    spacy = pytest.importorskip("spacy")
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "cache"))
    model, pieces = spacy.blank("fi"), np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    model.vocab.vectors = spacy.vectors.Vectors(data=pieces, mode="floret", minn=3, maxn=4, hash_count=2)
    model.vocab.strings.add("kissa")
    model.to_disk(tmp_path / "model")
    vectors = pickle.loads(pickle.dumps(Vectors.from_spacy(tmp_path / "model", "fi")))
    for pair in [("kissa", "koira"), ("pöytä", "tuoli")]:
        expected = model.vocab[pair[0]].similarity(model.vocab[pair[1]])
        assert vectors.similarity(*pair) == pytest.approx(expected, abs=1e-3)
    assert vectors.known(["r2d2", "talvi", ""]).tolist() == [False, True, False]
    assert math.isnan(vectors.relatedness("r2d2", "c3po"))


@pytest.mark.parametrize("size, has_kater", [("lg", True), ("md", False)])
def test_an_installed_model_is_found(small_model, tmp_path, monkeypatch, size, has_kater):
    name, site = f"de_core_test_{size}", tmp_path / "site"
    monkeypatch.setattr(_vector_sources, "model_names", lambda language: [name])
    assert _vectors.vectors_for("de", None) is None
    (site / name).mkdir(parents=True)
    small_model.rename(site / name / f"{name}-1.0")
    (site / f"{name}-1.0.dist-info").mkdir()
    (site / f"{name}-1.0.dist-info" / "METADATA").write_text(f"Name: {name.replace('_', '-')}\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(site)
    found = _vectors.vectors_for("de", None)
    assert (found.name, "KATZE" in found, "kater" in found) == (name, True, has_kater)


@pytest.mark.parametrize(
    "language, advice", [("uk", "download uk_core_news_lg"), ("no", "download nb_core_news_lg"), ("id", "from a file")]
)
def test_a_language_without_a_model_is_told_what_to_do(no_model, language, advice):
    with pytest.raises(WordlabError, match=advice):
        _vectors.theme_vectors(language, None)


def test_a_multilingual_model_reads_each_word_once(tmp_path, monkeypatch):
    read = []

    class LetterCounter:
        def __init__(self, name, device):
            if name != "letters/counter":
                raise OSError("No such model.\nA long story")

        def encode(self, words, **_):
            read.extend(words)
            return np.array([[0.1 + word.count(letter) for letter in "aeioukmn"] for word in words])

    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(WordlabError, match=r"pip install '\.\[multilingual\]'"):
        Vectors.multilingual("id")
    monkeypatch.setitem(sys.modules, "sentence_transformers", types.SimpleNamespace(SentenceTransformer=LetterCounter))
    with pytest.raises(WordlabError, match=r"nothing: No such model\. Check"):
        Vectors.multilingual("id", "nothing")
    vectors = Vectors.multilingual("id", "letters/counter")
    assert vectors.relatedness("KAMU", "kumaq") == 1 > vectors.relatedness("kumaq", "nie")
    assert vectors.relatedness("kamu", "nie") < 0.04 < vectors.similarity("kamu", "nie")
    assert len(read) == len(set(read)) > 1000 and "r2d2" not in vectors
    _sentence_model._load.cache_clear()
    read.clear()
    assert "kamu" in Vectors.multilingual("id", "letters/counter") and read == ["word"]
    assert Vectors.multilingual("xx", "letters/counter").relatedness("kamu", "muka") == 1  # wordfreq lacks it


def test_a_zip_file(file):
    files = {"glove.2d.txt": "cat 1 0\ndog 0 1", "in/glove.3d.txt": GLOVE, "README": "Read me. " * 99}
    for source in (lambda: file(zipped(files)), lambda: io.BytesIO(zipped(files))):
        with pytest.warns(WordlabWarning, match="The largest, in/glove.3d.txt, was read; sheet="):
            assert Vectors.load(source()).similarity("cat", "dog") == pytest.approx(0.8, abs=1e-3)
        assert Vectors.load(source(), sheet="glove.2d.txt").similarity("cat", "dog") == 0
        with pytest.raises(WordlabError, match="must be one of"):
            Vectors.load(source(), sheet="glove.9d.txt")
    assert "cat" in Vectors.load(file(zipped({"glove.txt": GLOVE, "__MACOSX/._glove.txt": "x"})))


@pytest.mark.parametrize(
    "content",
    [
        'word,x,y,remarks\ncat,3,4,"a pet, mostly"\ndog,0,1,',
        "word;0;1;Notes\ncat;1,5;2;2023\ndog;0;1;2024",
        "word\twhat it is\tx\ty\ncat\ta small pet\t3\t4\ndog\t\t0\t1",
        "word,x,kind,y\ncat,3,pet,4\ndog,0,pet,1",
        "cat 3 4 a pet\ndog 0 1\nowl 1 1 seen in 2024",
        "cat\t\t3\t4\nstoat\t1\t1\ndog\t\t0\t1",
        xlsx_bytes(["word", "x", "y", "checked by"], [["cat", 3, 4, "me"], ["dog", 0, 1, ""]]),
    ],
    ids=range(7),
)
def test_remarks_are_passed_over(file, content):
    assert Vectors.load(file(content)).matrix(["cat", "dog"]).round(1).tolist() == [[0.6, 0.8], [0, 1]]


def test_tables_of_pairs_agree_with_single_pairs(file, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._candidates.meaning._HEIGHT", 2)
    vectors = Vectors.load(file(GLOVE))
    pairs = pd.DataFrame([(a, b) for a in ("the", "otter", "cat") for b in ("dog", "cat")], columns=["start", "target"])
    expected = [vectors.similarity(*pair) for pair in pairs.to_numpy()]
    np.testing.assert_array_equal(ladders.with_similarity(pairs, vectors)["similarity"], expected)
    assert ladders.about(pairs, "dog", vectors)["theme"].isna().tolist() == [False] * 4 + [True] * 2


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "no word vectors"),
        ("cat 1 2\ndog 1", "Line 2"),
        ("cat\ndog", "no word vectors"),
        ("cat 1\ndog 1 2", "Line 1"),
        ("cat 1 nan", "Line 1"),
        ("cat 1 2\ndog 1 2\nowl 1 2 3", "Line 3"),
        ("cat,1,2,a pet\ndog,x,2,a pet\nowl,1,2,", "Line 2"),
        ("cat,1,x\ndog,1,2", "Line 1"),
        pytest.param(zipped({"glove.txt": GLOVE})[:-30], "damaged", id="cut zip"),
        pytest.param(zipped({"vectors.bin": "x"}), "binary form", id="zip of a binary file"),
        (b"\xff\0", "not a text file"),
    ],
)
def test_bad_files(file, content, message):
    with pytest.raises(WordlabError, match=message):
        Vectors.load(file(content))


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(WordlabError, match="spacy download xx_none_lg"):
        Vectors.from_spacy("xx_none_lg")
