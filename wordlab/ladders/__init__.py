"""Word ladders: solve one, rate them all, schedule a calendar and edit it.

Examples
--------
>>> from wordlab import Lexicon, ladders
>>> graph = ladders.Graph(Lexicon.default())
>>> week = ladders.schedule(graph, start="2027-01-04", days=7)
>>> [day.band for day in week]
[1, 2, 3, 4, 5, 6, 7]
"""

from wordlab.ladders._audit import audit
from wordlab.ladders._bands import band_edges, band_of
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._changes import compare, what_if
from wordlab.ladders._countdown import countdown
from wordlab.ladders._day import Day
from wordlab.ladders._edits import Veto
from wordlab.ladders._eligible import eligible_pairs
from wordlab.ladders._game_page import save_game
from wordlab.ladders._graph import Graph
from wordlab.ladders._meaning import about, with_similarity
from wordlab.ladders._one_day import alternatives, pin, swap
from wordlab.ladders._rating import rate
from wordlab.ladders._referee import Verdict
from wordlab.ladders._refill import extend, refill
from wordlab.ladders._rules import Rules
from wordlab.ladders._schedule import schedule
from wordlab.ladders._solution import Solution

__all__ = [
    "Calendar",
    "Day",
    "Graph",
    "Rules",
    "Solution",
    "Verdict",
    "Veto",
    "about",
    "alternatives",
    "audit",
    "band_edges",
    "band_of",
    "compare",
    "countdown",
    "eligible_pairs",
    "extend",
    "pin",
    "rate",
    "refill",
    "save_game",
    "schedule",
    "swap",
    "what_if",
    "with_similarity",
]
