"""What people's data showed, written out here so that a changed weight fails."""

import json
from dataclasses import replace

import naive_difficulty
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, ladders
from wordlab.ladders import Graph, Player, Rules
from wordlab.ladders._calendar.migrations import upgraded_player
from wordlab.ladders._difficulty.chain import Chain, goals_of
from wordlab.ladders._graph import index_of

sees = Player().sees


def graph_of(words, rules=None, rare=()):
    scores = {word: 1 if word in rare else 4 for word in words.split()}
    rules = rules or Rules.preset("classic", length=len(words.split()[0]))
    return Graph(Lexicon(scores).with_familiarity(scores, familiar_from=3), rules)


def next_words(graph, path, target):
    """The default player's chance of each next word, after the path. The rest is for the target, or for no move."""
    index = index_of(graph)
    chain, first, *later = Chain(index, Player()), *index.find_all(path.split())
    states, turns = chain.states, chain.turns(goals_of(index, index.find_all([target])))
    state = states.first[first]
    for word in later:
        (state,) = (one for one in states.enters[states.links(state)] if states.word[one] == word)
    links = states.links(state)
    chances = chain.move_chances(turns, np.array(state), links, np.array(0))
    return dict(zip(index.spell(states.word[states.enters[links]]), chances, strict=True))


@pytest.mark.parametrize(
    "words, path, one, other, odds",
    [
        # The two moves differ in one thing, and the last word is the target.
        pytest.param("bbb cbb bcb kkk", "bbb", "cbb", "bcb", 0.63, id="people are slow to change the first letter"),
        pytest.param("bbb bcb bdb bcd kkk", "bbb bcb", "bdb", "bcd", 0.31, id="or the one that they just changed"),
        pytest.param("bbb beb bcb kak", "bbb", "beb", "bcb", 1.5, id="they put a vowel where the target has one"),
        pytest.param("bbb bkb bcb kkk", "bbb", "bkb", "bcb", 22.2, id="they go for the target's letters"),
        pytest.param("kbbb kkbb kbkb kkbk kkkk", "kbbb", "kkbb", "kbkb", 1.4, id="they work back two moves"),
        pytest.param("kbb kkb kcb kkk", "kbb", "kkb", "kcb", 22.2 * 6.6 / 1.4, id="and far more readily one"),
    ],
)
def test_the_habits_of_people_on_classic_ladders(words, path, one, other, odds):
    chances = next_words(graph_of(words), path, words.split()[-1])
    assert chances[one] / chances[other] == pytest.approx(odds, rel=0.1)


def test_people_prefer_words_that_they_know_and_may_find_none():
    chances = next_words(graph_of("bbb bcb bdb bfb bgb bhb bjb kkk", rare="bdb bfb bgb bhb bjb"), "bbb", "kkk")
    assert chances["bcb"] > 2 * chances["bdb"]
    assert next_words(graph_of("bbb bcb kkk"), "bbb", "kkk")["bcb"] == pytest.approx(1 / 1.63, abs=0.03)


def test_people_give_up_on_finding_no_move_and_seldom_after_one():
    chain = Chain(index_of(graph_of("cat cot")), Player())
    assert (1 - chain.retries, 1 - chain.stays) == pytest.approx((0.4, 1 / 62), rel=0.1)


def test_people_seldom_miss_the_last_move():
    chance = ladders.measure(graph_of("cat cot"), [("cat", "cot")], player=Player(patience=1.5))["solve_chance"][0]
    assert chance == pytest.approx(0.98, abs=0.01)


@pytest.mark.parametrize(
    "easier, harder",
    [
        pytest.param("care core", "care ares", id="a change in place, and a shift"),
        pytest.param("bcdfgh cdfghb", "bcdfgh fghbcd", id="few letters to move"),
        pytest.param("bcdfgh fghbcd", "bcdfgh cbfdhg", id="neighbours that stay together"),
        pytest.param("bcdfgh cdbfgh", "bcdfgh cdfgbh", id="letters that stay in place"),
        pytest.param("bcdf cdfb", "badf adfb", id="a consonant first"),
        pytest.param("бвгд вгдб", "багд агдб", id="in Cyrillic too"),
        pytest.param("bydf ydfb", "bédf édfb", id="a first Y is no vowel, and an accent hides none"),
    ],
)
def test_how_people_see_anagrams(easier, harder):
    assert sees(*easier.split()) > 1.1 * sees(*harder.split())


