"""Pin, veto, swap, freeze, refill, extend, undo and the countdown."""

import datetime as dt
import io
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import ImpossibleError, Lexicon, Vectors, WordlabError, WordlabWarning, ladders
from wordlab.ladders import Calendar, Day, Graph, Rules, alternatives, audit, extend, pin, refill, schedule, swap
from wordlab.ladders._calendar.settings import ELSEWHERE

MONDAY = dt.date(2027, 1, 4)
quiet = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")


def on(offset):
    return MONDAY + dt.timedelta(offset)


def pair(day):
    return frozenset([day.start, day.target])


def moved(before, after):
    return [day.date for day in before if (day.start, day.target) != (after[day.date].start, after[day.date].target)]


def clash(one, other, cooldown):
    near = cooldown is None or abs((one.date - other.date).days) <= cooldown
    return pair(one) == pair(other) or (near and bool(pair(one) & pair(other)))


def complaints(graph, calendar):
    """Those of the audit, after a check that shares no code with it or with refill."""
    assert not any(clash(*days, calendar.settings.gap) for days in combinations(calendar, 2))
    for day in calendar:
        assert day.routes == graph.count_routes(day.start, day.target) > 0
        assert day.band == 1 + sum(day.routes <= edge for edge in calendar.edges)
        assert day.band == day.date.isoweekday() or day.date in calendar.pins or calendar.settings.countdown
    return list(audit(graph, calendar, ignore="no-familiar-route")["detail"])


@pytest.fixture(scope="module")
def small():
    """Three-letter words, on which an edit takes milliseconds."""
    return Graph(Lexicon.default(35).filter(length=3), Rules(length=3, max_steps=3))


@pytest.fixture(scope="module")
def month(english):
    return schedule(english, MONDAY, 28)


@quiet
@settings(max_examples=40)
@given(st.data(), st.sampled_from([None, 0, 1, 3]))
def test_refill_moves_the_fewest_days(small, data, cooldown):
    words = ["cat", "dog", "sun", "fly", "web", "mix", "zzz"]
    pairs = [one for one in combinations(words, 2) if "zzz" in one or small.par(*one) == 3]
    days = [
        Day(on(n), *one) for n, one in enumerate(data.draw(st.lists(st.sampled_from(pairs), min_size=2, max_size=7)))
    ]
    pins = data.draw(st.sets(st.sampled_from([day.date for day in days]), max_size=2))
    frozen, vetoed = on(data.draw(st.integers(-2, 1))), data.draw(st.sampled_from(["sun", "ask"]))
    held = replace(ELSEWHERE, cooldown=cooldown, waived=set(ELSEWHERE.waived) - {"cooldown"})
    head = {"settings": held, "pins": pins, "frozen_until": frozen, "edges": []}
    before = Calendar(days, **head).veto(vetoed)

    fixed = [day for day in days if day.date in pins or day.date <= frozen]
    sound = [day for day in days if day not in fixed and not pair(day) & {"zzz", vetoed}]
    most = max(
        size
        for size in range(len(sound) + 1)
        for kept in combinations(sound, size)
        if not any(clash(one, other, cooldown) for one in kept for other in [*kept, *fixed] if one is not other)
    )
    after = refill(small, before)
    assert len(moved(before, after)) == len(days) - len(fixed) - most
    assert not {day.date for day in fixed} & set(moved(before, after))
    assert all(after[day.date] == day for day in days if day.date <= frozen)
    free = [day for day in after if not (day.date in pins or day.date <= frozen)]
    assert all(day.routes and vetoed not in pair(day) for day in free)
    assert not any(clash(one, other, cooldown) for one in free for other in after if one is not other)
    assert refill(small, after) is after


