"""Read the entries of a word search, with any title, clues and themes, from a file or from typed text."""

from __future__ import annotations

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError, collect_warnings, warn
from wordlab._files.json_text import looks_like_json
from wordlab._files.source import FileLike, Source, decode, looks_like_file_name, read_source
from wordlab._files.table import holds_data, tidy, without_bullets, without_remarks
from wordlab.grids._wordsearch.puzzle_files import FORMAT
from wordlab.words._readers.sifting import Skipped, report_skipped
from wordlab.words._readers.word_files import Options, is_hunspell, read_layout, read_word_file
from wordlab.words._text import fold, language_code

_PHRASES = Options(familiarity="wordfreq", phrases=True)
_CLUE_COLUMNS = ("clue", "clues", "hint", "definition", "meaning", "description", "hinweis")
_THEME_COLUMNS = ("theme", "themes", "topic", "category", "title", "puzzle", "thema", "thème", "tema", "тема")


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
        words = _typed_entries(words)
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
) -> WordList:
    """The entries of a file for `generate`, in their order and as they are written, phrases too.

    Parameters
    ----------
    path, language, column, encoding, sheet
        As in `Lexicon.load`, which lists the formats.

    Returns
    -------
    list of str
        It has three attributes, which `generate` and `generate_book` use. `title` is a lone first row that a blank one
        sets off. `clues` maps entries to a column named Clue. `themes` maps each value of a Theme column to its list.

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
    if FORMAT.encode() in source.content[:200]:
        raise WordlabError(f"{source.name} is a finished word search. Open it with grids.Puzzle.load(path).")
    options = _PHRASES._replace(language=language_code(language), column=column, encoding=encoding, sheet=sheet)
    file = read_word_file(source, options)
    entries = [(line, _evened(text)) for line, text in file.entries if text]
    words, headings = _with_columns(source, options, entries)
    empty = (Skipped(line, text, "empty") for line, text in file.entries if not text and line not in headings)
    lost = sorted([*empty, *(entry for entry in file.skipped if entry.is_loss)])
    report_skipped(source.name, len(entries), len(lost), lost)
    return words


def _with_columns(source: Source, options: Options, entries: list[tuple[int, str]]) -> tuple[WordList, set[int]]:
    """The list, and the lines that only name a theme. A theme holds until the next, as it does in merged cells."""
    words, headings = WordList(text for _, text in entries), set[int]()
    if is_hunspell(source):
        return words, headings
    with collect_warnings():  # they have been given
        layout = read_layout(source, options)[0]
        text = "" if source.is_workbook or layout.header else decode(source, options.language, options.encoding)[0]
    if not layout.header:
        has_title = not looks_like_json(text) and _has_title([line for line, _ in entries], text, words)
        return WordList(words[1:], words[0]) if has_title else words, headings

    words.title = _evened(layout.titles[0].text) if layout.titles else ""
    names, texts, theme = layout.names, dict(entries), ""
    clue_at, theme_at = (
        next((names.index(name) for name in known if name in names), None) for known in (_CLUE_COLUMNS, _THEME_COLUMNS)
    )
    for row in layout.body if options.column != "*" else ():
        if row.cells == layout.header.cells:
            continue
        entry, clue = texts.get(row.line), "" if clue_at is None else _evened(row.written(clue_at))
        if theme_at is not None and _evened(row.cell(theme_at)) != entry:
            theme = _evened(row.written(theme_at)) or theme
            headings.update([row.line] if sum(map(bool, row.cells)) == 1 and row.cell(theme_at) else [])
        if entry is not None:
            own = words.themes.setdefault(fold(theme).rstrip(".:"), WordList(title=theme))
            own.append(entry)
            if clue and clue != entry:
                words.clues[entry] = own.clues[entry] = clue
    words.themes = {own.title: own for own in words.themes.values()} if any(words.themes) else {}
    return words, headings


def _has_title(lines: Sequence[int], text: str, entries: Sequence[str]) -> bool:
    """Whether the first entry stands alone above a blank line, where the next two have none between them."""
    if len(lines) < 3 or lines[1] - lines[0] < 2 or lines[2] - lines[1] > 1:
        return False
    between = re.split(r"\r\n?|\n", text, maxsplit=lines[1])[lines[0] : lines[1] - 1]
    if any(line.strip(' \t,;"') for line in between):  # a comment
        return False
    warn(f"{brief(entries[0])} was taken as the title. If it is a word, remove the blank line below it.")
    return True


def _evened(entry: str) -> str:
    return " ".join(unicodedata.normalize("NFC", entry).split())


def _typed_entries(typed: str) -> WordList:
    """JSON, and a table with a header, are read as files are. In any other text every cell is an entry.

    Line breaks, commas, semicolons and tabs part them, and spaces do where there are none of those.
    """
    source = read_source(io.StringIO(typed))
    text, layout = decode(source)[0], read_layout(source, _PHRASES)[0]
    if looks_like_json(text):
        return read_words(io.StringIO(text))
    if layout.header and layout.body:
        if layout.known_names < 2:
            warn(f"{brief(layout.header.text)} was taken as a header. If those are words, put each on its own line.")
        return read_words(io.StringIO(text))
    text = without_bullets(without_remarks(text))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if holds_data(line)]
    if not re.search(r'[\n,;\t"]', typed.strip().replace("\r", "\n")):
        return WordList(tidy(word) for _, line in lines for word in line.split())
    cells = [
        (number, quoted.replace('""', '"') or tidy(bare))
        for number, line in lines
        for quoted, bare in re.findall(r' *+"((?:[^"]|"")*+)" *+(?![^,;\t])|([^,;\t]+)', line)
    ]
    numbers, entries = [number for number, cell in cells if cell], [cell for _, cell in cells if cell]
    return WordList(entries[1:], _evened(entries[0])) if _has_title(numbers, text, entries) else WordList(entries)
