"""What a calendar holds beside its days: its head of rules, settings and vetoes, and the steps that undo takes back."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import as_date
from wordlab._tuning.bands import as_edges
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings, as_settings
from wordlab.ladders._rules import Rules, as_rules
from wordlab.words._text import as_word, fault, language_code

HEAD = (
    "rules",
    "edges",
    "wordlist",
    "fingerprint",
    "language",
    "settings",
    "pins",
    "vetoes",
    "frozen_until",
    "approved",
    "word_edits",
    "past",
)


@dataclass(frozen=True)
class Veto:
    """A word that may not start or end a puzzle, or a pair that may not be one, in either direction.

    Attributes
    ----------
    words : tuple of str
        One word, or two in alphabetical order.
    reason : str

    Examples
    --------
    >>> from wordlab.ladders import Calendar
    >>> Calendar([]).veto("MIGHT", "overused").vetoes
    (Veto(words=('might',), reason='overused'),)
    """

    words: tuple[str, ...]
    reason: str = ""

    def __post_init__(self) -> None:
        words = [_checks.instance("A vetoed word", one, str, "'might'") for one in _checks.several("words", self.words)]
        if len(words) not in (1, 2) or len(set(words)) < len(words):
            raise WordlabError(
                f"A veto takes one word, or the two of a pair, not {_checks.brief(words)}. Veto words one at a time."
            )
        for word in words:
            if cause := fault(word):
                raise WordlabError(f"{_checks.brief(word)} is no word ({cause}). Check the spelling.")
        _checks.instance("reason", self.reason, str, "'too grim'")
        object.__setattr__(self, "words", tuple(sorted(words)))

    def __str__(self) -> str:
        subject = repr(self.words[0]) if len(self.words) == 1 else "the pair {!r} and {!r}".format(*self.words)
        return subject + (f" ({self.reason})" if self.reason else "")


def veto_words(words: object, language: str) -> tuple[str, ...]:
    return Veto(tuple(as_word(word, language) for word in _checks.word_list("words", words))).words


@dataclass(frozen=True)
class Edit:
    """One step of a calendar's history. `note` says what was done; the rest is what stood before it."""

    note: str
    _dates: tuple[dt.date, ...] = field(repr=False)  # those whose days changed
    _days: tuple[Day, ...] = field(repr=False)
    _head: Mapping[str, Any] = field(repr=False, hash=False)  # the other fields that changed, as `plain_head` has them

    def __post_init__(self) -> None:
        _checks.instance("An edit's note", self.note, str, "'Refill'")
        object.__setattr__(self, "_dates", tuple(as_date("An edit's date", date) for date in self._dates))
        head_arguments(self._head)


def _pair(words: object, language: str) -> tuple[str, ...]:
    if len(pair := sorted(as_word(word, language) for word in _checks.word_list("A pair", words))) != 2:
        raise WordlabError(f"A pair must be two words, not {_checks.brief(words)}.")
    return tuple(pair)


def checked_head(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The head among a Calendar's fields, checked and in the types that it keeps."""
    language, settings = language_code(fields["language"]), as_settings(fields["settings"])
    vetoes = (
        _checks.instance("Each veto", veto, Veto, "Veto(words, reason)")
        for veto in _checks.several("vetoes", fields["vetoes"])
    )
    return {name: fields[name] for name in HEAD} | {
        "rules": None if fields["rules"] is None else as_rules(fields["rules"]),
        "edges": None if fields["edges"] is None else as_edges(fields["edges"], settings.by),
        "language": language,
        "settings": settings,
        "pins": tuple(sorted({as_date("Each pin", date) for date in _checks.several("pins", fields["pins"])})),
        "vetoes": tuple(Veto(veto_words(veto.words, language), veto.reason) for veto in vetoes),
        "frozen_until": None if fields["frozen_until"] is None else as_date("frozen_until", fields["frozen_until"]),
        "approved": tuple(sorted({_pair(pair, language) for pair in _checks.several("approved", fields["approved"])})),
        "word_edits": json.loads(json.dumps(dict(fields["word_edits"]))),
        "past": tuple(sorted({_pair(pair, language) for pair in _checks.several("past", fields["past"])})),
    }


def plain_head(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The head among a Calendar's fields, as JSON holds it."""
    return {name: fields[name] for name in HEAD} | {
        "rules": fields["rules"] and asdict(fields["rules"]),
        "edges": None if fields["edges"] is None else list(fields["edges"]),
        "settings": fields["settings"].to_record(),
        "pins": [date.isoformat() for date in fields["pins"]],
        "vetoes": [{"words": list(veto.words), "reason": veto.reason} for veto in fields["vetoes"]],
        "frozen_until": fields["frozen_until"] and fields["frozen_until"].isoformat(),
        "approved": [list(pair) for pair in fields["approved"]],
        "past": [list(pair) for pair in fields["past"]],
    }


def head_arguments(plain: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments for Calendar, from some or all of a `plain_head`."""
    arguments = {name: value for name, value in dict(plain).items() if name in HEAD}
    if arguments.get("rules") is not None:
        arguments["rules"] = Rules(**plain["rules"])
    if "settings" in arguments:
        arguments["settings"] = Settings.from_record(plain["settings"])
    if "vetoes" in arguments:
        arguments["vetoes"] = tuple(Veto(**veto) for veto in plain["vetoes"])
    return arguments
