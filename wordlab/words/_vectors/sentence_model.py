"""Word vectors from a sentence-transformers model, which reads each word as a text of its own."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

import numpy as np

from wordlab._errors import WordlabError
from wordlab._runtime.extras import optional_module
from wordlab._runtime.work import Meter
from wordlab.words._labels.frequencies import common_words
from wordlab.words._readers.vector_files import VectorTable
from wordlab.words._vectors.sources import cached_table

_SAMPLE = 5_000  # of the language's commonest words, on which relatedness is fitted
_BATCH = 128


def sentence_table(model: str, language: str) -> VectorTable:
    make = partial(_rows, model)
    probe = make(["word"])  # a model may change under its name, and this then changes too
    empty = VectorTable({}, probe[:0].astype(np.float16), make)
    key = f"sentences {model} {language} {probe[0, :8].round(2)}"
    return cached_table(key, lambda: empty.having(common_words(language, _SAMPLE)))._replace(make=make)


@cache
def _load(model: str) -> tuple[Any, dict[str, np.ndarray]]:
    """The model, and the words that it has read so far."""
    library = optional_module("sentence_transformers", "The multilingual model", "multilingual")
    try:
        return library.SentenceTransformer(model, device="cpu"), {}
    except Exception as error:  # the library raises many kinds, for the network and for what is not a model
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise WordlabError(
            f"Cannot load the model {model}: {cause}. Check its name and your connection, or give its folder."
        ) from None


def _rows(model: str, words: list[str]) -> np.ndarray:
    encoder, read = _load(model)
    new = [word for word in words if word not in read]
    with Meter("Reading words with the multilingual model", len(new)) as meter:
        for at in range(0, len(new), _BATCH):
            batch = new[at : at + _BATCH]
            read.update(zip(batch, encoder.encode(batch, batch_size=_BATCH, show_progress_bar=False), strict=True))
            meter.advance(len(batch))
    return np.stack([read[word] for word in words])
