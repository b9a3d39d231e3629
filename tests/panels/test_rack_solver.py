import pytest

from wordlab import Lexicon, WordlabError, panels, racks

WORDS = Lexicon(["cage", "bird", "cages", "quiz"])


def test_results_follow_the_controls():
    mine = racks.Modifier("mine", bonus=100)
    solver = panels.RackSolver(WORDS, "CAGESBIRD", [mine, "ends-bonus:d"])
    assert solver.wait()["score"].tolist() == [127, 113, 107]
    solver.slots[1]._argument.value = "e"
    assert solver.wait()["word"][0] == "cage"
    solver.slots[0]._choice.value = "times"
    solver.max_score.value = "15"
    assert solver.wait().equals(racks.solve("CAGESBIRD", WORDS, 30, ["times:1.5", "ends-bonus:e"], 15))


def test_playing_leaves_gaps_and_feeds_diamonds():
    solver = panels.RackSolver(WORDS, "B I C A G E R D:diamond")
    solver.wait()
    solver.plays.index = 1
    assert (solver.chosen.word, solver._board.lit) == ("cage", [2, 3, 4, 5])
    solver.play()
    assert (solver.wait()["score"][0], solver._board.lit) == (12, [0, 1, 6, 7])
    assert solver.tiles.value == "B I R D+5:diamond"


def test_bad_input_is_a_message_and_mends():
    solver = panels.RackSolver(WORDS, "QUIX")
    solver.swap.value = "consonant"
    assert solver.wait().empty and "Swap <b>X</b> for <b>Z</b>" in solver._advice.value
    with pytest.raises(WordlabError, match="no play to make"):
        solver.play()
    solver.tiles.value = "Q U I Z:gold"
    with pytest.raises(WordlabError):
        solver.wait()
    assert "Did you mean 'golden'" in solver.message and solver.chosen is None
    solver.tiles.value += "en"
    assert solver.wait()["tiles"][0] == "Q U I Z:golden"


def test_the_run_designer_tells_the_commas_of_a_number_from_those_between():
    designer = panels.RunDesigner(Lexicon(["tone", "note", "rate"]), [1])
    designer.runs.value = 10
    for text, targets in {
        "1,000": [1000],
        "50, 100,150, 200": [50, 100, 150, 200],
        "50,100": [50, 100],
        "900, 1,500": [900, 1500],
    }.items():
        designer.targets.value = text
        assert list(designer.wait().attrs["targets"]) == targets
    for text, rounds in {"99,5 90": 2, "99,95, 90": 3}.items():
        designer.chances.value = text
        assert len(designer.wait().attrs["targets"]) == rounds
