import json
import re

import pytest

from wordlab import ImpossibleError, Lexicon, WordlabError, WordlabWarning
from wordlab.ladders import Calendar, Day, Game, Graph, Rules, Settings, save_game
from wordlab.ladders._game.text import LANGUAGES

GOOD = Day("2027-01-04", "cat", "dog")


def data_of(path):
    return json.loads(re.search('application/json">(.*)</script>', path.read_text("utf-8"))[1])


def test_days_that_cannot_be_played_are_named_and_kept(toy, tmp_path):
    pairs = [("cat", "cow"), ("cat", "elk"), ("cat", "cat"), ("cat", "mouse")]
    days = [GOOD, *(Day(f"2027-01-0{5 + at}", *pair) for at, pair in enumerate(pairs))]
    with pytest.warns(WordlabWarning, match=r"4 days cannot be played.*01-05 \('cow' not.*01-06.*solved.*07.*'mouse'"):
        save_game(toy, Calendar(days), tmp_path / "game.html")
    assert [day["par"] for day in data_of(tmp_path / "game.html")["days"]] == [3, None, None, None, None]


def test_other_warnings(toy, tmp_path):
    for graph, calendar, message in [
        (toy, Calendar([GOOD], wordlist="old.txt", fingerprint="0"), r"other words \(old.txt\)"),
        (Graph(toy.lexicon.edit(block="cot"), toy.rules), Calendar([GOOD]), "no hint.*2027-01-04"),
    ]:
        with pytest.warns(WordlabWarning, match=message):
            save_game(graph, calendar, tmp_path / "game.html")


def test_days_that_may_not_be_published_are_refused(toy, tmp_path):
    retyped = Day(GOOD.date, "cat", "dog", examples=[("cat", "cot", "cog")])
    for graph, calendar in [
        (toy, Calendar([GOOD]).veto("dog")),
        (Graph(toy.lexicon.edit(block="cat"), toy.rules), Calendar([GOOD])),
        (toy, Calendar([retyped])),
        (toy, Calendar([GOOD, Day(GOOD.date, "dog", "cat")])),
    ]:
        with pytest.raises(WordlabError, match="2027-01-04"):
            save_game(graph, calendar, tmp_path / "game.html")
    assert list(tmp_path.iterdir()) == []


def test_hints_avoid_vetoed_words_and_the_page_has_no_notes(toy, tmp_path):
    calendar = Calendar([Day("2027-01-04", "cat", "dog", extra={"editor note": "ask legal"})]).veto("dot", "too dull")
    save_game(toy, calendar, path := tmp_path / "game.html")
    assert data_of(path)["list"]["unoffered"] == "dot"
    assert not re.search("ask legal|too dull", path.read_text("utf-8"))


def test_the_calendars_edits_to_the_words_hold_on_the_plain_list(toy, tmp_path):
    edits = {"add": ["cow"], "remove": ["dot"]}
    calendar = Calendar([GOOD, Day("2027-01-05", "cat", "cow")], word_edits=edits)
    save_game(toy, calendar, plain := tmp_path / "plain.html")
    save_game(Graph(toy.lexicon.edit(**edits), toy.rules), calendar, edited := tmp_path / "edited.html")
    assert data_of(plain) == data_of(edited) and [day["par"] for day in data_of(plain)["days"]] == [3, 2]
    game = Game(toy, calendar=calendar)
    game.open("cat", "dog")
    assert game.play("cot") and not game.play("dot")


def test_a_page_that_was_edited_by_hand_is_copied_first(toy, tmp_path):
    save_game(toy, Calendar([GOOD]), path := tmp_path / "game.html")
    save_game(toy, Calendar([GOOD]), path, title="Another")
    path.write_text(path.read_text("utf-8").replace("</title>", "</title><script>count()</script>"), "utf-8")
    with pytest.warns(WordlabWarning, match="old file is kept"):
        save_game(toy, Calendar([GOOD]), path)


def test_the_example_is_of_plain_and_harmless_words(tmp_path):
    words = Lexicon(["війна", "війни", "вікна", "слова", "слава", "слива", "злива"], "uk")
    calendar = Calendar([Day("2027-01-04", "слова", "злива")], language="uk")
    save_game(Graph(words, "classic"), calendar, tmp_path / "game.html")
    assert sorted(data_of(tmp_path / "game.html")["example"]) == ["слава", "слива"]


def test_a_new_session_keeps_a_copy_of_earlier_plays(toy, tmp_path):
    first, second = Game(toy), Game(toy)
    first.open("cat", "dog")
    for word in ("cot", "dot"):
        first.play(word)
        first.save_plays(tmp_path / "plays.json")
    second.open("cat", "dog")
    with pytest.warns(WordlabWarning, match="kept as"):
        second.save_plays(tmp_path / "plays.json")


def test_hints_suit_the_audience(tmp_path):
    graph, path = Graph(Lexicon(["slab", "stab", "star"]), Rules.preset("classic", length=4)), tmp_path / "game.html"
    days = [Day("2027-01-04", "slab", "star")]
    with pytest.warns(WordlabWarning, match="unfit for the audience.*2027-01-04"):
        save_game(graph, Calendar(days), path)
    assert data_of(path)["list"]["unoffered"] == "stab"
    save_game(graph, Calendar(days, settings=Settings(audience="general")), path)
    assert data_of(path)["list"]["unoffered"] == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_bundled_translation_is_whole(language):
    def blanks(phrases):
        return {name: set(re.findall(r"\{(\w+)\}", str(phrase))) for name, phrase in phrases.items()}

    assert blanks(Game.phrases(language)) == blanks(Game.phrases())


def test_a_translation_of_ones_own(file, tmp_path):
    graph, path = Graph(Lexicon(["ami", "amu"], "fr"), Rules(3)), tmp_path / "game.html"
    calendar = Calendar([Day("2027-01-04", "ami", "amu")], language="fr")
    with pytest.warns(WordlabWarning, match="wording is English"):
        save_game(graph, calendar, path)
    with pytest.warns(WordlabWarning, match=r"lacks \d+ phrases"):
        save_game(graph, calendar, path, translation=file("\ufeff{'title': 'Échelle',}", "fr.json"))
    assert (data_of(path)["heading"]["title"], data_of(path)["list"]["text"]["language"]) == ("Échelle", "fr")
    for translation, message in [
        ("fr", "no translation into 'fr'"),
        ({"hnt": "Indice"}, "no phrase 'hnt'.*hint"),
        ({"hint": ""}, "must be text"),
        ({"today": {"other": "x"}}, "must be text"),
        ({"solved": {"one": "x"}}, "needs the plural form 'other'"),
        ({"hint_word": "Essaie {mot}"}, "blank {mot}.*are {word}"),
        (file("[1]", "list.json"), "phrases by name"),
        (file("hint,Indice", "fr.csv"), "not valid JSON"),
    ]:
        with pytest.raises(WordlabError, match=message):
            save_game(graph, calendar, path, translation=translation)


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
