"""The ladder solver panel."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab import ladders
from wordlab._checks import counted, instance
from wordlab._errors import GaveUpError, ImpossibleError
from wordlab.ladders import Graph, Rules, Solution
from wordlab.panels._controls import asset, button, row, sized
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.words import upper

_WORDS_A_STEP = 10


class RouteMap(anywidget.AnyWidget):
    """Words in layers, with their moves. Choosing a word pins it."""

    _esm = asset("route_map.js")
    _css = asset("route_map.css")
    picture = traitlets.Dict().tag(sync=True)
    pinned = traitlets.List(traitlets.Unicode()).tag(sync=True)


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
        for word in (start, target):
            instance("A word", word, str, "'otter'")
        self.start = widgets.Text(start, description="Start", **sized("170px")).add_class("wordlab-word")
        self.target = widgets.Text(target, description="Target", **sized("180px")).add_class("wordlab-word")
        swap = button("Swap", "Swap start and target", self._swap, "90px")
        self.attempt = widgets.Text(
            description="Check a route", placeholder="its words, with spaces between", **sized("430px")
        )
        self._map, self._summary, self._verdict = RouteMap(), widgets.HTML(), widgets.HTML()
        self._grade = widgets.HTML()
        self._solved: tuple[Graph, Solution] | None = None
        self.children = [
            self._setup,
            row(self.start, self.target, swap),
            self._status,
            self._grade,
            self._map,
            self._summary,
            row(self.attempt, self._verdict),
        ]
        self._watch(self.start, self.target, self.attempt)
        self._watch(self._map, name="pinned")
        self._refresh()

    def _swap(self) -> None:
        with self._muted():
            self.start.value, self.target.value = self.target.value, self.start.value
        self._refresh()

    def _compute(self) -> Solution:
        graph, pair = self.graph, self._typed_pair(self.start.value, self.target.value)
        solved_on, solved = self._solved or (None, None)
        if solved is None or solved_on is not graph or (solved.start, solved.target) != pair:
            solved = graph.solve(*pair)
            solved.describe()  # the count is the slow part, and pinning reuses it
            self._solved, self._grade.value = (graph, solved), ""
            with self._muted():
                self._map.pinned = []
        return solved.through(*self._map.pinned) if self._map.pinned else solved

    def _show(self, result: Solution) -> str:
        assert self._solved is not None
        graph = self._solved[0]
        language = graph.lexicon.language
        self._map.picture = _picture(result, language)
        self._summary.value = _summary(result, language)
        self._verdict.value = ""
        if self.attempt.value.strip():
            verdict = graph.check_route(self.attempt.value, result.start, result.target)
            self._verdict.value = "✓ That route is allowed." if verdict else f"✗ {escape(verdict.reason)}"
        message = f"{upper(result.start, language)} to {upper(result.target, language)}: {result.describe()}"
        if not self._grade.value and result.routes and result.par:
            self._status.say(message)  # the first band of a word list takes seconds
            with suppress(ImpossibleError, GaveUpError):
                self._grade.value = escape(str(ladders.grade(graph, result.start, result.target)))
        return message

    def _clear(self) -> None:
        self._map.picture, self._summary.value, self._verdict.value, self._solved = {}, "", "", None
        self._grade.value = ""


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
