"""Words about a theme."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.grids._wordsearch.entries import MAX_WORDS
from wordlab.words import Lexicon, Vectors
from wordlab.words._vectors.vectors import theme_vectors

# Vectors learned from the web put harmless words such as GIRL near these, so a theme keeps its distance.
_ADULT, _TOO_ADULT = ("porn", "sexy", "nude", "erotic", "horny"), 0.55


def theme_words(
    theme: str | Iterable[str],
    count: int = 15,
    *,
    length: int | Iterable[int] = range(4, 11),
    lexicon: Lexicon | None = None,
    vectors: Vectors | None = None,
    audience: str = "family",
) -> list[str]:
    """Words about a theme for `generate`, the closest first.

    They come from the bundled topic of that name, if there is one, and then from the vectors. They are familiar,
    uninflected and no names, and no two start alike or lie one inside the other. Read the list before you print it.

    Parameters
    ----------
    lexicon : Lexicon, optional
        The default is the bundled English.
    vectors : Vectors, optional
        The default is `Vectors.default`, which needs its model. With your own, the topics are not used.
    audience : {"family", "general", "any"}
        Whom the words must suit, as in `Lexicon.suits`.

    Raises
    ------
    WordlabError
        If the theme is unknown or unsuitable, or has too few words.

    Examples
    --------
    >>> theme_words("lemon", 2, lexicon=Lexicon(["melon", "melons", "brick", "mango"]))
    ['mango', 'melon']
    """
    count = _checks.whole_number("count", count, 1, MAX_WORDS)
    lexicon = (
        Lexicon.default() if lexicon is None else _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.load(path)")
    )
    among = lexicon.filter(length=length, familiar=True, inflected=False, audience=audience)
    chosen: list[str] = []
    for word in _candidates(theme, among, vectors, audience):
        is_new = not any(word[:5] == other[:5] or word in other or other in word for other in chosen)
        if is_new and word in among:
            chosen.append(word)
        if len(chosen) == count:
            return chosen
    raise WordlabError(f"Only {len(chosen)} such words were found. Lower `count`, or widen `length=`.")


def _candidates(theme: str | Iterable[str], among: Lexicon, vectors: Vectors | None, audience: str) -> Iterator[str]:
    """The vectors are loaded only if the topics run out."""
    names = _checks.word_list("theme", theme)
    whole = among.topic(theme) if isinstance(theme, str) else None
    topics = [whole] if whole else [among.topic(name) for name in names]
    if vectors is None and all(topics):
        yield from (word for words in zip_longest(*filter(None, topics)) for word in words if word)

    vectors = theme_vectors(among.language, vectors)
    nearest = vectors.nearest(names, among, top=max(1, len(among)), audience=audience)["word"]
    if audience != "any" and vectors.known(_ADULT).all():
        if vectors.closeness(names, _ADULT).mean() >= _TOO_ADULT:
            raise WordlabError(
                f"The vectors were learned on the web, and tie {brief(theme)} to sexual words. "
                "Choose a theme of things or places, such as 'school', or list the words yourself."
            )
        nearest = nearest[vectors.closeness(nearest, _ADULT) < _TOO_ADULT]
    yield from (word for word in nearest if among.kind(word) is None)
