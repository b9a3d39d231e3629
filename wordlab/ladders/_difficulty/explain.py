"""Why one ladder is as hard as it is."""

from __future__ import annotations

from functools import cached_property
from html import escape

import numpy as np
import pandas as pd

from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._difficulty.measures import measure
from wordlab.ladders._difficulty.player import Player, unfitted
from wordlab.ladders._graph import Graph, index_of


def explain(graph: Graph, start: str, target: str, *, player: Player | None = None) -> Explanation:
    """Every measure of one pair in both directions, with its bottleneck and traps. In a notebook it draws itself.

    It raises `ImpossibleError` if the pair cannot be solved.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> words = Lexicon(["cold", "cord", "card", "word", "ward", "warm"])
    >>> why = explain(Graph(words, ladders.Rules.preset("classic", length=4)), "cold", "warm")
    >>> why.needed, why.table["narrowest_step"].tolist()
    (('cord', 'ward'), [1, 1])
    """
    return Explanation(graph, start, target, player)


class Explanation:
    """From `explain`. It has the pair's `solution`, and the `table` of `measure` for the pair and its reverse."""

    def __init__(self, graph: Graph, start: str, target: str, player: Player | None) -> None:
        self._index = index = index_of(graph)
        self.solution = graph.solve(start, target)
        start, target, par = self.solution.start, self.solution.target, self.solution.par
        if par == 0:
            raise WordlabError(f"The start and the target are both {start!r}. Give two different words.")
        if par is None or par > (graph.rules.max_steps or par):
            raise ImpossibleError(
                f"{start!r} to {target!r}: {self.solution.describe()} Try other words, or other rules."
            )
        self.table = measure(graph, [(start, target), (target, start)], player=player)
        self._ends = index.find(start), index.find(target)
        self._steps = [index.steps(end) for end in self._ends]
        self._par, self._cap = par, graph.rules.max_steps or par
        self._inside = np.flatnonzero((self._steps[0] >= 0) & (self._steps[0] + self._steps[1] == par))

    @cached_property
    def bottleneck(self) -> tuple[str, ...]:
        """The words at the narrowest step of the shortest routes. Of equal steps it is the first."""
        return self._index.spell(self._layer(self.table["narrowest_step"][0])) if self._par > 1 else ()

    @cached_property
    def needed(self) -> tuple[str, ...]:
        """The middle words that every route within the cap passes."""
        (start, target), everyone = self._ends, np.arange(len(self._index))
        lone = [layer[0] for step in range(1, self._par) if len(layer := self._layer(step)) == 1]
        return self._index.spell(
            w for w in lone if not 0 < self._index.steps(start, everyone != w)[target] <= self._cap
        )

    def traps(self) -> pd.DataFrame:
        """The moves that look closer to the target, but leave too few steps to reach it."""
        index, (from_start, to_target) = self._index, self._steps
        shared, rows = features_of(index).shared(np.array(self._ends[1:]))[:, 0], []
        for word in self._inside[to_target[self._inside] > 0]:
            others, step = index.word_links.of(word), int(from_start[word]) + 1
            for trap in others[(shared[others] > shared[word]) & (step + to_target[others].astype(int) > self._cap)]:
                rows.append((step, index.words[word], index.words[trap], bool(index.familiar[trap])))
        frame = pd.DataFrame(rows, columns=["step", "word", "trap", "familiar"])
        return frame.sort_values(
            ["step", "familiar", "word", "trap"], ascending=[True, False, True, True], ignore_index=True
        )

    def _layer(self, step: int) -> np.ndarray:
        return self._inside[self._steps[0][self._inside] == step]

    def _rows(self) -> list[list[str]]:
        def cell(name: str, value: float) -> str:
            if pd.isna(value):
                return "none"
            if MEASURES[name].kind == "share":
                return f"{value:.{0 if value >= 0.095 or not value else 1}%}"
            return f"{value:,.1f}" if MEASURES[name].kind == "mean" else f"{value:,}"

        heads = [f"{start} → {target}" for start, target in zip(self.table["start"], self.table["target"], strict=True)]
        return [
            ["", *heads],
            *([MEASURES[name].label, *(cell(name, value) for value in self.table[name])] for name in MEASURES),
        ]

    def _remarks(self) -> list[str]:
        vocabulary, size = self.table["vocabulary"][0], counted(len(self._index), "word")
        known = f"Par takes the best-known {vocabulary:,} of {size} in play."
        narrow, lone = list(map(repr, self.bottleneck)), " and ".join(map(repr, self.needed))
        neck = f"The narrowest step has {listed(narrow, 8)}." if narrow else "It takes one move."
        needed = f"Every route needs {lone}." if lone else "No one word is on every route."
        remarks = [known, neck, needed] if self.bottleneck else [neck]
        return [*remarks, caveat] if (caveat := unfitted(self._index.rules)) else remarks

    def __repr__(self) -> str:
        rows = self._rows()
        left, right = max(len(row[0]) for row in rows), max(len(cell) for row in rows for cell in row[1:])
        return "\n".join([*(f"{name:<{left}}  {a:>{right}}  {b:>{right}}" for name, a, b in rows), *self._remarks()])

    def _repr_html_(self) -> str:
        head, *body = ([escape(cell) for cell in row] for row in self._rows())
        rows = "".join(
            f"<tr><th style='text-align:left'>{name}</th><td>{a}</td><td>{b}</td></tr>" for name, a, b in body
        )
        table = f"<table><thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead><tbody>{rows}</tbody></table>"
        html = f"{table}<p>{escape(' '.join(self._remarks()))}</p>"
        if self.solution.route:
            from wordlab._figures.routes import draw_routes

            html += draw_routes(self.solution, self.bottleneck)._repr_html_()
        return html
