"""The rack solver's own widgets: the board, and a slot for a modifier."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from string import ascii_lowercase

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab.panels._controls import asset, show, sized
from wordlab.racks import Modifier, Tile, modifiers

MAX_TILES = 20
_TYPES = ["golden", "dot", "emerald", "diamond", "potion", "glass"]  # on the keys 1 to 6
_VALUES = {face: Tile(face).points for face in [*ascii_lowercase, "ing", "ers", "qu", *"*!+="]}


class RackBoard(anywidget.AnyWidget):
    """Twenty slots. It tells its panel ``{"slots": slots, "edit": number}`` or ``{"play": True}``."""

    _esm = asset("rack_board.js")
    _css = asset("rack_board.css")
    slots: traitlets.List = traitlets.List([None] * MAX_TILES).tag(sync=True)  # each a tile's fields, or None
    edit = traitlets.Int(0).tag(sync=True)  # the board's number for the edit that this echoes; below 0 for one of ours
    lit: traitlets.List = traitlets.List().tag(sync=True)  # slots, in the order of the play
    types: traitlets.List = traitlets.List(_TYPES).tag(sync=True)
    values: traitlets.Dict = traitlets.Dict(_VALUES).tag(sync=True)

    def put(self, tiles: Sequence[Tile | None], edit: int | None = None) -> None:
        with self.hold_sync():
            self.slots = [tile and asdict(tile) for tile in tiles]
            self.edit = min(self.edit, 0) - 1 if edit is None else edit


class ModifierSlot(widgets.Box):
    """A choice of modifier, with a field for its argument where it takes one."""

    value = traitlets.Any()  # a name with its argument, a Modifier, or None

    def __init__(self, number: int, own: Sequence[Modifier]) -> None:
        table = modifiers(details=True)
        known = [(f"{row.name} – {row.effect}", row.name.partition(":")[0]) for row in table.itertuples()]
        self._examples = dict(example.split(":") for example in table["example"] if ":" in example)
        options = [("none", ""), *((modifier.name, modifier) for modifier in own), *known]
        self._choice = widgets.Dropdown(options=options, description=f"Slot {number}", **sized("auto"))
        self._argument = widgets.Text(description="with", **sized("90px"))
        super().__init__([self._choice, self._argument])
        self.add_class("wordlab-modifier")
        self._is_setting = False
        show(self._argument, False)
        self._choice.observe(self._choose, "value")
        self._argument.observe(lambda _: self._read(), "value")
        self.observe(self._write, "value")

    def _choose(self, _: object) -> None:
        show(self._argument, self._choice.value in self._examples)
        if not self._is_setting:
            self._argument.value = self._examples.get(self._choice.value, "")
            self._read()

    def _read(self) -> None:
        if not self._is_setting:
            choice = self._choice.value
            self.value = f"{choice}:{self._argument.value}" if choice in self._examples else choice or None

    def _write(self, _: object) -> None:
        choice, _, argument = self.value.partition(":") if isinstance(self.value, str) else (self.value or "", "", "")
        self._is_setting = True
        try:
            if choice not in [value for _, value in self._choice.options]:
                self._choice.options = [*self._choice.options, (getattr(choice, "name", choice), choice)]
            self._choice.value, self._argument.value = choice, argument
        finally:
            self._is_setting = False
