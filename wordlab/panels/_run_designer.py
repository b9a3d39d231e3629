"""The panel that finds the targets of a Word Play run, or tries given ones."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import plots, racks
from wordlab._checks import brief, counted, one_of, several
from wordlab._errors import WordlabError
from wordlab.panels._controls import Entry, Fold, checkbox, row, sized
from wordlab.panels._rack_controls import BagChooser, Modifiers, modifier_slots
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.words import Lexicon

_PLAYERS = ("casual", "keen", "perfect")


class RunDesigner(WordsPanel):
    """Find the targets that make a run of Word Play as hard as you want, or see how hard your own are.

    `result` is the table of `racks.simulate_runs`, whose ``attrs["targets"]`` are the targets.

    Parameters
    ----------
    source : Lexicon or WordListPicker, optional
        The default is the bundled English.
    targets : list of int, optional
        The default finds those that give some falling chances of passing each round.
    modifiers : list of str or Modifier
        Up to six.
    player : {"casual", "keen", "perfect"}

    Raises
    ------
    WordlabError
        If a modifier or the player cannot be read.

    Attributes
    ----------
    targets, chances : Text
        A number for each round; the chances are in per cent. Entering either one works out the other.
    player, plays, refreshes, carry_over, runs, slots : widgets

    Examples
    --------
    >>> designer = RunDesigner(targets=[10, 100_000])
    >>> int(designer.wait()["won"].sum()), designer.chances.value
    (0, '100 0')
    """

    def __init__(
        self,
        source: Lexicon | WordListPicker | None = None,
        targets: Iterable[int] | None = None,
        modifiers: Modifiers = (),
        *,
        player: str = "casual",
        bag: racks.Bag | None = None,
    ) -> None:
        super().__init__(source)
        written = "" if targets is None else " ".join(map(str, several("targets", targets)))
        self.chances = Entry("Chance of passing each round (%)", "99 95 90", "620px", "99 98 95 90 85 80")
        self.targets = Entry("Target of each round", "35 60 90", "620px", written)
        self.chances.style.description_width = self.targets.style.description_width = "230px"
        player = one_of("player", player, _PLAYERS)
        self.player = widgets.Dropdown(options=_PLAYERS, value=player, description="Simulated player", **sized("210px"))
        self.plays = widgets.BoundedIntText(4, min=1, max=100, description="Plays a round", **sized("150px"))
        self.refreshes = widgets.BoundedIntText(1, min=0, max=100, description="Refreshes", **sized("130px"))
        self.carry_over = checkbox("Unused ones carry over", False)
        self.runs = widgets.BoundedIntText(500, min=10, max=10_000, step=100, description="Runs", **sized("120px"))
        self.slots, self._bag, self._plot = modifier_slots(modifiers), BagChooser(bag), widgets.HTML()
        self._asked = self.targets if written else self.chances
        self._named["bag"] = self._bag.upload
        note = "Type in either line and press Enter. The players are a model that was not measured on people."
        more = Fold("Modifiers, word list and bag", row(*self.slots), row(self.picker, self._bag, self.runs))
        more.toggle.value = any(slot.value for slot in self.slots)
        self.children = [
            row(self.chances),
            row(self.targets),
            row(self.player, self.plays, self.refreshes, self.carry_over),
            more,
            self._status,
            self._plot,
            widgets.HTML(f"<span class='wordlab-note'>{note}</span>"),
        ]
        for entry in (self.chances, self.targets):
            entry.observe(self._enter, "value")
        self._watch(self.player, self.plays, self.refreshes, self.carry_over, self.runs, self._bag, *self.slots)
        self._refresh()

    def _enter(self, change: Any) -> None:
        if not self._is_muted:
            self._asked = change.owner
            self._refresh()

    def _compute(self) -> pd.DataFrame:
        options = {name: getattr(self, name).value for name in ("player", "plays", "refreshes", "carry_over", "runs")}
        options |= {"modifiers": [slot.value for slot in self.slots if slot.value]}
        options["bag"] = self._bag.read(self.lexicon.language)
        self._solved_for, text = self._asked, self._asked.value
        if self._solved_for is self.targets:
            is_grouped = re.search(r"\s|,0\d", text.strip())  # unlike 50,100,200
            targets = _numbers(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text) if is_grouped else text, "`targets`")
        else:
            text = re.sub(r"(?<=\d),(?=\d\b(?!,\d))", ".", text) if " " in text.strip() else text  # as in 99,5 90
            chances = _numbers(text.replace("%", " "), "`chances`")
            if not all(1 <= chance <= 100 for chance in chances):
                raise WordlabError("`chances` takes numbers from 1 to 100, such as 99 95 90.")
            targets = list(racks.run_targets(self.lexicon, [chance / 100 for chance in chances], **options)["target"])
        return racks.simulate_runs(self.lexicon, targets, **options)  # type: ignore[arg-type]

    def _show(self, result: pd.DataFrame) -> str:
        targets = result.attrs["targets"]
        going = [(result["won"] | (result["round"] > number)).sum() for number in range(len(targets) + 1)]
        chances = [f"{100 * after / before:.0f}" if before else "0" for before, after in pairwise(going)]
        with self._muted():
            if self._solved_for is self._asked is self.targets:
                self.chances.value = " ".join(chances)
            elif self._solved_for is self._asked:
                self.targets.value = " ".join(map(str, targets))
        self._plot.value = plots.survival(result)._repr_html_()
        won = f"The {self.player.value} player wins {result['won'].mean():.0%} of {counted(len(result), 'run')}"
        lost = result.loc[~result["won"], "round"]
        return f"{won} of {counted(len(targets), 'round')}." + (
            f" Round {lost.mode()[0]} ends the most." if len(lost) else ""
        )

    def _clear(self) -> None:
        self._plot.value = ""


def _numbers(text: str, control: str) -> list[float]:
    parts = re.findall(r"[^\s,;]+", text)
    if not parts or not all(re.fullmatch(r"\d{1,15}(\.\d+)?", part) for part in parts):
        raise WordlabError(f"{control} takes a number for each round, with spaces between, not {brief(text)}.")
    return [float(part) for part in parts]
