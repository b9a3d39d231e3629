"""Fit the simulated player to plays, and test it on puzzles that it has not seen."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import Meter, in_threads
from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.measures import measure, pair_indices
from wordlab.ladders._difficulty.player import LIMITS, Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._playtest.likelihood import Likelihood
from wordlab.ladders._playtest.play_logs import SKIPPED, SOLVED, read_plays

ENOUGH_PLAYS, ENOUGH_PUZZLES, FEWEST_TO_TEST = 100, 10, 5
_IS_SCALE = np.array([name != "pull" for name in LIMITS])  # these are fitted as logarithms
_PRIOR_SPREAD = 2.0  # a weak pull toward the defaults, which keeps a fit to a few plays finite
_RESAMPLES, _Z = 2000, 1.96


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """From `fit_player`. Intervals are at 95%.

    Attributes
    ----------
    player : Player
    parameters : DataFrame
        Each parameter's value, from low to high. It has no interval if the plays cannot tell it.
    errors : DataFrame
        For the player, par alone and routes alone: the root mean square error in the solve rates of held-out
        puzzles, from low to high; and how far it is behind the player, from behind_low to behind_high. With under
        five puzzles it is empty.
    puzzles : DataFrame
        start, target, par, routes, plays, solve_rate, and the three predictions that were made without that puzzle.
    enough : bool
        Whether there were at least 100 plays of 10 puzzles, some solved and some not.
    notes : tuple of str
    """

    player: Player
    parameters: pd.DataFrame
    errors: pd.DataFrame
    puzzles: pd.DataFrame
    enough: bool
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        tables = [self.parameters.to_string(float_format="{:,.2f}".format, na_rep="-")]
        if len(self.errors):
            tables.append(
                "Error in the solve rates of held-out puzzles:\n" + self.errors.to_string(float_format="{:.3f}".format)
            )
        return "\n\n".join([*tables, "\n".join(self.notes)])


def fit_player(graph: Graph, plays: pd.DataFrame, *, folds: int = 5, seed: int | None = 0) -> Fit:
    """The `Player` under which the plays are most likely, and how well it predicts beside par and the route count.

    Skipped plays and those with a fault are left out. A play that took a hint counts as not solved.

    Parameters
    ----------
    graph : Graph
    plays : DataFrame
        From `read_plays`, `simulate_plays` or the game's panel.
    folds : int
        The puzzles are cut into so many groups, and each is predicted by a fit to the others.
    seed : int or None

    Returns
    -------
    Fit

    Raises
    ------
    WordlabError
        If no play can be used.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = Graph(Lexicon.default(), ladders.Rules.preset("classic", length=3))
    >>> puzzles = graph.pairs(par=[3, 4], familiar_only=True).sample(12, random_state=0)
    >>> fit = fit_player(graph, ladders.simulate_plays(graph, puzzles, Player(pull=1.5), plays=50))
    >>> fit.enough, abs(fit.player.pull - 1.5) < 0.2
    (True, True)
    """
    index, folds = index_of(graph), _checks.whole_number("folds", folds, 2, 100)
    rng = np.random.default_rng(_checks.seed(seed))
    used, puzzles, notes = _usable(graph, read_plays(graph, plays))
    likelihood = Likelihood(index, used)
    fitted = _most_likely(likelihood, _DEFAULT)
    parameters = _intervals(likelihood, fitted, used["puzzle"].to_numpy())
    if not features_of(index).moved.any():
        parameters.loc["rearranging", ["low", "high"]] = np.nan
        notes.append("No move rearranges under these rules, so that parameter keeps its default.")

    shortfall = _shortfall(used, puzzles)
    columns = ["error", "low", "high", "behind", "behind_low", "behind_high"]
    errors = pd.DataFrame(columns=columns, dtype=float)
    if len(puzzles) >= FEWEST_TO_TEST:
        puzzles = _predict(graph, used, puzzles, rng.permutation(len(puzzles)) % folds, fitted)
        errors = pd.DataFrame(_errors(puzzles, rng), ["player", "par", "routes"], columns)
        notes += [] if shortfall else [_verdict(name, errors.loc[name]) for name in ("par", "routes")]
    if shortfall:
        warn(shortfall)
    return Fit(_decode(fitted), parameters, errors, puzzles, not shortfall, (*filter(None, [shortfall]), *notes))


def _usable(graph: Graph, plays: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    skipped, faulty = plays["outcome"] == SKIPPED, plays["fault"] != ""
    used = plays[~skipped & ~faulty].reset_index(drop=True)
    left_out = f"{int((skipped & ~faulty).sum()):,} skipped and {int(faulty.sum()):,} with a fault"
    if used.empty:
        raise WordlabError(
            f"There is no play to fit to: {left_out}. See the outcome and fault columns of read_plays()."
        )
    index = index_of(graph)
    unaided = used["hints"] == 0
    used["solved"] = (used["outcome"] == SOLVED) & unaided
    used["first"], used["last"] = pair_indices(index, used)
    used["route"] = [
        tuple(map(index.find, chain)) if own else () for chain, own in zip(used["chain"], used["solved"], strict=True)
    ]
    groups = used.groupby(["start", "target"])
    used["puzzle"] = groups.ngroup()
    puzzles = measure(graph, groups.size().index.to_frame(index=False), ["par", "routes"])
    puzzles["plays"], puzzles["solve_rate"] = groups.size().to_numpy(), groups["solved"].mean().to_numpy()
    used["par"] = puzzles["par"].to_numpy()[used["puzzle"]]
    notes = [f"Fitted to {counted(len(used), 'play')} of {counted(len(puzzles), 'puzzle')}; left out {left_out}."]
    if not unaided.all():
        notes.append(f"Counted as not solved, for taking a hint: {int((~unaided).sum()):,}.")
    return used, puzzles, notes


def _shortfall(used: pd.DataFrame, puzzles: pd.DataFrame) -> str:
    if len(used) < ENOUGH_PLAYS or len(puzzles) < ENOUGH_PUZZLES:
        return (
            f"Too few plays to trust the fit: {counted(len(used), 'play')} of {counted(len(puzzles), 'puzzle')}. "
            f"Gather at least {ENOUGH_PLAYS} plays of {ENOUGH_PUZZLES} puzzles."
        )
    if used["solved"].nunique() == 1:
        every = "Every" if used["solved"][0] else "No"
        return (
            f"{every} play was solved, so patience cannot be told. Log failures too, and test a wider range of puzzles."
        )
    return ""


def _encode(player: Player) -> np.ndarray:
    values = np.array([getattr(player, name) for name in LIMITS])
    return np.log(values, where=_IS_SCALE, out=values)


def _values(point: np.ndarray) -> np.ndarray:
    return np.where(_IS_SCALE, np.exp(point), point).clip(*np.transpose(list(LIMITS.values())))


def _decode(point: np.ndarray) -> Player:
    return Player(*_values(point).tolist())


_DEFAULT = _encode(Player())
_BOUNDS = np.transpose([_encode(Player(*ends)) for ends in zip(*LIMITS.values(), strict=True)])


def _most_likely(likelihood: Likelihood, guess: np.ndarray) -> np.ndarray:
    """The guess only saves time. Each parameter is stretched by how sharply the plays tell it, to save more."""
    from scipy.optimize import minimize

    with Meter("Fitting the player") as meter:

        def weigh(point: np.ndarray) -> np.ndarray:
            meter.advance()
            return likelihood.of(_decode(point))

        def cost(stretched: np.ndarray) -> float:
            point = stretched / stretch
            return np.square((point - _DEFAULT) / _PRIOR_SPREAD).sum() / 2 - weigh(point).sum()

        here = weigh(guess)
        slopes = np.array([(weigh(guess + move) - here) / 1e-4 for move in 1e-4 * np.eye(len(guess))])
        stretch = np.sqrt(np.square(slopes).sum(axis=1) + _PRIOR_SPREAD**-2)
        options = {"eps": 1e-5, "gtol": 0.02}  # in standard errors
        return (
            minimize(cost, guess * stretch, method="L-BFGS-B", bounds=_BOUNDS * stretch[:, None], options=options).x
            / stretch
        )


def _intervals(likelihood: Likelihood, fitted: np.ndarray, puzzle: np.ndarray) -> pd.DataFrame:
    """The wider of the usual interval and one that lets the plays of a puzzle err together."""
    step = 0.01
    centre, moves = fitted.clip(_BOUNDS[:, 0] + 2 * step, _BOUNDS[:, 1] - 2 * step), step * np.eye(len(fitted))
    weighed: dict[bytes, np.ndarray] = {}

    def by_puzzle(move: np.ndarray) -> np.ndarray:
        if (key := (move + 0.0).tobytes()) not in weighed:
            weighed[key] = np.bincount(puzzle, likelihood.of(_decode(centre + move)))
        return weighed[key]

    slopes = np.array([by_puzzle(2 * move) - by_puzzle(-2 * move) for move in moves]) / (4 * step)
    corners = [
        by_puzzle(a + b) + by_puzzle(-a - b) - by_puzzle(a - b) - by_puzzle(b - a) for a, b in product(moves, moves)
    ]
    sizes, axes = np.linalg.eigh(-np.sum(corners, axis=1).reshape(moves.shape) / (4 * step**2))
    usual = (axes / (sizes.clip(0) + _PRIOR_SPREAD**-2)) @ axes.T
    slopes -= slopes.mean(axis=1, keepdims=True)
    margin = _Z * np.sqrt(np.maximum(np.diag(usual), np.diag(usual @ slopes @ slopes.T @ usual)))
    return pd.DataFrame(
        {"value": _values(fitted), "low": _values(fitted - margin), "high": _values(fitted + margin)}, list(LIMITS)
    )


def _predict(
    graph: Graph, used: pd.DataFrame, puzzles: pd.DataFrame, fold_of: np.ndarray, fitted: np.ndarray
) -> pd.DataFrame:
    features = [puzzles["par"].to_numpy(float), np.log(puzzles["routes"].to_numpy(float))]

    def held_out(fold: int) -> np.ndarray:
        tested = fold_of == fold
        player = _decode(_most_likely(Likelihood(index_of(graph), used[~tested[used["puzzle"]]]), fitted))
        chances = measure(graph, puzzles[tested], "solve_chance", player=player, threads=1)["solve_chance"]
        return np.transpose([chances, *(_logistic(feature, puzzles, ~tested)[tested] for feature in features)])

    folds, predicted = np.unique(fold_of).tolist(), np.empty((len(puzzles), 3))
    for fold, part in zip(folds, in_threads(held_out, folds, "Testing on held-out puzzles"), strict=True):
        predicted[fold_of == fold] = part
    return puzzles.assign(by_player=predicted[:, 0], by_par=predicted[:, 1], by_routes=predicted[:, 2])


def _logistic(feature: np.ndarray, puzzles: pd.DataFrame, known: np.ndarray) -> np.ndarray:
    """The solve rate of every puzzle, by a logistic regression on one feature of the known ones."""
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    scaled = (feature - feature[known].mean()) / (feature[known].std().round(9) or np.inf)
    plays, rate = puzzles["plays"].to_numpy()[known], puzzles["solve_rate"].to_numpy()[known]

    def cost(line: np.ndarray) -> float:
        odds = line[0] + line[1] * scaled[known]
        return np.square(line / (2 * _PRIOR_SPREAD)).sum() / 2 - plays @ (
            rate * log_expit(odds) + (1 - rate) * log_expit(-odds)
        )

    intercept, slope = minimize(cost, np.zeros(2), method="L-BFGS-B").x
    return expit(intercept + slope * scaled)


def _errors(puzzles: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Weighted by plays, with a bootstrap over the puzzles."""
    size, plays = len(puzzles), puzzles["plays"].to_numpy()
    squares = np.square(puzzles[["by_player", "by_par", "by_routes"]].to_numpy() - puzzles[["solve_rate"]].to_numpy())
    weights = np.vstack([plays, plays * rng.multinomial(size, np.full(size, 1 / size), _RESAMPLES)])
    errors = np.sqrt(weights @ squares / weights.sum(axis=1, keepdims=True))
    return np.vstack([[e[0], *np.quantile(e[1:], [0.025, 0.975], axis=0)] for e in (errors, errors - errors[:, :1])]).T


def _verdict(name: str, row: pd.Series) -> str:
    if row["behind_low"] > 0 or row["behind_high"] < 0:
        return f"The player predicts {'better' if row['behind'] > 0 else 'worse'} than {name} alone."
    return f"These plays do not show whether the player predicts better than {name} alone."
