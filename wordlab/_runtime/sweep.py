"""Run a function over a grid of settings."""

from __future__ import annotations

import datetime
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from math import prod
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import CancelledError, WordlabError
from wordlab._runtime.work import in_bulk, labelled, pass_on

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

MAX_COMBINATIONS = 1_000_000


class _Axis(NamedTuple):
    name: str
    labels: list[object]
    values: list[object]


def sweep(
    function: Callable[..., object],
    settings: Mapping[str, object],
    *,
    keep_going: bool = False,
    threads: int | None = None,
    client: Client | None = None,
) -> pd.DataFrame:
    """Call a function with every combination of some settings, and put the answers into one table.

    An error or a warning from the function names its settings.

    Parameters
    ----------
    function : callable
        Takes the settings by name. It returns a dict or a Series for one row, a DataFrame for several, or
        anything else for a column named value.
    settings : dict
        For each argument a list of values, or a dict from the label to show to the value. Anything else, such
        as one Lexicon, is the only value.
    keep_going : bool
        Whether a `WordlabError` goes into an error column, in place of stopping the sweep.
    threads : int, optional
        The default is every core. Pass 1 for a function that cannot run twice at once.
    client : dask.distributed.Client, optional
        Do the work on its workers.

    Returns
    -------
    DataFrame
        A column for each setting, with the last varying fastest, and then the answers' columns. One of those that is
        named as a setting gets the ending _result.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> def size(level, length):
    ...     return {"words": len(ladders.Graph(Lexicon.default(level), ladders.Rules(length=length)))}
    >>> sweep(size, {"level": [35, 70], "length": [4, 5]})
       level  length  words
    0     35       4   ...
    1     35       5   ...
    2     70       4   ...
    3     70       5   4340
    """
    import pandas as pd

    axes, keep_going = _axes(function, settings), _checks.flag("keep_going", keep_going)
    if keep_going and "error" in settings:
        raise WordlabError("`keep_going=True` adds a column named error. Give that setting another name.")
    choices = list(product(*(range(len(axis.values)) for axis in axes)))
    answers = in_bulk(partial(_call, function, axes, keep_going), choices, "Sweeping", threads, client)
    rows = []
    for answer, choice in zip(map(pass_on, answers), choices, strict=True):
        shown = {axis.name: axis.labels[at] for axis, at in zip(axes, choice, strict=True)}
        rows += [shown | row for row in answer]
    table = pd.DataFrame(rows) if rows else pd.DataFrame(columns=[axis.name for axis in axes])
    if keep_going:
        table["error"] = table.pop("error") if "error" in table else pd.Series(None, table.index, str)
    return table


def _axes(function: Callable[..., object], settings: object) -> list[_Axis]:
    if not callable(function):
        raise WordlabError(f"function must be a function that takes the settings by name, not {brief(function)}.")
    if not isinstance(settings, Mapping) or not settings or not all(isinstance(name, str) for name in settings):
        raise WordlabError(f"settings must be a dict such as {{'length': [4, 5]}}, not {brief(settings)}.")
    try:
        inspect.signature(function).bind(**settings)
    except TypeError as error:
        raise WordlabError(f"The settings do not fit the function: {error}. Name them as its arguments.") from None
    except ValueError:
        pass  # some built-in functions have no signature
    axes = [_axis(name, given) for name, given in settings.items()]
    if (size := prod(len(axis.values) for axis in axes)) > MAX_COMBINATIONS:
        raise WordlabError(f"That is {size:,} combinations, and a sweep takes {MAX_COMBINATIONS:,}. Use fewer values.")
    return axes


def _axis(name: str, given: Any) -> _Axis:
    if isinstance(given, Mapping):
        labels, values = list(given), list(given.values())
    else:
        # A Lexicon, a Graph or a table can be iterated, but is one value.
        whole = type(given).__module__.startswith("wordlab") or isinstance(given, str) or hasattr(given, "columns")
        values = list(given) if isinstance(given, Iterable) and not whole else [given]
        values = sorted(values, key=repr) if isinstance(given, set | frozenset) else values
        labels = _labels(values)
    if not values:
        raise WordlabError(f"The setting {name!r} has no values. Give it one or more.")
    return _Axis(name, labels, values)


def _labels(values: list[Any]) -> list[object]:
    """Plain values as they are, and others as text. Word lists that share a name are numbered."""
    labels: list[object] = []
    seen: Counter[str] = Counter()
    for value in values:
        if value is None or isinstance(value, str | Number | datetime.date) or getattr(value, "ndim", None) == 0:
            labels.append(value)
        else:
            own = (getattr(value, attribute, None) for attribute in ("name", "__name__"))
            text = next((name for name in own if isinstance(name, str)), None) or repr(value)
            seen[text] += 1
            labels.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return labels


def _call(
    function: Callable[..., object], axes: list[_Axis], keep_going: bool, choice: tuple[int, ...]
) -> tuple[list[dict], list[str]]:
    chosen = list(zip(axes, choice, strict=True))
    where = "With " + ", ".join(f"{axis.name}={brief(axis.labels[at])}" for axis, at in chosen)
    with labelled(where) as messages:
        try:
            rows = _rows(function(**{axis.name: axis.values[at] for axis, at in chosen}))
        except WordlabError as error:
            if not keep_going or isinstance(error, CancelledError):
                raise
            return [{"error": str(error)}], messages
    taken = [axis.name for axis in axes] + ["error"] * keep_going
    return [{f"{key}_result" if key in taken else key: row[key] for key in row} for row in rows], messages


def _rows(answer: Any) -> list[dict]:
    import pandas as pd

    if isinstance(answer, pd.DataFrame):
        named = [name for name in answer.index.names if name is not None and name not in answer.columns]
        return (answer.reset_index(named) if named else answer).to_dict("records")
    if isinstance(answer, Mapping | pd.Series):
        return [dict(answer)]
    return [answer._asdict() if hasattr(answer, "_asdict") else {"value": answer}]
