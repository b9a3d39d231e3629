"""The filters: which pairs a calendar's settings allow, and what they hold against a pair that they do not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import LABELS, Settings
from wordlab.ladders._candidates.grades import clashing
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordFilter, WordIndex
from wordlab.ladders._pairs.table import rate_pairs, word_codes
from wordlab.ladders._rules import Rules
from wordlab.ladders._scheduling.reach import has_route
from wordlab.words._labels.bundled import british_spellings
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import letters

_ABSENT = {"avoid": "there is nothing to avoid", "words": "in no pair"}
_ON_LABELS = ("audience", "familiar_only", "allow_inflected", "need_familiar_route")  # naming one adopts today's labels
_ENOUGH = 700  # pairs to draw seven bands over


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
    if given.get("target") is not None:
        given["target"] = index.words[index.find(given["target"])]
        if topic := graph.lexicon.objection(given["target"], audience := given.get("audience", settings.audience)):
            warn(
                f"The target {given['target']!r} is unfit for a {audience} audience ({topic}), and the starts are "
                "chosen for their link to it. Read every day."
            )
    if "labels" in settings and given.keys() & _ON_LABELS:
        given["labels"] = LABELS
    return Settings(settings | given)


def filters_beside_pairs() -> WordlabError:
    return WordlabError("`pairs=` replaces the filters on pairs. Give those to ladders.eligible_pairs() instead.")


def shared_letters(start: str, target: str) -> int:
    return len(set(letters(start)) & set(letters(target)))


def wanted_pars(rules: Rules, settings: Settings) -> list[int]:
    """By default the cap. But moves that rearrange seldom need more steps than a word has letters."""
    if settings.par is not None:
        return settings.par
    if rules.max_steps:
        return [min(rules.max_steps, rules.length) if rules.move == "anagram" else rules.max_steps]
    spread = 0 if settings.target is None else 1  # one target has few starts
    return list(range(max(1, rules.length - spread), rules.length + 3 + 2 * spread))


def most_shared(rules: Rules, settings: Settings) -> int | None:
    """By default as few as the par allows, since a move brings one new letter. Long classic ladders need more."""
    if settings.max_shared_letters != "auto":
        return settings.max_shared_letters
    if settings.target is not None:
        return None
    changed = max(wanted_pars(rules, settings), default=0)
    if rules.move != "anagram":
        changed = min(changed, 4 if rules.length <= 4 else 3)
    return max(0, rules.length - changed)


def suitable(index: WordIndex, settings: Settings) -> np.ndarray:
    """By word: whether wordlab may pick it, for a pair or for an example."""
    return np.where(index.blocked, settings.allow_blocked, index.suits(settings.audience))


def well_known(index: WordIndex) -> np.ndarray:
    """By word: whether it is familiar, and not as a name or from another language."""
    others = np.flatnonzero(index.familiar & ~index.ordinary)
    known = index.familiar.copy()
    known[others] = [index.lexicon.kind(word) == "function word" for word in index.spell(others)]
    return known


def one_spelling(index: WordIndex) -> np.ndarray:
    """By word: whether it is no British spelling. Those are picked last, so that FLAVOR and FAVOUR do not meet."""
    british = british_spellings() if index.lexicon.language == "en" else frozenset()
    return np.array([word not in british for word in index.words])


def mixes_spellings(index: WordIndex, settings: Settings, pairs: pd.DataFrame) -> np.ndarray:
    """For each pair, whether it or all its fair routes have a British spelling."""
    usual, (words, starts, targets) = one_spelling(index), word_codes(pairs)
    ends, fair = usual[index.find_all(words)], well_known(index) & suitable(index, settings)
    needs_one = ~has_route(index, pairs, fair & usual)
    needs_one[needs_one] = has_route(index, pairs[needs_one], fair)
    return needs_one | ~ends[starts] | ~ends[targets]


def _word_stages(index: WordIndex, settings: Settings) -> list[tuple[str, np.ndarray]]:
    """Each filter on starts and targets, with the words that are left after it."""
    own = None if settings.words is None else [word for word in settings.words if word in index]
    stages = index.choose(WordFilter(own, settings.familiar_only, settings.allow_inflected, settings.allow_blocked))
    if settings.audience != "any":
        stages.append((f"`audience={settings.audience!r}`", stages[-1][1] & suitable(index, settings)))
    if own is None:
        stages.append(("leaving out names and function words", stages[-1][1] & index.ordinary))
    if settings.target is not None:
        target = np.arange(len(index)) == index.find(settings.target)
        if not settings.allow_blocked and index.blocked[target]:
            raise ImpossibleError(f"The target {settings.target!r} is blocked. Choose another, or unblock it.")
        stages = [(name, kept | target) for name, kept in stages]
    return stages


def passing_pairs(graph: Graph, settings: Settings) -> tuple[pd.DataFrame, str]:
    """The pairs that pass the filters, and a sentence on how many words each filter left.

    Where a route through familiar words is wished for but not needed, the column `fair` marks the pairs with one.
    """
    index, pars, shared = index_of(graph), wanted_pars(graph.rules, settings), most_shared(graph.rules, settings)
    stages, fine = _word_stages(index, settings), suitable(index, settings)
    left = "".join(f", {int(kept.sum()):,} after {name}" for name, kept in stages[1:])
    origin = f"The rules allow {counted(len(graph), 'word')} of {graph.lexicon.name}{left}."

    def keep(rows: np.ndarray | pd.Series, cause: str) -> pd.DataFrame:
        if not rows.any():
            raise ImpossibleError(f"No pair is eligible: {cause}. {origin}")
        return pairs if rows.all() else pairs[rows].reset_index(drop=True)

    pairs = rate_pairs(index, np.flatnonzero(stages[-1][1]), pars, shared, None)
    if not len(pairs):
        raise ImpossibleError(f"No pair is eligible: {_why_none(graph, stages, pars, shared)} {origin}")
    if (target := settings.target) is not None:
        cause = f"none that ends in {target!r} has par {listed(pars, 9)}. Change `par=` or `target=`"
        pairs = turned_to(keep(pairs["start"].eq(target) | pairs["target"].eq(target), cause), target)
    if settings.audience != "any":
        pairs = keep(~clashing(graph.lexicon, *word_codes(pairs)), "the words of each clash. `Pass audience='any'`")

    wished = settings.need_familiar_route is not False
    known = index.familiar if settings.need_familiar_route else well_known(index)
    fair = has_route(index, pairs, fine & known if wished else fine)
    pairs, clean = pairs.assign(fair=fair), fair.copy()
    if wished:
        clean[~fair] = has_route(index, pairs[~fair], fine)
    fix = "`Pass allow_blocked=True` or `audience='any'`, or unblock some"
    pairs = keep(clean, f"every route of each uses a blocked word, or one that does not suit the audience. {fix}")
    if settings.need_familiar_route:
        pairs = keep(pairs["fair"], "every route of each uses a rare word. `Pass need_familiar_route=False`")
    return pairs, origin


def turned_to(pairs: pd.DataFrame, target: str) -> pd.DataFrame:
    """With those that start at the target turned round."""
    kept, start, other = pairs["start"].ne(target), pairs["start"], pairs["target"]
    return pairs.assign(start=start.where(kept, other), target=other.where(kept, start))


def banded_rows(pairs: pd.DataFrame) -> np.ndarray:
    """The passing pairs that bands are drawn over: the fair ones, unless they are very few."""
    fair = pairs["fair"].to_numpy()
    return fair if fair.sum() >= min(_ENOUGH, len(fair) / 2) else np.ones_like(fair)


def word_complaints(graph: Graph, settings: Settings, day: Day) -> Iterator[tuple[str, str]]:
    """The words of a day that the lexicon's labels make a poor start or target, each with a sentence."""
    lexicon = graph.lexicon
    for word in dict.fromkeys([day.start, day.target]):
        if word in lexicon and word != settings.target:
            if settings.words is None and not settings.own_pairs and (kind := lexicon.kind(word)):
                yield word, f"{word!r} is a {kind}."
            if settings.familiar_only and not lexicon.is_familiar(word):
                yield word, f"{word!r} is not familiar."
            if not settings.allow_inflected and lexicon.is_inflected(word):
                yield word, f"{word!r} is inflected."


