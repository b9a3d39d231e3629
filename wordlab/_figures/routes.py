"""A pair's shortest routes, in layers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch

from wordlab._errors import ImpossibleError
from wordlab._figures.style import BLUE, GREY, INK, ORANGE, PALE, NotebookFigure, canvas, label
from wordlab.words import upper

Solved = Any  # a ladders.Solution, which comes after this


def _place_words(solution: Solved, most: int) -> pd.DataFrame:
    """The solution's layers with each word's label, and its row: centred on 0, near the words that lead to it."""
    words, links = solution.layers(most), solution.links(most)
    sources: dict[str, list[str]] = {}
    for word, following in zip(links["word"], links["following"], strict=True):
        sources.setdefault(following, []).append(word)
    rows: dict[str, float] = {}
    for _, layer in words.groupby("step")["word"]:
        ordered = sorted(layer, key=lambda w: sum(rows[s] for s in sources.get(w, ())) / len(sources.get(w, "-")))
        rows |= {word: place - (len(ordered) - 1) / 2 for place, word in enumerate(ordered)}
    language = solution._index.lexicon.language
    return words.assign(row=words["word"].map(rows), label=[upper(word, language) for word in words["word"]])


def draw_routes(
    solution: Solved, bottleneck: Sequence[str] = (), most: int = 9, ax: Axes | None = None
) -> NotebookFigure:
    best = solution.route
    if best is None:
        raise ImpossibleError(f"There is no route to draw from {solution.start!r} to {solution.target!r}.")
    words, everything = _place_words(solution, most), solution.layers()["step"].value_counts()
    spot = {word.word: (word.step, -word.row) for word in words.itertuples()}
    tallest = words["step"].value_counts().max()
    column = 0.45 + 0.11 * len(best[0])
    figure, ax = canvas(ax, max(8.0, column * len(best) + 0.6), 1.7 + 0.34 * tallest)

    moves = [(spot[link.word], spot[link.following]) for link in solution.links(most).itertuples()]
    ax.add_collection(LineCollection(moves, colors=GREY, linewidths=0.7, alpha=0.7))
    ax.add_collection(LineCollection([(spot[a], spot[b]) for a, b in pairwise(best)], colors=BLUE, linewidths=2.5))
    styles = {
        "Most familiar route": {"facecolor": BLUE, "edgecolor": BLUE},
        "Familiar word": {"facecolor": PALE, "edgecolor": GREY},
        "Rare word": {"facecolor": "white", "edgecolor": GREY, "linestyle": "--"},
    }
    marked, familiar, rare = styles.values()
    for word in words.itertuples():
        box = marked if word.word in best else familiar if word.familiar else rare
        ax.annotate(
            word.label,
            spot[word.word],
            ha="center",
            va="center",
            fontsize=9,
            fontstyle="normal" if word.familiar else "italic",
            color="white" if box is marked else INK,
            bbox={"boxstyle": "round,pad=0.3", **box},
        )

    shown = words["step"].value_counts()
    sizes = [
        f"{shown[n]} of {everything[n]:,}" if shown[n] < everything[n] else f"{shown[n]}" for n in range(len(best))
    ]
    ax.set_xticks(range(len(best)), [f"{step}\n({size})" for step, size in enumerate(sizes)])
    ax.set(xlim=(-0.5, len(best) - 0.5), ylim=(-tallest / 2 - 0.1, tallest / 2 + 0.1), yticks=[])
    ax.spines["left"].set_visible(False)
    handles = [Patch(label=name, **style) for name, style in styles.items()]  # type: ignore[arg-type]
    for step in words["step"][words["word"].isin(bottleneck)].head(1):
        handles.append(
            ax.axvspan(step - 0.42, step + 0.42, color=ORANGE, alpha=0.3, lw=0, zorder=0, label="Narrowest step")
        )
    ax.legend(handles=handles, frameon=False, fontsize=8, ncols=4, loc="lower left", bbox_to_anchor=(0, 0.98))
    first, last = (words["label"].iloc[at] for at in (0, -1))
    label(ax, f"{first} to {last}: {solution.describe().rstrip('.')}\n", "Step (words on shortest routes)", "Choices")
    return cast(NotebookFigure, figure)
