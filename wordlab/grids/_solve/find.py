"""The paths of one word."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice, pairwise
from typing import Any

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import GaveUpError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import Grid, GridLike, Path, from_cells, grid_for
from wordlab.grids._board.lines import DIRECTIONS, Directions, chosen_directions, lines, second_readings
from wordlab.grids._board.spelling import bare, reading
from wordlab.words._text import MAX_WORD_LENGTH, as_word, letters, without_accents

_MOST_CUTTINGS = 2000
_SIGNS = re.compile("[ʻʼ™℠\ufe00-\ufe0f]")  # no letters, though Unicode or its normal forms would make them so


def find(
    grid: GridLike,
    word: str,
    snake: bool = False,
    *,
    limit: int | None = None,
    directions: Directions = None,
    qu: bool = False,
    accents: bool = True,
    budget: int = 1_000_000,
) -> list[Path]:
    """The paths that spell a word, sorted, and at most `limit` of them. The word need not be in any list.

    Spaces, hyphens and other punctuation take no cell. `directions` is as in `hunt`, and `qu` and `accents` as in
    `boggle`. In a straight line a palindrome counts once, but a snake and its reverse are two paths.

    A snaking search raises `GaveUpError` after `budget` steps, beyond twenty for each cell. The default is about a
    second, which takes a long word on a board of very few letters.

    >>> grid = ["cat", "dog"]
    >>> find(grid, "god"), find(grid, "cog")
    ([((1, 2), (1, 1), (1, 0))], [])
    >>> find(grid, "cog", snake=True)
    [((0, 0), (1, 1), (1, 2))]
    """
    grid = grid_for(grid, None, snake)
    if not _checks.flag("accents", accents):
        plain = [without_accents(cell, grid.language) for cell in grid._flat()]
        grid = from_cells(plain, grid.shape[1], grid.language, accents=False)
    cells, sought = grid._flat(), _sought(word, grid)
    limit = None if limit is None else _checks.whole_number("limit", limit, 1, 2**62)
    budget, chosen = _checks.whole_number("budget", budget, 1), chosen_directions(directions)
    if _checks.flag("snake", snake) and directions is not None:
        raise WordlabError("`directions=` is for straight words. Leave it out, or `pass snake=False`.")
    text, stand_ins = _one_character_each(cells, sought, _checks.flag("qu", qu))
    steps, skipped = count(-20 * len(text)), second_readings(grid, chosen)

    def paths() -> Iterator[Sequence[int]]:
        for cut in _cuttings(sought, stand_ins):
            if any(text.count(cell) < needed for cell, needed in Counter(cut).items()):
                continue
            if snake:
                yield from _snaking(text, cut, *grid.shape, steps, budget)
            else:
                ways = [way for way in chosen if not (skipped[way] and cut == cut[::-1])]
                yield from _straight(text, cut, *grid.shape, ways)

    return sorted(tuple(divmod(cell, grid.shape[1]) for cell in path) for path in islice(paths(), limit))


def contains(grid: GridLike, word: str, snake: bool = False, **options: Any) -> bool:
    """Whether a word is in the grid. It is `find`, with its options, stopped at the first path.

    >>> contains(["aaaa"] * 4, "a" * 15 + "b", snake=True)
    False
    """
    return bool(find(grid, word, snake, limit=1, **options))


def _sought(word: str, grid: Grid) -> str:
    """The letters that the word has in this grid."""
    cells = grid._flat()
    folded = _SIGNS.sub(lambda sign: sign[0] if sign[0] in cells else "", as_word(word, grid.language))
    sought = bare(folded) if grid._accents else bare(without_accents(bare(folded), grid.language))
    if not 0 < len(letters(sought)) <= MAX_WORD_LENGTH:
        reason = f"it has over {MAX_WORD_LENGTH} letters" if sought else "it has no letters"
    elif any(map(str.isdigit, sought)) and not any(map(str.isdigit, set(cells))):
        reason = "it has a digit, and the grid has none"
    else:
        return sought
    raise WordlabError(f"Cannot look for {_checks.brief(word)}: {reason}. Give one word or phrase.")


def _one_character_each(cells: Sequence[str], word: str, qu: bool) -> tuple[str, dict[str, str]]:
    """The grid with a character for each cell, and those characters by the part of the word that they read as."""
    if isinstance(cells, str) and cells.isascii() and not qu:
        return cells, {letter: letter for letter in word}
    readings = {cell: reading(cell, qu) for cell in set(cells)}
    parts = sorted({part for part in readings.values() if part and part in word})
    stand_ins = {part: chr(number) for number, part in enumerate(parts, 1)}
    by_cell = {cell: stand_ins.get(part, "\0") for cell, part in readings.items()}
    return "".join(map(by_cell.__getitem__, cells)), stand_ins


def _cuttings(word: str, stand_ins: Mapping[str, str]) -> Iterator[str]:
    """Each way to cut the word into cells that the grid has, such as T H E and Th E."""
    onward: dict[int, list[str]] = {len(word): []}  # by place in the word: the parts from which its end is reached
    for at in reversed(range(len(word))):
        if parts := [part for part in stand_ins if word.startswith(part, at) and at + len(part) in onward]:
            onward[at] = parts
    unfinished, done = [(0, "")], 0
    while unfinished:
        at, cut = unfinished.pop()
        unfinished += [(at + len(part), cut + stand_ins[part]) for part in onward.get(at, ())]
        if at == len(word):
            if (done := done + 1) > _MOST_CUTTINGS:
                raise GaveUpError(f"The grid's cells can spell the word in over {_MOST_CUTTINGS:,} ways. Shorten it.")
            yield cut


def _places(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def _straight(text: str, word: str, rows: int, cols: int, directions: list[int]) -> Iterator[Sequence[int]]:
    if len(word) == 1:
        yield from ([cell] for cell in _places(text, word))
        return
    for line in lines(rows, cols):
        forwards, backwards = line.axis in directions, line.axis + 4 in directions
        if forwards:
            yield from (line.cells[at : at + len(word)] for at in _places(line.read(text), word))
        if backwards:
            yield from (line.cells[at : at + len(word)][::-1] for at in _places(line.read(text), word[::-1]))


def _snaking(text: str, word: str, rows: int, cols: int, steps: Iterator[int], budget: int) -> Iterator[Sequence[int]]:
    def touching(cell: int) -> list[int]:
        row, col = divmod(cell, cols)
        spots = ((row + down, col + across) for down, across in DIRECTIONS.values())
        return [r * cols + c for r, c in spots if 0 <= r < rows and 0 <= c < cols]

    # Two letters that follow each other in the word must touch somewhere.
    for pair in set(pairwise(word)):
        rare, other = sorted(pair, key=text.count)
        if not any(text[cell] == other for place in _places(text, rare) for cell in touching(place)):
            return

    # The rarest letter pins the path down, so grow it from there, at both ends in turn.
    anchor = min(range(len(word)), key=lambda at: text.count(word[at]))
    order = sorted(range(len(word)), key=lambda at: abs(at - anchor))
    path, used = [-1] * len(word), set[int]()
    stack = [_places(text, word[anchor])]
    with Meter("Searching", quiet=True) as meter:
        while stack:
            at = order[len(stack) - 1]
            used.discard(path[at])
            path[at] = next(stack[-1], -1)
            if path[at] < 0:
                stack.pop()
                continue
            used.add(path[at])
            if (step := next(steps)) % 20_000 == 0:
                meter.advance()
            if step >= budget:
                raise GaveUpError(
                    f"The search stopped at its budget of {counted(budget, 'step')}: the board has too many ways to "
                    "spell part of the word. Ask for fewer paths with `limit=`, or raise `budget=`."
                )
            if len(stack) == len(word):
                yield list(path)
            else:
                at = order[len(stack)]
                around = touching(path[at + 1 if at < anchor else at - 1])
                stack.append(iter([cell for cell in around if text[cell] == word[at] and cell not in used]))
