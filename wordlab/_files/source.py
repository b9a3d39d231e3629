"""Turn a path, an open file or pasted text into bytes, and bytes into text."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from wordlab._checks import brief, did_you_mean
from wordlab._errors import WordlabError, warn
from wordlab._files import limits
from wordlab._files.json_text import parse_json as parse_json
from wordlab._files.limits import check_bytes, check_limit

FileLike = str | os.PathLike[str] | IO[bytes] | IO[str]

_OTHER_KINDS = {b"\xd0\xcf\x11\xe0": "an old or a locked Office file", b"{\\rtf": "rich text", b"%PDF-": "a PDF"}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = {
    "cp874": "th",
    "cp932": "ja",
    "cp936": "zh",
    "cp949": "ko",
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
# What the letters of Central European and Turkish code pages turn into in the Western one.
_NOT_WESTERN = re.compile(r"[ðþýøìšžÐÞÝØÌŠŽ]|[^\W\d][³¹¿¾]")


class Source(NamedTuple):
    """A file's name, without any ``.gz``, and its unpacked content."""

    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")


def looks_like_file_name(value: object) -> bool:
    """For an argument that takes content, where a path is a likely slip."""
    return isinstance(value, str) and bool(re.fullmatch(r"(?i).{,999}\.(txt|csv|tsv|json|xlsx|dic)(\.gz)?", value))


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


def _open(file: FileLike) -> IO[Any]:
    if _is_pasted(file):
        return io.StringIO(str(file))
    path = as_path(file)
    try:
        return path.open("rb")
    except FileNotFoundError:
        near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        fix = near or f" Check the path; relative paths start from {Path.cwd()}."
        raise WordlabError(f"There is no file {path}.{fix}") from None


class _Bytes:
    """Any open file as bytes, with a `head` to look at first. Text becomes UTF-8 with a mark."""

    def __init__(self, file: Any) -> None:
        self._file, self._encode = file, codecs.getincrementalencoder("utf-8-sig")("replace").encode
        self.head = self._next(limits.MAX_BYTES // 100)
        self._unread = io.BytesIO(self.head)

    def _next(self, size: int) -> bytes:
        read = self._file.read(size) or b""
        return self._encode(read) if isinstance(read, str) else bytes(read)

    def read(self, size: int) -> bytes:
        return self._unread.read(size) or self._next(size)


def read_chunks(file: FileLike, size: int = 4_000_000) -> Iterator[bytes]:
    """The unpacked content, piece by piece. It may be of any size, unless it swells as no real file does."""
    name = name_of(file)
    try:
        with nullcontext(file) if hasattr(file, "read") else _open(file) as opened:
            stream: Any = _Bytes(opened)
            if stream.head.startswith(b"\x1f\x8b"):
                with suppress(EOFError):  # the head is only the start
                    check_bytes(name, gzip.GzipFile(fileobj=io.BytesIO(stream.head)).seek(limits.MAX_BYTES + 1))
                stream = gzip.GzipFile(fileobj=stream, mode="rb")
            yield from iter(lambda: stream.read(size), b"")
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
    return gather(name_of(file), read_chunks(file))


def decode(source: Source, language: str = "en", encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with ``\\n`` line ends, and notes on what was assumed. A byte-order mark outranks `encoding`."""
    for start, kind in _OTHER_KINDS.items():
        if source.content.startswith(start):
            raise WordlabError(f"{source.name} is {kind}. Save it as plain text, CSV or xlsx.")
    chosen, notes = _marked(source.content) or encoding or _detect(source.content), []
    if chosen is None:
        chosen = next((page for page, used in _CODE_PAGES.items() if language in used.split()), "cp1252")
        _check_code_page(source, chosen, language)
        notes.append(f"The file is not UTF-8, so it was read as {chosen}; encoding= overrides that.")
    try:
        text = source.content.decode(chosen)
    except UnicodeError:
        raise _not_in(source.name, chosen) from None
    except (LookupError, TypeError, ValueError):
        raise WordlabError(f"There is no encoding {brief(chosen)}. Try encoding='utf-8' or 'cp1252'.") from None
    if "\0" in text:
        raise WordlabError(f"{source.name} is not a text file. Save it as text, CSV, JSON or xlsx.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"), notes


def decode_chunks(name: str, chunks: Iterator[bytes], language: str, encoding: str | None = None) -> Iterator[str]:
    """As `decode`, in pieces that each end with a line."""
    first = next(chunks, b"")
    known = _marked(first) or encoding or _detect(first[:4000])
    chunks = chain([first], chunks)
    if known and re.match(r"(?i)utf[-_]?(16|32)([-_]?[lb]e)?$", str(known)):
        chunks, encoding = (text.encode() for text in codecs.iterdecode(chunks, known)), "utf-8"
    elif known == "utf-8-sig":
        encoding = "utf-8"
    rest = b""
    try:
        for chunk in chunks:
            rest += chunk
            end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1  # a last \r may be half of \r\n
            if end:
                yield decode(Source(name, rest[:end]), language, encoding)[0]
            rest = rest[end:]
            check_limit(name, len(rest), limits.MAX_LINE, "characters in one line")
    except (UnicodeError, LookupError):
        raise _not_in(name, known) from None
    yield decode(Source(name, rest), language, encoding)[0]


def _not_in(name: str, encoding: object) -> WordlabError:
    return WordlabError(f"{name} is not {encoding} text. Save it as UTF-8, or name its encoding with encoding=.")


def _marked(content: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)


def _detect(content: bytes) -> str | None:
    # Unmarked UTF-16 shows in its zero bytes, which all fall on one side.
    even, odd = content[0:4000:2].count(0), content[1:4000:2].count(0)
    if max(even, odd) > 1 + 10 * min(even, odd) + min(len(content), 4000) // 100 and len(content) % 2 == 0:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _check_code_page(source: Source, page: str, language: str) -> None:
    """Refuse what a code page would decode without complaint, but wrongly."""
    sample = source.content[:1_000_000]
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    as_utf8 = sample.decode("utf-8", "ignore")
    if len(as_utf8.encode()) - (len(sample) - high) > high * (0.9 if page in ("cp932", "cp936", "cp949") else 0.5):
        raise WordlabError(f"{source.name} mixes UTF-8 with another encoding, or is cut short. Save it again as UTF-8.")
    if page == "cp1252" and high > max(8, len(re.findall(rb"[A-Za-z]", sample))):
        raise WordlabError(
            f"{source.name} is neither UTF-8 nor Western European text. "
            "Name its language (language='uk') or its encoding (encoding='cp1251')."
        )
    if language == "en" and (odd := _NOT_WESTERN.search(sample.decode(page, "ignore"))):
        warn(
            f"{source.name} is not UTF-8, and read as Western European it has {odd[0]!r}. If that is wrong, name its "
            "language (language='pl') or its encoding (encoding='cp1250'); if right, pass encoding='cp1252'."
        )
