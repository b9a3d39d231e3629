"""How related the two words of a pair are, to each other and to a theme."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import pandas as pd

from wordlab._runtime.work import Meter
from wordlab.ladders._pairs.table import word_codes
from wordlab.words._vectors import DECIMALS, Vectors, as_vectors, theme_vectors

_CELLS = 4_000_000  # of the table of cosines, at a time


def with_similarity(pairs: pd.DataFrame, vectors: Vectors | None = None) -> pd.DataFrame:
    """A copy of a table of pairs with a similarity column, which is NaN where a word has no vector.

    Parameters
    ----------
    pairs : DataFrame
        With start and target columns.
    vectors : Vectors, optional
        The default is `Vectors.default`.

    Returns
    -------
    DataFrame

    Raises
    ------
    WordlabError
        If the table lacks those columns, or a word needs a model that is not installed.

    Examples
    --------
    >>> pairs = pd.DataFrame({"start": ["lemon", "lemon"], "target": ["fruit", "brick"]})
    >>> with_similarity(pairs).nlargest(1, "similarity")["target"].item()
    'fruit'
    """
    words, starts, targets = word_codes(pairs)
    matrix = as_vectors(vectors).matrix(words)
    order = np.argsort(starts, kind="stable")
    similarity = np.empty(len(order))
    height = max(1, _CELLS // max(1, len(words)))
    bounds = np.searchsorted(starts[order], np.arange(0, len(words) + height, height))
    with Meter("Comparing meanings", len(bounds) - 1) as meter:
        for block, top in enumerate(range(0, len(words), height)):
            rows = order[bounds[block] : bounds[block + 1]]
            similarity[rows] = (matrix[top : top + height] @ matrix.T)[starts[rows] - top, targets[rows]]
            meter.advance()
    return pairs.assign(similarity=similarity.round(DECIMALS))


def add_similarity(pairs: pd.DataFrame, vectors: Vectors | None) -> pd.DataFrame:
    return with_similarity(pairs, vectors) if vectors else pairs.assign(similarity=np.nan)


def about(pairs: pd.DataFrame, theme: str | Iterable[str], vectors: Vectors | None = None) -> pd.DataFrame:
    """The pairs with a theme column, the best fit first.

    A pair's fit is the similarity to the theme of whichever of its words is further from it.

    Parameters
    ----------
    pairs : DataFrame
        With start and target columns.
    theme : str or iterable of str
        One word, or several that outline the theme.
    vectors : Vectors, optional

    Returns
    -------
    DataFrame

    Raises
    ------
    WordlabError
        If the table lacks those columns, or a word of the theme has no vector.

    Examples
    --------
    >>> pairs = pd.DataFrame({"start": ["brick", "bacon"], "target": ["house", "fruit"]})
    >>> list(about(pairs, ["bread", "salad"])["start"])
    ['bacon', 'brick']
    """
    vectors = theme_vectors(getattr(pairs, "attrs", {}).get("language", "en"), vectors)
    themed = pairs.assign(theme=theme_fit(pairs, theme, vectors))
    return themed.sort_values("theme", ascending=False, kind="stable", ignore_index=True)


def theme_fit(pairs: pd.DataFrame, theme: str | Iterable[str], vectors: Vectors) -> np.ndarray:
    words, starts, targets = word_codes(pairs)
    closeness = vectors.closeness(words, theme)
    return np.minimum(closeness[starts], closeness[targets])
