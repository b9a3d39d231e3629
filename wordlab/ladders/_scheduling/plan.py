"""A calendar on a graph: its figures as they are now, and what its settings ask of each day."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from statistics import median_low
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd

from wordlab._errors import WordlabError
from wordlab.ladders._bands import Edges
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import (
    PAIR_FILTERS,
    filters_beside_pairs,
    given_options,
    saved_settings,
    weekly_bands,
)
from wordlab.ladders._difficulty.grading import Grading
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.figures import Figures, edges_of, figures_of
from wordlab.ladders._scheduling.pool import Pool, build_pool
from wordlab.ladders._scheduling.spacing import ANY_BAND
from wordlab.words import Vectors
from wordlab.words._text import letters
from wordlab.words._vectors import vectors_for

_last_pool: WeakKeyDictionary[Graph, tuple[object, Pool]] = WeakKeyDictionary()  # so that a run of edits is quick


class Plan:
    """A setting that the calendar lacks binds none of its days. New days then resemble those that it has."""

    def __init__(
        self,
        graph: Graph,
        calendar: Calendar,
        options: Mapping[str, Any] | None = None,
        vectors: Vectors | None = None,
        pairs: pd.DataFrame | None = None,
    ) -> None:
        self.graph, self.calendar = as_graph(graph), as_calendar(calendar)
        self.settings = saved_settings(graph, calendar.settings) | given_options(graph, options or {})
        self.grading = Grading.saved(self.settings)
        self._vectors, self._pairs = vectors, pairs
        if (pairs is not None or self.settings.get("own_pairs")) and set(options or ()) & set(PAIR_FILTERS):
            raise filters_beside_pairs()

    def for_editing(self) -> Plan:
        """Refuse a graph of another game, on which every day would look broken."""
        rules, own = self.graph.rules, self.calendar.rules
        if own not in (None, rules):
            raise WordlabError(
                f"The calendar has other rules than the graph: {own.describe()} "  # type: ignore[union-attr]
                "Use ladders.Graph(lexicon, calendar.rules), or move it to the new rules with ladders.rate."
            )
        lengths = {len(letters(word)) for word in self.calendar.words}
        if lengths and rules.length not in lengths:
            raise WordlabError(
                f"The graph's words have {rules.length} letters, and none of the calendar's has. "
                f"Build the graph with Rules(length={min(lengths)})."
            )
        return self

    @cached_property
    def edges(self) -> Edges:
        return edges_of(self.graph, self.calendar)

    @cached_property
    def figures(self) -> list[Figures]:
        return self.figures_of(list(self.calendar))

    def figures_of(self, days: list[Day]) -> list[Figures]:
        """With a measure of the user's, the table in hand has the last word on a pair's value."""
        if self.grading.is_own and self._pairs is not None:
            words, starts, targets = word_codes(self._pairs)
            words, values = [index_of(self.graph).fold(word) for word in words], self.grading.column(self._pairs)
            known = {(words[s], words[t]): v for s, t, v in zip(starts[::-1], targets[::-1], values[::-1], strict=True)}
            days = [
                day if pd.isna(value := known.get((day.start, day.target))) else replace(day, value=value)
                for day in days
            ]
        return figures_of(self.graph, days, self.grading, self.edges)

    @property
    def cooldown(self) -> int:
        """The days that must lie between two uses of a word."""
        cooldown, never = self.settings.get("cooldown"), dt.date.max.toordinal()
        return never if cooldown is None else min(cooldown, never)

    @property
    def sets_bands(self) -> bool:
        return "countdown" in self.settings or "weekday_bands" in self.settings

    @cached_property
    def weekly(self) -> list[int]:
        """The band that each weekday should have, or that it mostly has."""
        if self.sets_bands:
            return weekly_bands(self.settings.get("weekday_bands", [None] * 7), len(self.edges) + 1)
        bands = [(day.date.weekday(), now.band) for day, now in zip(self.calendar, self.figures, strict=True)]
        return [median_low([b for at, b in bands if at == weekday and b] or [ANY_BAND]) for weekday in range(7)]

    def routes_on(self, date: dt.date) -> int | None:
        """The count that a countdown asks of the date."""
        if "countdown" not in self.settings:
            return None
        first, routes = dt.date.fromisoformat(self.settings["countdown"]["start"]), self.settings["countdown"]["routes"]
        return routes - (date - first).days if 0 <= (date - first).days < routes else None

    def band_on(self, date: dt.date) -> int:
        """The band that a pair for the date should have."""
        if routes := self.routes_on(date):
            return int(self.grading.bands([routes], self.edges)[0])
        own = None if self.sets_bands else self._bands_by_date.get(date)
        return own or self.weekly[date.weekday()]

    @cached_property
    def _bands_by_date(self) -> dict[dt.date, int | None]:
        return {day.date: now.band for day, now in zip(self.calendar, self.figures, strict=True)}

    @property
    def vectors(self) -> Vectors | None:
        """The vectors that were given, or that the settings name. None stands for the default."""
        name, language = self.settings.get("vectors"), self.graph.lexicon.language
        if self._vectors is not None or name in (None, getattr(vectors_for(language, None), "name", None)):
            return self._vectors
        if name == Vectors.bundled().name:
            return Vectors.bundled()
        raise WordlabError(f"The calendar's similarities are from the vectors {name}. Pass those as vectors=.")

    @cached_property
    def pool(self) -> Pool:
        settings = self.settings
        if self._pairs is not None:
            filtered = any(name in settings for name in PAIR_FILTERS)
            return build_pool(
                self.graph, self._habits() | settings if filtered else settings, self.edges, self.vectors, self._pairs
            )
        if settings.get("own_pairs") or self.grading.is_own:
            raise WordlabError(
                "The calendar was made from a table of pairs, which it does not hold. Pass it as pairs=."
            )
        if settings.get("own_words") and settings.get("words") is None:
            raise WordlabError("The calendar was made from words of your own, which it does not hold. Pass words=.")
        settings = self._habits() | settings
        key = json.dumps(settings, sort_keys=True), self.edges, self.vectors
        last = _last_pool.get(self.graph)
        if last is None or last[0] != key:
            last = _last_pool[self.graph] = key, build_pool(self.graph, settings, self.edges, self.vectors, None)
        return last[1]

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
        shared = max(shared_letters(day) for day, _ in days)
        return {"par": near_cap or pars[-1:], "max_shared_letters": shared}


def shared_letters(day: Day) -> int:
    return len(set(letters(day.start)) & set(letters(day.target)))
