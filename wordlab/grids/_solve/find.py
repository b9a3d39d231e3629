"""The paths of one word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import GaveUpError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import GridLike, Path, grid_for
from wordlab.grids._board.lines import DIRECTIONS, Directions, chosen_directions, lines
from wordlab.words._text import as_word, fault, letters

DEFAULT_BUDGET = 1_000_000


def find(
    grid: GridLike,
    word: str,
    snake: bool = False,
    *,
    limit: int | None = None,
    directions: Directions = None,
    qu: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> list[Path]:
    """The paths that spell a word. The word need not be in any list.

    Parameters
    ----------
    grid : Grid
    word : str
    snake : bool
        Whether the word may turn: from a cell to any that touches it, at a corner too, but to none twice.
        In a straight line a palindrome counts once. A snake and its reverse are two paths.
    limit : int, optional
        Stop at this many paths.
    directions : list of str, optional
        The `DIRECTIONS` that a straight word may run in. The default is all eight.
    qu : bool
        Whether a q cell reads as "qu", as in Boggle.
    budget : int
        The most steps of a snaking search, beyond twenty for each cell of the grid. The default is about a second.

    Returns
    -------
    list of paths
        Sorted. Each is a tuple of cells.

    Raises
    ------
    WordlabError
        If the grid cannot be read, or the word is not one of letters.
    GaveUpError
        If the budget runs out, which takes a long word on a board of very few letters.

    Examples
    --------
    >>> grid = ["cat", "dog"]
    >>> find(grid, "god"), find(grid, "cog")
    ([((1, 2), (1, 1), (1, 0))], [])
    >>> find(grid, "cog", snake=True)
    [((0, 0), (1, 1), (1, 2))]
    """
    grid = grid_for(grid, None, snake)
    folded = as_word(word, grid.language)
    if reason := fault(folded):
        raise WordlabError(f"Cannot look for {_checks.brief(word)}: {reason}. Give one word, of letters only.")
    limit = None if limit is None else _checks.whole_number("limit", limit, 1, 2**62)
    budget, chosen = _checks.whole_number("budget", budget, 1), chosen_directions(directions)
    if _checks.flag("snake", snake) and directions is not None:
        raise WordlabError("`directions=` is for straight words. Leave it out, or `pass snake=False`.")
    spelled = in_cells(folded) if _checks.flag("qu", qu) else folded
    if spelled is None:
        return []

    text, sought = _one_character_each(grid._flat(), letters(spelled))
    if any(text.count(letter) < count for letter, count in Counter(sought).items()):
        return []
    paths = _snaking(text, sought, *grid.shape, budget) if snake else _straight(text, sought, *grid.shape, chosen)
    return sorted(tuple(divmod(cell, grid.shape[1]) for cell in path) for path in islice(paths, limit))


def contains(
    grid: GridLike,
    word: str,
    snake: bool = False,
    *,
    directions: Directions = None,
    qu: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> bool:
    """Whether a word is in the grid. It is `find`, stopped at the first path.

    Parameters
    ----------
    grid, word, snake, directions, qu, budget
        As in `find`.

    Returns
    -------
    bool

    Raises
    ------
    WordlabError, GaveUpError
        As in `find`.

    Examples
    --------
    >>> contains(["aaaa"] * 4, "a" * 15 + "b", snake=True)
    False
    """
    return bool(find(grid, word, snake, limit=1, directions=directions, qu=qu, budget=budget))


def in_cells(word: str) -> str | None:
    """The word's cells on a board where q reads as "qu". None if it has a q without a u."""
    return word.replace("qu", "q") if word.count("q") == word.count("qu") else None


def _one_character_each(cells: Sequence[str], word: Sequence[str]) -> tuple[str, str]:
    if isinstance(cells, str) and isinstance(word, str):
        return cells, word
    stand_in = {letter: chr(1 + index) for index, letter in enumerate(dict.fromkeys(word))}
    return "".join(stand_in.get(cell, "\0") for cell in cells), "".join(map(stand_in.__getitem__, word))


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
        if backwards and not (forwards and word == word[::-1]):
            yield from (line.cells[at : at + len(word)][::-1] for at in _places(line.read(text), word[::-1]))


def _snaking(text: str, word: str, rows: int, cols: int, budget: int) -> Iterator[Sequence[int]]:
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
    path, used, steps = [-1] * len(word), set[int](), 0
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
            steps += 1
            if steps % 20_000 == 0:
                meter.advance()
            if steps > budget + 20 * len(text):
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
