"""Lay words along paths of touching cells, where each can be traced over just one set of cells.

Words share no cell, and their paths do not cross. A *stray* is a trace of a listed or an unfit word that is neither
that word on its own cells nor a stretch of another word's path. The grid is flat, with a wall around it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, kernel
from wordlab._runtime.work import Meter
from wordlab.grids._wordsearch.packing.coding import Coded, Packed, Packing, Word
from wordlab.grids._wordsearch.packing.kernels import EMPTY, NOWHERE, copy_array, random

MAX_SIDE = 50
_CELL_STEPS = 30_000  # in an attempt: steps of annealing times cells
_PATIENCE = 300  # attempts without a gain, for up to 100 cells. On a larger board an attempt has fewer steps
_TRACE_STEPS = 20_000  # from one cell. Only long words of very few letters need more, and they count as strays
# Steps of tracing for each cell and step of annealing: in one attempt, and on average. A tiling of real words takes 50.
_MOST_TRACING, _MEAN_TRACING = 300, 200
_MISSING_COST, _TEMPERATURE = 4.0, 0.4  # a word that has strays costs 1


class Setting(NamedTuple):
    """What does not change."""

    letters: np.ndarray  # by word and position
    sizes: np.ndarray
    strides: np.ndarray  # the odd ones are diagonal
    odds: np.ndarray  # by direction, up to 1
    trie: np.ndarray
    message: np.ndarray
    is_tight: bool
    state: np.ndarray  # of the random numbers
    effort: np.ndarray  # one number: the steps of tracing so far


class Snakes(NamedTuple):
    """All by cell. A word's path is the chain of `after` from its cell of rank 0."""

    grid: np.ndarray
    owner: np.ndarray  # a word's number, or NOWHERE
    rank: np.ndarray
    after: np.ndarray  # the word's next cell, or NOWHERE


@kernel
def _find_strays(setting: Setting, snakes: Snakes, grid: np.ndarray) -> tuple[int, np.ndarray]:
    """How many different words have strays in this grid, and the cells of those strays."""
    trie, owner, rank = setting.trie, snakes.owner, snakes.rank
    marked, used, words = np.zeros(len(grid), np.bool_), np.zeros(len(grid), np.bool_), [0 for _ in range(0)]
    cells, nodes, tried = np.empty((3, 256), np.int64)
    limit = _TRACE_STEPS
    for start in range(len(grid)):
        cell, node, depth, steps = start, trie[0, grid[start]] if grid[start] > EMPTY else 0, 0, 0
        while node or depth:
            if node:
                cells[depth], nodes[depth], tried[depth], used[cell] = cell, node, 0, True
                depth, word, node = depth + 1, trie[node, 0] - 1, 0
                sound = owner[start] != NOWHERE
                for at in range(1, depth if word >= 0 else 0):
                    in_step = word == owner[start] or abs(rank[cells[at]] - rank[cells[at - 1]]) == 1
                    sound = sound and in_step and owner[cells[at]] == owner[start]
                if (word >= 0 and not sound) or steps > limit:
                    for at in range(depth):
                        marked[cells[at]] = True
                    if word not in words:
                        words.append(word)
                    tried[: depth * (steps > limit)] = 8
            top, steps = depth - 1, steps + 1
            if tried[top] == 8:
                used[cells[top]], depth = False, top
            else:
                cell = cells[top] + setting.strides[tried[top]]
                tried[top] += 1
                node = trie[nodes[top], grid[cell]] if grid[cell] > EMPTY and not used[cell] else 0
        setting.effort[0] += steps
        if steps > limit:  # the grid has failed, so the other cells need only a glance
            limit = _TRACE_STEPS // 50
    return len(words), np.flatnonzero(marked)


@inner
def _free_neighbours(setting: Setting, snakes: Snakes, cell: int) -> int:
    free = 0
    for way in range(8):
        free += (snakes.grid[cell + setting.strides[way]] == EMPTY) * (2 - way % 2)
    return free


