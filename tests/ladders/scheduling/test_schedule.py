import datetime as dt
import os
import subprocess
import sys

import naive
import numpy as np
import pandas as pd
import pytest

from wordlab import GaveUpError, ImpossibleError, Lexicon, Vectors, WordlabError, WordlabWarning, ladders
from wordlab.ladders import Calendar, Day, Graph, Rules, schedule

MONDAY = "2027-01-04"


def mean_link(calendar):
    return calendar.to_frame()["relatedness"].mean()


def test_the_default_year(english, year):
    lexicon = english.lexicon
    assert [day.date for day in year] == [dt.date(2027, 1, 4) + dt.timedelta(n) for n in range(365)]
    assert naive.clashes([(day.start, day.target) for day in year], year.settings.gap) == 0
    assert year.settings.gap >= 120 and f"may return after {year.settings.gap} days" in year.describe()
    assert min(day.relatedness for day in year) >= 0.6
    assert all(lexicon.is_familiar(w) and not lexicon.is_inflected(w) and not lexicon.is_blocked(w) for w in year.words)
    assert year.edges == ladders.eligible_pairs(english).attrs["edges"]
    for day in year:
        assert day.band == day.date.isoweekday() == ladders.band_of([day.routes], year.edges)[0]
        assert set(day.start).isdisjoint(day.target)
        assert day.similarity == Vectors.default().similarity(day.start, day.target)
        assert len(set(day.examples)) == len(day.examples) >= 1 + (day.band == 1)
        for route in day.examples:
            assert english.check_route(route, day.start, day.target)
            assert not any(map(lexicon.is_blocked, route))


def test_the_main_job_needs_no_model(english, year, no_model):
    assert schedule(english, MONDAY) == year


def test_a_seed_means_one_calendar(english):
    command = [sys.executable, "-m", "wordlab", "calendar", "--start", MONDAY, "--days", "60", "--cooldown", "9"]
    other = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": "7", "OMP_NUM_THREADS": "1"})
    assert other.decode() == schedule(english, MONDAY, 60, cooldown=9).dumps("csv")
    assert other.decode() != schedule(english, MONDAY, 60, seed=1, cooldown=9).dumps("csv")


def test_no_word_comes_twice_where_that_is_asked_or_costs_nothing(english):
    assert len(schedule(english, MONDAY, cooldown=None).words) == 730
    month = schedule(english, MONDAY, 28)
    assert (len(month.words), month.settings.gap) == (56, None)


@pytest.mark.parametrize("cooldown", [0, 1, 30])
def test_a_cooldown_is_kept_and_pays(english, year, cooldown):
    calendar = schedule(english, MONDAY, cooldown=cooldown)
    pairs = [frozenset([day.start, day.target]) for day in calendar]
    assert naive.clashes(pairs, cooldown) == 0
    assert len(set(pairs)) == 365
    assert [day.band for day in calendar] == [day.band for day in year]
    assert mean_link(calendar) > mean_link(year)


def test_two_years_with_a_year_between_uses(english):
    calendar = schedule(english, MONDAY, 730, cooldown=365)
    pairs = [frozenset([day.start, day.target]) for day in calendar]
    assert (naive.clashes(pairs, 365), len(set(pairs))) == (0, 730)
    assert all(day.band == day.date.isoweekday() for day in calendar)


def test_each_default_is_an_option(english):
    lexicon = english.lexicon

    def month(**options):
        return schedule(english, "2027-03-03", 30, maximise="similarity", **options)

    usual = month()
    assert any(map(lexicon.is_inflected, month(allow_inflected=True).words))
    assert not all(map(lexicon.is_familiar, month(familiar_only=False).words))
    assert any(set(day.start) & set(day.target) for day in month(max_shared_letters=None))
    assert {day.band for day in month(edges=[100], weekday_bands=[2] * 7)} == {2}
    assert {day.band for day in month(weekday_bands=[None] * 6 + [7]) if day.weekday == "Sunday"} == {7}
    assert min(day.similarity for day in month(weekday_bands=None)) > min(day.similarity for day in usual)
    assert {day.par for day in month(par=4, max_shared_letters=1)} == {4}
    assert set(month(avoid=[word.upper() for word in usual.words]).words).isdisjoint(usual.words)
    assert all(word < "n" for word in month(words=lexicon.filter(lambda word: word < "n")).words)
    stricter = Graph(lexicon.edit(block=usual.words))
    assert set(schedule(stricter, "2027-03-03", 30).words).isdisjoint(usual.words)
    assert not set(schedule(stricter, "2027-03-03", 30, allow_blocked=True, maximise="similarity").words).isdisjoint(
        usual.words
    )


