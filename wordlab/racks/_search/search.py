"""The exact search: propose plays whose bound is high enough, arrange them, and raise the bar."""

from __future__ import annotations

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.work import Meter
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import BANG, MAX_TILES, MIN_TILES, MIRROR, PLUS, Rack, Tile, written
from wordlab.racks._search import bounding as _bounding
from wordlab.racks._search import proposing as _proposing
from wordlab.racks._search import ranking as _ranking
from wordlab.racks._search import surveying as _surveying
from wordlab.racks._search.arranging import GAVE_UP
from wordlab.racks._search.index import MAX_LETTERS, Index
from wordlab.racks._search.pool import LEAF, Pool
from wordlab.racks._search.proposing import FIRST_SHIFT, PLAY, SECOND_SHIFT, Batch
from wordlab.racks._search.ranking import Best
from wordlab.racks._search.scheme import Plan, check_room, plan_for
from wordlab.racks._search.stock import JOIN, SHOUT, hold
from wordlab.racks._search.surveying import WORD

BUDGET = 50_000_000  # steps in arranging one play
_FIRST_WORDS, _FIRST_BATCH, _LARGEST_BATCH = 64, 256, 16_384


class Found(NamedTuple):
    word: str
    score: int
    tiles: list[Tile]
    letters: list[str]  # what each tile plays
    positions: tuple[int, ...]  # for a tile that a swap brings, that of the tile it replaces
    swapped: int | None  # the slot of that tile

    def written(self) -> str:
        return " ".join(map(written, self.tiles, self.letters))