def test_a_shift_costs_about_what_it_cost_people():
    assert sees("care", "core") == sees("cat", "chat") == sees("chat", "cat") == sees("CARE", "care") == 1
    assert 0.3 < sees("chat", "hats") < 0.55  # on racks, 0.43 of the odds of a change in place
    assert Player(rearranging=1).sees("nderu", "under") == 1


@given(st.text("abce", min_size=1, max_size=9), st.data())
def test_seeing_is_its_definition(shown, data):
    word = "".join(data.draw(st.permutations(shown + "x")))[: data.draw(st.integers(1, 10))]
    assert sees(shown, word) == pytest.approx(naive_difficulty.sees(shown, word, Player()))


def test_the_walk_weighs_a_move_by_what_it_sees():
    chances = next_words(graph_of("care core ares race scar jink", Rules(length=4, pure_anagrams=True)), "care", "jink")
    assert {word: chance / chances["core"] for word, chance in chances.items()} == pytest.approx(
        {word: sees("care", word) for word in ["core", "ares", "race", "scar"]}
    )


def test_a_player_is_saved_as_its_numbers():
    player = Player(0.5, vowel=1.1, keeps_to_cap=True)
    assert Player.from_record(json.loads(json.dumps(player.to_record()))) == player != replace(player, vowel=1.2)
    assert eval(repr(player)) == player


@pytest.mark.parametrize(
    "saved, version, classic, anagram",
    [
        (None, 2, [0.9418333328160985, 4.549924939098122], [0.9327063845369497, 5.097740377860567]),
        (
            {"pull": 2.5, "model": 1},
            3,
            [0.9418333328160985, 4.549924939098122],
            [0.9327063845369497, 5.097740377860567],
        ),
        (None, 3, [0.91626376, 4.1464173], [0.92222628, 4.1603176]),
        (
            {"vocabulary": 0.7, "pull": 2, "rearranging": 0.6, "patience": 20, "model": 2},
            3,
            [0.69250018, 4.1962296],
            [0.72181134, 4.3064957],
        ),
    ],
)
def test_an_old_calendars_player_gives_the_figures_that_it_gave(saved, version, classic, anagram):
    words, player = "cold cord card word ward warm worm wold bold draw clod crow", upgraded_player(saved, version)
    for rules, figures in (None, classic), (Rules(length=4, max_steps=4, longer_routes=True), anagram):
        table = ladders.measure(graph_of(words, rules), [("bold", "warm")], player=Player.from_record(player))
        found = table.loc[0, ["solve_chance", "expected_moves"]].tolist()
        assert found == pytest.approx(figures, rel=1e-12 if player["stuck_turns"] == 1 else 1e-6)


def test_the_player_says_where_it_is_not_fitted():
    mixed = Rules(length=(3, 4), move=["substitute", "add-drop"])
    assert "not fitted to moves that add or drop" in repr(
        ladders.explain(graph_of("cat cot coat", mixed), "cat", "cot")
    )
    assert "fitted" not in repr(ladders.explain(graph_of("cat cot"), "cat", "cot"))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: sees("cat", "dog"), "at most one new letter"),
        (lambda: sees("cat", ""), "cannot be seen"),
        (lambda: sees("cat", None), "must be text"),
        (lambda: sees("a" * 65, "a"), "up to 64 letters"),
        (lambda: Player(stuck=0), "stuck must be from"),
        (lambda: Player.from_record({"pull": 2}), "other fields"),
        (lambda: Player.from_record(Player().to_record() | {"model": 2}), "other fields than a Player: model"),
        (lambda: Player.from_record([1]), "to_record"),
        (lambda: upgraded_player({"model": 3}, 3), "model"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(WordlabError, match=message):
        call()
