"""Band edges, counts and a histogram of a folder of pairs, read a batch at a time."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordlab._runtime.work import Meter
from wordlab.ladders._bands import BANDS
from wordlab.ladders._pairs.files import Recipe, Summary, read_part, routes_of
from wordlab.ladders._pairs.quantiles import Spread

if TYPE_CHECKING:
    import pyarrow as pa

_BINS = 45


def batches(folder: Path, recipe: Recipe, columns: list[str], label: str) -> Iterator[pa.RecordBatch]:
    with Meter(label, len(recipe.parts)) as meter:
        for part in recipe.parts:
            yield from read_part(folder, recipe, part, columns)
            meter.advance()


def spread_of(folder: Path, recipe: Recipe) -> Spread:
    return Spread(lambda: map(routes_of, batches(folder, recipe, ["routes"], "Finding band edges")))


def passed(limits: list[int] | tuple[int, ...], routes: np.ndarray) -> np.ndarray:
    """How many of some rising limits each count is above. Either may pass 64 bits."""
    highest = int(routes.max(initial=0))
    reached = np.array([limit for limit in limits if limit < highest], routes.dtype)
    if routes.dtype != object and highest < len(routes):
        return np.searchsorted(reached, np.arange(highest + 1))[routes]
    return np.searchsorted(reached, routes)


def summarise(folder: Path, recipe: Recipe, edges: tuple[int, ...] | None) -> Summary:
    spread = spread_of(folder, recipe)
    edges = spread.edges(BANDS) if edges is None else edges
    # The bins are about even on a log scale, and each lies in one band.
    logs = np.linspace(0, math.log10(spread.highest + 1), _BINS, endpoint=False)
    limits = {*(int(10 ** Decimal(log)) for log in logs), *edges, spread.highest}
    highs = sorted(limit for limit in limits if 0 < limit <= spread.highest)
    bands = [1 + sum(edge >= high for edge in edges) for high in highs]

    cells: Counter[int] = Counter()
    for batch in batches(folder, recipe, ["par", "routes"], "Counting bands"):
        found = np.bincount(batch["par"].to_numpy() * np.int64(len(highs)) + passed(highs, routes_of(batch)))
        cells.update(dict(zip(np.flatnonzero(found).tolist(), found[found > 0].tolist(), strict=True)))
    counts: Counter[tuple[int, int]] = Counter()
    heights = [0] * len(highs)
    for cell, pairs in cells.items():
        par, place = divmod(cell, len(highs))
        counts[par, bands[place]] += pairs
        heights[place] += pairs
    histogram = [[low + 1, *row] for low, *row in zip([0, *highs], highs, bands, heights, strict=False)]
    return Summary(edges, [[*cell, pairs] for cell, pairs in sorted(counts.items())], histogram)