class Search:
    """One rack and its words. It serves any requests that agree on the words, the spelling and the special round."""

    def __init__(self, index: Index, rack: Rack, request: Request, swap_letters: str = "") -> None:
        self.index, self.rack, self.request = index, rack, request
        self.holding = hold(rack, request, swap_letters)
        self.desk = _surveying.new_desk(self.holding.stock, BUDGET)
        self._sifted, self._at_least = _surveying.sift(index, self.holding.stock)
        # Words are described only as they are needed, since short ones seldom are.
        self._words, self._signatures = np.empty(len(self._sifted), WORD), np.empty(len(self._sifted), np.uint64)
        self._described = self._kept = 0
        self._word = cache(index.word)

    def run(self, request: Request, top: int, least: int = 0) -> list[Found]:
        """The best plays that score at least `least`."""
        plan, stock = plan_for(request), self.holding.stock
        totals = stock.totals[0]
        peak = int(totals["peak"] + MAX_TILES * totals["shout_luck"] * (stock.symbols[SHOUT]["singles"] > 0))
        check_room(plan.growth[0] * peak * max(int(totals["goldens"]), 1) + plan.growth[1])
        best = _ranking.new_best(top, least)
        long = max(MIN_TILES, int(np.count_nonzero(self._at_least >= _FIRST_WORDS)) - 1)
        self._sweep(self._pool(plan, long), plan, best)
        short = _bounding.shortest_hope(stock, plan.scheme, _need(best)[0], long)
        if short < long:
            self._sweep(self._pool(plan, short, long), plan, best)
        if stock.symbols[JOIN]["singles"] and len((pool := self._pool(plan, MIN_TILES)).words) > 1:
            self._sweep(pool, plan, best, joined=True)
        ranked = sorted(best.heap[: best.state[0]].tolist(), key=lambda entry: (-entry[0], entry[1]))
        return [self._found(score, key, best.rows[row].tolist()) for score, key, row in ranked]

    def _pool(self, plan: Plan, shortest: int, below: int = MAX_LETTERS + 1) -> Pool:
        """The words of `shortest` letters or more, and fewer than `below`."""
        if self._described < self._at_least[shortest]:
            numbers, room = self._sifted[self._described : self._at_least[shortest]], slice(self._kept, None)
            stock, self._described = self.holding.stock, self._at_least[shortest]
            self._kept += _surveying.describe(
                self.index, stock, self.desk, numbers, self._words[room], self._signatures[room]
            )
        lengths = self._words["length"][: self._kept]
        part = slice(np.count_nonzero(lengths >= below), np.count_nonzero(lengths >= shortest))
        letters, words = self.index.letters, self._words[part]
        return Pool(letters, words, self._signatures[part], _bounding.tally(letters, words, plan.scheme))

    def _sweep(self, pool: Pool, plan: Plan, best: Best, joined: bool = False) -> None:
        stock, scheme = self.holding.stock, plan.scheme
        propose, total, size = partial(_proposing.propose_words, pool), len(pool.words), _FIRST_BATCH
        if joined:
            joining = _proposing.new_joining(pool, stock, scheme)
            propose, total, size = (
                partial(_proposing.propose_pairs, pool, joining),
                len(joining.trees[0].nodes) ** 2 // 4,
                LEAF**2,
            )
        cursor = np.array([0, 1])
        with Meter("Joining words" if joined else "Trying words", total) as meter:
            while cursor[1]:
                batch = Batch(np.empty(size, PLAY), np.empty((size, len(scheme.rules)), np.int16), cursor, _need(best))
                plays = batch.plays[: propose(stock, scheme, batch)]
                if plan.own:
                    spelled = [self._spelled(key).replace(PLUS, "") for key in plays["key"].tolist()]
                    for rule, condition in plan.own:
                        batch.verdicts[: len(plays), rule] = [condition.verdict(word, "") for word in spelled]
                order = np.argsort(-plays["bound"], kind="stable")
                while len(order):
                    done = _ranking.settle(self.index, stock, scheme, self.desk, best, plays, batch.verdicts, order)
                    if self.desk.steps[0] == GAVE_UP:
                        raise GaveUpError(
                            f"The tiles can spell {self._spelled(plays['key'][order[done]]).upper()} in too many ways "
                            "to be sure of the best. Use fewer different wildcards, or leave out max_score=."
                        )
                    order = order[done:]
                    meter.advance(0)
                meter.advance(int(cursor[0]) - meter.done)
                size = min(size + len(plays), _LARGEST_BATCH)

    def _spelled(self, key: int) -> str:
        second, shouts = divmod(key % (1 << FIRST_SHIFT), 1 << SECOND_SHIFT)
        return self._word(key >> FIRST_SHIFT) + (PLUS + self._word(second - 1) if second else "") + BANG * shouts

    def _found(self, score: int, key: int, row: list[int]) -> Found:
        word, kinds = self._spelled(key), row[: row[MAX_TILES]]
        tiles, letters, at = [self.holding.tiles[kind] for kind in kinds], [""], 0
        for tile in tiles:
            width = len(letters[-1]) if tile.face == MIRROR else len(tile.face)
            letters.append(word[at : at + width])
            at += width
        queues = {kind: iter(self.holding.positions[kind]) for kind in kinds}
        positions = [next(queues[kind], -1) for kind in kinds]
        swapped = positions.index(-1) if -1 in positions else None
        if swapped is not None:
            positions[swapped] = self._least_missed(set(positions), typed=bool(row[MAX_TILES + 1]))
        return Found(word, score, tiles, letters[1:], tuple(positions), swapped)

    def _least_missed(self, played: set[int], typed: bool) -> int:
        """The tile to swap away: a single letter if possible, with no upgrade, and then the hardest to play."""
        free = [
            (not tile.face.isalpha(), len(tile.face), tile.added, -tile.points, at)
            for at, tile in enumerate(self.rack)
            if at not in played and not tile.locked and (self.request.type_of(tile) is not None) == typed
        ]
        return min(free)[-1]


def _need(best: Best) -> np.ndarray:
    """The score and key that a play has to beat."""
    return best.heap[0, :2].copy() if best.state[0] == len(best.heap) else np.array([best.state[1], 1 << 62])
