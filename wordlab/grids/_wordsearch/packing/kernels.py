"""Kernels that place words in a grid and fill the rest.

The grid is flat, with a wall around it. A letter is a code from 1. Nothing is ever kept that spells a *stray*: a listed
or an unfit word that does not lie within one placed word.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel, leaf

WALL, EMPTY, NOWHERE = -1, 0, -1
CLASH = 1 << 15  # a bit above the cost of any word
LANES = 64  # loops over a multiple of this many cells are all vector instructions
_RETRIED = 4  # the missing words that one step tries to place, on average, where there are more
_TEMPERATURE = 1.2
_MISSING_COST = 2.0  # for a word that is left out, beyond its letters; a covered cell costs 1
_POOL_TRIES = 12
_NO, _YES = np.bool_(False), np.bool_(True)  # for a plain True or False, numba would compile the callee once more


class Problem(NamedTuple):
    """What does not change. The first `required` words are the user's, longest first, and the rest are the pool."""

    letters: np.ndarray  # by word and position
    sizes: np.ndarray
    weights: np.ndarray  # by word and direction; 0 forbids it
    nested: np.ndarray  # by word and word: one lies inside the other, so they may share no cell
    required: int
    strides: np.ndarray
    first: int  # the first cell inside the wall, from which `closed`, `marks` and `costs` count
    closed: np.ndarray  # by cell: CLASH if no word may use it, else 0
    trie: np.ndarray  # by node and code, of the listed and the unfit words. Column 0: see `add_to_trie`
    longest: int
    overlap: float  # the chance that a word seeks a crossing before it has to
    message: np.ndarray  # what the leftover cells must spell, if anything


class Layout(NamedTuple):
    grid: np.ndarray
    cover: np.ndarray  # by cell: the words on it
    spot: np.ndarray  # by word: its first cell
    way: np.ndarray  # by word: its direction
    state: np.ndarray  # of the random numbers
    prices: np.ndarray  # scratch, by cell: what it costs to write another letter there, or CLASH
    marks: np.ndarray  # scratch, by position in a word and cell: 0 if that letter is there, or else the price
    costs: np.ndarray  # scratch, by direction and cell: the sum of a word's marks from there, or CLASH
    liking: np.ndarray  # scratch, by direction


def blank_layout(problem: Problem, grid: np.ndarray, state: np.ndarray) -> Layout:
    span, reach = len(problem.closed), problem.sizes.max(initial=1) + 3
    marks = np.full((reach, span + 2 * reach * problem.first), CLASH, np.uint16)
    marks[-1] = 0  # for the positions past a word's end
    spot, way = np.full(len(problem.sizes), NOWHERE), np.zeros(len(problem.sizes), np.int64)
    prices, costs = np.empty(span, np.uint16), np.empty((8, span), np.uint16)
    return Layout(grid.copy(), np.zeros_like(grid), spot, way, state, prices, marks, costs, np.zeros(8))


def copy_of(layout: Layout) -> Layout:
    """It shares the scratch arrays."""
    return layout._replace(**{name: getattr(layout, name).copy() for name in ("grid", "cover", "spot", "way", "state")})


@kernel
def add_to_trie(trie: np.ndarray, nodes: int, codes: np.ndarray, sizes: np.ndarray, first: int) -> int:
    """Returns the nodes in use. Column 0 has the lowest number, from `first` on, of a word that ends at a node.

    A word with a code of 0, which no cell has, is left out.
    """
    end = 0
    for number, size in enumerate(sizes, first):
        word, node = codes[end : end + size], 0
        end += size
        if word.all():
            for code in word:
                if not trie[node, code]:
                    trie[node, code] = nodes
                    nodes += 1
                node = trie[node, code]
            trie[node, 0] = min(trie[node, 0] or number, number)
    return nodes