@quiet
@settings(max_examples=15)
@given(st.data())
def test_every_edit_can_be_undone_after_saving(small, data):
    states = [
        Calendar([Day(on(0), "cat", "dog"), Day(on(1), "zzz", "sun"), Day(on(3), "fly", "web", extra={"n": "3"})])
    ]
    for _ in range(6):
        now, date = states[-1], on(data.draw(st.integers(0, 4)))
        edits = {
            "swap": lambda c=now, d=date: swap(small, c, d, 1),
            "pin": lambda c=now, d=date: pin(small, c, d, "mix", "cat"),
            "unpin": lambda c=now, d=date: c.unpin(d),
            "veto": lambda c=now: c.veto(c.days[-1].start, "why not"),
            "unveto": lambda c=now: c.unveto("fly"),
            "freeze": lambda c=now, d=date: c.freeze(d),
            "unfreeze": now.unfreeze,
            "refill": lambda c=now: refill(small, c, cooldown=2),
            "extend": lambda c=now: extend(small, c, 2),
        }
        try:
            changed = edits[data.draw(st.sampled_from(sorted(edits)))]()
        except WordlabError:  # such as a swap of a frozen day
            continue
        assert all(changed[day.date] == day for day in now if now.frozen_until and day.date <= now.frozen_until)
        states += [changed] * (changed is not now)
    loaded = Calendar.load(io.StringIO(states[-1].dumps()))
    for state in reversed(states):
        assert loaded == state
        loaded = loaded.undo() if loaded.history else None
    assert loaded is None


def test_rating_an_edited_calendar_is_an_edit_too(english, month):
    edited = pin(english, month.veto("might"), on(3))
    rated = ladders.rate(english, edited, edges=[10, 100])
    assert (rated.pins, rated.vetoes, rated.undo()) == (edited.pins, edited.vetoes, edited)


def test_refill_after_a_change_of_words(english, year):
    gone = [year[on(2)].start, year[on(200)].target, "tries", "tires", "rites"]
    graph, live = Graph(english.lexicon.edit(remove=gone, add="rinte")), year.freeze(on(30))

    def fits(day):
        if day.start not in graph or day.target not in graph or graph.par(day.start, day.target) != 5:
            return False
        return ladders.band_of([graph.count_routes(day.start, day.target)], year.edges)[0] == day.date.isoweekday()

    with pytest.warns(WordlabWarning, match=f"Frozen or pinned, so left as they are: {on(2)}"):
        after = refill(graph, live)
    assert moved(live, after) == [day.date for day in year.days[31:] if not fits(day)]
    assert len(moved(live, after)) > 1
    assert after.days[:31] == year.days[:31]
    assert (after.edges, after.fingerprint) == (year.edges, graph.lexicon.fingerprint)
    assert audit(graph, after, since=on(31), ignore="no-familiar-route").empty


def test_a_word_that_shortens_par_moves_the_day():
    classic = Graph(Lexicon.default(35), Rules.preset("classic", length=4))
    calendar = schedule(classic, MONDAY, 14, par=[5, 6], weekday_bands=None, by="routes")
    day = calendar.days[3]
    bridge = [day.target[:n] + day.start[n:] for n in (1, 2, 3)]
    shorter = Graph(classic.lexicon.edit(add=bridge), classic.rules)
    after = refill(shorter, calendar)
    assert moved(calendar, after) == [day.date for day in calendar if shorter.par(day.start, day.target) < 5]
    assert day.date in moved(calendar, after)
    assert {day.par for day in after} <= {5, 6}


@quiet
@pytest.mark.parametrize(
    "options",
    [
        {"cooldown": 10, "weekday_bands": [2, 2, 1, None, 3, 3, 3], "edges": [100, 1000]},
        {"need_familiar_route": True, "avoid": ["think", "might", "thing"], "theme": "food"},
        {"par": 4, "max_shared_letters": 1, "words": Lexicon.default(20)},
    ],
)
def test_extend_keeps_the_settings_through_a_save(english, options):
    first = Calendar.load(io.StringIO(schedule(english, MONDAY, 10, **options).dumps("csv")))
    word = extend(english, first, 30).days[-1].start
    longer = extend(english, first.veto(word), 30)
    assert (longer.days[:10], [day.date for day in longer]) == (first.days, [on(n) for n in range(40)])
    assert not any(clash(*days, options.get("cooldown")) for days in combinations(longer, 2))
    filters = {name: options[name] for name in options.keys() - {"cooldown", "weekday_bands", "avoid", "theme"}}
    eligible = ladders.eligible_pairs(english, **filters)
    for day in longer.days[10:]:
        row = eligible[eligible["start"].isin(pair(day)) & eligible["target"].isin(pair(day))]
        wanted = options.get("weekday_bands", range(1, 8))[day.date.weekday()]
        assert row["band"].item() == day.band == (wanted or day.band)
        assert not pair(day) & {word, *options.get("avoid", ())}
    if "theme" in options:
        fits = [
            Vectors.default().closeness(one.words, "food").mean()
            for one in (longer, extend(english, first, 30, theme=None))
        ]
        assert fits[0] > fits[1] + 0.03


