"""Fit the simulated players to people's data, and test each habit on people, words or racks that the fit has not seen.

python run.py python benchmarks/people.py PLAYS WORD_LIST --anagrams TRIALS --racks WORDS MOVES

Each part can be left out. The defaults of the two players come from these tables. The columns that the files need:
PLAYS   player, target, chain, seconds: plays of classic ladders
TRIALS  person, shown, word, outcome, seconds: timed anagrams
WORDS   rack, word, found_by, players: the Dutch words that people found in racks
MOVES   choice, person, rack, last_word, option, chosen: their next word, among those one swap from their last
"""

from __future__ import annotations

import argparse

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.stats import mannwhitneyu, spearmanr
from wordfreq import top_n_list

from wordlab import Lexicon, ladders, racks
from wordlab.ladders._difficulty.seeing import HURDLES
from wordlab.ladders._graph import index_of
from wordlab.ladders._playtest.fit import usable_plays
from wordlab.ladders._playtest.likelihood import Likelihood
from wordlab.racks._player import _rarity, sight

HABITS = ["one_away", "two_away", "vowel", "same_place", "first_place"]
OWN = ["vocabulary", "pull", "patience", "stuck"]
PLAYER, FOLDS = ladders.Player(), 5


def show(title: str, rows: dict[str, dict[str, float]]) -> None:
    print(f"\n{title}\n{pd.DataFrame(rows).T.to_string(float_format='{:.3f}'.format, na_rep='')}")


def player_of(values: pd.Series, fixed: dict[str, float]) -> ladders.Player:
    return ladders.Player.from_record(PLAYER.to_record() | dict(values) | fixed)


def fit(
    likelihood: Likelihood, values: pd.Series, fixed: dict[str, float], fold: np.ndarray
) -> tuple[pd.Series, list[pd.Series]]:
    """Gauss-Newton on the logarithms: to the end for all the players, and from there a step without each fold."""
    for _ in range(4):
        here = likelihood.of(player_of(values, fixed))
        nudged = (values * np.exp(1e-4 * nudge) for nudge in np.eye(len(values)))
        scores = np.transpose([likelihood.of(player_of(one, fixed)) - here for one in nudged]) / 1e-4
        parts = [scores, *(scores[fold != left_out] for left_out in range(FOLDS))]
        steps = [np.linalg.solve(part.T @ part + np.eye(len(values)), part.sum(axis=0)) for part in parts]
        values, *without = (values * np.exp(step) for step in steps)
        if steps[0] @ scores.sum(axis=0) < 1:  # the step was within a standard error
            break
    return values, without


def auc(ease: pd.Series, solved: pd.Series) -> float:
    ease = ease.astype(float)
    return mannwhitneyu(ease[solved], ease[~solved]).statistic / solved.sum() / (~solved).sum()


def judge(plays: pd.DataFrame) -> dict[str, float]:
    won = plays[plays["solved"]]
    return {
        "AUC": auc(plays["solve_chance"], plays["solved"]),
        "Brier": np.square(plays["solve_chance"] - plays["solved"]).mean(),
        "expected / real moves": won["expected_moves"].mean() / (won["chain"].map(len) - 1).mean(),
        "rho with seconds": spearmanr(won["expected_moves"], won["seconds"], nan_policy="omit")[0],
    }


