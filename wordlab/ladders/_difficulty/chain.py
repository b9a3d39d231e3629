"""The simulated player's walk as a Markov chain, so that its chances are computed and not sampled.

Arrays have a column, or lane, for each of `LANES` targets.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.lanes import LANES, Moves, look_ahead
from wordlab.ladders._difficulty.player import STEEPNESS, Player, seen
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import aligned

_WIDEST_IN_32_BITS = 25  # the most that pull times length may be for every weight to fit a float32


class Goals(NamedTuple):
    """What each word is to each of a few targets, whoever plays."""

    targets: np.ndarray
    steps: np.ndarray
    shared: np.ndarray
    looks: np.ndarray  # shared letters, matching vowels, and steps up to 3, as a place in a table of weights


class Turns(NamedTuple):
    """The chance of each thing that a turn can bring, as [state, lane]."""

    appeal: np.ndarray  # of the state's word
    finish: np.ndarray
    restart: np.ndarray  # on finding no move
    scale: np.ndarray  # it turns a move's ease, times the appeal that it reaches, into its chance


def goals_of(index: WordIndex, targets: np.ndarray, depth: int | None = None) -> Goals:
    """For up to `LANES` targets, which repeat to fill the lanes. Words over `depth` steps away count as unreached."""
    features, targets = features_of(index), np.resize(targets, LANES)
    steps, shared = index.steps_to(targets, depth and max(depth, 2)), features.shared(targets)
    ahead = np.minimum(steps.view(np.uint32), 3).astype(np.int16)  # the unreached count as far
    looks = (shared * np.int16(index.spelled.shape[1] + 1) + features.vowels_alike(targets)) * 4 + ahead
    return Goals(targets, steps, shared, looks)


class Chain:
    """One player on one graph. With `quick`, chances are good to six digits and take half the time."""

    def __init__(self, index: WordIndex, player: Player, quick: bool = False) -> None:
        features, span = features_of(index), np.arange(index.spelled.shape[1] + 1)
        has_places = features.keeps_places and (player.same_place, player.first_place) != (1, 1)
        self.states, hurdles, first_links = features.by_place if has_places else features.by_word
        # Where finding no move costs little, nearly every attempt leads to another, and 32 bits lose the rest.
        is_quick = quick and player.stuck_turns > 1 and player.pull * span[-1] <= _WIDEST_IN_32_BITS
        number = np.float32 if is_quick else np.float64

        known = 1 / (1 + (features.middle_rank / (player.vocabulary * features.familiar)) ** STEEPNESS)
        eases = known[self.states.word].take(self.states.enters) * seen(player, hurdles)
        eases[first_links] *= player.first_place
        self._moves = Moves(self.states, eases.astype(number), number(player.same_place if has_places else 1))
        nearness, ahead = np.exp(player.pull * (span - span[-1])), np.array([1, player.one_away, player.two_away, 1])
        self._appeals = (nearness[:, None, None] * player.vowel ** span[:, None] * ahead).astype(number).ravel()
        self._player, self._words = player, np.arange(len(index))
        self._ones = np.ones((len(self.states.word), LANES), number)
        self._most_steps = index.rules.max_steps if player.keeps_to_cap else index.rules._step_limit
        self.stays = 1 - 1 / player.patience  # the chance of playing on after a move
        self.retries = self.stays**player.stuck_turns  # and after finding none

    def horizon(self, par: np.ndarray) -> np.ndarray:
        """The steps after which the player starts again."""
        return np.minimum(2 * par.astype(np.int64) + 2, min(self._most_steps or 1 << 40, 1 << 40))

    def turns(self, goals: Goals) -> Turns:
        looks, number = goals.looks.take(self.states.word, axis=0), self._appeals.dtype
        appeal, total = aligned((2, *looks.shape), number)
        self._appeals.take(looks, out=appeal, mode="wrap")  # the default mode would copy
        finish, stuck = (looks & 3 == 1) * number.type(self._player.spots_the_end), self._player.stuck * appeal
        for lane, target in enumerate(goals.targets):  # the last move has a chance of its own
            appeal[self.states.first[target] : self.states.first[target + 1], lane] = 0
        look_ahead(self._moves, self._words, stuck, self._ones, appeal, total)
        scale = np.divide(1 - finish, total, out=total)
        return Turns(appeal, finish, np.multiply(stuck, scale, out=stuck), scale)

    def move_chances(self, turns: Turns, state: np.ndarray, link: np.ndarray, lane: np.ndarray) -> np.ndarray:
        """The chance of taking each link from each state, unless it reaches the target."""
        is_same = (self.states.link_start[state] <= link) & (link < self.states.link_start[state + 1])
        ease = self._moves.eases[link] * np.where(is_same, self._moves.same_place, 1)
        return turns.scale[state, lane] * ease * turns.appeal[self.states.enters[link], lane]

    def attempts(self, turns: Turns, cells: np.ndarray, with_turns: bool = False) -> np.ndarray:
        """For each (start, lane, steps): the chances that one attempt solves, and that it leads to another.

        `with_turns` adds each of those times the mean number of turns that it takes.
        """
        (start, lane, horizon), (appeal, finish, restart, scale) = cells.T, turns
        state, parts, last = self.states.first[start], 1 + with_turns, horizon.max()
        found, gain = np.empty((parts, 2, len(cells))), self.stays * scale * appeal
        before, after = aligned((2, parts, *appeal.shape), appeal.dtype)
        # Each ending has its chance at any turn, and what the last step adds. All are kept times the state's appeal.
        endings = [(finish, 0), (self.retries * restart, self.stays * (1 - finish - restart))]
        for ending, (chance, out_of_steps) in enumerate(endings):
            base = chance * appeal
            np.multiply(chance + out_of_steps, appeal, out=before)
            for steps in range(1, last + 1):  # back from the end of an attempt
                if steps > 1:
                    words = self._words if steps < last else np.flatnonzero(np.bincount(start))
                    for part in range(parts):
                        look_ahead(self._moves, words, after[0] if part else base, gain, before[part], after[part])
                    before, after = after, before
                if len(done := np.flatnonzero(horizon == steps)):
                    found[:, ending, done] = before[:, state[done], lane[done]]
        return found.reshape(-1, len(cells)) / appeal[state, lane]

    def outcomes(self, goals: Goals, cells: np.ndarray, with_moves: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """For each cell, the chance to solve in any number of attempts, and if asked the mean turns when it does."""
        solves, again, *turns = self.attempts(self.turns(goals), cells, with_moves)
        with np.errstate(invalid="ignore"):
            moves = turns[0] / solves + turns[1] / (1 - again) if with_moves else np.full(len(cells), np.nan)
        return np.minimum(solves / (1 - again), 1), moves