@inner
def _lift(snakes: Snakes, word: int) -> None:
    for cell in range(len(snakes.grid)):
        if snakes.owner[cell] == word:
            snakes.grid[cell], snakes.owner[cell], snakes.after[cell] = EMPTY, NOWHERE, NOWHERE


@inner
def _walk(setting: Setting, snakes: Snakes, word: int) -> bool:
    """Lay a word on a random path. On a tight board it keeps to cells with few free neighbours, to leave no pockets."""
    grid, after, size, is_reversed = snakes.grid, snakes.after, setting.sizes[word], random(setting.state) < 0.5
    here, width = NOWHERE, setting.strides[2]
    for step in range(size):
        best, chosen = np.inf, NOWHERE
        for option in range(8 if step else len(grid)):
            cell = here + setting.strides[(option + 4 * is_reversed) % 8] if step else option
            odds = setting.odds[option] if step else 1.0
            if grid[cell] != EMPTY or odds == 0:
                continue
            if step and option % 2:
                beside = here + width if cell > here else here - width
                if after[beside] == here + cell - beside or after[here + cell - beside] == beside:
                    continue  # it would cross a diagonal step
            score = setting.is_tight * _free_neighbours(setting, snakes, cell) - 4 * random(setting.state) ** (1 / odds)
            if score < best:
                best, chosen = score, cell
        if chosen == NOWHERE:
            _lift(snakes, word)
            return False
        at = size - 1 - step if is_reversed else step
        grid[chosen], snakes.owner[chosen], snakes.rank[chosen] = setting.letters[word, at], word, at
        if step:
            after[chosen if is_reversed else here] = here if is_reversed else chosen
        here = chosen
    return True


@kernel
def _judge(setting: Setting, snakes: Snakes) -> tuple[float, np.ndarray, np.ndarray]:
    """What annealing lowers, which is 0 for a finished layout; the missing words; and the cells in trouble."""
    is_missing, grid = np.ones(len(setting.sizes), np.bool_), snakes.grid.copy()
    for word in snakes.owner:
        if word != NOWHERE:
            is_missing[word] = False
    missing, free = np.flatnonzero(is_missing), np.flatnonzero(grid == EMPTY)
    for at in range(len(free) if len(free) == len(setting.message) else 0):
        grid[free[at]] = setting.message[at]
    words, cells = _find_strays(setting, snakes, grid)
    energy = words + _MISSING_COST * len(missing)
    for cell in free[: len(free) * (len(missing) > 0)]:  # scattered cells are no use to a missing word
        energy += (12 - _free_neighbours(setting, snakes, cell)) / max(12, len(free))
    return energy, missing, free if len(missing) and len(free) else cells


@inner
def _copy(source: Snakes, target: Snakes) -> None:
    copy_array(source.grid, target.grid)
    copy_array(source.owner, target.owner)
    copy_array(source.rank, target.rank)
    copy_array(source.after, target.after)


@kernel
def anneal(setting: Setting, snakes: Snakes, before: Snakes, best: Snakes, record: float, steps: int) -> float:
    """Lay again the words around some trouble, and the missing ones. What beats the record goes to `best`."""
    energy, missing, trouble = _judge(setting, snakes)
    limit = setting.effort[0] + _MOST_TRACING * _CELL_STEPS
    _copy(snakes, before)
    for _ in range(steps):
        if energy < record:
            record = energy
            _copy(snakes, best)
        if record == 0 or not len(trouble) or setting.effort[0] > limit:
            break
        cell, waiting = trouble[int(len(trouble) * random(setting.state))], list(missing)
        # A short stroll lifts the words that it meets.
        for _ in range(1 + int(6 * random(setting.state)) * setting.is_tight):
            if snakes.owner[cell] != NOWHERE:
                waiting.append(np.int64(snakes.owner[cell]))
                _lift(snakes, snakes.owner[cell])
            beside = cell + setting.strides[int(8 * random(setting.state))]
            cell = beside if snakes.grid[beside] >= EMPTY else cell
        while waiting:
            word = waiting.pop(int(len(waiting) * random(setting.state)))
            for _ in range(3):
                if _walk(setting, snakes, word):
                    break
        trial = _judge(setting, snakes)
        if trial[0] <= energy - _TEMPERATURE * np.log(1 - random(setting.state)):
            energy, missing, trouble = trial
            _copy(snakes, before)
        else:
            _copy(before, snakes)
    return record


