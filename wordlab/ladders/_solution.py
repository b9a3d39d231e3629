"""One pair, solved: its figures, and its shortest routes in layers."""

from __future__ import annotations

from functools import cached_property

import numpy as np
import pandas as pd

from wordlab._checks import counted, flag, whole_number
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.routes import Corridor, best_route


class Solution:
    """A solved pair, from `Graph.solve`. In a notebook it draws its shortest routes.

    `route`, `layers` and `links` are hints, so they leave out the routes through blocked words.
    They are given even where par is over the cap.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = ladders.Graph(Lexicon(["cat", "cot", "cog", "dot", "dog"]), ladders.Rules(length=3, max_steps=3))
    >>> solution = graph.solve("cat", "dog")
    >>> solution
    <Solution: cat to dog: par 3, 2 routes of at most 3 steps.>
    >>> solution.through("dot").route
    ('cat', 'cot', 'dot', 'dog')
    """

    def __init__(self, index: WordIndex, start: str, target: str, via: tuple[str, ...] = ()) -> None:
        self._index = index
        self.start, self.target, self.via = start, target, via
        self._ends = self._index.find(start), self._index.find(target)

    @cached_property
    def par(self) -> int | None:
        """The fewest steps, or None where no route exists."""
        return self._index.par(*self._ends)

    @cached_property
    def routes(self) -> int | None:
        """The pair's `Graph.count_routes`, or None where that gave up."""
        try:
            return self._index.count_routes(*self._ends)
        except GaveUpError:
            return None

    @cached_property
    def route(self) -> tuple[str, ...] | None:
        """The most familiar of the routes in `layers`, in words for a family if it can be; or None."""
        if self._corridor is None:
            return None
        inside = np.zeros(len(self._index), bool)
        inside[list(self._through)] = True
        corridor, suitable = self._corridor._replace(inside=inside), inside & self._index.for_hints("family")
        suitable[list(self._ends)] = True
        route = best_route(corridor._replace(inside=suitable), self._index.scores)
        return self._index.spell(route or best_route(corridor, self._index.scores) or ())

    def through(self, *words: str) -> Solution:
        """The same pair, with `route`, `layers` and `links` kept to the routes that pass all of these words."""
        via = self._index.spell(dict.fromkeys(self._index.find_all([*self.via, *words])))
        narrowed = Solution(self._index, self.start, self.target, via)
        narrowed.__dict__.update({name: self.__dict__[name] for name in ("par", "routes") if name in self.__dict__})
        if words and not all(self._index.find(word) in narrowed._through for word in words):
            raise WordlabError(f"No shortest route passes {' and '.join(narrowed.via)}. Choose from solution.layers().")
        return narrowed

    def layers(self, most: int | None = None) -> pd.DataFrame:
        """The words on the shortest routes: step, word, the routes through it, and whether it is familiar.

        With `most`, each step keeps only so many. Words for a family, familiar ones and those on many routes go first,
        and every word that is kept lies on a whole route of kept words.
        """
        words, familiar = self._index.words, self._index.familiar
        rows = [(self._step(word), words[word], self._through[word], bool(familiar[word])) for word in self._kept(most)]
        frame = pd.DataFrame(rows, columns=["step", "word", "routes", "familiar"])
        return frame.sort_values(["step", "routes", "word"], ascending=[True, False, True], ignore_index=True)

    def links(self, most: int | None = None) -> pd.DataFrame:
        """The moves between the words of `layers`: step, word and following."""
        kept, words = set(self._kept(most)), self._index.words
        moves = ((word, other) for word in kept for other in self._onward.get(word, ()) if other in kept)
        rows = sorted((self._step(word), words[word], words[other]) for word, other in moves)
        return pd.DataFrame(rows, columns=["step", "word", "following"])

    def describe(self) -> str:
        """Par and the route count in a sentence."""
        cap = self._index.rules.max_steps
        if self.par is None:
            return "no route joins these words."
        if cap is not None and self.par > cap:
            return f"par {self.par}, so it cannot be solved in {counted(cap, 'step')}."
        routes = "too many routes to count" if self.routes is None else counted(self.routes, "route")
        within = "at par" if cap is None else f"of at most {counted(cap, 'step')}"
        return f"par {self.par}, {routes} {within}."

    def __repr__(self) -> str:
        return f"<Solution: {self.start} to {self.target}: {self.describe()}>"

    def _repr_png_(self) -> bytes | None:
        from wordlab._figures.routes import draw_routes

        return draw_routes(self)._repr_png_() if self.route else None

    def _repr_html_(self) -> str | None:
        from wordlab._figures.routes import draw_routes

        return draw_routes(self)._repr_html_() if self.route else None

    @cached_property
    def _corridor(self) -> Corridor | None:
        steps = int(self._index.steps(self._ends[0], ~self._index.blocked)[self._ends[1]])
        return self._index.corridor(*self._ends, ~self._index.blocked, steps) if steps >= 0 else None

    def _step(self, word: int) -> int:
        assert self._corridor is not None
        return self._corridor.cap - int(self._corridor.to_target[word])

    @cached_property
    def _onward(self) -> dict[int, list[int]]:
        """The moves of the shortest routes, by word, from the start's layer to the target's."""
        corridor = self._corridor
        if corridor is None:
            return {}
        inside, to_target = corridor.inside.copy(), corridor.to_target
        for word in map(self._index.find, self.via):
            inside &= (to_target != to_target[word]) | (np.arange(len(inside)) == word)
        corridor, words = corridor._replace(inside=inside), np.flatnonzero(inside)
        onward = {}
        for word in words[np.argsort(-to_target[words], kind="stable")].tolist():
            others = corridor.onward(word)
            onward[word] = others[to_target[others] < to_target[word]].tolist()
        return onward

    @cached_property
    def _through(self) -> dict[int, int]:
        """The number of routes through each word that has any."""
        if self._corridor is None:
            return {}
        before, after = dict.fromkeys(self._onward, 0), dict.fromkeys(self._onward, 0)
        before[self._corridor.start] = after[self._corridor.target] = 1
        for word, others in self._onward.items():
            for other in others:
                before[other] += before[word]
        for word, others in reversed(self._onward.items()):
            after[word] += sum(after[other] for other in others)
        return {word: routes for word in self._onward if (routes := before[word] * after[word])}

    def _kept(self, most: int | None) -> list[int]:
        through, familiar, suits = self._through, self._index.familiar, self._index.for_hints("family")
        if most is None or not self.route:
            return list(through)
        most = whole_number("most", most, 1)
        onward = {word: [other for other in self._onward[word] if other in through] for word in through}
        backward: dict[int, list[int]] = {word: [] for word in through}
        for word, others in onward.items():
            for other in others:
                backward[other].append(word)

        kept = dict.fromkeys(map(self._index.find, self.route))
        filled = [1] * len(kept)
        for word in sorted(through, key=lambda w: (not suits[w], not familiar[w], -through[w], w)):
            if word in kept or filled[self._step(word)] == most:
                continue
            detour = [word]
            for moves in (onward, backward):
                at = word
                while at not in kept:
                    at = max(moves[at], key=lambda w: (w in kept, suits[w], familiar[w], through[w]))
                    detour += [] if at in kept else [at]
            if all(filled[self._step(other)] < most for other in detour):
                for other in detour:
                    kept[other] = None
                    filled[self._step(other)] += 1
        return list(kept)


def open_corridor(index: WordIndex, start: str, target: str, allow_blocked: bool, audience: str) -> Corridor:
    """Where the routes to show can run: those that suit the audience, if any do. Or the error that says why not."""
    first, last = index.find(start), index.find(target)
    usable = flag("allow_blocked", allow_blocked) | ~index.blocked
    suitable = usable if audience == "any" else usable & index.for_hints(audience)
    if corridor := index.corridor(first, last, suitable) or index.corridor(first, last, usable):
        return corridor
    par, cap = index.par(first, last), index.rules.max_steps
    pair = f"{index.words[first]!r} to {index.words[last]!r}"
    if par is None:
        raise ImpossibleError(f"No route leads from {pair}. Try other words, or a larger word list.")
    if cap is not None and par > cap:
        raise ImpossibleError(f"From {pair} takes {par} steps, and `max_steps` is {cap}. Raise it in the Rules.")
    raise ImpossibleError(f"Every route from {pair} uses a blocked word. To see one, `pass allow_blocked=True`.")
