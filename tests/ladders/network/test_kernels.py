"""Each ladder kernel against its naive twin, on small random graphs under every kind of rule."""

from collections import Counter
from itertools import permutations, product

import naive
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_graphs import build, games

from wordlab import GaveUpError, ImpossibleError, Lexicon, ladders
from wordlab.ladders._difficulty.features import features_of


@given(games(), st.data())
def test_par_count_and_routes(game, data):
    graph, moves = build(game)
    start = data.draw(st.sampled_from(graph.words))
    assert graph.neighbors(start) == moves[start]
    for target in graph:
        expected = naive.routes(moves, start, target, graph.rules.max_steps)
        assert graph.par(start, target) == naive.distances(moves, start).get(target)
        assert graph.count_routes(start, target) == len(expected)
        assert list(graph.routes(start, target)) == expected


@given(games(most_words=9), st.integers(1, 3))
def test_pairs_of_every_par(game, threads):
    graph, moves = build(game)
    cap = graph.rules.max_steps
    longest = max(graph.rules.lengths)
    lowest = longest if cap and "anagram" in graph.rules.moves and longest < cap <= longest + 3 else cap
    for par, pars in [(None, range(lowest or 1, (cap or 99) + 1)), *[(range(1, (cap or 3) + 1),) * 2]]:
        table = graph.pairs(par, threads=threads)
        assert list(table.iloc[:, :4].itertuples(index=False, name=None)) == naive.pairs(moves, pars, cap)


@pytest.mark.parametrize("move", ["anagram", "substitute"])
def test_pairs_over_several_blocks_of_sources(move):
    words = list(Lexicon.default(level=20).filter(length=4))[::3]
    rules = ladders.Rules(4, move, distinct_letters=False, max_steps=None)
    moves = naive.moves(words, rules)
    table = ladders.Graph(Lexicon(words), rules).pairs()
    assert len(table) == sum(len(naive.distances(moves, word)) - 1 for word in words) // 2
    for pair in table.sample(200, random_state=0).itertuples():
        assert pair.par == naive.distances(moves, pair.start)[pair.target]
        assert pair.routes == naive.shortest_route_count(moves, pair.start, pair.target)


@given(games(most_words=25))
def test_statistics_and_exports(game):
    graph, moves = build(game)
    plain = nx.Graph(moves)
    pars = Counter(par for word in moves for other, par in naive.distances(moves, word).items() if word < other)
    sizes = sorted(map(len, nx.connected_components(plain)), reverse=True)
    expected = [len(plain), plain.number_of_edges(), len(sizes), sizes[0], nx.number_of_isolates(plain)]
    assert list(graph.stats())[:6] == [*expected, max(pars, default=0)]
    assert dict(zip(graph.distances()["par"], graph.distances()["pairs"], strict=True)) == pars
    assert list(graph.components()["size"]) == sizes
    assert list(graph.to_frame()["degree"]) == [len(others) for others in moves.values()]
    assert graph.isolated() == sorted(nx.isolates(plain))
    assert graph.hubs(1)["degree"].item() == max(map(len, moves.values()))
    assert nx.utils.edges_equal(graph.to_networkx().edges, plain.edges)
    assert (graph.to_scipy().toarray() == nx.to_numpy_array(plain, graph.words)).all()


@given(games(), st.data())
def test_hints_are_the_best_routes_without_a_blocked_word(game, data):
    words, rules = game
    score = {word: data.draw(st.integers(0, 3)) for word in words}
    blocked = data.draw(st.sets(st.sampled_from(words), max_size=2))
    lexicon = Lexicon(words).with_familiarity(score).edit(unblock=set(words) - blocked, block=blocked)
    graph, moves, start = ladders.Graph(lexicon, rules), naive.moves(words, rules), words[0]
    for target in words:
        clean = [r for r in naive.routes(moves, start, target, rules.max_steps) if blocked.isdisjoint(r[1:-1])]
        if clean:
            assert graph.familiar_route(start, target) == naive.most_familiar(clean, score)
            assert graph.random_route(start, target, seed=0) in clean
        else:
            with pytest.raises(ImpossibleError):
                graph.familiar_route(start, target)

        open_moves = {w: [v for v in others if v not in blocked or v == target] for w, others in moves.items()}
        shortest, solution = naive.routes(open_moves, start, target, None), graph.solve(start, target)
        traffic = Counter((step, word) for route in shortest for step, word in enumerate(route))
        assert {(w.step, w.word): w.routes for w in solution.layers().itertuples()} == traffic
        assert solution.route == (naive.most_familiar(shortest, score) if shortest else None)
        for word in solution.route or ():
            assert solution.through(word).layers()["routes"].iloc[0] == sum(word in route for route in shortest)


