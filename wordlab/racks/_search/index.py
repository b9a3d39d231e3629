"""The words of a lexicon as arrays, and the kernel that picks those which a rack may spell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordlab._checks import counted, listed
from wordlab._errors import warn
from wordlab._runtime.compiled import inner, leaf, popcount
from wordlab.racks._rules.alphabet import Alphabet
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.records import CODES, MAX_LETTERS, NO_LETTER, RackRecord
from wordlab.words import Lexicon

BLOCK, CHUNK = 16, 1024  # words that are ruled out together, and that are picked from at once
USES = 4  # of one letter, that a signature can tell
SURE = 1 << 24  # the chance of a word that is always seen
_KEPT = 8  # indexes of one lexicon


class Index(NamedTuple):
    """A word's number is its alphabetical rank. Its place is its rank by length, the longest first.

    A signature has a bit for each letter of the word, and further bits for repeats of the commoner letters.
    """

    letters: np.ndarray  # codes, with one more after each word
    starts: np.ndarray  # by number
    numbers: np.ndarray  # this and the next two are by place
    lengths: np.ndarray
    signatures: np.ndarray
    blocks: np.ndarray  # the bits that all the signatures of a block have
    bits: np.ndarray  # [code, earlier uses]
    all_letters: int  # a mask
    sight: np.ndarray  # [place, (a hash of the word, the chance of seeing it)]; empty if all are seen


class Words(NamedTuple):
    spellings: Sequence[str]  # by number
    foreign: Sequence[str]  # those that the tiles cannot spell
    arrays: Index


_kept: WeakKeyDictionary[Lexicon, dict[object, Words]] = WeakKeyDictionary()


def words_for(lexicon: Lexicon, request: Request, quiet: bool = False) -> Words:
    kept, alphabet = _kept.setdefault(lexicon, {}), request.alphabet
    key = request.familiar_only, request.allow_blocked, "re-prefix" in request.rules, request.without, alphabet.letters
    words = kept[key] = kept.get(key) or build(_chosen(lexicon, request), alphabet)
    for oldest in list(kept)[:-_KEPT]:
        kept.pop(oldest, None)
    if words.foreign and not quiet:
        warn(
            f"Tiles spell only {alphabet}, which leaves out {counted(len(words.foreign), 'word')}: "
            f"{listed(words.foreign)}. For other letters, give a `bag=` that has them."
        )
    return words


def _chosen(lexicon: Lexicon, request: Request) -> list[str]:
    words = list(lexicon.filter(familiar=True) if request.familiar_only else lexicon)
    barred = request.without if request.allow_blocked else request.without | lexicon._blocked_words()
    words = [word for word in words if word not in barred] if barred else words
    if "re-prefix" in request.rules and {"r", "e"} <= set(request.alphabet.letters):
        return sorted({*words, *("re" + word for word in words)} - barred)
    return words


def build(spellings: list[str], alphabet: Alphabet) -> Words:
    text, foreign = alphabet.spell("\n".join([*spellings, ""])), []
    if (stranger := re.compile(f"[^{alphabet.letters}\n]").search)(text):
        foreign = [word for word in spellings if stranger(alphabet.spell(word))]
        return build(sorted(set(spellings) - set(foreign)), alphabet)._replace(foreign=foreign)
    codes = {ord(letter): code for code, letter in enumerate(alphabet.letters)} | {ord("\n"): NO_LETTER}
    letters = np.frombuffer(text.translate(codes).encode(), np.uint8).copy()
    starts = np.concatenate([[0], np.flatnonzero(letters == NO_LETTER) + 1]).astype(np.int32)
    lengths = np.diff(starts).astype(np.int16) - 1
    numbers = np.argsort(-lengths, kind="stable").astype(np.int32)
    numbers = numbers[(lengths[numbers] >= MIN_TILES) & (lengths[numbers] <= MAX_LETTERS)]

    size, bits = len(alphabet.letters), np.zeros((CODES, USES), np.int64)
    shares = np.bincount(letters[:: 1 + len(letters) // 50_000], minlength=CODES)[:size] / min(len(letters) + 1, 50_000)
    repeats = np.argsort(-np.concatenate([(2 * shares) ** use for use in range(2, USES + 1)]), kind="stable")
    for bit, at in enumerate([*range(size), *(size + repeats).tolist()][:63]):
        bits[at % size, at // size] = 1 << bit
    signatures, blocks = np.zeros(len(numbers), np.int64), np.full(-(-len(numbers) // BLOCK), -1, np.int64)
    everything = np.empty((0, 2), np.uint32)
    index = Index(letters, starts, numbers, lengths[numbers], signatures, blocks, bits, (1 << size) - 1, everything)
    _sign(index, np.zeros(CODES, np.int64))
    return Words(spellings, foreign, index)


@leaf
def _sign(index: Index, uses: np.ndarray) -> None:
    for place in range(len(index.numbers)):
        start, signature = index.starts[index.numbers[place]], 0
        for at in range(start, start + index.lengths[place]):
            signature |= index.bits[index.letters[at], min(uses[index.letters[at]], USES - 1)]
            uses[index.letters[at]] += 1
        for at in range(start, start + index.lengths[place]):
            uses[index.letters[at]] = 0
        index.signatures[place] = signature
        index.blocks[place // BLOCK] &= signature


@inner
def bit_count(mask: int) -> int:
    return np.int64(popcount(np.uint64(mask)))  # type: ignore[return-value]


@inner
def lowest_bit(mask: int) -> int:
    return bit_count((mask & -mask) - 1)


@inner
def pick_words(index: Index, rack: RackRecord, start: int, picked: np.ndarray) -> int:
    """Write the places in a chunk of the words that the rack may spell and the player sees. Return how many."""
    signatures, lacks, jokers, count = index.signatures, rack.lacks, rack.wildcards + rack.mirror_letters, 0
    for block in range(start // BLOCK, min((start + CHUNK) // BLOCK, len(index.blocks))):
        if bit_count(index.blocks[block] & lacks) <= jokers:
            for place in range(np.uint64(block * BLOCK), np.uint64(min((block + 1) * BLOCK, len(signatures)))):
                picked[np.uint64(count)] = place  # an unsigned index is not checked for being negative
                count += bit_count(signatures[place] & lacks) <= jokers
    if not len(index.sight):
        return count
    seen = 0
    for at in range(count):
        word = picked[seen] = picked[at]
        mixed = (index.sight[word, 0] ^ rack.seed) * 0x2545F4914F6CDD1D
        seen += ((mixed ^ mixed >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D >> 40 & SURE - 1) < index.sight[word, 1]
    return seen


@inner
def write_word(index: Index, number: int, text: np.ndarray, at: int) -> int:
    """Put a word's codes into the text, and return where they end."""
    for place in range(index.starts[number], index.starts[number + 1] - 1):
        text[at] = index.letters[place]
        at += 1
    return at
