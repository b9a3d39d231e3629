from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders, plots
from wordlab.ladders import Graph, Player, Rules
from wordlab.ladders._graph import index_of
from wordlab.ladders._playtest.estimation import _BOUNDS, DEFAULT, PRIOR_SPREAD, decode, encode, most_likely, shape_at
from wordlab.ladders._playtest.fit import usable_plays
from wordlab.ladders._playtest.likelihood import Likelihood


@pytest.fixture
def sample(root):
    return root / "tests" / "samples" / "plays-v1.json"


@pytest.mark.parametrize(
    "rules, pars", [(Rules(length=4, max_steps=4), [4]), (Rules.preset("classic", length=3), [2, 3, 4, 5])]
)
def test_the_fit_recovers_a_known_player(rules, pars):
    graph, truth = Graph(Lexicon.default(35), rules), Player(0.6, 1.4, 0.7, 25)
    puzzles = graph.pairs(pars, familiar_only=True).groupby("par").sample(32 // len(pars), random_state=0)
    fit = ladders.fit_player(graph, ladders.simulate_plays(graph, puzzles, truth, 60), folds=2)
    told = fit.parameters.dropna()
    assert len(told) == (4 if rules.move == "anagram" else 3) and fit.enough
    for name, (value, low, high) in told.iterrows():
        assert abs(value - asdict(truth)[name]) < 0.75 * (high - low) < value  # three standard errors
        assert value == asdict(fit.player)[name]
    assert len(plots.predictions(fit).axes[0].collections) == 3
    assert (fit.errors.loc[["par", "routes"], "behind"] > 0).all()
    assert (fit.errors["low"] < fit.errors["error"]).all() and (fit.errors["error"] < fit.errors["high"]).all()


def test_held_out_puzzles_are_predicted_without_their_plays():
    graph = Graph(Lexicon.default(35), Rules.preset("classic", length=3))
    plays = ladders.simulate_plays(graph, graph.pairs([3, 4]).sample(10, random_state=0), plays=10)
    first = ladders.fit_player(graph, plays, folds=2).puzzles
    is_first = (plays["start"] == first["start"][0]) & (plays["target"] == first["target"][0])
    second = ladders.fit_player(graph, plays.assign(hints=is_first), folds=2).puzzles
    predictions = ["by_player", "by_par", "by_routes"]
    assert second["solve_rate"][0] == 0 < first["solve_rate"][0]
    assert second.loc[0, predictions].tolist() == pytest.approx(first.loc[0, predictions].tolist(), abs=2e-3)
    assert ((second[predictions] - first[predictions]).abs().max() > 0.02).all()


def test_too_few_plays_are_called_so(english, sample):
    with pytest.warns(WordlabWarning, match="Too few plays to trust the fit: 2 plays of 2 puzzles"):
        fit = ladders.fit_player(english, sample)
    assert not fit.enough and fit.errors.empty and "1 skipped, 1 unfinished" in repr(fit)
    with pytest.raises(WordlabError, match="no play to fit to"):
        ladders.fit_player(english, ladders.read_plays(english, sample).query("outcome == 'skipped'"))


@pytest.fixture(scope="module")
def threes():
    graph = Graph(Lexicon.default(35), Rules.preset("classic", length=3))
    return graph, graph.pairs([2, 3, 4, 5, 6]).groupby("par").sample(6, random_state=0)


def test_each_tester_has_a_skill_and_a_pace(threes):
    graph, puzzles = threes
    team = {"ann": (Player(pull=4.5, patience=200), 1), "bo": (Player(), 1), "cy": (Player(pull=1.8, patience=25), 3)}
    plays = pd.concat(
        ladders.simulate_plays(graph, puzzles, player, 6).assign(player=name).eval(f"seconds = seconds * {slowness}")
        for name, (player, slowness) in team.items()
    )
    fit, as_one = (ladders.fit_player(graph, log, folds=2) for log in (plays, plays.drop(columns="player")))
    assert fit.testers.index.tolist() == list(team) and fit.testers["pace"].idxmax() == "cy"
    assert fit.testers["skill"].to_numpy() == pytest.approx(fit.testers["solve_rate"], abs=0.1)
    wide, narrow = (one.parameters.eval("high - low")["pull"] for one in (fit, as_one))
    assert wide > 4 * narrow


def test_times_are_predicted_in_spite_of_a_page_left_open(threes):
    graph, puzzles = threes
    plays = ladders.simulate_plays(graph, puzzles, plays=20)
    typical = plays.query("outcome == 'solved'").groupby(["start", "target"])["seconds"].median()
    plays.loc[::25, "seconds"] = 30_000
    predicted = ladders.fit_player(graph, plays, folds=2).predict(graph, puzzles).set_index(["start", "target"])
    misses = np.log(typical.to_numpy() / predicted["seconds"][list(typical.index)].to_numpy())
    assert abs(np.median(misses)) < 0.15 and misses.std() < 0.6 * np.log(typical).std()


def test_a_plan_takes_hard_puzzles_and_more_plays_for_more_precision(threes):
    graph, puzzles = threes
    rough, fine = (ladders.plan_playtest(graph, puzzles, puzzles=6, precision=wanted) for wanted in (0.1, 0.05))
    assert fine.precision <= 0.05 and 3 * rough.plays < fine.plays < 5 * rough.plays
    assert fine.puzzles["par"].mean() > puzzles["par"].mean()
    with pytest.raises(WordlabError, match="between 0 and 1"):
        ladders.plan_playtest(graph, puzzles, precision=5)


@pytest.mark.parametrize("truth", [Player(0.4, 1.2, 0.8, 15), Player(3, 6, 1, 9000)])
def test_newtons_steps_end_at_the_peak(truth):
    graph = Graph(Lexicon.default(35), Rules(length=3))
    plays = ladders.simulate_plays(graph, graph.pairs([3]).sample(10, random_state=0), truth, plays=15)
    likelihood = Likelihood(index_of(graph), usable_plays(graph, ladders.read_plays(graph, plays))[0])

    def cost(point):
        return np.square((point - DEFAULT) / PRIOR_SPREAD).sum() / 2 - likelihood.of(decode(point)).sum()

    found, _ = most_likely(likelihood, shape_at(likelihood, DEFAULT))
    assert cost(found) < minimize(cost, encode(truth), bounds=_BOUNDS).fun + 0.05
