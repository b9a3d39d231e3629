from dataclasses import asdict

import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders, plots
from wordlab.ladders import Graph, Player, Rules


@pytest.fixture
def sample(root):
    return root / "tests" / "samples" / "plays-v1.json"


@pytest.mark.parametrize(
    "rules, pars", [(Rules(length=4, max_steps=4), [4]), (Rules.preset("classic", length=3), [2, 3, 4, 5])]
)
def test_the_fit_recovers_a_known_player(rules, pars):
    graph, truth = Graph(Lexicon.default(50), rules), Player(0.6, 1.4, 0.7, 25)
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
    with pytest.warns(WordlabWarning, match="Too few plays to trust the fit: 3 plays of 3 puzzles"):
        fit = ladders.fit_player(english, sample)
    assert not fit.enough and fit.errors.empty and "1 skipped" in repr(fit)
    with pytest.raises(WordlabError, match="no play to fit to"):
        ladders.fit_player(english, ladders.read_plays(english, sample).query("outcome == 'skipped'"))
