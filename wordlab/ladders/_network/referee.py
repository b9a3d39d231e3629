"""Judge a player's move or route, and say why it fails."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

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
        "too-many-changes", "rearranged", "repeated-word", "too-many-steps", "wrong-start", "wrong-target"
        or "empty".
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
    if tally.total() != rules.length:
        return Verdict("wrong-length", f"{brief(word)} has {counted(tally.total(), 'letter')}, not {rules.length}.")
    if word not in lexicon:
        return Verdict("unknown-word", f"{brief(word)} is not in the word list.")
    if rules.distinct_letters and len(tally) < rules.length:
        return Verdict("repeated-letter", f"{word!r} repeats the letter {tally.most_common(1)[0][0]}.")
    return Verdict()


def check_move(lexicon: Lexicon, rules: Rules, word: str, following: str) -> Verdict:
    for verdict in (check_word(lexicon, rules, word), check_word(lexicon, rules, following)):
        if not verdict:
            return verdict
    before, after = letters(word), letters(following)
    dropped, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
    if word == following or (before == after and not (rules.pure_anagrams and rules.move == "anagram")):
        return Verdict("same-word", f"{following!r} changes nothing.")
    if not gained and not rules.pure_anagrams:
        return Verdict("pure-anagram", f"{following!r} only rearranges {word!r}; a move must swap one letter.")
    if gained.total() > 1:
        swaps = f"{', '.join(dropped.elements())} for {', '.join(gained.elements())}"
        return Verdict(
            "too-many-changes", f"{word!r} to {following!r} swaps {gained.total()} letters ({swaps}), not one."
        )
    if gained and rules.move == "substitute" and sum(a != b for a, b in zip(before, after, strict=True)) > 1:
        return Verdict("rearranged", f"{word!r} to {following!r} moves letters; the others must stay in place.")
    return Verdict()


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
