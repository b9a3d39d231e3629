"""One word search for one mask and one style."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.grids._board.grid import Cell, Path, from_cells
from wordlab.grids._board.lines import NAMES
from wordlab.grids._wordsearch.care import Care
from wordlab.grids._wordsearch.entries import Entries
from wordlab.grids._wordsearch.packing.coding import Packing, Word, nestings, open_cells_of
from wordlab.grids._wordsearch.packing.filler import make_filler
from wordlab.grids._wordsearch.packing.snaking import pack_snakes
from wordlab.grids._wordsearch.packing.straight import longest_lines, pack
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.record import Placed
from wordlab.words import Lexicon
from wordlab.words._text import letters

NO_ROOM = "no room was found"


class Style(NamedTuple):
    weights: list[float]  # by direction, for a script that runs to the right
    filler: str
    overlap: float


class Request(NamedTuple):
    """What every try of a puzzle shares."""

    entries: Entries
    pool: Mapping[str, str]
    hidden: Word
    leftover: bool
    care: Care
    language: str
    lexicon: Lexicon | None
    accents: bool
    snake: bool
    right_to_left: bool
    seed: int
    threads: int | None
    settings: Mapping[str, Any]  # for the puzzle, whose difficulty depends on some


def mirrored(weights: Sequence[float]) -> list[float]:
    """Weights by direction, with left and right exchanged."""
    return [weights[(4 - way) % 8] for way in range(8)]


def build(request: Request, mask: np.ndarray, style: Style, attempts: int, turn: int = 0) -> Puzzle:
    """A puzzle that reads from the right is packed as its mirror image, in which the style's directions are meant."""
    entries, flip = request.entries, -1 if request.right_to_left else 1
    texts = {**request.pool, **entries.listed}
    spelled = {word: tuple(letters(word, request.language)) for word in texts}
    word_of = {spelling: word for word, spelling in spelled.items()}
    packing, too_long, mirrors = _packing(request, mask[:, ::flip], style, spelled)
    if request.snake:
        packed = pack_snakes(packing, attempts, [request.seed, turn])
    else:
        packed = pack(packing, attempts, [request.seed, turn], request.threads)
    if packed is None:
        raise GaveUpError("The answer's own letters spell a listed or an unfit word. Change it, or use a larger grid.")
    missing = [word for word in packing.words if word not in packed.paths]
    if request.leftover and (missing or len(packed.leftover) != len(packing.message)):
        lacking = {word_of[word]: len(word) for word in missing}
        raise GaveUpError(_missed(len(packed.leftover), len(packing.message), lacking))

    def real(cells: Sequence[Cell]) -> Path:
        return tuple(cells if flip == 1 else ((row, mask.shape[1] - 1 - col) for row, col in cells))

    paths = packed.paths | {mirrors[word]: path[::-1] for word, path in packed.paths.items() if word in mirrors}
    placed = {word_of[word]: real(path) for word, path in paths.items()}
    notes = [*entries.notes, *_nesting_notes(paths, request.care.blocked, word_of)]
    if drawn := sorted(placed.keys() - entries.listed.keys()):
        notes.append(f"Drawn from the pool: {', '.join(drawn)}.")
    if others := {packed.rows[row][col] for row, col in packed.leftover} - {*packing.filler.odds, *packing.message}:
        notes.append(
            f"The filler also uses {', '.join(sorted(others))}, where its own letters would have spelled a word."
        )
    flat = [cell for row in packed.rows for cell in row[::flip]]
    weights = mirrored(style.weights) if request.right_to_left else style.weights
    return Puzzle(
        from_cells(flat, mask.shape[1], request.language, request.accents),
        tuple(Placed(word, texts[word], placed[word], entries.clues.get(word, "")) for word in sorted(placed)),
        unplaced=entries.refused | {word: too_long.get(word, NO_ROOM) for word in entries.listed if word not in placed},
        answer_cells=real(packed.leftover if request.leftover else list(packing.reserved)),
        notes=tuple(notes),
        settings={
            "attempts": packed.attempts,
            "filler": style.filler,
            "directions": {name: round(weight, 3) for name, weight in zip(NAMES, weights, strict=True) if weight},
            **{name: True for name in ("snake", "right_to_left") if getattr(request, name)},
            **request.settings,
        },
    )


