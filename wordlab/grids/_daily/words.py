"""A word list under a calendar's settings: the words of a board, their measures, and what is wrong with it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from wordlab.grids._board.grid import Grid, Path
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._daily.records import BoardSettings, DailyBoard
from wordlab.grids._solve.required import required_words, with_forms
from wordlab.grids._solve.runners import SnakeSearch
from wordlab.grids._solve.trie import TrieIndex, index_of
from wordlab.grids._wordsearch.measures import word_measures
from wordlab.words import Lexicon, letters
from wordlab.words._unfit import unfit_words

MEASURES = (
    *("required", "bonus", "words", "cells", "mean_length", "longest"),
    *("rarity", "rare_share", "inflected_share", "turns", "diagonal"),
)
_SHORTEST_UNFIT = 3  # a player sees such a word even where it is too short to count
_index = lru_cache(maxsize=1)(TrieIndex)  # a refill looks for the same words on each day


class BoardWords:
    def __init__(self, lexicon: Lexicon, settings: BoardSettings) -> None:
        self.lexicon, self.settings, self.index = lexicon, settings, index_of(lexicon, settings.accents)
        moves = with_forms(settings.moves(), lexicon)
        usual = required_words(lexicon, settings.audience, settings.spelling)
        chosen = {word for word in (*usual, *moves) if moves.get(word, True)}.intersection(self.index.words)
        self.required = {word for word in chosen - self.unfit if len(letters(word)) >= settings.min_length}
        self._search = SnakeSearch(self.index)

    @cached_property
    def unfit(self) -> set[str]:
        shortest = min(_SHORTEST_UNFIT, self.settings.min_length)
        unfit = unfit_words(self.lexicon, self.settings.audience, snake=True)
        return {word for word in unfit if len(letters(word)) >= shortest}

    def paths(self, grid: Grid) -> dict[str, Path]:
        """Each word of the list that counts on the board, with one of its paths."""
        index, codes = self.index.for_grid(grid, self.settings.qu)
        if index is not self._search.index:
            self._search = SnakeSearch(index)
        found = self._search.solve(codes).words
        counted = found[index.lengths[found] >= self.settings.min_length]
        return {index.words[number]: self._search.path(number) for number in counted}

    def solved(self, day: DailyBoard) -> DailyBoard:
        """The day with the list's words. One that it has already stays required or a bonus, as the editor left it."""
        words, known = self.paths(day.grid), set(day._all_words)
        required = [word for word in words if word in (day.required if word in known else self.required)]
        return replace(day, required=tuple(required), bonus=tuple(words.keys() - required))

    def measures(self, day: DailyBoard) -> dict[str, float]:
        """All but the first four are of the required words, since those are what a player must find."""
        day = day if day._all_words else self.solved(day)
        found = self.paths(day.grid)
        counts = {"required": len(day.required), "bonus": len(day.bonus), "words": len(day._all_words)}
        figures = word_measures(day.required, [found[word] for word in day.required if word in found], self.lexicon)
        return counts | {"cells": _filled(day.grid)} | {name: round(figure, 4) for name, figure in figures.items()}


def traced(day: DailyBoard, words: Collection[str], settings: BoardSettings) -> tuple[set[str], int]:
    """Those of some words that are on the day's board, and how many of its cells are in none of them."""
    index = _index(frozenset(words), None if settings.accents else day.grid.language)
    index, codes = index.for_grid(day.grid, settings.qu)
    found = SnakeSearch(index, index.sizes > 0).solve(codes)
    return {index.words[number] for number in found.words}, _filled(day.grid) - len(np.unique(found.uses[:, 1]))


def _filled(grid: Grid) -> int:
    return sum(cell != HOLE for cell in grid._flat())
