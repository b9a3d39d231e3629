"""Words about a theme."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, zip_longest

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.grids._wordsearch.entries import MAX_WORDS
from wordlab.grids._wordsearch.shapes import DEFAULT_SIDE, MAX_SIDE
from wordlab.words import Lexicon, Vectors, topics
from wordlab.words._labels.audience import vouch
from wordlab.words._lexicon import as_lexicon
from wordlab.words._vectors.vectors import theme_vectors

# Vectors learned from the web put harmless words such as GIRL near these, so a theme keeps its distance.
_ADULT, _TOO_ADULT = ("porn", "sexy", "nude", "erotic", "horny"), 0.55
_COUNT, _LOAD, _SHORT = 15, 0.8, 5  # words; the most letters for each cell; the letters of a short word
_TYPICAL, _NEAR = 10, 40  # words: the first of a topic are about alike, and the vectors' nearest still belong


def theme_words(
    theme: str | Iterable[str],
    count: int | None = None,
    *,
    rows: int = DEFAULT_SIDE,
    length: int | Iterable[int] | None = None,
    lexicon: Lexicon | None = None,
    vectors: Vectors | None = None,
    audience: str = "family",
    seed: int | None = 0,
) -> list[str]:
    """Words about a theme for `generate`: 15, or as many as a small grid of so many `rows` holds.

    They come from the bundled topic of that name, if there is one, and then from the familiar words that the vectors
    put nearest. No two start alike or lie one inside the other. Read the list before you print it.

    Their `length` is by default from 4 to `rows`. A `lexicon` limits them to its words. With `vectors` of your own, the
    topics are not used. A `seed` of 0 gives the most typical words, and any other a list that still leans to those.

    >>> theme_words("dinosaurs", 3)
    ['triceratops', 'stegosaurus', 'tyrannosaur']
    """
    room = int(_LOAD * _checks.whole_number("rows", rows, 4, MAX_SIDE) ** 2)
    count = min(_COUNT, room // _SHORT) if count is None else _checks.whole_number("count", count, 1, MAX_WORDS)
    english = Lexicon.default()
    lexicon = english if lexicon is None else as_lexicon(lexicon)
    vouch(lexicon.language, audience)
    if lexicon is english:  # a topic also has words such as SANTA
        lexicon = _with_topics()
    fitting = lexicon.filter(length=range(4, rows + 1) if length is None else length)
    # Words that could never fit these rows are for a larger grid.
    spare = room - _SHORT * count if length is None and room >= _SHORT * count else math.inf

    chosen: list[str] = []
    for word in _candidates(theme, fitting, vectors, audience, _checks.seed(seed)):
        is_new = not any(word[:5] == other[:5] or word in other or other in word for other in chosen)
        if is_new and len(word) - _SHORT <= spare:
            chosen.append(word)
            spare -= len(word) - _SHORT
        if len(chosen) == count:
            return chosen
    raise WordlabError(f"Only {len(chosen)} such words were found. Lower `count`, or widen `length=`.")


@cache
def _with_topics() -> Lexicon:
    return Lexicon.default().edit(add=[word for words in topics().values() for word in words])


def _drawn(words: Iterable[str], seed: int) -> list[str]:
    """In a random order in which the first still tend to come early."""
    rng = random.Random(seed)
    keyed = [((rank + _TYPICAL) * (rng.expovariate(1) if seed else 1), word) for rank, word in enumerate(words)]
    return [word for _, word in sorted(keyed)]


def _candidates(
    theme: str | Iterable[str], lexicon: Lexicon, vectors: Vectors | None, audience: str, seed: int
) -> Iterator[str]:
    """The vectors are loaded only if the topics run out."""
    names = _checks.word_list("theme", theme)
    whole = lexicon.topic(theme) if isinstance(theme, str) else None
    own = [whole] if whole else [lexicon.topic(name) for name in names]
    if vectors is None and all(own):
        mixed = (word for words in zip_longest(*filter(None, own)) for word in words if word)
        yield from (word for word in _drawn(mixed, seed) if lexicon.suits(word, audience))

    among = lexicon.filter(familiar=True, inflected=False, audience=audience)
    vectors = theme_vectors(among.language, vectors)
    nearest = vectors.nearest(names, among, top=max(1, len(among)), audience=audience)["word"]
    if audience != "any" and vectors.known(_ADULT).all():
        if vectors.closeness(names, _ADULT).mean() >= _TOO_ADULT:
            raise WordlabError(
                f"The vectors were learned on the web, and tie {brief(theme)} to sexual words. "
                "Choose a theme of things or places, such as 'school', or list the words yourself."
            )
        nearest = nearest[vectors.closeness(nearest, _ADULT) < _TOO_ADULT]
    ordinary = (word for word in nearest if among.kind(word) is None)
    yield from _drawn(islice(ordinary, _NEAR), seed)
    yield from ordinary
