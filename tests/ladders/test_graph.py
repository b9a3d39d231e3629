from itertools import pairwise

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import (
    CancelledError,
    ImpossibleError,
    Lexicon,
    UnknownWordError,
    WordlabError,
    WordlabWarning,
    ladders,
    progress,
)
from wordlab.ladders import Graph, Rules


def test_the_counts_that_pick_and_mix_publishes():
    """The game's list is ENABLE. On these two pairs' routes, it differs from the bundled list by two words."""
    graph = Graph(Lexicon([*Lexicon.default().filter(length=5), "shily", "sylph"]))
    assert [graph.count_routes(*pair) for pair in [("slick", "nymph"), ("PIVOT", "Begum")]] == [24, 1]


def test_the_number_of_pairs_in_the_list_of_pick_and_mix(shared_words):
    assert len(Graph(shared_words("enable1")).pairs()) == 2_473_498


@pytest.mark.parametrize("rules", [Rules(max_steps=6), Rules(4), Rules.preset("classic", length=3)])
def test_every_pair_has_the_pars_of_the_puzzles(rules):
    graph = Graph(Lexicon.default(level=20), rules)
    assert set(graph.pairs()["par"]) >= set(ladders.eligible_pairs(graph)["par"]) != set()


@pytest.mark.parametrize("target, steps", [(None, 1), (None, 3), ("speak", 0), ("speak", 2), ("ought", 1)])
def test_the_picture_round_a_word_or_a_puzzle(english, target, steps):
    picture = english.around("OUGHT", target, steps=steps, most=30)
    words = pd.DataFrame.from_dict(dict(picture.nodes), orient="index")
    assert nx.is_connected(picture) and 10 < len(picture) <= 30
    assert all(set(picture[word]) == set(english.neighbors(word)) & set(picture) for word in picture)
    assert words["step"].tolist() == [english.par("ought", word) for word in picture]
    assert words[["x", "y"]].stack().between(0, 1).all() and not words.duplicated(["x", "y"]).any()
    if target == "speak":
        assert nx.shortest_path_length(picture.subgraph(words.index[words["on_route"]]), "ought", "speak") == 5
    else:
        assert words["step"].max() == steps


def test_the_picture_has_no_blocked_word_and_needs_no_route(toy):
    assert "cot" not in Graph(toy.lexicon.edit(block="cot"), toy.rules).around("cat", "dog", steps=3)
    assert list(toy.around("elk")) == ["elk"]
    apart = toy.around("cat", "elk").nodes
    assert (apart["cat"]["x"], apart["elk"]["x"], apart["elk"]["step"]) == (0, 1, None)


def test_pairs_do_not_depend_on_the_threads(english):
    pd.testing.assert_frame_equal(english.pairs(threads=1), english.pairs(threads=3))


def test_pairs_filters_equal_filtering_afterwards(english):
    words = english.to_frame().query("familiar and not inflected and not blocked")["word"]
    whole = english.pairs()
    whole = whole[whole["start"].isin(words) & whole["target"].isin(words)]
    expected = [row[:4] for row in whole.itertuples(index=False) if len(set(row.start) & set(row.target)) <= 1]
    table = english.pairs(familiar_only=True, allow_inflected=False, allow_blocked=False, max_shared_letters=1)
    assert [row[:4] for row in table.itertuples(index=False)] == expected


def test_shared_letters_in_an_alphabet_of_over_64():
    alphabet = [chr(0x4E00 + n) for n in range(150)]
    graph = Graph(Lexicon(map("".join, pairwise(alphabet))), Rules(2, max_steps=None))
    assert set(graph.pairs([1, 2], max_shared_letters=0)["par"]) == {2}
    assert len(graph.pairs([1, 2], max_shared_letters=0)) == 147


def test_letters_are_whole_in_any_script():
    assert Graph(Lexicon(["λόγος", "σόλος"], "el"), "pick-and-mix-live").par("ΛΌΓΟΣ", "σόλος") == 1
    assert Graph(Lexicon(["पानी", "रानी"], "hi"), Rules(2)).par("पानी", "रानी") == 1
    assert Graph(Lexicon(["größe", "grüße"], "de")).par("GRO\u0308ẞE", "Grüße") == 1


def test_no_pairs_is_an_empty_table(toy):
    assert toy.pairs(words=[]).shape == (0, 5)
    with pytest.warns(WordlabWarning, match="zebra"):
        assert toy.pairs(words=["cat", "zebra"]).empty


def test_too_many_pairs_are_refused(english, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._pairs.table.MAX_PAIRS", 1000)
    with pytest.raises(WordlabError, match="familiar_only"):
        english.pairs()


@pytest.mark.parametrize(
    "work",
    [
        lambda graph: graph.pairs(),
        lambda graph: Graph(graph.lexicon, Rules(max_steps=12)).count_routes("tries", "tired"),
        lambda graph: ladders.schedule(graph, "2027-01-04"),
    ],
)
def test_long_work_can_be_cancelled(english, work):
    def stop(label, done, total):
        if done >= 2:
            raise CancelledError("Enough.")

    with progress(stop), pytest.raises(CancelledError, match="Enough"):
        work(english)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda g: g.par("ought", "spaek"), "not in bundled English.*Did you mean.*'speak'"),
        (lambda g: g.count_routes("cat", "speak"), r"3 letters, not 5.*Rules\(length=3\)"),
        (lambda g: g.routes("ought", "apple"), "repeats the letter p.*distinct_letters=False"),
    ],
)
def test_a_bad_word_gets_its_fix(english, call, message):
    with pytest.raises(UnknownWordError, match=message):
        call(english)


