"""A Jupyter workbench for making word puzzles and tuning their difficulty.

Examples
--------
>>> from wordlab import Lexicon, ladders
>>> ladders.Graph(Lexicon.default()).par("ought", "speak")
5
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from wordlab._errors import CancelledError, GaveUpError, ImpossibleError, UnknownWordError, WordlabError, WordlabWarning
from wordlab._runtime.sweep import sweep
from wordlab._runtime.work import progress
from wordlab._version import __version__
from wordlab.words import Lexicon, Vectors

if TYPE_CHECKING:
    from wordlab import grids, ladders, panels, plots, racks
    from wordlab._tuning.calibration import Calibration, calibrate

__all__ = [
    "Calibration",
    "CancelledError",
    "GaveUpError",
    "ImpossibleError",
    "Lexicon",
    "UnknownWordError",
    "Vectors",
    "WordlabError",
    "WordlabWarning",
    "__version__",
    "calibrate",
    "grids",
    "ladders",
    "panels",
    "plots",
    "progress",
    "racks",
    "sweep",
]


def __getattr__(name: str) -> Any:
    # These load on first use: they bring pandas, numba, matplotlib and ipywidgets.
    if name in ("Calibration", "calibrate"):
        return getattr(importlib.import_module("wordlab._tuning.calibration"), name)
    if name in __all__:
        return importlib.import_module(f"wordlab.{name}")
    raise AttributeError(f"module 'wordlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
