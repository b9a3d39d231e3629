"""What hides a word in the letters of another: the counts behind `Player.sees`, for every link at once."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

import numpy as np

from wordlab._errors import WordlabError
from wordlab._runtime.compiled import kernel, popcount
from wordlab.ladders._network.compact import Links

# All are 0 for a change in place, and for a letter that is only added or dropped.
HURDLES = (
    "reordered",  # 1 if any letter that stays must change its place
    "moved",  # the fewest letters to pick up and put elsewhere
    "parted",  # the breaks between neighbours: 2 for each, or 1 where the two only change places
    "displaced",  # the letters that stay, but not in their places
    "vowel_first",  # 1 if the word starts with a vowel, and the shown one with another letter
)
MOST_LETTERS = 64  # a word's places are the bits of one number
_VOWELS = frozenset("aeiouyæøœıаеиоуыэюяіїєαεηιουω")  # in other scripts, no letter counts as one


def vowels(alphabet: Sequence[str]) -> np.ndarray:
    return np.array([unicodedata.normalize("NFD", letter)[0] in _VOWELS for letter in alphabet])


def hurdles(links: Links, alphabet: Sequence[str], spelled: np.ndarray) -> np.ndarray:
    """[hurdle, link]. A short word's row of `spelled` ends in negative numbers."""
    if spelled.shape[1] > MOST_LETTERS:
        raise WordlabError(f"Difficulty is measured for words of up to {MOST_LETTERS} letters. Use shorter words.")
    opens = vowels(alphabet) & (np.array(alphabet) != "y")  # a first Y is a consonant
    return _count(links, spelled.astype(np.uint32), (spelled >= 0).sum(axis=1), opens)


@kernel
def _count(links: Links, spelled: np.ndarray, lengths: np.ndarray, opens: np.ndarray) -> np.ndarray:
    found = np.zeros((len(HURDLES), len(links.others)), np.int8)
    places, none, one = np.zeros(len(opens), np.uint64), np.uint64(0), np.uint64(1)
    for shown in range(len(spelled)):
        for at in range(lengths[shown]):
            places[spelled[shown, at]] |= one << np.uint64(at)
        for link in range(links.start[shown], links.start[shown + 1]):
            word = links.others[link]
            # Each has a bit for every place of the shown word, which is cleared once it has been matched.
            letters = pairs = either_way = in_order = ~none
            in_place = before = none
            for at in range(lengths[word]):
                here = places[spelled[word, at]]
                in_place |= here & (one << np.uint64(at))
                match = here & letters
                letters ^= match & -match
                match = before & (here >> one) & pairs
                pairs ^= match & -match
                match = (before & (here >> one) | here & (before >> one)) & either_way
                either_way ^= match & -match
                match = here & in_order  # Hyyrö's recurrence for the longest common subsequence
                in_order = (in_order + match) | (in_order - match)
                before = here
            kept = np.int64(popcount(~letters))
            moved, displaced = kept - np.int64(popcount(~in_order)), kept - np.int64(popcount(in_place))
            if moved or (displaced and lengths[word] == lengths[shown]):
                found[0, link], found[1, link], found[3, link] = 1, moved, displaced
                found[2, link] = np.maximum(0, 2 * (kept - 1) - np.int64(popcount(~pairs) + popcount(~either_way)))
                found[4, link] = opens[spelled[word, 0]] and spelled[word, 0] != spelled[shown, 0]
        for at in range(lengths[shown]):
            places[spelled[shown, at]] = none
    return found
