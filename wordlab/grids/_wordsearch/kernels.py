"""Kernels that place words in a grid and fill the rest.

The grid is flat, with a wall around it. A letter is a code from 1. Nothing is ever kept that spells a *stray*: a listed
or a blocked word that does not lie within one placed word.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, leaf

WALL, EMPTY, NOWHERE = -1, 0, -1
_CLASH = -1000
_TEMPERATURE = 1.2
_MISSING_COST = 2.0  # for a word that is left out, beyond its letters; a covered cell costs 1
_POOL_TRIES = 12


class Problem(NamedTuple):
    """What does not change. The first `required` words are the user's, longest first, and the rest are the pool."""

    letters: np.ndarray  # by word and position
    sizes: np.ndarray
    weights: np.ndarray  # by word and direction; 0 forbids it
    nested: np.ndarray  # by word and word: one lies inside the other, so they may share no cell
    required: int
    strides: np.ndarray
    room: np.ndarray  # by direction and cell: the longest word that can start there
    trie: np.ndarray  # by node and code, of the listed and the blocked words. Column 0 is 1 where a word ends
    longest: int
    overlap: float  # the chance that a word seeks a crossing before it has to
    message: np.ndarray  # what the leftover cells must spell, if anything


class Layout(NamedTuple):
    grid: np.ndarray
    cover: np.ndarray  # by cell: the words on it
    spot: np.ndarray  # by word: its first cell
    way: np.ndarray  # by word: its direction
    state: np.ndarray  # of the random numbers


@kernel
def build_trie(codes: np.ndarray, sizes: np.ndarray, alphabet: int) -> np.ndarray:
    """A word with a code of 0, which is a letter that the grid cannot hold, is left out."""
    trie, count, end = np.zeros((len(codes) + 1, alphabet + 1), np.int32), 1, 0
    for size in sizes:
        word, node = codes[end : end + size], 0
        end += size
        if word.all():
            for code in word:
                if not trie[node, code]:
                    trie[node, code] = count
                    count += 1
                node = trie[node, code]
            trie[node, 0] = 1
    return trie[:count]


@inner
def _random(state: np.ndarray) -> float:
    """SplitMix64, whose whole state is one number, so that a layout carries its own."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return ((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@inner
def _covers(problem: Problem, layout: Layout, word: int, cell: int) -> bool:
    steps, rest = divmod(cell - layout.spot[word], problem.strides[layout.way[word]])
    return layout.spot[word] != NOWHERE and rest == 0 and 0 <= steps < problem.sizes[word]


@inner
def _lies_within_a_word(problem: Problem, layout: Layout, first: int, last: int) -> bool:
    for word in range(len(problem.sizes)):
        if _covers(problem, layout, word, first) and _covers(problem, layout, word, last):
            return True
    return False


@leaf
def has_stray(problem: Problem, layout: Layout, cell: int) -> bool:
    """Whether a stray passes through a cell."""
    grid, trie = layout.grid, problem.trie
    for stride in problem.strides:
        first, back = cell, 0
        while back < problem.longest and grid[first] > EMPTY:
            at, ahead, node = first, 0, trie[0, grid[first]]
            while node:
                if ahead >= back and trie[node, 0] and not _lies_within_a_word(problem, layout, first, at):
                    return True
                at, ahead = at + stride, ahead + 1
                node = trie[node, grid[at]] if grid[at] > EMPTY else 0
            first, back = first - stride, back + 1
    return False


@inner
def _lay(problem: Problem, layout: Layout, word: int, spot: int, way: int) -> None:
    layout.spot[word], layout.way[word] = spot, way
    for at in range(problem.sizes[word]):
        cell = spot + at * problem.strides[way]
        layout.grid[cell] = problem.letters[word, at]
        layout.cover[cell] += 1


@inner
def _lift(problem: Problem, layout: Layout, word: int) -> None:
    for at in range(problem.sizes[word]):
        cell = layout.spot[word] + at * problem.strides[layout.way[word]]
        layout.cover[cell] -= 1
        if not layout.cover[cell]:
            layout.grid[cell] = EMPTY
    layout.spot[word] = NOWHERE


@kernel
def _best_spot(
    problem: Problem, layout: Layout, word: int, size: int, greed: float, liking: np.ndarray
) -> tuple[int, int]:
    """Where the first `size` letters fit best, by greed for each shared letter, the direction's liking, and chance."""
    grid, letters, state = layout.grid, problem.letters[word], layout.state
    best, spot, way, shared = -np.inf, NOWHERE, 0, np.empty(len(grid), np.int32)
    for direction in range(8):
        if problem.weights[word, direction] == 0 or liking[direction] + 1 + max(0.0, greed) * size < best:
            continue
        stride, room = problem.strides[direction], problem.room[direction]
        first, end = max(0, (1 - size) * stride), min(len(grid), len(grid) + (1 - size) * stride)
        # The shared letters, or far below 0 after a clash. All cells at once, since a branch would be mispredicted.
        shared[:] = 0
        for at in range(size if first < end else 0):
            letter, line = letters[at], grid[first + at * stride : end + at * stride]
            for cell in range(len(line)):
                there = line[cell]
                shared[cell] += np.int32(1 if there == letter else 0 if there == EMPTY else _CLASH)
        for cell in range(end - first):
            if np.uint32(shared[cell]) < size and room[first + cell] >= size:
                score = greed * shared[cell] + liking[direction] + _random(state)
                if score > best:
                    best, spot, way = score, first + cell, direction
    return spot, way


