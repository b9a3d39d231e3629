import pandas as pd
import pytest
from matplotlib.figure import Figure

from wordlab import Lexicon, WordlabError, grids, ladders, plots


def test_every_plot_has_a_title_and_labels_and_renders(english, year):
    pairs = ladders.eligible_pairs(english)
    figures = [
        plots.word_lengths(Lexicon(["cat", "zarf"], name="$x^$")),
        plots.degrees(english),
        plots.distances(english),
        plots.route_counts(pairs),
        plots.route_counts(pairs.head(0)),
        plots.similarity(pairs),
        plots.similarity(pairs.head(0), among=pairs),
        plots.routes(english.solve("ought", "speak")),
        plots.routes(english.solve("ought", "ought")),
        *(plots.calendar(year, measure) for measure in ("similarity", "band", "routes")),
        *(plots.calendar(ladders.Calendar([ladders.Day("2027-01-06", "a", "b")]), m) for m in ("band", "routes")),
    ]
    for figure in figures:
        ax = figure.axes[0]
        assert ax.get_title("left") and ax.get_xlabel() and ax.get_ylabel()
        assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("easy, hard", [(0.9, 0.6), (60, 200)])
def test_the_harder_day_is_the_darker(easy, hard):
    days = [ladders.Day(f"2027-01-0{n}", "cat", "dog", aim=aim, predicted=aim) for n, aim in ((4, easy), (5, hard))]
    colours = plots.calendar(ladders.Calendar(days), "predicted").axes[0].collections[0].get_array()
    assert colours[0].sum() > colours[1].sum()


def test_the_bars_are_the_data(toy):
    ax = Figure().add_subplot()
    assert plots.distances(toy, ax=ax) is ax.figure
    assert [bar.get_height() for bar in ax.patches] == list(toy.distances()["pairs"])


def test_the_histogram_of_routes_holds_every_pair(english):
    pairs = ladders.eligible_pairs(english)
    steps = [patch.get_data() for patch in plots.route_counts(pairs).axes[0].patches]
    assert [(step.values - step.baseline).sum() for step in steps] == list(pairs.groupby("band").size())[::-1]


def test_unknown_similarity_is_counted_and_not_drawn():
    ax = plots.similarity(pd.DataFrame({"similarity": [0.5, None]})).axes[0]
    assert ax.get_title("left") == "Similarity of 1 pair (1 unknown)"
    assert ax.patches[0].get_data().values.sum() == 1


def test_meaning_is_drawn_as_relatedness_where_the_table_has_it():
    pairs = pd.DataFrame({"similarity": [0.1, 0.2], "relatedness": [0.7, 0.9]})
    legend = plots.similarity(pairs[:1], among=pairs).axes[0].get_legend_handles_labels()[1]
    assert legend == ["These (1), median 0.70", "All (2), median 0.80"]


def test_groups_are_set_side_by_side_as_shares():
    table = pd.DataFrame({"routes": [0, 10, 10, 10**25, None], "who": ["$x^$", "b", "b", "b", "b"]})
    for figure in (plots.route_counts(table, by="who"), plots.histogram(dict(list(table.groupby("who"))), "routes")):
        ax = figure.axes[0]
        lines, names = ax.get_legend_handles_labels()
        assert names == ["$x^$ (1), median 0", "b (3), median 10"] and ax.get_xscale() == "symlog"
        assert [line.get_data().values.sum() for line in lines] == pytest.approx([100, 100])
        assert "(1 unknown)" in ax.get_title("left") and figure._repr_png_()


def test_rules_are_set_side_by_side(english):
    shorter = ladders.Graph(Lexicon.default(), ladders.Rules(max_steps=4))
    names = plots.comparison({"now": english, "cap 4": shorter}, "par").axes[0].get_legend_handles_labels()[1]
    assert names == ["now (4,000), median 5", "cap 4 (4,000), median 4"]


def test_bad_input(toy):
    with pytest.raises(WordlabError, match="needs numbers"):
        plots.histogram(toy.pairs(), "start")
    with pytest.raises(WordlabError, match="20 groups"):
        plots.histogram(pd.DataFrame({"a": range(20)}), "a", by="a")
    with pytest.raises(WordlabError, match="similarity"):
        plots.similarity(toy.pairs())
    with pytest.raises(WordlabError, match="no route"):
        plots.routes(toy.solve("cat", "elk"))
    with pytest.raises(WordlabError, match="no days"):
        plots.calendar(ladders.Calendar([]))


def test_a_board_marks_the_paths_of_each_solver():
    lexicon, grid = Lexicon(["god"]), grids.Grid("cat/dog")
    for paths in (
        grids.find(grid, "god"),
        grids.find(grid, "god")[0],
        grids.hunt(grid, lexicon).iloc[0],
        grids.hunt(grid, lexicon),
        grids.boggle(grid, lexicon),
    ):
        figure = plots.board(grid, paths, heat=grids.heat(grid, lexicon))
        assert figure.axes[0].lines[0].get_xydata().tolist() == [[2, 1], [1, 1], [0, 1]]
        assert figure.axes[0].get_title("left") == "GOD"
    assert plots.board(grid, title="$x^$")._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(WordlabError, match="row must be"):
        plots.board(grid, [[(5, 0)]])


def test_the_spread_holds_every_board():
    ax = plots.board_spread(grids.sample_boards(Lexicon.default(), samples=50), mark=100).axes[0]
    assert ax.patches[0].get_data().values.sum() == 50
