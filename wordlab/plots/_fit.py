"""How well a fitted player predicts."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._figures.style import BLUE, GREY, ORANGE, PALE, canvas, label
from wordlab.ladders import Fit


def predictions(fit: Fit, *, ax: Axes | None = None) -> Figure:
    """A calibration plot: held-out puzzles' solve rates against what the player, par and the route count predicted.

    Faint marks are single puzzles. The lines join groups of them with like predictions.
    """
    if _checks.instance("fit", fit, Fit, "ladders.fit_player(graph, plays)").errors.empty:
        raise WordlabError(
            "There were too few puzzles to hold any out, so there is nothing to draw. Gather more plays."
        )
    figure, ax = canvas(ax, 6.4, 4.6)
    ax.axline((0, 0), (1, 1), color=PALE, zorder=0)
    for name, text, colour, marker in [
        ("par", "Par alone", GREY, "x"),
        ("routes", "Routes alone", ORANGE, "^"),
        ("player", "Fitted player", BLUE, "o"),
    ]:
        predicted, rate, plays = fit.puzzles[[f"by_{name}", "solve_rate", "plays"]].to_numpy().T
        ax.scatter(predicted, rate, s=14, color=colour, marker=marker, alpha=0.25, linewidths=0.8)
        groups = np.array_split(np.argsort(predicted), int(np.clip(len(rate) // 8, 3, 10)))
        means = [[np.average(one[rows], weights=plays[rows]) for rows in groups] for one in (predicted, rate)]
        ax.plot(*means, color=colour, marker=marker, label=f"{text}, error {fit.errors.loc[name, 'error']:.3f}")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    ax.legend(frameon=False)
    label(ax, "Calibration on held-out puzzles", "Predicted solve rate", "Solve rate in the plays")
    return figure
