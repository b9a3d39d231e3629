"""Tell a list's language from its words."""

from __future__ import annotations

from functools import lru_cache

from wordlab.words._alphabets import LANGUAGES
from wordlab.words._labels.bundled import english_words
from wordlab.words._labels.frequencies import commonness


def likely_language(words: frozenset[str], share: float) -> str:
    """English, unless another language knows more of the words, and this share of them that English does not."""
    least = max(1, share * len(words))
    return "en" if len(words - english_words()) < least else _best(words, least)


@lru_cache(maxsize=64)
def _best(words: frozenset[str], least: float) -> str:
    foreign = words - english_words() - commonness(words, "en").keys()
    if len(foreign) < least:
        return "en"
    known = {code: commonness(words, code) for code in LANGUAGES if code != "ms"}  # Malay is too like Indonesian
    english = len(words) - len(foreign)
    fitting = [code for code, some in known.items() if len(foreign & some.keys()) >= least and len(some) > english]
    return max(fitting, key=lambda code: sum(known[code].values()), default="en")
