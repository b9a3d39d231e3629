"""Why a word is not in play, or a move is refused."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from wordlab._checks import brief, counted
from wordlab.ladders._rules import Rules
from wordlab.words import Lexicon
from wordlab.words._text import letters


@dataclass(frozen=True)
class Verdict:
    """True if the move or route is allowed.

    Attributes
    ----------
    kind : str
        "ok", or the fault: "wrong-length", "repeated-letter", "unknown-word", "same-word", "pure-anagram",
        "too-many-changes", "rearranged", "not-a-move", "repeated-word", "too-many-steps", "wrong-start",
        "wrong-target" or "empty".
    reason : str
        The same in a sentence for the player.
    step : int or None
        In a route, the position of the word at fault; the first is 0.
    """

    kind: str = "ok"
    reason: str = "Allowed."
    step: int | None = None

    def __bool__(self) -> bool:
        return self.kind == "ok"


def check_word(lexicon: Lexicon, rules: Rules, word: str) -> Verdict:
    tally = Counter(letters(word))
    if tally.total() not in rules.lengths:
        return Verdict("wrong-length", f"{brief(word)} has {counted(tally.total(), 'letter')}, not {rules._letters}.")
    if word not in lexicon:
        return Verdict("unknown-word", f"{brief(word)} is not in the word list.")
    if rules.distinct_letters and len(tally) < tally.total():
        return Verdict("repeated-letter", f"{word!r} repeats the letter {tally.most_common(1)[0][0]}.")
    return Verdict()


def why_no_move(rules: Rules, word: str, following: str) -> Verdict:
    """For two words in play that the graph does not link."""
    before, after = letters(word), letters(following)
    dropped, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
    if list(before) == list(after):
        return Verdict("same-word", f"{following!r} changes nothing.")
    if len(before) != len(after) or rules._own_moves or rules.move == "add-drop":
        return Verdict("not-a-move", f"{word!r} to {following!r} is no move. A move {rules._a_move}.")
    if not gained:
        return Verdict("pure-anagram", f"{following!r} only rearranges {word!r}; a move must swap one letter.")
    if gained.total() > 1:
        swaps = f"{', '.join(dropped.elements())} for {', '.join(gained.elements())}"
        return Verdict(
            "too-many-changes", f"{word!r} to {following!r} swaps {gained.total()} letters ({swaps}), not one."
        )
    return Verdict("rearranged", f"{word!r} to {following!r} moves letters; the others must stay in place.")
