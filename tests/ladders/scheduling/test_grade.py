import pytest

from wordlab import ImpossibleError, Lexicon, ladders


def test_the_band_is_that_of_a_calendar(english, year):
    grades = [ladders.grade(english, day.start, day.target) for day in year.days[:7]]
    assert [grade.band for grade in grades] == [1, 2, 3, 4, 5, 6, 7]
    assert [grade.reason.split(":")[0] for grade in grades[::3]] == ["Easy", "Middling", "Hard"]
    assert f"{year.days[6].routes:,} route" in str(grades[6])


def test_mixed_pars_are_graded_by_the_player():
    graph = ladders.Graph(Lexicon.default(35), ladders.Rules.preset("classic", length=3))
    easy, hard = ladders.grade(graph, "cat", "bit"), ladders.grade(graph, "ape", "sun")
    assert easy.by == "solve_chance" and easy.band < hard.band
    assert "a letter of the target in its place" in easy.reason and hard.reason.startswith("Hard")


def test_no_band_without_puzzles_to_compare():
    graph = ladders.Graph(Lexicon(["cat", "cot", "elk"]), ladders.Rules(length=3))
    assert ladders.grade(graph, "cat", "cot").band is None
    with pytest.raises(ImpossibleError):
        ladders.grade(graph, "cat", "elk")