@inner
def random(state: np.ndarray) -> float:
    """SplitMix64, whose whole state is one number, so that a layout carries its own."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return ((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@inner
def covers(problem: Problem, layout: Layout, word: int, cell: int) -> bool:
    gap, stride = cell - layout.spot[word], problem.strides[layout.way[word]]
    return layout.spot[word] != NOWHERE and 0 <= gap * stride < problem.sizes[word] * stride**2 and gap % stride == 0


@inner
def _lies_within_a_word(problem: Problem, layout: Layout, first: int, last: int) -> bool:
    for word in range(len(problem.sizes)):
        if covers(problem, layout, word, first) and covers(problem, layout, word, last):
            return True
    return False


@leaf
def has_stray(problem: Problem, layout: Layout, cell: int, reach: int) -> bool:
    """Whether a stray has a cell among its first `reach`."""
    grid, trie = layout.grid, problem.trie
    for stride in problem.strides:
        first, back = cell, 0
        while back < reach and grid[first] > EMPTY:
            at, ahead, node = first, 0, trie[0, grid[first]]
            while node:
                if ahead >= back and trie[node, 0] and not _lies_within_a_word(problem, layout, first, at):
                    return True
                at, ahead = at + stride, ahead + 1
                node = trie[node, grid[at]] if grid[at] > EMPTY else 0
            first, back = first - stride, back + 1
    return False


@inner
def lay(problem: Problem, layout: Layout, word: int, spot: int, way: int) -> None:
    layout.spot[word], layout.way[word] = spot, way
    for at in range(problem.sizes[word]):
        cell = spot + at * problem.strides[way]
        layout.grid[cell] = problem.letters[word, at]
        layout.cover[cell] += 1


@inner
def lift(problem: Problem, layout: Layout, word: int) -> None:
    for at in range(problem.sizes[word]):
        cell = layout.spot[word] + at * problem.strides[layout.way[word]]
        layout.cover[cell] -= 1
        if not layout.cover[cell]:
            layout.grid[cell] = EMPTY
    layout.spot[word] = NOWHERE


@inner
def _price_empty_cells(problem: Problem, layout: Layout) -> None:
    grid = layout.grid[problem.first :]
    for cell in range(len(layout.prices)):
        layout.prices[cell] = 1 if grid[cell] == EMPTY else CLASH


@inner
def mark(problem: Problem, layout: Layout, word: int, size: int) -> int:
    """Fill `marks` for a word's first letters. Returns the margin that comes before the first cell in each row."""
    grid, closed, margin = layout.grid[problem.first :], problem.closed, len(layout.marks) * problem.first
    for at in range(size):
        letter, row = problem.letters[word, at], layout.marks[at, margin:]
        for cell in range(len(closed)):
            row[cell] = layout.prices[cell] * (grid[cell] != letter) | closed[cell]
    return margin


@inner
def _cost_everywhere(problem: Problem, layout: Layout, word: int, size: int) -> None:
    """Fill `costs` for a word's first letters. All cells go at once, since a branch for each would be mispredicted."""
    _price_empty_cells(problem, layout)
    marks, margin = layout.marks, mark(problem, layout, word, size)
    for way in range(8):
        costs, stride = layout.costs[way], problem.strides[way]
        costs[:] = 0 if problem.weights[word, way] else CLASH
        for at in range(0, size, 4):  # four letters in a pass
            start = margin + at * stride
            a, b = marks[at, start:], marks[at + 1 if at + 1 < size else -1, start + stride :]
            c = marks[at + 2 if at + 2 < size else -1, start + 2 * stride :]
            d = marks[at + 3 if at + 3 < size else -1, start + 3 * stride :]
            for cell in range(len(costs)):
                clash = (costs[cell] | a[cell] | b[cell] | c[cell] | d[cell]) & CLASH
                costs[cell] = costs[cell] + a[cell] + b[cell] + c[cell] + d[cell] | clash


@inner
def _best_spot(problem: Problem, layout: Layout, word: int, size: int, greed: float) -> tuple[int, int]:
    """Where the first `size` letters fit best, by greed for each shared letter, the direction's liking, and chance."""
    _cost_everywhere(problem, layout, word, size)
    best, spot, way = -np.inf, NOWHERE, 0
    for direction in range(8):
        costs, liking = layout.costs[direction], layout.liking[direction]
        for cell in range(len(costs) if liking + 1 + max(0.0, greed) * size >= best else 0):
            if 0 < costs[cell] < CLASH:
                score = greed * (size - costs[cell]) + liking + random(layout.state)
                if score > best:
                    best, spot, way = score, problem.first + cell, direction
    return spot, way


@inner
def cheapest_spot(problem: Problem, layout: Layout, noise: float) -> tuple[int, int]:
    """The best spot by the layout's `costs`. Each direction adds its liking, and chance up to `noise`."""
    best, cheapest, way = -np.inf, np.uint16(0), NOWHERE
    for direction in range(8):
        costs, least = layout.costs[direction], np.uint16(CLASH)
        for cell in range(len(costs)):
            least = min(least, np.uint16(costs[cell] - 1))  # which wraps 0 round: a word needs a cell of its own
        score = layout.liking[direction] + noise * random(layout.state) - least
        if least < CLASH - 1 and score > best:
            best, cheapest, way = score, np.uint16(least + 1), direction
    if way == NOWHERE:
        return NOWHERE, 0
    costs = layout.costs[way]
    cell = int(len(costs) * random(layout.state))
    while costs[cell] != cheapest:
        cell = (cell or len(costs)) - 1
    return problem.first + cell, way


