"""What the game needs to know of a graph: its words, its keys, and which pairs can be played."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, cast

import numpy as np

from wordlab._errors import ImpossibleError
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._rules import counted_rules
from wordlab.words._alphabets import alphabet, plain_letter
from wordlab.words._text import in_alphabet, letters

_MOST_STRAYS = 0.3  # with a larger share of words in other letters, the list is not in its language's alphabet


def word_list(graph: Graph, audience: str, text: dict[str, Any]) -> dict[str, Any]:
    """The `list` of game.js. `tiers` holds the words that a hint may offer, the best known first."""
    tiers: dict[tuple[bool, float], list[str]] = defaultdict(list)
    index = index_of(graph)
    for at in np.flatnonzero(_offered(graph, audience)):
        tiers[bool(index.familiar[at]), float(index.scores[at])].append(index.words[at])
    offered = {word for tier in tiers.values() for word in tier}
    # Words that repeat a letter are here too, so that a player is told why they are refused.
    unoffered = (word for word in graph.lexicon.filter(length=graph.rules.length) if word not in offered)
    return {
        "rules": counted_rules(graph.rules),
        "step_limit": graph.rules.step_limit,
        "language": graph.lexicon.language,
        "text": text,
        "keys": _keys(index.words, graph.lexicon.language),
        "tiers": [" ".join(tiers[key]) for key in sorted(tiers, reverse=True)],
        "familiar_tiers": sum(familiar for familiar, _ in tiers),
        "unoffered": " ".join(unoffered),
    }


def _offered(graph: Graph, audience: str) -> np.ndarray:
    return index_of(graph).suits(audience) & ~index_of(graph).blocked


def _keys(words: tuple[str, ...], language: str) -> list[str]:
    """The language's plain letters, and any others of its own that the words use, with their marks and joiners."""
    own = [word for word in words if in_alphabet(word, language)]
    if len(own) < (1 - _MOST_STRAYS) * len(words):
        return sorted(set("".join(words)))
    # German keyboards have all four of the letters that its crosswords spell out.
    plain = (letter for letter in alphabet(language) if language == "de" or plain_letter(letter, language) == letter)
    return sorted({*plain, *"".join(own)})


def example_move(graph: Graph, audience: str, avoid: set[str]) -> tuple[str, str] | None:
    """A move between well-known words that shows the rule: it swaps a letter, and rearranges if it may."""
    index = index_of(graph)
    usable = np.flatnonzero(_offered(graph, audience) & index.ordinary)
    best = [index.words[at] for at in usable[np.argsort(-index.scores[usable], kind="stable")]]
    rank = {word: place for place, word in enumerate(best) if word not in avoid}

    def merit(move: tuple[str, str]) -> tuple[int, int]:
        moved = sum(a != b for a, b in zip(*map(letters, move), strict=True))
        return min(moved, 4), -max(map(rank.__getitem__, move))

    moves = ((word, other) for word in list(rank)[:30] for other in graph.neighbors(word) if other in rank)
    return max((move for move in moves if set(letters(move[1])) - set(letters(move[0]))), key=merit, default=None)


def playable_par(graph: Graph, start: str, target: str) -> int:
    """The par of a pair, or the error that says why it cannot be played."""
    par = graph.par(start, target)
    if par == 0:
        raise ImpossibleError(f"The start and the target are both {start!r}. Change one of them.")
    if par is None or par > (graph.rules.step_limit or par):
        graph.familiar_route(start, target, allow_blocked=True)  # raises, with the cause
    return cast(int, par)


def has_hints(graph: Graph, start: str, target: str, audience: str) -> bool:
    """Whether a route that the game accepts passes only through words that it may offer."""
    index = index_of(graph)
    ends, usable = [index.find(start), index.find(target)], _offered(graph, audience)
    usable[ends] = True
    return bool(0 <= index.steps(ends[1], usable)[ends[0]] <= (graph.rules.step_limit or len(graph)))
