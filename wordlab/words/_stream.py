"""Read a word list in batches, so that one of any size takes little memory."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from contextlib import nullcontext

from wordlab._checks import brief
from wordlab._errors import WordlabError, collect_warnings
from wordlab._files.json_text import looks_like_json
from wordlab._files.script import SCRIPTS, looks_like_script
from wordlab._files.source import Source, as_path, decode_chunks, name_of, read_chunks
from wordlab._files.table import mostly
from wordlab.words._lexicon import Lexicon
from wordlab.words._readers.hunspell import is_hunspell
from wordlab.words._readers.layout import Columns, Layout, Options
from wordlab.words._readers.sifting import Skipped, report_skipped, sift
from wordlab.words._readers.word_files import SPREADSHEETS, entries_in, list_rows, read_layout
from wordlab.words._text import MAX_WORD_LENGTH, fault

Words = Lexicon | str | os.PathLike[str]
BATCH_BYTES = 4_000_000
_SAMPLE = 20_000  # bytes that show what kind of file it is


def batches(words: Words, language: str, *, quiet: bool = False) -> Iterator[Collection[str]]:
    """The words, each once within its batch. A file of one word a line is streamed, and any other is loaded."""
    if isinstance(words, Lexicon):
        yield words._words
        return
    if not isinstance(words, str | os.PathLike):
        raise WordlabError(f"lexicon must be a Lexicon or the path of a word list, not {brief(words)}.")
    if os.path.isfile(as_path(words)):  # noqa: PTH113 - which never raises. A pipe cannot be tried and read again
        name = name_of(words)
        if _is_plain(Source(name, next(read_chunks(words, _SAMPLE), b"")), language):
            texts = decode_chunks(name, read_chunks(words, BATCH_BYTES), language)
            yield from _plain_batches(name, texts, language, quiet)
            return
    with collect_warnings() if quiet else nullcontext():
        lexicon = Lexicon.load(words, language)
    yield lexicon._words


def _is_plain(start: Source, language: str) -> bool:
    """Whether `Lexicon.load` would find one column and no header in the first lines."""
    if start.is_workbook or start.suffix in (*SPREADSHEETS, *SCRIPTS, ".json") or is_hunspell(start):
        return False
    try:
        with collect_warnings():
            text = next(decode_chunks(start.name, iter([start.content]), language))
            layout = read_layout(Source(start.name, text.encode()), text, Options(language))
    except WordlabError:  # the sample may be cut in a bad place, and loading says what else is wrong
        return False
    words = mostly([len(row.cells) == 1 and not fault(row.cells[0]) for row in layout.body])
    return words and not layout.header and not looks_like_json(text) and not looks_like_script(text)


def _plain_batches(name: str, texts: Iterator[str], language: str, quiet: bool) -> Iterator[Collection[str]]:
    line, words, lost = 1, 0, 0
    examples: list[Skipped] = []
    for text in filter(None, texts):
        lines = text.split("\n")
        found: Collection[str]
        skipped: list[Skipped] = []
        is_clean = text.isascii() and text.islower() and text.replace("\n", "").isalpha()
        if is_clean and max(map(len, lines)) <= MAX_WORD_LENGTH:
            found = set(lines) - {""}
        else:
            entries = list(entries_in(Layout(name, [], None, list_rows(name, text)), Columns([0]), skipped))
            found, faulty = sift((entry[:2] for entry in entries), language)
            skipped = [one._replace(line=one.line + line - 1) for one in sorted(skipped + faulty) if one.is_loss]
        line, words, lost = line + len(lines) - 1, words + len(found), lost + len(skipped)
        examples += skipped[: 3 - len(examples)]
        yield found
    if not quiet or not words:
        report_skipped(name, words, lost, examples)
