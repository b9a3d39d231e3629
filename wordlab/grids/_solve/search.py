"""Search for a board of a given richness, or for the richest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import Grid, as_shape, from_cells
from wordlab.grids._board.mixes import LetterMix, as_mix
from wordlab.grids._solve.richness import MAX_RATED_CELLS
from wordlab.grids._solve.rules import FIGURES, Scoring, as_rules
from wordlab.grids._solve.runners import tally
from wordlab.words import Lexicon

Span = int | tuple[int | None, int | None] | None
_UNBOUNDED = 2**62
_PARENTS = 60  # the best boards, from which the next generation is made
_GENERATION = 600  # boards tried in a generation, of sixteen cells
_PATIENCE = 40  # generations without a better board, before starting afresh


@dataclass(frozen=True)
class BoardSearch:
    """The best board that `search_boards` found. In a notebook it draws itself.

    Attributes
    ----------
    grid : Grid
    figures : dict
        Its words, points, familiar, blocked and cells_used.
    shortfalls : tuple of str
        Each part of the request that it misses.
    tried : int
        The boards that were solved.
    """

    grid: Grid
    figures: Mapping[str, int]
    shortfalls: tuple[str, ...]
    tried: int

    @property
    def met(self) -> bool:
        """Whether the board meets the whole request."""
        return not self.shortfalls

    def describe(self) -> str:
        """The figures and any shortfall, in a sentence.

        Returns
        -------
        str
        """
        words, points, familiar = (self.figures[name] for name in FIGURES[:3])
        short = f" It falls short: {'; '.join(self.shortfalls)}." if self.shortfalls else ""
        found = f"{counted(words, 'word')} ({familiar:,} familiar) and {counted(points, 'point')}"
        return f"{found}, the best of {counted(self.tried, 'board')}.{short}"

    def __repr__(self) -> str:
        return f"<BoardSearch: {'/'.join(self.grid.rows)}: {self.describe()}>"

    def _repr_html_(self) -> str:
        return f"{self.grid._repr_html_()}<p>{self.describe()}</p>"


def search_boards(
    lexicon: Lexicon,
    rows: int = 4,
    cols: int | None = None,
    *,
    words: Span = None,
    familiar: Span = None,
    points: Span = None,
    every_cell: bool = False,
    allow_blocked: bool = False,
    highest: bool = False,
    budget: int | None = None,
    letters: str | Mapping[str, float] = "frequencies",
    snake: bool = True,
    min_length: int = 3,
    qu: bool | None = None,
    scoring: Scoring = None,
    seed: int = 0,
    threads: int | None = None,
) -> BoardSearch:
    """A board that meets a request. If the budget runs out first, the nearest one, with a warning.

    Parameters
    ----------
    lexicon : Lexicon
    rows, cols : int
    words, familiar, points : (least, most) or int, optional
        The number of words, of familiar words and of points. None leaves an end open.
    every_cell : bool
        Whether each cell must be in some word; in some familiar word, if `familiar` is given.
    allow_blocked : bool
        Whether the board may hold a blocked word.
    highest : bool
        Use the whole budget, and return the board with the most points among those that meet the request.
        That is the best found, not a proof.
    budget : int, optional
        The most boards to solve. The default is 200,000 for sixteen cells, and fewer for larger boards.
    letters : {"frequencies", "uniform"} or dict
        The letters to try, as in `Grid.random`.
    snake, min_length, qu, scoring
        As in `rate`.
    seed : int
    threads : int, optional
        The result does not depend on it.

    Returns
    -------
    BoardSearch

    Raises
    ------
    WordlabError
        If an option is out of range, or `letters` are dice.

    Examples
    --------
    >>> found = search_boards(Lexicon.default(), 4, 4, familiar=(80, 120), every_cell=True)
    >>> found.met, found.figures["cells_used"], found.figures["blocked"]
    (True, 16, 0)
    """

    rules, shape = as_rules(lexicon, snake, qu, min_length, scoring), as_shape(rows, cols)
    cells, mix = shape[0] * shape[1], as_mix(letters, lexicon, lexicon.language)
    if mix.dice:
        raise WordlabError(
            "A search changes single letters, so it cannot keep to dice. Filter sample_boards() instead."
        )
    if cells > MAX_RATED_CELLS:
        raise WordlabError(f"A search takes boards of up to {MAX_RATED_CELLS:,} cells. Ask for a smaller one.")
    limits = np.array(
        [
            _span("words", words),
            _span("points", points),
            _span("familiar", familiar),
            (0, _UNBOUNDED if _checks.flag("allow_blocked", allow_blocked) else 0),
            (cells if _checks.flag("every_cell", every_cell) else 0, _UNBOUNDED),
        ]
    )
    highest, rng = _checks.flag("highest", highest), np.random.default_rng(_checks.whole_number("seed", seed))
    budget = 3_200_000 // max(16, cells) if budget is None else _checks.whole_number("budget", budget, 1)
    sums, index = rules.values(), rules.index_for(mix.letters)
    code_of = index.encode(mix.letters)
    if familiar is not None:
        sums = sums._replace(covers=sums.values[:, FIGURES.index("familiar")] > 0)
    generation = max(_PARENTS, _GENERATION * 16 // max(16, cells))

    def rank(totals: np.ndarray) -> np.ndarray:
        """Rows of (miss, minus points): the least is the best."""
        misses = np.maximum(limits[:, 0] - totals, 0) + np.maximum(totals - limits[:, 1], 0)
        return np.column_stack([misses @ [1, 1, 1, 5, 5], -totals[:, 1] * highest])

    best: tuple[tuple[int, ...], np.ndarray, np.ndarray] | None = None
    parents, parent_totals = np.empty((0, cells), np.int64), np.empty((0, len(FIGURES)), np.int64)
    record, stale = None, 0
    with Meter("Searching boards", budget) as meter:
        while meter.done < budget and (best is None or highest or best[0][0]):
            count = min(generation, budget - meter.done)
            boards = _mutate(parents, count, mix, rng) if len(parents) else mix.roll_many(count, cells, rng)
            with meter.alone():
                totals = tally(index, code_of[boards].reshape(-1, *shape), sums, rules.snake, threads, generation // 4)
            meter.advance(count)

            # Boards with the same figures are mostly the same board, turned; one of them is enough.
            boards, totals = np.concatenate([boards, parents]), np.concatenate([totals, parent_totals])
            keep = np.sort(np.unique(totals, axis=0, return_index=True)[1])
            ranks = rank(totals[keep])
            order = np.lexsort(ranks.T[::-1])[:_PARENTS]
            parents, parent_totals, leader = boards[keep[order]], totals[keep[order]], tuple(ranks[order[0]].tolist())
            if best is None or leader < best[0]:
                best = leader, parents[0], parent_totals[0]
            record, stale = leader, stale + 1 if leader == record else 0
            if stale == _PATIENCE:
                parents, parent_totals, record = parents[:0], parent_totals[:0], None

    assert best is not None
    grid = from_cells([mix.letters[letter] for letter in best[1]], shape[1], lexicon.language)
    by_any_word = tally(index, code_of[best[1]].reshape(1, *shape), rules.values(), rules.snake, 1)[0]
    figures = dict(zip(FIGURES, by_any_word.tolist(), strict=True))
    found = BoardSearch(grid, figures, _shortfalls(best[2].tolist(), limits), meter.done)
    if not found.met:
        warn(f"No board met the request. The nearest has {found.describe()} Loosen the request, or raise `budget=`.")
    return found


def _mutate(parents: np.ndarray, count: int, mix: LetterMix, rng: np.random.Generator) -> np.ndarray:
    """Copies of the parents, each with a few letters changed or swapped."""

    boards, cells = parents[rng.integers(len(parents), size=count)], parents.shape[1]
    active = np.arange(count)
    while len(active):
        one, other = rng.integers(cells, size=(2, len(active)))
        swap, held = rng.random(len(active)) < 0.5, boards[active, one]
        boards[active, one] = np.where(swap, boards[active, other], mix.roll_many(len(active), 1, rng)[:, 0])
        boards[active[swap], other[swap]] = held[swap]
        active = active[rng.random(len(active)) < max(0.3, 1 - 30 / cells)]
    return boards


def _span(name: str, span: Span) -> tuple[int, int]:
    ends = [None, None] if span is None else _checks.several(name, span)
    if len(ends) not in (1, 2):
        raise WordlabError(f"{name} must be a number or (least, most), such as (80, 120), not {_checks.brief(span)}.")
    least = 0 if ends[0] is None else _checks.whole_number(f"The least of {name}", ends[0], 0, 10**15)
    most = _UNBOUNDED if ends[-1] is None else _checks.whole_number(f"The most of {name}", ends[-1], least, 10**15)
    return least, most


def _shortfalls(figures: list[int], limits: np.ndarray) -> tuple[str, ...]:
    nouns = ("word", "point", "familiar word", "blocked word", "used cell")
    return tuple(
        f"{counted(value, noun)}, not {f'at least {least:,}' if value < least else f'at most {most:,}'}"
        for noun, value, (least, most) in zip(nouns, figures, limits.tolist(), strict=True)
        if not least <= value <= most
    )
