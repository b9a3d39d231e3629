"""Users' text stays text in a real notebook, where MathJax and the browser would act on it."""

import nbformat
import pytest

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

TEXT = "</script><i>$x^$ and $y$"
CELLS = [
    f"from wordlab import Lexicon, grids, panels\ntext = {TEXT!r}\ngrids.generate(['otter'], 5, title=text)",
    "maker = panels.PuzzleMaker(['<i>a$b^$c'], Lexicon(['otter'], name=text))\nmaker.wait()\nmaker",
]


def test_a_title_a_name_and_an_entry_stay_text(lab, file):
    cells = [*map(nbformat.v4.new_code_cell, CELLS), nbformat.v4.new_markdown_cell("$z$")]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "notebooks" / "text.ipynb")
    panel = lab.run("text.ipynb")
    expect(panel.locator(".wordlab-list")).to_have_text("<i>a$b^$c")
    expect(panel).to_contain_text(f"{TEXT}: 1 word.")
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # that of the Markdown cell
    expect(lab.page.locator(".jp-RenderedHTML b").first).to_have_text(TEXT)

    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload words").click()
    chooser.value.set_files(file("house;haus\ncat;katze", "pairs.csv"))
    expect(panel).to_contain_text("Choose one with column=")
    field = panel.get_by_label("Column").locator("visible=true")
    field.fill("1")
    field.press("Enter")
    expect(panel.get_by_label("Words to hide")).to_have_value("haus, katze")
    expect(panel.locator(".wordlab-list")).to_contain_text("katze")
