"""The errors and the warning that wordlab raises.

A message marks each option that it names with backticks: "Lower `cooldown=`." or "`Pass snake=True`, or ...".
Python shows what is between them, a command shows its flag there, and a panel its control.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import currentframe
from typing import Any, NamedTuple

_MARK = re.compile(r"(?<![\w'\"])`(([Pp]ass )?(?:Rules\()?([a-z_]+)(?:=([^`]*?))?\)?)`")


class Option(NamedTuple):
    """One mention of an option in a message."""

    text: str  # as Python has it
    verb: str  # "Pass ", "pass " or nothing
    name: str
    value: str

    def say(self, verb: str) -> str:
        """Another verb in place of the mention's own, if it has one."""
        return self.verb and f"{verb.capitalize() if self.verb[0].isupper() else verb} "


def worded(message: str, name_of: Callable[[Option], str] = lambda option: option.text) -> str:
    return _MARK.sub(lambda mark: name_of(Option(*mark.groups(""))), message)


def options_in(message: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark[3] for mark in _MARK.finditer(message)))


class WordlabError(Exception):
    """Bad input or an unmet request. The message names the cause and the fix.

    One for bad input is also a ValueError. ImpossibleError, GaveUpError and CancelledError are not.
    """

    __module__ = "wordlab"

    def __new__(cls, *args: object) -> Any:
        # As OSError does, this picks a subclass.
        return super().__new__(_BadInputError if cls is WordlabError else cls, *args)

    def __str__(self) -> str:
        return worded(self.marked)

    @property
    def marked(self) -> str:
        """The message, with backticks round the options that it names."""
        return super().__str__()

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the options that the message blames, or suggests changing."""
        return options_in(self.marked)

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of the stack, which would bury the message.
        return [f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"]


class _BadInputError(WordlabError, ValueError):
    __module__, __qualname__ = "wordlab", "WordlabError"

    def __reduce__(self) -> tuple:
        return WordlabError, self.args, vars(self)


_BadInputError.__name__ = "WordlabError"


class UnknownWordError(WordlabError, ValueError):
    """A word is not in the word list, or not allowed by the rules."""

    __module__ = "wordlab"


class ImpossibleError(WordlabError):
    """There is no answer: no route exists, or no calendar meets the request."""

    __module__ = "wordlab"


class GaveUpError(WordlabError):
    """A search reached its limit. An answer may still exist."""

    __module__ = "wordlab"


class CancelledError(WordlabError):
    """Raise this from a `progress` callback to stop the work."""

    __module__ = "wordlab"


class WordlabWarning(UserWarning):
    """The work was done, but something was left out or assumed."""

    __module__ = "wordlab"


_collector: ContextVar[list[str] | None] = ContextVar("wordlab_warnings", default=None)


def warn(message: str) -> None:
    """Warn at the caller's own line, or hand the message to `collect_warnings`."""
    collector = _collector.get()
    if collector is not None:
        collector.append(message)
        return
    frame, depth = currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("wordlab", "functools"):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(worded(message), WordlabWarning, stacklevel=depth)


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Gather this thread's warnings; `warnings.catch_warnings` is not safe in threads."""
    messages: list[str] = []
    token = _collector.set(messages)
    try:
        yield messages
    finally:
        _collector.reset(token)
