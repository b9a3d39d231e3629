"""Find the words, and what is said about them, in a user's file."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.numbers import is_number, parse_numbers
from wordlab._files.script import SCRIPTS, looks_like_script, script_arrays
from wordlab._files.source import Source, decode
from wordlab._files.table import Row, header_key, holds_data, mostly, read_table, tidy, without_bullets, without_remarks
from wordlab._files.write import check_version
from wordlab.words._readers.hunspell import is_hunspell, read_hunspell
from wordlab.words._readers.layout import (
    BLANKS,
    SCORE_NAMES,
    WORD_NAMES,
    Layout,
    find_layout,
    word_column,
)
from wordlab.words._readers.sifting import FLAGS, MARKS, Skipped
from wordlab.words._text import fault

FORMAT_VERSION = 2
SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_WHOLE = {"count": True, "occurrences": True, "rank": True, "level": True, "zipf": False}
_YES = {"true", "yes", "y", "1", "1.0", "x", "wahr", "ja", "vrai", "oui"}
_NO = {"false", "no", "n", "0", "0.0", "falsch", "nein", "faux", "non"}
# Other names for a column of frequencies, such as FREQcount. In a class, a band or a rank, less is commoner.
_FREQUENCY = re.compile(r"(?!.*(class|klass|band|ran[gk]))(.*freq|fréq|frec|frek|häufig|haeufig|anzahl|частот|subtlwf)")
_DEFINED = re.compile(r"([^\s,;|:=]++)(?:( *+[:=–—]| ++-+) ++| ++)(\S++ \S.*|\S++$)")
_PROSE = re.compile(r"[(\[]|\.$|\b(an?|the|to|of|or|in|with|eine?[rsmn]?|der|die|das|une?|el|la|le)\b")


class WordFile(NamedTuple):
    """The entries as (line, text), and the other columns in step with them."""

    entries: list[tuple[int, str]]
    skipped: list[Skipped]
    notes: list[str]
    score_column: str | None = None
    scores: list[float | None] | None = None
    flags: Mapping[str, list[bool | None]] = {}
    saved: Mapping[str, str] = {}  # what `Lexicon.save` wrote about the whole list


class Options(NamedTuple):
    language: str = "en"
    column: str | int | None = None
    familiarity: str | int | None = None
    encoding: str | None = None
    sheet: str | None = None
    phrases: bool = False  # whether an entry may hold spaces


def read_layout(source: Source, options: Options) -> tuple[Layout, list[str]]:
    table = read_table(source, options.language, options.encoding, options.sheet, remarks=True, phrases=options.phrases)
    names = (name for name in (options.column, options.familiarity) if name not in ("*", "wordfreq"))
    asked = {header_key(name) for name in names if isinstance(name, str)}
    spreadsheet = source.is_workbook or source.suffix in SPREADSHEETS
    return find_layout(table.name, table.rows, asked, spreadsheet, options.phrases), table.notes


def read_word_file(source: Source, options: Options) -> WordFile:
    if is_hunspell(source):
        entries, inflected, notes = read_hunspell(source, options.language, options.encoding)
        return WordFile(entries, [], notes, flags={"inflected": inflected})
    if not source.is_workbook:
        text, notes = decode(source, options.language, options.encoding)
        if source.suffix in SCRIPTS or looks_like_script(text):
            return WordFile(_read_script(source.name, text, options.column), [], notes)
        is_plain = options.column is None and not options.phrases and source.suffix not in SPREADSHEETS
        if is_plain and (entries := headwords(text)):
            return WordFile(entries, [], [*notes, "Each line was read as a word followed by its definition."])
    layout, notes = read_layout(source, options)
    saved = _read_saved(layout)
    layout, skipped = _without_frame(layout)
    column, names, body = word_column(layout, options.column, options.phrases), layout.names, layout.body
    notes += _header_notes(layout) if options.column is None else []
    if options.phrases and layout.header and not layout.known_names and options.column is None:
        warn(f"In {source.name}, {notes[-1]}")  # a plain list of entries has no notes to look in
    if column is None:
        return WordFile([(row.line, cell) for row in body for cell in row.cells if cell], skipped, notes)
    # A cell outside the table's columns is a second entry in its row, or part of a broken one.
    columns = {column, *range(len(names)), *layout.filled_columns()}
    skipped += [
        Skipped(row.line, cell, "outside the columns")
        for row in body
        for at, cell in enumerate(row.cells)
        if cell and at not in columns
    ]
    flags = {name: _read_flags(layout, name) for name in (*FLAGS, *MARKS) if name in names}
    wanted = "familiarity" if saved and options.familiarity is None else options.familiarity
    entries = [(row.line, row.cell(column)) for row in body]
    scored, scores = _read_scores(layout, wanted)
    notes += _number_notes(layout) if scores is None and wanted is None else []
    return WordFile(entries, skipped, notes, scored, scores, flags, saved)


def _read_script(name: str, text: str, wanted: str | int | None) -> list[tuple[int, str]]:
    arrays = script_arrays(text)
    if not arrays:
        raise WordlabError(f'{name} has no array of words. It should have one like const words = ["otter", "stoat"].')
    chosen = [
        entries
        for at, (key, entries) in enumerate(arrays.items())
        if wanted in (None, "*", at) or header_key(str(wanted)) == header_key(key)
    ]
    if len(chosen) != 1 and wanted != "*":
        missing = "" if wanted is None else f", and not {brief(wanted)}"
        raise WordlabError(
            f"{name} has the arrays {listed(list(map(repr, arrays)), 12)}{missing}. "
            "Choose one with `column=`, or take them all with `column='*'`."
        )
    return [entry for entries in chosen for entry in entries]


def headwords(text: str) -> list[tuple[int, str]]:
    """The first word of each line, if most lines are a word and then its definition. Otherwise nothing."""
    sample = list(filter(holds_data, without_bullets(without_remarks(text[:20_000])).split("\n")))
    if len(sample) < 2 or not mostly(list(map(_is_defined, sample))):
        return []
    lines = enumerate(without_bullets(without_remarks(text)).split("\n"), 1)
    return [
        (number, tidy(re.split(r"[\s:=–—]", line.strip(), maxsplit=1)[0])) for number, line in lines if holds_data(line)
    ]


def _is_defined(line: str) -> bool:
    """A mark sets the rest off, or it is prose, or the word alone is in capitals. A row of several words is neither."""
    found = _DEFINED.match(line.strip())
    if not found or "\t" in line or fault(found[1]) or not any(map(str.isalpha, found[3])):
        return False
    is_prose = " " in found[3] and (_PROSE.search(found[3]) or (found[1].isupper() and not found[3].isupper()))
    return bool(found[2] or is_prose) and found[3][0] not in ",;|"


def _read_saved(layout: Layout) -> dict[str, str]:
    if "format_version" not in layout.names or not layout.body:
        return {}
    columns = enumerate(layout.names[:100])
    saved = {name: next(filter(None, (row.written(at) for row in layout.body)), "") for at, name in columns}
    check_version(layout.name, saved.get("format_version"), FORMAT_VERSION)
    return saved


def _without_frame(layout: Layout) -> tuple[Layout, list[Skipped]]:
    """Set aside the titles, the header, its repeats where files were joined, and a last row of totals."""
    header, body = layout.header, layout.body
    skipped = [Skipped(row.line, row.text, "above the header") for row in layout.titles]
    if header:
        repeats = [row for row in body if row.cells == header.cells and len(row.cells) > 1]
        body = [row for row in body if row.cells != header.cells] if repeats else body
        skipped += [Skipped(row.line, row.text, "header") for row in [header, *repeats]]
    if _ends_in_total(body):
        *body, total = body
        skipped.append(Skipped(total.line, total.text, "the sum of the rows above"))
    return layout._replace(body=body), skipped


def _ends_in_total(rows: list[Row]) -> bool:
    if len(rows) < 3 or {"total", "sum"}.isdisjoint(map(header_key, rows[-1].cells)):
        return False
    columns = ([row.cell(at) for row in rows] for at, cell in enumerate(rows[-1].cells[:20]) if is_number(cell))
    numbers = (parse_numbers(column, "The column above the total") for column in columns)
    return any(math.isclose(total or 0, sum(filter(None, parts))) for *parts, total in numbers)


def _header_notes(layout: Layout) -> list[str]:
    """Say which way a doubtful first row was taken."""
    if layout.header and layout.known_names < 2:
        return [f"{brief(layout.header.text)} was taken as a header."]
    if not layout.header and layout.body and header_key(first := layout.body[0].text) in WORD_NAMES:
        return [f"{brief(first)} was taken as a word. If it is a header, `pass column={brief(first)}`."]
    return []


def _read_scores(layout: Layout, wanted: str | int | None) -> tuple[str | None, list[float | None] | None]:
    names = layout.names
    chosen = wanted if wanted is not None else _score_column(layout)
    if chosen is None and not names:
        _warn_of_unused_numbers(layout)
    if chosen is None or chosen == "wordfreq":
        return None, None
    column = layout.find("familiarity", chosen)
    name = names[column] if column < len(names) else f"column {column}"
    cells = [row.cell(column) for row in layout.body]
    scores = parse_numbers(cells, f"The column {name!r} of {layout.name}", _WHOLE.get(name, "count" in name or None))
    for row, cell, score in zip(layout.body, cells, scores, strict=True):
        if score is None and cell.lower() not in BLANKS and not all(map(fault, row.cells)):
            raise WordlabError(
                f"Line {row.line} of {layout.name}: {brief(cell)} in the column {name!r} is not a number. "
                "Mend it, or ignore the column with `familiarity='wordfreq'`."
            )
    # Lists often give every word a 1, which says nothing.
    return (None, None) if wanted is None and len(scores) > 1 and len(set(scores)) == 1 else (name, scores)


def _score_column(layout: Layout) -> str | None:
    numeric = _numeric_columns(layout)
    named = (name for name in SCORE_NAMES if name in layout.names)
    return next(chain(named, (name for name in numeric if "zipf" in name), filter(_FREQUENCY.match, numeric)), None)


def _numeric_columns(layout: Layout) -> list[str]:
    sample = layout.sample
    names = enumerate(layout.names[:100])
    return [name for at, name in names if name and mostly([is_number(row.cell(at)) for row in sample])]


def _number_notes(layout: Layout) -> list[str]:
    unused = [name for name in _numeric_columns(layout) if name not in (*FLAGS, *MARKS)]
    if not unused:
        return []
    return [
        f"The numbers under {listed(list(map(repr, unused)))} were not used. If they say how well known each word "
        f"is, `pass familiarity={unused[0]!r}`."
    ]


def _warn_of_unused_numbers(layout: Layout) -> None:
    """Without a header they could be counts, ranks or lengths. Numbers before the words just number the rows."""
    if mostly([not fault(row.cell(0)) and is_number(row.cell(1)) for row in layout.sample]):
        warn(
            f"{layout.name} has numbers beside its words, but no header says what they are. If they are "
            "frequencies, `pass familiarity=1`. To do without them, `pass familiarity='wordfreq'`."
        )


def _read_flags(layout: Layout, name: str) -> list[bool | None]:
    column = layout.names.index(name)
    cells = [row.cell(column).lower() for row in layout.body]
    for row, cell in zip(layout.body, cells, strict=True):
        if cell and cell not in _YES and cell not in _NO:
            raise WordlabError(
                f"Line {row.line} of {layout.name}: {brief(cell)} in the column {name!r} must be yes or no."
            )
    return [cell in _YES if cell else None for cell in cells]
