"""Every panel, driven through random actions: it saves what it shows, reopens the same, and Undo takes each back."""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from wordlab import Lexicon, WordlabError, grids, ladders, panels
from wordlab.panels._base.document import same

MONDAY = "2027-01-04"
FEW = Lexicon(["cat", "cot", "cog", "dot", "dog", "coat", "goat", "cage", "bird", "cages", "tone", "note"])


@cache
def graph():
    return ladders.Graph(Lexicon.default(), ladders.Rules.preset("classic", length=3))


@cache
def fortnight():
    return ladders.schedule(graph(), MONDAY, 14)


def upload(control, name, content):
    control.value = ({"name": name, "content": content.encode() if isinstance(content, str) else content},)


def sets(**choices):
    return [
        lambda panel, name=name, value=value: setattr(getattr(panel, name), "value", value)
        for name, values in choices.items()
        for value in values
    ]


def clicks(*labels):
    def click(widget, label):
        if isinstance(widget, widgets.Button) and widget.description.startswith(label):
            widget.click()
        for child in getattr(widget, "children", ()):
            click(child, label)

    return [lambda panel, label=label: click(panel, label) for label in labels]


class Case(NamedTuple):
    make: Any
    actions: list
    shown: Any = lambda panel: panel.result
    suffix: str = ""  # of the file that it saves
    load: Any = None
    unsaved: str | None = None  # the controls that the file does not hold, if the panel opens it


CASES = {
    "picker": Case(
        lambda: panels.WordListPicker(FEW),
        [*sets(source=["given", "upload", "path"], path=["absent.txt"], language=["de"])]
        + [lambda panel, name=name: upload(panel.upload, f"{name}.txt", name) for name in ("otter", "mink")],
        lambda panel: (panel.result.name, panel.result.language, list(panel.result)),
    ),
    "puzzle maker": Case(
        lambda: panels.PuzzleMaker("otter, stoat"),
        sets(words=["mink, vole, shrew", ""], title=["Pets"], rows=[9], shape=["heart"], difficulty=["easy"])
        + sets(smallest=[True], answer=["hi"], directions=["forwards"], filler=["words"], theme=["ocean", "space"])
        + clicks("Shuffle")
        + [lambda panel: upload(panel.upload, "a.csv", "word,clue\nhare,runs\nmole,digs")],
        suffix="json",
        load=grids.Puzzle.load,
        unsaved="words",  # in the order of the puzzle's list
    ),
    "book maker": Case(
        lambda: panels.BookMaker(),
        sets(title=["Pets"], copies=[2], paper=["6x9"], large_print=[True], seed=[1])
        + [lambda panel, text=text: upload(panel.upload, "a.txt", text) for text in ("hare\nmole", "cat\ndog")],
    ),
    "grid solver": Case(
        lambda: panels.GridSolver(FEW, "cat/dog"),
        sets(rows=[3], pasted=["Th o\nd g", "cat\ndo\npig"], snake=[True], min_length=[4], letters=["uniform"])
        + clicks("Roll")
        + [lambda panel: panel._obey({"type": "g", "cell": [0, 0]})],
        lambda panel: panel.grid,
        "json",
        grids.Grid.load,
        "pasted",
    ),
    "rack solver": Case(
        lambda: panels.RackSolver(FEW, "CAGESBIRD"),
        sets(tiles=["T O N E", "A:gold"], max_score=["9"], swap=["vowel"])
        + clicks("Play it", "Strike out", "Clear")
        + [lambda panel: setattr(panel.slots[1]._choice, "value", "times")],
        lambda panel: (panel.rack, panel.result, panel._board.slots),
    ),
    "run designer": Case(
        lambda: panels.RunDesigner(FEW, [1, 2]),
        sets(runs=[10, 20], targets=["1 2 3", "x"], chances=["50 50"], plays=[2]),
    ),
    "ladder solver": Case(
        lambda: panels.LadderSolver(FEW, "cat", "dog", rules=ladders.Rules.preset("classic", length=3)),
        sets(target=["cot", "goat"], add_drop=[True], longest=[4], max_steps=[2], pins=[["dot"]]) + clicks("Swap"),
        lambda panel: (panel.result.route, panel.pins.picture),
    ),
    "graph explorer": Case(
        lambda: panels.GraphExplorer(graph(), "cat"),
        [*sets(word=["zzz"], target=["dog"], steps=[2]), lambda panel: panel._map._handle_custom_msg("cot", [])],
        lambda panel: panel._map.picture,
    ),
    "game": Case(
        lambda: panels.LadderGame(graph(), fortnight(), MONDAY),
        sets(start=["cat"], target=["dog"], max_steps=[4]) + clicks("Next", "Previous"),
        lambda panel: panel._view.puzzle,
    ),
    "builder": Case(
        lambda: panels.CalendarBuilder(graph(), MONDAY, 7),
        sets(seed=[1], cooldown=[7], avoid=["cat, dog"], days=[8], max_steps=[4], graded=[False])
        + clicks("Swap", "Veto", "Refill", "Pin", "Freeze", "Keep", "Next best", "Start over"),
        suffix="json",
        load=ladders.Calendar.load,
        unsaved="by",  # it names the measure that "whatever suits the rules" came to
    ),
    "explorer": Case(
        lambda: panels.PairExplorer(graph()),
        sets(band=[(6, 7)], relatedness=[(0.3, 1.0)], word=["cat", "zzz"], theme=["animals"], max_steps=[3]),
        lambda panel: panel.result[["start", "target"]].to_numpy().tolist(),
        "csv",
        lambda path: pd.read_csv(path, keep_default_na=False)[["start", "target"]].to_numpy().tolist(),
    ),
    "tuner": Case(
        lambda: panels.DifficultyTuner(graph(), fortnight()),
        sets(by=["routes", "solve_chance"], vocabulary=[0.6], hold_edges=[True], max_steps=[4], more_days=[2])
        + sets(aim=[("70%",) * 7]),
        lambda panel: panel.calendar,
        "json",
        ladders.Calendar.load,
        "dashboard more_days hold_edges",
    ),
}


