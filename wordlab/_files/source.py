"""Turn a path or an open file into bytes, and bytes into text."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import os
import re
import zlib
from pathlib import Path
from typing import IO, Any, NamedTuple

from wordlab._checks import brief, did_you_mean
from wordlab._errors import WordlabError

FileLike = str | os.PathLike[str] | IO[bytes] | IO[str]

MAX_BYTES = 200_000_000
GZIP_MAGIC = b"\x1f\x8b"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}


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
    return isinstance(value, str) and re.search(r"\.(txt|csv|tsv|json|xlsx)$", value) is not None


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise WordlabError(f"{brief(path)} is not a file name. Give a path, such as 'words.txt'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def open_binary(file: object) -> IO[bytes]:
    path = as_path(file)
    try:
        return path.open("rb")
    except FileNotFoundError:
        near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        fix = near or f" Check the path; relative paths start from {Path.cwd()}."
        raise WordlabError(f"There is no file {path}.{fix}") from None
    except OSError as error:
        raise WordlabError(f"Cannot read {path}: {error.strerror}. Give a file that you can open.") from None


def refuse_size(name: str) -> WordlabError:
    return WordlabError(f"{name} holds over {MAX_BYTES // 10**6} MB, which is the limit. Split or trim it.")


def read_source(file: FileLike) -> Source:
    if hasattr(file, "read"):
        name = Path(str(getattr(file, "name", "the text"))).name
        try:
            read = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise WordlabError(f"Cannot read the open file {name}: {error}. Give its path instead.") from None
        content = read.encode("utf-8-sig", "replace") if isinstance(read, str) else read
    else:
        with open_binary(file) as stream:
            name, content = as_path(file).name, stream.read(MAX_BYTES + 1)
    if content.startswith(GZIP_MAGIC):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise WordlabError(f"{name} is a damaged gzip file. Pack or download it again.") from None
        name = name.removesuffix(".gz")
    if len(content) > MAX_BYTES:
        raise refuse_size(name)
    return Source(name, content)


def decode(source: Source, language: str = "en", encoding: str | None = None) -> tuple[str, list[str]]:
    """The text with ``\\n`` line ends, and notes on what was assumed."""
    chosen, notes = encoding or _detect(source.content), []
    if chosen is None:
        chosen = next((page for page, used in _CODE_PAGES.items() if language in used.split()), "cp1252")
        _check_code_page(source, chosen)
        notes.append(f"The file is not UTF-8, so it was read as {chosen}; encoding= overrides that.")
    try:
        text = source.content.decode(chosen)
    except LookupError:
        raise WordlabError(f"There is no encoding {brief(chosen)}. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeError:
        raise WordlabError(
            f"{source.name} is not {chosen} text. Save it as UTF-8, or name its encoding with encoding=."
        ) from None
    if "\0" in text:
        raise WordlabError(f"{source.name} is not a text file. Save it as text, CSV, JSON or xlsx.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"), notes


def _detect(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its zero bytes, which all fall on one side.
    even, odd = content[0:4000:2].count(0), content[1:4000:2].count(0)
    if max(even, odd) > 1 + 10 * min(even, odd) + min(len(content), 4000) // 100 and len(content) % 2 == 0:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _check_code_page(source: Source, page: str) -> None:
    """Refuse what a code page would decode without complaint, but wrongly."""
    sample = source.content[:1_000_000]
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    as_utf8 = sample.decode("utf-8", "ignore")
    if len(as_utf8.encode()) - (len(sample) - high) > high / 2:
        raise WordlabError(f"{source.name} mixes UTF-8 with another encoding, or is cut short. Save it again as UTF-8.")
    if page == "cp1252" and high > max(8, len(re.findall(rb"[A-Za-z]", sample))):
        raise WordlabError(
            f"{source.name} is neither UTF-8 nor Western European text. "
            "Name its language (language='uk') or its encoding (encoding='cp1251')."
        )


def parse_json(name: str, text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise WordlabError(
            f"{name} is not valid JSON: {error.msg}, at line {error.lineno}. Mend it, or restore a copy."
        ) from None
    except (RecursionError, ValueError):
        raise WordlabError(f"{name} is nested too deeply or holds a huge number. Restore a copy.") from None
