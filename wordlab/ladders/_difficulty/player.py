"""A simulated player. Its walk is a Markov chain, so its chances are computed and not sampled."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.compiled import kernel
from wordlab.ladders._difficulty.features import Features
from wordlab.ladders._network.compact import Links

SPOTS_THE_END = 0.9  # the chance of taking the last move, at each turn when it is there
STUCK = 0.2  # the weight of finding no move; that of a known word, no nearer and with nothing to rearrange, is 1
STEEPNESS = 4  # how sharply words fade past the vocabulary
LANES = 16  # targets side by side
LIMITS = {"vocabulary": (0.01, 100.0), "pull": (0.0, 6.0), "rearranging": (0.01, 1.0), "patience": (1.5, 10_000.0)}


@dataclass(frozen=True)
class Player:
    """A simulated ladder player. What it gives is a model estimate, and its defaults are guesses: see `fit_player`.

    At each turn it takes the last move if it spots one. Otherwise it picks a move at random, with more weight on
    words that it knows, that look nearer the target, and that need little rearranging. If it finds none, or
    runs out of steps, it starts again. After each turn it may give up.

    Parameters
    ----------
    vocabulary : float
        How many words it knows, as a multiple of the list's familiar ones. They fade out around that rank.
    pull : float
        From 0 to 6. Each letter shared with the target multiplies a word's weight by e to this power.
    rearranging : float
        Its skill, up to 1. Each letter that must be moved multiplies the weight by this.
    patience : float
        The mean number of turns before it gives up.

    Examples
    --------
    >>> Player(vocabulary=0.5)
    Player(vocabulary=0.5, pull=2.5, rearranging=0.4, patience=60.0)
    """

    vocabulary: float = 1.0
    pull: float = 2.5
    rearranging: float = 0.4
    patience: float = 60.0

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            value, (low, high) = _checks.real_number(name, getattr(self, name)), LIMITS[name]
            if not low <= value <= high:
                raise WordlabError(
                    f"{name} must be from {low:g} to {high:,g}, not {value:g}. See help(ladders.Player)."
                )
            object.__setattr__(self, name, value)


def as_player(player: object) -> Player:
    if isinstance(getattr(player, "player", None), Player):
        raise WordlabError(f"player must be a Player, not the {type(player).__name__} that has it. Pass its .player.")
    return Player() if player is None else _checks.instance("player", player, Player, "ladders.Player() or fit.player")


def horizon(par: np.ndarray, cap: int | None) -> np.ndarray:
    """The steps after which the player starts again."""
    return np.minimum(2 * par + 2, min(cap or 1 << 40, 1 << 40)).astype(np.int64)


def ease(features: Features, player: Player) -> np.ndarray:
    """By link: its weight, before the target's pull."""
    known = 1 / (1 + (features.middle_rank / (player.vocabulary * features.familiar)) ** STEEPNESS)
    return known[features.links.others] * (player.rearranging ** np.arange(features.marks.shape[1] + 1))[features.moved]


class TurnChances(NamedTuple):
    """By word and target: the chance of each thing that a turn can bring."""

    appeal: np.ndarray
    scale: np.ndarray  # a move's chance is this, times its ease, times the appeal of the word that it reaches
    finish: np.ndarray
    stuck: np.ndarray


def turn_chances(
    features: Features, player: Player, eases: np.ndarray, targets: np.ndarray, shared: np.ndarray
) -> TurnChances:
    length = features.marks.shape[1]
    appeal = np.exp(player.pull * (np.arange(length + 1) - length))[shared]
    stuck, finish, total = STUCK * appeal, np.zeros_like(appeal), np.empty_like(appeal)
    for lane, target in enumerate(targets):
        appeal[target, lane], finish[features.links.of(target), lane] = 0, SPOTS_THE_END
    _gather(features.links, eases, appeal, total)
    scale = (1 - finish) / (total + stuck)
    return TurnChances(appeal, scale, finish, stuck * scale)


def attempts(
    links: Links, eases: np.ndarray, view: TurnChances, player: Player, cells: np.ndarray, with_turns: bool = False
) -> np.ndarray:
    """For each (start, lane, steps): the chances that one attempt solves, and that it leads to another.

    `with_turns` adds each of those times the mean number of turns that it takes, a finishing one left out.
    """
    return _walk(links, eases, view, 1 - 1 / player.patience, cells, 4 if with_turns else 2)


@kernel
def _gather(links: Links, eases: np.ndarray, values: np.ndarray, sums: np.ndarray) -> None:
    for word in range(len(sums)):
        row = sums[word]
        row[:] = 0
        first, end = np.int64(links.start[word]), np.int64(links.start[word + 1])
        for link in range(first, end - 3, 4):  # four at a time, to load and store the sums less often
            a, b = values[links.others[link]], values[links.others[link + 1]]
            c, d = values[links.others[link + 2]], values[links.others[link + 3]]
            ease_a, ease_b, ease_c, ease_d = eases[link], eases[link + 1], eases[link + 2], eases[link + 3]
            for lane in range(len(row)):
                row[lane] += (ease_a * a[lane] + ease_b * b[lane]) + (ease_c * c[lane] + ease_d * d[lane])
        for link in range(end - (end - first) % 4, end):
            a, ease_a = values[links.others[link]], eases[link]
            for lane in range(len(row)):
                row[lane] += ease_a * a[lane]


@kernel
def _walk(
    links: Links, eases: np.ndarray, view: TurnChances, stays: float, cells: np.ndarray, parts: int
) -> np.ndarray:
    size, lanes = view.appeal.shape
    found = np.empty((len(cells), parts))
    values, sums = np.zeros((size, parts * lanes)), np.zeros((size, parts * lanes))
    for steps in range(1, cells[:, 2].max() + 1):
        if steps > 1:
            _gather(links, eases, values, sums)
        for word in range(size):
            for lane in range(lanes):
                onward, appeal = stays * view.scale[word, lane], view.appeal[word, lane]
                solves = onward * sums[word, lane]
                again = onward * sums[word, lanes + lane] + stays * view.stuck[word, lane]
                if steps == 1:
                    again = stays * (1 - view.finish[word, lane])
                sums[word, lane], sums[word, lanes + lane] = solves + view.finish[word, lane], again
                if parts == 4:
                    sums[word, 2 * lanes + lane] = solves + onward * sums[word, 2 * lanes + lane]
                    sums[word, 3 * lanes + lane] = again + onward * sums[word, 3 * lanes + lane]
                for part in range(parts):
                    values[word, part * lanes + lane] = sums[word, part * lanes + lane] * appeal
        for row in range(len(cells)):
            for part in range(parts if cells[row, 2] == steps else 0):
                found[row, part] = sums[cells[row, 0], part * lanes + cells[row, 1]]
    return found