def test_suggestions_offer_no_blocked_word(english):
    with pytest.raises(UnknownWordError) as caught:
        english.par("bitcz", "speak")
    assert "bitch" not in str(caught.value)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Graph(["ought"]), "must be a Lexicon"),
        (lambda: Graph(Lexicon(["cat", "dog"])), r"no 5-letter words.*length=3"),
        (lambda: Graph(Lexicon(["apple"])), "repeats a letter"),
        (lambda: Graph(Lexicon(["cat"]).filter(length=9)), "empty"),
        (lambda: Graph(Lexicon(["ought"]), "clasic"), "'classic'"),
        (lambda: Graph(Lexicon(["ought"])).par("ought", None), "must be text"),
        (lambda: Graph(Lexicon(["ought"])).pairs(par=6), "in 5 steps or fewer. Raise max_steps"),
        (lambda: Graph(Lexicon(["ought"])).pairs(edges=[9, 1]), "rising"),
        (lambda: Rules(length=0), "length must be a whole number"),
        (lambda: Rules(move="swap"), "'anagram', 'substitute'"),
        (lambda: Rules(max_steps=2.5), "max_steps"),
        (lambda: Rules(pure_anagrams="no"), "True or False"),
        (lambda: Rules.preset("classic", size=4), "'length'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(WordlabError, match=message):
        call()


def test_no_route_says_why(toy):
    with pytest.raises(ImpossibleError, match="No route"):
        toy.random_route("cat", "elk")
    with pytest.raises(ImpossibleError, match="takes 3 steps"):
        Graph(toy.lexicon, Rules(3, max_steps=2)).familiar_route("cat", "dog")
    blocked = Graph(toy.lexicon.edit(block="cot"), toy.rules)
    with pytest.raises(ImpossibleError, match="blocked"):
        blocked.familiar_route("cat", "dog")
    assert blocked.count_routes("cat", "dog") == 2
    assert blocked.check_route("cat cot dot dog")
    assert "cot" in blocked.familiar_route("cat", "dog", allow_blocked=True)


@pytest.mark.parametrize(
    "route, kind, step",
    [
        ("OUGHT, SOUTH, THOSE, HATES, SHAKE, SPEAK", "ok", None),
        ("", "empty", None),
        ("south those", "wrong-start", 0),
        ("ought south", "wrong-target", 1),
        ("ought out", "wrong-length", 1),
        ("ought ouhgt", "unknown-word", 1),
        ("ought south shoot", "repeated-letter", 2),
        ("ought ought", "same-word", 1),
        ("ought tough", "pure-anagram", 1),
        ("ought those", "too-many-changes", 1),
        ("ought south ought", "repeated-word", 2),
        ("ought south mouth shout those hates shake speak", "too-many-steps", 6),
    ],
)
def test_a_route_is_refused_with_its_reason(english, route, kind, step):
    verdict = english.check_route(route, "ought", "speak")
    assert (verdict.kind, verdict.step, bool(verdict)) == (kind, step, kind == "ok")


def test_the_classic_ladder_keeps_letters_in_place():
    assert Graph(Lexicon(["ought", "south"]), "classic").check_move("ought", "south").kind == "rearranged"


def test_a_trimmed_picture_has_only_whole_routes(english):
    solution = english.solve("ought", "speak")
    words, links = solution.layers(most=4), solution.links(most=4)
    assert list(words.groupby("step").size()) == [1, 4, 4, 4, 4, 1]
    assert set(links["word"]) == set(words["word"]) - {"speak"}
    assert set(links["following"]) == set(words["word"]) - {"ought"}
    assert set(solution.route) <= set(words["word"])
    with pytest.raises(WordlabError, match="No shortest route passes"):
        solution.through("nymph")


@given(st.lists(st.integers(0, 30) | st.integers(0, 10**25), min_size=1), st.integers(1, 9))
def test_bands_order_the_counts_and_none_is_empty(routes, bands):
    edges = ladders.band_edges(routes, bands)
    found = ladders.band_of(routes, edges).tolist()
    assert found == [1 + sum(count <= edge for edge in edges) for count in routes]
    assert len(edges) == bands - 1
    if len(set(routes)) >= bands:
        assert set(found) == set(range(1, bands + 1))


def test_default_edges_are_septiles():
    assert ladders.band_edges(range(1, 701)) == (100, 200, 300, 400, 500, 600)


def test_hints_keep_to_family_words_where_they_can():
    def graph(*middles):
        words = Lexicon(["dealt", "heath", *middles])
        return Graph(words.with_familiarity({"death": 5, "lathe": 1}), Rules(distinct_letters=False, max_steps=2))

    both = graph("death", "lathe")
    assert both.familiar_route("dealt", "heath")[1] == both.solve("dealt", "heath").route[1] == "lathe"
    assert {both.random_route("dealt", "heath", seed=seed)[1] for seed in range(9)} == {"lathe"}
    assert both.familiar_route("dealt", "heath", audience="any")[1] == "death"
    assert graph("death").familiar_route("dealt", "heath")[1] == "death"
