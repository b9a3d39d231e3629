"""Which of a board's words a player must find, and which are a bonus."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab.grids._board.grid import GridLike
from wordlab.grids._solve.boggle import boggle
from wordlab.words import AUDIENCES, Lexicon
from wordlab.words._labels.audience import vouch
from wordlab.words._labels.bundled import SPELLINGS, english_forms, english_lemmas, sections
from wordlab.words._labels.familiarity import LEVEL_SCALE
from wordlab.words._labels.frequencies import zipf
from wordlab.words._text import as_word

Names = str | Iterable[str]
_ENDINGS = ("s", "ed", "ing")  # of the plain forms
# The least Zipf frequency of a required English word. A player who knows RARE will not think of RARED, nor of ERGO.
_LEAST_ZIPF, _LEAST_FUNCTION_ZIPF = 2.0, 3.1


def split_words(
    grid: GridLike,
    lexicon: Lexicon,
    min_length: int = 4,
    *,
    qu: bool = True,
    accents: bool = True,
    audience: str = "family",
    spelling: str = "american",
    require: Names = (),
    bonus: Names = (),
) -> pd.DataFrame:
    """A board's words as `boggle` gives them: first those that a player must find, then the bonus, with the reason.

    A required word is familiar, suits the `audience`, and is no name or foreign word. In English it is also in the
    game's `spelling`, "american" or "british", and no slang or part of a word. Its forms in -s, -ed and -ing go with
    it, unless hardly anyone writes them. `require` and `bonus` move words across, each with those forms.

    >>> split_words("mi/en", Lexicon.default())[["word", "required", "reason"]]
       word  required      reason
    0  mine      True
    1  mien     False  unfamiliar
    """
    table = boggle(grid, lexicon, min_length, qu=qu, accents=accents)
    vouch(lexicon.language, _checks.one_of("audience", audience, AUDIENCES))
    moves = with_forms(as_moves(lexicon, require, bonus), lexicon)
    by_editor = {word: "" if required else "the editor's choice" for word, required in moves.items()}
    words = table["word"].tolist()
    reasons = list(map(by_editor.get, words, why_bonus(lexicon, words, audience, spelling)))
    table.insert(1, "reason", pd.Series(reasons, dtype=str))
    table.insert(1, "required", table["reason"] == "")
    return table.sort_values("required", ascending=False, kind="stable", ignore_index=True)


def why_bonus(lexicon: Lexicon, words: list[str], audience: str, spelling: str) -> list[str]:
    """For each word of the list: why it is not required, or "" if it is."""
    others = lexicon._other_spellings(_checks.one_of("spelling", spelling, SPELLINGS))
    is_english, marked = lexicon.language == "en", lexicon._facts.overrides.get("familiar", {})
    by_own_scores = lexicon._facts.scale.scores is not None and lexicon.familiarity_scale != LEVEL_SCALE
    labels = {word: label for label, listed in sections("english/bonus").items() for word in listed if is_english}
    stems = stems_of(words, lexicon)

    def reason(word: str, objection: str | None, is_familiar: bool, kind: str | None) -> str:
        if objection or not is_familiar:
            return f"unsuitable: {objection}" if objection else "unfamiliar"
        if word in others:
            return f"not {spelling.title()} spelling"
        if marked.get(word):  # by the user
            return ""
        if word in labels or kind in ("name", "foreign word"):
            return labels.get(word, f"a {kind}")
        least = _LEAST_FUNCTION_ZIPF if kind and word not in stems else _LEAST_ZIPF
        return "seldom written" if is_english and not by_own_scores and zipf(word, "en") < least else ""

    every = list({*words, *stems.values()})
    verdicts = lexicon._objections(every, audience), lexicon._flags("familiar", every), lexicon._kinds(every)
    own = dict(zip(every, map(reason, every, *verdicts), strict=True))
    return [
        own[word] or (f"a form of {stems[word]}" if word in stems and own[stems[word]] and not marked.get(word) else "")
        for word in words
    ]


def stems_of(words: list[str], lexicon: Lexicon) -> dict[str, str]:
    """For those that are plain forms of a word in the list, that word. Only English forms are known."""
    lemmas = zip(words, english_lemmas(words), strict=True) if lexicon.language == "en" else ()
    return {word: lemma for word, lemma in lemmas if word.endswith(_ENDINGS) and lemma in lexicon._members}


def with_forms(moves: dict[str, bool], lexicon: Lexicon) -> dict[str, bool]:
    """The editor's moves, and the same for each word's plain forms. None is required that is unfit for a family."""
    stems = stems_of(english_forms(moves), lexicon) if moves else {}
    follow = (form for form, stem in stems.items() if form in lexicon and (not moves[stem] or lexicon.suits(form)))
    return {form: moves[stems[form]] for form in follow} | moves


@lru_cache(maxsize=2)
def required_words(lexicon: Lexicon, audience: str, spelling: str) -> frozenset[str]:
    familiar = list(lexicon.filter(familiar=True))
    reasons = why_bonus(lexicon, familiar, audience, spelling)
    return frozenset(word for word, why in zip(familiar, reasons, strict=True) if not why)


def stray_forms(required: set[str], lexicon: Lexicon) -> set[str]:
    """The plain forms of required words that are not required themselves, and so would break a player's rule."""
    if lexicon.language != "en":
        return set()
    plurals = [word + "s" for word in required if word + "s" in lexicon._members]
    forms = {*stems_of(english_forms(required), lexicon), *compress(plurals, lexicon._flags("inflected", plurals))}
    return (forms & lexicon._members) - required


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
