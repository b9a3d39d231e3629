"""The exact search: propose plays whose bound is high enough, arrange them, and raise the bar."""

from __future__ import annotations

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from wordlab._errors import GaveUpError
from wordlab._runtime.work import Meter
from wordlab.racks._rules.request import Request
from wordlab.racks._rules.tiles import BANG, MAX_TILES, MIN_TILES, MIRROR, PLUS, Rack, Tile, written
from wordlab.racks._search.arrangement import GAVE_UP
from wordlab.racks._search.bounds import count_rules, shortest_useful
from wordlab.racks._search.candidates import WORD, Candidates, filter_words, measure_words, new_workspace
from wordlab.racks._search.heap import Best, arrange_batch, new_best, score_needed
from wordlab.racks._search.index import MAX_LETTERS, Index
from wordlab.racks._search.pruning import FIRST_SHIFT, PLAY, SECOND_SHIFT, Batch, new_walk, propose_pairs, propose_words
from wordlab.racks._search.rack_arrays import BANG_CODE, PLUS_CODE, encode_rack
from wordlab.racks._search.rule_arrays import EncodedRules, check_room, encode_rules
from wordlab.racks._search.tree import LEAF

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
        self.encoded = encode_rack(rack, request, swap_letters)
        self.work = new_workspace(self.encoded.rack, BUDGET)
        self._filtered, self._at_least = filter_words(index, self.encoded.rack)
        # Words are measured only as they are needed, since short ones seldom are.
        self._words, self._signatures = np.empty(len(self._filtered), WORD), np.empty(len(self._filtered), np.uint64)
        self._measured = self._kept = 0
        self._word = cache(index.word)

    def run(self, request: Request, top: int, least: int = 0) -> list[Found]:
        """The best plays that score at least `least`."""
        rules, rack = encode_rules(request), self.encoded.rack
        totals = rack.totals[0]
        peak = int(totals["peak"] + MAX_TILES * totals["bang_luck"] * (rack.symbols[BANG_CODE]["singles"] > 0))
        check_room(rules.growth[0] * peak * max(int(totals["goldens"]), 1) + rules.growth[1])
        best = new_best(top, least)
        long = max(MIN_TILES, int(np.count_nonzero(self._at_least >= _FIRST_WORDS)) - 1)
        self._try(self._candidates(rules, long), rules, best)
        short = shortest_useful(rack, rules.scoring, score_needed(best, 0), long)
        if short < long:
            self._try(self._candidates(rules, short, long), rules, best)
        if rack.symbols[PLUS_CODE]["singles"] and len((pool := self._candidates(rules, MIN_TILES)).words) > 1:
            self._try(pool, rules, best, joined=True)
        kept = best.heap[: best.state[0]]
        return [self._found(*entry) for entry in kept[np.lexsort([kept["key"], -kept["score"]])].tolist()]

    def _candidates(self, rules: EncodedRules, shortest: int, below: int = MAX_LETTERS + 1) -> Candidates:
        """The words of `shortest` letters or more, and fewer than `below`."""
        if self._measured < self._at_least[shortest]:
            numbers, room = self._filtered[self._measured : self._at_least[shortest]], slice(self._kept, None)
            rack, self._measured = self.encoded.rack, self._at_least[shortest]
            self._kept += measure_words(self.index, rack, self.work, numbers, self._words[room], self._signatures[room])
        lengths = self._words["length"][: self._kept]
        part = slice(np.count_nonzero(lengths >= below), np.count_nonzero(lengths >= shortest))
        letters, words = self.index.letters, self._words[part]
        return Candidates(letters, words, self._signatures[part], count_rules(letters, words, rules.scoring))

    def _try(self, pool: Candidates, rules: EncodedRules, best: Best, joined: bool = False) -> None:
        rack, scoring = self.encoded.rack, rules.scoring
        propose, total, size = partial(propose_words, pool), len(pool.words), _FIRST_BATCH
        if joined:
            walk = new_walk(pool, rack, scoring)
            propose, size = partial(propose_pairs, pool, walk), LEAF**2
            total = len(walk.trees[0].nodes) ** 2 // 4
        cursor = np.array([0, 1])
        with Meter("Joining words" if joined else "Trying words", total) as meter:
            while cursor[1]:
                batch = Batch(np.empty(size, PLAY), np.empty((size, len(scoring.rules)), np.int16), cursor, best)
                plays = batch.plays[: propose(rack, scoring, batch)]
                if rules.own:
                    spelled = [self._spelled(key).replace(PLUS, "") for key in plays["key"].tolist()]
                    for rule, condition in rules.own:
                        batch.verdicts[: len(plays), rule] = [condition.verdict(word, "") for word in spelled]
                order = np.argsort(-plays["bound"], kind="stable")
                while len(order):
                    done = arrange_batch(self.index, rack, scoring, self.work, best, plays, batch.verdicts, order)
                    if self.work.steps[0] == GAVE_UP:
                        raise GaveUpError(
                            f"The tiles can spell {self._spelled(plays['key'][order[done]]).upper()} in too many ways "
                            "to be sure of the best. Use fewer different wildcards, or leave out `max_score=`."
                        )
                    order = order[done:]
                    meter.advance(0)
                meter.advance(int(cursor[0]) - meter.done)
                size = min(size + len(plays), _LARGEST_BATCH)

    def _spelled(self, key: int) -> str:
        second, bangs = divmod(key % (1 << FIRST_SHIFT), 1 << SECOND_SHIFT)
        return self._word(key >> FIRST_SHIFT) + (PLUS + self._word(second - 1) if second else "") + BANG * bangs

    def _found(self, score: int, key: int, size: int, takes_typed: int, slots: np.ndarray) -> Found:
        word, kinds = self._spelled(key), slots[:size].tolist()
        tiles, letters, at = [self.encoded.tiles[kind] for kind in kinds], [""], 0
        for tile in tiles:
            width = len(letters[-1]) if tile.face == MIRROR else len(tile.face)
            letters.append(word[at : at + width])
            at += width
        queues = {kind: iter(self.encoded.positions[kind]) for kind in kinds}
        positions = [next(queues[kind], -1) for kind in kinds]
        swapped = positions.index(-1) if -1 in positions else None
        if swapped is not None:
            positions[swapped] = self._least_missed(set(positions), typed=bool(takes_typed))
        return Found(word, score, tiles, letters[1:], tuple(positions), swapped)

    def _least_missed(self, played: set[int], typed: bool) -> int:
        """The tile to swap away: a single letter if possible, with no upgrade, and then the hardest to play."""
        free = [
            (not tile.face.isalpha(), len(tile.face), tile.added, -tile.points, at)
            for at, tile in enumerate(self.rack)
            if at not in played and not tile.locked and (self.request.type_of(tile) is not None) == typed
        ]
        return min(free)[-1]
