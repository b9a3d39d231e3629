"""Whole runs of the game: rounds, each with a target that the sum of its plays must reach."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter, in_threads
from wordlab.racks._rules.modifiers import Modifiers, as_modifiers
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import MAX_TILES, TYPES
from wordlab.racks._search.encoding import encode_tiles
from wordlab.racks._search.search import search_many
from wordlab.racks._simulation import RACKS_A_CALL, Dealer
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import pandas as pd

MAX_ROUNDS, MAX_PLAYS, MAX_RUN_TILES = 100, 100, 10_000_000
_HELD, _IN_BAG, _OUT = range(3)
_POOR, _POOR_SAMPLE = 0.25, 200  # a player refreshes the worst quarter of racks, as judged from so many
_DIAMOND, _POTION, _GLASS = map(TYPES.index, ("diamond", "potion", "glass"))


def simulate_runs(
    lexicon: Lexicon,
    targets: Iterable[int],
    runs: int = 1000,
    *,
    modifiers: Modifiers | Mapping[int, Modifiers] = (),
    plays: int | Iterable[int] = 4,
    refreshes: int | Iterable[int] = 1,
    carry_over: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """Simulate whole runs. A run ends in the first round whose plays do not add up to its target.

    Each round starts with a full bag and a new rack, and played tiles stay out until the next. The player makes the
    best play that they see, and spends a refresh if that is worse than on three new racks in four.

    Parameters
    ----------
    targets : list of int
        One for each round. The game's own are not known.
    modifiers : list, or dict from round to list
        Those held throughout, or those gained at the start of some rounds, counted from 1.
    plays, refreshes : int or list of int
        How many each round gives.
    carry_over : bool
        Whether unused plays and refreshes are kept for later rounds.
    **options
        As in `simulate`, such as `player`, `bag` and `seed`.

    Returns
    -------
    DataFrame
        A row for each run: won; round, the one that ended it, from 1; that round's target and score; and the plays
        and refreshes used in the whole run. ``attrs["targets"]`` has the targets.

    Examples
    --------
    >>> runs = simulate_runs(Lexicon.default(), [10, 100_000], runs=3, player="casual")
    >>> runs[["won", "round", "target"]]
         won  round  target
    0  False      2  100000
    1  False      2  100000
    2  False      2  100000
    """
    import pandas as pd

    goals = [_checks.whole_number("Each of `targets`", one, 0, 10**15) for one in _checks.several("targets", targets)]
    game = _Game(lexicon, len(goals), runs, modifiers, plays, refreshes, carry_over, **options)
    state, alive = game.start(), np.ones(game.runs, bool)
    rounds, scores = np.zeros((2, game.runs), np.int64)
    with Meter("Playing rounds", len(goals)) as meter, meter.alone():
        for number, goal in enumerate(goals):
            state, totals = game.play_round(number, state, alive, goal)
            rounds[alive], scores[alive] = number + 1, totals[alive]
            alive &= totals >= goal
            meter.advance()
    table = pd.DataFrame({"won": alive, "round": rounds, "target": np.array(goals)[rounds - 1], "score": scores})
    table["plays"], table["refreshes"] = state.used.T
    table.attrs["targets"] = goals
    return table


def run_targets(
    lexicon: Lexicon, chances: float | Iterable[float], runs: int = 1000, *, rounds: int | None = None, **options: Any
) -> pd.DataFrame:
    """The highest targets that give a wanted chance of surviving each round: the inverse of `simulate_runs`.

    It takes the same options. Each of `chances`, such as ``[0.99, 0.9, 0.8]``, is the share of the runs that reach a
    round which should pass it. With `rounds`, give one number: the share that should win the whole run. The risk then
    grows evenly from the first round to the last.

    The table has round; target; chance, the share that passed it; and survival, the share of all runs that pass it and
    every round before.

    Examples
    --------
    >>> found = run_targets(Lexicon.default(), [0.9, 0.5], runs=100, player="casual")
    >>> found["target"].is_monotonic_increasing, found["chance"].round(1).tolist()
    (True, [0.9, 0.5])
    >>> run_targets(Lexicon.default(), 0.5, runs=100, rounds=12, player="casual")["survival"].round(1).tolist()[-1]
    0.5
    """
    import pandas as pd

    wanted = [_checks.real_number("Each of `chances`", one) for one in _checks.several("chances", chances)]
    if wrong := [one for one in wanted if not 0 < one <= 1]:
        raise WordlabError(f"Each of `chances` must be over 0 and at most 1, such as 0.9 for 90%, not {wrong[0]:g}.")
    if rounds is not None and len(wanted) != 1:
        raise WordlabError("With `rounds=`, give one chance, that of winning the whole run. Or leave `rounds=` out.")
    last = len(wanted) if rounds is None else _checks.whole_number("rounds", rounds, 1, MAX_ROUNDS)
    game = _Game(lexicon, last, runs, **options)
    state, everyone, rows = game.start(), np.ones(game.runs, bool), []
    chance = survival = 1.0
    with Meter("Finding targets", last) as meter, meter.alone():
        # Rounds that are independent and alike pool their totals, so a lower chance never gives a lower target.
        pools = defaultdict(list)
        for number in range(0 if game.has_memory else last):
            pools[game.kind(number)].append(game.play_round(number, state, everyone, math.inf)[1])
            meter.advance()
        for number in range(last):
            if rounds is None:
                chance = wanted[number]
            else:  # whole targets let a few too many pass, which the next round makes up for
                chance = min(chance, wanted[0] ** ((number + 1) * (number + 2) / (last * (last + 1))) / survival)
            played = pools[game.kind(number)] or [game.play_round(number, state, everyone, math.inf)[1]]
            totals = np.concatenate(played)
            goal = int(np.sort(totals)[-max(math.ceil(round(chance * len(totals), 6)), 1)])
            if game.has_memory:  # the same plays again, but only as far as the target
                after, _ = game.play_round(number, state, everyone, goal)
                survivors = np.resize(np.flatnonzero(totals >= goal), game.runs)  # copies take the place of lost runs
                state = _State(*(column[survivors] for column in after))
                meter.advance()
            survival *= (passed := (totals >= goal).mean())
            rows.append((number + 1, goal, passed, survival))
    return pd.DataFrame(rows, columns=["round", "target", "chance", "survival"])


def round_chances(runs: pd.DataFrame) -> pd.DataFrame:
    """The table of `run_targets` for the runs from `simulate_runs`. `wordlab.calibrate` takes it, by round.

    The chance is missing if no run got that far. ends_most is true for the round that ends more runs than any other,
    unless luck could explain its lead.

    Examples
    --------
    >>> round_chances(simulate_runs(Lexicon.default(), [10, 100_000], runs=20))
       round  target  chance  survival  ends_most
    0      1      10     1.0       1.0      False
    1      2  100000     0.0       0.0       True
    """
    import pandas as pd
    from scipy.special import bdtr

    if not (isinstance(runs, pd.DataFrame) and {"won", "round"} <= {*runs} and "targets" in runs.attrs and len(runs)):
        raise WordlabError("`runs` must be the table that racks.simulate_runs gives, or some of its rows.")
    targets = runs.attrs["targets"]
    ended = np.bincount(runs["round"][~runs["won"]], minlength=len(targets) + 1)[1:]
    left = pd.Series(len(runs) - ended.cumsum())
    second, most = np.sort([0, *ended])[-2:]
    is_clear = bdtr(second, most + second, 0.5) < 0.025  # the sign test of the first against the second
    table = pd.DataFrame({"round": left.index + 1, "target": targets, "chance": left / (left + ended)})
    return table.assign(survival=left / len(runs), ends_most=(ended == most) & is_clear)


class _State(NamedTuple):
    """What each run takes from one round to the next."""

    left: np.ndarray  # [run, (plays, refreshes)]
    used: np.ndarray  # the same
    broken: np.ndarray  # [run, tile of the bag]


class _Game(Dealer):
    """Plays all the runs side by side, a turn at a time."""

    def __init__(
        self,
        lexicon: Lexicon,
        rounds: int,
        /,
        runs: int,
        modifiers: Any = (),
        plays: object = 4,
        refreshes: object = 1,
        carry_over: bool = False,
        **options: Any,
    ) -> None:
        if not 1 <= rounds <= MAX_ROUNDS:
            raise WordlabError(f"A run has 1 to {MAX_ROUNDS} rounds, not {rounds:,}. Give one number for each round.")
        super().__init__(lexicon, **options)
        self.sample = self.draw(_POOR_SAMPLE, seed=0)  # so that every seed has the same player
        self.runs = _checks.whole_number("runs", runs, 1, MAX_RUN_TILES // len(self.bag))
        self.gifts = np.transpose([_by_round("plays", plays, rounds), _by_round("refreshes", refreshes, rounds)])
        self.carry_over = _checks.flag("carry_over", carry_over)
        self.has_memory = carry_over or any(tile.type in ("potion", "glass") for tile in self.bag)
        gained = modifiers if isinstance(modifiers, Mapping) else {1: modifiers}
        gained = {
            _checks.whole_number("A round in `modifiers`", at, 1, rounds): as_modifiers(gained[at]) for at in gained
        }
        held = [[one for at in sorted(gained) if at <= number + 1 for one in gained[at]] for number in range(rounds)]
        self.requests = list(map(self.request, held))
        self._held, self._poor = list(map(len, held)), dict[int, float]()

    def kind(self, number: int) -> tuple[int, ...]:
        """The same for rounds with the same modifiers, plays and refreshes."""
        return self._held[number], *self.gifts[number]

    def start(self) -> _State:
        left, used = np.zeros((2, self.runs, 2), np.int64)
        return _State(left, used, np.zeros((self.runs, len(self.bag)), bool))

    def play_round(self, number: int, before: _State, alive: np.ndarray, target: float) -> tuple[_State, np.ndarray]:
        """The state after a round, and the sum of each run's plays."""
        request = self.requests[number]
        table = encode_tiles(self.bag, request)
        if (poor := self._poor.get(self._held[number])) is None:
            sample = encode_tiles(self.bag._counts, request)[self.sample]
            scores = self._solve(request, sample, np.full(len(sample), self.size), np.arange(len(sample)))["score"]
            poor = self._poor[self._held[number]] = np.quantile(scores, _POOR)
        grows = (table["type"] == _DIAMOND) & ~((table["vowel"] > 0) & request.zero_vowels)
        left = before.left * self.carry_over + self.gifts[number]
        used, broken = before.used.copy(), before.broken.copy()
        places, gains = np.where(broken, _OUT, _IN_BAG).astype(np.int8), np.zeros(broken.shape, np.int32)
        totals, going = np.zeros(self.runs, np.int64), alive.copy()
        for turn in count():
            going &= (left[:, 0] > 0) & (totals < target)
            if not len(rows := np.flatnonzero(going)):
                break
            # Each run has its own row of random numbers, so its luck does not depend on the other runs.
            luck = np.random.default_rng([self.seed, number, turn]).random((self.runs, len(table) + 1))[rows]
            racks = rows[:, None], np.argsort(luck[:, 1:] + places[rows])[:, : self.size]
            tiles, held = table[racks[1]], places[racks] != _OUT
            tiles["points"] += gains[racks]
            found = self._solve(request, tiles, held.sum(axis=1), (luck[:, 0] * 2**53).astype(np.int64))

            refreshes = (left[rows, 1] > 0) & ((found["score"] < poor) | (found["size"] == 0))
            plays = ~refreshes & (found["size"] > 0)
            slots = np.arange(MAX_TILES) < (found["size"] * plays)[:, None]
            played = ((found["positions"][:, :, None] == np.arange(self.size)) & slots[:, :, None]).any(axis=1)
            kept = held & ~played & ~refreshes[:, None]
            places[racks] = np.where(played | ~held, _OUT, np.where(kept, _HELD, _IN_BAG))
            gains[racks] = (gains[racks] + request.setting("diamond_gain")) * (kept & grows[racks[1]])
            broken[racks] |= played & np.isin(tiles["type"], (_POTION, _GLASS))
            spent = np.stack([plays, refreshes], axis=1)
            used[rows] += spent
            left[rows] -= spent
            left[rows, 0] += (tiles["points"] * (played & (tiles["type"] == _POTION))).sum(axis=1)
            totals[rows] = np.minimum(totals[rows] + found["score"] * plays, 2**62)
            going[rows] = plays | refreshes
        return _State(left, used, broken), totals

    def _solve(self, request: Request, *racks: np.ndarray) -> np.ndarray:
        words = self.words(request)

        def solve(at: int) -> np.ndarray:
            tiles, sizes, seeds = (column[at : at + RACKS_A_CALL] for column in racks)
            return search_many(words, tiles, sizes, seeds, request)

        return np.concatenate(list(in_threads(solve, range(0, len(racks[0]), RACKS_A_CALL), "Playing", self.threads)))


def _by_round(name: str, given: object, rounds: int) -> list[int]:
    numbers = [_checks.whole_number(name, one, 0, MAX_PLAYS) for one in _checks.several(name, given)]
    if len(numbers) not in (1, rounds):
        raise WordlabError(
            f"`{name}` is {brief(given)}, for {counted(rounds, 'round')}. Give one number, or one for each."
        )
    return numbers * (rounds // len(numbers))
