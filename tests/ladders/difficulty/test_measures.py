from dataclasses import replace
from itertools import permutations

import naive
import naive_difficulty
import numpy as np
import pandas as pd
import pytest
import small_graphs
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import ImpossibleError, Lexicon, UnknownWordError, WordlabError, WordlabWarning, ladders, plots
from wordlab.ladders import Calendar, Day, Graph, Player, Rules
from wordlab.ladders._calendar.migrations import upgraded_player
from wordlab.ladders._difficulty.catalogue import BANDABLE
from wordlab.ladders._graph import index_of

TURN = ladders.Move("reverse", lambda word: [word[::-1]])
RULES = st.builds(
    Rules,
    st.just((2, 3)),
    st.sampled_from(["anagram", "substitute", ["substitute", "add-drop"], ["anagram", "add-drop"], ["add-drop", TURN]]),
    st.just(False),
    st.booleans(),
    st.sampled_from([None, 2, 3, 4, 6]),
)
WORDS = st.text("abcde", min_size=3, max_size=3) | st.text("abcde", min_size=2, max_size=3)
SCORES = st.dictionaries(WORDS, st.integers(1, 4), min_size=4, max_size=18)
PLAYERS = st.builds(
    replace,
    st.sampled_from([Player(), Player.from_record(upgraded_player(None, 1))]),
    vocabulary=st.floats(0.3, 3),
    pull=st.floats(0, 4),
    rearranging=st.floats(0.1, 1),
    patience=st.floats(2, 200),
)


def build(scores, rules):
    graph = Graph(Lexicon(scores).with_familiarity(scores, familiar_from=3), rules)
    return graph, (naive.moves(scores, rules), rules, scores, {word for word in scores if scores[word] >= 3})


