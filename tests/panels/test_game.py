import datetime as dt
import json

import pytest

from wordlab import ImpossibleError, UnknownWordError, WordlabError
from wordlab.ladders import Calendar, Day, Rules
from wordlab.panels import LadderGame


@pytest.fixture
def days():
    return Calendar([Day("2001-01-01", "cat", "dog"), Day("2001-01-03", "dot", "cat")], rules=Rules(3, max_steps=3))


def test_a_cell_plays_and_reads_the_plays(toy, days, root, tmp_path):
    game = LadderGame(toy, days, "2001-01-01", title="Toy")
    assert game.plays["outcome"].tolist() == ["skipped"]
    assert game.play("COT", "cat", "cog").kind == "repeated-word"
    game.play("cog")
    game.back()
    assert game._view.puzzle["play"]["ahead"] == ["cog"]
    assert game.play("dot dog")
    with pytest.raises(WordlabError, match="is over"):
        game.back()
    game._next.click()
    game.give_up()
    assert "Wednesday 2001-01-03: DOT to CAT" in game.message

    game.save_plays(tmp_path / "plays.json")
    saved = json.loads((tmp_path / "plays.json").read_text())
    assert saved["plays"][0] == {
        **{"date": "2001-01-01", "start": "cat", "target": "dog", "chain": ["cat", "cot", "dot", "dog"]},
        "moves": [["cat", "cot"], ["cot", "cog"], ["cot", "dot"], ["dot", "dog"]],
        "refused": [{"word": "cat", "after": "cot", "kind": "repeated-word"}],
        **{"hints": 0, "seconds": 0, "outcome": "solved"},
    }
    assert game.wait().to_dict("records") == [play | {"player": saved["player"]} for play in saved["plays"]]
    assert (saved["title"], Rules(**saved["rules"]), saved["plays"][1]["outcome"]) == ("Toy", toy.rules, "gave-up")
    sample = json.loads((root / "tests/samples/plays-v1.json").read_text(encoding="utf-8"))
    assert (list(saved), list(saved["plays"][0])) == (list(sample), list(sample["plays"][0]))
    with pytest.raises(WordlabError, match="in .json"):
        game.save_plays(tmp_path / "plays.csv")


def test_saving_the_page_tells_of_days_that_cannot_be_played(toy, days, tmp_path):
    game = LadderGame(toy, Calendar([Day("2000-12-31", "cat", "elk"), *days]))
    game.wait()
    for name, begins in [("plays.json", '{"format": "wordlab-plays"'), ("game.html", "<!doctype html>")]:
        game._export.path.value = str(tmp_path / name)
        game._export.button.click()
        game.wait()
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(begins)
    assert "game.html. 1 day cannot be played" in game.message


def test_it_opens_today_or_the_nearest_day(toy, days):
    today = dt.date.today()
    around = [Day(today + dt.timedelta(ahead), "cat", "dog") for ahead in (-2, 0, 2)]
    for calendar, expected in [(around, today), (around[::2], around[2].date), (days, days.days[-1].date)]:
        game = LadderGame(toy, Calendar(calendar))
        assert game.wait()["date"].tolist() == [str(expected)]
        assert ("no puzzle for today" in game.message) == (expected != today)


def test_pairs_days_and_rules_each_keep_their_plays(toy, days):
    game = LadderGame(toy.lexicon, days)
    game.play("cot")
    game.start.value = "cog"
    game.wait()
    game.target.value = "dot"
    game.play("dog")
    assert game.plays[["date", "start", "target"]].to_numpy().tolist() == [
        ["2001-01-03", "dot", "cat"],
        [None, "cog", "dot"],
    ]
    game.max_steps.value = 4
    assert game.plays["outcome"].tolist() == ["skipped"]
    game.max_steps.value, game.date.value = 3, dt.date(2001, 1, 3)
    assert game.play("cat")
    assert game.plays["outcome"].tolist() == ["solved", "unfinished"]


def test_a_late_message_from_the_browser_is_kept_but_an_old_one_is_not(toy, days):
    game = LadderGame(toy, days, "2001-01-01")
    game.play("cot")
    sent = game._view.puzzle
    game._next.click()
    game.wait()
    for revision, seconds in [(3, 9.5), (2, 1.0)]:
        game._view._handle_custom_msg(sent | {"play": sent["play"] | {"revision": revision, "seconds": seconds}}, [])
    assert game.plays["seconds"].tolist() == [9.5, 0]
    assert game._view.puzzle["play"]["start"] == "dot"


def test_what_cannot_be_played(toy, days):
    game = LadderGame(toy, days, "2001-01-02")
    with pytest.raises(WordlabError, match="no puzzle on 2001-01-02"):
        game.play("cot")
    assert game.plays.empty
    game.start.value = "cat"
    for target, error in [("elk", ImpossibleError), ("cat", ImpossibleError), ("cow", UnknownWordError)]:
        game.target.value = target
        with pytest.raises(error):
            game.wait()
    for arguments in [{"date": "2001-01-01"}, {"start": "cat"}, {"calendar": "a.json"}, {"title": None}]:
        with pytest.raises(WordlabError):
            LadderGame(toy, **arguments)


def test_the_page_of_a_pair(toy, monkeypatch):
    game, files = LadderGame(toy, start="cat", target="dog"), []
    game.wait()
    monkeypatch.setattr(game._export._downloads, "send", lambda file, buffers: files.append(buffers[0].decode()))
    game._export._downloads._handle_custom_msg({"token": "1", "format": "html"}, [])
    game.wait()
    assert f'"date": "{dt.date.today()}", "start": "cat", "target": "dog", "par": 3' in files[0]
