"""The Calendar: ladders by date."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._daily.calendar import DailyCalendar, count_column
from wordlab._daily.reading import read_calendar
from wordlab._daily.records import Options
from wordlab._daily.writing import RATED_COLUMN, game_module
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike
from wordlab._files.script import SCRIPTS, looks_like_script
from wordlab._files.source import FileLike, Source, decode, read_source
from wordlab._files.table import Row, Table
from wordlab._tuning.bands import Edges, as_edges
from wordlab.ladders._calendar.day import ARROW, FIGURES, RETYPED, Day
from wordlab.ladders._calendar.game_script import days_in
from wordlab.ladders._calendar.migrations import upgraded, upgraded_step
from wordlab.ladders._calendar.reading import LAYOUT, VALUE_COLUMN
from wordlab.ladders._calendar.settings import ELSEWHERE, Settings, as_settings
from wordlab.ladders._calendar.veto import Veto, veto_words
from wordlab.ladders._rules import Rules, as_rules
from wordlab.words import Lexicon
from wordlab.words._text import as_word, fold, language_code

_MODULE_VERSION = 1  # games read this format, so it only ever gains fields
_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1


@dataclass(frozen=True, repr=False)
class Calendar(DailyCalendar[Day]):
    """Ladder puzzles by date, from `schedule` or `Calendar.load`. It is immutable: an edit returns a new one.

    ``calendar["2027-01-04"]`` is that `Day`, and a loop gives the days in order. ``in`` asks whether it has a
    date, or a word as a start or target.

    Attributes
    ----------
    days : tuple of Day
    rules : Rules or None
        The rules, and below them the band edges, that the figures were counted under.
    edges : tuple of numbers, or None
    wordlist, fingerprint : str or None
        The name and the fingerprint of the word list.
    language : str
    settings : Settings
        The options that `schedule` was given. `refill` and `extend` keep to them.
    pins : tuple of date
        The days that `pin` has fixed.
    vetoes : tuple of Veto
    frozen_until : date or None
        The last day that `freeze` has fixed.
    history : tuple
        The edits that `undo` can take back, oldest first. Each has a ``note`` on what it did.
    approved : tuple of pairs of words
        The pairs that `approve` has passed.
    word_edits : dict
        The editor's changes to the word list, as arguments for `Lexicon.edit`.
    past : tuple of pairs of words
        The pairs that earlier calendars published.

    Examples
    --------
    >>> calendar = Calendar([Day("2027-01-04", "OUGHT", "SPEAK")])
    >>> calendar["2027-01-04"].target
    'speak'
    """

    _FORMAT = "wordlab-calendar", 4
    _DAY = Day
    _RECORDS = {  # noqa: RUF012
        "rules": Rules.from_record,
        "settings": Settings.from_record,
        "vetoes": lambda records: tuple(Veto(**record) for record in records),
    }
    _EDITS = (*DailyCalendar._EDITS, "vetoes", "approved")

    _: KW_ONLY
    rules: Rules | None = None
    edges: Edges | None = None
    settings: Settings = field(default_factory=lambda: ELSEWHERE, hash=False)
    vetoes: tuple[Veto, ...] = ()
    approved: tuple[tuple[str, ...], ...] = ()
    past: tuple[tuple[str, ...], ...] = ()

    def _settle(self) -> None:
        language, settings = self.language, as_settings(self.settings)
        vetoes = (
            _checks.instance("Each veto", veto, Veto, "Veto(words, reason)")
            for veto in _checks.several("vetoes", self.vetoes)
        )
        vars(self).update(
            days=tuple(_folded(day, language) for day in self),
            rules=None if self.rules is None else as_rules(self.rules),
            edges=None if self.edges is None else as_edges(self.edges, settings.by or "routes"),
            settings=settings,
            vetoes=tuple(Veto(veto_words(veto.words, language), veto.reason) for veto in vetoes),
            approved=_pairs("approved", self.approved, language),
            past=_pairs("past", self.past, language),
        )

    @classmethod
    def load(
        cls,
        path: FileLike,
        language: str | None = None,
        *,
        target: str | None = None,
        day_first: bool | None = None,
        timezone: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> Calendar:
        """Read a saved calendar, a CSV, xlsx or JSON table of date, start and target, or Pick And Mix's words.js.

        A table's figures and solutions are kept as they stand, for `audit` to check and `rate` to count afresh.
        Its other columns are kept as text. A pair that was retyped in a saved table loses the old pair's figures.

        Parameters
        ----------
        language : str, optional
            The language of a table's words, or the one to take from a script. The default is "en".
        target : str, optional
            Every day's target, for a table that has only starts.
        day_first : bool, optional
            Whether 03/04/2027 is in April. Needed only where no date in the file settles it.
        timezone : str, optional
            The game's, such as "Europe/Berlin". Needed only for dates such as 2027-01-03T23:00Z.
        encoding, sheet : str, optional
            As in `Lexicon.load`.
        """
        options = Options(day_first=day_first, timezone=timezone, encoding=encoding, sheet=sheet)
        return cls._read(read_source(path), options | {"language": language_code(language or "en")}, target)

    @classmethod
    def _read(cls, source: Source, options: Options, target: str | None = None) -> Calendar:
        language = options["language"]
        text = "" if source.is_workbook else decode(source, language, options.get("encoding"))[0]
        if source.suffix in SCRIPTS or looks_like_script(text):
            rows, language = days_in(source.name, text, language)
            table = Table(source.name, [Row(0, ["date", "start", "target"]), *rows], [])
            return read_calendar(cls, LAYOUT, source, options | {"language": language}, table)
        layout = LAYOUT if target is None else LAYOUT._replace(fixed={"target": as_word(target, language)})
        return read_calendar(cls, layout, source, options)

    @classmethod
    def _upgraded(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        steps = saved["history"] if version > 1 else []
        history = [step | {"head": upgraded_step(step["head"], saved, version)} for step in steps]
        return upgraded(saved, version) | {"history": history}

    @property
    def words(self) -> tuple[str, ...]:
        """The different start and target words, sorted."""
        return tuple(sorted({word for day in self for word in (day.start, day.target)}))

    @property
    def by(self) -> str:
        """The measure that the bands follow. Unless it is "routes", each day has its own as ``value``."""
        return self.settings.by or "routes"

    def describe(self) -> str:
        """The span, the number of words and the mean relatedness or else similarity, in a sentence."""
        if not self.days:
            return "No days."
        score = self._link()
        known = [value for day in self if (value := getattr(day, score)) is not None]
        meaning = f", mean {score} {np.mean(known):.3f}" if known else ""
        unknown = f" (unknown on {counted(len(self) - len(known), 'day')})" if 0 < len(known) < len(self) else ""
        span = f"{counted(len(self), 'day')} from {self.days[0].date} to {self.days[-1].date}"
        repeats = self.settings.repeats()
        return f"{span}: {len(self.words):,} different words{repeats and f' ({repeats})'}{meaning}{unknown}."

    def _link(self) -> str:
        """The best measure of the link between two words that most days have."""
        return "similarity" if sum(day.relatedness is None for day in self) > len(self) / 2 else "relatedness"

    # Edits that need no graph

    def veto(self, words: str | Iterable[str], reason: str = "") -> Calendar:
        """Rule out one word as a start or target, or two words as a pair. `refill` then moves the days that use it.

        Routes may still pass through a vetoed word.

        Examples
        --------
        >>> calendar = Calendar([]).veto("might", "overused").veto(["white", "black"], "too obvious")
        >>> [str(veto) for veto in calendar.vetoes]
        ["'might' (overused)", "the pair 'black' and 'white' (too obvious)"]
        """
        veto = Veto(veto_words(words, self.language), reason)
        pairs = [{day.start, day.target} for day in self]
        if len(veto.words) == 1 and reason and {*veto.words, fold(reason, self.language)} in pairs:
            raise WordlabError(f"{reason!r} would be the reason. To veto the pair, give its two words as one list.")
        if len(veto.words) == 2 and set(veto.words) not in pairs and set(veto.words).issubset(self.words):
            warn(f"This vetoes only {Veto(veto.words)}, which no day has. To veto both words, veto each by itself.")
        others = (other for other in self.vetoes if other.words != veto.words)
        return self if veto in self.vetoes else self._edited(f"Veto {veto}", vetoes=(*others, veto))

    def unveto(self, words: str | Iterable[str]) -> Calendar:
        """Lift the veto on a word or a pair. No day moves."""
        lifted = Veto(veto_words(words, self.language))
        left = tuple(veto for veto in self.vetoes if veto.words != lifted.words)
        if left == self.vetoes:
            raise WordlabError(f"There is no veto on {lifted}. See calendar.vetoes.")
        return self._edited(f"Lift the veto on {lifted}", vetoes=left)

    def approve(self, date: DateLike) -> Calendar:
        """Record that a day's pair has been read and will do. `review` then leaves it out.

        `refill` no longer holds the filters against it, and a `schedule` that is given these verdicts counts it
        as plainly related.
        """
        day = self[date]
        return self._edited(f"Approve {day.start} to {day.target}", approved=(*self.approved, (day.start, day.target)))

    def unapprove(self, date: DateLike) -> Calendar:
        """Take back the approval of a day's pair."""
        day = self[date]
        others = tuple(pair for pair in self.approved if set(pair) != {day.start, day.target})
        return self._edited(f"Take back the approval of {day.start} to {day.target}", approved=others)

    def _is_approved(self, day: Day) -> bool:
        return tuple(sorted([day.start, day.target])) in self.approved

    def _veto_on(self, start: str, target: str) -> Veto | None:
        return next((veto for veto in self.vetoes if {start, target}.issuperset(veto.words)), None)

    def _has_word(self, word: str) -> bool:
        return word in self.words

    # Tables and exports

    def _columns(self) -> dict[str, Any]:
        cells = self._figures()
        return {
            **{name: pd.Series(cells[name], dtype=str) for name in ("start", "target")},
            **{name: count_column(cells[name]) for name in FIGURES[:3]},
            **{name: np.array(cells[name], float) for name in FIGURES[3:]},
            **({} if self.by in cells else {self.by: np.array([day.value for day in self], float)}),
            "example": pd.Series([ARROW.join(day.examples[0]) if day.examples else "" for day in self], dtype=str),
        }

    def _figures(self) -> dict[str, list[Any]]:
        return {name: [getattr(day, name) for day in self] for name in ("start", "target", *FIGURES)}

    def _measures(self) -> dict[str, tuple[str, bool]]:
        rising = self.settings.higher_is_harder
        links = ("relatedness", "similarity") if self._link() == "relatedness" else ("similarity", "relatedness")
        return {
            **{name: (name.title(), True) for name in links},
            self.by: (f"{self.by} ({'higher' if rising else 'lower'} is harder)", bool(rising)),
            "routes": ("Routes (fewer is harder)", False),
        }

    def _cells(self) -> dict[str, list[Any]]:
        values = [day.value for day in self]
        return {
            **self._figures(),
            **({VALUE_COLUMN: values} if any(value is not None for value in values) else {}),
            "examples": [" / ".join(map(" ".join, day.examples)) for day in self],
            RATED_COLUMN: [f"{day.start} {day.target}" if day.routes is not None else "" for day in self],
        }

    def _objections(self, lexicon: Lexicon | None) -> dict[str, list[Day]]:
        blocked = set() if self.settings.allow_blocked else self._blocked(self.words, lexicon)
        return {
            # A frozen day is out already, and a later veto is for the days to come.
            "A vetoed word or pair is on {}. Refill the calendar, or lift the veto.": [
                day for day in self if self._veto_on(day.start, day.target) and not self._is_frozen(day.date)
            ],
            "A blocked word is the start or the target on {}. Give those days other pairs, or unblock the word.": [
                day for day in self if not blocked.isdisjoint((day.start, day.target))
            ],
            "The pair was retyped on {}. First use ladders.rate(graph, calendar), or wordlab rate FILE -o FILE.": [
                day for day in self if day._is_retyped or (RETYPED in day.extra and day.routes is None)
            ],
        }

    def _publishable(self, lexicon: Lexicon | None = None) -> tuple[Day, ...]:
        """Example routes that pass through a vetoed or a blocked word are left out."""
        rungs = {word for day in self for route in day.examples for word in route}
        barred = {veto.words[0] for veto in self.vetoes if len(veto.words) == 1}
        barred |= set() if self.settings.allow_blocked else self._blocked(rungs, lexicon)
        return tuple(
            replace(day, examples=tuple(route for route in day.examples if barred.isdisjoint(route[1:-1])))
            for day in super()._publishable(lexicon)
        )

    def _module(self, days: Iterable[Day]) -> str:
        def safe(count: float | None) -> float | str | None:
            return str(count) if isinstance(count, int) and count > _LARGEST_JAVASCRIPT_INTEGER else count

        rules, edges = self.rules and self.rules.to_record(), self.edges and [safe(edge) for edge in self.edges]
        facts = {"rules": rules, "by": self.by, "edges": edges, "fingerprint": self.fingerprint}
        puzzles = [(day.date, day._own_record() | {"routes": safe(day.routes)}) for day in days]
        return game_module("word ladders", {"formatVersion": _MODULE_VERSION, **facts}, puzzles)


def as_calendar(calendar: object, name: str = "calendar") -> Calendar:
    return _checks.instance(name, calendar, Calendar, "ladders.Calendar.load(path)")


def _folded(day: Day, language: str) -> Day:
    start, target = fold(day.start, language), fold(day.target, language)
    return day if (start, target) == (day.start, day.target) else replace(day, start=start, target=target)


def _pairs(name: str, given: object, language: str) -> tuple[tuple[str, ...], ...]:
    pairs = set()
    for words in _checks.several(name, given):
        if len(pair := sorted(as_word(word, language) for word in _checks.word_list(name, words))) != 2:
            raise WordlabError(f"Each of {name} must be a pair of words, not {_checks.brief(words)}.")
        pairs.add(tuple(pair))
    return tuple(sorted(pairs))
