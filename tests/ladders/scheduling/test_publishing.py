"""Taste, fairness, meaning, themes, review and stock."""

import datetime as dt
import io
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import naive
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import ImpossibleError, Lexicon, Vectors, WordlabError, WordlabWarning, ladders, words
from wordlab.ladders import Calendar, Day, Graph, Rules, audit, review, schedule
from wordlab.ladders._candidates.examples import cheapest_route
from wordlab.ladders._candidates.reach import has_route
from wordlab.ladders._graph import index_of
from wordlab.ladders._pairs.table import find_pairs
from wordlab.words._labels.audience import unpleasant
from wordlab.words._labels.bundled import other_spellings

MONDAY = dt.date(2027, 1, 4)
quiet = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")


def run_of(*pairs):
    return Calendar([Day(MONDAY + dt.timedelta(n), *pair.split()) for n, pair in enumerate(pairs)])


@pytest.fixture(scope="module")
def month(english):
    return schedule(english, MONDAY, 28)


@pytest.fixture(scope="module")
def classic():
    return Graph(Lexicon.default(), Rules.preset("classic", length=3))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(4, 100), st.sampled_from([None, 2, 3]))
def test_has_route_is_a_search_among_the_usable_words(seed, size, cap):
    rng = np.random.default_rng(seed)
    vocabulary = {"".join(rng.choice([*"abcdefg"], 3)) for _ in range(size)}
    graph = Graph(Lexicon(vocabulary), Rules.preset("classic", length=3, max_steps=cap))
    usable = rng.random(len(graph)) < 0.6
    pairs = find_pairs(index_of(graph), np.arange(len(graph)), cap and range(1, cap + 1))
    moves, found = naive.moves(vocabulary, graph.rules), has_route(index_of(graph), pairs, usable)
    for row in rng.permutation(len(found))[:12]:
        start, target, par = graph.words[pairs.starts[row]], graph.words[pairs.targets[row]], pairs.pars[row]
        inside = {start, target, *np.array(graph.words)[usable]}
        steps = naive.distances({word: set(moves[word]) & inside for word in inside}, start).get(target, np.inf)
        assert found[row] == (steps <= (cap or par))


@settings(max_examples=60)
@given(
    st.sets(st.text("abcd", min_size=3, max_size=3), min_size=8, max_size=20), st.integers(1, 4), st.integers(0, 999)
)
def test_the_cheapest_route_is_the_cheapest_of_all(vocabulary, cap, seed):
    graph, rng = Graph(Lexicon(vocabulary), Rules.preset("classic", length=3)), np.random.default_rng(seed)
    index, costs, (start, target) = index_of(graph), rng.uniform(0.1, 5, len(graph)), rng.permutation(len(graph))[:2]
    costs[target] = 0
    routes = naive.routes(naive.moves(vocabulary, graph.rules), *index.spell([start, target]), cap)
    allowed = [route for route in map(index.find_all, routes) if (costs[route[1:]] < 4).all()]
    found = cheapest_route(index.word_links, start, cap, index.steps_to(np.array([target]))[:, 0].copy(), costs, 4.0)
    assert list(found) == list(min(allowed, key=lambda route: costs[route].sum(), default=[]))


def test_the_printed_answers_vary_and_leave_out_vetoed_words(english, year):
    answers = [set(day.examples[0][1:-1]) for day in year]
    (word, most), *_ = Counter(word for answer in answers for word in answer).most_common()
    assert most <= 8 and sum(bool(one & other) for one, other in pairwise(answers)) <= 2
    assert np.mean([english.lexicon.is_inflected(word) for answer in answers for word in answer]) < 0.25
    mended = ladders.refill(english, year.veto(word))
    assert not any(word in route for day in mended for route in day.examples) and all(day.examples for day in mended)


def test_a_calendar_opens_on_a_pleasant_week(english):
    for seed in range(3):
        assert unpleasant("en").isdisjoint(
            word for day in schedule(english, MONDAY, 63, seed).days[:7] for word in (day.start, day.target)
        )