@inner
def _makes_stray(problem: Problem, layout: Layout, word: int) -> bool:
    """Whether a word that was just laid does."""
    for at in range(problem.sizes[word]):
        cell = layout.spot[word] + at * problem.strides[layout.way[word]]
        if layout.cover[cell] == 1 and has_stray(problem, layout, cell, problem.longest):
            return True
    return False


@inner
def meets_nested(problem: Problem, layout: Layout, word: int) -> bool:
    for other in range(len(problem.sizes)):
        if problem.nested[word, other] and layout.spot[other] != NOWHERE:
            for at in range(problem.sizes[word]):
                if covers(problem, layout, other, layout.spot[word] + at * problem.strides[layout.way[word]]):
                    return True
    return False


@leaf
def _place(problem: Problem, layout: Layout, word: int, greed: float, fairness: float, careful: bool) -> bool:
    """Lay a word, preferring the directions that have had less than their share. If `careful`, it makes no stray."""
    placed, liking = 1, layout.liking
    liking[:] = 0
    for other in range(len(problem.sizes)):
        if layout.spot[other] != NOWHERE:
            placed += 1
            liking[layout.way[other]] -= 1
    for direction in range(8):
        owed = liking[direction] + placed * problem.weights[word, direction] + random(layout.state) - 0.5
        liking[direction] = fairness * owed
    for _ in range(4):
        if greed == 1 and not careful:
            _cost_everywhere(problem, layout, word, problem.sizes[word])
            spot, way = cheapest_spot(problem, layout, 1.0)
        else:
            spot, way = _best_spot(problem, layout, word, problem.sizes[word], greed)
        if spot == NOWHERE:
            return False
        lay(problem, layout, word, spot, way)
        if not (meets_nested(problem, layout, word) or (careful and _makes_stray(problem, layout, word))):
            return True
        lift(problem, layout, word)
        greed = 0.0  # the best spot will not do, so try another
        for direction in range(8):
            liking[direction] *= 0.2
    return False


@inner
def _free_cells(layout: Layout) -> int:
    free = 0
    for cell in range(len(layout.grid)):
        free += layout.grid[cell] == EMPTY
    return free


@inner
def count_missing(problem: Problem, layout: Layout) -> int:
    missing = 0
    for word in range(problem.required):
        missing += layout.spot[word] == NOWHERE
    return missing


@inner
def _energy(problem: Problem, layout: Layout) -> tuple[float, int]:
    """What annealing lowers, and the true shortfall: words left out, then cells that the message misses by."""
    missing, letters, free = 0, 0, _free_cells(layout)
    for word in range(problem.required):
        if layout.spot[word] == NOWHERE:
            missing, letters = missing + 1, letters + problem.sizes[word]
    off = abs(free - len(problem.message)) if len(problem.message) else 0
    energy = letters + _MISSING_COST * missing + (off + letters if len(problem.message) else -free)
    return energy, missing * len(layout.grid) + off


@inner
def _is_clean(problem: Problem, layout: Layout, with_message: bool) -> bool:
    """Whether there is no stray anywhere. Lifting a word can leave one, and so can the message."""
    grid, written, clean = layout.grid, 0, True
    for cell in range(len(grid) if with_message else 0):
        if grid[cell] == EMPTY:
            grid[cell], written = problem.message[written], written + 1
    for cell in range(len(grid)):
        clean = clean and not has_stray(problem, layout, cell, np.int64(1))
    for cell in range(len(problem.closed) if with_message else 0):
        if not problem.closed[cell] and not layout.cover[problem.first + cell]:
            grid[problem.first + cell] = EMPTY
    return clean


@inner
def copy_array(source: np.ndarray, target: np.ndarray) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@inner
def _copy(source: Layout, target: Layout) -> None:
    copy_array(source.grid, target.grid)
    copy_array(source.cover, target.cover)
    copy_array(source.spot, target.spot)
    copy_array(source.way, target.way)


