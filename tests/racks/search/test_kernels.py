"""The search against brute force over every ordering."""

import random
import re
from dataclasses import replace
from itertools import cycle, islice

import naive_racks
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from wordlab import Lexicon, racks
from wordlab.racks import Rack, Tile
from wordlab.racks._rules.modifiers import examples
from wordlab.racks._rules.request import as_request
from wordlab.racks._rules.tiles import TYPES
from wordlab.racks._search.encoding import encode_rack
from wordlab.racks._search.index import words_for
from wordlab.racks._search.search import _Search

PIECES = [*"aeeoysszrtk", "ing", "ers", "qu"]
OWN = {
    "own": {"when": lambda word: len(word) % 2, "tiles": range(5, 21),
            "bonus": 7, "times": 0.5, "tile_times": 4, "slots": -1},
    "specials": {"per": "special", "times_each": 0.5},
    "kinds": {"per": "special-type", "at_least": 2, "times": 0, "times_each": 1},
    "cheapest": {"per": "lowest-consonant-point", "times": 0, "times_each": 1},
    "goldens": {"when": "no-e", "per": "golden", "bonus": 3, "bonus_each": 7, "times": 0.5},
    "last": {"per": "last-tile-point", "bonus_each": 1},
    "lucky-emeralds": {"emerald_chance": 0.5},
    "big-emeralds": {"emerald_times": 10},
}  # fmt: skip
NAMES = [*examples(), "times:0.5", "times:1.1", "length-bonus:5", "letter-count:e", "ends-times:s", *OWN]
# 59 letters, of which the last have the highest codes
FOREIGN = dict(
    zip("abcdefghijklmnopqrstuvwxyzéабвгдежзийклмнопрстуфхцчшщъыьэюя", cycle([3, 0, 1, 12, 2]), strict=False)
)


def puzzle(rng, size, alphabet=PIECES, bag=racks.Bag()):  # noqa: B008
    """A rack, and words made mostly from its tiles so that there is much to play."""
    letters = rng.choices(alphabet, k=size)
    specials = rng.choices("*==!!+", k=rng.choice([0, 1, 1, 2, 3])) + ["+"] * (size >= 9)
    faces = (specials + letters)[:size]
    pieces, words = faces[len(specials) :] or ["a"], set()
    for _ in range(rng.randint(2, 9)):
        word = rng.sample(pieces, min(len(pieces), rng.choice([3, 4, 4, 4, 5, 6])))
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randrange(len(word))
            word.insert(at, word[at] if rng.random() < 0.6 else rng.choice(alphabet))
        words.add("".join(word))
    if "+" in faces:
        halves = [rng.sample(half, len(half)) for half in (pieces[::2], pieces[1::2]) for _ in range(2)]
        words |= {"".join(half + half[-1:] * (4 - len(half))) for half in halves if half}
    faces += [letter for face in faces if len(face) > 1 and rng.random() < 0.4 for letter in face][:3]
    rng.shuffle(faces)
    typed = rng.choice([0, 0.3, 0.9])
    rack = [
        replace(
            bag.rack([face])[0],
            added=rng.choice([0, 0, 0, 1, 5, 20]),
            type=rng.choice(TYPES[:4]) if rng.random() < typed else None,
            locked=rng.random() < 0.03,
        )
        for face in faces
    ]
    return Rack(rack), sorted(words), rng.choices(NAMES, k=rng.choice([0, 1, 3, 6]))


def options(rng, rack, words):
    """The same options for wordlab and for brute force."""
    joined = "".join(rng.choices(words, k=2))
    cut = rng.randrange(len(joined))
    choices = {
        "max_score": rng.choice([rng.randint(0, 60), rng.randint(40, 400)]),
        "min_length": rng.randint(4, 6),
        "max_length": rng.randint(6, 10),
        "prefix": joined[: rng.choice([1, 2, 7])],
        "suffix": joined[-rng.choice([1, 2, 7]) :],
        "contains": joined[cut : cut + 3],
        "emerald": rng.choice(["worst", "best"]),
        "vowel_slot": rng.randint(1, 6),
        "zero_vowels": True,
        "types_off": True,
    }
    ours = {name: value for name, value in choices.items() if rng.random() < (0.35 if name == "max_score" else 0.08)}
    theirs, free = dict(ours), [tile for tile in rack if not tile.locked]
    if free and rng.random() < 0.1:
        ours["first_tile"] = rng.choice(free)
        theirs["first"] = rack.index(ours["first_tile"])
    if free and rng.random() < 0.1:
        ours["must_play"] = [rng.choice(free)]
        theirs["musts"] = [rack.index(ours["must_play"][0])]
    return ours, theirs


