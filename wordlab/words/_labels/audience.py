"""Which words, and which pairs of words, an editor would not print. The labels are in data/audience and data/kinds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING

from wordlab._errors import WordlabError
from wordlab.words._labels import bundled as _bundled
from wordlab.words._labels.bundled import labelled, sections
from wordlab.words._labels.lemmas import lemma, lemmas

if TYPE_CHECKING:
    import numpy as np

AUDIENCES = ("family", "general", "any")  # from the strictest
_CATEGORIES = {
    "sex": "sex",
    "slur": "a slur or bigotry",
    "insult": "an insult or swearing",
    "waste": "bodily waste",
    "disease": "disease",
    "drugs": "drugs, drink or tobacco",
    "cruelty": "cruelty",
    "death": "death or killing",
    "crime": "serious crime",
    "weapon": "weapons or terror",
    "body": "the intimate body",
    "obscene": "a form of a blocked word",
    "identity": "someone's identity",
}
# The kinds of word that are harmless alone.
_KINDS = {
    "person": "a kind of person",
    "child": "childhood",
    "woman": "a woman",
    "colour": "a skin colour",
    "faith": "religion",
    "transport": "transport",
    "adult": "a word with a sexual sense",
    "suggestive": "a suggestive word",
    "body": "the body",
    "crime": "crime",
    "harm": "harm",
    "judgement": "a judgement",
    "beast": "an animal used as an insult",
    "trade": "buying or owning",
    "drug": "a word with a sense about drugs",
}


@cache
def blocked(language: str) -> frozenset[str]:
    """The language's blocked words and the English ones, which get into every list, but for its own harmless words."""
    if language == "en":
        return _bundled.blocked("en")
    return (_bundled.blocked(language) | _bundled.blocked("en")) - labelled(f"audience/{language}", "harmless")


def objections(words: Sequence[str], language: str, audience: str) -> list[str | None]:
    """What makes each word unfit for the audience. An inflected form has the label of its lemma."""
    labels, wider = _labels(language), AUDIENCES[AUDIENCES.index(audience) + 1 :]
    if not labels or not wider:
        return [None] * len(words)
    found = [labels.get(w) or labels.get(base or w) for w, base in zip(words, lemmas(words, language), strict=True)]
    return [_CATEGORIES[label[1]] if label and label[0] in wider else None for label in found]


def has_labels(language: str) -> bool:
    return bool(sections(f"audience/{language}"))


def vouch(language: str, audience: str) -> None:
    """Refuse to pick words for a family in a language whose words have no labels."""
    if audience == "family" and not has_labels(language):
        raise WordlabError(
            f"wordlab cannot tell which words of the language {language!r} suit a family: it knows a few obscenities "
            "at most. `Pass audience='general'`, block words with lexicon.edit(block=...), and read what you print. "
            "If the words are in another language, give `language=`."
        )


@cache
def labelled_words(language: str) -> tuple[str, ...]:
    """Those that some audience may object to, in English with their forms."""
    return *_labels(language), *(_bundled.english_forms(_labels(language)) if language == "en" else ())


@cache
def _labels(language: str) -> dict[str, tuple[str, str]]:
    """The strictest audience that each labelled word suits, and its category."""
    # Only the English blocked words come with their inflections.
    labels = {} if language == "en" else dict.fromkeys(_bundled.blocked(language), ("any", "obscene"))
    for heading, words in sections(f"audience/{language}").items():
        audience, _, category = heading.replace("harmless", "family").partition(" ")
        labels |= dict.fromkeys(words, (audience, category))
    return labels


@cache
def unpleasant(language: str) -> frozenset[str]:
    """Words that are fit to print but gloomy, such as SPITE and GRIEF, in English with their forms."""
    words = frozenset(word for kind in ("unpleasant", "crime", "harm") for word in labelled(f"kinds/{language}", kind))
    return words.union(_bundled.english_forms(words) if language == "en" else ())


def clash(first: str, second: str, language: str) -> str | None:
    """Why two words must not meet in one puzzle."""
    kinds = {word: _kinds(word, language) for word in (first, second)}
    for kind, other_kind in _clashing_kinds() if all(kinds.values()) else ():
        for one, other in ((first, second), (second, first)):
            if kind in kinds[one] and other_kind in kinds[other]:
                return f"{_KINDS[kind]} ({one}) beside {_KINDS[other_kind]} ({other})"
    return None


def clashes(firsts: Sequence[str], seconds: Sequence[str], language: str) -> np.ndarray:
    """`clash` for every pair at once."""
    import numpy as np

    bits = {kind: 1 << at for at, kind in enumerate(_KINDS)}
    opposed = dict.fromkeys(_KINDS, 0)
    for kind, other in _clashing_kinds():
        opposed[kind] |= bits[other]
        opposed[other] |= bits[kind]

    def masks(words: Sequence[str], mask_of: dict[str, int]) -> np.ndarray:
        return np.array([reduce(or_, map(mask_of.__getitem__, _kinds(w, language)), 0) for w in words], np.uint16)

    return (masks(firsts, opposed)[:, None] & masks(seconds, bits)) != 0


def _clashing_kinds() -> list[tuple[str, str]]:
    kinds = sections("kinds/en")["clashes"]
    return list(zip(kinds[::2], kinds[1::2], strict=True))


@lru_cache(50_000)
def _kinds(word: str, language: str) -> list[str]:
    kinds = _kinds_by_word(language)
    return kinds.get(word) or (kinds.get(lemma(word, language) or word, []) if kinds else [])


@cache
def _kinds_by_word(language: str) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind in _KINDS:
        for word in sections(f"kinds/{language}").get(kind, ()):
            kinds.setdefault(word, []).append(kind)
    return kinds
