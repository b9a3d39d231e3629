"""Read one sheet of an xlsx file, within the limits."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files import limits
from wordlab._files.limits import check_bytes, check_limit
from wordlab._files.source import Source
from wordlab._runtime.work import Meter

Values = tuple[int, list[object]]
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")  # how xlsx holds what XML cannot
_NO_RESULT = re.compile(rb'<c (?![^<>]*t="str")[^<>]*+><f[^<>]*+>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')


def sheet_values(source: Source, sheet: str | None) -> list[Values]:
    """The numbered rows of the sheet of that name, or of the only one with data."""
    try:
        _check_parts(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # openpyxl's remarks on styles
            pages = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True).worksheets
            filled = {page.title: page for page in pages if any(_rows(source.name, page))}
            chosen = [title for title in filled if sheet is None or title.casefold() == str(sheet).strip().casefold()]
            if len(chosen) == 1 or not filled:
                return [row for title in chosen for row in _metered(source.name, _rows(source.name, filled[title]))]
    except WordlabError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise WordlabError(f"{source.name} is not a readable xlsx file. Save it as xlsx or CSV.") from None
    missing = "" if sheet is None else f", and not on {brief(sheet)}"
    raise WordlabError(
        f"{source.name} has data on the sheets {listed(list(map(repr, filled)), 12)}{missing}. Pick one with `sheet=`."
    )


def _check_parts(source: Source) -> None:
    """Look at the archive before openpyxl does, which would build all that it finds in memory."""
    archive = zipfile.ZipFile(io.BytesIO(source.content))
    check_bytes(source.name, sum(part.file_size for part in archive.infolist()))
    parts = [archive.open(part).read(part.file_size) for part in archive.infolist() if part.filename.endswith(".xml")]
    cells = max((part.count(tag) for part in parts for tag in (b"<c ", b"<si")), default=0)
    check_limit(source.name, cells, limits.MAX_SHEET_CELLS, "cells")
    if any(b"</f>" in part and _NO_RESULT.search(part) for part in parts):
        warn(f"{source.name} has formulas without results, which count as empty. Open it in a spreadsheet and save it.")


def _rows(name: str, page: Any) -> Iterator[Values]:
    page.reset_dimensions()  # some programs state a wrong size
    cells = size = 0
    for number, values in enumerate(page.iter_rows(values_only=True), 1):
        # One shared text may stand in any number of cells.
        cells, size = cells + len(values), size + sum(len(value) for value in values if isinstance(value, str))
        check_limit(name, number, limits.MAX_SHEET_ROWS, "rows")
        check_limit(name, cells, limits.MAX_SHEET_CELLS, "cells")
        check_bytes(name, size)
        if any(value is not None for value in values):
            yield number, [_unescaped(value) if isinstance(value, str) else value for value in values]


def _metered(name: str, rows: Iterator[Values]) -> Iterator[Values]:
    with Meter(f"Reading {name}") as meter:
        for row in rows:
            meter.advance()
            yield row


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text
