"""The row of controls that saves or downloads a panel's result."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import WordlabError
from wordlab._files.source import as_path
from wordlab.panels._base.controls import Entry, asset, button, checkbox, menu, on_enter, sized
from wordlab.panels._base.panel import Panel
from wordlab.panels._base.worker import Press

_PAPERS = {"A4": "a4", "A5": "a5", "A3": "a3", "Letter": "letter", "6 by 9 in": "6x9", "8 by 10 in": "8x10"}


def printing_controls() -> tuple[widgets.Dropdown, widgets.Checkbox, Entry]:
    """Those for paper=, large_print= and font=."""
    return menu("Paper", _PAPERS, "150px"), checkbox("Large print", False), Entry("Font", "DejaVu Sans", "220px")


class Downloads(anywidget.AnyWidget):
    """A button for each format. The file is made only when one is pressed."""

    _esm = asset("_base/downloads.js")
    formats = traitlets.Dict().tag(sync=True)


class Export(widgets.Box):
    """Saves a panel's result with its ``save(path)``, or with the function `save`, once the work in hand is done.

    `formats` maps a label to a suffix. `saved` is the result that was last saved or downloaded.
    """

    def __init__(
        self, panel: Panel, stem: str, formats: dict[str, str], save: Callable[[Path], object] | None = None
    ) -> None:
        self._panel, self._stem, self._saver = panel, stem, save
        self.saved: Any = None
        self._suffix = f".{next(iter(formats.values()))}"
        self.path = widgets.Text(stem + self._suffix, description="Save as", **sized("250px"))
        self.button = button("Save", "Write the file beside the notebook", self._press_save, "70px")
        self.button.button_style = "primary"
        on_enter(self.button, self.path)
        self._downloads = Downloads(formats=formats)
        super().__init__([self.path, self.button, self._downloads])
        self.add_class("wordlab-row")
        self._downloads.on_msg(lambda _, request, __: self._soon(partial(self._download, request)))

    def _soon(self, press: Press) -> None:
        self._panel._tell("" if self._panel._settle(0) else "The file will be written when this is done.")
        self._panel._press(press)

    def _press_save(self) -> None:
        self._soon(partial(self._save, self.path.value.strip() or self._stem))

    def _save(self, name: str, replace: bool = False) -> str | None:
        path = as_path(name).absolute()
        if not path.suffix and not path.is_dir():
            path = path.with_name(path.name + self._suffix)
        if path.is_file() and not replace:
            question = f"{path.name} exists. Replace it, or leave it and change the name."
            self._panel._ask(question, "Replace", partial(self._save, name, replace=True))
            return None
        self._write(path)
        return f"Saved {path}."

    def _write(self, path: Path) -> None:
        result = self._panel.result
        if result is None:
            raise WordlabError("Nothing was saved, because there is no result. Mend that, then try again.")
        (self._saver or result.save)(path)
        self.saved = result

    def _download(self, request: dict[str, str]) -> str:
        typed = PureWindowsPath(self.path.value.strip())  # which takes either slash
        stem = typed.stem if typed.suffix[1:].lower() in self._downloads.formats.values() else typed.name
        name = f"{stem or self._stem}.{request['format']}"
        with TemporaryDirectory() as folder:
            path = Path(folder, name)
            self._write(path)
            self._downloads.send({"token": request["token"], "name": name}, [path.read_bytes()])
        return f"Downloaded {name}."
