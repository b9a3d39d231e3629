"""Words as rows of letter numbers, and how alike two of them look. Arrays of word numbers broadcast."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wordlab.words._text import letters

NO_LETTER = -1  # fills the row of a word that is shorter than the longest


def spell_out(words: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The letters in use, and each word as a row of their numbers."""
    if (text := "".join(words)).isascii():
        cells: Sequence[Sequence[str]] = words
        codes = np.frombuffer(text.encode(), np.uint8)
        used = np.bincount(codes) > 0
        alphabet, numbers = list(map(chr, np.flatnonzero(used))), (np.cumsum(used) - 1)[codes]
    else:
        cells = list(map(letters, words))
        found, numbers = np.unique([letter for word in cells for letter in word], return_inverse=True)
        alphabet = found.tolist()
    lengths = np.fromiter(map(len, cells), np.int64, len(words))
    spelled = np.full((len(words), lengths.max()), NO_LETTER)
    spelled[np.arange(lengths.max()) < lengths[:, None]] = numbers
    return alphabet, spelled


def letter_sets(spelled: np.ndarray) -> np.ndarray:
    """Each word's set of letters as a row of bits, however large the alphabet."""
    has = np.zeros((len(spelled), 64 * (spelled.max() // 64 + 1)), bool)
    np.put_along_axis(has, np.where(spelled == NO_LETTER, spelled[:, :1], spelled), True, axis=1)
    return np.packbits(has, axis=1).view(np.uint64)


def in_common(sets: np.ndarray, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The size of the overlap of two rows of `letter_sets`."""
    return sum((np.bitwise_count(bits[words] & bits[others]) for bits in sets.T), np.zeros((), np.int8))


def edit_distance(spelled: np.ndarray, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Levenshtein's: the fewest letters to change, add or drop. Passing over `NO_LETTER` is free."""
    mine, theirs = ([place[side] for place in spelled.T.astype(np.int32)] for side in (words, others))
    row = [np.int8(0)]
    for other in theirs:
        row.append(row[-1] + (other != NO_LETTER))
    for letter in mine:
        dropped = letter != NO_LETTER
        above, row = row, [row[0] + dropped]
        for at, other in enumerate(theirs):
            skipping = np.minimum(above[at + 1] + dropped, row[at] + (other != NO_LETTER))
            row.append(np.minimum(skipping, above[at] + (letter != other)))
    return np.asarray(row[-1])
