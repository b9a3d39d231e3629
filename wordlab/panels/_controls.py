"""The controls that panels are built from."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._files.limits import MAX_BYTES

_thread = threading.local()


@contextmanager
def muted() -> Iterator[None]:
    """Change controls without starting work."""
    before, _thread.muted = is_muted(), True
    try:
        yield
    finally:
        _thread.muted = before


def is_muted() -> bool:
    return getattr(_thread, "muted", False)


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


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
        menu.options = options
        menu.index = values.index(chosen) if chosen in values else 0 if options else None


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


class Upload(anywidget.AnyWidget):
    """A FileUpload that takes the same file twice, and sends it in pieces: Jupyter drops a message over 10 MiB."""

    _esm = asset("upload.js")
    description = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MAX_BYTES).tag(sync=True)
    value = Fresh(())  # as FileUpload's: a dict with the name and the content, in a tuple

    def __init__(self, description: str) -> None:
        super().__init__(description=description)
        self._received = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        self._received[piece["at"] :] = buffers[0] if buffers else b""
        if len(self._received) == piece["size"]:
            content, self._received = self._received, bytearray()
            self.value = ({"name": piece["name"], "size": piece["size"], "content": memoryview(content)},)


def uploaded(control: Upload) -> io.BytesIO:
    """The last upload, as an open file."""
    file = io.BytesIO(control.value[-1]["content"])
    file.name = control.value[-1]["name"]
    return file
