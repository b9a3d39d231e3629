"""Read a word list in batches, so that one of any size takes little memory."""

from __future__ import annotations

import gzip
import os
import re
import zlib
from collections.abc import Collection, Generator, Iterator
from contextlib import nullcontext
from pathlib import Path

from wordlab._checks import brief
from wordlab._errors import WordlabError, collect_warnings
from wordlab._files.source import GZIP_MAGIC, Source, as_path, decode, open_binary
from wordlab._files.table import COMMENT, tidy
from wordlab.words._lexicon import Lexicon
from wordlab.words._sifting import Skipped, report_skipped, sift
from wordlab.words._text import MAX_WORD_LENGTH

Words = Lexicon | str | os.PathLike[str]
BATCH_BYTES = 4_000_000
_TABLES = (".csv", ".tsv", ".json", ".xlsx", ".dic")


def batches(words: Words, language: str, *, quiet: bool = False) -> Iterator[Collection[str]]:
    """The words, each once within its batch. A file of one word a line is streamed, and any other is loaded."""
    if isinstance(words, Lexicon):
        yield words._words
        return
    if not isinstance(words, str | os.PathLike):
        raise WordlabError(f"lexicon must be a Lexicon or the path of a word list, not {brief(words)}.")
    path = as_path(words)
    # A pipe cannot be tried and then read again.
    if path.is_file() and (yield from _streamed(path, language, quiet)):
        return
    with collect_warnings() if quiet else nullcontext():
        lexicon = Lexicon.load(path, language)
    yield lexicon._words


def _streamed(path: Path, language: str, quiet: bool) -> Generator[Collection[str], None, bool]:
    """The batches of a plain file. Returns whether it was one."""
    with open_binary(path) as raw:
        try:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(GZIP_MAGIC) else raw  # type: ignore[attr-defined]
            chunks = iter(lambda: stream.read(BATCH_BYTES) + stream.readline(BATCH_BYTES), b"")
            first = next(chunks, b"")
            if _is_plain(path, first):
                yield from _plain_batches(path.name, first, chunks, language, quiet)
                return True
        except (OSError, EOFError, zlib.error):
            raise WordlabError(f"{path.name} is damaged or cut short. Pack or download it again.") from None
    return False


def _is_plain(path: Path, start: bytes) -> bool:
    if Path(path.name.removesuffix(".gz")).suffix.lower() in _TABLES or b"\0" in start or b"\n" not in start:
        return False
    lines = [line.strip() for line in start[:20_000].splitlines() if line.strip() and not line.startswith(b"#")]
    return 10 * sum(bool(re.search(rb"[\s,;|\[{]", line)) for line in lines) < len(lines)


def _plain_batches(
    name: str, chunk: bytes, later: Iterator[bytes], language: str, quiet: bool
) -> Iterator[Collection[str]]:
    line, words, lost = 1, 0, 0
    examples: list[Skipped] = []
    while chunk:
        text = decode(Source(name, chunk), language)[0]
        if not chunk.endswith(b"\n") and len(chunk) >= 2 * BATCH_BYTES:
            raise WordlabError(f"{name} has a line of over {BATCH_BYTES // 10**6} MB. Give one word a line.")
        lines = text.split("\n")
        found: Collection[str]
        skipped: list[Skipped] = []
        if (
            text.isascii()
            and text.islower()
            and text.replace("\n", "").isalpha()
            and max(map(len, lines)) <= MAX_WORD_LENGTH
        ):
            found = set(lines) - {""}
        else:
            entries = (
                (number, tidy(re.split(r"\s#", entry)[0] if "#" in entry else entry))
                for number, entry in enumerate(lines, line)
            )
            found, skipped = sift(((n, entry) for n, entry in entries if entry and not COMMENT.match(entry)), language)
        skipped = [entry for entry in skipped if entry.is_loss]
        line, words, lost = line + len(lines) - 1, words + len(found), lost + len(skipped)
        examples += skipped[: 3 - len(examples)]
        yield found
        chunk = next(later, b"")
    if not quiet or not words:
        report_skipped(name, words, lost, examples)
