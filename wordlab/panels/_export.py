"""The row of controls that saves or downloads a panel's result."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import WordlabError, collect_warnings
from wordlab._files.source import as_path
from wordlab.panels._panel import Panel, asset, sized

_PATIENCE = 2.0  # seconds


class Downloads(anywidget.AnyWidget):
    """A button for each format. The text is made only when one is pressed."""

    _esm = asset("downloads.js")
    formats = traitlets.Dict().tag(sync=True)


class Export(widgets.Box):
    """Saves a panel's result with its ``save(path)``, or with the function `save`.

    `formats` maps a label to a suffix, and `options` gives the call's further arguments for a suffix.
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
        self._confirmed: Path | None = None
        self.path = widgets.Text(f"{stem}.{next(iter(formats.values()))}", description="Save as", **sized("280px"))
        self.button = widgets.Button(description="Save", button_style="primary", layout={"width": "90px"})
        self._downloads = Downloads(formats=formats)
        super().__init__([self.path, self.button, self._downloads])
        self.add_class("wordlab-row")
        self.button.on_click(panel._guarded(self._save))
        self.path.observe(lambda _: self._ask(None), "value")
        self._downloads.on_msg(lambda _, request, __: panel._guarded(lambda: self._download(request))())

    def _write(self, path: Path) -> list[str]:
        """Returns the warnings."""
        # A short wait lets a redraw end, such as that after a click on a day.
        if not self._panel._settle(_PATIENCE) or self._panel.result is None:
            raise WordlabError("There is no finished result to save yet. Wait for it, then try again.")
        with collect_warnings() as warnings:
            (self._saver or self._panel.result.save)(path, **self._options(path.suffix.lower()[1:]))
        return warnings

    def _ask(self, path: Path | None) -> None:
        self._confirmed = path
        self.button.description, self.button.button_style = ("Replace", "warning") if path else ("Save", "primary")

    def _save(self) -> None:
        path = as_path(self.path.value.strip()).absolute()
        if path.is_file() and path != self._confirmed:
            self._ask(path)
            self._panel._status.say(
                f"{path.name} exists. Press Replace to write over it, or change the name.", "warning"
            )
            return
        self._ask(None)
        warnings = self._write(path)
        self._panel._status.say(" ".join([f"Saved {path}.", *warnings]), "warning" if warnings else "info")

    def _download(self, request: dict[str, str]) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"{self._stem}.{request['format']}")
            if warnings := self._write(path):
                self._panel._status.say(" ".join(warnings), "warning")
            self._downloads.send({"token": request["token"], "name": path.name}, [path.read_bytes()])
