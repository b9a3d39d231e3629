"""Which of a board's words a player must find, and which are a bonus."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab.grids._board.grid import GridLike
from wordlab.grids._solve.boggle import boggle
from wordlab.words import AUDIENCES, Lexicon
from wordlab.words._familiarity import LEVEL_SCALE
from wordlab.words._frequencies import zipf
from wordlab.words._text import as_word

Names = str | Iterable[str]
# The least Zipf frequency of a required English word. SCOWL calls a form familiar if its stem is, but a player who
# knows RARE and MIEN will not think of RARED or MIENS, nor of fillers such as LEMME.
_LEAST_ZIPF = {"plain": 2.6, "inflected": 3.1, "function word": 3.5}


def split_words(
    grid: GridLike,
    lexicon: Lexicon,
    min_length: int = 4,
    *,
    qu: bool = True,
    audience: str = "family",
    require: Names = (),
    bonus: Names = (),
) -> pd.DataFrame:
    """A board's snaking words, split into those that a player must find and those that are a bonus.

    A required word is familiar, suits the audience, and is no name or foreign word. In English it must also be
    written often enough in that very form.

    Parameters
    ----------
    grid, lexicon, min_length, qu
        As in `boggle`.
    audience : {"family", "general", "any"}
        As in `Lexicon.suits`.
    require, bonus : list of str
        Words that the editor moves across.

    Returns
    -------
    DataFrame
        word, required, reason (why it is a bonus), points and path. The required words come first.

    Raises
    ------
    WordlabError
        If the grid cannot be read, an option is out of range, or a word is in both `require` and `bonus`.

    Examples
    --------
    >>> split_words("mi/en", Lexicon.default())[["word", "required", "reason"]]
       word  required      reason
    0  mine      True
    1  mien     False  unfamiliar
    """
    table, audience = boggle(grid, lexicon, min_length, qu=qu), _checks.one_of("audience", audience, AUDIENCES)
    moves = as_moves(lexicon, require, bonus)
    by_editor = {word: "" if required else "the editor's choice" for word, required in moves.items()}
    reasons = [by_editor.get(word, why_bonus(lexicon, word, audience)) for word in table["word"]]
    table.insert(1, "reason", pd.Series(reasons, dtype=str))
    table.insert(1, "required", table["reason"] == "")
    return table.sort_values("required", ascending=False, kind="stable", ignore_index=True)


def why_bonus(lexicon: Lexicon, word: str, audience: str) -> str:
    """Why a word of the list is not required, or "" if it is."""
    if objection := lexicon.objection(word, audience):
        return f"unsuitable: {objection}"
    if not lexicon._flag("familiar", word):
        return "unfamiliar"
    if lexicon._facts.has_mark("familiar", word):
        return ""
    if (kind := lexicon.kind(word)) in ("name", "foreign word"):
        return f"a {kind}"
    by_own_scores = lexicon._facts.scale.scores is not None and lexicon.familiarity_scale != LEVEL_SCALE
    if lexicon.language != "en" or by_own_scores:
        return ""
    sort = kind or ("inflected" if lexicon._flag("inflected", word) else "plain")
    return "seldom written" if zipf(word, "en") < _LEAST_ZIPF[sort] else ""


@lru_cache(maxsize=2)
def required_words(lexicon: Lexicon, audience: str) -> frozenset[str]:
    familiar = (word for word in lexicon if lexicon._flag("familiar", word))
    return frozenset(word for word in familiar if not why_bonus(lexicon, word, audience))


def as_moves(lexicon: Lexicon, require: Names, bonus: Names) -> dict[str, bool]:
    """By word: whether the editor made it required."""
    moves = moved(require, bonus, lexicon.language)
    if absent := [word for word in moves if word not in lexicon]:
        warn(
            f"Not in {lexicon.name}, so on no board: {_checks.listed(absent)}. Check the spelling, or add to the list."
        )
    return moves


def moved(require: Names, bonus: Names, language: str) -> dict[str, bool]:
    required, spared = (
        [as_word(word, language) for word in _checks.word_list(name, words)]
        for name, words in (("require", require), ("bonus", bonus))
    )
    if both := sorted(set(required) & set(spared)):
        raise WordlabError(f"Both `require=` and `bonus=` have {_checks.listed(both)}. Keep each word in one.")
    return dict.fromkeys(required, True) | dict.fromkeys(spared, False)