def test_a_holiday_takes_its_best_pair_or_else_an_ordinary_one(english):
    themes = {MONDAY: "christmas", "2027-01-10": "christmas", "2027-01-06": "weather"}
    with pytest.warns(WordlabWarning, match="'weather' fits 0 of its 1 day"):
        week = schedule(english, MONDAY, 7, themes=themes, avoid=[w for w in words.topics()["weather"] if w in english])
    for day in week.days[::6]:
        assert {day.start, day.target} <= set(words.topics()["christmas"]) and day.relatedness >= 0.5
    assert (week.days[2].band, week.days[2].relatedness > 0.7) == (3, True)
    assert unpleasant("en").isdisjoint([week.days[2].start, week.days[2].target])
    assert audit(english, week).empty and ladders.refill(english, week) is week
    assert list(review(english, week).query("kind == 'off-theme'")["date"]) == [pd.Timestamp("2027-01-06")]


def test_the_default_year_is_fit_to_print(english, year):
    lexicon, printed = english.lexicon, {word for day in year for route in day.examples for word in route}
    assert all(lexicon.suits(word, "family") and lexicon.is_familiar(word) for word in printed)
    assert all(day.examples and not lexicon.clash(day.start, day.target) for day in year)
    assert not any(map(lexicon.kind, year.words))
    assert audit(english, year).empty
    assert set(review(english, year)["kind"]) <= {"weak-link"}
    assert (year.to_frame()["relatedness"] >= 0.6).mean() >= 0.9


@pytest.mark.parametrize("spelling, word", [("american", "fibre"), ("british", "fiber")])
def test_a_calendar_keeps_to_one_spelling(english, spelling, word):
    days, others = schedule(english, MONDAY, 140, spelling=spelling), other_spellings(spelling)
    assert word in others and others.isdisjoint(word for day in days for route in day.examples for word in route)


@pytest.mark.parametrize("by", ["routes", "solve_chance"])
def test_a_phrase_reads_as_people_say_it(english, by):
    for seed in range(4):
        options = {
            "words": ["phone", "smart", "build", "quick"],
            "weekday_bands": None,
            "by": by,
            "edges": [],
            "seed": seed,
        }
        (day,) = schedule(english, "2027-01-04", 1, **options)
        assert (day.start, day.target) == ("smart", "phone")


def test_an_example_does_not_put_clashing_words_side_by_side():
    graph = Graph(Lexicon.default().filter(lambda word: word in ("tower", "owner", "women", "mower", "venom")))
    for audience, steps in [("any", {"owner", "mower"}), ("family", {"mower"})]:
        day = Calendar([Day(MONDAY, "tower", "venom")], settings=ladders.Settings(audience=audience), edges=[1])
        assert {route[-3] for route in ladders.rate(graph, day)[MONDAY].examples} == steps


def test_taste_gives_way_only_when_asked(english):
    grim = {"words": ["abuse", "child", "crash", "pilot"], "weekday_bands": None, "days": 2}
    with pytest.raises(ImpossibleError, match="audience="):
        schedule(english, MONDAY, **grim)
    assert len(schedule(english, MONDAY, **grim, audience="any").words) == 4
    table = english.pairs(words=["abuse", "child", "piano", "flute"]).query("start in ['abuse', 'flute']")
    assert "abuse" not in schedule(english, MONDAY, 1, pairs=table.assign(similarity=0.5), weekday_bands=None)


def test_fairness_gives_way_last_and_with_one_warning(toy):
    rare = Graph(toy.lexicon.edit(unfamiliar="cot"), toy.rules)
    with pytest.warns(WordlabWarning, match="1 day cannot be solved with familiar words") as caught:
        assert schedule(rare, MONDAY, 1, weekday_bands=None).words == ("cat", "dog")
    assert len(caught) == 1
    with pytest.raises(
        ImpossibleError, match="need_familiar_route=True removes the last. Every .* needs an unfamiliar word"
    ):
        schedule(rare, MONDAY, 1, weekday_bands=None, need_familiar_route=True)