def _packing(
    request: Request, mask: np.ndarray, style: Style, spelled: Mapping[str, Word]
) -> tuple[Packing, dict[str, str], dict[Word, Word]]:
    """What to pack; the words that are too long, with the reason; and those whose reverse is listed too, with it."""
    cells, hidden = list(zip(*np.argwhere(mask).T.tolist(), strict=True)), request.hidden
    if len(hidden) >= len(cells):
        raise ImpossibleError(
            f"The grid has {counted(len(cells), 'cell')}, which leaves none for words. Use a larger one."
        )
    reserved = {} if request.leftover else {cells[at * len(cells) // len(hidden)]: c for at, c in enumerate(hidden)}
    lines = [
        size * (odds > 0)
        for size, odds in zip(longest_lines(open_cells_of(mask, reserved)), style.weights, strict=True)
    ]
    room, is_broken = len(cells) if request.snake else max(lines), bool(reserved) or not mask.all()
    sizes = {word: len(spelled[word]) for word in request.entries.listed}
    too_long = {word: _needs(size, room, style, is_broken) for word, size in sizes.items() if size > room}
    if request.snake:
        too_long = dict.fromkeys(too_long, NO_ROOM)

    # STOP and POTS can each stand just once only if they share their cells, which needs a line open both ways.
    both_ways = 0 if request.snake else max(map(min, lines[:4], lines[4:]))
    words = dict.fromkeys(spelled[word] for word in sizes if word not in too_long)
    mirrors = {
        word: word[::-1] for word in words if word < word[::-1] and word[::-1] in words and len(word) <= both_ways
    }
    own = [word for word in words if word[::-1] not in mirrors]
    pool = [spelled[word] for word in request.pool if len(spelled[word]) <= room]
    if request.leftover and (spare := len(cells) - len(hidden) - sum(map(len, [*own, *pool]))) > 0:
        raise ImpossibleError(
            f"The message misses by at least {counted(spare, 'cell')}: the words are too few to cover the rest of the "
            "grid. Give more words or a `pool=`, a longer message, or a smaller grid."
        )

    filler = make_filler(style.filler, list(sizes), request.language, request.lexicon, request.accents)
    unplaced = [*(spelled[word] for word in too_long), *mirrors.values()]
    message, unfit = hidden if request.leftover else (), request.care.unfit
    packing = Packing(
        own, pool, style.weights, frozenset(mirrors), style.overlap, mask, reserved, message, unfit, unplaced, filler
    )
    return packing, too_long, mirrors


def _needs(size: int, room: int, style: Style, is_broken: bool) -> str:
    if is_broken:
        return f"it needs a line of {size} cells, and the longest that is free has {room}"
    across, down = (any(style.weights[axis::4]) for axis in (0, 2))
    sides = "rows or columns" if across and down else "columns" if across else "rows" if down else "rows and columns"
    return f"it is too long, and needs at least {size} {sides}"


def _missed(left: int, needed: int, unplaced: Mapping[str, int]) -> str:
    if unplaced:
        short = counted(max(1, needed + sum(unplaced.values()) - left), "cell")
        return f"The message misses by up to {short}: {NO_ROOM} for {listed(list(unplaced))}. Use a larger grid."
    fix = (
        "Give more words, a `pool=` or a longer message" if left > needed else "Use a larger grid or a shorter message"
    )
    off = counted(abs(left - needed), "cell")
    return f"The message misses by {off}: at best {left} are left for its {needed} letters. {fix}."


def _nesting_notes(paths: Mapping[Word, Path], blocked: frozenset[Word], word_of: Mapping[Word, str]) -> list[str]:
    """Whatever stands in the grid beside the key lies inside a placed word."""
    notes = {f"The listed word {word_of[word]} is a blocked word." for word in blocked.intersection(paths)}
    for inner, outer in nestings(blocked.union(paths), paths):
        word, host = word_of.get(inner) or "".join(inner), word_of[outer]
        if inner not in paths:
            notes.add(f"The blocked word {word} lies inside {host}.")
        elif set(paths[inner]) == set(paths[outer]):
            notes.add(f"{min(word, host)} and {max(word, host)} are each other backwards, so they share their cells.")
        else:
            notes.add(f"The word {word} also lies inside {host}. The key gives it cells of its own.")
    return sorted(notes)
