"""Find the header of a table of words, and what its columns hold. docs/reading.md gives the same rules."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from numbers import Integral
from typing import NamedTuple

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.numbers import BLANKS, is_number
from wordlab._files.table import Row, header_key, mostly
from wordlab.words._readers.entry import split_entry
from wordlab.words._readers.headings import stand_out
from wordlab.words._readers.sifting import FLAGS, MARKS
from wordlab.words._text import fault

# Columns that are taken as familiarity without being asked, in order of preference.
SCORE_NAMES = ("familiarity", "zipf", "level", "frequency", "freq", "count", "occurrences", "rank")
WORD_NAMES = {"word", "words", "term", "entry", "headword", "wort", "wörter", "mot", "palabra", "слово", "kata"}
CLUE_NAMES = {"clue", "clues", "hint", "definition", "meaning", "description", "hinweis"}
NOTE_NAMES = {"note", "notes", "remark", "remarks", "comment", "comments"}
_REMARK_NAMES = {*NOTE_NAMES, "pos", "part_of_speech", "difficulty", "length", "status"}
_OTHER_NAMES = {*CLUE_NAMES, *SCORE_NAMES, *FLAGS, *MARKS, *_REMARK_NAMES}
_KNOWN_NAMES = WORD_NAMES | _OTHER_NAMES
_WORDS = re.compile(r"(spelling|vocab\w*|hidden)_words?|words?_?(list|\d+)|answers?|vocabulary")
_THEME = re.compile(r"(\w+_|sub)?(th[eè]m[ea]s?|topic|category|title|tema|тема)(_name)?")
_PARTS = r"(puzzle|week|day|unit|lesson|chapter|list|(\w+_)?group|page|set|section)"
_PART = re.compile(rf"{_PARTS}(_?(name|number|no\.?|id|#))?")
_ROW_LABEL = re.compile(r"(?i)(word ?)?#?(\d{1,4})\.?")
_TOP = 20  # rows in which the header is looked for


class Options(NamedTuple):
    language: str = "en"
    column: str | int | None = None
    familiarity: str | int | None = None
    encoding: str | None = None
    sheet: str | None = None
    phrases: bool = False  # whether the entries are a puzzle's, which may hold spaces and stand under headings
    book: bool = False  # whether to look for themes that no header names
    typed: bool = False  # whether it is an argument's text, where a cell in doubt is an entry


class Columns(NamedTuple):
    words: Sequence[int] | None  # None stands for every cell
    clue: int | None = None
    theme: int | None = None
    topped: bool = False  # whether each column is a theme, which its first cell names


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
    def table(self) -> list[Row]:
        """The rows from the first with several cells, be that a header or not."""
        return list(dropwhile(lambda row: row.filled < 2, [*filter(None, [self.header]), *self.body]))

    @property
    def known_names(self) -> int:
        return sum(name in _KNOWN_NAMES or _is_book_name(name) for name in set(self.names))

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


def _is_book_name(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_WORDS, _THEME, _PART))


def _is_entry(cell: str, phrases: bool) -> bool:
    text = split_entry(0, cell).text
    return any(map(str.isalpha, text)) and not is_number(cell) if phrases else not fault(text)


def find_layout(name: str, rows: list[Row], options: Options, spreadsheet: bool) -> Layout:
    """The header is the row with a name that an option gives; else the first, below any titles, that looks like one."""
    asked = {header_key(one) for one in (options.column, options.familiarity) if isinstance(one, str)}
    asked -= {"", "wordfreq"}
    rows = _without_row_labels(rows) if options.book and options.column is None else rows
    top = range(min(_TOP, len(rows)))
    # Line 0 has the keys of JSON records.
    found = next((at for at in top if rows[at].line == 0 or not _keys(rows[at]).isdisjoint(asked)), None)
    for at in top if found is None else ():
        row, below = rows[at], rows[at + 1 : at + 50]
        if _names_columns(row, below, spreadsheet, options.typed):
            found = at
            break
        if found is not None:
            break
        if _heads_numbers(row, below) or (options.book and _heads_themes(row, below)):
            found = at  # unless it only groups the columns that the next row names
        elif not _is_title(row, below, options.phrases):
            break
    return Layout(name, [], None, rows) if found is None else Layout(name, rows[:found], rows[found], rows[found + 1 :])


def _without_row_labels(rows: list[Row]) -> list[Row]:
    """Without a first column that only counts the rows of a wide table, as 1, 2, 3 or Word 1, Word 2 do."""
    labels = [label for row in rows if (label := _ROW_LABEL.fullmatch(row.cells[0]))]
    counts = len(labels) >= max(2, len(rows) - 1) and all(int(one[2]) == n for n, one in enumerate(labels, 1))
    if not counts or len(rows[0].cells) < 3:
        return rows
    # Numbers are themselves the themes under a name such as Week, or where no other name stands beside them.
    if not labels[0][1] and (_is_book_name(header_key(rows[0].cells[0])) or not rows[0].cells[1][:1].isupper()):
        return rows
    return [Row(row.line, row.cells[1:], row.originals[1:]) for row in rows if any(row.cells[1:])]


def _keys(row: Row) -> set[str]:
    return {header_key(cell) for cell in row.cells if cell}


def _is_all_text(row: Row) -> bool:
    return not any(cell and (is_number(cell) or cell.lower() in BLANKS) for cell in row.cells)


def _names_columns(row: Row, below: list[Row], spreadsheet: bool, typed: bool) -> bool:
    """Whether a row has a known name for words, clues or themes. Those are words too, so it takes a second sign."""
    keys = _keys(row)
    if typed and not below:
        return False
    if len(keys) == 1:
        return keys <= WORD_NAMES and (spreadsheet or not row.cells[0])
    known = {key for key in keys if key in WORD_NAMES | CLUE_NAMES or _WORDS.fullmatch(key) or _THEME.fullmatch(key)}
    if not known or not _is_all_text(row) or ((typed or not below) and keys.isdisjoint(WORD_NAMES | CLUE_NAMES)):
        return False
    two_names = bool(keys & WORD_NAMES) and len(known | (keys & _KNOWN_NAMES)) > 1
    return two_names or mostly([spreadsheet or len(other.cells) == len(row.cells) for other in below])


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    if not below or len(_keys(row)) < 2 or not _is_all_text(row):
        return False
    columns = ([other.cell(at) for other in below if other.cell(at)] for at, cell in enumerate(row.cells[:100]) if cell)
    return any(mostly([is_number(cell) for cell in column]) for column in columns)


def _heads_themes(row: Row, below: list[Row]) -> bool:
    """Whether its first cell alone is not repeated."""
    themes = Counter(other.cell(0) for other in below)
    are_repeated = len(below) > 3 and "" not in themes and 2 * len(themes) <= len(below)
    return are_repeated and row.filled > 1 and row.cell(0) not in themes


def _is_title(row: Row, below: list[Row], phrases: bool) -> bool:
    """Whether a row could stand above a table: it is narrower, a blank line sets it off, or it holds no entry."""
    narrower = mostly([other.filled > row.filled for other in below])
    set_off = len(below) > 1 and below[0].line - row.line > 1 == below[1].line - below[0].line
    return narrower or set_off or not any(_is_entry(cell, phrases) for cell in row.cells[:100])


def find_columns(layout: Layout, options: Options) -> Columns:
    """The words are in the column that is wanted, or is named for them, or is the only one that could hold them."""
    names, sample = layout.names, layout.sample
    if options.column == "*" or (not names and len(sample) == 1 and options.column is None and _is_loose(sample)):
        return Columns(None)
    named = [at for at, name in enumerate(names) if name in WORD_NAMES]
    named = named or [at for at, name in enumerate(names) if _WORDS.fullmatch(name)]
    named = named if options.column is None else [layout.find("column", options.column)]
    texts = [
        at
        for at in layout.filled_columns()
        if mostly([_is_entry(row.cell(at), options.phrases) for row in sample if row.cell(at)])
        and not (at < len(names) and names[at] in _OTHER_NAMES)
    ]
    theme = _theme_column(layout, named, options.book) if options.phrases else None
    words = named or [at for at in texts if at != theme]
    clue = next((at for at, name in enumerate(names) if name in CLUE_NAMES and at not in words), None)
    if options.phrases and clue is None and not named and len(words) > 1:
        is_third = theme is not None and not names and len(words) == 2
        if is_third or (_length(sample, words[1]) > max(2, _length(sample, words[0]) + 0.5) and len(sample) > 1):
            words, clue = words[:1], words[1]
    if len(words) > 1 and (theme is not None or (named and len({names[at] for at in named}) > 1 and options.phrases)):
        return Columns(words, clue, theme)
    if options.book and theme is None and clue is None and options.column is None and (found := _sideways(layout)):
        return found
    is_plain = not names and not named and theme is None and clue is None
    is_loose = is_plain and options.phrases and (options.typed or _is_loose(sample))
    if options.book and len(sample) > 1 and all(row.filled > 1 and row.cell(0)[:1].isupper() for row in sample):
        is_loose = False  # each row may start with its theme
    if len(words) <= 1 and not is_loose:
        return Columns(words or [0], clue, theme)
    is_numbered = all(split_entry(0, sample[0].cell(at)).mark for at in words) if sample else False
    is_wrapped = len(sample) == 1 or (len(words) > 2 and _runs_on(layout.body))
    if is_loose or (not names and (is_numbered or is_wrapped)):
        return Columns(None)
    shown = [
        brief(names[at]) if at < len(names) and names.count(names[at]) == 1 else f"{at} ({brief(sample[0].cell(at))})"
        for at in words[:6]
        if sample
    ]
    raise WordlabError(
        f"In {layout.name} the words could be in column {' or '.join(shown or map(str, words[:6]))}. "
        "Choose one with `column=`, or take every cell with `column='*'`."
        + " For a book, add a header row such as Theme, Word, or end each theme's name with a colon."
        * options.book
    )


def _length(rows: list[Row], at: int) -> float:
    """The mean number of words in a column's cells."""
    lengths = [len(split_entry(0, row.cell(at)).text.split()) for row in rows if row.cell(at)]
    return sum(lengths) / max(1, len(lengths))


