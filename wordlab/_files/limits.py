"""How large a file may be. Each limit is checked before the work that it bounds."""

from __future__ import annotations

from wordlab._errors import WordlabError

MAX_BYTES = 200_000_000  # unpacked
MAX_LINES = 10_000_000
MAX_LINE = 25_000_000  # characters
MAX_CELLS = 25_000_000
MAX_ENTRIES = 1_000_000  # of a file of words for puzzles
MAX_DEPTH = 50  # of JSON
MAX_SHEET_CELLS = 5_000_000
MAX_SHEET_ROWS = 1_048_576  # Excel's own limit, as is the next
MAX_CELL_TEXT = 32_767


def check_limit(name: str, count: int, most: int, things: str) -> None:
    if count > most:
        raise WordlabError(f"{name} has over {most:,} {things}, which is the limit. Split or trim it.")


def check_bytes(name: str, count: int) -> None:
    check_limit(name, -(-count // 10**6), MAX_BYTES // 10**6, "MB of content")


def split_lines(name: str, text: str) -> list[str]:
    check_limit(name, text.count("\n"), MAX_LINES, "lines")
    lines = text.split("\n")
    check_limit(name, max(map(len, lines)), MAX_LINE, "characters in one line")
    return lines
