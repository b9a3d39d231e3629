"""Difficulty bands. Band 1 is the easiest: by default, the one with the most routes."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.ladders._measure_names import HIGHER_IS_HARDER

Edges = tuple[float, ...]  # whole numbers, for route counts
BANDS = 7
MAX_BANDS = 100
_TABLE_LIMIT = 1 << 22  # below this a table by count beats a sort or a search


def band_edges(
    routes: Iterable[float], bands: int = BANDS, *, by: str = "routes", higher_is_harder: bool | None = None
) -> Edges:
    """Edges that cut route counts, or the values of another measure, into bands of about equal size.

    The edges rise, and each is the greatest value that a band takes; the last band has no limit.
    Equal values share a band. Where ties would leave a band empty, edges move to the next value.

    Parameters
    ----------
    routes : iterable of numbers
        Such as ``pairs["routes"]``.
    bands : int
    by : str
        What the numbers measure, as in `schedule`. For all but "routes" they may be fractions, or NaN,
        which counts as hardest.
    higher_is_harder : bool, optional
        Needed for a measure of your own.

    Examples
    --------
    >>> band_edges([1, 2, 3, 10, 20, 30, 100, 200, 300], bands=3)
    (3, 30)
    >>> band_edges([0.1, 0.2, 0.6, 0.9], bands=2, by="trap_rate")
    (0.2,)
    """
    bands = _checks.whole_number("bands", bands, 1, MAX_BANDS)
    rising = direction(by, higher_is_harder)
    if by != "routes":
        return _measure_edges(_as_values(routes, rising), bands, by)
    counts = _as_counts(routes)
    if not len(counts):
        raise WordlabError("There are no route counts to draw band edges over. Loosen the filters on the pairs.")
    values, tally = tally_counts(counts)
    return tuple(int(values[place]) for place in _cuts(tally, bands))


def band_of(
    routes: Iterable[float], edges: Iterable[float], *, by: str = "routes", higher_is_harder: bool | None = None
) -> np.ndarray:
    """The band of each route count, from 1 above the last edge to the hardest at or below the first.

    `by` and `higher_is_harder` are as in `band_edges`. Where higher is harder, band 1 ends at the first edge.

    Examples
    --------
    >>> band_of([1, 3, 4, 500], edges=[3, 30]).tolist()
    [3, 3, 2, 1]
    >>> band_of([12.5, 80, float("nan")], edges=[30, 60], by="seconds", higher_is_harder=True).tolist()
    [1, 3, 3]
    """
    rising = direction(by, higher_is_harder)
    limits = as_edges(edges, by)
    if by != "routes":
        passed = np.searchsorted(limits, _as_values(routes, rising))
        return (passed + 1 if rising else len(limits) + 1 - passed).astype(np.int8)
    counts = _as_counts(routes)
    highest = int(counts.max(initial=0))
    reached = np.array([limit for limit in limits if limit < highest], counts.dtype)
    if highest < min(_TABLE_LIMIT, len(counts)):
        return (len(limits) + 1 - np.searchsorted(reached, np.arange(highest + 1))).astype(np.int8)[counts]
    return (len(limits) + 1 - np.searchsorted(reached, counts)).astype(np.int8)


def direction(by: str, higher_is_harder: bool | None) -> bool:
    """Whether a higher value of the measure is harder."""
    known = HIGHER_IS_HARDER.get(_checks.instance("by", by, str, "'routes'"))
    if higher_is_harder is None:
        if known is None:
            raise WordlabError(
                f"{by!r} is no built-in measure, so say which way it runs: pass higher_is_harder=True or False."
            )
        return known
    rising = _checks.flag("higher_is_harder", higher_is_harder)
    if known not in (None, rising):
        raise WordlabError(
            f"For the built-in measure {by!r}, higher is {'harder' if known else 'easier'}. "
            "Leave out higher_is_harder, or give your column another name."
        )
    return rising


def as_edges(edges: object, by: str = "routes") -> Edges:
    given = _checks.several("edges", edges)
    limits: Edges
    if by == "routes":
        # A quantile such as 75.5 parts the counts as 75 does.
        limits = tuple(_checks.whole_number("Each band edge", e // 1 if isinstance(e, float) else e) for e in given)
        wanted = "route counts, such as [10, 30, 100, 300, 1000, 3000]"
    else:
        limits, wanted = tuple(_checks.real_number("Each band edge", e) for e in given), f"finite values of {by}"
    if len(limits) >= MAX_BANDS or any(low > high for low, high in pairwise(limits)) or np.inf in map(abs, limits):
        raise WordlabError(f"edges must be under {MAX_BANDS} rising {wanted}, not {_checks.brief(list(limits))}.")
    return limits


def _cuts(tally: np.ndarray, bands: int) -> np.ndarray:
    """Which of the different values end the bands."""
    running = np.cumsum(tally)
    return parted(np.searchsorted(running * bands, running[-1] * np.arange(1, bands)), len(tally))


def parted(places: np.ndarray, values: int) -> np.ndarray:
    """Move the places of the edges among so many different values, so that no band is empty."""
    bands, offset = len(places) + 1, np.arange(len(places))
    return np.minimum(np.maximum.accumulate(places - offset), values - bands) + offset if values >= bands else places


def _measure_edges(numbers: np.ndarray, bands: int, by: str) -> Edges:
    known = numbers[np.isfinite(numbers)]
    if not len(known):
        raise WordlabError(f"No pair has a value of {by} to draw band edges over. Choose another measure.")
    values, tally = np.unique(numbers, return_counts=True)
    # A value that very many pairs share counts as one band's worth, or its neighbours would get slivers.
    largest = np.sort(tally)[::-1][:bands]
    shares = (tally.sum() - np.cumsum(largest) + largest) / (bands - np.arange(len(largest)))
    edges = values[_cuts(np.minimum(tally, np.ceil(shares.min())), bands)]
    return tuple(np.clip(edges, known.min() - 1, known.max()).tolist())


def _as_values(values: Iterable[float], rising: bool) -> np.ndarray:
    """Floats, with the undefined at the hard end."""
    items = pd.Series(values if getattr(values, "ndim", 0) == 1 else _checks.several("The values", values))
    if items.dtype.kind not in "iufb":
        items = items.dropna().map(lambda item: _checks.real_number("Each value", item)).reindex(items.index)
    numbers = items.to_numpy(float, na_value=np.nan)
    return np.where(np.isnan(numbers), np.inf if rising else -np.inf, numbers)


def tally_counts(counts: np.ndarray) -> tuple[np.ndarray, ...]:
    """The different counts, rising, and how often each comes."""
    if counts.dtype == object or counts.max(initial=0) >= _TABLE_LIMIT:
        return np.unique(counts, return_counts=True)
    table = np.bincount(counts)
    return np.flatnonzero(table), table[table > 0]


def _as_counts(routes: Iterable[float]) -> np.ndarray:
    counts = np.asarray(routes if hasattr(routes, "dtype") else None)
    if counts.dtype.kind == "i" and counts.ndim == 1 and counts.min(initial=0) >= 0:
        return counts.astype(np.int64, copy=False)
    items = [_checks.whole_number("Each route count", count) for count in _checks.several("routes", routes)]
    return np.array(items, np.int64 if max(items, default=0) < 2**63 else object)
