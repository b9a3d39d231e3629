"""Exact band edges of more route counts than memory holds, in a few passes over them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np

from wordlab._tuning.bands import tally_counts, without_empty_bands
from wordlab.ladders._network.counting import fit_int64

Passes = Callable[[], Iterable[np.ndarray]]  # each call goes over all of the counts again, in blocks
MOST_KEYS = 1 << 18  # held at once, over all windows


class _Window:
    """A tally of the counts in a range. Where they take too many values, neighbours share a key."""

    def __init__(self, low: int, high: int | None, below: int, room: int) -> None:
        self.low, self.high, self.below, self._room = low, high, below, room
        self.keys, self.tally, self.shift = np.empty(0, np.int64), np.empty(0, np.int64), 0

    def add(self, values: np.ndarray, tally: np.ndarray) -> None:
        """Take in different counts, rising, and how often each comes."""
        inside = slice(_place(values, self.low), None if self.high is None else _place(values, self.high + 1))
        if not len(values[inside]):
            return
        keys = np.concatenate([self.keys, fit_int64((values[inside] - self.low) >> self.shift)])
        order = np.argsort(keys, kind="stable")
        self.keys, self.tally = keys[order], np.concatenate([self.tally, tally[inside]])[order]
        self._merge()
        while len(self.keys) > self._room:
            self.keys, self.shift = fit_int64(self.keys >> 1), self.shift + 1
            self._merge()

    def _merge(self) -> None:
        firsts = np.flatnonzero(np.append(True, self.keys[1:] != self.keys[:-1]))
        self.keys, self.tally = self.keys[firsts], np.add.reduceat(self.tally, firsts)

    def around(self, rank: int) -> tuple[int, int, int]:
        """The narrowest range known to hold the count of this rank, from 1, and the number of counts below it."""
        running = self.below + np.cumsum(self.tally)
        at = int(np.searchsorted(running, rank))
        low = self.low + (int(self.keys[at]) << self.shift)
        return low, low + (1 << self.shift) - 1, int(running[at] - self.tally[at])


class Quantiles:
    """What one pass tells of the counts: their `total` and the `highest`, and where to look for the edges."""

    def __init__(self, passes: Passes) -> None:
        self._passes, self._whole, self.highest = passes, _Window(0, None, 0, MOST_KEYS), 0
        for counts in passes():
            self._whole.add(*tally_counts(counts))
            self.highest = max(self.highest, int(counts.max(initial=0)))
        self.total = int(self._whole.tally.sum())

    def edges(self, bands: int) -> tuple[int, ...]:
        """What `band_edges` would give for all of the counts."""
        if not self.total or bands == 1:
            return ()
        quantiles = self._select([-(-self.total * band // bands) for band in range(1, bands)])
        values = self._neighbours(quantiles, bands) if self._whole.shift else self._whole.keys
        places = np.array([_place(values, quantile) for quantile in quantiles])
        return tuple(int(values[place]) for place in without_empty_bands(places, len(values)))

    def _select(self, ranks: list[int]) -> list[int]:
        """The count of each rank. A pass narrows each range some thousandfold."""
        ranges = [self._whole.around(rank) for rank in ranks]
        while unsettled := {found for found in ranges if found[0] < found[1]}:
            windows = {found: _Window(*found, max(2, MOST_KEYS // len(unsettled))) for found in unsettled}
            for counts in self._passes():
                tallied = tally_counts(counts)
                for window in windows.values():
                    window.add(*tallied)
            ranges = [windows[at].around(rank) if at in windows else at for at, rank in zip(ranges, ranks, strict=True)]
        return [low for low, _, _ in ranges]

    def _neighbours(self, quantiles: list[int], bands: int) -> np.ndarray:
        """Every value that ties could move an edge to: a few from each quantile on, and the highest few."""
        if len(set(quantiles)) == len(quantiles) and quantiles[-1] < self.highest:
            return fit_int64(np.array([*quantiles, self.highest], object))
        kept = np.empty(0, np.int64)
        for counts in self._passes():
            values = np.union1d(kept, counts)
            firsts = [_place(values, quantile) for quantile in quantiles]
            kept = np.unique(np.concatenate([values[-bands:], *(values[at : at + bands] for at in firsts)]))
        return kept


def _place(values: np.ndarray, least: int) -> int:
    """How many of some rising values are below a number, which may be too large for their type."""
    if not len(values) or least > int(values[-1]):
        return len(values)
    return int(np.searchsorted(values, np.array(least, values.dtype)))
