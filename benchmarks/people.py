"""Fit the simulated player to people's classic ladders, and test it and each of its habits on other people.

python run.py python benchmarks/people.py PLAYS WORD_LIST

The log needs player, target, chain and seconds. The first table is where the defaults in player.py come from.
"""

from __future__ import annotations

import sys

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu, spearmanr

from wordlab import Lexicon, ladders
from wordlab.ladders._difficulty.player import MODELS, saved_player
from wordlab.ladders._graph import index_of
from wordlab.ladders._playtest.fit import usable_plays
from wordlab.ladders._playtest.likelihood import Likelihood

HABITS = ["one_away", "two_away", "vowel", "same_place", "first_place"]
OWN = ["vocabulary", "pull", "patience"]
SHIPPED, FOLDS = MODELS[2], 5


def player_of(values: pd.Series, fixed: dict[str, float]) -> ladders.Player:
    MODELS[2] = SHIPPED._replace(**values.drop(OWN), **fixed)
    return ladders.Player(**values[OWN])


def fit(
    likelihood: Likelihood, values: pd.Series, fixed: dict[str, float], fold: np.ndarray
) -> tuple[pd.Series, list[pd.Series]]:
    """Gauss-Newton on the logarithms: to the end for all the players, and from there a step without each fold."""
    for _ in range(4):
        here = likelihood.of(player_of(values, fixed))
        nudged = (values * np.exp(1e-4 * nudge) for nudge in np.eye(len(values)))
        scores = np.transpose([likelihood.of(player_of(one, fixed)) - here for one in nudged]) / 1e-4
        parts = [scores, *(scores[fold != left_out] for left_out in range(FOLDS))]
        steps = [np.linalg.solve(part.T @ part + np.eye(len(values)), part.sum(axis=0)) for part in parts]
        values, *without = (values * np.exp(step) for step in steps)
        if steps[0] @ scores.sum(axis=0) < 1:  # the step was within a standard error
            break
    return values, without


def auc(ease: pd.Series, solved: pd.Series) -> float:
    ease = ease.astype(float)
    return mannwhitneyu(ease[solved], ease[~solved]).statistic / solved.sum() / (~solved).sum()


def judge(plays: pd.DataFrame) -> dict[str, float]:
    won = plays[plays["solved"]]
    return {
        "AUC": auc(plays["solve_chance"], plays["solved"]),
        "Brier": np.square(plays["solve_chance"] - plays["solved"]).mean(),
        "expected / real moves": won["expected_moves"].mean() / (won["chain"].map(len) - 1).mean(),
        "rho with seconds": spearmanr(won["expected_moves"], won["seconds"], nan_policy="omit")[0],
    }


def main(log: str, words: str) -> None:
    lexicon = Lexicon.load(words)
    graph = ladders.Graph(lexicon, ladders.Rules.preset("classic", length=len(next(iter(lexicon)))))
    plays, _, notes = usable_plays(graph, ladders.read_plays(graph, log))
    fold = plays["player"].value_counts().index.get_indexer(plays["player"]) % FOLDS
    likelihood, estimates = Likelihood(index_of(graph), plays), ["solve_chance", "expected_moves"]
    print(*notes, f"{plays['player'].nunique()} players, who solved {plays['solved'].mean():.0%}.")

    rated = ladders.measure(graph, plays, ["par", "routes", *estimates])
    rows = {"first model": judge(ladders.measure(graph, plays, estimates, player=saved_player(None)))}
    rows |= {"defaults": judge(rated), "par": {"AUC": auc(-rated["par"], rated["solved"])}}
    rows["routes"] = {"AUC": auc(rated["routes"], rated["solved"])}
    start = {name: getattr(ladders.Player(), name) for name in OWN} | SHIPPED._asdict()
    for name, habits in {"all habits": HABITS, **{f"no {one}": sorted({*HABITS} - {one}) for one in HABITS}}.items():
        fixed = dict.fromkeys({*HABITS} - {*habits}, 1.0)
        values, without = fit(likelihood, pd.Series(start)[[*OWN, "stuck", *habits]], fixed, fold)
        if not fixed:
            print(values.round(2).to_string())
        parts, bits = [], 0.0
        for left_out, own in enumerate(without):
            player = player_of(own, fixed)
            parts.append(ladders.measure(graph, plays[fold == left_out], estimates, player=player))
            bits -= likelihood.of(player)[fold == left_out].sum() / np.log(2)
        rows[f"held out: {name}"] = judge(pd.concat(parts)) | {"bits a play": bits / len(plays)}
    print(pd.DataFrame(rows).T.to_string(float_format="{:.3f}".format, na_rep=""))


if __name__ == "__main__":
    main(*sys.argv[1:])