def test_outside_english_inflected_forms_come_before_a_refusal(no_model):
    lexicon = Lexicon(["kat", "kot", "kog", "dog"], "eo")
    graph = Graph(lexicon.edit(familiar=list(lexicon), inflected="dog"), Rules(length=3, max_steps=3))
    with pytest.warns(WordlabWarning) as caught:
        calendar = schedule(graph, MONDAY, 1, weekday_bands=None, audience="general")
    assert calendar.words == ("dog", "kat")
    assert sum("may be inflected" in str(one.message) for one in caught) == 1
    assert list(review(graph, calendar, audience="general")["kind"]) == ["unjudged-link"]
    with pytest.raises(WordlabError, match="cannot be told"):
        ladders.stock(graph, calendar)


def test_maximise_names_the_column(english, month):
    table = ladders.eligible_pairs(english)
    alike = schedule(english, MONDAY, 28, maximise="similarity")
    assert schedule(english, MONDAY, 28, pairs=table, maximise="similarity").words == alike.words
    assert min(day.relatedness for day in schedule(english, MONDAY, 28, pairs=table)) > 0.75
    assert alike.to_frame()["similarity"].mean() > month.to_frame()["similarity"].mean()
    mine = table.assign(votes=np.where(table["start"].astype(str) < "b", 500, 3))
    assert all(min(day.start, day.target) < "b" for day in schedule(english, MONDAY, 7, pairs=mine, maximise="votes"))
    with pytest.raises(WordlabError, match="no column 'votes'"):
        schedule(english, MONDAY, 7, maximise="votes")


def test_grades_are_for_the_default_vectors_only():
    pair, mine = pd.DataFrame({"start": ["Wheat"], "target": ["flour"]}), Vectors.load("wheat 1 0\nflour 0 1")
    assert [ladders.with_similarity(pair, one)["relatedness"].round(0).item() for one in (None, mine)] == [1, 0]


def test_themes_by_date_outlast_a_save_and_a_refill(english):
    food, sport = (set(words.topics()[name]) for name in ("food", "sport"))
    themed = schedule(english, MONDAY, 21, themes={("2027-01-11", "2027-01-17"): "food", "2027-01-13": "sport"})
    loaded = Calendar.load(io.StringIO(themed.dumps("csv")))
    mended = ladders.refill(english, loaded.veto(themed["2027-01-12"].start))
    for calendar in (themed, mended):
        week = calendar.days[7:14]
        assert all({day.start, day.target} <= (sport if day.date.day == 13 else food) for day in week)
        assert audit(english, calendar).empty and len(calendar.words) == 42
    others = ladders.alternatives(english, themed, MONDAY, 3, theme="food")
    assert {*others["start"], *others["target"]} <= food
    assert ladders.swap(english, themed, MONDAY, theme="food")[MONDAY].start == others["start"][0]


def test_refill_gives_a_date_the_theme_that_it_is_told(english, month):
    themed = ladders.refill(english, month, themes={"2027-01-06": "weather"})
    assert list(ladders.compare(month, themed)["date"]) == [pd.Timestamp("2027-01-06")]
    assert {themed.days[2].start, themed.days[2].target} <= set(words.topics()["weather"])


def test_a_theme_that_runs_out_says_how_many_days_fit(english):
    with pytest.warns(WordlabWarning, match="fits") as caught:
        calendar = schedule(english, MONDAY, 60, theme="weather")
    fitting = sum({day.start, day.target} <= set(words.topics()["weather"]) for day in calendar)
    assert f"'weather' fits {fitting} of its 60 days" in str(caught[0].message)


@pytest.mark.parametrize("themes", ["food", {("2027-02-01", "2027-01-01"): "food"}, {"soon": "food"}, {MONDAY: 3}])
def test_bad_themes(english, themes):
    with pytest.raises(WordlabError, match="themes|A word"):
        schedule(english, MONDAY, 7, themes=themes)


