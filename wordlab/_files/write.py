"""Write files whole or not at all, without destroying work, and keep users' text inert in them."""

from __future__ import annotations

import csv
import datetime as dt
import hashlib
import io
import json
import math
import os
import platform
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Integral, Real
from pathlib import Path
from typing import IO, Any

from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files import limits
from wordlab._files.backup import Holds, loss_of
from wordlab._files.source import as_path

# Text that gets a ' before it in CSV: a formula, or what would be mistaken for a formula that has one.
FORMULA = re.compile(r"'*+[-=+@\t\r]")
BACKUPS = "wordlab-backups"  # a folder beside the file
_HOST = f"{zlib.crc32(platform.node().encode()):08x}"
_ABANDONED = 24 * 3600  # seconds, after which another machine's draft is removed
_LOCK_WAIT = 60  # seconds


def write_text(file: object, text: str, holds: Holds | None = None) -> None:
    write_bytes(file, _encoded(text), holds)


def write_bytes(file: object, content: bytes, holds: Holds | None = None) -> None:
    """Save a user's file. What it replaces is first copied, unless wordlab wrote that as the same kind of file.

    A kind that can hold somebody's work also gives `holds`: whether the content has all that is in the old file.
    """
    with replacing(file) as stream:
        stream.write(content)
        stream.flush()
        path = _real(file)
        loss = loss_of(path, content, holds)
        copy = loss and _keep_copy(path)
    if copy:
        warn(f"{as_path(file).name} {loss}, so the old file is kept as {copy}.")


def _keep_copy(path: Path) -> Path:
    with path.open("rb") as old:
        digest = hashlib.file_digest(old, "sha256").hexdigest()[:8]
        saved = dt.date.fromtimestamp(path.stat().st_mtime)
        copy = path.parent / BACKUPS / f"{path.stem[:50]}-{saved}-{digest}{path.suffix}"
        copy.parent.mkdir(exist_ok=True)
        old.seek(0)
        with replacing(copy) as stream:
            shutil.copyfileobj(old, stream)
    shutil.copymode(path, copy)
    return copy


@contextmanager
def replacing(file: object) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once the block ends without error. It keeps no copy."""
    from boltons.fileutils import atomic_save

    path = _real(file)
    draft = path.parent / f".wordlab-{os.getpid()}-{_HOST}{secrets.token_hex(4)}.tmp"
    saver = atomic_save(str(path), part_file=draft.name)
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):  # a move would get round both
            cause = "it is read-only" if path.is_file() else "it is not a file"
            raise WordlabError(f"Cannot write {path}: {cause}. Save it elsewhere.")
        _remove_dead_drafts(path.parent)
        with saver as stream:
            yield stream
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        if saver.part_file and not saver.part_file.closed:  # boltons leaves the draft when the disk is full
            with suppress(OSError):
                saver.part_file.close()
            draft.unlink(missing_ok=True)


@contextmanager
def locked(file: object) -> Iterator[None]:
    """Keep other processes and threads that ask for this lock waiting, while a file is read, changed and written."""
    from filelock import SoftFileLock, Timeout

    path = _real(file)
    lock = SoftFileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_WAIT)
    try:
        path.parent.stat()  # or the lock would make the folder
        lock.acquire()
    except Timeout:
        raise WordlabError(f"Another run is writing {path}. Wait for it, or delete {lock.lock_file}.") from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        yield
    finally:
        lock.release()


def _real(file: object) -> Path:
    return Path(os.path.realpath(as_path(file)))  # through a link, not over it


def _unwritable(path: Path, error: OSError) -> WordlabError:
    if isinstance(error, FileNotFoundError):
        return WordlabError(f"There is no folder {path.parent}. Create it, or save elsewhere.")
    # Windows refuses to replace or read a file that Excel has open.
    is_open = isinstance(error, PermissionError) and os.path.isfile(path) and os.access(path.parent, os.W_OK)  # noqa: PTH113
    fix = "If it is open in Excel or another program, close it and save again" if is_open else "Save it elsewhere"
    return WordlabError(f"Cannot write {path}: {error.strerror or error}. {fix}.")


def _remove_dead_drafts(folder: Path) -> None:
    """Remove what killed saves left. Windows itself refuses to remove a draft that is still open."""
    for draft in folder.glob(".wordlab-*-*.tmp"):
        with suppress(OSError, ValueError, OverflowError):
            _, process, mark = draft.name.split("-")
            is_dead = mark.startswith(_HOST) and (os.name == "nt" or _has_ended(int(process)))
            if is_dead or time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()


def _has_ended(process: int) -> bool:
    with suppress(ProcessLookupError):
        os.kill(process, 0)  # sends no signal
        return False
    return True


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
        writer.writerow(f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A workbook of one sheet, for `write_bytes`. The same table gives the same bytes.

    Text is stored as text, never as a formula. Numbers, dates and booleans keep their kind; None and NaN are empty.
    """
    import xlsxwriter

    table = [[_sheet_value(value) for value in row] for row in [header, *rows]]
    size = sum(len(_encoded(value)) for row in table for value in row if isinstance(value, str))
    if len(table) > limits.MAX_SHEET_ROWS or sum(map(len, table)) > limits.MAX_SHEET_CELLS or size > limits.MAX_BYTES:
        raise WordlabError("The table is too large for an xlsx file. Save it as CSV.")
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        book.set_properties({"author": "wordlab", "created": dt.datetime(2000, 1, 1)})
        sheet, stays_text = book.add_worksheet(), book.add_format({"quote_prefix": True})
        sheet.freeze_panes(1, 0)
        for at in range(len(header)):
            sheet.set_column(at, at, min(50, 3 + max(len(str(row[at])) for row in table[:500] if at < len(row))))
        for line, row in enumerate(table):
            for at, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write(line, at, value)
                elif value.startswith("<r>"):  # XlsxWriter would take it for its own XML
                    sheet.write_rich_string(line, at, *value[:2], value[2:])
                else:
                    sheet.write_string(line, at, value, stays_text if FORMULA.match(value) else None)
    return out.getvalue()


class _Exact(float):
    """A number that XlsxWriter does not round to 16 digits."""

    def __format__(self, spec: str) -> str:
        return repr(float(self))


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
        return _Exact(value)
    if len(str(value).encode("utf-16-le", "replace")) > 2 * limits.MAX_CELL_TEXT:
        raise WordlabError(f"{brief(value)} is over the {limits.MAX_CELL_TEXT:,} characters of a cell. Save as CSV.")
    return str(value) or None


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
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def damaged(name: str, error: Exception) -> WordlabError:
    """The error for a saved file whose fields raised this."""
    cause = f"it lacks {error}." if isinstance(error, KeyError) else "some of its fields are of the wrong kind."
    return WordlabError(
        f"{name} is damaged: {error if isinstance(error, WordlabError) else cause} Mend it, or restore a copy."
    )
