"""Read word vectors from a user's file: in each row a word, then its numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json
from wordlab._files.limits import MAX_LINES, check_limit
from wordlab._files.numbers import is_number
from wordlab._files.source import FileLike, Source, decode_chunks, gather, name_of, read_chunks
from wordlab._files.table import header_key, holds_data, mostly, read_table, split_cells, tidy
from wordlab._runtime.work import Meter
from wordlab.words._readers.layout import WORD_NAMES
from wordlab.words._text import fault, fold

MAX_DIMENSIONS = 10_000
_MOST_TITLES = 20
_Rows = Iterable[tuple[int, list[str]]]


class VectorTable(NamedTuple):
    """Unit vectors as 16-bit floats. Every source is rounded alike, so all agree exactly."""

    rows: dict[str, int]
    matrix: np.ndarray


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    wide = np.asarray(matrix, np.float64)
    return (wide / np.linalg.norm(wide, axis=-1, keepdims=True)).astype(np.float16)


def numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: row for row, word in enumerate(words)}


def read_vectors(file: FileLike, language: str, encoding: str | None, sheet: str | None) -> VectorTable:
    """Text is streamed, since published vectors take gigabytes."""
    name, chunks = name_of(file), read_chunks(file)
    start = Source(name, next(chunks, b""))
    chunks = chain([start.content], chunks)
    if start.suffix in (".bin", ".npy", ".npz", ".kv", ".model"):
        raise WordlabError(f"{name} holds vectors in a binary form. Use their text form, often named .vec or .txt.")
    if start.is_workbook or looks_like_json(start.content[:1000].replace(b"\0", b"").decode("ascii", "ignore")):
        rows = read_table(gather(name, chunks), language, encoding, sheet).rows
        return _vectors(name, ((row.line, row.cells) for row in rows), language)
    return _vectors(name, _text_rows(name, decode_chunks(name, chunks, language, encoding)), language)


def _text_rows(name: str, texts: Iterator[str]) -> _Rows:
    lines = _lines(name, texts)
    first = list(islice(lines, 2 * _MOST_TITLES))
    # Any mark may be a "word" here, so the delimiter is the one that leaves numbers behind the word.
    delimiter = max(";,| ", key=lambda mark: sum(_has_numbers(split_cells(line[:500], mark)) for _, line in first))
    for number, line in chain(first, lines):
        check_limit(name, line.count(delimiter), 4 * MAX_DIMENSIONS, "cells in one line")
        yield number, split_cells(line.rstrip(delimiter), delimiter)


def _lines(name: str, texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    done = 0
    with Meter(f"Reading {name}") as meter:
        for text in texts:
            count = text.count("\n")
            check_limit(name, done + count, MAX_LINES, "lines")
            yield from ((number, line) for number, line in enumerate(text.split("\n"), done + 1) if holds_data(line))
            done += count
            meter.advance(count)


def _has_numbers(cells: list[str]) -> bool:
    plain = [tidy(cell) for cell in cells[1:] if cell.strip()]
    return len(plain) > 1 and mostly([(is_number(cell) and " " not in cell) or cell == "nan" for cell in plain])


def _is_header(word: str, cells: list[str]) -> bool:
    """Whether the row is a title, or names the columns, as pandas does with word, 0, 1, 2."""
    counted = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
    if header_key(word) in WORD_NAMES and list(map(tidy, cells)) in counted:
        return True
    return not _has_numbers([word, *cells]) and not (len(cells) == 1 and is_number(cells[0]))


def _numbers(cells: list[str]) -> np.ndarray:
    try:
        return np.array(cells, np.float64)
    except ValueError:
        try:
            return np.array([tidy(cell).replace(",", ".").replace("−", "-") for cell in cells], np.float64)
        except ValueError:
            return np.empty(0)


def _vectors(name: str, rows: _Rows, language: str) -> VectorTable:
    found: dict[str, np.ndarray] = {}
    width = 0
    for index, (number, (text, *cells)) in enumerate(row for row in rows if row[1]):
        word = fold(tidy(text), language)
        # Punctuation and numbers have vectors too; the count line of word2vec goes with them.
        if fault(word) or (word in found and text != word):
            continue
        if not width and index < _MOST_TITLES and _is_header(word, cells):
            continue
        if width and len(cells) > width and any(c.isalpha() and c != "e" for c in cells[0].lower()):
            continue  # a phrase
        check_limit(name, len(cells), MAX_DIMENSIONS, "numbers for one word")
        vector = _numbers(cells)
        width = width or len(vector)
        if len(vector) != width or width < 2 or not np.isfinite(vector).all():
            raise WordlabError(
                f"Line {number} of {name} is not a word followed by {width if width > 1 else 'its'} numbers. "
                "Mend the line, or use a file in GloVe's text format."
            )
        if vector.any():
            found[word] = unit_rows(vector / np.abs(vector).max())
    if not found:
        raise WordlabError(f"There are no word vectors in {name}. Each line needs a word, then its numbers.")
    return VectorTable(numbered(found), np.stack(list(found.values())))
