"""The game's JavaScript against Python: the move check, and the routes that hints follow."""

import random
import unicodedata
from itertools import product

import pytest

from wordlab import Lexicon
from wordlab.ladders import Graph, Move, Rules
from wordlab.ladders._game.page import script
from wordlab.ladders._game.words import offered_words
from wordlab.ladders._game.words import word_list as game_list
from wordlab.ladders._graph import index_of
from wordlab.words._text import letters, upper

pytestmark = pytest.mark.browser

ALPHABETS = {
    "en": "abcde",
    "de": "aäsßö",
    "tr": "iığsş",
    "uk": ["и", "й", "ї", "ґ", "м'я"],
    "el": "σςαάο",
    "he": "כךמםא",
    "hi": ["क", "कि", "स्ते", "क्ष", "मं"],
    "th": ["น้ำ", "ก", "า", "ดี", "ทำ"],
    "fa": ["م", "ی", "ه\u200cر", "ا", "ن"],
    "ca": ["l", "l·l", "a", "à", "f"],
    "ja": ["ガ", "カ", "パ", "ッ", "ー"],
    "yo": ["e", "ẹ", "ẹ́", "é", "𐐨"],
}
RULES = [
    Rules(3, move, distinct, pure, cap)
    for move, distinct, pure, cap in product(["anagram", "substitute"], [True, False], [True, False], [3, None])
]
RULES += [
    Rules((2, 3), ["substitute", "add-drop"], distinct_letters=False, max_steps=3),
    Rules((2, 3), "add-drop"),
    Rules(3, ["substitute", Move("reverse", lambda word: [word[::-1]])], max_steps=3),
    Rules(3, max_steps=2, longer_routes=True),
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {ord("カ"): "ｶ", ord("ガ"): "ｶﾞ"}
MODULE = """\
import { Guide } from "./guide.js";
import { Referee } from "./referee.js";
Object.assign(window, { Guide, Referee });
"""


@pytest.fixture(scope="module")
def page(chromium):
    page = chromium.new_page()
    page.add_script_tag(content=script(MODULE), type="module")
    page.wait_for_function("'Referee' in window")
    yield page
    page.close()


def word_list(graph):
    return game_list(graph, offered_words(graph, None), {})


def made_up(rng, language, share):
    every = ["".join(word) for length in (2, 3) for word in product(ALPHABETS[language], repeat=length)]
    return Lexicon(rng.sample(every, int(share * len(every))), language)


def judge(page, graph, cases):
    """The JavaScript's kind and folded word, for each chain and the text typed after it."""
    code = """([list, cases]) => {
        const referee = new Referee(list);
        return cases.map(([chain, text]) => [referee.checkNext(chain, referee.fold(text)).kind, referee.fold(text)]);
    }"""
    return page.evaluate(code, [word_list(graph), cases])


def walk(rng, graph, most):
    chain = [rng.choice(graph.words)]
    for _ in range(rng.randint(0, most)):
        if onward := [word for word in graph.neighbors(chain[-1]) if word not in chain]:
            word = rng.choice(onward)
            chain += [word] if graph.check_move(chain[-1], word) else []
    return chain


def attempt(rng, graph, chain, alphabet):
    """A word near the chain, in some form that a keyboard could give."""
    spelt = list(letters(rng.choice([chain[-1], chain[-1], rng.choice(chain), rng.choice(graph.words)])))
    for _ in range(rng.randint(0, 2)):
        spelt[rng.randrange(len(spelt))] = rng.choice(alphabet)
    if rng.random() < 0.4:
        rng.shuffle(spelt)
    word = rng.choice(["".join(spelt)] * 4 + graph.neighbors(chain[-1])[:2])
    word = rng.choice([word] * 12 + [word[:-1], word + word[0], f" {word}\xa0", word[:-1] + "1", "\u0301" + word])
    word = rng.choice([word, word, word.upper(), word.title(), upper(word, graph.lexicon.language)])
    word = rng.choice([word] * 4 + [word.translate(FULL_WIDTH), word.replace("'", "’"), word.strip() + "\u200c"])
    return unicodedata.normalize(rng.choice(["NFC", "NFD"]), word)


def compare(page, rng, graph, alphabet, count):
    chains = [walk(rng, graph, graph.rules.max_steps or 5) for _ in range(count)]
    cases = [(chain, attempt(rng, graph, chain, alphabet)) for chain in chains]
    for (chain, text), (kind, folded) in zip(cases, judge(page, graph, cases), strict=True):
        assert (kind, folded) == (graph.check_route([*chain, text]).kind, index_of(graph).fold(text)), (
            graph,
            chain,
            text,
        )
        if len(chain) == 1:
            assert kind == graph.check_move(chain[0], text).kind
        yield kind


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")  # some of the languages have no frequencies
@pytest.mark.parametrize("language", ALPHABETS)
def test_the_move_check_agrees_with_python(page, language):
    rng = random.Random(language)
    lexicon = made_up(rng, language, 0.7)
    kinds = {kind for rules in RULES for kind in compare(page, rng, Graph(lexicon, rules), ALPHABETS[language], 40)}
    assert kinds == {
        *("ok", "wrong-length", "unknown-word", "repeated-letter", "same-word", "pure-anagram"),
        *("too-many-changes", "rearranged", "not-a-move", "repeated-word", "too-many-steps"),
    }


def test_the_move_check_agrees_on_the_bundled_english(page, english):
    kinds = set(compare(page, random.Random(0), english, "abcdefghijklmnopqrstuvwxyz", 2000))
    assert kinds >= {"ok", "unknown-word", "repeated-letter", "too-many-changes", "too-many-steps"}


def finishes(page, graph, cases):
    code = """([list, cases]) => {
        const guide = new Guide(new Referee(list));
        return cases.map((one) => guide.finish(...one));
    }"""
    return page.evaluate(code, [word_list(graph), cases])


def naive_best(graph, chain, target):
    """The fewest unfamiliar words and then steps of any way to finish, by trying every one."""
    lexicon, cap, found, routes = graph.lexicon, graph.rules.max_steps, [], [list(chain)]
    while routes and (cap is None or len(routes[0]) <= cap):
        routes = [[*route, word] for route in routes for word in graph.neighbors(route[-1]) if word not in route]
        found += [route[len(chain) :] for route in routes if route[-1] == target]
        if found and cap is None:
            cap = len(chain) - 1 + len(found[0]) + 2
        routes = [route for route in routes if route[-1] != target and not lexicon.is_blocked(route[-1])]
    return min((cost(lexicon, rest) for rest in found), default=None)


def cost(lexicon, rest):
    return sum(not lexicon.is_familiar(word) for word in rest[:-1]), len(rest)


def test_hints_finish_within_the_cap_in_familiar_words_and_never_by_a_blocked_one(page):
    rng, seen = random.Random(1), set()
    for rules in RULES[:-1]:
        words = made_up(rng, "en", 0.2 if rules.distinct_letters else 0.1)
        lexicon = words.with_familiarity({word: rng.randrange(6) for word in words}, familiar_from=3)
        graph = Graph(lexicon.edit(block=rng.sample(list(words), 3)), rules)
        cases = [(walk(rng, graph, 2), rng.choice(graph.words)) for _ in range(30)]
        cases = [(chain, target) for chain, target in cases if target not in chain]
        for (chain, target), rest in zip(cases, finishes(page, graph, cases), strict=True):
            best = naive_best(graph, chain, target)
            seen.add(best and min(best[0], 1))
            assert (rest and cost(graph.lexicon, rest)) == best, (graph, chain, target)
            if rest:
                assert graph.check_route(chain + rest, target=target)
                assert not any(map(graph.lexicon.is_blocked, rest[:-1]))
    assert seen == {None, 0, 1}


def test_hints_keep_to_the_cap_where_they_can_in_a_game_that_accepts_more(page, toy):
    graph = Graph(toy.lexicon, Rules(3, max_steps=3, longer_routes=True))
    cases = [(["cat"], "dog"), (["dog", "cog", "cot", "dot"], "cat"), (["dot", "dog", "cog"], "cat")]
    assert [rest and len(rest) for rest in finishes(page, graph, cases)] == [3, None, 2]
    assert finishes(page, toy, cases[2:]) == [None]


def test_a_hint_offers_a_name_only_where_nothing_else_solves_the_puzzle(page):
    code = "(list) => new Guide(new Referee(list)).rescue(['cat'], 'dog').route"
    words, rules = ["cat", "cot", "Dot", "dog"], Rules.preset("classic", length=3)
    rare = Lexicon([*words, "cog"]).with_familiarity({"dot": 5, "cog": 0}, familiar_from=3)
    assert [page.evaluate(code, word_list(Graph(one, rules)))[2] for one in (rare, Lexicon(words))] == ["cog", "dot"]


def test_hints_on_a_real_year_are_familiar_wherever_python_finds_that_possible(page, english, year):
    days, familiar = year.days[::12], english.lexicon.is_familiar
    for day, rest in zip(days, finishes(page, english, [([day.start], day.target) for day in days]), strict=True):
        assert english.check_route([day.start, *rest], target=day.target)
        assert all(map(familiar, rest)) == all(map(familiar, english.familiar_route(day.start, day.target)))


@pytest.mark.parametrize(
    "rules, expected",
    [("pick-and-mix-live", ["match", "", "match", "", ""]), ("classic", ["elsewhere", "", "match", "", ""])],
)
def test_a_letter_is_shared_only_as_often_as_the_target_has_it(page, rules, expected):
    code = "(list) => new Referee(list).marks('sleep', 'crest')"
    words = word_list(Graph(Lexicon(["sleep", "crest"]), rules))
    assert page.evaluate(code, words) == expected