def classic_ladders(log: str, words: str) -> None:
    lexicon = Lexicon.load(words)
    graph = ladders.Graph(lexicon, ladders.Rules.preset("classic", length=len(next(iter(lexicon)))))
    plays, _, notes = usable_plays(graph, ladders.read_plays(graph, log))
    fold = plays["player"].value_counts().index.get_indexer(plays["player"]) % FOLDS
    likelihood, estimates = Likelihood(index_of(graph), plays), ["solve_chance", "expected_moves"]
    print(*notes, f"{plays['player'].nunique()} players, who solved {plays['solved'].mean():.0%}.")

    rated = ladders.measure(graph, plays, ["par", "routes", *estimates])
    rows = {"defaults": judge(rated), "par": {"AUC": auc(-rated["par"], rated["solved"])}}
    rows["routes"] = {"AUC": auc(rated["routes"], rated["solved"])}
    for name, habits in {"all habits": HABITS, **{f"no {one}": sorted({*HABITS} - {one}) for one in HABITS}}.items():
        fixed = dict.fromkeys({*HABITS} - {*habits}, 1.0)
        values, without = fit(likelihood, pd.Series({one: getattr(PLAYER, one) for one in OWN + habits}), fixed, fold)
        if not fixed:
            print(values.round(2).to_string())
        parts, bits = [], 0.0
        for left_out, own in enumerate(without):
            player = player_of(own, fixed)
            parts.append(ladders.measure(graph, plays[fold == left_out], estimates, player=player))
            bits -= likelihood.of(player)[fold == left_out].sum() / np.log(2)
        rows[f"held out: {name}"] = judge(pd.concat(parts)) | {"bits a play": bits / len(plays)}
    show("Classic ladders", rows)


def hurdles(shown: pd.Series, words: pd.Series) -> pd.DataFrame:
    """Each count times the logarithm of the default skill, so that its slope is the player's cost for it."""
    free, pairs = dict.fromkeys(HURDLES, 0.0), list(zip(shown, words, strict=True))
    players = [player_of(pd.Series(free), {name: 1.0}) for name in HURDLES]
    known = {pair: [np.log(one.sees(*pair)) for one in players] for pair in set(pairs)}
    return pd.DataFrame([known[pair] for pair in pairs], shown.index, HURDLES)


def anagrams(path: str) -> None:
    """Least squares on the logarithm of people's speed, beside their own mean. A failure counts as 60 s."""
    trials = pd.read_csv(path, keep_default_na=False)
    slow = np.log(trials["seconds"].clip(1, 60).where(trials["outcome"] == "solved", 60))
    speed, length = slow.groupby(trials["person"]).transform("mean") - slow, trials["word"].str.len()
    counts, costs = hurdles(trials["shown"], trials["word"]), list(HURDLES[1:])  # every trial is reordered

    def fitted(names: list[str], known: np.ndarray) -> pd.Series:
        table = counts[names].join(pd.get_dummies(length, dtype=float))
        return pd.Series(np.linalg.lstsq(table[known], speed[known])[0], table.columns)[names]

    def agreement(ease: pd.Series, tested: np.ndarray) -> float:
        """Between the scrambles of one length."""
        table = pd.DataFrame({"ease": ease, "speed": speed, "length": length})[tested]
        scrambles = table.groupby([trials["shown"], trials["word"]]).mean()
        return np.mean([spearmanr(part["ease"], part["speed"])[0] for _, part in scrambles.groupby("length")])

    def held_out(names: list[str], *columns: str) -> float:
        """The mean over 40 random halves. A trial is tested if the fit has seen none of its `columns`."""
        rng, found = np.random.default_rng(0), []
        for _ in range(40):
            codes = [trials[column].factorize()[0] for column in columns]
            halves = np.array([rng.permutation(code.max() + 1)[code] % 2 == 0 for code in codes])
            found.append(agreement(counts[names] @ fitted(names, halves.all(axis=0)), ~halves.any(axis=0)))
        return np.mean(found)

    everyone = np.ones(len(trials), bool)
    choices = {"all costs": costs, "moved alone": ["moved"]}
    choices |= {f"no {name}": [one for one in costs if one != name] for name in costs}
    rows = {"Player()": {"all": agreement(counts @ [getattr(PLAYER, name) for name in HURDLES], everyone)}}
    for title, names in choices.items():
        rows[title] = {"all": agreement(counts[names] @ fitted(names, everyone), everyone)}
        rows[title] |= {"new words": held_out(names, "word"), "and new people": held_out(names, "word", "person")}
        rows[title] |= fitted(names, everyone).to_dict()
    show("Anagrams: rank correlation with people's speed, and the fitted costs", rows)


