"""Tell whether a save would destroy something, so that the old file must be copied first."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wordlab._errors import WordlabError, collect_warnings
from wordlab._files import limits
from wordlab._files.kinds import first_row, start_of
from wordlab._files.source import Source

Holds = Callable[[Source], bool]
# What tells each kind of file that wordlab writes, but for plain tables. The one group that matches is the kind.
_KIND = re.compile(
    rb'\A\{\s*+"format": ?"(wordlab-[\w-]++)"'
    rb"|\A// ([^\n]*), made by wordlab\."
    rb'|<meta name="generator" content="(wordlab[ a-z]*+)'
    rb'|(/Creator \(|Software\x00|<dc:title>|"origin": ")wordlab\b'  # PDF, PNG, SVG and ipuz
    rb"|\n(format_version),\d++\s*+\Z"  # a word search as CSV
    # And as text: a title, rows of single capitals, and a list.
    rb"|\A[^\n]*+(\n\n)(?: *+(?:\[?(?:[A-Z\d]\b|[\x80-\xff]{2,12}+)\]? *+)++\n){2,}+\n\S"
)


def loss_of(path: Path, content: bytes, holds: Holds | None) -> str | None:
    """Why the file must not simply be replaced."""
    if not path.exists():
        return None
    if path.stat().st_size > max(limits.MAX_BYTES, 2 * len(content)):
        return "held something else"
    old = path.read_bytes()
    if not old or old == content:
        return None
    if not _is_same_kind(old, content):
        return "held something else, or was changed in another program"
    with suppress(WordlabError), collect_warnings():
        if holds is None or holds(Source(path.name, old, path)):
            return None
    return "held work that this save lacks"


def _is_same_kind(old: bytes, new: bytes) -> bool:
    kinds = [found and found[found.lastindex or 0] for found in map(_KIND.search, (old, new))]
    if any(kinds):
        return kinds[0] == kinds[1]
    before, after = _header(old), _header(new)
    return len(before) > 2 and before[:3] == after[:3] and set(before) <= set(after)


def _header(content: bytes) -> list[bytes]:
    """A table's columns. A workbook has none once a spreadsheet has saved it, with what sheets and styles it may."""
    if not content.startswith(b"PK"):
        return re.split(rb"[,;\t]", content.removeprefix("\ufeff".encode()).partition(b"\n")[0].strip())
    is_untouched = start_of(content, "docProps/core.xml").count(b">2000-01-01T") == 2
    return first_row(content) if is_untouched and not start_of(content, "xl/worksheets/sheet2.xml") else []
