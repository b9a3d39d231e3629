"""The simulated player, and the models that it can follow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordlab import _checks
from wordlab._errors import WordlabError


class Model(NamedTuple):
    """What all players of one kind share. The weights multiply that of a move, so 1 changes nothing."""

    spots_the_end: float  # the chance of taking the last move, at each turn when it is there
    stuck: float  # the weight of finding no move
    stuck_turns: float = 1  # how many turns' patience that uses up
    one_away: float = 1  # for a word next to the target
    two_away: float = 1
    vowel: float = 1  # for each place that has a vowel where the target has one, or none where it has none
    same_place: float = 1  # for changing the letter that the last move changed
    first_place: float = 1  # for changing the first letter


MODELS = {1: Model(0.9, 0.2), 2: Model(0.98, 0.63, 30, 6.6, 1.4, 1.5, 0.31, 0.63)}  # see benchmarks/people.py
STEEPNESS = 4  # how sharply words fade past the vocabulary
LIMITS = {"vocabulary": (0.01, 100.0), "pull": (0.0, 6.0), "rearranging": (0.01, 1.0), "patience": (1.5, 10_000.0)}


@dataclass(frozen=True)
class Player:
    """A simulated ladder player. What it gives is a model estimate.

    At each turn it takes the last move if it spots one. Otherwise it picks a move at random, with more weight on
    words that it knows, that look nearer the target, and that need little rearranging. If it finds none, or
    runs out of steps, it starts again. After each turn it may give up, most of all after finding no move.

    The defaults are fitted to people's three-letter classic ladders. For moves that rearrange they are assumed, and
    `rearranging` is a guess. `fit_player` fits them to your own testers.

    Parameters
    ----------
    vocabulary : float
        How many words it knows, as a multiple of the list's familiar ones. They fade out around that rank.
    pull : float
        From 0 to 6. Each letter shared with the target multiplies a word's weight by e to this power.
    rearranging : float
        Its skill, up to 1. Each letter that must be moved multiplies the weight by this.
    patience : float
        The mean number of moves before it gives up. Finding no move counts as 30.
    model : {2, 1}
        Model 1 has no memory, does not look ahead, and counts finding no move as one. Calendars that were saved
        with it keep it. Its usual values are ``Player(1, 2.5, 0.4, 60, model=1)``.

    Raises
    ------
    WordlabError
        If a value is out of range.

    Examples
    --------
    >>> Player(vocabulary=0.5)
    Player(vocabulary=0.5, pull=3.1, rearranging=0.4, patience=60.0, model=2)
    """

    vocabulary: float = 1.46
    pull: float = 3.1
    rearranging: float = 0.4
    patience: float = 60.0
    model: int = field(default=2, kw_only=True)

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            value = _checks.real_number(name, getattr(self, name))
            if not low <= value <= high:
                raise WordlabError(
                    f"{name} must be from {low:g} to {high:,g}, not {value:g}. See help(ladders.Player)."
                )
            object.__setattr__(self, name, value)
        object.__setattr__(self, "model", _checks.whole_number("model", self.model, 1, len(MODELS)))


def saved_player(saved: Mapping[str, Any] | None) -> Player:
    """The player that a file holds. Files from before the second model name none, and may have no player at all."""
    first_defaults = {"vocabulary": 1.0, "pull": 2.5, "rearranging": 0.4, "patience": 60.0, "model": 1}
    return Player(**first_defaults | dict(saved or {}))  # type: ignore[arg-type]


def as_player(player: object) -> Player:
    if isinstance(getattr(player, "player", None), Player):
        raise WordlabError(f"player must be a Player, not the {type(player).__name__} that has it. Pass its .player.")
    return Player() if player is None else _checks.instance("player", player, Player, "ladders.Player() or fit.player")
