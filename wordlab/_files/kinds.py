"""Tell the kinds of file that wordlab saves, so that a reader which is given another's can say what it is."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from contextlib import suppress

from wordlab._errors import WordlabError
from wordlab._files.source import Source

# By the "format" of its JSON: what it is, what opens it, and the columns that it has beside format_version as a table.
_KINDS = {
    "wordlab-calendar": ("a calendar of ladders", "ladders.Calendar.load", {"date", "start", "target"}),
    "wordlab-board-calendar": ("a calendar of boards", "grids.BoardCalendar.load", {"date", "board"}),
    "wordlab-board": ("a board", "grids.Grid.load", None),
    "wordlab-word-list": ("a word list", "Lexicon.load", {"word"}),
    "wordlab-word-search": ("a finished word search", "grids.Puzzle.load, from its .json", None),
    "wordlab-plays": ("a log of plays", "ladders.read_plays", None),
    "wordlab-calibration": ("a calibration", "Calibration.load", None),
}
_FORMAT = re.compile(rb'"format"\s*+:\s*+"(wordlab-[\w-]++)"')
_WORD_SEARCH = re.compile(rb'ipuz\.org/wordsearch|[\r\n]"?format_version"?[,;\t]"?\d++[\s,;"]*+\Z')
_START = 100_000  # bytes


class OtherKindError(WordlabError, ValueError):
    """One of wordlab's own files, given to the reader of another."""


def kind_of(source: Source) -> str | None:
    """Such as "wordlab-calendar", whether it is JSON, CSV or xlsx. None for anyone else's file."""
    start = b",".join(first_row(source.content)) if source.is_workbook else source.content[:_START].replace(b"\0", b"")
    if found := _FORMAT.search(start, 0, 1000):
        return found[1].decode()
    if _WORD_SEARCH.search(start[:1000] + source.content[-100:]):
        return "wordlab-word-search"
    header = next((line for line in start.lower().splitlines() if b"format_version" in line), b"")
    names = set(re.findall(r"\w+", header.decode("ascii", "ignore")))
    return next((kind for kind, (*_, columns) in _KINDS.items() if columns and columns <= names), None)


def check_kind(source: Source, *own: str) -> str | None:
    """The file's kind. One that wordlab saved is refused, unless it is among the reader's `own`."""
    kind = kind_of(source)
    if kind is None or kind in own:
        return kind
    if kind not in _KINDS:
        raise OtherKindError(f"{source.name} is a file of another kind, {kind}. Choose another file.")
    what, opener, _ = _KINDS[kind]
    raise OtherKindError(f"{source.name} is {what}. Choose another file, or open this one with {opener}.")


def first_row(workbook: bytes) -> list[bytes]:
    """The texts of a workbook's first row, found cheaply: they are stored in the order of their cells."""
    row = start_of(workbook, "xl/worksheets/sheet1.xml").partition(b"</row>")[0]
    texts = start_of(workbook, "xl/sharedStrings.xml") if b't="s"' in row else row
    return re.findall(rb"<t\b[^<>]*+>([^<]*+)", texts)[: row.count(b"<c ")]


def start_of(workbook: bytes, part: str) -> bytes:
    with suppress(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        return zipfile.ZipFile(io.BytesIO(workbook)).open(part).read(_START)
    return b""
