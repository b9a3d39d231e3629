"""How likely some plays are under a simulated player."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.measures import by_targets
from wordlab.ladders._difficulty.player import Player, attempts, ease, horizon, turn_chances
from wordlab.ladders._network.index import WordIndex

_TINY = 1e-300


class _Block(NamedTuple):
    """The plays of a few targets."""

    rows: np.ndarray
    targets: np.ndarray
    shared: np.ndarray
    cells: np.ndarray  # by play: start, lane, and the steps of an attempt
    solved: np.ndarray
    lasts: np.ndarray  # the last word before the target, or -1 without a chain
    moves: np.ndarray  # play, word, following and link, for each move but a finishing one


class Likelihood:
    """Plays, ready to be weighed many times.

    A solving chain is taken as the player's last attempt, after any number that were not logged. A failure counts by
    its outcome alone, since logs differ in what they keep of it. Each play needs first and last, its ends as indices;
    par; solved; and route, the solving chain as indices, which may be empty.
    """

    def __init__(self, index: WordIndex, plays: pd.DataFrame) -> None:
        self._features, self._size = features_of(index), len(plays)
        self._blocks = [
            self._block(plays.iloc[rows], rows, index.rules.max_steps) for rows in by_targets(plays["last"].to_numpy())
        ]

    def _block(self, plays: pd.DataFrame, rows: np.ndarray, cap: int | None) -> _Block:
        targets, lanes = np.unique(plays["last"], return_inverse=True)
        solved = plays["solved"].to_numpy(bool)
        open_routes = [route[:-1] for route in plays["route"]]
        moves = [
            (at, *move, self._features.link(*move)) for at, route in enumerate(open_routes) for move in pairwise(route)
        ]
        return _Block(
            rows,
            targets,
            self._features.shared(targets),
            np.stack([plays["first"], lanes, horizon(plays["par"].to_numpy(), cap)], axis=1),
            solved,
            np.array([route[-1] if route else -1 for route in open_routes]),
            np.array(moves, np.int64).reshape(-1, 4),
        )

    def log_likelihoods(self, player: Player) -> np.ndarray:
        """By play."""
        features, quits, found = self._features, 1 / player.patience, np.empty(self._size)
        eases = ease(features, player)
        for block in self._blocks:
            view, lanes = turn_chances(features, player, eases, block.targets, block.shared), block.cells[:, 1]
            solves, again = attempts(features.links, eases, view, player, block.cells).T
            play, word, following, link = block.moves.T
            chances = (1 - quits) * view.scale[word, lanes[play]] * eases[link] * view.appeal[following, lanes[play]]
            outcome_alone = np.where(block.solved, solves, 1 - again - solves)
            last_attempt = np.log(np.where(block.lasts < 0, outcome_alone, view.finish[block.lasts, lanes]).clip(_TINY))
            last_attempt += np.bincount(play, np.log(chances.clip(_TINY)), len(lanes))
            found[block.rows] = last_attempt - np.log1p(-again)
        return found
