import io
import json
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import naive
import pytest

from wordlab import GaveUpError, ImpossibleError, Lexicon, UnknownWordError, WordlabError, WordlabWarning, grids, plots
from wordlab._errors import collect_warnings
from wordlab.grids import BoardCalendar, Grid

ENGLISH, MONDAY = Lexicon.default(), "2027-01-04"


@pytest.fixture(scope="module")
def fortnight():
    return grids.schedule(ENGLISH, MONDAY, 14)


def test_every_board_keeps_the_promises(fortnight):
    table = fortnight.to_frame()
    assert list(table["band"]) == [1, 2, 3, 4, 5, 6, 7] * 2
    assert table["required"][:7].is_monotonic_increasing and table["required"][7:].is_monotonic_increasing
    assert table["longest"].is_unique and table["longest"].str.len().min() >= 8
    for day, board in zip(fortnight, table["board"], strict=True):
        least, most = fortnight.bands[day.band]
        split = grids.split_words(board, ENGLISH)
        assert least <= len(day.required) <= most
        assert day.required == tuple(sorted(split["word"][split["required"]]))
        assert day.bonus == tuple(sorted(split["word"][~split["required"]]))
        assert all(ENGLISH.is_familiar(word) and ENGLISH.suits(word) for word in day.required)
        paths = [path for word in day.required for path in naive.snaking_paths(day.grid.rows, word, qu=True)]
        assert len({cell for path in paths for cell in path}) == 16
        assert grids.rate(day.grid, ENGLISH, samples=0)["blocked"] == 0
        assert all(ENGLISH.suits(word, "general") for word in day.bonus)
        assert not [
            word for word in day.bonus if word[:-1] in day.required and word[-1] == "s" and ENGLISH.is_inflected(word)
        ]
    assert fortnight.words()["days"].sum() == table["required"].sum() + table["bonus"].sum()


def test_a_seed_gives_the_same_days_and_a_calendar_goes_on_as_it_began(fortnight):
    assert grids.schedule(ENGLISH, MONDAY, 9).extend(ENGLISH, 5).days == fortnight.days
    assert grids.schedule(ENGLISH, MONDAY, 1, seed=1)[MONDAY].grid != fortnight[MONDAY].grid
    assert grids.schedule(ENGLISH, MONDAY, 2, **vars(fortnight.settings)).days == fortnight.days[:2]


def test_a_blocked_word_is_kept_off_though_the_list_lacks_it():
    clean = Lexicon.default(20).edit(remove=["tea", "ten", "eat"], block=["tea", "ten", "eat"])
    for day in grids.schedule(clean, MONDAY, 7, rows=3, cols=4, weekday_bands=None):
        assert day.grid.shape == (3, 4) and not any(grids.contains(day.grid, w, True) for w in ("tea", "ten", "eat"))


@pytest.mark.parametrize(
    "word, reason",
    [
        *[("faeces", "unsuitable"), ("miens", "seldom written|unfamiliar"), ("rared", "seldom|unfam")],
        *[("anti", "part of a word"), ("wanna", "slang"), ("shes", "a contraction"), ("centre", "not American")],
        *[("knelt", "$"), ("braver", "$"), ("salter", "seldom written"), ("ergo", "seldom written")],
        *[("bleat", "$"), ("cobweb", "$"), ("nope", "slang"), ("thou", "old-fashioned")],
        *[("semis", "a form of semi"), ("otter", "$"), ("gnat", "$"), ("hoses", "$"), ("center", "$")],
    ],
)
def test_which_words_are_required(word, reason):
    assert grids.split_words([word], ENGLISH).set_index("word")["reason"].str.match(reason)[word]


def test_the_editor_splits_a_board_otherwise():
    split = grids.split_words("mi/en", ENGLISH, require="MIEN", bonus=["mine"]).set_index("word")
    assert split["required"].to_dict() == {"mien": True, "mine": False}
    assert "rared" in grids.split_words(["rared"], ENGLISH.edit(familiar="rared")).query("required")["word"].tolist()
    assert not grids.split_words(["hoses"], ENGLISH, bonus="hose")["required"].any()
    assert grids.split_words(["centre"], ENGLISH, spelling="british").query("required")["word"][0] == "centre"
    with pytest.warns(WordlabWarning, match="on no board: mienn"):
        grids.split_words("mi/en", ENGLISH, require="mienn")


