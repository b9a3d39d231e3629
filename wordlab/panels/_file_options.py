"""Fields for the options that settle how a file is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import ipywidgets as widgets

from wordlab._errors import WordlabError, collect_warnings, options_in, warn
from wordlab.panels._controls import Entry, muted, show

T = TypeVar("T")
_POSITIONS = ("column", "familiarity")


class FileOptions:
    """What a field holds is for one file, and not for the next. All but Language hide until a message names them."""

    def __init__(self, *names: str) -> None:
        self.fields: dict[str, widgets.Widget] = {
            name: Entry(name.capitalize(), "automatic", "170px") for name in names
        }
        self._last: tuple[str, dict[str, Any]] = "", {}  # the name of a file, and the fields as it was read
        self.hide()

    def hide(self) -> None:
        for field in self.fields.values():
            show(field, False)

    def read(self, reader: Callable[..., T], file: Any, *arguments: Any) -> T:
        """Call the reader with what is typed, and show the fields that are in use or asked for."""
        file_name, (last_name, last_values) = file if isinstance(file, str) else file.name, self._last
        with muted():
            for name, field in self.fields.items():
                if file_name != last_name and field.value == last_values.get(name):
                    field.value = ""
        self._last = file_name, {name: field.value for name, field in self.fields.items()}
        options = {name: text for name, value in self._last[1].items() if (text := _tidied(value)) != ""}
        options |= {name: int(options[name][:9]) for name in _POSITIONS if options.get(name, "").isdecimal()}
        said: list[str] = []
        try:
            with collect_warnings() as said:
                result = reader(file, *arguments, **options)
            for message in list(said):
                warn(message)
            said += getattr(result, "notes", ())
            return result
        except WordlabError as error:
            said.append(error.marked)
            raise
        finally:
            for name, field in self.fields.items():
                show(field, name in ("language", *options, *options_in(" ".join(said))))


def _tidied(value: Any) -> Any:
    return value.strip(" '\"") if isinstance(value, str) else value
