"""Find the words, and what is said about them, in a user's file."""

from __future__ import annotations

import math
import re
from numbers import Integral
from typing import NamedTuple

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.source import Source, decode
from wordlab._files.table import Row, Table, header_key, is_number, parse_numbers, read_table
from wordlab._files.write import check_version
from wordlab.words._familiarity import COLUMNS, Scale, column_scale, wordfreq_scale
from wordlab.words._sifting import Skipped
from wordlab.words._text import fault, fold

FORMAT_VERSION = 1
FLAGS = ("familiar", "inflected", "blocked")
_WORD_HEADERS = {"word", "words", "term", "entry", "headword", "wort", "wörter", "mot", "palabra", "слово", "kata"}
_KNOWN_HEADERS = {*_WORD_HEADERS, *COLUMNS, *FLAGS}
_BLANKS = ("", "-", "na", "n/a", "#n/a", "nan", "null")
_WHOLE = {"count": True, "occurrences": True, "rank": True, "level": True, "zipf": False}
_YES = {"true", "yes", "y", "1", "1.0", "x", "wahr", "ja", "vrai", "oui"}
_NO = {"false", "no", "n", "0", "0.0", "falsch", "nein", "faux", "non"}


class WordFile(NamedTuple):
    """The entries as (line, text), and the other columns in step with them."""

    entries: list[tuple[int, str]]
    skipped: list[Skipped]
    notes: list[str]
    score_column: str | None = None
    scores: list[float | None] | None = None
    flags: dict[str, list[bool | None]] | None = None
    saved: dict[str, str] | None = None  # what `Lexicon.save` wrote about the whole list


class Options(NamedTuple):
    language: str
    column: str | int | None
    familiarity: str | int | None
    encoding: str | None
    sheet: str | None
    phrases: bool = False  # whether an entry may hold spaces


