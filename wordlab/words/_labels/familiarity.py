"""How well known words are. On every scale here, higher is better known."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple

from wordlab._checks import one_of, real_number
from wordlab._errors import WordlabError
from wordlab.words._labels import bundled as _bundled
from wordlab.words._labels.frequencies import zipf
from wordlab.words._labels.lemmas import is_lemma
from wordlab.words._text import as_word

FAMILIAR_LEVEL = 35
ACCEPTED_LEVEL = 70
FAMILIAR_ZIPF = 3.0
LEMMA_ZIPF = 2.5  # less, since the uses of a dictionary word are spread over its forms
LEVEL_SCALE = "100 − SCOWL level"


class Scale(NamedTuple):
    """A score for each word, and the score from which a word is familiar."""

    name: str
    scores: Mapping[str, float] | None  # None: ask wordfreq
    familiar_from: float
    refined: bool = False  # whether what is known of the language may overrule the frequency

    def score(self, word: str, language: str) -> float:
        return zipf(word, language) if self.scores is None else self.scores.get(word, math.nan)

    def are_familiar(self, words: Sequence[str], language: str) -> list[bool]:
        scores, least = self.scores, self.familiar_from
        if scores is not None:
            return [scores.get(word, math.nan) >= least for word in words]
        if self.refined and language == "en":
            levels = english_scale(ACCEPTED_LEVEL).scores or {}
            return [levels[w] >= 100 - FAMILIAR_LEVEL if w in levels else zipf(w, language) >= least for w in words]
        lower = LEMMA_ZIPF if self.refined else least
        return [(z := zipf(w, language)) >= least or (z >= lower and is_lemma(w, language)) for w in words]

    def starting(self, familiar_from: float | None) -> Scale:
        """The scale with a user's threshold, if there is one."""
        if familiar_from is None:
            return self
        return self._replace(familiar_from=real_number("familiar_from", familiar_from), refined=False)


def level_scale(levels: Mapping[str, float]) -> Scale:
    return Scale(LEVEL_SCALE, {word: 100.0 - level for word, level in levels.items()}, 100.0 - FAMILIAR_LEVEL)


@cache
def english_scale(highest: int) -> Scale:
    """The words that SCOWL has up to a level, each scored by its corrected level."""
    scores: dict[str, float] = {}
    for level in _bundled.LEVELS:
        if level <= highest:
            scores.update(zip(_bundled.words_at(level), repeat(100.0 - level)))
    for corrected, words in _bundled.sections("english/corrected-levels").items():
        scores.update((word, 100.0 - int(corrected)) for word in words if word in scores)
    return level_scale({})._replace(scores=scores)


def wordfreq_scale(refined: bool = False) -> Scale:
    return Scale("Zipf frequency from wordfreq", None, FAMILIAR_ZIPF, refined)


def column_scale(column: str, entries: Iterable[tuple[str, float]]) -> Scale:
    """The scale of a user's numbers. A level or a rank is turned round, since there less is better known.

    A word that comes twice, as House and house do in a corpus, has its better score.
    """
    values: dict[str, float] = {}
    better = min if column in ("level", "rank") else max
    for word, value in entries:
        values[word] = better(value, values.get(word, value))
    if column == "level" and all(10 <= level <= 95 for level in values.values()):
        return level_scale(values)
    if "zipf" in column:
        return Scale("Zipf frequency", values, FAMILIAR_ZIPF)
    if column in ("level", "rank"):
        column, values = f"minus {column}", {word: -value for word, value in values.items()}
    ordered = sorted(values.values(), reverse=True)
    # The best-known third, which is about the familiar share of the bundled list; but not those tied for last.
    above_last = [value for value in ordered if value > ordered[-1]] or ordered
    return Scale(column, values, above_last[: (len(ordered) + 2) // 3][-1] if ordered else math.inf)


def given_scale(scores: Any, language: str) -> Scale:
    """The scale that `Lexicon.with_familiarity` was given."""
    if isinstance(scores, str):
        one_of("scores", scores, ["wordfreq"])
        return wordfreq_scale()
    if not hasattr(scores, "items") or hasattr(scores, "columns"):
        raise WordlabError(
            "scores must be 'wordfreq', a dict from word to number, or a column that is indexed by word, "
            "such as table.set_index('word')['count']."
        )
    given = (scores.dropna() if hasattr(scores, "dropna") else scores).items()
    known = ((word, score) for word, score in given if score is not None and score == score)
    return column_scale(
        "your scores", ((as_word(w, language), real_number(f"The score of {w!r}", s)) for w, s in known)
    )
