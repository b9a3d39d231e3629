"""The Lexicon: an immutable word list that knows which words are familiar, inflected or blocked."""

from __future__ import annotations

import hashlib
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import UnknownWordError, WordlabError, warn
from wordlab._files.source import FileLike, as_path, read_source
from wordlab._files.write import csv_text, write_text
from wordlab.words import _bundled, _familiarity
from wordlab.words._familiarity import Scale
from wordlab.words._sifting import Skipped, report_skipped, sift
from wordlab.words._text import as_word, fault, fold, language_code, letters
from wordlab.words._word_files import FLAGS, FORMAT_VERSION, Options, file_facts, read_word_file

if TYPE_CHECKING:
    import pandas as pd

Words = str | Iterable[str]


class _Facts(NamedTuple):
    """All that a lexicon knows beside its words. Lexicons made from it share this."""

    name: str
    language: str
    scale: Scale
    overrides: Mapping[str, Mapping[str, bool]]  # flag -> word -> the user's verdict
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()


class Lexicon:
    """An immutable word list, in lower case and sorted.

    Parameters
    ----------
    words : iterable of str
        Words in any case and alphabet. Entries that are not all letters are listed in `skipped`.
    language : str, optional
        A code such as "de"; the default is "en". It chooses the rules of case, the frequencies and the blocked words.
    name : str, optional
        What panels and saved calendars call the list.

    See Also
    --------
    Lexicon.default, Lexicon.load

    Examples
    --------
    >>> lexicon = Lexicon(["Otter", "STOAT", "otters", "mink"])
    >>> len(lexicon), "otter" in lexicon
    (4, True)
    >>> list(lexicon.filter(length=range(5, 7), inflected=False))
    ['otter', 'stoat']
    """

    _words: tuple[str, ...]
    _facts: _Facts

    def __init__(self, words: Iterable[str], language: str | None = None, *, name: str | None = None) -> None:
        if isinstance(words, Lexicon) and language in (None, words.language):
            self._words, self._facts = words._words, words._facts._replace(name=str(name or words.name))
            return
        if isinstance(words, str | bytes | os.PathLike) or not isinstance(words, Iterable):
            raise WordlabError(
                f"Lexicon() takes a list of words, not {brief(words)}. For a file, use Lexicon.load(path)."
            )
        if hasattr(words, "columns"):
            raise WordlabError("Lexicon() takes one column of a table, such as Lexicon(table['word']).")
        language = language_code(language or "en")
        found, skipped = sift(enumerate(words, 1), language)
        self._settle(
            found, _Facts(str(name or "your words"), language, _familiarity.wordfreq_scale(), {}, tuple(skipped))
        )

    def _settle(self, words: Iterable[str], facts: _Facts) -> None:
        self._words, self._facts = tuple(sorted(words)), facts
        lost = [entry for entry in facts.skipped if entry.is_loss]
        report_skipped(facts.name, len(self._words), len(lost), lost)

    def _derive(self, words: Iterable[str], facts: _Facts | None = None) -> Lexicon:
        return _assemble(tuple(sorted(words)), facts or self._facts)

    @staticmethod
    def default(level: int = 70) -> Lexicon:
        """The bundled English, American and British, from SCOWL.

        Parameters
        ----------
        level : int
            The rarest SCOWL level to accept, from 10 to 80. Words up to level 35 are familiar.

        Examples
        --------
        >>> "zarf" in Lexicon.default(level=35), "zarf" in Lexicon.default(level=80)
        (False, True)
        """
        return _english(_checks.whole_number("level", level, _bundled.LEVELS[0], _bundled.LEVELS[-1]))

    @classmethod
    def load(
        cls,
        path: FileLike,
        language: str | None = None,
        *,
        column: str | int | None = None,
        familiarity: str | int | None = None,
        familiar_from: float | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Lexicon:
        """Read a word list: text, CSV, JSON, xlsx or Hunspell's .dic, gzipped or not.

        Columns named familiar, inflected or blocked, holding yes or no, set those flags.

        Parameters
        ----------
        path : path or open file
        language : str, optional
            A code such as "de". The default is "en", or the language that `save` wrote into the file.
        column : str or int, optional
            The name or 0-based position of the column of words, where that is unclear. "*" takes every cell.
        familiarity : str or int, optional
            The column that says how well known each word is, or "wordfreq". The default is a column
            named familiarity, zipf, level, frequency, freq, count, occurrences or rank, and else wordfreq.
        familiar_from : float, optional
            The least `familiarity` of a familiar word. See `with_familiarity`.
        encoding : str, optional
            Needed only where a file is neither Unicode nor in the language's Windows code page.
        sheet : str, optional
            The sheet to read, where a workbook has several.

        Examples
        --------
        >>> import io
        >>> lexicon = Lexicon.load(io.StringIO("Wort;Zipf\\nStraße;5,2\\nZaum;2,6"), language="de")
        >>> list(lexicon), list(lexicon.filter(familiar=True))
        (['straße', 'zaum'], ['straße'])
        """
        source = read_source(path)
        file = read_word_file(source, Options(language_code(language or "en"), column, familiarity, encoding, sheet))
        saved = file.saved or {}
        stated = language or saved.get("language")
        language = language_code(stated or "en")
        rows, skipped = sift(file.entries, language)
        scale, overrides = file_facts(file, rows, language, own_scale=familiarity is not None)
        if familiar_from is not None:
            scale = scale._replace(familiar_from=_checks.real_number("familiar_from", familiar_from))
        lexicon = cls.__new__(cls)
        all_skipped = tuple(sorted([*file.skipped, *skipped]))
        lexicon._settle(rows, _Facts(source.name, language, scale, overrides, all_skipped, tuple(file.notes)))
        if source.suffix == ".dic":
            warn(file.notes[-1])
        if not stated and _looks_foreign(lexicon._words):
            warn(
                f"{source.name} was read as English, but few of its words are. Familiarity and blocked words "
                "depend on the language, so name it, as in language='de'."
            )
        return lexicon

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the words, their familiarity and their flags to a CSV file that `load` reads."""
        if as_path(path).suffix.lower() != ".csv":
            raise WordlabError(f"A word list is saved as CSV. End the name {brief(str(path))} in .csv.")
        rows: list[list[object]] = []
        for word in self._words:
            score, flags = self._score(word), ("yes" if self._flag(flag, word) else "no" for flag in FLAGS)
            rows.append([word, None if math.isnan(score) else score, *flags])
        if not rows:
            raise WordlabError("The word list is empty, so there is nothing to save. Loosen the filter that made it.")
        blocks = self._facts.overrides.get("blocked", {})
        whole_list = {
            "language": self.language,
            "scale": self.familiarity_scale,
            "familiar_from": self.familiar_from,
            "also_blocked": " ".join(sorted(word for word in blocks if blocks[word] and word not in self._members)),
            "format_version": FORMAT_VERSION,
        }
        for row in rows:
            row += whole_list.values() if row is rows[0] else [None] * len(whole_list)
        write_text(path, csv_text(["word", "familiarity", *FLAGS, *whole_list], rows))

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and fold(word, self.language) in self._members

    def __repr__(self) -> str:
        skipped = f", {len(self._facts.skipped):,} skipped" if self._facts.skipped else ""
        return f"<Lexicon: {self.name}, {counted(len(self), 'word')}, language {self.language}{skipped}>"

    def __reduce__(self) -> tuple[Callable[..., Lexicon], tuple[object, ...]]:
        return _assemble, (self._words, self._facts)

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
    def fingerprint(self) -> str:
        """A digest of the words alone: lists with the same fingerprint give the same route counts."""
        return self._digest

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256("\n".join(self._words).encode()).hexdigest()[:16]

    @property
    def skipped(self) -> pd.DataFrame:
        """The entries that did not become words: line, text and reason."""
        import pandas as pd

        return pd.DataFrame(self._facts.skipped, columns=list(Skipped._fields))

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed in reading the list, and what is not known for its language."""
        notes = list(self._facts.notes)
        if not _bundled.blocked(self.language) and not self._facts.overrides.get("blocked"):
            notes.append("No words are blocked in this language. Add some with edit(block=...).")
        elif self.language != "en":
            notes.append(
                "The blocked words of this language are few, and lack most inflections. Add to them with edit()."
            )
        if self.language != "en" and not self._facts.overrides.get("inflected"):
            notes.append("No forms are marked as inflected in this language. Mark some with edit(inflected=...).")
        return tuple(notes)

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
        return self._score(self._require(word))

    def is_familiar(self, word: str) -> bool:
        """Whether most players know the word."""
        return self._flag("familiar", self._require(word))

    def is_inflected(self, word: str) -> bool:
        """Whether the word is just a form of another, as TAKES and TAKEN are."""
        return self._flag("inflected", self._require(word))

    def is_blocked(self, word: str) -> bool:
        """Whether the word is never to be offered. It need not be in the list."""
        return self._flag("blocked", as_word(word, self.language))

    def _require(self, word: object) -> str:
        folded = as_word(word, self.language)
        if folded not in self._members:
            near = (w for w in self._words if abs(len(w) - len(folded)) <= 1 and not self._flag("blocked", w))
            hint = _checks.did_you_mean(folded, near) or " Check the spelling, or add it with lexicon.edit(add=...)."
            raise UnknownWordError(f"{brief(folded)} is not in {self.name}.{hint}")
        return folded

    def _blocked_words(self) -> frozenset[str]:
        """All that are blocked, in the list or not."""
        words = _bundled.blocked(self.language).union(self._facts.overrides.get("blocked", ()))
        return frozenset(word for word in words if self._flag("blocked", word))

    def _score(self, word: str) -> float:
        return self._facts.scale.score(word, self.language)

    @cached_property
    def _unscored(self) -> bool:
        unscored = self._facts.scale.scores is None and not _familiarity.has_frequencies(self.language)
        if unscored:
            _familiarity.warn_no_frequencies(self.language)
        return unscored

    def _flag(self, flag: str, word: str) -> bool:
        verdicts = self._facts.overrides.get(flag)
        if verdicts and word in verdicts:
            return verdicts[word]
        if flag == "familiar":
            return self._score(word) >= self.familiar_from or self._unscored
        return word in (_bundled.lemmas(self.language) if flag == "inflected" else _bundled.blocked(self.language))

    def to_frame(self) -> pd.DataFrame:
        """One row a word: word, length, familiarity, familiar, inflected, blocked and lemma.

        The bundled English also has each word's SCOWL level.
        """
        import pandas as pd

        words, lemmas = self._words, _bundled.lemmas(self.language)
        frame = pd.DataFrame({"word": pd.Series(words, dtype=str), "length": [len(letters(w)) for w in words]})
        frame["familiarity"] = pd.Series(map(self._score, words), dtype=float)
        if self.familiarity_scale == _familiarity.LEVEL_SCALE:
            frame.insert(2, "level", (100 - frame["familiarity"]).round().astype("Int64"))
        for flag in FLAGS:
            frame[flag] = pd.Series([self._flag(flag, word) for word in words], dtype=bool)
        frame["lemma"] = [
            lemmas.get(w) if inflected else w for w, inflected in zip(words, frame["inflected"], strict=True)
        ]
        return frame

    def filter(
        self,
        keep: Callable[[str], object] | None = None,
        *,
        length: int | Iterable[int] | None = None,
        familiar: bool | None = None,
        inflected: bool | None = None,
        blocked: bool | None = None,
        distinct_letters: bool | None = None,
    ) -> Lexicon:
        """A new lexicon of the words that pass every test given. It may be empty.

        Parameters
        ----------
        keep : callable, optional
            Your own test of a word.
        length : int or iterable of int, optional
        familiar, inflected, blocked, distinct_letters : bool, optional
            True keeps only such words, and False only the others.

        Examples
        --------
        >>> list(Lexicon.default().filter(lambda word: word.startswith("zeb"), length=5, familiar=True))
        ['zebra']
        """
        words: Iterable[str] = self._words
        if length is not None:
            lengths = {_checks.whole_number("length", n, 1) for n in _checks.several("length", length)}
            words = [word for word in words if len(letters(word)) in lengths]
        if distinct_letters is not None:
            wanted = _checks.flag("distinct_letters", distinct_letters)
            words = [word for word in words if (len(set(letters(word))) == len(letters(word))) == wanted]
        for flag, verdict in zip(FLAGS, (familiar, inflected, blocked), strict=True):
            if verdict is not None:
                wanted = _checks.flag(flag, verdict)
                words = [word for word in words if self._flag(flag, word) == wanted]
        if keep is not None:
            if not callable(keep):
                raise WordlabError(f"filter() takes a function or named tests such as length=5, not {brief(keep)}.")
            words = [word for word in words if keep(word)]
        return self._derive(words)

    def edit(
        self,
        *,
        add: Words = (),
        remove: Words = (),
        block: Words = (),
        unblock: Words = (),
        familiar: Words = (),
        unfamiliar: Words = (),
        inflected: Words = (),
        uninflected: Words = (),
    ) -> Lexicon:
        """A new lexicon with words added, removed or flagged otherwise.

        Each argument is one word or any number, such as a list or another Lexicon. A word added to a
        list with levels or a frequency column is unfamiliar until you also name it in `familiar`.

        Examples
        --------
        >>> mine = Lexicon.default().edit(add="yeets", block=["death", "dying"], unblock="escort")
        >>> "yeets" in mine, mine.is_blocked("death"), mine.is_blocked("escort")
        (True, True, False)
        """
        added, removed = self._opposites(("add", add), ("remove", remove))
        words = (self._members | added) - removed
        absent = removed - self._members
        overrides = {flag: dict(verdicts) for flag, verdicts in self._facts.overrides.items()}
        for flag, yes, no in [
            ("blocked", ("block", block), ("unblock", unblock)),
            ("familiar", ("familiar", familiar), ("unfamiliar", unfamiliar)),
            ("inflected", ("inflected", inflected), ("uninflected", uninflected)),
        ]:
            marked, cleared = self._opposites(yes, no)
            overrides.setdefault(flag, {}).update(dict.fromkeys(marked, True) | dict.fromkeys(cleared, False))
            if flag != "blocked":
                absent |= (marked | cleared) - words
        if absent:
            warn(f"Not in {self.name}, so nothing changed for: {listed(sorted(absent))}.")
        name = self.name if self.name.endswith(", edited") else f"{self.name}, edited"
        return self._derive(words, self._facts._replace(name=name, overrides=overrides))

    def _opposites(self, *arguments: tuple[str, Words]) -> list[set[str]]:
        groups = [{as_word(word, self.language) for word in _checks.several(*argument)} for argument in arguments]
        for word in sorted(groups[0]):
            if reason := fault(word):
                raise WordlabError(f"{brief(word)} in {arguments[0][0]}= is no word: {reason}. Give a list of words.")
        if both := groups[0] & groups[1]:
            names = " and ".join(f"{name}=" for name, _ in arguments)
            raise WordlabError(f"Both {names} name {listed(sorted(both))}. Keep each word in one of them.")
        return groups

    def with_familiarity(
        self, scores: str | Mapping[str, float] | None = None, *, familiar_from: float | None = None
    ) -> Lexicon:
        """A new lexicon with another measure of familiarity, or another threshold.

        Parameters
        ----------
        scores : "wordfreq", or a dict or Series from word to number, optional
            Higher is better known. The default keeps the present scores. Words marked familiar or
            unfamiliar one by one keep that mark.
        familiar_from : float, optional
            The least score of a familiar word. The default is 3 for Zipf frequencies, 65 for levels
            (level 35), and for other numbers the score that the best-known third reaches.

        Examples
        --------
        >>> strict = Lexicon.default().with_familiarity("wordfreq", familiar_from=4)
        >>> strict.is_familiar("house"), strict.is_familiar("otter")
        (True, False)
        """
        scale = self._facts.scale
        if isinstance(scores, str):
            _checks.one_of("scores", scores, ["wordfreq"])
            scale = _familiarity.wordfreq_scale()
        elif scores is not None:
            if not hasattr(scores, "items") or hasattr(scores, "columns"):
                raise WordlabError(
                    "scores must be 'wordfreq', a dict from word to number, or a column that is indexed by word, "
                    "such as table.set_index('word')['count']."
                )
            given = (scores.dropna() if hasattr(scores, "dropna") else scores).items()
            known = ((word, score) for word, score in given if score is not None and score == score)
            values = ((as_word(w, self.language), _checks.real_number(f"The score of {w!r}", s)) for w, s in known)
            scale = _familiarity.column_scale("your scores", values)
        if familiar_from is not None:
            scale = scale._replace(familiar_from=_checks.real_number("familiar_from", familiar_from))
        return self._derive(self._words, self._facts._replace(scale=scale))


def _looks_foreign(words: tuple[str, ...]) -> bool:
    sample = words[:: 1 + len(words) // 1000]
    return len(sample) >= 200 and 4 * len(Lexicon.default()._members.intersection(sample)) < len(sample)


def _assemble(words: tuple[str, ...], facts: _Facts) -> Lexicon:
    lexicon = Lexicon.__new__(Lexicon)
    lexicon._words, lexicon._facts = words, facts
    return lexicon


@cache
def _english(level: int) -> Lexicon:
    levels = _bundled.levels(level)
    facts = _Facts(f"bundled English (level {level})", "en", _familiarity.level_scale(levels), {})
    return _assemble(tuple(sorted(levels)), facts)
