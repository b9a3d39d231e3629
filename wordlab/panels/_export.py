"""The row of controls that saves or downloads a panel's result."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import WordlabError, collect_warnings
from wordlab._files.source import as_path
from wordlab.panels._controls import asset, button, on_enter, sized
from wordlab.panels._panel import Panel


class Downloads(anywidget.AnyWidget):
    """A button for each format. The file is made only when one is pressed."""

    _esm = asset("downloads.js")
    formats = traitlets.Dict().tag(sync=True)


class Export(widgets.Box):
    """Saves a panel's result with its ``save(path)``, or with the function `save`. A press waits for work in hand.

    `formats` maps a label to a suffix, and `options` gives the call's further arguments for a suffix.
    `saved` is the result that was last saved or downloaded.
    """

    def __init__(
        self,
        panel: Panel,
        stem: str,
        formats: dict[str, str],
        options: Callable[[str], dict[str, Any]] = lambda _: {},
        save: Callable[..., None] | None = None,
    ) -> None:
        self._panel, self._stem, self._options, self._saver = panel, stem, options, save
        self.saved: Any = None
        self._suffix = f".{next(iter(formats.values()))}"
        self.path = widgets.Text(stem + self._suffix, description="Save as", **sized("250px"))
        self.button = button("Save", "Write the file beside the notebook", panel._guarded(self._press_save), "70px")
        self.button.button_style = "primary"
        on_enter(self.button, self.path)
        self._downloads = Downloads(formats=formats)
        super().__init__([self.path, self.button, self._downloads])
        self.add_class("wordlab-row")
        self._downloads.on_msg(lambda _, request, __: self._soon(lambda: self._download(request)))

    def _press_save(self) -> None:
        path = as_path(self.path.value.strip() or self._stem).absolute()
        if not path.suffix and not path.is_dir():
            path = path.with_name(path.name + self._suffix)
        if path.is_file():
            question = f"{path.name} exists. Replace it, or leave it and change the name."
            self._panel._ask(question, "Replace", lambda: self._soon(lambda: self._save(path)))
        else:
            self._soon(lambda: self._save(path))

    def _soon(self, action: Callable[[], None]) -> None:
        self._panel._tell("" if self._panel._settle(0) else "The file will be written when this is done.")
        self._panel._when_ready(action)

    def _write(self, path: Path) -> list[str]:
        """Returns the warnings."""
        result = self._panel.result
        if result is None:
            raise WordlabError("Nothing was saved, because there is no result. Mend that, then try again.")
        with collect_warnings() as warnings:
            (self._saver or result.save)(path, **self._options(path.suffix.lower()[1:]))
        self.saved = result
        return warnings

    def _save(self, path: Path) -> None:
        self._panel._tell(f"Saved {path}.", self._write(path))

    def _download(self, request: dict[str, str]) -> None:
        typed = PureWindowsPath(self.path.value.strip())  # which takes either slash
        stem = typed.stem if typed.suffix[1:].lower() in self._downloads.formats.values() else typed.name
        name = f"{stem or self._stem}.{request['format']}"
        with TemporaryDirectory() as folder:
            path = Path(folder, name)
            warnings = self._write(path)
            self._downloads.send({"token": request["token"], "name": name}, [path.read_bytes()])
        self._panel._tell(f"Downloaded {name}.", warnings)
