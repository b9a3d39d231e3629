"""Numbers with either decimal mark."""

from __future__ import annotations

import math
import re

from wordlab._errors import WordlabError

# What stands for a missing number, in lower case
BLANKS = ("", "-", "–", "—", "na", "n/a", "#n/a", "#div/0!", "nan", "nat", "<na>", "null", "none", "unknown")
_NUMBER = re.compile(r"[-+−]?(\d[\d.,．'’ \u00a0\u202f]*+|[.,]\d++)([eE][-+]?\d++)?%?")
_PLAIN = str.maketrans("−．", "-.", "'’ \u00a0\u202f%")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def parse_numbers(cells: list[str], where: str, whole: bool | None = None) -> list[float | None]:
    """A column of numbers with either decimal mark, told from the whole column. None for a non-number.

    `whole` says whether the column holds counts, if that is known. It settles 1.234 where no other cell does.
    """
    texts = [cell.translate(_PLAIN) if is_number(cell) else "" for cell in cells]
    marks = {mark for text in texts if (mark := _decimal_mark(text))}
    if len(marks) > 1:
        raise WordlabError(f"{where} mixes decimal points and decimal commas. Use one of them throughout.")
    if not marks:
        if whole is None:  # beside 900, both 12.000 and 12,000 are thousands
            whole = any(re.fullmatch(r"\d{2,}", text) for text in texts)
        texts = [re.sub("[.,]", "" if whole else ".", text) for text in texts]
    decimal = marks.pop() if marks else "."
    return [_finite(text.replace("." if decimal == "," else ",", "").replace(",", ".")) for text in texts]


def _finite(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _decimal_mark(text: str) -> str | None:
    marks = re.findall("[.,]", text)
    if len(set(marks)) == 2:
        return marks[-1]
    if len(marks) > 1:
        return "," if marks[0] == "." else "."
    return marks[0] if marks and not re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text) else None
