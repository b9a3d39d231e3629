"""Fit the simulated player to plays, and test it on puzzles that it has not seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._difficulty.measures import Pairs, measure, pair_indices
from wordlab.ladders._difficulty.player import LIMITS, Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._playtest.estimation import (
    DEFAULT,
    PRIOR_SPREAD,
    Shape,
    Uncertainty,
    decode,
    most_likely,
    shape_at,
    slopes,
    uncertainty,
    values_at,
)
from wordlab.ladders._playtest.likelihood import Likelihood
from wordlab.ladders._playtest.pace import FEWEST_TIMES, Pace, fit_pace
from wordlab.ladders._playtest.play_logs import SKIPPED, SOLVED, UNFINISHED, read_plays

ENOUGH_PLAYS, ENOUGH_PUZZLES, FEWEST_TO_TEST = 100, 10, 5
_RESAMPLES, _TESTERS_SHOWN = 2000, 12
_NEAR_ENOUGH = 0.2  # for a fold, which mostly lies one step from the fit to all
_ESTIMATES = ["solve_chance", "expected_moves"]


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """From `fit_player`. Intervals are at 95%.

    Attributes
    ----------
    player : Player
        The one that stands for the whole team.
    parameters : DataFrame
        Each parameter's value, from low to high. It has no interval if the plays cannot tell it.
    errors : DataFrame
        For the player, par alone and routes alone: the root mean square error in the solve rates of held-out
        puzzles, from low to high; and how far it is behind the player, from behind_low to behind_high. With under
        five puzzles it is empty.
    puzzles : DataFrame
        start, target, par, routes, plays, solve_rate, and the median seconds of its solving plays. Then what was
        predicted without that puzzle: the solve rate by_player, by_par and by_routes, and predicted_seconds.
    enough : bool
        Whether there were at least 100 plays of 10 puzzles, some solved and some not.
    testers : DataFrame
        For each one: plays and solve_rate; skill, the share of all the puzzles that they would solve; pace, where 2
        is twice the usual time; and their own parameters. With few plays, these stay near the team's.
    """

    player: Player
    parameters: pd.DataFrame
    errors: pd.DataFrame
    puzzles: pd.DataFrame
    enough: bool
    notes: tuple[str, ...]
    testers: pd.DataFrame
    _pace: Pace | None
    _uncertainty: Uncertainty

    def predict(self, graph: Graph, pairs: Pairs) -> pd.DataFrame:
        """What your testers would make of other puzzles: their solve_chance, expected_moves and seconds.

        seconds is the typical time of a play that solves it, and is missing if the fit had under ten such times.
        """
        table = measure(graph, pairs, _ESTIMATES, player=self.player)
        return table.assign(seconds=self._pace.seconds(table["expected_moves"].to_numpy()) if self._pace else np.nan)

    def __repr__(self) -> str:
        tables = [self.parameters.to_string(float_format="{:,.2f}".format, na_rep="-")]
        if 1 < len(self.testers) <= _TESTERS_SHOWN:
            tables.append(self.testers.loc[:, :"pace"].to_string(float_format="{:.2f}".format, na_rep="-"))  # type: ignore[misc]
        if len(self.errors):
            tables.append(
                "Error in the solve rates of held-out puzzles:\n" + self.errors.to_string(float_format="{:.3f}".format)
            )
        return "\n\n".join([*tables, "\n".join(self.notes)])


def fit_player(graph: Graph, plays: pd.DataFrame, *, folds: int = 5, seed: int | None = 0) -> Fit:
    """The `Player` under which the plays are most likely, and how well it predicts beside par and the route count.

    The plays are from `read_plays`, `simulate_plays` or the game's panel. Skipped and unfinished ones, and those with a
    fault, are left out. A play that took a hint counts as not solved. Each tester has a skill of their own, so the
    intervals allow for a small team. The puzzles are cut into `folds` groups, each predicted by a fit to the others.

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
    used, puzzles, notes = usable_plays(graph, read_plays(graph, plays))
    likelihood = Likelihood(index, used)
    fitted, shape = most_likely(likelihood, shape_at(likelihood, DEFAULT))
    sure = uncertainty(shape, fitted, used["puzzle"].to_numpy(), used["tester"].to_numpy())
    ends = {"value": fitted, "low": fitted - sure.margin, "high": fitted + sure.margin}
    parameters = pd.DataFrame({name: values_at(point) for name, point in ends.items()}, list(LIMITS))
    pace = _pace(used, measure(graph, puzzles, "expected_moves", player=decode(fitted)))
    testers = _testers(graph, used, puzzles, fitted, sure, pace)
    if len(testers) == 1:
        notes.append("The plays name no more than one tester, so the intervals do not allow for other people.")
    if not likelihood.rearranges:
        parameters.loc["rearranging", ["low", "high"]] = np.nan
        notes.append("No move rearranges under these rules, so that parameter keeps its default.")

    shortfall = _shortfall(used, puzzles)
    columns = ["error", "low", "high", "behind", "behind_low", "behind_high"]
    errors = pd.DataFrame(columns=columns, dtype=float)
    if len(puzzles) >= FEWEST_TO_TEST:
        puzzles = _predict(graph, used, puzzles, rng.permutation(len(puzzles)) % folds, likelihood, shape)
        errors = pd.DataFrame(_errors(puzzles, rng), ["player", "par", "routes"], columns)
        notes += [] if shortfall else [_verdict(name, errors.loc[name]) for name in ("par", "routes")]
    notes.append(_time_note(puzzles, pace))
    if shortfall:
        warn(shortfall)
    remarks = tuple(filter(None, [shortfall, *notes]))
    return Fit(decode(fitted), parameters, errors, puzzles, not shortfall, remarks, testers, pace, sure)


