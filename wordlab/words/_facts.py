"""What a lexicon knows beside its words, and how a user's edits change that."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wordlab._checks import brief, listed, several
from wordlab._errors import WordlabError, warn
from wordlab.words import _bundled, _lemmas
from wordlab.words._familiarity import Scale
from wordlab.words._readers.sifting import Skipped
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

    def has_mark(self, mark: str, word: str) -> bool:
        return self.overrides.get(mark, {}).get(word, False)

    def gaps(self) -> list[str]:
        """Notes on what is not known for the language."""
        notes = []
        if not _bundled.sections(f"audience/{self.language}"):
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
    for flag, (yes, no) in _EDITS.items():
        marked, cleared = _opposites(edits, yes, no, facts.language)
        overrides.setdefault(flag, {}).update(dict.fromkeys(marked, True) | dict.fromkeys(cleared, False))
        if flag != "blocked":
            absent |= (marked | cleared) - words
    blocked, unblocked = _opposites(edits, "block", "unblock", facts.language)
    overrides.setdefault("always_allowed", {}).update(dict.fromkeys(blocked, False) | dict.fromkeys(unblocked, True))
    if absent:
        warn(f"Not in {facts.name}, so nothing changed for: {listed(sorted(absent))}.")
    return words, facts._replace(name=f"{facts.name.removesuffix(', edited')}, edited", overrides=overrides)


def _opposites(edits: Mapping[str, Words], yes: str, no: str, language: str) -> tuple[set[str], set[str]]:
    marked, cleared = ({as_word(word, language) for word in several(name, edits[name])} for name in (yes, no))
    for word in sorted(marked):
        if reason := fault(word):
            raise WordlabError(f"{brief(word)} in {yes}= is no word: {reason}. Give a list of words.")
    if both := marked & cleared:
        raise WordlabError(f"Both {yes}= and {no}= name {listed(sorted(both))}. Keep each word in one of them.")
    return marked, cleared
