"""How well `calibrate` predicts a real game's later days, and made-up games whose truth is known.

python run.py python benchmarks/tuning.py [DASHBOARD]

The dashboard is a CSV of Wordle-like days, with date, word, players and solve_rate. Its first two thirds are calibrated
on, by measures that anyone might try and two of pure noise, and the rest are predicted.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from timing import best_time
from wordfreq import zipf_frequency

from wordlab import Lexicon, calibrate, ladders

AIM, RUNS, LATER = np.array([0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6]), 10, 91
Truth = Callable[[pd.DataFrame], pd.Series]  # the log odds of solving


def by_routes(table: pd.DataFrame) -> pd.Series:
    return -0.4 + 0.45 * np.log1p(table["familiar_routes"]) - 0.12 * table["rearranging"]


def by_traps(table: pd.DataFrame) -> pd.Series:
    return 0.4 + 0.3 * np.log1p(table["routes"]) - 3 * table["trap_rate"] - 0.0004 * table["vocabulary"]


def by_necks(table: pd.DataFrame) -> pd.Series:
    """A product and a step, neither of which the model can say."""
    ease = 0.3 * np.log1p(table["routes"]) * (1 - 0.15 * table["rearranging"].clip(0, 5))
    return 0.3 + ease - 0.8 * (table["narrowest"] < 3)


def rms(errors: pd.Series) -> float:
    return float(np.sqrt(np.mean(np.square(errors))))


def word_measures(words: pd.Series) -> pd.DataFrame:
    common = list(Lexicon.default().filter(familiar=True, length=len(words.iloc[0])))
    uses, rng = Counter(letter for word in common for letter in set(word)), np.random.default_rng(0)
    return pd.DataFrame(
        {
            "word": words,
            "zipf": [zipf_frequency(word, "en") for word in words],
            "repeats": [len(word) - len(set(word)) for word in words],
            "common_letters": [sum(uses[letter] for letter in set(word)) / len(common) for word in words],
            "lookalikes": [sum(sum(map(str.__ne__, word, other)) == 1 for other in common) for word in words],
            **{f"noise_{number}": rng.normal(size=len(words)) for number in (1, 2)},
        }
    )


def real_game(file: str) -> None:
    days = pd.read_csv(file, keep_default_na=False).sort_values("date")
    measured, cut = word_measures(days["word"]).assign(date=days["date"]), 2 * len(days) // 3
    calibration = calibrate(measured[:cut], days[:cut])
    guess, real = calibration.predict(measured[cut:]), days["solve_rate"][cut:]
    print(calibration, calibration.measures.round(3).to_string(index=False), sep="\n")
    print(
        f"On {len(real)} later days the error is {rms(guess['solve_rate'] - real):.3f}, against "
        f"{rms(days['solve_rate'][:cut].mean() - real):.3f} for the plain mean, and "
        f"{real.between(guess['low'], guess['high']).mean():.0%} are inside their 90% interval.\n"
    )


def dashboard(measured: pd.DataFrame, odds: np.ndarray, players: int, luck: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    solved = rng.binomial(players, expit(odds + rng.normal(0, luck, len(odds))))
    return pd.DataFrame({"date": measured["date"], "players": players, "solve_rate": solved / players})


def made_up_game(
    graph: ladders.Graph, truth: Truth, days: int = 140, players: int = 4000, luck: float = 0.12, drift: float = 0.0
) -> dict[str, float]:
    """`luck` is what no measure explains, and `drift` what the audience has gained by now, in log odds."""
    live, runs = ladders.schedule(graph, "2027-01-04", days=days), []
    past = ladders.measure(graph, live)
    for seed in range(RUNS):
        odds = truth(past).to_numpy() - np.linspace(drift, 0, days)
        calibration = calibrate(past, dashboard(past, odds, players, luck, seed))
        coming = ladders.measure(graph, ladders.extend(graph, live, LATER, aim=AIM, calibration=calibration))[days:]
        guess, later = calibration.predict(coming), dashboard(coming, truth(coming), players, luck, RUNS + seed)
        miss = np.abs(expit(truth(coming)) - AIM[coming["date"].dt.weekday]).mean()
        runs.append([100 * miss, 100 * later["solve_rate"].between(guess["low"], guess["high"]).mean()])
    return dict(zip(("points from the aim", "% inside the interval"), np.mean(runs, axis=0), strict=True))


def main(*files: str) -> None:
    for file in files:
        real_game(file)
    graph = ladders.Graph(Lexicon.default())
    games = {
        "140 days of 4,000 players": made_up_game(graph, by_routes),
        "28 days": made_up_game(graph, by_routes, days=28),
        "40 players": made_up_game(graph, by_routes, players=40),
        "days that differ by luck": made_up_game(graph, by_routes, luck=0.5),
        "an audience that improves": made_up_game(graph, by_routes, drift=logit(0.8) - logit(0.7)),
        "three other measures": made_up_game(graph, by_traps),
        "a truth that the model cannot say": made_up_game(graph, by_necks),
    }
    print(pd.DataFrame(games).T.round(1).to_string())
    year = ladders.measure(graph, ladders.schedule(graph, "2027-01-04"))
    results = dashboard(year, by_routes(year).to_numpy(), 4000, 0.12, 0)
    print(f"Calibrating on a year: {best_time(lambda: calibrate(year, results)).seconds:.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