def test_pairs_with_a_familiar_route_are_those_of_the_familiar_graph(english):
    known = Graph(english.lexicon.filter(familiar=True, blocked=False))
    ordinary = [word for word in known.lexicon.spelled("american") if not known.lexicon.kind(word)]
    expected = known.pairs(words=ordinary, allow_inflected=False, max_shared_letters=0)
    pairs = ladders.eligible_pairs(english, need_familiar_route=True, audience="any")
    assert pairs[["start", "target"]].to_numpy().tolist() == expected[["start", "target"]].to_numpy().tolist()
    for day in schedule(english, MONDAY, 28, need_familiar_route=True):
        assert known.check_route(day.examples[0])


def test_a_pair_needs_a_route_without_blocked_words(toy):
    blocked = Graph(toy.lexicon.edit(block="cot"), toy.rules)
    with pytest.raises(ImpossibleError, match="uses a blocked word"):
        schedule(blocked, MONDAY, 1, weekday_bands=None)


def test_avoid_takes_one_string_and_reports_a_typo(english):
    with pytest.warns(WordlabWarning, match="nothing to avoid: brothh"):
        assert {"sauce", "black"}.isdisjoint(schedule(english, MONDAY, 7, avoid="sauce, black brothh").words)


def test_a_theme_pulls_the_words_towards_it(english):
    def fit(calendar):
        return Vectors.default().closeness(calendar.words, "food").mean()

    assert fit(schedule(english, MONDAY, 14, theme="food")) > fit(schedule(english, MONDAY, 14)) + 0.1


def test_scheduling_from_a_filtered_table(english):
    pool = ladders.eligible_pairs(english)
    calendar = schedule(english, MONDAY, 21, pairs=pool.query("similarity < 0.3"), maximise="similarity")
    assert calendar.edges == pytest.approx(pool.attrs["edges"], rel=0.01)
    assert all(0.29 < day.similarity < 0.3 for day in calendar)
    assert calendar.settings.own_pairs
    merged = pool.query("routes >= 10").merge(pd.DataFrame({"par": [5]}))
    assert schedule(english, MONDAY, 7, pairs=merged).edges == pool.attrs["edges"]
    with pytest.raises(WordlabError, match="must hold numbers"):
        schedule(english, MONDAY, 7, pairs=pool.astype({"routes": str}))
    with pytest.raises(WordlabError, match="same graph"):
        schedule(english, MONDAY, 7, pairs=pool.assign(routes=pool["routes"] + 1))
    with pytest.raises(WordlabError, match="replaces the filters"):
        schedule(english, MONDAY, 7, pairs=pool, allow_inflected=True)


def test_the_classic_ladder_has_calendars_too():
    graph = Graph(Lexicon.default(), Rules.preset("classic", length=4))
    calendar = schedule(graph, MONDAY, 28)
    assert {day.par for day in calendar} <= {4, 5, 6}
    assert [day.band for day in calendar] == [1, 2, 3, 4, 5, 6, 7] * 4


def test_another_language_without_vectors():
    cyrillic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абвгґдеєжзиіїйклмнопрстуфх")
    lexicon = Lexicon((word.translate(cyrillic) for word in Lexicon.default(35).filter(length=5)), "uk")
    with pytest.raises(WordlabError, match="suit a family"):
        schedule(Graph(Lexicon(lexicon, "bg")), MONDAY, 14, familiar_only=False)
    with pytest.warns(WordlabWarning, match="at random.*No word vectors are installed for 'uk'"):
        calendar = schedule(Graph(lexicon), MONDAY, 14, familiar_only=False)
    assert calendar.to_frame()["similarity"].isna().all()
    assert len(calendar.words) == 28
    with pytest.raises(WordlabError, match="vectors="):
        schedule(Graph(lexicon), MONDAY, 14, theme="їжа", familiar_only=False)


