"""The filters: which pairs a calendar's settings allow, and what they hold against a pair that they do not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordFilter, WordIndex
from wordlab.ladders._pairs.table import rate_pairs, word_codes
from wordlab.ladders._rules import Rules
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import letters

_ABSENT = {"avoid": "there is nothing to avoid", "words": "in no pair"}
_COMPLAINTS = {  # those of a WordFilter; a blocked word is a fault of its own
    "words": "is not among the calendar's own words",
    "familiar_only": "is not familiar",
    "allow_inflected": "is inflected",
}


def with_options(graph: Graph, settings: Settings, options: Mapping[str, Any]) -> Settings:
    """The settings with the options of a call, whose words are spelled as the graph spells them."""
    index, given = index_of(graph), dict(Settings(**options))
    for name, outcome in _ABSENT.items():
        if given.get(name) is not None:
            given[name] = sorted(set(map(index.fold, given[name])))
            absent = [word for word in given[name] if word not in graph.lexicon]
            if absent and not (name == "words" and isinstance(options[name], Lexicon)):
                warn(f"Not in {graph.lexicon.name}, so {outcome}: {listed(absent)}.")
    if "words" in given:
        given["own_words"] = given["words"] is not None
        given["words"] = given["words"] and [w for w in given["words"] if len(letters(w)) == graph.rules.length]
    return Settings(settings | given)


def filters_beside_pairs() -> WordlabError:
    return WordlabError("`pairs=` replaces the filters on pairs. Give those to ladders.eligible_pairs() instead.")


def shared_letters(start: str, target: str) -> int:
    return len(set(letters(start)) & set(letters(target)))


def wanted_pars(rules: Rules, settings: Settings) -> list[int]:
    if settings.par is not None:
        return settings.par
    return [rules.max_steps] if rules.max_steps else list(range(rules.length, rules.length + 3))


def _word_filter(index: WordIndex, settings: Settings, names: Iterable[str]) -> WordFilter:
    wanted = WordFilter(**{name: getattr(settings, name) for name in names})
    return wanted if wanted.words is None else replace(wanted, words=[word for word in wanted.words if word in index])


def passing_pairs(graph: Graph, settings: Settings) -> tuple[pd.DataFrame, str]:
    """The pairs that pass the filters, and a sentence on how many words each filter left."""
    index, pars, most_shared = index_of(graph), wanted_pars(graph.rules, settings), settings.max_shared_letters
    stages = index.choose(_word_filter(index, settings, (field.name for field in fields(WordFilter))))
    left = "".join(f", {int(kept.sum()):,} after {name}" for name, kept in stages[1:])
    origin = f"The rules allow {counted(len(graph), 'word')} of {graph.lexicon.name}{left}."
    pairs = rate_pairs(index, np.flatnonzero(stages[-1][1]), pars, most_shared, None)
    if not len(pairs):
        raise ImpossibleError(f"No pair is eligible: {_why_none(graph, stages, pars, most_shared)} {origin}")
    usable = np.ones(len(graph), bool)
    for wanted, words, cause in [
        (not settings.allow_blocked, ~index.blocked, "a blocked word. `Pass allow_blocked=True`, or unblock some"),
        (settings.need_familiar_route, index.familiar, "a rare word. `Pass need_familiar_route=False`"),
    ]:
        if wanted:
            usable &= words
            pairs = pairs[has_route(index, pairs, usable)].reset_index(drop=True)
        if not len(pairs):
            raise ImpossibleError(f"No pair is eligible: every route of each uses {cause}. {origin}")
    return pairs, origin


def complaints(graph: Graph, settings: Settings, days: Sequence[Day], pars: Sequence[int]) -> Iterator[list[str]]:
    """For each playable day, what the filters that are set hold against its pair."""
    index, avoided = index_of(graph), set(map(index_of(graph).fold, settings.avoid))
    passes = {"is among the words to avoid": np.array([word not in avoided for word in index.words])}
    for name, complaint in _COMPLAINTS.items():
        if name in settings:
            passes[complaint] = index.choose(_word_filter(index, settings, [name]))[-1][1]
    wanted, most = wanted_pars(graph.rules, settings), settings.max_shared_letters
    for day, par in zip(days, pars, strict=True):
        ends, pair = (day.start, day.target), f"{day.start!r} to {day.target!r}"
        found = [f"{word!r} {fault}." for word in ends for fault in passes if not passes[fault][index.find(word)]]
        if "par" in settings and par not in wanted:
            found.append(f"{pair} has par {par}, and should have {' or '.join(map(str, wanted))}.")
        if "max_shared_letters" in settings and most is not None and shared_letters(*ends) > most:
            found.append(f"{pair} has {counted(shared_letters(*ends), 'shared letter')}, and may have {most}.")
        yield found


def has_route(index: WordIndex, pairs: pd.DataFrame, usable: np.ndarray) -> np.ndarray:
    """For each pair, whether one of its counted routes has only usable words in the middle."""
    found = np.ones(len(pairs), bool)
    if usable.all() or not len(pairs):
        return found
    words, starts, targets = word_codes(pairs)
    numbers, pars, order = index.find_all(words), pairs["par"].to_numpy(), np.argsort(starts, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(starts[order])) + 1)
    with Meter("Checking routes", len(groups)) as meter:
        for rows in groups:
            steps = index.steps(numbers[starts[rows[0]]], usable)[numbers[targets[rows]]]
            found[rows] = (steps > 0) & (steps <= (index.rules.max_steps or pars[rows]))
            meter.advance()
    return found


def _why_none(graph: Graph, stages: list[tuple[str, np.ndarray]], pars: list[int], max_shared: int | None) -> str:
    at_par = f"par {' or '.join(map(str, pars))}"
    if max_shared is not None and len(rate_pairs(index_of(graph), np.flatnonzero(stages[-1][1]), pars, None, None)):
        return f"each pair of {at_par} has more letters in common than `max_shared_letters={max_shared}`. Raise it."
    for (_, kept), (name, _) in zip(stages[-2::-1], stages[:0:-1], strict=True):
        if len(rate_pairs(index_of(graph), np.flatnonzero(kept), pars, None, None)):
            return f"{name} removes the last pair of {at_par}. Change that option."
    return (
        f"none has {at_par}; the greatest par here is {graph.stats()['diameter']}. "
        "Choose another with `par=` or `max_steps`, or use a larger word list."
    )
