"""Plays by the simulated player, to try out a study before there are testers."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._difficulty.features import Features, features_of
from wordlab.ladders._difficulty.measures import (
    Pairs,
    as_pair_table,
    in_play,
    measure_indices,
    pair_indices,
    player_for,
)
from wordlab.ladders._difficulty.player import Player, TurnChances, ease, horizon, turn_chances
from wordlab.ladders._graph import Graph, index_of

MAX_PLAYS = 1_000_000


def simulate_plays(
    graph: Graph, pairs: Pairs, player: Player | None = None, plays: int = 20, *, seed: int | None = 0
) -> pd.DataFrame:
    """Plays of each pair by the simulated player. It has no memory, so it may return to a word.

    Parameters
    ----------
    graph : Graph
    pairs : DataFrame, Calendar or list of (start, target)
    player : Player, optional
        The default is the one that a calendar's bands follow, and else ``Player()``.
    plays : int
        How many of each pair.
    seed : int or None

    Returns
    -------
    DataFrame
        player, start, target, chain (the last attempt), outcome, and the turns taken.

    Raises
    ------
    ImpossibleError
        If a pair cannot be solved.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> len(simulate_plays(Graph(Lexicon.default()), [("ought", "speak")], plays=3))
    3
    """
    index, player, plays = index_of(graph), player_for(pairs, player), _checks.whole_number("plays", plays, 1)
    table = as_pair_table(pairs)
    starts, targets = pair_indices(index, table[in_play(index, table, "out")] if isinstance(pairs, Calendar) else table)
    if plays * len(starts) > MAX_PLAYS:
        raise WordlabError(f"That is over {MAX_PLAYS:,} plays. Lower `plays=`, or give fewer pairs.")
    features, cap, rng = features_of(index), graph.rules.max_steps, np.random.default_rng(_checks.seed(seed))
    eases, rows = ease(features, player), []
    pars = measure_indices(index, starts, targets, ["par"], player)["par"]
    with Meter("Simulating plays", plays * len(starts)) as meter:
        for start, target, par in zip(starts, targets, pars, strict=True):
            ends = index.spell([start, target])
            if not 0 < par <= (cap or np.inf):
                raise ImpossibleError("{!r} to {!r} is no puzzle under these rules. Leave that pair out.".format(*ends))
            view = turn_chances(features, player, eases, np.array([target]), features.shared([target]))
            walker = _Walker(features, eases, view, target, int(horizon(par, cap)))
            for number in range(plays):
                chain, turns = walker.play(start, 1 / player.patience, rng)
                outcome = "solved" if chain[-1] == target else "failed"
                rows.append((f"simulated {number + 1}", *ends, index.spell(chain), outcome, turns))
                meter.advance()
    return pd.DataFrame(rows, columns=["player", "start", "target", "chain", "outcome", "turns"])


class _Walker:
    def __init__(self, features: Features, eases: np.ndarray, view: TurnChances, target: int, steps: int) -> None:
        self.links, self.eases, self.view, self.target, self.steps = features.links, eases, view, target, steps
        self._odds: dict[int, np.ndarray] = {}

    def play(self, start: int, quits: float, rng: np.random.Generator) -> tuple[list[int], int]:
        chain, turns = [start], 0
        while True:
            following, turns = self._turn(chain[-1], rng.random()), turns + 1
            if following is not None:
                chain.append(following)
            if following == self.target or rng.random() < quits:
                return chain, turns
            if following is None or len(chain) > self.steps:
                chain = [start]

    def _turn(self, word: int, luck: float) -> int | None:
        others, view = self.links.of(word), self.view
        if word not in self._odds:
            eases = self.eases[self.links.start[word] : self.links.start[word + 1]]
            moves = view.scale[word, 0] * eases * view.appeal[others, 0] + view.finish[word, 0] * (
                others == self.target
            )
            self._odds[word] = np.cumsum(moves)
        choice = self._odds[word].searchsorted(luck, "right")
        return int(others[choice]) if choice < len(others) else None
