"""What a lexicon knows beside its words, and how a user's edits change that."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from wordlab._checks import brief, listed, several
from wordlab._errors import WordlabError, warn
from wordlab.words._labels import audience as _audience
from wordlab.words._labels import bundled as _bundled
from wordlab.words._labels import frequencies as _frequencies
from wordlab.words._labels import lemmas as _lemmas
from wordlab.words._labels.familiarity import Scale
from wordlab.words._readers.sifting import FLAGS, Skipped
from wordlab.words._text import as_word, fault

Words = str | Iterable[str]
_EDITS = {
    "blocked": ("block", "unblock"),
    "familiar": ("familiar", "unfamiliar"),
    "inflected": ("inflected", "uninflected"),
}


class Facts(NamedTuple):
    """Lexicons made from a lexicon share its facts."""

    name: str
    language: str
    scale: Scale
    overrides: Mapping[str, Mapping[str, bool]]  # flag -> word -> the user's verdict
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    edits: Mapping[str, frozenset[str]] = {}  # by the argument of `Lexicon.edit`

    # These take many words at once, in lower case, since a graph asks about thousands.

    def scores(self, words: Sequence[str]) -> list[float]:
        return [self.scale.score(word, self.language) for word in words]

    def flags(self, flag: str, words: Sequence[str]) -> list[bool]:
        """The user's verdict on each word, or else the bundled one."""
        if flag == "familiar":
            found = [True] * len(words) if self.is_unscored else self.scale.are_familiar(words, self.language)
        elif flag == "inflected":
            found = _lemmas.are_inflected(words, self.language)
        else:
            found = list(map((_audience.blocked(self.language) if flag == "blocked" else ()).__contains__, words))
        verdicts = self.overrides.get(flag)
        return list(map(verdicts.get, words, found)) if verdicts else found

    def objections(self, words: Sequence[str], audience: str) -> list[str | None]:
        found = self._unless_allowed(words, _audience.objections(words, self.language, audience))
        blocked = zip(found, self.flags("blocked", words), strict=True)
        return found if audience == "any" else ["a blocked word" if is_blocked else why for why, is_blocked in blocked]

    def kinds(self, words: Sequence[str]) -> list[str | None]:
        found = zip(_lemmas.kinds(words, self.language), self.flags("proper_noun", words), strict=True)
        return self._unless_allowed(words, ["name" if is_name else kind for kind, is_name in found])

    def _unless_allowed(self, words: Sequence[str], reasons: list[str | None]) -> list[str | None]:
        allowed = self.overrides.get("always_allowed", {})
        return [None if reason and allowed.get(word) else reason for word, reason in zip(words, reasons, strict=True)]

    def rows(self, words: Sequence[str]) -> list[list[object]]:
        """What a saved list says of each word: its familiarity, yes or no for each flag, and yes for each mark."""
        scores = [None if math.isnan(score) else score for score in self.scores(words)]
        flags = [["yes" if verdict else "no" for verdict in self.flags(flag, words)] for flag in FLAGS]
        names = self.flags("proper_noun", words)
        # Allowing a word that no label holds back changes nothing.
        allowed = [word for word, mark in self.overrides.get("always_allowed", {}).items() if mark]
        before = self._replace(overrides={**self.overrides, "always_allowed": {}})
        lifted = {word for word in allowed if before.objections([word], "family")[0] or before.kinds([word])[0]}
        marks = [["yes" if mark else None for mark in column] for column in (names, map(lifted.__contains__, words))]
        return list(map(list, zip(words, scores, *flags, *marks, strict=True)))

    @property
    def is_unscored(self) -> bool:
        return self.scale.scores is None and not _frequencies.has_frequencies(self.language)

    def gaps(self) -> list[str]:
        """Notes on what is not known for the language."""
        notes = []
        if not _audience.has_labels(self.language):
            few = "Few" if _bundled.blocked(self.language) or self.overrides.get("blocked") else "No"
            notes.append(
                f"{few} words are blocked in this language, apart from English ones, and none is labelled for an "
                "audience. Read what is picked before you print it, and add words with edit(block=...)."
            )
        if not _lemmas.has_lemmas(self.language) and not self.overrides.get("inflected"):
            unmarked = "No forms are marked as inflected in this language. Mark some with edit(inflected=...)."
            notes.append(unmarked if _lemmas.has_lemmatiser() else _lemmas.NO_LEMMATISER)
        return notes


def edited(members: frozenset[str], facts: Facts, **edits: Words) -> tuple[frozenset[str], Facts]:
    """The words and the facts after the arguments of `Lexicon.edit`."""
    added, removed = _opposites(edits, "add", "remove", facts.language)
    words, absent = (members | added) - removed, removed - members
    overrides = {flag: dict(verdicts) for flag, verdicts in facts.overrides.items()}
    record = defaultdict(frozenset[str], facts.edits)
    # Taking back an earlier addition or removal leaves no trace.
    record["add"], record["remove"] = (
        (record["add"] - removed) | (added - members - record["remove"]),
        (record["remove"] - added) | ((removed & members) - record["add"]),
    )
    for flag, (yes, no) in _EDITS.items():
        marked, cleared = _opposites(edits, yes, no, facts.language)
        overrides.setdefault(flag, {}).update(dict.fromkeys(marked, True) | dict.fromkeys(cleared, False))
        if flag == "blocked":
            gone = set()
            allowed = overrides.setdefault("always_allowed", {})
            allowed.update(dict.fromkeys(marked, False) | dict.fromkeys(cleared, True))
        else:
            absent |= (marked | cleared) - words
            gone = ((marked | cleared) - words) | removed
        record[yes], record[no] = ((record[yes] | marked) - cleared - gone, (record[no] | cleared) - marked - gone)
    if absent:
        warn(f"Not in {facts.name}, so nothing changed for: {listed(sorted(absent))}.")
    name = f"{facts.name.removesuffix(', edited')}, edited"
    return words, facts._replace(name=name, overrides=overrides, edits=dict(record))


def _opposites(edits: Mapping[str, Words], yes: str, no: str, language: str) -> tuple[set[str], set[str]]:
    marked, cleared = ({as_word(word, language) for word in several(name, edits[name])} for name in (yes, no))
    for word in sorted(marked):
        if reason := fault(word):
            raise WordlabError(f"{brief(word)} in {yes}= is no word: {reason}. Give a list of words.")
    if both := marked & cleared:
        raise WordlabError(f"Both {yes}= and {no}= name {listed(sorted(both))}. Keep each word in one of them.")
    return marked, cleared
