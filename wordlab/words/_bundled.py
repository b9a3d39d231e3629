"""The word data that ships with wordlab. data/build.py makes it."""

from __future__ import annotations

import gzip
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the data inside the package, and a checkout has it beside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80)


def levels(highest: int) -> dict[str, int]:
    found: dict[str, int] = {}
    for level in LEVELS:
        if level <= highest:
            found |= dict.fromkeys((DATA / "english" / f"level-{level}.txt").read_text("utf-8").split(), level)
    return found


@cache
def lemmas(language: str) -> dict[str, str]:
    """The lemma of each inflected form."""
    if language != "en":
        return {}
    cells = gzip.decompress((DATA / "english" / "lemmas.tsv.gz").read_bytes()).decode().split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def blocked(language: str) -> frozenset[str]:
    path = DATA / "blocked" / f"{'no' if language in ('nb', 'nn') else language}.txt"
    return frozenset(path.read_text("utf-8").split() if path.exists() else ())