def pair_complaints(graph: Graph, settings: Settings, day: Day, par: int) -> Iterator[str]:
    """What the other filters that are set hold against a day."""
    ends, pair = (day.start, day.target), f"{day.start!r} to {day.target!r}"
    for word in ends:
        if word in settings.avoid:
            yield f"{word!r} is among the words to avoid."
        if settings.words is not None and word not in settings.words and word != settings.target:
            yield f"{word!r} is not among the calendar's own words."
    if settings.target not in (None, day.target):
        yield f"{pair} should end in {settings.target!r}."
    if "par" in settings and par not in (wanted := wanted_pars(graph.rules, settings)):
        yield f"{pair} has par {par}, and should have {' or '.join(map(str, wanted))}."
    most = most_shared(graph.rules, settings) if "max_shared_letters" in settings else None
    if most is not None and shared_letters(*ends) > most:
        yield f"{pair} has {counted(shared_letters(*ends), 'shared letter')}, and may have {most}."


def _why_none(graph: Graph, stages: list[tuple[str, np.ndarray]], pars: list[int], max_shared: int | None) -> str:
    at_par = f"par {' or '.join(map(str, pars))}"
    if max_shared is not None and len(rate_pairs(index_of(graph), np.flatnonzero(stages[-1][1]), pars, None, None)):
        return f"each pair of {at_par} has more letters in common than `max_shared_letters={max_shared}`. Raise it."
    for (_, kept), (name, _) in zip(stages[-2::-1], stages[:0:-1], strict=True):
        if len(rate_pairs(index_of(graph), np.flatnonzero(kept), pars, None, None)):
            fix = "Change that option" if name.startswith("`") else "To allow them, name the `words=`"
            return f"{name} removes the last pair of {at_par}. {fix}."
    return (
        f"none has {at_par}; the greatest par here is {graph.stats()['diameter']}. "
        "Choose another with `par=` or `max_steps`, or use a larger word list."
    )