def test_moves_hold_for_one_day_or_for_all_and_for_later_days(fortnight):
    words = fortnight.words()
    out, into = words["word"][0], words[~words["required"]]["word"].iloc[0]
    with collect_warnings():
        moved = fortnight.move(require=into, bonus=out.upper())
        once = fortnight.move(bonus=out, date=words["first"][0])
    later = moved.extend(ENGLISH, 7)
    assert all(out not in day.required and into not in day.bonus for day in later)
    assert [day.grid for day in moved] == [day.grid for day in fortnight]
    assert sum(one != other for one, other in zip(once, fortnight, strict=True)) == 1 and not once.settings.bonus
    with pytest.warns(WordlabWarning) as warnings:
        broken = fortnight.move(bonus=fortnight[MONDAY].required[1:], date=MONDAY)
    assert "a cell in no required word: 2027-01-04" in str(warnings[0].message)
    assert "outside the band" in str(warnings[1].message)
    assert [one.grid == other.grid for one, other in zip(broken.refill(ENGLISH), fortnight, strict=True)] == [False] + [
        True
    ] * 13


def test_a_swap_changes_one_day(fortnight):
    once = fortnight.swap(ENGLISH, "2027-01-06")
    again = once.swap(ENGLISH, "2027-01-06", contains="snow sleigh")
    assert len({calendar["2027-01-06"].grid for calendar in (fortnight, once, again)}) == 3
    assert {"snow", "sleigh"} <= set(again["2027-01-06"].required) and again["2027-01-06"].band == 3
    assert again.days[3:] == fortnight.days[3:] and again.settings == fortnight.settings
    assert again.pins == (again["2027-01-06"].date,) and again.undo(2) == fortnight
    with pytest.warns(WordlabWarning, match="was made on bundled English"):
        fortnight.swap(Lexicon.default(20), MONDAY)


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
def test_files(fortnight, tmp_path, suffix):
    edited = replace(fortnight.freeze("2027-01-06").pin("2027-01-09"), history=())
    fortnight.save(path := tmp_path / f"boards.{suffix}")
    edited.save(path)
    assert BoardCalendar.load(path) == edited
    with pytest.warns(WordlabWarning, match="held work that this save lacks"):
        fortnight.save(path)


@pytest.mark.parametrize("name", ["v1.json", "v1.csv", "v2.json", "v2.csv"])
def test_every_sample_opens_and_goes_on(root, name):
    sample = BoardCalendar.load(root / f"tests/samples/board-calendar-{name}")
    assert "quarter" in sample["2027-01-05"].required and BoardCalendar.load(sample.dumps()) == sample
    assert sample.extend(ENGLISH, 1).days[:-1] == sample.days
    if name == "v2.json":
        assert sample.frozen_until and not sample.undo(len(sample.history)).frozen_until


def test_a_studios_own_boards(fortnight):
    theirs = BoardCalendar.load(
        "Date;Grid;Note\n13.1.2027;PERS LATG SINE TERS;ask legal\n14.1.2027;catsorenwildspot;\n"
    )
    assert theirs["2027-01-14"].grid.rows == ("cats", "oren", "wild", "spot") and "2027-01-15" not in theirs
    assert BoardCalendar.load('{"2027-01-14": ["cats", "oren", "wild", "spot"]}\n\n#').days == theirs.days[1:]
    with pytest.raises(WordlabError, match="words of 2027-01-13.* are not known"):
        theirs.dumps("js")
    rated = theirs.rate(ENGLISH, min_length=3, audience="any").freeze("2027-01-14")
    assert "cat" in rated["2027-01-14"].required and "CAT" in rated and len(rated.extend(ENGLISH, 1)) == 3
    with pytest.warns(WordlabWarning, match="holds the puzzles"):
        assert "legal" not in rated.dumps("js")
    retyped = BoardCalendar.load(
        fortnight.dumps("csv").replace(fortnight.to_frame()["board"][0], "cats/oren/wild/spot", 1)
    )
    assert not retyped[MONDAY].required and retyped.days[1:] == fortnight.days[1:]
    assert plots.calendar(theirs).axes and plots.calendar(fortnight, "band").axes


def test_the_editors_blocks_stay_with_the_calendar(fortnight):
    common = list(fortnight.words()["word"][:8])
    with pytest.raises(WordlabError, match="blocked or suits no audience is on 2027"):
        replace(fortnight, word_edits={"block": common}).dumps("js")
    clean = BoardCalendar.load(fortnight.freeze(MONDAY).refill(ENGLISH.edit(block=common)).dumps())
    assert clean[MONDAY] == fortnight[MONDAY]
    assert not {word for day in clean.extend(ENGLISH, 7).days[1:] for word in day.required + day.bonus} & {*common}


