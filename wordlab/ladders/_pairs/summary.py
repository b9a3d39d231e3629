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
from wordlab._tuning.bands import BANDS, edges_passed
from wordlab.ladders._pairs.files import FolderSpec, Summary, read_part, routes_of
from wordlab.ladders._pairs.quantiles import Quantiles

if TYPE_CHECKING:
    import pyarrow as pa

_BINS = 45


def batches(folder: Path, spec: FolderSpec, columns: list[str], label: str) -> Iterator[pa.RecordBatch]:
    with Meter(label, len(spec.parts)) as meter:
        for part in spec.parts:
            yield from read_part(folder, spec, part, columns)
            meter.advance()


def quantiles_of(folder: Path, spec: FolderSpec) -> Quantiles:
    return Quantiles(lambda: map(routes_of, batches(folder, spec, ["routes"], "Finding band edges")))


def summarise(folder: Path, spec: FolderSpec, edges: tuple[int, ...] | None) -> Summary:
    quantiles = quantiles_of(folder, spec)
    edges = quantiles.edges(BANDS) if edges is None else edges
    # The bins are about even on a log scale, and each lies in one band.
    logs = np.linspace(0, math.log10(quantiles.highest + 1), _BINS, endpoint=False)
    limits = {*(int(10 ** Decimal(log)) for log in logs), *edges, quantiles.highest}
    highs = sorted(limit for limit in limits if 0 < limit <= quantiles.highest)
    bands = [1 + sum(edge >= high for edge in edges) for high in highs]

    cells: Counter[int] = Counter()
    for batch in batches(folder, spec, ["par", "routes"], "Counting bands"):
        found = np.bincount(batch["par"].to_numpy() * np.int64(len(highs)) + edges_passed(routes_of(batch), highs))
        cells.update(dict(zip(np.flatnonzero(found).tolist(), found[found > 0].tolist(), strict=True)))
    counts: Counter[tuple[int, int]] = Counter()
    heights = [0] * len(highs)
    for cell, pairs in cells.items():
        par, place = divmod(cell, len(highs))
        counts[par, bands[place]] += pairs
        heights[place] += pairs
    histogram = [[low + 1, *row] for low, *row in zip([0, *highs], highs, bands, heights, strict=False)]
    return Summary(edges, [[*cell, pairs] for cell, pairs in sorted(counts.items())], histogram)
