"""The simulated player: its numbers, and how readily it sees one word in another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, fields
from typing import Any

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.ladders._difficulty.seeing import HURDLES, hurdles
from wordlab.ladders._network.compact import Links
from wordlab.ladders._rules import Rules
from wordlab.words._text import as_word, letters

STEEPNESS = 4  # how sharply words fade past the vocabulary
# What `fit_player` fits, since people differ in it
LIMITS = {"vocabulary": (0.01, 100.0), "pull": (0.0, 6.0), "rearranging": (0.01, 1.0), "patience": (1.5, 10_000.0)}
_HABIT_LIMITS = {
    "spots_the_end": (0.01, 1.0),
    **dict.fromkeys(["stuck", "one_away", "two_away", "same_place", "first_place"], (0.01, 100.0)),
    "stuck_turns": (1.0, 1000.0),
    "vowel": (0.5, 2.0),
    **dict.fromkeys(HURDLES, (0.0, 2.0)),
}


@dataclass(frozen=True, repr=False)
class Player:
    """A simulated ladder player. What it gives is a model estimate.

    At each turn it takes the last move if it spots one. Otherwise it picks a move at random, with more weight on
    words that it knows, that look nearer the target, and that it `sees` readily. If it finds none, or runs out of
    steps, it starts again. After each turn it may give up, most of all after finding no move.

    The defaults are fitted to people's three-letter classic ladders, and to their anagrams. Nothing is fitted to
    moves that add or drop a letter, or to your own. `fit_player` fits the first four numbers to your testers. The
    others are habits, which the manual's page on difficulty lists.

    Parameters
    ----------
    vocabulary : float
        How many words it knows, as a multiple of the list's familiar ones. They fade out around that rank.
    pull : float
        From 0 to 6. Each letter shared with the target multiplies a word's weight by e to this power.
    rearranging : float
        Its skill, up to 1, where a scrambled word is seen as readily as a plain one. See `sees`.
    patience : float
        The mean number of moves before it gives up. Finding no move counts as `stuck_turns` of them.

    Examples
    --------
    >>> Player(vocabulary=0.5)
    Player(vocabulary=0.5, pull=3.1, rearranging=0.4, patience=60.0)
    """

    vocabulary: float = 1.46
    pull: float = 3.1
    rearranging: float = 0.4
    patience: float = 60.0
    _: KW_ONLY  # benchmarks/people.py repeats the fits
    spots_the_end: float = 0.98  # the chance of taking the last move, at each turn when it is there
    stuck: float = 0.63  # the weight of finding no move
    stuck_turns: float = 30.0
    keeps_to_cap: bool = False  # whether it starts again at the cap even where the game allows longer routes
    # These multiply the weight of a move, so 1 changes nothing.
    one_away: float = 6.6  # for a word next to the target
    two_away: float = 1.4
    vowel: float = 1.5  # for each place that has a vowel where the target has one, or none where it has none
    same_place: float = 0.31  # for changing the letter that the last move changed
    first_place: float = 0.63  # for changing the first letter
    # The cost of each of the HURDLES. A move's weight is multiplied by `rearranging` to the power of their sum.
    reordered: float = 0.6
    moved: float = 0.1
    parted: float = 0.14
    displaced: float = 0.1
    vowel_first: float = 0.6

    def __post_init__(self) -> None:
        for name, (low, high) in (LIMITS | _HABIT_LIMITS).items():
            value = _checks.real_number(name, getattr(self, name))
            if not low <= value <= high:
                raise WordlabError(
                    f"{name} must be from {low:g} to {high:,g}, not {value:g}. See help(ladders.Player)."
                )
            object.__setattr__(self, name, value)
        object.__setattr__(self, "keeps_to_cap", _checks.flag("keeps_to_cap", self.keeps_to_cap))

    def __repr__(self) -> str:
        shown = [one.name for one in fields(self) if one.name in LIMITS or getattr(self, one.name) != one.default]
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def sees(self, shown: str, word: str) -> float:
        """How readily it finds the word in the letters as they are shown, where a change in place is 1.

        This is the weight that its walk gives a move for rearranging. The word may have one new letter.

        Examples
        --------
        >>> [round(Player().sees("care", word), 2) for word in ["core", "race", "ares"]]
        [1.0, 0.24, 0.25]
        """
        pair = [letters(as_word(one)) for one in (shown, word)]
        if not all(pair) or (Counter(pair[1]) - Counter(pair[0])).total() > 1:
            raise WordlabError(
                f"{_checks.brief(word)} cannot be seen in {_checks.brief(shown)}. "
                "Give a word of the shown letters, with at most one new letter."
            )
        alphabet, spelled = sorted({*pair[0], *pair[1]}), np.full((2, max(map(len, pair))), -1)
        for row, cells in zip(spelled, pair, strict=True):
            row[: len(cells)] = [alphabet.index(letter) for letter in cells]
        link = Links(np.array([0, 1, 1], np.uint64), np.array([1], np.uint32))
        return float(seen(self, hurdles(link, alphabet, spelled))[0])

    def to_record(self) -> dict[str, Any]:
        """Every number, as plain JSON values. So a saved player stays the same when the defaults change."""
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Player:
        """The player that gave the record."""
        names = {one.name for one in fields(cls)}
        if not isinstance(record, Mapping):
            raise WordlabError(f"A saved player must be what Player.to_record gives, not {_checks.brief(record)}.")
        if odd := sorted(map(str, names ^ record.keys())):
            raise WordlabError(
                f"The saved player has other fields than a Player: {_checks.listed(odd)}. Restore a copy."
            )
        return cls(**record)


def unfitted(rules: Rules) -> str:
    """What to say of the player where no plays stand behind it, and else nothing."""
    odd = ["add or drop a letter"] * ("add-drop" in rules.moves) + ["are your own"] * bool(rules._own_moves)
    if not odd:
        return ""
    return (
        f"The simulated player is not fitted to moves that {' or that '.join(odd)}, so its figures only rank puzzles."
    )


def seen(player: Player, counts: np.ndarray) -> np.ndarray:
    """`Player.sees` for each column of `hurdles`."""
    costs = np.log(player.rearranging) * np.array([getattr(player, name) for name in HURDLES])
    return np.exp(np.einsum("h,hl->l", costs, counts))


def as_player(player: object) -> Player:
    if isinstance(getattr(player, "player", None), Player):
        raise WordlabError(f"player must be a Player, not the {type(player).__name__} that has it. Pass its .player.")
    return Player() if player is None else _checks.instance("player", player, Player, "ladders.Player() or fit.player")
