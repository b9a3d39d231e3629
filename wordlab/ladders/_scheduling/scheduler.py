"""The Scheduler: a calendar on a graph, with its figures as they are now and what its settings ask of each day."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median_low
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab._tuning.bands import Edges
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import EDITABLE, LABELS, PAIR_FILTERS, Settings, no_option
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.figures import Figures, edges_of, figures_of, settings_in_force
from wordlab.ladders._scheduling.filters import filters_beside_pairs, shared_letters, with_options
from wordlab.ladders._scheduling.grading import Grading
from wordlab.ladders._scheduling.pool import Pool, build_pool
from wordlab.ladders._scheduling.rating import rate_days
from wordlab.ladders._scheduling.spacing import ANY_BAND
from wordlab.ladders._scheduling.themes import FITS, word_fit
from wordlab.words._text import letters
from wordlab.words._vectors.vectors import Vectors, vectors_for


class Scheduler:
    """A setting that the calendar lacks binds none of its days. New days then resemble those that it has."""

    def __init__(
        self,
        graph: Graph,
        calendar: Calendar,
        options: Mapping[str, Any] | None = None,
        vectors: Vectors | None = None,
        pairs: pd.DataFrame | None = None,
    ) -> None:
        self.graph, self.index, self.calendar, options = graph, index_of(graph), as_calendar(calendar), options or {}
        for name in options:
            if name not in EDITABLE:
                raise no_option(name, EDITABLE)
        self.settings = with_options(graph, settings_in_force(graph, calendar), options)
        self.grading = Grading.of(self.settings)
        self._vectors, self._pairs = vectors, pairs
        if (pairs is not None or self.settings.own_pairs) and options.keys() & PAIR_FILTERS:
            raise filters_beside_pairs()

    def for_editing(self) -> Scheduler:
        """Refuse a graph of another game, on which every day would look broken."""
        rules, own = self.graph.rules, self.calendar.rules
        if own is not None and own != rules:
            raise WordlabError(
                f"The calendar has other rules than the graph: {own.describe()} "
                "Use ladders.Graph(lexicon, calendar.rules), or move it to the new rules with ladders.rate."
            )
        lengths = {len(letters(word)) for word in self.calendar.words}
        if lengths and rules.length not in lengths:
            raise WordlabError(
                f"The graph's words have {rules.length} letters, and none of the calendar's has. "
                f"Build the graph with `Rules(length={min(lengths)})`."
            )
        return self

    def settle(self, settings: Settings) -> Scheduler:
        """Go on under other filters."""
        self.settings = settings
        vars(self).pop("pool", None)
        return self

    def edited(self, note: str, **changes: Any) -> Calendar:
        """The calendar with these changes. It takes on the settings in force, and the edges that new days are in."""
        return self.calendar._edited(note, settings=self.settings, edges=self.edges, **changes)

    def warn_of_other_words(self) -> None:
        if self.calendar.fingerprint not in (None, self.graph.lexicon.fingerprint):
            warn(
                f"The other days were counted on other words ({self.calendar.wordlist}), and were not checked. "
                "A refill brings them up to date."
            )

    # The days as they are

    @cached_property
    def edges(self) -> Edges:
        return edges_of(self.graph, self.calendar)

    @cached_property
    def figures(self) -> list[Figures]:
        return self.figures_of(self.calendar.days)

    def figures_of(self, days: Sequence[Day]) -> list[Figures]:
        """With a measure of the user's, the table in hand has the last word on a pair's value."""
        if self.grading.is_own and self._pairs is not None and days:
            words, starts, targets = word_codes(self._pairs)
            words, values = [self.index.fold(word) for word in words], self.grading.column(self._pairs)
            known = {(words[s], words[t]): v for s, t, v in zip(starts[::-1], targets[::-1], values[::-1], strict=True)}
            days = [
                day if pd.isna(value := known.get((day.start, day.target))) else replace(day, value=value)
                for day in days
            ]
        return figures_of(self.graph, days, self.grading, self.edges) if days else []

    def rated(self, days: Sequence[Day], figures: Sequence[Figures]) -> list[Day]:
        """A day keeps its similarity, which may be the user's own, unless its pair was changed by hand."""
        days = [replace(day, similarity=None, relatedness=None) if day._is_retyped else day for day in days]
        needs_vectors = any(day.similarity is None for day in days)
        vectors = vectors_for(self.graph.lexicon.language, self.vectors) if needs_vectors else None
        return rate_days(self.graph, days, figures, self.settings, vectors)

    @property
    def has_new_labels(self) -> bool:
        """Whether wordlab's own labels have changed since the calendar was made, and its words have not."""
        calendar = self.calendar
        same_words = (calendar.fingerprint, calendar.rules) == (self.graph.lexicon.fingerprint, self.graph.rules)
        return same_words and self.settings.labels < LABELS

    def is_relabelled(self, day: Day, now: Figures) -> bool:
        """Whether the new labels alone explain why the day's value is not the one that is measured now."""
        same_counts = (day.par, day.routes) == now[:2]
        return self.has_new_labels and self.grading.is_measured and same_counts and not now.has_value(day.value)

    # What the settings ask

    def theme_on(self, date: dt.date) -> str | list[str] | None:
        """That of the shortest run of dates that has the date, or else that of the whole calendar."""
        runs = [run for run in self.settings.themes if run[0] <= date.isoformat() <= run[1]]
        lengths = [dt.date.fromisoformat(last) - dt.date.fromisoformat(first) for first, last, _ in runs]
        return runs[lengths.index(min(lengths))][2] if runs else self.settings.theme

    def fits_theme(self, day: Day) -> bool:
        if (theme := self.theme_on(day.date)) is None:
            return False
        words = [word for word in (day.start, day.target) if word != self.settings.target]
        return bool((word_fit(words, theme, self.graph.lexicon.language, self.vectors) >= FITS).all())

    @property
    def cooldown(self) -> int:
        """The days that must lie between two uses of a word."""
        cooldown, never = self.settings.cooldown, dt.date.max.toordinal()
        return never if cooldown is None else min(cooldown, never)

    @property
    def may_turn(self) -> bool:
        """Whether a pair may go either way. It keeps a direction that was measured, or a target that is set."""
        return self.grading.is_routes and self.settings.target is None

    @property
    def sets_bands(self) -> bool:
        return "countdown" in self.settings or "weekday_bands" in self.settings

    @cached_property
    def weekly(self) -> list[int]:
        """The band that each weekday should have, or that it mostly has."""
        if self.sets_bands:
            name, most = f"With {counted(len(self.edges), 'edge')}, each band in weekday_bands", len(self.edges) + 1
            week = self.settings.weekday_bands if "weekday_bands" in self.settings else [None] * 7
            return [ANY_BAND if band is None else _checks.whole_number(name, band, 1, most) for band in week]
        bands = [(day.date.weekday(), now.band) for day, now in zip(self.calendar, self.figures, strict=True)]
        return [median_low([b for at, b in bands if at == weekday and b] or [ANY_BAND]) for weekday in range(7)]

    def routes_on(self, date: dt.date) -> int | None:
        """The count that a countdown asks of the date."""
        if (countdown := self.settings.countdown) is None:
            return None
        passed = (date - dt.date.fromisoformat(countdown["start"])).days
        return countdown["routes"] - passed if 0 <= passed < countdown["routes"] else None

    def band_on(self, date: dt.date) -> int:
        """The band that a pair for the date should have."""
        if routes := self.routes_on(date):
            return int(self.grading.bands(np.array([routes]), self.edges)[0])
        own = None if self.sets_bands else self._bands_by_date.get(date)
        return own or self.weekly[date.weekday()]

    @cached_property
    def _bands_by_date(self) -> dict[dt.date, int | None]:
        return {day.date: now.band for day, now in zip(self.calendar, self.figures, strict=True)}

    # The pairs to choose from

    @property
    def vectors(self) -> Vectors | None:
        """The vectors that were given, or that the settings name. None stands for the default."""
        name, language = self.settings.vectors, self.graph.lexicon.language
        if self._vectors is not None or name in (None, getattr(vectors_for(language, None), "name", None)):
            return self._vectors
        if name == Vectors.bundled().name:
            return Vectors.bundled()
        raise WordlabError(f"The calendar's similarities are from the vectors {name}. Pass those as `vectors=`.")

    @cached_property
    def pool(self) -> Pool:
        settings, pairs = self.settings, self._pairs
        if pairs is None and (settings.own_pairs or self.grading.is_own):
            raise WordlabError(
                "The calendar was made from a table of pairs, which it does not hold. Pass it as `pairs=`."
            )
        if pairs is None and settings.own_words and settings.words is None:
            raise WordlabError("The calendar was made from words of your own, which it does not hold. Pass `words=`.")
        if pairs is None or settings.keys() & PAIR_FILTERS:
            settings = Settings(self._habits() | settings)
        return build_pool(self.graph, settings, self.edges, self.vectors, pairs)

    def _habits(self) -> dict[str, Any]:
        """The pars and the shared letters that the days show."""
        if "par" in self.settings and "max_shared_letters" in self.settings:
            return {}
        days = [(day, now.par) for day, now in zip(self.calendar, self.figures, strict=True) if now.routes and now.par]
        if not days:
            return {}
        pars = sorted({par for _, par in days})
        # Rating every pair far below the cap is slow, so such pars count only where there are no others.
        near_cap = [par for par in pars if par >= (self.graph.rules.max_steps or 0) - 1]
        shared = max(shared_letters(day.start, day.target) for day, _ in days)
        return {"par": near_cap or pars[-1:], "max_shared_letters": shared}
