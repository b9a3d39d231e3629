"""Every word that lies in a straight line. A small hunt does without NumPy, so that it starts at once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import Grid, GridLike, grid_for
from wordlab.grids._board.lines import AXES, NAMES, Directions, chosen_directions, lines, second_readings
from wordlab.grids._board.spelling import HOLE, bare, bare_words
from wordlab.words import Lexicon
from wordlab.words._stream import Words, batches

if TYPE_CHECKING:
    import pandas as pd

    from wordlab.grids._solve.runners import Hits
    from wordlab.grids._solve.trie import TrieIndex

_SMALL = 2500  # cells; up to here, listing a grid's substrings is quicker than loading the kernel


def hunt(
    grid: GridLike,
    lexicon: Words,
    min_length: int = 2,
    *,
    directions: Directions = None,
    accents: bool = True,
    threads: int | None = None,
) -> pd.DataFrame:
    """Every straight occurrence of a word, in any of the `DIRECTIONS` or in those given. `accents` is as in `boggle`.

    The words are a Lexicon, or the path of a file of one word a line, which is read as a stream and may be of any size.
    A palindrome counts once, in whichever of right, down-right, down and down-left spells it, if that is allowed.
    In a script that is read leftwards, left takes the place of right. `path_of` gives the cells of a row.

    >>> hunt(Grid(["cat", "dog"]), Lexicon(["cat", "god", "to", "cot"]))
      word  row  col  direction
    0  cat    0    0      right
    1  god    1    2       left
    2   to    0    2  down-left
    """
    import numpy as np
    import pandas as pd

    grid, chosen = grid_for(grid, lexicon), chosen_directions(directions)
    min_length = _checks.whole_number("min_length", min_length, 1, 10**9)
    names = [NAMES[way] for way in chosen]
    words = (
        lexicon
        if isinstance(lexicon, Lexicon)
        else hunt_words(grid, lexicon, min_length, directions=names, accents=accents)
    )
    index, hits = _hits(words, grid, min_length, chosen, accents, threads)
    row, col = np.divmod(hits.cell, grid.shape[1])
    columns = {
        "word": index.spelled.take(hits.word),
        "row": row,
        "col": col,
        "direction": pd.Series(NAMES, dtype=str).array.take(hits.direction),
    }
    return pd.DataFrame(columns, copy=False)


class WordsFound(list[str]):
    list_size = 0


def hunt_words(
    grid: GridLike, lexicon: Words, min_length: int = 2, *, directions: Directions = None, accents: bool = True
) -> WordsFound:
    """The different words that `hunt` finds, sorted. The list's `list_size` is the number that were looked for."""
    grid, chosen = grid_for(grid, lexicon), chosen_directions(directions)
    min_length, text = _checks.whole_number("min_length", min_length, 1, 10**9), grid._flat()
    found: set[str] = set()
    with Meter("Reading the words") as meter:
        for batch in batches(lexicon, grid.language):
            if _checks.flag("accents", accents) and _is_small(text):
                keys = bare_words(batch)
                there = _by_substrings(str(text), grid.shape, keys, min_length, chosen)
                spelled = (
                    {} if keys is batch else dict(sorted(p for p in zip(keys, batch, strict=True) if p[0] in there))
                )
                found.update(spelled.get(key, key) for key in there)
            else:
                index, hits = _hits(
                    lexicon if isinstance(lexicon, Lexicon) else batch, grid, min_length, chosen, accents
                )
                found.update(index.words[number] for number in set(hits.word.tolist()))
            meter.advance(len(batch))
    words = WordsFound(sorted(found))
    words.list_size = meter.done
    return words


def trace(grid: GridLike, lexicon: Words, min_length: int = 2, **options: Any) -> pd.DataFrame:
    """How `hunt`, with its options, reads the grid: each line, and the words on it either way, as they start along it.

    >>> trace(Grid(["cat", "dog"]), Lexicon(["at", "cat", "god"])).head(2)
             axis                     cells letters    matches
    0  horizontal  ((0, 0), (0, 1), (0, 2))     cat  (cat, at)
    1  horizontal  ((1, 0), (1, 1), (1, 2))     dog     (god,)
    """
    import pandas as pd

    grid = grid_for(grid, lexicon)
    cells, cols = grid._flat(), grid.shape[1]
    starting: dict[tuple[int, int], list[str]] = {}
    for word, row, col, direction in hunt(grid, lexicon, min_length, **options).itertuples(index=False):
        starting.setdefault((NAMES.index(direction) % 4, row * cols + col), []).append(word)
    rows = [
        (
            AXES[line.axis],
            tuple(divmod(cell, cols) for cell in line.cells),
            "".join(cells[cell] for cell in line.cells),
            tuple(word for cell in line.cells for word in starting.get((line.axis, cell), ())),
        )
        for line in lines(*grid.shape)
    ]
    return pd.DataFrame(rows, columns=["axis", "cells", "letters", "matches"])


def _is_small(text: Sequence[str]) -> bool:
    return isinstance(text, str) and len(text) <= _SMALL and bare(text) == text.replace(HOLE, "")


def _by_substrings(
    text: str, shape: tuple[int, int], words: Collection[str], min_length: int, directions: list[int]
) -> set[str]:
    readings = [
        line.read(text)[::order]
        for line in lines(*shape)
        for order, direction in ((1, line.axis), (-1, line.axis + 4))
        if direction in directions
    ]
    if len(words) < 20 * len(text):  # few enough to look for each
        whole = "\n".join(readings)
        openings = {whole[at : at + 3] for at in range(len(whole))}
        likely = (word for word in words if word[:3] in openings or len(word) < 3)
        return {word for word in likely if word in whole and len(word) >= min_length}
    sizes = range(min_length, max(map(len, words), default=0) + 1)
    parts = {reading[at : at + size] for reading in readings for size in sizes for at in range(len(reading) - size + 1)}
    return parts.intersection(words)


def _hits(
    words: Iterable[str], grid: Grid, min_length: int, directions: list[int], accents: bool, threads: int | None = None
) -> tuple[TrieIndex, Hits]:
    from wordlab.grids._solve.runners import straight_hits
    from wordlab.grids._solve.trie import TrieIndex, index_of

    plain_in = None if _checks.flag("accents", accents) else grid.language
    index = index_of(words, accents) if isinstance(words, Lexicon) else TrieIndex(words, plain_in)
    return index, straight_hits(
        *index.for_grid(grid), min_length, directions, second_readings(grid, directions), threads
    )
