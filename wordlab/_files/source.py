"""Turn a path, an open file or pasted text into bytes, and bytes into text."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wordlab._checks import brief, did_you_mean
from wordlab._errors import WordlabError, warn
from wordlab._files.limits import MAX_LINE, check_bytes, check_limit

FileLike = str | os.PathLike[str] | IO[bytes] | IO[str]

CHUNK_BYTES = 4_000_000
_OTHER_PROGRAMS = {
    rb"\xd0\xcf\x11\xe0": "an old or a locked Office file",
    rb"\{\\rtf": "rich text",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04.*word/document": "a Word document",
    rb"PK\x03\x04.*ppt/slides": "a PowerPoint file",
    rb"PK\x03\x04.*vnd\.oasis": "an OpenDocument file",
    rb"PK\x03\x04.*Index/Document": "a Pages or Numbers file",
    rb"PK\x03\x04": "a zip archive, or a damaged xlsx file",
}
# What cp1252 makes of other code pages, and no western language writes.
_MISREAD = re.compile(
    r"(?<![A-Za-zÀ-ÿ])(?:[À-ÿ][ ,;\t]?){2}[À-ÿ]{1,20}+(?![A-Za-z])"  # Cyrillic, Greek, Hebrew, Arabic
    r"|(?i:[ðþýšžƒ‚ˆ]|õ(?!e)|û(?![celmnrst]|\b)|[ìù](?=[a-zà-ÿ]))"  # ğ ş ı, ő ű, ě ů
    r"|(?i:è[aoukáíé]|ø[aáíé]|[áí]ø|æa|ñ[sck]|œ[clmnpw])"  # č ř ć ń ś
    r"|[a-zA-ZŒ][¢£¥¯³¹¼¾¿]|[£¥¯³¹¼¾º][a-z]{2}|¿[a-z][^?]{,200}+(?!\?)"  # ł ą ż ş
)
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CODE_PAGES = {
    **{"th": "cp874", "ja": "cp932", "zh": "gbk", "ko": "cp949", "el": "cp1253", "he": "cp1255", "vi": "cp1258"},
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), "cp1250"),
    **dict.fromkeys(("be", "bg", "mk", "ru", "sr", "uk"), "cp1251"),
    **dict.fromkeys(("az", "tr"), "cp1254"),
    **dict.fromkeys(("ar", "fa", "ur"), "cp1256"),
    **dict.fromkeys(("et", "lt", "lv"), "cp1257"),
}


@dataclass(frozen=True)
class Source:
    """A file's name, without any ``.gz``, and its unpacked content."""

    name: str
    content: bytes
    path: Path | None = None  # where it is not an upload or pasted text
    warned: set[str] = field(default_factory=set)  # so that a file which is decoded twice draws one warning

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_workbook(self) -> bool:
        # A document with a chart holds a workbook too, but packed.
        return self.content.startswith(b"PK\x03\x04") and b"xl/w" in self.content