def test_one_target_through_every_edit(classic):
    calendar = schedule(classic, MONDAY, 14, target="CAT")
    edited = ladders.refill(classic, ladders.extend(classic, calendar, 7).veto(calendar.days[2].start))
    edited = ladders.swap(classic, edited, MONDAY)
    assert ({day.target for day in edited}, len(edited.words)) == ({"cat"}, 22)
    assert audit(classic, edited).empty and review(classic, edited).empty
    assert ladders.stock(classic, edited, 28, cooldowns=None)["good_days"][0] == 28
    table = ladders.eligible_pairs(classic, target="cat").query("routes > 1")
    assert {day.target for day in schedule(classic, MONDAY, 7, pairs=table, target="cat")} == {"cat"}
    with pytest.raises(ImpossibleError, match="veto on the target"):
        ladders.refill(classic, calendar.veto("cat"))
    with pytest.raises(WordlabError, match="target 'gin' is unfit"):
        schedule(classic, MONDAY, 1, target="gin")


def test_review_says_what_is_wrong_and_learns_from_the_editor(english):
    theirs = run_of("wheat flour", "chair lemon", "those bring", "crash pilot", "spaek ought", "abuse child")
    found = review(english, theirs)
    assert list(found["start"]) == ["abuse", "crash", "spaek", "those", "chair"]
    assert list(found["word"]) == ["abuse", "", "", "those", ""]
    assert "'those' is a function word." in found["concern"][3]
    passed = theirs.approve("2027-01-07").freeze("2027-01-05")
    assert list(review(english, Calendar.load(passed.dumps()))["start"]) == ["abuse", "spaek", "those"]
    assert passed.unapprove("2027-01-07").approved == passed.undo(2).approved == ()
    assert "unsuitable" not in set(review(english, theirs, audience="any")["kind"])
    assert set(audit(english, theirs).query("kind == 'unsuitable'")["severity"]) == {"warning"}


def test_review_judges_a_doubtful_link_by_todays_grades(english):
    days = [
        Day(MONDAY, "wheat", "flour", relatedness=0.38),
        Day(MONDAY + dt.timedelta(1), "chair", "lemon", relatedness=0.1),
    ]
    assert list(review(english, Calendar(days))["start"]) == ["chair"]
    assert len(review(english, Calendar(days, settings=ladders.Settings(own_pairs=True)))) == 2


def test_verdicts_carry_over_to_next_year(english, month, tmp_path):
    weak = ladders.eligible_pairs(english).query("band == 1").nsmallest(1, "relatedness").iloc[0]
    judged = ladders.pin(english, month, MONDAY, weak.start, weak.target).approve(MONDAY).veto(month.days[1].start)
    judged.save(tmp_path / "2027.json")
    following = schedule(english, "2028-01-03", 140, verdicts=tmp_path / "2027.json")
    assert (following.vetoes, following.approved) == (judged.vetoes, judged.approved)
    assert month.days[1].start not in following
    for later in (following, ladders.extend(english, Calendar.load(following.dumps()), 28)):
        assert not {frozenset([day.start, day.target]) for day in later} & {
            frozenset([d.start, d.target]) for d in judged
        }
    again = schedule(english, MONDAY, 140, verdicts=judged)  # the same dates, so its pairs are not spent
    assert {weak.start, weak.target} in [{day.start, day.target} for day in again]
    with pytest.raises(WordlabError, match="verdicts must be a Calendar"):
        schedule(english, MONDAY, 7, verdicts=review(english, month))


@quiet
def test_a_countdown_keeps_to_the_verdicts(english, month):
    word = ladders.countdown(english, MONDAY, 3).words[0]
    assert word not in ladders.countdown(english, MONDAY, 3, verdicts=month.veto(word))


