import gzip
import math

import numpy as np
import pandas as pd
import pytest

from wordlab import Lexicon, Vectors, WordlabError, ladders
from wordlab.words import _vector_sources

GLOVE = "the 1 0 0\n, 0 0 1\nCat 0 0 1\ncat 3 4 0\ndog 0 1 0\n. . . 1 1 1\nat name@example.com 1 1 1\nvoid 0 0 0\n"


@pytest.fixture
def small_model(tmp_path, monkeypatch):
    spacy = pytest.importorskip("spacy")
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "cache"))
    model = spacy.blank("de")
    for word, vector in [("Katze", [3, 4]), ("Hund", [1, 0]), ("hund", [0, 1])]:
        model.vocab.set_vector(word, np.array(vector, np.float32))
    model.to_disk(tmp_path / "model")
    return tmp_path / "model"


def test_the_bundled_rows_are_the_models():
    pytest.importorskip("en_core_web_lg")
    words = list(Lexicon.default().filter(length=5, familiar=True))
    np.testing.assert_array_equal(Vectors.bundled().matrix(words), Vectors.from_spacy("en_core_web_lg").matrix(words))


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
        assert Vectors.from_spacy(small_model).similarity("katze", "HUND") == pytest.approx(0.8, abs=1e-3)


def test_without_the_model(no_model):
    assert Vectors.default().similarity("lemon", "fruit") > 0.5
    with pytest.raises(WordlabError, match=r"food.*Vectors\.bundled.*spacy download en_core_web_lg"):
        Vectors.default().similarity("lemon", "food")


def test_nearest_offers_no_blocked_word():
    among = Lexicon(["melon", "mango", "brick"]).edit(block="mango")
    assert list(Vectors.bundled().nearest("lemon", among)["word"]) == ["melon", "brick"]


def test_tables_of_pairs_agree_with_single_pairs(file, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._scheduling.meaning._CELLS", 8)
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
        (b"\xff\0", "not a text file"),
    ],
)
def test_bad_files(file, content, message):
    with pytest.raises(WordlabError, match=message):
        Vectors.load(file(content))


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(WordlabError, match="spacy download xx_none_lg"):
        Vectors.from_spacy("xx_none_lg")
