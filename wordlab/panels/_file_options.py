"""Fields for the options that settle how a file is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import ipywidgets as widgets

from wordlab._errors import WordlabError, collect_warnings, warn
from wordlab.panels._panel import show, sized

T = TypeVar("T")
_POSITIONS = ("column", "familiarity")


class FileOptions:
    """A field stays hidden until a message names its option."""

    def __init__(self, *names: str) -> None:
        self.fields = {
            name: widgets.Text(
                description=name.capitalize(), placeholder="automatic", continuous_update=False, **sized("170px")
            )
            for name in names
        }
        self.hide()

    def hide(self) -> None:
        for field in self.fields.values():
            show(field, False)

    def read(self, reader: Callable[..., T], *arguments: Any) -> T:
        """Call the reader with what is typed, and show the fields that are in use or asked for."""
        options: dict[str, Any] = {
            name: text for name, field in self.fields.items() if (text := field.value.strip(" '\""))
        }
        options |= {name: int(options[name][:9]) for name in _POSITIONS if options.get(name, "").isdecimal()}
        said: list[str] = []
        try:
            with collect_warnings() as said:
                result = reader(*arguments, **options)
            for message in list(said):
                warn(message)
            said += getattr(result, "notes", ())
            return result
        except WordlabError as error:
            said.append(str(error))
            raise
        finally:
            for name, field in self.fields.items():
                show(field, name in options or any(f"{name}=" in message for message in said))
