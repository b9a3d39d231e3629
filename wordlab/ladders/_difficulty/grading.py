"""What bands are drawn over: the route count, a built-in measure, or a column of the user's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab.ladders._bands import BANDS, Edges, as_edges, band_edges, band_of, direction
from wordlab.ladders._difficulty.player import Player, as_player
from wordlab.ladders._measure_names import HIGHER_IS_HARDER

if TYPE_CHECKING:
    from wordlab.ladders._graph import Graph


class Grading(NamedTuple):
    by: str = "routes"
    higher_is_harder: bool = False
    player: dict[str, float] | None = None  # as a calendar's settings hold it

    @classmethod
    def asked(cls, by: str, higher_is_harder: bool | None, player: object, pairs: pd.DataFrame | None) -> Grading:
        """From the arguments of a call."""
        columns = [name for name in getattr(pairs, "columns", ()) if isinstance(name, str) and name != "band"]
        if not isinstance(by, str) or by not in (*HIGHER_IS_HARDER, *columns):
            near = _checks.did_you_mean(str(by), [*HIGHER_IS_HARDER, *columns])
            raise WordlabError(
                f"by must be one of {', '.join(HIGHER_IS_HARDER)}, or a column of the pairs= of schedule, "
                f"not {_checks.brief(by)}.{near}"
            )
        grading = cls(by, direction(by, higher_is_harder))
        if player is None or not grading.is_measured:
            return grading
        return grading._replace(player=asdict(as_player(player)))

    @classmethod
    def saved(cls, settings: Mapping[str, Any]) -> Grading:
        by = _checks.instance("by", settings.get("by", "routes"), str, "'routes'")
        return cls(by, direction(by, settings.get("higher_is_harder")), settings.get("player"))

    @property
    def settings(self) -> dict[str, Any]:
        return {} if self.is_routes else self._asdict()

    @property
    def is_routes(self) -> bool:
        return self.by == "routes"

    @property
    def is_own(self) -> bool:
        """Whether only the user can give the values."""
        return self.by not in HIGHER_IS_HARDER

    @property
    def is_measured(self) -> bool:
        return not self.is_routes and not self.is_own

    def warn_if_unused(self, player: object) -> None:
        if player is not None and not self.is_measured:
            warn(f"The bands follow {self.by}, so player= changes nothing. To use it, pass by='solve_chance'.")

    def simulated(self) -> Player:
        try:
            return Player() if self.player is None else Player(**self.player)
        except TypeError:
            raise WordlabError("The player in the calendar's settings is damaged. Restore a copy.") from None

    def measure(self, graph: Graph, pairs: pd.DataFrame) -> np.ndarray:
        """A built-in measure of each pair, from its start to its target. NaN where it is undefined."""
        from wordlab.ladders._difficulty.measures import measure_column

        values = measure_column(graph, pairs, self.by, player=self.simulated()) if len(pairs) else np.empty(0)
        return np.where(np.isfinite(values), values, np.nan)

    def column(self, pairs: pd.DataFrame) -> np.ndarray:
        """The values as a table gives them."""
        if self.by not in pairs:
            raise WordlabError(f"The bands follow the column {self.by!r}, which pairs= lacks. Add it.")
        if getattr(pairs[self.by], "dtype", np.dtype(object)).kind not in "iufb":
            raise WordlabError(f"The {self.by} column of pairs= must hold numbers. Convert it with pd.to_numeric.")
        values = pairs[self.by].to_numpy(float, na_value=np.nan)
        if np.isinf(values).any() and self.is_own:
            raise WordlabError(f"The {self.by} column of pairs= has infinite values. Clip them, or make them NaN.")
        return np.where(np.isfinite(values), values, np.nan)

    def edges(self, given: Iterable[float] | None, values: Iterable[float] = ()) -> Edges:
        """The edges given, or septiles. A measure with fewer than seven values gets a band for each."""
        if given is not None:
            return as_edges(given, self.by)
        bands = BANDS if self.is_routes else min(BANDS, max(1, len(np.unique(np.asarray(values)))))
        return band_edges(values, bands, by=self.by, higher_is_harder=self.higher_is_harder)

    def bands(self, values: Iterable[float], edges: Edges) -> np.ndarray:
        return band_of(values, edges, by=self.by, higher_is_harder=self.higher_is_harder)
