"""What every panel inherits, tried on a small panel that has one of each part."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

PANEL = """
import threading
import ipywidgets as widgets
from wordlab._errors import warn
from wordlab.panels._base.controls import *
from wordlab.panels._base.export import Export
from wordlab.panels._base.files import Upload
from wordlab.panels._base.panel import Panel

class Sample(Panel):
    def __init__(self):
        super().__init__()
        self.presses, self.runs, self.gate = [], 0, threading.Event()
        self.gate.set()
        self.word, self.file = Entry("Word", "", "200px", "otter"), Upload("Upload")
        self.strict = checkbox("Picky", False)
        self.once = button("Once", "", lambda: self.presses.append("once")).add_class("wordlab-then-type")
        self.gone = button("Vanish", "", lambda: show(self.gone, False))
        often = button("Often", "", lambda: self.presses.append("often"), repeats=True)
        export = Export(self, "sample", {"Text": "txt"}, save=lambda path: path.write_text(self.result))
        board = widgets.HTML("<div data-takes-keys><input aria-label='Board'></div>")
        controls = row(self.word, self.file, self.once, often, self.gone)
        self.children = [controls, Fold("More", self.strict), self._status, board, export]
        self._start("word file strict")

    def _compute(self, document):
        self.gate.wait()
        self.runs += 1
        if document.word == "bad":
            raise WordlabError("'strict=True' is bad. `Pass strict=True`, or change `word=`.")
        warn("Something was left out.")
        return f"{document.file[0]['size']:,} bytes" if document.file else document.word

    def _show(self, document, result):
        return f"Run {self.runs}: {result}."

