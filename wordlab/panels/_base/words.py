"""The word-list picker, and the panels that work on its list."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab.panels._base.controls import Fresh, menu, row, show
from wordlab.panels._base.document import Document, same
from wordlab.panels._base.files import FileChooser
from wordlab.panels._base.panel import Panel
from wordlab.words import Lexicon

_BUNDLED = {"Bundled English": "bundled", "Bundled English, with very rare words": "bundled-80"}
_FILES = {"A file, by its path…": "path", "Upload a file…": "upload"}


class WordListPicker(Panel):
    """Choose the bundled English, a file by its path, or an upload. `result` is the Lexicon.

    Give one picker to several panels, and they all follow it. `lexicon` is a list to offer first.

    Attributes
    ----------
    source : Dropdown
        "given", "bundled", "bundled-80", "path" or "upload".
    path, language, column, sheet, familiarity, encoding : Text
        The options of `Lexicon.load`. The last four show once a message asks for them.
    upload : widget
        Its `value` is that of a FileUpload.

    Examples
    --------
    >>> picker = WordListPicker()
    >>> picker.source.value = "bundled-80"
    >>> picker.wait().name
    'bundled English (level 80)'
    """

    value = Fresh()  # its document, which is one value in those of the panels that follow it

    def __init__(self, lexicon: Lexicon | None = None) -> None:
        super().__init__()
        self.add_class("wordlab-picker")
        self._given, given = Lexicon.default(), {}
        if lexicon is not None and lexicon is not self._given:
            self._given = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.load(path)")
            given = {f"{lexicon.name} (given)" if lexicon.name in _BUNDLED | _FILES else lexicon.name: "given"}
        self.source = menu("Words", given | _BUNDLED | _FILES, "205px")
        self.file = FileChooser("Choose a file", "language column sheet familiarity encoding", "Path")
        self.path, self.upload = self.file.path, self.file.upload
        self.language, self.column, self.sheet, self.familiarity, self.encoding = self.file.fields.values()
        self.children = [row(self.source, self.file), self._status]
        self.observe(self._adopt, "value")
        self._start("source file", kept=self._given)
        self._settle()

    def _adopt(self, change: Any) -> None:
        if not same(change.new, self._document):
            self._change("Change the word list", vars(change.new))

    def _refresh(self) -> None:
        super()._refresh()
        self.value = self._document | {}  # only now, so that the panels that follow it wait for this work

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"kept": self.result or document.kept} if name == "source" else {}

    def _arrange(self, document: Document) -> None:
        show(self.file, is_file := document.source in _FILES.values())
        show(self.path, document.source == "path")
        show(self.upload, document.source == "upload")
        # Within another panel, only a file's size and language are news.
        (self.add_class if is_file else self.remove_class)("wordlab-from-file")

    def _compute(self, document: Document) -> Lexicon:
        source, file = document.source, document.file
        if source not in _FILES.values():
            return self._given if source == "given" else Lexicon.default(80 if source == "bundled-80" else 70)
        if not file or (source == "upload") != bool(file.upload):
            warn(f"Choose a file. Until then the list is {document.kept.name}.")
            return document.kept
        lexicon = self._once(self.file.read, file, Lexicon.load)
        for note in lexicon.notes:
            warn(note)
        return lexicon

    def _show(self, document: Document, result: Lexicon) -> str:
        return f"{result.name}: {counted(len(result), 'word')}, language {result.language}."


class WordsPanel(Panel):
    """A panel on the word list of its `picker`, which other panels may share."""

    def __init__(self, words: Lexicon | WordListPicker | None) -> None:
        super().__init__()
        self.picker = words if isinstance(words, WordListPicker) else WordListPicker(words)
        self._named["lexicon"] = self.picker.source

    def _start(self, controls: str, /, *past: Any, **held: Any) -> None:
        self._controls["picker"] = self.picker
        super()._start(controls, *past, **held)
        self.picker.observe(self._take_words, "value")

    def _take_words(self, change: Any) -> None:
        self._change("Change the word list", {"picker": change.new})

    @property
    def lexicon(self) -> Lexicon:
        """The chosen word list."""
        self.picker._settle()
        if self.picker.result is None:
            raise WordlabError("The word list could not be read. Mend that first.") from self.picker.error
        return self.picker.result

    def wait(self, timeout: float | None = None) -> Any:
        self.picker.wait(timeout)
        return super().wait(timeout)

    wait.__doc__ = Panel.wait.__doc__

    def close(self) -> None:
        """Stop the work and remove the panel."""
        with suppress(AttributeError, ValueError, KeyError):  # closed twice, or never fully built
            self.picker.unobserve(self._take_words, "value")
            self.cancel()
        super().close()
