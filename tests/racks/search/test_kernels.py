"""The search against brute force over every ordering."""

import random

import naive_racks
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import Lexicon, racks
from wordlab.racks import Rack, Tile
from wordlab.racks._rules.modifiers import examples
from wordlab.racks._rules.tiles import TYPES, read_tile

PIECES = [*"aeeoysszrtk", "ing", "ers", "qu"]
OWN = racks.Modifier("own", lambda word: len(word) % 2, tiles=range(5, 21), bonus=7, times=0.5, tile_times=4, slots=-1)
NAMES = [*examples(), "times:0.5", "times:1.1", "length-bonus:5", "letter-count:e", "ends-times:s", "own"]


def puzzle(rng, size):
    """A rack, and words made mostly from its tiles so that there is much to play."""
    letters = rng.choices(PIECES, k=size)
    specials = rng.choices("*==!!+", k=rng.choice([0, 1, 1, 2, 3])) + ["+"] * (size >= 9)
    faces = (specials + letters)[:size]
    pieces, words = faces[len(specials) :] or ["a"], set()
    for _ in range(rng.randint(2, 9)):
        word = rng.sample(pieces, min(len(pieces), rng.choice([3, 4, 4, 4, 5, 6])))
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randrange(len(word))
            word.insert(at, word[at] if rng.random() < 0.6 else rng.choice(PIECES))
        words.add("".join(word))
    if "+" in faces:
        halves = [rng.sample(half, len(half)) for half in (pieces[::2], pieces[1::2]) for _ in range(2)]
        words |= {"".join(half + half[-1:] * (4 - len(half))) for half in halves if half}
    faces += [letter for face in faces if len(face) > 1 and rng.random() < 0.4 for letter in face][:3]
    rng.shuffle(faces)
    typed = rng.choice([0, 0.3, 0.9])
    rack = [
        Tile(
            face,
            rng.choice([0, 0, 0, 1, 5, 20]),
            rng.choice(TYPES[:4]) if rng.random() < typed else None,
            rng.random() < 0.03,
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


def held(names):
    return [OWN if name == "own" else name for name in names]


@settings(max_examples=2 * settings.default.max_examples)
@given(st.integers(0, 2**32), st.sampled_from([5, 6, 7, 8, 9, 10, 11]), st.sampled_from([1, 3, None]))
def test_the_best_plays_are_those_of_brute_force(seed, size, top):
    rng = random.Random(seed)
    rack, words, names = puzzle(rng, size)
    ours, theirs = options(rng, rack, words)
    found = racks.solve(rack, Lexicon(words), top, held(names), **ours)
    assert (
        list(zip(found["word"], found["score"], strict=True)) == naive_racks.plays(rack, words, names, **theirs)[:top]
    )
    for play in found.head(3).itertuples():
        assert [str(rack[at]) for at in play.positions] == [str(read_tile(t)[0]) for t in play.tiles.split()]
        for given_as in (play.tiles, play.word):
            scored = racks.score(given_as, rack, Lexicon(words), held(names), **ours)
            assert (scored.word, scored.score, scored.tiles) == (play.word, play.score, play.tiles)


@settings(max_examples=settings.default.max_examples // 2)
@given(st.integers(0, 2**32), st.sampled_from([4, 5, 6, 7, 9]))
def test_swaps_are_those_of_trying_each_tile_and_letter(seed, size):
    rng = random.Random(seed)
    rack, words, names = puzzle(rng, size)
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
