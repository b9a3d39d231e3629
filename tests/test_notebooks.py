"""What the notebooks invite a reader to do. nbval runs them as they stand.

An invitation is a value in a cell that is tagged ``parameters``. A test gives it the reader's, and runs every cell.
"""

import ast
import json
import re
import warnings
from pathlib import Path

import pandas as pd
import pytest
import wordfreq
from IPython.core.formatters import DisplayFormatter

from wordlab import Lexicon, ladders, panels

NOTEBOOKS = sorted(Path(__file__).parent.parent.glob("notebooks/[0-9][0-9]-*.ipynb"))

pytestmark = pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")


def code_cells(path):
    return [cell for cell in json.loads(path.read_text("utf-8"))["cells"] if cell["cell_type"] == "code"]


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Run a notebook with the reader's values, in this process to save a kernel's start. Return its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("warnings.formatwarning", warnings.formatwarning)  # notebooks replace it
    formatter = DisplayFormatter()

    def run(name, **values):
        (path,) = [path for path in NOTEBOOKS if path.stem.endswith(name)]
        variables = {"display": formatter.format}
        for cell in code_cells(path):
            tree = ast.parse("".join(cell["source"]))
            last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, f"{path.name}, {cell['id']}", "exec"), variables)
            if last:
                formatter.format(eval(ast.unparse(last), variables))
            if "parameters" in cell["metadata"].get("tags", []):
                variables.update({name: values.pop(name) for name in values.keys() & variables.keys()})
        assert not values, "The notebook does not invite these."
        assert "Traceback" not in capsys.readouterr().err  # of a result that could not be shown
        return variables

    with pd.option_context("display.max_colwidth", 50):
        yield run


@pytest.fixture
def own_game(file):
    """Another game's word list and its calendar, a plain table, by the names that the notebooks give them."""
    words = Lexicon.default(50).filter(length=5)
    days = ladders.schedule(ladders.Graph(words), "2026-03-02", days=42).to_frame()
    return days, {
        "WORDS": str(file("\n".join(words))),
        "CALENDAR": str(file(days[["date", "start", "target"]].to_csv(index=False), "live.csv")),
    }


def test_the_play_test_takes_plays_of_other_rules(follow, tmp_path):
    rules = ladders.Rules.preset("classic", length=3)
    graph = ladders.Graph(Lexicon.default(), rules)
    puzzles = graph.pairs(range(2, 7), familiar_only=True).sample(12, random_state=0)
    plays = ladders.simulate_plays(graph, puzzles, ladders.Player(0.5, patience=20), 10)
    plays.assign(chain=plays["chain"].str.join(" "))[["start", "target", "chain", "outcome"]].to_csv(
        tmp_path / "log.csv"
    )
    assert len(follow("difficulty", PLAYS="log.csv", RULES=rules)["plays"]) == 120


def test_the_play_test_takes_the_readers_only_play(follow, english, tmp_path):
    game = ladders.Game(english)
    game.open("broth", "sauce")
    game.play("other earth hears cares sauce")
    game.save_plays(tmp_path / "mine.json")
    assert list(follow("difficulty", PLAYS="mine.json")["plays"]["outcome"]) == ["solved"]


@pytest.mark.parametrize("from_file", [False, True])
def test_meaning_takes_the_readers_scores_and_theme(follow, file, from_file):
    scores = "Cat dog 8\nsalt pepper 9.5\ntable cloud 1\nzzxqy dog 5\n"
    path = str(file("one,other,mean\n" + scores.replace(" ", ","), "men.csv"))
    given = {"JUDGEMENTS": path} if from_file else {"SCORES": scores}
    ours = follow("meaning", THEME=["piano", "choir"], **given)["ours"]
    assert list(ours["relatedness"].notna()) == [True, True, True, False]


def test_tuning_takes_the_readers_game_and_aims(follow, own_game, file):
    days, files = own_game
    odds = 0.3 * days["routes"] ** 0.35
    results = days[["date"]].assign(players=900, solved=(900 * odds / (1 + odds)).round())
    dashboard = str(file(results.to_csv(index=False), "dashboard.csv"))
    tuned = follow("tuning", **files, DASHBOARD=dashboard, MEANT=[0.75] * 7)["tuned"]
    assert [day.start for day in tuned][:42] == list(days["start"])
    assert {day.aim for day in tuned.days[42:]} == {0.75}


def test_the_readers_calendar_is_audited_on_the_whole_list(follow, year, tmp_path):
    year.save(tmp_path / "live.json")  # it has the very word that the notebook takes out
    editor = follow("live-calendar", CALENDAR="live.json")["editor"]
    assert editor.result == year and editor.findings.empty


def test_a_calendar_that_lost_words_opens_on_the_whole_list_without_alarm(english):
    smaller = ladders.Graph(english.lexicon.edit(remove=["tries"]))
    week = ladders.refill(smaller, ladders.schedule(english, "2027-01-04", days=7))
    assert panels.CalendarBuilder(english, calendar=week)._other_list(week) is None
    assert panels.CalendarBuilder(Lexicon.default(50), calendar=week)._other_list(week)


def test_the_readers_calendar_is_audited_on_the_readers_list(follow, own_game):
    editor = follow("live-calendar", **own_game[1])["editor"]
    assert len(editor.result) == 42 and "error" not in set(editor.findings["severity"])


def test_the_book_takes_the_readers_sheet(follow, file):
    sheet = file("Theme,Word,Clue\nPets,cat,Purrs\nPets,hamster,Hoards\nTrees,oak,Has acorns\n", "mine.csv")
    assert [puzzle.title for puzzle in follow("word-searches", SHEET=str(sheet))["book"]] == ["Pets", "Trees"]


@pytest.mark.parametrize(("language", "size"), [("nl", None), ("el", 3000), ("de", 150), ("en", 150)])
def test_the_readers_words_make_a_game_on_the_readers_date(follow, file, tmp_path, language, size):
    common = [word for word in wordfreq.top_n_list(language, 40_000) if len(word) == 5 and word.isalpha()]
    words = size and str(file("\n".join(common[:size])))
    variables = follow("your-words", WORDS=words, LANGUAGE=language, START="2026-05-06")
    assert str(variables["game"].date.value) == "2026-05-06"
    assert variables["calendar"]["2026-05-06"].start in (tmp_path / "my-game.html").read_text("utf-8")


def test_every_invitation_is_followed_above():
    cells = [
        cell for path in NOTEBOOKS for cell in code_cells(path) if "parameters" in cell["metadata"].get("tags", [])
    ]
    invited = {name for cell in cells for name in re.findall(r"^([A-Z_]+) =", "".join(cell["source"]), re.M)}
    assert invited and invited <= set(re.findall(r"\w+", Path(__file__).read_text("utf-8")))


def test_every_panel_is_in_a_notebook():
    code = "".join(line for path in NOTEBOOKS for cell in code_cells(path) for line in cell["source"])
    assert [name for name in panels.__all__ if f"panels.{name}(" not in code] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_saved_outputs_have_no_error_and_no_path(path):
    outputs = [output for cell in code_cells(path) for output in cell["outputs"]]
    assert [output["evalue"] for output in outputs if output["output_type"] == "error"] == []
    assert re.findall(r"(?<![\w/+])/(?:tmp|home|root|work|Users)/\S+|ipykernel_\d+", json.dumps(outputs)) == []
