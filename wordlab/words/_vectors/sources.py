"""Where word vectors come from: the bundled rows or a spaCy model."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from wordlab._errors import WordlabError
from wordlab._files.write import replacing
from wordlab._runtime.cache import digest, user_folder
from wordlab._runtime.work import Meter
from wordlab.words._labels.bundled import DATA
from wordlab.words._readers.vector_files import VectorTable, is_usual_spelling, numbered, unit_rows
from wordlab.words._text import fault, fold
from wordlab.words._vectors.correction import Correction, fit_correction

DEFAULT_MODEL = "en_core_web_lg"
_CACHE_VERSION = 3
_SPACY_LANGUAGES = "ca da de el en es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh".split()  # noqa: SIM905
_FLORET_SAMPLE = 50_000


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


def model_names(language: str) -> list[str]:
    """spaCy's models with vectors for a language, the better first."""
    language = "nb" if language == "no" else language
    genre = "web" if language in ("en", "zh") else "news"
    return [f"{language}_core_{genre}_{size}" for size in ("lg", "md") if language in _SPACY_LANGUAGES]


def install_command(model: str) -> str:
    command = f"python -m spacy download {model}"
    if Path(sys.prefix).name == ".environment":  # the one that run.py makes
        return f"python run.py {command}"
    return command if importlib.util.find_spec("spacy") else f"pip install spacy && {command}"


def missing_model(model: str, need: str = "") -> WordlabError:
    return WordlabError(f"{need}The spaCy model {model} is not installed. Get it with: {install_command(model)}")


def model_version(model: str) -> str | None:
    """What tells one build of a model from another, or None if it is not installed."""
    meta = Path(model) / "meta.json"
    with suppress(OSError, ValueError):
        return f"{meta.resolve()} {meta.stat().st_mtime_ns}"
    with suppress(importlib.metadata.PackageNotFoundError, ValueError):
        return importlib.metadata.version(model)
    return None


def spacy_table(model: str, borrowed: bool = True) -> VectorTable:
    """A medium model lends each of its vectors to many rarer words. Without `borrowed`, those words are unknown."""
    version = model_version(model)
    if version is None:
        raise missing_model(model)
    return _model_table(model, version, borrowed)


@cache
def _model_table(model: str, version: str, borrowed: bool) -> VectorTable:
    floret = _about(model, "vocab/vectors.cfg").get("mode") == "floret"
    table = cached_table(f"spacy {model} {version} {borrowed}", partial(_extract, model, floret, borrowed))
    return table._replace(make=partial(_floret_rows, model, version)) if floret else table


def _folder(model: str) -> Path:
    if (Path(model) / "meta.json").exists():
        return Path(model)
    package = importlib.metadata.distribution(model)
    name = package.name.replace("-", "_")
    return Path(str(package.locate_file(f"{name}/{name}-{package.version}")))


def _about(model: str, file: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((_folder(model) / file).read_bytes()))
    return {}


def _vocab(model: str) -> Any:
    """Only the vocabulary, since a whole pipeline may need packages of its own, as the Ukrainian one does."""
    try:
        from spacy.vocab import Vocab
    except ImportError:
        raise missing_model(model) from None
    try:
        return Vocab().from_disk(_folder(model) / "vocab", exclude=["lookups"])
    except Exception as error:  # spaCy raises many kinds for what is not a model
        raise WordlabError(f"spaCy cannot load {model}: {error} Install the model again.") from None


def _extract(model: str, floret: bool, borrowed: bool) -> VectorTable:
    language = _about(model, "meta.json").get("lang", "en")
    with Meter(f"Reading {model}, once", 2) as meter:
        vocab = _vocab(model)
        meter.advance()
        vectors, strings = vocab.vectors, vocab.strings
        if floret:  # it has no list of words, so those that it was trained on stand in
            words = sorted(text for text in strings if text == fold(text, language) and not fault(text))
            words = words[:: 1 + len(words) // _FLORET_SAMPLE]
            data, named = vectors.get_batch(words), numbered(words)
        else:
            data = np.asarray(vectors.data)
            named = {strings[key]: row for key, row in vectors.key2row.items() if key in strings}
        filled = data.any(axis=1)
        rows: dict[str, int] = {}
        owners: dict[int, str] = {}
        for text, row in named.items():
            word = fold(text, language)
            usable = filled[row] and (borrowed or owners.setdefault(row, word) == word) and not fault(word)
            if usable and is_usual_spelling(text, word, language, word in rows):
                rows.setdefault(word, row)
        if not rows:
            large = [*model_names(language), DEFAULT_MODEL][0]
            raise WordlabError(f"{model} has no word vectors. Use a large model, such as {large}.")
        chosen = np.fromiter(rows.values(), np.int64)
        parts = [unit_rows(data[part]) for part in np.array_split(chosen, 1 + len(chosen) // 10_000)]
        return VectorTable(numbered(rows), np.concatenate(parts))


@cache
def _floret(model: str, version: str) -> Any:
    return _vocab(model).vectors


def _floret_rows(model: str, version: str, words: list[str]) -> np.ndarray:
    """A floret model builds the vector of any word from those of its pieces."""
    return _floret(model, version).get_batch(words)


def cached_table(key: str, build: Callable[[], VectorTable]) -> VectorTable:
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
        with replacing(words_path) as stream:
            stream.write(f"{_checksum(words, matrix_path)}\n{words}".encode())
    return table


def _checksum(words: str, matrix_path: Path) -> str:
    checksum = zlib.crc32(words.encode())
    with matrix_path.open("rb") as stream:
        while part := stream.read(1 << 20):
            checksum = zlib.crc32(part, checksum)
    return str(checksum)
