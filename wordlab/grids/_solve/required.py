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
from wordlab.words._labels.familiarity import LEVEL_SCALE
from wordlab.words._labels.frequencies import zipf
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
    words = table["word"].tolist()
    reasons = list(map(by_editor.get, words, why_bonus(lexicon, words, audience)))
    table.insert(1, "reason", pd.Series(reasons, dtype=str))
    table.insert(1, "required", table["reason"] == "")
    return table.sort_values("required", ascending=False, kind="stable", ignore_index=True)


def why_bonus(lexicon: Lexicon, words: list[str], audience: str) -> list[str]:
    """For each word of the list: why it is not required, or "" if it is."""
    by_own_scores = lexicon._facts.scale.scores is not None and lexicon.familiarity_scale != LEVEL_SCALE

    def reason(word: str, objection: str | None, is_familiar: bool, is_inflected: bool, kind: str | None) -> str:
        if objection or not is_familiar:
            return f"unsuitable: {objection}" if objection else "unfamiliar"
        if lexicon._facts.overrides.get("familiar", {}).get(word):  # marked so by the user
            return ""
        if kind in ("name", "foreign word"):
            return f"a {kind}"
        least = _LEAST_ZIPF[kind or ("inflected" if is_inflected else "plain")]
        return "seldom written" if lexicon.language == "en" and not by_own_scores and zipf(word, "en") < least else ""

    flags = (lexicon._flags(flag, words) for flag in ("familiar", "inflected"))
    return list(map(reason, words, lexicon._objections(words, audience), *flags, lexicon._kinds(words)))


@lru_cache(maxsize=2)
def required_words(lexicon: Lexicon, audience: str) -> frozenset[str]:
    familiar = list(lexicon.filter(familiar=True))
    return frozenset(
        word for word, why in zip(familiar, why_bonus(lexicon, familiar, audience), strict=True) if not why
    )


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
