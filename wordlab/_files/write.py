"""Write files whole or not at all, and keep users' text inert in them."""

from __future__ import annotations

import csv
import datetime as dt
import io
import json
import math
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Integral, Real
from pathlib import Path
from typing import IO, Any

from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files import limits
from wordlab._files.source import as_path

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def replacing(file: object) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once the block ends without error."""
    path = Path(os.path.realpath(as_path(file)))  # through a link, not over it
    draft = path.parent / f".{path.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
        # Moving a file in would get round both.
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            cause = "it is read-only" if path.is_file() else "it is not a file"
            raise WordlabError(f"Cannot write {path}: {cause}. Save it elsewhere.")
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    except FileNotFoundError:
        raise WordlabError(f"There is no folder {path.parent}. Create it, or save elsewhere.") from None
    except OSError as error:
        raise WordlabError(f"Cannot write {path}: {error.strerror or error}. Save it elsewhere.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(file: object, content: bytes) -> None:
    with replacing(file) as stream:
        stream.write(content)


def write_text(file: object, text: str) -> None:
    write_bytes(file, _encoded(text))


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        near = brief(text[max(0, error.start - 20) : error.end + 20])
        raise WordlabError(f"Half of a character cannot be saved, in {near}. Type that text again.") from None


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV that a spreadsheet opens as UTF-8 and runs no formula from."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in [header, *rows]:
        writer.writerow(f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A workbook of one sheet, for `write_bytes`. The same table gives the same bytes.

    Text is stored as text, never as a formula. Numbers, dates and booleans keep their kind; None and NaN are empty.
    """
    import zipfile

    import openpyxl
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    table = [[_sheet_value(value) for value in row] for row in [header, *rows]]
    too_large = WordlabError("The table is too large for an xlsx file. Save it as CSV.")
    if len(table) > limits.MAX_SHEET_ROWS or sum(map(len, table)) > limits.MAX_SHEET_CELLS:
        raise too_large
    book = openpyxl.Workbook(write_only=True)
    book.properties.creator = "wordlab"
    book.properties.created = book.properties.modified = dt.datetime(2000, 1, 1)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    for at in range(len(header)):
        longest = max(len(str(row[at])) for row in table[:500] if at < len(row))
        sheet.column_dimensions[get_column_letter(at + 1)].width = min(50, longest + 3)
    draft, out = io.BytesIO(), io.BytesIO()
    try:  # openpyxl works in a temporary file
        for row in table:
            sheet.append([_sheet_cell(sheet, value) for value in row])
        ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    except OSError as error:
        raise WordlabError(f"Cannot make the xlsx file: {error.strerror}. Free some space, or save as CSV.") from None
    if draft.tell() > limits.MAX_BYTES:
        raise too_large
    with zipfile.ZipFile(draft) as dated, zipfile.ZipFile(out, "w") as undated:
        for name in dated.namelist():
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _sheet_value(value: Any) -> object:
    """The value as a sheet can hold it exactly."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real | dt.date) and value != value:  # NaN and NaT
        return None
    if isinstance(value, dt.date) and value.year >= 1900 and not getattr(value, "tzinfo", None):
        return value
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) < 10**15 else str(value)  # a spreadsheet keeps 15 digits
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    if len(_encoded(text)) > limits.MAX_CELL_TEXT and len(text.encode("utf-16-le")) > 2 * limits.MAX_CELL_TEXT:
        raise WordlabError(f"{brief(text)} is over the {limits.MAX_CELL_TEXT:,} characters of a cell. Save as CSV.")
    return text or None


def _sheet_cell(sheet: Any, value: object) -> object:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, float) and float(f"{value:.16g}") != value:  # openpyxl would round it so
        cell = WriteOnlyCell(sheet, repr(value))
        cell.data_type = "n"
        return cell
    if isinstance(value, str) and value.startswith((*_FORMULA_STARTS, "#")):
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", True  # the prefix keeps it text when someone edits it
        return cell
    return value


def script_json(data: object) -> str:
    """JSON that can stand in a JavaScript file or between script tags."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    return text.translate({ord(c): f"\\u{ord(c):04x}" for c in "<>&\u2028\u2029"})


def check_version(name: str, found: object, newest: int) -> None:
    """Refuse a saved file whose format this release cannot read."""
    version = re.fullmatch(r"([1-9][0-9]{,8})([.,]0+)?", str(found))  # pandas writes 1.0
    if version is None:
        raise WordlabError(f"{name} has no valid format version. Restore a copy of the file.")
    if int(version[1]) > newest:
        raise WordlabError(
            f"{name} is in format version {version[1]}, and this wordlab reads up to {newest}. Upgrade wordlab."
        )


def restore_cell(cell: str) -> str:
    """Undo the quote that `csv_text` puts before a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def damaged(name: str, error: Exception) -> WordlabError:
    """The error for a saved file whose fields raised this."""
    cause = f"it lacks {error}." if isinstance(error, KeyError) else "some of its fields are of the wrong kind."
    return WordlabError(
        f"{name} is damaged: {error if isinstance(error, WordlabError) else cause} Mend it, or restore a copy."
    )
