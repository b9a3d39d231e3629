"""The exact search: propose plays whose bound is high enough, arrange them, and raise the bar."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from wordlab._errors import GaveUpError, WordlabError
from wordlab._runtime.work import Meter
from wordlab.racks._rules.alphabet import BANG, MIRROR, PLUS, SIGNS
from wordlab.racks._rules.conditions import Form
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import Rack, Tile
from wordlab.racks._search.arrangement import GAVE_UP
from wordlab.racks._search.encoding import encode_rack, encode_rules
from wordlab.racks._search.heap import FIRST_SHIFT, SECOND_SHIFT, Entry, arrange_queue, new_best
from wordlab.racks._search.index import CHUNK, Words
from wordlab.racks._search.pairs import grow_tree, propose_pairs
from wordlab.racks._search.records import PLUS_CODE, RackRecord, Workspace, new
from wordlab.racks._search.singles import UNSOLVED, propose_words, solve_racks
from wordlab.racks._search.supply import lay_out

BUDGET = 50_000_000  # steps in arranging one play
_SAMPLE = 8  # one word in so many
_QUICK_BUDGET = 100_000  # in a batch, which cannot be cancelled


class Found(NamedTuple):
    word: str
    score: int
    tiles: list[Tile]
    letters: list[str]  # what each tile plays
    positions: tuple[int, ...]  # for a tile that a swap brings, that of the tile it replaces
    swapped: int | None  # the slot of that tile


def search(words: Words, rack: Rack, request: Request, top: int, least: int = 0, swaps: str = "") -> list[Found]:
    """The best plays that score at least `least`, with one swap if it has any letters."""
    choices, plays = [*rack, *(Tile(letter, _alphabet=request.alphabet) for letter in swaps)], []
    entries = _Search(words, encode_rack(rack, request, choices[len(rack) :]), request, top, least).run()
    for score, key, size, loses_typed, slots in entries.tolist():
        word, positions = spelled(words, key), slots[:size].tolist()
        tiles, letters, rest = [choices[at] for at in positions], [""], request.alphabet.spell(word)
        for tile in tiles:
            letters.append(rest[: len(letters[-1] if tile.face == MIRROR else tile.face)])
            rest = rest[len(letters[-1]) :]
        swapped = next((slot for slot, at in enumerate(positions) if at >= len(rack)), None)
        if swapped is not None:
            positions[swapped] = _least_missed(rack, request, positions, bool(loses_typed))
        plays.append(Found(word, score, tiles, letters[1:], tuple(positions), swapped))
    return plays


def search_many(words: Words, racks: np.ndarray, sizes: np.ndarray, seeds: np.ndarray, request: Request) -> np.ndarray:
    """The entry of the best play of each row of encoded tiles. Its size is 0 where there is none."""
    found, work = np.zeros(len(racks), Entry), new(Workspace)
    work["budget"] = _QUICK_BUDGET
    solve_racks(words.arrays, racks, sizes, seeds, new(RackRecord), encode_rules(request), work, new_best(1), found)
    for row in np.flatnonzero(found["score"] == UNSOLVED):
        entries = _Search(words, racks[row, : sizes[row]], request, 1, seed=seeds[row]).run()
        found[row] = entries[0] if len(entries) else new(Entry)
    return found


def spelled(words: Words, key: int) -> str:
    second, bangs = divmod(key % (1 << FIRST_SHIFT), 1 << SECOND_SHIFT)
    return words.spellings[key >> FIRST_SHIFT] + (PLUS + words.spellings[second - 1] if second else "") + BANG * bangs


def _least_missed(rack: Rack, request: Request, played: list[int], typed: bool) -> int:
    """The tile to swap away: a single letter if possible, with no upgrade, and then the hardest to play."""
    free = [
        (tile.face in SIGNS, len(tile.face), tile.added, -tile.points, at)
        for at, tile in enumerate(rack)
        if at not in played and not tile.locked and (request.type_of(tile) is not None) == typed
    ]
    return min(free)[-1]


class _Search:
    def __init__(
        self, words: Words, tiles: np.ndarray, request: Request, top: int, least: int = 0, seed: int = 0
    ) -> None:
        self.words, self.request, self.best = words, request, new_best(top, least)
        self.rack, self.scoring, self.work = new(RackRecord), encode_rules(request), new(Workspace)
        self.rack["seed"], self.work["budget"] = seed, BUDGET
        if not lay_out(words.arrays, tiles, self.scoring, self.rack):
            raise WordlabError(
                "With these multipliers the score cannot be counted exactly in 64 bits. "
                "Use fewer or smaller ones, or fewer decimals."
            )

    def run(self) -> np.ndarray:
        """The entries of the best plays, in order."""
        index, records, state = self.words.arrays, (self.rack, self.scoring, self.work), self.best.state
        top, joins = len(self.best.heap) - 1, self.rack["symbols"][PLUS_CODE]["singles"]
        if joins:  # the best pairs of a sample set a bar, which rules out most words before the real search
            self._join(_SAMPLE)
            if state["kept"] == top:
                state["least"] = self.best.heap[0]["score"]
            state["kept"] = 0
        batches = (min(top << turn, CHUNK) for turn in count())  # small at first, while the bar rises fastest
        self._try("Trying words", len(index.numbers), lambda: propose_words(index, *records, self.best, next(batches)))
        if joins:
            self._join(1)
        kept = self.best.heap[: state["kept"]]
        return kept[np.lexsort([kept["key"], -kept["score"]])]

    def _join(self, step: int) -> None:
        index, records = self.words.arrays, (self.rack, self.scoring, self.work)
        tree = grow_tree(index, *records, self.best, step)
        order = np.lexsort([tree.groups["number"], -tree.bounds])
        self._try("Joining words", len(order), lambda: propose_pairs(index, tree, order, *records, self.best))

    def _try(self, label: str, total: int, propose: Callable[[], Any]) -> None:
        best, state = self.best, self.best.state
        own = [(number, e.when) for number, e in enumerate(self.request.effects) if e.when.form == Form.OWN]
        state["cursor"] = 0
        with Meter(label, total) as meter:
            while state["cursor"] < total:
                propose()
                queue = best.queue[: state["queued"]]
                for number, condition in own:
                    texts = (spelled(self.words, key).replace(PLUS, "") for key in queue["key"].tolist())
                    queue["verdicts"][:, number] = [condition.tally(text, "") is not None for text in texts]
                while not arrange_queue(self.words.arrays, self.rack, self.scoring, self.work, best):
                    if self.work["steps"] == GAVE_UP:
                        word = spelled(self.words, queue["key"][state["arranged"]]).upper()
                        raise GaveUpError(
                            f"The tiles can spell {word} in too many ways to be sure of the best. "
                            "Use fewer different wildcards, or leave out `max_score=`."
                        )
                    meter.advance(0)
                meter.advance(int(state["cursor"]) - meter.done)
