"""Read word vectors from a user's file: in each row a word, then its numbers."""

from __future__ import annotations

import io
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, islice
from typing import NamedTuple

import numpy as np

from wordlab._checks import listed, one_of
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import looks_like_json
from wordlab._files.limits import MAX_LINES, check_limit
from wordlab._files.numbers import is_number
from wordlab._files.source import FileLike, Source, as_path, decode_chunks, gather, name_of, read_chunks
from wordlab._files.table import header_key, holds_data, read_table, split_cells, tidy
from wordlab._runtime.work import Meter
from wordlab.words._readers.layout import NOTE_NAMES, WORD_NAMES
from wordlab.words._text import fault, fold

MAX_DIMENSIONS = 10_000
_FIRST_ROWS = 40  # that show a file's layout
_Rows = Iterable[tuple[int, list[str]]]


class VectorTable(NamedTuple):
    """Unit vectors as 16-bit floats. Every source is rounded alike, so all agree exactly."""

    rows: dict[str, int]
    matrix: np.ndarray
    make: Callable[[list[str]], np.ndarray] | None = None  # where a model can give any other word a vector

    def having(self, words: Iterable[str]) -> VectorTable:
        """A table that has each of the words to which the model can give a vector."""
        if self.make is None:
            return self
        words = [word for word in dict.fromkeys(words) if not fault(word)]
        known = [word for word in words if word in self.rows]
        parts = [self.matrix[[self.rows[word] for word in known]]]
        if others := [word for word in words if word not in self.rows]:
            made = self.make(others)
            known += compress(others, filled := made.any(axis=1))
            parts.append(unit_rows(made[filled]))
        return VectorTable(numbered(known), np.concatenate(parts))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    wide = np.asarray(matrix, np.float64)
    return (wide / np.linalg.norm(wide, axis=-1, keepdims=True)).astype(np.float16)


def numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: row for row, word in enumerate(words)}


def is_usual_spelling(text: str, word: str, language: str, seen: bool) -> bool:
    """Whether `text` should stand for its folded `word`, which may have been `seen` in another case.

    A capital marks a name, except in German, where every noun has one. There the first spelling is the commonest.
    """
    return not seen if language == "de" else text == word


def read_vectors(file: FileLike, language: str, encoding: str | None, sheet: str | None) -> VectorTable:
    """Text is streamed, since published vectors take gigabytes."""
    start, chunks = _start(name_of(file), read_chunks(file))
    if start.content.startswith(b"PK\x03\x04"):  # a zip file, as a workbook is too
        on_disk = not hasattr(file, "read") and zipfile.is_zipfile(as_path(file))
        content = b"" if on_disk else gather(start.name, chunks).content
        try:
            with zipfile.ZipFile(as_path(file) if on_disk else io.BytesIO(content)) as archive:
                if member := _packed_file(start.name, archive, sheet):
                    with archive.open(member) as packed:
                        return _read(*_start(name_of(packed), read_chunks(packed)), language, encoding, None)
        except (zipfile.BadZipFile, RuntimeError) as error:  # the second is for a password or a rare packing
            raise WordlabError(f"{start.name} is damaged or locked ({error}). Save or download it again.") from None
        chunks = chunks if on_disk else iter([content])
    return _read(start, chunks, language, encoding, sheet)


def _start(name: str, chunks: Iterator[bytes]) -> tuple[Source, Iterator[bytes]]:
    first = next(chunks, b"")
    return Source(name, first), chain([first], chunks)


def _packed_file(name: str, archive: zipfile.ZipFile, wanted: str | None) -> str | None:
    """The file to read from a zip file, or None if that is a workbook."""
    sizes = {member.filename: member.file_size for member in archive.infolist() if member.file_size}
    if not sizes or "mimetype" in sizes or any(path.startswith(("xl/", "[Content_Types]")) for path in sizes):
        return None
    asides = ("readme", "licen", "copying", ".")
    files = [path for path in sizes if not path.rpartition("/")[2].lower().startswith(asides)] or list(sizes)
    if wanted is not None:
        return one_of("sheet", wanted, files)
    largest = max(files, key=sizes.__getitem__)
    if len(files) > 1:
        warn(f"{name} holds {listed(files, 5)}. The largest, {largest}, was read; `sheet=` names another.")
    return largest


