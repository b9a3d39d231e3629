"""The bag that racks are drawn from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import TYPE_CHECKING

import numpy as np

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._errors import WordlabError
from wordlab.racks._rules.tiles import MAX_TILES, Rack, Tile, as_tile, tokens

if TYPE_CHECKING:
    import pandas as pd

# The counts of English Scrabble, whose letter values the game shares
_USUAL = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)


class Bag:
    """Tiles and their counts. It is immutable.

    Parameters
    ----------
    tiles : dict or str, optional
        From tile to count, or every tile written out. The game's own bag is not known, so the default is an
        assumption: the 98 letters of English Scrabble.

    Raises
    ------
    WordlabError
        If a tile or a count cannot be read.

    Examples
    --------
    >>> bag = Bag().edit({"*": 2, "S:golden": 3, "Q": 0})
    >>> len(bag), bag["E"], len(bag.draw(seed=1))
    (102, 12, 16)
    """

    def __init__(self, tiles: Mapping[str | Tile, int] | str | None = None) -> None:
        given = dict(zip(ascii_lowercase, _USUAL, strict=True)) if tiles is None else tiles
        counts = _counts(given) if hasattr(given, "items") else Counter(map(as_tile, tokens(given, "A bag")))
        self._counts = {tile: counts[tile] for tile in sorted(counts, key=str) if counts[tile]}

    def edit(self, counts: Mapping[str | Tile, int]) -> Bag:
        """A new bag in which some tiles have other counts.

        Parameters
        ----------
        counts : dict
            From tile to count. 0 takes a tile out.

        Returns
        -------
        Bag

        Raises
        ------
        WordlabError
            If a tile or a count cannot be read.
        """
        return Bag({**self._counts, **_counts(counts)})  # type: ignore[dict-item]

    def draw(self, size: int = 16, seed: int | None = 0) -> Rack:
        """One random rack, drawn without replacement.

        Parameters
        ----------
        size : int
        seed : int or None

        Returns
        -------
        Rack

        Raises
        ------
        WordlabError
            If the bag has too few tiles.
        """
        return self._draw_many(1, size, seed)[0]

    def _draw_many(self, samples: int, size: int, seed: int | None) -> list[Rack]:
        size, total = _checks.whole_number("size", size, 1, MAX_TILES), len(self)
        rng = np.random.default_rng(_checks.seed(seed))
        if total < size:
            raise WordlabError(
                f"The bag has {counted(total, 'tile')}, too few for a rack of {size}. Add some, or lower `size=`."
            )
        tiles, ends = list(self._counts), np.cumsum(list(self._counts.values()))
        draws = (np.searchsorted(ends, rng.choice(total, size, replace=False), "right") for _ in range(samples))
        return [Rack([tiles[kind] for kind in draw]) for draw in draws]

    def to_frame(self) -> pd.DataFrame:
        """One row for each different tile.

        Returns
        -------
        DataFrame
            tile, count and points.
        """
        import pandas as pd

        rows = [(str(tile), count, tile.points) for tile, count in self._counts.items()]
        return pd.DataFrame(rows, columns=["tile", "count", "points"])

    def __getitem__(self, tile: str | Tile) -> int:
        return self._counts.get(as_tile(tile), 0)

    def __contains__(self, tile: object) -> bool:
        return as_tile(tile) in self._counts

    def __iter__(self) -> Iterator[Tile]:
        return Counter(self._counts).elements()

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __repr__(self) -> str:
        return f"<Bag of {len(self):,}: {', '.join(f'{count} {tile}' for tile, count in self._counts.items())}>"


def _counts(given: object) -> Counter[Tile]:
    if not hasattr(given, "items") or hasattr(given, "columns"):
        raise WordlabError(f"Give a dict from tile to count, such as {{'E': 12, '*': 2}}, not {brief(given)}.")
    counts: Counter[Tile] = Counter()
    for tile, count in given.items():
        counts[as_tile(tile)] += _checks.whole_number(f"The count of {tile}", count, 0, 1_000_000)
    return counts
