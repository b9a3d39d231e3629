"""How rich a board is, by itself and among random ones."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Grid, GridLike, as_shape, grid_for
from wordlab.grids._board.mixes import LetterMix, Letters
from wordlab.grids._board.spelling import HOLE, has_pair
from wordlab.grids._solve.rules import FIGURES, BoardRules, Scoring, as_rules
from wordlab.grids._solve.runners import SnakeSearch, straight_hits, tally
from wordlab.words import Lexicon
from wordlab.words._lexicon import as_lexicon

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
    """The figures of a board of up to 10,000 cells, whose words snake as in `boggle`, or lie straight as in `hunt`.

    They are its words, their points, how many are familiar and how many blocked; cells_used by some word;
    familiar_share; longest_familiar, which is never a blocked word; and percentile, the share of random boards of
    this shape that have fewer points, with ties counted half. By default a q cell reads as "qu" where words snake.

    `letters` and `seed` draw the random boards, as in `Grid.random`. There are 2,000 `samples` of them, and fewer for
    boards of over 100 cells. With 0 there is no percentile.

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
        mix, seed = rules.mix(letters), _checks.whole_number("seed", seed)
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
    """A table of word, row and col: the words that use each cell, by any of their paths. The options are `rate`'s."""
    rules = as_rules(lexicon, snake, qu, min_length, None, accents)
    grid, uses = _uses(rules, grid)
    row, col = np.divmod(uses[:, 1], grid.shape[1])
    return pd.DataFrame({"word": rules.index.spelled.take(uses[:, 0]), "row": row, "col": col})


def heat(grid: GridLike, lexicon: Lexicon, **options: Any) -> np.ndarray:
    """How many words `cell_words`, with its options, has for each cell.

    >>> heat(Grid(["cat", "dog"]), Lexicon(["cat", "cot", "dog"])).tolist()
    [[2, 1, 2], [1, 2, 1]]
    """
    grid = grid_for(grid, as_lexicon(lexicon), options.get("snake", True))
    table, counts = cell_words(grid, lexicon, **options), np.zeros(grid.shape, np.int64)
    np.add.at(counts, (table["row"], table["col"]), 1)
    return counts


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
    """Random boards, of up to 200 million cells in all, with their words, points, familiar, blocked and cells_used.

    A board is given as rows with slashes between, which `Grid` reads. The options are as in `rate` and `score_boards`.

    >>> boards = sample_boards(Lexicon.default(), 4, 4, samples=100, letters="dice")
    >>> len(boards), Grid(boards["board"][0]).shape
    (100, (4, 4))
    """
    rules, shape = as_rules(lexicon, snake, qu, min_length, scoring, accents), as_shape(rows, cols)
    mix = rules.mix(letters)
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
    index, codes = rules.index.for_grid(grid, rules.qu)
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
