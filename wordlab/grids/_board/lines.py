"""Directions, and the straight lines of a grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import NamedTuple

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.grid import Grid, GridLike, Path
from wordlab.grids._board.spelling import bare
from wordlab.words._text import as_word, letters

# Each of the first four runs along an axis, and the one four places on runs back along it.
DIRECTIONS = MappingProxyType(
    {
        "right": (0, 1),
        "down-right": (1, 1),
        "down": (1, 0),
        "down-left": (1, -1),
        "left": (0, -1),
        "up-left": (-1, -1),
        "up": (-1, 0),
        "up-right": (-1, 1),
    }
)
NAMES = tuple(DIRECTIONS)
AXES = ("horizontal", "diagonal", "vertical", "antidiagonal")
Directions = str | Iterable[str] | None


class Line(NamedTuple):
    axis: int
    cells: range  # positions in reading order

    def read(self, text: str) -> str:
        return text[self.cells.start : self.cells.stop : self.cells.step]


def chosen_directions(directions: Directions) -> list[int]:
    """Positions in `DIRECTIONS`, in its order."""
    if directions is None:
        return list(range(len(NAMES)))
    names = {_checks.one_of("Each direction", name, NAMES) for name in _checks.word_list("directions", directions)}
    if not names:
        raise WordlabError("directions is empty. Name one or more, such as ['right', 'down'].")
    return sorted(map(NAMES.index, names))


def second_readings(grid: Grid, directions: list[int]) -> list[bool]:
    """By direction: whether a palindrome that runs so is left out, because it is given in the opposite one."""
    backwards = (0 if grid.right_to_left else 4, 5, 6, 7)
    return [way in backwards and (way + 4) % 8 in directions for way in range(8)]


def lines(rows: int, cols: int) -> Iterator[Line]:
    """Every line, by axis, each in its axis's forward direction."""

    def line(axis: int, row: int, col: int, length: int) -> Line:
        down, across = DIRECTIONS[NAMES[axis]]
        first, step = row * cols + col, max(1, down * cols + across)
        return Line(axis, range(first, first + (length - 1) * step + 1, step))

    top = [(0, col) for col in range(cols)]
    yield from (line(0, row, 0, cols) for row in range(rows))
    for row, col in [*((row, 0) for row in range(rows - 1, 0, -1)), *top]:
        yield line(1, row, col, min(rows - row, cols - col))
    yield from (line(2, 0, col, rows) for col in range(cols))
    for row, col in [*top, *((row, cols - 1) for row in range(1, rows))]:
        yield line(3, row, col, min(rows - row, col + 1))


def path_of(word: str, row: int, col: int, direction: str, *, grid: GridLike | None = None) -> Path:
    """The cells of a word that runs from (`row`, `col`) in one of the `DIRECTIONS`, as a row of `hunt` does.

    Give the `grid` where a cell may hold two letters: the word must then be at that place.

    Examples
    --------
    >>> path_of("cat", 2, 0, "up-right")
    ((2, 0), (1, 1), (0, 2))
    """
    down, across = DIRECTIONS[_checks.one_of("direction", direction, NAMES)]
    row, col = _checks.whole_number("row", row), _checks.whole_number("col", col)
    if grid is None:
        return tuple((row + at * down, col + at * across) for at in range(len(letters(as_word(word)))))
    grid = Grid(grid)
    (rows, cols), rest, path = grid.shape, bare(as_word(word, grid.language)), []
    while rest:
        held = bare(grid._cells[row][col]) if 0 <= row < rows and 0 <= col < cols else ""
        if not held or not rest.startswith(held):
            raise WordlabError(f"{_checks.brief(word)} is not at that place in the grid. Look for it with grids.find.")
        path.append((row, col))
        row, col, rest = row + down, col + across, rest[len(held) :]
    return tuple(path)
