"""audit, what_if and compare."""

import datetime as dt
from dataclasses import replace

import naive
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders
from wordlab.ladders import Calendar, Day, Graph, Rules, audit, compare, what_if

MONDAY = dt.date(2027, 1, 4)
WORDS = st.text("abcde", min_size=3, max_size=3)
RULES = st.builds(
    Rules,
    length=st.just(3),
    move=st.sampled_from(["anagram", "substitute"]),
    distinct_letters=st.booleans(),
    pure_anagrams=st.booleans(),
    max_steps=st.sampled_from([None, 1, 2, 3, 4]),
)


def run_of(*pairs, **head):
    return Calendar([Day(MONDAY + dt.timedelta(n), *pair.split()) for n, pair in enumerate(pairs) if pair], **head)


def found(findings, kind):
    """The days, counted from the first Monday, and the severities."""
    rows = findings[findings["kind"] == kind]
    return [((row.date.date() - MONDAY).days, row.severity) for row in rows.itertuples()]


def naive_figures(words, rules, day, edges):
    moves = naive.moves(words, rules)
    if day.start not in moves or day.target not in moves:
        return None, 0, None
    routes = len(naive.routes(moves, day.start, day.target, rules.max_steps))
    band = 1 + sum(routes <= edge for edge in edges) if routes else None
    return naive.distances(moves, day.start).get(day.target), routes, band


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@given(st.sets(WORDS, min_size=6, max_size=16), st.sets(WORDS, max_size=3), RULES, st.data())
def test_what_if_equals_a_naive_rebuild(words, added, rules, data):
    words = words | {"abc"}
    either = st.sampled_from(sorted(words | added))
    banned = data.draw(st.sets(either, max_size=3)) - added - {"abc"}
    pairs = data.draw(st.lists(st.tuples(either, either), min_size=3, max_size=8))
    calendar = run_of(*map(" ".join, pairs), edges=(1, 3))
    expected = {}
    for day in calendar:
        before, after = (naive_figures(one, rules, day, (1, 3)) for one in (words, (words | added) - banned))
        if before != after:
            expected[day.date] = (before, after, not after[1] or day.start == day.target)

    changes = what_if(Graph(Lexicon(words), rules), calendar, ban=banned, add=added)

    def side(row, name):
        return tuple(None if pd.isna(n := row[f"{figure}_{name}"]) else n for figure in ("par", "routes", "band"))

    rows = changes.to_dict("records")
    assert {row["date"].date(): (side(row, "before"), side(row, "after"), row["broken"]) for row in rows} == expected
    assert all(bool(row["reason"]) == row["broken"] for row in rows)


def test_what_if_on_many_days_equals_counting_each_day(english, year):
    word, year = year.days[0].start, replace(year, days=year.days[:100])
    after = Graph(english.lexicon.edit(remove=["tries", word], add="rinte"))
    counts = {d.date: after.count_routes(d.start, d.target) if word not in (d.start, d.target) else 0 for d in year}
    changes = what_if(english, year, ban=f"TRIES, {word}", add=["rinte"])
    assert dict(zip(changes["date"].dt.date, changes["routes_after"], strict=True)) == {
        day.date: counts[day.date] for day in year if counts[day.date] != day.routes
    }
    assert changes.query("broken")["reason"].str.contains(f"{word!r} is not in").tolist() == [True]
    assert list(what_if(english, year).columns) == list(changes.columns)


def test_what_if_reports_words_that_change_nothing(toy):
    calendar = run_of("cat dog")
    with pytest.warns(WordlabWarning, match="nothing changed for: cta"):
        assert what_if(toy, calendar, ban="cta").empty
    with pytest.warns(WordlabWarning, match="adding changes nothing: cot, otter"):
        assert what_if(toy, calendar, add="otter cot").empty
    with pytest.raises(WordlabError, match="Both ban= and add= name cot"):
        what_if(toy, calendar, ban="cot", add="COT")
    with pytest.raises(WordlabError, match="calendar must be a Calendar"):
        what_if(toy, "year.json", ban="cot")


def test_the_days_that_need_a_rare_word_are_found(english):
    year = ladders.schedule(english, MONDAY, 140, need_familiar_route=False)
    findings, known = audit(english, year), Graph(english.lexicon.filter(familiar=True, audience="family"))
    assert set(findings["kind"]) == {"no-familiar-route"}
    assert list(findings["date"].dt.date) == [day.date for day in year if not known.count_routes(day.start, day.target)]
    assert audit(english, Calendar([])).empty