def is_small(rack, words, names, most):
    """Brute force would spend most of its time on the few racks with very many orderings."""
    return not any(islice(naive_racks.orderings(rack, set(words), names), most, None))


def held(names):
    return [racks.Modifier(name, **OWN[name]) if name in OWN else name for name in names]


# A seed cannot be shrunk to a simpler case.
@settings(max_examples=2 * settings.default.max_examples, phases=[Phase.generate])
@given(st.integers(0, 2**32), st.sampled_from([5, 6, 7, 8, 9, 10, 11]), st.sampled_from([1, 3, None]))
def test_the_best_plays_are_those_of_brute_force(seed, size, top):
    rng = random.Random(seed)
    bag = racks.Bag("A", values=FOREIGN) if seed % 4 == 1 else racks.Bag()
    rack, words, names = puzzle(rng, size, [*"éeыыsszяюй", "ing"] if seed % 4 == 1 else PIECES, bag)
    assume(is_small(rack, words, names, 1000))
    ours, theirs = options(rng, rack, words)
    ours["bag"], theirs["values"] = bag, naive_racks.POINTS | (FOREIGN if seed % 4 == 1 else {})
    found = racks.solve(rack, Lexicon(words), top, held(names), **ours)
    assert (
        list(zip(found["word"], found["score"], strict=True)) == naive_racks.plays(rack, words, names, **theirs)[:top]
    )
    for play in found.head(3).itertuples():
        assert [str(rack[at]) for at in play.positions] == [re.sub(r"\(.\)", "", t) for t in play.tiles.split()]
        for given_as in (play.tiles, play.word):
            scored = racks.score(given_as, rack, Lexicon(words), held(names), **ours)
            assert (scored.word, scored.score, scored.tiles) == (play.word, play.score, play.tiles)


@pytest.mark.parametrize("seed", range(25))
def test_the_top_of_many_pairs_is_the_top_of_them_all(seed):
    """With words enough for deep trees. A search for every play can rule out none, and is checked above."""
    rng = random.Random(seed)
    rack = [
        Tile(c, rng.choice([0, 0, 7, 50]), rng.choice([None, None, *TYPES[:3]])) for c in rng.sample("aeeiosstrnlk", 10)
    ]
    faces = [tile.face for tile in rack]
    words = Lexicon({"".join(rng.sample([*faces, "y"], rng.choice([4, 4, 5, 6]))) for _ in range(330)})
    rack, names = [*rack, "+", rng.choice("*=!a")], held(rng.choices([n for n in NAMES if n != "own"], k=seed % 7))
    options = rng.choice([{}, {"max_score": rng.randint(60, 900)}, {"contains": "sa"}, {"suffix": "e"}])
    found, everything = (racks.plays(rack, words, 4, names, **options), every_score(rack, words, names, options))
    assert [play.score for play in found] == everything


def every_score(rack, words, names, options):
    request = as_request(names, options)
    entries = _Search(words_for(words, request), encode_rack(Rack(rack), request), request, 10**6).run()
    return entries["score"][:4].tolist()


@settings(max_examples=settings.default.max_examples // 3, phases=[Phase.generate])
@given(st.integers(0, 2**32), st.sampled_from([4, 5, 6, 7, 9]))
def test_swaps_are_those_of_trying_each_tile_and_letter(seed, size):
    rng = random.Random(seed)
    rack, words, names = puzzle(rng, size)
    assume(is_small(rack, words, names, 40))
    cap = rng.choice([10**6, rng.randint(10, 150)])
    to, best = "aeszk", {}
    before = max((score for _, score in naive_racks.plays(rack, words, names, max_score=cap)), default=-1)
    for at in (at for at, tile in enumerate(rack) if not tile.locked):
        for letter in to:
            swapped = [*rack[:at], Tile(letter), *rack[at + 1 :]]
            for word, score in naive_racks.plays(swapped, words, names, max_score=cap, musts=[at]):
                best[word] = max(score, best.get(word, 0))
    expected = sorted(((w, s) for w, s in best.items() if s > before), key=lambda play: (-play[1], play[0]))

    advice = racks.swaps(rack, Lexicon(words), 4, held(names), to=to, max_score=cap)
    assert list(zip(advice["word"], advice["score"], strict=True)) == expected[:4]
    for row in advice.itertuples():
        swapped = [*rack[: row.position], Tile(row.letter), *rack[row.position + 1 :]]
        assert racks.score(row.tiles, swapped, modifiers=held(names)).score == row.score == row.gain + max(before, 0)
