"""What the ladder panels share: the choice of words and rules, and the graph that follows from it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from wordlab.ladders import Graph, Rules
from wordlab.ladders._rules import as_rules
from wordlab.panels._panel import row, sized
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon
from wordlab.words._text import MAX_WORD_LENGTH

Source = Graph | Lexicon | WordListPicker | None
_PRESET_NAMES = {"pick-and-mix": "Pick And Mix", "pick-and-mix-live": "Pick And Mix, live", "classic": "Classic ladder"}


class LadderPanel(WordsPanel):
    """A panel over a graph.

    Attributes
    ----------
    picker : WordListPicker
    preset, length, max_steps : widgets
        The rules, with 0 steps for no cap. `graph` is what they and the picker come to.
    """

    def __init__(self, source: Source, rules: Rules | str | None) -> None:
        super().__init__(source.lexicon if isinstance(source, Graph) else source)
        self._built = source if isinstance(source, Graph) else None
        given = source.rules if isinstance(source, Graph) and rules is None else as_rules(rules)

        self._presets = {name: Rules.preset(name) for name in _PRESET_NAMES}
        shape: dict[str, Any] = {"length": given.length, "max_steps": given.max_steps}
        chosen = next((name for name, one in self._presets.items() if replace(one, **shape) == given), "given")
        self._presets.setdefault(chosen, given)
        names = [(_PRESET_NAMES.get(name, "Your rules"), name) for name in self._presets]
        caps = [("no cap", 0), *((str(n), n) for n in sorted({*range(1, 13), given.max_steps or 1}))]
        self.preset = widgets.Dropdown(description="Rules", options=names, value=chosen, **sized("190px"))
        self.length = widgets.BoundedIntText(
            given.length, min=1, max=MAX_WORD_LENGTH, description="Letters", **sized("110px")
        )
        self.max_steps = widgets.Dropdown(
            description="Most steps", options=caps, value=given.max_steps or 0, **sized("160px")
        )
        self._setup = row(self.picker, self.preset, self.length, self.max_steps).add_class("wordlab-setup")

        self.preset.observe(self._adopt_preset, "value")
        self._watch(self.length, self.max_steps)

    @property
    def graph(self) -> Graph:
        """The graph of the chosen words and rules."""
        lexicon, cap = self.lexicon, self.max_steps.value
        rules = replace(self._presets[self.preset.value], length=self.length.value, max_steps=cap or None)
        built = self._built
        if built is None or built.lexicon is not lexicon or built.rules != rules:
            built = self._built = Graph(lexicon, rules)
        return built

    def _adopt_preset(self, _: object) -> None:
        with self._muted():
            self.max_steps.value = self._presets[self.preset.value].max_steps or 0
        self._refresh()
