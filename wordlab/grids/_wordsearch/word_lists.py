"""Read the entries of a word search, with any title, clues and themes, from a file or from typed text."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files.limits import MAX_ENTRIES, check_limit
from wordlab._files.source import FileLike, Source, looks_like_file_name, read_source
from wordlab.words._readers.entry import entry_fault
from wordlab.words._readers.headings import is_sentence
from wordlab.words._readers.layout import Options
from wordlab.words._readers.sifting import report_skipped
from wordlab.words._readers.word_files import read_word_file
from wordlab.words._text import fold, language_code


class WordList(list[str]):
    """Entries, with what their file says about them."""

    def __init__(self, entries: Iterable[str] = (), title: str = "") -> None:
        super().__init__(entries)
        self.title = title
        self.clues: dict[str, str] = {}
        self.themes: dict[str, WordList] = {}


def as_word_list(name: str, words: str | Iterable[str] | Mapping[str, str]) -> WordList:
    """From a list, a dict of clues, or typed or pasted text."""
    if isinstance(words, str):
        if looks_like_file_name(words):
            raise WordlabError(f"{brief(words)} looks like a file's name. Read it with grids.read_words(path).")
        return _read(read_source(io.StringIO(words)), Options(phrases=True, typed=True))
    if isinstance(words, Iterator):  # which may have no end
        words = list(islice(words, MAX_ENTRIES + 1))
        check_limit("The list", len(words), MAX_ENTRIES, "entries")
    given = list(words) if isinstance(words, Mapping) else _checks.several(name, words)
    entries = [_evened(_checks.instance(f"Each of {name}", word, str, "'otter'")) for word in given]
    found = WordList(filter(None, sorted(entries) if isinstance(words, set | frozenset) else entries))
    if isinstance(words, WordList):
        vars(found).update(vars(words))
    elif isinstance(words, Mapping):
        clues = (_evened(_checks.instance("Each clue", clue or "", str, "'It swims'")) for clue in words.values())
        found.clues = {entry: clue for entry, clue in zip(entries, clues, strict=True) if clue}
    return found


def read_words(
    path: FileLike,
    language: str = "en",
    *,
    column: str | int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    themes: bool = False,
) -> WordList:
    """The entries of a file for `generate`, in their order and as they are written, phrases too.

    The list has a `title`, `clues` by entry, and `themes`, each a list of its own. A line that holds anything but
    entries, numbering, clues and headings is refused. With `themes` it is read as `generate_book` reads it, which also
    finds themes that no header names, such as one in each column. The other arguments are those of `Lexicon.load`.

    Examples
    --------
    >>> words = read_words("1. Ice cream: a cold treat\\n2. T-shirt")
    >>> words, words.clues
    (['Ice cream', 'T-shirt'], {'Ice cream': 'a cold treat'})
    """
    options = Options(language_code(language), column, None, encoding, sheet, True, _checks.flag("themes", themes))
    return _read(read_source(path), options)


def _read(source: Source, options: Options) -> WordList:
    file = read_word_file(source, options)
    check_limit(source.name, len(file.entries), MAX_ENTRIES, "entries")
    words, themes = WordList(title=_evened(file.title)), dict[str, WordList]()
    for line, text, clue, theme, _ in file.entries:
        if reason := entry_fault(text) or (is_sentence(text) and "it is a sentence"):
            raise WordlabError(
                f"Line {line} of {source.name}: {brief(text)} is no entry, since {reason}. Write each entry in "
                "letters, spaces, hyphens and apostrophes, with a colon before its clue or after a heading."
            )
        text, clue = _evened(text), _evened(clue)
        if (key := fold(theme).rstrip(".:")) not in themes:
            themes[key] = WordList(title=_evened(theme).rstrip(":"))
        for own in (words, themes[key]):
            own.append(text)
            own.clues.update({text: clue} if clue else {})
    words.themes = {own.title: own for own in themes.values()} if any(themes) else {}
    lost = [entry for entry in file.skipped if entry.is_loss]
    if lost or not options.typed:
        report_skipped(source.name, len(words), len(lost), sorted(lost))
    return words


def _evened(entry: str) -> str:
    return " ".join(unicodedata.normalize("NFC", entry).split())
