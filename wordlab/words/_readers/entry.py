"""The one rule for an entry of a list.

An entry is letters, spaces, hyphens and apostrophes. A mark before it is numbering, and what follows a separator is
its clue. Anything else between its letters is a fault, since the grid would run the two sides together.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from wordlab._files.table import mostly, tidy

_BULLET = r"""[^\w\s,;|"'“‘’„«#<(\[¿¡$£€@&.*+-]"""
_MARK = rf"(?:\(?(?:\d+|[a-zA-Z]|[ivx]+)\)|\d+[.、](?!\d)|(?:[a-z]|[ivx]+)\.\s|\[[ xX]?\]|[-*+]\s|_+\s|{_BULLET})\s*+"
MARK = re.compile(rf" *+(?:{_MARK}){{,3}}")
# These start entries too, as in 101 Dalmatians and T. rex.
_DOUBTFUL_MARK = re.compile(
    rf" *+(?:(?:{_MARK}){{1,3}}|(?:Word |No\. ?)?#?\d+(?: *[-–:]|\s)\s*+|(?:[a-zA-Z]|[IVX]+)\.\s*+|[-*+]|o\s++)?"
)
_SEPARATOR = re.compile(r":(?![/,;])|[：=–—→…]|\s-+>?|-+>?\s|--+|\.{3,}|_{3,}|(?<=[)\]]) (?=[^\W\d])")
_ASIDE = re.compile(r"\s[(\[]([^()\[\]]*+)[)\]]|(?: |\()(?:n|v|adj|adv)\.\)?$")
_SHIELDED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"|[(\[][^()\[\]]*+[)\]]')
_BETWEEN = re.compile(r", and(?= [^,]++$)|[,;|\t\n、，]|(?<=\S) {3,}+|(?<=\w) +(?=\d{1,3}[.)] ?[^\W\d])")
_NEXT_COLUMN = re.compile(r"(?<=\S)(?:\t| \s)\s*+(?=(?:\d{1,3}|[a-z])[.)]\s*[^\W\d])")
REMARK = re.compile(r"(?<=\S)(?: ++#(?!\d)|[ \t]++# ).*")
_EMPHASIS = re.compile(r"(\*\*|__|`)(?=[^\W_])(.{1,200}?)\1")
_SHORT_FORM = re.compile(r"\b(?:[A-Z][a-z]?|Mrs|vs|[a-z](?=\.\w\.)|(?<=\.)\w)\.")
_WITHIN = "-‐‑'’‘`´\"“”„«»,!?·・™®"


class Entry(NamedTuple):
    line: int
    text: str
    clue: str = ""
    theme: str = ""
    mark: str = ""  # its number or bullet


def numbering(cells: Iterable[str]) -> re.Pattern[str]:
    """What counts as a mark in this list. A doubtful one does if most cells have one, and they count up."""
    marks = [_DOUBTFUL_MARK.match(cell)[0].strip() for cell in cells]  # type: ignore[index]
    starts = re.match(r"(?i)\W*+((word |no\. ?)?1\b|o\b|a\W+b\b|i\W+ii\b|$)", " ".join(marks))
    counts = re.findall(r"\b(?:\d{1,4}|[A-Za-z])\b", " ".join(marks))
    places = [int(count) if count.isdigit() else ord(count) for count in counts]
    goes_on = len(places) > 2 and all(after == place + 1 for place, after in pairwise(places))
    return _DOUBTFUL_MARK if (starts or goes_on) and mostly(list(map(bool, marks))) else MARK


def split_entry(line: int, cell: str, marks: re.Pattern[str] = MARK) -> Entry:
    """A heading keeps its colon. An aside in brackets is dropped, unless it is all the clue that there is."""
    if cell.isalpha():
        return Entry(line, cell)
    cell = _EMPHASIS.sub(r"\2", cell)
    start, end = _extent(cell, marks)
    if cell.endswith(":"):
        return Entry(line, cell[start:], mark=cell[:start].strip())
    text, separator = cell[start:end], _SEPARATOR.match(cell, end)
    clue = cell[separator.end() :].lstrip(" \t-–—:") if separator else ""
    clue, text = clue if clue.strip("_ ") else "", text.rstrip()
    if aside := _ASIDE.search(text):
        clue = clue or (aside[1] if re.search(r"\w \w", aside[1] or "") else "")
        text = _ASIDE.sub("", text)
    return Entry(line, tidy(text), clue, mark=cell[:start].strip())


def _extent(line: str, marks: re.Pattern[str] = MARK) -> tuple[int, int]:
    """Where the mark ends, and where a separator or a remark starts."""
    start, bare = marks.match(line).end(), _shielded(line)  # type: ignore[union-attr]
    ends = (pattern.search(bare, start) for pattern in (_SEPARATOR, REMARK))
    return start, min((end.start() for end in ends if end), default=len(line))


def _shielded(line: str) -> str:
    return _SHIELDED.sub(lambda found: found[0][-1].rjust(len(found[0]), "x"), line)


def is_item(line: str) -> bool:
    """Whether a line starts with a mark, or with one entry and a separator, as no row of a table does."""
    start, end = _extent(line)
    is_defined = _SEPARATOR.match(line, end) and not _BETWEEN.search(_shielded(line[:end].strip()))
    return bool(line[:start].strip() or is_defined)


def cut_line(line: str) -> list[str]:
    """The cells of a typed line. A clue runs to its end, or to the next numbered column."""
    if line.isalpha() or line.find(":") == len(line) - 1:
        return [line]
    cells = []
    for part in _NEXT_COLUMN.split(line):
        start, end = _extent(part)
        cuts = [cut.span() for cut in _BETWEEN.finditer(_shielded(part[:end].rstrip()), start)]
        edges = [0, *(edge for cut in cuts for edge in cut), len(part) if _SEPARATOR.match(part, end) else end]
        cells += [part[left:right].strip() for left, right in zip(edges[::2], edges[1::2], strict=True)]
    return [cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell for cell in cells]


def entry_fault(text: str) -> str | None:
    """Why this text is no entry, or None. Marks before its first letter and after its last do no harm."""
    if text.isalpha():
        return None
    if re.search(r"\w(\s++-|-\s|:$)", text):
        return "it has a separator, as a clue or a heading does"
    odd = ""
    for character in re.sub(r"^[\W_]++", "", _SHORT_FORM.sub("x", text)):
        if character.isalnum() and odd:
            return f"it has {odd!r} between its letters"
        if not (character in _WITHIN or unicodedata.category(character).startswith(("L", "M", "N", "Z", "Cf"))):
            odd = odd or character
    return None