def settled(panel):
    with suppress(WordlabError):
        panel.wait(120)
    if panel._on_yes:
        panel._answer("yes")
        return settled(panel)
    return panel


def plain(value):
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return value.to_csv() if isinstance(value, pd.DataFrame) else value


def controls(panel, but=""):
    return {name: control.value for name, control in panel._controls.items() if name not in but.split()}


class Session(RuleBasedStateMachine):
    case: Case

    def __init__(self):
        super().__init__()
        self.panel, self.folder = settled(self.case.make()), tempfile.TemporaryDirectory()

    def teardown(self):
        self.folder.cleanup()

    def shown(self, panel):
        return None if panel.result is None else plain(self.case.shown(panel))

    def state(self):
        return controls(self.panel), self.shown(self.panel), self.panel._status.text

    @rule(data=st.data())
    def undo_brings_back_the_state_before_and_redo_the_one_after(self, data):
        panel, before, document = self.panel, self.state(), self.panel._history.done[-1]
        self.case.actions[data.draw(st.integers(0, len(self.case.actions) - 1))](panel)
        has_changed, after = settled(panel)._history.done[-1] is not document, self.state()
        if has_changed or panel._refused_edit:
            panel.undo()
        assert settled(panel) and self.state() == before
        if has_changed:
            panel.redo()
            assert settled(panel) and self.state() == after

    @precondition(lambda self: self.case.suffix and self.panel.result is not None)
    @rule()
    def what_is_shown_is_saved_and_reopens_the_same(self):
        path, panel, unsaved = Path(self.folder.name, f"saved.{self.case.suffix}"), self.panel, self.case.unsaved
        panel._export.path.value = str(path)
        panel._export.button.click()
        assert self.shown(settled(panel)) == self.case.load(path)
        if unsaved is not None:
            other = self.case.make()
            upload(other._file.upload, path.name, path.read_bytes())
            other.wait(120)
            assert self.shown(other) == self.shown(panel)
            assert controls(other, f"picker {unsaved}") == controls(panel, f"picker {unsaved}")

    @invariant()
    def the_controls_are_drawn_from_the_document(self):
        assert [name for name, one in controls(self.panel).items() if one != getattr(self.panel._document, name)] == []
        assert same(self.panel._in_hand, self.panel._document)


@pytest.mark.parametrize("name", CASES)
def test_a_panel_is_a_view_of_one_document(name):
    examples = max(2, settings().max_examples // 100)
    few = settings(max_examples=examples, stateful_step_count=12, phases=[Phase.generate])
    run_state_machine_as_test(type("Session", (Session,), {"case": CASES[name]}), settings=few)


def test_every_panel_has_a_case():
    assert len(CASES) == len(panels.__all__)
