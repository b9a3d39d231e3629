"""What bands are drawn over: the route count, a built-in measure, or a column of the user's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted
from wordlab._errors import WordlabError, warn
from wordlab._tuning.bands import BANDS, Edges, as_edges
from wordlab.ladders._calendar.settings import Settings, without
from wordlab.ladders._candidates.grades import to_turn
from wordlab.ladders._difficulty.banding import band_edges, band_of, direction
from wordlab.ladders._difficulty.catalogue import BANDABLE, MEASURES
from wordlab.ladders._difficulty.measures import measure_column
from wordlab.ladders._difficulty.player import Player, as_player
from wordlab.ladders._graph import Graph
from wordlab.ladders._pairs.table import word_codes
from wordlab.ladders._scheduling.filters import wanted_pars


class Grading(NamedTuple):
    by: str
    higher_is_harder: bool
    player: Player | None

    @classmethod
    def asked(cls, by: str, higher_is_harder: bool | None, player: object, pairs: pd.DataFrame | None) -> Grading:
        """From the arguments of a call."""
        columns = [name for name in getattr(pairs, "columns", ()) if isinstance(name, str) and name != "band"]
        if not isinstance(by, str) or by not in (*BANDABLE, *columns):
            near = _checks.did_you_mean(str(by), [*BANDABLE, *columns])
            raise WordlabError(
                f"by must be one of {', '.join(BANDABLE)}, or a column of the `pairs=` of schedule, "
                f"not {_checks.brief(by)}.{near}"
            )
        grading = cls(by, direction(by, higher_is_harder), None)
        has_player = grading.is_measured and (player is not None or MEASURES[by].is_estimate)
        return grading._replace(player=as_player(player)) if has_player else grading

    @classmethod
    def of(cls, settings: Settings) -> Grading:
        return cls(settings.by, settings.higher_is_harder, settings.player)

    def recorded_in(self, settings: Settings) -> Settings:
        return Settings(without(settings, *self._fields) | ({} if self.is_routes else self._asdict()))

    @property
    def is_routes(self) -> bool:
        return self.by == "routes"

    @property
    def is_own(self) -> bool:
        """Whether only the user can give the values."""
        return self.by not in BANDABLE

    @property
    def is_measured(self) -> bool:
        return not self.is_routes and not self.is_own

    @property
    def label(self) -> str:
        """The measure's name for people."""
        return self.by if self.is_own else MEASURES[self.by].label.partition(" (")[0].lower()

    def warn_if_unused(self, player: object) -> None:
        if player is not None and not self.is_measured:
            warn(f"The bands follow {self.by}, so `player=` changes nothing. To use it, `pass by='solve_chance'`.")

    def directed(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Turn about half of the pairs round, by their spelling alone. Else each start would precede its target."""
        if self.is_routes or pairs["target"].nunique() == 1:
            return pairs
        words, starts, targets = word_codes(pairs)
        odd = np.array([crc32(word.encode()) % 2 for word in words])
        kept = ~to_turn(words, starts, targets, odd[starts] != odd[targets])
        start, target = pairs["start"], pairs["target"]
        return pairs.assign(start=start.where(kept, target), target=target.where(kept, start))

    def measure(self, graph: Graph, pairs: pd.DataFrame) -> np.ndarray:
        """A built-in measure of each pair, from its start to its target. NaN where it is undefined."""
        values = measure_column(graph, pairs, self.by, player=self.player) if len(pairs) else np.empty(0)
        return np.where(np.isfinite(values), values, np.nan)

    def column(self, pairs: pd.DataFrame) -> np.ndarray:
        """The values as a table gives them."""
        if self.by not in pairs:
            raise WordlabError(f"The bands follow the column {self.by!r}, which `pairs=` lacks. Add it.")
        if getattr(pairs[self.by], "dtype", np.dtype(object)).kind not in "iufb":
            raise WordlabError(f"The {self.by} column of `pairs=` must hold numbers. Convert it with pd.to_numeric.")
        values = pairs[self.by].to_numpy(float, na_value=np.nan)
        if np.isinf(values).any() and self.is_own:
            raise WordlabError(f"The {self.by} column of `pairs=` has infinite values. Clip them, or make them NaN.")
        return np.where(np.isfinite(values), values, np.nan)

    def edges(self, given: Iterable[float] | None, values: Iterable[float] = ()) -> Edges:
        """The edges given, or septiles. A measure with fewer than seven values gets a band for each."""
        if given is not None:
            return as_edges(given, self.by)
        bands = BANDS if self.is_routes else min(BANDS, max(1, len(np.unique(np.asarray(values)))))
        return band_edges(values, bands, by=self.by, higher_is_harder=self.higher_is_harder)

    def bands(self, values: Iterable[float], edges: Edges) -> np.ndarray:
        return band_of(values, edges, by=self.by, higher_is_harder=self.higher_is_harder)


def default_measure(graph: Graph, settings: Settings, edges: object = None, pairs: pd.DataFrame | None = None) -> str:
    """Route counts order difficulty only within one par, so where pars are mixed the simulated player does.

    Edges of 1 and above can only be route counts, and a table of pairs keeps the measure that it was banded by.
    """
    if edges is not None and not all(isinstance(edge, float) and edge < 1 for edge in _checks.several("edges", edges)):
        return "routes"
    if not isinstance(pairs, pd.DataFrame):
        return "solve_chance" if len(set(wanted_pars(graph.rules, settings))) > 1 else "routes"
    if "edges" in pairs.attrs:
        return pairs.attrs.get("by", "routes")
    # A merge drops a table's attrs.
    return "solve_chance" if {"solve_chance", "par"} <= set(pairs) and pairs["par"].nunique() > 1 else "routes"


def fit_week(settings: Settings, bands: int) -> Settings:
    """Spread the weekdays' bands over those that the measure makes, where it makes too few."""
    if "weekday_bands" not in settings or (most := max(filter(None, settings.weekday_bands), default=0)) <= bands:
        return settings
    week = [band and 1 + (band - 1) * bands // most for band in settings.weekday_bands]
    warn(f"Here `by={settings.by!r}` makes only {counted(bands, 'band')}, so the week has the bands {week}.")
    return Settings(settings, weekday_bands=week)
