"""Tell the words of a list from its other entries, and report those."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab.words._text import fault, fold

FLAGS = ("familiar", "inflected", "blocked")
# Flags that few words have, and that only a list or its user sets. An allowed word is exempt from the bundled labels.
MARKS = ("proper_noun", "always_allowed")


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str

    @property
    def is_loss(self) -> bool:
        return self.reason not in ("duplicate", "header", "above the header")


def sift(entries: Iterable[tuple[int, object]], language: str) -> tuple[dict[str, int], list[Skipped]]:
    """The words, each with the index of its first entry, and the entries that are none."""
    words: dict[str, int] = {}
    skipped = []
    for index, (line, entry) in enumerate(entries):
        if not isinstance(entry, str):
            skipped.append(Skipped(line, str(entry), "not text"))
        elif reason := fault(word := fold(entry, language)) or ("duplicate" if word in words else None):
            skipped.append(Skipped(line, entry, reason))
        else:
            words[word] = index
    return words, skipped


def capitalised_names(entries: Sequence[str], language: str) -> dict[str, bool]:
    """The words that a mostly lower-case list has only with a capital. In German those are all its nouns."""
    capitalised = [entry for entry in entries if entry.lstrip()[:1].isupper()]
    if not capitalised or language in ("de", "lb") or 2 * len(capitalised) >= len(entries):
        return {}
    plain = {fold(entry, language) for entry in entries if not entry.lstrip()[:1].isupper()}
    return {word: True for entry in capitalised if (word := fold(entry, language)) not in plain}


def report_skipped(name: str, words: int, lost: int, examples: Sequence[Skipped]) -> None:
    """Refuse a list without words, and warn of one that lost entries."""
    shown = ", ".join(f"line {entry.line} {brief(entry.text)} ({entry.reason})" for entry in examples[:3])
    shown += f" and {lost - 3:,} more" if lost > 3 else ""
    if not words:
        cause = f" Skipped: {shown}." if lost else ""
        raise WordlabError(f"There are no words in {name}.{cause} Give one word a line, letters only.")
    if lost:
        more = " A Lexicon's .skipped lists them all." if lost > 3 else ""
        warn(f"Skipped {counted(lost, 'entry', 'entries')} of {name}: {shown}.{more}")
