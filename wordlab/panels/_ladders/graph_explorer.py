"""The panel that draws the graph round a word or a puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING

import anywidget
import traitlets

from wordlab._checks import counted
from wordlab.ladders import Rules
from wordlab.panels._base.controls import asset, number, row
from wordlab.panels._base.document import Document
from wordlab.panels._ladders.rules import LadderPanel, Source
from wordlab.words import upper

if TYPE_CHECKING:
    import networkx as nx


class GraphMap(anywidget.AnyWidget):
    """Words at their places, with their moves. A word that is clicked comes as a message."""

    _esm = asset("_ladders/graph_map.js")
    _css = asset("_ladders/word_map.css")
    picture = traitlets.Dict().tag(sync=True)


class GraphExplorer(LadderPanel):
    """See the words round a word, or round a puzzle. A click moves on to another word, and Undo goes back.

    `result` is the networkx graph of `Graph.around`. The controls are `word`, `target`, `steps` and `most`.

    Examples
    --------
    >>> "tough" in GraphExplorer(word="shout").wait()
    True
    """

    def __init__(
        self, source: Source = None, word: str = "ought", target: str = "", *, rules: Rules | str | None = None
    ) -> None:
        super().__init__(source, rules)
        self.word, self.target = self._word_field("Word", word), self._word_field("Target", target, placeholder="none")
        self.steps, self.most = number("Steps out", 1, 0, 5, "140px"), number("Most words", 45, 2, 150, "150px")
        self._map = GraphMap()
        self._map.on_msg(lambda _, word, __: self._change(f"Go to {word}", {"word": word}))
        self.children = [self._setup, row(self.word, self.target, self.steps, self.most), self._status, self._map]
        self._start("word target steps most")

    def _compute(self, document: Document) -> nx.Graph:
        words = self._typed(document, document.word, *document.target.split()[:1])
        return self._graph_of(document).around(*words, **document.pick("steps most"))

    def _show(self, document: Document, result: nx.Graph) -> str:
        words = [
            {"word": word, "label": upper(word, self.lexicon.language), "moves": counted(int(facts["degree"]), "move")}
            | {name: float(facts[name]) for name in ("x", "y")}
            | {"rare": not facts["familiar"], "best": bool(facts["on_route"]), "here": facts["step"] == 0}
            for word, facts in result.nodes(data=True)
        ]
        self._map.picture = {"words": words, "links": list(map(list, result.edges))}
        here = [f"{word['label']} has {word['moves']}. " for word in words if word["here"]]
        return f"{''.join(here)}Click one of these {len(words):,} words to move on. Dashed words are rare."

    def _clear(self) -> None:
        self._map.picture = {}
