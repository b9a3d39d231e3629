import numpy as np
import pandas as pd
import pytest
from scipy.special import expit


class Studio:
    """A made-up game. Only `routes` and `length` matter; `cousin` follows the first, and `noise` nothing."""

    def __init__(self, days=140, seed=0, players=2000, luck=0.15, start="2027-01-04"):
        self.rng = rng = np.random.default_rng(seed)
        self.players, self.luck = players, luck
        routes = np.exp(rng.normal(5, 2, days))
        self.puzzles = pd.DataFrame(
            {
                "date": pd.date_range(start, periods=days),
                "word": [f"w{seed}x{day}" for day in range(days)],
                "routes": routes.astype(int),
                "length": rng.integers(4, 9, days),
                "cousin": np.log(routes) + rng.normal(0, 0.7, days),
                "noise": rng.normal(size=days),
            }
        )
        self.odds = (0.5 + 0.4 * np.log1p(self.puzzles["routes"]) - 0.25 * self.puzzles["length"]).to_numpy()
        self.truth = expit(self.odds)
        self.seconds = 30.0 * np.exp(0.2 * self.puzzles["length"].to_numpy())

    def results(self, added=0.0):
        chance = expit(self.odds + added + self.rng.normal(0, self.luck, len(self.odds)))
        solved = self.rng.binomial(self.players, chance)
        dates = self.puzzles["date"].dt.strftime("%Y-%m-%d")
        return pd.DataFrame({"date": dates, "players": self.players, "solved": solved})

    def timed(self):
        return self.results().assign(seconds=(self.seconds * self.rng.lognormal(0, 0.05, len(self.odds))).round())


@pytest.fixture(scope="session")
def studio():
    return Studio
