"""The Lexicon: an immutable word list, and the ways to make, change and save one."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import compress
from operator import not_
from typing import TYPE_CHECKING

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._errors import WordlabError, warn
from wordlab._files.source import FileLike, read_source
from wordlab.words._facts import Facts, Words, edited
from wordlab.words._labels import bundled as _bundled
from wordlab.words._labels import familiarity as _familiarity
from wordlab.words._labels import lemmas as _lemmas
from wordlab.words._labels.languages import likely_language
from wordlab.words._readers.sifting import FLAGS, Skipped, capitalised_names, report_skipped, sift
from wordlab.words._text import language_code, letters
from wordlab.words._verdicts import Verdicts

if TYPE_CHECKING:
    import pandas as pd

_FOREIGN = 0.03  # the share of a long list that gives its language away


class Lexicon(Verdicts):
    """An immutable word list, in lower case and sorted. `Lexicon.default` and `Lexicon.load` give one too.

    The words come in any case and alphabet, and entries that are not all letters are listed in `skipped`. The
    `language` is a code such as "de", and "en" by default. It chooses the rules of case, the frequencies and the
    blocked words. Two lists are equal if they have the same words, language, familiarity and flags, under any name.

    >>> lexicon = Lexicon(["Otter", "STOAT", "otters", "mink"])
    >>> len(lexicon), "otter" in lexicon
    (4, True)
    >>> list(lexicon.filter(length=range(5, 7), inflected=False))
    ['otter', 'stoat']
    """

    def __init__(self, words: Iterable[str], language: str | None = None, *, name: str | None = None) -> None:
        if isinstance(words, Lexicon) and language in (None, words.language):
            self._words, self._facts = words._words, words._facts._replace(name=str(name or words.name))
            return
        if isinstance(words, str | bytes | os.PathLike) or not isinstance(words, Iterable):
            raise WordlabError(
                f"Lexicon() takes a list of words, not {brief(words)}. For a file or pasted lines, use Lexicon.load()."
            )
        if hasattr(words, "columns"):
            raise WordlabError("Lexicon() takes one column of a table, such as Lexicon(table['word']).")
        language = language_code(language or "en")
        entries, scale = list(words), _familiarity.wordfreq_scale(refined=True)
        found, skipped = sift(enumerate(entries, 1), language)
        names = capitalised_names([entry for entry in entries if isinstance(entry, str)], language)
        self._settle(found, Facts(str(name or "your words"), language, scale, {"proper_noun": names}, tuple(skipped)))

    def _settle(self, words: Iterable[str], facts: Facts) -> None:
        self._words, self._facts = tuple(sorted(words)), facts
        lost = [entry for entry in facts.skipped if entry.is_loss]
        report_skipped(facts.name, len(self._words), len(lost), lost)

    def _derive(self, words: Iterable[str], facts: Facts | None = None) -> Lexicon:
        return _assemble(tuple(sorted(words)), facts or self._facts)

    @staticmethod
    def default(level: int = 70) -> Lexicon:
        """The bundled English, American and British, from SCOWL. Its rarest `level` can be from 10 to 80.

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
        """Read a word list: text, CSV, JSON, xlsx, a JavaScript array, or Hunspell's .dic with its .aff beside it.

        Columns named familiar, inflected or blocked, holding yes or no, set those flags.

        Parameters
        ----------
        language : str, optional
            A code such as "de". The default is the one that `save` wrote, a guess for a long foreign list, or "en".
        column : str or int, optional
            The name or 0-based position of the column of words, where that is unclear. "*" takes every cell.
            In a script with several arrays, the name of one.
        familiarity : str or int, optional
            The column that says how well known each word is, or "wordfreq". The default is a column
            named familiarity, zipf, level, frequency, freq, count, rank or the like, and else wordfreq.
        familiar_from : float, optional
            The least `familiarity` of a familiar word. See `with_familiarity`.
        encoding : str, optional
            Needed only where a file is neither Unicode nor in the language's Windows code page.

        Examples
        --------
        >>> import io
        >>> lexicon = Lexicon.load(io.StringIO("Wort;Zipf\\nStraße;5,2\\nZaum;2,6"), language="de")
        >>> list(lexicon), list(lexicon.filter(familiar=True))
        (['straße', 'zaum'], ['straße'])
        """
        from wordlab.words._lexicon_files import Options, read  # the readers load on first use

        source, lexicon = read_source(path), cls.__new__(cls)
        options = Options(language_code(language or "en"), column, familiarity, encoding, sheet)
        words, facts, stated = read(source, language, options)
        if not stated and _looks_foreign(sample := list(words)[:: 1 + len(words) // 1000]):
            # Under English labels, a foreign list's obscenities would pass for family words.
            guess = likely_language(frozenset(sample), _FOREIGN)
            if guess != "en":
                words, facts, _ = read(source, guess, options._replace(language=guess))
            warn(
                f"Many words of {source.name} are not English, and it was read in the language {guess!r}. "
                "Familiarity and blocked words depend on that, so name the right one in `language=`."
            )
        lexicon._settle(words, facts._replace(scale=facts.scale.starting(familiar_from)))
        return lexicon

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the words, their familiarity and their flags to a .csv or .xlsx file that `load` reads."""
        from wordlab.words._lexicon_files import save

        save(path, self._facts.rows(self._words), self._facts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        # Caches look lexicons up, so the cheap tests come first and the dear ones are kept.
        if self is other or hash(self) != hash(other) or self._digest != other._digest:
            return self is other
        mine, theirs = self._facts, other._facts
        if (mine.language, mine.scale, mine.overrides) == (theirs.language, theirs.scale, theirs.overrides):
            return True
        return self._outline == other._outline and self._verdicts == other._verdicts

    def __hash__(self) -> int:
        return hash((self.language, len(self._words), self._words[:1], self._words[-1:]))

    @cached_property
    def _outline(self) -> tuple[object, ...]:
        return self.language, self.familiarity_scale, self.familiar_from, self._blocked_words()

    @cached_property
    def _verdicts(self) -> bytes:
        return hashlib.sha256(repr(self._facts.rows(self._words)).encode()).digest()

    def __repr__(self) -> str:
        skipped = f", {len(self._facts.skipped):,} skipped" if self._facts.skipped else ""
        return f"<Lexicon: {self.name}, {counted(len(self), 'word')}, language {self.language}{skipped}>"

    def __reduce__(self) -> tuple[Callable[..., Lexicon], tuple[object, ...]]:
        return _assemble, (self._words, self._facts)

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
        return (*self._facts.notes, *self._facts.gaps())

    def to_frame(self) -> pd.DataFrame:
        """A row for each word, with its length, familiarity, flags and lemma, and in the bundled English its level."""
        import pandas as pd

        words = self._words
        frame = pd.DataFrame({"word": pd.Series(words, dtype=str), "length": self._lengths})
        frame["familiarity"] = pd.Series(self._scores(words), dtype=float)
        if self.familiarity_scale == _familiarity.LEVEL_SCALE:
            frame.insert(2, "level", (100 - frame["familiarity"]).round().astype("Int64"))
        for flag in FLAGS:
            frame[flag] = pd.Series(self._flags(flag, words), dtype=bool)
        frame["lemma"] = [
            _lemmas.lemma(w, self.language) if inflected else w
            for w, inflected in zip(words, frame["inflected"], strict=True)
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
        audience: str | None = None,
    ) -> Lexicon:
        """A new lexicon of the words that pass every test given. It may be empty.

        `keep` is your own test of a word. For each flag, True keeps only such words, and False only the others.
        `audience` keeps the words that it `suits`.

        >>> list(Lexicon.default().filter(lambda word: word.startswith("zeb"), length=5, familiar=True))
        ['zebra']
        """
        words: Sequence[str] = self._words
        if length is not None:
            lengths = {_checks.whole_number("length", n, 1) for n in _checks.several("length", length)}
            words = list(compress(words, map(lengths.__contains__, self._lengths)))
        if distinct_letters is not None:
            wanted = _checks.flag("distinct_letters", distinct_letters)
            words = list(compress(words, [(len(set(cells)) == len(cells)) == wanted for cells in map(letters, words)]))
        for flag, verdict in zip(FLAGS, (familiar, inflected, blocked), strict=True):
            if verdict is not None:
                wanted = _checks.flag(flag, verdict)
                words = list(compress(words, map(wanted.__eq__, self._flags(flag, words))))
        if audience is not None:
            words = list(compress(words, map(not_, self._objections(words, audience))))
        if keep is not None:
            if not callable(keep):
                raise WordlabError(f"filter() takes a function or named tests such as `length=5`, not {brief(keep)}.")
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

        A word added to a list with levels or frequencies is unfamiliar until you also name it in `familiar`.
        `unblock` also overrules the bundled labels behind `suits` and `kind`.

        >>> mine = Lexicon.default().edit(add="yeets", block=["death", "dying"], unblock="escort")
        >>> "yeets" in mine, mine.is_blocked("death"), mine.is_blocked("escort")
        (True, True, False)
        """
        edits = {"add": add, "remove": remove, "block": block, "unblock": unblock, "familiar": familiar}
        edits |= {"unfamiliar": unfamiliar, "inflected": inflected, "uninflected": uninflected}
        return self._derive(*edited(self._members, self._facts, **edits))

    @property
    def edits(self) -> dict[str, list[str]]:
        """All the changes made with `edit`, as its arguments: ``plain.edit(**mine.edits)`` makes them again."""
        return {name: sorted(words) for name, words in self._facts.edits.items() if words}

    def spelled(self, spelling: str) -> Lexicon:
        """The list in "american" or "british" spelling alone. Words that you added or unblocked stay.

        A list in another language is returned as it is.

        >>> list(Lexicon(["center", "centre", "otter"]).spelled("british"))
        ['centre', 'otter']
        """
        others = self._other_spellings(spelling)
        return self._derive(self._members - others) if others else self

    def _other_spellings(self, spelling: str) -> frozenset[str]:
        others, edits = _bundled.other_spellings(spelling), self._facts.edits
        return (
            others.difference(edits.get("add", ()), edits.get("unblock", ())) if self.language == "en" else frozenset()
        )

    def with_familiarity(
        self, scores: str | Mapping[str, float] | None = None, *, familiar_from: float | None = None
    ) -> Lexicon:
        """A new lexicon with another measure of familiarity, or another threshold. Your marks on single words stay.

        `scores` is "wordfreq", or a dict or Series from word to number, where higher is better known. `familiar_from`
        is the least score of a familiar word. Its default is 3 for Zipf frequencies, 65 for levels (level 35), and for
        other numbers the score that the best-known third reaches.

        >>> strict = Lexicon.default().with_familiarity("wordfreq", familiar_from=4)
        >>> strict.is_familiar("house"), strict.is_familiar("otter")
        (True, False)
        """
        scale = self._facts.scale if scores is None else _familiarity.given_scale(scores, self.language)
        return self._derive(self._words, self._facts._replace(scale=scale.starting(familiar_from)))


def as_lexicon(lexicon: object) -> Lexicon:
    return _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default() or Lexicon.load(path)")


def _looks_foreign(sample: list[str]) -> bool:
    if len(sample) < 200:
        return False
    unknown = set(sample) - Lexicon.default()._members
    return len(unknown) > 0.75 * len(sample) or sum(not word.isascii() for word in unknown) > _FOREIGN * len(sample)


def _assemble(words: tuple[str, ...], facts: Facts) -> Lexicon:
    lexicon = Lexicon.__new__(Lexicon)
    lexicon._words, lexicon._facts = words, facts
    return lexicon


@cache
def _english(level: int) -> Lexicon:
    scale = _familiarity.english_scale(level)
    return _assemble(tuple(sorted(scale.scores or ())), Facts(f"bundled English (level {level})", "en", scale, {}))
