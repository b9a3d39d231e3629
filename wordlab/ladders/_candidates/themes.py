"""How well words and pairs fit a theme: a bundled topic if there is one, and else the words that vectors find near."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab.ladders._candidates.pair_labels import has_grades
from wordlab.ladders._pairs.table import word_codes
from wordlab.words._labels.topics import find_topic
from wordlab.words._vectors.vectors import DECIMALS, Vectors, as_vectors, theme_relatedness, theme_vectors

FITS = 0.7  # the least fit of a word that belongs to the theme
_NEAR = 0.25  # the relatedness to a theme from which a word belongs to it


def about(pairs: pd.DataFrame, theme: str | Iterable[str], vectors: Vectors | None = None) -> pd.DataFrame:
    """The pairs with a theme column, the best fit first.

    A pair's fit is that of whichever of its words is further from the theme. From 0.7 on, both belong to it.
    For a bundled topic, a word's fit runs from 1 for the most typical to 0.7, and is 0 outside the topic.
    For any other theme it follows their relatedness.

    Parameters
    ----------
    pairs : DataFrame
        With start and target columns.
    theme : str or iterable of str
        One word, or several that outline the theme.
    vectors : Vectors, optional
        The default is the English ones.

    Examples
    --------
    >>> pairs = pd.DataFrame({"start": ["brick", "bacon"], "target": ["house", "fruit"]})
    >>> list(about(pairs, ["bread", "salad"])["start"])
    ['bacon', 'brick']
    """
    words, starts, targets = word_codes(pairs)
    vectors = as_vectors(vectors)
    fit = _topic_fit(words, theme, "en") if has_grades(vectors) else None
    if fit is None:
        fit = _near_fit(vectors, words, theme)
    themed = pairs.assign(theme=np.minimum(fit[starts], fit[targets]).round(DECIMALS))
    return themed.sort_values("theme", ascending=False, kind="stable", ignore_index=True)


def word_fit(words: Sequence[str], theme: str | Iterable[str], language: str, vectors: Vectors | None) -> np.ndarray:
    """From 0 to 1. A word belongs to the theme from `FITS` on."""
    if (fit := _topic_fit(words, theme, language)) is not None:
        return fit
    return np.nan_to_num(_near_fit(theme_vectors(language, vectors), words, theme))


def _near_fit(vectors: Vectors, words: Sequence[str], theme: str | Iterable[str]) -> np.ndarray:
    return np.interp(theme_relatedness(vectors, words, theme), [0, _NEAR, 1], [0, FITS, 1])


def _topic_fit(words: Sequence[str], theme: str | Iterable[str], language: str) -> np.ndarray | None:
    """None unless the theme is a topic, as "new year" is, or each of its words is one."""
    names = [str(name) for name in _checks.word_list("theme", theme)]
    whole = find_topic(" ".join(names))
    topics = [whole] if whole else [find_topic(name) or [] for name in names]
    if language != "en" or not topics or not all(topics):
        return None
    fits = [{word: 1 - (1 - FITS) * rank / len(topic) for rank, word in enumerate(topic)} for topic in topics]
    return np.array([max(fit.get(word.lower(), 0) for fit in fits) for word in words], float)
