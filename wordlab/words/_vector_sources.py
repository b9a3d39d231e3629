"""Where word vectors come from: the bundled rows or a spaCy model."""

from __future__ import annotations

import importlib.metadata
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from wordlab._errors import WordlabError
from wordlab._files.write import replacing, write_text
from wordlab._runtime.cache import digest, user_folder
from wordlab._runtime.work import Meter
from wordlab.words._bundled import DATA
from wordlab.words._correction import Correction, fit_correction
from wordlab.words._readers.vector_files import VectorTable, numbered, unit_rows
from wordlab.words._text import fault, fold

DEFAULT_MODEL = "en_core_web_lg"
_CACHE_VERSION = 2


def write_bundled(path: Path, words: list[str], model: VectorTable) -> None:
    known = [word for word in words if word in model.rows]
    lacking = [word for word in words if word not in model.rows]
    matrix = model.matrix[[model.rows[word] for word in known]]
    np.savez_compressed(path, words=known, lacking=lacking, matrix=matrix, **fit_correction(model.matrix)._asdict())


@cache
def bundled_table() -> tuple[VectorTable, frozenset[str]]:
    """The shipped rows, and the words of that set which the model is known to lack."""
    with np.load(DATA / "english" / "vectors.npz") as file:
        return VectorTable(numbered(file["words"].tolist()), file["matrix"]), frozenset(file["lacking"].tolist())


def bundled_correction() -> Correction:
    """The correction fitted on the whole model, so that relatedness is the same with and without spaCy."""
    with np.load(DATA / "english" / "vectors.npz") as file:
        return Correction(file["mean"], file["directions"])


def missing_model(model: str, need: str = "") -> WordlabError:
    return WordlabError(
        f"{need}The spaCy model {model} is not installed. "
        f"Get it with: pip install spacy && python -m spacy download {model}"
    )


def model_version(model: str) -> str | None:
    """What tells one build of a model from another, or None if it is not installed."""
    meta = Path(model) / "meta.json"
    with suppress(OSError, ValueError):
        return f"{meta.resolve()} {meta.stat().st_mtime_ns}"
    with suppress(importlib.metadata.PackageNotFoundError, ValueError):
        return importlib.metadata.version(model)
    return None


def spacy_table(model: str) -> VectorTable:
    version = model_version(model)
    if version is None:
        raise missing_model(model)
    return _model_table(model, version)


@cache
def _model_table(model: str, version: str) -> VectorTable:
    return _cached(f"spacy {model} {version}", lambda: _extract(model))


def _extract(model: str) -> VectorTable:
    with Meter(f"Reading {model}, once", 2) as meter:
        try:
            import spacy
        except ImportError:
            raise missing_model(model) from None
        meter.advance()
        try:
            vocab = spacy.load(model, enable=[], exclude=["tagger", "parser", "ner", "senter"]).vocab
        except Exception as error:  # spaCy raises many kinds for what is not a model
            raise WordlabError(f"spaCy cannot load {model}: {error} Install the model again.") from None
        meter.advance()
        vectors, strings = vocab.vectors, vocab.strings
        named = {strings[key]: row for key, row in vectors.key2row.items() if key in strings}
        data = np.asarray(vectors.data)
        filled = data.any(axis=1)
        rows: dict[str, int] = {}
        for text, row in named.items():
            word = fold(text, vocab.lang)
            # A capital marks a name, except in German, where every noun has one.
            if filled[row] and not fault(word) and (text == word or (vocab.lang == "de" and word not in named)):
                rows.setdefault(word, row)
        if not rows:
            raise WordlabError(f"{model} has no word vectors. Use a large model, such as {DEFAULT_MODEL}.")
        chosen = np.fromiter(rows.values(), np.int64)
        parts = [unit_rows(data[part]) for part in np.array_split(chosen, 1 + len(chosen) // 10_000)]
        return VectorTable(numbered(rows), np.concatenate(parts))


def _cached(key: str, build: Callable[[], VectorTable]) -> VectorTable:
    """The table from the disk cache, memory-mapped. A damaged or unwritable cache only costs time."""
    stem = user_folder() / f"vectors-{digest(f'{_CACHE_VERSION} {key}')}"
    words_path, matrix_path = stem.with_suffix(".txt"), stem.with_suffix(".npy")
    with suppress(OSError, ValueError):
        stated, _, words = words_path.read_text("utf-8").partition("\n")
        if stated == _checksum(words, matrix_path):
            return VectorTable(numbered(words.split()), np.load(matrix_path, mmap_mode="r"))
    table = build()
    with suppress(OSError, WordlabError):
        stem.parent.mkdir(parents=True, exist_ok=True)
        with replacing(matrix_path) as stream:
            np.save(stream, table.matrix)
        words = "\n".join(table.rows)
        write_text(words_path, f"{_checksum(words, matrix_path)}\n{words}")
    return table


def _checksum(words: str, matrix_path: Path) -> str:
    checksum = zlib.crc32(words.encode())
    with matrix_path.open("rb") as stream:
        while part := stream.read(1 << 20):
            checksum = zlib.crc32(part, checksum)
    return str(checksum)
