"""Difficulty bands: fewer routes is harder, and band 1 is the easiest."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError

BANDS = 7
MAX_BANDS = 100
_TABLE_LIMIT = 1 << 22  # below this a table by count beats a sort or a search


def band_edges(routes: Iterable[int], bands: int = BANDS) -> tuple[int, ...]:
    """Edges that cut route counts into bands of about equal size.

    Each edge is the most routes that a band takes, from the hardest band up; the easiest has no limit.
    Equal counts share a band. Where ties would leave a band empty, edges move to the next count.

    Parameters
    ----------
    routes : iterable of int
        Such as ``pairs["routes"]``.
    bands : int

    Examples
    --------
    >>> band_edges([1, 2, 3, 10, 20, 30, 100, 200, 300], bands=3)
    (3, 30)
    """
    bands = _checks.whole_number("bands", bands, 1, MAX_BANDS)
    counts = _as_counts(routes)
    if not len(counts):
        raise WordlabError("There are no route counts to draw band edges over. Loosen the filters on the pairs.")
    values, tally = _tally(counts)
    places = np.searchsorted(np.cumsum(tally) * bands, len(counts) * np.arange(1, bands))
    if len(values) >= bands:
        offset = np.arange(bands - 1)
        places = np.minimum(np.maximum.accumulate(places - offset), len(values) - bands) + offset
    return tuple(int(values[place]) for place in places)


def band_of(routes: Iterable[int], edges: Iterable[int]) -> np.ndarray:
    """The band of each route count, from 1 above the last edge to the hardest at or below the first.

    Examples
    --------
    >>> band_of([1, 3, 4, 500], edges=[3, 30]).tolist()
    [3, 3, 2, 1]
    """
    counts, limits = _as_counts(routes), as_edges(edges)
    highest = int(counts.max(initial=0))
    reached = np.array([limit for limit in limits if limit < highest], counts.dtype)
    if highest < min(_TABLE_LIMIT, len(counts)):
        return (len(limits) + 1 - np.searchsorted(reached, np.arange(highest + 1))).astype(np.int8)[counts]
    return (len(limits) + 1 - np.searchsorted(reached, counts)).astype(np.int8)


def as_edges(edges: object) -> tuple[int, ...]:
    # A quantile such as 75.5 parts the counts as 75 does.
    given = (edge // 1 if isinstance(edge, float) else edge for edge in _checks.several("edges", edges))
    limits = tuple(_checks.whole_number("Each band edge", edge) for edge in given)
    if len(limits) >= MAX_BANDS or any(low > high for low, high in pairwise(limits)):
        raise WordlabError(
            f"edges must be under {MAX_BANDS} rising route counts, such as [10, 30, 100, 300, 1000, 3000], "
            f"not {_checks.brief(list(limits))}."
        )
    return limits


def _tally(counts: np.ndarray) -> tuple[np.ndarray, ...]:
    """The different counts, rising, and how often each comes."""
    if counts.max() >= _TABLE_LIMIT:
        return np.unique(counts, return_counts=True)
    table = np.bincount(counts)
    return np.flatnonzero(table), table[table > 0]


def _as_counts(routes: Iterable[int]) -> np.ndarray:
    counts = np.asarray(routes if hasattr(routes, "dtype") else None)
    if counts.dtype.kind == "i" and counts.ndim == 1 and counts.min(initial=0) >= 0:
        return counts.astype(np.int64, copy=False)
    items = [_checks.whole_number("Each route count", count) for count in _checks.several("routes", routes)]
    return np.array(items, np.int64 if max(items, default=0) < 2**63 else object)