def looks_like_file_name(value: object) -> bool:
    """For an argument that takes content, where a path is a likely slip."""
    pattern = r"(?i).{,999}\.(txt|md|csv|tsv|json|ipuz|xlsx|docx|dic|js)(\.gz)?"
    return isinstance(value, str) and bool(re.fullmatch(pattern, value))


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not re.fullmatch(r"\s*+[^\0\ud800-\udc7f]+", str(path)):
        raise WordlabError(f"{brief(path)} is not a file name. Give a path, such as 'words.txt'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def _is_pasted(file: object) -> bool:
    return isinstance(file, str) and re.search(r"[\n\r]", file.strip()) is not None


def name_of(file: FileLike) -> str:
    if hasattr(file, "read") or _is_pasted(file):
        name = getattr(file, "name", None)
        name = Path(name).name if isinstance(name, str | os.PathLike) else "the text"
    else:
        name = as_path(file).name
    return re.sub(r"(?i)\.gz$", "", name)


def _open(file: Any) -> AbstractContextManager[Any]:
    """A binary stream that can peek. Text becomes UTF-8 with a byte-order mark."""
    file = io.StringIO(file) if _is_pasted(file) else file
    if hasattr(file, "peek"):
        return nullcontext(file)
    if hasattr(file, "read"):
        chunks = iter(lambda: file.read(CHUNK_BYTES) or None, None)
        chunks = codecs.iterencode(chunks, "utf-8-sig", "replace") if isinstance(file.read(0), str) else chunks
        return io.BufferedReader(io.BytesIO(gather(name_of(file), chunks).content))
    path = as_path(file)
    try:
        return path.open("rb")
    except FileNotFoundError:
        near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        fix = near or f" Check the path; relative paths start from {Path.cwd()}."
        raise WordlabError(f"There is no file {path}.{fix}") from None


def read_chunks(file: FileLike, size: int = CHUNK_BYTES) -> Iterator[bytes]:
    """The unpacked content, piece by piece."""
    name = name_of(file)
    try:
        with _open(file) as opened:
            stream = gzip.open(opened) if opened.peek(2).startswith(b"\x1f\x8b") else opened  # noqa: SIM115
            yield from iter(lambda: stream.read(size), b"")
    except WordlabError:
        raise
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise WordlabError(f"{name} is a damaged gzip file. Pack or download it again.") from None
    except UnicodeError:
        raise WordlabError(f"{name} was opened as text in the wrong encoding. Give its path instead.") from None
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise WordlabError(
            f"Cannot read {name if hasattr(file, 'read') else file}: {cause}. Give a file that you can open."
        ) from None


def gather(name: str, chunks: Iterable[bytes]) -> Source:
    content = io.BytesIO()
    for chunk in chunks:
        check_bytes(name, content.tell() + len(chunk))
        content.write(chunk)
    return Source(name, content.getvalue())


def read_source(file: FileLike) -> Source:
    """A string is a path, unless it has several lines: then it is the text itself."""
    path = None if hasattr(file, "read") or _is_pasted(file) else as_path(file)
    return Source(name_of(file), gather(name_of(file), read_chunks(file)).content, path)


def decode_chunks(name: str, chunks: Iterator[bytes], language: str, encoding: str | None = None) -> Iterator[str]:
    """As `decode`, in pieces that each end with a line."""
    first, rest = next(chunks, b""), b""
    if b"\0" in first:  # in UTF-16 and UTF-32 a line does not end at a byte of its own
        yield decode(gather(name, chain([first], chunks)), language, encoding)[0]
        return
    for chunk in chain([first], chunks):
        rest += chunk
        end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1  # a last \r may be half of \r\n
        piece, rest = rest[:end], rest[end:]
        text, notes = decode(Source(name, piece), language, encoding)
        if not encoding and not piece.isascii():  # the first such piece settles it
            encoding = _CODE_PAGES.get(language, "cp1252") if notes else "utf-8"
        check_limit(name, len(rest), MAX_LINE, "characters in one line")
        yield text
    yield decode(Source(name, rest), language, encoding)[0]


def decode(source: Source, language: str = "en", encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with ``\\n`` line ends, and a note, which is also a warning, if a code page was assumed.

    A byte-order mark outranks `encoding`.
    """
    from charset_normalizer import from_bytes

    name, content, page = source.name, source.content, _CODE_PAGES.get(language, "cp1252")
    for start, kind in _OTHER_PROGRAMS.items():
        if re.match(start, content, re.DOTALL):
            raise WordlabError(f"{name} is {kind}. Save what it holds as plain text, CSV or xlsx.")
    notes = []
    if encoding and not content.startswith(_BYTE_ORDER_MARKS):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            raise WordlabError(f"{name} is not {encoding} text. Save it as UTF-8, or change `encoding=`.") from None
        except (LookupError, TypeError, ValueError):
            raise WordlabError(f"There is no encoding {brief(encoding)}. Try `encoding='utf-8'` or 'cp1252'.") from None
    else:
        # Its statistics are for prose, and take ÜÜ in UTF-8 for cp1252. With no sample, the first that fits wins.
        match = from_bytes(content, steps=1, chunk_size=0, cp_isolation=["utf_8", "utf_16", "utf_32", page]).best()
        if match is None or (language == "en" and match.encoding == page and _MISREAD.search(str(match))):
            raise WordlabError(
                f"{name} is not a text file in Unicode or {page}. If it is text, save it as UTF-8, or name its "
                "language (`language='ru'`) or its encoding (`encoding='cp1251'`)."
            )
        text = str(match)
        if match.encoding == page:
            example = re.search(r"\w{,20}[^\0-\x7f]\w{,20}", text[:100_000])
            shown = f", as in {example[0]!r}" if example else ""
            notes.append(
                f"{name} is not Unicode, so it was read as {page}{shown}. If that is wrong, name its language "
                "(`language='hu'`) or its encoding (`encoding='cp1250'`)."
            )
    if "\0" in text:
        raise WordlabError(
            f"{name} is not a text file, or needs `encoding='utf-16-le'`. Save it as UTF-8 text or xlsx."
        )
    if notes and page not in source.warned:
        source.warned.add(page)
        warn(notes[0])
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"), notes
