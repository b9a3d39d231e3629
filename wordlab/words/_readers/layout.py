"""Find the header of a table of words, and the column that holds them. docs/reading.md gives the same rules."""

from __future__ import annotations

from collections.abc import Collection
from numbers import Integral
from typing import NamedTuple

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.numbers import is_number
from wordlab._files.table import Row, header_key, mostly
from wordlab.words._readers.sifting import FLAGS, MARKS
from wordlab.words._text import fault

# Columns that are taken as familiarity without being asked, in order of preference.
SCORE_NAMES = ("familiarity", "zipf", "level", "frequency", "freq", "count", "occurrences", "rank")
WORD_NAMES = {"word", "words", "term", "entry", "headword", "wort", "wörter", "mot", "palabra", "слово", "kata"}
_CLUE_NAMES = {"clue", "clues", "hint", "definition", "meaning", "description"}
_OTHER_NAMES = {*_CLUE_NAMES, *SCORE_NAMES, *FLAGS, *MARKS}
_KNOWN_NAMES = WORD_NAMES | _OTHER_NAMES
BLANKS = ("", "-", "na", "n/a", "#n/a", "nan", "null")
_TOP = 20  # rows in which the header is looked for


class Layout(NamedTuple):
    """A table's rows, parted into titles, the header if there is one, and the body."""

    name: str
    titles: list[Row]
    header: Row | None
    body: list[Row]

    @property
    def names(self) -> list[str]:
        return [header_key(cell) for cell in self.header.cells] if self.header else []

    @property
    def sample(self) -> list[Row]:
        return self.body[:: max(1, len(self.body) // 200)]

    @property
    def known_names(self) -> int:
        return len(_KNOWN_NAMES.intersection(self.names))

    def filled_columns(self) -> list[int]:
        """Those with something in most rows."""
        sample = self.sample
        width = sorted(len(row.cells) for row in sample)[len(sample) // 2] if sample else 0
        return [at for at in range(width) if mostly([bool(row.cell(at)) for row in sample])]

    def find(self, option: str, wanted: str | int) -> int:
        """The column that an option names."""
        names = self.names
        width = max([len(names), *(len(row.cells) for row in self.body)])
        if isinstance(wanted, str) and header_key(wanted) in names:
            return names.index(header_key(wanted))
        if isinstance(wanted, Integral) and 0 <= int(wanted) < width:
            return int(wanted)
        have = f"Its columns are {listed([brief(name) for name in names], 12)}" if names else "It has no header"
        raise WordlabError(
            f"{self.name} has no column {brief(wanted)}. {have}; "
            f"{option}= also takes a position from 0 to {max(0, width - 1)}."
        )


def is_entry(cell: str, phrases: bool) -> bool:
    return any(map(str.isalpha, cell)) and not is_number(cell) if phrases else not fault(cell)


def find_layout(name: str, rows: list[Row], asked: Collection[str], spreadsheet: bool, phrases: bool) -> Layout:
    """The header is the row with a name that was `asked` for; else the first, below any titles, that looks like one."""
    top = range(min(_TOP, len(rows)))
    # Line 0 has the keys of JSON records.
    found = next((at for at in top if rows[at].line == 0 or not _keys(rows[at]).isdisjoint(asked)), None)
    for at in top if found is None else ():
        row, below = rows[at], rows[at + 1 : at + 50]
        if _names_columns(row, below, spreadsheet):
            found = at
            break
        if found is not None:
            break
        if _heads_numbers(row, below):
            found = at  # unless it only groups the columns that the next row names
        elif not _is_title(row, below, phrases):
            break
    return Layout(name, [], None, rows) if found is None else Layout(name, rows[:found], rows[found], rows[found + 1 :])


def _keys(row: Row) -> set[str]:
    return {header_key(cell) for cell in row.cells if cell}


def _is_all_text(row: Row) -> bool:
    return not any(cell and (is_number(cell) or cell.lower() in BLANKS) for cell in row.cells)


def _names_columns(row: Row, below: list[Row], spreadsheet: bool) -> bool:
    """Whether a row has a known name for the words or their clues. Those are words too, so it takes a second sign."""
    keys = _keys(row)
    if len(keys) == 1:
        return keys <= WORD_NAMES and (spreadsheet or not row.cells[0])
    if keys.isdisjoint(WORD_NAMES | _CLUE_NAMES) or not _is_all_text(row):
        return False
    two_names = bool(keys & WORD_NAMES) and len(keys & _KNOWN_NAMES) > 1
    return two_names or mostly([spreadsheet or len(other.cells) == len(row.cells) for other in below])


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    if not below or len(_keys(row)) < 2 or not _is_all_text(row):
        return False
    columns = ([other.cell(at) for other in below if other.cell(at)] for at, cell in enumerate(row.cells[:100]) if cell)
    return any(mostly([is_number(cell) for cell in column]) for column in columns)


def _is_title(row: Row, below: list[Row], phrases: bool) -> bool:
    """Whether a row could stand above a table: it is narrower, a blank line sets it off, or it holds no entry."""
    filled = sum(map(bool, row.cells))
    narrower = mostly([sum(map(bool, other.cells)) > filled for other in below])
    set_off = len(below) > 1 and below[0].line - row.line > 1 == below[1].line - below[0].line
    return narrower or set_off or not any(is_entry(cell, phrases) for cell in row.cells)


def word_column(layout: Layout, wanted: str | int | None, phrases: bool) -> int | None:
    """The column that is wanted, or named for words, or the only one that holds them. None stands for every cell."""
    if wanted is not None:
        return None if wanted == "*" else layout.find("column", wanted)
    names, sample = layout.names, layout.sample
    if not names and (len(sample) == 1 or phrases) and _is_loose(sample):
        return None
    candidates = [at for at, name in enumerate(names) if name in WORD_NAMES] or [
        at
        for at in layout.filled_columns()
        if mostly([is_entry(row.cell(at), phrases) for row in sample if row.cell(at)])
        and not (at < len(names) and names[at] in _OTHER_NAMES)
    ]
    if len(candidates) <= 1:
        return candidates[0] if candidates else 0
    if not names and (len(sample) == 1 or (len(candidates) > 2 and _runs_on(layout.body))):
        return None
    shown = [
        brief(names[at]) if at < len(names) and names.count(names[at]) == 1 else f"{at} ({brief(sample[0].cell(at))})"
        for at in candidates[:6]
        if sample
    ]
    raise WordlabError(
        f"In {layout.name} the words could be in column {' or '.join(shown or map(str, candidates[:6]))}. "
        "Choose one with `column=`, or take every cell with `column='*'`."
    )


def _is_loose(rows: list[Row]) -> bool:
    """Whether entries were typed on one line, or any number to a line, with no numbers beside them."""
    uneven = len(rows) == 1 or len({sum(map(bool, row.cells)) for row in rows}) > 1
    return uneven and not mostly([any(map(is_number, row.cells)) for row in rows])


def _runs_on(rows: list[Row]) -> bool:
    """Whether the words of a list were wrapped into lines: they are in order, or all of one length."""
    cells = [cell.lower() for row in rows for cell in row.cells if cell]
    return cells == sorted(cells) or len(set(map(len, cells))) == 1
