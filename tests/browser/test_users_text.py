"""Users' text stays text in a real notebook, where MathJax and the browser would act on it."""

import nbformat
import pytest

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

TEXT = "</script><i>$x^$ and $y$"
CELLS = [
    f"from wordlab import Lexicon, grids, panels\ntext = {TEXT!r}\ngrids.generate(['otter'], 5, title=text)",
    "maker = panels.PuzzleMaker('otter: <i>a$b^$c', Lexicon(['otter'], name=text))\n"
    "maker.word_list.value = 'clues'\nmaker.wait()\nmaker",
]


def test_a_title_a_name_and_an_entry_stay_text(lab, file):
    cells = [*map(nbformat.v4.new_code_cell, CELLS), nbformat.v4.new_markdown_cell("$z$")]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "notebooks" / "text.ipynb")
    panel = lab.run("text.ipynb")
    expect(panel.locator(".wordlab-list")).to_contain_text("<i>a$b^$c")
    expect(panel).to_contain_text(f"{TEXT}: 1 word, language en.")
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # that of the Markdown cell
    expect(lab.page.locator(".jp-RenderedHTML b").first).to_have_text(TEXT)

    panel.get_by_role("button", name="Undo").click()
    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload words").click()
    chooser.value.set_files(file("house;haus\ncat;katze", "pairs.csv"))
    expect(panel).to_contain_text("“Column”")
    field = panel.get_by_label("Column").locator("visible=true")
    field.fill("1")
    field.press("Enter")
    expect(panel.get_by_label("Words to hide")).to_have_value("haus, katze")
    expect(panel.locator(".wordlab-list")).to_contain_text("katze")


def test_a_veto_a_column_and_a_games_title_stay_text(lab):
    sources = [
        f"from wordlab import ladders, panels\ntext = {TEXT!r}\n"
        "day = ladders.Day('2027-01-04', 'cat', 'dog', extra={text: text})\n"
        "calendar = ladders.Calendar([day], rules=ladders.Rules(length=3)).veto('cat', text)\ncalendar",
        "editor = panels.CalendarBuilder(calendar=calendar)\neditor.wait()\neditor",
        "panels.LadderGame(calendar=calendar, title=text)",
    ]
    cells = [*map(nbformat.v4.new_code_cell, sources), nbformat.v4.new_markdown_cell("$z$")]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "notebooks" / "veto.ipynb")
    panel = lab.run("veto.ipynb")
    panel.get_by_role("combobox", name="Show").select_option("Audit: errors (1)")
    expect(panel.locator(".wordlab-day")).to_contain_text(TEXT)
    expect(panel.locator("table").filter(has_text="There is a veto")).to_contain_text(TEXT)
    expect(lab.page.locator(".dataframe").get_by_text(TEXT, exact=True)).to_have_count(2)
    expect(lab.page.locator(".ladder-message")).to_contain_text("Reach DOG")
    expect(lab.page.locator("mjx-container")).to_have_count(1)
    expect(lab.page.locator(".jp-OutputArea i:not(:empty)")).to_have_count(0)
