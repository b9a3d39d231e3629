"""Judge a player's move or route, and say why it fails."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from wordlab._checks import brief, counted
from wordlab.ladders._moves import reached
from wordlab.ladders._network.building import twins_touch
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


def check_move(lexicon: Lexicon, rules: Rules, word: str, following: str) -> Verdict:
    for verdict in (check_word(lexicon, rules, word), check_word(lexicon, rules, following)):
        if not verdict:
            return verdict
    return Verdict() if _is_move(rules, word, following, lexicon.language) else _why_not(rules, word, following)


def _is_move(rules: Rules, word: str, other: str, language: str) -> bool:
    if word != other and twins_touch(rules) and list(letters(word)) == list(letters(other)):
        return True
    return any(edit.joins(word, other) for edit in rules._edits) or any(
        other in reached(move, word, language) for move in rules._own_moves
    )


def _why_not(rules: Rules, word: str, following: str) -> Verdict:
    """Only words the refusal: the moves have decided."""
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


def check_route(lexicon: Lexicon, rules: Rules, route: list[str], start: str | None, target: str | None) -> Verdict:
    if not route:
        return Verdict("empty", "The route has no words.")
    if start is not None and route[0] != start:
        return Verdict("wrong-start", f"The route starts at {brief(route[0])}, not at {brief(start)}.", 0)
    if not (verdict := check_word(lexicon, rules, route[0])):
        return replace(verdict, step=0)
    for step, (word, following) in enumerate(pairwise(route), 1):
        if not (verdict := check_move(lexicon, rules, word, following)):
            return replace(verdict, step=step)
        if following in route[:step]:
            return Verdict("repeated-word", f"{following!r} has been used already.", step)
        if rules.step_limit is not None and step > rules.step_limit:
            reason = f"The route takes {len(route) - 1} steps, and at most {rules.step_limit} are allowed."
            return Verdict("too-many-steps", reason, step)
    if target is not None and route[-1] != target:
        return Verdict("wrong-target", f"The route ends at {brief(route[-1])}, not at {brief(target)}.", len(route) - 1)
    return Verdict()
