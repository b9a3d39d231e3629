"""The pairs that a calendar's settings allow, with their bands, their meaning and their measures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._tuning.bands import Edges, as_edges
from wordlab.ladders._calendar.settings import FILTERS, PAIR_FILTERS, Settings
from wordlab.ladders._candidates import filters
from wordlab.ladders._candidates.filters import coded, take, turned
from wordlab.ladders._candidates.meaning import meaning_of
from wordlab.ladders._candidates.own_table import banded_by, numbers, own_edges, own_pairs
from wordlab.ladders._candidates.pair_labels import phrase_order
from wordlab.ladders._candidates.reach import has_route
from wordlab.ladders._difficulty.banding import as_measure
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.measures import measure_indices
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import Block
from wordlab.ladders._pairs.table import find_pairs, pair_table, word_kind
from wordlab.words._lexicon import Lexicon
from wordlab.words._vectors.vectors import Vectors, as_vectors, vectors_for

_ENOUGH = 700  # pairs to draw seven bands over
_MANY, _SAMPLE = 300_000, 256  # pairs that are too many to measure all, and the targets that stand for them


def eligible_pairs(
    graph: Graph,
    *,
    par: int | Iterable[int] | None = None,
    words: Iterable[str] | None = None,
    familiar_only: bool = True,
    allow_inflected: bool = False,
    allow_blocked: bool = False,
    max_shared_letters: int | str | None = "auto",
    need_familiar_route: bool | None = None,
    edges: Iterable[float] | None = None,
    vectors: Vectors | None = None,
    by: str | None = None,
    player: Player | None = None,
    audience: str = "family",
    target: str | None = None,
    spelling: str = "american",
) -> pd.DataFrame:
    """The pairs that `schedule` chooses from, with bands drawn over them. ``attrs["edges"]`` has the edges.

    Parameters
    ----------
    par : int or iterable of int, optional
        The default is ``graph.rules.usual_pars``.
    words : iterable of str, optional
        The words that may start or end a pair. Without it, names and function words such as THOSE may not.
    familiar_only, allow_inflected, allow_blocked : bool
        Which words may start or end a pair. Unless blocked words are allowed, it also needs a route without them.
    max_shared_letters : int, "auto" or None
        The most different letters that start and target may have in common, or None for any. "auto" is as few
        as the rules and the par allow: none under the default rules.
    need_familiar_route : bool, optional
        Whether a pair needs a route whose middle words are all familiar. By default it does, unless very few have one.
    edges : iterable of numbers, optional
        Band edges, as values of `by`. The default cuts these pairs into seven equal parts.
    vectors : Vectors, optional
        The default is `Vectors.default` for English, and else the language's spaCy model if it is installed.
    by : str, optional
        The built-in measure that the bands follow. The default is "routes" for one par, and "solve_chance" for
        several. Another than "routes" gets a column. It is measured from start to target, and about half of the
        pairs are turned round first, always the same ones.
    audience : {"family", "general", "any"}
        Whom the start, the target and some route must suit; see `Lexicon.suits`. Unless it is "any", pairs whose
        words are harmless alone and not together are left out too.
    target : str, optional
        The one word that every pair ends in.
    spelling : {"american", "british"}
        For English: whether COLOR or COLOUR is the word.

    Raises
    ------
    ImpossibleError
        If no pair is left. The message names the filter that removed the last.

    Examples
    --------
    >>> list(eligible_pairs(Graph(Lexicon.default())).columns[:8])
    ['start', 'target', 'par', 'routes', 'band', 'similarity', 'familiarity', 'relatedness']
    """
    options = {name: value for name, value in locals().items() if name in FILTERS}
    index = index_of(graph)
    settings = graded(index, with_options(index, Settings(player=player), options), by)  # type: ignore[arg-type]
    pool = pool_of(index, settings, vectors)
    rows, limits = np.flatnonzero(pool.banded), pool.edges if edges is None else checked_edges(edges, settings)
    words, starts, targets = coded(index, pairs := take(pool.pairs, rows))
    table = pair_table(pairs._replace(starts=starts, targets=targets), word_kind(words))
    table["band"] = pool.grading.bands(pool.values(rows), limits)
    if settings._grading.by not in table:
        table[settings.by] = pool.values(rows)
    for name in dict.fromkeys(["similarity", "familiarity", *pool.meaning]):
        table[name] = pool.meaning.get(name, pool.familiarity)[rows]
    table.attrs["edges"] = limits
    return table


def with_options(index: WordIndex, settings: Settings, options: Mapping[str, Any]) -> Settings:
    """The settings with the options of a call, whose words are spelled as the graph spells them."""
    lexicon, given = index.lexicon, dict(options)
    for name, outcome in [("avoid", "there is nothing to avoid"), ("words", "in no pair")]:
        if given.get(name) is not None:
            words = sorted(set(map(index.fold, getattr(Settings(**{name: given[name]}), name))))
            absent = [word for word in words if word not in lexicon]
            if absent and not (name == "words" and isinstance(given[name], Lexicon)):
                warn(f"Not in {lexicon.name}, so {outcome}: {listed(absent)}.")
            given[name] = [word for word in words if name == "avoid" or word in index.positions]
    settings = replace(settings, **given, waived=tuple(set(settings.waived) - given.keys()))
    if given.get("target") is not None:
        settings = replace(settings, target=(target := index.words[index.find(settings.target)]))
        if topic := lexicon.objection(target, settings.audience):
            raise WordlabError(
                f"The target {target!r} is unfit for a {settings.audience} audience ({topic}). Choose another, or "
                "change `audience=`."
            )
    return settings


def graded(
    index: WordIndex,
    settings: Settings,
    by: str | None,
    higher_is_harder: bool | None = None,
    table: pd.DataFrame | None = None,
) -> Settings:
    """The settings with a measure for the bands. Route counts order difficulty only within one par."""
    if by is None and isinstance(table, pd.DataFrame):
        by = banded_by(table) or ("solve_chance" if len(set(table.get("par", ()))) > 1 else "routes")
    elif by is None:
        by = "solve_chance" if len(set(filters.wanted_pars(index.rules, settings))) > 1 else "routes"
    return replace(settings, by=as_measure(by, table), higher_is_harder=higher_is_harder)


def checked_edges(edges: object, settings: Settings) -> Edges:
    by = settings._grading.by
    limits = as_edges(edges, by)
    if by in MEASURES and MEASURES[by].kind == "share" and max(limits, default=0) > 1:
        raise WordlabError(f"These bands follow {by}, so `edges=` must be up to 1. For counts, `pass by='routes'`.")
    return limits


def pool_of(index: WordIndex, settings: Settings, vectors: Vectors | None, table: pd.DataFrame | None = None) -> Pool:
    if table is not None:
        return Pool(index, settings, vectors, table)
    needed = Settings(**settings.filters, **settings._grading._asdict())
    return _recent_pool(index, needed, None if vectors is None else as_vectors(vectors))


@lru_cache(2)  # so that a run of edits is quick
def _recent_pool(index: WordIndex, settings: Settings, vectors: Vectors | None) -> Pool:
    return Pool(index, settings, vectors, None)


class Pool:
    """Each array has one item for each pair. Whatever is costly is worked out when it is first asked for."""

    def __init__(self, index: WordIndex, settings: Settings, vectors: Vectors | None, table: pd.DataFrame | None):
        self.index, self.grading, self._settings, self._given_vectors = index, settings._grading, settings, vectors
        self._measured: dict[str, np.ndarray] = {}
        # A table replaces the filters that the calendar does not have of its own.
        skipped = () if table is None else set(PAIR_FILTERS) & set(settings.waived)
        on_words, on_pairs, on_routes = (
            [one for one in made(index, settings) if one.is_required and one.setting not in skipped]
            for made in (filters.word_filters, filters.pair_filters, filters.route_filters)
        )
        stages = np.logical_and.accumulate(
            [np.ones(len(index), bool), *(f.passes(range(len(index))) for f in on_words)]
        )
        left = "".join(
            f", {kept.sum():,} after {one.name}"
            for one, before, kept in zip(on_words, stages, stages[1:], strict=False)
            if (kept != before).any()
        )
        self.origin = f"The rules allow {counted(len(index), 'word')} of {index.lexicon.name}{left}."
        if table is None:
            pairs = self._among(stages, on_words)
            rows = np.arange(len(pairs.starts))
        else:
            self.origin, (pairs, rows) = "They come from `pairs=`.", own_pairs(index, table)
            rows = rows[stages[-1][pairs.starts[rows]] & stages[-1][pairs.targets[rows]]]
            if not len(rows):
                raise self._none_left(f"`audience={settings.audience!r}`, or another filter on words,")
        if settings.target is not None and (table is None or self.grading.is_routes):
            pairs = turned(pairs, pairs.starts == index.find(settings.target))
        for one in on_pairs:
            if table is not None or one.setting not in PAIR_FILTERS:  # `_among` has seen to par and shared letters
                rows = rows[self._passing(one, take(pairs, rows), False)]

        # A fair pair passes the filters on routes, so only the others need be asked.
        wished = settings.need_familiar_route is None and "need_familiar_route" not in skipped
        self.fair_words = filters.suitable(index, settings)
        if wished:
            self.fair_words &= filters.well_known(index) & filters.well_spelled(index, settings)
        fair = has_route(index, take(pairs, rows), self.fair_words) if wished else np.zeros(len(rows), bool)
        kept = np.ones(len(rows), bool)
        for one in on_routes:
            kept[kept & ~fair] = self._passing(one, take(pairs, rows[kept & ~fair]), bool(fair.any()))
        self.pairs, self.fair = take(pairs, rows[kept]), fair[kept] | (not wished)
        self._whole, self.table = table, None if table is None else table.iloc[rows[kept]]
        if table is None and self.grading.is_measured and settings.target is None:
            # By their spelling alone. Else each start would precede its target.
            odd = np.array([crc32(word.encode()) % 2 for word in index.words])
            order, is_odd = self.phrase_order, odd[self.pairs.starts] != odd[self.pairs.targets]
            self.pairs = turned(self.pairs, np.where(np.isnan(order), is_odd, order < 0))
            self.phrase_order = np.abs(order)
            del self.coded

    def _among(self, stages: np.ndarray, on_words: list[filters.Filter]) -> Block:
        """The pairs of the wanted pars among the words that are left."""
        index, pars = self.index, filters.wanted_pars(self.index.rules, self._settings)
        most = filters.most_shared(index.rules, self._settings)
        if len((pairs := find_pairs(index, np.flatnonzero(stages[-1]), pars, most)).starts):
            return pairs
        names = [*(one.name for one in on_words), f"`max_shared_letters={most}`"]
        for kept, name in zip(stages[::-1], names[::-1], strict=True):
            if len(find_pairs(index, np.flatnonzero(kept), pars).starts):
                raise self._none_left(name)
        raise ImpossibleError(
            f"No pair has par {' or '.join(map(str, pars))}. Choose a lower one with `par=` or `max_steps`, or use a "
            f"larger word list. {self.origin}"
        )

    def _passing(self, rule: filters.Filter, pairs: Block, has_others: bool) -> np.ndarray:
        if not (passes := rule.passes(pairs)).any() and not has_others:
            raise self._none_left(
                rule.name, f" {rule.complaint(*self.index.spell([pairs.starts[0], pairs.targets[0]]))}"
            )
        return passes

    def _none_left(self, cause: str, example: str = "") -> ImpossibleError:
        return ImpossibleError(
            f"No pair is eligible: {cause} removes the last.{example} Change that option. {self.origin}"
        )

    def __len__(self) -> int:
        return len(self.fair)

    @cached_property
    def coded(self) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
        return coded(self.index, self.pairs)

    @cached_property
    def phrase_order(self) -> np.ndarray:
        return phrase_order(*self.coded)

    @cached_property
    def keys(self) -> np.ndarray:
        return filters.keys_of(self.index, *self.pairs[:2])

    @cached_property
    def banded(self) -> np.ndarray:
        """The pairs that bands are drawn over: the fair ones, unless they are very few."""
        return self.fair | (self.fair.sum() < min(_ENOUGH, len(self) / 2))

    @cached_property
    def _values(self) -> np.ndarray:
        return np.full(len(self), np.inf)  # infinite until it is measured

    def values(self, rows: np.ndarray) -> np.ndarray:
        """Of the measure that the bands follow. What has been measured is kept."""
        if self.grading.is_routes:
            return self.pairs.routes[rows]
        if self.table is not None and (self.grading.is_own or self.grading.by in self.table):
            return numbers(self.table, self.grading.by)[rows]
        values = self._values
        if len(new := rows[np.isinf(values[rows])]):
            values[new] = self.grading.measure(self.index, *take(self.pairs, new)[:2])
        return values[rows]

    @cached_property
    def edges(self) -> Edges:
        """Those that a table's bands show, and else the septiles. Of very many pairs, a sample is measured."""
        if self._whole is not None and (shown := own_edges(self._whole, *self.grading[:2])):
            return as_edges(shown, self.grading.by)
        rows = np.flatnonzero(self.banded)
        if self.grading.is_measured and len(self) > _MANY:
            targets = np.flatnonzero(np.bincount(self.pairs.targets))
            rows = rows[np.isin(self.pairs.targets[rows], targets[:: -(-len(targets) // _SAMPLE)])]
        elif self.grading.is_measured:
            self.values(np.arange(len(self)))  # the rest cost next to nothing now
        return self.grading.edges(self.values(rows))

    @cached_property
    def vectors(self) -> Vectors | None:
        return vectors_for(self.index.lexicon.language, self._given_vectors)

    @cached_property
    def meaning(self) -> dict[str, np.ndarray]:
        """A table's own scores stand, unless vectors are given."""
        found = meaning_of(*self.coded, self.vectors)
        if self.table is not None and self._given_vectors is None:
            found |= {name: numbers(self.table, name) for name in ("similarity", "relatedness") if name in self.table}
        return found

    @property
    def familiarity(self) -> np.ndarray:
        """Of the less known word."""
        return np.minimum(self.index.familiarity[self.pairs.starts], self.index.familiarity[self.pairs.targets])

    def column(self, name: str) -> np.ndarray:
        """A figure that is the same in both directions."""
        if name in self.meaning:
            return self.meaning[name].astype(float)
        if self.table is not None and name in self.table:
            return numbers(self.table, name)
        if name in ("par", "routes", "familiarity"):
            return self.familiarity if name == "familiarity" else self.pairs[2 + (name == "routes")].astype(float)
        raise WordlabError(
            f"The pairs have no column {_checks.brief(name)}. They have relatedness, similarity and familiarity; for "
            "one of your own, add it to ladders.eligible_pairs(graph) and pass that as `pairs=`."
        )

    def columns(self, rows: np.ndarray, turn: np.ndarray, names: Iterable[str]) -> dict[str, np.ndarray]:
        """Any figures of some pairs, of which some are turned round. What has been measured is kept."""
        names, places = list(names), 2 * rows + turn
        measures = [name for name in names if name in MEASURES and name not in ("par", "routes")]
        for name in set(measures) - self._measured.keys():
            self._measured[name] = np.full(2 * len(self), np.inf)
        if measures and (new := np.isinf([self._measured[name][places] for name in measures]).any(axis=0)).any():
            pairs = turned(take(self.pairs, rows[new]), turn[new])
            found = measure_indices(self.index, pairs.starts, pairs.targets, measures, self.grading.player)
            for name in measures:
                self._measured[name][places[new]] = found[name].astype(float)
        return {name: self._measured[name][places] if name in measures else self.column(name)[rows] for name in names}
