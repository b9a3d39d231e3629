import json
import pickle

import pytest
from click.testing import CliRunner
from hypothesis import given
from small_graphs import REVERSE, games

from wordlab import Lexicon, WordlabError, ladders
from wordlab.cli import main
from wordlab.ladders import Graph, Move, Rules

GROWING = Rules(range(3, 6), ["substitute", "add-drop"], distinct_letters=False, max_steps=None)


def own(function, words="tea eat ate"):
    return Graph(Lexicon(words.split()), Rules(3, Move("mine", function)))


@given(games())
def test_rules_survive_json(game):
    saved = Rules.from_record(json.loads(json.dumps(game[1].to_record())))
    assert (saved, hash(saved), saved.describe()) == (game[1], hash(game[1]), game[1].describe())
    assert pickle.loads(pickle.dumps(saved)) == saved


def test_rules_are_equal_however_they_were_typed():
    assert Rules([5], ["anagram"]) == Rules()
    assert Rules({5, 3, 4}, ("add-drop", "substitute", "add-drop"), False, max_steps=None) == GROWING


def test_a_doubled_letter_is_dropped_in_one_way():
    assert Graph(Lexicon(["seen", "sen", "sin", "skin"]), GROWING).count_routes("seen", "skin") == 1


def test_a_refusal_says_what_a_move_is():
    graph = Graph(Lexicon(["cat", "coast", "tack", "ox"]), GROWING)
    assert {graph.check_move("cat", word).kind for word in ("coast", "tack")} == {"not-a-move"}
    assert "adds or drops one letter" in graph.check_move("cat", "tack").reason
    assert graph.check_move("cat", "ox").reason == "'ox' has 2 letters, not 3 to 5."


@pytest.mark.parametrize(
    "function", [lambda w: w[::-1], lambda w: (w.upper()[::-1], w, ""), {"tap": ["pat"], "pat": ["tap"]}.get]
)
def test_a_function_may_give_its_words_in_any_plain_way(function):
    assert own(function, "tap pat elk").neighbors("tap") == ["pat"]


def test_one_move_may_take_another_back():
    left, right = Move("left", lambda w: [w[1:] + w[0]]), Move("right", lambda w: [w[-1] + w[:-1]])
    assert Graph(Lexicon(["tea", "eat"]), Rules(3, [left, right])).par("eat", "tea") == 1


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: own(lambda w: [w[1:] + w[0]], "tea eat"), "from 'tea' to 'eat', and no move leads back"),
        (lambda: own(lambda w: w[7]), "'mine' fails on 'ate', with IndexError"),
        (lambda: own(lambda w: [list(w)]), "must give strings"),
        (lambda: Move("anagram", str), "a name of its own"),
        (lambda: Move("mine", ["tea"]), "must be a function"),
        (lambda: Rules(move=lambda w: [w]), r"Move\(name, function\)"),
        (lambda: Rules(move=[Move("a", str), Move("a", list)]), "Two moves are named 'a'"),
        (lambda: Rules(move="add-drop"), r"length=range\(3, 6\)"),
        (lambda: Rules(move=[]), "move is empty"),
        (lambda: Rules(range(5, 3)), "length is empty"),
        (lambda: Rules(range(1, 10**12)), "from 1 to 100"),
        (lambda: Rules.from_record({"move": "reverse"}), "must be one of"),
        (lambda: Graph(Lexicon(["ought"]), Rules.from_record(Rules(move=REVERSE).to_record())), "only the name"),
    ],
)
def test_bad_moves(call, message):
    with pytest.raises(WordlabError, match=message):
        call()


def test_a_folder_is_not_resumed_with_another_function(tmp_path):
    rules = own(lambda w: ["tea", "eat", "ate"]).stream_pairs(tmp_path, 1).rules
    assert rules == ladders.PairFolder(tmp_path).rules == own(str).rules
    with pytest.raises(WordlabError, match="other words or moves"):
        own(lambda w: []).stream_pairs(tmp_path, 1)


@pytest.mark.parametrize(
    "options", ["--length 3-5 --move substitute,add-drop", "--length 3,4,5 --move add-drop --move substitute"]
)
def test_commands_take_several_lengths_and_moves(options, tmp_path):
    arguments = ["pairs", str(tmp_path), "--words", "cat,coast", "--rules", "classic", *options.split()]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert ladders.PairFolder(tmp_path).rules == GROWING
    assert ladders.PairFolder(tmp_path).read()["par"].tolist() == [2]