def _theme_column(layout: Layout, words: list[int], book: bool) -> int | None:
    """The column that is named for themes. A book may also have one that repeats itself, or leaves the repeats out."""
    names, rows = layout.names[:100], [row for row in layout.body if any(row.cells[1:])]
    named = [at for pattern in (_THEME, _PART) for at, name in enumerate(names) if pattern.fullmatch(name)]
    counts = {at: len({row.cell(at) for row in layout.body} - {""}) for at in named if at not in words}
    if any(counts.values()):  # of a book's title and a puzzle's, the second
        chosen = max(counts, key=lambda at: (names[at] == "theme" and counts[at] > 1, counts[at]))
        for at in (at for at in counts if book and _PART.fullmatch(names[at])):
            if sum(map(all, {(row.cell(chosen), row.cell(at)) for row in rows})) > counts[chosen]:
                raise WordlabError(
                    f"In {layout.name} both {names[chosen]!r} and {names[at]!r} part the words into puzzles. "
                    "Give each puzzle a name of its own in one of them, or remove the other."
                )
        return chosen
    if book and rows and layout.body[0].cell(0) and not any(row.cell(0) for row in rows):  # each above its words
        return 0
    has_lists = len(words) > 1 or mostly([bool(re.search("[,;]", row.cell(at))) for at in words for row in rows])
    if book and has_lists and 0 not in words and rows and not is_number(rows[0].cell(0)):
        return 0
    for at in range(len(names) or 2) if book and rows else ():
        cells = [row.cell(at) for row in rows]
        if at in words or not cells[0] or (names and names[at] in _OTHER_NAMES) or (at and is_number(cells[0])):
            continue
        filled = list(filter(None, cells))
        runs = 1 + sum(one != other for one, other in pairwise(filled)) if at else len(set(filled))
        is_short = all(cells[: sum(map(bool, cells))]) and not all(cells)  # a list that ends before its neighbours
        if 2 * runs <= len(cells) + (len(cells) > 2) and (runs > 1 or not names) and not is_short:
            return at
    return None


