"""A panel's document, its history, and a memory of the slow calls that were made for it."""

from __future__ import annotations

import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from wordlab._errors import collect_warnings, warn
from wordlab.words import Lexicon

T = TypeVar("T")
_MOST_STEPS = 1000
_PAUSE = 1.0  # seconds without a key or a move of the slider, after which a new step begins
_REMEMBERED = 4  # results of each call


class Document:
    """All that a panel's result depends on, by name. ``document | changes`` is another document."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"The document has no {name!r}.")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A document cannot be changed in place.")

    def __or__(self, changes: dict[str, Any]) -> Document:
        return Document(**vars(self) | changes)

    def pick(self, names: str) -> dict[str, Any]:
        """These values, whose names have spaces between, as the options of a call."""
        return {name: getattr(self, name) for name in names.split()}


def same(one: Any, other: Any) -> bool:
    """Equality, except that a table or a word list is only the same as itself: an equal list may have another name."""
    if one is other or type(one) is not type(other) or isinstance(one, pd.DataFrame | Lexicon):
        return one is other
    if isinstance(one, Document):
        return same(vars(one), vars(other))
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(same(one[name], other[name]) for name in one)
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other)


class Step(NamedTuple):
    document: Document
    note: str  # on the change that led to it


class History:
    """The documents that a panel has held. `now` is the one that it holds."""

    def __init__(self, *steps: Step) -> None:
        self.done, self.undone = deque(steps, maxlen=_MOST_STEPS), list[Step]()
        self._run: tuple[str | None, float] = None, 0.0

    @property
    def now(self) -> Document:
        return self.done[-1].document

    def add(self, step: Step, run: str | None = None) -> None:
        """Quick changes that name the same `run`, such as the keys of one word, make one step."""
        (last, when), self._run = self._run, (run, time.monotonic())
        if run is not None and run == last and time.monotonic() - when < _PAUSE:
            self.done.pop()
        self.done.append(step)
        self.undone.clear()

    def move(self, back: bool) -> str | None:
        """Undo or redo a step, if there is one, and return its note."""
        if not (len(self.done) > 1 if back else self.undone):
            return None
        step, self._run = (self.done if back else self.undone).pop(), (None, 0.0)
        (self.undone if back else self.done).append(step)
        return step.note


class Memory:
    """``memory(call, ...)`` is ``call(...)``, or its result and its warnings from a recent call that was the same."""

    def __init__(self) -> None:
        self._calls: dict[Callable, list[tuple[Any, Any, list[str]]]] = defaultdict(list)

    def __call__(self, call: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        key, recent = (arguments, options), self._calls[call]
        found = next((one for one in recent if same(one[0], key)), None)
        if found is None:
            with collect_warnings() as warnings:
                found = key, call(*arguments, **options), warnings
        self._calls[call] = [found, *(one for one in recent if one is not found)][:_REMEMBERED]
        for message in found[2]:
            warn(message)
        return found[1]