def usable_plays(graph: Graph, plays: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    outcomes = plays["outcome"].where(plays["fault"] == "")
    used = plays[outcomes.notna() & ~outcomes.isin([SKIPPED, UNFINISHED])].reset_index(drop=True)
    skipped, unfinished = (f"{(outcomes == name).sum():,} {name}" for name in (SKIPPED, UNFINISHED))
    left_out = f"{skipped}, {unfinished} and {outcomes.isna().sum():,} with a fault"
    if used.empty:
        raise WordlabError(
            f"There is no play to fit to: {left_out}. See the outcome and fault columns of read_plays()."
        )
    index = index_of(graph)
    unaided = used["hints"] == 0
    used["solved"] = (used["outcome"] == SOLVED) & unaided
    used["player"] = used["player"].astype(object).fillna("unnamed")
    used["tester"], used["seconds"] = used["player"].factorize()[0], used["seconds"].where(used["solved"])
    used["first"], used["last"] = pair_indices(index, used)
    used["route"] = [
        tuple(map(index.find, chain)) if own else () for chain, own in zip(used["chain"], used["solved"], strict=True)
    ]
    groups = used.groupby(["start", "target"])
    used["puzzle"] = groups.ngroup()
    puzzles = measure(graph, groups.size().index.to_frame(index=False), ["par", "routes"])
    puzzles["plays"], puzzles["solve_rate"] = groups.size().to_numpy(), groups["solved"].mean().to_numpy()
    puzzles["seconds"] = groups["seconds"].median().to_numpy()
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


def _pace(used: pd.DataFrame, measured: pd.DataFrame) -> Pace | None:
    moves = measured["expected_moves"].to_numpy()[used["puzzle"]]
    return fit_pace(moves, used["seconds"].to_numpy(), used["tester"].to_numpy())


def _testers(
    graph: Graph, used: pd.DataFrame, puzzles: pd.DataFrame, fitted: np.ndarray, sure: Uncertainty, pace: Pace | None
) -> pd.DataFrame:
    from scipy.special import expit, logit

    def odds(player: Player) -> np.ndarray:
        chances = measure(graph, puzzles, "solve_chance", player=player)["solve_chance"]
        return logit(chances.to_numpy().clip(1e-9, 0.9999))

    table = used.groupby("player", sort=False).agg(plays=("solved", "size"), solve_rate=("solved", "mean"))
    table["skill"] = expit(odds(decode(fitted)) + sure.own @ slopes(odds, fitted).T).mean(axis=1)
    table["pace"] = np.exp(pace.delays) if pace else np.nan
    table[list(LIMITS)] = values_at(fitted + sure.own)
    return table.rename_axis("tester").sort_values("skill", ascending=False, kind="stable")


def _time_note(puzzles: pd.DataFrame, pace: Pace | None) -> str:
    if pace is None:
        return f"Under {FEWEST_TIMES} solving plays have their seconds, so no time is predicted."
    timed = puzzles[puzzles["seconds"] > 0]
    if "predicted_seconds" not in timed or timed["predicted_seconds"].isna().all():
        return ""
    guesses = timed["predicted_seconds"], timed["seconds"].median()
    ours, flat = (np.exp(np.abs(np.log(timed["seconds"] / guess)).median()) for guess in guesses)
    return f"A held-out puzzle's time is typically off by a factor of {ours:.2f}; one time for all, by {flat:.2f}."


def _predict(
    graph: Graph, used: pd.DataFrame, puzzles: pd.DataFrame, fold_of: np.ndarray, likelihood: Likelihood, shape: Shape
) -> pd.DataFrame:
    features = [puzzles["par"].to_numpy(float), np.log(puzzles["routes"].to_numpy(float))]

    def held_out(fold: int) -> np.ndarray:
        tested = fold_of == fold
        others = ~tested[used["puzzle"]]
        player = decode(most_likely(likelihood, shape, others, _NEAR_ENOUGH)[0])
        measured = measure(graph, puzzles, _ESTIMATES, player=player)
        pace, moves = _pace(used[others], measured), measured["expected_moves"].to_numpy()
        rates = [measured["solve_chance"], *(_logistic(feature, puzzles, ~tested) for feature in features)]
        return np.transpose([*rates, pace.seconds(moves) if pace else moves * np.nan])[tested]

    names = ["by_player", "by_par", "by_routes", "predicted_seconds"]
    folds, predicted = np.unique(fold_of).tolist(), np.empty((len(puzzles), len(names)))
    with Meter("Testing on held-out puzzles", len(folds)) as meter, meter.alone():
        for fold in folds:
            predicted[fold_of == fold] = held_out(fold)
            meter.advance()
    return puzzles.assign(**dict(zip(names, predicted.T, strict=True)))


def _logistic(feature: np.ndarray, puzzles: pd.DataFrame, known: np.ndarray) -> np.ndarray:
    """The solve rate of every puzzle, by a logistic regression on one feature of the known ones."""
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    scaled = (feature - feature[known].mean()) / (feature[known].std().round(9) or np.inf)
    plays, rate = puzzles["plays"].to_numpy()[known], puzzles["solve_rate"].to_numpy()[known]

    def cost(line: np.ndarray) -> float:
        odds = line[0] + line[1] * scaled[known]
        return np.square(line / (2 * PRIOR_SPREAD)).sum() / 2 - plays @ (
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
