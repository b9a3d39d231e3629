"""The ladder solver panel."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab import ladders
from wordlab._checks import counted
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.ladders import Graph, Rules, Solution
from wordlab.panels._base.controls import asset, button, row, sized
from wordlab.panels._base.document import Document
from wordlab.panels._ladders.rules import LadderPanel, Source
from wordlab.words import upper

_WORDS_A_STEP = 10


class RouteMap(anywidget.AnyWidget):
    """Words in layers, with their moves. Choosing a word pins it."""

    _esm = asset("_ladders/route_map.js")
    _css = asset("_ladders/word_map.css")
    picture = traitlets.Dict().tag(sync=True)
    value = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the words that are pinned


class LadderSolver(LadderPanel):
    """Type two words and see their shortest routes in layers. `result` is the Solution.

    Click a word to keep only the routes through it; ``result.via`` and ``result.route`` follow.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.

    Attributes
    ----------
    start, target, attempt : Text
        `attempt` takes a route to check.

    Examples
    --------
    >>> solver = LadderSolver()
    >>> solver.target.value = "south"
    >>> solver.wait().par
    1
    """

    def __init__(
        self, source: Source = None, start: str = "ought", target: str = "speak", *, rules: Rules | str | None = None
    ) -> None:
        super().__init__(source, rules)
        self.start, self.target = self._word_field("Start", start), self._word_field("Target", target)
        swap = button("Swap", "Swap start and target", self._swap, "90px")
        self.attempt = widgets.Text(
            description="Check a route", placeholder="its words, with spaces between", **sized("430px")
        )
        self.pins, self._summary, self._verdict, self._grade = RouteMap(), *(widgets.HTML() for _ in range(3))
        self.children = [
            self._setup,
            row(self.start, self.target, swap),
            self._status,
            self._grade,
            self.pins,
            self._summary,
            row(self.attempt, self._verdict),
        ]
        self._watch(self.attempt)
        self._start("start target pins")

    def _swap(self) -> None:
        self._change("Swap", {"start": self._document.target, "target": self._document.start})

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {} if name == "pins" else {"pins": []}

    def _compute(self, document: Document) -> Solution:
        pair = self._typed(document, document.start, document.target)
        solution = self._once(Graph.solve, self._graph_of(document), *pair)
        solution.describe()  # the count is the slow part, and pinning reuses it
        return solution.through(*document.pins) if document.pins else solution

    def _show(self, document: Document, result: Solution) -> str:
        graph, language, attempt = self._graph_of(document), self.lexicon.language, self.attempt.value.strip()
        self.pins.picture, self._summary.value = _picture(result, language), _summary(result, language)
        verdict = graph.check_route(attempt, result.start, result.target) if attempt else None
        self._verdict.value = (
            "" if verdict is None else "✓ That route is allowed." if verdict else f"✗ {escape(verdict.reason)}"
        )
        message, grade = f"{upper(result.start, language)} to {upper(result.target, language)}: {result.describe()}", ""
        if result.routes and result.par:
            self._answer_first(message)  # the first band of a word list takes seconds
            with suppress(ImpossibleError, GaveUpError):
                grade = str(self._once(ladders.grade, graph, result.start, result.target))
        self._grade.value = escape(grade)
        return message

    def _clear(self) -> None:
        self.pins.picture, self._summary.value, self._verdict.value, self._grade.value = {}, "", "", ""


def _picture(solution: Solution, language: str) -> dict[str, Any]:
    if solution.route is None:
        return {}
    words = solution.layers(_WORDS_A_STEP).to_dict("records")
    return {
        "words": [one | {"label": upper(one["word"], language), "routes": f"{one['routes']:,}"} for one in words],
        "links": solution.links(_WORDS_A_STEP)[["word", "following"]].to_numpy().tolist(),
        "sizes": solution.layers().groupby("step").size().tolist(),
        "route": list(solution.route),
    }


def _summary(solution: Solution, language: str) -> str:
    if solution.route is None:
        return "" if solution.par is None else "Every route uses a blocked word, so none is drawn."
    drawn = int(solution.layers()["routes"].iloc[0])
    through = f" through {' and '.join(upper(word, language) for word in solution.via)}" if solution.via else ""
    best = escape(upper(" → ".join(solution.route), language))
    return (
        f"Most familiar: <b>{best}</b><br><span class='wordlab-note'>{counted(drawn, 'route')} of "
        f"{counted(len(solution.route) - 1, 'step')}{escape(through)} without a blocked word. Dashed words are rare. "
        "Click a word, or use the arrow keys and Enter, to pin or release it.</span>"
    )
