"""Figures of results.

Each function returns a matplotlib Figure, which shows itself in a notebook and has ``savefig``.
None of them touches pyplot. Pass ``ax=`` to draw into axes of your own.
"""

from wordlab._figures.style import canvas
from wordlab.plots._boards import board, board_spread
from wordlab.plots._calendar import calendar
from wordlab.plots._distributions import (
    comparison,
    degrees,
    distances,
    histogram,
    route_counts,
    similarity,
    word_lengths,
)
from wordlab.plots._fit import predictions
from wordlab.plots._print.book import page, save_book
from wordlab.plots._racks import rack_scores, survival, synergy, worth
from wordlab.plots._report import calibration, save_report
from wordlab.plots._routes import routes

__all__ = [
    "board",
    "board_spread",
    "calendar",
    "calibration",
    "canvas",
    "comparison",
    "degrees",
    "distances",
    "histogram",
    "page",
    "predictions",
    "rack_scores",
    "route_counts",
    "routes",
    "save_book",
    "save_report",
    "similarity",
    "survival",
    "synergy",
    "word_lengths",
    "worth",
]