def test_unknown_similarity_is_used_last(english):
    pool = ladders.eligible_pairs(english)
    pool = pool.assign(similarity=np.where(pool["band"] == 7, np.nan, np.where(pool.index % 2, np.nan, -0.9)))
    with pytest.warns(WordlabWarning, match="1 day had to take a pair of unknown similarity"):
        calendar = schedule(english, MONDAY, 7, pairs=pool, maximise="similarity")
    assert [day.similarity for day in calendar] == [-0.9] * 6 + [None]


@pytest.mark.parametrize(
    "options, message",
    [
        ({"days": 2000, "cooldown": None}, "no word twice, 2,000 days need 4,000 different words.*after familiar_only"),
        ({"days": 2000, "cooldown": 1000}, "cooldown=1000.*2,002 different words"),
        ({"edges": [0, 10, 100, 1000, 5000, 10000]}, r"Band 7 \(Sunday\) needs 52 pairs and has 0"),
        ({"par": 3, "max_shared_letters": 0}, "max_shared_letters=0"),
        ({"words": ["ought", "ghats", "aught"], "par": 1, "max_shared_letters": None}, "familiar_only=True removes"),
        ({"words": ["ought", "speak"], "days": 2}, "2 days need as many different pairs, and only 1"),
    ],
)
def test_an_impossible_request_names_its_constraint(english, options, message):
    with pytest.raises(ImpossibleError, match=message):
        schedule(english, MONDAY, **options)


def test_pairs_that_share_too_many_words_are_proved_too_few(english):
    pool = ladders.eligible_pairs(english)
    two_hubs = pool[pool["start"].isin(pool["start"].value_counts().index[:2])]
    with pytest.raises(ImpossibleError, match="no word twice, at most 2 of the 3 days"):
        schedule(english, MONDAY, 3, cooldown=None, weekday_bands=None, pairs=two_hubs)


def test_a_cooldown_that_cannot_be_ruled_out_gives_up(english):
    # Five days may use a word three times with a day between, but not two words that meet in one pair.
    pool = ladders.eligible_pairs(english)
    hubs = pool["start"].value_counts().index[:2]
    first = pool[pool["start"] == hubs[0]].head(3)
    second = pool[pool["start"] == first["target"].iloc[0]].head(2)
    assert len(second) == 2
    with pytest.raises(GaveUpError, match="may exist"):
        schedule(english, MONDAY, 5, cooldown=1, weekday_bands=None, pairs=pd.concat([first, second]))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"start": "03/04/2027"}, "day-first or month-first"),
        ({"start": "2027-02-30"}, "not a date"),
        ({"start": "9999-12-30"}, "9999"),
        ({"start": "27-01-04"}, "year-month-day"),
        ({"weekday_bands": dict.fromkeys(range(1, 8), 1)}, "a list"),
        ({"days": 0}, "days must be"),
        ({"seed": -1}, "seed must be"),
        ({"weekday_bands": [1, 2]}, "needs 7 bands"),
        ({"edges": [10]}, "With 1 edge"),
        ({"vectors": "glove.txt"}, r"Vectors\.load"),
        ({"theme": "zzzzqq"}, "no vector"),
        ({"pairs": [("ought", "speak")]}, "start and target columns"),
    ],
)
def test_bad_requests(english, options, message):
    with pytest.raises(WordlabError, match=message):
        schedule(english, **{"start": MONDAY, "days": 7, **options})


def test_rate_counts_afresh(english, year):
    bare = Calendar([Day(day.date, day.start, day.target, routes=1) for day in year])
    assert ladders.rate(english, bare).days == year.days
    with pytest.warns(WordlabWarning, match=r"apple \(2027-01-04\)"):
        assert ladders.rate(english, Calendar([Day(MONDAY, "apple", "speak")]))[MONDAY].routes is None


def test_rate_keeps_the_examples_where_blocked_words_are_allowed(toy):
    graph = Graph(toy.lexicon.edit(block="cot"), toy.rules)
    day = schedule(graph, MONDAY, 1, weekday_bands=None, allow_blocked=True)
    assert ladders.rate(graph, day).days[0].examples == day.days[0].examples != ()
