"""Band edges, and the bands that they give, for counts and for any other numbers. Band 1 is the easiest."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.compiled import kernel

Edges = tuple[float, ...]  # whole numbers, for route counts
BANDS = 7
MAX_BANDS = 100
_TABLE_LIMIT = 1 << 22  # below this a table by count beats a sort


def value_edges(values: np.ndarray, rising: bool, bands: int = BANDS) -> Edges:
    """Edges that cut floats into bands of about equal size. `rising` is whether higher is harder. NaN is hardest."""
    known = values[np.isfinite(values)]
    if not len(known):
        raise WordlabError("No puzzle has a value to draw band edges over. Choose another measure.")
    different, tally = np.unique(_hardest_if_missing(values, rising), return_counts=True)
    # A value that very many puzzles share counts as one band's worth, or its neighbours would get slivers.
    largest = np.sort(tally)[::-1][:bands]
    shares = (tally.sum() - np.cumsum(largest) + largest) / (bands - np.arange(len(largest)))
    edges = different[edge_places(np.minimum(tally, np.ceil(shares.min())), bands)]
    return tuple(np.clip(edges, known.min() - 1, known.max()).tolist())


def value_bands(values: np.ndarray, rising: bool, edges: Edges) -> np.ndarray:
    passed = np.searchsorted(edges, _hardest_if_missing(values, rising))
    return (passed + 1 if rising else len(edges) + 1 - passed).astype(np.int8)


def _hardest_if_missing(values: np.ndarray, rising: bool) -> np.ndarray:
    return np.where(np.isnan(values), np.inf if rising else -np.inf, values)


def count_edges(counts: np.ndarray, bands: int = BANDS) -> Edges:
    """Edges that cut an array of route counts into bands of about equal size."""
    if not len(counts):
        raise WordlabError("There are no route counts to draw band edges over. Loosen the filters on the pairs.")
    values, tally = tally_counts(counts)
    return tuple(int(values[place]) for place in edge_places(tally, bands))


def count_bands(counts: np.ndarray, edges: Edges) -> np.ndarray:
    return (len(edges) + 1 - edges_passed(counts, edges)).view(np.int8)


def edges_passed(counts: np.ndarray, edges: Sequence[float]) -> np.ndarray:
    """How many of some rising edges each count is above. Either may pass 64 bits."""
    if counts.dtype == object:
        return np.searchsorted(np.array(edges, object), counts).astype(np.uint8)
    reached = np.array([edge for edge in edges if edge < 2**63], np.int64)
    return _edges_passed(np.ascontiguousarray(counts, np.int64), reached)


@kernel
def _edges_passed(counts: np.ndarray, edges: np.ndarray) -> np.ndarray:
    passed = np.zeros(len(counts), np.uint8)
    for first in range(0, len(counts), 2048):  # so that a part stays in the cache for all edges
        part, out = counts[first : first + 2048], passed[first : first + 2048]
        for edge in edges:
            for at in range(len(part)):
                out[at] += np.uint8(part[at] > edge)
    return passed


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


def edge_places(tally: np.ndarray, bands: int) -> np.ndarray:
    """Which of the different values end the bands."""
    running = np.cumsum(tally)
    return without_empty_bands(np.searchsorted(running * bands, running[-1] * np.arange(1, bands)), len(tally))


def without_empty_bands(places: np.ndarray, values: int) -> np.ndarray:
    """Move the places of the edges among so many different values, so that no band is empty."""
    bands, offset = len(places) + 1, np.arange(len(places))
    return np.minimum(np.maximum.accumulate(places - offset), values - bands) + offset if values >= bands else places


def tally_counts(counts: np.ndarray) -> tuple[np.ndarray, ...]:
    """The different counts, rising, and how often each comes."""
    if counts.dtype == object or (highest := int(counts.max(initial=0))) >= _TABLE_LIMIT:
        return np.unique(counts, return_counts=True)
    return _tally(np.ascontiguousarray(counts, np.int64), highest)


@kernel
def _tally(counts: np.ndarray, highest: int) -> tuple[np.ndarray, np.ndarray]:
    table = np.zeros(highest + 1, np.uint32)  # half the size of bincount's, and so twice as fast
    for count in counts:
        table[np.uint64(count)] += np.uint32(1)
    values = np.flatnonzero(table)
    return values, table[values].astype(np.int64)
