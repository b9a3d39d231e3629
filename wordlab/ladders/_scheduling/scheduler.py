"""The Scheduler: a calendar on a graph, with its figures as they are now and what its settings ask of each day."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import ImpossibleError, WordlabError, collect_warnings, warn
from wordlab._tuning.aims import Aims
from wordlab._tuning.bands import Edges
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import RETYPED, Day
from wordlab.ladders._calendar.settings import EDITABLE, PAIR_FILTERS, Theme
from wordlab.ladders._candidates.examples import examples_of, word_costs
from wordlab.ladders._candidates.meaning import WEAK, meaning_of
from wordlab.ladders._candidates.own_table import numbers
from wordlab.ladders._candidates.pool import Pool, graded, pool_of, with_options
from wordlab.ladders._candidates.themes import FITS, word_fit
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.measures import measure_indices, pair_indices
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._network.sweep import Block
from wordlab.words._text import letters
from wordlab.words._vectors.vectors import Vectors, vectors_for

NEVER = dt.date.max.toordinal()  # the gap, where no word comes twice


class Figures(NamedTuple):
    """A day with a word that is not in play has no par and 0 routes. One without routes has no band."""

    par: int | None
    routes: int
    band: int | None
    value: float | None

    def has_value(self, value: float | None) -> bool:
        """Whether that is the value, but for rounding."""
        if value is None or self.value is None:
            return value == self.value
        return math.isclose(value, self.value, rel_tol=1e-6, abs_tol=1e-9)


class Scheduler:
    """`options` are settings to change. The graph gets the editor's changes that the calendar remembers."""

    def __init__(
        self,
        graph: Graph,
        calendar: Calendar,
        options: Mapping[str, Any] | None = None,
        vectors: Vectors | None = None,
        pairs: pd.DataFrame | None = None,
    ) -> None:
        self.graph = with_edits(as_graph(graph), as_calendar(calendar).word_edits)
        self.calendar, self.options, self.pairs, self._vectors = calendar, dict(options or {}), pairs, vectors
        self.index = index_of(self.graph)
        for name in self.options.keys() - EDITABLE:
            hint = _checks.did_you_mean(name, EDITABLE) or f" The options are {', '.join(EDITABLE)}."
            raise WordlabError(f"{name!r} is no option here.{hint}")
        if (pairs is not None or calendar.settings.own_pairs) and self.options.keys() & PAIR_FILTERS:
            raise WordlabError(
                "`pairs=` replaces the filters on pairs. Give those to ladders.eligible_pairs() instead."
            )
        settings = with_options(self.index, calendar.settings, self.options)
        if settings.by is None:
            settings = graded(self.index, settings, None if calendar.edges is None else "routes")
        if settings.aim is None and self.options.get("calibration") is not None:
            raise WordlabError(
                "A `calibration` predicts, and needs something to aim at. `Pass aim=0.8`, or seven rates."
            )
        self.settings, self.grading = settings, settings._grading
        self.aims = settings.aim and Aims(settings.aim, settings.calibration, stand_in="solve_chance")

    def for_editing(self) -> Scheduler:
        """Refuse a graph of another game, on which every day would look broken."""
        rules, own = self.graph.rules, self.calendar.rules
        if own is not None and own != rules:
            raise WordlabError(
                f"The calendar has other rules than the graph: {own.describe()} "
                "Use ladders.Graph(lexicon, calendar.rules), or move it to the new rules with ladders.rate."
            )
        lengths = {len(letters(word)) for word in self.calendar.words}
        if lengths and lengths.isdisjoint(rules.lengths):
            raise WordlabError(
                f"The graph's words have {rules._letters} letters, and none of the calendar's has. "
                f"Build the graph with `Rules(length={min(lengths)})`."
            )
        return self

    def conceding(self, option: str, value: object) -> Scheduler:
        with collect_warnings():  # those of the options have been given
            return Scheduler(self.graph, self.calendar, self.options | {option: value}, self._vectors, self.pairs)

    def edited(self, note: str, recounted: bool = False, **changes: Any) -> Calendar:
        """The calendar with these changes, and with the settings in force. `recounted` is whether every day was."""
        calendar, lexicon = self.calendar, self.graph.lexicon
        lists = {str(name).removesuffix(", edited") for name in (calendar.wordlist, lexicon.name)}
        is_own_change = recounted and len(lists) == 1 and lexicon.edits != calendar.word_edits
        if calendar.fingerprint not in (None, lexicon.fingerprint) and not is_own_change:
            outcome = (
                f"Its days now follow {lexicon.name}; undo() takes that back."
                if recounted
                else "The other days were not checked. A refill brings them up to date."
            )
            warn(f"The calendar was counted on other words ({calendar.wordlist}). {outcome}")
        head = {"settings": self.settings, "edges": self.edges, "word_edits": lexicon.edits}
        return calendar._edited(note, **head | (stamp(self.graph) if recounted else {}) | changes)

    # The pairs to choose from

    @cached_property
    def vectors(self) -> Vectors | None:
        """Those that were given, or that the settings name. None stands for the default."""
        name, language = self.settings.vectors, self.graph.lexicon.language
        if self._vectors is not None or name is None or name == getattr(vectors_for(language, None), "name", None):
            return self._vectors
        if name == Vectors.bundled().name:
            return Vectors.bundled()
        raise WordlabError(f"The calendar's similarities are from the vectors {name}. Pass those as `vectors=`.")

    @cached_property
    def pool(self) -> Pool:
        settings = self.settings
        if self.pairs is None and (settings.own_pairs or self.grading.is_own):
            raise WordlabError(
                "The calendar was made from a table of pairs, which it does not hold. Pass it as `pairs=`."
            )
        if self.pairs is None and {"par", "max_shared_letters"} & set(settings.waived):
            settings = replace(
                settings, **{name: one for name, one in self._habits().items() if name in settings.waived}
            )
        return pool_of(self.index, settings, self.vectors, self.pairs)

    def _habits(self) -> dict[str, Any]:
        """The pars and the shared letters that the days show."""
        pairs = self.block(self.calendar.days, self.figures)[0]
        if not len(pairs.starts):
            return {}
        pars = np.unique(pairs.pars).tolist()
        # Rating every pair far below the cap is slow, so such pars count only where there are no others.
        near_cap = [par for par in pars if par >= (self.graph.rules.max_steps or 0) - 1]
        return {"par": near_cap or pars[-1:], "max_shared_letters": self.index.shared_letters(*pairs[:2]).max()}

    @cached_property
    def edges(self) -> Edges:
        """The calendar's own; else those of the eligible pairs; and if there are none, those of its days."""
        if self.calendar.edges is not None:
            return self.calendar.edges
        if not self.calendar.days or self.pairs is not None:
            return self.pool.edges
        if self.grading.is_own:
            raise WordlabError(
                f"The calendar's bands follow {self.grading.by}, but it has no edges. Give rate() `edges=`."
            )
        try:
            return pool_of(self.index, self.settings, self._vectors).edges
        except ImpossibleError:
            values = [
                now.value if self.grading.is_measured else now.routes for now in self.figures_of(self.calendar.days, ())
            ]
            return self.grading.edges(np.array([value for value in values if value] or [1]))

    # The days as they are

    @cached_property
    def figures(self) -> list[Figures]:
        return self.figures_of(self.calendar.days)

    def figures_of(self, days: Sequence[Day], edges: Edges | None = None) -> list[Figures]:
        """Values of a user's own measure cannot be counted: they come from the table in hand, or else the day."""
        if not days:
            return []
        ends, grading = self.numbers(days), self.grading
        counts, values = self._counts(ends), np.full(len(days), np.nan)
        if grading.is_own:
            values = self._own_column(days, grading.by) if self.pairs is not None else values
            values = np.where(np.isnan(values), np.array([day.value for day in days], float), values)
        elif grading.is_measured and (rows := [row for row, (par, routes) in enumerate(counts) if par and routes]):
            values[rows] = grading.measure(self.index, *ends[rows].T)
            for row in rows if "by" in self.settings.waived else ():  # they were measured on other labels
                if days[row].value is not None and (days[row].par, days[row].routes) == counts[row]:
                    values[row] = days[row].value
        bands = grading.bands(
            [n for _, n in counts] if grading.is_routes else values, self.edges if edges is None else edges
        )
        figures = []
        for day, (par, routes), value, band in zip(days, counts, known(values), bands.tolist(), strict=True):
            unrated = grading.is_own and value is None and day.band is None  # as a pinned pair may be
            figures.append(Figures(par, routes, band if routes and not unrated else None, value))
        return figures

    def _counts(self, ends: np.ndarray) -> list[tuple[int | None, int]]:
        """Par and routes."""
        counts: list[tuple[int | None, int]] = [(None, 0)] * len(ends)
        rows = np.flatnonzero((ends >= 0).all(axis=1))
        found = measure_indices(self.index, ends[rows, 0], ends[rows, 1], ["par", "routes"], self.settings.player)
        for row, par, routes in zip(rows, known(found["par"]), found["routes"], strict=True):
            counts[row] = None if par is None else int(par), int(routes)
        return counts

    def numbers(self, days: Iterable[Day]) -> np.ndarray:
        """Each day's start and target, with -1 for a word that is not in play."""
        index = self.index
        found = [index.positions.get(index.fold(word), -1) for day in days for word in (day.start, day.target)]
        return np.array(found, np.int64).reshape(-1, 2)

    def block(self, days: Sequence[Day], figures: Sequence[Figures]) -> tuple[Block, list[int]]:
        """The pairs of the days that can be played, and their places among the days."""
        rows = [row for row, now in enumerate(figures) if now.par and now.routes]
        starts, targets = self.numbers(days[row] for row in rows).T
        pars, routes = ([figures[row][at] for row in rows] for at in range(2))
        return Block(starts, targets, np.array(pars, np.int64), np.array(routes, float)), rows

    def _own_column(self, days: Sequence[Day], name: str) -> np.ndarray:
        assert self.pairs is not None
        starts, targets = pair_indices(self.index, self.pairs)
        column = pd.Series(numbers(self.pairs, name), starts * len(self.index) + targets)
        return column[~column.index.duplicated()].reindex(self.numbers(days) @ [len(self.index), 1]).to_numpy()

    def with_meaning(self, days: Sequence[Day]) -> list[Day]:
        """A day keeps its similarity, which may be the user's own, unless its pair was changed by hand."""
        days = [replace(day, similarity=None, relatedness=None) if day._is_retyped else day for day in days]
        playable = (self.numbers(days) >= 0).all(axis=1)
        if rows := [row for row, day in enumerate(days) if playable[row] and day.relatedness is None]:
            words, ends = np.unique(self.numbers(days[row] for row in rows), return_inverse=True)
            vectors = vectors_for(self.graph.lexicon.language, self.vectors)
            found = meaning_of(self.index.spell(words), ends.ravel()[::2], ends.ravel()[1::2], vectors)
            similarities, links = known(found["similarity"]), known(found["relatedness"])
            for row, similarity, link in zip(rows, similarities, links, strict=True):
                own = days[row].similarity
                days[row] = replace(days[row], similarity=similarity if own is None else own, relatedness=link)
        return days

    def with_aims(self, days: Sequence[Day], figures: Sequence[Figures]) -> list[Day]:
        """With each day's aim and prediction. A frozen day keeps those that it was published with."""
        pairs, rows = self.block(days, figures)
        found: dict[int, tuple[float | None, float | None]] = {}
        if self.aims and rows:
            chosen, names = self.with_meaning([days[row] for row in rows]), self.aims.columns
            table: dict[str, Any] = {"par": pairs.pars, "routes": pairs.routes}
            table |= {name: [getattr(day, name) for day in chosen] for name in ("similarity", "relatedness")}
            table["familiarity"] = np.minimum(*self.index.familiarity[np.stack(pairs[:2])])
            if measures := [name for name in names if name in MEASURES and name not in table]:
                table |= measure_indices(self.index, pairs.starts, pairs.targets, measures, self.settings.player)
            for name in set(names) - table.keys():
                table[name] = np.full(len(rows), np.nan) if self.pairs is None else self._own_column(chosen, name)
            found = dict(
                zip(rows, zip(*self.aims.on_days(table, [day.date for day in chosen]), strict=True), strict=True)
            )
        return [
            day
            if self.calendar._is_frozen(day.date) or (day.aim, day.predicted) == (new := found.get(row, (None, None)))
            else replace(day, aim=new[0], predicted=new[1])
            for row, day in enumerate(days)
        ]

    def rated(self, days: Sequence[Day], figures: Sequence[Figures], others: Iterable[Day] = ()) -> list[Day]:
        """The days with those figures and all else that is known of them.

        A day keeps its examples if they can still be printed. New ones avoid the words of the others' answers.
        """
        days, in_play = self.with_aims(self.with_meaning(days), figures), (self.numbers(days) >= 0).all(axis=1)
        costs = word_costs(self.index, self.settings, self.vetoed)
        examples = {row: day.examples for row, day in enumerate(days) if in_play[row] and self._can_print(day, costs)}
        printed = (*others, *(days[row] for row in examples))
        answers = {day.date.toordinal(): day.examples[0] for day in printed if day.examples}
        lacking = [now._replace(par=None) if row in examples else now for row, now in enumerate(figures)]
        pairs, rows = self.block(days, lacking)
        dates = [days[row].date.toordinal() for row in rows]
        found = examples_of(self.index, pairs, dates, costs, answers, self.settings.audience != "any")
        examples |= zip(rows, found, strict=True)
        return [
            replace(day, **now._asdict(), examples=examples.get(row, ()), extra=_remarks(day))
            if in_play[row]
            else Day(day.date, day.start, day.target, extra=day.extra, value=now.value)
            for row, (day, now) in enumerate(zip(days, figures, strict=True))
        ]

    def _can_print(self, day: Day, costs: np.ndarray) -> bool:
        is_legal = all(self.graph.check_route(route, day.start, day.target) for route in day.examples)
        middles = [word for route in day.examples for word in route[1:-1]]
        return bool(day.examples and is_legal and np.isfinite(costs[self.index.find_all(middles)]).all())

    # What the settings ask

    @property
    def vetoed(self) -> list[str]:
        return [veto.words[0] for veto in self.calendar.vetoes if len(veto.words) == 1]

    @property
    def gap(self) -> int:
        """The days that must lie between two uses of a word."""
        return NEVER if self.settings.gap is None else min(self.settings.gap, NEVER)

    def theme_on(self, date: dt.date) -> tuple[Theme | None, int | None]:
        """The theme of the shortest run of dates that has the date, and its days; or else the whole calendar's."""
        runs = [
            (theme, (last - first).days + 1) for first, last, theme in self.settings.themes if first <= date <= last
        ]
        return min(runs, key=lambda run: run[1], default=(self.settings.theme, None))

    def fits_theme(self, day: Day) -> bool:
        """Whether both words belong to the day's theme, and have a link."""
        if (theme := self.theme_on(day.date)[0]) is None:
            return False
        words = [word for word in (day.start, day.target) if word != self.settings.target]
        is_linked = self.settings.target is not None or (self.with_meaning([day])[0].relatedness or 0) >= WEAK
        return is_linked and bool((word_fit(words, theme, self.graph.lexicon.language, self.vectors) >= FITS).all())

    def is_holiday(self, day: Day) -> bool:
        """Whether it fits the theme of its single date, which frees it from the week."""
        return self.theme_on(day.date)[1] == 1 and self.fits_theme(day)

    def aim_on(self, date: dt.date) -> float | None:
        return self.settings.aim[date.weekday()] if self.settings.aim else None

    def routes_on(self, date: dt.date) -> int | None:
        """The count that a countdown asks of the date."""
        first, routes = self.settings.countdown or (date, 0)
        return routes - (date - first).days if 0 <= (date - first).days < routes else None

    def band_on(self, date: dt.date) -> int | None:
        """The band that a pair for the date should have. None is any."""
        if routes := self.routes_on(date):
            return int(self.grading.bands([routes], self.edges)[0])
        if self.aim_on(date) or self.settings.countdown:
            return None
        return self._own_bands.get(date) or self.week[date.weekday()]

    @cached_property
    def _own_bands(self) -> dict[dt.date, int | None]:
        """Where the days are not held to the week, a new pair takes the band of the one that it replaces."""
        if "weekday_bands" not in self.settings.waived:
            return {}
        return {day.date: now.band for day, now in zip(self.calendar, self.figures, strict=True)}

    @cached_property
    def week(self) -> list[int | None]:
        """Each weekday's band. They are spread over those of a measure that makes too few."""
        week, bands = list(self.settings.weekday_bands), len(self.edges) + 1
        if "weekday_bands" in self.settings.waived:
            shown = [
                [band for date, band in self._own_bands.items() if band and date.weekday() == day] for day in range(7)
            ]
            return [median_low(some) if some else None for some in shown]
        if (most := max(filter(None, week), default=0)) > bands and self.grading.is_routes:
            raise WordlabError(
                f"With {counted(bands - 1, 'edge')} there is no band {most}. Change `weekday_bands=` or `edges=`."
            )
        return week if most <= bands else [band and 1 + (band - 1) * bands // most for band in week]

    def warn_of_few_bands(self) -> None:
        if self.grading.is_routes or "weekday_bands" in self.settings.waived:
            return
        if self.week != list(self.settings.weekday_bands):
            bands = counted(len(self.edges) + 1, "band")
            warn(f"Here `by={self.grading.by!r}` makes only {bands}, so the week has the bands {self.week}.")


def stamp(graph: Graph) -> dict[str, Any]:
    """The fields of a Calendar that say what its figures were counted on."""
    words = graph.lexicon
    head = {"rules": graph.rules, "wordlist": words.name, "fingerprint": words.fingerprint}
    return head | {"language": words.language, "word_edits": words.edits}


def with_edits(graph: Graph, edits: Mapping[str, Sequence[str]]) -> Graph:
    """The graph with the editor's earlier changes. Where its own list has changed a word, that stands."""

    def changes(named: Mapping[str, Sequence[str]]) -> dict[tuple[str, str], str]:
        """By word and by what it concerns, which block and unblock have in common."""
        return {(w, name.removeprefix("un").replace("remove", "add")): name for name in named for w in named[name]}

    own = changes(graph.lexicon.edits)
    lacking = tuple((name, key[0]) for key, name in changes(edits).items() if key not in own)
    return _edited_graph(graph, lacking) if lacking else graph


@lru_cache(1)
def _edited_graph(graph: Graph, edits: tuple[tuple[str, str], ...]) -> Graph:
    arguments = {name: [word for other, word in edits if other == name] for name in dict(edits)}
    with collect_warnings():  # that this list lacks a word which the other lost
        return Graph(graph.lexicon.edit(**arguments), graph.rules)


def _remarks(day: Day) -> dict[str, str]:
    """A day that is rated again is no longer marked as retyped."""
    return {name: text for name, text in day.extra.items() if name != RETYPED}


def known(values: np.ndarray) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]
