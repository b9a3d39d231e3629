"""What the readers of calendars and of play logs share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.source import Source, decode
from wordlab._files.table import header_key

PAIR_COLUMNS = {
    "start": ("start", "start_word", "from", "source"),
    "target": ("target", "target_word", "end", "end_word", "to", "goal"),
}
BLANKS = ("", "-", "na", "n/a", "nan", "<na>", "null", "none", "unknown")  # in a column of numbers
_KINDS = {"wordlab-calendar": "a calendar, for Calendar.load", "wordlab-plays": "plays, for ladders.read_plays"}
_EMOJI_MARKS = re.compile("[\ufe0e\ufe0f\u20e3]")


class OtherKindError(WordlabError):
    """One of wordlab's own files, given to the reader of another."""


def saved_json(source: Source, format: str, language: str, encoding: str | None) -> dict[str, Any] | None:
    """The content of a file that wordlab saved in that format. None for anyone else's, which is read as a table."""
    text = "" if source.is_workbook else decode(source, language, encoding)[0]
    if not looks_like_json(text) or not any(kind in text for kind in _KINDS):
        return None
    saved = parse_json(source.name, text)
    found = next((kind for kind in _KINDS if isinstance(saved, dict) and saved.get("format") == kind), None)
    if found not in (None, format):
        raise OtherKindError(f"{source.name} holds {_KINDS[str(found)]}.")
    return saved if found else None


def column_key(name: str) -> str:
    """The same for startWord, "Start word" and "start (word)"."""
    return header_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[(\[]", " ", name).rstrip(")] "))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Names for columns, so that one without a name, or with that of another, is not lost."""
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while name in found:
            name += f" (column {number})"
        found[name] = None
    return list(found)


def split_words(text: str) -> list[str]:
    """The words of a route, whatever stands between them. Numbers beside words only count the steps."""
    text = _EMOJI_MARKS.sub("", text)
    parts = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    return [part for part in parts if not part.isdigit()] or parts
