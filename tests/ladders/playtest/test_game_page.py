import json
import re

import pytest

from wordlab import ImpossibleError, WordlabError, WordlabWarning
from wordlab.ladders import Calendar, Day, Graph, save_game

GOOD = Day("2027-01-04", "cat", "dog")


def test_days_that_cannot_be_played_are_named_and_kept(toy, tmp_path):
    pairs = [("cat", "cow"), ("cat", "elk"), ("cat", "cat"), ("cat", "mouse")]
    days = [GOOD, *(Day(f"2027-01-0{5 + at}", *pair) for at, pair in enumerate(pairs))]
    with pytest.warns(WordlabWarning, match=r"4 days cannot be played.*01-05 \('cow' not.*01-06.*solved.*07.*'mouse'"):
        save_game(toy, Calendar(days), tmp_path / "game.html")
    data = json.loads(re.search('application/json">(.*)</script>', (tmp_path / "game.html").read_text("utf-8"))[1])
    assert [day["par"] for day in data["days"]] == [3, None, None, None, None]


def test_other_warnings(toy, tmp_path):
    for graph, calendar, message in [
        (toy, Calendar([GOOD, Day(GOOD.date, "dog", "cat")]), "only the first of the puzzles on 2027-01-04"),
        (toy, Calendar([GOOD], wordlist="old.txt", fingerprint="0"), r"other words \(old.txt\)"),
        (Graph(toy.lexicon.edit(block="cot"), toy.rules), Calendar([GOOD]), "no hint.*2027-01-04"),
    ]:
        with pytest.warns(WordlabWarning, match=message):
            save_game(graph, calendar, tmp_path / "game.html")


def test_bad_requests_write_nothing(toy, tmp_path):
    path, calendar = tmp_path / "game.html", Calendar([GOOD])
    with pytest.raises(ImpossibleError, match="No day can be played"):
        save_game(toy, Calendar([Day("2027-01-04", "ought", "speak")]), path)
    for arguments, title, message in [
        ((toy, Calendar([]), path), "A", "no days"),
        ((toy, "year.json", path), "A", "must be a Calendar"),
        ((calendar, toy, path), "A", "Graph"),
        ((toy, calendar, tmp_path / "year.json"), "A", "in .html"),
        ((toy, calendar, path), " ", "title must be"),
        ((toy, calendar, path), "\udc80", "title must be"),
    ]:
        with pytest.raises(WordlabError, match=message):
            save_game(*arguments, title=title)
    assert list(tmp_path.iterdir()) == []