def test_days_that_cannot_be_played(toy):
    findings = audit(toy, run_of("cat dog", "cta dgo", "cat elk", "", "", "dot dot", "too cat"))
    assert found(findings, "unknown-word") == [(1, "error"), (6, "error")]
    assert "'cta' is not in your words. 'dgo' is not" in findings["detail"][0]
    assert (found(findings, "unsolvable"), found(findings, "same-word")) == ([(2, "error")], [(5, "error")])
    assert found(findings, "gap") == [(3, "error")]
    assert list(findings["severity"]) == sorted(findings["severity"])
    tight = Graph(toy.lexicon, Rules(length=3, max_steps=2))
    assert "takes 3 steps, and the cap is 2" in audit(tight, run_of("cat dog"))["detail"].item()


def test_repeats_and_doubled_dates(toy):
    calendar = run_of("cat dog", "cot dot", "dog cat", "cog cat")
    findings = audit(toy, calendar)
    assert found(findings, "repeated-pair") == [(2, "warning")]
    assert found(findings, "repeated-word") == [(2, "warning")] * 2
    assert findings["detail"].str.contains("'cat' comes 3 times, as little as 1 day apart").any()
    assert found(audit(toy, calendar, cooldown=1), "repeated-word") == [(3, "warning")]
    assert found(audit(toy, calendar, since="2027-01-07"), "repeated-word") == [(3, "warning")]
    assert audit(toy, calendar, ignore="repeated-word, repeated-pair, ramp").empty
    doubled = Calendar([*calendar, Day(MONDAY, "cog", "dot")])
    assert found(audit(toy, doubled), "doubled-date") == [(0, "error")]
    assert found(audit(toy, run_of("cat dog", "", "", "", "cot dot"), since="2027-01-06"), "gap") == [(2, "error")]
    with pytest.raises(WordlabError, match="kind to ignore must be one of"):
        audit(toy, calendar, ignore="gaps")


@pytest.mark.parametrize("wrong", [{"par": 2}, {"routes": 3}, {"band": 2}])
def test_wrong_figures_are_errors_until_frozen(toy, wrong):
    calendar = ladders.rate(toy, run_of("cat dog"), edges=[1])
    assert audit(toy, calendar).empty
    calendar = replace(calendar, days=[replace(calendar.days[0], **wrong)])
    assert found(audit(toy, calendar), "wrong-figure") == [(0, "error")]
    assert found(audit(toy, calendar.freeze(MONDAY)), "wrong-figure") == [(0, "warning")]


def test_a_changed_word_list(toy):
    calendar = ladders.rate(toy, run_of("cat dog"), edges=[1])

    def kinds(**edits):
        findings = audit(Graph(toy.lexicon.edit(**edits), toy.rules), calendar)
        return list(findings.query("severity == 'error'")["kind"]), " ".join(findings["detail"])

    assert kinds(remove="cog")[0] == ["wrong-figure", "wrong-example"]
    assert "stored as 2 and is 1; band is stored as 1 and is 2. The words have changed" in kinds(remove="cog")[1]
    assert kinds(block="dog") == (["blocked-word"], "'dog' is blocked.")
    assert kinds(block="cog") == (["blocked-word"], "An example route uses 'cog', which is blocked.")
    assert "Every counted route from 'cat' to 'dog' uses a blocked word" in kinds(block="cot")[1]
    assert kinds(unfamiliar="cot") == ([], "Every counted route from 'cat' to 'dog' needs an unfamiliar word.")


def test_the_ramp_with_settings_and_without(english, year):
    monday, *between, sunday = year.days[:7]
    days = [replace(sunday, date=monday.date), *between, replace(monday, date=sunday.date), *year.days[7:14]]
    assert found(audit(english, replace(year, days=days)), "ramp") == [(0, "warning"), (6, "warning")]
    assert found(audit(english, Calendar(days)), "ramp") == [(1, "warning"), (6, "warning")]
    assert found(audit(english, replace(year, days=days, settings=ladders.Settings(weekday_bands=None))), "ramp") == []


def test_columns_that_were_not_checked_are_named(toy):
    theirs = Calendar.load("date,start,target,fewest,author\n2027-01-04,cat,dog,9,me")
    assert "not checked: 'fewest', 'author'" in audit(toy, theirs)["detail"].item()


def test_compare():
    before = run_of("cat dog", "cot dot", "cog dog", "elk elm", "ant art", "bat bit")
    after = run_of("cat dog", "dot cot", "cog cot", "", "ant art", "bat bit", "fox fix", pins=["2027-01-08"])
    table = compare(before, after)
    assert list(table["change"]) == ["reversed", "replaced", "removed", "pinned", "added"]
    assert list(table["target_after"]) == ["cot", "cot", "", "art", "fix"]
    assert compare(after, after).empty
    one, other = (Calendar([Day(MONDAY, "cat", "dog", routes=n)]) for n in (2, 3**50))
    assert compare(one, other).iloc[0][["change", "routes_after"]].tolist() == ["recounted", 3**50]
    assert compare(run_of("cat dog"), one).empty
    assert list(compare(Calendar([Day(MONDAY, "ant", "art"), *one]), one)["start_before"]) == ["ant"]
