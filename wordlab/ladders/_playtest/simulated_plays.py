"""Plays by the simulated player, to try out a study before there are testers."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.ladders._difficulty.chain import Chain, Turns, goals_of
from wordlab.ladders._difficulty.lanes import LANES
from wordlab.ladders._difficulty.measures import Pairs, pairs_in_play, player_for
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._playtest.play_logs import SKIP_UNDER

MAX_PLAYS = 1_000_000
_SECONDS_A_TURN, _SCATTER = 4.5, 0.6  # roughly those of people on three-letter ladders


def simulate_plays(
    graph: Graph, pairs: Pairs, player: Player | None = None, plays: int = 20, *, seed: int | None = 0
) -> pd.DataFrame:
    """So many plays of each pair by the simulated player, whose default is that of `measure`. It may return to a word.

    The columns are player, start, target, chain (the last attempt), outcome, the turns taken, and seconds, which are
    made up from the turns. A pair that cannot be solved raises `ImpossibleError`.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> len(simulate_plays(Graph(Lexicon.default()), [("ought", "speak")], plays=3))
    3
    """
    index, player, plays = index_of(graph), player_for(pairs, player), _checks.whole_number("plays", plays, 1)
    starts, targets = pairs_in_play(index, pairs)
    if plays * len(starts) > MAX_PLAYS:
        raise WordlabError(f"That is over {MAX_PLAYS:,} plays. Lower `plays=`, or give fewer pairs.")
    rng, rows = np.random.default_rng(_checks.seed(seed)), []
    with Meter("Simulating plays", plays * len(starts)) as meter:
        for start, target, walker in zip(starts, targets, walkers(index, player, starts, targets), strict=True):
            ends = index.spell([start, target])
            for number in range(plays):
                route, turns = walker.play(rng)
                outcome = "solved" if route[-1] == target else "failed"
                rows.append((f"simulated {number + 1}", *ends, index.spell(route), outcome, turns))
                meter.advance()
    table = pd.DataFrame(rows, columns=["player", "start", "target", "chain", "outcome", "turns"])
    seconds = table["turns"] * _SECONDS_A_TURN * rng.lognormal(0, _SCATTER, len(table))
    return table.assign(seconds=(seconds + SKIP_UNDER * (table["outcome"] == "failed")).round(1))  # none is a skip


def walkers(index: WordIndex, player: Player, starts: np.ndarray, targets: np.ndarray) -> Iterator[Walker]:
    """One for each pair, in order."""
    chain, cap = Chain(index, player), index.rules.max_steps
    for first in range(0, len(starts), LANES):
        goals = goals_of(index, targets[first : first + LANES])
        turns = chain.turns(goals)
        for lane, (start, target) in enumerate(zip(starts[first : first + LANES], goals.targets, strict=False)):
            if not 0 < (par := goals.steps[start, lane]) <= (cap or par):
                pair = "{!r} to {!r}".format(*index.spell([start, target]))
                raise ImpossibleError(f"{pair} is no puzzle under these rules. Leave that pair out.")
            yield Walker(chain, Turns(*(one[:, lane : lane + 1] for one in turns)), start, target, par)


class Walker:
    """Draws plays of one pair."""

    def __init__(self, chain: Chain, turns: Turns, start: int, target: int, par: np.ndarray) -> None:
        self._chain, self._turns, self._steps = chain, turns, int(chain.horizon(par))
        self._start, self._target = chain.states.first[start], target
        self._odds: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def play(self, rng: np.random.Generator) -> tuple[list[int], int]:
        """The words of the last attempt, and the turns of all."""
        path, turns, words = [self._start], 0, self._chain.states.word
        while True:
            following, turns = self._turn(path[-1], rng.random()), turns + 1
            path += [] if following is None else [following]
            stays = self._chain.retries if following is None else self._chain.stays
            if words[path[-1]] == self._target or rng.random() < 1 - stays:
                return words[path].tolist(), turns
            if following is None or len(path) > self._steps:
                path = [self._start]

    def _turn(self, state: int, luck: float) -> int | None:
        if state not in self._odds:
            states, links = self._chain.states, self._chain.states.links(state)
            chances = self._chain.move_chances(self._turns, np.array(state), links, np.array(0))
            chances[states.word[states.enters[links]] == self._target] = self._turns.finish[state, 0]
            self._odds[state] = states.enters[links], np.cumsum(chances)
        onward, odds = self._odds[state]
        choice = odds.searchsorted(luck, "right")
        return int(onward[choice]) if choice < len(onward) else None