def test_extend_says_when_the_words_run_out(english):
    year = schedule(english, MONDAY, cooldown=None)
    with pytest.raises(ImpossibleError, match="no word twice, .*365 days.*cooldown="):
        extend(english, year, 365)
    longer = extend(english, year, 120, cooldown=365)
    assert not any(clash(*days, 365) for days in combinations(longer, 2))
    assert (longer.settings.cooldown, longer.undo()) == (365, year)


def test_a_second_year_needs_no_option(english, year):
    longer = extend(english, year, 365)
    assert 90 <= longer.settings.gap <= year.settings.gap
    assert not any(clash(*days, longer.settings.gap) for days in combinations(longer, 2))
    assert sum(day.relatedness < 0.6 for day in longer) < 15


def test_words_begin_to_return_before_a_nightly_extension_runs_weak(english):
    calendar = schedule(english, MONDAY, 350, cooldown=None)
    calendar = replace(calendar, settings=replace(calendar.settings, cooldown="auto"))
    for _ in range(30):
        calendar = extend(english, calendar, 1)
    assert calendar.settings.gap >= 120 and min(day.relatedness for day in calendar.days[350:]) >= 0.6


def test_a_calendar_remembers_the_editors_changes_to_its_words(english, month):
    gone, blocked = list(month.words[:20]), list(month.words[20:])
    week = schedule(Graph(english.lexicon.edit(remove=gone, block=blocked)), MONDAY, 7)
    reopened = Calendar.load(week.dumps("csv"))
    assert audit(english, reopened).empty and refill(english, reopened) is reopened
    for later in (extend(english, reopened, 21), schedule(english, on(7), 21, verdicts=reopened)):
        printed = {word for day in later for route in day.examples for word in route}
        assert printed.isdisjoint(month.words) and later.word_edits == week.word_edits
    with pytest.warns(WordlabWarning, match="counted on other words"):
        refill(Graph(Lexicon.default(60)), month)
    assert refill(Graph(english.lexicon.edit(unblock=blocked)), reopened).word_edits["unblock"] == blocked
    assert refill(Graph(english.lexicon.edit(familiar=blocked)), reopened).word_edits["block"] == blocked


def test_extend_with_a_cooldown_keeps_good_pairs_for_its_last_days(english):
    longer = extend(english, schedule(english, MONDAY, 28, cooldown=60), 224)
    assert not any(clash(*days, 60) for days in combinations(longer, 2))
    early, late = longer.to_frame()["similarity"][28:].to_numpy().reshape(2, -1).mean(axis=1)
    assert late > early - 0.015


