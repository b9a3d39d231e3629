"""Compile every kernel and extract the vectors, so that no first click stalls. run.py calls this."""

import compileall
from contextlib import suppress
from pathlib import Path

from wordlab import Lexicon, Vectors, WordlabError, grids, ladders, racks
from wordlab._errors import collect_warnings


def warm() -> None:
    compileall.compile_dir(Path(__file__).parent.parent, quiet=1)
    graph = ladders.Graph(Lexicon.default())
    ladders.schedule(graph, "2027-01-04", days=28, cooldown=7)
    ladders.Graph(Lexicon.default(), ladders.Rules(max_steps=9)).pairs(words=["ought", "speak"])
    ladders.explain(graph, "ought", "speak")
    graph.pairs([1, 3], words=graph.words[:100])
    ladders.measure(graph, [("ought", "speak")])
    ladders.grade(graph, "ought", "speak")
    ladders.word_impact(graph, [("ought", "speak"), ("ought", "house")])
    words = Lexicon(["cat"])
    for snake in (True, False):
        grids.rate("cat/dog", words, snake=snake, samples=1)
    with collect_warnings():  # a word is left out, so every way of packing is tried
        grids.generate(["cat", "dog"], 1, 4, filler="decoys", attempts=4)
    racks.solve("CAGE+BIRD", Lexicon(["cage", "bird"]))
    racks.simulate(Lexicon(["cage"]), 1)
    with suppress(WordlabError):  # the model is optional
        Vectors.default().known(["food"])


if __name__ == "__main__":
    warm()
