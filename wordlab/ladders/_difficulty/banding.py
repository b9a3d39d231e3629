"""Which measure a ladder's band follows: the route count, a built-in one, or a column of the user's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._tuning.bands import BANDS, MAX_BANDS, Edges, as_edges, count_bands, count_edges, value_bands, value_edges
from wordlab.ladders._difficulty.catalogue import BANDABLE, MEASURES
from wordlab.ladders._difficulty.measures import measure_indices
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._network.index import WordIndex


class Grading(NamedTuple):
    by: str
    higher_is_harder: bool
    player: Player

    @property
    def is_routes(self) -> bool:
        return self.by == "routes"

    @property
    def is_own(self) -> bool:
        """Whether only the user can give the values."""
        return self.by not in BANDABLE

    @property
    def is_measured(self) -> bool:
        return not self.is_routes and not self.is_own

    @property
    def label(self) -> str:
        """The measure's name for people."""
        return self.by if self.is_own else MEASURES[self.by].label.partition(" (")[0].lower()

    def measure(self, index: WordIndex, starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """A built-in measure of each pair, from its start to its target. NaN where it is undefined."""
        is_neck = self.by == "narrowest"
        found = measure_indices(index, starts, targets, [self.by, *["par"] * is_neck], self.player)
        values = found[self.by].astype(float)
        if is_neck:  # one move has none
            values[found["par"] == 1] = len(index)
        return np.where(np.isfinite(values), values, np.nan)

    def edges(self, values: np.ndarray) -> Edges:
        """Septiles. A measure with fewer than seven values gets a band for each."""
        bands = BANDS if self.is_routes else min(BANDS, max(1, len(np.unique(values))))
        return band_edges(values, bands, by=self.by, higher_is_harder=self.higher_is_harder)

    def bands(self, values: Iterable[float], edges: Edges) -> np.ndarray:
        return band_of(values, edges, by=self.by, higher_is_harder=self.higher_is_harder)


def band_edges(
    routes: Iterable[float], bands: int = BANDS, *, by: str = "routes", higher_is_harder: bool | None = None
) -> Edges:
    """Edges that cut route counts, or the values of another measure, into bands of about equal size.

    Equal values share a band. Where ties would leave a band empty, edges move to the next value.

    Parameters
    ----------
    routes : iterable of numbers
        Such as ``pairs["routes"]``.
    bands : int
        How many bands to make.
    by : str
        What the numbers measure, as in `schedule`. For all but "routes" they may be fractions, or NaN,
        which counts as hardest.
    higher_is_harder : bool, optional
        Needed for a measure of your own.

    Returns
    -------
    tuple of numbers
        Rising. Each is the greatest value that a band takes, and the last band has no limit.

    Examples
    --------
    >>> band_edges([1, 2, 3, 10, 20, 30, 100, 200, 300], bands=3)
    (3, 30)
    >>> band_edges([0.1, 0.2, 0.6, 0.9], bands=2, by="trap_rate")
    (0.2,)
    """
    bands, rising = _checks.whole_number("bands", bands, 1, MAX_BANDS), direction(by, higher_is_harder)
    return count_edges(_as_counts(routes), bands) if by == "routes" else value_edges(_as_values(routes), rising, bands)


def band_of(
    routes: Iterable[float], edges: Iterable[float], *, by: str = "routes", higher_is_harder: bool | None = None
) -> np.ndarray:
    """The band of each route count, or of each value of another measure.

    Parameters
    ----------
    edges : iterable of numbers
        As `band_edges` gives them.
    by, higher_is_harder
        As in `band_edges`.

    Returns
    -------
    ndarray
        From 1 for the easiest. For routes, band 1 lies above the last edge; where higher is harder, it ends at
        the first.

    Examples
    --------
    >>> band_of([1, 3, 4, 500], edges=[3, 30]).tolist()
    [3, 3, 2, 1]
    >>> band_of([12.5, 80, float("nan")], edges=[30, 60], by="seconds", higher_is_harder=True).tolist()
    [1, 3, 3]
    """
    rising, limits = direction(by, higher_is_harder), as_edges(edges, by)
    if by == "routes":
        return count_bands(_as_counts(routes), limits)
    # An estimate at an edge stays there, however another machine rounds it.
    slack = 1e-12 * (by in MEASURES and MEASURES[by].is_estimate)
    return value_bands(_as_values(routes) * (1 - slack), rising, limits)


def as_measure(by: object, pairs: pd.DataFrame | None = None) -> str:
    """The option `by`: a built-in measure, or a column of the table."""
    columns = [name for name in getattr(pairs, "columns", ()) if isinstance(name, str) and name != "band"]
    if not isinstance(by, str) or by not in (*BANDABLE, *columns):
        near = _checks.did_you_mean(str(by), [*BANDABLE, *columns])
        raise WordlabError(
            f"`by` must be one of {', '.join(BANDABLE)}, or a column of the `pairs=` of schedule, "
            f"not {_checks.brief(by)}.{near}"
        )
    return by


def direction(by: str, higher_is_harder: bool | None) -> bool:
    """Whether a higher value of the measure is harder."""
    known = MEASURES[by].higher_is_harder if _checks.instance("by", by, str, "'routes'") in MEASURES else None
    if higher_is_harder is None:
        if known is None:
            raise WordlabError(
                f"{by!r} is no built-in measure, so say which way it runs: `pass higher_is_harder=True` or False."
            )
        return known
    rising = _checks.flag("higher_is_harder", higher_is_harder)
    if known not in (None, rising):
        raise WordlabError(
            f"For the built-in measure {by!r}, higher is {'harder' if known else 'easier'}. "
            "Leave out higher_is_harder, or give your column another name."
        )
    return rising


def _as_values(values: Iterable[float]) -> np.ndarray:
    items = pd.Series(values if getattr(values, "ndim", 0) == 1 else _checks.several("The values", values))
    if items.dtype.kind not in "iufb":
        items = items.dropna().map(lambda item: _checks.real_number("Each value", item)).reindex(items.index)
    return items.to_numpy(float, na_value=np.nan)


def _as_counts(routes: Iterable[float]) -> np.ndarray:
    counts = np.asarray(routes if hasattr(routes, "dtype") else None)
    if counts.dtype.kind == "i" and counts.ndim == 1 and counts.min(initial=0) >= 0:
        return counts.astype(np.int64, copy=False)
    items = [_checks.whole_number("Each route count", count) for count in _checks.several("routes", routes)]
    return np.array(items, np.int64 if max(items, default=0) < 2**63 else object)
