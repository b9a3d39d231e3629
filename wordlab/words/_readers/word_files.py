"""Find the entries of a user's file, with their clues and themes. `Lexicon.load` and `grids.read_words` share this."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import looks_like_json
from wordlab._files.kinds import check_kind
from wordlab._files.limits import MAX_ENTRIES, check_limit
from wordlab._files.numbers import is_number, parse_numbers
from wordlab._files.script import SCRIPTS, looks_like_script, script_arrays
from wordlab._files.source import Source, decode
from wordlab._files.table import Row, find_delimiter, header_key, holds_data, mostly, read_table, text_rows, tidy
from wordlab.words._readers.entry import REMARK, Entry, cut_line, is_item, numbering, split_entry
from wordlab.words._readers.headings import stand_out, under_headings
from wordlab.words._readers.hunspell import is_hunspell, read_hunspell
from wordlab.words._readers.layout import CLUE_NAMES, WORD_NAMES, Columns, Layout, Options, find_columns, find_layout
from wordlab.words._readers.sifting import Skipped

KIND = "wordlab-word-list"
SPREADSHEETS = (".csv", ".tsv", ".xlsx")
# Where no separator shows: what most lines then look like, and the end of an entry in them.
_WORD = r"(?m)^( *+[^\s#/]++) ++"
_SHORT_LINE = r"( *+\w[\w.)'’-]*+(?: [\w'’-]++)?):? *+"
_UNMARKED = {
    r"[^\W\da-z]{2,}+ ++[a-z(\[{<]\S*+ \S": (_WORD, r"\1: "),  # OTTER a river mammal
    r"\w++-\w++ \w": (r"(?m)^( *+\w++)-", r"\1: "),  # otter-a river mammal
    r"[^\d,;|]*?\w  ++[^\W\d]": (r"(?<=\w)  ++", "   "),  # otter  a river mammal
}
_PROSE = (
    r"\w++ ++(?=\S++ )(?=[(\[]|.*([(\[]|\.$|\b(an?|the|to|of|or|in|with|eine?[rsmn]?|der|die|das|une?|el|l[ae])\b))"
)
_HEADING = r"(?m)^({} .*\w.*|\[\w[\w ]+\]|([-=*])\2++ \w[\w ]+ \2++)$"
_UNDERLINED = re.compile(r"(?m)^\w[\w ]*+(?=\n[-=]{3,}+\n++\w.*+\n(?![-=]))")
# In a book: a line in bold above a plain one, or a line above indented ones that are not prose.
_BOOK_HEADING = r"(?m)^(\*\*\w[\w ]*+\*\*(?=\n++[^*\n])|[^\W\d][\w ]*+(?=(\n[ \t]++\w++( \w++)?$){2}))$"
_FORM_FIELD = re.compile(r"(?im)^ *+(?:name|date|class|teacher|score) *+(?::|:? *+___.*+) *+$")


class WordFile(NamedTuple):
    entries: list[Entry]
    skipped: list[Skipped]
    notes: list[str]
    layout: Layout  # for what its other columns say
    title: str = ""
    inflected: Sequence[str] = ()


def read_word_file(source: Source, options: Options) -> WordFile:
    name, nothing = source.name, Layout(source.name, [], None, [])
    if options.column is None:
        check_kind(source, KIND)
    if is_hunspell(source):
        found, inflected, notes = read_hunspell(source, options.language, options.encoding)
        return WordFile([Entry(*entry) for entry in found], [], notes, nothing, inflected=inflected)
    text, notes = ("", []) if source.is_workbook else decode(source, options.language, options.encoding)
    if options.phrases:
        check_limit(name, sum(map(text.count, "\n,;\t|")), MAX_ENTRIES, "lines and cells")
        check_limit(name, len(text), 20 * MAX_ENTRIES, "characters")
    if source.suffix in SCRIPTS or looks_like_script(text):
        return WordFile(_read_script(name, text, options.column), [], notes, nothing)
    layout, skipped = _without_frame(read_layout(source, text, options))
    if options.phrases:
        check_limit(name, sum(len(row.cells) for row in layout.body), MAX_ENTRIES, "cells")
    columns = find_columns(layout, options)
    if options.column is None and (note := _header_note(layout)):
        notes.append(note)
        if options.phrases and layout.header and not layout.known_names:  # a puzzle's words have no notes to look in
            warn(f"In {name}, {note}")
    entries = list(entries_in(layout, columns, skipped))
    if entries and header_key(entries[0].text) in WORD_NAMES and header_key(entries[0].clue) in CLUE_NAMES:
        del entries[0]  # Word: Definition
    title = layout.titles[0].text.rstrip(":") if layout.titles else ""
    if options.phrases and columns.theme is None and not columns.topped:
        above = [Entry(row.line, row.text.rstrip(":") + ":") for row in layout.titles]
        starts = _block_starts(layout, text)
        title, entries = under_headings(name, above + entries, starts, options.book)
    if options.phrases and columns.clue is None:
        _check_clues(name, entries)
    return WordFile(entries, skipped, notes, layout, title)


def _check_clues(name: str, entries: list[Entry]) -> None:
    """Refuse a typed list whose clues may come first, or may run on to a second line."""
    phrases = [entry for entry in entries if entry.text.count(" ") > 1]
    doubtful = [entry for entry in phrases if entry.clue.isalpha()]
    if 2 * len(doubtful) <= len(entries):
        doubtful = [entry for entry in phrases if entry.text[0].islower() and not entry.clue and not entry.mark]
    if doubtful and mostly([bool(entry.clue) for entry in entries]):
        raise WordlabError(
            f"Line {doubtful[0].line} of {name}: {brief(doubtful[0].text)} could be an entry or a clue. Put each "
            "entry before its clue on one line, or use a table with the columns Word and Clue."
        )


def read_layout(source: Source, text: str, options: Options) -> Layout:
    """Text is a table if it has a header, or a separator other than commas in most lines. Else it is a typed list."""
    name, spreadsheet = source.name, source.is_workbook or source.suffix in SPREADSHEETS
    if source.is_workbook or source.suffix == ".json" or looks_like_json(text):
        rows = read_table(source, options.language, options.encoding, options.sheet, lists=options.book).rows
        return find_layout(name, rows, options, spreadsheet)
    if options.phrases:
        heading = _HEADING.format("#++" if options.book or source.suffix == ".md" else "##++")  # one # is a comment too
        text = re.sub(heading, _as_heading, _FORM_FIELD.sub("", text))
        text = _UNDERLINED.sub(_as_heading, text) if _UNDERLINED.match(text) else text  # else they only part the list
        text = re.sub(_BOOK_HEADING, _as_heading, text) if options.book else text
    sample = [REMARK.sub("", line) for line in text[:20_000].split("\n") if holds_data(line)]
    is_list, delimiter = mostly(list(map(is_item, sample))), find_delimiter(sample)
    is_prose = not spreadsheet and "\t" not in text[:20_000] and len(sample) > 1
    if is_prose and (marked := _with_separators(text, sample, options.phrases, is_list)) is not None:
        text, delimiter = marked, None
    if delimiter == " " and options.phrases:
        is_one_line = len(sample) == 1 and (len(sample[0].split()) > 2 or options.typed) and '"' not in text
        delimiter = " " if is_one_line and "\n" not in text.strip() else None
    if delimiter and not (delimiter == " " and is_list):
        rows = text_rows(name, REMARK.sub("", text) if delimiter == " " and "#" in text else text, delimiter)
        layout = find_layout(name, rows, options, spreadsheet)
        if layout.header or not (is_list or (delimiter == "," and not spreadsheet)):
            return layout
    return find_layout(name, list_rows(name, text), options, spreadsheet)


def _as_heading(line: re.Match[str]) -> str:
    return '"{}:"'.format(line[0].strip('#*[]=-:" '))


def list_rows(name: str, text: str) -> list[Row]:
    return text_rows(name, re.sub("[\v\f\x85\u2028\u2029]", "\n", text), cut_line)


def _with_separators(text: str, lines: list[str], phrases: bool, is_list: bool) -> str | None:
    """The text with a separator before each clue, if its first lines have clues without one."""
    is_prose = mostly([bool(re.match(r" *+(?=[^\W\d]).*?\w \w++ \w", line[:300])) for line in lines[1::2]])
    if phrases and len(lines) > 3 and is_prose and all(re.fullmatch(_SHORT_LINE, line) for line in lines[::2]):
        return re.sub(rf"(?m)^{_SHORT_LINE}(\n\s*+)(\w.*)", r"\1: \3\2", text)  # each on the line below
    signs = _UNMARKED if phrases else _UNMARKED | {_PROSE: (_WORD, r"\1: ")}  # a puzzle's entries may be prose
    for sign, (end, separator) in () if is_list else signs.items():
        if mostly([bool(re.match(sign, line.strip()[:300])) for line in lines]):
            return re.sub(end, separator, text)
    return None


def entries_in(layout: Layout, columns: Columns, skipped: list[Skipped]) -> Iterator[Entry]:
    """A theme holds until the next, as in merged cells. Cells outside the table's columns are added to `skipped`."""
    words, clue_at, theme_at, topped = columns
    rows, width, theme = layout.body, len(layout.names), ""
    if topped:
        top, *rows = layout.table
    inside = {*(words or ()), *range(width), *layout.filled_columns(), theme_at}
    runs_on = theme_at is not None and width - 1 in (words or ())  # a theme's row may hold more words
    marks = numbering(row.cell(words[0] if words else 0) for row in rows[:200])
    # Where each theme has one row, a cell may hold its whole list.
    themes = {row.cell(theme_at) for row in rows} - {""} if theme_at is not None else ()
    has_lists = clue_at is None and len(themes) == len(rows)
    for before, row in zip([*rows[:1], *rows], rows, strict=False):
        if topped and row.line > before.line + 1 and stand_out(row.text.split(", "), before.text.split(", ")):
            top = row  # more themes, below a blank row
            continue
        if len(row.cells) == 1 and theme_at is None and not topped:
            entry = split_entry(row.line, row.cells[0], marks)
            if entry.text and (not words or words[0] == 0 or entry.text.endswith(":")):  # a heading is at the left
                yield entry
                continue
        places, clue = words or [at for at in range(len(row.cells)) if at != theme_at], ""
        if clue_at is not None:  # the last column runs on over commas that nobody quoted
            ends = range(clue_at, len(row.cells) if clue_at >= width - 1 else clue_at + 1)
            clue = ", ".join(filter(None, map(row.written, ends)))
        if theme_at is not None:
            title = row.written(theme_at)
            number = re.fullmatch(r"(\d++)([.,]0)?", title)  # pandas writes 1.0
            theme = f"{layout.header.cell(theme_at)} {number[1]}" if layout.header and number else title or theme
            if row.filled == 1 and title:
                continue
            places = [*places, *range(width, len(row.cells))] if runs_on else places
        if words and not runs_on and (clue_at is None or clue_at < width - 1):
            outside = (cell for at, cell in enumerate(row.cells) if cell and at not in inside)
            skipped += [Skipped(row.line, cell, "outside the columns") for cell in outside]
        if len(places) == 1 and words and not row.cell(places[0]):
            skipped.append(Skipped(row.line, row.text, "empty"))
        for at in places:
            for cell in _listed_in(row.cell(at), len(places) == 1) if has_lists else [row.cell(at)]:
                entry = split_entry(row.line, cell, marks)
                if clue or theme or topped:
                    text = cell if clue and entry.clue else entry.text.rstrip(":")  # two clues are a fault
                    entry = Entry(row.line, text, clue or entry.clue, top.written(at) if topped else theme, entry.mark)
                if entry.text:
                    yield entry


def _listed_in(cell: str, is_all: bool) -> list[str]:
    """Spaces part the words too, where a theme would else have one long entry."""
    cells = [tidy(one) for one in cut_line(cell.strip("[]"))]
    return cell.split() if is_all and cells == [cell] and re.fullmatch(r"\w++( \w++){2,}", cell) else cells


def _block_starts(layout: Layout, text: str) -> set[int]:
    """The lines that follow a blank one. A comment is not blank."""
    lines, filled = text.split("\n"), {row.line for row in layout.body}
    gaps = (line for line in filled if line - 1 not in filled)
    return {line for line in gaps if not 2 <= line <= len(lines) or not lines[line - 2].strip(' \t,;"-=_*')}


def _read_script(name: str, text: str, wanted: str | int | None) -> list[Entry]:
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
    return [Entry(*entry) for entries in chosen for entry in entries]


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


def _header_note(layout: Layout) -> str | None:
    """Say which way a doubtful first row was taken."""
    if layout.header and layout.known_names < 2:
        return f"{brief(layout.header.text)} was taken as a header."
    if not layout.header and layout.body and header_key(first := layout.body[0].text) in WORD_NAMES:
        return f"{brief(first)} was taken as a word. If it is a header, `pass column={brief(first)}`."
    return None
