"""What the ladder panels share: the choice of words and rules, and the graph that follows from it."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Any

import ipywidgets as widgets

from wordlab import _checks
from wordlab.ladders import Calendar, Graph, Rules
from wordlab.panels._controls import offer, row, sized
from wordlab.panels._panel import StillTypingError
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon, fold, letters

Source = Graph | Lexicon | WordListPicker | None
CALENDAR_FORMATS = {"JSON": "json", "CSV": "csv", "Excel": "xlsx", "JavaScript": "js"}
_PRESET_NAMES = {"pick-and-mix": "Pick And Mix", "pick-and-mix-live": "Pick And Mix, live", "classic": "Classic ladder"}


class LadderPanel(WordsPanel):
    """A panel over a graph.

    Attributes
    ----------
    picker : WordListPicker
    preset, length, max_steps : widgets
        The rules, with 0 steps for no cap. `graph` is what they and the picker come to.
    """

    def __init__(self, source: Source, rules: Rules | str | None, calendar: Calendar | None = None) -> None:
        """The rules are those given, or else the graph's, or else the calendar's."""
        super().__init__(source.lexicon if isinstance(source, Graph) else source)
        if calendar is not None:
            _checks.instance("calendar", calendar, Calendar, "ladders.Calendar.load(path)")
        self._built = source if isinstance(source, Graph) else None
        if rules is None:
            rules = getattr(calendar if self._built is None else self._built, "rules", None) or Rules()
        self._presets = {name: Rules.preset(name) for name in _PRESET_NAMES}
        self.preset = widgets.Dropdown(description="Rules", **sized("190px"))
        self.length = widgets.BoundedIntText(min=1, max=100, description="Letters", **sized("110px"))
        self.max_steps = widgets.Dropdown(description="Most steps", **sized("160px"))
        rules = Rules.preset(rules) if isinstance(rules, str) else rules
        self._set_rules(_checks.instance("rules", rules, Rules, "'classic' or Rules(length=4)"))
        self._setup = row(self.picker, self.preset, self.length, self.max_steps).add_class("wordlab-setup")

        self._named |= {"rules": self.preset, "distinct_letters": "the rules “Classic ladder”"}
        self.preset.observe(self._adopt_preset, "value")
        self._watch(self.length, self.max_steps)

    @property
    def graph(self) -> Graph:
        """The graph of the chosen words and rules."""
        lexicon, cap = self.lexicon, self.max_steps.value
        rules = replace(self._presets[self.preset.value], length=self.length.value, max_steps=cap or None)
        built = self._built
        if built is None or built.lexicon is not lexicon or asdict(built.rules) != asdict(rules):
            built = self._built = Graph(lexicon, rules)
        return built

    def _set_rules(self, rules: Rules) -> None:
        """Make the controls show these rules."""
        shape: dict[str, Any] = {"length": rules.length, "max_steps": rules.max_steps}
        name = next((name for name, one in self._presets.items() if asdict(one) | shape == asdict(rules)), "given")
        if name == "given":
            self._presets[name] = rules
        caps = sorted({*range(1, 13), rules.max_steps or 1})
        with self._muted():
            offer(self.preset, [(_PRESET_NAMES.get(one, "Your rules"), one) for one in self._presets])
            offer(self.max_steps, [("no cap", 0), *((str(cap), cap) for cap in caps)])
            self.preset.value, self.length.value, self.max_steps.value = name, rules.length, rules.max_steps or 0

    def _typed_pair(self, start: str, target: str) -> tuple[str, str]:
        """The two words in lower case, once both are typed to the end."""
        start, target = (fold(word, self.lexicon.language) for word in (start, target))
        if min(len(letters(start)), len(letters(target))) < self.length.value:
            raise StillTypingError(f"Type a start and a target of {self.length.value} letters each.")
        return start, target

    def _adopt_preset(self, _: object) -> None:
        with self._muted():
            self.max_steps.value = self._presets[self.preset.value].max_steps or 0
        self._refresh()
