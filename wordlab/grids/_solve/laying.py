"""Lay given words on an empty board, at random. They may share cells."""

from __future__ import annotations

import operator
import random
from collections import Counter
from collections.abc import Sequence
from functools import reduce

from wordlab._checks import brief, counted, listed
from wordlab._errors import ImpossibleError, WordlabError
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.spelling import bare
from wordlab.words._text import fault, letters

Spelling = Sequence[str]
_MOST_LETTERS = 500
_STEPS = 5000


def spell(word: str, qu: bool) -> Spelling | None:
    """The cells of a word. None if it has a q without a u, where every q reads as "qu"."""
    word = word if word.isalpha() else "".join(letters(word))
    if qu and word.count("q") != word.count("qu"):
        return None
    return letters(word.replace("qu", "q") if qu else word)


def spell_all(words: Sequence[str], shape: tuple[int, int], snake: bool, qu: bool) -> list[Spelling]:
    """The cells of the words of `contains`, after a check that they could fit."""
    spellings = []
    for word in words:
        joined = bare(word) if fault(word) else word
        if reason := fault(joined):
            raise WordlabError(f"`contains=` has {brief(word)}, which is no word: {reason}.")
        if (cells := spell(joined, qu)) is None:
            raise WordlabError(f"A q cell reads as qu, so no board can hold {brief(word)}. `Pass qu=False`.")
        spellings.append(cells)
    if sum(map(len, spellings)) > _MOST_LETTERS:
        raise WordlabError(f"`contains=` takes up to {_MOST_LETTERS} letters in all. For more, use grids.generate.")
    size, needed = "{} by {}".format(*shape), _letters_needed(spellings).total()
    if needed > shape[0] * shape[1]:
        raise ImpossibleError(
            f"A board of {size} is too small for {listed(words)}: that takes at least {counted(needed, 'cell')}. "
            "Raise `rows=` or `cols=`, or give fewer words."
        )
    if not snake and (longest := max(map(len, spellings), default=0)) > max(shape):
        raise ImpossibleError(f"A straight word of {longest} letters is too long for {size}. Raise `rows=` or `cols=`.")
    return spellings


def _letters_needed(words: Sequence[Spelling]) -> Counter[str]:
    return reduce(operator.or_, map(Counter, words), Counter())


def lay(words: Sequence[Spelling], shape: tuple[int, int], snake: bool, rng: random.Random) -> dict[int, str] | None:
    """The letter of each cell that the words take, in reading order. None if this short try found no way."""
    (rows, cols), words = shape, sorted(words, key=len, reverse=True)
    board: dict[int, str] = {}
    lacking, steps = _letters_needed(words), iter(range(_STEPS))  # a count below 0 is of letters laid twice

    def onward(path: list[int], letter: str) -> list[int]:
        if not path:
            holding = [cell for cell in board if board[cell] == letter]
            return [*holding, *rng.sample(range(rows * cols), min(rows * cols, 36))]
        row, col = divmod(path[-1], cols)
        straight = len(path) > 1 and not snake
        ways = [(row - path[-2] // cols, col - path[-2] % cols)] if straight else DIRECTIONS.values()
        return [(row + r) * cols + col + c for r, c in ways if 0 <= row + r < rows and 0 <= col + c < cols]

    def extend(number: int, path: list[int]) -> bool:
        if number < len(words) and len(path) == len(words[number]):
            number, path = number + 1, []
        if number == len(words):
            return True
        if next(steps, None) is None or (+lacking).total() > rows * cols - len(board):
            return False
        letter = words[number][len(path)]
        cells = [cell for cell in onward(path, letter) if cell not in path and board.get(cell, letter) == letter]
        # A cell that already has the letter comes first, which leaves room for the words to come.
        for cell in sorted(dict.fromkeys(cells), key=lambda cell: rng.random() - (cell in board)):
            is_new, board[cell] = cell not in board, letter
            lacking[letter] -= is_new
            if extend(number, [*path, cell]):
                return True
            if is_new:
                del board[cell]
                lacking[letter] += 1
        return False

    return board if extend(0, []) else None