@given(games(most_words=60))
def test_two_nodes_share_one_bucket_at_most(game):
    graph, moves = build(game)
    network = graph._index.network
    buckets = np.split(network.members, network.member_start[1:-1])
    assert max(Counter(pair for bucket in buckets for pair in permutations(bucket, 2)).values(), default=1) == 1
    assert {word: graph.neighbors(word) for word in graph} == moves


@given(games())
def test_how_alike_two_words_look(game):
    graph, _ = build(game)
    every = np.arange(len(graph))
    changes = graph._index.spelled.shape[1] - features_of(graph._index).shared(every)
    shared = graph._index.shared_letters(every[:, None], every)
    for (row, word), (column, other) in product(enumerate(map(naive.cells, graph)), repeat=2):
        assert changes[row, column] == naive.changes(word, other, graph.rules)
        assert shared[row, column] == len(set(word) & set(other))


@given(games(most_words=25))
def test_the_referee_agrees_with_the_graph(game):
    graph, moves = build(game)
    for word, other in product(graph, graph):
        assert bool(graph.check_move(word, other)) == (other in moves[word])


@pytest.mark.parametrize("move", ["anagram", "substitute"])
@pytest.mark.parametrize("pure", [False, True])
def test_words_that_are_spelled_apart_with_the_same_letters(move, pure):
    words = list(map("".join, product("מםאב", repeat=2)))
    graph, moves = build((words, ladders.Rules(2, move, distinct_letters=False, pure_anagrams=pure, max_steps=3)))
    for word in words:
        assert graph.neighbors(word) == moves[word] == [other for other in graph if graph.check_move(word, other)]
        assert graph.count_routes(word, "אא") == len(naive.routes(moves, word, "אא", 3))


@pytest.mark.parametrize("draws", [3000, 0], ids=["drawn", "listed"])
def test_random_routes_are_uniform(draws, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._network.routes._DRAWS", draws)
    graph = ladders.Graph(Lexicon(["ab", "ba", "ac", "bc", "cd", "ad"]), ladders.Rules(length=2, max_steps=4))
    routes = list(graph.routes("ab", "cd"))
    drawn = Counter(graph.random_route("ab", "cd", seed=seed, audience="any") for seed in range(100 * len(routes)))
    assert set(drawn) == set(routes)
    assert len({len(route) for route in routes}) == 3
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135


def chain(steps):
    """Four-letter windows on a long alphabet, each in all 24 orders: 24 choices at every step."""
    alphabet = [chr(0x4E00 + n) for n in range(steps + 4)]
    words = ["".join(order) for at in range(steps + 1) for order in permutations(alphabet[at : at + 4])]
    return Lexicon(words), words[0], words[-1]


@pytest.mark.parametrize("steps", [7, 8, 9, 13, 14, 15, 16, 70])
def test_counts_past_32_53_and_64_bits_are_exact(steps):
    lexicon, start, target = chain(steps)
    graph = ladders.Graph(lexicon, ladders.Rules(length=4, max_steps=steps))
    assert graph.count_routes(start, target) == 24 ** (steps - 1)
    assert set(graph.pairs(steps)["routes"]) == {24 ** (steps - 1)}


def test_an_odd_count_past_53_bits_is_not_rounded():
    lexicon, start, target = chain(16)
    lexicon = lexicon.filter(lambda word: word in (start, target) or list(word) != sorted(word))
    graph = ladders.Graph(lexicon, ladders.Rules(length=4, max_steps=None))
    assert graph.count_routes(start, target) == 23**15
    assert graph.pairs(words=[start, target])["routes"].item() == 23**15


def test_a_count_that_spans_many_calls_of_the_kernel():
    # In a complete graph, a route of k steps picks k - 1 of the other words in order.
    graph = ladders.Graph(Lexicon("abcdefghijklmnopqrstuvwxyz"[n] for n in range(26)), ladders.Rules(1, max_steps=8))
    assert graph.count_routes("a", "z") == sum(int(np.prod(range(25 - k, 25))) for k in range(8))
    with pytest.raises(GaveUpError, match="max_steps"):
        graph.count_routes("a", "z", budget=1000)
