"""Write files whole or not at all, and keep users' text inert in them."""

from __future__ import annotations

import csv
import io
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from wordlab._errors import WordlabError
from wordlab._files.source import as_path

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@contextmanager
def replacing(file: object) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place once the block ends without error."""
    path = Path(os.path.realpath(as_path(file)))  # through a link, not over it
    draft = path.parent / f".{path.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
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
        raise WordlabError(f"Cannot write {path}: {error.strerror}. Save it elsewhere.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(file: object, text: str) -> None:
    with replacing(file) as stream:
        stream.write(text.encode())


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV that a spreadsheet opens as UTF-8 and runs no formula from."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in [header, *rows]:
        writer.writerow(f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def script_json(data: object) -> str:
    """JSON that can stand in a JavaScript file or between script tags."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    return text.translate({ord(c): f"\\u{ord(c):04x}" for c in "<>&\u2028\u2029"})


def check_version(name: str, found: object, newest: int) -> None:
    """Refuse a saved file whose format this release cannot read."""
    if not str(found).isdecimal() or len(str(found)) > 9 or int(str(found)) < 1:
        raise WordlabError(f"{name} has no valid format version. Restore a copy of the file.")
    if int(str(found)) > newest:
        raise WordlabError(
            f"{name} is in format version {found}, and this wordlab reads up to {newest}. Upgrade wordlab."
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
