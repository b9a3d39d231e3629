"""Choosing a file to read, by its path or as an upload, with the fields that settle how it is read."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import WordlabError, collect_warnings, options_in, warn
from wordlab._files.kinds import kind_of
from wordlab._files.limits import MAX_BYTES
from wordlab._files.source import decode, read_source
from wordlab.panels._base.controls import Entry, Fresh, Group, asset, menu, put, show

T = TypeVar("T")
_POSITIONS = ("column", "familiarity")
_DATE_ORDERS = {"in which order?": "", "day first": True, "month first": False}


class Upload(anywidget.AnyWidget):
    """A FileUpload that takes the same file twice, and sends it in pieces: Jupyter drops a message over 10 MiB."""

    _esm = asset("_base/upload.js")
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


@dataclass(frozen=True, eq=False)
class Chosen:
    """A file as the user gave it. No two are equal, so one that is given again is read again."""

    path: str = ""
    upload: Mapping[str, Any] | None = None
    typed: Mapping[str, Any] = field(default_factory=dict)  # in the fields, by option

    @property
    def name(self) -> str:
        return self.upload["name"] if self.upload else Path(self.path.strip(' "')).name

    def __bool__(self) -> bool:
        return bool(self.upload or self.path.strip(' "'))

    def open(self) -> str | io.BytesIO:
        if self.upload is None:
            return self.path.strip(' "')
        file = io.BytesIO(self.upload["content"])
        file.name = self.name
        return file

    @property
    def kind(self) -> str | None:
        """Which of wordlab's own files it is, if any."""
        return kind_of(read_source(self.open()))

    @property
    def text(self) -> str:
        return decode(read_source(self.open()))[0]

    @property
    def options(self) -> dict[str, Any]:
        tidied = {name: one.strip(" '\"") if isinstance(one, str) else one for name, one in self.typed.items()}
        options = {name: one for name, one in tidied.items() if one != ""}
        if "columns" in options:  # players: Visitors, solved: Winners; or the same as a dict
            options["columns"] = dict(re.findall(r"""(\w+)['"]?\s*[:=]\s*['"]?([^,'"}]+)""", options["columns"]))
        return options | {name: int(options[name][:9]) for name in _POSITIONS if options.get(name, "").isdecimal()}


class FileChooser(Group):
    """Its `value` is a `Chosen`. The fields are for one file, and all but Language hide until a message names them."""

    def __init__(self, label: str, options: str = "", path_label: str = "", path: str = "") -> None:
        self.upload, self.path = Upload(label), Entry(path_label, "then Enter", "260px")
        self.fields = {name: _field(name) for name in options.split()}
        super().__init__([self.upload, *[self.path] * bool(path_label), *self.fields.values()], Chosen(path))

    def opens(self, press: Callable[[Callable[[], Any]], None], open: Callable[[Chosen], Any]) -> None:
        """Make each file that is chosen one press, for a panel whose document holds what was read and not the file."""
        self.observe(lambda change: press(lambda: open(change.new)) if change.new else None, "value")

    def read(self, chosen: Chosen, reader: Callable[..., T], *arguments: Any) -> T:
        """Call the reader with what is typed, and show the fields that it asks for."""
        said: list[str] = []
        try:
            with collect_warnings() as said:
                result = reader(chosen.open(), *arguments, **chosen.options)
            for message in list(said):
                warn(message)
            said += getattr(result, "notes", ())
            return result
        except WordlabError as error:
            said.append(error.marked)
            raise
        finally:
            self._show_fields(*chosen.options, *options_in(" ".join(said)))

    def _show_fields(self, *names: str) -> None:
        for name, control in self.fields.items():
            show(control, name in ("language", *names))

    def _read(self, changed: widgets.Widget) -> Chosen:
        if changed in self.fields.values():
            return replace(self.value, typed={name: control.value for name, control in self.fields.items()})
        chosen = Chosen(self.path.value) if changed is self.path else Chosen(upload=self.upload.value[-1])
        return chosen if self.value and chosen.name != self.value.name else replace(chosen, typed=self.value.typed)

    def _write(self, value: Chosen) -> None:
        self.path.value = value.path
        for name, control in self.fields.items():
            put(control, value.typed.get(name, ""))
        self._show_fields(*value.options)


def _field(option: str) -> widgets.Widget:
    if option == "day_first":
        return menu("Dates", _DATE_ORDERS, "190px")
    if option == "columns":
        return Entry("Columns", "players: Visitors, solved: Winners", "330px")
    return Entry(option.capitalize(), "automatic", "170px")
