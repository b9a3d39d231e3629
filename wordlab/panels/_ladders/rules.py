"""What the ladder panels share: the choice of words and rules, and the graph that follows from it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.ladders import Calendar, Graph, Rules
from wordlab.panels._base.controls import Group, checkbox, menu, number, offer, put, row, sized
from wordlab.panels._base.document import Document
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._base.words import WordListPicker, WordsPanel
from wordlab.panels._base.worker import StillTypingError
from wordlab.words import Lexicon, fold, letters

Source = Graph | Lexicon | WordListPicker | None
CALENDAR_FORMATS = {"JSON": "json", "CSV": "csv", "Excel": "xlsx", "JavaScript": "js"}
CALENDAR_OPTIONS = "sheet encoding day_first timezone"
_EXAMPLES = ("ought", "speak")
_PRESET_NAMES = {"pick-and-mix": "Pick And Mix", "pick-and-mix-live": "Pick And Mix, live", "classic": "Classic ladder"}
_ADD_DROP, _LONGEST = "add-drop", 40


class RulesChooser(Group):
    """Its `value` is always Rules that hold together: adding and dropping needs two lengths, and brings the second."""

    def __init__(self, rules: Rules) -> None:
        self._presets = {name: Rules.preset(name) for name in _PRESET_NAMES}
        self.preset, self.add_drop = menu("Rules", (), "165px"), checkbox("Add or drop", False)
        self.length, self.longest = number("Letters", 5, 1, _LONGEST, "95px"), number("to", 5, 1, _LONGEST, "62px")
        self.max_steps = menu("Most steps", {"any": 0} | {str(cap): cap for cap in range(1, 13)}, "145px")
        super().__init__([self.preset, self.length, self.longest, self.add_drop, self.max_steps], rules)
        self.add_class("wordlab-tight")

    def _read(self, changed: widgets.Widget) -> Rules:
        rules, least, most = self.value, self.length.value, self.longest.value
        if changed is self.max_steps:
            return replace(rules, max_steps=self.max_steps.value or None)
        if changed is self.preset:
            return _shaped(self._presets[self.preset.value], rules.lengths, self.add_drop.value)
        if changed is self.length and (len(rules.lengths) == 1 or least > most):
            most = least
        elif changed is self.add_drop and changed.value and least == most:
            least, most = max(least - 1, 1), max(most, 2)
        return _shaped(rules, tuple(range(min(least, most), most + 1)), self.add_drop.value)

    def _write(self, value: Rules) -> None:
        adds, lengths = _ADD_DROP in value.moves, value.lengths
        like = {
            name: replace(_shaped(one, lengths, adds), max_steps=value.max_steps) for name, one in self._presets.items()
        }
        name = next((name for name, one in like.items() if one.to_record() == value.to_record()), "given")
        self._presets |= {name: value} if name == "given" else {}
        offer(self.preset, [(_PRESET_NAMES.get(one, "Your rules"), one) for one in self._presets])
        for part, shown in zip(self.parts, (name, lengths[0], lengths[-1], adds, value.max_steps or 0), strict=True):
            put(part, shown)


def _shaped(rules: Rules, lengths: tuple[int, ...], adds: bool) -> Rules:
    moves = [move for move in rules.moves if move != _ADD_DROP] + [_ADD_DROP] * (adds and len(lengths) > 1)
    return replace(rules, length=lengths, move=moves or "substitute")


class LadderPanel(WordsPanel):
    """A panel over a graph. The rules are those given, or else the graph's, or else the calendar's.

    Attributes
    ----------
    picker : WordListPicker
    preset, length, longest, add_drop, max_steps : widgets
        The rules, with 0 steps for no cap. `graph` is what they and the picker come to.
    """

    def __init__(self, source: Source, rules: Rules | str | None, calendar: Calendar | None = None) -> None:
        super().__init__(source.lexicon if isinstance(source, Graph) else source)
        if calendar is not None:
            _checks.instance("calendar", calendar, Calendar, "ladders.Calendar.load(path)")
        self._given = source if isinstance(source, Graph) else None
        if rules is None:
            rules = getattr(calendar if self._given is None else self._given, "rules", None) or Rules()
        rules = Rules.preset(rules) if isinstance(rules, str) else rules
        self.rules = RulesChooser(_checks.instance("rules", rules, Rules, "'classic' or Rules(length=4)"))
        self.preset, self.length, self.longest, self.add_drop, self.max_steps = self.rules.parts
        self._setup = row(self.picker, self.rules).add_class("wordlab-setup")
        self._named |= {"rules": self.preset, "move": self.preset, "distinct_letters": "the rules “Classic ladder”"}

    def _start(self, controls: str, /, *past: Any, **held: Any) -> None:
        super()._start(f"rules {controls}", *past, **held)

    @property
    def graph(self) -> Graph:
        """The graph of the chosen words and rules."""
        return self._graph_of(self._document)

    def _graph_of(self, document: Document) -> Graph:
        lexicon, rules, given = self.lexicon, document.rules, self._given
        if given is not None and given.lexicon is lexicon and given.rules.to_record() == rules.to_record():
            return given
        return self._once(Graph, lexicon, rules)

    def _read_calendar(self, chooser: FileChooser, file: Chosen) -> dict[str, Any]:
        """The calendar of a file, and its rules. Equal ones stay as they are, since a file lacks a move's function."""
        calendar, rules = with_days(chooser.read(file, Calendar.load, self.lexicon.language)), self._document.rules
        is_other = calendar.rules is not None and calendar.rules.to_record() != rules.to_record()
        return {"calendar": calendar, "rules": calendar.rules if is_other else rules}

    def _word_field(self, label: str, word: str, **options: Any) -> widgets.Text:
        """It starts empty in place of an example that these words or rules do not have."""
        is_in_play = len(_checks.instance("A word", word, str, "'otter'")) in self.rules.value.lengths
        word = "" if word in _EXAMPLES and not (is_in_play and word in self.lexicon) else word
        return widgets.Text(word, description=label, **options, **sized("175px")).add_class("wordlab-word")

    def _typed(self, document: Document, *words: str) -> list[str]:
        """The words in lower case, once they are typed to the end."""
        typed, least = [fold(word, self.lexicon.language) for word in words], document.rules.lengths[0]
        if min(len(letters(word)) for word in typed) < least:
            size = f"{least} letters{' or more' * (len(document.rules.lengths) > 1)}"
            raise StillTypingError(
                f"Type a start and a target of {size} each." if words[1:] else f"Type a word of {size}."
            )
        return typed


def with_days(calendar: Calendar) -> Calendar:
    if not calendar.days:
        raise WordlabError("The calendar has no days. Schedule or load some.")
    return calendar
