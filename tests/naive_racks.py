"""Word Play by brute force over every ordering of the tiles, straight from the rules."""

import math
import re
from fractions import Fraction
from itertools import pairwise
from string import ascii_lowercase

POINTS = dict(
    zip(ascii_lowercase, [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10], strict=True)
)
POINTS |= {"ing": 8, "ers": 8, "qu": 10}
BONUS = dict(zip(range(4, 21), [0, 5, 10, 15, 25, 35, 50, 65, 85, 105, 125, 150, 175, 200, 230, 270, 320], strict=True))


def orderings(rack, words, modifiers):
    """Every legal play, as a list of (position, letters). An ordering is left as soon as it spells no word's start."""
    starts = {word[:end] for word in words for end in range(len(word) + 1)}
    alphabet = set("".join(words))

    def readings(tile, laid):
        if tile.face == "*":
            return alphabet
        if tile.face == "=":
            return [laid[-1][1]] if laid and laid[-1][1].isalpha() else []
        return "sz" if tile.face in ("s", "z") and "s-is-z" in modifiers else [tile.face]

    def extend(laid):
        text = "".join(letters for _, letters in laid)
        parts = text.rstrip("!").split("+")
        if len(parts) > 2 or parts[-1] not in starts or not words.issuperset(parts[:-1]):
            return
        shape = "".join("t" if letters.isalpha() else letters for _, letters in laid)
        if re.fullmatch(r"t{4,}(\+t{4,})?!*", shape) and words.issuperset(parts) and len(set(parts)) == len(parts):
            yield laid
        elif "!" in text:
            return
        used = dict(laid)
        for at, tile in enumerate(rack):
            if not tile.locked and at not in used:
                for letters in readings(tile, laid):
                    yield from extend([*laid, (at, letters)])

    return extend([])


def vowels_of(modifiers):
    return set("aeiouéыяю" + "y" * ("y-vowel" in modifiers))


def score(rack, laid, modifiers, emerald="mean", zero_vowels=False, types_off=False, values=POINTS):
    vowels = vowels_of(modifiers)
    tiles, texts, n = [rack[at] for at, _ in laid], [letters for _, letters in laid], len(laid)
    word = "".join(filter(str.isalpha, texts))
    types = [None if types_off else tile.type for tile in tiles]
    spares = 0 if types_off else sum(bool(tile.type) for at, tile in enumerate(rack) if at not in dict(laid))
    points = []
    for tile in tiles:
        own = points[-1] if tile.face == "=" else len(rack) - n if tile.face == "!" else values.get(tile.face, 0)
        points.append(0 if zero_vowels and tile.face in vowels else own + tile.added)
    lucky, chance = 10 if "big-emeralds" in modifiers else 5, Fraction(1, 2 if "lucky-emeralds" in modifiers else 4)
    times = [
        {"mean": chance * lucky + 1 - chance, "worst": 1, "best": lucky}[emerald] if kind == "emerald" else 1
        for kind in types
    ]
    twins = {at + side for at in range(n - 1) for side in (0, 1) if texts[at] == texts[at + 1] and texts[at].isalpha()}

    bonus, length_bonus, final, played = 0, BONUS[n], 1, [kind for kind in types if kind]
    for modifier in modifiers:
        name, _, argument = modifier.partition(":")
        tripled = {"second-tile": [1], "fourth-tile": [3], "five-tiles": [0, 4] * (n == 5), "twin-tiles": twins}
        for at in tripled.get(name, []):
            times[at] *= 3
        times[0] *= 5 if name == "vowel-tile" and tiles[0].face in vowels else 1
        length_bonus *= 2 if name == "long-words" else 1
        bonus += int(argument) if name == "bonus" else 10 * (modifier == f"length-bonus:{n}")
        bonus += 20 * {"starts-bonus": word.startswith(argument), "ends-bonus": word.endswith(argument)}.get(name, 0)
        half_more = {
            "no-repeats": len(set(word)) == len(word),
            "double-letter": any(a == b for a, b in pairwise(word)),
            "vowel-pair": any({a, b} <= vowels for a, b in pairwise(word)),
            "vowel-start": word[0] in vowels,
        }
        doubled = {
            "vowel-ends": {word[0], word[-1]} <= vowels,
            "same-ends": word[0] == word[-1],
            "starts-times": word.startswith(argument),
            "ends-times": word.endswith(argument),
            "no-consonant-pair": all({a, b} & vowels for a, b in pairwise(word)),
            "three-vowels": len(set(word) & vowels) >= 3,
            "mostly-vowels": 2 * sum(letter in vowels for letter in word) > len(word),
            "no-e": "e" not in word,
            "spare-specials": spares >= 3,
        }
        final *= Fraction(3, 2) if half_more.get(name) else 2 if doubled.get(name) else 1
        final *= Fraction(argument) if name == "times" else word.count(argument) or 1 if name == "letter-count" else 1
        final *= word.count(argument) if name == "letter-count-zero" else 1
        # The rest are the tests' own modifiers.
        if name == "specials":
            final *= 1 + Fraction(len(played), 2)
        if name == "kinds" and len(set(played)) >= 2:
            final *= len(set(played))
        if name == "cheapest":
            faces = [tile.face if len(tile.face) == 1 and tile.face not in vowels else "" for tile in tiles]
            final *= min((p for p, face in zip(points, faces, strict=True) if face.isalpha()), default=0) or 1
        if name == "goldens" and "golden" in played and "e" not in word:
            bonus, final = bonus + 3 + 7 * played.count("golden"), Fraction(final, 2)
        bonus += points[-1] if name == "last" else 0
        if name == "own":  # an odd number of letters
            odd = len(word) % 2 and n >= 5
            bonus, final, times[-1] = bonus + 7 * odd, Fraction(final, 1 + odd), times[-1] * (1 + 3 * odd)

    word_score = sum(p * t for p, t in zip(points, times, strict=True))
    word_score *= max(1, types.count("golden")) * ((3 if "dot-boost" in modifiers else 2) if types[-1] == "dot" else 1)
    return math.floor((word_score + bonus + length_bonus) * final)


def plays(
    rack,
    words,
    modifiers,
    *,
    max_score=math.inf,
    min_length=4,
    max_length=20,
    prefix="",
    suffix="",
    contains="",
    first=None,
    musts=(),
    vowel_slot=None,
    **scoring,
):
    """(spelled play, its best score), best first and then alphabetical."""
    words = {*words, *("re" + word for word in words if "re-prefix" in modifiers)}
    vowels, best = vowels_of(modifiers), {}
    for laid in orderings(rack, words, modifiers):
        text, positions = "".join(letters for _, letters in laid), [at for at, _ in laid]
        letters = "".join(filter(str.isalpha, text))
        if (
            min_length <= len(laid) <= max_length
            and letters.startswith(prefix)
            and letters.endswith(suffix)
            and contains in letters
            and first in (None, positions[0])
            and set(musts) <= set(positions)
            and (not vowel_slot or (vowel_slot <= len(laid) and rack[positions[vowel_slot - 1]].face in vowels))
            and (points := score(rack, laid, modifiers, **scoring)) <= max_score
        ):
            best[text] = max(points, best.get(text, 0))
    return sorted(best.items(), key=lambda play: (-play[1], play[0]))
