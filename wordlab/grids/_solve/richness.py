"""How rich a board is, by itself and among random ones."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Grid, GridLike, as_shape, grid_for
from wordlab.grids._board.mixes import LetterMix, Letters, as_mix
from wordlab.grids._board.spelling import HOLE, has_pair
from wordlab.grids._solve.rules import FIGURES, BoardRules, Scoring, as_rules
from wordlab.grids._solve.runners import SnakeSearch, straight_hits, tally
from wordlab.words import Lexicon

if TYPE_CHECKING:
    from distributed import Client

MAX_RATED_CELLS = 10_000
MAX_SAMPLED_CELLS = 200_000_000
_BATCH_CELLS = 1_000_000


def rate(
    grid: GridLike,
    lexicon: Lexicon,
    *,
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    scoring: Scoring = None,
    accents: bool = True,
    letters: Letters = "frequencies",
    samples: int | None = None,
    seed: int = 0,
) -> pd.Series:
    """A board's figures.

    Parameters
    ----------
    grid : Grid
        Of up to 10,000 cells.
    snake : bool
        Whether words snake, as in `boggle`, or lie straight, as in `hunt`.
    min_length, qu, scoring, accents
        As in `boggle`. By default a q cell reads as "qu" where words snake.
    letters, seed
        The random boards, as in `Grid.random`.
    samples : int, optional
        How many of them. The default is 2,000, and fewer for boards of over 100 cells. With 0 there is no percentile.

    Returns
    -------
    Series
        words, their points, how many are familiar and how many blocked; cells_used by some word; familiar_share;
        longest_familiar, which is never a blocked word; and percentile, the share of random boards of this shape
        that have fewer points, with ties counted half.

    Raises
    ------
    WordlabError
        If the grid cannot be read, or an option is out of range.

    Examples
    --------
    >>> rating = rate(Grid("pers latg sine ters"), Lexicon.default())
    >>> rating["cells_used"], rating["percentile"]
    (16, 100.0)
    """

    rules = as_rules(lexicon, snake, qu, min_length, scoring, accents)
    grid, uses = _uses(rules, grid)
    words = np.unique(uses[:, 0])
    values = rules.values().values[words]
    figures: dict[str, object] = dict(zip(FIGURES, [*values.sum(axis=0).tolist(), len(set(uses[:, 1]))], strict=True))
    offered = words[values[:, 2] > values[:, 3]]
    figures["familiar_share"] = round(float(values[:, 2].mean()), 3) if len(words) else np.nan
    figures["longest_familiar"] = (
        rules.index.words[offered[rules.index.lengths[offered].argmax()]] if len(offered) else None
    )

    cells = grid.shape[0] * grid.shape[1]
    samples = max(50, min(2000, 200_000 // cells)) if samples is None else _checks.whole_number("samples", samples)
    figures["percentile"] = np.nan
    if samples:
        mix, seed = as_mix(letters, lexicon, lexicon.language), _checks.whole_number("seed", seed)
        filled = bytes(cell != HOLE for cell in grid._flat())
        others, own = _random_points(rules, grid.shape, filled, mix, samples, seed), figures["points"]
        figures["percentile"] = round(50 * float((others < own).mean() + (others <= own).mean()), 1)
    return pd.Series(figures, dtype=object)


def cell_words(
    grid: GridLike,
    lexicon: Lexicon,
    *,
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    accents: bool = True,
) -> pd.DataFrame:
    """The words that use each cell, by any of their paths.

    Parameters
    ----------
    grid, lexicon, snake, min_length, qu, accents
        As in `rate`.

    Returns
    -------
    DataFrame
        word, row and col.

    Raises
    ------
    WordlabError
        If the grid cannot be read, or an option is out of range.
    """

    rules = as_rules(lexicon, snake, qu, min_length, None, accents)
    grid, uses = _uses(rules, grid)
    row, col = np.divmod(uses[:, 1], grid.shape[1])
    return pd.DataFrame({"word": rules.index.spelled.take(uses[:, 0]), "row": row, "col": col})


def heat(
    grid: GridLike,
    lexicon: Lexicon,
    *,
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    accents: bool = True,
) -> np.ndarray:
    """How many different words use each cell, by any of their paths.

    Parameters
    ----------
    grid, lexicon, snake, min_length, qu, accents
        As in `rate`.

    Returns
    -------
    array of int
        In the shape of the grid.

    Raises
    ------
    WordlabError
        If the grid cannot be read, or an option is out of range.

    Examples
    --------
    >>> heat(Grid(["cat", "dog"]), Lexicon(["cat", "cot", "dog"])).tolist()
    [[2, 1, 2], [1, 2, 1]]
    """

    grid, uses = _uses(as_rules(lexicon, snake, qu, min_length, None, accents), grid)
    return np.bincount(uses[:, 1], minlength=grid.shape[0] * grid.shape[1]).reshape(grid.shape)


def sample_boards(
    lexicon: Lexicon,
    rows: int = 4,
    cols: int | None = None,
    *,
    samples: int = 2000,
    letters: Letters = "frequencies",
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    scoring: Scoring = None,
    accents: bool = True,
    seed: int = 0,
    threads: int | None = None,
    client: Client | None = None,
) -> pd.DataFrame:
    """Random boards, solved.

    Parameters
    ----------
    lexicon, samples, letters, snake, min_length, qu, scoring, seed
        As in `rate`.
    rows, cols, threads, client
        As in `score_boards`.

    Returns
    -------
    DataFrame
        board, as rows with slashes between, which `Grid` reads; words, points, familiar, blocked and cells_used.

    Raises
    ------
    WordlabError
        If an option is out of range, or the boards have over 200 million cells in all.

    Examples
    --------
    >>> boards = sample_boards(Lexicon.default(), 4, 4, samples=100, letters="dice")
    >>> len(boards), Grid(boards["board"][0]).shape
    (100, (4, 4))
    """

    rules, shape = as_rules(lexicon, snake, qu, min_length, scoring, accents), as_shape(rows, cols)
    mix = as_mix(letters, lexicon, lexicon.language)
    samples, seed = _checks.whole_number("samples", samples, 1), _checks.whole_number("seed", seed)
    boards, totals = _sample(rules, np.ones(shape, bool), mix, samples, seed, threads, client)
    # Each letter's number as one character, so that a single pass spells every board
    slash, end = len(mix.letters), len(mix.letters) + 1
    codes = np.pad(boards, [(0, 0), (0, 0), (0, 1)], constant_values=slash).astype("<u4")
    codes[:, -1, -1] = end
    gap = " " * has_pair(mix.letters)
    spellings = [*(cell + gap for cell in mix.letters), "/" + gap, "\n"]
    text = codes.tobytes().decode("utf-32-le", "surrogatepass").translate(spellings).replace(" \n", "\n")
    table = pd.DataFrame(totals, columns=list(FIGURES))
    table.insert(0, "board", text.split("\n")[:-1])
    return table


def _uses(rules: BoardRules, given: GridLike) -> tuple[Grid, np.ndarray]:
    """The grid, and each different (word, cell) of its words."""
    grid = grid_for(given, rules.lexicon, rules.snake)
    if grid.shape[0] * grid.shape[1] > MAX_RATED_CELLS:
        raise WordlabError(f"A board is rated up to {MAX_RATED_CELLS:,} cells. For a larger one use hunt or boggle.")
    index, codes = rules.encode(grid)
    if rules.snake:
        return grid, SnakeSearch(index, rules.counted()).solve(codes).uses
    return grid, straight_hits(index, codes, rules.min_length).uses(grid.shape[1])


def _sample(
    rules: BoardRules,
    filled: np.ndarray,
    mix: LetterMix,
    samples: int,
    seed: int,
    threads: int | None,
    client: Client | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Boards with letters in the filled cells, as positions in the mix, and their `FIGURES`."""

    if samples * filled.size > MAX_SAMPLED_CELLS:
        raise WordlabError(f"That is over {MAX_SAMPLED_CELLS:,} cells in all. Lower `samples=`, or the size.")
    rng, size = np.random.default_rng(seed), 1 + _BATCH_CELLS // filled.size
    boards = np.empty((samples, *filled.shape), np.uint16)
    for batch in np.split(boards, range(size, samples, size)):
        batch[:] = mix.roll_many(len(batch), filled.size, rng).reshape(batch.shape)
    index = rules.index_for(mix.letters)
    codes = index.encode(mix.letters)[boards]
    codes *= filled
    return boards, tally(index, codes, rules.values(), rules.snake, threads, client=client)


@lru_cache(maxsize=8)
def _random_points(
    rules: BoardRules, shape: tuple[int, int], filled: bytes, mix: LetterMix, samples: int, seed: int
) -> np.ndarray:
    """The points of random boards of one shape, with holes where `filled` has 0."""
    cells = np.frombuffer(filled, bool).reshape(shape)
    return _sample(rules, cells, mix, samples, seed, None)[1][:, FIGURES.index("points")]
