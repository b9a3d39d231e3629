"""Boggle: every word that snakes through a board, and its points."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Grid, GridLike, as_shape, grid_for
from wordlab.grids._solve.kernels import WordValues
from wordlab.grids._solve.rules import Scoring, as_rules
from wordlab.grids._solve.runners import SnakeSearch, tally
from wordlab.words import Lexicon
from wordlab.words._text import fold, letters

if TYPE_CHECKING:
    from distributed import Client


def boggle(
    grid: GridLike,
    lexicon: Lexicon,
    min_length: int = 3,
    *,
    qu: bool = True,
    scoring: Scoring = None,
    accents: bool = True,
) -> pd.DataFrame:
    """Every word that snakes through a board of any size, with its points and one path. The most points come first.

    Parameters
    ----------
    min_length : int
        In letters, so that a cell such as Qu or Th gives two.
    qu : bool
        Whether a q cell reads as "qu".
    scoring : dict, optional
        The points from each length on. The default is 1 up to four letters, then ``{5: 2, 6: 3, 7: 5, 8: 11}``.
    accents : bool
        With False, a cell E also spells É, but the language's own letters, such as the Spanish Ñ, stay apart.
        Words that differ only in accents then count once.

    Examples
    --------
    >>> boggle(Grid(["qi", "te"]), Lexicon(["tie", "quiet", "tit"]))
        word  points                              path
    0  quiet       2  ((0, 0), (0, 1), (1, 1), (1, 0))
    1    tie       1          ((1, 0), (0, 1), (1, 1))
    """
    rules = as_rules(lexicon, True, qu, min_length, scoring, accents)
    index, codes = rules.index.for_grid(grid_for(grid, lexicon, snake=True), rules.qu)
    search, points = SnakeSearch(index), rules.points()
    words = search.solve(codes).words
    words = words[rules.counted()[words]]
    words = words[np.argsort(-points[words], kind="stable")]
    columns = {
        "word": rules.index.spelled.take(words),
        "points": points[words],
        "path": pd.Series([search.path(word) for word in words], dtype=object),
    }
    return pd.DataFrame(columns)


def score_boards(
    boards: Iterable[GridLike],
    lexicon: Lexicon,
    rows: int | None = None,
    cols: int | None = None,
    *,
    min_length: int = 3,
    qu: bool = True,
    scoring: Scoring = None,
    accents: bool = True,
    threads: int | None = None,
    client: Client | None = None,
) -> np.ndarray:
    """The `boggle` score of each board, worked out on all cores, or on the workers of a Dask `client`.

    The boards have one shape, by default that of the first. A string of letters is read row by row, as a square
    unless `rows` and `cols` say otherwise.

    >>> score_boards(["qite", "tiex"], Lexicon(["tie", "quiet"]), rows=2, cols=2).tolist()
    [3, 1]
    """
    rules = as_rules(lexicon, True, qu, min_length, scoring, accents)
    given = [boards] if isinstance(boards, Grid) else _checks.several("boards", boards)
    if not given:
        return np.empty(0, np.int64)
    if rows is None and cols is None:
        rows, cols = grid_for(given[0], lexicon, snake=True).shape
    shape = as_shape(cols if rows is None else rows, cols)  # type: ignore[arg-type]
    index = rules.index_for(cells := _cells(given, lexicon, shape))
    sums = WordValues(rules.points()[:, None].copy(), np.zeros(len(rules.index.words), bool))
    return tally(index, index.encode(cells).reshape(-1, *shape), sums, True, threads, client=client)[:, 0].copy()


def _cells(boards: list, lexicon: Lexicon, shape: tuple[int, int]) -> Sequence[str]:
    """The cells of all the boards, in reading order."""
    size, cells = shape[0] * shape[1], list[str]()
    with suppress(TypeError):  # some board is no string
        text = letters(fold("".join(boards), lexicon.language))
        is_plain = isinstance(text, str) and (text.encode() if text.isascii() else text).isalpha()
        if is_plain and len(text) == size * len(boards) and max(map(len, boards)) == size:
            return text
    for number, board in enumerate(boards):
        try:
            grid = grid_for(board, lexicon)
        except WordlabError as error:
            raise WordlabError(f"boards[{number}]: {error.marked}") from None
        if grid.shape not in (shape, (1, size)):
            raise WordlabError(
                f"boards[{number}] is {grid.shape[0]} by {grid.shape[1]}, which does not fill {shape[0]} rows of "
                f"{shape[1]}. Mend it, or pass other `rows=` and `cols=`."
            )
        cells += grid._flat()
    return cells