def next_words(path: str, found: pd.DataFrame) -> None:
    """A conditional logit on the choices, which allows for how many people found each word at all."""
    moves = pd.read_csv(path, keep_default_na=False).merge(found.rename(columns={"word": "option"}), how="left")
    counts, choice = hurdles(moves["last_word"], moves["option"]), moves["choice"].factorize()[0]
    counts["anagram costs"] = sum(counts[name] * getattr(PLAYER, name) for name in HURDLES[1:])
    counts["found"], fold = np.log(moves["found_by"] + 0.5), moves["person"].factorize()[0] % FOLDS

    def bits(slopes: np.ndarray, table: np.ndarray, rows: np.ndarray) -> float:
        odds = np.exp(table @ slopes)
        return -np.log2(odds / np.bincount(choice, odds)[choice])[rows & (moves["chosen"] == 1)].sum()

    def fitted(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return minimize(bits, np.zeros(table.shape[1]), (table, rows)).x

    rows = {}
    for names in [], ["moved"], ["anagram costs"], ["anagram costs", "reordered"]:
        table = counts[[*names, "found"]].to_numpy()
        held_out = sum(bits(fitted(table, fold != one), table, fold == one) for one in range(FOLDS))
        slopes = dict(zip(names, fitted(table, fold >= 0), strict=False))
        rows[" and ".join(names) or "no seeing"] = {"bits a choice": held_out / (choice.max() + 1)} | slopes
    show("The next word in a rack, for people held out, and the fitted slopes", rows)


def words_found(found: pd.DataFrame) -> None:
    """The rack player's chance of seeing a word, beside the share of people who found it."""
    dutch = Lexicon([*filter(str.isalpha, top_n_list("nl", 100_000)), *found["word"]], language="nl")
    found = found[found["word"].str.len() >= 4]
    words, share = found["word"], found["found_by"] / found["players"]
    facts = words.map(_rarity(dutch)), words.str.len(), words.str[0].isin(list("aeiou"))

    def bits(chances: pd.Series) -> pd.Series:
        return -(share * np.log2(chances) + (1 - share) * np.log2(1 - chances))

    def fitted(names: list[str], known: pd.Series) -> racks.Player:
        def player(point: np.ndarray) -> racks.Player:
            return racks.Player(**dict(zip(names, np.exp(point), strict=True)))

        limits = [(-6, 6 if name == "vocabulary" else -0.01) for name in names]
        best = minimize(lambda at: bits(sight(player(at), *facts))[known].sum(), [-1] * len(names), bounds=limits)
        return player(best.x)

    def judged(chances: pd.Series) -> dict[str, float]:
        return {"bits a word": bits(chances).mean(), "rho": spearmanr(chances, share)[0]}

    rows, numbers = {"casual": judged(sight(racks.Player.preset("casual"), *facts))}, list(vars(racks.Player()))
    for left_out in None, "vocabulary", "falloff", "vowel_first":
        names, chances = [name for name in numbers if name != left_out], share.copy()
        for rack in found["rack"].unique():
            chances[found["rack"] == rack] = sight(fitted(names, found["rack"] != rack), *facts)
        rows[f"held out: {f'no {left_out}' if left_out else 'all'}"] = judged(chances) | vars(fitted(names, share >= 0))
    show(f"{len(found)} words of four letters or more, a rack held out at a time", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ladders", nargs="*", metavar="PLAYS WORD_LIST")
    parser.add_argument("--anagrams", metavar="TRIALS")
    parser.add_argument("--racks", nargs=2, metavar=("WORDS", "MOVES"))
    given = parser.parse_args()
    if given.ladders:
        classic_ladders(*given.ladders)
    if given.anagrams:
        anagrams(given.anagrams)
    if given.racks:
        found_words = pd.read_csv(given.racks[0], keep_default_na=False)
        next_words(given.racks[1], found_words)
        words_found(found_words)
