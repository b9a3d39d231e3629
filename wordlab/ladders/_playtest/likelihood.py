"""How likely some plays are under a simulated player."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab.ladders._difficulty.chain import Chain, Goals, goals_of
from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.measures import by_targets
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._network.index import WordIndex

_TINY = 1e-300


class _Block(NamedTuple):
    """The plays of a few targets."""

    rows: np.ndarray
    goals: Goals
    cells: np.ndarray  # by play: start, lane, and the steps of an attempt
    solved: np.ndarray
    lasts: np.ndarray  # the last word before the target, or -1 without a chain
    moves: np.ndarray  # play, state and link, for each move but a finishing one


class Likelihood:
    """Plays, ready to be weighed many times.

    A solving chain is taken as the player's last attempt, after any number that were not logged. A failure counts by
    its outcome alone, since logs differ in what they keep of it. Each play needs first and last, its ends as numbers;
    solved; and route, the solving chain as numbers, which may be empty.
    """

    def __init__(self, index: WordIndex, plays: pd.DataFrame) -> None:
        self._index, self._size, self._chain = index, len(plays), Chain(index, Player())
        self.rearranges = bool(features_of(index).hurdles.any())  # whether the skill at it can matter
        self._blocks = [self._block(plays.iloc[rows], rows) for rows in by_targets(plays["last"].to_numpy())]

    def _block(self, plays: pd.DataFrame, rows: np.ndarray) -> _Block:
        targets, lanes = np.unique(plays["last"], return_inverse=True)
        goals, states, moves = goals_of(self._index, targets), self._chain.states, []
        for play, route in enumerate(plays["route"]):
            state = states.first[route[0]] if route else -1
            for word in route[1:-1]:
                links = states.links(state)
                link = links[np.argmax(states.word[states.enters[links]] == word)]
                moves.append((play, state, link))
                state = states.enters[link]
        lasts = [route[-2] if route else -1 for route in plays["route"]]
        steps = self._chain.horizon(goals.steps[plays["first"], lanes])
        cells, solved = np.stack([plays["first"], lanes, steps], axis=1), plays["solved"].to_numpy(bool)
        return _Block(rows, goals, cells, solved, np.array(lasts, np.int64), np.array(moves, np.int64).reshape(-1, 3))

    def of(self, player: Player) -> np.ndarray:
        """The logarithm of each play's chance."""
        chain, found = Chain(self._index, player), np.empty(self._size)
        for block in self._blocks:
            turns, lanes, (play, state, link) = chain.turns(block.goals), block.cells[:, 1], block.moves.T
            solves, again = chain.attempts(turns, block.cells)
            chances = chain.stays * chain.move_chances(turns, state, link, lanes[play])
            outcome_alone = np.where(block.solved, solves, 1 - again - solves)
            ending = np.where(block.lasts < 0, outcome_alone, turns.finish[chain.states.first[:-1][block.lasts], lanes])
            last_attempt = np.log(ending.clip(_TINY)) + np.bincount(play, np.log(chances.clip(_TINY)), len(lanes))
            found[block.rows] = last_attempt - np.log1p(-again)
        return found
