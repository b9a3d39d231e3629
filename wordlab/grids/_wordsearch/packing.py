"""Pack words into a mask and fill it: the kernels' input, and the attempts on all cores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from wordlab._runtime.work import Meter, in_threads
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.parsing import HOLE
from wordlab.grids._solve.trie import encode
from wordlab.grids._wordsearch import kernels
from wordlab.grids._wordsearch.filler import Filler
from wordlab.grids._wordsearch.kernels import EMPTY, NOWHERE, WALL, Layout, Problem
from wordlab.words._text import letters

CHAINS = 8  # fixed, so that the result does not depend on the threads
_CELL_STEPS = 40_000  # in an attempt: steps of annealing times cells
_NO_RECORD = 2**62


class Packing(NamedTuple):
    """What to pack. Directions are positions in `DIRECTIONS`."""

    words: Sequence[str]
    pool: Sequence[str]
    weights: Sequence[float]  # by direction
    two_way: frozenset[str]  # the words that must be readable backwards too
    overlap: float
    mask: np.ndarray
    reserved: Mapping[tuple[int, int], str]  # letters that no word may cross
    message: str  # for the leftover cells
    blocked: Iterable[str]
    filler: Filler


class Packed(NamedTuple):
    rows: list[list[str]]
    places: dict[str, tuple[int, int, int]]  # row, col, direction
    leftover: list[tuple[int, int]]
    attempts: int


def room_in(open_cells: np.ndarray) -> np.ndarray:
    """By direction, row and column of a mask with a border: the open cells in a line from there."""
    room = np.zeros((8, *open_cells.shape), np.int32)
    for direction, (down, across) in enumerate(DIRECTIONS.values()):
        # Each row builds on the one that it points to, so a horizontal direction goes by columns.
        cells, out = (open_cells, room[direction]) if down else (open_cells.T, room[direction].T)
        step, side = (down, across) if down else (across, 0)
        for line in range(1, len(cells) - 1)[::-step]:
            out[line, 1:-1] = cells[line, 1:-1] * (1 + out[line + step, 1 + side : cells.shape[1] - 1 + side])
    return room


def open_cells_of(mask: np.ndarray, reserved: Iterable[tuple[int, int]]) -> np.ndarray:
    cells = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), bool)
    cells[1:-1, 1:-1] = mask
    for row, col in reserved:
        cells[row + 1, col + 1] = False
    return cells


def pack(packing: Packing, attempts: int, seed: Sequence[int], threads: int | None) -> Packed | None:
    """The first complete layout, or else the best, filled. None if every layout spells a stray."""
    words = [*sorted(packing.words, key=lambda word: -len(letters(word))), *packing.pool]
    given = letters("".join([*words, packing.message, *packing.reserved.values()]))
    alphabet = list(dict.fromkeys([*packing.filler.odds, *packing.filler.spares, *sorted(set(given))]))
    alphabet.append(packing.filler.last_resort([*words, *packing.blocked, *alphabet]))
    code_of = {letter: code for code, letter in enumerate(alphabet, 1)}
    problem = _problem(packing, words, code_of)

    grid = np.where(open_cells_of(packing.mask, ()), EMPTY, WALL).astype(np.int32)
    for (row, col), letter in packing.reserved.items():
        grid[row + 1, col + 1] = code_of[letter]
    best, used = _search(problem, grid.ravel(), attempts, seed, threads)
    if best is None:
        return None

    width, empty = grid.shape[1], np.flatnonzero(best.grid == EMPTY)
    if len(problem.message) and len(empty) == len(problem.message):
        best.grid[empty] = problem.message
    if packing.filler.decoys:
        kernels.scatter_decoys(problem, best, min(len(empty), 5000))
    kernels.fill(problem, best, np.array([0.0, *(packing.filler.odds.get(letter, 0.0) for letter in alphabet)]))
    places = {
        word: (spot // width - 1, spot % width - 1, way)
        for word, spot, way in zip(words, best.spot.tolist(), best.way.tolist(), strict=True)
        if spot != NOWHERE
    }
    rows = np.array(["", *alphabet, HOLE], object)[best.grid.reshape(grid.shape)[1:-1, 1:-1]].tolist()
    return Packed(rows, places, [(cell // width - 1, cell % width - 1) for cell in empty.tolist()], used)


def _problem(packing: Packing, words: list[str], code_of: Mapping[str, int]) -> Problem:
    initials = {letter[0] for letter in code_of}
    watched = [*words, *(word for word in packing.blocked if word[0] in initials)]
    codes = encode(letters(text := "".join(watched)), code_of).astype(np.int32)
    sizes = np.fromiter(map(len, watched if len(codes) == len(text) else map(letters, watched)), np.int64)
    longest = int(sizes.max(initial=1))
    table = np.zeros((len(words), longest), np.int32)
    table[np.arange(longest) < sizes[: len(words), None]] = codes[: sizes[: len(words)].sum()]

    weights = np.tile(np.array(packing.weights, float), (len(words), 1))
    weights[[word in packing.two_way for word in words]] *= np.roll(weights[:1], 4) > 0
    index, nested = {word: number for number, word in enumerate(words)}, np.zeros((len(words),) * 2, bool)
    for inner, outer in nestings(words, words):
        nested[index[inner], index[outer]] = nested[index[outer], index[inner]] = True

    cells = open_cells_of(packing.mask, packing.reserved)
    return Problem(
        letters=table,
        sizes=sizes[: len(words)],
        weights=weights / weights.sum(axis=1, keepdims=True),
        nested=nested,
        required=len(packing.words),
        strides=np.array([down * cells.shape[1] + across for down, across in DIRECTIONS.values()]),
        room=room_in(cells).reshape(8, -1),
        trie=kernels.build_trie(codes, sizes, len(code_of)),
        longest=longest,
        overlap=float(packing.overlap),
        message=encode(letters(packing.message), code_of).astype(np.int32),
    )


def nestings(inners: Iterable[str], outers: Iterable[str]) -> list[tuple[str, str]]:
    """Each (inner, outer) of different words where the one lies in the other, forwards or backwards."""
    by_letters, found = {tuple(letters(word)): word for word in inners}, []
    sizes = sorted(set(map(len, by_letters)))
    for outer in outers:
        spelled = tuple(letters(outer))
        parts = (
            side[at : at + n] for side in (spelled, spelled[::-1]) for n in sizes for at in range(len(side) - n + 1)
        )
        found += [(inner, outer) for inner in dict.fromkeys(map(by_letters.get, parts)) if inner and inner != outer]
    return found


class _Chain:
    """One line of annealing. Its first attempt is a fresh layout, and each later one carries on from the last."""

    def __init__(self, problem: Problem, grid: np.ndarray, seed: Sequence[int]) -> None:
        def blank() -> Layout:
            state, words = np.random.SeedSequence(seed).generate_state(1, np.uint64), len(problem.sizes)
            return Layout(grid.copy(), np.zeros_like(grid), np.full(words, NOWHERE), np.zeros(words, np.int64), state)

        self.problem, self.layout, self.best, self.record, self.started = problem, blank(), blank(), _NO_RECORD, False

    def attempt(self) -> _Chain:
        problem, steps = self.problem, max(3, _CELL_STEPS // len(self.layout.grid))
        fairness = 0.04 if self.started else 0.3  # the mix of directions gives way to packing
        if not self.started:
            self.started = True
            with Meter("Placing words", problem.required) as meter:
                for first in range(0, problem.required, steps * 10):
                    kernels.lay_out(problem, self.layout, first, min(first + steps * 10, problem.required))
                    meter.advance(min(steps * 10, problem.required - first))
        self.record = kernels.anneal(problem, self.layout, self.best, self.record, min(steps, 400), fairness)
        return self


def _search(
    problem: Problem, grid: np.ndarray, attempts: int, seed: Sequence[int], threads: int | None
) -> tuple[Layout | None, int]:
    """The best layout, and the attempts used. Most lists need one, so the chains start one by one."""
    chains: list[_Chain] = []
    with Meter("Packing words", attempts) as meter:
        while meter.done < attempts:
            chains += [_Chain(problem, grid, [*seed, n]) for n in range(len(chains), min(CHAINS, 1 + meter.done // 4))]
            with (
                meter.alone(),
                closing(in_threads(_Chain.attempt, chains[: attempts - meter.done], "", threads)) as done,
            ):
                for chain in done:
                    meter.advance()
                    if chain.record == 0:
                        return chain.best, meter.done
    winner = min(chains, key=lambda chain: chain.record)
    return winner.best if winner.record < _NO_RECORD else None, attempts
