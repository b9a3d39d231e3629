"""Cut a grid's rows into cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set

from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab._files.limits import MAX_CELLS
from wordlab._files.table import tidy
from wordlab.grids._board.spelling import HOLE
from wordlab.words._text import fault, fold, letters, usual_width

Row = Sequence[str]  # a string where every cell is one character
Cutter = Callable[[str, str], Sequence[str]]  # from a run of letters and its language to cells
_IJ = re.compile("([Ĳĳ])")
# A capital, perhaps with a small letter after it. ß has no capital in most fonts, so it stands for one.
_CAPITALISED = r"\p{Lu}\p{M}*(?:(?!ß)\p{Ll}\p{M}*)?|[ß.#]"


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise WordlabError(f"A grid of {rows:,} by {cols:,} is over the limit of {MAX_CELLS:,} cells. Make it smaller.")


def usual_forms(text: str) -> str:
    """`usual_width`, but the one character ĳ stays, since it says that the two letters share a cell."""
    return text if text.isascii() else "".join(p if _IJ.fullmatch(p) else usual_width(p) for p in _IJ.split(text))


def as_row(cells: Sequence[str]) -> Row:
    joined = cells if isinstance(cells, str) else "".join(cells)
    return joined if len(joined) == len(cells) else tuple(cells)


def cut_rows(given: list, language: str, digits: bool = False) -> tuple[Row, ...]:
    """The cells of each row. Where letters run together, the first way to cut them that gives a rectangle is taken."""
    if not given:
        raise WordlabError("The grid is empty: it has no row. Give rows of letters, such as ['cat', 'dog'].")
    check_size(len(given), len(_row(given[0], 1, language, _by_letters, digits)))
    tried: list[list[Row]] = []
    for cutter in _cutters(given):
        rows = [_row(row, number, language, cutter, digits) for number, row in enumerate(given, 1)]
        if len(set(map(len, rows))) == 1:
            if cutter is _by_letters and tried and any(isinstance(row, tuple) for row in tried[0]):
                warn(
                    "Each letter was given a cell of its own, since the rows would differ in length otherwise. "
                    "For cells of two letters, such as Th, put spaces between the cells."
                )
            if any(isinstance(row, tuple) for row in rows):
                _warn_of_doubles(given)
            return _rectangle(rows)
        tried.append(rows)
    return _rectangle(tried[0])


def _warn_of_doubles(given: list) -> None:
    """AA between spaces is more often a key struck twice than a cell of two letters, which would be written Aa."""
    spaced = ((number, row) for number, row in enumerate(given, 1) if isinstance(row, str) and not row.isalpha())
    for number, row in spaced:
        if re.search(r"\w[\s,;|]+\w", row) and (double := re.search(r"(?<![^\s,;|])(\w)\1(?![^\s,;|])", row)):
            return warn(f"In the grid, row {number} has {double[0]!r} in one cell. If that is a slip, mend it.")
    return None


def cut_run(row: str | list[str], language: str) -> Row:
    """The cells of one row by itself, such as the faces of a die."""
    return cut_rows([row], language)[0]


def _cutters(given: list) -> Iterator[Cutter]:
    runs = [tidy(row) for row in given if isinstance(row, str) and not re.search(r"\w[\s,;|]+\w", row)]
    # Cat/Dog has capitals only at the start of its rows, and they mark no cells.
    if any(not run.isupper() and run[1:] != run[1:].lower() for run in runs):
        import regex

        if all(regex.fullmatch(f"(?:{_CAPITALISED})++", run) for run in runs):
            yield _by_capitals
    yield from (_by_letters, by_marks, _by_language, _with_qu)


def _by_capitals(text: str, language: str) -> Sequence[str]:
    """ThEA is Th, E and A."""
    import regex

    return [fold(cell, language) for cell in regex.findall(_CAPITALISED, text)]


def _by_letters(text: str, language: str) -> Sequence[str]:
    if not _IJ.search(text):
        return letters(fold(text, language))
    return [cell for part in _IJ.split(text) for cell in (["ij"] if _IJ.match(part) else letters(fold(part, language)))]


def by_marks(text: str, language: str) -> Sequence[str]:
    """A letter with its marks, so that a conjunct is several cells. Saved puzzles of format 1 are cut so."""
    if text.isascii():
        return fold(text, language)
    import regex

    return [fold(cell, language) for cell in regex.findall(r"(?s).\p{M}*", text)]


def _by_language(text: str, language: str) -> Sequence[str]:
    """In Dutch, IJ is one cell."""
    return letters(fold(text, language), language)


def _with_qu(text: str, language: str) -> Sequence[str]:
    """A board is often written with Qu in one cell. In capitals it would be two."""
    return _by_letters(re.sub("[Qq]u", "q", text), language)


def _row(row: object, number: int, language: str, cutter: Cutter, digits: bool) -> Row:
    cells: Sequence[object]
    if isinstance(row, str):
        row = usual_forms(row)
        text = tidy(row) if row.count('"') == 2 else row.rstrip(",;|\t ")
        if re.match(r" *[,;|\t]", text) is None:
            text = text.strip()
        if "Qu" in text and len(text) > 2 and text.replace("Qu", "Q").isupper():
            text = text.replace("Qu", "Q")
        cells = [text] if text.isalpha() or not text else re.split(r" *[,;|\t] *|\s+", text)
        if len(cells) == 1:
            cells = cutter(tidy(text), language)
        if isinstance(cells, str) and cells.isalpha():
            return cells
    elif isinstance(row, Iterable) and not isinstance(row, Mapping | Set):
        cells = list(row)
    else:
        raise WordlabError(f"In the grid, row {number} is {brief(row)}. Give a string or a list of letters.")
    return as_row([_cell(cell, number, column, language, digits) for column, cell in enumerate(cells, 1)])


def _cell(cell: object, row: int, column: int, language: str, digits: bool) -> str:
    text = fold(tidy(cell), language) if isinstance(cell, str) else ""
    is_empty = not text if isinstance(cell, str) else cell is None or (isinstance(cell, float) and cell != cell)
    if is_empty or text in (HOLE, "#", "qu"):
        return "q" if text == "qu" else HOLE
    if digits and len(text) == 1 and text.isdigit():
        return text
    if fault(text) or len(letters(text)) > 2:
        raise WordlabError(
            f"In the grid, row {row} has {brief(cell)} in column {column}, counting from 1. "
            f"Each cell takes one letter, two such as Th, or '{HOLE}' for a hole."
        )
    return "".join(letters(text))


def _rectangle(rows: list[Row]) -> tuple[Row, ...]:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if not row:
            raise WordlabError(f"In the grid, row {number} is empty, counting from 1. Fill it, or remove it.")
        if width and len(row) != width:
            has = counted(len(row), "letter" if isinstance(row, str) else "cell")
            raise WordlabError(
                f"In the grid, row {number} ({brief(row if isinstance(row, str) else ' '.join(row))}) has {has}, "
                f"where others have {width}. Make every row as long."
            )
    check_size(len(rows), width)
    return tuple(rows)