panel = Sample()
panel
"""


@pytest.fixture
def panel(scratch):
    panel = scratch.show(PANEL)
    expect(panel).to_contain_text("Run 1: otter.")
    return panel


def press(panel, name):
    return panel.get_by_role("button", name=name, exact=True)


def test_keys_and_the_focus_stay_in_the_panel(scratch, panel):
    keyboard, board = scratch.page.keyboard, panel.get_by_label("Board")
    panel.click(position={"x": 4, "y": 4})
    keyboard.type("exams")
    press(panel, "Once").click()
    keyboard.type("dd")
    keyboard.press("Enter")
    press(panel, "Often").focus()
    keyboard.type("xm")
    press(panel, "Vanish").click()
    expect(board).to_be_focused()
    expect(board).to_have_value("examsddxm")
    assert scratch.evaluate("panel.presses") == "['once']"
    assert scratch.page.locator(".jp-Notebook .jp-CodeCell").count() == 1


def test_double_clicks_saving_and_lasting_warnings(scratch, panel):
    for name in ("Once", "Often"):
        press(panel, name).dblclick()
    path = scratch.folder / "notebooks" / "mine.txt"
    path.write_text("precious")
    panel.get_by_label("Save as").fill("mine.txt")
    press(panel, "Save").dblclick()
    expect(panel).to_contain_text("mine.txt exists")
    assert (path.read_text(), scratch.evaluate("panel.presses")) == ("precious", "['once', 'often', 'often']")

    scratch.evaluate("panel.gate.clear(), setattr(panel.word, 'value', 'stoat')")
    expect(panel).to_contain_text("Working…")
    press(panel, "Save").click()
    expect(panel).to_contain_text("will be written when this is done")
    scratch.evaluate("panel.gate.set()")
    press(panel, "Replace").click()
    expect(panel).to_contain_text("Something was left out.Saved")
    assert path.read_text() == "stoat"
    with scratch.page.expect_download() as download:
        press(panel, "Text").click()
    assert download.value.suggested_filename == "mine.txt"


def test_a_press_never_overtakes_what_was_typed_while_the_kernel_is_busy(scratch, panel):
    scratch.page.evaluate(
        """(code) => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code }) }""",
        "import os, time\nwhile not os.path.exists('typed'): time.sleep(0.02)",
    )
    panel.get_by_label("Save as").clear()
    scratch.page.keyboard.type("later\n")
    (scratch.folder / "notebooks" / "typed").touch()
    expect(panel).to_contain_text("Saved")
    assert (scratch.folder / "notebooks" / "later.txt").read_text() == "otter"


def test_the_lines_hold_still_under_the_pointer_and_a_far_error_shows(scratch, panel):
    field, echo = panel.get_by_label("Word"), panel.locator(".wordlab-echo")
    field.click()
    before = press(panel, "Save").bounding_box()
    field.fill("bad")
    field.press("Enter")
    expect(panel.get_by_role("status")).not_to_contain_text("left out")
    panel.get_by_role("button", name="More").click()  # which the message unfolded
    expect(panel.get_by_label("Picky")).to_be_hidden()
    assert press(panel, "Save").bounding_box() == before
    expect(echo).to_be_hidden()

    panel.locator(".wordlab-fold").evaluate("fold => fold.style.marginBottom = '900px'")
    expect(echo).to_be_in_viewport()
    expect(echo).to_contain_text("is bad")
    field.fill("mink")
    field.press("Enter")
    expect(echo).to_have_text("Something was left out.")


def test_the_same_text_or_file_counts_again_and_a_large_file_arrives(scratch, panel, file):
    panel.get_by_label("Word").fill("mink")
    for run in (2, 3):
        panel.get_by_label("Word").press("Enter")
        expect(panel).to_contain_text(f"Run {run}: mink.")
    for run, size in enumerate([0, 0, 11_000_000], 4):
        scratch.upload(press(panel, "Upload"), file("a" * size))
        expect(panel).to_contain_text(f"Run {run}: {size:,} bytes.")
    scratch.evaluate("setattr(panel.file, 'most_bytes', 10**6)")
    scratch.upload(press(panel, "Upload"), file("a" * 1_000_001))
    expect(panel).to_contain_text("words.txt was not uploaded: it is over the limit of 1 MB")


def test_a_result_leaves_typing_alone_and_ctrl_z_goes_through_the_history(scratch, panel):
    field, keyboard = panel.get_by_label("Word"), scratch.page.keyboard
    field.click()
    keyboard.type("s")
    scratch.evaluate("setattr(panel.word, 'value', 'vole')")
    expect(panel).to_contain_text("vole.")
    keyboard.type("!\n")
    expect(panel).to_contain_text("otters!.")
    press(panel, "Often").click()
    for keys, word in [("Control+z", "vole"), ("Control+z", "otter"), ("Control+Shift+z", "vole")]:
        keyboard.press(keys)
        expect(field).to_have_value(word)
    expect(press(panel, "Often")).to_be_focused()


def test_a_message_names_the_control_and_unfolds_it(panel):
    expect(panel.get_by_label("Picky")).to_be_hidden()
    panel.get_by_label("Word").fill("bad")
    panel.get_by_label("Word").press("Enter")
    expect(panel.get_by_role("status")).to_have_text("'strict=True' is bad. Tick “Picky”, or change “Word”.")
    expect(panel.get_by_label("Picky")).to_be_visible()


def test_a_panel_that_loads_too_slowly_recovers(scratch):
    scratch.page.evaluate(
        "() => { window.wait = AbortSignal.timeout; AbortSignal.timeout = () => wait.call(AbortSignal, 0) }"
    )
    try:
        panel = scratch.show(PANEL)
        panel.get_by_label("Word").fill("mink")
        panel.get_by_label("Word").press("Enter")
        expect(panel).to_contain_text("Run 2: mink.")
    finally:
        scratch.page.evaluate("() => { AbortSignal.timeout = window.wait }")


def test_plots_follow_the_theme(scratch):
    scratch.show("display(plots.word_lengths(Lexicon(['otter'])))\npanels.WordListPicker()")
    plot = scratch.page.get_by_role("img", name="Word lengths")
    expect(plot).to_have_css("filter", "none")
    scratch.theme("Dark")
    expect(plot).not_to_have_css("filter", "none")
    scratch.theme("Light")
