"""Compile every kernel and extract the vectors, so that no first click stalls. run.py calls this."""

from contextlib import suppress

from wordlab import Lexicon, Vectors, WordlabError, ladders


def warm() -> None:
    graph = ladders.Graph(Lexicon.default())
    ladders.schedule(graph, "2027-01-04", days=28, cooldown=7)
    ladders.Graph(Lexicon.default(), ladders.Rules(max_steps=9)).pairs(words=["ought", "speak"])
    with suppress(WordlabError):  # the model is optional
        Vectors.default().known(["food"])


if __name__ == "__main__":
    warm()