def test_a_messy_calendar_from_elsewhere(file):
    graph = Graph(Lexicon.default(35), Rules.preset("classic", length=4))
    rows = "04.01.2027;COLD;WARM;a|05.01.2027;xxxx;tail;b|05.01.2027;head;tail;c|"
    rows += "06.01.2027;cold;core;d|08.01.2027;ugly;cute;e"
    with pytest.warns(WordlabWarning, match="more than one puzzle"):
        before = Calendar.load(file("Date;From;To;Note\n" + rows.replace("|", "\n"), "theirs.csv"))
    with pytest.warns(WordlabWarning, match=r"taken out: xxxx to tail \(2027-01-05\)"):
        after = refill(graph, before)
    assert list(ladders.compare(before, after)["change"]) == ["removed", "added", "replaced"]
    assert [day.extra.get("Note") for day in after] == ["a", "c", "d", None, "e"]
    assert {day.par for day in after.days[3:]} <= {day.par for day in after.days[:3]}
    assert (len(after.words), after.undo()) == (9, before)
    assert "error" not in set(audit(graph, after)["severity"])
    assert moved(after, refill(graph, after, cooldown=None)) == [on(2)]
    with pytest.warns(WordlabWarning, match="taken out"):
        assert on(3) not in refill(graph, before, fill_gaps=False)
    with pytest.raises(WordlabError, match=r"Rules\(length=4\)"):
        refill(Graph(graph.lexicon), before)


def test_a_pair_changed_in_a_spreadsheet_is_rated_again(english, month):
    other = alternatives(english, month, MONDAY).iloc[3]
    typed = replace(month, days=[replace(month.days[0], start=other.start, target=other.target), *month.days[1:]])
    assert refill(english, typed).days == swap(english, month, MONDAY, other).days


def test_alternatives_are_the_best_that_fit(english, month):
    date = on(9)
    best = alternatives(english, month, date, top=2)
    calendar = month.veto(best["start"][0]).veto([best["target"][1], best["start"][1]])
    busy = {best["start"][0], *(word for day in month if day.date != date for word in pair(day))}
    spent = {pair(month[date]), pair(best.iloc[1])}
    rows = ladders.eligible_pairs(english).query("band == 3")
    free = {pair(row): row.relatedness for row in rows.itertuples() if not pair(row) & busy and pair(row) not in spent}
    table = alternatives(english, calendar, date, top=8)
    offered = [pair(row) for row in table.itertuples()]
    assert len(set(offered)) == 8 and [free[one] for one in offered] == table["relatedness"].tolist()
    assert table["relatedness"].min() >= sorted(free.values())[-50]  # among the best, those that climb come first

    swapped, third = swap(english, calendar, date, 2), table.iloc[2]
    assert (moved(month, swapped), swapped[date].start, swapped[date].target) == ([date], third.start, third.target)
    assert swap(english, calendar, date, (third.target, third.start))[date].start == third.target
    assert audit(english, swapped, ignore="no-familiar-route vetoed").empty


def test_a_pin_stays_and_the_others_make_way(english, month):
    taken = month[on(20)]
    with pytest.warns(WordlabWarning, match=f"also on {on(20)}. A refill gives"):
        pinned = pin(english, month, on(1), taken.target.upper(), taken.start)
    assert (pinned[on(1)].band, pinned.to_frame()["pinned"].sum()) == (7, 1)
    after = refill(english, pinned)
    assert (moved(pinned, after), complaints(english, after)) == ([on(20)], [])
    assert moved(after, refill(english, after.unpin(on(1)))) == [on(1)]
    with pytest.warns(WordlabWarning, match="past 3 empty days"):
        later = pin(english, month, on(31), "ought", "speak")
    assert len(refill(english, later)) == 32


def test_two_words_of_different_days_are_no_pair(month):
    with pytest.warns(WordlabWarning, match="veto each by itself"):
        month.veto([month.days[0].start, month.days[1].start])


def test_freezing_never_thaws(month):
    frozen = month.freeze(on(10))
    assert frozen.freeze(on(3)) is frozen
    assert (month.freeze("2099-01-01").frozen_until, frozen.unfreeze().frozen_until) == (on(27), None)
    with pytest.warns(WordlabWarning, match="nothing was frozen"):
        assert month.freeze("2026-01-04") is month


