"""Words as strings of one character for each cell, so that packing can measure, slice and reverse them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

_PRIVATE_USE = 0xF0000


class Speller:
    """Gives a stand-in to each cell of several characters, such as a conjunct or the Dutch IJ."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._cells: dict[str, str] = {}

    def spell(self, cells: Sequence[str]) -> str:
        if isinstance(cells, str):
            return cells
        for cell in cells:
            if len(cell) > 1 and cell not in self._stand_ins:
                self._stand_ins[cell] = chr(_PRIVATE_USE + len(self._cells))
                self._cells[self._stand_ins[cell]] = cell
        return "".join(self._stand_ins.get(cell, cell) for cell in cells)

    def cells(self, spelled: Iterable[str]) -> list[str]:
        return [self._cells.get(character, character) for character in spelled]


def nestings(inners: Iterable[str], outers: Iterable[str]) -> list[tuple[str, str]]:
    """Each (inner, outer) of different words where the one lies in the other, forwards or backwards."""
    sought, found = set(inners), []
    for outer in outers:
        parts = {outer[first:end] for end in range(2, len(outer) + 1) for first in range(end - 1)}
        inside = [part for part in parts if part in sought] + [part[::-1] for part in parts if part[::-1] in sought]
        found += [(inner, outer) for inner in sorted(set(inside)) if inner != outer]
    return found
