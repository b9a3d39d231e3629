"""A user's table of pairs, as `pairs=` takes it."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
import pandas as pd

from wordlab._errors import WordlabError
from wordlab._tuning.bands import BANDS, Edges
from wordlab.ladders._candidates.filters import keys_of
from wordlab.ladders._difficulty.catalogue import BANDABLE, MEASURES
from wordlab.ladders._difficulty.measures import pair_indices
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import Block


def own_pairs(index: WordIndex, table: pd.DataFrame) -> tuple[Block, np.ndarray]:
    """Every row as a pair, and the rows that can be puzzles. Of two rows for one pair, the first counts."""
    starts, targets = pair_indices(index, table)
    if "routes" not in table or "par" not in table:
        raise WordlabError("`pairs=` needs par and routes columns. Start from ladders.eligible_pairs(graph).")
    if np.isnan(numbers(table, "par") + numbers(table, "routes")).any():
        raise WordlabError("Some rows of `pairs=` lack par or routes. Drop those rows first.")
    routes = table["routes"].to_numpy(object if table["routes"].dtype == object else np.int64)
    is_first = ~pd.Series(keys_of(index, starts, targets)).duplicated().to_numpy()
    rows = np.flatnonzero(is_first & (starts != targets) & (routes > 0))
    return Block(starts, targets, table["par"].to_numpy(np.int64), routes), rows


def numbers(table: pd.DataFrame, name: str) -> np.ndarray:
    """A column as floats."""
    if name not in table:
        raise WordlabError(f"The calendar needs the column {name!r}, which `pairs=` lacks. Add it.")
    if table[name].dtype.kind not in "iufb" and not all(isinstance(value, int) for value in table[name]):
        raise WordlabError(f"The {name} column of `pairs=` must hold numbers. Convert it with pd.to_numeric.")
    values = table[name].to_numpy(float, na_value=np.nan)
    if np.isinf(values).any():
        raise WordlabError(f"The {name} column of `pairs=` has infinite values. Clip them, or make them NaN.")
    if name in ("similarity", "relatedness") and (np.abs(values) > 1).any():
        raise WordlabError(f"The {name} column of `pairs=` must lie from -1 to 1. Scale it, or drop it.")
    return values


def banded_by(table: pd.DataFrame) -> str | None:
    """The built-in measure among the columns that the band column follows. None if there are no bands."""
    if "band" not in table:
        return None
    for name in sorted(BANDABLE, key=lambda name: name not in ("routes", "solve_chance")):
        if name in table and own_edges(table, name, bool(MEASURES[name].higher_is_harder)):
            return name
    raise WordlabError("The bands of `pairs=` follow none of its measures. Drop the band column, or `pass by=`.")


def own_edges(table: pd.DataFrame, by: str, higher_is_harder: bool) -> Edges | None:
    """The edges that give the table's bands. None unless it has bands that follow the measure."""
    if "band" not in table or by not in table or np.isnan(bands := numbers(table, "band")).any():
        return None
    values, count = numbers(table, by), int(bands.max(initial=BANDS))
    groups = [values[(bands == band) & ~np.isnan(values)] for band in range(1, count + 1)][
        :: 1 if higher_is_harder else -1
    ]
    if any(lower.max() >= higher.min() for lower, higher in pairwise(filter(len, groups))):
        return None
    floor = 0 if by == "routes" else np.nanmin(values, initial=0) - 1
    return tuple(np.maximum.accumulate([group.max(initial=floor) for group in groups[:-1]]).tolist())
