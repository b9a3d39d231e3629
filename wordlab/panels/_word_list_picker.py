"""The word-list picker that every panel uses."""

from __future__ import annotations

import ipywidgets as widgets

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import collect_warnings, warn
from wordlab.panels._controls import Entry, Upload, row, show, sized, uploaded
from wordlab.panels._file_options import FileOptions
from wordlab.panels._panel import Panel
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
    path, language : Text
    column, sheet, familiarity, encoding : Text
        The options of `Lexicon.load`. Each shows once a message asks for it.
    upload : widget
        Its `value` is that of a FileUpload.

    Examples
    --------
    >>> picker = WordListPicker()
    >>> picker.source.value = "bundled-80"
    >>> picker.wait().name
    'bundled English (level 80)'
    """

    def __init__(self, lexicon: Lexicon | None = None) -> None:
        super().__init__()
        self.add_class("wordlab-picker")
        self._given = Lexicon.default()
        options = [("Bundled English", "bundled"), ("Bundled English, with very rare words", "bundled-80")]
        if lexicon is not None and lexicon is not self._given:
            self._given = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.load(path)")
            options.insert(0, (lexicon.name, "given"))
        options += [("A file, by its path…", "path"), ("Upload a file…", "upload")]

        self.source = widgets.Dropdown(description="Words", options=options, **sized("250px"))
        self.path, self.upload = Entry("Path", "words.txt, then Enter", "250px"), Upload("Choose a file")
        self._options = FileOptions("language", "column", "sheet", "familiarity", "encoding")
        self.language, self.column, self.sheet, self.familiarity, self.encoding = self._options.fields.values()
        controls = [self.source, self.path, self.upload, *self._options.fields.values()]
        self.children = [row(*controls), self._status]

        self.result = self._given
        with collect_warnings():  # whoever loaded the list has seen them
            self._status.say(self._show(self._given))
        self._arrange()
        self.source.observe(self._arrange, "value")
        self._watch(*controls)

    def _arrange(self, _: object = None) -> None:
        show(self.path, self.source.value == "path")
        show(self.upload, self.source.value == "upload")
        self._options.hide()
        show(self.language, is_file := self.source.value in ("path", "upload"))
        # Within another panel, only a file's size and language are news.
        (self.add_class if is_file else self.remove_class)("wordlab-from-file")

    def _compute(self) -> Lexicon:
        source, path = self.source.value, self.path.value.strip().strip('"')
        if (source == "path" and path) or (source == "upload" and self.upload.value):
            return self._options.read(Lexicon.load, path if source == "path" else uploaded(self.upload))
        if source in ("path", "upload"):
            kept = self.result or self._given
            warn(f"Choose a file. Until then the list is {kept.name}.")
            return kept
        return self._given if source == "given" else Lexicon.default(80 if source == "bundled-80" else 70)

    def _show(self, result: Lexicon) -> str:
        if self.source.value in ("path", "upload") and not (self.path.value.strip() or self.upload.value):
            return ""
        for note in result.notes:
            warn(note)
        return f"{result.name}: {counted(len(result), 'word')}, language {result.language}."
