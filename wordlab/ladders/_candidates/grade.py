"""One pair's band, and the reason for it in a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordlab._checks import counted
from wordlab._errors import ImpossibleError
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.filters import take
from wordlab.ladders._candidates.pool import Pool, graded, pool_of
from wordlab.ladders._difficulty.banding import Grading
from wordlab.ladders._difficulty.explain import Explanation, explain
from wordlab.ladders._difficulty.features import features_of
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.words._text import upper


@dataclass(frozen=True, repr=False)
class Grade:
    """From `grade`. As text it is the band and the reason, in one line.

    Attributes
    ----------
    band : int or None
        From 1 for the easiest. None if the word list and rules give no puzzles to compare with.
    bands : int
        How many there are.
    by : str
        The measure that they follow.
    reason : str
    """

    band: int | None
    bands: int
    by: str
    reason: str

    def __repr__(self) -> str:
        return f"Band {self.band} of {self.bands}. {self.reason}" if self.band else self.reason


class _Typical(NamedTuple):
    """Medians over the eligible pairs."""

    par: int
    routes: int
    moves: int  # of a start or a target


def grade(graph: Graph, start: str, target: str) -> Grade:
    """The band that a pair has among the `eligible_pairs`, and one plain sentence on why it is easy or hard.

    The first call on a graph rates those pairs, which can take a few seconds.

    Raises
    ------
    ImpossibleError
        If the pair cannot be solved.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> grade(Graph(Lexicon.default()), "fresh", "juicy")
    Band 7 of 7. Hard: it has only ... routes where a typical puzzle has ..., and every route needs the rare word CURIE.
    """
    why, index = explain(graph, start, target), index_of(graph)
    settings, pair = graded(index, Settings(), None), why.table.iloc[0]
    grading = settings._grading
    try:
        pool = pool_of(index, settings, None)
    except ImpossibleError:
        return Grade(None, 0, grading.by, "It has no band: these words and rules give no puzzles to compare it with.")
    band, bands, typical = int(grading.bands([pair[grading.by]], pool.edges)[0]), len(pool.edges) + 1, _typical(pool)
    place = (band - 0.5) / bands
    level = "Easy" if place < 0.3 else "Hard" if place > 0.7 else "Middling"

    obstacle, aid = next(_obstacles(index, why, typical), None), _aid(index, pair, level == "Hard")
    cause = aid if level == "Easy" and aid else obstacle or aid
    goes_against = level == "Easy" and not aid
    link = "but" if level == "Hard" and pair["par"] < typical.par else "though" if goes_against else "and"
    chance = f"{pair['solve_chance']:.0%}" if pair["solve_chance"] >= 0.01 else "under 1%"
    model = "" if grading.is_routes else f" (the simulated player solves it {chance} of the time)"
    return Grade(band, bands, grading.by, f"{level}: {_scale(pair, grading, typical)}, {link} {cause}{model}.")


def _typical(pool: Pool) -> _Typical:
    pairs = take(pool.pairs, pool.banded)
    moves = pool.index.degrees[np.union1d(pairs.starts, pairs.targets)]
    return _Typical(*(int(np.sort(one)[len(one) // 2]) for one in (pairs.pars, pairs.routes, moves)))


def _scale(pair: pd.Series, grading: Grading, typical: _Typical) -> str:
    """Its routes, or where pars are mixed its par, beside those of a typical puzzle."""
    if grading.is_routes:
        only = "only " * (2 * int(pair["routes"]) < typical.routes)
        usual = round(typical.routes, 2 - len(str(typical.routes)))
        return f"it has {only}{counted(pair['routes'], 'route')} where a typical puzzle has {usual:,}"
    beside = "like a typical puzzle" if pair["par"] == typical.par else f"where a typical puzzle takes {typical.par}"
    return f"it takes {counted(pair['par'], 'step')} {beside}"


def _obstacles(index: WordIndex, why: Explanation, typical: _Typical) -> Iterator[str]:
    """The most telling first. A word is named only if it suits anyone."""
    pair, language = why.table.iloc[0], index.lexicon.language
    route = "route" if index.rules.max_steps else "shortest route"
    needed = [word for word in why.needed if index.suits("family")[index.find(word)]]
    for word in needed:
        if not index.familiar[index.find(word)]:
            yield f"every {route} needs the rare word {upper(word, language)}"
    if not pair["familiar_routes"]:
        yield f"every {route} needs a rare word"
    if detours := _detours(index, pair):
        yield f"{detours} of its steps must be spent on a detour"
    moves, word = min((int(index.degrees[index.find(word)]), word) for word in (pair["start"], pair["target"]))
    if 2 * moves < typical.moves:
        yield f"{upper(word, language)} has only {counted(moves, 'move')} where a typical word has {typical.moves}"
    for word in needed:
        yield f"every {route} must pass {upper(word, language)}"


def _aid(index: WordIndex, pair: pd.Series, is_hard: bool) -> str | None:
    if not (familiar := pair["familiar_routes"]):
        return None
    if pair["par"] == 1:
        return "the target is one move away"
    if index.rules.moves == ("substitute",) and not is_hard and not _detours(index, pair):
        return "each step can put a letter of the target in its place"
    return f"{'only ' * is_hard}{counted(familiar, 'route')} {'avoids' if familiar == 1 else 'avoid'} rare words"


def _detours(index: WordIndex, pair: pd.Series) -> int:
    """The steps of par beyond one for each letter that must change."""
    start, target = index.find_all([pair["start"], pair["target"]])
    changes = index.spelled.shape[1] - features_of(index).shared(np.array([target]))[start, 0]
    return max(0, int(pair["par"]) - max(1, int(changes)))
