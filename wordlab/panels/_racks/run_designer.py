"""The panel that finds the targets of a Word Play run, or tries given ones."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import plots, racks
from wordlab._checks import brief, counted, one_of, several
from wordlab._errors import WordlabError
from wordlab.panels._base.controls import Entry, Fold, checkbox, menu, note, number, row
from wordlab.panels._base.document import Document
from wordlab.panels._base.words import WordListPicker, WordsPanel
from wordlab.panels._racks.controls import BagChooser, Modifiers, ModifierSlots, read_bag
from wordlab.words import Lexicon

_PLAYERS = ("casual", "keen", "perfect")
_FIRST_RUNS = 50  # enough for a first answer
_ASKS = {"rounds": "win", "win": "win", "chances": "chances", "targets": "targets"}
_NOTE = "Enter any one of the three lines, and the others follow. The players are simulations, not fitted to this game."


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

    Attributes
    ----------
    rounds, win, chances, targets : widgets
        The run as a whole, or a number for each round. Chances are in per cent. Entering one works out the others.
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
        self.rounds, self.win = number("Rounds", 6, 1, 100, "300px"), number("Runs won (%)", 50, 0, 100, "160px")
        self.chances = Entry("Chance of passing each round (%)", "99 95 90", "720px", "99 98 95 90 85 80")
        self.targets = Entry("Target of each round", "35 60 90", "720px", written)
        for line in (self.rounds, self.chances, self.targets):
            line.style.description_width = "230px"
        self.player = menu("Simulated player", _PLAYERS, "210px")
        self.player.value = one_of("player", player, _PLAYERS)
        self.plays, self.refreshes = (
            number("Plays a round", 4, 1, 100, "150px"),
            number("Refreshes", 1, 0, 100, "130px"),
        )
        self.carry_over, self.runs = checkbox("Unused ones carry over", False), number("Runs", 500, 10, 10_000, "120px")
        self.modifiers, self.bag, self._plot = ModifierSlots(modifiers), BagChooser(bag), widgets.HTML()
        self.slots, self._named["bag"] = self.modifiers.parts, self.bag.upload
        more = Fold("Modifiers, word list and bag", self.modifiers, row(self.picker, self.bag, self.runs))
        more.toggle.value = any(self.modifiers.value)
        self.children = [
            row(self.rounds, self.win),
            row(self.chances),
            row(self.targets),
            row(self.player, self.plays, self.refreshes, self.carry_over),
            more,
            self._status,
            self._plot,
            widgets.HTML(note(_NOTE)),
        ]
        controls = "rounds win chances targets player plays refreshes carry_over runs modifiers bag"
        self._start(controls, asked="targets" if written else "chances")

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"asked": _ASKS.get(name, document.asked)}

    def _compute(self, document: Document) -> pd.DataFrame:
        lexicon, options = self.lexicon, document.pick("player plays refreshes carry_over")
        options["modifiers"] = list(filter(None, document.modifiers))
        options["bag"] = self._once(read_bag, document.bag, lexicon.language)
        asked = _asked(document)

        def simulate(runs: int) -> pd.DataFrame:
            targets = (
                asked.get("targets") or self._once(racks.run_targets, lexicon, runs=runs, **asked, **options)["target"]
            )
            return self._once(racks.simulate_runs, lexicon, list(targets), runs, **options)

        if document.runs > 2 * _FIRST_RUNS:
            first = simulate(_FIRST_RUNS)
            self._plot.add_class("wordlab-stale")
            self._answer_first(
                f"A first look: targets {_spaced(first.attrs['targets'])}, won {first['won'].mean():.0%}."
            )
        runs = simulate(document.runs)
        rounds = racks.round_chances(runs)
        found: dict[str, dict] = {
            "win": {"rounds": len(rounds), "win": round(100 * runs["won"].mean())},
            "chances": {"chances": _spaced(round(100 * chance) for chance in rounds["chance"].fillna(0))},
            "targets": {"targets": _spaced(rounds["target"])},
        }
        del found[document.asked]
        self._fill_in(**{name: value for line in found.values() for name, value in line.items()})
        return runs

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        self._plot.value = plots.survival(result)._repr_html_()
        self._plot.remove_class("wordlab-stale")
        won, rounds = result["won"].mean(), counted(len(result.attrs["targets"]), "round")
        doubt = round(200 * (won * (1 - won) / len(result)) ** 0.5)  # two standard errors, in points
        wins = f"wins {won:.0%} of {counted(len(result), 'run')} of {rounds}" + f", give or take {doubt}" * bool(doubt)
        worst = racks.round_chances(result).query("ends_most")["round"]
        return f"The {document.player} player {wins}." + "".join(f" Round {one} ends the most." for one in worst)

    def _clear(self) -> None:
        self._plot.value = ""


def _asked(document: Document) -> dict[str, Any]:
    """The line that was entered last, as arguments."""
    if document.asked == "win":
        if not document.win:
            raise WordlabError("`win` takes a number from 1 to 100.")
        return {"chances": document.win / 100, "rounds": document.rounds}
    if document.asked == "targets":
        return {"targets": _targets(document.targets)}
    text = document.chances.replace("%", " ").strip()
    chances = _numbers(re.sub(r"(?<=\d),(?=\d\b(?!,\d))", ".", text) if " " in text else text, "`chances`")  # 99,5 90
    if not all(1 <= chance <= 100 for chance in chances):
        raise WordlabError("`chances` takes numbers from 1 to 100, such as 99 95 90.")
    return {"chances": [chance / 100 for chance in chances]}


def _targets(text: str) -> list[float]:
    """A comma may part two targets, or the thousands of one. Targets rise, which mostly settles it."""
    apart, grouped = _numbers(text, "`targets`"), _numbers(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text), "`targets`")
    if any(target % 1 for target in apart):
        raise WordlabError(f"`targets` takes whole numbers, not {brief(text)}.")
    if apart == grouped or (apart == sorted(apart) and not re.search(r",0\d", text)):
        return apart
    if grouped == sorted(grouped) and (len(grouped) > 1 or re.search(r",0\d", text)):
        return grouped
    raise WordlabError(
        f"The commas of {brief(text)} can be read two ways. Leave them out, with spaces between targets."
    )


def _numbers(text: str, control: str) -> list[float]:
    parts = re.findall(r"[^\s,;]+", text)
    if not parts or not all(re.fullmatch(r"\d{1,15}(\.\d+)?", part) for part in parts):
        raise WordlabError(f"{control} takes a number for each round, with spaces between, not {brief(text)}.")
    return [float(part) for part in parts]


def _spaced(numbers: Iterable[object]) -> str:
    return " ".join(map(str, numbers))
