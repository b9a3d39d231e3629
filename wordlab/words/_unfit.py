"""The words that a grid must not spell by chance."""

from __future__ import annotations

from itertools import compress

from wordlab._checks import one_of
from wordlab.words._labels.audience import AUDIENCES, labelled_words
from wordlab.words._labels.frequencies import common_words
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import letters

SHORTEST_SEEN = 4  # letters: a reader overlooks a shorter word that is only in poor taste


def unfit_words(lexicon: Lexicon, audience: str, *, snake: bool) -> frozenset[str]:
    """The words to keep out of a grid, whether the list has them or not. The editor's verdicts hold.

    No grid spells a blocked word, nor, unless the audience is "any", a word that suits no audience. Straight lines
    are easy to read, so they also spell nothing of four letters or more that does not suit their own audience.
    """
    language = lexicon.language
    # Outside English, the forms of a labelled word have to be looked for.
    words = [*labelled_words(language), *(() if language == "en" else (*lexicon, *common_words(language)))]

    def objected(readers: str) -> set[str]:
        return set(compress(words, lexicon._objections(words, readers)))

    unfit = lexicon._blocked_words()
    if one_of("audience", audience, AUDIENCES) != "any":
        unfit |= objected("general")
    if audience == "family" and not snake:
        unfit |= {word for word in objected("family") if len(letters(word)) >= SHORTEST_SEEN}
    return unfit
