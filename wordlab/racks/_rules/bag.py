"""The bag that racks are drawn from."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._files.source import FileLike, decode, looks_like_file_name, read_source
from wordlab.racks._rules.alphabet import ENGLISH, LETTER, MAX_ALPHABET, SIGNS, WIDE, Alphabet, plain_text
from wordlab.racks._rules.tiles import MAX_ADDED, Rack, RackLike, Tile, as_tile, read_rack, tokens
from wordlab.words._text import language_code

if TYPE_CHECKING:
    import pandas as pd

# The counts of English Scrabble, whose letter values the game shares
_USUAL = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)


class Bag:
    """Tiles and their counts. It is immutable.

    Parameters
    ----------
    tiles : dict or str, optional
        From tile to count, or every tile written out. The game's own bag is not known, so the default is an
        assumption: the 98 letters of English Scrabble.
    values : dict, optional
        From letter to points, for every letter of another alphabet, or for other points than the game's English ones.

    Examples
    --------
    >>> bag = Bag().edit({"*": 2, "S:golden": 3, "Q": 0})
    >>> len(bag), bag["E"]
    (102, 12)
    """

    def __init__(
        self, tiles: Mapping[str | Tile, int] | str | None = None, *, values: Mapping[str, int] | None = None
    ) -> None:
        self._alphabet = alphabet = ENGLISH if values is None else _alphabet(values)
        given = dict(zip(ascii_lowercase, _USUAL, strict=True)) if tiles is None else tiles
        if hasattr(given, "items"):
            counts = _counts(given, alphabet)
        else:
            counts = Counter(as_tile(tile, alphabet) for tile in tokens(given, "A bag", alphabet))
        self._counts = {tile: counts[tile] for tile in sorted(counts, key=str) if counts[tile]}

    @staticmethod
    def load(path: FileLike, *, language: str = "en", encoding: str | None = None) -> Bag:
        """Read the game's customletterbag.txt, from a path, an open file, or text of several lines.

        Each line is a letter, two digits of value and two of count: A0107 is seven As worth 1 each. A file that is not
        Unicode is read in the `encoding`, or in the `language`'s Windows one.

        Examples
        --------
        >>> Bag.load("A0107\\nÑ0801").to_frame()
          tile  count  points
        0    A      7       1
        1    Ñ      1       8
        """
        source = read_source(path)
        text, _ = decode(source, language_code(language), encoding)
        values: dict[str, int] = {}
        counts: Counter[Any] = Counter()
        casing = _casing(text)
        for number, line in enumerate((plain_text(line, casing) for line in text.splitlines()), 1):
            if not line:
                continue
            match = re.fullmatch(rf"({LETTER}|ing|ers|qu|[*!+=])\s*([0-9]{{2}})\s*([0-9]{{2}})", line)
            if not match or not _is_face(match[1]):
                raise WordlabError(
                    f"Line {number} of {source.name} is {brief(line.upper())}. "
                    "Write a letter, two digits of value and two of count, as in A0107."
                )
            if values.setdefault(match[1], int(match[2])) != int(match[2]):
                raise WordlabError(f"Line {number} of {source.name} gives {match[1].upper()} a second value. Keep one.")
            counts[match[1]] += int(match[3])
        if not counts.total():
            raise WordlabError(f"{source.name} has no tiles. Write a line for each letter, such as A0107.")
        return Bag(counts, values=values)

    @property
    def values(self) -> dict[str, int]:
        """The points of each face that a tile can have, whether or not the bag has one."""
        return dict(self._alphabet.faces)

    def rack(self, tiles: RackLike) -> Rack:
        """Read a `Rack` in this bag's letters and values. The bag's counts do not limit it."""
        return read_rack(tiles, self._alphabet)

    def edit(self, counts: Mapping[str | Tile, int]) -> Bag:
        """A new bag in which some tiles have other counts. 0 takes a tile out."""
        edited: dict[Any, int] = {**self._counts, **_counts(counts, self._alphabet)}
        return Bag(edited, values=dict(self._alphabet.values))

    def to_frame(self) -> pd.DataFrame:
        """A row for each different tile: tile, count and points."""
        import pandas as pd

        rows = [(str(tile), count, tile.points) for tile, count in self._counts.items()]
        return pd.DataFrame(rows, columns=["tile", "count", "points"])

    def __getitem__(self, tile: str | Tile) -> int:
        return self._counts.get(as_tile(tile, self._alphabet), 0)

    def __contains__(self, tile: object) -> bool:
        return as_tile(tile, self._alphabet) in self._counts

    def __iter__(self) -> Iterator[Tile]:
        return Counter(self._counts).elements()

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __repr__(self) -> str:
        return f"<Bag of {len(self):,}: {', '.join(f'{count} {tile}' for tile, count in self._counts.items())}>"


BagLike = Bag | Mapping[str | Tile, int] | str | None


def as_bag(bag: BagLike) -> Bag:
    if isinstance(bag, os.PathLike) or looks_like_file_name(bag):
        raise WordlabError(f"`bag` takes a Bag, not a file's name. Read the file with racks.Bag.load({str(bag)!r}).")
    return bag if isinstance(bag, Bag) else Bag(bag)


def _casing(text: str) -> str:
    return "tr" if "İ" in unicodedata.normalize("NFC", text) else "en"


def _is_face(face: str) -> bool:
    return face in (*WIDE, *SIGNS) or (len(face) == 1 and unicodedata.category(face)[0] in "LM")


def _alphabet(given: Any) -> Alphabet:
    if not isinstance(given, Mapping) or not all(isinstance(face, str) for face in given):
        raise WordlabError(f"`values` must be a dict from letter to points, such as {{'Ñ': 8}}, not {brief(given)}.")
    values, casing = {}, _casing("".join(given))
    for name, value in given.items():
        if not _is_face(face := plain_text(name, casing)):
            raise WordlabError(f"{brief(name)} is not one letter. The only wider tiles are ING, ERS and QU.")
        values[face] = _checks.whole_number(f"The value of {name}", value, 0, 0 if face in SIGNS else MAX_ADDED)
    alphabet = Alphabet(tuple(sorted(pair for pair in values.items() if pair[0] not in SIGNS)))
    if not 1 <= len(alphabet.letters) <= MAX_ALPHABET:
        raise WordlabError(f"A bag has 1 to {MAX_ALPHABET} different letters, not {len(alphabet.letters):,}.")
    for face in values:
        if face not in alphabet.faces:
            lacking = _checks.listed([letter.upper() for letter in face if letter not in alphabet.letters])
            raise WordlabError(f"The tile {face.upper()} needs a value for each of its letters. Add {lacking}.")
    return ENGLISH if alphabet == ENGLISH else alphabet


def _counts(given: object, alphabet: Alphabet) -> Counter[Tile]:
    if not hasattr(given, "items") or hasattr(given, "columns"):
        raise WordlabError(f"Give a dict from tile to count, such as {{'E': 12, '*': 2}}, not {brief(given)}.")
    counts: Counter[Tile] = Counter()
    for tile, count in given.items():
        counts[as_tile(tile, alphabet)] += _checks.whole_number(f"The count of {tile}", count, 0, 1_000_000)
    return counts