def pack_snakes(packing: Packing, attempts: int, seed: Sequence[int]) -> Packed | None:
    """As `pack`. Where the letters outnumber the cells, the longest words are left out."""
    words, room = list[Word](), int(packing.mask.sum()) - len(packing.reserved)
    spare = room - len(packing.message)
    for word in [*sorted(packing.words, key=len), *packing.pool]:
        left = spare - len(word)
        if left == 0 or left >= (4 if word in packing.pool else 1):  # a pool's word must leave room for another
            words, spare = [word, *words], left
    coded = Coded(packing._replace(unplaced=[*packing.unplaced, *sorted(set(packing.words) - set(words))]), words)
    rng, odds = np.random.default_rng(seed), np.divide(packing.weights, max(packing.weights))
    state, is_tight = rng.integers(2**63, size=1, dtype=np.uint64), spare + len(packing.message) < 0.3 * room
    message, effort = coded.message, np.zeros(1, np.int64)
    setting = Setting(coded.letters, coded.sizes, coded.strides, odds, coded.trie, message, is_tight, state, effort)
    snakes, before, best = (
        Snakes(coded.grid.copy(), *np.full((3, len(coded.grid)), NOWHERE, np.int16)) for _ in range(3)
    )

    record, gained_at, patience = np.inf, 0, _PATIENCE * max(1, room / 100)
    with Meter("Winding words", attempts) as meter:
        while record and meter.done < min(attempts, gained_at + patience):
            earlier, record = record, anneal(setting, snakes, before, best, record, max(10, _CELL_STEPS // (room + 20)))
            gained_at = meter.done if record < earlier else gained_at
            meter.advance()
            if effort[0] > _MEAN_TRACING * _CELL_STEPS * (meter.done + attempts / 200):
                break  # words of very few letters can be traced in so many ways that the search would never end

    leftover = np.flatnonzero(best.grid == EMPTY)
    if len(leftover) == len(message):
        best.grid[leftover] = message
    while len(strays := _find_strays(setting, best, best.grid)[1]):
        if not len(culprits := best.owner[strays][best.owner[strays] != NOWHERE]):
            return None
        is_lifted = best.owner == np.bincount(culprits).argmax()
        best.grid[is_lifted], best.owner[is_lifted] = EMPTY, NOWHERE
        leftover = np.union1d(leftover, np.flatnonzero(is_lifted))
    _fill(setting, best, coded.odds, rng)
    cells = {word: np.flatnonzero(best.owner == number) for number, word in enumerate(words)}
    paths = {word: path[np.argsort(best.rank[path])].tolist() for word, path in cells.items() if len(path)}
    return coded.packed(best.grid, paths, leftover, meter.done)


def _fill(setting: Setting, snakes: Snakes, odds: np.ndarray, rng: np.random.Generator) -> None:
    """Draw the filler, and redraw what makes strays: by its odds, then any letter, then the one that is in no word."""
    grid = snakes.grid
    is_filler, draws, cells = grid == EMPTY, np.zeros(len(grid), int), np.flatnonzero(grid == EMPTY)
    patience = setting.effort[0] + _MEAN_TRACING * _CELL_STEPS
    while len(cells):
        cells = cells[(rng.random(len(cells)) < 0.5) | (draws[cells] == 0)]
        draws[cells] += 1 if setting.effort[0] < patience else 10
        usual = rng.choice(len(odds), len(cells), p=odds / odds.sum())
        other = rng.integers(1, len(odds) - 1, len(cells))
        grid[cells] = np.select([draws[cells] <= 20, draws[cells] <= 60], [usual, other], len(odds) - 1)
        strays = _find_strays(setting, snakes, grid)[1]
        cells = strays[is_filler[strays]]