def test_boards_without_accents():
    spanish = Lexicon(["canción", "papá", "papa", "año", "ano"], "es")
    assert grids.boggle("can/oic/nxx", spanish).empty
    assert grids.boggle("can/oic/nxx", spanish, accents=False)["word"].tolist() == ["canción"]
    assert grids.score_boards(["pápa", "añox"], spanish, accents=False).tolist() == [1, 1]
    words = [word.replace("ea", "éa") for word in Lexicon.default(20)]
    french = (
        Lexicon(words, "fr")
        .with_familiarity(dict.fromkeys(words, 1), familiar_from=1)
        .edit(familiar=words, uninflected=words)
    )
    week = grids.schedule(french, MONDAY, 7, accents=False, audience="general")
    assert "é" in "".join(week.words()["word"]) and "é" not in "".join(week.to_frame()["board"])
    assert BoardCalendar.load(week.dumps()) == week


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_game_imports_the_module(root, tmp_path):
    sample = BoardCalendar.load(root / "tests/samples/board-calendar-v1.json")
    sample.save(tmp_path / "boards.mjs")
    script = "import {puzzleFor} from './boards.mjs'; console.log(JSON.stringify(puzzleFor(new Date(2027, 0, 5))))"
    puzzle = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=tmp_path))
    assert puzzle["required"] == list(sample["2027-01-05"].required)
    assert all(naive.snaking_paths(puzzle["cells"], word) for word in puzzle["required"])


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda saved: saved.update(format_version=3), "Upgrade wordlab"),
        (lambda saved: saved.update(format="wordlab-calendar"), "a calendar of ladders"),
        (lambda saved: saved.update(days=7), "wrong kind"),
        (lambda saved: saved.pop("settings"), "lacks 'settings'"),
        (lambda saved: saved["days"][0]["required"].append("zzzz"), "2027-01-04 does not hold zzzz"),
        (lambda saved: saved["days"][0]["bonus"].extend(saved["days"][0]["required"]), "both required and bonus"),
        (lambda saved: saved["days"][0]["grid"].pop(), "does not hold"),
    ],
)
def test_a_damaged_file(fortnight, change, message):
    change(saved := json.loads(fortnight.dumps()))
    with pytest.raises(WordlabError, match=message):
        BoardCalendar.load(io.StringIO(json.dumps(saved)))


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda _: grids.schedule(ENGLISH, MONDAY, required=(30, 33)), WordlabError, "seven counts"),
        (lambda _: grids.schedule(ENGLISH, MONDAY, rows=9), WordlabError, "4 to 64 cells"),
        (lambda _: grids.schedule(ENGLISH, MONDAY, weekday_bands=[8] * 7), WordlabError, "from 1 to 7"),
        (lambda _: grids.schedule(ENGLISH, MONDAY, require="tear", bonus="tear"), WordlabError, "Keep each word"),
        (lambda _: grids.schedule(ENGLISH, MONDAY, longest_familiar=17), ImpossibleError, "longest_familiar"),
        (lambda _: grids.schedule(Lexicon(["cat"]), MONDAY), ImpossibleError, "min_length"),
        (lambda _: grids.schedule(Lexicon(["otter"]), MONDAY), GaveUpError, "2027-01-04, in band 1: .*1 required word"),
        (lambda days: days["2026-01-01"], WordlabError, "from 2027-01-04"),
        (lambda days: days.move(bonus="qqqq"), UnknownWordError, "not on any board"),
        (lambda days: days.swap(ENGLISH, MONDAY, contains="elf"), WordlabError, "from 4 letters"),
        (lambda days: days.freeze(MONDAY).swap(ENGLISH, MONDAY), WordlabError, "is frozen"),
        (lambda days: days.extend(ENGLISH, 1, rows=5), WordlabError, "An option"),
        (lambda days: days.refill(ENGLISH, aim=0.5), WordlabError, "needs a calibration"),
        (lambda days: days.save("boards.pdf"), WordlabError, "End the name"),
    ],
)
def test_bad_requests(fortnight, call, error, message):
    with pytest.raises(error, match=message):
        call(fortnight)


def test_the_largest_and_richest_board_is_made():
    (day,) = grids.schedule(ENGLISH, "2027-01-08", 1, rows=8)
    assert day.band == 5
    assert not [
        word for word in day.bonus if word[:-1] in day.required and word[-1] == "s" and ENGLISH.is_inflected(word)
    ]


def test_a_list_in_another_script():
    spelling = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")
    words = [word.translate(spelling) for word in Lexicon.default(20)]
    lexicon = (
        Lexicon(words, "ru")
        .with_familiarity(dict.fromkeys(words, 1), familiar_from=1)
        .edit(familiar=words, uninflected=words)
    )
    with pytest.raises(WordlabError, match="audience="):
        grids.schedule(lexicon, MONDAY, 3)
    week = grids.schedule(lexicon, MONDAY, 3, audience="general")
    assert BoardCalendar.load(io.StringIO(week.dumps())) == week
    assert not Counter(week[MONDAY].longest) - Counter("".join(Grid(week[MONDAY].grid).rows))
