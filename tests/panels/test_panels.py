import datetime as dt
import sys
import threading

import pytest

from wordlab import CancelledError, Lexicon, WordlabError, grids, ladders, panels
from wordlab._runtime.work import Meter
from wordlab.panels._base.panel import Panel


class Endless(Panel):
    def __init__(self):
        super().__init__()
        self.answer, self.started = None, threading.Event()

    def _compute(self, document):
        answer = self.answer
        with Meter("Working") as meter:
            self.started.set()
            while answer is None:
                meter.advance()
        return 1 / answer

    def _show(self, document, result):
        return "Done."


def test_cancel_newer_work_and_errors():
    panel = Endless()
    panel._refresh()
    assert panel.started.wait(10)
    with pytest.raises(WordlabError, match="still working"):
        panel.wait(0.01)
    panel.cancel()
    with pytest.raises(CancelledError):
        panel.wait(10)

    panel.started.clear()
    panel._refresh()
    assert panel.started.wait(10)
    panel.answer = 4
    panel._refresh()
    assert (panel.wait(10), panel.error, panel.message) == (0.25, None, "Done.")

    panel.answer = 0
    panel._refresh()
    with pytest.raises(ZeroDivisionError):
        panel.wait(10)
    assert panel.result is None
    assert "ZeroDivisionError" in panel.message


def test_the_result_can_be_observed(toy):
    solver, seen = panels.LadderSolver(toy, "cat", "dog"), []
    solver.wait()
    solver.observe(lambda change: seen.append((change.old.par, solver.wait().par, solver.message[:10])), "result")
    solver.target.value = "cot"
    solver.wait(10)
    assert seen == [(3, 1, "CAT to COT")]

    solver.observe(lambda _: 1 / 0, "result")
    solver.target.value = "cog"
    with pytest.raises(ZeroDivisionError):
        solver.wait(10)
    assert solver.result.par == 2


def test_the_solver_follows_its_controls(english):
    solver = panels.LadderSolver(english)
    assert solver.wait().routes == english.count_routes("ought", "speak")
    assert solver.graph is english
    assert solver._grade.value.startswith(f"Band {ladders.grade(english, 'ought', 'speak').band} of 7")
    solver.pins.value = ["those"]
    assert "those" in solver.wait().route
    solver.target.value = "SHAKE"
    assert (solver.wait().par, solver.result.via) == (4, ())
    solver.attempt.value = "ought <b>"
    solver.wait()
    assert "&lt;b&gt;" in solver._verdict.value

    solver.target.value = "spaek"
    with pytest.raises(WordlabError, match="Did you mean"):
        solver.wait()
    assert (solver.result, solver.pins.picture) == (None, {})

    solver.preset.value, solver.length.value = "classic", 3
    solver.start.value, solver.target.value = "cat", "dog"
    assert solver.wait().par == 3
    assert solver.graph.rules == ladders.Rules.preset("classic", length=3)


def test_one_picker_serves_several_panels(file):
    picker, rules = panels.WordListPicker(), ladders.Rules(3, "substitute")
    first, second = (panels.LadderSolver(picker, "cat", target, rules=rules) for target in ("dog", "cot"))
    picker.source.value = "path"
    picker.path.value = str(file("cat\ncot\ndot\ndog\nr2d2"))
    assert (first.wait().routes, second.wait().routes) == (1, 1)
    assert "Skipped 1 entry" in picker.message

    picker.path.value = "absent.txt"
    with pytest.raises(WordlabError, match="no file"):
        first.wait()

    picker.source.value = "upload"
    content = memoryview("cat\ncot\ncog\ndot\ndog".encode("utf-16"))
    picker.upload.value = [
        {"name": "up.txt", "type": "", "size": 1, "content": content, "last_modified": dt.datetime.now(dt.UTC)}
    ]
    assert (first.wait().routes, picker.result.name) == (2, "up.txt")


def test_a_files_options_are_not_kept_for_the_next(file):
    picker, first = panels.WordListPicker(), file("a,b\nkatze,hund\nmaus,igel", "de.csv")
    picker.source.value, picker.language.value, picker.column.value = "path", "de", "b"
    picker.path.value = str(first)
    assert (list(picker.wait()), picker.result.language) == (["hund", "igel"], "de")
    picker.path.value = str(file("otter"))
    assert (list(picker.wait()), picker.result.language, picker.column.value) == (["otter"], "en", "")


def test_the_builder_equals_schedule_and_saves(english, tmp_path):
    builder = panels.CalendarBuilder(english, "2027-01-04", 21)
    builder.seed.value, builder.cooldown.value, builder.avoid.value = 3, 7, "thing, crazy"
    assert builder.wait() == ladders.schedule(english, "2027-01-04", 21, 3, cooldown=7, avoid=["thing", "crazy"])
    builder._map.selected = "2027-01-10"
    builder.wait()
    assert builder.day.band == 7

    path, export = tmp_path / "year.json", builder._export
    path.write_text("precious")
    export.path.value = str(path)
    export.button.click()
    export.button.click()
    builder.wait()
    assert (path.read_text(), "year.json exists" in builder.message) == ("precious", True)
    builder._answer("yes")
    assert builder.wait() == ladders.Calendar.load(path)

    export.path.value = str(tmp_path / "year.docx")
    export.button.click()
    with pytest.raises(WordlabError, match="format"):
        builder.wait()
    builder.days.value = 5000
    builder.cooldown.label = "no word twice"
    with pytest.raises(WordlabError, match="no word twice"):
        builder.wait()


def test_a_saved_notebook_shows_a_hint_in_place_of_the_panel():
    assert "Run this cell" in panels.WordListPicker(Lexicon(["otter"]))._repr_mimebundle_()["text/html"]


def test_the_puzzle_maker_equals_generate_and_can_be_solved(tmp_path):
    maker = panels.PuzzleMaker(["Oh, sea otter"])
    assert list(maker.wait().words) == ["ohseaotter"]
    maker.words.value, maker.rows.value, maker.answer.value = "sea otter\nmink", 9, "hi"
    puzzle = maker.wait()
    assert puzzle == grids.generate(["sea otter", "mink"], 9, 12, "hi", shape="rectangle", lexicon=Lexicon.default())

    path = grids.path_of(*puzzle.placements.iloc[0])
    maker._mark([path[0], path[1]])
    assert maker.found == []
    maker._mark([path[-1], path[0]])
    maker.wait()
    assert (maker.found, len(maker._board.faint)) == (["mink"], 1)
    maker.key.value = True
    maker.wait()
    assert len(maker._board.faint) == 2

    maker._export.path.value = str(tmp_path / "a.svg")
    maker._export.button.click()
    maker.wait()
    assert (tmp_path / "a.svg").read_text() == puzzle.dumps("svg", key=True)
    maker.theme.value, maker.answer_mode.value = "ocean", "leftover"
    assert "beach" in maker.wait().words
    assert maker.found == []


def test_on_colab_the_work_is_done_in_the_foreground(toy, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", object())
    solver = panels.LadderSolver(toy, "cat", "dog")
    solver.target.value = "cot"
    assert solver.result.par == 1
    solver.undo()
    assert solver.result.par == 3


def test_an_example_that_is_not_in_play_is_left_out(toy):
    for panel in (panels.LadderSolver(toy), panels.LadderGame(toy), panels.GraphExplorer(toy)):
        with pytest.raises(WordlabError, match="^Type a"):
            panel.wait()
