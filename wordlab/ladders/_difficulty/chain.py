"""The simulated player's walk as a Markov chain, so that its chances are computed and not sampled.

Arrays have a column, or lane, for each of a few targets, so that the inner loops are vector arithmetic.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.ladders._difficulty.features import States, features_of
from wordlab.ladders._difficulty.player import STEEPNESS, Player, seen
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import aligned

LANES = 32
_WIDEST_IN_32_BITS = 25  # the most that pull times length may be for every weight to fit a float32


class Goals(NamedTuple):
    """What each word is to each of a few targets, whoever plays."""

    targets: np.ndarray
    steps: np.ndarray
    shared: np.ndarray
    looks: np.ndarray  # shared letters, matching vowels, and steps up to 3, as a place in a table of weights


class Turns(NamedTuple):
    """The chance of each thing that a turn can bring, by lane."""

    appeal: np.ndarray  # by word
    finish: np.ndarray  # by word
    stuck: np.ndarray  # by word: a weight, like a move's ease times the appeal of the word that it reaches
    scale: np.ndarray  # by state: it turns weights into chances


class _Moves(NamedTuple):
    states: States
    eases: np.ndarray  # by link: a move's weight, whatever the target
    same_place: np.floating


def goals_of(index: WordIndex, targets: np.ndarray, depth: int | None = None) -> Goals:
    """Words over `depth` steps from a target count as unreached."""
    features, steps = features_of(index), index.steps_to(targets, depth and max(depth, 2))
    shared, ahead = features.shared(targets), np.minimum(steps.view(np.uint32), 3)  # the unreached count as far
    looks = (shared * np.uint32(index.spelled.shape[1] + 1) + features.vowels_alike(targets)) * 4 + ahead
    return Goals(targets, steps, shared, looks)


class Chain:
    """One player on one graph. With `quick`, chances are good to six digits and take half the time."""

    def __init__(self, index: WordIndex, player: Player, quick: bool = False) -> None:
        features = features_of(index)
        self._player, span = player, np.arange(index.spelled.shape[1] + 1)
        has_places = not index.rules.rearranges and (player.same_place, player.first_place) != (1, 1)
        self.states = states = features.by_place if has_places else features.by_word
        # Where finding no move costs little, nearly every attempt leads to another, and 32 bits lose the rest.
        is_quick = quick and player.stuck_turns > 1 and player.pull * span[-1] <= _WIDEST_IN_32_BITS
        number = np.float32 if is_quick else np.float64

        known = 1 / (1 + (features.middle_rank / (player.vocabulary * features.familiar)) ** STEEPNESS)
        effort = seen(player, states.hurdles) * np.where(states.is_first, player.first_place, 1)
        eases = (known[states.word][states.enters] * effort).astype(number)
        self._moves = _Moves(states, eases, number(player.same_place if has_places else 1))
        nearness, ahead = np.exp(player.pull * (span - span[-1])), np.array([1, player.one_away, player.two_away, 1])
        self._appeals = (nearness[:, None, None] * player.vowel ** span[:, None] * ahead).astype(number).ravel()
        self._most_steps = index.rules.max_steps if player.keeps_to_cap else index.rules.step_limit
        self.stays = 1 - 1 / player.patience  # the chance of playing on after a move
        self.retries = self.stays**player.stuck_turns  # and after finding none

    def horizon(self, par: np.ndarray) -> np.ndarray:
        """The steps after which the player starts again."""
        return np.minimum(2 * par.astype(np.int64) + 2, min(self._most_steps or 1 << 40, 1 << 40))

    def turns(self, goals: Goals) -> Turns:
        appeal = self._appeals.take(goals.looks)
        finish = (goals.steps == 1) * appeal.dtype.type(self._player.spots_the_end)
        scale = np.empty((len(self.states.word), len(goals.targets)), appeal.dtype)
        turns = Turns(appeal, finish, self._player.stuck * appeal, scale)
        appeal[goals.targets, np.arange(len(goals.targets))] = 0  # the last move has a chance of its own
        _fill_scale(self._moves, turns, appeal.take(self.states.word, axis=0))
        return turns

    def move_chances(self, turns: Turns, state: np.ndarray, link: np.ndarray, lane: np.ndarray) -> np.ndarray:
        """The chance of taking each link from each state, unless it reaches the target."""
        is_same = (self.states.link_start[state] <= link) & (link < self.states.link_start[state + 1])
        ease = self._moves.eases[link] * np.where(is_same, self._moves.same_place, 1)
        return turns.scale[state, lane] * ease * turns.appeal[self.states.word[self.states.enters[link]], lane]

    def attempts(self, turns: Turns, cells: np.ndarray, with_turns: bool = False) -> np.ndarray:
        """For each (start, lane, steps): the chances that one attempt solves, and that it leads to another.

        `with_turns` adds each of those times the mean number of turns that it takes, a finishing one left out.
        """
        (size, lanes), number, parts = turns.scale.shape, turns.appeal.dtype, 4 if with_turns else 2
        (before, after), found = aligned((2, size, parts * lanes), number), np.empty((parts, len(cells)))
        sums, stays = aligned((np.diff(self.states.first).max(), parts * lanes), number), number.type(self.stays)
        words, last, (start, lane, _) = np.arange(len(turns.appeal)), cells[:, 2].max(), cells.T
        for steps in range(1, last + 1):  # back from the end of an attempt
            words = words if steps < last else np.unique(start)
            _step(self._moves, turns, stays, number.type(self.retries), words, steps == 1, before, sums, after)
            before, after, done = after, before, np.flatnonzero(cells[:, 2] == steps)
            state = self.states.first[start[done]]
            found[:, done] = (
                before.reshape(size, parts, lanes)[state, :, lane[done]].T / turns.appeal[start[done], lane[done]]
            )
        return found

    def outcomes(self, goals: Goals, cells: np.ndarray, with_moves: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """For each cell, the chance to solve in any number of attempts, and if asked the mean turns when it does."""
        solves, again, *turns = self.attempts(self.turns(goals), cells, with_moves)
        with np.errstate(invalid="ignore"):
            moves = 1 + turns[0] / solves + turns[1] / (1 - again) if with_moves else np.full(len(cells), np.nan)
        return np.minimum(solves / (1 - again), 1), moves


@inner
def _gather(moves: _Moves, word: int, values: np.ndarray, sums: np.ndarray) -> None:
    """A row for each state of the word: the sum over its moves of their ease times the value that they reach."""
    states, eases, same_place = moves
    to, own, total = states.enters, states.first[word + 1] - states.first[word], sums[0]
    for place in range(own):
        row, state = sums[place], states.first[word] + place
        for lane in range(len(row)):
            row[lane] = 0
        first, end = states.link_start[state], states.link_start[state + 1]
        for link in range(first, end - 3, 4):  # four at a time, to load and store the sums less often
            a, b, c, d = values[to[link]], values[to[link + 1]], values[to[link + 2]], values[to[link + 3]]
            ease_a, ease_b, ease_c, ease_d = eases[link], eases[link + 1], eases[link + 2], eases[link + 3]
            for lane in range(len(row)):
                row[lane] += (ease_a * a[lane] + ease_b * b[lane]) + (ease_c * c[lane] + ease_d * d[lane])
        for link in range(end - (end - first) % 4, end):
            a, ease_a = values[to[link]], eases[link]
            for lane in range(len(row)):
                row[lane] += ease_a * a[lane]
        for lane in range(len(row) if place else 0):
            total[lane] += row[lane]
    # The first state remembers nothing. Each of the others has so far only the moves at its own place.
    damped = same_place - sums.dtype.type(1)
    for place in range(1, own):
        row = sums[place]
        for lane in range(len(row)):
            row[lane] = total[lane] + damped * row[lane]


@leaf
def _fill_scale(moves: _Moves, turns: Turns, appeals: np.ndarray) -> None:
    one = appeals.dtype.type(1)
    for word in range(len(turns.appeal)):
        scales = turns.scale[moves.states.first[word] : moves.states.first[word + 1]]
        finish, stuck = turns.finish[word], turns.stuck[word]
        _gather(moves, word, appeals, scales)
        for place in range(len(scales)):
            scale = scales[place]
            for lane in range(len(scale)):
                scale[lane] = np.divide(one - finish[lane], scale[lane] + stuck[lane])  # unlike /, it has no branch


@leaf
def _step(
    moves: _Moves,
    turns: Turns,
    stays: float,
    retries: float,
    words: np.ndarray,
    is_last: bool,
    before: np.ndarray,
    sums: np.ndarray,
    after: np.ndarray,
) -> None:
    """The parts of `attempts` with one more step left, each times the appeal of its word."""
    lanes, one = turns.appeal.shape[1], sums.dtype.type(1)
    for word in words:
        if not is_last:
            _gather(moves, word, before, sums)
        appeal, finish, stuck = turns.appeal[word], turns.finish[word], turns.stuck[word]
        for state in range(moves.states.first[word], moves.states.first[word + 1]):
            scale = turns.scale[state]
            solves, new_solves = sums[state - moves.states.first[word]], after[state]
            again, new_again = solves[lanes:], new_solves[lanes:]
            for lane in range(lanes):
                new_solves[lane] = (stays * scale[lane] * solves[lane] + finish[lane]) * appeal[lane]
            for lane in range(lanes):
                restart = scale[lane] * stuck[lane]
                moved = one - finish[lane] - restart if is_last else scale[lane] * again[lane]
                new_again[lane] = (stays * moved + retries * restart) * appeal[lane]
            if len(solves) > 2 * lanes:
                turns_to, new = solves[2 * lanes :], new_solves[2 * lanes :]
                for lane in range(lanes):
                    new[lane] = stays * scale[lane] * (solves[lane] + turns_to[lane]) * appeal[lane]
                turns_to, new = solves[3 * lanes :], new_solves[3 * lanes :]
                for lane in range(lanes):
                    new[lane] = new_again[lane] + stays * scale[lane] * turns_to[lane] * appeal[lane]
