from collections import Counter

import pytest
from scipy import stats

from wordlab import Lexicon, WordlabError, plots, racks
from wordlab.racks import Bag


@pytest.fixture(scope="module")
def words():
    return Lexicon.default()


def test_a_rack_never_has_more_than_the_bag():
    bag, words = Bag("A A B * S:golden"), Lexicon(["baas"])
    assert all(Counter(bag.rack(rack)) == Counter(bag) for rack in racks.simulate(words, 5, bag=bag, size=5)["rack"])
    assert len(bag.edit({"a": 0, "ING": 4})) == 7
    with pytest.raises(WordlabError, match="too few for a rack of 16"):
        racks.simulate(words, bag=bag)
    with pytest.raises(WordlabError, match="The count of E"):
        Bag({"E": -1})


def test_a_simulation_is_solve_on_seeded_racks(words):
    options = {"modifiers": ["no-e", "s-is-z"], "bag": Bag().edit({"*": 5, "!": 3}), "seed": 3}
    drawn = racks.simulate(words, 120, **options, threads=2)
    assert drawn.equals(racks.simulate(words, 120, **options, threads=1))
    assert drawn.head(5).equals(racks.simulate(words, 5, **options))
    for row in drawn.head(10).itertuples():
        for familiar, word, score in [(False, row.word, row.score), (True, row.familiar_word, row.familiar_score)]:
            top = racks.solve(row.rack, words, 1, options["modifiers"], familiar_only=familiar)
            assert (top["word"][0], top["score"][0]) == (word, score)


def test_a_rack_with_no_play_scores_nothing(words):
    assert racks.simulate(words, 2, bag={"X": 20})[["word", "score"]].to_numpy().tolist() == [["", 0]] * 2


def test_worth_is_a_paired_comparison(words):
    def scores(*modifiers):
        return racks.simulate(words, 30, ["long-words", *modifiers])["score"]

    names = ["no-e", "re-prefix", "y-vowel"]
    table = racks.modifier_worth(words, names, 30, held=["long-words"], target=150).set_index("name")
    for name in names[:2]:
        interval = stats.ttest_rel(scores(name), scores()).confidence_interval()
        assert table.loc[name, ["low", "high"]].tolist() == pytest.approx(list(interval))
        assert table.loc[name, "chance"] == (scores(name) >= 150).mean()
    assert table.loc["y-vowel", "gain"] == 0

    pair = (
        racks.pair_worth(words, names[:2], 30, held=["long-words"]).set_index(["first", "second"]).loc[tuple(names[:2])]
    )
    assert pair["synergy"] == pytest.approx(
        (scores(*names[:2]) - scores(names[0]) - scores(names[1]) + scores()).mean()
    )


def test_tiles_are_worth_what_the_rules_say(words):
    gain = racks.tile_worth(words, samples=30).set_index("name")["gain"]
    assert gain[":golden"] == gain[":glass"] == 0 < gain[":golden :golden"]
    assert gain[":locked"] < 0 < gain["+5"] <= 5 < gain["*"] < gain["+"]


def test_a_changed_tile_keeps_what_it_had(words):
    bag = Bag([f"{tile}+10" for tile in Bag()])
    gain = racks.tile_worth(words, ["Glass", "+5"], 10, bag=bag).set_index("name")["gain"]
    assert gain["Glass"] == 0 < gain["+5"]
    with pytest.raises(WordlabError, match="in held="):
        racks.tile_worth(words, modifiers=["no-e"])


def test_chance_of_a_target():
    table = racks.chance([10] * 9 + [20], [0, 20, 21])
    assert table["chance"].tolist() == [1, 0.1, 0]
    assert table.loc[1, ["low", "high"]].tolist() == pytest.approx([0.0179, 0.4042], abs=1e-4)


def test_the_plots(words):
    pairs = racks.pair_worth(words, ["no-e", racks.Modifier("$x^$", bonus=1)], 5)
    for figure in (plots.rack_scores(racks.simulate(words, 5), target=50), plots.worth(pairs), plots.synergy(pairs)):
        ax = figure.axes[0]
        assert ax.get_title("left") and ax.get_xlabel() and ax.get_ylabel() and figure._repr_png_()
