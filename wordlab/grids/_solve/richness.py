"""How rich a board is, by itself and among random ones."""

from __future__ import annotations

from collections import OrderedDict
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import Grid, GridLike, as_shape, grid_for
from wordlab.grids._board.mixes import Letters, Mix, as_mix
from wordlab.grids._board.parsing import HOLE
from wordlab.grids._solve.game import FIGURES, Game, Scoring, as_game
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from distributed import Client

MAX_RATED_CELLS = 10_000
MAX_SAMPLED_CELLS = 200_000_000
_BATCH_CELLS = 1_000_000
_KEPT_SAMPLES = 8
_samples: WeakKeyDictionary[Lexicon, OrderedDict[object, np.ndarray]] = WeakKeyDictionary()


def rate(
    grid: GridLike,
    lexicon: Lexicon,
    *,
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    scoring: Scoring = None,
    letters: Letters = "frequencies",
    samples: int | None = None,
    seed: int = 0,
) -> pd.Series:
    """A board's figures.

    They are: the different words; their points; how many of them are familiar, and how many blocked; cells_used by
    some word; familiar_share; longest_familiar, which is never a blocked word; and percentile, the share of random
    boards of this shape that have fewer points, with ties counted half.

    Parameters
    ----------
    grid : Grid
        Of up to 10,000 cells.
    lexicon : Lexicon
    snake : bool
        Whether words snake, as in `boggle`, or lie straight, as in `hunt`.
    min_length, qu, scoring
        As in `boggle`. By default a q cell reads as "qu" where words snake.
    letters, seed
        The random boards, as in `Grid.random`.
    samples : int, optional
        How many of them. The default is 2,000, and fewer for boards of over 100 cells. With 0 there is no percentile.

    Examples
    --------
    >>> rating = rate(Grid("pers latg sine ters"), Lexicon.default())
    >>> rating["cells_used"], rating["percentile"]
    (16, 100.0)
    """
    import numpy as np
    import pandas as pd

    game = as_game(lexicon, snake, qu, min_length, scoring)
    grid = grid_for(grid, lexicon, game.snake)
    uses = _uses(game, grid)
    words = np.unique(uses[:, 0])
    values = game.values()[words]
    figures: dict[str, object] = dict(zip(FIGURES, [*values.sum(axis=0).tolist(), len(set(uses[:, 1]))], strict=True))
    offered = words[values[:, 2] > values[:, 3]]
    figures["familiar_share"] = round(float(values[:, 2].mean()), 3) if len(words) else np.nan
    figures["longest_familiar"] = (
        game.index.words[offered[game.index.lengths[offered].argmax()]] if len(offered) else None
    )

    cells = grid.shape[0] * grid.shape[1]
    samples = max(50, min(2000, 200_000 // cells)) if samples is None else _checks.whole_number("samples", samples)
    figures["percentile"] = np.nan
    if samples:
        points = _reference(
            game, grid, as_mix(letters, lexicon, lexicon.language), samples, _checks.whole_number("seed", seed)
        )
        figures["percentile"] = round(
            50 * float((points < figures["points"]).mean() + (points <= figures["points"]).mean()), 1
        )
    return pd.Series(figures, dtype=object)


def cell_words(
    grid: GridLike, lexicon: Lexicon, *, snake: bool = True, min_length: int = 3, qu: bool | None = None
) -> pd.DataFrame:
    """word, row and col, for every word and every cell that some path of it uses. The options are those of `rate`."""
    import pandas as pd

    game = as_game(lexicon, snake, qu, min_length, None)
    grid = grid_for(grid, lexicon, game.snake)
    words, cells = _uses(game, grid).T
    spelled = game.index.spelled.take(words)
    return pd.DataFrame({"word": spelled, "row": cells // grid.shape[1], "col": cells % grid.shape[1]})


def heat(
    grid: GridLike, lexicon: Lexicon, *, snake: bool = True, min_length: int = 3, qu: bool | None = None
) -> np.ndarray:
    """How many different words use each cell, by any of their paths. The options are those of `rate`.

    Examples
    --------
    >>> heat(Grid(["cat", "dog"]), Lexicon(["cat", "cot", "dog"])).tolist()
    [[2, 1, 2], [1, 2, 1]]
    """
    import numpy as np

    game = as_game(lexicon, snake, qu, min_length, None)
    grid = grid_for(grid, lexicon, game.snake)
    return np.bincount(_uses(game, grid)[:, 1], minlength=grid.shape[0] * grid.shape[1]).reshape(grid.shape)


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
    seed: int = 0,
    threads: int | None = None,
    client: Client | None = None,
) -> pd.DataFrame:
    """Random boards, solved: board, words, points, familiar, blocked and cells_used.

    `board` has the rows with slashes between, which `Grid` reads. The options are those of `rate`, and `threads` and
    `client` those of `score_boards`.

    Examples
    --------
    >>> boards = sample_boards(Lexicon.default(), 4, 4, samples=100, letters="dice")
    >>> len(boards), Grid(boards["board"][0]).shape
    (100, (4, 4))
    """
    import numpy as np
    import pandas as pd

    game, shape = as_game(lexicon, snake, qu, min_length, scoring), as_shape(rows, cols)
    mix = as_mix(letters, lexicon, lexicon.language)
    samples, seed = _checks.whole_number("samples", samples, 1), _checks.whole_number("seed", seed)
    boards, totals = _sample(game, np.ones(shape, bool), mix, samples, seed, threads, client)
    # Each letter's number as one character, so that a single pass spells every board
    slash, end = len(mix.letters), len(mix.letters) + 1
    codes = np.pad(boards, [(0, 0), (0, 0), (0, 1)], constant_values=slash).astype("<u4")
    codes[:, -1, -1] = end
    text = codes.tobytes().decode("utf-32-le", "surrogatepass").translate([*mix.letters, "/", "\n"])
    table = pd.DataFrame(totals, columns=list(FIGURES))
    table.insert(0, "board", text.split("\n")[:-1])
    return table


def _uses(game: Game, grid: Grid) -> np.ndarray:
    from wordlab.grids._solve.solving import Snaker, straight_hits, straight_uses

    if grid.shape[0] * grid.shape[1] > MAX_RATED_CELLS:
        raise WordlabError(f"A board is rated up to {MAX_RATED_CELLS:,} cells. For a larger one use hunt or boggle.")
    if game.snake:
        return Snaker(game.index, game.counted()).solve(game.encode(grid)).uses
    hits = straight_hits(game.index, game.encode(grid), game.min_length, range(8), 1)
    return straight_uses(game.index, hits, grid.shape[1])


def _sample(
    game: Game, filled: np.ndarray, mix: Mix, samples: int, seed: int, threads: int | None, client: Client | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Boards with letters in the filled cells, as positions in the mix, and their `FIGURES`."""
    import numpy as np

    from wordlab.grids._solve.kernels import Tally
    from wordlab.grids._solve.solving import tally

    if samples * filled.size > MAX_SAMPLED_CELLS:
        raise WordlabError(f"That is over {MAX_SAMPLED_CELLS:,} cells in all. Lower samples=, or the size.")
    rng, code_of = np.random.default_rng(seed), game.index.encode(mix.letters)
    sums, size = Tally(game.values(), game.counted()), 1 + _BATCH_CELLS // filled.size
    sizes = (min(size, samples - done) for done in range(0, samples, size))
    batches = (mix.roll_many(count, filled.size, rng).reshape(-1, *filled.shape).astype(np.uint16) for count in sizes)
    if client is not None:  # as one job, so that the word list travels once
        drawn = np.concatenate(list(batches))
        return drawn, tally(game.index, code_of[drawn] * filled, sums, game.snake, threads, client=client)
    boards, totals = [], []
    with Meter("Solving random boards", samples) as meter:
        for batch in batches:
            with meter.alone():
                totals.append(tally(game.index, code_of[batch] * filled, sums, game.snake, threads))
            boards.append(batch)
            meter.advance(len(batch))
    return np.concatenate(boards), np.concatenate(totals)


def _reference(game: Game, grid: Grid, mix: Mix, samples: int, seed: int) -> np.ndarray:
    """The points of random boards with this one's shape and holes. The last few samples are kept."""
    import numpy as np

    filled = np.array([cell != HOLE for cell in grid._flat()]).reshape(grid.shape)
    key = game.snake, game.qu, game.min_length, game.scoring, grid.shape, filled.tobytes(), mix, samples, seed
    kept = _samples.setdefault(game.lexicon, OrderedDict())
    points = kept.get(key)
    if points is None:
        points = kept[key] = _sample(game, filled, mix, samples, seed, None)[1][:, FIGURES.index("points")]
        if len(kept) > _KEPT_SAMPLES:
            kept.popitem(last=False)
    return points
