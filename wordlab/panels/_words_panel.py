"""A panel that works on the word list of a picker."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from wordlab._errors import WordlabError
from wordlab.panels._panel import Panel
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.words import Lexicon


class WordsPanel(Panel):
    """It works again whenever its `picker`, which other panels may share, gives another list."""

    def __init__(self, words: Lexicon | WordListPicker | None) -> None:
        super().__init__()
        self.picker = words if isinstance(words, WordListPicker) else WordListPicker(words)
        self._watch(self.picker, name="result")

    @property
    def lexicon(self) -> Lexicon:
        """The chosen word list."""
        lexicon = self.picker.result
        if lexicon is None:
            raise WordlabError("The word list could not be read. Mend that first.") from self.picker.error
        return lexicon

    def _control_of(self, option: str) -> Any:
        return super()._control_of(option) or (self.picker.source if option == "lexicon" else None)

    def wait(self, timeout: float | None = None) -> Any:
        self.picker.wait(timeout)
        return super().wait(timeout)

    wait.__doc__ = Panel.wait.__doc__

    def close(self) -> None:
        """Stop the work and remove the panel."""
        with suppress(AttributeError, ValueError):  # closed twice, or never fully built
            self.picker.unobserve(self._refresh, "result")
            self.cancel()
        super().close()
