"""What a word search holds. `Puzzle` adds its rating and its files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from wordlab._checks import counted
from wordlab.grids._board.grid import Cell, Grid, Path
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.spelling import HOLE
from wordlab.words._text import fold, letters

WORD_LISTS = ("words", "clues", "count")
# Settings that are True where they apply, and else absent.
SWITCHES = ("snake", "lower_case", "right_to_left")
_DIRECTION_OF = {step: name for name, step in DIRECTIONS.items()}


class Placed(NamedTuple):
    word: str
    text: str
    path: Path
    clue: str = ""

    @property
    def directions(self) -> list[str]:
        """One for each step."""
        return [_DIRECTION_OF[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(self.path)]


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
    def clues(self) -> dict[str, str]:
        """The clue of each entry that has one, by the entry's text."""
        return {placed.text: placed.clue for placed in self._placed if placed.clue}

    @property
    def printed_list(self) -> dict[str, str]:
        """What a player is shown for each word, in order: its text, or its clue and length. Empty for a hidden list."""
        kind, language = self.settings.get("word_list", "words"), self.grid.language
        shown = {}
        for word, text, _, clue in self._placed if kind != "count" else ():
            if kind == "clues" and clue:
                parts = (sum(cell[0].isalnum() for cell in letters(fold(part), language)) for part in text.split())
                shown[word] = f"{clue} ({', '.join(str(size) for size in parts if size)})"
            else:
                shown[word] = fold(text, language) if self.settings.get("lower_case") and text.isupper() else text
        # In the order of their words, clues would give the first letters away.
        return dict(sorted(shown.items(), key=lambda item: item[1].casefold())) if kind == "clues" else shown

    @property
    def instructions(self) -> str:
        """What a player must be told beyond the usual rules, such as how to read the hidden answer. May be empty."""
        kind, said = self.settings.get("word_list"), []
        if kind in ("clues", "count"):
            hidden = counted(len(self._placed), "hidden word")
            said.append("Solve each clue, then find its word." if kind == "clues" else f"Find the {hidden}.")
        if self.settings.get("snake"):
            said.append("Words may turn at any letter, and no two share one.")
        if self.answer is not None and (self.mark_answer or self.settings.get("answer_mode") == "leftover"):
            cells = "marked" if self.mark_answer else "leftover"
            said.append(f"The {cells} letters, read row by row, spell a hidden answer.")
        return " ".join(said)

    def _printed_rows(self) -> list[list[str]]:
        """The cells as they are shown. A hole is empty."""
        rows = self.grid.cells if self.settings.get("lower_case") else self.grid.capitals
        return [[cell.replace(HOLE, "") for cell in row] for row in rows]
