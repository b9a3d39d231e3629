"""A save loses no work, an export publishes nothing unfit, and other games' calendars are read as meant."""

import io
import json
from dataclasses import replace

import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, ladders
from wordlab._files.write import BACKUPS
from wordlab.ladders import Calendar, Day

pytestmark = pytest.mark.filterwarnings("ignore:.*(steps? of undo|holds the puzzles)")
ROUTE = ("cold", "cord", "card", "ward", "warm")
RATED = Day("2027-01-04", "cold", "warm", 4, 1, 2, 0.5, (ROUTE,), aim=0.8, predicted=0.79)
DAYS = Calendar([RATED, Day("2027-01-05", "head", "tail")])
FORMATS = pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])


def from_json(data, **options):
    return Calendar.load(io.StringIO(json.dumps(data)), **options)


@FORMATS
@pytest.mark.parametrize(
    "edited",
    [
        DAYS.freeze("2027-01-04"),
        DAYS.veto("mink"),
        DAYS.pin("2027-01-05"),
        DAYS.approve("2027-01-05"),
        replace(DAYS, word_edits={"block": ["mink"]}),
        replace(DAYS, days=(RATED, Day("2027-01-05", "lead", "gold"))),
        replace(DAYS, days=(replace(RATED, extra={"note": "fun"}), DAYS.days[1])),
    ],
    ids=["freeze", "veto", "pin", "approval", "block", "pair", "note"],
)
def test_edits_that_a_save_lacks_are_kept(tmp_path, suffix, edited):
    DAYS.save(path := tmp_path / f"year.{suffix}")
    edited.save(path)
    with pytest.warns(WordlabWarning, match=f"kept as .*{BACKUPS}"):
        DAYS.save(path)
    (copy,) = (tmp_path / BACKUPS).iterdir()
    assert replace(Calendar.load(copy), history=()) == replace(edited, history=())


@FORMATS
def test_saving_over_ones_own_earlier_state_is_quiet(english, tmp_path, suffix):
    path = tmp_path / f"year.{suffix}"
    for seed in (1, 2):
        ladders.schedule(english, "2027-01-04", days=3 + seed, seed=seed).save(path)
    Calendar.load(path).veto("mink", "_x005F_x000D_").freeze("2027-01-04").save(path)
    assert Calendar.load(path).vetoes[0].reason == "_x005F_x000D_"
    ladders.swap(english, Calendar.load(path).unveto("mink").freeze("2027-01-05"), "2027-01-06").save(path)
    assert list(tmp_path.iterdir()) == [path]


@FORMATS
def test_aims_are_saved_and_not_published(suffix):
    content = DAYS.dumps(suffix)
    assert Calendar.load(io.BytesIO(content) if suffix == "xlsx" else content) == DAYS
    assert DAYS.to_frame().loc[0, ["aim", "predicted"]].tolist() == [0.8, 0.79]
    assert "0.79" not in DAYS.dumps("js")


@pytest.mark.parametrize(
    "calendar, message",
    [
        (DAYS.veto("tail"), "vetoed word or pair is on 2027-01-05"),
        (replace(DAYS, word_edits={"block": ["cold"]}), "blocked word is the start or the target on 2027-01-04"),
        (Calendar([Day("2027-01-06", "cold", min(Lexicon.default()._blocked_words()))]), "blocked.*2027-01-06"),
        (Calendar([replace(RATED, target="worm")]), "retyped on 2027-01-04"),
    ],
)
def test_an_unfit_day_is_not_published(calendar, message):
    with pytest.raises(WordlabError, match=message):
        calendar.dumps("js")


def test_a_veto_spares_frozen_days_and_takes_out_examples():
    assert "cold" in DAYS.veto("cold").freeze("2027-01-04").dumps("js")
    assert "card" in DAYS.dumps("js") and "card" not in DAYS.veto("card").dumps("js")


@pytest.mark.parametrize("examples", [" ".join(ROUTE), ""])
def test_a_retyped_pair_loses_the_old_pairs_figures(examples):
    retyped = Calendar.load(DAYS.dumps("csv").replace("cold,warm", "lead,gold").replace(" ".join(ROUTE), examples))
    assert retyped.days[0] == Day("2027-01-04", "lead", "gold", aim=0.8, extra={"retyped from": "cold warm"})
    with pytest.raises(WordlabError, match="retyped on 2027-01-04"):
        retyped.dumps("js")


def test_a_retyped_table_that_is_rated_again_is_saved_quietly(tmp_path):
    classic = ladders.Graph(Lexicon(["lead", "load", "goad", "gold"]), ladders.Rules(4, "substitute"))
    saved = ladders.rate(classic, Calendar([Day("2027-01-04", "lead", "goad")]), edges=[5]).dumps("csv")
    (path := tmp_path / "days.csv").write_text(saved.replace("lead,goad", "lead,gold"))
    ladders.rate(classic, Calendar.load(path)).save(path)
    assert list(tmp_path.iterdir()) == [path] and Calendar.load(path).days[0].par == 3


@pytest.mark.parametrize(
    "fields",
    [
        {"optimalSteps": 4, "solution": ROUTE},
        {"OPTIMALSTEPS": 4, "BESTPATH": ROUTE},
        {"moves": 4, "path": "COLD > CORD > CARD > WARD > WARM"},
        {"min_moves": "4", "steps": ROUTE[1:-1]},
        {"par": 4, "solutions": [ROUTE[1:]]},
    ],
)
def test_another_games_figures(fields):
    (day,) = from_json([{"date": "2027-01-04", "startWord": "cold", "endWord": "warm", "id": 7} | fields])
    assert (day.par, day.examples, day.extra) == (4, (ROUTE,), {"id": "7"})


@pytest.mark.parametrize(
    "data",
    [
        {"2027-01-04": {"start": "cold", "target": "warm"}},
        {"version": 2, "puzzles": {"2027-01-04": ["cold", "warm"]}},
        {"target": "WARM", "2027-01-04": "COLD"},
        {"target": "warm", "days": [{"date": "2027-01-04", "word": "cold"}], "tags": ["a"]},
    ],
)
def test_json_of_other_shapes(data):
    assert from_json(data).days == (Day("2027-01-04", "cold", "warm"),)


@pytest.mark.parametrize(
    "text, target",
    [("Target: WARM\ndate,word\n2027-01-04,cold", None), ("date,start\n2027-01-04,cold", "WARM")],
)
def test_one_fixed_target(text, target):
    assert Calendar.load(text, target=target).days == (Day("2027-01-04", "cold", "warm"),)


@pytest.mark.parametrize(
    "stamp, zone",
    [
        ("2027-01-03T23:00:00.000Z", "Europe/Berlin"),
        ("Sun, 03 Jan 2027 23:00:00 GMT", "Europe/Berlin"),
        ("2027-01-03T18:30:00+00:00", "Asia/Kolkata"),
        ("2027-01-04T17:00:00Z", "UTC"),
        ("2027-01-04T05:00:00Z", None),
        ("2027-01-04T23:00:00+01:00", None),
    ],
)
def test_midnight_in_utc(stamp, zone):
    days = [{"date": stamp, "start": "cold", "target": "warm"}]
    assert "2027-01-04" in from_json(days, timezone=zone)
    if zone:
        with pytest.raises(WordlabError, match="midnight that starts the next day.*timezone="):
            from_json(days)