@inner
def _is_sound(problem: Problem, layout: Layout, word: int) -> bool:
    """Whether a word that was just laid makes no stray, and keeps off the words that it nests with."""
    for at in range(problem.sizes[word]):
        cell = layout.spot[word] + at * problem.strides[layout.way[word]]
        if layout.cover[cell] == 1 and has_stray(problem, layout, cell):
            return False
    for other in range(len(problem.sizes)):
        if problem.nested[word, other] and layout.spot[other] != NOWHERE:
            for at in range(problem.sizes[word]):
                if _covers(problem, layout, other, layout.spot[word] + at * problem.strides[layout.way[word]]):
                    return False
    return True


@kernel
def _place(problem: Problem, layout: Layout, word: int, greed: float, fairness: float) -> bool:
    """Lay a word, preferring the directions that have had less than their share."""
    placed, liking = 1, np.zeros(8)
    for other in range(len(problem.sizes)):
        if layout.spot[other] != NOWHERE:
            placed += 1
            liking[layout.way[other]] -= 1
    for direction in range(8):
        owed = liking[direction] + placed * problem.weights[word, direction] + _random(layout.state) - 0.5
        liking[direction] = fairness * owed
    for _ in range(4):
        spot, way = _best_spot(problem, layout, word, problem.sizes[word], greed, liking)
        if spot == NOWHERE:
            return False
        _lay(problem, layout, word, spot, way)
        if _is_sound(problem, layout, word):
            return True
        _lift(problem, layout, word)
        greed, liking = 0.0, liking * 0.2  # the best spot is unsound, so try another
    return False


@inner
def _free_cells(layout: Layout) -> int:
    free = 0
    for code in layout.grid:
        free += code == EMPTY
    return free


@inner
def _energy(problem: Problem, layout: Layout) -> tuple[float, int]:
    """What annealing lowers, and the true shortfall: words left out, then cells that the message misses by."""
    missing, letters, free = 0, 0, _free_cells(layout)
    for word in range(problem.required):
        if layout.spot[word] == NOWHERE:
            missing, letters = missing + 1, letters + problem.sizes[word]
    off = abs(free - len(problem.message)) if len(problem.message) else 0
    return letters + _MISSING_COST * missing + (off + letters if len(problem.message) else -free), missing * len(
        layout.grid
    ) + off


@kernel
def _is_clean(problem: Problem, layout: Layout, with_message: bool) -> bool:
    """Whether there is no stray anywhere. Lifting a word can leave one, and so can the message."""
    empty = np.flatnonzero(layout.grid == EMPTY)
    if with_message:
        layout.grid[empty] = problem.message
    clean = True
    for cell in range(len(layout.grid)):
        clean = clean and not has_stray(problem, layout, cell)
    layout.grid[empty] = EMPTY
    return clean


@inner
def _copy(source: Layout, target: Layout) -> None:
    for cell in range(len(source.grid)):
        target.grid[cell], target.cover[cell] = source.grid[cell], source.cover[cell]
    for word in range(len(source.spot)):
        target.spot[word], target.way[word] = source.spot[word], source.way[word]


