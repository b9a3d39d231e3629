"""What a word search holds. `Puzzle` adds its rating and its files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordlab.grids._board.grid import Cell, Grid, Path
from wordlab.grids._board.lines import path_of


class Placed(NamedTuple):
    word: str
    text: str
    row: int
    col: int
    direction: str

    @property
    def path(self) -> Path:
        return path_of(self.word, self.row, self.col, self.direction)


@dataclass(frozen=True, repr=False)
class Record:
    grid: Grid
    _placed: tuple[Placed, ...]
    title: str = "Word search"
    unplaced: Mapping[str, str] = field(default_factory=dict, hash=False)
    answer: str | None = None
    answer_cells: tuple[Cell, ...] = ()
    mark_answer: bool = True
    notes: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def words(self) -> dict[str, str]:
        """The placed words, each with its text for the list, which keeps its spaces and punctuation."""
        return {placed.word: placed.text for placed in self._placed}

    @property
    def paths(self) -> dict[str, Path]:
        """The key: the cells of each placed word, from its first letter to its last."""
        return {placed.word: placed.path for placed in self._placed}

    @property
    def instructions(self) -> str:
        """What a player must be told beyond finding the words, such as how to read the hidden answer. May be empty."""
        if self.answer is None or not (self.mark_answer or self.settings.get("answer_mode") == "leftover"):
            return ""
        return f"The {'marked' if self.mark_answer else 'leftover'} letters, read row by row, spell a hidden answer."
