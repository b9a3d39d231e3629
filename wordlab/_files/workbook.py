"""Read one sheet of an xlsx file, within the limits."""

from __future__ import annotations

import datetime as dt
import io
import re
import zipfile
from functools import reduce
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files import limits
from wordlab._files.limits import check_bytes, check_limit
from wordlab._files.source import Source

Values = tuple[int, list[object]]
_CELL = rb"<(?:\w++:)?c\b"
_FILLED = re.compile(_CELL + rb"""(?:[^<>]*?\sr=["']([A-Za-z]++)(\d++))?[^<>/]*+>""")
_SHARED = re.compile(rb"""t=["']s["'][^<>]*+>\s*+<(?:\w++:)?v>(\d++)""")
_NO_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<>]*+>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')
_ABOUT = re.compile(r"(?i)read ?me|notes|instructions|about|info")  # a sheet that only explains another
_DAY_ZERO = dt.datetime(1899, 12, 31)


def sheet_values(source: Source, sheet: str | None) -> list[Values]:
    """The numbered rows of the sheet of that name, or of the only one with data. A time is text, as it is shown."""
    try:
        parts = _checked_parts(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        titles = [page.name for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
        filled = [title for title in titles if book.get_sheet_by_name(title).start] if len(titles) > 1 else titles
        chosen = [title for title in filled if sheet is None or title.casefold() == str(sheet).strip().casefold()]
        chosen = [title for title in chosen if not _ABOUT.fullmatch(title)] or chosen
        if len(chosen) == 1:
            rows = book.get_sheet_by_name(chosen[0]).to_python(skip_empty_area=False)
            return _numbered(rows, _without_seconds(parts))
    except (WordlabError, KeyboardInterrupt):
        raise
    except BaseException:  # a panic in calamine is no Exception
        raise WordlabError(f"{source.name} is not a readable xlsx file. Save it as xlsx or CSV.") from None
    if not filled:
        return []
    missing = "" if sheet is None else f", and not on {brief(sheet)}"
    raise WordlabError(
        f"{source.name} has data on the sheets {listed(list(map(repr, filled)), 12)}{missing}. Pick one with `sheet=`."
    )


def _checked_parts(source: Source) -> dict[str, bytes]:
    """The archive's XML. It is measured first, since calamine builds every cell up to the last filled one."""
    name, archive = source.name, zipfile.ZipFile(io.BytesIO(source.content))
    check_bytes(name, sum(part.file_size for part in archive.infolist()))
    parts = {part.filename.lower(): archive.open(part).read(part.file_size) for part in archive.infolist()}
    cells = max(part.count(tag) for part in parts.values() for tag in (b"<c ", b"<c>", b":c ", b"<si"))
    check_limit(name, cells, limits.MAX_SHEET_CELLS, "cells")
    texts = list(map(len, re.split(rb"<(?:\w++:)?si\b", parts.get("xl/sharedstrings.xml", b""))[1:]))
    for part in filter(lambda part: b"sheetData" in part, parts.values()):
        rows, columns = _extent(part)
        check_limit(name, rows, limits.MAX_SHEET_ROWS, "rows")
        check_limit(name, rows * columns, limits.MAX_SHEET_CELLS, "cells up to its last filled one")
        check_bytes(name, sum(texts[int(at)] for at in _SHARED.findall(part)))  # one text may stand in many cells
        if b"</f>" in part and _NO_RESULT.search(part):
            warn(f"{name} has formulas without results, which count as empty. Open it in a spreadsheet and save it.")
    return parts


def _extent(part: bytes) -> tuple[int, int]:
    """At most how many rows and columns a sheet fills."""
    places = _FILLED.findall(part)
    rows = max((int(row or 0) for _, row in places), default=0)
    columns = max(map(_column_number, {column for column, _ in places}), default=0)
    if (b"", b"") in places:  # a cell or a row that does not say where it is follows the one before
        lines = re.split(rb"<(?:\w++:)?row\b", part)[1:]
        rows += len(lines) + max(map(int, re.findall(rb"""\sr=["'](\d++)""", part)), default=0)
        columns += max(len(re.findall(_CELL, line)) for line in lines)
    return rows, columns


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)


def _without_seconds(parts: dict[str, bytes]) -> set[tuple[int, int]]:
    """The cells shown as h:mm, which is what a spreadsheet makes of a typed 1:15. calamine gives no formats."""
    styles = parts.get("xl/styles.xml", b"")
    formats = {b"20", *re.findall(rb'numFmtId="(\d++)" formatCode="\[?[hH]++\]?\\?:[mM]++(?:;@)?"', styles)}
    used = re.findall(rb'<xf [^<>]*?numFmtId="(\d++)"', styles.partition(b"<cellXfs")[2])
    wanted = b"|".join(b"%d" % at for at, format in enumerate(used) if format in formats)
    cell = re.compile(rb'<c r="([A-Z]++)(\d++)"[^<>]*? s="(?:%s)"[^<>/]*+>' % wanted)
    found = (place for part in parts.values() if wanted for place in cell.findall(part))
    return {(int(row), _column_number(column)) for column, row in found}


def _numbered(rows: list[list[Any]], short: set[tuple[int, int]]) -> list[Values]:
    for number, row in enumerate(rows, 1):
        while row and row[-1] == "":
            row.pop()
        for at, value in enumerate(row):
            if not isinstance(value, str | float) and (span := _as_span(value)) is not None:
                row[at] = _clock(span, (number, at + 1) in short)
    return [(number, row) for number, row in enumerate(rows, 1) if row]


def _as_span(value: object) -> dt.timedelta | None:
    if isinstance(value, dt.time):
        value = dt.datetime.combine(_DAY_ZERO, value)
    if isinstance(value, dt.datetime) and value.year <= 1900:  # 25:30 is half past one on the first day
        return value - _DAY_ZERO
    return value if isinstance(value, dt.timedelta) else None


def _clock(span: dt.timedelta, short: bool) -> str:
    minutes, seconds = divmod(round(abs(span.total_seconds()), 3), 60)
    text = "{}{}:{:02}".format("-" * (span.days < 0), *divmod(int(minutes), 60))
    return text if short and not seconds else f"{text}:{seconds:06.3f}".removesuffix(".000")
