"""Which puzzles to give the testers, and how many plays to ask for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.ladders._difficulty.measures import Pairs, measure, measure_indices, pairs_in_play
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._playtest.estimation import PRIOR_SPREAD, Z, encode, slopes
from wordlab.ladders._playtest.fit import Fit
from wordlab.ladders._playtest.likelihood import Likelihood
from wordlab.ladders._playtest.simulated_plays import walkers

_CANDIDATES, _MOST_TESTERS, _FEWEST_TESTERS = 96, 10_000, 3
_USUAL_SPREAD = np.square([0.2, 1.1, 0.3, 1.1])  # among testers: as people differed in pull and patience, and guessed


@dataclass(frozen=True, eq=False, repr=False)
class Playtest:
    """From `plan_playtest`. Each of the `testers` plays each of the `puzzles` once, which should reach the `precision`.

    The puzzles have start, target, par and solve_chance, the most telling first.
    """

    puzzles: pd.DataFrame
    testers: int
    plays: int
    precision: float

    def __repr__(self) -> str:
        aim = f"a typical solve chance is known to within {100 * self.precision:.1f} percentage points"
        ask = f"Ask {counted(self.testers, 'tester')} to play each of these, {counted(self.plays, 'play')} in all."
        head = f"{ask} Then {aim}." if self.testers else f"No more plays are needed: {aim}."
        return f"{head}\n\n{self.puzzles.to_string(float_format='{:.2f}'.format)}"


def plan_playtest(
    graph: Graph,
    pairs: Pairs,
    fit: Fit | None = None,
    *,
    puzzles: int = 10,
    precision: float = 0.05,
    seed: int | None = 0,
) -> Playtest:
    """Pick the puzzles whose plays would teach `fit_player` most, and say how many plays a precision takes.

    It is an estimate from simulated plays, and holds as far as your testers play like the simulated player.
    It raises `ImpossibleError` if a pair cannot be solved, or the precision would take over 10,000 testers.

    Parameters
    ----------
    pairs : DataFrame, Calendar or list of (start, target)
        The puzzles that you want to predict. It chooses among them, or among a sample of 96 if they are more.
    fit : Fit, optional
        What earlier plays have shown. The plan is then for new testers.
    puzzles : int
        How many one tester will play.
    precision : float
        Half the width of the 95% interval wanted for a solve chance, as a root mean square over the pairs.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default(35), ladders.Rules.preset("classic", length=3))
    >>> plan = plan_playtest(graph, graph.pairs([3, 4, 5]).sample(20, random_state=0), puzzles=5, precision=0.1)
    >>> len(plan.puzzles), plan.plays == 5 * plan.testers
    (5, True)
    """
    index, rng = index_of(graph), np.random.default_rng(_checks.seed(seed))
    size = _checks.whole_number("puzzles", puzzles, 1)
    if not 0 < _checks.real_number("precision", precision) < 1:
        raise WordlabError(f"`precision` must be between 0 and 1, such as 0.05 for five points, not {precision:g}.")
    player, known, spread = Player(), np.eye(len(_USUAL_SPREAD)) / PRIOR_SPREAD**2, _USUAL_SPREAD
    if fit is not None:
        sure = _checks.instance("fit", fit, Fit, "ladders.fit_player(graph, plays)")._uncertainty
        player, known = fit.player, np.linalg.inv(sure.covariance)
        spread = sure.spread if len(sure.own) >= 2 * _FEWEST_TESTERS else np.maximum(sure.spread, spread)
    ends = rng.permutation(np.unique(np.transpose(pairs_in_play(index, pairs)), axis=0))[: max(_CANDIDATES, size)]
    if not len(ends):
        raise WordlabError("`pairs` is empty. Give the puzzles to choose among, such as ladders.eligible_pairs(graph).")

    lessons = _information(index, player, ends, 40, rng)
    first, last = ends.T
    change = slopes(
        lambda one: measure_indices(index, first, last, ["solve_chance"], one)["solve_chance"], encode(player)
    )

    def margin(lesson: np.ndarray, testers: float) -> float:
        """However much a tester plays, they show only their own player."""
        each = lesson @ np.linalg.inv(np.eye(len(spread)) + spread[:, None] * lesson)
        return Z * float(np.sqrt(np.trace(np.linalg.solve(known + testers * each, change.T @ change)) / len(ends)))

    chosen: list[int] = []
    for _ in range(min(size, len(ends))):
        left = (one for one in range(len(ends)) if one not in chosen)
        chosen.append(min(left, key=lambda one: margin(lessons[[*chosen, one]].sum(axis=0), 10)))
    lesson = _information(index, player, ends[chosen], 200, rng).sum(axis=0)  # afresh, since the luckiest were chosen
    tried = [*([0] if fit else []), *range(1 if fit else _FEWEST_TESTERS, _MOST_TESTERS + 1)]
    if (testers := next((number for number in tried if margin(lesson, number) <= precision), None)) is None:
        raise ImpossibleError(f"That would take over {_MOST_TESTERS:,} testers. Raise `precision=` or `puzzles=`.")
    table = measure(graph, [index.spell(pair) for pair in ends[chosen]], ["par", "solve_chance"], player=player)
    return Playtest(table, testers, testers * len(table), margin(lesson, testers))


def _information(
    index: WordIndex, player: Player, ends: np.ndarray, plays: int, rng: np.random.Generator
) -> np.ndarray:
    """For each pair, the Fisher information in one play, from so many simulated ones."""
    rows = []
    with Meter("Simulating plays", len(ends)) as meter:
        for (start, target), walker in zip(ends, walkers(index, player, *ends.T), strict=True):
            for route, _ in (walker.play(rng) for _ in range(plays)):
                rows.append((start, target, route[-1] == target, route if route[-1] == target else ()))
            meter.advance()
    likelihood = Likelihood(index, pd.DataFrame(rows, columns=["first", "last", "solved", "route"]))
    scores = slopes(likelihood.of, encode(player)).reshape(len(ends), plays, -1)
    return scores.transpose(0, 2, 1) @ scores / plays
