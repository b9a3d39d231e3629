"""Tiles, racks, and how they are written."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from string import ascii_lowercase
from typing import Any

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.alphabet import ENGLISH, LETTER, MIRROR, WIDE, WILDCARD, Alphabet
from wordlab.words import Lexicon

TYPES = ("golden", "dot", "emerald", "diamond", "potion", "glass")
LOCKED = "locked"
KEYS = {",": "ing", ".": "ers", "/": "qu"}
MIN_TILES, MAX_TILES, MAX_ADDED = 4, 20, 99_999
DIAMOND_GAIN = 5

_MARKS = r"(?:\+\d+|:[a-z]*)"
_TILE = re.compile(rf"(?P<face>[a-z]+|.)(?:\((?P<plays>{LETTER}+)\))?(?P<marks>{_MARKS}*)", re.ASCII)
_ONE_WIDE = re.compile(rf"(?:ing|ers|qu)(?:\+\d+|:(?:{'|'.join([*TYPES, LOCKED])}))*", re.ASCII)
# Without spaces, a type ends where its name does.
_PACKED = re.compile(rf".(?:\({LETTER}+\))?(?::(?:{'|'.join([*TYPES, LOCKED])})|{_MARKS})*", re.ASCII | re.DOTALL)


@dataclass(frozen=True)
class Tile:
    """One tile of a `Rack`. ``str`` writes it as a rack reads it.

    Parameters
    ----------
    face : str
        A letter, "ing", "ers", "qu", or one of ``* ! + =``.
    added : int
        The points that upgrades have added.
    type : str or None
        "golden", "dot", "emerald", "diamond", "potion" or "glass".

    Examples
    --------
    >>> Rack("k+5:golden")[0].points
    10
    """

    face: str
    added: int = 0
    type: str | None = None
    locked: bool = False
    _alphabet: Alphabet = field(default=ENGLISH, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        face = self._alphabet.read(self.face) if isinstance(self.face, str) else None
        if face not in self._alphabet.faces:
            raise _unknown_tile(str(self.face), self._alphabet)
        if self.type is not None and self.type not in TYPES:
            raise _unknown_type(str(self.type))
        object.__setattr__(self, "face", face)
        object.__setattr__(self, "added", _checks.whole_number("A tile's added points", self.added, 0, MAX_ADDED))
        object.__setattr__(self, "locked", _checks.flag("locked", self.locked))

    @property
    def points(self) -> int:
        """Its value and its added points."""
        return self._alphabet.faces[self.face] + self.added

    def __str__(self) -> str:
        return written(self)

    def __repr__(self) -> str:
        return f"<Tile {self}>"


def written(tile: Tile, plays: str | None = None) -> str:
    """A tile as text, with the letter that it plays where its face does not tell."""
    standing_in = f"({plays})" if plays and tile.face not in (plays, MIRROR) else ""
    marks = (f"+{tile.added}" if tile.added else "") + (f":{tile.type}" if tile.type else "")
    return tile._alphabet.upper(tile.face) + standing_in + marks + f":{LOCKED}" * tile.locked


@lru_cache(4096)
def read_tile(token: str, alphabet: Alphabet = ENGLISH) -> tuple[Tile, str | None]:
    """A tile, and the letter in its brackets, if it has any."""
    match = _TILE.fullmatch(alphabet.read(token))
    if not match:
        raise _unknown_tile(token, alphabet)
    added, types, locked = 0, [], False
    for mark in re.findall(_MARKS, match["marks"]):
        if mark[0] == "+":
            added += int(mark[1:20])
        elif mark[1:] == LOCKED:
            locked = True
        elif mark[1:] in TYPES:
            types.append(mark[1:])
        else:
            raise _unknown_type(mark[1:])
    if len(types) > 1:
        raise WordlabError(f"{brief(token)} has {len(types)} types, and a tile has one. Keep one of them.")
    face = KEYS.get(match["face"], match["face"])
    return Tile(face, added, types[0] if types else None, locked, _alphabet=alphabet), match["plays"]


def as_tile(tile: object, alphabet: Alphabet | None = None) -> Tile:
    if isinstance(tile, Tile):
        return tile if alphabet is None or alphabet is tile._alphabet else replace(tile, _alphabet=alphabet)
    if not isinstance(tile, str):
        raise WordlabError(f"A tile is text, such as 'E' or 'S:golden', not {brief(tile)}.")
    found, plays = read_tile(tile, alphabet or ENGLISH)
    if plays:
        raise WordlabError(f"{brief(tile)} says what it plays, as only a play does. In a rack, write {found}.")
    return found


def _unknown_tile(token: str, alphabet: Alphabet) -> WordlabError:
    text = alphabet.read(token[:100])
    face = re.match(r"[^\W\d_]+|.?", text)[0]  # type: ignore[index]
    bare = "".join(c for c in unicodedata.normalize("NFD", face) if c in ascii_lowercase)
    if types := difflib.get_close_matches(text, [*TYPES, LOCKED], n=1, cutoff=0.8):
        return WordlabError(f"{brief(token)} is no tile. A type follows its tile and a colon, as in 'S:{types[0]}'.")
    if face in ("?", "_"):
        near = [WILDCARD]
    elif face != text and face in alphabet.faces:
        digits = re.search(r"\d+", text)
        near = [f"{face}+{digits[0]}" if digits else face]
    else:
        near = [name for name in alphabet.faces if sorted(name) == sorted(bare)]
        near = near or difflib.get_close_matches(bare, WIDE.keys() & alphabet.faces, n=1, cutoff=0.6)
    hint = f" Did you mean {near[0].upper()!r}?" if near else ""
    faces = ", ".join([str(alphabet), *(wide.upper() for wide in WIDE if wide in alphabet.faces)])
    fix = " Put spaces between all of the tiles, or none." * (len(text) > 1)
    fix = fix or " For other letters, give a `bag=` that has them." * text.isalpha()
    return WordlabError(f"{brief(alphabet.upper(token))} is no tile.{hint} The tiles are {faces} and * ! + =.{fix}")


def _unknown_type(name: str) -> WordlabError:
    names = [*TYPES, LOCKED]
    near = difflib.get_close_matches(name[:100], names, n=1, cutoff=0.5)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return WordlabError(f"{brief(name)} is no type of tile.{hint} The types are {', '.join(names)}.")


def tokens(tiles: object, name: str = "A rack", alphabet: Alphabet = ENGLISH) -> list:
    """The tiles of a list, or of text in either form."""
    if isinstance(tiles, Tile):
        return [tiles]
    if not isinstance(tiles, str):
        if not isinstance(tiles, Iterable) or isinstance(tiles, bytes | set | frozenset | Lexicon):
            raise WordlabError(f"{name} is text, such as 'ETAOIN*' or 'QU ING E+5 S:golden', not {brief(tiles)}.")
        return _checks.several(name, tiles)
    spaced, text = tiles.split(), alphabet.read(tiles)
    return spaced if len(spaced) != 1 or _ONE_WIDE.fullmatch(text) else _PACKED.findall(text)


class Rack(Sequence[Tile]):
    """Up to 20 tiles, in order. Every function that takes a rack takes its text too.

    Write "ETAOIN*", in which ``, . /`` stand for ING, ERS and QU; or with spaces, "QU ING E+5 S:golden *".

    Examples
    --------
    >>> rack = Rack("S/AD,")
    >>> rack
    <Rack S QU A D ING>
    >>> rack.after([0, 1, 2, 3])
    <Rack ING>
    """

    def __init__(self, tiles: RackLike) -> None:
        found = tokens(tiles)
        if len(found) > MAX_TILES:
            raise WordlabError(f"A rack holds up to {MAX_TILES} tiles, not {len(found):,}. Take some away.")
        self._tiles = tuple(map(as_tile, found))

    def after(self, positions: Iterable[int], *, diamond_gain: int = DIAMOND_GAIN) -> Rack:
        """The tiles left once those at these positions, from 0, are played. Each diamond that sat out gains points."""
        played = {
            _checks.whole_number("A position", at, 0, len(self) - 1) for at in _checks.several("positions", positions)
        }
        left = [tile for at, tile in enumerate(self) if at not in played]
        gain = _checks.whole_number("diamond_gain", diamond_gain)
        return Rack([replace(t, added=min(t.added + gain, MAX_ADDED)) if t.type == "diamond" else t for t in left])

    def __getitem__(self, at: Any) -> Any:
        return self._tiles[at]

    def __contains__(self, tile: object) -> bool:
        return (tile if isinstance(tile, Tile) else as_tile(tile, alphabet_of(self))) in self._tiles

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rack) and self._tiles == other._tiles

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Rack {self}>"

    def _repr_html_(self) -> str:
        return tiles_html(
            (tile._alphabet.upper(tile.face), tile.points, tile.type or LOCKED * tile.locked) for tile in self
        )


RackLike = str | Rack | Iterable[str | Tile]


def alphabet_of(tiles: object) -> Alphabet:
    """That of the bag which these tiles came from."""
    held = tiles if isinstance(tiles, Rack | list | tuple) else ()
    return next((tile._alphabet for tile in held if isinstance(tile, Tile)), ENGLISH)


def read_rack(tiles: RackLike, alphabet: Alphabet) -> Rack:
    return Rack([as_tile(tile, alphabet) for tile in tokens(tiles, alphabet=alphabet)])


def as_rack(tiles: RackLike, alphabet: Alphabet) -> Rack:
    rack = read_rack(tiles, alphabet)
    if not rack:
        raise WordlabError("The rack has no tiles. Give some, such as 'ETAOINSHRDLCUMW*'.")
    return rack


def tiles_html(tiles: Iterable[tuple[str, int, str]]) -> str:
    """Tiles in a row, from their faces, points and captions."""
    box = "display:inline-block;min-width:2.6em;margin:2px;padding:3px 4px;border:1px solid #888;border-radius:5px"
    cells = (
        f'<span style="{box};text-align:center;vertical-align:top;line-height:1.25">'
        f'<b style="font-size:1.35em">{escape(face)}</b><sub>{points}</sub>'
        f"<br><small>{escape(caption) or '&nbsp;'}</small></span>"
        for face, points, caption in tiles
    )
    return f"<div>{''.join(cells)}</div>"
