"""The word-list picker that every panel uses."""

from __future__ import annotations

from functools import partial

import ipywidgets as widgets
import traitlets

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import warn
from wordlab.panels._panel import Panel, row, show, sized, uploaded
from wordlab.words import Lexicon


class WordListPicker(Panel):
    """Choose the bundled English, a file by its path, or an upload. `result` is the Lexicon.

    Give one picker to several panels, and they all follow it.

    Parameters
    ----------
    lexicon : Lexicon, optional
        A list to offer first.

    Attributes
    ----------
    source : Dropdown
        "given", "bundled", "bundled-80", "path" or "upload".
    path, language, column : Text
    upload : FileUpload

    Examples
    --------
    >>> picker = WordListPicker()
    >>> picker.source.value = "bundled-80"
    >>> picker.wait().name
    'bundled English (level 80)'
    """

    _lexicon = traitlets.Instance(Lexicon, allow_none=True)  # `result`, for other panels to observe

    def __init__(self, lexicon: Lexicon | None = None) -> None:
        super().__init__()
        self._given = Lexicon.default()
        options = [("Bundled English", "bundled"), ("Bundled English, with very rare words", "bundled-80")]
        if lexicon is not None and lexicon is not self._given:
            self._given = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.load(path)")
            options.insert(0, (lexicon.name, "given"))
        options += [("A file, by its path…", "path"), ("Upload a file…", "upload")]

        typed = {"continuous_update": False}
        self.source = widgets.Dropdown(description="Words", options=options, **sized("250px"))
        self.path = widgets.Text(description="Path", placeholder="words.txt, then Enter", **typed, **sized("250px"))
        self.upload = widgets.FileUpload(description="Choose a file", layout={"width": "170px"})
        self.language = widgets.Text(description="Language", placeholder="en", **typed, **sized("120px"))
        self.column = widgets.Text(description="Column", placeholder="automatic", **typed, **sized("150px"))
        self.children = [row(self.source, self.path, self.upload, self.language, self.column), self._status]

        self.result = self._given
        self._status.say(self._show(self._given))
        self._arrange()
        self.source.observe(self._arrange, "value")
        self._watch(self.source, self.path, self.upload, self.language, self.column)

    def _arrange(self, _: object = None) -> None:
        show(self.path, self.source.value == "path")
        show(self.upload, self.source.value == "upload")
        for control in (self.language, self.column):
            show(control, self.source.value in ("path", "upload"))

    def _compute(self) -> Lexicon:
        source, language, column = self.source.value, self.language.value.strip(), self.column.value.strip()
        load = partial(
            Lexicon.load, language=language or None, column=int(column) if column.isdecimal() else column or None
        )
        if source == "path" and self.path.value.strip():
            return load(self.path.value.strip().strip('"'))
        if source == "upload" and self.upload.value:
            return load(uploaded(self.upload))
        if source in ("path", "upload"):
            kept = self._lexicon or self._given
            warn(f"Choose a file. Until then the list is {kept.name}.")
            return kept
        return self._given if source == "given" else Lexicon.default(80 if source == "bundled-80" else 70)

    def _show(self, result: Lexicon) -> str:
        self._lexicon = result
        if self.source.value in ("path", "upload") and not (self.path.value.strip() or self.upload.value):
            return ""
        return " ".join([f"{result.name}: {counted(len(result), 'word')}.", *result.notes])

    def _clear(self) -> None:
        self._lexicon = None