def _read(
    start: Source, chunks: Iterator[bytes], language: str, encoding: str | None, sheet: str | None
) -> VectorTable:
    name = start.name
    if start.suffix in (".bin", ".npy", ".npz", ".kv", ".model"):
        raise WordlabError(f"{name} holds vectors in a binary form. Use their text form, often named .vec or .txt.")
    if start.is_workbook or looks_like_json(start.content[:1000].replace(b"\0", b"").decode("ascii", "ignore")):
        rows = read_table(gather(name, chunks), language, encoding, sheet).rows
        return _vectors(name, ((row.line, row.cells) for row in rows), language)
    return _vectors(name, _text_rows(name, decode_chunks(name, chunks, language, encoding)), language)


def _text_rows(name: str, texts: Iterator[str]) -> _Rows:
    lines = _lines(name, texts)
    first = list(islice(lines, _FIRST_ROWS))

    # Any mark may be a "word" here, so the delimiter is the one that leaves numbers in the same places.
    def lines_alike(mark: str) -> int:
        starts = (tuple(_number_places(split_cells(line[:500], mark))[:2]) for _, line in first)
        return max(Counter(places for places in starts if len(places) == 2).values(), default=0)

    delimiter = max(";,|\t ", key=lines_alike)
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


def _number_places(row: list[str]) -> list[int]:
    """Which of the cells after the word hold a number."""
    cells = enumerate(map(tidy, row[1:]), 1)
    return [at for at, cell in cells if (is_number(cell) and " " not in cell) or cell == "nan"]


def _is_header(row: list[str]) -> bool:
    """Whether the row names the columns, perhaps as pandas does with word, 0, 1, 2."""
    numbers = [tidy(row[at]) for at in _number_places(row)]
    counted = ([str(n) for n in range(first, first + len(numbers))] for first in (0, 1))
    return not numbers or (header_key(row[0]) in WORD_NAMES and numbers in counted)


def _layout(first: list[list[str]]) -> tuple[int, list[int], set[int]]:
    """From the first rows: how many are titles, the columns of the vector, and the columns of remarks."""
    titles = next((at for at, row in enumerate(first) if not _is_header(row)), len(first))
    header, rows = first[titles - 1] if titles else [], first[titles:]
    places = [found for row in rows if (found := set(_number_places(row)))]
    named = {at for at, cell in enumerate(header) if header_key(tidy(cell)) in NOTE_NAMES}
    counts = Counter(chain.from_iterable(places))
    columns = sorted(at for at, count in counts.items() if 2 * count >= len(places) and at not in named)
    remarks = {at for row in rows for at in set(range(len(row))).difference(_number_places(row))}
    for row in rows:  # a title may hold a number too
        if not _is_header(row) and 2 * len(set(_number_places(row)).intersection(columns)) >= len(columns):
            break
        titles += 1
    return titles, columns, remarks.union(range(len(header))).difference(columns)


def _numbers(cells: list[str]) -> np.ndarray:
    try:
        return np.array(cells, np.float64)
    except ValueError:
        try:
            return np.array([tidy(cell).replace(",", ".").replace("−", "-") for cell in cells], np.float64)
        except ValueError:
            return np.empty(0)


def _vectors(name: str, rows: _Rows, language: str) -> VectorTable:
    # Punctuation and numbers have vectors too; the count line of word2vec goes with them.
    entries = ((number, word, row) for number, row in rows if row and not fault(word := fold(tidy(row[0]), language)))
    first = list(islice(entries, _FIRST_ROWS))
    titles, columns, remarks = _layout([row for _, _, row in first])
    width = len(columns)
    check_limit(name, width, MAX_DIMENSIONS, "numbers for one word")
    end = max(columns, default=0) + 1
    found: dict[str, np.ndarray] = {}
    for number, word, row in chain(first[titles:], entries):
        if word in found and not is_usual_spelling(row[0], word, language, seen=True):
            continue
        vector = _numbers([row[at] for at in columns] if len(row) >= end else [])
        if len(row) > end and not len(vector) and not len(_numbers(row[1:2])) and len(_numbers(row[-width:])):
            continue  # a phrase
        too_long = end not in remarks and len(_numbers(row[end : end + 1]))
        if len(vector) != width or width < 2 or too_long or not np.isfinite(vector).all():
            raise WordlabError(
                f"Line {number} of {name} is not a word followed by {width if width > 1 else 'its'} numbers. "
                "Mend the line, or use a file in GloVe's text format."
            )
        if vector.any():
            found[word] = unit_rows(vector / np.abs(vector).max())
    if not found:
        raise WordlabError(f"There are no word vectors in {name}. Each line must start with a word, then numbers.")
    return VectorTable(numbered(found), np.stack(list(found.values())))
