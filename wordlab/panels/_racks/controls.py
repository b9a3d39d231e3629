"""The widgets of the rack panels: the board, the slots for modifiers, and the choice of a bag."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._checks import instance, several
from wordlab._errors import WordlabError
from wordlab.panels._base.controls import Group, asset, button, menu, put, show, sized
from wordlab.panels._base.files import Chosen, Upload
from wordlab.racks import Bag, Modifier, Tile, modifiers

MAX_TILES, _SLOTS = 20, 6
_TYPES = ["golden", "dot", "emerald", "diamond", "potion", "glass"]  # on the keys 1 to 6
Modifiers = str | Modifier | Iterable[str | Modifier] | None


class RackBoard(anywidget.AnyWidget):
    """Twenty slots. It tells its panel ``{"slots": slots, "edit": number}`` or ``{"play": True}``."""

    _esm = asset("_racks/board.js")
    _css = asset("_racks/board.css")
    slots: traitlets.List = traitlets.List([None] * MAX_TILES).tag(sync=True)  # each a tile's fields, or None
    edit = traitlets.Int(0).tag(sync=True)  # the board's number for the edit that this echoes; below 0 for one of ours
    lit: traitlets.List = traitlets.List().tag(sync=True)  # slots, in the order of the play
    types: traitlets.List = traitlets.List(_TYPES).tag(sync=True)
    values: traitlets.Dict = traitlets.Dict(Bag().values).tag(sync=True)

    def put(self, tiles: Sequence[Tile | None], edit: int | None = None) -> None:
        slots = [tile and {key: getattr(tile, key) for key in ("face", "added", "type", "locked")} for tile in tiles]
        if edit or slots != self.slots:
            with self.hold_sync():
                self.slots, self.edit = slots, edit or min(self.edit, 0) - 1


class BagChooser(Group):
    """An upload of the game's customletterbag.txt, and a way back. `value` is a Bag, a chosen file, or None."""

    def __init__(self, bag: Bag | None) -> None:
        self.upload, self._name = Upload("Letter bag…"), widgets.Label()
        self._back = button("English letters", "Put this bag aside", lambda: setattr(self, "value", None))
        bag = bag if bag is None else instance("bag", bag, Bag, "racks.Bag.load('customletterbag.txt')")
        super().__init__([self.upload, self._name, self._back], bag)

    def _read(self, changed: widgets.Widget) -> Chosen:
        return Chosen(upload=self.upload.value[-1])

    def _write(self, value: Any) -> None:
        self._name.value = "" if value is None else getattr(value, "name", "Your bag")
        show(self._back, value is not None)


def read_bag(chosen: Bag | Chosen | None, language: str) -> Bag | None:
    return Bag.load(chosen.open(), language=language) if isinstance(chosen, Chosen) else chosen


class ModifierSlots(Group):
    """Its `value` has that of each of six slots."""

    def __init__(self, given: Modifiers) -> None:
        held: list[Any] = []
        for item in [given] if isinstance(given, Modifier) else several("modifiers", given or ()):
            held += [item] if isinstance(item, Modifier) else [one.name for one in Modifier.parse(item)]
        if len(held) > _SLOTS:
            raise WordlabError(f"That is {len(held)} modifiers, and the most is {_SLOTS}. Leave some out.")
        own = [modifier for modifier in dict.fromkeys(held) if isinstance(modifier, Modifier)]
        super().__init__([_Slot(number + 1, own) for number in range(_SLOTS)], (*held, *[None] * _SLOTS)[:_SLOTS])

    def _read(self, changed: widgets.Widget) -> tuple:
        return tuple(slot.value for slot in self.parts)

    def _write(self, value: tuple) -> None:
        for slot, modifier in zip(self.parts, value, strict=True):
            slot.value = modifier


class _Slot(Group):
    """A modifier, with a field for its argument where it takes one. `value` is as text, a Modifier, or None."""

    def __init__(self, number: int, own: Sequence[Modifier]) -> None:
        table = modifiers(details=True)
        known = {
            f"{row.name} – {row.effect}" + f" [{row.game_name}]" * bool(row.game_name): row.name.partition(":")[0]
            for row in table.itertuples()
        }
        self._examples = dict(example.split(":") for example in table["example"] if ":" in example)
        self._choice = menu(f"Modifier {number}", {"none": "", **{one.name: one for one in own}, **known}, "auto")
        self._argument = widgets.Text(description="with", **sized("90px"))
        super().__init__([self._choice, self._argument], None)
        self.remove_class("wordlab-row").add_class("wordlab-modifier")

    def _read(self, changed: widgets.Widget) -> Any:
        choice = self._choice.value
        if choice not in self._examples:
            return choice or None
        return f"{choice}:{self._examples[choice] if changed is self._choice else self._argument.value}"

    def _write(self, value: Any) -> None:
        choice, _, self._argument.value = value.partition(":") if isinstance(value, str) else (value or "", "", "")
        put(self._choice, choice)
        show(self._argument, choice in self._examples)
