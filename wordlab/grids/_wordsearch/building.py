"""One word search for one mask and one style, checked by the solver."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.grids._board.grid import Cell, Grid
from wordlab.grids._board.lines import NAMES
from wordlab.grids._solve.hunt import occurrences
from wordlab.grids._wordsearch.difficulty import Style
from wordlab.grids._wordsearch.entries import Entries
from wordlab.grids._wordsearch.filler import make_filler
from wordlab.grids._wordsearch.packing import Packing, open_cells_of, pack, room_in
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.record import Placed
from wordlab.words import Lexicon
from wordlab.words._text import letters

NO_ROOM = "no room was found; use a larger grid, more directions or more attempts"


class Request(NamedTuple):
    """What every try of a puzzle shares."""

    entries: Entries
    pool: Mapping[str, str]
    hidden: str
    leftover: bool
    blocked: frozenset[str]
    language: str
    lexicon: Lexicon | None
    accents: bool
    seed: int
    threads: int | None


def build(
    request: Request, mask: np.ndarray, style: Style, attempts: int, turn: int = 0, hurry: bool = False
) -> Puzzle:
    """With `hurry`, a word that is too long raises an error at once."""

    cells, hidden = [(row, col) for row, col in np.argwhere(mask).tolist()], letters(request.hidden)
    if len(hidden) >= len(cells):
        raise ImpossibleError(
            f"The grid has {counted(len(cells), 'cell')}, which leaves none for words. Use a larger one."
        )
    reserved = {} if request.leftover else {cells[at * len(cells) // len(hidden)]: c for at, c in enumerate(hidden)}
    room = room_in(open_cells_of(mask, reserved)).max(axis=(1, 2)) * (np.array(style.weights) > 0)
    too_long = {
        word: _needs(len(letters(word)), int(room.max()), style, bool(reserved) or not mask.all())
        for word in request.entries.listed
        if len(letters(word)) > room.max()
    }
    if hurry and too_long:
        raise ImpossibleError(f"Too long for the grid: {listed(list(too_long))}.")
    words = [word for word in request.entries.listed if word not in too_long]
    mirrors = _mirrors(words, int(np.minimum(room, np.roll(room, 4)).max()))
    words = [word for word in words if word not in mirrors.values()]
    pool = [word for word in request.pool if len(letters(word)) <= room.max()]
    if request.leftover and (spare := len(cells) - len(hidden) - len(letters("".join([*words, *pool])))) > 0:
        raise ImpossibleError(
            f"The message misses by at least {counted(spare, 'cell')}: the words are too few to cover the rest of the "
            "grid. Give more words or a `pool=`, a longer message, or a smaller grid."
        )

    filler = make_filler(style.filler, [*request.entries.listed], request.language, request.lexicon, request.accents)
    message = request.hidden if request.leftover else ""
    watched = [*sorted(request.blocked), *too_long, *mirrors.values()]
    packing = Packing(
        words, pool, style.weights, frozenset(mirrors), style.overlap, mask, reserved, message, watched, filler
    )
    packed = pack(packing, attempts, [request.seed, turn], request.threads)
    if packed is None:
        raise GaveUpError("The answer's own letters spell a listed or a blocked word. Change it, or use a larger grid.")
    if request.leftover and (len(packed.leftover) != len(hidden) or not packed.places.keys() >= set(words)):
        raise GaveUpError(_missed(len(packed.leftover), len(hidden), [w for w in words if w not in packed.places]))

    texts = {**request.pool, **request.entries.listed}
    placed = [Placed(word, texts[word], row, col, NAMES[way]) for word, (row, col, way) in packed.places.items()]
    placed += [
        Placed(mirror, texts[mirror], *one.path[-1], NAMES[NAMES.index(one.direction) - 4])
        for one in placed
        if (mirror := mirrors.get(one.word))
    ]
    grid, names = Grid(["".join(row) for row in packed.rows], request.language), {one.word for one in placed}
    unplaced = {word: too_long.get(word, NO_ROOM) for word in request.entries.listed if word not in names}
    notes = [*request.entries.notes, *_proofread(grid, placed, request.blocked)]
    if drawn := sorted(names - request.entries.listed.keys()):
        notes.append(f"Drawn from the pool: {', '.join(drawn)}.")
    if others := sorted({grid[cell] for cell in packed.leftover} - {*filler.odds, *hidden}):
        notes.append(f"The filler also uses {', '.join(others)}, where its own letters would have spelled a word.")
    return Puzzle(
        grid,
        tuple(sorted(placed)),
        unplaced=request.entries.refused | unplaced,
        answer_cells=tuple(packed.leftover if request.leftover else reserved),
        notes=tuple(notes),
        settings={
            "attempts": packed.attempts,
            "filler": style.filler,
            "directions": {name: round(weight, 3) for name, weight in zip(NAMES, style.weights, strict=True) if weight},
        },
    )


def _mirrors(words: list[str], room: int) -> dict[str, str]:
    """STOP to POTS. Each can stand just once only if they share their cells, which needs a line open both ways."""
    by_letters = {tuple(letters(word)): word for word in words}
    pairs = ((word, by_letters.get(spelled[::-1], "")) for spelled, word in by_letters.items() if len(spelled) <= room)
    return {word: other for word, other in pairs if word < other}


def _needs(size: int, room: int, style: Style, broken: bool) -> str:
    if broken:
        return f"it needs a line of {size} cells, and the longest that is free has {room}; use a larger grid"
    across, down = (any(style.weights[axis::4]) for axis in (0, 2))
    sides = "rows or columns" if across and down else "columns" if across else "rows" if down else "rows and columns"
    return f"it is too long, and needs at least {size} {sides}"


def _missed(left: int, needed: int, unplaced: list[str]) -> str:
    if unplaced:
        short = counted(max(1, needed + len(letters("".join(unplaced))) - left), "cell")
        return f"The message misses by up to {short}: no room was found for {listed(unplaced)}. Use a larger grid."
    fix = (
        "Give more words, a `pool=` or a longer message" if left > needed else "Use a larger grid or a shorter message"
    )
    off = counted(abs(left - needed), "cell")
    return f"The message misses by {off}: at best {left} are left for its {needed} letters. {fix}."


def _proofread(grid: Grid, placed: list[Placed], blocked: frozenset[str]) -> list[str]:
    """Hunt the finished grid. Whatever stands beside the key must lie inside a listed word, and is noted."""
    own = {one.word: frozenset(one.path) for one in placed}
    through: dict[Cell, list[str]] = {}
    for word, path in own.items():
        for cell in path:
            through.setdefault(cell, []).append(word)
    notes, seen = set(), set()
    for word, cells in occurrences(grid, own.keys() | blocked):
        hosts = [host for host in through.get(cells[0], ()) if own[host].issuperset(cells)]
        if not hosts:
            raise GaveUpError(f"The finished grid spells {word!r} by accident. Try another seed.")
        seen.update([word] if own.get(word) == frozenset(cells) else [])
        for host in hosts:
            if host == word:
                notes.update([f"The listed word {word} is a blocked word."] if word in blocked else [])
            elif word not in own:
                notes.add(f"The blocked word {word} lies inside {host}.")
            elif own[word] == own[host]:
                notes.add(
                    "{} and {} are each other backwards, so they share their cells.".format(*sorted([word, host]))
                )
            else:
                notes.add(f"The word {word} also lies inside {host}. The key gives it cells of its own.")
    if seen != own.keys():
        raise GaveUpError(f"The finished grid lacks {listed(sorted(own.keys() - seen))}. Try another seed.")
    return sorted(notes)
