"""The controls that panels are built from."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets

from wordlab._errors import Option

_thread = threading.local()


@contextmanager
def muted() -> Iterator[None]:
    """Within this, a change to a control is the panel's own, and not the user's."""
    before, _thread.muted = is_muted(), True
    try:
        yield
    finally:
        _thread.muted = before


def is_muted() -> bool:
    return getattr(_thread, "muted", False)


def asset(name: str) -> str:
    return (Path(__file__).parents[1] / name).read_text(encoding="utf-8")


def row(*children: widgets.Widget) -> widgets.Box:
    """Controls side by side, which wrap on a narrow screen."""
    return widgets.Box(children).add_class("wordlab-row")


def stack(*children: widgets.Widget) -> widgets.VBox:
    return widgets.VBox(children).add_class("wordlab-stack")


def sized(width: str) -> dict[str, Any]:
    """Arguments that give a control this width and its whole label."""
    return {"layout": {"width": width}, "style": {"description_width": "initial"}}


def checkbox(label: str, value: bool) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def number(label: str, value: int, least: int, most: int, width: str) -> widgets.BoundedIntText:
    return widgets.BoundedIntText(value, min=least, max=most, description=label, **sized(width))


def menu(label: str, options: Mapping[str, Any] | Iterable[str], width: str) -> widgets.Dropdown:
    """`options` are the values by their labels, or values that are their own labels. It starts on the first."""
    labelled = options.items() if isinstance(options, Mapping) else ((one, one) for one in options)
    return widgets.Dropdown(options=list(labelled), description=label, **sized(width))


def note(html: str) -> str:
    return f"<span class='wordlab-note'>{html}</span>"


def button(
    label: str, tooltip: str, action: Callable[[], object], width: str = "auto", repeats: bool = False
) -> widgets.Button:
    """A double click presses it once, unless it `repeats`, as Undo and Next do."""
    control = widgets.Button(description=label, tooltip=tooltip, layout={"width": width})
    control.on_click(lambda _: action())
    return control.add_class("wordlab-repeats") if repeats else control


def on_enter(press: widgets.Button, *fields: widgets.Text) -> None:
    """Let Enter in these fields press the button."""
    for field in fields:
        field.on_msg(lambda *_: press.click())


def offer(menu: widgets.Dropdown, options: list[tuple[str, Any]]) -> None:
    """Change a menu's options, and keep its choice if that is still there."""
    if list(menu.options) != options:
        chosen, values = menu.value, [value for _, value in options]
        with muted():
            menu.options = options
            menu.index = values.index(chosen) if chosen in values else 0 if options else None


def put(control: widgets.Widget, value: Any) -> None:
    """Make a control show any value that a document may have, such as one from a file."""
    if isinstance(control, widgets.Dropdown):
        if value not in [one for _, one in control.options]:
            offer(control, [*control.options, (getattr(value, "name", str(value)), value)])
        control.index = [one for _, one in control.options].index(value)
        return
    if isinstance(control, widgets.BoundedIntText | widgets.FloatSlider):
        control.min, control.max = min(control.min, value), max(control.max, value)
    control.value = value


def show(widget: widgets.DOMWidget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


class Fresh(traitlets.Any):
    """A trait for which any other object is a change: tables have no ==, and a file may be given twice."""

    def set(self, obj: Any, value: Any) -> None:
        old, obj._trait_values[self.name] = self.get(obj), value
        if value is not old:
            obj.notify_change(traitlets.Bunch(name=self.name, old=old, new=value, owner=obj, type="change"))


class Entry(widgets.Text):
    """Text that counts once Enter is pressed, and counts again if Enter is pressed on the same text."""

    def __init__(self, label: str, hint: str, width: str, value: str = "") -> None:
        super().__init__(value, description=label, placeholder=hint, continuous_update=False, **sized(width))
        self.add_class("wordlab-entry")
        self.on_msg(self._enter_again)

    def _enter_again(self, *_: object) -> None:
        self.notify_change(traitlets.Bunch(name="value", old=self.value, new=self.value, owner=self, type="change"))


class Fold(widgets.VBox):
    """Controls that are folded away under a title. Unlike an Accordion, it opens by keyboard."""

    def __init__(self, title: str, *children: widgets.Widget) -> None:
        self.toggle = widgets.ToggleButton(description=title, layout={"width": "auto"})
        super().__init__([self.toggle, stack(*children)])
        self.add_class("wordlab-fold")
        self.toggle.observe(self._fold, "value")
        self._fold()

    def _fold(self, _: object = None) -> None:
        show(self.children[1], self.toggle.value)
        self.toggle.icon = "caret-down" if self.toggle.value else "caret-right"


class Group(widgets.Box):
    """Several controls with one `value` between them. A subclass gives `_read` and `_write`."""

    value = Fresh()

    def __init__(self, parts: Iterable[widgets.Widget], value: Any) -> None:
        self.parts = list(parts)
        super().__init__(self.parts)
        self.add_class("wordlab-row")
        for part in self.parts:
            part.observe(
                lambda change: None if is_muted() else setattr(self, "value", self._read(change.owner)), "value"
            )
        self.observe(self._draw, "value")
        self.value = value
        self._draw()

    def _draw(self, _: object = None) -> None:
        with muted():
            self._write(self.value)

    def _read(self, changed: widgets.Widget) -> Any:
        """The value, now that the user has changed this part."""
        raise NotImplementedError

    def _write(self, value: Any) -> None:
        raise NotImplementedError


def unfold(within: widgets.Widget, control: object) -> bool:
    """Open the folds round a control, and say whether it was found."""
    found = within is control or any(unfold(child, control) for child in getattr(within, "children", ()))
    if found and isinstance(within, Fold):
        within.toggle.value = True
    return found


def name_of(option: Option, control: object) -> str:
    """How a message speaks of an option that has this control, or this phrase, or neither."""
    value = option.value.strip("'")
    if isinstance(control, str):
        return f"{option.say('use')}{control}"
    if not (isinstance(control, widgets.Widget) and getattr(control, "description", None)):
        return f"{option.text} (in Python)" if "=" in option.text else f"“{option.name.replace('_', ' ')}”"
    label = f"“{control.description}”"
    if isinstance(control, widgets.Checkbox):
        verb = option.say("untick" if value == "False" else "tick")
        return verb + label + " unticked" * (not verb and value == "False")
    choices = (one for one in getattr(control, "options", ()) if isinstance(one, tuple))
    value = next((f"“{shown}”" for shown, meant in choices if value and str(meant) == value), value)
    return option.say("set") + label + (f" {'to' if option.verb else 'set to'} {value}" if value else "")