@quiet
def test_stock_is_what_extend_can_come_close_to(english, year):
    stock = ladders.stock(english, year, 140, cooldowns=[None, 90])
    longer = ladders.extend(english, year, 140, cooldown=90).to_frame()[365:]
    assert (
        stock["good_days"][0]
        < 0.9 * stock["good_days"][1]
        <= (longer["relatedness"] >= 0.6).sum()
        <= stock["good_days"][1]
    )


def test_chosen_pairs_reach_days_of_their_bands(english, month):
    chosen = ladders.eligible_pairs(english).query(
        "band == 7 and start == @month.days[0].start or band == 7 and start == 'ghost'"
    )
    chosen = pd.concat(
        [chosen.iloc[[0]], ladders.about(ladders.eligible_pairs(english), "food").query("band == 2")[:1]]
    )
    placed = ladders.place(english, month.freeze("2027-01-10"), chosen)
    assert [(placed[date].start, placed[date].band) for date in placed.pins] == [
        *zip(chosen["start"], [7, 2], strict=True)
    ][::-1]
    assert min(placed.pins) > placed.frozen_until and placed.undo(2) == month
    with pytest.raises(ImpossibleError, match="no day of band 7 is free"):
        ladders.place(english, month, chosen[:1], since="2027-02-01")


def test_an_older_calendar_is_held_to_new_labels_only_when_they_are_named(english, root):
    saved = Calendar.load(root / "tests" / "samples" / "calendar-v1.json")
    days, loose = run_of("abuse child", "those bring", "slake crony").days, replace(saved.settings, weekday_bands=None)
    old = ladders.rate(english, replace(saved, days=days, settings=loose))
    assert ladders.refill(english, old).words == old.words
    assert set(review(english, old)["start"]) == {"abuse", "those", "slake"}
    assert set(old.words) - set(ladders.refill(english, old, audience="family").words) == {"abuse", "child"}
    assert not set(ladders.refill(english, old, audience="family", words=None, familiar_only=True).words) & set(
        old.words
    )


def test_stock_takes_a_graph_alone(english):
    assert ladders.stock(english, days=700, cooldowns=[None, 30])["good_days"].tolist() == [
        pytest.approx(450, abs=150),
        700,
    ]


@quiet
@pytest.mark.parametrize(
    "rules, par, shared",
    [(Rules(length=3), 3, 0), (Rules(length=6), 5, 1), (Rules(length=7), 5, 2), (Rules(max_steps=3), 3, 2)],
)
def test_the_defaults_follow_the_rules(rules, par, shared):
    week = schedule(Graph(Lexicon.default(35), rules), MONDAY, 7)
    assert {(day.par, len(set(day.start) & set(day.target))) for day in week} == {(par, shared)}


def test_mixed_pars_are_banded_by_the_player(classic):
    week, theirs = schedule(classic, MONDAY, 7), run_of("cat dog", "ice sky")
    table, rated = ladders.eligible_pairs(classic), ladders.rate(classic, theirs)
    assert (week.by, rated.by, week.edges, rated.edges) == ("solve_chance",) * 2 + (table.attrs["edges"],) * 2
    assert schedule(classic, MONDAY, 7, pairs=table).edges == week.edges
    assert audit(classic, ladders.extend(classic, rated, 3), ignore="ramp no-familiar-route").empty
    assert ladders.rate(classic, theirs, by="routes").by == "routes"
    with pytest.raises(WordlabError, match="For counts, pass by='routes'"):
        schedule(classic, MONDAY, 7, edges=[3], weekday_bands=None)
    with pytest.warns(WordlabWarning, match="by='par' makes only 3 bands"):
        assert [day.par for day in schedule(classic, MONDAY, 7, by="par")] == [3, 3, 3, 4, 4, 5, 5]
        assert [day.par for day in schedule(classic, MONDAY, 2, by="par", weekday_bands=[7, *[1] * 6])] == [5, 3]
    assert schedule(classic, MONDAY, 7, pairs=table.query("par == 4"), by="routes").by == "routes"
    with pytest.raises(ImpossibleError, match="Band 1"):
        schedule(classic, MONDAY, 7, pairs=table.query("par == 4"))
