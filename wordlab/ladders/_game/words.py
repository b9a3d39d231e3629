"""What the game needs to know of a graph: its words, its keys, and which pairs can be played."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

import numpy as np

from wordlab._checks import brief
from wordlab._errors import ImpossibleError, UnknownWordError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._game.text import rule_text
from wordlab.ladders._graph import Graph, index_of
from wordlab.words._alphabets import alphabet, plain_letter
from wordlab.words._labels.audience import unpleasant
from wordlab.words._text import in_alphabet, letters

_MOST_STRAYS = 0.3  # with a larger share of words in other letters, the list is not in its language's alphabet


def offered_words(graph: Graph, calendar: Calendar | None, audience: str | None = None) -> np.ndarray:
    """Which words a hint or a printed answer may have: they suit the audience, and are neither blocked nor vetoed."""
    index = index_of(graph)
    vetoed = {veto.words[0] for veto in (() if calendar is None else calendar.vetoes) if len(veto.words) == 1}
    audience = audience or ("family" if calendar is None else calendar.settings.audience)
    return index.suits(audience) & ~index.blocked & np.array([word not in vetoed for word in index.words])


def word_list(graph: Graph, offered: np.ndarray, text: dict[str, Any], spelling: str = "american") -> dict[str, Any]:
    """The `list` of game.js. Its moves are the graph's own links, so the page knows no kind of move.

    `tiers` holds the words that a hint may offer: the familiar, then the unfamiliar, then names, foreign words and the
    other country's spellings, each with the best known first.
    `nodes` follows the words of `tiers` and then of `unoffered`.
    """
    index, rules, network = index_of(graph), graph.rules, index_of(graph).network
    kinds, abroad = graph.lexicon._kinds(index.words), graph.lexicon._other_spellings(spelling)
    is_odd = [kind in ("name", "foreign word") or word in abroad for word, kind in zip(index.words, kinds, strict=True)]
    tiers: dict[tuple[int, float], list[int]] = defaultdict(list)
    for at in np.flatnonzero(offered).tolist():
        tiers[2 if is_odd[at] else int(not index.familiar[at]), -float(index.scores[at])].append(at)
    ranks, unoffered = sorted(tiers), np.flatnonzero(~offered).tolist()
    order = [*(at for rank in ranks for at in tiers[rank]), *unoffered]
    return {
        "rules": rules.to_record(),
        "lengths": rules.lengths,
        "step_limit": rules._step_limit,
        "places_count": len(rules.lengths) == 1 and not rules.rearranges,
        "only_swaps": set(rules.moves) <= {"anagram", "substitute", "add-drop"} and rules.move != "add-drop",
        "rule": text and rule_text(rules, text["phrases"]),
        "language": graph.lexicon.language,
        "text": text,
        "keys": _keys(index.words, graph.lexicon.language),
        "tiers": [[rank[0], " ".join(index.spell(tiers[rank]))] for rank in ranks],
        "unoffered": " ".join(index.spell(unoffered)),
        # These repeat a letter, and are here so that a player is told why they are refused.
        "out_of_play": " ".join(word for word in graph.lexicon.filter(length=rules.lengths) if word not in index),
        "nodes": _numbers(network.node_of[order]),
        "buckets": ",".join(map(_numbers, np.split(network.members, network.member_start[1:-1]))),
        "twins_touch": bool(network.twins_touch),
    }


def _numbers(values: np.ndarray) -> str:
    return " ".join(map(str, values.tolist()))


def _keys(words: tuple[str, ...], language: str) -> list[str]:
    """The language's plain letters, and any others of its own that the words use, with their marks and joiners."""
    own = [word for word in words if in_alphabet(word, language)]
    if len(own) < (1 - _MOST_STRAYS) * len(words):
        return sorted(set("".join(words)))
    # German keyboards have all four of the letters that its crosswords spell out.
    plain = (letter for letter in alphabet(language) if language == "de" or plain_letter(letter, language) == letter)
    return sorted({*plain, *"".join(own)})


def example_route(graph: Graph, offered: np.ndarray, avoid: set[str]) -> list[str]:
    """Up to three steps between well-known, harmless words, which show as many kinds of move as they can."""
    index = index_of(graph)
    usable = np.flatnonzero(offered & index.ordinary)
    best = index.spell(usable[np.argsort(-index.scores[usable], kind="stable")])
    grim = unpleasant(graph.lexicon.language)
    best = tuple(word for word in best if word not in avoid and word not in grim)
    rank = {word: place + len(best) * bool(index.inflected[index.positions[word]]) for place, word in enumerate(best)}

    def merit(route: list[str]) -> tuple[bool, int, int, int, int]:
        moves = list(pairwise(map(letters, route)))
        kinds = {(len(after) - len(before), sorted(before) == sorted(after)) for before, after in moves}
        moved = min(4, sum(map(str.__ne__, *moves[0]))) * graph.rules.rearranges
        worst = max(map(rank.__getitem__, route))
        return worst < len(best), len(route), len(kinds), moved, -worst

    routes, found = [[word] for word in sorted(rank, key=rank.__getitem__)[:100]], []
    for _ in range(3):
        longer = []
        for route in routes:
            short_cuts = {other for word in route[:-1] for other in (word, *graph.neighbors(word))}
            longer += [[*route, word] for word in graph.neighbors(route[-1]) if word in rank and word not in short_cuts]
        routes = sorted(longer, key=merit, reverse=True)[:40]
        found += routes[:1]
    return max(found, key=merit, default=[])


def playable_par(graph: Graph, start: str, target: str) -> int:
    """The par of a pair, or the error that says why it cannot be played."""
    par = graph.par(start, target)
    if par == 0:
        raise ImpossibleError(f"The start and the target are both {start!r}. Change one of them.")
    if par is None or par > (graph.rules._step_limit or par):
        graph.familiar_route(start, target, allow_blocked=True)  # raises, with the cause
    return cast(int, par)


def checked_days(graph: Graph, calendar: Calendar) -> tuple[list[Day], list[str]]:
    """The days with their pars on this graph, and what is wrong with those that have none.

    A calendar with a day that may not be published is refused.
    """
    days, faults, fold = [], [], index_of(graph).fold
    with Meter("Checking the days", len(calendar)) as meter:
        for day in calendar._publishable(graph.lexicon):
            start, target, par = fold(day.start), fold(day.target), None
            try:
                par = playable_par(graph, start, target)
            except UnknownWordError:
                absent = " and ".join(brief(word) for word in (start, target) if word not in graph)
                faults.append(f"{day.date} ({absent} not among the words in play)")
            except ImpossibleError:
                faults.append(f"{day.date} ({start!r} to {target!r} cannot be solved)")
            days.append(replace(day, start=start, target=target, par=par))
            meter.advance()
    if calendar.fingerprint not in (None, graph.lexicon.fingerprint) and len(faults) < len(days):
        warn(f"The calendar was rated on other words ({calendar.wordlist}). This uses {graph.lexicon.name}.")
    return days, faults


def has_hints(graph: Graph, start: str, target: str, offered: np.ndarray) -> bool:
    """Whether a route that the game accepts passes only through words that it may offer."""
    index = index_of(graph)
    ends, usable = [index.find(start), index.find(target)], offered.copy()
    usable[ends] = True
    return bool(0 <= index.steps(ends[1], usable)[ends[0]] <= (graph.rules._step_limit or len(graph)))
