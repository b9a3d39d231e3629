"""The words of a lexicon as arrays, with a signature of the letters that each one needs."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab._checks import counted, listed
from wordlab._errors import warn
from wordlab._runtime.compiled import kernel
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES
from wordlab.words import Lexicon

MAX_LETTERS = 3 * MAX_TILES
# One bit for each letter's first and second use in a word, and twelve for the commonest further ones
BITS = np.zeros((26, MAX_LETTERS + 1), np.uint64)
for _bit, (_letter, _use) in enumerate(
    [(letter, use) for use, letters in enumerate([range(26), range(26)]) for letter in letters]
    + [(ord(letter) - 97, use) for use, letters in [(2, "esiantrol"), (3, "esi")] for letter in letters]
):
    BITS[_letter, _use] = 1 << _bit


class Index(NamedTuple):
    """Words in alphabetical order."""

    letters: np.ndarray  # 0 to 25, all words run together
    starts: np.ndarray
    signatures: np.ndarray

    def word(self, number: int) -> str:
        return (self.letters[self.starts[number] : self.starts[number + 1]] + 97).tobytes().decode()


_indexes: WeakKeyDictionary[Lexicon, dict[tuple[bool, ...], tuple[Index, list[str]]]] = WeakKeyDictionary()


def index_key(request: Request) -> tuple[bool, ...]:
    return request.familiar_only, request.allow_blocked, "re-prefix" in request.rules


def index_for(lexicon: Lexicon, request: Request, quiet: bool = False) -> Index:
    kept, key = _indexes.setdefault(lexicon, {}), index_key(request)
    if key not in kept:
        kept[key] = _choose(lexicon, *key)
    index, foreign = kept[key]
    if foreign and not quiet:
        warn(f"Tiles spell only A to Z, which leaves out {counted(len(foreign), 'word')}: {listed(foreign)}.")
    return index


def _choose(lexicon: Lexicon, familiar_only: bool, allow_blocked: bool, re_prefix: bool) -> tuple[Index, list[str]]:
    blocked = frozenset() if allow_blocked else lexicon._blocked_words()
    words = [word for word in (lexicon.filter(familiar=True) if familiar_only else lexicon) if word not in blocked]
    foreign = [word for word in words if not word.isascii()]
    if re_prefix:
        words = sorted({*words, *("re" + word for word in words)} - blocked)
    return build([word for word in words if MIN_TILES <= len(word) <= MAX_LETTERS and word.isascii()]), foreign


def build(words: list[str]) -> Index:
    letters = np.frombuffer("".join(words).encode(), np.uint8) - np.uint8(97)
    starts = np.zeros(len(words) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, words), np.int64, len(words)), out=starts[1:])
    return Index(letters, starts, _signatures(letters, starts, BITS))


@kernel
def _signatures(letters: np.ndarray, starts: np.ndarray, bits: np.ndarray) -> np.ndarray:
    signatures, uses = np.zeros(len(starts) - 1, np.uint64), np.zeros(26, np.int64)
    for word in range(len(signatures)):
        uses[:] = 0
        for letter in letters[starts[word] : starts[word + 1]]:
            signatures[word] |= bits[letter, uses[letter]]
            uses[letter] += 1
    return signatures
