"""The widgets of the rack panels: the board, the slots for modifiers, and the choice of a bag."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._checks import instance, several
from wordlab._errors import WordlabError
from wordlab.panels._controls import Fresh, Upload, asset, button, show, sized, uploaded
from wordlab.racks import Bag, Modifier, Tile, modifiers

MAX_TILES, _SLOTS = 20, 6
_TYPES = ["golden", "dot", "emerald", "diamond", "potion", "glass"]  # on the keys 1 to 6
Modifiers = str | Modifier | Iterable[str | Modifier] | None


class RackBoard(anywidget.AnyWidget):
    """Twenty slots. It tells its panel ``{"slots": slots, "edit": number}`` or ``{"play": True}``."""

    _esm = asset("rack_board.js")
    _css = asset("rack_board.css")
    slots: traitlets.List = traitlets.List([None] * MAX_TILES).tag(sync=True)  # each a tile's fields, or None
    edit = traitlets.Int(0).tag(sync=True)  # the board's number for the edit that this echoes; below 0 for one of ours
    lit: traitlets.List = traitlets.List().tag(sync=True)  # slots, in the order of the play
    types: traitlets.List = traitlets.List(_TYPES).tag(sync=True)
    values: traitlets.Dict = traitlets.Dict(Bag().values).tag(sync=True)

    def put(self, tiles: Sequence[Tile | None], edit: int | None = None) -> None:
        with self.hold_sync():
            self.slots = [
                tile and {key: getattr(tile, key) for key in ("face", "added", "type", "locked")} for tile in tiles
            ]
            self.edit = min(self.edit, 0) - 1 if edit is None else edit


class BagChooser(widgets.Box):
    """An upload of the game's customletterbag.txt, and a way back to the English letters."""

    value = Fresh()  # a Bag, an uploaded file, or None

    def __init__(self, bag: Bag | None) -> None:
        self.upload = Upload("Letter bag…")
        self._back = button("English letters", "Put this bag aside", lambda: setattr(self, "value", None))
        self._name = widgets.Label()
        super().__init__([self.upload, self._name, self._back])
        self.add_class("wordlab-row")
        self.upload.observe(lambda _: setattr(self, "value", uploaded(self.upload)), "value")
        self.observe(self._describe, "value")
        self.value = bag if bag is None else instance("bag", bag, Bag, "racks.Bag.load('customletterbag.txt')")
        self._describe()

    def read(self, language: str) -> Bag | None:
        if self.value is None or isinstance(self.value, Bag):
            return self.value
        return Bag.load(uploaded(self.upload), language=language)

    def _describe(self, _: Any = None) -> None:
        self._name.value = "" if self.value is None else getattr(self.value, "name", "Your bag")
        show(self._back, self.value is not None)


def modifier_slots(given: Modifiers) -> list[ModifierSlot]:
    held: list[str | Modifier] = []
    for item in [given] if isinstance(given, Modifier) else several("modifiers", given or ()):
        held += [item] if isinstance(item, Modifier) else [one.name for one in Modifier.parse(item)]
    if len(held) > _SLOTS:
        raise WordlabError(f"That is {len(held)} modifiers, and the most is {_SLOTS}. Leave some out.")
    own = [modifier for modifier in dict.fromkeys(held) if isinstance(modifier, Modifier)]
    slots = [ModifierSlot(number + 1, own) for number in range(_SLOTS)]
    for slot, modifier in zip(slots, held, strict=False):
        slot.value = modifier
    return slots


class ModifierSlot(widgets.Box):
    """A choice of modifier, with a field for its argument where it takes one."""

    value = traitlets.Any()  # a name with its argument, a Modifier, or None

    def __init__(self, number: int, own: Sequence[Modifier]) -> None:
        table = modifiers(details=True)
        known = [
            (f"{row.name} – {row.effect}" + f" [{row.game_name}]" * bool(row.game_name), row.name.partition(":")[0])
            for row in table.itertuples()
        ]
        self._examples = dict(example.split(":") for example in table["example"] if ":" in example)
        options = [("none", ""), *((modifier.name, modifier) for modifier in own), *known]
        self._choice = widgets.Dropdown(options=options, description=f"Modifier {number}", **sized("auto"))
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
