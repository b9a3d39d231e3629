"""The words in play, by number: their spellings, their flags and their links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wordlab import _checks
from wordlab._checks import listed
from wordlab._errors import UnknownWordError, WordlabError, warn
from wordlab.ladders._network import compact, spelling
from wordlab.ladders._network.building import build_network
from wordlab.ladders._network.compact import UNREACHED, Links
from wordlab.ladders._network.counting import DEFAULT_BUDGET, RouteCounter
from wordlab.ladders._network.referee import check_word
from wordlab.ladders._network.routes import Corridor
from wordlab.ladders._rules import Rules
from wordlab.words._labels.audience import AUDIENCES
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import as_word, letters


class WordIndex:
    """What the code behind a Graph works on. A word's number is its place in `words`, and in each array of flags."""

    def __init__(self, lexicon: Lexicon, rules: Rules) -> None:
        self.lexicon, self.rules = lexicon, rules
        self.words = tuple(lexicon.filter(length=rules.lengths, distinct_letters=rules.distinct_letters or None))
        if not self.words:
            raise _no_words(lexicon, rules)
        self.positions = {word: position for position, word in enumerate(self.words)}
        self.alphabet, self.spelled = spelling.spell_out(self.words)
        self.lengths = (self.spelled != spelling.NO_LETTER).sum(axis=1)
        self.network = build_network(self.positions, self.spelled, rules, lexicon.language)
        self._counters: dict[bytes, RouteCounter] = {}
        self._suits: dict[str, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.fold(word) in self.positions

    def par(self, start: int, target: int) -> int | None:
        steps = self.steps(start)[target]
        return None if steps == UNREACHED else int(steps)

    def count_routes(self, start: int, target: int, budget: int = DEFAULT_BUDGET) -> int:
        return int(self.count_routes_to(np.array([start]), target, None, budget)[0])

    def count_routes_to(
        self, starts: np.ndarray, target: int, usable: np.ndarray | None = None, budget: int = DEFAULT_BUDGET
    ) -> np.ndarray:
        """For each start, the routes whose middle words are all usable, as Python's integers."""
        counts, others = np.ones(len(starts), object), np.flatnonzero(starts != target)
        usable = np.ones(len(self), bool) if usable is None else usable
        # A node's weight has to include the route's own ends, so a start that is not usable is counted alone.
        for rows in filter(len, [others[usable[starts[others]]], *others[~usable[starts[others]]][:, None]]):
            words = usable.copy()
            words[[target, starts[rows[0]]]] = True
            nodes = self.network.node_of
            counts[rows] = self._counter(words.tobytes()).count(nodes[starts[rows]], nodes[target], budget)
        return counts

    def _counter(self, words: bytes) -> RouteCounter:
        """The last few are kept, since most calls ask for all words or for the familiar ones."""
        if (counter := self._counters.get(words)) is None:
            network = compact.restricted(self.network, np.frombuffer(words, bool))
            counter = RouteCounter(network, self.node_links, self.rules.max_steps)
            self._counters = dict([*self._counters.items()][-3:]) | {words: counter}
        return counter

    def shared_letters(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """How many different letters two words both have. The arrays of their numbers broadcast."""
        return spelling.in_common(self.letter_sets, words, others)

    def fold(self, word: object) -> str:
        return as_word(word, self.lexicon.language)

    def spell(self, indices: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.words.__getitem__, indices))

    def find(self, word: object) -> int:
        folded = self.fold(word)
        if folded in self.positions:
            return self.positions[folded]
        verdict = check_word(self.lexicon, self.rules, folded)
        if verdict.kind == "wrong-length":
            other = f", or `Rules(length={len(letters(folded))})`" if folded in self.lexicon else ""
            raise UnknownWordError(f"{verdict.reason} Use a word of {self.rules._letters} letters{other}.")
        if verdict.kind == "repeated-letter":
            raise UnknownWordError(f"{verdict.reason} Use another word, or `Rules(distinct_letters=False)`.")
        hint = _checks.did_you_mean(folded, self.spell(np.flatnonzero(~self.blocked)))
        fix = hint or " Check the spelling, or use a word list that has it."
        raise UnknownWordError(f"{folded!r} is not in {self.lexicon.name}.{fix}")

    def find_all(self, words: Iterable[object]) -> np.ndarray:
        return np.array([self.find(word) for word in words], np.int64)

    def chosen(
        self, words: Iterable[str] | None, familiar_only: bool, allow_inflected: bool, allow_blocked: bool
    ) -> np.ndarray:
        """The numbers of the words that may start or end a pair."""
        kept = np.ones(len(self), bool)
        if words is not None:
            given = {self.fold(word) for word in _checks.word_list("words", words)}
            absent = sorted(word for word in given if word not in self.lexicon)
            if absent and not isinstance(words, Lexicon):
                warn(f"Not in {self.lexicon.name}, so in no pair: {listed(absent)}.")
            kept = np.array([word in given for word in self.words])
        if _checks.flag("familiar_only", familiar_only):
            kept &= self.familiar
        if not _checks.flag("allow_inflected", allow_inflected):
            kept &= ~self.inflected
        if not _checks.flag("allow_blocked", allow_blocked):
            kept &= ~self.blocked
        return np.flatnonzero(kept)

    def steps(self, word: int, usable: np.ndarray | None = None) -> np.ndarray:
        """The fewest moves from a word to each word, or UNREACHED. A mask limits the words on the way."""
        network, passable = self.network, self._passable(usable)
        node = int(network.node_of[word])
        steps = compact.node_steps(network, node, passable)
        steps[node] = 1 if network.twins_touch else 2 if passable[steps == 1].any() else UNREACHED  # for its twins
        steps = steps[network.node_of]
        steps[word] = 0
        return steps

    def steps_to(self, targets: np.ndarray, depth: int | None = None, usable: np.ndarray | None = None) -> np.ndarray:
        """[word, target]: `steps` for many words at once, as far as `depth`."""
        nodes, depth = self.network.node_of[targets].astype(np.int64), min(depth or len(self), len(self))
        steps = compact.steps_from_each(self.network, nodes, self._passable(usable), depth)
        steps = steps.take(self.network.node_of, axis=0)
        steps[targets, np.arange(len(targets))] = 0
        return steps

    def _passable(self, usable: np.ndarray | None) -> np.ndarray:
        return (self.network.weight if usable is None else np.bincount(self.network.node_of, usable)) > 0

    def corridor(
        self, start: int, target: int, usable: np.ndarray | None = None, cap: int | None = None
    ) -> Corridor | None:
        """Where the pair's routes can run, within the cap given or that of the rules. None if there are none."""
        from_start, to_target = self.steps(start, usable), self.steps(target, usable)
        if cap is None:
            cap = self.rules.max_steps or self.par(start, target) or 0
        if not 0 <= to_target[start] <= cap:
            return None
        inside = (from_start >= 0) & (to_target >= 0) & (from_start + to_target <= min(cap, 2 * len(self)))
        inside &= True if usable is None else usable
        inside[[start, target]] = True
        return Corridor(self.word_links, start, target, min(cap, len(self)), inside, to_target)

    @cached_property
    def letter_sets(self) -> np.ndarray:
        return spelling.letter_sets(self.spelled)

    @cached_property
    def node_links(self) -> Links:
        return compact.node_links(self.network)

    @cached_property
    def word_links(self) -> Links:
        return compact.word_links(self.network)

    @cached_property
    def degrees(self) -> np.ndarray:
        return (self.network.degree + self.network.twins_touch * (self.network.weight - 1))[self.network.node_of]

    @cached_property
    def familiarity(self) -> np.ndarray:
        return np.array(self.lexicon._scores(self.words), float)

    @cached_property
    def familiar(self) -> np.ndarray:
        return np.array(self.lexicon._flags("familiar", self.words))

    @cached_property
    def inflected(self) -> np.ndarray:
        return np.array(self.lexicon._flags("inflected", self.words))

    @cached_property
    def blocked(self) -> np.ndarray:
        return np.array(self.lexicon._flags("blocked", self.words))

    @cached_property
    def ordinary(self) -> np.ndarray:
        """The words that can start or end a puzzle: no name, function word or foreign word."""
        return self._kinds == ""

    @cached_property
    def _kinds(self) -> np.ndarray:
        return np.array([kind or "" for kind in self.lexicon._kinds(self.words)])

    def for_hints(self, audience: str) -> np.ndarray:
        """The words that suit the audience and are no names."""
        return self.suits(audience) & (self._kinds != "name")

    def suits(self, audience: str) -> np.ndarray:
        if _checks.one_of("audience", audience, AUDIENCES) not in self._suits:
            self._suits[audience] = np.array([why is None for why in self.lexicon._objections(self.words, audience)])
        return self._suits[audience]

    @cached_property
    def scores(self) -> np.ndarray:
        """Familiarity for ranking routes: never unknown, and every familiar word above every other."""
        known = np.where(np.isfinite(self.familiarity), self.familiarity, np.nan)
        scores = np.nan_to_num(known, nan=np.nanmin(known, initial=0) - 1)
        gap = scores[~self.familiar].max(initial=-np.inf) - scores[self.familiar].min(initial=np.inf)
        return scores + self.familiar * (gap + 1 if gap >= 0 else 0)


def _no_words(lexicon: Lexicon, rules: Rules) -> WordlabError:
    lengths = Counter(len(letters(word)) for word in lexicon)
    if not lengths:
        return WordlabError("The word list is empty. Loosen the filter that made it.")
    if lengths.keys() & rules.lengths:
        return WordlabError(
            f"Every word of {rules._letters} letters in {lexicon.name} repeats a letter. "
            "Use `Rules(distinct_letters=False)`."
        )
    return WordlabError(
        f"There are no {rules._letters}-letter words in {lexicon.name}. "
        f"Its commonest length is {lengths.most_common(1)[0][0]}: use `Rules(length={lengths.most_common(1)[0][0]})`."
    )
