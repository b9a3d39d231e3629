"""The Graph: a word list under a set of rules."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._runtime.work import in_threads
from wordlab.ladders._around import around_puzzle, around_word
from wordlab.ladders._network import counting
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.referee import Verdict, check_word, why_no_move
from wordlab.ladders._network.routes import all_routes, best_route, draw_route
from wordlab.ladders._pairs.counter import PairCounter
from wordlab.ladders._pairs.folder import PairFolder
from wordlab.ladders._pairs.streaming import stream_pairs
from wordlab.ladders._pairs.table import add_bands, all_pairs, pair_table, word_kind
from wordlab.ladders._rules import Rules, as_rules
from wordlab.ladders._solution import Solution, open_corridor
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import networkx as nx
    from distributed import Client
    from scipy.sparse import csr_array


class Graph:
    """The words that the rules allow, joined by their moves. `rules` may name a preset; the default is Pick And Mix.

    A method that is given a word that is not in play raises `UnknownWordError`, which says why.

    Examples
    --------
    >>> graph = Graph(Lexicon(["cold", "cord", "card", "word", "ward", "warm"]), Rules.preset("classic", length=4))
    >>> graph.par("cold", "warm"), graph.count_routes("cold", "warm")
    (4, 2)
    >>> next(graph.routes("cold", "warm"))
    ('cold', 'cord', 'card', 'ward', 'warm')
    """

    def __init__(self, lexicon: Lexicon, rules: Rules | str | None = None) -> None:
        lexicon = _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default() or Lexicon.load(path)")
        self._index = WordIndex(lexicon, as_rules(rules))

    @property
    def lexicon(self) -> Lexicon:
        """The word list that the graph was built from."""
        return self._index.lexicon

    @property
    def rules(self) -> Rules:
        """The rules that the graph was built under."""
        return self._index.rules

    @property
    def words(self) -> tuple[str, ...]:
        """The words in play, sorted. This is also the order of the rows of `to_scipy`."""
        return self._index.words

    def __len__(self) -> int:
        return len(self._index.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._index.words)

    def __contains__(self, word: object) -> bool:
        return word in self._index

    def __repr__(self) -> str:
        return f"<Graph: {counted(len(self), 'word')} of {self.lexicon.name}. {self.rules.describe()}>"

    # One pair

    def neighbors(self, word: str) -> list[str]:
        """The words one move away, sorted."""
        return list(self._index.spell(self._index.word_links.of(self._index.find(word))))

    def par(self, start: str, target: str) -> int | None:
        """The fewest steps from start to target, whatever the cap, or None where no route exists."""
        return self._index.par(self._index.find(start), self._index.find(target))

    def count_routes(self, start: str, target: str, *, budget: int = counting.DEFAULT_BUDGET) -> int:
        """The exact number of routes of at most ``max_steps`` that repeat no word; without a cap, those at par.

        Where the cap is far above par, no quick way to count is known. It raises `GaveUpError` once it has tried
        `budget` moves, which by default is some ten seconds of work.
        """
        first, last = self._index.find(start), self._index.find(target)
        return self._index.count_routes(first, last, _checks.whole_number("budget", budget, 1))

    def routes(self, start: str, target: str) -> Iterator[tuple[str, ...]]:
        """The routes that `count_routes` counts, lazily: the shortest first, then alphabetically."""
        corridor = self._index.corridor(self._index.find(start), self._index.find(target))
        return map(self._index.spell, all_routes(corridor) if corridor else ())

    def random_route(
        self, start: str, target: str, *, seed: int | None = None, allow_blocked: bool = False, audience: str = "family"
    ) -> tuple[str, ...]:
        """One route, each equally likely, of those that `familiar_route` chooses from."""
        corridor = open_corridor(self._index, start, target, allow_blocked, audience)
        return self._index.spell(draw_route(corridor, np.random.default_rng(_checks.seed(seed))))

    def familiar_route(
        self, start: str, target: str, *, allow_blocked: bool = False, audience: str = "family"
    ) -> tuple[str, ...]:
        """The route whose least familiar word is best known, which makes it the one to hint at.

        Ties go to the shorter route, then to the greater familiarity in sum, then to the alphabet. If some routes have
        no names, and only words that suit the `audience` ("family", "general" or "any"), it is one of those.
        Without any route, it raises `ImpossibleError`.
        """
        corridor = open_corridor(self._index, start, target, allow_blocked, audience)
        return self._index.spell(best_route(corridor, self._index.scores) or ())

    def solve(self, start: str, target: str) -> Solution:
        """Par, the route count and the shortest routes, step by step. In a notebook it draws itself."""
        start, target = self._index.spell(self._index.find_all([start, target]))
        return Solution(self._index, start, target)

    def check_move(self, word: str, following: str) -> Verdict:
        """Whether a player may go from one word to the other, and if not, why.

        Examples
        --------
        >>> Graph(Lexicon.default()).check_move("south", "shout").reason
        "'shout' only rearranges 'south'; a move must swap one letter."
        """
        word, following = self._index.fold(word), self._index.fold(following)
        for one in (word, following):
            if one not in self._index.positions:
                return check_word(self.lexicon, self.rules, one)
        return Verdict() if following in self.neighbors(word) else why_no_move(self.rules, word, following)

    def check_route(self, route: Iterable[str], start: str | None = None, target: str | None = None) -> Verdict:
        """Whether a route is allowed, and if not, its first fault. Give start and target to check its ends too."""
        given = re.sub("→|-+>|=>", " ", route) if isinstance(route, str) else route
        words = [self._index.fold(word) for word in _checks.word_list("route", given)]
        start, target = (None if word is None else self._index.fold(word) for word in (start, target))
        steps, limit = len(words) - 1, self.rules._step_limit
        if not words:
            return Verdict("empty", "The route has no words.")
        if start is not None and words[0] != start:
            return Verdict("wrong-start", f"The route starts at {brief(words[0])}, not at {brief(start)}.", 0)
        for step, word in enumerate(words):
            verdict = self.check_move(words[step - 1], word) if step else check_word(self.lexicon, self.rules, word)
            if not verdict:
                return replace(verdict, step=step)
            if word in words[:step]:
                return Verdict("repeated-word", f"{word!r} has been used already.", step)
            if limit is not None and step > limit:
                reason = f"The route takes {steps} steps, and at most {limit} are allowed."
                return Verdict("too-many-steps", reason, step)
        if target is not None and words[-1] != target:
            return Verdict("wrong-target", f"The route ends at {brief(words[-1])}, not at {brief(target)}.", steps)
        return Verdict()

    # Every pair

    def pairs(
        self,
        par: int | Iterable[int] | None = None,
        *,
        words: Iterable[str] | None = None,
        familiar_only: bool = False,
        allow_inflected: bool = True,
        allow_blocked: bool = True,
        max_shared_letters: int | None = None,
        edges: Iterable[int] | None = None,
        threads: int | None = None,
        client: Client | None = None,
    ) -> pd.DataFrame:
        """Rate every unordered pair: start, target, par, routes and band, sorted by start and target.

        The filters apply to a pair's two words. Its routes may use every word of the graph, so `routes` is
        always what `count_routes` gives. Over 100 million pairs are refused at once; `stream_pairs` takes any number.

        Parameters
        ----------
        par : int or iterable of int, optional
            The default is every par from that of the daily puzzles (`Rules.usual_pars`) up to the cap, and without a
            cap every par. A par four or more below the cap is far slower to rate, so there it is the cap alone.
        words : iterable of str, optional
            The words that may start or end a pair.
        max_shared_letters : int, optional
            The most different letters that start and target may have in common.
        edges : iterable of int, optional
            Band edges, as `band_edges` gives. The default is the septiles of these pairs. The edges that
            were used are in the table's ``attrs["edges"]``.
        threads, client : optional
            Where to work: by default on every core, or on a Dask client's workers. The result is the same.

        Examples
        --------
        >>> graph = Graph(Lexicon(["cat", "cot", "cog", "dot", "dog"]), Rules(length=3, max_steps=3))
        >>> graph.pairs(edges=[1])
          start target  par  routes  band
        0   cat    dog    3       2     1
        """
        chosen = self._index.chosen(words, familiar_only, allow_inflected, allow_blocked)
        block = all_pairs(PairCounter(self._index, chosen, par, max_shared_letters), threads, client)
        return add_bands(pair_table(block, word_kind(self._index.spell(chosen))), edges)

    def stream_pairs(
        self,
        folder: str | os.PathLike[str],
        par: int | Iterable[int] | None = None,
        *,
        words: Iterable[str] | None = None,
        familiar_only: bool = False,
        allow_inflected: bool = True,
        allow_blocked: bool = True,
        max_shared_letters: int | None = None,
        edges: Iterable[int] | None = None,
        threads: int | None = None,
        client: Client | None = None,
    ) -> PairFolder:
        """Write the rows of `pairs` to a new folder of Parquet files, in under 1 GB of memory however many they are.

        The same call resumes a run that was stopped, and mends a part that was damaged or deleted. Other `edges` need
        no new folder. A folder that holds anything else, or that another run is writing to, is refused.
        """
        chosen = self._index.chosen(words, familiar_only, allow_inflected, allow_blocked)
        counter = PairCounter(self._index, chosen, par, max_shared_letters)
        return stream_pairs(self._index, counter, folder, edges, threads, client)

    # The whole graph

    def stats(self) -> pd.Series:
        """The graph's size and shape. The diameter (the greatest par) and the mean par are of pairs with a route."""
        degrees, sizes, pairs = self._index.degrees, np.bincount(self._components), self._pairs_by_par
        figures = {
            "words": len(degrees),
            "edges": int(degrees.sum()) // 2,
            "components": len(sizes),
            "largest_component": int(sizes[0]),
            "isolated": int((degrees == 0).sum()),
            "diameter": len(pairs) - 1,
            "max_degree": int(degrees.max()),
            "mean_degree": round(float(degrees.mean()), 2),
            "mean_par": round(float(pairs @ np.arange(len(pairs)) / pairs.sum()), 2) if pairs.any() else np.nan,
        }
        return pd.Series(figures, dtype=object, name=self.lexicon.name)

    def to_frame(self) -> pd.DataFrame:
        """A row for each word: its degree (its moves), component (0 is the largest), familiarity and flags."""
        columns = {"word": self._index.words, "degree": self._index.degrees, "component": self._components}
        flags = {"familiar": self._index.familiar, "inflected": self._index.inflected, "blocked": self._index.blocked}
        return pd.DataFrame({**columns, "familiarity": self._index.familiarity, **flags})

    def hubs(self, top: int = 10) -> pd.DataFrame:
        """The rows of `to_frame` for the words with the most moves."""
        return self.to_frame().nlargest(_checks.whole_number("top", top, 1), "degree").reset_index(drop=True)

    def isolated(self) -> list[str]:
        """The words that have no move."""
        return list(self._index.spell(np.flatnonzero(self._index.degrees == 0)))

    def components(self) -> pd.DataFrame:
        """The groups of words that can reach each other, largest first: component, size and words."""
        words = pd.Series(self._index.words, dtype=object).groupby(self._components).agg(tuple)
        return pd.DataFrame({"component": words.index, "size": words.map(len), "words": words})

    def distances(self) -> pd.DataFrame:
        """How many unordered pairs have each par, and their share of those with a route."""
        pairs = self._pairs_by_par[1:]
        return pd.DataFrame({"par": np.arange(1, len(pairs) + 1), "pairs": pairs, "share": pairs / max(1, pairs.sum())})

    def around(self, word: str, target: str | None = None, *, steps: int = 1, most: int = 60) -> nx.Graph:
        """Up to `most` of the best-known words within `steps` of a word, or of a puzzle's shortest routes, laid out.

        One whole route is always kept, and no blocked word. Each word has `x` and `y` from 0 to 1, its `step` from
        `word` and its steps `to_target` (None without a route), whether it is `on_route`, and its degree, familiarity
        and familiar, as in `to_frame`.
        """
        steps, most = _checks.whole_number("steps", steps), _checks.whole_number("most", most, 1)
        if target is None or self._index.find(target) == self._index.find(word):
            return around_word(self._index, self._index.find(word), steps, most)
        return around_puzzle(self._index, self.solve(word, target), steps, most)

    def to_scipy(self) -> csr_array:
        """The adjacency matrix, in the order of `words`."""
        return self._index.word_links.matrix()

    def to_networkx(self) -> nx.Graph:
        """The words and their moves, with the columns of `to_frame` as attributes."""
        import networkx as nx

        graph, moves = nx.Graph(), self.to_scipy().tocoo()
        graph.add_nodes_from(self.to_frame().set_index("word").to_dict("index").items())
        once = moves.row < moves.col
        graph.add_edges_from(zip(self._index.spell(moves.row[once]), self._index.spell(moves.col[once]), strict=True))
        return graph

    @cached_property
    def _components(self) -> np.ndarray:
        from scipy.sparse.csgraph import connected_components

        labels = connected_components(self.to_scipy(), directed=False)[1]
        _, first, sizes = np.unique(labels, return_index=True, return_counts=True)
        return np.argsort(np.lexsort((first, -sizes)))[labels]  # the largest is 0, and equals go by their first word

    @cached_property
    def _pairs_by_par(self) -> np.ndarray:
        """The number of unordered pairs at each par, from 0 to the diameter."""

        def tally(words: np.ndarray) -> np.ndarray:
            return np.bincount(self._index.steps_to(words).clip(0).ravel(), minlength=len(self))

        linked = np.flatnonzero(self._index.degrees)
        tasks = [linked[at : at + 64] for at in range(0, len(linked), 64)]
        ordered = sum(in_threads(tally, tasks, "Measuring distances"), np.zeros(len(self), np.int64))
        return np.append(0, np.trim_zeros(ordered[1:], "b") // 2)


def as_graph(graph: object) -> Graph:
    return _checks.instance("graph", graph, Graph, "ladders.Graph(Lexicon.default())")


def index_of(graph: Graph) -> WordIndex:
    """The index behind a caller's graph."""
    return as_graph(graph)._index
