import datetime as dt
import threading

import pandas as pd
import pytest

from wordlab import CancelledError, Lexicon, WordlabError, grids, ladders, panels
from wordlab._runtime.work import Meter
from wordlab.panels._panel import Panel


@pytest.fixture(autouse=True)
def callbacks_fail_the_test(monkeypatch):
    """ipywidgets only logs an error in a callback."""
    errors = []
    monkeypatch.setattr(
        "ipywidgets.widgets.widget.CallbackDispatcher.__call__",
        lambda self, *args: [callback(*args) for callback in self.callbacks],
    )
    monkeypatch.setattr(threading, "excepthook", errors.append)
    yield
    assert errors == []


class Endless(Panel):
    def __init__(self):
        super().__init__()
        self.answer, self.started = None, threading.Event()

    def _compute(self):
        answer = self.answer
        with Meter("Working") as meter:
            self.started.set()
            while answer is None:
                meter.advance()
        return 1 / answer

    def _show(self, result):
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
    solver._map.pinned = ["those"]
    assert "those" in solver.wait().route
    solver.target.value = "SHAKE"
    assert (solver.wait().par, solver.result.via) == (4, ())
    solver.attempt.value = "ought <b>"
    solver.wait()
    assert "&lt;b&gt;" in solver._verdict.value

    solver.target.value = "spaek"
    with pytest.raises(WordlabError, match="Did you mean"):
        solver.wait()
    assert (solver.result, solver._map.picture) == (None, {})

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


def test_the_explorer_equals_a_query(english):
    explorer = panels.PairExplorer(english)
    pool = ladders.eligible_pairs(english).sort_values("relatedness", ascending=False, kind="stable")
    assert len(explorer.wait()) == len(pool)
    before = explorer._chart.value
    explorer.band.value, explorer.similarity.value, explorer.familiarity.label = (6, 7), (0.3, 1), "80 (level 20)"
    expected = pool.query("band >= 6 and similarity >= 0.3 and familiarity >= 80").reset_index(drop=True)
    pd.testing.assert_frame_equal(explorer.wait(), expected)
    assert explorer._chart.value != before

    explorer.familiarity.label = "50 (level 50)"
    assert explorer.wait()["familiarity"].min() == 50
    explorer.word.value, explorer.theme.value = "Witch", "magic"
    pairs = explorer.wait()
    assert len(pairs) > 1
    assert pairs["theme"].is_monotonic_decreasing
    assert pairs.attrs["edges"] == pool.attrs["edges"]
    assert ((pairs["start"] == "witch") | (pairs["target"] == "witch")).all()

    explorer.similarity.value = (0.98, 1)
    assert explorer.wait().empty
    assert "Widen" in explorer.message


def test_the_tuner_saves_what_it_shows(tmp_path):
    graph = ladders.Graph(Lexicon.default(), ladders.Rules.preset("classic", length=3))
    player = ladders.Player(vocabulary=1.234)
    options = {"by": "solve_chance", "edges": [0.3, 0.5, 0.7], "weekday_bands": None, "par": 4}
    calendar = ladders.schedule(graph, "2027-01-04", 14, player=player, **options)
    tuner = panels.DifficultyTuner(graph, calendar)
    tuner.vocabulary.set_state({"value": 1.24})  # what a browser sends on showing the slider
    assert (tuner.wait()["change"].abs().sum(), tuner.player) == (0, player)

    tuner.hold_edges.value = True
    tuner.vocabulary.set_state({"value": 0.5000000001})
    days = tuner.wait()
    assert (days["change"].sum() > 0, tuner.player.vocabulary) == (True, 0.5)
    tuner._export.path.value = str(tmp_path / "tuned.json")
    tuner._export.button.click()
    saved = ladders.Calendar.load(tmp_path / "tuned.json")
    assert (saved, saved.edges, saved.settings.player) == (tuner.calendar, calendar.edges, tuner.player)
    assert [day.band for day in saved] == days["band"].tolist()


def test_a_files_options_are_not_kept_for_the_next(file):
    picker, first = panels.WordListPicker(), file("a,b\nkatze,hund\nmaus,igel", "de.csv")
    with picker._muted():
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
    assert (path.read_text(), "year.json exists" in builder.message) == ("precious", True)
    builder._answer("yes")
    assert ladders.Calendar.load(path) == builder.result

    export.path.value = str(tmp_path / "year.docx")
    export.button.click()
    with pytest.raises(WordlabError, match="format"):
        builder.wait()
    builder.days.value = 5000
    builder.cooldown.value = -1
    with pytest.raises(WordlabError, match="no word twice"):
        builder.wait()


def test_a_saved_notebook_shows_a_hint_in_place_of_the_panel():
    assert "Run this cell" in panels.WordListPicker(Lexicon(["otter"]))._repr_mimebundle_()["text/html"]


def test_the_puzzle_maker_equals_generate_and_can_be_solved(tmp_path):
    maker = panels.PuzzleMaker(["Oh, sea otter"])
    assert list(maker.wait().words) == ["ohseaotter"]
    maker.words.value, maker.rows.value, maker.answer.value = "sea otter\n<i>mink", 9, "hi"
    puzzle = maker.wait()
    assert puzzle == grids.generate(["sea otter", "<i>mink"], 9, 12, "hi", lexicon=Lexicon.default())
    assert "<i>" not in maker._list.value

    path = grids.path_of(*puzzle.placements.iloc[0])
    maker._mark([path[0], path[1]])
    assert maker.found == []
    maker._mark([path[-1], path[0]])
    assert (maker.found, len(maker._board.faint)) == (["imink"], 1)
    maker.key.value = True
    assert len(maker._board.faint) == 2

    maker._export.path.value = str(tmp_path / "a.svg")
    maker._export.button.click()
    assert (tmp_path / "a.svg").read_text() == puzzle.dumps("svg", key=True)
    maker.theme.value, maker.answer_mode.value = "ocean", "leftover"
    assert "beach" in maker.wait().words
    assert maker.found == []
