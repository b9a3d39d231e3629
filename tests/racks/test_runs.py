import zlib

import numpy as np
import pandas as pd
import pytest

from wordlab import Lexicon, WordlabError, calibrate, plots, racks
from wordlab.racks import Bag, Player
from wordlab.racks._player import sight

WORDS = Lexicon.default(35)
CAGE = Lexicon(["cage"])


def seen_by(player, lexicon, seed):
    """The words that a player sees on a rack, straight from the formula."""
    scores = {word: lexicon.familiarity(word) for word in lexicon}
    counts = dict(zip(*np.unique(list(scores.values()), return_counts=True), strict=True))
    familiar, seen = len(lexicon.filter(familiar=True)), []
    for word, score in scores.items():
        rank = sum(count for other, count in counts.items() if other > score) + (counts[score] + 1) / 2
        chance = player.attention * player.falloff ** (len(word) - 4) / (1 + rank / familiar / player.vocabulary)
        chance *= player.vowel_first if word[0] in "aeiou" else 1
        mixed = (zlib.crc32(word.encode()) ^ seed) * 0x2545F4914F6CDD1D % 2**64
        seen += [word] * ((mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D % 2**64 >> 40 < int(chance * 2**24))
    return Lexicon(seen)


def test_a_player_makes_the_best_play_of_the_words_seen():
    words, player = Lexicon.default().filter(lambda word: word < "c", length=[4, 5, 6]), Player(1, 0.5, 0.6, 0.3)
    drawn = racks.simulate(words, 8, ["no-e"], player=player, bag=Bag().edit({"+": 6, "*": 6}), seed=2)
    assert drawn["word"].str.contains("+", regex=False).any()
    for row, seed in zip(drawn.itertuples(), np.random.default_rng([2, 1]).integers(2**62, size=8), strict=True):
        best = racks.plays(row.rack, seen_by(player, words, int(seed)), 1, ["no-e"])
        assert [(play.word, play.score) for play in best] == [(row.word, row.score)] * bool(row.word)
    assert (drawn["familiar_score"] <= drawn["score"]).all()


def test_better_players_score_more_on_every_rack():
    casual, keen, perfect = (racks.simulate(WORDS, 60, player=name) for name in ("casual", "keen", "perfect"))
    assert perfect.equals(racks.simulate(WORDS, 60))
    assert (casual["score"] <= keen["score"]).all() and (keen["score"] <= perfect["score"]).all()
    assert casual["score"].mean() < keen["score"].mean() < perfect["score"].mean()


def one_run(tiles, targets, size=4, lexicon=CAGE, **options):
    row = racks.simulate_runs(lexicon, targets, 1, bag=Bag(tiles), size=size, **options).iloc[0]
    return tuple(row[["won", "round", "score", "plays", "refreshes"]])


def test_played_tiles_stay_out_until_the_next_round():
    assert one_run("CAGE" * 2, [14, 14, 15], size=8) == (False, 3, 14, 6, 1)
    assert one_run("CAGE" * 2, [14], size=8, plays=1) == (False, 1, 7, 1, 0)


def test_plays_carry_over_only_on_request():
    options = {"size": 12, "plays": [3, 1]}
    assert one_run("CAGE" * 3, [7, 21], **options)[:3] == (False, 2, 7)
    assert one_run("CAGE" * 3, [7, 21], **options, carry_over=True)[:3] == (True, 2, 21)


def test_special_tiles_in_a_run():
    assert one_run("C:glass A G E", [7, 7], refreshes=0)[:3] == (False, 2, 0)
    assert one_run("C:potion C:potion A A G G E E", [14], size=8, plays=1)[:3] == (True, 1, 14)
    assert one_run("C C:diamond A A G G E E", [99], size=8)[2] == 7 + 12
    assert one_run("C C:diamond A A G G E E", [99], size=8, modifiers=racks.Modifier("more", diamond_gain=9))[2] == 23
    assert one_run("CAGE", [7, 14], modifiers={2: "times:2"})[:3] == (True, 2, 14)


def test_a_refresh_is_a_new_draw():
    won = [racks.simulate_runs(CAGE, [1], 600, bag="CAGEX", size=4, refreshes=n)["won"].mean() for n in (0, 1, 3)]
    assert won == pytest.approx([1 - 0.8**draws for draws in (1, 2, 4)], abs=0.06)


def test_runs_do_not_depend_on_the_threads_or_on_each_other():
    runs = racks.simulate_runs(WORDS, [60, 90], 300, player="casual", threads=2)
    assert runs.head(40).equals(racks.simulate_runs(WORDS, [60, 90], 40, player="casual", threads=1))
    assert (runs["won"] == (runs["score"] >= runs["target"])).all() and 0 < runs["won"].mean() < 1
    ax = plots.survival(runs).axes[0]
    assert ax.lines[0].get_ydata()[-1] == pytest.approx(100 * runs["won"].mean())


@pytest.mark.parametrize("carry_over", [False, True])
def test_found_targets_give_the_wanted_chances_on_other_racks(carry_over):
    options = {"player": "casual", "plays": 2, "carry_over": carry_over}
    found = racks.run_targets(WORDS, [0.9, 0.7, 0.5], 500, **options)
    runs = racks.simulate_runs(WORDS, found["target"], 500, seed=1, **options)
    passed = [(runs["won"] | (runs["round"] > number)).mean() for number in (1, 2, 3)]
    assert (found["chance"] - [0.9, 0.7, 0.5]).between(0, 0.1).all()  # whole targets let a few more pass
    assert passed == pytest.approx(found["survival"].tolist(), abs=0.09)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"targets": []}, "1 to 100 rounds"),
        ({"targets": [-1]}, "Each of targets"),
        ({"plays": [1, 2, 3]}, "one for each"),
        ({"modifiers": {3: "no-e"}}, "from 1 to 2"),
        ({"player": "expert"}, "'casual', 'keen'"),
        ({"runs": 10**7}, "runs must be"),
    ],
)
def test_bad_runs(arguments, message):
    with pytest.raises(WordlabError, match=message):
        racks.simulate_runs(CAGE, **{"targets": [1, 2], **arguments})


