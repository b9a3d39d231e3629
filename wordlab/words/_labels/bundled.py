"""The word data that ships with wordlab. docs/data.md describes it."""

from __future__ import annotations

import gzip
import re
from collections.abc import Container, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

from wordlab._checks import one_of

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel has the data inside the package, and a checkout has it beside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80)
SPELLINGS = ("american", "british")


def _read(path: Path) -> str:
    return path.read_text("utf-8") if path.exists() else ""


def words_at(level: int) -> list[str]:
    """The English words that SCOWL puts on one level."""
    return (DATA / "english" / f"level-{level}.txt").read_text("utf-8").split()


@cache
def english_words() -> frozenset[str]:
    return frozenset(word for level in LEVELS[:-1] for word in words_at(level))


def other_spellings(spelling: str) -> frozenset[str]:
    """The English words that a game in this spelling leaves out: CENTRE if it is American, and CENTER if British."""
    return labelled("english/spellings", SPELLINGS[one_of("spelling", spelling, SPELLINGS) == "american"])


@cache
def sections(name: str) -> dict[str, list[str]]:
    """The words under each ``[heading]`` of a file of labels. A file that does not exist has none."""
    text = re.sub(r"(?m)^#.*", "", _read(DATA / f"{name}.txt"))
    return {heading: words.split() for heading, words in re.findall(r"\[(.+)\]([^\[]*)", text)}


@cache
def labelled(name: str, heading: str) -> frozenset[str]:
    return frozenset(sections(name).get(heading, ()))


def english_lemmas(words: Sequence[str]) -> list[str | None]:
    """For each inflected form, the word of which it is one."""
    return [_lemmas(len(word)).get(word) for word in words]


def english_forms(lemmas: Container[str]) -> list[str]:
    """The inflected forms of some words."""
    blocks = (block.split() for block in _lemma_blocks().values())
    return [form for cells in blocks for form in compress(cells[::2], map(lemmas.__contains__, cells[1::2]))]


@cache
def _lemmas(length: int) -> dict[str, str]:
    cells = _lemma_blocks().get(length, "").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def _lemma_blocks() -> dict[int, str]:
    """The table has a block for each length of form, since a ladder needs only one."""
    text = gzip.decompress((DATA / "english" / "lemmas.tsv.gz").read_bytes()).decode()
    return {block.index("\t"): block for block in text.split("\n\n")}


@cache
def blocked(language: str) -> frozenset[str]:
    return frozenset(_read(DATA / "blocked" / f"{'no' if language in ('nb', 'nn') else language}.txt").split())