@settings(max_examples=settings.default.max_examples // 2)
@given(SCORES, RULES)
def test_the_measures_are_those_of_listing_every_route(scores, rules):
    graph, world = build(scores, rules)
    explained = 0
    for row in ladders.measure(graph, list(permutations(scores, 2))).to_dict("records"):
        expected = naive_difficulty.measures(*world, row["start"], row["target"])
        if expected is None:
            assert (row["routes"], row["familiar_routes"], row["solve_chance"]) == (0, 0, 0) and pd.isna(
                row["trap_rate"]
            )
            continue
        needed, traps = expected.pop("needed"), expected.pop("traps")
        assert {name: row[name] for name in expected} == expected
        if (traps or expected["narrowest"] == 1) and (explained := explained + 1) <= 3:
            why = ladders.explain(graph, row["start"], row["target"])
            assert (set(why.needed), len(why.bottleneck)) == (needed, expected["narrowest"] or 0)
            assert sorted(why.traps()[["step", "word", "trap"]].itertuples(index=False, name=None)) == traps


@settings(max_examples=settings.default.max_examples // 2)
@given(SCORES, RULES, PLAYERS)
def test_the_player_is_its_markov_chain(scores, rules, who):
    graph, world = build(scores, rules)
    table = ladders.measure(graph, list(permutations(scores, 2)), ["par", "solve_chance", "expected_moves"], player=who)
    for row in table[table["solve_chance"] > 0].nlargest(2, "par").itertuples():
        expected = naive_difficulty.player(*world, row.start, row.target, who)
        assert (row.solve_chance, row.expected_moves) == pytest.approx(
            expected, rel=1e-4 if who.stuck_turns > 1 else 1e-6
        )


def test_simulated_plays_come_out_as_computed(english):
    pairs = [("ought", "speak"), ("flute", "piano")]
    exact, plays = ladders.measure(english, pairs), ladders.simulate_plays(english, pairs, plays=1500)
    solved = (plays["outcome"] == "solved").to_numpy().reshape(2, -1)
    assert solved.mean(axis=1) == pytest.approx(exact["solve_chance"], abs=0.04)
    turns = np.average(plays["turns"].to_numpy().reshape(2, -1), axis=1, weights=solved)
    assert turns == pytest.approx(exact["expected_moves"], rel=0.1)


def test_a_table_keeps_its_rows_whatever_the_threads(english, year):
    days = year.to_frame().iloc[::-7]
    measured = ladders.measure(english, days, threads=2)
    assert measured.equals(ladders.measure(english, days, threads=1))
    assert measured["routes"].equals(days["routes"].astype("int64"))
    assert measured.tail(1).equals(ladders.measure(english, days.tail(1)))
    assert ladders.measure(english, days.head(0)).columns.equals(measured.columns)


@pytest.mark.parametrize("by", [name for name in BANDABLE if name not in ("routes", "par")])
def test_a_calendar_can_follow_each_measure(english, by, tmp_path):
    words, who = english.lexicon.filter(length=5, familiar=True, inflected=False), Player(pull=1.5)
    options = {"by": by, "player": who, "words": list(words)[::6], "weekday_bands": [1, 1, 2, 2, 2, 3, 3]}
    ladders.schedule(english, "2027-01-04", 7, **options).save(tmp_path / "week.json")
    week = Calendar.load(tmp_path / "week.json")
    again = ladders.reband(english, week, by, player=who, edges=week.edges)
    assert again["band"].tolist() == options["weekday_bands"] and not again["change"].any()
    assert (week.days[0].value < week.days[-1].value) == ladders.MEASURES[by].higher_is_harder
    assert "error" not in set(ladders.audit(english, week)["severity"])


def test_an_explanation_shows_itself(english):
    why = ladders.explain(english, "OUGHT", "speak")
    assert "ought → speak" in repr(why) and "<img" in why._repr_html_()
    assert why.table["trap_rate"].nunique() == 2
    (band,) = plots.routes(why).axes[0].patches
    assert band.get_x() + band.get_width() / 2 == pytest.approx(why.table["narrowest_step"][0])
    assert "one move" in repr(ladders.explain(english, "ought", "south"))


def test_bad_input(english, toy):
    for call, error, message in [
        (lambda: ladders.explain(toy, "cat", "elk"), ImpossibleError, "no route"),
        (lambda: ladders.explain(toy, "cat", "cat"), WordlabError, "two different words"),
        (lambda: ladders.measure(toy, [("cat", "dig")]), UnknownWordError, "'dig'"),
        (lambda: ladders.measure(toy, [("cat", "dog")], "traps_rate"), WordlabError, "Did you mean 'trap_rate'"),
        (lambda: ladders.measure(toy, "cat dog"), WordlabError, "pairs must be"),
        (lambda: ladders.measure(toy, ("cat", "dog"), player={"pull": 1}), WordlabError, "must be a Player"),
        (lambda: Player(vocabulary=5000), WordlabError, "from 0.01 to 100"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_day_that_is_not_in_play_has_no_new_band(english):
    mine = Calendar([Day("2027-01-04", "ought", "speak"), Day("2027-01-05", "ought", "zzzzz")])
    with pytest.warns(WordlabWarning, match="zzzzz"):
        table = ladders.reband(english, mine, "solve_chance", edges=[0.01])
    assert table["band"].tolist() == [1, pd.NA] and table["was"].notna().tolist() == [True, False]


@given(small_graphs.games(), st.randoms(use_true_random=False))
def test_steps_from_many_words_at_once(game, random):
    graph, moves = small_graphs.build(game)
    index, usable = index_of(graph), {word for word in graph.words if random.random() < 0.7}
    targets = np.resize(np.arange(len(index)), 70)  # more than one search takes
    found = index.steps_to(targets, usable=np.array([word in usable for word in index.words]))
    for target, steps in zip(index.spell(targets), found.T, strict=True):
        onward = {word: moves[word] * (word in usable or word == target) for word in moves}
        assert steps.tolist() == [naive.distances(onward, target).get(word, -1) for word in index.words]