def test_a_lower_chance_never_gives_a_lower_target():
    assert racks.run_targets(WORDS, [0.99, 0.98, 0.97, 0.96], 50, player="casual")["target"].is_monotonic_increasing


@pytest.mark.parametrize("carry_over", [False, True])
def test_twelve_rounds_won_half_the_time(carry_over):
    options = {"player": "casual", "plays": 2, "carry_over": carry_over}
    found = racks.run_targets(WORDS, 0.5, 200, rounds=12, **options)
    assert len(found) == 12 and found["survival"].iloc[-1] == pytest.approx(0.5, abs=0.02)
    assert found["chance"][:3].min() > found["chance"][-3:].max()
    assert carry_over or found["target"].is_monotonic_increasing
    won = racks.simulate_runs(WORDS, found["target"], 400, seed=1, **options)["won"].mean()
    assert won == pytest.approx(0.5, abs=0.1)
    with pytest.raises(WordlabError, match="give one chance"):
        racks.run_targets(WORDS, [0.9, 0.5], rounds=12)


@pytest.mark.parametrize("ended, named", [([30, 36, 0], []), ([30, 60, 0], [2]), ([0, 0, 0], []), ([0, 3, 0], [])])
def test_a_round_ends_the_most_only_beyond_luck(ended, named):
    runs = pd.DataFrame({"won": [False] * sum(ended) + [True] * 10, "round": [*np.repeat([1, 2, 3], ended), *[3] * 10]})
    runs.attrs["targets"] = [5, 6, 7]
    table = racks.round_chances(runs)
    assert table["round"][table["ends_most"]].tolist() == named
    assert table["chance"].tolist() == [1 - ended[0] / len(runs), 10 / (10 + ended[1]), 1]
    with pytest.raises(WordlabError, match="simulate_runs"):
        racks.round_chances(table)


def test_simulated_racks_and_runs_can_be_calibrated():
    drawn = racks.simulate(WORDS, 40, player="keen")
    solved = 1000 * drawn["score"] // (drawn["score"] + 30)
    results = pd.DataFrame({"rack": drawn["rack"], "players": 1000, "solved": solved}).iloc[::-1]
    assert calibrate(drawn, results).predict(drawn)["solve_rate"].tolist() == pytest.approx(solved / 1000, abs=0.05)

    targets = [40, 60, 45, 65, 50, 70, 40, 55, 68, 48, 62, 58]
    rounds = racks.round_chances(racks.simulate_runs(WORDS, targets, 300, player="casual"))
    real = 1 - (rounds["target"] / 100) ** 3
    results = pd.DataFrame({"round": rounds["round"], "players": 1000, "solve_rate": real})
    assert calibrate(rounds, results).predict(rounds)["solve_rate"].tolist() == pytest.approx(real, abs=0.05)


def test_the_casual_player_misses_what_people_missed():
    """In racks of seven letters, people found a rare word a fifth as often, and so one that starts with a vowel."""
    usual = {"rarity": 0.01, "letters": 4, "vowel_first": False}
    casual = Player.preset("casual")
    for change, share in [({"rarity": 2}, 0.2), ({"letters": 5}, 0.4), ({"vowel_first": True}, 0.2)]:
        assert sight(casual, **usual | change) / sight(casual, **usual) == pytest.approx(share, rel=0.25)


def test_bad_chances_and_players():
    with pytest.raises(WordlabError, match="0.9 for 90%"):
        racks.run_targets(CAGE, [90])
    with pytest.raises(WordlabError, match="attention must be over 0 and at most 1"):
        Player(attention=2)