def read_word_file(source: Source, options: Options) -> WordFile:
    if source.suffix == ".dic":
        return _read_hunspell(source, options)
    table = read_table(source, options.language, options.encoding, options.sheet, remarks=True, phrases=options.phrases)
    header, above, body = _split_header(source, table.rows, options)
    skipped = [Skipped(row.line, row.text, "above the header") for row in above]
    if header:
        skipped.append(Skipped(header.line, header.text, "header"))
    names = [header_key(cell) for cell in header.cells] if header else []
    table = table._replace(rows=body)

    column = _word_column(table, names, options.column, options.phrases)
    if column is None:
        return WordFile([(row.line, cell) for row in body for cell in row.cells if cell], skipped, table.notes)
    # A row that is wider than the rest holds more than one entry, or a broken one.
    width = max(len(names), sorted(len(row.cells) for row in body)[len(body) // 2] if body else 0, column + 1)
    skipped += [Skipped(row.line, cell, "beyond the last column") for row in body for cell in row.cells[width:] if cell]
    entries = [(row.line, row.cell(column)) for row in body]
    saved = None
    if "format_version" in names and body:
        saved = {name: next(filter(None, (row.cell(at) for row in body)), "") for at, name in enumerate(names)}
        check_version(table.name, saved["format_version"], FORMAT_VERSION)
    flags = {name: _read_flags(table, name, names.index(name)) for name in FLAGS if name in names}
    wanted = "familiarity" if saved and options.familiarity is None else options.familiarity
    score_column, scores = _read_scores(table, names, wanted)
    if scores and _is_total(entries, scores):
        skipped.append(Skipped(*entries.pop(), "the sum of the rows above"))
    return WordFile(entries, skipped, table.notes, score_column, scores, flags, saved)


def file_facts(
    file: WordFile, rows: dict[str, int], language: str, own_scale: bool
) -> tuple[Scale, dict[str, dict[str, bool]]]:
    """The scale and the flags that a file gives its words."""
    scale = wordfreq_scale()
    if file.score_column and file.scores:
        scored = zip((fold(text, language) for _, text in file.entries), file.scores, strict=False)
        scale = column_scale(file.score_column, ((w, s) for w, s in scored if w in rows and s is not None))
    overrides = {
        flag: {word: verdict for word, row in rows.items() if (verdict := verdicts[row]) is not None}
        for flag, verdicts in (file.flags or {}).items()
    }
    if file.saved:
        overrides.setdefault("blocked", {}).update(dict.fromkeys(file.saved.get("also_blocked", "").split(), True))
        marks = overrides.pop("familiar", {})
        if not own_scale:
            threshold = parse_numbers([file.saved.get("familiar_from", "")], "familiar_from", whole=False)[0]
            scale = Scale(
                file.saved.get("scale") or scale.name, scale.scores or {}, math.inf if threshold is None else threshold
            )
            # Only the marks that go against the scale were made by hand.
            overrides["familiar"] = {
                word: mark
                for word, mark in marks.items()
                if mark != (scale.score(word, language) >= scale.familiar_from)
            }
    return scale, overrides


def _read_hunspell(source: Source, options: Options) -> WordFile:
    text, notes = decode(source, options.language, options.encoding)
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if lines and lines[0][1].isdigit():
        del lines[0]
    entries = [(number, re.split(r"/|\t| \w\w:", line)[0]) for number, line in lines if line[0] not in "#/"]
    note = "This is a Hunspell dictionary. Its affixes are not expanded, so most inflected forms are missing."
    return WordFile(entries, [], [*notes, note])


def _split_header(source: Source, rows: list[Row], options: Options) -> tuple[Row | None, list[Row], list[Row]]:
    """The header if there is one, the rows above it, and the rows below."""
    asked = {header_key(name) for name in (options.column, options.familiarity) if isinstance(name, str)}
    tabular = source.suffix in (".csv", ".tsv", ".xlsx")
    for index, row in enumerate(rows[:20]):
        below = rows[index + 1 : index + 50]
        if _is_header(row, below, asked, tabular):
            upper_of_two = not _keys(row) & _KNOWN_HEADERS and below and _keys(below[0]) & _WORD_HEADERS
            if not (upper_of_two and _is_header(below[0], below[1:], asked, tabular)):
                return row, rows[:index], rows[index + 1 :]
        elif not _is_title(row, below) or (options.phrases and not tabular):
            break
    return None, [], rows


def _keys(row: Row) -> set[str]:
    return {header_key(cell) for cell in row.cells if cell}


def _is_header(row: Row, below: list[Row], asked: set[str], tabular: bool) -> bool:
    keys = _keys(row)
    if row.line == 0 or keys & asked:  # line 0 has the keys of JSON records
        return True
    if any(is_number(cell) or (cell and cell.lower() in _BLANKS) for cell in row.cells):
        return False
    if len(keys) == 1 and _mostly([len(_keys(other)) > 1 for other in below]) and not keys & _WORD_HEADERS:
        return False
    if len(keys) > 1 and below and keys & {"clue", "hint", "definition"} and tabular:
        return True
    # WORD is a word too. Alone, it is a header only in a spreadsheet's file.
    if keys & _WORD_HEADERS and ((tabular and (below or len(keys) == 1)) or len(keys & _KNOWN_HEADERS) > 1):
        return True
    columns = ([other.cell(at) for other in below if other.cell(at)] for at, cell in enumerate(row.cells) if cell)
    return len(keys) > 1 and any(_mostly([is_number(cell) for cell in column]) for column in columns)


def _is_title(row: Row, below: list[Row]) -> bool:
    """Whether a row could be a line of text above a table, and not its data."""
    filled = sum(map(bool, row.cells))
    narrower = _mostly([sum(map(bool, other.cells)) > filled for other in below])
    return narrower or all(fault(cell) for cell in row.cells)


def _is_total(entries: list[tuple[int, str]], scores: list[float | None]) -> bool:
    """Whether the last row is a spreadsheet's sum of the others."""
    if len(entries) < 3 or scores[-1] is None or entries[-1][1].lower() not in ("total", "sum"):
        return False
    return math.isclose(scores[-1], sum(filter(None, scores[:-1])))


def _mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _find_column(table: Table, names: list[str], option: str, wanted: str | int) -> int:
    width = max([len(names), *(len(row.cells) for row in table.rows)])
    if isinstance(wanted, str) and header_key(wanted) in names:
        return names.index(header_key(wanted))
    if isinstance(wanted, Integral) and 0 <= int(wanted) < width:
        return int(wanted)
    have = f"Its columns are {listed([repr(name) for name in names], 12)}" if names else "It has no header"
    raise WordlabError(
        f"{table.name} has no column {brief(wanted)}. {have}; {option}= also takes a position from 0 to {width - 1}."
    )


def _word_column(table: Table, names: list[str], wanted: str | int | None, phrases: bool) -> int | None:
    """The column of words, or None where every cell is one."""
    if wanted == "*":
        return None
    if wanted is not None:
        return _find_column(table, names, "column", wanted)
    candidates = [index for index, name in enumerate(names) if name in _WORD_HEADERS]
    sample = table.rows[:: max(1, len(table.rows) // 200)]
    if not candidates:
        for column in range(max((len(row.cells) for row in sample), default=0)):
            cells = [row.cell(column) for row in sample if row.cell(column)]
            is_flag = column < len(names) and names[column] in FLAGS
            if _mostly([not fault(cell) for cell in cells]) and 2 * len(cells) >= len(sample) and not is_flag:
                candidates.append(column)
    widths = {sum(map(bool, row.cells)) for row in sample}
    if (
        phrases
        and not names
        and (len(table.rows) == 1 or (len(widths) > 1 and not any(map(is_number, sample[0].cells))))
    ):
        return None
    if len(candidates) <= 1:
        return candidates[0] if candidates else 0
    # Words may run on in lines. Unless they are on one, in order or of one length, those could be definitions.
    cells = [cell.lower() for row in table.rows for cell in row.cells if cell]
    is_run = len(table.rows) == 1 or (
        len(candidates) > 2 and (cells == sorted(cells) or len(set(map(len, cells))) == 1)
    )
    if (is_run or phrases) and not names:
        return None
    shown = [repr(names[c]) if c < len(names) else f"{c} ({sample[0].cell(c)!r}, ...)" for c in candidates]
    raise WordlabError(
        f"In {table.name} the words could be in column {' or '.join(shown[:6])}. "
        "Choose one with column=, or take every cell with column='*'."
    )


def _read_scores(
    table: Table, names: list[str], wanted: str | int | None
) -> tuple[str | None, list[float | None] | None]:
    chosen = wanted if wanted is not None else next((name for name in COLUMNS if name in names), None)
    if chosen is None and not names:
        _warn_of_unused_numbers(table)
    if chosen is None or chosen == "wordfreq":
        return None, None
    column = _find_column(table, names, "familiarity", chosen)
    name = names[column] if column < len(names) else f"column {column}"
    cells = [row.cell(column) for row in table.rows]
    scores = parse_numbers(cells, f"The column {name!r} of {table.name}", _WHOLE.get(name))
    for row, cell, score in zip(table.rows, cells, scores, strict=True):
        is_data = not all(fault(other) for other in row.cells) and header_key(cell) != name
        if score is None and is_data and cell.lower() not in _BLANKS:
            raise WordlabError(
                f"Line {row.line} of {table.name}: {brief(cell)} in the column {name!r} is not a number. "
                "Mend it, or ignore the column with familiarity='wordfreq'."
            )
    # Lists often give every word a 1, which says nothing.
    return (None, None) if wanted is None and len(scores) > 1 and len(set(scores)) == 1 else (name, scores)


def _warn_of_unused_numbers(table: Table) -> None:
    """Without a header they could be counts, ranks or lengths. Numbers before the words just number the rows."""
    sample = table.rows[:200]
    if _mostly([not fault(row.cell(0)) and is_number(row.cell(1)) for row in sample]):
        warn(
            f"{table.name} has numbers beside its words, but no header says what they are. If they are "
            "frequencies, pass familiarity=1. To do without them, pass familiarity='wordfreq'."
        )


def _read_flags(table: Table, name: str, column: int) -> list[bool | None]:
    flags: list[bool | None] = []
    for row in table.rows:
        cell = row.cell(column).lower()
        if cell and cell not in _YES and cell not in _NO:
            raise WordlabError(
                f"Line {row.line} of {table.name}: {brief(cell)} in the column {name!r} must be yes or no."
            )
        flags.append(cell in _YES if cell else None)
    return flags