@pytest.mark.parametrize(
    "edit, message",
    [
        (lambda g, c: swap(g, c.freeze(on(5)), on(5)), "frozen"),
        (lambda g, c: pin(g, c.freeze(on(5)), on(2), "ought", "speak"), "frozen"),
        (lambda g, c: swap(g, pin(g, c, on(5)), on(5)), "is pinned"),
        (lambda g, c: swap(g, c, on(99)), "outside the calendar"),
        (lambda g, c: swap(g, c, on(6), "ought speak"), "not among the alternatives"),
        (lambda g, c: swap(g, c, on(5), -1), "choice must be"),
        (lambda g, c: pin(g, c, on(5), "ought"), "both start and target"),
        (lambda g, c: pin(g, c, on(5), "ought", "spaek"), "Did you mean"),
        (lambda g, c: pin(g, c, on(5), "ought", "ought"), "both the start and the target"),
        (lambda g, c: pin(g, c.veto("speak ought", "dull"), on(5), "ought", "speak"), "dull.*Lift the veto"),
        (lambda g, c: pin(g, c, on(5), value=3), "measure of your own"),
        (lambda g, c: c.veto("one two three"), "one at a time"),
        (lambda g, c: c.veto(c.days[0].start, c.days[0].target), "two words as one list"),
        (lambda g, c: refill(g, Calendar([*c, Day("2072-02-01", "ought", "speak")])), "first and last date"),
        (lambda g, c: c.veto("r2d2"), "no word"),
        (lambda g, c: c.unveto("might"), "no veto"),
        (lambda g, c: c.unpin(on(1)), "not pinned"),
        (lambda g, c: c.undo(), "no edit to undo"),
        (lambda g, c: c.veto("might").undo(2), "from 0 to 1"),
        (lambda g, c: refill(g, c, cooldwon=3), "Did you mean 'cooldown'"),
        (lambda g, c: refill(Graph(g.lexicon, "classic"), c), "other rules"),
        (lambda g, c: refill(c, g), "graph must be"),
        (lambda g, c: replace(c, settings={"cooldown": 3}), "must be a Settings"),
        (lambda g, c: extend(g, c, 0), "days must be"),
        (lambda g, c: extend(g, Calendar([]), 7), "no last day"),
        (lambda g, c: extend(g, replace(c, settings=ladders.Settings(vectors="glove.txt")), 7), "glove.txt. Pass"),
    ],
)
def test_refusals(english, month, edit, message):
    with pytest.raises(WordlabError, match=message):
        edit(english, month)


def test_a_table_of_pairs_must_be_given_again(english, month):
    table = ladders.eligible_pairs(english, allow_inflected=True).query("similarity < 0.3")
    calendar = schedule(english, MONDAY, 7, pairs=table, maximise="similarity")
    assert refill(english, calendar) is calendar
    with pytest.raises(WordlabError, match="Pass it as pairs="):
        extend(english, calendar, 7)
    assert all(day.similarity < 0.3 for day in extend(english, calendar, 7, pairs=table))
    assert complaints(english, extend(english, month, 14, pairs=table)) == []


@quiet
def test_a_countdown(english):
    advent = ladders.countdown(english, "2027-12-01")
    assert [english.count_routes(day.start, day.target) for day in advent] == list(range(24, 0, -1))
    assert (len(advent.words), complaints(english, advent)) == (48, [])
    loaded = Calendar.load(io.StringIO(advent.dumps()))
    mended = refill(english, loaded.veto(advent.days[0].start).veto(advent.days[-1].start))
    assert ([day.routes for day in mended], len(moved(advent, mended))) == (list(range(24, 0, -1)), 2)
    with pytest.raises(WordlabError, match="ends at one route"):
        extend(english, advent, 1)


def test_a_countdown_where_pairs_are_scarce(toy):
    rare = Graph(toy.lexicon.edit(unfamiliar="cat"), toy.rules)
    with pytest.raises(ImpossibleError, match="no pair with exactly 3 routes is free for 2027-01-04"):
        ladders.countdown(toy, MONDAY, 3)
    options = {"par": [2, 3], "max_shared_letters": None}
    with pytest.warns(WordlabWarning, match="may be inflected or unfamiliar"):
        assert [day.routes for day in ladders.countdown(rare, MONDAY, 2, **options)] == [2, 1]
    with pytest.raises(ImpossibleError):
        ladders.countdown(rare, MONDAY, 2, familiar_only=True, **options)
