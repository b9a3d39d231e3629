"""Checks of arguments, and the phrasing that error messages share."""

from __future__ import annotations

import difflib
import math
import re
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import TypeVar

from wordlab._errors import WordlabError

T = TypeVar("T")


def brief(value: object) -> str:
    """A repr short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 5) -> str:
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def did_you_mean(text: str, options: Iterable[str]) -> str:
    """A sentence with a leading space that offers the nearest options, or nothing."""
    near = difflib.get_close_matches(text, list(options), n=3, cutoff=0.7)
    return f" Did you mean {' or '.join(map(repr, near))}?" if near else ""


def _subject(name: str) -> str:
    """An option's name, marked as one. A phrase such as "The date" stays as it is."""
    return f"`{name}`" if re.fullmatch("[a-z_]+", name) else name


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    if isinstance(value, Real) and not isinstance(value, bool) and abs(value) != math.inf and value % 1 == 0:
        number = int(math.floor(value))  # noqa: RUF046 - a NumPy number floors to one of its own
        if number >= least and (most is None or number <= most):
            return number
    # A limit that only guards the arithmetic is no news to whoever kept under it.
    is_open = most is None or (most >= 10**9 and not (isinstance(value, Real) and value > most))  # type: ignore[operator]
    span = f"of {least:,} or more" if is_open else f"from {least:,} to {most:,}"
    raise WordlabError(f"{_subject(name)} must be a whole number {span}, not {brief(value)}.")


def seed(value: object) -> int:
    """The seed given, or for None a new one that can be recorded."""
    return secrets.randbelow(2**31) if value is None else whole_number("seed", value)


def real_number(name: str, value: object) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and value == value:
        with suppress(OverflowError):
            return float(value)
    raise WordlabError(f"{_subject(name)} must be a number, not {brief(value)}.")


def flag(name: str, value: object) -> bool:
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise WordlabError(f"{_subject(name)} must be True or False, not {brief(value)}.")
    return bool(value)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise WordlabError(f"{_subject(name)} must be one of {', '.join(map(repr, options))}, not {brief(value)}.")
    return value


def instance(name: str, value: object, kind: type[T], example: str) -> T:
    if not isinstance(value, kind):
        raise WordlabError(f"{_subject(name)} must be a {kind.__name__}, such as {example}, not {brief(value)}.")
    return value


def several(name: str, value: object) -> list:
    """A list of the items, or of the one item."""
    if isinstance(value, str | Real):
        return [value]
    if hasattr(value, "columns"):
        raise WordlabError(f"{_subject(name)} takes a list or one column, such as table['word'], not a whole table.")
    if not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise WordlabError(f"{_subject(name)} must be one value or a list, not {brief(value)}.")
    return list(value)


def word_list(name: str, value: object) -> list:
    """The items of a list, or the words of one string with spaces or commas between. None has none."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return [] if value is None else several(name, value)