def _sideways(layout: Layout) -> Columns | None:
    """A row or a column for each theme. The themes are told by how they are written, or else by the ragged edge."""
    rows = layout.table
    if len(rows) < 2 or any(is_number(cell) for row in rows[:50] for cell in row.cells):
        return None
    top, left = [cell for cell in rows[0].cells if cell], [row.cell(0) for row in rows]
    inner = [cell for row in rows[1:] for cell in row.cells[1:] if cell]
    could_be_columns = all(below.filled <= above.filled for above, below in pairwise(rows))
    could_be_rows = len(inner) >= len(rows) and all(row.filled > 1 and all(row.cells[: row.filled]) for row in rows)
    by_column, by_row = could_be_columns and stand_out(top, inner), could_be_rows and stand_out(left, inner)
    if by_column == by_row and all(cell[:1].isupper() for cell in top):
        by_column, by_row = could_be_columns and not could_be_rows, could_be_rows and not could_be_columns
        by_column = by_column and rows[-1].filled < len(top)
    if by_column == by_row:
        return None
    if by_row:
        return Columns(None, theme=0)
    lists = [at for at, name in enumerate(rows[0].cells) if not re.fullmatch("(?i)remarks?|comments?", name)]
    for at in lists[:100]:
        name, cells = rows[0].cell(at), [row.cell(at) for row in rows[1:] if row.cell(at)]
        is_prose = _length(rows[1:], at) > _length(rows[1:], 0) + 2
        if not name.endswith(":") and (header_key(name) in _REMARK_NAMES or is_prose or 2 * len({*cells}) < len(cells)):
            raise WordlabError(
                f"In {layout.name} the column {brief(name)} could hold remarks or a theme's words. "
                "Remove it, or end its name with a colon if it is a theme."
            )
    return Columns(lists if len(lists) < len(rows[0].cells) else None, topped=True)


def _is_loose(rows: list[Row]) -> bool:
    """Whether entries were typed on one line, or any number to a line, with no numbers beside them."""
    uneven = len(rows) == 1 or len({row.filled for row in rows}) > 1
    return uneven and not mostly([any(map(is_number, row.cells)) for row in rows])


def _runs_on(rows: list[Row]) -> bool:
    """Whether the words of a list were wrapped into lines: they are in order, or all of one length."""
    cells = [cell.lower() for row in rows for cell in row.cells if cell]
    return cells == sorted(cells) or len(set(map(len, cells))) == 1
