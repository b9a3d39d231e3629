"""Counts near the cap without a search, and what is said before a large or slow run."""

from itertools import product

import naive
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders, progress
from wordlab.ladders._graph import index_of
from wordlab.ladders._network.detours import count_with_detours, triangles_of
from wordlab.ladders._pairs.counter import PairCounter
from wordlab.ladders._pairs.forecast import estimate_pairs


@settings(max_examples=80)
@given(st.sampled_from(["anagram", "substitute"]), st.booleans(), st.integers(1, 7), st.randoms(use_true_random=False))
def test_counts_with_detours(move, pure, cap, rng):
    words, rules = (
        rng.sample(list(map("".join, product("abcd", repeat=3))), 9),
        ladders.Rules(3, move, False, pure, cap),
    )
    graph, moves = ladders.Graph(Lexicon(words), rules), naive.moves(words, rules)
    network, links, start = index_of(graph).network, index_of(graph).node_links, words[0]
    counts = count_with_detours(
        network, links, triangles_of(network, links), int(network.node_of[index_of(graph).find(start)]), cap
    )
    pars = naive.distances(moves, start)
    for target in words[1:]:
        expected = len(naive.routes(moves, start, target, cap)) if cap - 3 <= pars.get(target, 99) <= cap else -1
        assert counts[network.node_of[index_of(graph).find(target)]] == expected


@pytest.mark.parametrize("rules", [ladders.Rules(), ladders.Rules.preset("pick-and-mix-live", max_steps=6)])
def test_pairs_below_the_cap_agree_with_the_search(rules):
    graph = ladders.Graph(Lexicon.default(20), rules)
    table = graph.pairs(range(rules.max_steps - 3, rules.max_steps), words=graph.words[::40])
    assert table["par"].nunique() == 3
    assert table["routes"].tolist() == list(map(graph.count_routes, table["start"], table["target"]))


@pytest.mark.parametrize("par, shared", [(5, None), (4, 0), (2, None)])
def test_the_estimate_is_near(english, par, shared):
    pairs = len(english.pairs(par, max_shared_letters=shared))
    assert estimate_pairs(PairCounter(index_of(english), np.arange(len(english)), par, shared), pairs) == pytest.approx(
        pairs, rel=0.15
    )


def test_the_estimate_is_exact_where_the_sample_is_every_word(toy):
    assert estimate_pairs(PairCounter(index_of(toy), np.arange(len(toy)), [1, 2], None), 0) == len(toy.pairs([1, 2]))


@pytest.mark.parametrize(
    "call", [ladders.Graph.pairs, ladders.eligible_pairs, lambda g: ladders.schedule(g, "2027-01-04")]
)
def test_too_many_pairs_are_refused_before_any_is_rated(call, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._pairs.table.MAX_PAIRS", 1000)
    labels = []
    with progress(lambda label, *_: labels.append(label)), pytest.raises(WordlabError, match="about .*stream_pairs"):
        call(ladders.Graph(Lexicon.default()))
    assert "Rating pairs" not in labels


def test_an_estimate_that_falls_short_is_caught(english, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._pairs.table.MAX_PAIRS", 1000)
    monkeypatch.setattr("wordlab.ladders._pairs.table.estimate_pairs", lambda *_: 0)
    with pytest.raises(WordlabError, match="over 1,000 .*stream_pairs"):
        english.pairs()


def test_a_slow_search_is_announced_first():
    with pytest.raises(WordlabWarning, match="par of 3 or less.*hours on one core"):  # warnings are errors here
        ladders.Graph(Lexicon.default(), ladders.Rules(max_steps=7)).pairs(3)