@inner
def _shake(problem: Problem, layout: Layout, urgency: np.ndarray, limit: float, fairness: float, careful: bool) -> None:
    """Lift a few words, and put them and some missing ones back where they overlap most, or as the message needs.

    It stops early once the energy is unlikely to come down to the limit.
    """
    state, words, wanted = layout.state, len(problem.sizes), len(problem.message)
    missing = count_missing(problem, layout)
    loose = wanted > 0 and missing == 0 and _free_cells(layout) > wanted
    for word in range(problem.required):
        urgency[word] = layout.spot[word] == NOWHERE and missing * random(state) < _RETRIED
    lifts = 3 + int(5 * random(state))
    for _ in range(8 * words):
        word = int(words * random(state))
        if layout.spot[word] != NOWHERE:
            lift(problem, layout, word)
            urgency[word], lifts = 1, lifts - 1
            if lifts == 0:
                break
    waiting = 0
    for word in range(problem.required):
        if urgency[word]:
            urgency[word], waiting = problem.sizes[word] * (1 + 0.4 * random(state)), waiting + 1
    while waiting:
        word = int(urgency[: problem.required].argmax())
        urgency[word], waiting = 0, waiting - 1
        placed = _place(problem, layout, word, -0.5 if loose else 1.0, fairness, careful)
        if not placed and not wanted and _energy(problem, layout)[0] - waiting * (_MISSING_COST + 1.5) > limit:
            return
    for _ in range(_POOL_TRIES if words > problem.required else 0):
        word = problem.required + int((words - problem.required) * random(state))
        fits = layout.spot[word] == NOWHERE and _free_cells(layout) > wanted
        if fits and _place(problem, layout, word, -0.3, 0.3, careful) and _free_cells(layout) < wanted:
            lift(problem, layout, word)


@inner
def _has_new_stray(problem: Problem, layout: Layout, before: Layout) -> bool:
    for cell in range(len(layout.grid)):
        if layout.grid[cell] != before.grid[cell] and has_stray(problem, layout, cell, problem.longest):
            return True
    return False


@kernel
def lay_out(problem: Problem, layout: Layout, first: int, last: int) -> None:
    """The first layout of some words: each in the direction that has had least of its share."""
    for word in range(first, last):
        _place(problem, layout, word, 1.0 if random(layout.state) < problem.overlap else -1.0, 20.0, _YES)


@kernel
def anneal(
    problem: Problem, layout: Layout, before: Layout, best: Layout, record: int, steps: int, fairness: float
) -> int:
    """Improve a layout. One that beats the record's shortfall is copied to `best`. Returns the new record."""
    _copy(layout, before)
    (energy, shortfall), urgency, careful = _energy(problem, layout), np.zeros(len(problem.sizes)), _NO
    for _ in range(steps):
        if shortfall < record and _is_clean(problem, layout, shortfall == 0 and len(problem.message) > 0):
            record = shortfall
            _copy(layout, best)
        if record == 0:
            break
        limit = energy - _TEMPERATURE * np.log(1 - random(layout.state))
        _shake(problem, layout, urgency, limit, fairness, careful)
        new_energy, shortfall = _energy(problem, layout)
        keep = shortfall < record or new_energy <= limit
        # Looking for strays is slow, so only a step worth keeping is checked. If it fails, the next is careful.
        careful = keep and _has_new_stray(problem, layout, before)
        if keep and not careful:
            energy = new_energy
            _copy(layout, before)
        else:
            _copy(before, layout)
            shortfall = record
    return record


@kernel
def scatter_decoys(problem: Problem, layout: Layout, count: int) -> None:
    """Write near misses into the empty cells: the start of a placed word, without its last letter or more."""
    placed = np.flatnonzero(layout.spot != NOWHERE)
    layout.liking[:] = 0
    for _ in range(count if len(placed) else 0):
        word = placed[int(len(placed) * random(layout.state))]
        size = 2 + int(min(4, problem.sizes[word] - 2) * random(layout.state))
        spot, way = _best_spot(problem, layout, word, size, 1.0)
        if spot != NOWHERE:
            cells = spot + np.arange(size) * problem.strides[way]
            fresh = cells[layout.grid[cells] == EMPTY]
            layout.grid[cells] = problem.letters[word, :size]
            for cell in fresh:
                if has_stray(problem, layout, cell, problem.longest):
                    layout.grid[fresh] = EMPTY
                    break


@kernel
def fill(problem: Problem, layout: Layout, odds: np.ndarray) -> None:
    """Give each empty cell a letter that makes no stray, drawn by its odds, by code.

    Where every such letter would, the codes without odds are tried in order. The last is in no word, so this ends.
    """
    for cell in np.flatnonzero(layout.grid == EMPTY):
        left, spare = odds.copy(), 1
        while layout.grid[cell] == EMPTY or has_stray(problem, layout, cell, problem.longest):
            if left.any():
                sums = np.cumsum(left)
                code = np.searchsorted(sums, random(layout.state) * sums[-1], side="right")
                layout.grid[cell], left[code] = code, 0
            else:
                layout.grid[cell], spare = spare, spare + 1
