"""Search for a board of a given richness, or for the richest."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.grids._board.grid import Grid, as_shape, from_cells
from wordlab.grids._board.mixes import LetterMix
from wordlab.grids._solve.evolution import UNBOUNDED, Goal, Limit, evolve
from wordlab.grids._solve.laying import Spelling, lay, spell, spell_all
from wordlab.grids._solve.required import Names, required_words
from wordlab.grids._solve.richness import MAX_RATED_CELLS
from wordlab.grids._solve.rules import FIGURES, BoardRules, Scoring, as_rules
from wordlab.grids._solve.runners import tally
from wordlab.words import AUDIENCES, Lexicon
from wordlab.words._text import as_word

Span = int | tuple[int | None, int | None] | None
_LAYINGS = 60


@dataclass(frozen=True)
class BoardSearch:
    """The best board that `search_boards` found, of those that it `tried`. In a notebook it draws itself.

    `figures` has its words, points, familiar, blocked and cells_used; and its required words, if the request named
    them. `shortfalls` has each part of the request that it misses.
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
        """The figures and any shortfall, in a sentence."""
        words, points, familiar = (self.figures[name] for name in FIGURES[:3])
        short = f" It falls short: {'; '.join(self.shortfalls)}." if self.shortfalls else ""
        required = f", {self.figures['required']:,} required" if "required" in self.figures else ""
        found = f"{counted(words, 'word')} ({familiar:,} familiar{required}) and {counted(points, 'point')}"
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
    accents: bool = True,
    seed: int = 0,
    threads: int | None = None,
    contains: Names = (),
    longest_familiar: int | None = None,
    required: Span = None,
    audience: str = "family",
    spelling: str = "american",
) -> BoardSearch:
    """A board that meets a request. If the budget runs out first, the nearest one, with a warning.

    Words count as in `rate`. The `letters` to try are as in `Grid.random`, but no dice.

    Parameters
    ----------
    words, familiar, points, required : (least, most) or int, optional
        The number of words, of familiar words, of points, and of the words that `split_words` would require for the
        `audience` and the `spelling`. None leaves an end open.
    every_cell : bool
        Whether each cell must be in some word; in some familiar or required word, if those are asked for.
    highest : bool
        Use the whole budget, and return the board with the most points among those that meet the request.
        That is the best found, not a proof.
    budget : int, optional
        The most boards to solve. The default is 200,000 for sixteen cells, and fewer for larger boards.
    contains : list of str
        Words to build the board around. They may share cells, and need not be in the list.
    longest_familiar : int, optional
        Ask for a required word of at least this many letters.

    Examples
    --------
    >>> found = search_boards(Lexicon.default(), 4, 4, familiar=(80, 120), every_cell=True)
    >>> found.met, found.figures["cells_used"], found.figures["blocked"]
    (True, 16, 0)
    >>> from wordlab import grids
    >>> grids.contains(search_boards(Lexicon.default(), contains=["lighthouse"]).grid, "lighthouse", snake=True)
    True
    """
    rules, shape = as_rules(lexicon, snake, qu, min_length, scoring, accents), as_shape(rows, cols)
    cells, mix = shape[0] * shape[1], rules.mix(letters)
    if mix.dice:
        raise WordlabError(
            "A search changes single letters, so it cannot keep to dice. Filter sample_boards() instead."
        )
    if cells > MAX_RATED_CELLS:
        raise WordlabError(f"A search takes boards of up to {MAX_RATED_CELLS:,} cells. Ask for a smaller one.")
    seed, audience = _checks.whole_number("seed", seed), _checks.one_of("audience", audience, AUDIENCES)
    budget = 3_200_000 // max(16, cells) if budget is None else _checks.whole_number("budget", budget, 1)
    sums, allow_blocked = rules.values(), _checks.flag("allow_blocked", allow_blocked)
    limits = [
        Limit("word", sums.values[:, 0], *_span("words", words)),
        Limit("point", sums.values[:, 1], *_span("points", points)),
        Limit("familiar word", sums.values[:, 2], *_span("familiar", familiar)),
        Limit("blocked word", sums.values[:, 3], most=UNBOUNDED * allow_blocked, weight=5),
    ]
    covers, long_words = sums.covers if familiar is None else sums.values[:, 2] > 0, []
    if required is not None or longest_familiar is not None:
        chosen = required_words(lexicon, audience, spelling)
        is_required = sums.covers & [word in chosen for word in rules.index.words]
    if required is not None:
        covers = is_required
        limits.append(Limit("required word", is_required, *_span("required", required)))
    if longest_familiar is not None:
        least = _checks.whole_number("longest_familiar", longest_familiar, 1)
        is_long, of_length = is_required & (rules.index.lengths >= least), f"of {least} letters or more"
        limits.append(Limit(f"familiar word {of_length}", is_long, 1, weight=10, plural=f"familiar words {of_length}"))
        long_words = _long_words(rules, is_long, cells if rules.snake else max(shape))

    given = [as_word(word, lexicon.language) for word in _checks.word_list("contains", contains)]
    if not allow_blocked and (blocked := list(filter(lexicon.is_blocked, given))):
        raise WordlabError(
            f"`contains=` has a blocked word: {listed(blocked)}. Leave it out, or `pass allow_blocked=True`."
        )
    spellings, chance = (
        spell_all(list(map(rules.index.plain, given)), shape, rules.snake, rules.qu),
        random.Random(seed),
    )
    if absent := [word for word in given if word not in lexicon]:
        warn(f"Not in {lexicon.name}, so laid on the board but not counted: {listed(absent)}.")
    laid: list[dict[int, str]] = []

    def layings() -> list[dict[int, str]]:
        """Half of them leave the long word to chance, since a given word may be one, or may leave no room."""
        for number in range(_LAYINGS if given or long_words else 0):
            long_word = [chance.choice(long_words)] if long_words and (number % 2 or not given) else []
            laid.extend(filter(None, [lay([*spellings, *long_word], shape, rules.snake, chance)]))
        if given and not laid:
            raise GaveUpError(f"No way was found to lay {listed(given)} together. Raise `rows=`, or give fewer words.")
        return laid[-_LAYINGS:]

    undrawn = sorted({cell for word in [*spellings, *long_words] for cell in word} - set(mix.letters))
    mix = LetterMix((*mix.letters, *undrawn), (*mix.weights, *[0.0] * len(undrawn)))
    index, used_cells = rules.index_for(mix.letters), cells * _checks.flag("every_cell", every_cell)
    to_raise = FIGURES.index("points") if _checks.flag("highest", highest) else None
    goal = Goal(index, shape, rules.snake, mix, limits, covers, used_cells, to_raise, layings)
    bred = evolve(goal, budget, np.random.default_rng(seed), threads)

    if required is not None:
        sums = sums._replace(values=np.column_stack([sums.values, is_required]))
    *totals, used = tally(index, index.encode(bred.cells).reshape(1, *shape), sums, rules.snake, 1)[0].tolist()
    figures = dict(zip((*FIGURES, "required"), [*totals[:4], used, *totals[4:]], strict=False))
    found = BoardSearch(from_cells(bred.cells, shape[1], lexicon.language), figures, bred.shortfalls, bred.tried)
    if not found.met:
        warn(f"No board met the request. The nearest has {found.describe()} Loosen the request, or raise `budget=`.")
    return found


def _long_words(rules: BoardRules, is_long: np.ndarray, room: int) -> list[Spelling]:
    """The shortest of the long words that fit, which leave the most cells free."""
    spellings = (spell(rules.index.plain(rules.index.words[number]), rules.qu) for number in np.flatnonzero(is_long))
    if not (fitting := [cells for cells in spellings if cells and len(cells) <= room]):
        raise ImpossibleError("No familiar word of that length fits the board. Lower `longest_familiar=`.")
    shortest = min(map(len, fitting))
    return [cells for cells in fitting if len(cells) <= shortest + 2]


def _span(name: str, span: Span) -> tuple[int, int]:
    ends = [None, None] if span is None else _checks.several(name, span)
    if len(ends) not in (1, 2):
        raise WordlabError(f"{name} must be a number or (least, most), such as (80, 120), not {_checks.brief(span)}.")
    least, most = (
        otherwise if end is None else _checks.whole_number(f"Each end of `{name}`", end, 0, 10**15)
        for end, otherwise in ((ends[0], 0), (ends[-1], UNBOUNDED))
    )
    if least > most:
        raise WordlabError(f"The range of `{name}` runs backwards, from {least:,} to {most:,}. Put the least first.")
    return least, most
