from itertools import product

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_graphs import build, games

from wordlab import GaveUpError, Lexicon, ladders


def agrees_with_the_twin(graph, moves, pairs):
    table = ladders.word_impact(graph, pairs).set_index("word")
    for word, figures in naive.word_impact(moves, pairs, graph.rules.max_steps).items():
        assert table.loc[word].to_dict() == pytest.approx(figures)
    return table


@given(games(most_words=9), st.data())
def test_impact_on_small_graphs(game, data):
    graph, moves = build(game)
    agrees_with_the_twin(graph, moves, data.draw(st.lists(st.sampled_from(list(product(graph, graph))), max_size=12)))


@pytest.mark.parametrize("cap", [None, 4, 6])
def test_impact_where_routes_are_long_and_few(cap):
    words = list(Lexicon.default(level=20).filter(length=[3, 4], distinct_letters=True))[::4]
    graph, moves = build((words, ladders.Rules([3, 4], ["substitute", "add-drop"], max_steps=cap)))
    pairs = graph.pairs(range(2, (cap or 6) + 1)).sample(40, random_state=0)
    table = agrees_with_the_twin(graph, moves, list(zip(pairs["start"], pairs["target"], strict=True)))
    assert table["broken"].is_monotonic_decreasing and table["broken"].any() and table["longer"].any()


def test_threads_change_nothing():
    graph = ladders.Graph(Lexicon.default(level=20))
    pairs = graph.pairs().iloc[::50]
    assert ladders.word_impact(graph, pairs, threads=1).equals(ladders.word_impact(graph, pairs, threads=3))


def test_too_many_routes_to_walk_are_refused():
    with pytest.raises(GaveUpError, match="'ought' and 'speak' have .* routes"):
        ladders.word_impact(ladders.Graph(Lexicon.default(), ladders.Rules(max_steps=8)), [("speak", "ought")])
