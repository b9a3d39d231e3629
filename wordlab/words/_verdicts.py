"""What a word list says of each word. `Lexicon` adds making, changing and saving lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import UnknownWordError, warn
from wordlab.words._facts import Facts, Words
from wordlab.words._labels import audience as _audience
from wordlab.words._labels import frequencies as _frequencies
from wordlab.words._labels import lemmas as _lemmas
from wordlab.words._labels.topics import find_topic
from wordlab.words._text import as_word, fold, letters

if TYPE_CHECKING:
    import numpy as np


class Verdicts:
    _words: tuple[str, ...]
    _facts: Facts

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and fold(word, self.language) in self._members

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(self._words)

    @property
    def name(self) -> str:
        """What panels and saved calendars call the list."""
        return self._facts.name

    @property
    def language(self) -> str:
        """The language's code."""
        return self._facts.language

    @property
    def familiarity_scale(self) -> str:
        """What `familiarity` measures, such as "100 − SCOWL level"."""
        return self._facts.scale.name

    @property
    def familiar_from(self) -> float:
        """The least `familiarity` of a familiar word."""
        return self._facts.scale.familiar_from

    def familiarity(self, word: str) -> float:
        """How well known a word is: higher is better known, and NaN is unknown."""
        return self._facts.scale.score(self._require(word), self.language)

    def is_familiar(self, word: str) -> bool:
        """Whether most players know the word."""
        return self._flag("familiar", self._require(word))

    def is_inflected(self, word: str) -> bool:
        """Whether the word is just a form of another, as TAKES and TAKEN are."""
        return self._flag("inflected", self._require(word))

    def is_blocked(self, word: str) -> bool:
        """Whether the word is never to be offered. It need not be in the list."""
        return self._flag("blocked", as_word(word, self.language))

    def suits(self, word: str, audience: str = "family") -> bool:
        """Whether wordlab may pick the word for an audience. It need not be in the list.

        "family" is readers of all ages, and "general" is a newspaper for adults. Every word suits "any", and a blocked
        word suits no other. ``edit(unblock=word)`` makes a word suit all three.

        >>> from wordlab import Lexicon
        >>> english = Lexicon.default()
        >>> english.suits("ghost"), english.suits("vodka"), english.suits("vodka", "general")
        (True, False, True)
        """
        return self.objection(word, audience) is None

    def objection(self, word: str, audience: str = "family") -> str | None:
        """Why a word does not suit an audience, such as "disease" or "a blocked word". None if it does."""
        return self._objections([as_word(word, self.language)], audience)[0]

    def kind(self, word: str) -> str | None:
        """Why a word is never a start or a target: "name", "function word" or "foreign word". None for others.

        It holds whatever the audience, unless ``edit(unblock=word)`` overrules it.

        >>> from wordlab import Lexicon
        >>> words = Lexicon(["otter", "their", "Paris"])
        >>> [words.kind(word) for word in words]
        [None, 'name', 'function word']
        """
        return self._kinds([as_word(word, self.language)])[0]

    def clash(self, first: str, second: str) -> str | None:
        """Why two words that are harmless alone should not be paired. None if they may be.

        >>> from wordlab import Lexicon
        >>> Lexicon.default().clash("crash", "pilot")
        'transport (pilot) beside harm (crash)'
        """
        return _audience.clash(as_word(first, self.language), as_word(second, self.language), self.language)

    def clashes(self, words: Words, others: Words | None = None) -> np.ndarray:
        """Whether `clash` objects, with a row for each of `words`, and a column for each of `others` or of `words`."""
        rows = [as_word(word, self.language) for word in _checks.several("words", words)]
        columns = rows if others is None else [as_word(w, self.language) for w in _checks.several("others", others)]
        return _audience.clashes(rows, columns, self.language)

    def topic(self, name: str) -> tuple[str, ...] | None:
        """The list's words about one of the bundled `topics`, the most typical first, and none blocked.

        A topic also goes by other usual names, such as "xmas". None if there is none, or the list is not English.

        >>> from wordlab import Lexicon
        >>> Lexicon.default().topic("Fruits")[:3]
        ('apple', 'banana', 'orange')
        """
        words = find_topic(as_word(name)) if self.language == "en" else None
        return None if words is None else tuple(w for w in words if w in self._members and not self._flag("blocked", w))

    def _require(self, word: object) -> str:
        folded = as_word(word, self.language)
        if folded not in self._members:
            blocked = self._blocked_words()
            near = [word for word in self._words if abs(len(word) - len(folded)) <= 1 and word not in blocked]
            hint = _checks.did_you_mean(folded, near) or " Check the spelling, or add it with lexicon.edit(add=...)."
            raise UnknownWordError(f"{brief(folded)} is not in {self.name}.{hint}")
        return folded

    def _blocked_words(self) -> frozenset[str]:
        """All that are blocked, in the list or not."""
        words = list(_audience.blocked(self.language).union(self._facts.overrides.get("blocked", ())))
        return frozenset(compress(words, self._flags("blocked", words)))

    # For the puzzle families: the answers for many words, which are in lower case already.

    def _scores(self, words: Sequence[str]) -> list[float]:
        return self._facts.scores(words)

    def _flags(self, flag: str, words: Sequence[str]) -> list[bool]:
        if flag == "familiar" and self._facts.is_unscored:
            self._warn_once(_frequencies.no_frequencies(self.language))
        return self._facts.flags(flag, words)

    def _flag(self, flag: str, word: str) -> bool:
        return self._flags(flag, [word])[0]

    def _objections(self, words: Sequence[str], audience: str) -> list[str | None]:
        return self._facts.objections(words, _checks.one_of("audience", audience, _audience.AUDIENCES))

    def _kinds(self, words: Sequence[str]) -> list[str | None]:
        if self.language != "en" and not _lemmas.has_lemmatiser():
            self._warn_once(_lemmas.NO_LEMMATISER)
        return self._facts.kinds(words)

    def _warn_once(self, message: str) -> None:
        warned = self.__dict__.setdefault("_warned", set())
        if message not in warned:
            warned.add(message)
            warn(message)

    @cached_property
    def _lengths(self) -> list[int]:
        is_plain = "".join(self._words).isascii()
        return list(map(len, self._words if is_plain else map(letters, self._words)))
