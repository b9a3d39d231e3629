"""Where word vectors come from: the bundled rows, a spaCy model or a text file."""

from __future__ import annotations

import gzip
import hashlib
import importlib.metadata
import io
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordlab._errors import WordlabError
from wordlab._files.source import GZIP_MAGIC, as_path, open_binary
from wordlab._files.write import replacing
from wordlab._work import Meter
from wordlab.words._bundled import DATA
from wordlab.words._text import fault, fold

DEFAULT_MODEL = "en_core_web_lg"
_CACHE_VERSION = 1


class VectorTable(NamedTuple):
    """Unit vectors as 16-bit floats. Every source is rounded alike, so all agree exactly."""

    rows: dict[str, int]
    matrix: np.ndarray


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    wide = np.asarray(matrix, np.float64)
    return (wide / np.linalg.norm(wide, axis=-1, keepdims=True)).astype(np.float16)


def _numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: row for row, word in enumerate(words)}


def write_bundled(path: Path, words: list[str], model: VectorTable) -> None:
    known = [word for word in words if word in model.rows]
    lacking = [word for word in words if word not in model.rows]
    matrix = model.matrix[[model.rows[word] for word in known]]
    np.savez_compressed(path, words=known, lacking=lacking, matrix=matrix)


@cache
def bundled_table() -> tuple[VectorTable, frozenset[str]]:
    """The shipped rows, and the words of that set which the model is known to lack."""
    with np.load(DATA / "english" / "vectors.npz") as file:
        return VectorTable(_numbered(file["words"].tolist()), file["matrix"]), frozenset(file["lacking"].tolist())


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
        parts = [_unit_rows(data[part]) for part in np.array_split(chosen, 1 + len(chosen) // 10_000)]
        return VectorTable(_numbered(rows), np.concatenate(parts))


def text_table(file: object, language: str) -> VectorTable:
    """A GloVe, word2vec or fastText text file: on each line a word, then its numbers."""
    path = as_path(file)
    with open_binary(path) as raw:
        packed = raw.read(2) == GZIP_MAGIC
        raw.seek(0)
        stream = gzip.GzipFile(fileobj=raw) if packed else raw
        try:
            encoding = "utf-16" if stream.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
            stream.seek(0)
            return _parse_vectors(path.name, io.TextIOWrapper(stream, encoding), language)
        except (UnicodeError, OSError, EOFError, zlib.error):
            raise WordlabError(
                f"{path.name} is damaged, or is not UTF-8 text. Use the text form of the vectors, not the binary."
            ) from None


def _parse_vectors(name: str, lines: Iterable[str], language: str) -> VectorTable:
    found: dict[str, np.ndarray] = {}
    width = 0
    with Meter(f"Reading {name}") as meter:
        for number, line in enumerate(lines, 1):
            if number % 2000 == 0:
                meter.advance(2000)
            text, *cells = line.split() or [""]
            word = fold(text, language)
            # Punctuation and numbers have vectors too; the count line of word2vec goes with them.
            if fault(word) or (word in found and text != word):
                continue
            if width and len(cells) > width and any(c.isalpha() and c != "e" for c in cells[0].lower()):
                continue  # a phrase
            try:
                vector = np.array([cell.replace(",", ".") for cell in cells] if "," in line else cells, np.float64)
            except ValueError:
                vector = np.empty(0)
            width = width or len(vector)
            if len(vector) != width or width < 2 or not np.isfinite(vector).all():
                raise WordlabError(
                    f"Line {number} of {name} is not a word followed by {width if width > 1 else 'its'} numbers "
                    "with spaces between. Mend the line, or use a file in GloVe's text format."
                )
            if vector.any():
                found[word] = _unit_rows(vector / np.abs(vector).max())
    if not found:
        raise WordlabError(f"There are no word vectors in {name}. Each line needs a word, then its numbers.")
    return VectorTable(_numbered(found), np.stack(list(found.values())))


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("WORDLAB_CACHE") or platformdirs.user_cache_dir("wordlab"))


def _cached(key: str, build: Callable[[], VectorTable]) -> VectorTable:
    """The table from the disk cache, memory-mapped. A damaged or unwritable cache only costs time."""
    stem = cache_folder() / f"vectors-{_CACHE_VERSION}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    with suppress(OSError, ValueError, EOFError):
        words = stem.with_suffix(".txt").read_text("utf-8").split()
        matrix = np.load(stem.with_suffix(".npy"), mmap_mode="r")
        if matrix.ndim == 2 and len(matrix) == len(words):
            return VectorTable(_numbered(words), matrix)
    table = build()
    with suppress(OSError, WordlabError):
        stem.parent.mkdir(parents=True, exist_ok=True)
        with replacing(stem.with_suffix(".npy")) as stream:
            np.save(stream, table.matrix)
        with replacing(stem.with_suffix(".txt")) as stream:
            stream.write("\n".join(table.rows).encode())
    return table