@kernel
def _shake(problem: Problem, layout: Layout, fairness: float) -> None:
    """Lift three to seven words, and put back the missing ones where they overlap most, or as the message needs."""
    state, placed = layout.state, np.flatnonzero(layout.spot != NOWHERE)
    loose = (
        len(problem.message) > 0
        and _free_cells(layout) > len(problem.message)
        and layout.spot[: problem.required].min() >= 0
    )
    for _ in range(min(len(placed), 3 + int(5 * _random(state)))):
        word = placed[int(len(placed) * _random(state))]
        if layout.spot[word] != NOWHERE:
            _lift(problem, layout, word)
    missing = np.flatnonzero(layout.spot[: problem.required] == NOWHERE)
    urgency = np.empty(len(missing))
    for at in range(len(missing)):
        urgency[at] = -problem.sizes[missing[at]] * (0.5 + _random(state))
    for _ in range(min(len(missing), 12)):
        first = urgency.argmin()
        urgency[first] = np.inf
        _place(problem, layout, missing[first], -0.5 if loose else 1.0, fairness)
    for _ in range(_POOL_TRIES if len(problem.sizes) > problem.required else 0):
        word = problem.required + int((len(problem.sizes) - problem.required) * _random(state))
        wanted = layout.spot[word] == NOWHERE and _free_cells(layout) > len(problem.message)
        if wanted and _place(problem, layout, word, -0.3, 0.3) and _free_cells(layout) < len(problem.message):
            _lift(problem, layout, word)


@kernel
def lay_out(problem: Problem, layout: Layout, first: int, last: int) -> None:
    """The first layout of some words: each in the direction that is most owed one."""
    for word in range(first, last):
        _place(problem, layout, word, 1.0 if _random(layout.state) < problem.overlap else -1.0, 20.0)


@kernel
def anneal(problem: Problem, layout: Layout, best: Layout, record: int, steps: int, fairness: float) -> int:
    """Improve a layout. One that beats the record's shortfall is copied to `best`. Returns the new record."""
    before = Layout(layout.grid.copy(), layout.cover.copy(), layout.spot.copy(), layout.way.copy(), layout.state)
    energy, shortfall = _energy(problem, layout)
    for _ in range(steps):
        if shortfall < record and _is_clean(problem, layout, shortfall == 0 and len(problem.message) > 0):
            record = shortfall
            _copy(layout, best)
        if record == 0:
            break
        _shake(problem, layout, fairness)
        new_energy, shortfall = _energy(problem, layout)
        if shortfall < record or new_energy - energy <= -_TEMPERATURE * np.log(1 - _random(layout.state)):
            energy = new_energy
            _copy(layout, before)
        else:
            _copy(before, layout)
            shortfall = record
    return record


@kernel
def scatter_decoys(problem: Problem, layout: Layout, count: int) -> None:
    """Write near misses into the empty cells: the start of a placed word, without its last letter or more."""
    placed, liking = np.flatnonzero(layout.spot != NOWHERE), np.zeros(8)
    for _ in range(count if len(placed) else 0):
        word = placed[int(len(placed) * _random(layout.state))]
        size = 2 + int(min(4, problem.sizes[word] - 2) * _random(layout.state))
        spot, way = _best_spot(problem, layout, word, size, 1.0, liking)
        if spot != NOWHERE:
            cells = spot + np.arange(size) * problem.strides[way]
            fresh = cells[layout.grid[cells] == EMPTY]
            layout.grid[cells] = problem.letters[word, :size]
            for cell in fresh:
                if has_stray(problem, layout, cell):
                    layout.grid[fresh] = EMPTY
                    break


@kernel
def fill(problem: Problem, layout: Layout, odds: np.ndarray) -> None:
    """Give each empty cell a letter that makes no stray, drawn by its odds, by code.

    Where every such letter would, the codes without odds are tried in order. The last is in no word, so this ends.
    """
    for cell in np.flatnonzero(layout.grid == EMPTY):
        left, spare = odds.copy(), 1
        while layout.grid[cell] == EMPTY or has_stray(problem, layout, cell):
            if left.any():
                sums = np.cumsum(left)
                code = np.searchsorted(sums, _random(layout.state) * sums[-1], side="right")
                layout.grid[cell], left[code] = code, 0
            else:
                layout.grid[cell], spare = spare, spare + 1
