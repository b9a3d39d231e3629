"""The words of a word search: as they are listed, and as they stand in the grid."""

from __future__ import annotations

import io
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import looks_like_json
from wordlab._files.source import FileLike, decode, looks_like_file_name, read_source
from wordlab._files.table import holds_data, tidy, without_bullets, without_remarks
from wordlab.words import Lexicon, Vectors
from wordlab.words._readers.sifting import Skipped, report_skipped
from wordlab.words._readers.word_files import Options, read_layout, read_word_file
from wordlab.words._text import MAX_WORD_LENGTH, fold, language_code, letters, without_accents
from wordlab.words._vectors import theme_vectors

MAX_WORDS = 5000
_PHRASES = Options(familiarity="wordfreq", phrases=True)
_NO_LETTERS = re.compile("[ʻʼ™℠\ufe00-\ufe0f]")  # though Unicode, or its normal forms, would make them so
# Vectors learned from the web put words such as GIRL near these, so a theme keeps its distance.
_ADULT, _TOO_ADULT = ("porn", "sexy", "nude", "erotic", "horny"), 0.55


class Entries(NamedTuple):
    listed: dict[str, str]  # by the word in the grid: its text in the list
    refused: dict[str, str]  # by word: why it cannot be in any grid
    notes: list[str]


def split_entries(name: str, words: str | Iterable[str]) -> list[str]:
    """The entries of a list, or of typed or pasted text."""
    if isinstance(words, str):
        if looks_like_file_name(words):
            raise WordlabError(f"{brief(words)} looks like a file's name. Read it with grids.read_words(path).")
        words = _typed_entries(words)
    entries = [_checks.instance(f"Each of {name}", word, str, "'otter'") for word in _checks.several(name, words)]
    entries = [_evened(entry) for entry in entries if entry.strip()]
    return sorted(entries) if isinstance(words, set | frozenset) else entries


def _evened(entry: str) -> str:
    return " ".join(unicodedata.normalize("NFC", entry).split())


def _typed_entries(typed: str) -> list[str]:
    """JSON, and a table with a header, are read as files are. In any other text every cell is an entry.

    Line breaks, commas, semicolons and tabs part them, and spaces do where there are none of those.
    """
    source = read_source(io.StringIO(typed))
    text, layout = decode(source)[0], read_layout(source, _PHRASES)[0]
    if looks_like_json(text):
        return read_words(io.StringIO(text))
    if layout.header and layout.body:
        warn(f"{brief(layout.header.text)} was taken as a header. If those are words, put each on its own line.")
        return read_words(io.StringIO(text))
    lines = "\n".join(filter(holds_data, without_bullets(without_remarks(text)).split("\n")))
    if not re.search(r'[\n,;\t"]', text.strip()):
        return list(map(tidy, lines.split()))
    cells = re.findall(r' *+"((?:[^"\n]|"")*+)" *+(?![^\n,;\t])|([^\n,;\t]+)', lines)
    return [quoted.replace('""', '"') or tidy(bare) for quoted, bare in cells]


def grid_form(text: str, language: str, accents: bool) -> str:
    """The letters alone, in lower case."""
    plain = fold(unicodedata.normalize("NFKC", _NO_LETTERS.sub("", text)), language)  # which parts ligatures
    kept = "".join(c for c in plain if unicodedata.category(c)[0] in "LM")
    return fold(kept if accents else without_accents(kept), language)


def prepare(entries: list[str], language: str, accents: bool) -> Entries:
    listed: dict[str, str] = {}
    refused, notes = {}, []
    spellings: dict[tuple[str, ...], str] = {}
    for text in sorted(entries, key=lambda text: not text.isalpha()):  # WERE has the better claim than WE'RE
        word, typed = grid_form(text, language, accents), fold(text, language)
        first = spellings.get(tuple(letters(word)))
        if any(c.isnumeric() and not c.isalpha() for c in text):
            refused[typed] = "it has a digit; spell the number out"
        elif not 2 <= len(letters(word)) <= MAX_WORD_LENGTH or not word[0].isalpha():
            refused[typed] = f"a word needs from 2 to {MAX_WORD_LENGTH} letters"
        elif first is None:
            listed[word], spellings[tuple(letters(word))] = text, word
        elif typed in (first, fold(listed[first], language)):
            notes.append(f"{brief(text)} repeats {brief(listed[first])}, so it is listed once.")
        else:
            refused[typed] = f"it has the same letters as {brief(listed[first])}"
    return Entries(listed, refused, notes)


def read_words(
    path: FileLike,
    language: str = "en",
    *,
    column: str | int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[str]:
    """The entries of a file for `generate`, in their order and as they are written, phrases too.

    Parameters
    ----------
    path, language, column, encoding, sheet
        As in `Lexicon.load`, which lists the formats.

    Returns
    -------
    list of str

    Raises
    ------
    WordlabError
        If the file cannot be read, or has no entries.

    Examples
    --------
    >>> import io
    >>> read_words(io.StringIO("Ice cream\\nT-shirt"))
    ['Ice cream', 'T-shirt']
    """
    source = read_source(path)
    options = _PHRASES._replace(language=language_code(language), column=column, encoding=encoding, sheet=sheet)
    file = read_word_file(source, options)
    empty = (Skipped(line, text, "empty") for line, text in file.entries if not text)
    lost = sorted([*empty, *(entry for entry in file.skipped if entry.is_loss)])
    entries = [_evened(text) for _, text in file.entries if text]
    report_skipped(source.name, len(entries), len(lost), lost)
    return entries


def theme_words(
    theme: str | Iterable[str],
    count: int = 15,
    *,
    length: int | Iterable[int] = range(4, 11),
    lexicon: Lexicon | None = None,
    vectors: Vectors | None = None,
) -> list[str]:
    """Words about a theme for `generate`, the closest first.

    They are familiar, uninflected and unblocked, and no two start alike or lie one inside the other. Words that
    the vectors put near sexual ones are passed over, but read the list before you print it.

    Parameters
    ----------
    theme : str or list of str
    count : int
    length : int or iterable of int
    lexicon : Lexicon, optional
        The default is the bundled English.
    vectors : Vectors, optional
        The default is `Vectors.default`, which needs its model.

    Returns
    -------
    list of str

    Raises
    ------
    WordlabError
        If the theme is unknown or unsuitable, or has too few words.

    Examples
    --------
    >>> theme_words("lemon", 2, lexicon=Lexicon(["melon", "melons", "brick", "mango"]))
    ['mango', 'melon']
    """
    count = _checks.whole_number("count", count, 1, MAX_WORDS)
    lexicon = (
        Lexicon.default() if lexicon is None else _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.load(path)")
    )
    among = lexicon.filter(length=length, familiar=True, inflected=False)
    chosen: list[str] = []
    vectors = theme_vectors(lexicon.language, vectors)
    nearest = vectors.nearest(theme, among, top=max(1, len(among)))["word"]
    if vectors.known(_ADULT).all():
        if vectors.closeness(_checks.word_list("theme", theme), _ADULT).mean() >= _TOO_ADULT:
            raise WordlabError(
                f"The vectors were learned on the web, and tie {brief(theme)} to sexual words. "
                "Choose a theme of things or places, such as 'school', or list the words yourself."
            )
        nearest = nearest[vectors.closeness(nearest, _ADULT) < _TOO_ADULT]
    for word in nearest:
        if not any(word[:5] == other[:5] or word in other or other in word for other in chosen):
            chosen.append(word)
        if len(chosen) == count:
            return chosen
    raise WordlabError(f"Only {len(chosen)} such words have a vector. Lower count, or widen `length=`.")
