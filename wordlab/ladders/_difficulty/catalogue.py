"""The built-in measures of difficulty: one record for each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal


@dataclass(frozen=True)
class Measure:
    """One measure of difficulty. ``ladders.MEASURES`` has them all by name, and `measure` computes them.

    Attributes
    ----------
    name, label : str
        Its column in tables, which ``by=`` takes too; and its name for people.
    kind : {"count", "routes", "share", "mean"}
        A small whole number, an exact number of routes, a fraction from 0 to 1, or an average.
    higher_is_harder : bool or None
        None where bands cannot follow it.
    is_estimate : bool
        Whether it comes from the simulated `Player`.

    Examples
    --------
    >>> MEASURES["par"].meaning
    'The fewest steps from start to target.'
    """

    name: str
    label: str
    meaning: str
    kind: Literal["count", "routes", "share", "mean"] = "count"
    higher_is_harder: bool | None = None
    is_estimate: bool = False


_ALL = (
    Measure("par", "Par", "The fewest steps from start to target.", "count", True),
    Measure("routes", "Routes", "The routes within the cap, or at par if there is no cap.", "routes", False),
    Measure("familiar_par", "Par in familiar words", "The fewest steps through familiar words."),
    Measure("familiar_routes", "Routes in familiar words", "The routes with no rare middle word.", "routes", False),
    Measure("vocabulary", "Words to know for par", "How many words, best known first, par takes.", "count", True),
    Measure("narrowest", "Words at the narrowest step", "The fewest choices at one step of par.", "count", False),
    Measure("narrowest_step", "That step", "The step with the fewest choices."),
    Measure("trap_rate", "Trap rate", "The share of closer-looking moves that cannot finish in time.", "share", True),
    Measure("rearranging", "Letters to move for par", "The fewest letters to move, in all, for par.", "count", True),
    Measure("solve_chance", "Chance to solve (model estimate)", "How often the player wins.", "share", False, True),
    Measure("expected_moves", "Moves to solve (model estimate)", "The player's moves if it does.", "mean", True, True),
)
MEASURES: Mapping[str, Measure] = MappingProxyType({one.name: one for one in _ALL})
BANDABLE = tuple(one.name for one in _ALL if one.higher_is_harder is not None)
